"""`Standings`: a tournament's results, for each entrant and for each pair."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import groupby, permutations
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from tabletop_widgets.analysis.stats import display
from tabletop_widgets.analysis.stats.estimates import Estimate, mean_of, proportion
from tabletop_widgets.engine import CHANCE, OVER, Game, Result, SetupError
from tabletop_widgets.engine.errors import quoted, suggestion
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.rules import has_secrets, shares
from tabletop_widgets.engine.seats import MAX_NAME, Player
from tabletop_widgets.i18n import joined

from .referee import Played, sitters

Pair = tuple[int, int]
Interest = tuple[float, bool, bool]  # a lead; then, among equals, a forfeit or a choice comes first
WIDEST = 30  # a longer name sticks out of its column


class Forfeit(NamedTuple):
    strategy: str
    deal: int
    reason: str


class Side(NamedTuple):
    """How one entrant did in one game."""

    who: int
    share: float
    score: Any  # None if it forfeited, or the game has no scores
    game: Played


class Standings:
    """The results of a tournament.

    For each strategy it has `win[name]` and `score[name]` with their intervals, a `frame` and a
    `plot`. For each pair it has `versus`, a `matrix`, `plot_matrix` and `replay`, and from those
    `marks`. `forfeits` lists the games that were forfeited, and `rejected` the files left out.
    """

    def __init__(
        self,
        game: Game,
        names: list[str],
        played: Iterable[Played],
        seed: int,
        rejected: dict[str, str],
        list_exactly: Callable[[list[int]], dict[Pair, Any]],
    ) -> None:
        self.game, self.seed, self.rejected = game, seed, rejected
        self._names, self._list_exactly = names, list_exactly
        self.games = dict.fromkeys(names, 0)
        self.forfeits: list[Forfeit] = []
        # The games of one deal share their luck, so a deal, not a game, is one trial.
        self._wins: list[list[float]] = [[] for _ in names]
        self._scores: list[list[list[Any]]] = [[] for _ in names]
        self._duels: dict[Pair, list[float]] = defaultdict(list)
        self._worst: dict[Pair, tuple[Interest, Played]] = {}  # the first's worst game
        for _, games in groupby(played, lambda one: one.deal):
            self._add_deal(list(map(self._sides, games)))
        self.win = {name: _share(wins) for name, wins in zip(names, self._wins)}
        self.score = dict(self._mean_scores())
        self._by_score = game.players == 1 and len(self.score) == len(names)
        sign = 1 if self._by_score and game.low_score_wins else -1
        self.ranking = sorted(names, key=lambda name: sign * self._measure[name])

    def _sides(self, played: Played) -> list[Side]:
        game, winners, teams = self.game, played.winners, self.game.teams
        if played.seat is not None:
            # It loses in all its seats, or its own copy would share the win.
            seats = sitters(game, played.seating)
            winners = tuple(seat for seat, who in enumerate(seats) if who != seats[played.seat])
            name = self._names[seats[played.seat]]
            self.forfeits.append(Forfeit(name, played.deal, played.reason))
        if winners or len(teams) == 1:
            parts = [won / among for won, among in shares(game, Result(winners))]
        else:
            parts = [1 / len(teams)] * game.players
        return [
            Side(who, parts[seat], played.scores[seat] if played.scores else None, played)
            for who, (seat, *_) in zip(played.seating, teams)
        ]

    def _add_deal(self, tables: list[list[Side]]) -> None:
        by_entrant = defaultdict(list)
        for side in (side for table in tables for side in table):
            by_entrant[side.who].append(side)
        is_alone = len(self.game.teams) == 1
        for who, sides in by_entrant.items():
            self.games[self._names[who]] += len(sides)
            self._wins[who].append(fmean(side.share for side in sides))
            if scores := [side.score for side in sides if is_alone or self._is_scored(side)]:
                self._scores[who].append(scores)
        won: dict[Pair, float] = defaultdict(float)
        for table in [[side for (side,) in tables]] if is_alone else tables:
            for one, other in permutations(table, 2):
                lead = self._lead(one, other) if is_alone else one.share - other.share
                won[pair := (one.who, other.who)] += (1 + lead) / 2 if is_alone else one.share
                interest = lead, not self._has_forfeited(one), one.who not in one.game.movers
                if pair not in self._worst or interest < self._worst[pair][0]:
                    self._worst[pair] = interest, one.game
        for pair, points in won.items():
            if both := points + won[pair[::-1]]:
                self._duels[pair].append(points / both)

    def _is_scored(self, side: Side) -> bool:
        """A rival's forfeit leaves no score to count, but one's own counts as the worst."""
        return side.score is not None or self._has_forfeited(side)

    def _has_forfeited(self, side: Side) -> bool:
        seat, seating = side.game.seat, side.game.seating
        return seat is not None and sitters(self.game, seating)[seat] == side.who

    def _lead(self, one: Side, other: Side) -> int:
        """1, 0 or -1, as a lone player did better than another on the same deal, or worse."""
        sign = -1 if self.game.low_score_wins else 1
        ours, theirs = (
            (side.game.seat is None, side.score is not None, sign * (side.score or 0), side.share)
            for side in (one, other)
        )
        return int(ours > theirs) - int(ours < theirs)

    def _mean_scores(self) -> Iterator[tuple[str, Estimate]]:
        scores = [n for deals in self._scores for deal in deals for n in deal if n is not None]
        # A forfeit gets the worst score, or giving up bad games would pay.
        worst = (max if self.game.low_score_wins else min)(scores, default=None)
        for name, deals in zip(self._names, self._scores):
            if scores and deals:
                means = [fmean(worst if n is None else n for n in deal) for deal in deals]  # type: ignore[misc]
                counts = Counter(means).items()
                yield name, mean_of(((n, times / len(means)) for n, times in counts), len(means))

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

    @property
    def _sound(self) -> list[str]:
        faulty = {fault.strategy for fault in self.forfeits}
        return [name for name in self._names if name not in faulty]

    @cached_property
    def _exact(self) -> dict[Pair, Any]:
        sound = list(map(self._names.index, self._sound))
        return self._list_exactly(sound) if len(self.game.teams) == 2 and sound[1:] else {}

    def versus(self, name: str, rival: str) -> Any:
        """One strategy's share of the wins against another.

        It is a fraction or a float where the pair can be listed, and otherwise has an `interval`.
        """
        pair = self._pair(name, rival)
        return self._exact[pair] if pair in self._exact else _share(self._duels[pair])

    @property
    def marks(self) -> Any:
        """A pandas series of each strategy's mean share against the same rivals, the best first.

        The rivals never forfeited. If most of them were listed, only those count, so that a listed
        strategy's mark has no luck in it.
        """
        import pandas

        sound, listed = self._sound, {self._names[who] for who, _ in self._exact}
        rivals = listed if 2 * len(listed) > len(sound) else sound if sound[1:] else self._names
        marks = {a: fmean(self.versus(a, b) for b in rivals if b != a) for a in self._names}
        series = pandas.Series(marks, name="mark").rename_axis("strategy")
        return series.sort_values(ascending=False, kind="stable")

    @property
    def matrix(self) -> Any:
        """A pandas frame of each row's share of the wins against each column, the best first."""
        return self._for_each_pair(float, np.nan)

    @property
    def methods(self) -> Any:
        """How each share in the `matrix` was got: "exact", "numerical" or "sampled"."""
        return self._for_each_pair(_method, "")

    def _for_each_pair(self, cell: Callable[[Any], Any], blank: Any) -> Any:
        import pandas

        names = list(self.marks.index)
        cells = [[blank if a == b else cell(self.versus(a, b)) for b in names] for a in names]
        return pandas.DataFrame(cells, names, names).rename_axis(index="strategy", columns="rival")

    def plot_matrix(self, ax: Any = None) -> Any:
        """The `matrix` as a heat map, in which sampled shares are marked."""
        from tabletop_widgets.analysis.stats.plots import plot_matrix

        return plot_matrix(self.matrix, self.methods == "sampled", ax)

    def replay(self, loser: str, winner: str) -> Match:
        """A game that the first strategy lost to the second, or else drew, for `tw.play` to show.

        It is one that it forfeited, if any, which is shown as a resignation. No bot's code is run.
        """
        (lead, *_), played = self._worst[self._pair(loser, winner)]
        if lead > 0:
            raise SetupError(
                f"{loser} beat {winner} in every game. Try replay({winner!r}, {loser!r})."
            )
        match = Match(self.game, 0, players=self._players(played, loser), paced=True)
        moves = iter(played.moves)
        dice = Random(Random(f"{self.seed}/{played.deal}").getrandbits(64))  # as `Stepped` has
        while match.turn != OVER:
            if match.turn == CHANCE:
                chance = match.chance()
                match.push(chance.text(chance.sample(dice)))
            elif (move := next(moves, None)) is None:
                match.resign(played.seat)
            else:
                match.push(move)
        return match

    def _players(self, played: Played, loser: str) -> list[Player]:
        """Where cards are hidden, only the loser is a person, so that a table shows its hand."""
        names = [self._names[who] for who in sitters(self.game, played.seating)]
        is_at_fault = played.seat is not None and names[played.seat] == loser
        own = played.seat if is_at_fault else names.index(loser)
        return [
            Player(
                "".join(filter(str.isprintable, name))[:MAX_NAME],
                "casual" if has_secrets(self.game) and seat != own else None,
            )
            for seat, name in enumerate(names)
        ]

    def _pair(self, name: str, rival: str) -> Pair:
        for one in name, rival:
            if one not in self._names:
                why = self.rejected.get(str(one)) or suggestion(one, self._names)
                raise SetupError(joined([f"{quoted(one)} did not play.", why]))
        if name == rival:
            raise SetupError("Name two different strategies.")
        return self._names.index(name), self._names.index(rival)

    def __repr__(self) -> str:
        what = "mean score" if self._by_score else "share of the wins"
        lines, width = [f"{self.game.title}: {what}"], min(max(map(len, self.ranking)), WIDEST)
        for name in self.ranking:
            figure = self._measure[name]
            share = f"{display.percent(figure):>7}  {display.detail(figure)}"
            lines.append(f"{name:>{width}}  {repr(figure) if self._by_score else share}")
        for name in self.ranking:
            if faults := [fault for fault in self.forfeits if fault.strategy == name]:
                count = f"{len(faults)} of {self.games[name]} games"
                lines.append(f"{name} forfeited {count}. The first time: {faults[0].reason}")
        lines += (f"{name} was left out. {why}" for name, why in self.rejected.items())
        return "\n".join(lines)


def _share(deals: list[float]) -> Estimate:
    """The mean of some deals' shares. A pair of which neither ever won has none, and is even."""
    if not deals:
        return Estimate(0.5, 0, 1, 0)
    return proportion(float(np.mean(deals)), len(deals), float(np.var(deals)))


def _method(share: Any) -> str:
    if isinstance(share, Estimate):
        return "sampled"
    return "exact" if isinstance(share, Fraction) else "numerical"
