"""`simulate`: play many games, and estimate the odds from them."""

from collections.abc import Iterable
from contextlib import closing, suppress
from functools import cached_property, partial
from math import inf
from typing import Any

import numpy as np

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.graph.profile import (
    Profile,
    ReadsTally,
    Strategies,
    Unlistable,
    for_each_seat,
)
from tabletop_widgets.analysis.graph.stages import STAGES, explore_in_stages
from tabletop_widgets.analysis.sampling.compiled import Compiled
from tabletop_widgets.analysis.sampling.stepped import Batch, OutOfTime, Stepped
from tabletop_widgets.analysis.solvers.markov_chain import covering
from tabletop_widgets.analysis.stats.distribution import Distribution, deferred
from tabletop_widgets.analysis.stats.estimates import Estimate, proportion
from tabletop_widgets.analysis.stats.figures import (
    Odds,
    is_draw,
    position,
    score_chances,
    win_shares,
)
from tabletop_widgets.engine import Game, Result
from tabletop_widgets.engine.errors import SetupError, quoted
from tabletop_widgets.engine.match import STEP_LIMIT, Match, checked_seed
from tabletop_widgets.engine.options import Option, whole_number
from tabletop_widgets.engine.purity import pure_rules
from tabletop_widgets.processes import processor_time

from . import limits
from .limits import TooLarge, progress, working
from .sampling import workers

MAX_GAMES = 20_000_000
SAMPLE_STEPS = 600_000  # about what a sample plays, when nobody says how many games
FEWEST_GAMES = 10  # from which an estimate is given
COMPILED_BATCH = 32_768  # its arrays stay in the processor's cache
ENGINES = Option(None, "", (None, "compiled", "stepped"))


class Runs(Odds):
    """Odds estimated from games that were played. Each chance and mean has a 95% `interval`."""

    def __init__(self, game: Game, batches: Iterable[Batch], seed: int, engine: str) -> None:
        found: dict[Result, int] = {}
        kinds, lengths, moves = [], [], []
        for batch in batches:
            used = np.flatnonzero(np.bincount(batch.kinds))
            numbers = np.zeros(len(batch.results), np.int32)
            numbers[used] = [found.setdefault(batch.results[n], len(found)) for n in used]
            kinds.append(numbers[batch.kinds])
            lengths.append(batch.lengths)
            moves.append(batch.moves)
        self._results, self._kinds = list(found), np.concatenate(kinds)
        self._lengths, self._moves = np.concatenate(lengths), np.concatenate(moves)
        self.games, self.seed, self.engine = len(self._kinds), seed, engine
        self._counts = np.bincount(self._kinds)
        by_winners = {r.winners: r for r in found}
        shares = {
            winners: list(map(float, win_shares(game, r))) for winners, r in by_winners.items()
        }
        self._shares = np.array([shares[result.winners] for result in found])
        self._stalled = np.array([result.ending == "unfinished" for result in found])
        self._draws = np.array([is_draw(game, result) for result in found])
        self.unfinished = int(self._counts[self._stalled].sum())
        is_cut = self._stalled[self._kinds] & (self._lengths + self._moves >= STEP_LIMIT)
        cut = float(is_cut.mean())  # such a game might yet have ended in any way
        win = [_widened(self._estimate(column), 0, cut) for column in self._shares.T]
        length, count_moves = self._counted(self._lengths), partial(self._counted, self._moves)
        draw = _widened(self._estimate(self._draws), cut, 0)
        super().__init__(game, "sampled", win, draw, self._scores, length, count_moves)

    def _summary(self) -> tuple[str, list[tuple[str, Any]]]:
        title, rows = super()._summary()
        if self.unfinished:
            rows.append(("unfinished at the step limit", self._estimate(self._stalled)))
        return title, rows

    def _estimate(self, values: Array) -> Estimate:
        share = float(self._counts @ values / self.games)
        return proportion(
            share, self.games, float(self._counts @ (values - share) ** 2 / self.games)
        )

    def _counted(self, steps: Array) -> Distribution:
        return deferred(partial(self._shares_of, steps), "sampled", self.games)

    def _shares_of(self, steps: Array) -> dict[Any, float]:
        counts = np.bincount(steps[~self._stalled[self._kinds]])
        return dict(enumerate((counts / self.games).tolist())) | {inf: self.unfinished / self.games}

    def _scores(self, seat: int) -> Distribution:
        counts = dict(zip(self._results, self._counts.tolist()))
        scored = sum(count for result, count in counts.items() if result.scores is not None)
        return deferred(score_chances(self.game, counts, seat).copy, "sampled", scored)

    def _score_column(self, seat: int) -> Array:
        scores = [np.nan if r.scores is None else r.scores[seat] for r in self._results]
        return np.array(scores)[self._kinds]

    @cached_property
    def frame(self) -> Any:
        """A pandas frame with a row for each game."""
        import pandas

        seats = range(self.game.players)
        columns: dict[str, Any] = {f"win_{seat}": self._shares[self._kinds, seat] for seat in seats}
        if any(result.scores is not None for result in self._results):
            columns |= {f"score_{seat}": self._score_column(seat) for seat in seats}
        columns |= {"draw": self._draws[self._kinds], "unfinished": self._stalled[self._kinds]}
        columns |= {"length": self._lengths, "moves": self._moves}
        return pandas.DataFrame(columns).rename_axis("game")

    def plot(self, ax: Any = None, exact: Odds | None = None) -> Any:
        """How the estimates settle as games add up, as a Matplotlib figure, beside `exact` odds.

        It follows each seat's chance to win, or a lone player's mean score.
        """
        from tabletop_widgets.analysis.stats.plots import plot_settling

        if not isinstance(exact, Odds | None):
            raise SetupError(f"exact is what tw.odds returns, not {quoted(exact)}.")
        if self.game.players == 1 and all(result.scores is not None for result in self._results):
            truth = None if exact is None else [exact.score(0).mean]
            return plot_settling([self._score_column(0)], truth, ax, are_chances=False)
        wins = (self._shares[self._kinds, seat] for seat in range(self.game.players))
        return plot_settling(wins, None if exact is None else exact.win, ax, are_chances=True)


