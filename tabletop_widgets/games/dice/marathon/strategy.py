from bisect import bisect_right
from functools import cache
from itertools import product
from math import exp
from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.solved import worked_out
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import OUT, STAY, Marathon, State, choices, number, shortest_run

LAPSE = 0.4
SLACK = 2  # turns that a lapse may cost
MAX_WORK = 200_000_000  # places solved, times the throws from each
SPREAD = 5  # turns; a runner who needs so many more than another has 1/e of their chance
BLOCK = 1111  # the most places solved at once


def rollout_policy(seat: Seat[State, Move]) -> Move:
    """Never pass the line, and keep clear of places like 1112 to go, where few throws fit."""
    estimates = _estimates(seat)
    return min(estimates, key=estimates.__getitem__)


def casual(seat: Seat[State, Move]) -> Move:
    """At times it takes any run that looks good enough."""
    if seat.rng.random() >= LAPSE:
        return rollout_policy(seat)
    estimates = _estimates(seat)
    enough = min(estimates.values()) + SLACK
    runs = [move for move in estimates if move != STAY and estimates[move] <= enough]
    return seat.rng.choice(runs or [STAY])


def strong(seat: Seat[State, Move]) -> Move:
    """Finish in the fewest turns, on average."""
    turns = _exact(seat)
    return min(turns, key=turns.__getitem__) if turns else rollout_policy(seat)


def regret(seat: Seat[State, Move], best: Move, move: Move) -> float | None:
    """From the turns that each runner still needs. To pass the line is to lose."""
    turns, places = worked_out(seat, _solve), _places(seat)
    rivals = [left for s, left in enumerate(seat.view.to_go) if s != seat.number and left != OUT]
    if turns is None or not rivals or max(places[STAY], *rivals) >= len(turns):
        return None

    def chance(move: Move) -> float:
        if not (left := places.get(move)):
            return float(left == 0)
        leads = (min(turns[left] - turns[other] + 0.5, 100) for other in rivals)
        return 1 / (1 + sum([exp(lead / SPREAD) for lead in leads]))

    return chance(best) - chance(move)


def reason(seat: Seat[State, Move], move: Move) -> str | None:
    if (turns := _exact(seat)) is None or move not in turns:
        return None
    if not turns[move]:
        return tr("it finishes right on the line.")
    return tr("from there you need {turns:.1f} more turns, on average.", turns=turns[move])


def _places(seat: Seat[State, Move]) -> dict[Move, int]:
    """The metres to go after each move that does not pass the line."""
    to_go = seat.view.to_go[seat.number]
    places = {move: to_go if move == STAY else to_go - move[1] for move in seat.moves}
    return {move: left for move, left in places.items() if left >= 0}


def _estimates(seat: Seat[State, Move]) -> dict[Move, float]:
    assert isinstance(seat.game, Marathon)
    return {move: _heuristic(seat.game, left) for move, left in _places(seat).items()}


def _exact(seat: Seat[State, Move]) -> dict[Move, float] | None:
    turns, places = worked_out(seat, _solve), _places(seat)
    if turns is None or places[STAY] >= len(turns):
        return None
    return {move: float(turns[left]) for move, left in places.items()}


def _solve(game: Marathon) -> Work[Any]:
    """For each number of metres to go, the mean turns that best play needs."""
    import numpy as np

    size = min(game.distance, MAX_WORK // 6**game.dice) + 1
    past = 6 * shortest_run(game.dice)  # a run past the line comes round to these endless waits
    turns, first = np.full(size + past, np.inf), 1
    turns[0] = 0
    while first < size:
        dice = game.dice_for(first)
        # Every run leaves a block, so its places need only those that are solved.
        last = min(first + min(shortest_run(dice), BLOCK), size)
        last = min(last, shortest_run(dice + 1)) if dice < game.dice else last
        places, throws = np.arange(first, last), list(game.cups[dice].outcomes())
        runs = [np.array([[run[1]] for run in choices(throw)[:-1]]) for throw, _ in throws]
        best = np.array([turns[places - metres].min(0) for metres in runs])
        # It runs on its best few throws and stays on the rest; the only question is how many.
        order = best.argsort(0)
        chances = np.array([float(chance) for _, chance in throws])[order]
        ahead = (chances * np.take_along_axis(best, order, 0)).cumsum(0)
        turns[places], first = ((1 + ahead) / chances.cumsum(0)).min(0), last
        yield
    return turns[:size]


def _heuristic(game: Marathon, to_go: int) -> float:
    """Roughly, the turns that are still needed."""
    if to_go <= 6:
        return 6 if to_go else 0
    dice = game.dice_for(to_go)
    waiting: float = 6**dice / bisect_right(_shortest_runs(dice), to_go)
    return 3 + 2 * dice + waiting + to_go / (5 * shortest_run(dice))


@cache
def _shortest_runs(dice: int) -> list[int]:
    """The shortest run that each throw allows."""
    return sorted(number(tuple(sorted(throw))) for throw in product(range(1, 7), repeat=dice))


STRATEGY = Strategy(
    rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason, regret=regret
)
