"""A plain winding track, for a race game that has no board of its own."""

from collections.abc import Callable, Mapping, Sequence
from math import atan2, ceil, degrees, hypot, pi, sin, sqrt
from numbers import Integral
from typing import Any

from tabletop_widgets.engine import ANYONE, Game, SetupError
from tabletop_widgets.engine.visibility import fields_of
from tabletop_widgets.scene.art.pieces import felt
from tabletop_widgets.scene.palette import DARK_WOOD, GOLD, GREEN, INK, PAPER, RED, WOOD
from tabletop_widgets.scene.scene import WIDTH
from tabletop_widgets.scene.svg import Art, Point, box, ellipse, group, stroke, text, through

MAX_SQUARES = 400
MARGIN = 14
Reader = Callable[[Any], Any]


class Track:
    """It winds upward, as in Snakes and Ladders, over every square that the states reach."""

    def __init__(self, states: Sequence[Any], square: Reader) -> None:
        self._square, reached = square, [square(state) for state in states]
        if not _are_whole(reached) or max(reached) - min(reached) >= MAX_SQUARES:
            raise SetupError(f"A track's squares are whole numbers, and at most {MAX_SQUARES}.")
        self._squares = range(min(reached), max(reached) + 1)
        self._across = 10 if len(self._squares) <= 130 else ceil(sqrt(len(self._squares)))
        self._side = (WIDTH - 2 * MARGIN) / self._across
        self.height = 2 * MARGIN + self._side * (self._cell(self._squares[-1])[0] + 1)

    def _cell(self, square: int) -> tuple[int, int]:
        """Its row and column. A start at 0 has a row to itself, so that 1 to 10 share the next."""
        lead = self._squares[0] == 0
        row, column = divmod(square - self._squares[0] - lead, self._across)
        return row + lead, self._across - 1 - column if row % 2 else column

    def place(self, square: int) -> Point:
        row, column = self._cell(square)
        return MARGIN + self._side * (column + 0.5), self.height - MARGIN - self._side * (row + 0.5)

    def standing(self, state: Any) -> list[tuple[int, Point, float]]:
        x, y = self.place(square := self._square(state))
        return [(square, (x, y + 0.12 * self._side), 0.32 * self._side)]

    def art(self) -> Art:
        return felt(self.height) + self.squares()

    def squares(self) -> Art:
        side, tile = self._side, box(self._side - 3, self._side - 3, PAPER, rx=6)
        tiles = (
            group(tile, text(str(n), y=-0.33 * side, size=0.24 * side, fill=INK), x=x, y=y)
            for n, (x, y) in zip(self._squares, map(self.place, self._squares))
        )
        return group(tiles)

    def jumps(self, ends: Mapping[int, int]) -> Art:
        """A ladder from each square whose end is ahead of it, and a snake from each of the rest."""
        drawn = []
        for start, end in ends.items():
            (x, y), (to_x, to_y) = self.place(start), self.place(end)
            art = (_ladder if end > start else _snake)(hypot(to_x - x, to_y - y))
            drawn.append(group(art, x=x, y=y + 8, angle=degrees(atan2(to_y - y, to_x - x))))
        return group(drawn)


def _ladder(length: float) -> Art:
    rungs = "".join(f"M{x}-8V8" for x in range(8, int(length), 16))
    outline = f"M0-8H{length:.0f}M0 8H{length:.0f}{rungs}"
    return stroke(outline, DARK_WOOD, 5) + stroke(outline, WOOD, 2.5)


def _snake(length: float) -> Art:
    """Its head is at the origin."""
    bends = max(2, round(length / 45))
    body = through((length * n / 40, 8 * sin(pi * bends * n / 40)) for n in range(41))
    return group(
        stroke(body, GREEN, 10),
        stroke(body, GOLD, 3, stroke_dasharray="2 9"),
        stroke("M-10 0h-8m-4-3 4 3-4 3", RED, 2),
        ellipse(0, 0, 13, 10, GREEN),
        stroke("M-4-4h.1M-4 4h.1", PAPER, 5),
    )


def square_of(game: Game, states: Sequence[Any], seat: int) -> Reader:
    """Find the one part of the states that can be a seat's square. Raises SetupError."""
    found = []
    for name in _parts(states[0]):
        values: list[Any] = [_parts(state).get(name) for state in states]
        if all(type(value) is tuple and len(value) == game.players for value in values):
            if _are_squares([value[seat] for value in values], game):
                found.append(lambda state, name=name: _parts(state)[name][seat])
        elif game.players == 1 and _are_squares(values, game):
            found.append(lambda state, name=name: _parts(state)[name])
    if len(found) != 1:
        raise SetupError(
            "Say which part of a state is the square, as in heat_map(square=lambda s: s[0])."
        )
    return found[0]


def thrower_of(game: Game, states: Sequence[Any]) -> Reader:
    """Find whose throw it is: as the game says, or by the one part that runs through the seats."""
    if game.players == 1:
        return lambda state: 0
    if not states or game.thrower(states[0]) not in (None, ANYONE):
        return game.thrower
    seats = {(int, seat) for seat in range(game.players)}
    columns = {name: [_parts(state).get(name) for state in states] for name in _parts(states[0])}
    found = [name for name, column in columns.items() if {(type(n), n) for n in column} == seats]
    if len(found) != 1:
        raise SetupError("Say whose throw it is, with a method thrower(self, state) in the game.")
    return lambda state: _parts(state)[found[0]]


def _parts(state: Any) -> dict[str, Any]:
    items = state if type(state) is tuple else [state]
    return fields_of(state) or {str(n): item for n, item in enumerate(items)}


def _are_whole(values: Sequence[Any]) -> bool:
    return all(isinstance(value, Integral) for value in values)


def _are_squares(values: Sequence[Any], game: Game) -> bool:
    return _are_whole(values) and len(set(values)) > max(2, game.players)
