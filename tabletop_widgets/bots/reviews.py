"""`review`: a finished game's course, its costliest decisions, and its luck and skill."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

from ..analysis import sheets
from ..analysis.best import solve_if_small
from ..analysis.live import Forecast
from ..engine import OVER, Game, SetupError, TabletopError
from ..engine.match import Match
from ..engine.options import whole_number
from ..engine.registry import provider
from ..engine.rules import CANNOT_IMAGINE, can_imagine, has_secrets, team_of
from ..parts.rounds import Rounds
from . import judges, rounds
from .coach import amount
from .judges import Decision, Judge
from .knowledge import knowledge
from .levels import rule_of_thumb
from .sampled_judge import Sampled

SOLVED_STEPS = 300_000  # of a graph that a review will solve for itself
COSTLIEST = 3
HEADS = ("start", "luck", "skill", "rivals", "result")


class Split(NamedTuple):
    """One seat's `result` is its prospects at the `start`, plus the three parts between."""

    start: Any
    luck: Any
    skill: Any  # what its own side's choices did
    rivals: Any  # what the others' choices did
    result: Any


class Review:
    """`course`, `costliest`, `split(seat)` and `plot()`; and the `method` and `aim` behind them."""

    def __init__(self, match: Match, best: Any = None, seconds: float | None = None) -> None:
        """It knows nothing until `_work` has run. `seconds` bounds any part that cannot pause."""
        if not isinstance(match, Match) or match.result is None:
            raise SetupError("Only a finished match can be reviewed. Play it out, or resign.")
        if not can_imagine(match.game):
            raise SetupError(f"This game has no review: {CANNOT_IMAGINE}.")
        self._match = match._until(len(match._steps))
        self._match._ending, self._best, self._seconds = match._ending, best, seconds
        self._people = [seat for seat, player in enumerate(match.players) if not player.is_bot]
        self._judge = self._chart = Judge(self._match)

    @property
    def method(self) -> str:
        """Either "exact" or "estimated"."""
        return self._judge.method

    @property
    def aim(self) -> str:
        """What a split and a cost count: the chance to "win", or the mean final "score"."""
        return self._judge.aim

    @property
    def course(self) -> dict[int, list[Any]]:
        """Each seat's chance to win, or a lone player's mean score, by the steps played."""
        return dict(sorted(self._chart.course.items()))

    @property
    def costliest(self) -> list[Decision]:
        """Each has `step`, `seat`, `move`, `better` and `cost`; the dearest comes first."""
        return sorted(self._judge.faults.values(), key=lambda fault: (-fault.cost, fault.step))

    def split(self, seat: int = 0) -> Split:
        """A seat's result, as its start plus luck, its own skill, and its rivals' play."""
        match, judge = self._match, self._judge
        team = team_of(match.game, seat := whole_number("seat", seat, range(match.game.players)))
        parts = {True: 0, False: 0}  # by whether the seat's own side chose
        for step, effect in judge.effects.items():
            parts[match._steps[step].turn in team] += effect[seat]
        result = judge.course[len(match._steps)][seat]
        if match._ending and judge.aim == "win":  # to give up, or to agree, is a choice too
            assert match.result
            stood, result = result, judge.payoffs(match.result)[seat]
            parts[match._ending[1] in (*team, None)] += result - stood
        start = judge.course[0][seat]
        return Split(start, result - start - sum(parts.values()), parts[True], parts[False], result)

    def plot(self, ax: Any = None) -> Any:
        """Each player's prospects, with the costliest decisions marked, as a Matplotlib figure."""
        from ..analysis.plots import plot_course

        marks = [(fault.step, fault.seat) for fault in self._named()]
        return plot_course(self.course, self._names, marks, ax, self._charts_chances)

    def __repr__(self) -> str:
        rows = [["", *HEADS], *([name, *self._cells(s)] for s, name in enumerate(self._names))]
        widths = [max(map(len, column)) for column in zip(*rows)]
        table = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        faults = [f"Step {step + 1}: {words}" for step, _, words in self._faults()]
        return "\n".join([f"{self._match.game.title}. {self._note()}", *table, *faults])

    # The rest serves the table as well.

    @property
    def _names(self) -> list[str]:
        return [player.name for player in self._match.players]

    @property
    def _is_ready(self) -> bool:
        return all(len(self._match._steps) in judge.course for judge in (self._judge, self._chart))

    @property
    def _charts_chances(self) -> bool:
        return self._chart.aim == "win"

    @property
    def _chart_title(self) -> str:
        what = "Chance to win" if self._charts_chances else "Final score to expect"
        return what + ", estimated" * (self._chart.method != "exact")

    def _work(self) -> Iterator[None]:
        judge = yield from self._best_judge()
        is_for_points = judge.aim == "score" and self._match.game.players > 1
        self._judge, self._chart = judge, self._sampled(False) if is_for_points else judge
        yield from judge.work()
        if is_for_points:
            yield from self._chart.work()

    def _best_judge(self) -> Generator[None, None, Judge]:
        match, game = self._match, self._match.game
        if self._best:
            return judges.Solved(match, self._best)
        if type(game).moves is Game.moves:
            yield from (forecast := Forecast(game, "random")).calculate(game.start())
            is_known = forecast.known(game.start())
            return judges.Calculated(match, forecast) if is_known else self._sampled(False)
        if outlook := knowledge(game, "outlook"):
            return judges.Puzzle(match, partial(self._outlook, outlook))
        if isinstance(game, Rounds) and game.tally and game.players <= 2:
            with suppress(TabletopError):
                solution = yield from rounds.solve(game)
                states = map(match._state_at, range(len(match._steps) + 1))
                if all(solution.move_values(s) for s in states if game.turn(s) >= 0):
                    return judges.Turns(match, solution)
        with suppress(TabletopError):
            if sheets.is_plain_sheet(game) and not game.low_score_wins:
                return judges.Sheets(match, sheets.SheetSolver(game))
        evaluate = knowledge(game, "evaluate")
        if solution := (yield from self._solve(bool(evaluate))):
            return judges.Solved(match, solution)
        return judges.Searched(match, evaluate) if evaluate else self._sampled(True)

    def _solve(self, is_board: bool) -> Generator[None, None, Any]:
        """A board, or a win that turns on a running score, is either tiny or much too large."""
        game = self._match.game
        if game.players > 2 or has_secrets(game):
            return None
        has_points = bool(game.tally) and game.players == 2
        tries = [(None, SOLVED_STEPS // (10 if is_board or has_points else 1))]
        for aim, steps in [*tries, ("score", SOLVED_STEPS)] if has_points else tries:
            yield
            with suppress(TabletopError):
                return solve_if_small(game, steps, self._seconds, aim)
        return None

    def _sampled(self, with_choices: bool) -> Judge:
        game = self._match.game
        habit = None if knowledge(game, "SLOW") else rule_of_thumb(game)
        viewer = self._people[0] if len(self._people) == 1 else None
        return Sampled(self._match, habit, viewer, with_choices)

    def _outlook(self, outlook: Any, state: Any) -> bool | None:
        return outlook(self._match.game, state, self._seconds and monotonic() + self._seconds)

    def _named(self) -> list[Decision]:
        """People's worst decisions. A bot's better move could name a card that nobody saw."""
        anyone = not self._people and not has_secrets(self._match.game)
        return [fault for fault in self.costliest if anyone or fault.seat in self._people][
            :COSTLIEST
        ]

    def _faults(self) -> list[tuple[int, int, str]]:
        """The step, the seat and a sentence, for each costly decision and for giving up."""
        match = self._match
        faults = [(fault.step, fault.seat, self._words(fault)) for fault in self._named()]
        if not match._ending or self.aim != "win":
            return faults
        chances, quitter = self._judge.course[len(match._steps)], match._ending[1]
        seat = chances.index(max(chances)) if quitter is None else quitter
        name, chance = self._names[seat], self._shown(float(chances[seat]))
        words = f"{name} resigned, with a chance to win of {chance}."
        if quitter is None:
            words = f"{name} agreed to a draw, with a chance to win of {chance}."
        lost = chances[seat] - self.split(seat).result
        return [*faults, (len(match._steps), seat, words)] if lost >= 0.005 else faults

    def _note(self) -> str:
        what = "chances to win" if self.aim == "win" else "points"
        doubt = max(map(self._judge.doubt, range(len(self._names))))
        reach = f", good to about ±{self._shown(doubt)}" if doubt else ""
        how = "Exact" if self.method == "exact" else "An estimate"
        note = f"{how}, in {what}{reach}. {self._judge.basis}"
        if self.aim == "score" and self._match.game.turn(self._match.state) != OVER:
            return (
                f"{note} The game was cut short, so a result is the score that was to be expected."
            )
        if self.aim == "win" and self.split(0).skill < -1:
            return f"{note} A win can be thrown away many times, so skill can pass −100%."
        return note

    def _words(self, fault: Decision) -> str:
        name = provider("drawing").move_names(self._match._until(fault.step))
        played = f"{self._names[fault.seat]} chose “{name(fault.move)}”"
        if fault.better is None:
            return f"{played}, and after that it could not be won."
        about = "" if self.method == "exact" else "about "
        more = "fewer" if self._match.game.low_score_wins else "more"
        cost = f"{amount(fault.cost, f'{more} point')} on average"
        if self.aim == "win":
            cost = f"{amount(100 * fault.cost, 'more win')} in 100"
        return f"{played}; “{name(fault.better)}” gives {about}{cost}."

    def _cells(self, seat: int) -> list[str]:
        """Rounded so that they still add up."""
        digits = 2 if self.aim == "win" else 1
        start, _, skill, rivals, result = (round(float(n), digits) for n in self.split(seat))
        luck = result - start - skill - rivals
        if abs(self.split(seat).luck) < 1e-9:  # rounding must not invent luck
            luck, skill = 0.0, skill + luck
        parts = [self._shown(part, "+") for part in (luck, skill, rivals)]
        return [self._shown(start), *parts, self._shown(result)]

    def _shown(self, figure: float, sign: str = "") -> str:
        figure = round(figure, 6) + 0.0
        text = f"{figure:{sign}.0%}" if self.aim == "win" else f"{figure:{sign}.1f}"
        return text.replace("-", "−")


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
    looked = Review(getattr(match, "match", match), best)
    if best is not None and repr(getattr(best, "game", None)) != repr(looked._match.game):
        raise SetupError(f"best must be tw.solve of this match's game, {looked._match.game}.")
    for _ in looked._work():
        pass
    return looked
