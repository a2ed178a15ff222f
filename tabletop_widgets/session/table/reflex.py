"""Races of reflexes at a table: people's times come from the browser, bots' from their level."""

from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.engine.match import Match
from tabletop_widgets.scene import Scene

from .schema import Racer, RaceWindow

WINDOW = 1900  # milliseconds, at the normal speed
KEYS = "alzmqpxnwo"  # far apart, for people who share a keyboard


class Reflexes(NamedTuple):
    quickest: int  # milliseconds, of which about 300 pass while the cards or the hand still move
    slowest: int
    rashness: float  # the chance of acting when that is wrong; without it no feint could work


LEVELS = {
    "random": Reflexes(1200, 1800, 0.1),
    "casual": Reflexes(900, 1700, 0.05),
    "strong": Reflexes(550, 900, 0.03),
}


def judge(match: Match, people: dict[int, float], elapsed: float | None) -> list[Any]:
    """The outcome, in a list that is empty while the race is open.

    Untimed, `elapsed` is None, and whoever rightly acts dead-heats with the other runners.
    """
    race: Any = match.chance()
    rng = Random(
        f"{match.seed}/race/{len(match.history)}"
    )  # the same each time that the browser asks
    bots = _bots_times(match, race, rng)
    if elapsed is None:
        acting = [*(seat for seat in bots if race.looks_right_to(seat)), *people]
        times = {seat: float(seat in race.runners) for seat in acting}
    else:
        times = {seat: time for seat, time in bots.items() if time <= elapsed} | people
    finalists = race.finalists(times, closed=elapsed is None or elapsed >= WINDOW)
    return [finalists[int(rng.random() * len(finalists))]] if finalists else []


def _bots_times(match: Match, race: Any, rng: Random) -> dict[int, float]:
    times = {}
    for seat in race.runners + race.others:
        if level := match.players[seat].strategy:
            quickest, slowest, rashness = LEVELS.get(str(level), LEVELS["casual"])
            if race.looks_right_to(seat) or rng.random() < rashness:
                times[seat] = quickest + (slowest - quickest) * rng.random()
    return times


def window(match: Match, people: list[int], scene: Scene) -> RaceWindow:
    """What the browser needs. It is the same whether or not acting would be right."""
    race: Any = match.chance()
    keys = dict(zip(people, KEYS))
    racing = [seat for seat in race.seats if seat in people]
    seats: list[Racer] = [
        {"seat": s, "name": scene.names[s], "key": keys.get(s, ""), "item": scene.racers.get(s)}
        for s in racing
    ]
    return {"seats": seats, "window": WINDOW, "label": scene.go}
