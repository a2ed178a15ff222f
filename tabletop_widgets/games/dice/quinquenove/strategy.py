from functools import lru_cache
from math import prod
from typing import Any

from tabletop_widgets.bots.effort import Effort, Spent, Work
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import OVER, Move
from tabletop_widgets.engine.rules import shares
from tabletop_widgets.engine.seats import Seat

from .rules import LOSES, WINS, Quinquenove, State

LAPSE = 0.5
MAX_ENDINGS = 40_000  # ways in which the stakes still to come may add up, for them to be solved
SLICE = 300  # positions between pauses

Shares = tuple[float, ...]  # each seat's chance to win


def rollout_policy(seat: Seat[State, Move]) -> Move:
    """Stake high while the dice favour the bank. At the last, guard a lead or chase one."""
    game, view = seat.game, seat.view
    assert isinstance(game, Quinquenove)
    unkind = sum(game.ways.values()) < 0  # more throws lose than win
    rivals = (held for other, held in enumerate(view.chips) if other != seat.number)
    lead = view.chips[seat.number] - max(rivals)
    if view.settled < (game.laps - 1) * game.players:
        careful = unkind
    else:  # our last stake; losing the smallest would cut the lead by one chip for each player
        careful = lead >= 0 if unkind else lead > game.players
    return seat.moves[0 if careful else -1]


def casual(seat: Seat[State, Move]) -> Move:
    """Half the time it stakes at random."""
    return seat.rng.choice(seat.moves) if seat.rng.random() < LAPSE else rollout_policy(seat)


def strong(seat: Seat[State, Move]) -> Move:
    found = figures(seat)
    return max(found[1], key=found[1].__getitem__) if found else rollout_policy(seat)


def figures(seat: Seat[State, Move]) -> tuple[str, dict[Move, float]] | None:
    """Where few enough stakes are left: each one's chance, if every banker plays to win."""
    game, view = seat.game, seat.view
    assert isinstance(game, Quinquenove)
    if not (solver := _solver_for(game, view)):
        return None
    effort = Effort(10**9, seat.deadline)
    try:
        return "win", {m: solver.staked(view, m[1], effort)[seat.number] for m in seat.moves}
    except Spent:  # what it has found so far is kept for the next move
        return None


def chances(game: Quinquenove, state: State, effort: float) -> Work[list[float] | None]:
    solver = _solver_for(game, state)
    while solver:
        try:
            if state.stake:
                return list(solver.staked(state, state.stake, Effort(SLICE, None)))
            return list(solver.best(state, Effort(SLICE, None)))
        except Spent:
            yield
    return None


def _solver_for(game: Quinquenove, state: State) -> "_Solver | None":
    """None while too many stakes are left."""
    bankers = [stake % game.players for stake in range(state.settled, game.laps * game.players)]
    if prod(2 * game.max_stake * bankers.count(s) + 1 for s in set(bankers)) > MAX_ENDINGS:
        return None
    solver = _solver(game.players, *game.options.items())
    if len(solver.known) > 10 * MAX_ENDINGS:  # each long game ends in positions of its own
        solver.known.clear()
    return solver


class _Solver:
    def __init__(self, game: Quinquenove) -> None:
        self.game, self.known = game, dict[State, Shares]()
        won, lost = ([d for d in game.ways if game.ways[d] == end] for end in (WINS, LOSES))
        self.throws, self.p_win = (won[0], lost[0]), len(won) / len(won + lost)

    def staked(self, state: State, stake: int, effort: Effort) -> Shares:
        state, p = State(state.chips, state.settled, stake), self.p_win
        won, lost = [self.best(self.game.resolve(state, dice), effort) for dice in self.throws]
        return tuple([p * a + (1 - p) * b for a, b in zip(won, lost)])

    def best(self, state: State, effort: Effort) -> Shares:
        if state not in self.known:
            effort.spend()
            if (banker := self.game.turn(state)) == OVER:
                parts = shares(self.game, self.game.result(state))
                self.known[state] = tuple([won / sides for won, sides in parts])
            else:
                stakes = [self.staked(state, move[1], effort) for move in self.game.moves(state)]
                self.known[state] = max(reversed(stakes), key=lambda each: each[banker])
        return self.known[state]


@lru_cache(maxsize=2)
def _solver(players: int, *options: Any) -> _Solver:
    return _Solver(Quinquenove(players, **dict(options)))


STRATEGY = Strategy(
    rollout_policy=rollout_policy, casual=casual, strong=strong, figures=figures, chances=chances
)
