"""Five in a Row: place pieces in turn, and be the first to make a line."""

from typing import NamedTuple

from tabletop_widgets.engine import OVER, Game, Result, SetupError
from tabletop_widgets.engine.options import OptionName, option
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import Grid, squares_of


class State(NamedTuple):
    pink: int  # seat 0's pieces: bit n is the square game.grid.names[n]
    blue: int
    seat: int  # whose turn it is, or OVER


class FiveInARow(Game[State, str]):
    id = "five_in_a_row"
    title = "Five in a Row"
    other_names = tr("Gomoku, Noughts and Crosses, Tic-Tac-Toe")
    booklet_title = "5 у ряд"
    summary = "Line up five of your pieces before your rival does."
    minutes = 10
    presets = {tr("noughts and crosses"): {"size": 3, "line": 3}}
    can_draw = True

    size = option(10, "Squares along a side", range(3, 16), examples=[5])
    line = option(5, "Pieces in a winning line", range(3, 16))

    def prepare(self) -> None:
        if self.line > self.size:
            raise SetupError(
                tr(
                    "A line of {length} does not fit a board of {side}: "
                    "give a {line} from 3 to {side}, or a {size} from {length} to 15.",
                    length=self.line,
                    side=self.size,
                    line=OptionName("line"),
                    size=OptionName("size"),
                )
            )
        self.grid = Grid(self.size)
        self.ways = [way for way in self.grid.directions if way > 0]
        self._squares = [(1 << square, name) for square, name in self.grid.names.items()]

    def start(self) -> State:
        return State(0, 0, 0)

    def turn(self, state: State) -> int:
        return state.seat

    def moves(self, state: State) -> list[str]:
        taken = state.pink | state.blue
        return [name for square, name in self._squares if not taken & square]

    def apply(self, state: State, move: str) -> State:
        pink, blue, seat = state
        square = self.grid.named[move]
        self.say("{who} plays {move}.", who=seat, move=move, route=(square,))
        if seat:
            blue |= 1 << square
        else:
            pink |= 1 << square
        if self.has_line(blue if seat else pink):
            self.say("{who} has {n} in a row.", who=seat, n=self.line)
        elif pink | blue == self.grid.all:
            self.say("The board is full.")
        else:
            return State(pink, blue, 1 - seat)
        return State(pink, blue, OVER)

    def result(self, state: State) -> Result:
        return Result(winners=tuple(seat for seat in (0, 1) if self.has_line(state[seat])))

    def why_not(self, view: State, text: str) -> str:
        if text in self.grid.named:
            return tr("Square {square} is taken.", square=text)
        return tr("Name an empty square by its letter and number.")

    def has_line(self, pieces: int) -> bool:
        return any(self.line_starts(pieces, way) for way in self.ways)

    def line_starts(self, pieces: int, way: int) -> int:
        """The squares from which a whole line of these pieces runs that way."""
        for _ in range(self.line - 1):
            if not (pieces := pieces & pieces >> way):
                break
        return pieces

    def lines(self, pieces: int) -> list[tuple[int, int]]:
        """The two ends of each whole line."""
        return [
            (start, start + way * (self.line - 1))
            for way in self.ways
            for start in squares_of(self.line_starts(pieces, way))
        ]
