"""Greedy best-first search, for puzzles with no luck and nothing hidden. Its advice never cycles.

It always expands the position on its frontier with the least heuristic. So it finds the way to a
win whose worst position, the *bottleneck*, is least bad, then the least bottleneck from there, and
so on. The winning line takes the shortest way from one bottleneck to the next.

A search from further along that line would cross the same bottlenecks, with no more work. The next
step therefore depends on the position alone, and remembering a line changes no move.
"""

from collections.abc import Callable, Container, Generator, Iterable
from heapq import heappop, heappush
from time import monotonic
from typing import Any, NamedTuple

from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

REMEMBERED = 20_000  # verdicts
PAUSED = 6  # searches that a deadline cut short, which go on if they are asked for again


class Advice(NamedTuple):
    outlook: bool | None  # can it be won? None if that is not known
    step: Any = None  # the next position of a win; or if time ran out, the most promising


def explain(
    seat: Seat, move: Any, outlook: Callable[..., bool | None], goal: str, lost: str
) -> str | None:
    """A hint's reason, as far as the puzzle's `outlook` is known."""
    if outlook(seat.game, seat.view, seat.deadline) is False:
        return lost
    if outlook(seat.game, seat.game.apply(seat.view, move), seat.deadline):
        return tr("I can see a way from there to {goal}.", goal=goal)
    return None


class Solver:
    """Searches for a way to a won position, the most promising first.

    Positions must hash and sort. Their `heuristic` is 0 for a win, and otherwise more.

    `following` must leave out no move that could matter, or a loss would not be proved.
    """

    def __init__(
        self, following: Callable[[Any], Iterable[Any]], heuristic: Callable[[Any], int], limit: int
    ) -> None:
        self.following, self.heuristic, self.limit = following, heuristic, limit
        self._known: dict[Any, Advice] = {}
        self._lost: Container[Any] = ()  # all that can follow from the last loss proved
        self._paused: dict[Any, Generator[Any, None, Advice]] = {}

    def advice(self, position: Any, deadline: float | None = None) -> Advice:
        if known := self._known.get(position):
            return known
        if position in self._lost:
            return Advice(False)
        if len(self._known) > REMEMBERED:
            self._known.clear()
        search = self._paused.pop(position, None) or self._search(position)
        try:
            step = next(search)
            while deadline is None or monotonic() < deadline:
                step = next(search)
        except StopIteration as end:
            self._known[position] = end.value
            return self._known[position]
        self._paused = dict([*self._paused.items(), (position, search)][-PAUSED:])
        return Advice(None, step)

    def _search(self, start: Any) -> Generator[Any, None, Advice]:
        """Yields the best step so far, after each position."""
        following, heuristic = self.following, self.heuristic
        if not heuristic(start):
            return Advice(True)
        steps = {start: None}  # the first step towards each position seen
        frontier: list[tuple[int, Any]] = []
        bottlenecks: list[tuple[int, Any]] = []  # each is higher than all that was reached after it
        position, best = start, None
        for _ in range(self.limit):
            for after in following(position):
                if after not in steps:
                    steps[after] = after if position is start else steps[position]
                    heappush(frontier, (heuristic(after), after))
            if not frontier:
                self._lost = steps
                return Advice(False)
            height, position = point = heappop(frontier)
            while bottlenecks and bottlenecks[-1] < point:
                bottlenecks.pop()
            bottlenecks.append(point)
            best = min(best or point, point)
            if not height:
                return (yield from self._line(start, bottlenecks, steps[position]))
            yield steps[best[1]]
        return Advice(None)

    def _line(self, start: Any, bottlenecks: list[Any], hasty: Any) -> Generator[Any, None, Advice]:
        """Joins the bottlenecks, breadth first. Until it has, `hasty` is a step that also wins."""
        line = [start]
        for top in bottlenecks:
            ways: dict[Any, tuple[Any, ...]] = {line[-1]: ()}
            for position in (queue := [line[-1]]):
                for after in self.following(position):
                    if after not in ways and (self.heuristic(after), after) <= top:
                        ways[after] = (*ways[position], after)
                        queue.append(after)
                if top[1] in ways:
                    break
                yield hasty
            line += ways[top[1]]
        self._known.update({here: Advice(True, there) for here, there in zip(line, line[1:])})
        return Advice(True, line[1])
