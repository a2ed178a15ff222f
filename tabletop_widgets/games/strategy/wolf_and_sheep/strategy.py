"""The sheep keep an unbroken fence, and the wolf presses against it and runs through any gap."""

from typing import Any

from ....engine import OVER
from ....engine.seats import Seat
from ....parts.grid import squares_of
from .rules import OUTSIDE, WOLF, State, WolfAndSheep


def sensible(seat: Seat) -> Any:
    game: Any = seat.game
    sign = -1 if seat.number == WOLF else 1

    def worth(move: str) -> float:
        after = game.apply(seat.view, move)
        return 100 if game.turn(after) == OVER else sign * evaluate(game, after) + seat.rng.random()

    return max(seat.moves, key=worth)


def evaluate(game: WolfAndSheep, state: State) -> float:
    if state.wolf == OUTSIDE:
        return 0
    rows = [square // game.grid.stride for square in squares_of(state.sheep)]
    wolf_row = state.wolf // game.grid.stride
    if wolf_row >= rows[-1]:  # no sheep can get in its way now
        return -90 - wolf_row / 2
    room, is_fenced = _roam(game, state)
    straggle = sum(rows[-1] - row for row in rows if rows[-1] - row > 1)
    fence = 40 - room.bit_count() / 2 if is_fenced else -3 * _spare_steps(game, state)
    return max(-85, fence - 3 * straggle - 2 * max(0, wolf_row - rows[0] + 3))


def _spread(game: WolfAndSheep, squares: int) -> int:
    near, far = game.size, game.size + 2
    return squares | squares << near | squares << far | squares >> near | squares >> far


def _roam(game: WolfAndSheep, state: State) -> tuple[int, bool]:
    """The squares that the wolf could reach if the sheep stood still, and whether that is all."""
    free, room = game.grid.all ^ state.sheep, 1 << state.wolf
    while (wider := _spread(game, room) & free) != room:
        room = wider
    return room, not room & game.fold


def _spare_steps(game: WolfAndSheep, state: State) -> int:
    """How near the wolf is to drawing level with the last sheep, counted down from the size."""
    free, room, steps = game.grid.all ^ state.sheep, 1 << state.wolf, game.size
    level = 1 << (state.sheep.bit_length() - 1) // game.grid.stride * game.grid.stride
    while room < level:
        room, steps = _spread(game, room) & free, steps - 1
    return steps
