"""Hints: a good move, and why, from only what the player can know."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any, NamedTuple

from ..engine import counted
from ..engine.seats import Seat, choose
from . import playouts, solved
from .knowledge import knowledge
from .levels import STRONG_STEPS, rule_of_thumb

EXPLAINING = 0.4  # seconds at a table, after the move has been found
FEWEST_GAMES = 30  # from which an estimate is quoted
LOST = "This game can no longer be won. Undo goes back to where it still could be."

Naming = Callable[[Any], str]


class Hint(NamedTuple):
    move: Any  # None where no move can help
    reason: str


def hint(seat: Seat, name: Naming = str) -> Hint:
    """`name` gives the words for a move, as the table shows it."""
    outlook = knowledge(seat.game, "outlook")
    if outlook and outlook(seat.game, seat.view, seat.deadline) is False:
        return Hint(None, LOST)
    if len(seat.moves) == 1:
        return Hint(seat.moves[0], "it is your only move.")
    move = choose("strong", seat)
    seat = replace(seat, deadline=seat.deadline and monotonic() + EXPLAINING)
    own = knowledge(seat.game, "reason")
    reason = _from_figures(seat, move, name) or (own and own(seat, move))
    return Hint(move, reason or _from_search(seat, move, name))


def _from_figures(seat: Seat, move: Any, name: Naming) -> str | None:
    own = knowledge(seat.game, "figures")
    is_solvable = not (own or knowledge(seat.game, "evaluate") or knowledge(seat.game, "outlook"))
    if not (figures := solved.move_values(seat) if is_solvable else own and own(seat)):
        return None
    unit, values = figures
    sign = -1 if unit == "score" and seat.game.low_score_wins else 1
    rival = max((other for other in values if other != move), key=lambda m: sign * values[m])
    ours, theirs = float(values[move]), float(values[rival])
    if (lead := sign * (ours - theirs)) < 1e-9:
        return f"it is as good as any, and so is “{name(rival)}”." if lead > -1e-9 else None
    if unit == "win":
        may_tie = seat.game.players > 1 and not {ours, theirs} <= {0, 1}
        return (
            f"its chance to win is {ours:.1%}; the next best, “{name(rival)}”, has {theirs:.1%}."
            + (" A tie counts as a share of a win." if may_tie else "")
        )
    loss = amount(lead, "point" if unit == "score" else unit.removesuffix("s"))
    return f"the next best, “{name(rival)}”, loses {loss} on average."


def _from_search(seat: Seat, move: Any, name: Naming) -> str:
    game = seat.game
    if knowledge(game, "outlook"):
        return "it looks the most promising, though I have not found a whole solution yet."
    if knowledge(game, "evaluate"):
        return "it holds up best against the replies that I looked ahead to."
    unit, values, games = playouts.figures(seat, rule_of_thumb(game), STRONG_STEPS)
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    rival = ranked[1] if ranked[1:] and ranked[0] == move else move
    if games < FEWEST_GAMES or rival == move or values[move] == values[rival]:
        return "I found nothing clearly better, from what you can see."
    lead = values[move] - values[rival]
    gain = (
        f"{amount(100 * lead, 'more win')} in 100"
        if unit == "win"
        else f"{amount(lead, 'point')} more"
    )
    return f"in {games} imagined games it gave about {gain} than “{name(rival)}”."


def amount(figure: Any, noun: str) -> str:
    number = rounded(figure)
    return counted(1 if number == "1" else number, noun)


def rounded(figure: Any) -> str:
    return f"{float(figure):.0f}" if figure >= 10 else f"{max(float(figure), 0.001):.2g}"
