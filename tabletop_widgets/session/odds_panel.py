"""The odds panel. The browser asks for its work in slices, so a click never waits for it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import sqrt
from typing import Any

from tabletop_widgets.analysis.sampling.forecast import MAX_OUTCOMES, Chances, Forecast, parts_of
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine import CHANCE, Dice, Game
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rules import CANNOT_DETERMINIZE, can_determinize, has_secrets
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene import Art, group
from tabletop_widgets.scene.art.pieces import pill
from tabletop_widgets.scene.palette import GOLD, INK

from .screen import Screen

SLICE = 0.008  # seconds
POINTS = 30  # at most, on the chart of the game so far
ROUNDS = (
    (20, 0),
    (100, 20),
    (400, 100),
    (2000, 200),
)  # games from here, and from each earlier point


class OddsPanel:
    def __init__(self, screen: Screen, clock: Callable[[], float]) -> None:
        self.screen, self.clock, game = screen, clock, screen.match.game
        self.strategy = strategy_of(game).quick_policy
        self.forecast = Forecast(game, self.strategy or "random")
        self._revision = -1
        self._calculating: Iterator[None] | None = None

    def work(self, revision: int) -> dict[str, Any]:
        """Do one slice, and report all that is known."""
        if not can_determinize(self.screen.match.game):
            return {"note": tr("This game has no live odds: {why}.", why=CANNOT_DETERMINIZE)}
        if revision != self._revision:
            self._look(revision)
        self._jobs.reverse()  # sampling and calculating take turns
        stop = self.clock() + SLICE
        more = any(self.clock() > stop for job in self._jobs for _ in job)
        return self._report() | self._throw | {"more": more}

    @property
    def _shown(self) -> Screen:
        return self.screen.past or self.screen

    def _look(self, revision: int) -> None:
        match, seat = self._shown.match, self._shown.viewer
        count, stride = len(match.history), 1
        while count > stride * POINTS:
            stride *= 2  # so that the points already worked out stay on the chart
        steps = [*range(0, count, stride), count]
        self._views = {step: match.game.view(match.state_at(step), seat) for step in steps}
        self._revision, self._throw = revision, _next_throw(self._shown, self._views[count])
        views = list(self._views.values())
        self._jobs = [self._calculations(views), self._samples(views)]

    def _samples(self, views: list[Any]) -> Iterator[None]:
        for now, earlier in ROUNDS:
            yield from self.forecast.sample(views[-1], now)
            for view in views[:-1] if earlier else ():
                yield from self.forecast.sample(view, earlier)

    def _calculations(self, views: list[Any]) -> Iterator[None]:
        """One that is under way outlives a move, since it most likely holds the new position."""
        for view in (None, views[0], views[-1]):
            if view is not None:
                self._calculating = self.forecast.calculate(view)
            for _ in self._calculating or ():  # noqa: UP028 (`yield from` would close it)
                yield

    def _report(self) -> dict[str, Any]:
        match = self._shown.match
        known = {step: self.forecast.known(view) for step, view in self._views.items()}
        course = {step: chances.wins for step, chances in known.items() if chances}
        now = known[len(match.history)]
        if result := match.result:
            course[len(match.history)] = parts_of(match.game, result)
        note = tr("The game is over.") if result else self._note(now)
        points = [(step, [round(win, 4) for win in wins]) for step, wins in course.items()]
        wins = course.get(len(match.history))
        return {"note": note, "course": points, "now": wins, "draw": _draw(match.game, wins)}

    def _note(self, now: Chances | None) -> str:
        if now is None:
            return tr("Working…")
        style = tr("All play by rule of thumb.") if self.strategy else tr("All play at random.")
        how = tr("Calculated.")
        if now.games:
            how = tr(
                "From {games:,game} played on from here; good to about ±{doubt:.0%}.",
                games=now.games,
                doubt=1 / sqrt(now.games),
            )
        return joined([how, style if game_type(self.screen.match.game).has_choices else ""])


def _draw(game: Game, wins: list[float] | None) -> float:
    """The chance that no side wins."""
    if not wins or len(game.teams) < 2:
        return 0
    return max(0, round(1 - sum(wins[team[0]] for team in game.teams), 4))


def _next_throw(screen: Screen, view: Any) -> dict[str, Any]:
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
