"""What each position of a finished game was worth, and what each choice did to that.

A judge's `work` yields often, so that a table can stop between any two yields.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import log, tanh
from typing import Any, NamedTuple

from tabletop_widgets.analysis.sampling.forecast import Forecast, parts_of
from tabletop_widgets.analysis.solvers.aims import Aim
from tabletop_widgets.analysis.solvers.choice import Valuation
from tabletop_widgets.analysis.stats.figures import is_draw
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.engine import OVER, Game, Result
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import tr

Values = list[Any]  # one for each seat
SEARCHED = 3000  # positions, about, for each choice on a board
CLEAR_LEAD = 50  # the evaluation at which the chance to win is taken as 88%


class Decision(NamedTuple):
    """After so many steps a seat played `move`, which was worth `cost` less than `better`."""

    step: int
    seat: int
    move: Any
    better: Any
    cost: Any


class Judge:
    """By step: the `course` of the values, the `effects` of choices on them, and the `faults`."""

    method, aim = "estimated", "win"
    basis: str = ""  # how the figures were got, in words
    least = 1e-9  # cost that counts as a fault

    def __init__(self, match: Match) -> None:
        self.match, self.game = match, match.game
        self.course: dict[int, Values] = {}
        self.effects: dict[int, Values] = {}
        self.faults: dict[int, Decision] = {}

    def work(self) -> Iterator[None]:
        """Value every position, and every move that could have been made instead."""
        for step in range(len(self.match.history) + 1):
            state = self.match.state_at(step)
            if step not in self.course:
                self.course[step] = self._value(state)
            if step < len(self.match.history) and self.game.turn(state) >= 0:
                yield from self._weigh(step, state)
            yield

    def doubt(self, seat: int) -> float:
        """How far a sample may have put the effects on a seat out, at 95%."""
        return 0.0

    def worth(self, state: Any) -> Values:
        """Of an unfinished position."""
        raise NotImplementedError

    def payoffs(self, result: Result) -> Values:
        if self.aim == "score":
            return list(map(float, result.scores or ()))
        if is_draw(self.game, result):
            return [1 / len(self.game.teams)] * self.game.players
        return self._wins(result)

    def better_by(self, seat: int, values: Values, than: Values) -> Any:
        gain = values[seat] - than[seat]
        return -gain if self.aim == "score" and self.game.low_score_wins else gain

    def _wins(self, result: Result) -> Values:
        return parts_of(self.game, result)

    def _value(self, state: Any) -> Values:
        over = self.game.turn(state) == OVER
        return self.payoffs(self.game.result(state)) if over else self.worth(state)

    def _weigh(self, step: int, state: Any) -> Iterator[None]:
        game, taken, values = self.game, self.match.history[step], {}
        for move in game.moves(state):
            values[move] = self._value(game.apply(state, move))
            yield
        played = next(move for move in values if str(move) == taken.text)
        before, after = self.course[step], values[played]
        self.course[step + 1] = after
        self.effects[step] = [new - old for old, new in zip(before, after)]
        costs = {move: self.better_by(taken.turn, values[move], after) for move in values}
        if costs[best := max(costs, key=costs.__getitem__)] > self.least:
            self.faults[step] = Decision(step, taken.turn, played, best, costs[best])


class Solved(Judge):
    method, basis = "exact", tr("Each choice is set against best play.")

    def __init__(self, match: Match, solution: Valuation, in_fractions: bool = False) -> None:
        super().__init__(match)
        self.solution, self.aim = solution, solution.aim
        self.kind = Fraction if in_fractions else float

    def worth(self, state: Any) -> Values:
        return self.solution.values(state)

    def payoffs(self, result: Result) -> Values:
        return list(map(self.kind, Aim(self.game, self.aim).payoffs(result)))


class Sheets(Solved):
    basis = tr("Each choice is set against the best play for a high total.")


class Calculated(Judge):
    """For a game with no choices, whose every position a forecast has worked out."""

    method, basis = "exact", tr("Nobody has a choice in this game.")

    def __init__(self, match: Match, forecast: Forecast) -> None:
        super().__init__(match)
        self.forecast = forecast

    def worth(self, state: Any) -> Values:
        known = self.forecast.known(state)
        assert known
        return known.wins

    def payoffs(self, result: Result) -> Values:
        return self._wins(result)


class Searched(Judge):
    basis = tr("Each choice is judged by looking a few moves ahead.")
    least = 0.03

    def __init__(self, match: Match, evaluate: Callable[[Game, Any], float]) -> None:
        super().__init__(match)
        states = map(match.state_at, range(len(match.history) + 1))
        choices = [len(self.game.moves(s)) for s in states if self.game.turn(s) >= 0] or [1]
        breadth = max(5.0, sum(choices) / len(choices))
        self.evaluate, self.depth = evaluate, max(1, int(log(SEARCHED, breadth)) - 1)

    def worth(self, state: Any) -> Values:
        lead = tanh(alphabeta.worth(self.game, self.evaluate, state, self.depth) / CLEAR_LEAD)
        return [(1 + lead) / 2, (1 - lead) / 2]


class Puzzle(Judge):
    """A puzzle that is lost stays lost, so halving finds the one move that lost it."""

    basis = tr("A solver tells whether each position could still be won.")

    def __init__(self, match: Match, outlook: Callable[[Any], bool | None]) -> None:
        super().__init__(match)
        self.outlook = outlook

    def work(self) -> Iterator[None]:
        match, last = self.match, len(self.match.history)
        dealt = next((n for n, step in enumerate(match.history) if step.turn >= 0), last)
        # The last position that is not known to be lost, and the first that is.
        hopeful, lost, is_sure = dealt - 1, last + 1, True
        if self.game.turn(match.state) == OVER:
            hopeful, lost = (last, lost) if self._value(match.state)[0] else (hopeful, last)
        while lost - hopeful > 1:
            middle = (hopeful + lost) // 2
            if (outlook := self.outlook(match.state_at(middle))) is False:
                lost = middle
            else:
                hopeful, is_sure = middle, bool(outlook)
            yield
        # Before a deal it counts as won, as nearly every deal can be: that is an estimate.
        self.method = "exact" if is_sure and not dealt else "estimated"
        self.course = {step: [float(step < lost)] for step in range(last + 1)}
        if dealt <= hopeful < last:
            self.effects[hopeful] = [-1.0]
            move = self.game.parse(match.state_at(hopeful), match.history[hopeful].text)
            self.faults = {hopeful: Decision(hopeful, 0, move, None, 1.0)} if is_sure else {}
