"""Chains and games worked out the slow way, in fractions, with none of the package's solvers."""

from fractions import Fraction as F
from itertools import combinations, product


def gauss(matrix, constants):
    """The solution of a square system, or None if it is singular."""
    rows = [[*map(F, row), F(constant)] for row, constant in zip(matrix, constants)]
    for n in range(len(rows)):
        if (pivot := next((row for row in rows[n:] if row[n]), None)) is None:
            return None
        rows[rows.index(pivot, n)] = rows[n]
        rows[n] = pivot = [value / pivot[n] for value in pivot]
        rows = [
            row if row is pivot or not row[n] else [a - row[n] * b for a, b in zip(row, pivot)]
            for row in rows
        ]
    return [row[-1] for row in rows]


def reach(rows, start):
    seen, stack = {start}, [start]
    while stack:
        new = set(rows.get(stack.pop(), ())) - seen
        seen, stack = seen | new, stack + list(new)
    return seen


def visits_and_shares(rows, start):
    """The visits to each transient state, and each other's share of the long run."""
    rows = {state: rows.get(state) or {state: 1} for state in reach(rows, start)}
    ahead = {state: frozenset(reach(rows, state)) for state in rows}
    passing = [s for s in rows if any(s not in ahead[t] for t in ahead[s])]

    def balance(states):
        return [[(s == t) - rows[s].get(t, 0) for s in states] for t in states]

    visits = dict(zip(passing, gauss(balance(passing), [s == start for s in passing])))
    shares = {}
    for states in map(list, {ahead[s] for s in rows if s not in passing}):
        entered = sum(n * rows[s].get(t, 0) for s, n in visits.items() for t in states)
        total = [*[0] * (len(states) - 1), entered + (start in states)]
        shares |= zip(states, gauss([*balance(states)[1:], [1] * len(states)], total))
    return visits, shares


def game_value(nodes, ends, fixed=None):
    """Maximin over all pure strategies. A node is (seat, targets), or (None, chances)."""

    def strategies(seat):
        own = [node for node, (turn, _) in nodes.items() if turn == seat]
        moves = [[fixed[n]] if fixed and n in fixed else nodes[n][1] for n in own]
        return [{n: {to: 1} for n, to in zip(own, picks)} for picks in product(*moves)]

    def value(rows):
        shares = visits_and_shares(rows, 0)[1]
        return sum(share * ends.get(state, F(1, 2)) for state, share in shares.items())

    throws = {node: row for node, (turn, row) in nodes.items() if turn is None}
    return max(min(value(throws | a | b) for b in strategies(1)) for a in strategies(0))


def matrix_value(matrix):
    """The best guarantee of any mix that equalises some square part (Shapley and Snow, 1950)."""
    matrix, guarantees = [list(map(F, row)) for row in matrix], []
    for size in range(1, len(matrix) + 1):
        for rows, columns in product(
            combinations(matrix, size), combinations(range(len(matrix[0])), size)
        ):
            system = [[*(row[c] for row in rows), -1] for c in columns] + [[1] * size + [0]]
            if (mix := gauss(system, [0] * size + [1])) and min(mix[:-1]) >= 0:
                guarantees.append(min(sum(p * x for p, x in zip(mix, c)) for c in zip(*rows)))
    return max(guarantees)
