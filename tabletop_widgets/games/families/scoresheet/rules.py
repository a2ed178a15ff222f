"""Score-sheet games: throw, keep, and fill one row a turn. The solver works from the rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, SetupError, Subset, option
from tabletop_widgets.engine.gametype import Structure
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Cup, Throw, keep_dice, throw_cup, why_not_keep
from tabletop_widgets.parts.seats import SOLO_OR_MANY, put

Sheet = tuple[int | None, ...]  # the points in each row; None while it is open
FILLED = tr("That row is already filled.")


@dataclass(frozen=True)
class Row:
    """A row of a score sheet. Its move is its name, in lower case.

    `score(dice)` gives its points. Rows marked `upper` count toward the bonus. A row that is
    `against` another is scored by `score(dice, points)`, with that row's points, or 0 while it is
    open. A row with no `score` repeats the best that the dice would earn in a filled row.

    >>> tw.Row("Sixes", lambda dice: 6 * dice.count(6), upper=True).score((1, 2, 6, 6, 6))
    18
    """

    name: str
    score: Callable[..., int] | None = None
    upper: bool = False
    against: str = ""
    help: str = ""


class State(NamedTuple):
    sheets: tuple[Sheet, ...]  # each seat's points in the rows game.names; None if open
    seat: int
    cup: Cup


_RULES = ("start", "turn", "chance", "resolve", "moves", "apply", "result")
_SCORING = ("points", "total", "upper", "bonus_of")


class ScoreSheet(Game[State, Any], structure=Structure("score_sheet", _RULES + _SCORING)):
    """A game that needs only its `rows`, and a `bonus` for upper rows that reach `bonus_at`.

    >>> class Tiny(tw.ScoreSheet):
    ...     players, dice, throws = 1, 2, 1
    ...     rows = [tw.Row("Total", sum), tw.Row("Highest", max)]
    >>> tw.Match(Tiny()).moves()
    ['total', 'highest']
    """

    player_counts = SOLO_OR_MANY
    rows: Sequence[Row] = ()
    dice: int = 5
    faces: Sequence[Any] = range(1, 7)
    _kept: type[Throw] = tuple
    throws = option(3, "Throws in a turn", range(1, 6))
    bonus: int = 0
    bonus_at: int = 0

    def prepare(self) -> None:
        self.names = [row.name.casefold() for row in self.rows]
        if not self.names or len(set(self.names)) < len(self.names):
            raise SetupError(
                tr("{game} needs `rows`: a list of tw.Row with different names.", game=self.title)
            )
        for row in self.rows:
            if row.against and row.against.casefold() not in self.names:
                names = {"row": row.name, "other": repr(row.against)}
                raise SetupError(tr("{row} is against {other}, which is no row.", **names))
        self.cups = [Dice(count, self.faces) for count in range(self.dice + 1)]

    def start(self) -> State:
        blank: Sheet = (None,) * len(self.rows)
        return State((blank,) * self.players, 0, Cup.full(self.dice, self.throws))

    def turn(self, state: State) -> int:
        if None not in state.sheets[-1]:
            return OVER
        return CHANCE if state.cup.loose else state.seat

    def thrower(self, state: State) -> int | None:
        return state.seat if state.cup.throws == self.throws else None

    def chance(self, state: State) -> Dice:
        return self.cups[state.cup.loose]

    def resolve(self, state: State, throw: Throw) -> State:
        return State(state.sheets, state.seat, throw_cup(self, state.seat, state.cup, throw))

    def moves(self, state: State) -> list[Any]:
        sheet = state.sheets[state.seat]
        return [*(n for n, points in zip(self.names, sheet) if points is None), *state.cup.keeps()]

    def apply(self, state: State, move: Any) -> State:
        sheets, seat, cup = state
        if isinstance(move, Subset):
            return State(sheets, seat, keep_dice(self, seat, cup, move, self._kept))
        row = self.names.index(move)
        points = self.points(row, cup.dice, sheets[seat])
        sheet = put(sheets[seat], row, points)
        told = {"who": seat, "points": points, "row": self.rows[row].name}
        self.say(
            "{who} scores {points} in {row}." if points else "{who} strikes out {row}.", **told
        )
        if self.telling and self.bonus_of(sheet) > self.bonus_of(sheets[seat]):
            self.say("{who} earns the bonus of {bonus}.", who=seat, bonus=self.bonus)
        following = (seat + 1) % self.players
        return State(put(sheets, seat, sheet), following, Cup.full(self.dice, self.throws))

    def result(self, state: State) -> Result:
        return Result.highest([self.total(sheet) for sheet in state.sheets])

    def why_not(self, view: State, text: str) -> str | None:
        return FILLED if text in self.names else why_not_keep(view.cup, text)

    def points(self, index: int, dice: Throw, sheet: Sheet) -> int:
        """What the dice would earn in a row of this sheet."""
        row = self.rows[index]
        if row.score is None:
            filled = (i for i, r in enumerate(self.rows) if r.score and sheet[i] is not None)
            return max((self.points(i, dice, sheet) for i in filled), default=0)
        if row.against:
            return int(row.score(dice, sheet[self.names.index(row.against.casefold())] or 0))
        return int(row.score(dice))

    def upper(self, sheet: Sheet) -> int:
        return sum(points or 0 for row, points in zip(self.rows, sheet) if row.upper)

    def bonus_of(self, sheet: Sheet) -> int:
        return self.bonus if self.upper(sheet) >= self.bonus_at else 0

    def total(self, sheet: Sheet) -> int:
        return sum(filter(None, sheet)) + self.bonus_of(sheet)
