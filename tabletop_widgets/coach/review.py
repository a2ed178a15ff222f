"""`review`: a finished game's course, its costliest decisions, and its luck and skill."""

from functools import cached_property
from typing import Any

from tabletop_widgets.bots.effort import finished
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import whole_number

from .judge import Decision
from .postmortem import HEADS, Postmortem, Split


class Review:
    """The review of a match.

    `course`, `costliest`, `split(seat)` and `plot()`; and the `method` and `aim` behind them.
    """

    def __init__(self, postmortem: Postmortem) -> None:
        self._postmortem = postmortem

    @cached_property
    def _whole(self) -> Postmortem:
        """The postmortem of every seat.

        With the bots' choices weighed too. A table, a plot and the words leave them out.
        """
        postmortem = self._postmortem
        for seat in range(len(postmortem.names)):
            if seat not in postmortem.seats:
                finished(postmortem.weigh(seat))
        return postmortem

    @property
    def method(self) -> str:
        """Either "exact" or "estimated"."""
        return self._postmortem.judge.method

    @property
    def aim(self) -> str:
        """What a split and a cost count: the chance to "win", or the mean final "score"."""
        return self._postmortem.judge.aim

    @property
    def course(self) -> dict[int, list[Any]]:
        """Each seat's chance to win, or a lone player's mean score, by the steps played."""
        return dict(sorted(self._postmortem.found.course.items()))

    @property
    def costliest(self) -> list[Decision]:
        """The decisions that cost most.

        Each has `step`, `seat`, `move`, `better` and `cost`; the dearest comes first.
        """
        return self._whole.costliest

    def split(self, seat: int = 0) -> Split:
        """A seat's result, as its start plus luck, its own skill, and its rivals' play.

        An estimate counts as skill only the mistakes that it could confirm.
        """
        seat = whole_number("seat", seat, range(len(self._postmortem.names)))
        return self._whole.split(seat)

    def plot(self, ax: Any = None) -> Any:
        """Each player's prospects, with the costliest decisions marked, as a Matplotlib figure."""
        from tabletop_widgets.analysis.stats.plots import plot_course

        postmortem = self._postmortem
        marks = [(fault.step, fault.seat) for fault in postmortem.named()]
        return plot_course(
            self.course, postmortem.names, marks, ax, postmortem.judge.shows == "win"
        )

    def __repr__(self) -> str:
        postmortem = self._postmortem
        rows = [[name, *cells] for name, cells in zip(postmortem.names, postmortem.table())]
        rows = [["", *HEADS], *rows] if rows else []
        widths = [max(map(len, column)) for column in zip(*rows)]
        table = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        faults = [f"Step {step + 1}: {words}" for step, _, words in postmortem.faults()]
        return "\n".join([f"{postmortem.match.game.title}. {postmortem.note()}", *table, *faults])


def review(match: Match, best: Any = None) -> Review:
    """Look back on a finished match: how the chances ran, what cost most, and how much was luck.

    It is exact for a small game, a score sheet, or a game whose `tw.solve` you pass as `best`.
    Otherwise it is an estimate, which judges each move by what its player could know. The move
    that it calls better is the one that `tw.hint` gives there.

    >>> match = tw.Match(tw.game("seven", players=1, rounds=1), manual=True)
    >>> for step in "5 5", "stop":
    ...     match.play(step)
    >>> looked = tw.review(match)
    >>> looked.costliest[0].better, round(looked.split(0).start, 2), looked.split(0).result
    ('throw', 14.27, 10.0)
    """
    postmortem = Postmortem(getattr(match, "match", match), best)
    if best is not None and repr(getattr(best, "game", None)) != repr(postmortem.match.game):
        raise SetupError(f"best must be tw.solve of this match's game, {postmortem.match.game}.")
    finished(postmortem.work())
    return Review(postmortem)
