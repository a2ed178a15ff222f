"""The judge of a large board: the strong bot's own search, given more or less time."""

from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.levels import STRONG_POSITIONS
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.engine import OVER
from tabletop_widgets.i18n import tr

from .judge import Choice, Findings, Judge, Prospects, Values

QUICK = 0.25  # of the strong bot's effort, for a position's prospects
SUSPECT = 0.04  # the fall in a mover's prospects at which the move is looked into
LEAST = 0.06  # cost that is told apart from the search's own noise


class Searched(Judge):
    basis = tr("Each choice is set against the hint's, and a longer search confirms its cost.")

    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        for choice in choices:
            step, seat, played = choice
            if found.course[step][seat.number] - found.course[step + 1][seat.number] < SUSPECT:
                continue
            if (better := (yield from self.best(seat))) == played:
                continue
            if cost := (yield from self._cost(choice, better)):
                self._blame(found, choice, better, cost)

    def _cost(self, choice: Choice, better: Any) -> Work[float]:
        """Each of the two moves gets all the effort that a hint spreads over every move."""
        _, seat, played = choice
        ours = yield from self._chances(self.game.apply(seat.view, better), 1)
        theirs = yield from self._chances(self.game.apply(seat.view, played), 1)
        cost: float = ours[seat.number] - theirs[seat.number]
        return cost if cost >= LEAST else 0

    def _prospects(self, view: Any) -> Work[Prospects]:
        chances = yield from self._chances(view, QUICK)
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
