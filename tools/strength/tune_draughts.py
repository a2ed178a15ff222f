"""Fit the weights of the strong player at draughts: python -m tools.strength.tune_draughts

It starts from a count of material. Each generation plays itself, and logistic regression (Texel
tuning) then fits the quiet positions so far to their TD(λ) returns: a blend of the search's later
scores and the result. It is seeded, and writes `weights.json`.
"""

from itertools import accumulate
from math import exp
from pathlib import Path
from random import Random

import numpy as np

import tabletop_widgets as tw
from tabletop_widgets.games.strategy.draughts import evaluation
from tabletop_widgets.games.strategy.draughts.bitboards import WIDTH, packed
from tabletop_widgets.games.strategy.draughts.evaluation import (
    BOXES,
    FULL_BOARD,
    LEFT,
    RIGHT,
    Evaluation,
    damping,
)
from tabletop_widgets.games.strategy.draughts.search import Search

GAME = tw.game("draughts", longest_capture=True)
WEIGHTS = Path(evaluation.__file__).with_name("weights.json")
SEED = 1
# For each generation: the games, and the positions searched for each move.
GENERATIONS = [(200, 100)] * 2 + [(500, 150)] * 2 + [(1000, 200)] * 3 + [(1100, 300)] * 2
LAMBDA = 0.8
MEMORY = 0.85  # a position counts for this much less with each later generation
EXPLORATION = 0.02  # the share of moves made at random
RESIGN = 700

# Each group's size and L2 penalty. Those up to "others" are the evaluation's weights. The rest are
# shared by many patterns, so that a rare one has a sound value, and `effective` folds them in.
GROUPS = {
    **{f"box{n}": (3 ** len(box), 100) for n, box in enumerate(BOXES)},
    "late": (WIDTH, 5),
    "balance": (21, 20),
    "others": (4, 0.1),
    "shape 4": (3**4, 25),
    "shape 5": (3**5, 25),
    "square": (WIDTH, 10),
    "row": (10, 2),
    "late row": (10, 1),
    "man": (1, 0.01),
    "late man": (1, 0.01),
}
SIZES = [size for size, _ in GROUPS.values()]
STARTS = dict(zip(GROUPS, accumulate(SIZES, initial=0)))
PENALTIES = np.repeat([penalty for _, penalty in GROUPS.values()], SIZES)
ROWS = (2 * np.arange(WIDTH) + 1) // 11
_COVER = np.bincount(np.concatenate(BOXES), minlength=WIDTH)
COVER = np.maximum(_COVER + _COVER[::-1], 1)  # the boxes that hold each square


def part(weights, name):
    return weights[STARTS[name] :][: GROUPS[name][0]]


def patterns(size):
    """Each pattern's squares, in the order of its weights: 0 is empty, 1 pink and 2 blue."""
    return np.indices([3] * size).reshape(size, -1).T


def effective(weights):
    """The same evaluation with the shared weights folded in."""
    folded = weights.copy()
    men = part(weights, "square") + part(weights, "row")[ROWS] + part(weights, "man")
    men = men / COVER
    for n, box in enumerate(BOXES):
        pattern, turned = patterns(len(box)), WIDTH - 1 - np.array(box)
        table = part(folded, f"box{n}")
        table += part(weights, f"shape {len(box)}")
        table += (pattern == 1) @ men[box] - (pattern == 2) @ men[turned]
    part(folded, "late")[:] += part(weights, "late row")[ROWS] + part(weights, "late man")
    return folded


def gathered(gradient):
    """The transpose of `effective`: a shared weight's gradient is the sum of its users'."""
    men = np.zeros(WIDTH)
    for n, box in enumerate(BOXES):
        pattern, turned = patterns(len(box)), WIDTH - 1 - np.array(box)
        table = part(gradient, f"box{n}")
        part(gradient, f"shape {len(box)}")[:] += table
        men[box] += table @ (pattern == 1)
        men[turned] -= table @ (pattern == 2)
    men, late = men / COVER, part(gradient, "late")
    for name, total in ("square", men), ("man", men.sum()), ("late man", late.sum()):
        part(gradient, name)[:] = total
    part(gradient, "row")[:] = np.bincount(ROWS, men)
    part(gradient, "late row")[:] = np.bincount(ROWS, late)
    return gradient


def exported(weights):
    whole = np.rint(100 * effective(weights)).astype(int)
    names = list(GROUPS)[: list(GROUPS).index("others") + 1]
    return {name: part(whole, name).tolist() for name in names}


def self_play(judge, positions, rng):
    """The quiet positions of one game, each with pink's expected share of the point."""
    state, notes, opening = GAME.start(), [], rng.randrange(4, 14)
    for _ in range(opening):
        state = GAME.apply(state, rng.choice(GAME.moves(state)))
    while GAME.turn(state) != tw.OVER:
        moves = GAME.moves(state)
        rng.shuffle(moves)
        move = moves[0]
        if len(moves) > 1:
            move, score = Search(GAME, judge, positions).best(state, moves)
            score = max(-2000, min(2000, -score if state.seat else score))
            outcome, explores = 1 / (1 + exp(-score / 100)), rng.random() < EXPLORATION
            notes.append((state, outcome, explores))
            if abs(score) > RESIGN:
                break
            if state.quiet > 8 or is_dead_draw(state, score):
                outcome = 0.5 + (outcome - 0.5) / 2
                break
            move = moves[0] if explores else move
        state = GAME.apply(state, move)
    else:
        winners = GAME.result(state).winners
        outcome = float(0 in winners) if winners else 0.5
    for state, estimate, explored in reversed(notes):
        outcome = estimate if explored else LAMBDA * outcome + (1 - LAMBDA) * estimate
        if not any(GAME.board.captures(state._replace(seat=seat)) for seat in (0, 1)):
            yield (*map(packed, state[:3]), state.seat), outcome


