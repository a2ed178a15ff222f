"""Chances during a game, worked out a moment at a time, and only from a view.

It does without SciPy, whose import alone would hold up a click.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.graph.profile import Profile, Unlistable
from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import OVER, Game, Result
from tabletop_widgets.engine.rollout import legal_moves, rollout
from tabletop_widgets.engine.rules import determinized, has_secrets, shares
from tabletop_widgets.engine.seats import Policy, Seat, choose

MAX_STEPS = 250_000  # of a graph that is worked out rather than sampled
MAX_OUTCOMES = 300  # of one throw, so that listing them is a short slice
MAX_GRAPHS = 8
TOLERANCE = 1e-7  # of a sweep; the panel shows whole percentages
PLAYOUT_STEPS = 20_000


@dataclass
class Chances:
    """Each seat's share of the wins: over so many `games`, or with `games` 0, calculated."""

    wins: list[float]
    games: int = 0

    def add(self, parts: list[float]) -> None:
        self.games += 1
        self.wins = [old + (new - old) / self.games for old, new in zip(self.wins, parts)]


def parts_of(game: Game, result: Result) -> list[float]:
    return [share / sides for share, sides in shares(game, result)]


class Forecast:
    """Its generators yield often, so that the caller can stop between any two yields."""

    def __init__(self, game: Game, strategy: str | Policy) -> None:
        self.game, self.strategy, self._rng = game, strategy, Random(0)
        self._graphs: list[tuple[dict[Any, int], Any]] = []
        self._sampled: dict[Any, Chances] = {}
        self.is_small = not has_secrets(game)  # until it proves otherwise

    def known(self, view: Any) -> Chances | None:
        for index, columns in self._graphs:
            if (node := index.get(self.game.simplest(view))) is not None:
                return Chances([float(column[node]) for column in columns])
        return self._sampled.get(view)

    def sample(self, view: Any, games: int) -> Iterator[None]:
        """Play on from the view until it has so many games, unless it has been calculated."""
        while (known := self.known(view)) is None or 0 < known.games < games:
            game, rng = self.game, self._rng
            start = determinized(game, view, rng)
            for turn, state in rollout(game, start, rng, PLAYOUT_STEPS, self._choose):  # noqa: B007
                yield
            result = game.result(state) if turn == OVER else Result()
            self._sampled.setdefault(view, Chances([0.0] * game.players)).add(
                parts_of(game, result)
            )
            yield

    def _choose(self, state: Any, turn: int) -> Any:
        game, rng = self.game, self._rng
        seat = Seat(game, turn, game.view(state, turn), legal_moves(game, state), (), rng)
        return choose(self.strategy, seat)

    def calculate(self, state: Any) -> Iterator[None]:
        """Work out every position that can follow, if they are few."""
        known = self.known(state)
        if not self.is_small or len(self._graphs) == MAX_GRAPHS or (known and not known.games):
            return
        profile = Profile(self.game, (self.strategy,) * self.game.players)
        explorer = Explorer(self.game, state, profile)
        explorer.max_steps, explorer.max_outcomes = MAX_STEPS, MAX_OUTCOMES
        try:
            while not explorer.complete:
                explorer.grow(1)
                yield
        except (TooLarge, Unlistable):
            self.is_small = False
            return
        self._graphs.append((explorer.index, (yield from _settled(explorer))))


def _settled(explorer: Explorer) -> Generator[None, None, Any]:
    """Each seat's chance at each node, by looking one step further at a time."""
    import numpy as np

    ends, targets = np.array(explorer.ends), np.array(explorer.targets, np.intp)
    inner = np.flatnonzero(np.diff(ends))
    rows = [np.array(row, float) for row in explorer.weights]
    wins = [parts_of(explorer.game, result) for result in explorer.results]
    values, chances = np.zeros((explorer.game.players, explorer.size)), np.zeros(len(targets))
    for node, (turn, kind) in enumerate(zip(explorer.turns, explorer.kinds)):
        if turn == OVER:
            values[:, node] = wins[kind]
        else:
            chances[ends[node] : ends[node + 1]] = rows[kind]
        yield
    for column in values if len(inner) else ():
        change = 1.0
        while change > TOLERANCE:
            ahead = np.add.reduceat(column.take(targets) * chances, ends[inner])
            change, column[inner] = (ahead - column[inner]).max(), ahead
            yield
    return values
