"""The sequence-form linear program of a game with hidden cards, in floats or in fractions."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.graph.sequence_form import SequenceForm
from tabletop_widgets.analysis.limits import Budget

from . import simplex
from .aims import Aim

SLACK = 1e-9  # of the unit, which may be given up for a better answer to mistakes
Behaviour = dict[Any, dict[Any, Any]]  # the chance of each move, by view


class Program:
    """A plan gives the chance that a seat plays each of its sequences of moves.

    `unit` is the smallest lead that is at stake. An error is measured against it, so that neither
    the scale of the payoffs nor one huge payoff can hide one.
    """

    def __init__(self, aim: Aim, form: SequenceForm) -> None:
        self.form, self.kind = form, object if form.is_exact else float
        *self._places, results = zip(*form.leaves)
        payoffs = np.array([aim.payoffs(result) for result in results], self.kind)
        self._payoffs = np.frompyfunc(Fraction, 1, 1)(payoffs) if form.is_exact else payoffs
        leads = aim.lead(list(self._payoffs.T)) / aim.game.players
        leads = leads - min(max(0, leads.min()), leads.max())  # what every ending pays is no stake
        self.unit = min(np.abs(leads[leads != 0]), default=1)
        self.largest = np.abs(leads).max()
        self._stakes, gains = self._matrix(np.abs(leads)), self._matrix(leads)
        self.gains = gains, -gains.T  # by seat, with that seat's sequences as rows

    def _matrix(self, values: Array) -> Any:
        values = values * np.array(list(self.form.leaves.values()), self.kind)
        if not self.form.is_exact:
            return sparse.csr_array((values, self._places), shape=self.form.sizes)
        matrix = np.zeros(self.form.sizes, object)
        np.add.at(matrix, tuple(self._places), values)
        return matrix

    def value(self, plans: list[Array]) -> float:
        return float(plans[0] @ (self._matrix(self._payoffs[:, 0]) @ plans[1]))

    def gap(self, plans: list[Array]) -> float:
        """What the two seats could gain by best replies. The game's value is no further off."""
        return max(0.0, float(sum(self._worths(seat, plans[1 - seat])[0] for seat in (0, 1))))

    def rounding(self, plans: list[Array]) -> float:
        """What floats may have hidden of the gap, or of the value."""
        return 0 if self.form.is_exact else 1e-15 * float(plans[0] @ (self._stakes @ plans[1]))

    def in_floats(self, seat: int, scale: float, seconds: float) -> Array | None:
        """The maximin plan that does best against random play, and so has no dominated move."""
        (own, starts), (theirs, root) = self._constraints(seat), self._constraints(1 - seat)
        gains, size = self.gains[seat] / scale, own.shape[1]
        program = {
            "A_eq": sparse.hstack([own, sparse.csr_array((len(starts), len(root)))]),
            "b_eq": starts,
            "bounds": [(0, None)] * size + [(None, None)] * len(root),
            "options": {"time_limit": seconds},
        }
        replies, safety = sparse.hstack([-gains.T, theirs.T]), -np.r_[np.zeros(size), root]
        limits = np.zeros(replies.shape[0])
        if not (safest := linprog(safety, replies, limits, **program)).success:
            return None
        mistakes = -np.r_[gains @ self.plan(1 - seat, {}), np.zeros(len(root))]
        rows = sparse.vstack([replies, sparse.csr_array(safety[None])])
        least = safest.fun + SLACK * self.unit / scale
        keenest = linprog(mistakes, rows, np.r_[limits, least], **program)
        plan = np.maximum((keenest if keenest.success else safest).x[:size], 0)
        for infoset in self.form.infosets[seat]:
            shares = plan[infoset.span]
            shares[shares < 1e-7 * shares.sum() + 1e-10] = 0  # within the solver's tolerance
        return np.asarray(plan)

    def in_fractions(self, seat: int, budget: Budget) -> Array:
        """The same plan. Each free variable is a difference of two, and each row has a spare."""
        own, theirs = (self._constraints(s)[0].toarray().astype(int) for s in (seat, 1 - seat))
        size, free, gains = own.shape[1], len(theirs), self.gains[seat]
        table = np.block(
            [[own, np.zeros((len(own), 2 * free), int)], [-gains.T, theirs.T, -theirs.T]]
        )
        basis = [table.shape[1] + n for n in range(len(table))]
        rows = [_row(row) | {spare: Fraction(1)} for row, spare in zip(table, basis)]
        rows[0][simplex.CONSTANT] = Fraction(1)
        feasibility = _row(own.sum(axis=0))  # which drives the equations' spares to 0
        safety = {size: Fraction(1), size + free: Fraction(-1)}
        mistakes = _row(gains @ self.plan(1 - seat, {}))
        found = simplex.maximise([feasibility, safety, mistakes], rows, basis, budget)
        return np.array([found.get(n, Fraction(0)) for n in range(size)], object)

    def _constraints(self, seat: int) -> tuple[Any, Array]:
        """A plan starts with 1, and each information set shares out what reaches it."""
        entries = [(0, 0, 1)]
        for row, infoset in enumerate(self.form.infosets[seat], 1):
            entries.append((row, infoset.parent, -1))
            entries += [(row, infoset.first + n, 1) for n in range(len(infoset.moves))]
        *places, values = zip(*entries)
        flow = sparse.csr_array((np.array(values, float), places))
        return flow, np.eye(1, flow.shape[0])[0]

    def behaviour(self, seat: int, plans: list[Array]) -> Behaviour:
        """A seat's plan, as the chances of its moves in each view.

        A strategy is given only a view. Where its own plan never goes, it plays a best reply.
        """
        worth = self._worths(seat, 999 * plans[1 - seat] + self.plan(1 - seat, {}))
        weights: Behaviour = defaultdict(lambda: defaultdict(int))
        replies = {}
        for infoset in self.form.infosets[seat]:
            replies[infoset.view] = infoset.moves[worth[infoset.span].argmax()]
            for move, share in zip(infoset.moves, plans[seat][infoset.span].tolist()):
                weights[infoset.view][move] += share
        for view, row in weights.items():
            if not any(row.values()):
                row[replies[view]] += 1
            total = sum(row.values())
            weights[view] = {move: self._tidy(share / total) for move, share in row.items()}
        return dict(weights)

    def _tidy(self, chance: Any) -> Any:
        return chance if self.form.is_exact else round(chance, 12)

    def plan(self, seat: int, behaviour: Behaviour) -> Array:
        """The plan of a strategy, which plays at random wherever it is not given."""
        plan = np.ones(self.form.sizes[seat], self.kind)
        one = Fraction(1) if self.form.is_exact else 1.0
        for infoset in self.form.infosets[seat]:
            shares = [behaviour.get(infoset.view, {}).get(move, one) for move in infoset.moves]
            reach = plan[infoset.parent] / sum(shares)
            plan[infoset.span] = [reach * share for share in shares]
        return plan

    def _worths(self, seat: int, rival: Array) -> Array:
        """What each sequence is worth, when a best reply follows it."""
        worth = self.gains[seat] @ rival
        for infoset in reversed(self.form.infosets[seat]):
            worth[infoset.parent] += worth[infoset.span].max()
        return np.asarray(worth)


def _row(values: Array) -> simplex.Row:
    return {n: Fraction(value) for n, value in enumerate(values.tolist()) if value}
