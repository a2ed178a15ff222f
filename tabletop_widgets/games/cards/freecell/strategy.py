"""A short best-first search for a win. No rule of thumb alone keeps FreeCell from circling."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import Any

from ....engine import OVER
from ....engine.seats import Seat
from .rules import CELLS, GIVE_UP, FreeCell, Pile, State

SLOW = True  # too slow for the odds panel, which must not hold up a click
TRIES = 30_000  # moves to try before settling for the best position seen
_REMEMBERED = 20_000

# A plan must outlive the move that made it: searching afresh each time could undo the last move.
_plans: dict[tuple[bool, State], str] = {}


def sensible(seat: Seat) -> str:
    game: Any = seat.game
    if (game.auto_home, seat.view) not in _plans:
        if len(_plans) > _REMEMBERED:
            _plans.clear()
        _plans.update({(game.auto_home, state): move for state, move in plan(game, seat.view)})
    return _plans[game.auto_home, seat.view]


strong = sensible  # it already searches, and playouts of it would only repeat that


def plan(game: FreeCell, start: State) -> list[tuple[State, str]]:
    """Each position and its move, up to a win, or else up to the most cards home."""
    came: dict[State, tuple[State, str]] = {}
    seen, queue, best = {_shape(start)}, [(0, 0, 0, start)], start
    tries = 0
    while queue and tries < TRIES and game.turn(best) != OVER:
        _, _, depth, state = heappop(queue)
        spare = CELLS[state.cells.index(None)] if None in state.cells else ""
        for move in game.plays(state):
            if move[1] in CELLS and (move[1] != spare or move[0] in CELLS):
                continue  # one empty cell is as good as another
            after, tries = game.apply(state, move), tries + 1
            if (shape := _shape(after)) not in seen:
                seen.add(shape)
                came[after] = state, move
                heappush(queue, (_muddle(after) + depth, len(seen), depth + 1, after))
                if sum(after.homes) > sum(best.homes):
                    best = after
    steps = [(best, GIVE_UP)]
    while steps[-1][0] in came:
        steps.append(came[steps[-1][0]])
    return steps[::-1]


def _shape(state: State) -> tuple[Any, ...]:
    """The same for positions that differ only in the order of their columns or cells."""
    return frozenset(state.columns), state.homes


def _muddle(state: State) -> int:
    crowding = sum(map(bool, state.cells)) + 2 * sum(map(bool, state.columns))
    return 2 * crowding + 5 * sum(map(_blocking, state.columns)) - 4 * sum(state.homes)


@lru_cache(maxsize=4096)
def _blocking(pile: Pile) -> int:
    """The cards that lie on a lower one, and so must move before it can go home."""
    lowest, count = 14, 0
    for card in pile:
        count += card.low > lowest
        lowest = min(lowest, card.low)
    return count
