"""Peg Solitaire: jump pieces over one another until one is left."""

from functools import cache
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Result, SetupError, option
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import Grid, bits_of, squares_of

GRID = Grid(7)
CROSS = bits_of(s for s, (row, column) in GRID.places.items() if 1 < row < 5 or 1 < column < 5)
BOARDS = {"english": CROSS, "french": CROSS | bits_of(GRID.read("b2 f2 b6 f6"))}
# Three colours in diagonal stripes, one way and the other. A straight jump touches all three.
STRIPES = [
    [bits_of(s for s, (r, c) in GRID.places.items() if (r + way * c) % 3 == n) for n in range(3)]
    for way in (1, -1)
]


class State(NamedTuple):
    pegs: int  # a set of holes: bit 8 * row + column, from the top left


def hole_name(name: Any) -> str:
    if not isinstance(name, str) or name.strip().lower() not in GRID.named:
        raise ValueError(tr("give a letter from a to g and a number from 1 to 7, such as 'd4'."))
    return name.strip().lower()


def _parities(pegs: int) -> tuple[int, ...]:
    return tuple((pegs & (a | other)).bit_count() % 2 for a, *others in STRIPES for other in others)


@cache
def _lone_parities(holes: int) -> set[tuple[int, ...]]:
    return {_parities(1 << hole) for hole in squares_of(holes)}


class PegSolitaire(Game[State, str]):
    id = "peg_solitaire"
    title = "Peg Solitaire"
    other_names = tr("Solitaire, Solo Noble, Hi-Q")
    booklet_title = "Солітер"
    summary = "Jump the pieces off the board, until only one is left."
    minutes = 10
    players = 1
    low_score_wins = True

    board = option(
        "english",
        "The board and its holes",
        {"english": tr("English, 33 holes"), "french": tr("French, 37 holes")},
    )
    diagonal = option(True, "Pieces may jump diagonally")
    empty = option("d4", "The hole that starts empty", hole_name, examples=["c1"])
    winnable = option(False, "A random start that is known to be winnable")

    def prepare(self) -> None:
        self.holes = holes = BOARDS[self.board]
        if not holes >> GRID.named[self.empty] & 1:
            raise SetupError(
                tr(
                    "The {board} board has no hole at {hole}: "
                    "give one in columns c to e, or in rows 3 to 5.",
                    board=tr("english" if self.board == "english" else "french"),
                    hole=quoted(self.empty),
                )
            )
        if self.winnable and self.empty != "d4":
            raise SetupError(tr("Choose either the empty hole or a random start, and not both."))
        self.ways = GRID.directions if self.diagonal else GRID.straights
        # Each jump by its text: the three holes that it changes, and the two that must be full.
        self.jumps = {
            GRID.move(start, end): (bits_of((start, over, end)), bits_of((start, over)))
            for start in squares_of(holes)
            for over, end in GRID.jumps(start, self.ways)
            if holes >> over & holes >> end & 1
        }

    def start(self) -> State:
        return State(self.holes) if self.winnable else self._without(self.empty)

    def _without(self, hole: str) -> State:
        return State(self.holes ^ 1 << GRID.named[hole])

    def chance(self, state: State) -> Dice:
        """On both boards, straight jumps can win from every start that the colours allow."""
        holes = (GRID.names[square] for square in squares_of(self.holes))
        lone = _lone_parities(self.holes)
        return Dice(1, [hole for hole in holes if _parities(self._without(hole).pegs) in lone])

    def thrower(self, state: State) -> None:
        return None

    def resolve(self, state: State, outcome: tuple[str]) -> State:
        self.say("The hole {hole} starts empty. This start can be won.", hole=outcome[0])
        return self._without(outcome[0])

    def turn(self, state: State) -> int:
        pegs, free = state.pegs, self.holes ^ state.pegs
        if not free:
            return CHANCE
        for way in self.ways:
            if way > 0 and pegs >> way & (pegs & free >> 2 * way | free & pegs >> 2 * way):
                return 0
        return OVER

    def moves(self, state: State) -> list[str]:
        pegs = state.pegs
        return [move for move, (three, two) in self.jumps.items() if pegs & three == two]

    def apply(self, state: State, move: str) -> State:
        after = State(state.pegs ^ self.jumps[move][0])
        if self.telling:
            left, route = after.pegs.bit_count(), tuple(GRID.read(move))
            self.say("{who} jumps {move}, leaving {n}.", who=0, move=move, n=left, route=route)
            if left > 1 and self.turn(after) == OVER:
                self.say("No piece can jump now.")
        return after

    def colours_allow_one(self, state: State) -> bool:
        """False where no play can leave one piece.

        A straight jump turns each colour's count from odd to even or back, so their sums keep.
        """
        return self.diagonal or _parities(state.pegs) in _lone_parities(self.holes)

    def result(self, state: State) -> Result:
        left = state.pegs.bit_count()
        return Result(winners=(0,) if left == 1 else (), scores=(left,))

    def why_not(self, view: State, text: str) -> str:
        return tr(
            "A piece jumps over its neighbour into the empty hole behind, along {lines}.",
            lines=tr("a row, a column or a diagonal" if self.diagonal else "a row or a column"),
        )
