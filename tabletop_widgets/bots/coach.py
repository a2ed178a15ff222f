"""Hints: a good move, and why, from only what the player can know."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..engine.seats import Seat, choose
from . import levels, solved


class Hint(NamedTuple):
    move: Any
    reason: str


def hint(seat: Seat, name: Callable[[Any], str] = str) -> Hint:
    """`name` gives the words for a move, as the table shows it."""
    if len(seat.moves) == 1:
        return Hint(seat.moves[0], "it is your only move.")
    move = choose("strong", seat)
    if levels.knowledge(seat.game, "evaluate"):
        return Hint(move, "it holds up best against the replies that I looked ahead to.")
    if (figures := solved.move_values(seat)) is None:
        return Hint(move, "I found nothing clearly better, from what you can see.")
    aim, values = figures
    sign = -1 if aim == "score" and seat.game.low_score_wins else 1
    rival = max((other for other in values if other != move), key=lambda m: sign * values[m])
    ours, theirs = float(values[move]), float(values[rival])
    if abs(ours - theirs) < 1e-9:
        return Hint(move, f"it is as good as any, and so is “{name(rival)}”.")
    if aim == "score":
        loss = f"{abs(ours - theirs):.2g}"
        return Hint(move, f"the next best, “{name(rival)}”, loses {loss} points on average.")
    return Hint(
        move, f"it wins {ours:.1%} of the time; the next best, “{name(rival)}”, {theirs:.1%}."
    )
