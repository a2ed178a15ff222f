"""Keep the pieces together, and clear the edges first. The last few jumps are worked out."""

from typing import Any

from ....engine.seats import Seat
from ....parts.grid import bits_of
from .rules import GRID, PegSolitaire, State

ENDGAME = 6  # pieces

# Each ring has the holes that are at least so far from the middle, by the square of the distance.
RINGS = [
    bits_of(
        s for s, (row, column) in GRID.places.items() if (row - 3) ** 2 + (column - 3) ** 2 >= far
    )
    for far in (4, 8, 10)
]


def sensible(seat: Seat) -> Any:
    game: Any = seat.game
    if seat.view.pegs.bit_count() <= ENDGAME:
        return min(seat.moves, key=lambda move: _fewest(game, game.apply(seat.view, move)))
    ways = [way for way in game.ways if way > 0]

    def worth(move: str) -> float:
        pegs = game.apply(seat.view, move).pegs
        touching = beside = 0
        for way in ways:
            touching += (pegs & pegs >> way).bit_count()
            beside |= pegs << way | pegs >> way
        stranded = (pegs & ~beside).bit_count()
        far_out = sum((pegs & ring).bit_count() for ring in RINGS)
        return touching - 3 * stranded - far_out + seat.rng.random()

    return max(seat.moves, key=worth)


def _fewest(game: PegSolitaire, state: State) -> int:
    endings = (_fewest(game, game.apply(state, move)) for move in game.moves(state))
    return min(endings, default=state.pegs.bit_count())
