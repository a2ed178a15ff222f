from typing import Any

from ....engine.seats import Seat
from .rules import STABLE, Ludo, State


def sensible(seat: Seat) -> Any:
    """The move that gains most on the rivals, counting the risk of being hit next."""
    game: Any = seat.game
    if len(seat.moves) == 1:
        return seat.moves[0]
    return max(seat.moves, key=lambda move: _lead(game, game.apply(seat.view, move), seat.number))


def _lead(game: Ludo, state: State, me: int) -> float:
    totals = [sum([_worth(game, square) for square in team]) for team in state.horses]
    mine: float = totals.pop(me)
    rivals = game.rivals(state.horses, me)
    for square in state.horses[me]:
        if STABLE < square <= game.ring:
            chasers = sum([(square - other) % game.ring <= 6 for other in rivals])
            mine -= chasers * _worth(game, square) / 6
    unused = sum(state.dice) if state.seat == me else 0
    return mine + unused - sum(totals) / max(len(totals), 1)


def _worth(game: Ludo, square: int) -> int:
    """In squares. Each wait for one exact number costs about as much as riding 15."""
    if square >= game.ring:
        return 15 + square + 15 * (square - game.ring + 1)
    return 0 if square == STABLE else 15 + square
