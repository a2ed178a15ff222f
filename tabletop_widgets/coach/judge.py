"""The judge of a game. Hints, the odds panel and reviews all ask it, and only it.

It says what a position is worth, which move to play, and what another move cost. A draw counts as
an equal share of a win. Its work yields often, so that a table can stop between any two yields.
"""

from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

from tabletop_widgets.analysis.sampling.forecast import parts_of, with_draws
from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import Figures, strategy_of
from tabletop_widgets.bots.levels import thinking
from tabletop_widgets.engine import OVER, Game, Result
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.rules import team_of
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

Values = list[Any]  # one for each seat
EXACT, ESTIMATED = "exact", "estimated"
TIE = tr("A tie counts as a share of a win.")
BEST_PLAY = tr("Calculated for best play.")
COSTLIEST = 3  # of a person's decisions, that a review names
NOTHING = 1e-9  # a cost that is only rounding
NEAR = 0.1  # the share of a mistake's cost that a move may have, and be about as good as the best


class Prospects(NamedTuple):
    """Each seat's chance to win, or a lone player's mean score; and in words, `how` it was got."""

    values: Values | None  # None if the judge cannot tell
    how: str
    is_exact: bool = False
    draw: float | None = None  # the chance that nobody wins, if that is known


class Choice(NamedTuple):
    """After so many steps, a seat that knew this much `played` one of several moves."""

    step: int
    seat: Seat
    played: Any


class Decision(NamedTuple):
    """After so many steps a seat played `move`, which was worth `cost` less than `better`."""

    step: int
    seat: int
    move: Any
    better: Any
    cost: Any


class Findings:
    """What a judge has found in one match, by step."""

    def __init__(self, match: Match, viewer: int | None) -> None:
        self.match, self.viewer = match, viewer
        self.course: dict[int, Values] = {}  # the prospects, as the viewer could know them
        self.how = ""  # they were got
        self.is_exact = True  # every one of them
        self.ledger = self.course  # the same in the judge's `aim`, at least at the start and end
        self.effects: dict[int, Values] = {}  # of choices on the ledger
        self.faults: dict[int, Decision] = {}
        self.for_the_win: dict[int, Decision] = {}  # costs in chances, where the rest are in points

    def at(self, step: int) -> Decision | None:
        """The fault after so many steps. To lose chances is worse than to lose points."""
        return self.for_the_win.get(step) or self.faults.get(step)

    def view(self, step: int) -> Any:
        return self.match.recalled(self.viewer, step)


class Judge:
    method = ESTIMATED  # of its costs
    aim = "win"  # what a cost counts: the chance to "win", or the "score"
    basis = ""  # how a choice is judged, in words

    def __init__(self, game: Game) -> None:
        self.game, self.own = game, strategy_of(game)
        self._known: dict[Any, Prospects] = {}

    @property
    def shows(self) -> str:
        """What its prospects count. Rivals play for the win, even where costs are in points."""
        return self.aim if self.game.players == 1 else "win"

    def known(self, view: Any) -> Prospects | None:
        """The prospects of an unfinished position, as far as they have been worked out."""
        return self._known.get(view)

    def look(self, view: Any, games: int) -> Work[None]:
        """Work out a position's prospects: from so many games, if they must be sampled."""
        if view not in self._known:
            self._known[view] = yield from self._prospects(view)
        yield

    def glance(self, view: Any, games: int) -> Work[None]:
        """Work out a point of a chart, as surely as so many games would give an even chance."""
        return self.look(view, games)

    def calculate(self, view: Any) -> Iterator[None]:
        """Try for exact prospects in place of sampled ones, here and wherever play may lead."""
        return iter(())

    def payoffs(self, result: Result) -> Values:
        """The prospects of a game that is over."""
        if self.shows == "score" and result.scores:
            return list(map(float, result.scores))
        return with_draws(self.game, parts_of(self.game, result))

    def best(self, seat: Seat) -> Work[Any]:
        """The hint's move. With no deadline it is the only move that a review calls better."""
        return thinking(seat)

    def figures(self, seat: Seat) -> Figures | None:
        """Each move's exact worth, if that is known."""
        return self.own.figures and self.own.figures(seat)

    def ready_for(self, match: Match) -> Work["Judge"]:
        """Itself, or another if it turns out that it cannot review this match."""
        yield
        return self

    def chart(self, found: Findings) -> Work[None]:
        """Fill in the course of a match."""
        for step in self._unsettled(found):
            yield from self._plot(found, step, 1)

    def weigh(self, found: Findings, choices: list[Choice]) -> Work[None]:
        """Find the faults among one seat's choices, and their effects. The course is known."""
        raise NotImplementedError

    def accepts(self, choice: Choice, fault: Decision) -> Work[bool]:
        """Is another choice, where this fault was made, about as good as the better move?"""
        cost = yield from self._cost(choice, fault.better)
        return bool(cost <= NEAR * fault.cost)

    def _cost(self, choice: Choice, better: Any) -> Work[Any]:
        """What a choice gives up beside a better move, as far as that can be told from noise."""
        raise NotImplementedError

    def _prospects(self, view: Any) -> Work[Prospects]:
        raise NotImplementedError

    def _unsettled(self, found: Findings) -> list[int]:
        """The steps whose prospects need work: the two ends, and then ever closer together."""
        match, last = found.match, len(found.match.history)
        steps = sorted(range(1, last), key=lambda step: -(step & -step))
        if self.game.turn(match.state) != OVER:
            return [last, 0, *steps]
        found.course[last] = self.payoffs(self.game.result(match.state))
        return [0, *steps] if last else []

    def _plot(self, found: Findings, step: int, games: int) -> Work[None]:
        yield from self.glance(view := found.view(step), games)
        known = self.known(view)
        assert known and known.values
        found.course[step], found.is_exact = known.values, found.is_exact and known.is_exact

    def _lead(self, seat: int, scores: Values) -> float:
        """A seat's score less its rivals' mean, signed so that more is better."""
        rivals = [n for other, n in enumerate(scores) if other not in team_of(self.game, seat)]
        lead = float(scores[seat]) - fmean(rivals or [0])
        return -lead if self.game.low_score_wins else lead

    def _blame(self, found: Findings, choice: Choice, better: Any, cost: Any) -> None:
        """Record a fault. What one side loses, the others are taken to share."""
        step, seat, played = choice
        found.faults[step] = Decision(step, seat.number, played, better, cost)
        team, sides = team_of(self.game, seat.number), len(self.game.teams)
        ours = cost if self.aim == "score" and self.game.low_score_wins else -cost
        theirs = -ours / max(sides - 1, 1)
        found.effects[step] = [ours if s in team else theirs for s in range(self.game.players)]
