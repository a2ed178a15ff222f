"""Win, or block, or else play where the most lines could still be made."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ....engine.seats import Seat
from ....parts.grid import squares_of
from .rules import FiveInARow, State

# The worth of a line to its owner, by the number of pieces that it lacks.
WORTH = {1: 1_000_000, 2: 300, 3: 30, 4: 4}
BLOCKING = 0.7  # the share of that which spoiling it is worth


def sensible(seat: Seat) -> Any:
    game: Any = seat.game
    own, foe = seat.view[seat.number], seat.view[1 - seat.number]
    empty = game.grid.all ^ own ^ foe
    scores: dict[int, float] = defaultdict(float)
    for pieces, share in ((own, 1), (foe, BLOCKING)):
        for way, lacking, starts in _open_lines(game, pieces, empty):
            worth = share * WORTH.get(lacking, 1)
            for along in range(game.line):
                for square in squares_of(starts << along * way & empty):
                    if lacking == 1 and pieces == own:
                        return game.grid.names[square]
                    scores[square] += worth
    if not scores:
        middle = game.grid.names[game.size // 2 * (game.grid.stride + 1)]
        return middle if middle in seat.moves else seat.rng.choice(seat.moves)
    return game.grid.names[max(scores, key=lambda square: scores[square] + 4 * seat.rng.random())]


def _open_lines(game: FiveInARow, pieces: int, empty: int) -> Iterator[tuple[int, int, int]]:
    """The lines that a side has begun and can finish, as (direction, pieces lacking, starts)."""
    for way in game.ways:
        # at_least[n] has the start of each such line with n pieces or more.
        at_least = [game.line_starts(pieces | empty, way)] + [0] * game.line
        for along in range(game.line):
            shifted = pieces >> along * way
            for count in range(along + 1, 0, -1):
                at_least[count] |= at_least[count - 1] & shifted
        for count in range(1, game.line):
            if starts := at_least[count] ^ at_least[count + 1]:
                yield way, game.line - count, starts


def evaluate(game: FiveInARow, state: State) -> float:
    empty = game.grid.all ^ state.pink ^ state.blue
    sign, lead = 1 - 2 * state.seat, 0.0  # the lead of the side to move
    for seat, share in ((state.seat, 1.5), (1 - state.seat, -1)):
        wins = 0
        for way, lacking, starts in _open_lines(game, state[seat], empty):
            lead += share * WORTH.get(max(lacking, 2), 1) * starts.bit_count()
            for along in range(game.line if lacking == 1 else 0):
                wins |= starts << along * way & empty
        if wins and seat == state.seat:
            return 99 * sign
        if wins.bit_count() > 1:  # only one can be blocked
            return -98 * sign
    return 90 * sign * lead / (abs(lead) + 1500)
