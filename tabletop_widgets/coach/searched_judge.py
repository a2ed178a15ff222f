"""The judge of a large board: the strong bot's own search, given more or less time."""

from heapq import nlargest
from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.levels import STRONG_POSITIONS
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.engine import OVER
from tabletop_widgets.i18n import tr

from .judge import COSTLIEST, Choice, Findings, Judge, Prospects, Values

QUICK = 0.25  # of the strong bot's effort, for a position's prospects
CHART = 6  # times that effort, at most, for all the positions of a review
ROUGHEST = 0.05  # of that effort, for one of them, however long the game
SUSPECT = 0.04  # the fall in a mover's prospects at which the move may be looked into
SUSPECTS = 6  # of one seat's choices, that are
LEAST = 0.06  # cost that is told apart from the search's own noise


class Searched(Judge):
    basis = tr("Each choice is set against the hint's, and a longer search confirms its cost.")
    effort = QUICK

    def chart(self, found: Findings) -> Work[None]:
        self.effort = max(ROUGHEST, min(QUICK, CHART / (len(found.match.history) + 1)))
        return super().chart(found)

    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        """It looks into the steepest falls first, until the rest are too slight to be named."""

        def fall(choice: Choice) -> Any:
            step, seat = choice.step, choice.seat.number
            return found.course[step][seat] - found.course[step + 1][seat]

        costs: list[float] = []
        for choice in nlargest(SUSPECTS, choices, key=fall):
            if fall(choice) < SUSPECT or sum(cost >= fall(choice) for cost in costs) >= COSTLIEST:
                break
            if (better := (yield from self.best(choice.seat))) == choice.played:
                continue
            if cost := (yield from self._cost(choice, better)):
                self._blame(found, choice, better, cost)
                costs.append(cost)

    def _cost(self, choice: Choice, better: Any) -> Work[float]:
        """The two moves share all the effort that a hint spreads over every move."""
        _, seat, played = choice
        ours = yield from self._chances(self.game.apply(seat.view, better), 1 / 2)
        theirs = yield from self._chances(self.game.apply(seat.view, played), 1 / 2)
        cost: float = ours[seat.number] - theirs[seat.number]
        return cost if cost >= LEAST else 0

    def _prospects(self, view: Any) -> Work[Prospects]:
        chances = yield from self._chances(view, self.effort)
        return Prospects(chances, tr("Estimated by looking ahead, as a hint does."))

    def _chances(self, state: Any, effort: float) -> Work[Values]:
        game, own = self.game, self.own
        yield
        if game.turn(state) == OVER:
            return self.payoffs(game.result(state))
        if own.chances and (chances := (yield from own.chances(game, state, effort))):
            return chances
        assert own.evaluate
        return (yield from alphabeta.chances(game, state, own.evaluate, effort * STRONG_POSITIONS))
