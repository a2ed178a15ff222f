"""Halma: step and leap across the board, into the opposite camp."""

from math import floor
from random import Random
from typing import NamedTuple

from tabletop_widgets.engine import OVER, Game, Result, SetupError
from tabletop_widgets.engine.options import OptionName, option
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import Grid, bits_of, squares_of

PASS = "pass"
TRIES = 100  # of a random move, before they are all listed
# The length of each row of a camp, by its number of pieces.
CAMPS = {
    3: (2, 1),
    6: (3, 2, 1),
    10: (4, 3, 2, 1),
    13: (4, 4, 3, 2),
    15: (5, 4, 3, 2, 1),
    19: (5, 5, 4, 3, 2),
}


class State(NamedTuple):
    pink: int  # seat 0's pieces: bit n is the square game.grid.names[n]
    blue: int
    played: int  # the moves of both sides together


class Halma(Game[State, str]):
    id = "halma"
    title = "Halma"
    other_names = tr("Chinese Checkers, Corners")
    booklet_title = "Халма"
    summary = "Build ladders and leap along them, to fill the opposite corner first."
    minutes = 30
    presets = {"short": {"size": 8, "pieces": 10}}

    size = option(10, "Squares along a side", range(5, 13))
    pieces = option(19, "Pieces a side", tuple(CAMPS))
    move_limit = option(150, "Moves each, before distance decides", range(1, 1001))

    def prepare(self) -> None:
        self.grid = grid = Grid(self.size)
        last, rows = self.size - 1, CAMPS[self.pieces]
        if self.size < (least := max(row + length for row, length in enumerate(rows)) + 2):
            raise SetupError(
                tr(
                    "Camps of {n:piece} do not fit a board of {side}: "
                    "give a {size} from {least} to 12, or fewer pieces.",
                    n=self.pieces,
                    side=self.size,
                    size=OptionName("size"),
                    least=least,
                )
            )
        camp = [(row, column) for row, length in enumerate(rows) for column in range(length)]
        self.camps = (
            bits_of((last - row) * grid.stride + column for row, column in camp),
            bits_of(row * grid.stride + last - column for row, column in camp),
        )
        # Rows plus columns to the far corner, for each side and square.
        self.distances = (
            {square: row + last - column for square, (row, column) in grid.places.items()},
            {square: last - row + column for square, (row, column) in grid.places.items()},
        )
        ways = grid.directions
        self.near = {s: [s + way for way in ways if s + way in grid.places] for s in grid.places}
        self._jumps = {square: grid.jumps(square, ways) for square in grid.places}
        # A jump goes two squares, so a chain of them keeps the parity of its row and its column.
        alike = {
            square: [
                s for s, (r, c) in grid.places.items() if (r - row) % 2 == (c - column) % 2 == 0
            ]
            for square, (row, column) in grid.places.items()
        }
        self._ends = {square: [*self.near[square], *alike[square]] for square in grid.places}
        self._most_ends = max(map(len, self._ends.values()))

    def start(self) -> State:
        return State(*self.camps, 0)

    def turn(self, state: State) -> int:
        is_won = self.has_filled(state, 0) or self.has_filled(state, 1)
        return OVER if is_won or state.played == 2 * self.move_limit else state.played % 2

    def moves(self, state: State) -> list[str]:
        taken, names = set(squares_of(state.pink | state.blue)), self.grid.names
        moves = []
        for start in squares_of(state[state.played % 2]):
            steps = [end for end in self.near[start] if end not in taken]
            moves += [f"{names[start]}-{names[end]}" for end in (*steps, *self.leaps(start, taken))]
        return moves or [PASS]

    def _uniform_move(self, state: State, rng: Random) -> str:
        """Rejection sampling: try a piece and a square that it might reach, until it can."""
        own = squares_of(state[state.played % 2])
        taken = {*own, *squares_of(state[1 - state.played % 2])}
        for _ in range(TRIES if type(self) is Halma else 0):  # a variant may move otherwise
            piece, place = divmod(floor(rng.random() * len(own) * self._most_ends), self._most_ends)
            start = own[piece]
            if place >= len(self._ends[start]) or (end := self._ends[start][place]) in taken:
                continue
            if place < len(self.near[start]) or end in self.leaps(start, taken):
                return self.grid.move(start, end)
        return super()._uniform_move(state, rng)

    def apply(self, state: State, move: str) -> State:
        pink, blue, played = state
        change = 0 if move == PASS else bits_of(self.grid.read(move))
        if played % 2:
            after = State(pink, blue ^ change, played + 1)
        else:
            after = State(pink ^ change, blue, played + 1)
        if self.telling:
            self.tell(state, move, after)
        return after

    def result(self, state: State) -> Result:
        filled = tuple(seat for seat in (0, 1) if self.has_filled(state, seat))
        return Result(filled or Result.lowest([self.distance(state, s) for s in (0, 1)]).winners)

    def has_filled(self, state: State, seat: int) -> bool:
        """A rival who stays at home cannot keep a side out: its pieces help to fill the camp."""
        goal = self.camps[1 - seat]
        return (state.pink | state.blue) & goal == goal and bool(state[seat] & goal)

    def distance(self, state: State, seat: int) -> int:
        return sum(map(self.distances[seat].__getitem__, squares_of(state[seat])))

    def hops(self, square: int, taken: set[int]) -> list[int]:
        """Where one jump can land."""
        return [end for over, end in self._jumps[square] if over in taken and end not in taken]

    def leaps(self, start: int, taken: set[int]) -> dict[int, tuple[int, ...]]:
        """A shortest chain of jumps to each square that one can reach."""
        chains: dict[int, tuple[int, ...]] = {}
        queue: list[tuple[int, ...]] = [(start,)]
        for chain in queue:
            for over, end in self._jumps[chain[-1]]:
                if over in taken and end not in taken and end not in chains:
                    chains[end] = (*chain, end)
                    queue.append(chains[end])
        return chains

    def parse(self, state: State, text: str) -> str:
        """A chain may be written with every square on which it lands."""
        chain = self.grid.read(text.lower())
        if len(chain) > 2:
            taken = set(squares_of(state.pink | state.blue)) - {chain[0]}
            if all(end in self.hops(start, taken) for start, end in zip(chain, chain[1:])):
                text = self.grid.move(chain[0], chain[-1])
        return super().parse(state, text)

    def why_not(self, view: State, text: str) -> str:
        squares = self.grid.read(text)
        if squares and not view[view.played % 2] >> squares[0] & 1:
            return tr("You have no piece on {square}.", square=self.grid.names[squares[0]])
        return tr("Step to an empty square next door, or jump over one piece at a time.")

    def tell(self, before: State, move: str, after: State) -> None:
        seat = before.played % 2
        if move == PASS:
            self.say("{who} cannot move, and passes.", who=seat)
        else:
            start, end = self.grid.read(move)
            chain = self.leaps(start, set(squares_of(before.pink | before.blue))).get(end)
            route = chain or (start, end)
            told = {"who": seat, "move": move, "route": route, "n": len(route) - 1}
            self.say("{who} plays {move}, in {n:jump}." if chain else "{who} plays {move}.", **told)
        if filled := [side for side in (0, 1) if self.has_filled(after, side)]:
            self.say("The camp that {who} was heading for is full.", who=filled)
        elif self.turn(after) == OVER:
            self.say("The moves have run out, so the shorter distance wins.")
            for side in (0, 1):
                self.say("{who} has a distance of {n}.", who=side, n=self.distance(after, side))
