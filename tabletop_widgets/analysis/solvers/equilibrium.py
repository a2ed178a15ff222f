"""A Nash equilibrium of a small game with hidden cards, by the sequence-form linear program."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.graph.sequence_form import SequenceForm
from tabletop_widgets.analysis.stats import display
from tabletop_widgets.analysis.stats.figures import position
from tabletop_widgets.engine import SetupError

from . import decisions
from .aims import Aim

MAX_NODES = 500_000
SLACK = 1e-9  # of the value, which may be given up for a better answer to mistakes
TOLERANCE = 1e-6


class Equilibrium:
    """Play that no opponent can beat on average. It may mix its moves at random.

    `value` is for seat 0. `exploitability` is what a perfect opponent would gain against it,
    averaged over the seats.
    """

    method = "numerical"

    def __init__(self, aim: Aim, form: SequenceForm, seconds: float | None = None) -> None:
        self.game, self.aim, self._form = aim.game, aim.name, form
        *places, results = zip(*form.leaves)
        payoffs = np.array([aim.payoffs(result) for result in results], float)
        chances = np.array(list(form.leaves.values()))

        def matrix(values: Any) -> Any:
            return sparse.csr_array((chances * values, places), shape=form.sizes)

        leads = matrix(aim.lead(list(payoffs.T))) / aim.game.players
        self._gains = leads, -leads.T.tocsr()  # by seat, with that seat's sequences as rows
        scale = abs(leads).max() or 1.0
        plans = [self._best_plan(seat, scale, seconds or limits.SECONDS) for seat in (0, 1)]
        self._chances = [self._by_view(seat, plans) for seat in (0, 1)]
        plans = [self._plan(seat, self._chances[seat]) for seat in (0, 1)]
        self.value = float(plans[0] @ matrix(payoffs[:, 0]) @ plans[1])
        replies = [self._best_reply(seat, plans[1 - seat])[0] for seat in (0, 1)]
        self.exploitability = max(0.0, float(sum(replies)) / aim.game.players)
        if self.exploitability > TOLERANCE * max(1.0, float(np.abs(payoffs).max())):
            raise SetupError(
                f"Best play at {self.game.title} needs a memory of things that its state forgets. "
                "Keep the moves so far in the state, so that a seat's view shows them."
            )

    def _constraints(self, seat: int) -> tuple[Any, Array]:
        """A plan starts with 1, and each information set shares out what reaches it."""
        entries = [(0, 0, 1)]
        for row, infoset in enumerate(self._form.infosets[seat], 1):
            entries.append((row, infoset.parent, -1))
            entries += [(row, infoset.first + n, 1) for n in range(len(infoset.moves))]
        *places, values = zip(*entries)
        flow = sparse.csr_array((np.array(values, float), places))
        return flow, np.eye(1, flow.shape[0])[0]

    def _best_plan(self, seat: int, scale: float, seconds: float) -> Array:
        """Of the maximin plans, the best against random play, which has no dominated move."""
        (own, starts), (theirs, root) = self._constraints(seat), self._constraints(1 - seat)
        gains, size = self._gains[seat] / scale, own.shape[1]
        program = {
            "A_eq": sparse.hstack([own, sparse.csr_array((len(starts), len(root)))]),
            "b_eq": starts,
            "bounds": [(0, None)] * size + [(None, None)] * len(root),
            "options": {"time_limit": seconds / 2},
        }
        replies, safety = sparse.hstack([-gains.T, theirs.T]), -np.r_[np.zeros(size), root]
        limits_ = np.zeros(replies.shape[0])
        if not (safest := linprog(safety, replies, limits_, **program)).success:
            raise limits.TooLarge(f"its hidden cards were not solved in {seconds / 2:g} seconds")
        mistakes = -np.r_[gains @ self._plan(1 - seat, {}), np.zeros(len(root))]
        rows = sparse.vstack([replies, sparse.csr_array(safety[None])])
        keenest = linprog(mistakes, rows, np.r_[limits_, safest.fun + SLACK / scale], **program)
        return np.asarray(np.maximum((keenest if keenest.success else safest).x[:size], 0))

    def _by_view(self, seat: int, plans: list[Array]) -> dict[Any, dict[Any, float]]:
        """A strategy is given only a view. Where its own plan never goes, it plays a best reply."""
        trembling = 0.999 * plans[1 - seat] + 0.001 * self._plan(1 - seat, {})
        worth = self._best_reply(seat, trembling)[1]
        weights: dict[Any, dict[Any, float]] = defaultdict(lambda: defaultdict(float))
        for infoset in self._form.infosets[seat]:
            shares = plans[seat][infoset.span].copy()
            shares[shares < 1e-7 * shares.sum() + 1e-10] = 0
            shares[worth[infoset.span].argmax()] += 1e-30
            for move, share in zip(infoset.moves, shares.tolist()):
                weights[infoset.view][move] += share
        return {
            view: {move: round(share / sum(row.values()), 12) for move, share in row.items()}
            for view, row in weights.items()
        }

    def _plan(self, seat: int, chances: dict[Any, dict[Any, float]]) -> Array:
        """The realization plan of a strategy, which plays at random wherever it is not given."""
        plan = np.ones(self._form.sizes[seat])
        for infoset in self._form.infosets[seat]:
            known, even = chances.get(infoset.view, {}), 1 / len(infoset.moves)
            plan[infoset.span] = [plan[infoset.parent] * known.get(m, even) for m in infoset.moves]
        return plan

    def _best_reply(self, seat: int, rival: Array) -> tuple[float, Array]:
        """Its value, and each sequence's."""
        worth = self._gains[seat] @ rival
        for infoset in reversed(self._form.infosets[seat]):
            worth[infoset.parent] += worth[infoset.span].max()
        return float(worth[0]), worth

    def move_chances(self, state: Any) -> dict[Any, float]:
        """How often each move is played, in a state or a match, from what its seat can see."""
        game, state = position(self.game, state)
        if (seat := game.turn(state)) < 0:
            raise SetupError("Nobody has a move to choose in that position.")
        return dict(self.chances_in(game.view(state, seat), seat))

    def chances_in(self, view: Any, seat: int) -> dict[Any, float]:
        """The same, given the seat's view."""
        if view not in self._chances[seat]:
            raise SetupError("That position does not follow from the one that was solved.")
        return self._chances[seat][view]

    def strategy(self, seat: Any) -> Any:
        """A move, drawn by its chances. Pass it wherever a strategy is wanted."""
        *others, (last, _) = [m for m in self.chances_in(seat.view, seat.number).items() if m[1]]
        left = 1.0
        for move, chance in others:  # by comparisons, which `tw.odds` can follow
            if seat.rng.random() < chance / left:
                return move
            left -= chance
        return last

    @cached_property
    def frame(self) -> Any:
        """A row for each view in which a seat decides, with the chance of each move."""
        rows = [
            (view, seat, max(chances, key=chances.__getitem__), chances)
            for seat, views in enumerate(self._chances)
            for view, chances in views.items()
        ]
        return decisions.frame_of(self.game, rows)

    def plot(self, x: str, y: str, ax: Any = None, **fixed: Any) -> Any:
        """The likeliest move over two fields of `frame`. Other keywords fix other fields."""
        return decisions.plot(self.frame, x, y, ax, fixed)

    def __repr__(self) -> str:
        what = "mean score" if self.aim == "score" else "chance to win"
        value = display.number(round(self.value, 7) + 0.0)
        return f"{self.game.title}, equilibrium (numerical): seat 0's {what} is {value}"
