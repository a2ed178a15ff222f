"""Goose: a race along a spiral of 63 squares."""

from typing import Any, NamedTuple

from ....engine import CHANCE, OVER, Dice, Game, Result, option
from ....parts.seats import put

START, FINISH = 0, 63
BRIDGE, HOTEL, WELL, MAZE, PRISON, SKULL = 6, 19, 31, 42, 52, 58
OPENINGS = {(3, 6): 26, (4, 5): 53}
JUMPS = {
    BRIDGE: (12, "{who} crosses the bridge to {to}."),
    MAZE: (30, "{who} gets lost in the maze, and comes out at {to}."),
    SKULL: (START, "{who} meets the skull, and starts again."),
}
STUCK = -1  # in place of a number of turns to miss: in the well
DELAYS = {
    HOTEL: (2, "{who} stays at the hotel for two turns."),
    WELL: (STUCK, "{who} falls into the well, and needs a 6 to get out."),
    PRISON: (3, "{who} goes to prison for three turns."),
}
TWO_DICE = Dice(2)


class State(NamedTuple):
    squares: tuple[int, ...]
    delays: tuple[int, ...]  # the turns that each goose must still miss, or STUCK
    seat: int


def free_squares(squares: Any) -> tuple[int, ...]:
    plain = set(range(1, FINISH)) - JUMPS.keys() - DELAYS.keys()
    if not isinstance(squares, list | tuple | set | range) or not plain.issuperset(squares):
        raise ValueError(
            "give a list of squares from 1 to 62, other than 6, 19, 31, 42, 52 and 58."
        )
    return tuple(sorted(set(map(int, squares))))


class Goose(Game):
    id = "goose"
    title = "Goose"
    booklet_title = "Гусак"
    summary = "Race round the spiral, past the well, the maze and the skull."
    minutes = 10
    player_counts = range(1, 5)

    overshoot = option("restart", "A throw past 63", ("restart", "bounce"))
    goose_moves = option("back", "A red goose sends you", ("back", "forward"))
    geese = option((9, 18, 27, 37, 45, 54), "The red goose squares", free_squares, examples=[()])

    def start(self) -> State:
        return State((START,) * self.players, (0,) * self.players, 0)

    def turn(self, state: State) -> int:
        return OVER if FINISH in state.squares else CHANCE

    def thrower(self, state: State) -> int:
        return state.seat

    def chance(self, state: State) -> Dice:
        return TWO_DICE

    def resolve(self, state: State, dice: tuple[int, int]) -> State:
        squares, delays, seat = state
        began = squares[seat]
        self.say("{who} throws {dice}.", who=seat, dice=dice)
        if delays[seat] == STUCK and 6 not in dice:
            self.say("{who} stays in the well.", who=seat)
            return self.pass_dice(squares, delays, seat)
        square = self.travel(seat, began, dice)
        if square == began:
            return self.pass_dice(squares, put(delays, seat, 0), seat)
        delay = 0
        if square in DELAYS:
            delay, story = DELAYS[square]
            self.say(story, who=seat)
        if square != START and square in squares:
            other = squares.index(square)
            self.say("{who} is sent to {swapped}.", who=other, swapped=began)
            squares, delays = put(squares, other, began), put(delays, other, 0)
        return self.pass_dice(put(squares, seat, square), put(delays, seat, delay), seat)

    def travel(self, seat: int, began: int, dice: tuple[int, int]) -> int:
        """The square where a move ends, after any goose or jump."""
        square = self.walk(seat, began, dice)
        visited = []
        while square in self.geese:
            if self.goose_moves == "back" or square in visited:
                self.say("A red goose chases {who} back to {to}.", who=seat, to=began)
                return began
            visited.append(square)
            self.say("A red goose carries {who} on.", who=seat)
            square = self.walk(seat, square, dice)
        if square in JUMPS:
            square, story = JUMPS[square]
            self.say(story, who=seat, to=square)
        return square

    def walk(self, seat: int, square: int, dice: tuple[int, int]) -> int:
        end = square + dice[0] + dice[1]
        if end > FINISH and self.overshoot == "bounce":
            end = 2 * FINISH - end
            self.say("{who} bounces back to {to}.", who=seat, to=end, walk=(square, FINISH, end))
            return end
        if end > FINISH:
            self.say(
                "{who} overshoots, and starts again.", who=seat, to=START, walk=(square, FINISH)
            )
            square, end = START, end - square
        if square == START and dice in OPENINGS:
            self.say("That throw flies {who} from the start to {to}.", who=seat, to=OPENINGS[dice])
            return OPENINGS[dice]
        self.say("{who} walks to {to}.", who=seat, to=end, walk=(square, end))
        return end

    def pass_dice(self, squares: tuple[int, ...], delays: tuple[int, ...], seat: int) -> State:
        seat = (seat + 1) % self.players
        while delays[seat] > 0 and FINISH not in squares:
            self.say("{who} misses a turn.", who=seat)
            delays = put(delays, seat, delays[seat] - 1)
            seat = (seat + 1) % self.players
        return State(squares, delays, seat)

    def result(self, state: State) -> Result:
        return Result(winners=(state.squares.index(FINISH),))
