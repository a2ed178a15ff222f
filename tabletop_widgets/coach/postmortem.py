"""Working out a finished game's review, a slice at a time, and putting it into words."""

from collections.abc import Collection
from typing import Any, NamedTuple

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.engine import CHANCE, OVER, SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.rules import CANNOT_DETERMINIZE, can_determinize, has_secrets, team_of
from tabletop_widgets.i18n import joined, numeral, tr
from tabletop_widgets.scene.drawing import move_names

from .hints import rounded
from .judge import COSTLIEST, EXACT, TIE, Choice, Decision, Findings, Judge
from .judges import judge_of

HEADS = tr("start"), tr("luck"), tr("skill"), tr("rivals"), tr("result")


class Split(NamedTuple):
    """One seat's `result` is its prospects at the `start`, plus the three parts between."""

    start: Any
    luck: Any
    skill: Any  # what its own side's choices did
    rivals: Any  # what the others' choices did
    result: Any


class Postmortem:
    """The analysis of a match that a review shows. It knows nothing until `work` has run.

    Where cards are hidden, it tells only what the `viewers` saw, who by default are all people.
    It blames no move that was `hinted`: those are given as (steps, view, the move's text).
    """

    def __init__(
        self,
        match: Match,
        best: Any = None,
        viewers: list[int] | None = None,
        hinted: Collection[tuple[int, Any, str]] = (),
    ) -> None:
        if not isinstance(match, Match) or match.result is None:
            raise SetupError(tr("Only a finished match can be reviewed. Play it out, or resign."))
        if not can_determinize(match.game):
            raise SetupError(tr("This game has no review: {why}.", why=CANNOT_DETERMINIZE))
        self.match = match.after(len(match.history))
        self.match.ending, self._best, self._hinted = match.ending, best, hinted
        self.names = [player.name for player in match.players]
        people = [seat for seat, player in enumerate(match.players) if not player.is_bot]
        if viewers is not None and has_secrets(match.game):
            people = viewers
        # Whose choices may be named. A bot's better move could name a card that nobody saw.
        self.seats = people if people or has_secrets(match.game) else [*range(len(self.names))]
        self.judge = Judge(match.game)
        self.found = Findings(self.match, people[0] if len(people) == 1 else None)
        self.is_charted = False

    def work(self) -> Work[None]:
        """Chart the game, and weigh the choices that may be named."""
        judge = yield from judge_of(self.match.game, self._best)
        self.judge = yield from judge.ready_for(self.match)
        yield from self.judge.chart(self.found)
        self.is_charted = True
        for seat in self.seats:
            yield from self.weigh(seat)

    def weigh(self, seat: int) -> Work[None]:
        """Each choice is put to the judge exactly as a hint there would have been."""
        replay, choices = self.match.after(0), []
        for step, taken in enumerate(self.match.history):
            if taken.turn == seat and len((then := replay.seat(seat)).moves) > 1:
                if (step, then.view, taken.text) not in self._hinted:
                    choices.append(Choice(step, then, replay.game.parse(replay.state, taken.text)))
                yield
            replay.history.append(taken)
        yield from self.judge.weigh(self.found, choices)

    @property
    def costliest(self) -> list[Decision]:
        return _dearest_first(self.found.faults)

    def split(self, seat: int) -> Split:
        match, judge, found = self.match, self.judge, self.found
        team, last = team_of(match.game, seat), len(match.history)
        if not {0, last} <= found.ledger.keys():
            raise SetupError(tr("The solver cannot tell whether this can still be won."))
        parts = {True: 0, False: 0}  # by whether the seat's own side chose
        for step, effect in found.effects.items():
            parts[match.history[step].turn in team] += effect[seat]
        start, result = found.ledger[0][seat], found.ledger[last][seat]
        if judge.method != EXACT and all(step.turn != CHANCE for step in match.history):
            # With no luck, the rest is slips too small to name, by the side that it went against.
            rest = result - start - sum(parts.values())
            parts[(rest < 0) != (judge.aim == "score" and match.game.low_score_wins)] += rest
        if match.ending and judge.aim == "win":  # to give up, or to agree, is a choice too
            assert match.result
            stood, result = result, judge.payoffs(match.result)[seat]
            parts[match.ending[1] in (*team, None)] += result - stood
        return Split(start, result - start - sum(parts.values()), parts[True], parts[False], result)

    def named(self) -> list[Decision]:
        """Each person's worst decisions that may be told; lost chances come before lost points."""
        wins = self.found.for_the_win
        faults = [*_dearest_first(wins), *(f for f in self.costliest if f.step not in wins)]
        people = [seat for seat in self.seats if not self.match.players[seat].is_bot]
        groups = [[seat] for seat in people] or [self.seats]
        kept = [f for seats in groups for f in [f for f in faults if f.seat in seats][:COSTLIEST]]
        return [fault for fault in faults if fault in kept]

    def faults(self) -> list[tuple[int, int, str]]:
        """The step, the seat and a sentence, for each costly decision and for giving up."""
        match = self.match
        faults = [(fault.step, fault.seat, self._words(fault)) for fault in self.named()]
        chances = self.found.course.get(len(match.history))
        if not (match.ending and match.result and chances and self.judge.shows == "win"):
            return faults
        quitter = match.ending.seat
        seat = chances.index(max(chances)) if quitter is None else quitter
        fields = {"name": self.names[seat], "chance": _shown(chances[seat], ".0%")}
        words = tr("{name} resigned, with a chance to win of {chance}.", **fields)
        if quitter is None:
            words = tr("{name} agreed to a draw, with a chance to win of {chance}.", **fields)
        lost = chances[seat] - self.judge.payoffs(match.result)[seat]
        least = 0.005 if self.found.is_exact else 0.1
        return [*faults, (len(match.history), seat, words)] if lost >= least else faults

    def note(self) -> str:
        judge, game, caution = self.judge, self.match.game, ""
        unit = tr("chances to win") if judge.aim == "win" else tr("points")
        how = tr("Exact, in {unit}.", unit=unit)
        if judge.method != EXACT:
            how = tr("An estimate, in {unit}.", unit=unit)
        elif judge.aim == "score" and game.turn(self.match.state) != OVER:
            caution = tr(
                "The game was cut short, so a result is the score that was to be expected."
            )
        elif self.is_charted and self._counts_wins():
            caution = tr("A win can be thrown away many times, so the table counts whole wins.")
        return joined([how, judge.basis, self.found.how, TIE if game.can_draw else "", caution])

    def table(self) -> list[list[str]]:
        """Each seat's split, if it is exact. An estimate's errors add up to more than its parts."""
        if not (self.is_charted and self.judge.method == EXACT):
            return []
        style = ".1f" if self.judge.aim == "score" else ".2f" if self._counts_wins() else ".0%"
        return [self._cells(seat, style) for seat in range(len(self.names))]

    def _counts_wins(self) -> bool:
        """Is some part of a split too large to be read as a percentage?"""
        parts = (part for seat in range(len(self.names)) for part in self.split(seat))
        return self.judge.aim == "win" and any(abs(part) > 1.005 for part in parts)

    def _words(self, fault: Decision) -> str:
        name = move_names(self.match.after(fault.step))
        if self.judge.aim == "win" or fault.step in self.found.for_the_win:
            gain = tr("{n:more win} in 100", n=rounded(100 * fault.cost))
        elif self.match.game.low_score_wins:
            gain = tr("{n:fewer point} on average", n=rounded(fault.cost))
        else:
            gain = tr("{n:more point} on average", n=rounded(fault.cost))
        told = {"name": self.names[fault.seat], "move": name(fault.move)}
        told["better"] = name(fault.better)
        if self.judge.own.outlook:
            return tr("{name} chose “{move}”, which lost; “{better}” could still win.", **told)
        if self.judge.method == EXACT:
            return tr("{name} chose “{move}”; “{better}” gives {gain}.", gain=gain, **told)
        return tr("{name} chose “{move}”; “{better}” gives about {gain}.", gain=gain, **told)

    def _cells(self, seat: int, style: str) -> list[str]:
        """Rounded so that they still add up."""
        digits, split = 2 if self.judge.aim == "win" else 1, self.split(seat)
        start, _, skill, rivals, result = (round(float(n), digits) for n in split)
        luck = result - start - skill - rivals
        if abs(split.luck) < 1e-9:  # rounding must not invent luck
            luck, skill = 0.0, skill + luck
        parts = [_shown(part, "+" + style) for part in (luck, skill, rivals)]
        return [_shown(start, style), *parts, _shown(result, style)]


def _dearest_first(faults: dict[int, Decision]) -> list[Decision]:
    return sorted(faults.values(), key=lambda fault: (-fault.cost, fault.step))


def _shown(figure: Any, style: str) -> str:
    return numeral(format(round(float(figure), 6) + 0.0, style).replace("-", "−"))
