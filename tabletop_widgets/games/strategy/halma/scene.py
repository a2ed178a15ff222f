from collections.abc import Iterator

from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.parts.grid import Grid, squares_of
from tabletop_widgets.scene import WIDTH, Art, Scene, cached, circle, group, path, rect, stroke
from tabletop_widgets.scene.layouts.grid import (
    COLOURS,
    Board,
    Layout,
    corner_of_board,
    counter,
    describe_step,
)
from tabletop_widgets.scene.palette import CREAM, GOLD, NAVY, PURPLE, seat_colour

from .rules import PASS, Halma, State

IVORY, SAND = "#fbf3df", "#dfd2b4"
TINTS = ("#f0679f", "#4f8fe8")
DETOURS = 40  # the chains offered besides the shortest, which crowded boards have by the thousand


def draw(scene: Scene) -> None:
    game: Halma = scene.game
    view: State = scene.view
    layout = Layout(game.size, flipped=scene.anchor == 1, top=64, span=550)
    scene.backdrop = _backdrop(game.grid, game.camps, layout)
    left = game.move_limit - view.played // 2
    scene.prompt = tr("step, or jump in a chain")
    if left <= 20:
        scene.prompt = tr("step, or jump in a chain ({n:move} left)", n=left)
    scene.refusal = tr("Press a piece, then a square next to it, or each square that it jumps to.")
    board = Board(scene, game.grid, layout)
    board.trail(PURPLE)
    board.empty(squares_of(game.grid.all ^ view.pink ^ view.blue))
    for seat in (0, 1):
        arrived = (view[seat] & game.camps[1 - seat]).bit_count()
        scene.notes[seat] = tr("{n} of {all} in", n=arrived, all=game.pieces)
        why = tr("That piece is hemmed in." if seat == scene.actor else "That is not your piece.")
        for square in squares_of(view[seat]):
            board.piece(square, counter(seat), COLOURS[seat], why)
    distances = [tr("distance {n}", n=game.distance(view, seat)) for seat in (0, 1)]
    board.sides([joined([scene.notes[seat], distances[seat]], ", ") for seat in (0, 1)])
    if PASS in scene.moves:
        scene.offer(PASS, label=tr("Pass"))
    elif scene.moves:
        stop = tr("Stop here")
        for route in _routes(scene):
            board.offer(game.grid.move(route[0], route[-1]), route, stop)


def _routes(scene: Scene) -> Iterator[tuple[int, ...]]:
    """Every step, a shortest chain to each landing, and the shortest of the other ways round."""
    game: Halma = scene.game
    taken = set(squares_of(scene.view.pink | scene.view.blue))
    queue: list[tuple[int, ...]] = [(s,) for s in squares_of(scene.view[scene.view.played % 2])]
    yield from [(s, end) for (s,) in queue for end in game.near[s] if end not in taken]
    hops: dict[int, list[int]] = {}
    reached, detours = set(), 0
    for chain in queue:
        if (here := chain[-1]) not in hops:
            hops[here] = game.hops(here, taken)
        for end in hops[here]:
            is_detour = (chain[0], end) in reached
            if end not in chain and not (is_detour and detours == DETOURS):
                reached.add((chain[0], end))
                detours += is_detour
                queue.append((*chain, end))
                yield queue[-1]


@cached
def _backdrop(grid: Grid, camps: tuple[int, int], layout: Layout) -> Art:
    return group(
        rect(0, 0, WIDTH, layout.height, NAVY, rx=22),
        rect(5, 5, WIDTH - 10, layout.height - 10, "none", rx=18, stroke=GOLD, stroke_width=1.5),
        layout.chequers(IVORY, SAND),
        (_camp(grid, camps[1 - seat], seat, layout) for seat in (0, 1)),
        layout.coordinates(CREAM, gap=20),
    )


def _camp(grid: Grid, camp: int, seat: int, layout: Layout) -> Art:
    """A camp bears the colour and the sign of the side that must fill it."""
    ink, half = seat_colour(seat), layout.cell / 2
    sign = path("M0-10 10 0 0 10-10 0Z") if seat else circle(0, 0, 9, "none")
    tiles, signs, walls = [], [], ""
    for square in squares_of(camp):
        row, column = grid.places[square]
        x, y = layout.centre(row, column)
        tiles.append(layout.tile(row, column, TINTS[seat], opacity=0.35))
        signs.append(group(sign, x=x, y=y))
        for way in grid.straights:
            if square + way in grid.places and not camp >> square + way & 1:
                x2, y2 = layout.centre(*grid.places[square + way])
                if y == y2:
                    walls += f"M{(x + x2) / 2:.1f} {y - half:.1f}v{layout.cell:.1f}"
                else:
                    walls += f"M{x - half:.1f} {(y + y2) / 2:.1f}h{layout.cell:.1f}"
    return group(tiles, group(signs, stroke=ink, stroke_width=2), stroke(walls, ink, 4))


def describe(scene: Scene, move: str) -> str | None:
    if move == PASS:
        return None
    grid = scene.game.grid
    start, end = grid.read(move)
    if end in scene.game.near[start]:
        return describe_step(grid, tr("piece"), start, end)
    return tr("Jump from {start} to {end}", start=grid.names[start], end=grid.names[end])


def picture(game: Halma) -> Art:
    pieces = [(0, 10, 110), (0, 30, 110), (0, 10, 90), (0, 50, 110), (0, 10, 70)]
    pieces += [(1, 150, 10), (1, 130, 10), (1, 150, 30), (1, 110, 10), (1, 150, 50)]
    pieces += [(0, 50, 70), (1, 90, 50), (0, 110, 50)]
    return group(
        corner_of_board(20, IVORY, SAND),
        path("M0 60H20V80H40V100H60V120H0Z", TINTS[1], opacity=0.35),
        path("M160 60H140V40H120V20H100V0H160Z", TINTS[0], opacity=0.35),
        stroke("M30 90Q28 44 70 50Q90 12 110 50", PURPLE, 3, stroke_dasharray="1 6"),
        (group(counter(seat), x=x, y=y, scale=0.44) for seat, x, y in pieces),
    )
