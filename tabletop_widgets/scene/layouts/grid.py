"""Square boards: where each square lies, the counters on them, and moves picked hop by hop."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Protocol

from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene.art.pieces import crown, has_won, is_lit
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, GOLD, INK, PAPER, WOOD, seat_colour
from tabletop_widgets.scene.scene import WIDTH, Scene
from tabletop_widgets.scene.schema import Item
from tabletop_widgets.scene.svg import (
    NOTHING,
    Art,
    Point,
    box,
    cached,
    circle,
    group,
    path,
    rect,
    stroke,
    text,
    through,
)

CELL = 54  # art is drawn for a square of this size, and scaled to others
LIGHT_SQUARE, DARK_SQUARE = "#f7e3a1", "#3d7d57"
COLOURS = (tr("pink"), tr("blue"))
_FACES = ("#ff9cc2", "#2f6fd0")  # one pale and one deep, for those who cannot tell the hues apart
# Under a piece that can move, since the page's gold ring alone is lost on a pale square.
_READY = circle(0, 0, 26, "none", stroke=INK, stroke_width=7, **{"class": "tw-halo"})


class Squares(Protocol):
    """What a table needs to know of a `parts.grid.Grid`."""

    size: int
    places: dict[int, tuple[int, int]]
    names: dict[int, str]

    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class Layout:
    """A board `span` wide, in the middle of a table. `flipped` turns it round for seat 1."""

    size: int
    flipped: bool = False
    span: float = 540
    top: float = 50
    bottom: float = 42

    @cached_property
    def cell(self) -> float:
        return self.span / self.size

    @property
    def left(self) -> float:
        return (WIDTH - self.span) / 2

    @property
    def height(self) -> float:
        return self.top + self.span + self.bottom

    def centre(self, row: float, column: float) -> Point:
        if self.flipped:
            row, column = self.size - 1 - row, self.size - 1 - column
        return self.left + (column + 0.5) * self.cell, self.top + (row + 0.5) * self.cell

    def tile(self, row: int, column: int, fill: str, **style: Any) -> Art:
        x, y = self.centre(row, column)
        return rect(x - self.cell / 2, y - self.cell / 2, self.cell, self.cell, fill, **style)

    def frame(self) -> Art:
        return group(
            rect(0, 0, WIDTH, self.height, DARK_WOOD, rx=22),
            rect(4, 4, WIDTH - 8, self.height - 8, "none", rx=19, stroke=WOOD, stroke_width=2),
        )

    def chequers(self, light: str = LIGHT_SQUARE, dark: str = DARK_SQUARE) -> Art:
        lines = range(self.size)
        return group(
            rect(self.left - 3, self.top - 3, self.span + 6, self.span + 6, INK, rx=4, opacity=0.6),
            rect(self.left, self.top, self.span, self.span, light),
            (self.tile(row, col, dark) for row in lines for col in lines if (row + col) % 2),
        )

    def coordinates(self, ink: str = CREAM, gap: float = 22) -> Art:
        """Letters below the board, and numbers to its left."""
        below, beside = self.top + self.span + gap, self.left - gap
        return group(
            text(ascii_lowercase[line], self.centre(0, line)[0], below, 19, ink, bold=True)
            + text(self.size - line, beside, self.centre(line, 0)[1], 19, ink, bold=True)
            for line in range(self.size)
        )


class Board:
    """Fills a scene with a grid's squares and pieces.

    The rules tell it of a move through an event's `route`: every square that the piece touched.
    """

    def __init__(self, scene: Scene, grid: Squares, layout: Layout) -> None:
        self.scene, self.names, self.layout = scene, grid.names, layout
        self.centres = _centres(grid, layout)
        self.scale = min(layout.cell / CELL, 3)
        self.route: Sequence[int] = next((event["route"] for event in scene.now("route")), ())
        self._grid, self._keys = grid, dict(self.names)
        self._still: dict[int, Item] = {}  # the items of pieces with no move on offer
        scene.height = layout.height

    def trail(self, colour: str = GOLD) -> None:
        """Mark where the last move went."""
        points = [self.centres[square] for square in self.route]
        if len(points) > 1:
            line = stroke(through(points), colour, 5, stroke_dasharray="1 10")
            stops = (circle(x, y, 9, "none", stroke=colour, stroke_width=3) for x, y in points)
            self.scene.add("trail", group(line, stops))

    def empty(
        self, squares: Iterable[int], mark: str = "dot", art: Callable[[str], Art] | None = None
    ) -> None:
        """Let these squares be pressed. Each one's key is its name, from which `art` is drawn."""
        items, drawn = self.scene.items, _empty_items(self._grid, self.layout, mark, art)
        for square in squares:
            if square in drawn:
                items.append(drawn[square])
                continue
            name, (x, y) = self.names[square], self.centres[square]
            look, size = art(name) if art else NOTHING, (round(self.layout.cell, 1),) * 2
            label = tr("{square}, empty", square=name)
            self.scene.add(name, look, x, y, size=size, label=label, mark=mark)
            drawn[square] = items[-1]

    def sides(self, notes: Sequence[str]) -> None:
        """Above the board, each side's piece, name and note. The side to move is gold."""
        scene = self.scene
        for seat, note in enumerate(notes):
            plate = _side(seat, scene.names[seat], note, is_lit(scene, seat), has_won(scene, seat))
            x, label = WIDTH / 2 + (-141, 141)[seat], joined([scene.names[seat], note], ": ")
            scene.add(f"side {seat}", plate, x, self.layout.top / 2 + 1, label=label)

    def piece(self, square: int, art: Art, what: str, why: str | None = None) -> None:
        """Stand a piece on a square. If it made the last move, it travels there."""
        moved = bool(self.route) and square == self.route[-1]
        key = self._keys[square] = f"piece {self.names[self._source() if moved else square]}"
        self.scene.add(
            key,
            art,
            *self.centres[square],
            size=(CELL - 2, CELL - 2),
            label=_piece_label(self.names[square], what),
            why=why,
            mark="ring",
            scale=self.scale,
            via=[self.centres[stop] for stop in self.route[1:-1]] if moved else (),
            effect="pop" if moved and len(self.route) == 1 else "",
        )
        self._still[square] = self.scene.items[-1]

    def offer(self, move: Any, route: Sequence[int], label: str = "") -> None:
        """Play `move` by pressing these squares in turn, or the pieces that stand on them."""
        self.scene.offer(move, *map(self._keys.__getitem__, route), label=label)
        if item := self._still.pop(route[0], None):
            item["art"] = _READY + item["art"]

    def _source(self) -> int:
        """Where the piece that moved last began its run of moves.

        States do not tell pieces apart, so a piece is keyed by its square. To glide, it keeps
        its old square's key until another piece moves.
        """
        square = self.route[-1]
        for step in self.scene.past:
            routes = [event.fields["route"] for event in step if "route" in event.fields]
            if not routes or routes[0][-1] != square:
                break
            square = routes[0][0]
        return square


