"""Alpha-beta search, ever deeper, for two players with no luck and nothing hidden."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from random import Random
from typing import Any

from ..engine import OVER, Game
from ..engine.seats import Seat
from .effort import Effort, Spent

WON = 10_000  # far beyond any evaluation
DEEPEST = 60


def best_move(seat: Seat, evaluate: Callable[[Game, Any], float], positions: int) -> Any:
    search = _Search(seat.game, evaluate, Effort(positions, seat.deadline))
    moves = list(seat.moves)
    # Equal moves vary from game to game. One large draw tells `odds` at once to sample this bot.
    Random(seat.rng.getrandbits(64)).shuffle(moves)
    side = -1 if seat.number else 1
    with suppress(Spent):
        for depth in range(DEEPEST):
            best = -inf
            for move in list(moves):
                window = (best, inf) if side == 1 else (-inf, -best)
                value = side * search.value(seat.game.apply(seat.view, move), depth, *window)
                if value > best:  # the last best is tried first, so a part of a round is sound
                    best = value
                    moves.insert(0, moves.pop(moves.index(move)))
            if abs(best) >= WON:
                break
    return moves[0]


def worth(game: Game, evaluate: Callable[[Game, Any], float], state: Any, depth: int) -> float:
    """A position for seat 0, looking so many choices ahead."""
    return _Search(game, evaluate, Effort(10**9, None)).value(state, depth, -inf, inf)


class _Search:
    def __init__(self, game: Game, evaluate: Callable[[Game, Any], float], effort: Effort) -> None:
        self.game, self.evaluate, self.effort = game, evaluate, effort
        self.merit: dict[Any, int] = {}  # moves that were best elsewhere are tried first

    def value(self, state: Any, depth: int, low: float, high: float) -> float:
        """For seat 0."""
        game = self.game
        self.effort.spend()
        if (turn := game.turn(state)) == OVER:
            winners = game.result(state).winners
            return ((0 in winners) - (1 in winners)) * (WON + max(depth, 0))
        if depth <= 0:
            return self.evaluate(game, state)
        moves = sorted(game.moves(state), key=lambda move: -self.merit.get(move, 0))
        best = None
        for move in moves:
            # A forced move costs no depth, so an exchange is followed to its end.
            value = self.value(game.apply(state, move), depth - (len(moves) > 1), low, high)
            if turn == 0 and value > low:
                low, best = value, move
            elif turn == 1 and value < high:
                high, best = value, move
            if low >= high:
                break
        if best is not None:
            self.merit[best] = self.merit.get(best, 0) + depth * depth
        return high if turn else low
