"""Draughts on the board of 100 squares, and the give-away game of one man against twenty."""

import re
from typing import Any

from tabletop_widgets.engine import OVER, Game, Result, SetupError
from tabletop_widgets.engine.errors import AmbiguousMove, IllegalMove, MalformedMove, quoted
from tabletop_widgets.engine.moves import with_choices
from tabletop_widgets.engine.options import OptionName, fixed, option
from tabletop_widgets.i18n import joined, listed, tr
from tabletop_widgets.parts.grid import DARK, LIGHT, squares_of

from .board import BLUE, PINK, Board, Play, State
from .fen import read_fen, standard_fen, write_fen

LONGEST_WAIT = 500
UNPLACED = -1  # in place of the count of quiet moves: the lone man is not on the board yet
_MOVE = re.compile(r"[0-9]{1,2}(?:(?:\s*[-–—x×:]\s*|\s+)[0-9]{1,2})+")


class Draughts(Game[State, Any]):
    id = "draughts"
    title = "Draughts"
    other_names = tr("Checkers")
    booklet_title = "Шашки"
    summary = "Jump your rival's men, crown flying kings, and leave them no move."
    minutes = 30
    presets = {"short": {"rows": 2}, "international": {"longest_capture": True}}
    can_draw = True
    notation = ".pdn"
    board = Board(DARK)

    longest_capture = option(False, "You must take as many pieces as you can")
    rows = option(4, "Rows of men at the start", range(1, 5))
    draw_after = option(
        25, "Moves each, by kings alone and with no capture, that draw", range(1, LONGEST_WAIT + 1)
    )
    fen = option("", "A position to start from, as FEN", standard_fen, examples=["B:WK46,28:BK5,9"])

    def prepare(self) -> None:
        if self.fen and self.rows != type(self).rows:
            both = {"fen": OptionName("fen"), "rows": OptionName("rows")}
            raise SetupError(
                tr("{fen} and {rows} both set up the board: give only one of them.", **both)
            )

    def start(self) -> State:
        if self.fen:
            return read_fen(self.fen)
        grid = self.board.grid
        return State(grid.rows(*range(-self.rows, 0)), grid.rows(*range(self.rows)), 0, PINK)

    def turn(self, state: State) -> int:
        goes_on = state.quiet < 2 * self.draw_after and self.board.can_move(state)
        return state.seat if goes_on else OVER

    def moves(self, state: State) -> list[Any]:
        return self.board.captures(state, self.longest_capture) or self.board.steps(state)

    def apply(self, state: State, move: Play) -> State:
        pink, blue, kings, seat, quiet = state
        start, end, taken = 1 << move.start, 1 << move.end, move.taken
        if kings & start:
            kings, quiet = kings ^ start ^ end, quiet + 1
        else:
            kings, quiet = kings | end & self.board.far_rows[seat], 0
        if taken:
            kings, quiet = kings & ~taken, 0
        if seat:
            pink, blue = pink ^ taken, blue ^ start ^ end
        else:
            pink, blue = pink ^ start ^ end, blue ^ taken
        after = State(pink, blue, kings, 1 - seat, quiet)
        if self.telling:
            self.tell(state, move, after)
        return after

    def result(self, state: State) -> Result:
        return Result() if self.board.can_move(state) else Result(winners=(1 - state.seat,))

    def fen_of(self, state: State) -> str:
        """A position as FEN.

        >>> game = tw.game("draughts", rows=1)
        >>> game.fen_of(game.start())
        'W:W46,47,48,49,50:B1,2,3,4,5'
        """
        return write_fen(state)

    def tell(self, before: State, move: Play, after: State) -> None:
        victims = tuple(squares_of(move.taken))
        facts = {"who": before.seat, "move": str(move), "route": move.routes[0], "victims": victims}
        if victims:
            self.say("{who} plays {move}, and takes {n:piece}.", n=len(victims), **facts)
        else:
            self.say("{who} plays {move}.", **facts)
        if after.kings >> move.end & 1 and not before.kings >> move.start & 1:
            self.say(
                "The man on {square} becomes a king.",
                square=self.board.grid.names[move.end],
                kind="king",
            )
        if not after[after.seat]:
            self.say("{who} has no piece left.", who=after.seat)
        elif not self.board.can_move(after):
            self.say("{who} cannot move.", who=after.seat)
        elif self.turn(after) == OVER:
            self.say("Only kings have moved for {n:move} each, with no capture.", n=self.draw_after)

    def parse(self, state: State, text: str) -> Any:
        """A move in its short form, or with some or all of the squares in between."""
        moves = self.moves(state)
        if text in moves:
            return moves[moves.index(text)]
        if len(fits := self.fitting(state, text)) == 1:
            return fits[0]
        if fits:
            fields = {"text": quoted(text), "moves": listed(map(repr, fits), "or")}
            raise AmbiguousMove(tr("{text} fits several captures: play {moves}.", **fields))
        reason = self.objection(state, self.spelled(text), _jumps(text))
        raise IllegalMove(with_choices(reason, moves))

    def fitting(self, state: State, text: str) -> list[Play]:
        """The legal moves that a text may mean."""
        squares = self.spelled(text)
        moves = [move for move in self.moves(state) if move.taken or not _jumps(text)]
        return [move for move in moves if squares in move.routes] or [
            move for move in moves if any(_follows(route, squares) for route in move.routes)
        ]

    def spelled(self, text: str) -> tuple[int, ...]:
        """The squares that a move names."""
        named = self.board.grid.named
        numbers = [number.removeprefix("0") for number in re.findall("[0-9]+", text)]
        if not _MOVE.fullmatch(text.strip().lower()) or not all(n in named for n in numbers):
            advice = tr("Name squares from 1 to 50, as in '32-28', or '28x19' for a capture.")
            raise MalformedMove(joined([tr("{text} is not a move.", text=quoted(text)), advice]))
        return tuple(named[number] for number in numbers)

    def objection(self, state: State, squares: tuple[int, ...], jumps: bool) -> str:
        """The rule that forbids a move through these squares."""
        start, end, names = squares[0], squares[-1], self.board.grid.names
        if not state[state.seat] >> start & 1:
            return tr("You have no piece on {square}.", square=names[start])
        if end != start and (state.pink | state.blue) >> end & 1:
            return tr("Square {square} is not empty.", square=names[end])
        if captures := self.board.captures(state):
            routes = [route for move in captures for route in move.routes]
            if any(_follows(route, squares) for route in routes):
                return tr("You must take as many pieces as you can.")
            if any(route[: len(squares)] == squares for route in routes):
                return tr("A capture must go on while it can.")
            if state.kings >> start & 1 and jumps and any(route[0] == start for route in routes):
                return tr(
                    "A king takes one piece a jump, and must land where it can capture again."
                )
            return tr("You must capture, by jumping a rival piece to an empty square behind it.")
        if jumps:
            return tr("There is nothing to capture.")
        if state.kings >> start & 1:
            return tr("A king slides along one diagonal, over empty squares.")
        return tr("A man steps one square diagonally forward.")


