from math import cos, sin, tau

from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import squares_of
from tabletop_widgets.scene import (
    Art,
    Point,
    Scene,
    cached,
    circle,
    ellipse,
    group,
    path,
    stroke,
    text,
    through,
)
from tabletop_widgets.scene.art.pieces import caption, felt, ground
from tabletop_widgets.scene.layouts.grid import Board, Layout
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, GOLD, INK, NAVY, PAPER, RED, WOOD

from .rules import GRID, PegSolitaire, State

LAYOUT = Layout(7, span=448, top=96, bottom=96)
MIDDLE, GUTTER = 320, 266  # the board's centre, both ways, and the radius of its groove
UNWINNABLE = tr("This start cannot be won. Leave as few as you can.")


def draw(scene: Scene) -> None:
    game: PegSolitaire = scene.game
    view: State = scene.view
    scene.backdrop = _backdrop(game.holes, game.ways)
    scene.prompt = tr("jump a piece over its neighbour")
    scene.refusal = game.why_not(view, "")
    scene.notes[0] = tr("{n} left", n=view.pegs.bit_count())
    board = Board(scene, GRID, LAYOUT)
    board.trail(GOLD)
    board.empty(squares_of(game.holes ^ view.pegs), art=_hole)
    for square in squares_of(view.pegs):
        board.piece(square, marble(), tr("piece"))
    slots = game.holes.bit_count() - 2
    removed = slots + 1 - view.pegs.bit_count()
    for slot in range(removed):
        is_new = slot == removed - 1 and board.route
        origin = board.centres[sum(board.route) // 2] if is_new else None
        scene.add(f"out {slot}", marble(), *_in_groove(slot / slots), scale=0.8, origin=origin)
    for move in scene.moves:
        board.offer(move, GRID.read(move))
    if not (game.winnable or game.colours_allow_one(view)):
        caption(scene, "unwinnable", UNWINNABLE, MIDDLE, LAYOUT.height - 18, RED)


def _in_groove(share: float) -> Point:
    return MIDDLE + GUTTER * sin(tau * share), MIDDLE - GUTTER * cos(tau * share)


@cached
def marble() -> Art:
    return group(
        circle(2, 3, 21, INK, opacity=0.35),
        circle(0, 0, 21, "#b52566"),
        circle(-2, -2.5, 17.5, "#ec5f9d"),
        path("M-16 9Q-2 12 2 0T17-8Q8-6 6 4T-16 9", "#ffd3e4", opacity=0.7),
        ellipse(-7, -10, 6, 4, PAPER, opacity=0.85),
    )


@cached
def _hole(name: str) -> Art:
    hollow = circle(0, 0, 18, DARK_WOOD, stroke="#f0cf9f", stroke_width=2)
    return hollow + text(name, 0, 0, 16, CREAM)


def _plate() -> Art:
    """A turned wooden board, around the origin."""
    return group(
        circle(4, 6, 298, INK, opacity=0.4),
        circle(0, 0, 298, WOOD, stroke=DARK_WOOD, stroke_width=3),
        circle(0, 0, GUTTER, "#dcae74", stroke="#8d5c32", stroke_width=42),
        circle(0, 0, GUTTER - 21, "none", stroke=DARK_WOOD, stroke_width=2),
        (circle(0, 0, r, "none", stroke=WOOD, opacity=0.5) for r in range(40, 240, 28)),
    )


@cached
def _backdrop(holes: int, ways: tuple[int, ...]) -> Art:
    centres = {square: LAYOUT.centre(*GRID.places[square]) for square in squares_of(holes)}
    pairs = ((s, s + way) for s in centres for way in ways if way > 0 and s + way in centres)
    return group(
        felt(LAYOUT.height, NAVY, "#16224a"),
        group(_plate(), x=MIDDLE, y=MIDDLE),
        stroke("".join(through((centres[a], centres[b])) for a, b in pairs), "#a87440", 2.5),
    )


def describe(scene: Scene, move: str) -> str:
    start, end = GRID.read(move)
    return tr("Jump from {start} to {end}", start=GRID.names[start], end=GRID.names[end])


def picture(game: PegSolitaire) -> Art:
    places = [GRID.places[square] for square in squares_of(game.start().pegs)]
    pegs = (group(marble(), x=64 * (c - 3), y=64 * (r - 3), scale=1.3) for r, c in places)
    hole = circle(0, 0, 20, DARK_WOOD)
    return group(ground(NAVY), group(_plate(), hole, pegs, x=80, y=60, scale=0.215))
