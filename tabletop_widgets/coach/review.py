"""`review`: a finished game's course, its costliest decisions, and its luck and skill."""

from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import whole_number

from .judges import Decision
from .postmortem import HEADS, Postmortem, Split


class Review:
    """`course`, `costliest`, `split(seat)` and `plot()`; and the `method` and `aim` behind them."""

    def __init__(self, found: Postmortem) -> None:
        self._found = found

    @property
    def method(self) -> str:
        """Either "exact" or "estimated"."""
        return self._found.judge.method

    @property
    def aim(self) -> str:
        """What a split and a cost count: the chance to "win", or the mean final "score"."""
        return self._found.judge.aim

    @property
    def course(self) -> dict[int, list[Any]]:
        """Each seat's chance to win, or a lone player's mean score, by the steps played."""
        return dict(sorted(self._found.chart.course.items()))

    @property
    def costliest(self) -> list[Decision]:
        """Each has `step`, `seat`, `move`, `better` and `cost`; the dearest comes first."""
        return self._found.costliest

    def split(self, seat: int = 0) -> Split:
        """A seat's result, as its start plus luck, its own skill, and its rivals' play."""
        return self._found.split(whole_number("seat", seat, range(len(self._found.names))))

    def plot(self, ax: Any = None) -> Any:
        """Each player's prospects, with the costliest decisions marked, as a Matplotlib figure."""
        from tabletop_widgets.analysis.stats.plots import plot_course

        found = self._found
        marks = [(fault.step, fault.seat) for fault in found.named()]
        return plot_course(self.course, found.names, marks, ax, found.chart.aim == "win")

    def __repr__(self) -> str:
        found = self._found
        rows = [["", *HEADS], *([name, *found.cells(s)] for s, name in enumerate(found.names))]
        widths = [max(map(len, column)) for column in zip(*rows)]
        table = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        faults = [f"Step {step + 1}: {words}" for step, _, words in found.faults()]
        return "\n".join([f"{found.match.game.title}. {found.note()}", *table, *faults])


def review(match: Match, best: Any = None) -> Review:
    """Look back on a finished match: how the chances ran, what cost most, and how much was luck.

    It is exact for a small game, a score sheet, or a game whose `tw.solve` you pass as `best`.
    Otherwise it is an estimate, which judges each move by what its player could know.

    >>> match = tw.Match(tw.game("seven", players=1, rounds=1), manual=True)
    >>> for step in "5 5", "stop":
    ...     match.play(step)
    >>> looked = tw.review(match)
    >>> looked.costliest[0].better, round(looked.split(0).start, 2), looked.split(0).result
    ('throw', 14.27, 10.0)
    """
    found = Postmortem(getattr(match, "match", match), best)
    if best is not None and repr(getattr(best, "game", None)) != repr(found.match.game):
        raise SetupError(f"best must be tw.solve of this match's game, {found.match.game}.")
    for _ in found.work():
        pass
    return Review(found)
