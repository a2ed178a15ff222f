"""The spiral in its farmyard, the pictures on its squares, and the key to them."""

from bisect import bisect_left
from math import cos, hypot, sin

from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import (
    WIDTH,
    Art,
    Point,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    stroke,
    text,
    through,
)
from tabletop_widgets.scene.art.scenery import daisy, fruit_tree
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    GRASS,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    RED,
    SKY,
    WATER,
    WOOD,
)

from .rules import BRIDGE, DELAYS, HOTEL, JUMPS, MAZE, PRISON, SKULL, START, USUAL, WELL

HEIGHT, KEY_Y = 700, 657
CENTRE = (306, 296)
POND = (CENTRE[0] - 4, CENTRE[1] + 8)
RED_GOOSE = -1  # stands for all of their squares in the key
KEY = (RED_GOOSE, BRIDGE, HOTEL, WELL, MAZE, PRISON, SKULL)
BLUSH = "#ffd0c7"
LANE = 29  # half the width of the track
_TURNS = 2.66


def _on_spiral(turns: float, outward: float = 0) -> Point:
    angle, radius = 2.0 - 6.2832 * turns, 288 - 66 * turns + outward
    return CENTRE[0] + (radius + 8) * cos(angle), CENTRE[1] + radius * sin(angle)


@cached
def _edges(finish: int) -> list[float]:
    """Where each square begins, in turns, so that all are equally long."""
    fine = [_TURNS * n / 2000 for n in range(2001)]
    points, lengths = list(map(_on_spiral, fine)), [0.0]
    for (x0, y0), (x1, y1) in zip(points, points[1:]):
        lengths.append(lengths[-1] + hypot(x1 - x0, y1 - y0))
    marks = [0, *(lengths[-1] * (n + 0.6) / (finish + 2.3) for n in range(1, finish + 1))]
    return [fine[bisect_left(lengths, mark)] for mark in marks] + [_TURNS]


@cached
def place(square: int, finish: int) -> Point:
    x, y = _on_spiral(sum(_edges(finish)[square : square + 2]) / 2)
    return round(x, 1), round(y, 1)


@cached
def goose(body: str = PAPER, edge: str = INK) -> Art:
    """A goose that faces right, about 44 across."""
    shape = "M-21-3Q-12 2-3-1Q4-3 3-12Q2-23 10-23Q17-23 16-15Q12-12 14-4Q19 14 0 15Q-17 15-21-3Z"
    return group(
        stroke("M-3 14v7h5M5 14v7h5", ORANGE, 2.5),
        path("M15-20L24-16L15-14Z", ORANGE, stroke=edge, stroke_width=0.8),
        path(shape, body, stroke=edge, stroke_width=1.6, stroke_linejoin="round"),
        circle(11, -18, 1.5, edge),
    )


@cached
def _icons() -> dict[int, Art]:
    return {
        RED_GOOSE: group(goose(RED), scale=0.78),
        BRIDGE: stroke("M-18 13q4-3 9 0t9 0t9 0t9 0", WATER, 3)
        + path("M-20 9V-3Q0-16 20-3V9H11Q0-10-11 9Z", WOOD, stroke=DARK_WOOD, stroke_width=1.5),
        HOTEL: rect(-14, -4, 28, 19, PAPER, stroke=INK)
        + path("M-19-3L0-17L19-3Z", RED, stroke=INK)
        + path("M-3 15V4H4V15ZM-11 0h5v5h-5ZM7 0h5v5h-5Z", DARK_WOOD),
        WELL: stroke("M-11 4V-10M11 4V-10M0-10V-1", DARK_WOOD, 2.5)
        + path("M-17-8L0-18L17-8Z", RED, stroke=INK)
        + rect(-14, 3, 28, 13, GREY, rx=2, stroke=INK)
        + stroke("M-14 9H14M-5 3V9M5 3V9M0 9V16", PAPER, 1),
        MAZE: stroke("M-4 15H-15V-15H15V15H3V8H-8V-8H8V1H-1", GREEN, 3.6),
        PRISON: rect(-15, -15, 30, 30, INK, rx=3)
        + stroke("M-8-14V14M0-14V14M8-14V14M-14 0H14", "#cfd3dc", 2.5),
        SKULL: path(
            "M-8 15V8Q-15 5-15-3A15 14 0 0 1 15-3Q15 5 8 8V15Z", PAPER, stroke=INK, stroke_width=1.5
        )
        + stroke("M-6-2v.5M6-2v.5", INK, 7.5)
        + stroke("M-3 10v5M3 10v5M0 4v1", INK, 1.6),
    }