class OneAgainstAll(Draughts):
    id = "one_against_all"
    title = "One Against All"
    other_names = tr("Giveaway Checkers")
    booklet_title = "Один проти всіх"
    summary = "One man faces twenty, and whoever gives everything away wins."
    minutes = 10
    presets = {}
    notation = ""
    board = Board(LIGHT)

    fen = fixed("")

    def start(self) -> State:
        return State(super().start().pink, 0, 0, BLUE, UNPLACED)

    def turn(self, state: State) -> int:
        return BLUE if state.quiet == UNPLACED else super().turn(state)

    def moves(self, state: State) -> list[Any]:
        return ["1", "2", "3", "4", "5"] if state.quiet == UNPLACED else super().moves(state)

    def apply(self, state: State, move: Any) -> State:
        if state.quiet != UNPLACED:
            return super().apply(state, move)
        square = self.board.grid.named[move]
        self.say("{who} starts on {square}.", who=BLUE, square=move, route=(square,))
        return State(state.pink, 1 << square, 0, PINK)

    def result(self, state: State) -> Result:
        return Result() if self.board.can_move(state) else Result(winners=(state.seat,))

    def parse(self, state: State, text: str) -> Any:
        return (Game if state.quiet == UNPLACED else Draughts).parse(self, state, text)

    def why_not(self, view: State, text: str) -> str:
        return tr("Blue first chooses a square on its own back row.")


def _jumps(text: str) -> bool:
    return bool(re.search("[xX×:]", text))


def _follows(route: tuple[int, ...], squares: tuple[int, ...]) -> bool:
    """Does the route start and end as the squares do, and pass the others in their order?"""
    between = iter(route[1:-1])
    same_ends = (route[0], route[-1]) == (squares[0], squares[-1])
    return same_ends and all(square in between for square in squares[1:-1])
