"""Count the pieces once the captures have died down."""

from functools import cache
from typing import Any

from ....engine import OVER
from ....engine.seats import Seat
from ....parts.grid import Grid, bits_of
from .board import State
from .rules import UNPLACED, Draughts, OneAgainstAll

WON = 100
MAN, KING = 6, 17


def sensible(seat: Seat) -> Any:
    if len(seat.moves) == 1:
        return seat.moves[0]
    game: Any = seat.game
    sign = -1 if seat.number else 1
    # Giving away, the danger is a quiet reply that forces a capture.
    replies = int(isinstance(game, OneAgainstAll))

    def worth(move: Any) -> float:
        return sign * _settled(game, game.apply(seat.view, move), replies) + seat.rng.random() / 3

    return max(seat.moves, key=worth)


def _settled(game: Draughts, state: State, replies: int, captures: int = 4) -> float:
    """The value for pink after so many free replies, and the captures that are then forced."""
    if game.turn(state) == OVER:
        winners = game.result(state).winners
        return (-WON if winners[0] else WON) if winners else 0
    if replies:
        moves = game.moves(state)
    else:
        moves = game.board.captures(state, game.longest_capture) if captures else []
    if not moves:
        return evaluate(game, state)
    values = [_settled(game, game.apply(state, move), 0, captures - 1) for move in moves]
    return min(values) if state.seat else max(values)


def evaluate(game: Draughts, state: State) -> float:
    pink, blue, kings, _, quiet = state
    if isinstance(game, OneAgainstAll):
        # A king can nearly always get itself taken.
        return 0 if quiet == UNPLACED else 40 - 3 * pink.bit_count() - 30 * bool(blue & kings)
    pinks, blues = _zones(game.board.grid)
    lead = _worth(pink, kings, pinks) - _worth(blue, kings, blues)
    lead *= 1 + 6 / (pink | blue).bit_count()  # a lead counts for more on an emptier board
    return 90 * lead / (abs(lead) + 70)


def _worth(side: int, kings: int, zones: tuple[tuple[int, float], ...]) -> float:
    men = side & ~kings
    worth: float = MAN * men.bit_count() + KING * (side & kings).bit_count()
    for zone, bonus in zones:
        worth += bonus * (men & zone).bit_count()
    return worth


@cache
def _zones(grid: Grid) -> list[tuple[tuple[int, float], ...]]:
    """For each side: the centre, the row that guards against kings, and the way to a crown."""
    centre = bits_of(s for s, (row, col) in grid.places.items() if 2 < row < 7 and 1 < col < 8)
    return [
        ((centre, 0.4), (grid.rows(home), 0.5), (grid.rows(*half), 0.4), (grid.rows(*near), 1.5))
        for home, half, near in ((9, range(5), (1, 2)), (0, range(5, 10), (7, 8)))
    ]
