"""The judge of a puzzle: its solver tells whether a position can still be won."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.engine import OVER
from tabletop_widgets.i18n import tr

from .judge import ESTIMATED, EXACT, Choice, Findings, Judge, Prospects

SLICE = 0.008  # seconds of a search between pauses
PROSPECTS = {
    True: Prospects([1.0], tr("The solver has found a way to win from here."), True),
    False: Prospects([0.0], tr("This game can no longer be won."), True),
    None: Prospects(None, tr("The solver cannot tell whether this can still be won.")),
}


class Puzzle(Judge):
    basis = tr("A solver tells whether each position could still be won.")

    def chart(self, found: Findings) -> Work[None]:
        """A puzzle that is lost stays lost, so halving finds the move that lost it.

        It begins at the deal, and leaves out the positions that the solver cannot decide.
        """
        match, last = found.match, len(found.match.history)
        dealt = next((n for n, step in enumerate(match.history) if step.turn >= 0), last)
        lost = yield from self._first(found, dealt, last + 1, lambda values: values == [0])
        unsure = yield from self._first(found, dealt, lost, lambda values: values != [1])
        found.course |= {step: [1.0] for step in range(unsure if unsure > dealt else 0)}
        found.course |= {step: [0.0] for step in range(lost if lost > dealt else 0, last + 1)}
        found.is_exact = unsure == lost
        self.method = EXACT if found.is_exact else ESTIMATED
        if found.is_exact and dealt < lost <= last:
            found.effects[lost - 1] = [-1.0]
        if not found.is_exact:
            found.how = tr("The chart leaves out the positions that it could not decide.")
        elif lost == dealt:
            found.how = tr("This one could not be won from the start.")

    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        for choice in choices:
            if (found.course.get(choice.step), found.course.get(choice.step + 1)) == ([1], [0]):
                yield from self.look(choice.seat.view, 1)  # or the hint would search unbroken
                better = yield from self.best(choice.seat)
                if better != choice.played:
                    self._blame(found, choice, better, 1.0)

    def _cost(self, choice: Choice, better: Any) -> Work[float]:
        after = yield from self._prospects(self.game.apply(choice.seat.view, choice.played))
        return float(after.values != [1])

    def _first(
        self, found: Findings, low: int, high: int, holds: Callable[[Any], bool]
    ) -> Work[int]:
        """The first of these steps whose prospects pass a test; or if none does, `high`."""
        middle = high - 1  # a won game needs no search
        while low < high:
            yield from self.look(view := found.view(middle), 1)
            low, high = (low, middle) if holds(self._known[view].values) else (middle + 1, high)
            middle = (low + high) // 2
        return low

    def _prospects(self, view: Any) -> Work[Prospects]:
        game, outlook = self.game, self.own.outlook
        assert outlook
        if game.turn(view) == OVER:
            return PROSPECTS[bool(game.result(view).winners)]
        while (verdict := outlook(game, view, deadline := monotonic() + SLICE)) is None:
            if monotonic() < deadline:  # it gave up, and was not cut short
                break
            yield
        return PROSPECTS[verdict]
