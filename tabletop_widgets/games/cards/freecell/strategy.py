"""Search for a win, briefly or at length. No heuristic alone keeps FreeCell from circling."""

from functools import cache
from typing import cast

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search.best_first import Solver, explain
from tabletop_widgets.engine import OVER
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .positions import cards_home, following, heuristic, packed
from .rules import GIVE_UP, HOME, FreeCell, State, next_safe

TRIES = 100  # positions that the casual bot looks at
STRONG_TRIES = 300_000
SALVAGE = 500  # positions in which to find one more card for home, when no win is in sight


@cache
def _solver(tries: int) -> Solver:
    return Solver(following, heuristic, tries)


def rollout_policy(seat: Seat) -> str:
    return _move(cast(FreeCell, seat.game), seat.view, TRIES, seat.deadline)


def strong(seat: Seat) -> str:
    return _move(cast(FreeCell, seat.game), seat.view, STRONG_TRIES, seat.deadline)


def outlook(game: FreeCell, state: State, deadline: float | None = None) -> bool | None:
    """Can it still be won? None if that is not known; ask again, and a hurried search goes on."""
    if state.given_up or not state.columns:
        return False if state.given_up else None
    return _solver(STRONG_TRIES).advice(packed(state), deadline).outlook


def reason(seat: Seat, move: str) -> str | None:
    goal, lost = tr("bring every card home"), tr("this game can no longer be won.")
    return explain(seat, move, outlook, goal, lost)


def plan(game: FreeCell, state: State) -> list[tuple[State, str]]:
    """Each position that the strong bot passes, and its move. The last is a win, or is given up."""
    steps = []
    while game.turn(state) != OVER and (move := _move(game, state, STRONG_TRIES, None)) != GIVE_UP:
        steps.append((state, move))
        state = game.apply(state, move)
    return [*steps, (state, GIVE_UP)]


def _move(game: FreeCell, state: State, tries: int, deadline: float | None) -> str:
    if safe := next_safe(state):
        return safe[0] + HOME
    position = packed(state)
    step = _solver(tries).advice(position, deadline).step or _salvage(position)
    fitting = (move for move in game.plays(state) if packed(game.apply(state, move)) == step)
    return next(fitting, GIVE_UP)


def _salvage(start: bytes) -> bytes | None:
    """The first step of a shortest way to bring a card home. The way shortens, so it ends."""
    queue: list[tuple[bytes, bytes | None]] = [(start, None)]
    seen, home = {start}, cards_home(start)
    for position, step in queue:
        if cards_home(position) > home:
            return step
        for after in following(position) if len(seen) < SALVAGE else ():
            if after not in seen:
                seen.add(after)
                queue.append((after, step or after))
    return None


STRATEGY = Strategy(
    rollout_policy=rollout_policy, strong=strong, outlook=outlook, reason=reason, is_slow=True
)
