"""The sheep keep an unbroken fence, and the wolf presses against it and runs through any gap."""

from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from tabletop_widgets.bots.effort import Spent, Work
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.engine import OVER
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import squares_of

from .fences import fences_of, spread
from .rules import OUTSIDE, WOLF, State, WolfAndSheep

POSITIONS = 2000
SLICE = 0.01  # seconds of a proof between pauses


def rollout_policy(seat: Seat[State, str]) -> str:
    game: Any = seat.game
    sign = -1 if seat.number == WOLF else 1

    def worth(move: str) -> float:
        after = game.apply(seat.view, move)
        if game.turn(after) == OVER:
            return 100
        return sign * _heuristic(game, after) + seat.rng.random()

    return max(seat.moves, key=worth)


def strong(seat: Seat) -> Any:
    game: Any = seat.game
    fences = fences_of(game)
    after = {move: game.apply(seat.view, move) for move in seat.moves}
    try:
        held = [move for move in seat.moves if fences.holds(after[move], seat.deadline)]
    except Spent:  # the work so far is kept for the next move
        return rollout_policy(seat)
    if seat.number != WOLF and held:
        return max(held, key=lambda move: _heuristic(game, after[move]))
    hopeful = [move for move in seat.moves if move not in held] or seat.moves
    return alphabeta.best_move(replace(seat, moves=hopeful), _heuristic, POSITIONS)


def chances(game: WolfAndSheep, state: State, effort: float) -> Work[list[float]]:
    while True:
        try:
            if fences_of(game).holds(state, monotonic() + SLICE):
                return [float(seat != WOLF) for seat in (0, 1)]
            return (yield from alphabeta.chances(game, state, evaluate, effort * POSITIONS))
        except Spent:  # the work so far is kept
            yield


def reason(seat: Seat, move: str) -> str:
    game: Any = seat.game
    after = game.apply(seat.view, move)
    if game.turn(after) == OVER:
        return tr("it wins the game.")
    if seat.number == WOLF and _is_past(game, after):
        return tr("no sheep can get in the wolf's way after it.")
    with suppress(Spent):
        if seat.number != WOLF and fences_of(game).holds(after, seat.deadline):
            return tr("the flock can then pen the wolf, whatever it tries.")
    is_fenced = _roam(game, after)[1]
    if seat.number == WOLF and is_fenced:
        return tr("the flock has left no gap, so the wolf waits where one is likeliest to open.")
    if seat.number == WOLF:
        return tr("the flock has left a gap, and the wolf can still reach it.")
    if is_fenced:
        return tr("it leaves no gap for the wolf.")
    return tr("the flock has left a gap, and this has the best hope of closing it in time.")


def evaluate(game: WolfAndSheep, state: State) -> float:
    value = _heuristic(game, state)
    return 85 + value / 10 if fences_of(game).holds(state) else value


def _is_past(game: WolfAndSheep, state: State) -> bool:
    return state.wolf // game.grid.stride >= (state.sheep.bit_length() - 1) // game.grid.stride


def _heuristic(game: WolfAndSheep, state: State) -> float:
    if state.wolf == OUTSIDE:
        return 0
    rows = [square // game.grid.stride for square in squares_of(state.sheep)]
    wolf_row = state.wolf // game.grid.stride
    if _is_past(game, state):
        return -90 - wolf_row / 2
    room, is_fenced = _roam(game, state)
    straggle = sum(rows[-1] - row for row in rows if rows[-1] - row > 1)
    fence = 40 - room.bit_count() / 2 if is_fenced else -3 * _spare_steps(game, state)
    return max(-85, fence - 3 * straggle - 2 * max(0, wolf_row - rows[0] + 3))


def _roam(game: WolfAndSheep, state: State) -> tuple[int, bool]:
    """The squares that the wolf could reach if the sheep stood still, and whether that is all."""
    free, room = game.grid.all ^ state.sheep, 1 << state.wolf
    while (wider := (room | spread(game, room)) & free) != room:
        room = wider
    return room, not room & game.fold


def _spare_steps(game: WolfAndSheep, state: State) -> int:
    """How near the wolf is to drawing level with the last sheep, counted down from the size."""
    free, room, steps = game.grid.all ^ state.sheep, 1 << state.wolf, game.size
    level = 1 << (state.sheep.bit_length() - 1) // game.grid.stride * game.grid.stride
    while room < level:
        room, steps = (room | spread(game, room)) & free, steps - 1
    return steps


STRATEGY = Strategy(
    rollout_policy=rollout_policy, strong=strong, evaluate=evaluate, chances=chances, reason=reason
)
