"""A Nash equilibrium of a small game with hidden cards, by the sequence-form linear program."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import floor, log10
from typing import Any, NamedTuple

from tabletop_widgets.analysis.graph.arrays import Array
from tabletop_widgets.analysis.graph.sequence_form import SequenceForm
from tabletop_widgets.analysis.limits import Budget, Imprecise, TooLarge
from tabletop_widgets.analysis.stats import display
from tabletop_widgets.analysis.stats.figures import position
from tabletop_widgets.engine import SetupError

from . import decisions
from .aims import Aim
from .maximin import Behaviour, Program

MAX_NODES = 500_000
MAX_EXACT = 400  # sequences of both seats, for a solve in fractions
TOLERANCE = 1e-7  # of the smallest stake


class _Answer(NamedTuple):
    behaviours: list[Behaviour]
    value: float
    gap: float
    doubt: float  # the gap, and what rounding may have hidden of it


def _solve(aim: Aim, program: Program, budget: Budget) -> _Answer:
    """The first answer that best replies confirm: from floats, or else from fractions."""
    form, tried = program.form, []
    for answer in _in_floats(program, budget):
        if answer.doubt <= TOLERANCE * program.unit:
            return answer
        tried.append(answer)
    if sum(form.sizes) <= MAX_EXACT:
        with suppress(TooLarge):
            return _in_fractions(aim, form, budget)
    if not tried and program.largest <= 1e6 * program.unit:
        raise TooLarge(f"its hidden cards were not solved in {budget.seconds / 2:g} seconds")
    for answer in tried:
        if answer.doubt <= TOLERANCE * min(abs(answer.value), 1000 * program.unit):
            return answer
    raise Imprecise(
        f"its stakes range from {program.unit:.3g} to {program.largest:.3g}, which floats cannot "
        f"settle, and fractions are limited to {MAX_EXACT} sequences of moves "
        f"and {budget.seconds:g} seconds"
    )


def _in_fractions(aim: Aim, form: SequenceForm, budget: Budget) -> _Answer:
    exact = SequenceForm(form.game, form.start, form.most, is_exact=True)
    for _ in exact.explore():
        budget.check_time()
    program = Program(aim, exact)
    return _checked(program, [program.in_fractions(seat, budget) for seat in (0, 1)])


def _in_floats(program: Program, budget: Budget) -> Iterator[_Answer]:
    """Solve in floats, on a coarse and a fine scale, since the solver's tolerances are absolute."""
    coarse = abs(program.gains[0]).max() or 1.0
    for scale in coarse, min(coarse, program.unit) / 1000:
        if (seconds := (budget.seconds - budget.spent) / 2) <= 0:
            return
        first = program.in_floats(0, scale, seconds)
        if first is not None and (second := program.in_floats(1, scale, seconds)) is not None:
            yield _checked(program, [first, second])


def _checked(program: Program, plans: list[Array]) -> _Answer:
    behaviours = [program.behaviour(seat, plans) for seat in (0, 1)]
    played = [program.plan(seat, behaviours[seat]) for seat in (0, 1)]
    gap, form = program.gap(played), program.form
    forgets = any(len(behaviours[seat]) < len(form.infosets[seat]) for seat in (0, 1))
    allowed = TOLERANCE * program.unit if form.is_exact else 1e-5 * program.largest
    if forgets and gap > program.gap(plans) + allowed:
        raise SetupError(
            f"Best play at {form.game.title} needs a memory of things that its state forgets. "
            "Keep the moves so far in the state, so that a seat's view shows them."
        )
    return _Answer(behaviours, program.value(played), gap, gap + program.rounding(played))


class Equilibrium:
    """Play that no opponent can beat on average. It may mix its moves at random.

    `value` is for seat 0. `exploitability` is what a perfect opponent would gain against it,
    averaged over the seats.
    """

    method = "numerical"

    def __init__(self, aim: Aim, form: SequenceForm, seconds: float | None = None) -> None:
        program = Program(aim, form)
        answer = _solve(aim, program, Budget(seconds=seconds))
        self.game, self.aim, self._unit = aim.game, aim.name, program.unit
        self.value, self.exploitability = answer.value, answer.gap / aim.game.players
        self._chances = [
            {view: {move: float(p) for move, p in row.items()} for view, row in behaviour.items()}
            for behaviour in answer.behaviours
        ]

    def move_chances(self, state: Any) -> dict[Any, float]:
        """How often each move is played, in a state or a match, from what its seat can see."""
        game, state = position(self.game, state)
        if (seat := game.turn(state)) < 0:
            raise SetupError("Nobody has a move to choose in that position.")
        return dict(self.chances_in(game.view(state, seat), seat))

    def chances_in(self, view: Any, seat: int) -> dict[Any, float]:
        """The same, given the seat's view."""
        if view not in self._chances[seat]:
            raise SetupError("That position does not follow from the one that was solved.")
        return self._chances[seat][view]

    def strategy(self, seat: Any) -> Any:
        """A move, drawn by its chances. Pass it wherever a strategy is wanted."""
        *others, (last, _) = [m for m in self.chances_in(seat.view, seat.number).items() if m[1]]
        left = 1.0
        for move, chance in others:  # by comparisons, which `tw.odds` can follow
            if seat.rng.random() < chance / left:
                return move
            left -= chance
        return last

    @cached_property
    def frame(self) -> Any:
        """A row for each view in which a seat decides, with the chance of each move."""
        rows = [
            (view, seat, max(chances, key=chances.__getitem__), chances)
            for seat, views in enumerate(self._chances)
            for view, chances in views.items()
        ]
        return decisions.frame_of(self.game, rows)

    def plot(self, x: str, y: str, ax: Any = None, **fixed: Any) -> Any:
        """The likeliest move over two fields of `frame`. Other keywords fix other fields."""
        return decisions.plot(self.frame, x, y, ax, fixed)

    def __repr__(self) -> str:
        what = "mean score" if self.aim == "score" else "chance to win"
        value = display.number(round(self.value, 6 - floor(log10(self._unit))) + 0.0)
        return f"{self.game.title}, equilibrium (numerical): seat 0's {what} is {value}"
