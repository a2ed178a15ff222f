"""The odds panel. The browser asks for its work in slices, so a click never waits for it."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import sqrt
from time import perf_counter
from typing import Any

from ..analysis.live import MAX_OUTCOMES, Forecast, parts_of
from ..bots.knowledge import knowledge
from ..bots.levels import rule_of_thumb
from ..engine import CHANCE, Dice, Game
from ..engine.rules import CANNOT_IMAGINE, can_imagine, has_secrets
from ..games.drawing import scene_of
from ..scene import Art, group
from ..scene.palette import GOLD, INK
from ..scene.pieces import pill
from .sitting import Sitting

SLICE = 0.008  # seconds
POINTS = 30  # at most, on the chart of the game so far
ROUNDS = (
    (20, 0),
    (100, 20),
    (400, 100),
    (2000, 200),
)  # games from here, and from each earlier point


class OddsPanel:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, game = sitting, sitting.match.game
        self.strategy = None if knowledge(game, "SLOW") else rule_of_thumb(game)
        self.forecast = Forecast(game, self.strategy or "random")
        self._revision = -1
        self._calculating: Iterator[None] | None = None

    def work(self, revision: int) -> dict[str, Any]:
        """Do one slice, and report all that is known."""
        if not can_imagine(self.sitting.match.game):
            return {"note": f"This game has no live odds: {CANNOT_IMAGINE}."}
        if revision != self._revision:
            self._look(revision)
        self._jobs.reverse()  # sampling and calculating take turns
        stop = perf_counter() + SLICE
        more = any(perf_counter() > stop for job in self._jobs for _ in job)
        return self._report() | self._throw | {"more": more}

    @property
    def _shown(self) -> Sitting:
        return self.sitting.past or self.sitting

    def _look(self, revision: int) -> None:
        match, seat = self._shown.match, self._shown.viewer
        count, stride = len(match._steps), 1
        while count > stride * POINTS:
            stride *= 2  # so that the points already worked out stay on the chart
        steps = [*range(0, count, stride), count]
        self._views = {step: match.game.view(match._state_at(step), seat) for step in steps}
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
        now = known[len(match._steps)]
        if result := match.result:
            course[len(match._steps)], note = parts_of(match.game, result), "The game is over."
        elif now is None:
            note = "Working…"
        elif now.games:
            doubt = f"good to about ±{100 / sqrt(now.games):.0f}%"
            note = f"From {now.games:,} games played on from here{self._style()}; {doubt}."
        else:
            note = f"Calculated{self._style()}."
        points = [(step, [round(win, 4) for win in wins]) for step, wins in course.items()]
        wins = course.get(len(match._steps))
        return {"note": note, "course": points, "now": wins, "draw": _draw(match.game, wins)}

    def _style(self) -> str:
        if type(self.sitting.match.game).moves is Game.moves:
            return ""
        return ", if all play by rule of thumb" if self.strategy else ", if all play at random"


def _draw(game: Game, wins: list[float] | None) -> float:
    """The chance that no side wins."""
    if not wins or len(game.teams) < 2:
        return 0
    return max(0, round(1 - sum(wins[team[0]] for team in game.teams), 4))


def _next_throw(sitting: Sitting, view: Any) -> dict[str, Any]:
    """The chance of each sum or face, and marks on the board where the throw could end."""
    match, game = sitting.match, sitting.match.game
    dice = game.chance(view) if match.turn == CHANCE and not has_secrets(game) else None
    if not isinstance(dice, Dice) or dice.size() > MAX_OUTCOMES or not dice.count:
        return {}
    landing = scene_of(match, sitting.viewer, sitting.anchor).landing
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
