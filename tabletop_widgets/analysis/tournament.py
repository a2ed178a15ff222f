"""`tournament`: strategies against one another, in every seat, on the same deals."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import combinations
from math import comb
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from tabletop_widgets.analysis.sampling.stepped import Stepped
from tabletop_widgets.analysis.stats.estimates import Estimate, mean_of, proportion
from tabletop_widgets.analysis.stats.figures import win_shares
from tabletop_widgets.engine import Game, Result, SetupError, registry
from tabletop_widgets.engine.errors import StrategyError
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.engine.purity import pure_rules
from tabletop_widgets.engine.seats import Player, checked_strategy

from .limits import progress
from .sampling import workers
from .stats import display

MAX_GAMES = 1_000_000  # for each strategy
MAX_TABLES = 5000  # ways to seat the strategies


class Forfeit(NamedTuple):
    strategy: str
    deal: int
    reason: str


class Deal(NamedTuple):
    """For each strategy, its points, score and number of games in one deal."""

    points: list[float]
    scores: list[list[float | None]]  # None for a game that it forfeited
    games: list[int]
    forfeits: list[tuple[int, str]]


class _Dealer:
    def __init__(self, game: Game, strategies: Sequence[Any]) -> None:
        self.game, self.strategies = game, strategies
        self.seatings = _seatings(len(strategies), len(game.teams))

    def play(self, _count: int, seed: str) -> Deal:
        game, count, sides = self.game, len(self.strategies), len(self.game.teams)
        deal = Deal([0.0] * count, [[] for _ in range(count)], [0] * count, [])
        # Who follows whom can matter, so each deal seats the strategies in another order.
        order = Random(f"{seed}/order").sample(range(count), count) if sides > 2 else range(count)
        for places in self.seatings:
            seating, culprit = [order[place] for place in places], None
            sitter = {seat: who for who, team in zip(seating, game.teams) for seat in team}
            try:
                result = self._game([sitter[seat] for seat in range(game.players)], seed)
            except StrategyError as fault:
                deal.forfeits.append((culprit := sitter[fault.seat], str(fault)))
                # It loses in all its seats, or its own copy would share the win.
                result = Result(tuple(seat for seat in sorted(sitter) if sitter[seat] != culprit))
            shares = win_shares(game, result)
            for who, (seat, *_) in zip(seating, game.teams):
                deal.points[who] += 1 / sides if sides > 1 and not result.winners else shares[seat]
                deal.games[who] += 1
                if result.scores or who == culprit or sides == 1:
                    deal.scores[who].append(result.scores[seat] if result.scores else None)
        return deal

    def _game(self, entrants: list[int], seed: str) -> Result:
        game = self.game
        player = Stepped(game, game.start(), tuple(self.strategies[who] for who in entrants))
        state, _, _ = player.with_seats(Random(seed))
        return player.result(state)


def _seatings(entrants: int, sides: int) -> list[tuple[int, ...]]:
    """Each group that fills the table, turned through every seat. Too few entrants repeat."""
    if comb(entrants, sides) * sides > MAX_TABLES:
        raise SetupError(
            f"{entrants} strategies can be seated in more ways than the limit of {MAX_TABLES:,}. "
            "Enter fewer, or give the game fewer players."
        )
    groups = list(combinations(range(entrants), sides)) or [
        tuple((first + n) % entrants for n in range(sides)) for first in range(entrants)
    ]
    return list(dict.fromkeys(group[n:] + group[:n] for group in groups for n in range(sides)))


class Standings:
    """The results of a tournament.

    `win[name]` and `score[name]` with their intervals, `forfeits`, a `frame` and a `plot`.
    """

    def __init__(self, game: Game, names: list[str], deals: list[Deal], seed: int) -> None:
        self.game, self.seed = game, seed
        self.games = {name: deals[0].games[who] * len(deals) for who, name in enumerate(names)}
        self.forfeits = [
            Forfeit(names[who], number, reason)
            for number, deal in enumerate(deals)
            for who, reason in deal.forfeits
        ]
        self.win: dict[str, Estimate] = {}
        self.score: dict[str, Estimate] = {}
        # A forfeit gets the worst score, or giving up bad games would pay.
        scores = [
            score for deal in deals for each in deal.scores for score in each if score is not None
        ]
        worst = (max if game.low_score_wins else min)(scores, default=0)
        # The games of one deal share their luck, so a deal, not a game, is one trial.
        for who, name in enumerate(names):
            shares = np.array([deal.points[who] / deal.games[who] for deal in deals], float)
            self.win[name] = proportion(float(shares.mean()), len(deals), float(shares.var()))
            got = [deal.scores[who] for deal in deals if deal.scores[who]] if scores else []
            if means := [fmean(worst if n is None else n for n in each) for each in got]:
                values, counts = np.unique(means, return_counts=True)
                self.score[name] = mean_of(zip(values, counts / len(means)), len(means))
        self._by_score = game.players == 1 and len(self.score) == len(names)
        sign = 1 if self._by_score and game.low_score_wins else -1
        self.ranking = sorted(names, key=lambda name: sign * self._measure[name])

    @property
    def _measure(self) -> dict[str, Estimate]:
        return self.score if self._by_score else self.win

    @property
    def frame(self) -> Any:
        """A pandas frame with a row for each strategy, the best first."""
        import pandas

        rows = {}
        for name in self.ranking:
            rows[name] = {"games": self.games[name]}
            for column, estimates in ("win", self.win), ("score", self.score):
                if (figure := estimates.get(name)) is not None:
                    columns = column, f"{column}_low", f"{column}_high"
                    rows[name] |= dict(zip(columns, (float(figure), *figure.interval)))  # type: ignore[arg-type]
            rows[name]["forfeits"] = sum(fault.strategy == name for fault in self.forfeits)
        return pandas.DataFrame.from_dict(rows, orient="index").rename_axis("strategy")

    def plot(self, ax: Any = None) -> Any:
        """Each strategy's wins, or a lone player's mean score, in its 95% interval."""
        from tabletop_widgets.analysis.stats.plots import plot_standings

        return plot_standings({n: self._measure[n] for n in self.ranking}, ax, not self._by_score)

    def __repr__(self) -> str:
        what = "mean score" if self._by_score else "share of the wins"
        lines, width = [f"{self.game.title}: {what}"], max(map(len, self.ranking))
        for name in self.ranking:
            figure = self._measure[name]
            share = f"{display.percent(figure):>7}  {display.detail(figure)}"
            lines.append(f"{name:>{width}}  {repr(figure) if self._by_score else share}")
        for name in self.ranking:
            if faults := [fault for fault in self.forfeits if fault.strategy == name]:
                lines.append(f"{name} forfeited {len(faults)}. The first time: {faults[0].reason}")
        return "\n".join(lines)


def tournament(
    game: str | Game | type[Game],
    strategies: Mapping[str, Any] | Sequence[Any],
    games: int = 200,
    seed: int | None = None,
    executor: Any = None,
) -> Standings:
    """Play strategies against one another: a list, or a dict by name. Each plays at least `games`.

    Every seating plays the same deals, partners share a strategy, and a draw is an even share. A
    strategy that raises or plays an illegal move forfeits that game, and the rest go on.

    >>> tw.tournament("zanzibar", ["random", "casual"], games=20, seed=1).ranking
    ['casual', 'random']
    """
    rules, entrants = registry.game(game), _named(strategies)
    games, seed = whole_number("games", games, range(1, MAX_GAMES + 1)), checked_seed(seed)
    dealer = _Dealer(rules, [checked_strategy(strategy) for strategy in entrants.values()])
    each = sum(seating.count(0) for seating in dealer.seatings)
    orders = [(1, f"{seed}/{deal}") for deal in range(-(-games // each))]
    deals = []
    played = workers.run(dealer, orders, workers.checked_executor(executor))
    with (
        pure_rules(rules, rules.start()),
        progress("Playing", "deals", len(orders)) as bar,
        closing(played),
    ):
        for deal in played:
            deals.append(deal)
            bar.update()
    return Standings(rules, list(entrants), deals, seed)


def _named(strategies: Any) -> dict[str, Any]:
    if not isinstance(strategies, Mapping | list | tuple) or len(strategies) < 2:
        raise SetupError('A tournament needs two strategies or more, such as ["casual", mine].')
    given = strategies if isinstance(strategies, Mapping) else None
    named: dict[str, Any] = {}
    for number, one in enumerate(strategies, 1):
        name = str(one) if given else _name_of(one)
        named[f"{name} ({number})" if name in named else name] = given[one] if given else one
    return named


def _name_of(strategy: Any) -> str:
    if isinstance(strategy, Player):
        return strategy.name or _name_of(strategy.strategy)
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "strategy")
