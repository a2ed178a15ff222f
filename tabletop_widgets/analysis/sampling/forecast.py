"""Chances during a game, worked out a moment at a time, and only from a view.

It does without SciPy, whose import alone would hold up a click.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.graph.profile import Profile, Unlistable
from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import OVER, Game, Result
from tabletop_widgets.engine.errors import MissingLibrary
from tabletop_widgets.engine.rollout import rollout
from tabletop_widgets.engine.rules import determinized, has_secrets, shares
from tabletop_widgets.engine.seats import Policy, following

MAX_STEPS = 250_000  # of a graph that is worked out rather than sampled
MAX_OUTCOMES = 300  # of one throw, so that listing them is a short slice
MAX_GRAPHS = 8
TOLERANCE = 1e-7  # of a sweep; the panel shows whole percentages
PLAYOUT_STEPS = 20_000


@dataclass
class Chances:
    """Each seat's share of the wins and mean score: over so many `games`, or else calculated."""

    wins: list[float]
    scores: list[float]
    games: int = 0
    squares: float = 0  # the sum of the first seat's squared deviations from its mean score

    def add(self, wins: list[float], scores: list[float]) -> None:
        self.games += 1
        self.squares += (scores[0] - self.scores[0]) ** 2 * (1 - 1 / self.games)
        self.wins = [old + (new - old) / self.games for old, new in zip(self.wins, wins)]
        self.scores = [old + (new - old) / self.games for old, new in zip(self.scores, scores)]


def parts_of(game: Game, result: Result) -> list[float]:
    return [share / sides for share, sides in shares(game, result)]


def draw_of(game: Game, wins: Sequence[float]) -> float:
    """The chance that no side wins. For a lone side, that is a loss."""
    teams = game.teams
    return 0 if len(teams) < 2 else max(0, round(1 - sum(wins[team[0]] for team in teams), 6))


def with_draws(game: Game, wins: Sequence[float]) -> list[float]:
    """Chances to win, with a draw counted as an equal share of a win for every side."""
    share = draw_of(game, wins) / len(game.teams)
    return [win + share for win in wins]


class Forecast:
    """Works out each seat's chances from a view.

    Its generators yield often, so that the caller can stop between any two yields.

    Scores are 0 unless it is made `with_scores`. With no policy, all play at random. Unless it
    `hides`, the policy sees the whole of each imagined deal.
    """

    def __init__(
        self, game: Game, policy: Policy | None, with_scores: bool = False, hides: bool = True
    ) -> None:
        self.game, self.policy, self.with_scores, self.hides = game, policy, with_scores, hides
        self.graphs: list[tuple[dict[Any, int], Any]] = []
        self._sampled: dict[Any, Chances] = {}
        self.is_small = not has_secrets(game)  # until it proves otherwise

    def known(self, view: Any) -> Chances | None:
        for index, columns in self.graphs:
            if (node := index.get(self.game.simplest(view))) is not None:
                row = columns[:, node].tolist()
                return Chances(row[: self.game.players], row[self.game.players :])
        return self._sampled.get(view)

    def sample(self, view: Any, games: int) -> Iterator[None]:
        """Play on from the view until it has so many games, unless it has been calculated.

        A game's luck depends only on its number, so whoever asks gets the same figures.
        """
        game, nothing = self.game, [0.0] * self.game.players
        while (known := self.known(view)) is None or 0 < known.games < games:
            rng = Random(known.games if known else 0)
            start = determinized(game, view, rng)
            choose = self.policy and following(game, self.policy, rng, self.hides)
            for turn, state in rollout(game, start, rng, PLAYOUT_STEPS, choose):  # noqa: B007
                yield
            result = game.result(state) if turn == OVER else Result()
            chances = self._sampled.setdefault(view, Chances(nothing, nothing))
            chances.add(parts_of(game, result), self._scores(result))
            yield

    def _scores(self, result: Result) -> list[float]:
        scores = result.scores if self.with_scores else None
        return list(map(float, scores or [0] * self.game.players))

    def adopt(self, other: "Forecast") -> None:
        """Share what another forecast of this game has calculated, if this one has nothing."""
        if self.is_small and not self.graphs:
            self.graphs, self.is_small = list(other.graphs), other.is_small

    def calculate(self, state: Any) -> Iterator[None]:
        """Work out every position that can follow, if they are few."""
        known = self.known(state)
        if not self.is_small or len(self.graphs) == MAX_GRAPHS or (known and not known.games):
            return
        profile = Profile(self.game, (self.policy or "random",) * self.game.players)
        explorer = Explorer(self.game, state, profile)
        explorer.max_steps, explorer.max_outcomes = MAX_STEPS, MAX_OUTCOMES
        try:
            while not explorer.complete:
                explorer.grow(1)
                yield
            ends = [parts_of(self.game, end) + self._scores(end) for end in explorer.results]
            self.graphs.append((explorer.index, (yield from _settled(explorer, ends))))
        except (TooLarge, Unlistable, MissingLibrary, ImportError):
            self.is_small = False


def _settled(explorer: Explorer, payoffs: list[list[float]]) -> Generator[None, None, Any]:
    """Each node's mean of the results' payoffs, by looking one step further at a time."""
    import numpy as np

    ends, targets = np.array(explorer.ends), np.array(explorer.targets, np.intp)
    inner = np.flatnonzero(np.diff(ends))
    rows = [np.array(row, float) for row in explorer.weights]
    values, chances = np.zeros((2 * explorer.game.players, explorer.size)), np.zeros(len(targets))
    for node, (turn, kind) in enumerate(zip(explorer.turns, explorer.kinds)):
        if turn == OVER:
            values[:, node] = payoffs[kind]
        else:
            chances[ends[node] : ends[node + 1]] = rows[kind]
        yield
    for column in values if len(inner) else ():
        change = 1.0
        while change > TOLERANCE:
            ahead = np.add.reduceat(column.take(targets) * chances, ends[inner])
            change, column[inner] = abs(ahead - column[inner]).max(), ahead
            yield
    return values
