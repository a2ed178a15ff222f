"""Minimax with a transposition table, for games with no luck and no cycles.

Its values are only win, draw and loss, so it stops at the first winning move.
"""

from typing import Any

from tabletop_widgets.analysis.limits import Budget
from tabletop_widgets.engine import CHANCE, OVER

from .aims import Aim

MAX_DEPTH = 400


class NoProof(Exception):
    """The game has luck or a cycle, is too deep, or the search used up its share of the work."""


class Minimax:
    def __init__(self, aim: Aim) -> None:
        self.aim = aim
        self.known: dict[Any, Any] = {}  # seat 0's value; None while it is being searched

    def prove(self, state: Any, budget: Budget, positions: float) -> Any:
        game, known, payoffs = self.aim.game, self.known, self.aim.payoffs
        ends: dict[Any, Any] = {}
        positions += len(known)

        def value(state: Any, depth: int) -> Any:
            if (turn := game.turn(state)) == OVER:
                if (result := game.result(state)) not in ends:
                    ends[result] = float(payoffs(result)[0])
                return ends[result]
            if (found := known.get(state, -1)) != -1 and found is not None:
                return found
            if turn == CHANCE or found is None or depth > MAX_DEPTH or len(known) > positions:
                raise NoProof
            if not len(known) % 4096:
                budget.check(4096)
            known[state], goal = None, 1 - turn
            following = [game.apply(state, move) for move in game.moves(state)]
            best = goal if any(known.get(after) == goal for after in following) else turn
            for after in following:
                if best == goal:
                    break
                best = (min if turn else max)(best, value(after, depth + 1))
            known[state] = best
            return best

        try:
            return value(state, 0)
        except BaseException:
            self.known = {state: found for state, found in known.items() if found is not None}
            raise
