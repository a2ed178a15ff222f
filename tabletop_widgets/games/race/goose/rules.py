"""Goose: a race along a spiral of 63 squares, and its two variants."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Dice, Game, Move, Result, SetupError
from tabletop_widgets.engine.options import OptionName, fixed, option
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.parts.seats import put

START, USUAL, LONGEST = 0, 63, 90
PLACES = {6: "bridge", 19: "hotel", 31: "well", 42: "maze", 52: "prison", 58: "skull"}
BRIDGE, HOTEL, WELL, MAZE, PRISON, SKULL = PLACES
OPENINGS = {(3, 6): 26, (4, 5): 53}
JUMPS = {
    BRIDGE: (12, tr("{who} crosses the bridge to {to}.")),
    MAZE: (30, tr("{who} gets lost in the maze, and comes out at {to}.")),
    SKULL: (START, tr("{who} meets the skull, and starts again.")),
}
STUCK = -1  # in place of a number of turns to miss: in the well
DELAYS = {
    HOTEL: (2, tr("{who} stays at the hotel for two turns.")),
    WELL: (STUCK, tr("{who} falls into the well, and needs a 6 to get out.")),
    PRISON: (3, tr("{who} goes to prison for three turns.")),
}
UNTHROWN = -1  # in place of the square that a goose came from: before its first throw
GEESE = OptionName("geese")

Each = tuple[int, ...]  # a number for each seat
Lucky = Callable[[int], bool] | None  # hears of each red square landed on; true if that one wins


class State(NamedTuple):
    squares: tuple[int, ...]
    delays: tuple[int, ...]  # the turns that each goose must still miss; -1 in the well
    seat: int
    origins: Each = ()  # where each stood before its last move; empty unless a house rule asks


@cache
def cup(dice: int) -> Dice:
    return Dice(dice)


def free_squares(squares: Any) -> tuple[int, ...]:
    plain = [square for square in range(1, LONGEST) if square not in JUMPS | DELAYS]
    if not isinstance(squares, list | tuple | set | range) or not all(s in plain for s in squares):
        raise ValueError(
            tr("give a list of squares from 1 to 89, other than 6, 19, 31, 42, 52 and 58.")
        )
    return tuple(sorted(set(map(int, squares))))


class Goose(Game[Any, Move]):
    id = "goose"
    title = "Goose"
    other_names = tr("Game of the Goose, Snakes and Ladders")
    booklet_title = "Гусак"
    summary = "Race round the spiral, past the well, the maze and the skull."
    minutes = 10
    player_counts = range(1, 5)
    presets = {"printed": {"flights": "first", "landed_on": "retreats"}}

    overshoot = option(
        "restart",
        "A throw past the finish",
        {"restart": tr("starts again"), "bounce": tr("bounces back")},
    )
    goose_moves = option(
        "back", "A red goose sends you", {"back": tr("back"), "forward": tr("forward")}
    )
    geese = option((9, 18, 27, 37, 45, 54), "The red goose squares", free_squares, examples=[()])
    flights = option(
        "any",
        "The throws from the start that can fly",
        {"any": tr("any of them"), "first": tr("only the first")},
    )
    landed_on = option(
        "swaps",
        "A goose that is landed on",
        {"swaps": tr("changes places"), "retreats": tr("goes back")},
    )
    dice = option(2, "Dice in a throw", range(1, 4), examples=[3])
    squares = option(USUAL, "Squares to the finish", range(20, LONGEST + 1), examples=[40, 90])

    def prepare(self) -> None:
        self.reds = tuple(square for square in self.geese if square < self.squares)
        # A picture on the last square, or beyond it, is not on the board.
        self.jumps = {n: jump for n, jump in JUMPS.items() if n < self.squares}
        self.waits = {n: delay for n, delay in DELAYS.items() if n < self.squares}
        self.openings = {dice: n for dice, n in OPENINGS.items() if n < self.squares}
        beyond = [square for square in self.geese if square >= max(self.squares, USUAL)]
        if beyond or not self.can_finish():
            fields = {"n": self.squares, "geese": GEESE, "square": beyond[:1]}
            if beyond:
                raise SetupError(
                    tr("The finish is on {n}, so {geese} cannot have {square}.", **fields)
                )
            raise SetupError(
                tr("No goose can reach {n} past these red geese: give fewer {geese}.", **fields)
            )

    def can_finish(self) -> bool:
        throws = [dice for dice, _ in cup(self.dice).outcomes()]
        seen, ahead = {START}, [START]
        while ahead and self.squares not in seen:
            began = ahead.pop()
            ends = {self.travel(0, began, dice) or START for dice in throws} - seen
            seen |= ends
            ahead += sorted(ends)
        return self.squares in seen

    def start(self) -> Any:
        remembers = self.flights == "first" or self.landed_on == "retreats"
        origins = (UNTHROWN,) * self.players if remembers else ()
        return State((START,) * self.players, (0,) * self.players, 0, origins)

    def turn(self, state: Any) -> int:
        return OVER if self.squares in state.squares else CHANCE

    def thrower(self, state: State) -> int:
        return state.seat

    def chance(self, state: State) -> Dice:
        return cup(self.dice)

    def resolve(self, state: Any, dice: Throw, lucky: Lucky = None) -> Any:
        after = self.take_turn(state, dice, lucky)
        if not state.origins:
            return after
        seat, began = state.seat, state.squares[state.seat]
        # Only a retreat needs the square itself. Without it, exact odds have far fewer states.
        retreats = self.landed_on == "retreats" and self.players > 1
        moved = retreats and after.squares[seat] != began
        origin = began if moved else max(state.origins[seat], START)
        return after._replace(origins=put(state.origins, seat, origin))

    def take_turn(self, state: Any, dice: Throw, lucky: Lucky) -> Any:
        squares, delays, seat, origins = state
        began = squares[seat]
        if self.telling:
            self.say("{who} throws {dice}.", who=seat, dice=dice)
        if delays[seat] == STUCK and 6 not in dice:
            self.say("{who} stays in the well.", who=seat)
            return self.pass_dice(squares, delays, seat)
        flies = self.flights == "any" or origins[seat] == UNTHROWN
        square = self.travel(seat, began, dice, lucky, flies)
        if square is None:  # chased back, and nothing more happens
            return self.pass_dice(squares, put(delays, seat, 0), seat)
        delay = 0
        if square in self.waits:
            delay, story = DELAYS[square]
            self.say(story, who=seat, kind=PLACES[square])
        if delay != delays[seat]:
            delays = put(delays, seat, delay)
        # The maze or a bounce can bring a goose round to its own square, which it may share.
        if squares.count(square) > (1 if square == began else 0) and square != START:
            if self.landed_on == "retreats":
                return self.retreat(put(squares, seat, square), delays, seat, origins)
            return self.meet(squares, delays, seat, square)
        return self.pass_dice(put(squares, seat, square), delays, seat)

    def meet(self, squares: Each, delays: Each, seat: int, square: int) -> Any:
        """The mover ends on another goose's square."""
        other, began = squares.index(square), squares[seat]
        self.say("{who} is sent to {swapped}.", who=other, swapped=began)
        squares = put(put(squares, other, began), seat, square)
        return self.pass_dice(squares, put(delays, other, 0), seat)

    def retreat(self, squares: Each, delays: Each, seat: int, origins: Each) -> State:
        """Each goose that the mover has landed on goes back to where it came from."""
        for other, origin in enumerate(origins):
            if other != seat and squares[other] == squares[seat] != origin:
                self.say("{who} is sent back to {swapped}.", who=other, swapped=origin)
                squares, delays = put(squares, other, origin), put(delays, other, 0)
        return self.pass_dice(squares, delays, seat)

    def travel(
        self, seat: int, began: int, dice: Throw, lucky: Lucky = None, flies: bool = True
    ) -> int | None:
        """The square where a move ends, after any goose or jump; None if it is chased back."""
        square = self.walk(seat, began, dice, flies)
        visited = []
        while square in self.reds:
            if lucky and lucky(square):
                self.say(
                    "{who} meets their winning goose, and flies to {to}.", who=seat, to=self.squares
                )
                return self.squares
            if self.goose_moves == "back" or square in visited:
                self.say("A red goose chases {who} back to {to}.", who=seat, to=began, kind="goose")
                return None
            visited.append(square)
            self.say("A red goose carries {who} on.", who=seat, kind="goose")
            square = self.walk(seat, square, dice, flies)
        if square in self.jumps:
            end, story = JUMPS[square]
            self.say(story, who=seat, to=end, kind=PLACES[square])
            return end
        return square

    def walk(self, seat: int, square: int, dice: Throw, flies: bool) -> int:
        end = square + sum(dice)
        if end > self.squares and self.overshoot == "bounce":
            end = 2 * self.squares - end
            self.say(
                "{who} bounces back to {to}.",
                who=seat,
                to=end,
                walk=(square, self.squares, end),
                kind="overshoot",
            )
            return end
        if end > self.squares:
            walk = square, self.squares
            self.say(
                "{who} overshoots, and starts again.",
                who=seat,
                to=START,
                walk=walk,
                kind="overshoot",
            )
            square, end = START, end - square
        if square == START and flies and dice in self.openings:
            self.say(
                "That throw flies {who} from the start to {to}.",
                who=seat,
                to=OPENINGS[dice],
                kind="flight",
            )
            return OPENINGS[dice]
        if self.telling:
            self.say("{who} walks to {to}.", who=seat, to=end, walk=(square, end))
        return end

    def pass_dice(self, squares: Each, delays: Each, seat: int) -> State:
        seat = (seat + 1) % self.players
        while delays[seat] > 0 and self.squares not in squares:
            self.say("{who} misses a turn.", who=seat)
            delays = put(delays, seat, delays[seat] - 1)
            seat = (seat + 1) % self.players
        return State(squares, delays, seat)

    def result(self, state: State) -> Result:
        return Result(winners=(state.squares.index(self.squares),))