def describe_step(grid: Squares, piece: str, start: int, end: int) -> str:
    """For a board that prints the names of its squares."""
    squares = {"start": grid.names[start], "end": grid.names[end]}
    return tr("Move the {piece} from {start} to {end}", piece=piece, **squares)


@cached
def _piece_label(square: str, piece: str) -> str:
    return tr("{square}, {piece}", square=square, piece=piece)


@cached
def _centres(grid: Squares, layout: Layout) -> Mapping[int, Point]:
    return {square: layout.centre(*place) for square, place in grid.places.items()}


@cached
def _empty_items(*look: Hashable) -> dict[int, Item]:
    """The item of each empty square drawn so far. Most of a board is the same in every frame."""
    return {}


@cached
def _side(seat: int, name: str, note: str, lit: bool, won: bool) -> Art:
    ink = INK if lit else PAPER
    return group(
        box(268, 46, GOLD if lit else INK, rx=23, stroke=PAPER, stroke_opacity=0.3),
        group(counter(seat), x=-110, scale=0.8),
        text(name, -84, -10, 18, ink, anchor="start", bold=True, fit=160),
        text(note, -84, 11, 16, ink, anchor="start", fit=210),
        group(crown(), x=112, y=-8, angle=14, scale=0.8) if won else (),
    )


@cached
def counter(seat: int) -> Art:
    """A round piece, 44 across. Pink bears a ring, and blue a diamond."""
    edge = (seat_colour(0), "#173f80")[seat]
    ring = circle(0, -1, 12, "none", stroke=edge, stroke_width=3.5)
    diamond = path("M0-15 14-1 0 13-14-1Z", stroke=PAPER, stroke_width=3, stroke_linejoin="round")
    return group(
        circle(1, 4, 22, INK, opacity=0.3),
        circle(0, 2, 21.5, edge),
        circle(0, -1, 21, _FACES[seat], stroke=(edge, "#cfe2ff")[seat], stroke_width=1.5),
        (ring, diamond)[seat],
    )


def corner_of_board(cell: int = 40, light: str = LIGHT_SQUARE, dark: str = DARK_SQUARE) -> Art:
    """Chequers that fill a lobby picture."""
    return group(
        group(box(cell, cell, (light, dark)[(x + y) // cell % 2]), x=x + cell / 2, y=y + cell / 2)
        for x in range(0, 160, cell)
        for y in range(0, 120, cell)
    )
