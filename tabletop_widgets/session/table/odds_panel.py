"""The odds panel. The browser asks for its work in slices, so a click never waits for it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from tabletop_widgets.analysis.sampling.forecast import MAX_OUTCOMES
from tabletop_widgets.coach.judge import TIE, Judge, Prospects
from tabletop_widgets.coach.judges import judge_of
from tabletop_widgets.engine import CHANCE, Dice, Game
from tabletop_widgets.engine.rules import CANNOT_DETERMINIZE, can_determinize, has_secrets
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene import Art, group
from tabletop_widgets.scene.art.pieces import pill
from tabletop_widgets.scene.palette import GOLD, INK

from .schema import OddsReport
from .screen import Screen

SLICE = 0.008  # seconds
POINTS = 30  # at most, on the chart of the game so far
# The games that are played on from here, and from each earlier point.
ROUNDS = (50, 0), (100, 50), (400, 100), (2000, 200)
WORKING = tr("Working…")


class OddsPanel:
    def __init__(self, screen: Screen, clock: Callable[[], float]) -> None:
        self.screen, self.clock = screen, clock
        self._judge: Judge | None = None
        self._finding = self._find_judge()
        self._revision = -1
        self._calculating: Iterator[None] | None = None

    def work(self, revision: int) -> OddsReport:
        """Do one slice, and report all that is known."""
        if not can_determinize(self.screen.match.game):
            return {"note": tr("This game has no live odds: {why}.", why=CANNOT_DETERMINIZE)}
        if revision != self._revision:
            self._look(revision)
        self._jobs.reverse()  # sampling and calculating take turns
        stop = self.clock() + SLICE
        more = any(self.clock() > stop for job in (self._finding, *self._jobs) for _ in job)
        return {**self._report(), **self._throw, "more": more}

    @property
    def _shown(self) -> Screen:
        return self.screen.shown

    def _find_judge(self) -> Iterator[None]:
        self._judge = yield from judge_of(self.screen.match.game)

    def _look(self, revision: int) -> None:
        match, seat = self._shown.match, self._shown.viewer
        count, stride = len(match.history), 1
        while count > stride * POINTS:
            stride *= 2  # so that the points already worked out stay on the chart
        steps = [*range(0, count, stride), count]
        self._views = {step: match.recalled(seat, step) for step in steps}
        self._revision, self._throw = revision, _next_throw(self._shown, self._views[count])
        views = list(self._views.values())
        samples = self._samples(views, bool(match.result))
        views = views[:-1] if match.result else views
        self._jobs = [self._calculations(views), samples] if views else []

    def _samples(self, views: list[Any], is_over: bool) -> Iterator[None]:
        assert self._judge
        for now, earlier in ROUNDS:
            yield from () if is_over else self._judge.look(views[-1], now)
            for view in views[:-1] if earlier else ():
                yield from self._judge.glance(view, earlier)

    def _calculations(self, views: list[Any]) -> Iterator[None]:
        """One that is under way outlives a move, since it most likely holds the new position."""
        assert self._judge
        for view in (None, views[0], views[-1]):
            if view is not None:
                self._calculating = self._judge.calculate(view)
            for _ in self._calculating or ():  # noqa: UP028 (`yield from` would close it)
                yield

    def _report(self) -> OddsReport:
        match, judge = self._shown.match, self._judge
        if not judge:
            return {"note": WORKING}
        known = {step: judge.known(view) for step, view in self._views.items()}
        if result := match.result:
            is_blank = judge.shows == "score" and not result.scores
            values = None if is_blank else judge.payoffs(result)
            known[len(match.history)] = Prospects(values, tr("The game is over."), True, 0)
        course = {
            step: [round(float(n), 4) for n in each.values]
            for step, each in known.items()
            if each and each.values
        }
        now = known[len(match.history)]
        return {
            "note": joined([now.how, _ties(match.game, now)]) if now else WORKING,
            "chances": judge.shows == "win",
            "course": list(course.items()),
            "now": course.get(len(match.history)),
        }


def _ties(game: Game, now: Prospects) -> str:
    if now.draw is None:
        return TIE if game.players > 1 else ""
    words = tr("A draw, with a chance of {draw:.0%}, counts as a share of a win.", draw=now.draw)
    return words if now.draw >= 0.005 else ""


def _next_throw(screen: Screen, view: Any) -> OddsReport:
    """The chance of each sum or face, and marks on the board where the throw could end."""
    match, game = screen.match, screen.match.game
    dice = game.chance(view) if match.turn == CHANCE and not has_secrets(game) else None
    if not isinstance(dice, Dice) or dice.size() > MAX_OUTCOMES or not dice.count:
        return {}
    landing = screen.scene().landing
    sums: dict[Any, Fraction] = defaultdict(Fraction)
    places: dict[Any, Fraction] = defaultdict(Fraction)
    for throw, chance in dice.outcomes():
        if all(isinstance(face, int) for face in throw):
            sums[sum(throw)] += chance
        if landing and (place := landing(game.resolve(view, throw))):
            places[place] += chance
    marks = (group(_mark(chance), x=x, y=y + 20) for (x, y), chance in places.items())
    return {"marks": group(marks), "sums": [(n, float(sums[n])) for n in sorted(sums)]}


def _mark(chance: Fraction) -> Art:
    return pill(f"{float(chance):.0%}" if chance >= 0.005 else "<1%", INK, GOLD, 14)
