"""Races of reflexes at a table: people's times come from the browser, bots' from their level."""

from typing import Any

from ..engine.match import Match

WINDOW = 1900  # milliseconds, at the normal speed
REACTIONS = {"random": (1200, 1800), "casual": (900, 1700), "strong": (420, 700)}
KEYS = "alzmqpxnwo"  # far apart, for people who share a keyboard


def judge(match: Match, people: dict[int, float], elapsed: float | None) -> list[Any]:
    """The outcome, in a list that is empty while the race is open.

    Untimed, `elapsed` is None, and whoever rightly acts dead-heats with the other runners.
    """
    race: Any = match._chance()
    rng = match._rng("race", len(match._steps))
    bots = {
        seat: rng.uniform(*REACTIONS.get(str(level), REACTIONS["casual"]))
        for seat in race.runners
        if (level := match.players[seat].strategy)
    }
    if elapsed is None:
        times = dict.fromkeys(bots, 1.0) | {s: float(s in race.runners) for s in people}
    else:
        times = {seat: time for seat, time in bots.items() if time <= elapsed} | people
    finalists = race.finalists(times, closed=elapsed is None or elapsed >= WINDOW)
    return [finalists[int(rng.random() * len(finalists))]] if finalists else []


def window(match: Match, people: list[int]) -> dict[str, Any]:
    """What the browser needs. It is the same whether or not acting would be right."""
    race: Any = match._chance()
    keys = dict(zip(people, KEYS))
    racing = [seat for seat in people if seat in race.runners or seat in race.others]
    seats = [{"seat": s, "name": match.players[s].name, "key": keys.get(s, "")} for s in racing]
    return {"seats": seats, "window": WINDOW}