@cached
def outline(square: int, finish: int) -> str:
    begin, end = _edges(finish)[square : square + 2]
    parts = max(4, 4 * USUAL // finish)
    along = [begin + (end - begin) * n / parts for n in range(parts + 1)]
    rim = [_on_spiral(t, LANE) for t in along] + [_on_spiral(t, -LANE) for t in reversed(along)]
    return through(rim) + "Z"


@cached
def board(geese: tuple[int, ...], goose_moves: str, finish: int) -> Art:
    icons = {n: _icons()[n] for n in KEY[1:] if n < finish} | dict.fromkeys(
        geese, _icons()[RED_GOOSE]
    )
    fills = dict.fromkeys(icons, SKY) | dict.fromkeys(geese, BLUSH) | {START: GOLD, finish: GOLD}
    shapes = {n: outline(n, finish) for n in range(finish + 1)}
    tiles = [path(shape, fills.get(n, CREAM if n % 2 else PAPER)) for n, shape in shapes.items()]
    marks = ((_mark(n, icons.get(n), finish), place(n, finish)) for n in shapes)
    return group(
        _farmyard(),
        path("".join(shapes.values()), INK, opacity=0.25, transform="translate(2 5)"),
        group(tiles, stroke=DARK_WOOD, stroke_width=2),
        (group(mark, x=x, y=y, scale=min(1, USUAL / finish)) for mark, (x, y) in marks),
        _key(goose_moves, key_places(geese, finish)),
    )


def _mark(square: int, icon: Art | None, finish: int) -> Art:
    if square == START:
        arrow = stroke("M-16 10 16 16M9 8l7 8-9 5", INK, 3)
        return text(tr("Start"), 0, -8, 20, bold=True, fit=70) + arrow
    if square == finish:
        return group(_nest(), y=-6) + text(square, 0, 15, 22, bold=True)
    if icon:
        return group(icon, y=-8, scale=0.86) + text(square, 0, 18, 16, bold=True)
    return text(square, size=21, fill=DARK_WOOD)


@cached
def key_places(geese: tuple[int, ...], finish: int) -> dict[int, float]:
    """How far across the key each picture that is on this board stands."""
    squares = [n for n in KEY if (geese if n == RED_GOOSE else n < finish)]
    return {n: WIDTH / 2 + 88 * (index - (len(squares) - 1) / 2) for index, n in enumerate(squares)}


def _key(goose_moves: str, places: dict[int, float]) -> Art:
    """What each picture does."""
    words = {n: tr("to {n}", n=to) if to else tr("to start") for n, (to, _) in JUMPS.items()}
    words |= {n: tr("miss {n}", n=turns) for n, (turns, _) in DELAYS.items()}
    words |= {WELL: tr("need a 6"), RED_GOOSE: tr("go back" if goose_moves == "back" else "go on")}
    return group(
        group(
            box(82, 66, BLUSH if square == RED_GOOSE else SKY, rx=10, stroke=DARK_WOOD),
            group(_icons()[square], y=-11),
            text(words[square], 0, 20, 16, fit=78),
            x=x,
            y=KEY_Y,
        )
        for square, x in places.items()
    )


def _farmyard() -> Art:
    daisies = ((138, 22), (20, 150), (496, 22), (620, 168), (618, 462), (478, 596), (22, 452))
    return group(
        rect(0, 0, WIDTH, HEIGHT, GRASS, rx=20),
        ellipse(116, 582, 108, 28, "#e6cf9c"),
        (group(daisy(), x=x, y=y) for x, y in daisies),
        group(_barn(), x=58, y=92),
        group(_windmill(), x=582, y=128),
        (group(fruit_tree(RED), x=x, y=y) for x, y in ((596, 572), (546, 612))),
        (group(goose(GOLD), x=x, y=y, scale=0.55) for x, y in ((26, 496), (52, 512), (80, 528))),
        group(_pond(), x=POND[0], y=POND[1]),
    )


def _nest() -> Art:
    eggs = (ellipse(x, -8, 7, 9, PAPER, stroke=DARK_WOOD) for x in (-11, 11, 0))
    return group(eggs, path("M-23-5H23Q18 9 0 9T-23-5Z", WOOD, stroke=DARK_WOOD))


def _barn() -> Art:
    return group(
        path("M-38 0V-44L0-72 38-44V0Z", RED),
        stroke("M-44-41 0-74 44-41", DARK_WOOD, 7),
        stroke("M-16-1V-32H16V-1ZM-16-1 16-32M16-1-16-32", PAPER, 3),
        circle(0, -49, 6, GOLD),
    )


def _windmill() -> Art:
    sail = stroke("M0 0V-46", DARK_WOOD, 3) + rect(1, -46, 13, 34, PAPER, stroke=DARK_WOOD)
    return group(
        path("M-24 0-14-68H14L24 0Z", CREAM, stroke=DARK_WOOD, stroke_width=2),
        path("M-18-68Q0-98 18-68Z", RED),
        path("M-7 0v-14a7 7 0 0 1 14 0V0Z", DARK_WOOD),
        (group(sail, y=-70, angle=angle) for angle in range(35, 360, 90)),
        circle(0, -70, 4, DARK_WOOD),
    )


def _pond() -> Art:
    reeds = stroke("M0 0V-30M-6 0l-6-22M6 0l6-24", GREEN, 3)
    reeds += stroke("M0-28v-9M-12-22l-2-7M12-24l2-7", DARK_WOOD, 6)
    lily = path("M0 0 13-5A14 9 0 1 0 13 4Z", GREEN) + circle(-3, -3, 4, BLUSH)
    return group(
        ellipse(0, 0, 92, 80, WATER, stroke=SKY, stroke_width=5),
        stroke("M-50 46q6 5 12 0q6 5 12 0M34-50q6 5 12 0", SKY),
        group(lily, x=-44, y=-50),
        group(lily, x=34, y=54, mirror=True),
        group(reeds, x=-94, y=22),
    )
