"""Working out a finished game's review, a slice at a time, and putting it into words."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from tabletop_widgets.analysis.sampling.forecast import Forecast
from tabletop_widgets.analysis.solve import Solution, solve_if_small
from tabletop_widgets.analysis.solvers.choice import solve_turns, solvers_for
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine import OVER, SetupError, TabletopError
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.rules import CANNOT_DETERMINIZE, can_determinize, has_secrets, team_of
from tabletop_widgets.i18n import joined, numeral, tr
from tabletop_widgets.scene.drawing import move_names

from . import judges
from .hints import rounded
from .judges import Decision, Judge
from .sampled_judge import Sampled

SOLVED_STEPS = 300_000  # of a graph that a review will solve for itself
COSTLIEST = 3
HEADS = tr("start"), tr("luck"), tr("skill"), tr("rivals"), tr("result")


class Split(NamedTuple):
    """One seat's `result` is its prospects at the `start`, plus the three parts between."""

    start: Any
    luck: Any
    skill: Any  # what its own side's choices did
    rivals: Any  # what the others' choices did
    result: Any


class Postmortem:
    """It knows nothing until `work` has run. `seconds` bounds any part that cannot pause.

    Where cards are hidden, it tells only what the `viewers` saw, who by default are all people.
    """

    def __init__(
        self,
        match: Match,
        best: Any = None,
        seconds: float | None = None,
        viewers: list[int] | None = None,
    ) -> None:
        if not isinstance(match, Match) or match.result is None:
            raise SetupError(tr("Only a finished match can be reviewed. Play it out, or resign."))
        if not can_determinize(match.game):
            raise SetupError(tr("This game has no review: {why}.", why=CANNOT_DETERMINIZE))
        self.match = match.after(len(match.history))
        self.match.ending, self._best, self._seconds = match.ending, best, seconds
        self.names = [player.name for player in match.players]
        self._people = [seat for seat, player in enumerate(match.players) if not player.is_bot]
        if viewers is not None and has_secrets(match.game):
            self._people = viewers
        self.judge = self.chart = Judge(self.match)

    @property
    def is_ready(self) -> bool:
        return all(len(self.match.history) in judge.course for judge in (self.judge, self.chart))

    @property
    def costliest(self) -> list[Decision]:
        return sorted(self.judge.faults.values(), key=lambda fault: (-fault.cost, fault.step))

    def split(self, seat: int) -> Split:
        match, judge, team = self.match, self.judge, team_of(self.match.game, seat)
        parts = {True: 0, False: 0}  # by whether the seat's own side chose
        for step, effect in judge.effects.items():
            parts[match.history[step].turn in team] += effect[seat]
        result = judge.course[len(match.history)][seat]
        if match.ending and judge.aim == "win":  # to give up, or to agree, is a choice too
            assert match.result
            stood, result = result, judge.payoffs(match.result)[seat]
            parts[match.ending[1] in (*team, None)] += result - stood
        start = judge.course[0][seat]
        return Split(start, result - start - sum(parts.values()), parts[True], parts[False], result)

    def work(self) -> Iterator[None]:
        judge = yield from self._best_judge()
        is_for_points = judge.aim == "score" and self.match.game.players > 1
        self.judge, self.chart = judge, self._sampled(False) if is_for_points else judge
        yield from judge.work()
        if is_for_points:
            yield from self.chart.work()

    def _best_judge(self) -> Generator[None, None, Judge]:
        match, game, own = self.match, self.match.game, strategy_of(self.match.game)
        if self._best:
            return self._solved(self._best)
        if not game_type(game).has_choices:
            yield from (forecast := Forecast(game, "random")).calculate(game.start())
            is_known = forecast.known(game.start())
            return judges.Calculated(match, forecast) if is_known else self._sampled(False)
        if own.outlook:
            return judges.Puzzle(match, self._in_time(own.outlook))
        with suppress(TabletopError):
            if judge := (yield from self._by_turns()):
                return judge
        if solution := (yield from self._by_graph(bool(own.evaluate))):
            return self._solved(solution)
        return judges.Searched(match, own.evaluate) if own.evaluate else self._sampled(True)

    def _solved(self, solution: Solution) -> Judge:
        return judges.Solved(self.match, solution, in_fractions=solution.method == "exact")

    def _by_turns(self) -> Generator[None, None, Judge | None]:
        match, game, solvers = self.match, self.match.game, solvers_for(self.match.game)
        if "rounds" in solvers and game.players > 2:
            return None  # its figures are then good only for ranking moves
        if not (solution := (yield from solve_turns(game))):
            return None
        if "score_sheet" in solvers:
            return judges.Sheets(match, solution)
        states = map(match.state_at, range(len(match.history) + 1))
        is_whole = all(solution.move_values(state) for state in states if game.turn(state) >= 0)
        return judges.Solved(match, solution) if is_whole else None

    def _by_graph(self, is_board: bool) -> Generator[None, None, Solution | None]:
        """A board, or a win that turns on a running score, is either tiny or much too large."""
        if "graph" not in solvers_for(game := self.match.game):
            return None
        has_points = bool(game.tally) and game.players == 2
        tries = [(None, SOLVED_STEPS // (10 if is_board or has_points else 1))]
        for aim, steps in [*tries, ("score", SOLVED_STEPS)] if has_points else tries:
            yield
            with suppress(TabletopError):
                return solve_if_small(game, steps, self._seconds, aim)
        return None

    def _sampled(self, with_choices: bool) -> Judge:
        viewer = self._people[0] if len(self._people) == 1 else None
        return Sampled(self.match, strategy_of(self.match.game).quick_policy, viewer, with_choices)

    def _in_time(self, outlook: Callable[..., bool | None]) -> Callable[[Any], bool | None]:
        game, seconds = self.match.game, self._seconds
        return lambda state: outlook(game, state, seconds and monotonic() + seconds)

    def named(self) -> list[Decision]:
        """People's worst decisions. A bot's better move could name a card that nobody saw."""
        anyone = not self._people and not has_secrets(self.match.game)
        return [each for each in self.costliest if anyone or each.seat in self._people][:COSTLIEST]

    def faults(self) -> list[tuple[int, int, str]]:
        """The step, the seat and a sentence, for each costly decision and for giving up."""
        match = self.match
        faults = [(fault.step, fault.seat, self._words(fault)) for fault in self.named()]
        if not match.ending or self.judge.aim != "win":
            return faults
        chances, quitter = self.judge.course[len(match.history)], match.ending.seat
        seat = chances.index(max(chances)) if quitter is None else quitter
        fields = {"name": self.names[seat], "chance": self._shown(float(chances[seat]))}
        words = tr("{name} resigned, with a chance to win of {chance}.", **fields)
        if quitter is None:
            words = tr("{name} agreed to a draw, with a chance to win of {chance}.", **fields)
        lost = chances[seat] - self.split(seat).result
        return [*faults, (len(match.history), seat, words)] if lost >= 0.005 else faults

    def note(self) -> str:
        judge, caution = self.judge, ""
        unit = tr("chances to win") if judge.aim == "win" else tr("points")
        how = tr("Exact, in {unit}.", unit=unit)
        if judge.method != "exact":
            how = tr("An estimate, in {unit}.", unit=unit)
        if doubt := max(map(judge.doubt, range(len(self.names)))):
            how = tr(
                "An estimate, in {unit}, good to about ±{doubt}.",
                unit=unit,
                doubt=self._shown(doubt),
            )
        if judge.aim == "score" and self.match.game.turn(self.match.state) != OVER:
            caution = tr(
                "The game was cut short, so a result is the score that was to be expected."
            )
        elif judge.aim == "win" and self.split(0).skill < -1:
            caution = tr("A win can be thrown away many times, so skill can pass −100%.")
        return joined([how, judge.basis, caution])

    def _words(self, fault: Decision) -> str:
        name = move_names(self.match.after(fault.step))
        chosen = {"name": self.names[fault.seat], "move": name(fault.move)}
        if fault.better is None:
            return tr("{name} chose “{move}”, and after that it could not be won.", **chosen)
        if self.judge.aim == "win":
            gain = tr("{n:more win} in 100", n=rounded(100 * fault.cost))
        elif self.match.game.low_score_wins:
            gain = tr("{n:fewer point} on average", n=rounded(fault.cost))
        else:
            gain = tr("{n:more point} on average", n=rounded(fault.cost))
        chosen |= {"better": name(fault.better), "gain": gain}
        if self.judge.method == "exact":
            return tr("{name} chose “{move}”; “{better}” gives {gain}.", **chosen)
        return tr("{name} chose “{move}”; “{better}” gives about {gain}.", **chosen)

    def cells(self, seat: int) -> list[str]:
        """Rounded so that they still add up."""
        digits = 2 if self.judge.aim == "win" else 1
        start, _, skill, rivals, result = (round(float(n), digits) for n in self.split(seat))
        luck = result - start - skill - rivals
        if abs(self.split(seat).luck) < 1e-9:  # rounding must not invent luck
            luck, skill = 0.0, skill + luck
        parts = [self._shown(part, "+") for part in (luck, skill, rivals)]
        return [self._shown(start), *parts, self._shown(result)]

    def _shown(self, figure: float, sign: str = "") -> str:
        figure = round(figure, 6) + 0.0
        text = f"{figure:{sign}.0%}" if self.judge.aim == "win" else f"{figure:{sign}.1f}"
        return numeral(text.replace("-", "−"))
