"""The judge of a game that is solved: for the win, or failing that, for points."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from tabletop_widgets.analysis.solvers.aims import Aim
from tabletop_widgets.analysis.solvers.choice import solve_turns
from tabletop_widgets.bots import last_round, solved
from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import Figures
from tabletop_widgets.engine import OVER, Game, Result
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .judge import (
    BEST_PLAY,
    EXACT,
    NEAR,
    NOTHING,
    Choice,
    Decision,
    Findings,
    Judge,
    Prospects,
    Values,
)
from .sampled_judge import Sampled


class Solved(Sampled):
    """A judge that reads a solution.

    It samples what the solution does not give, such as rivals' chances beside their points.
    """

    method = EXACT

    def __init__(
        self, game: Game, aim: str, values: Callable[[Any], Values], in_fractions: bool = False
    ) -> None:
        super().__init__(game, aim)
        self.basis = tr("Each choice is set against best play.")
        self.values, self.kind = values, Fraction if in_fractions else float
        self.sign = -1 if aim == "score" and game.low_score_wins else 1

    def known(self, view: Any) -> Prospects | None:
        if self.shows == self.aim and (values := self._worth(view)):
            return Prospects(values, BEST_PLAY, True)
        return super().known(view)

    def calculate(self, view: Any) -> Work[None]:
        if self.shows != self.aim:
            yield from super().calculate(view)

    def payoffs(self, result: Result) -> Values:
        is_solved = self.shows == self.aim and (self.aim == "win" or result.scores)
        return self._payoffs(result) if is_solved else super().payoffs(result)

    def best(self, seat: Seat) -> Work[Any]:
        """The strong bot's move, unless the solution knows a better. Points are not the win."""
        move = yield from super().best(seat)
        if self.shows == self.aim and (worths := self._worths(seat)):
            return max([move, *worths], key=lambda each: worths[each] + NOTHING * (each == move))
        return move

    def figures(self, seat: Seat) -> Figures | None:
        worths = self.shows == self.aim and self._worths(seat)
        return (self.aim, {move: self.sign * n for move, n in worths.items()}) if worths else None

    def ready_for(self, match: Match) -> Work[Judge]:
        for step in range(len(match.history) + 1):
            if not self._worth(match.state_at(step)):
                return Sampled(self.game, self.shows)
            yield
        return self

    def _account(self, found: Findings) -> Work[None]:
        """Every position and every choice, a bot's too, is known exactly."""
        match, ledger = found.match, {}
        for step in range(len(match.history) + 1):
            ledger[step] = self._worth(match.state_at(step)) or []
            if step and match.history[step - 1].turn >= 0:
                changes = zip(ledger[step - 1], ledger[step])
                found.effects[step - 1] = [new - old for old, new in changes]
            yield
        found.ledger = ledger

    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        for step, seat, played in choices:
            yield
            worths = self._worths(seat)
            if worths and max(worths.values()) - worths[played] > NOTHING:
                better = yield from self.best(seat)
                cost = worths[better] - worths[played]
                if cost > NOTHING and self._gains_lead(seat, better, played):
                    found.faults[step] = Decision(step, seat.number, played, better, cost)
                else:  # it gave up points for the win, or to cost a rival more
                    del found.effects[step]

    def _cost(self, choice: Choice, better: Any) -> Work[Any]:
        yield
        worths = self._worths(choice.seat)
        assert worths
        return worths[better] - worths[choice.played]

    def _gains_lead(self, seat: Seat, better: Any, played: Any) -> bool:
        if self.shows == self.aim:
            return True
        ours, theirs = (self._worth(self.game.apply(seat.view, m)) for m in (better, played))
        assert ours and theirs
        return self._lead(seat.number, ours) - self._lead(seat.number, theirs) > NOTHING

    def _worth(self, state: Any) -> Values | None:
        if self.game.turn(state) == OVER:
            return self._payoffs(self.game.result(state))
        try:
            return self.values(state)
        except KeyError:  # a turn of dice has gone on beyond the solver's horizon
            return None

    def _worths(self, seat: Seat) -> dict[Any, Any] | None:
        """Each move's worth to the seat, where more is better."""
        worths = {}
        for move in seat.moves:
            if not (values := self._worth(self.game.apply(seat.view, move))):
                return None
            worths[move] = self.sign * values[seat.number]
        return worths

    def _payoffs(self, result: Result) -> Values:
        return list(map(self.kind, Aim(self.game, self.aim).payoffs(result)))


class Sheets(Solved):
    """Rivals' score sheets: in points, and in the last round for the win.

    Their chances need no solution, which is slow to find, so only a review waits for it.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game, "score", lambda state: [])
        self.basis = tr(
            "Each choice is set against the best play for a high total, "
            "and in the last round, for the win."
        )

    def figures(self, seat: Seat) -> Figures | None:
        return solved.by_turns(seat)

    def ready_for(self, match: Match) -> Work[Judge]:
        if not (solution := (yield from solved.working_out(self.game, solve_turns))):
            return Sampled(self.game, "win")
        self.values = solution.values
        return self

    def accepts(self, choice: Choice, fault: Decision) -> Work[bool]:
        wins = last_round.move_chances(self.game, choice.seat.view)
        if wins and (cost := wins[fault.better] - wins[fault.move]) > NOTHING:
            return bool(wins[fault.better] - wins[choice.played] <= NEAR * cost)
        return (yield from super().accepts(choice, fault))

    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        for choice in choices:
            step, seat, played = choice
            yield from super().weigh(found, [choice])
            if wins := last_round.move_chances(self.game, seat.view):
                better = yield from self.best(seat)
                if (cost := wins[better] - wins[played]) > NOTHING:
                    found.for_the_win[step] = Decision(step, seat.number, played, better, cost)
