"""Wolf and Sheep: a flock that can only advance tries to pen a wolf that goes any way."""

from typing import NamedTuple

from tabletop_widgets.engine import OVER, Game, Result, option
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import LIGHT, Grid, bits_of, squares_of

SHEEP, WOLF = 0, 1
OUTSIDE = -1  # the wolf's square, until it has chosen one


class State(NamedTuple):
    sheep: int  # a set: bit n is the square game.grid.names[n]
    wolf: int  # its square's n
    seat: int


class WolfAndSheep(Game[State, str]):
    id = "wolf_and_sheep"
    title = "Wolf and Sheep"
    other_names = tr("Fox and Hounds")
    booklet_title = "Вовк і вівці"
    summary = "Pen the wolf with your flock, or slip past the sheep as the wolf."
    minutes = 5

    size = option(10, "Squares along a side, with half as many sheep", (6, 8, 10))

    def prepare(self) -> None:
        self.grid = grid = Grid(self.size, LIGHT)
        self.fold = grid.rows(-1)  # where the sheep start, and the wolf wants to be
        # Downward first, since a search does best to try the wolf's advances early.
        ways = grid.diagonals[::-1]
        ends = {s: [s + way for way in ways if s + way in grid.places] for s in grid.places}
        self.around = {start: bits_of(near) for start, near in ends.items()}
        self._prowls = {s: [(1 << e, grid.move(s, e)) for e in near] for s, near in ends.items()}
        self._prowls[OUTSIDE] = [(1 << s, grid.names[s]) for s in squares_of(grid.rows(0))]
        self._advances = {s: [m for m in self._prowls[s] if m[0] < 1 << s] for s in ends}
        self._ends = {
            move: (start, end.bit_length() - 1)
            for start, moves in self._prowls.items()
            for end, move in moves
        }

    def start(self) -> State:
        return State(self.fold, OUTSIDE, WOLF)

    def turn(self, state: State) -> int:
        sheep, wolf, seat = state
        if seat == WOLF:
            return WOLF if wolf == OUTSIDE or self.around[wolf] & ~sheep else OVER
        ahead = (sheep >> self.size | sheep >> self.size + 2) & self.grid.all
        return SHEEP if ahead & ~(sheep | 1 << wolf) and not self.fold >> wolf & 1 else OVER

    def moves(self, state: State) -> list[str]:
        sheep, wolf, seat = state
        if seat == WOLF:
            return [move for end, move in self._prowls[wolf] if not sheep & end]
        taken, advances = sheep | 1 << wolf, self._advances
        rear_first = reversed(squares_of(sheep))
        return [move for one in rear_first for end, move in advances[one] if not taken & end]

    def apply(self, state: State, move: str) -> State:
        sheep, wolf, seat = state
        start, end = self._ends[move]
        if seat == WOLF:
            after = State(sheep, end, SHEEP)
        else:
            after = State(sheep ^ 1 << start ^ 1 << end, wolf, WOLF)
        if self.telling:
            self.tell(move, after)
        return after

    def result(self, state: State) -> Result:
        return Result(winners=(1 - state.seat,))  # every ending favours the side that just moved

    def tell(self, move: str, after: State) -> None:
        route = tuple(self.grid.read(move))
        facts = {"who": 1 - after.seat, "move": move, "route": route}
        self.say("{who} plays {move}." if route[1:] else "{who} puts the wolf on {move}.", **facts)
        if self.fold >> after.wolf & 1:
            self.say("The wolf is in the sheepfold.")
        elif self.turn(after) == OVER:
            self.say("The wolf is trapped." if after.seat == WOLF else "No sheep can move.")

    def why_not(self, view: State, text: str) -> str:
        if view.wolf == OUTSIDE:
            return tr("The wolf starts on a light square of its own row, by the forest.")
        if view.seat == WOLF:
            return tr("The wolf steps diagonally to an empty square. It cannot jump.")
        return tr("A sheep steps diagonally forward to an empty square. It cannot go back.")