class Meeting(NamedTuple):
    """In Reverse Goose, the state while the mover chooses how far to push."""

    squares: Each
    delays: Each
    seat: int
    pushed: tuple[int, ...]  # the seats that were landed on
    origins: Each = ()


class ReverseGoose(Goose):
    id = "goose_reverse"
    title = "Reverse Goose"
    booklet_title = "Гусак. Зворотна гра"
    summary = "Goose, but you choose how far to push back a goose that you land on."
    player_counts = range(2, 5)
    presets = {"printed": {"flights": "first"}}

    landed_on = fixed("pushed")
    push = option(3, "The farthest that a goose may be pushed", range(1, 7))

    def meet(self, squares: Each, delays: Each, seat: int, square: int) -> Meeting:
        pushed = tuple([s for s, there in enumerate(squares) if there == square and s != seat])
        self.say("{who} lands on {whom}.", who=seat, whom=pushed)
        return Meeting(put(squares, seat, square), delays, seat, pushed)

    def turn(self, state: State | Meeting) -> int:
        return state.seat if isinstance(state, Meeting) else super().turn(state)

    def moves(self, state: Meeting) -> list[Move]:
        return [Move("push", far) for far in range(1, self.push + 1)]

    def pushed_to(self, state: Meeting, move: Move) -> int:
        return max(START, state.squares[state.seat] - move[1])

    def apply(self, state: Meeting, move: Move) -> State:
        squares, delays, seat, pushed, origins = state
        end = self.pushed_to(state, move)
        for other in pushed:
            self.say("{who} is pushed back to {to}.", who=other, to=end, walk=(squares[seat], end))
            squares, delays = put(squares, other, end), put(delays, other, 0)
        return self.pass_dice(squares, delays, seat)._replace(origins=origins)

    def why_not(self, view: Meeting, text: str) -> str:
        return tr("Push a goose back by at least 1 square, and at most {n}.", n=self.push)


