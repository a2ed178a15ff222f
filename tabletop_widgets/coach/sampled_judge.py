"""The judge of any other game: it plays on, many times, from what the player knew."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import sqrt
from random import Random
from typing import Any

from tabletop_widgets.analysis.sampling.forecast import Chances, Forecast, draw_of, with_draws
from tabletop_widgets.bots import solved
from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.levels import STRONG_STEPS
from tabletop_widgets.bots.search import pimc
from tabletop_widgets.engine import OVER, Game, SetupError
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.seats import Policy, Seat
from tabletop_widgets.i18n import joined, tr

from .doubts import LEAST, Doubt, proved
from .judge import BEST_PLAY, EXACT, NOTHING, Choice, Findings, Judge, Prospects

CHART_STEPS = 60_000  # of the rollouts for a review's chart
FINER_STEPS = 50_000  # within which its games are doubled, since the choices are waiting
POINTS, FEWEST_POINTS = 15, 3  # on that chart
FLAT = 0.15  # the change that may hide between two points that are level
SCREENING = 4  # times less work than a hint, which shows that most choices are fine
GAMES = (25, 50, 100, 200, 400)  # from each point, as far as the steps allow


def _from_the_start(aim: str, game: Game) -> Work[Forecast]:
    forecast = Sampled(game, aim).forecast
    yield from forecast.calculate(game.start())
    return forecast


_FROM_THE_START = {aim: partial(_from_the_start, aim) for aim in ("win", "score")}


def _by_interest(found: Findings, steps: list[int]) -> Iterator[int]:
    """The steps of a chart. Once it is sampled, the next is in its widest and steepest gap."""

    def interest(gap: tuple[int, int]) -> Any:
        changes = zip(found.course[gap[0]], found.course[gap[1]])
        return (gap[1] - gap[0]) * (FLAT + max(abs(old - new) for old, new in changes))

    left = dict.fromkeys(steps)
    while left:
        step = next(iter(left))
        if not found.is_exact and step not in found.course and 0 in found.course:
            gaps = [gap for gap in pairwise(sorted(found.course)) if gap[1] - gap[0] > 1]
            step = sum(max(gaps, key=interest)) // 2
        del left[step]
        yield step


class Sampled(Judge):
    """Everyone follows the rollout policy, or the equilibrium of a small game that has one."""

    def __init__(self, game: Game, aim: str, mixed: Any = None) -> None:
        super().__init__(game)
        self.aim, self.mixed = aim, mixed
        self.policy: Policy | None = self._mixing if mixed else self.own.quick_policy
        self.forecast = Forecast(
            game, self.policy, aim == "score", self.own.needs_view(self.policy)
        )
        self.has_choices = game_type(game).has_choices
        self.basis = tr("Each choice is set against the hint's, from what its player knew.")
        if not self.has_choices:
            self.basis = tr("Nobody has a choice in this game.")
        elif aim == "score" and game.players > 1:
            self.basis = joined([self.basis, tr("Points count as a lead over the rivals.")])

    def known(self, view: Any) -> Prospects | None:
        if view in self._known or not (chances := self.forecast.known(view)):
            return self._known.get(view)
        values = chances.scores if self.shows == "score" else with_draws(self.game, chances.wins)
        is_exact = not chances.games and not self.has_choices
        return Prospects(values, self._how(chances), is_exact, draw_of(self.game, chances.wins))

    def look(self, view: Any, games: int) -> Work[None]:
        yield
        if (known := self.known(view)) and known.is_exact:
            return
        if self.own.chances and (chances := (yield from self.own.chances(self.game, view, 1))):
            self._known[view] = Prospects(chances, BEST_PLAY, True)
        else:
            yield from self.forecast.sample(view, games)

    def glance(self, view: Any, games: int) -> Work[None]:
        """A lopsided position needs fewer games for the same interval, by Agresti and Coull."""
        yield from self.look(view, 1)
        while (seen := self.forecast.known(view)) and 0 < seen.games < games:
            n = seen.games + 4
            shares = [(win * seen.games + 2) / n for win in with_draws(self.game, seen.wins)]
            if self.shows == "win" and max(4 * p * (1 - p) for p in shares) * games <= n:
                break
            yield from self.forecast.sample(view, seen.games + 1)

    def calculate(self, view: Any) -> Iterator[None]:
        """All judges of a game share the graph from its start, or a class would hold thirty."""
        if self.forecast.is_small:
            shared = yield from solved.working_out(self.game, _FROM_THE_START[self.aim])
            self.forecast.adopt(shared or self.forecast)
        yield from self.forecast.calculate(view)

    def chart(self, found: Findings) -> Work[None]:
        """A long game gets fewer points, since a point from a few games would mean nothing."""
        steps, spent = self._unsettled(found), 0
        if not self.has_choices:
            yield from self.calculate(self.game.start())
        for games in GAMES:
            for index, step in enumerate(_by_interest(found, steps)):
                is_enough = index >= POINTS or (index >= FEWEST_POINTS and spent > CHART_STEPS)
                if is_enough and not found.is_exact:
                    break
                for _ in self._plot(found, step, games):
                    spent += 1
                    yield
            if not found.is_exact:
                found.how = self._how_charted(games)
            steps = [step for step in steps if step in found.course]
            if found.is_exact or 2 * spent > FINER_STEPS:
                break
        self.method = EXACT if found.is_exact and not self.has_choices else self.method
        yield from self._account(found)

    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        doubts = []
        for choice in choices:
            yield
            _, seat, played = choice
            if self._is_plainly_fine(choice) or (better := (yield from self.best(seat))) == played:
                continue
            if (cost := self._reckoned(seat, better, played)) is None:
                doubts.append(self._doubt(choice, better))
            elif cost:
                self._blame(found, choice, better, cost)
        for doubt in (yield from proved(doubts[::-1])):
            self._blame(found, doubt.choice, doubt.better, doubt.cost)

    def _cost(self, choice: Choice, better: Any) -> Work[Any]:
        if self._is_mixed_in(choice):
            return 0
        cost = self._reckoned(choice.seat, better, choice.played)
        return (yield from self._doubt(choice, better).estimate()) if cost is None else cost

    def _doubt(self, choice: Choice, better: Any) -> Doubt:
        return Doubt(choice, better, self._search(), pimc.WIN if self.aim == "win" else pimc.POINTS)

    def _account(self, found: Findings) -> Work[None]:
        """Record each seat's lead at the start and the end, where costs are in points of lead."""
        if self.shows == self.aim:
            return
        ledger, sign = {}, -1 if self.game.low_score_wins else 1
        for step in 0, len(found.match.history):
            scores = yield from self._scores(found, step)
            ledger[step] = [sign * self._lead(seat, scores) for seat in range(self.game.players)]
        found.ledger = ledger

    def _scores(self, found: Findings, step: int) -> Work[list[float]]:
        if self.game.turn(state := found.match.state_at(step)) == OVER:
            return list(map(float, self.game.result(state).scores or [0] * self.game.players))
        yield from self.forecast.sample(found.view(step), GAMES[0])
        chances = self.forecast.known(found.view(step))
        assert chances
        return chances.scores

    def _reckoned(self, seat: Seat, better: Any, played: Any) -> float | None:
        """The cost by the game's own reckoning: 0 if it is too small, and None if there is none."""
        if (figures := self.figures(seat)) and (figures[0] == "win") == (self.aim == "win"):
            cost = abs(figures[1][better] - figures[1][played])
            return cost if cost > NOTHING else 0
        regret = self.own.regret and self.own.regret(seat, better, played)
        return regret and regret * (regret >= LEAST)

    def _search(self) -> pimc.Search:
        """The hint's own rollouts, if it has any."""
        if isinstance(own := self.own.tester or self.own.strong, pimc.Search):
            return own
        return pimc.Search(self.policy, STRONG_STEPS, self.own.deals or pimc.determinizations)

    def _is_plainly_fine(self, choice: Choice) -> bool:
        """Is it best play, or what a short search makes where the hint is a long one?"""
        step, seat, played = choice
        if isinstance(own := self.own.strong, pimc.Search):
            short = replace(own, steps=own.steps // SCREENING)
            return bool(short(replace(seat, rng=Random(step))) == played)
        return self._is_mixed_in(choice)

    def _is_mixed_in(self, choice: Choice) -> bool:
        """Does best play make this move at times? Then a hint may give it."""
        _, seat, played = choice
        return self._mix(seat).get(played, 0) > NOTHING

    def _mix(self, seat: Seat) -> dict[Any, float]:
        try:
            return dict(self.mixed.chances_in(seat.view, seat.number)) if self.mixed else {}
        except SetupError:  # an imagined deal may be one that play never reaches
            return {}

    def _mixing(self, seat: Seat) -> Any:
        return self.mixed.strategy(seat) if self._mix(seat) else seat.rng.choice(seat.moves)

    def _how_charted(self, games: int) -> str:
        if self.shows == "score":
            return tr("The chart is from {count:game} at each point.", count=games)
        return tr(
            "Each point of the chart is from up to {count:game}, "
            "and is good to about ±{doubt:.0%}.",
            count=games,
            doubt=1 / sqrt(games),
        )

    def _how(self, chances: Chances) -> str:
        how, games = tr("Calculated."), chances.games
        if games and self.shows == "score":
            how = tr(
                "From {games:,game} played on from here; good to about ±{doubt:.1f}.",
                games=games,
                doubt=2 * sqrt(chances.squares) / games,
            )
        elif games:
            how = tr(
                "From {games:,game} played on from here; good to about ±{doubt:.0%}.",
                games=games,
                doubt=1 / sqrt(games),
            )
        style = tr("All play by rule of thumb.") if self.policy else tr("All play at random.")
        style = tr("All play their best.") if self.mixed else style
        return joined([how, style if self.has_choices else ""])
