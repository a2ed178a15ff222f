"""A room's time: how long a step stays on show, and races between devices."""

from collections.abc import Collection
from math import inf
from typing import Any

from tabletop_widgets.engine.match import Match
from tabletop_widgets.scene import Scene
from tabletop_widgets.session import reflex

# These follow the page's animations, in `js/src/game.ts` and `motion.ts`. Times are in seconds.
PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0}
BEAT, GLIDE, HOP, TUMBLE, LONGEST_WALK = 0.62, 0.34, 0.13, 0.45, 3.2
SHORTEST = 0.02  # or a game of bots would flood the pages
GRACE = 3.0  # after a race's window, for a slow device to report


def dwell(scene: Scene, speed: str) -> float:
    hops = max((len(item.get("via", ())) for item in scene.items), default=0)
    tumbles = any(item.get("effect") == "tumble" for item in scene.items)
    motion = min(LONGEST_WALK, GLIDE + HOP * hops) + TUMBLE * tumbles
    return max(SHORTEST, PACES[speed] * (motion + BEAT * scene.dwell))


def longest_race(speed: str) -> float:
    return max(0.7, PACES[speed]) * reflex.WINDOW / 1000 + GRACE


class Stopwatches:
    """Each device times its own player, from when it showed the cards.

    A press counts only once every other device has timed as far, so delay in the network is no
    handicap.
    """

    def __init__(self) -> None:
        self.presses: dict[int, float] = {}
        self.elapsed: dict[int, float] = {}

    def report(self, seat: int, press: float | None, elapsed: float) -> None:
        if press is not None:
            self.presses.setdefault(seat, max(press, 0))
        self.elapsed[seat] = max(elapsed, self.presses.get(seat, 0), self.elapsed.get(seat, 0))

    def outcome(self, match: Match, awaited: Collection[int], is_timed: bool) -> list[Any]:
        """As `reflex.judge` gives it. Only the `awaited` seats can keep the race open."""
        if not is_timed:
            is_ready = all(seat in self.elapsed for seat in awaited)
            return reflex.judge(match, self.presses, None) if is_ready else []
        undecided = [self.elapsed.get(seat, -inf) for seat in awaited if seat not in self.presses]
        horizon = min(undecided, default=max(self.elapsed.values()))
        counted = {seat: time for seat, time in self.presses.items() if time <= horizon}
        return reflex.judge(match, counted, horizon)

    def close(self, match: Match) -> list[Any]:
        """Whoever has not reported by now did not press."""
        return reflex.judge(match, self.presses, reflex.WINDOW)