class Claimed(NamedTuple):
    """The state of Winning Goose."""

    squares: Each
    delays: Each
    seat: int
    claims: tuple[int | None, ...]  # the winning geese chosen so far; None once knocked out
    origins: Each = ()


class WinningGoose(Goose):
    id = "goose_winning"
    title = "Winning Goose"
    booklet_title = "Гусак. Виграшна гра"
    summary = "Goose, but one red goose is yours: land on it and you win at once."
    minutes = 5
    player_counts = range(2, 5)

    def prepare(self) -> None:
        super().prepare()
        if len(self.reds) < self.players:
            fields = {"n": self.players, "geese": GEESE}
            raise SetupError(
                tr("Each player claims a red goose: give {n} or more {geese}.", **fields)
            )

    def start(self) -> Claimed:
        squares, delays, seat, origins = super().start()
        return Claimed(squares, delays, seat, (), origins)

    def turn(self, state: Claimed) -> int:
        return len(state.claims) if len(state.claims) < self.players else super().turn(state)

    def moves(self, state: Claimed) -> list[Move]:
        return [Move("claim", square) for square in self.reds if square not in state.claims]

    def apply(self, state: Claimed, move: Move) -> Claimed:
        self.say("{who} claims the red goose on {square}.", who=len(state.claims), square=move[1])
        return state._replace(claims=(*state.claims, move[1]))

    def resolve(self, state: Claimed, dice: Throw, lucky: Lucky = None) -> Claimed:
        claims, mover = list(state.claims), state.seat

        def landed(square: int) -> bool:
            owner = claims.index(square) if square in claims else None
            if owner is not None and owner != mover:
                self.say("{who} knocks out the winning goose of {whom}.", who=mover, whom=owner)
                claims[owner] = None
            return owner == mover

        race = State(state.squares, state.delays, mover, state.origins)
        squares, delays, seat, origins = super().resolve(race, dice, landed)
        return Claimed(squares, delays, seat, tuple(claims), origins)

    def why_not(self, view: Claimed, text: str) -> str:
        return tr("Claim a red goose that nobody else has.")