def _widened(chance: Estimate, down: float, up: float) -> Estimate:
    return Estimate(chance, max(0.0, chance.low - down), min(1.0, chance.high + up), chance.trials)


def simulate(
    game: str | Game | type[Game] | Match,
    games: int = 10_000,
    strategies: Any = None,
    seed: int | None = None,
    executor: Any = None,
    *,
    state: Any = None,
    engine: str | None = None,
    **options: Any,
) -> Runs:
    """Play so many games with these strategies: one a seat, or one for all; by default random.

    One seed gives one result, on any `concurrent.futures` executor or Dask client. Where it pays,
    the game is "compiled" to tables; `engine` insists on that, or on "stepped". Other keywords
    are `players` and house rules.

    >>> runs = tw.simulate("goose", 1000, seed=1)
    >>> runs.win[0].low < 0.5026 < runs.win[0].high
    True
    """
    rules, start = position(game, state, options)
    games = whole_number("games", games, range(1, MAX_GAMES + 1))
    players, seed = for_each_seat(rules, strategies), checked_seed(seed)
    engine, executor = ENGINES.accept("engine", engine), workers.checked_executor(executor)
    with pure_rules(rules, start):
        return _simulate(rules, start, players, games, seed, executor, engine)


def _simulate(
    rules: Game,
    start: Any,
    players: Strategies,
    games: int,
    seed: int,
    executor: Any = None,
    engine: str | None = None,
    deadline: float = inf,
) -> Runs:
    """Past the `deadline`, on the thread's processor clock, it stops with the games that it has."""
    compiled = (
        None if engine == "stepped" else _compile(Profile(rules, players), start, games, engine)
    )
    player = compiled or Stepped(rules, start, players, deadline)
    size = COMPILED_BATCH if compiled else max(1, min(200, games // 200))
    orders = [(min(size, games - done), f"{seed}/{done}") for done in range(0, games, size)]
    batches = []
    with (
        progress("Playing", "games", games) as bar,
        closing(workers.run(player, orders, executor)) as played,
        suppress(OutOfTime),
    ):
        for batch in played:
            batches.append(batch)
            bar.update(len(batch.kinds))
    if sum(len(batch.kinds) for batch in batches) < min(games, FEWEST_GAMES):
        raise _too_slow()
    return Runs(rules, batches, seed, "compiled" if compiled else "stepped")


def sample(
    game: Game, start: Any, players: Strategies, games: int | None, seed: int, engine: str | None
) -> Runs:
    """So many games; or as many as fit in SAMPLE_STEPS, up to 10,000, and in the time."""
    if games is not None:
        return _simulate(game, start, players, games, seed, engine=engine)
    deadline = processor_time() + limits.SECONDS / 2
    try:
        trial = Stepped(game, start, players, deadline).play(3, "trial").steps / 3 + 1
    except OutOfTime:
        raise _too_slow() from None
    cost = max({"random": 1, "strong": 2000}.get(str(strategy), 10) for strategy in players)
    games = max(30, min(10_000, int(SAMPLE_STEPS / trial / cost)))
    engine = engine if cost < 2000 else "stepped"
    return _simulate(game, start, players, games, seed, engine=engine, deadline=deadline)


def _too_slow() -> TooLarge:
    return TooLarge(
        f"not even {FEWEST_GAMES} games of it could be played in the limit of "
        f"{limits.SECONDS / 2:g} seconds; with games= it plays so many, however long they take"
    )


def _compile(profile: Profile, start: Any, games: int, insisted: str | None) -> Compiled | None:
    """Gives up by a count of steps, not by the clock, so that a seed means the same everywhere."""
    # Listing a step costs about what playing one does, and a game has some tens of them.
    worth = inf if insisted else min(5_000_000, 2000 + 40 * games)

    def attempt(explorer: Explorer) -> Compiled | None:
        if explorer.complete:
            return Compiled(explorer, Graph(explorer))
        chain = covering(explorer, budget)
        return None if chain is None else Compiled(explorer, chain.graph)

    def explore(tallied: bool) -> Compiled:
        explorer = Explorer(profile.game, start, profile, tallied)
        explorer.max_steps = min(worth, explorer.max_steps)
        return explore_in_stages(explorer, budget, attempt, STAGES)

    try:
        with working("Compiling", None if insisted else inf) as budget:
            try:
                return explore(tallied=True)
            except ReadsTally:
                return explore(tallied=False)
    except (TooLarge, Unlistable):
        if insisted:
            raise
        return None
