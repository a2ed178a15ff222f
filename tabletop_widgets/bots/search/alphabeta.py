"""Alpha-beta search with iterative deepening, for two players with no luck and nothing hidden.

It has a transposition table and the history heuristic. A forced move costs no depth.
"""

from collections.abc import Callable
from contextlib import suppress
from math import inf, tanh
from random import Random
from statistics import fmean
from typing import Any

from tabletop_widgets.bots.effort import Effort, Spent, Work, finished
from tabletop_widgets.engine import OVER, Game
from tabletop_widgets.engine.seats import Seat

WON = 10_000  # far beyond any evaluation
DEEPEST = 60
CLEAR_LEAD = 50  # the evaluation at which the chance to win is taken as about 90%

Evaluate = Callable[[Any, Any], float]  # of a game and a state, for seat 0
Promising = Callable[[Any, Any], list[Any]]  # the moves worth trying there, best first


def best_move(
    seat: Seat, evaluate: Evaluate, positions: int, promising: Promising | None = None
) -> Any:
    """The best of `seat.moves`. Further on it tries every move, or only the `promising`."""
    search = _Search(seat.game, evaluate, Effort(positions, seat.deadline), promising)
    moves = list(seat.moves)
    # Equal moves vary from game to game. One large draw tells `odds` at once to sample this bot.
    Random(seat.rng.getrandbits(64)).shuffle(moves)
    if len(moves) > 1:
        finished(search.deepened(seat.view, moves))
    return moves[0]


def chances(
    game: Game, state: Any, evaluate: Evaluate, positions: float, promising: Promising | None = None
) -> Work[list[float]]:
    """Each seat's chance to win, as a search of so many positions rates it."""
    search = _Search(game, evaluate, Effort(int(positions), None), promising)
    moves = promising(game, state) if promising else list(game.moves(state))
    values = (yield from search.deepened(state, moves)) or [evaluate(game, state)]
    # Whoever moves last in a search looks better off, so the last two depths are averaged.
    lead = tanh(fmean(values[-2:]) / CLEAR_LEAD) / tanh(100 / CLEAR_LEAD)
    first = (1 + max(-1, min(lead, 1))) / 2
    return [first, 1 - first]


def worth(game: Game, evaluate: Evaluate, state: Any, depth: int) -> float:
    """A position for seat 0, looking so many choices ahead."""
    return _Search(game, evaluate, Effort(10**9, None)).value(state, depth, -inf, inf)


class _Search:
    def __init__(
        self, game: Game, evaluate: Evaluate, effort: Effort, promising: Promising | None = None
    ) -> None:
        self.game, self.evaluate, self.effort, self.promising = game, evaluate, effort, promising
        self.history: dict[Any, int] = {}  # moves that caused a cut-off elsewhere are tried first
        self.moves: dict[Any, list[Any]] = {}  # by state, with the last best in front
        self.transpositions: dict[
            tuple[Any, int], tuple[float, float]
        ] = {}  # bounds, by state and depth

    def deepened(self, state: Any, moves: list[Any]) -> Work[list[float]]:
        """The state's value at each depth that the effort allows. The best move is put first."""
        side, values = -1 if self.game.turn(state) else 1, []
        with suppress(Spent):
            for depth in range(DEEPEST):
                best = -inf
                for move in list(moves):
                    window = (best, inf) if side == 1 else (-inf, -best)
                    value = side * self.value(self.game.apply(state, move), depth, *window)
                    if value > best:  # the last best is tried first, so a part of a round is sound
                        best = value
                        moves.insert(0, moves.pop(moves.index(move)))
                    yield
                values.append(side * best)
                if abs(best) >= WON:
                    break
        return values

    def value(self, state: Any, depth: int, low: float, high: float) -> float:
        """Seat 0's value. It is exact between `low` and `high`, and beyond them only a bound."""
        game = self.game
        self.effort.spend()
        if (turn := game.turn(state)) == OVER:
            winners = game.result(state).winners
            return ((0 in winners) - (1 in winners)) * (WON + max(depth, 0))
        if depth <= 0:
            return self.evaluate(game, state)
        least, most = self.transpositions.get((state, depth), (-inf, inf))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        value = self._best(state, turn, depth, low, high)
        self.transpositions[state, depth] = (
            value if value > low else least,
            value if value < high else most,
        )
        return value

    def _best(self, state: Any, turn: int, depth: int, low: float, high: float) -> float:
        moves = self.moves.get(state) or self._listed(state)
        deeper = depth - (len(moves) > 1)  # a forced move costs no depth
        best, chosen = inf if turn else -inf, 0
        for index, move in enumerate(moves):
            value = self.value(self.game.apply(state, move), deeper, low, high)
            if turn == 0 and value > best:
                best, chosen, low = value, index, max(low, value)
            elif turn == 1 and value < best:
                best, chosen, high = value, index, min(high, value)
            if low >= high:
                self.history[move] = self.history.get(move, 0) + depth * depth
                break
        self.moves[state] = [moves[chosen], *moves[:chosen], *moves[chosen + 1 :]]
        return best

    def _listed(self, state: Any) -> list[Any]:
        if self.promising:
            return self.promising(self.game, state)
        return sorted(self.game.moves(state), key=lambda move: -self.history.get(move, 0))