def is_dead_draw(state, score):
    sides = state.pink, state.blue
    return abs(score) < 50 and all(side & state.kings and side.bit_count() <= 3 for side in sides)


class Features:
    """The terms of `Evaluation.score`, for many positions at once."""

    def __init__(self, positions):
        pink, blue, kings, seat = np.array(positions).T
        pinks, blues = bits(pink & ~kings), bits(blue & ~kings)
        lateness = 1 - bits(pink | blue).sum(1) / FULL_BOARD
        self.tables = []  # for pink and for blue: the weights that each position looks up
        for own, foe, men in (pinks, blues, pink), (blues[:, ::-1], pinks[:, ::-1], blue):
            cells = own + 2 * foe
            found = [
                STARTS[f"box{n}"] + cells[:, box] @ 3 ** np.arange(len(box))[::-1]
                for n, box in enumerate(BOXES)
            ]
            skew = bits(men & ~kings & LEFT).sum(1) - bits(men & ~kings & RIGHT).sum(1)
            self.tables.append(np.array([*found, STARTS["balance"] + abs(skew)]))
        a, b = bits(pink & kings).sum(1), bits(blue & kings).sum(1)
        others = [1 - 2 * seat, np.sign(a) - np.sign(b), a - b, (a - b) * lateness]
        self.dense = np.column_stack([(pinks - blues[:, ::-1]) * lateness[:, None], *others])
        self.columns = np.r_[STARTS["late"] + np.arange(WIDTH), STARTS["others"] + np.arange(4)]
        self.dampings = np.array([(damping(p, b, k), damping(b, p, k)) for p, b, k, _ in positions])

    def scores(self, weights):
        """The log-odds, and the damping that is part of them."""
        weights = effective(weights)
        raw = self.dense @ weights[self.columns]
        for pink, blue in zip(*self.tables):
            raw += weights[pink] - weights[blue]
        scale = np.where(raw > 0, *self.dampings.T)
        return raw * scale, scale

    def gradient(self, errors):
        total = np.zeros(len(PENALTIES))
        total[self.columns] = errors @ self.dense
        for pink, blue in zip(*self.tables):
            total += np.bincount(pink, errors, len(total)) - np.bincount(blue, errors, len(total))
        return gathered(total)


def bits(boards):
    return (boards[:, None] >> np.arange(WIDTH) & 1).astype(np.int8)


def fit(weights, positions, targets, importance, rounds=80):
    """Minimize the penalized cross-entropy by L-BFGS, with a backtracking line search."""
    features = Features(positions)

    def cost(weights):
        scores, scale = features.scores(weights)
        loss = importance @ (np.logaddexp(0, scores) - targets * scores)
        gradient = features.gradient(importance * scale * (1 / (1 + np.exp(-scores)) - targets))
        return loss + PENALTIES @ weights**2 / 2, gradient + PENALTIES * weights

    (loss, gradient), pairs = cost(weights), []
    for _ in range(rounds):
        step = -direction(gradient, pairs[-20:])
        while (new := cost(weights + step))[0] > loss + 1e-6:
            step /= 4
        if step @ (change := new[1] - gradient) > 0:
            pairs.append((step, change))
        weights, (loss, gradient) = weights + step, new
    return weights


def direction(gradient, pairs):
    """The two-loop recursion of L-BFGS."""
    if not pairs:
        return gradient / np.linalg.norm(gradient) / 100
    shares = []
    for step, change in reversed(pairs):
        shares.append(step @ gradient / (step @ change))
        gradient = gradient - shares[-1] * change
    step, change = pairs[-1]
    gradient = gradient * (step @ change) / (change @ change)
    for (step, change), share in zip(pairs, reversed(shares)):
        gradient = gradient + step * (share - change @ gradient / (step @ change))
    return gradient


def main():
    rng, weights = Random(SEED), np.zeros(len(PENALTIES))
    part(weights, "man")[:], part(weights, "late man")[:] = 1, 1
    part(weights, "others")[:] = 0, 1, 3, 0
    positions, targets, importance = [], [], np.zeros(0)
    for generation, (games, effort) in enumerate(GENERATIONS, 1):
        judge = Evaluation(exported(weights))
        fresh = [sample for _ in range(games) for sample in self_play(judge, effort, rng)]
        positions += [position for position, _ in fresh]
        targets += [target for _, target in fresh]
        importance = np.r_[importance * MEMORY, np.ones(len(fresh))]
        weights = fit(weights, positions, np.array(targets), importance)
        lines = (f'"{name}":{row}'.replace(" ", "") for name, row in exported(weights).items())
        WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        print(f"generation {generation}: {len(positions):,} positions", flush=True)


if __name__ == "__main__":
    main()
