"""The spiral, and the pictures on its squares."""

from bisect import bisect_left
from functools import cache, lru_cache
from math import cos, hypot, sin

from ....scene import WIDTH, Art, Point, circle, ellipse, group, path, rect, stroke, text, through
from ....scene.palette import (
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
)  # fmt: skip
from .rules import BRIDGE, FINISH, HOTEL, MAZE, PRISON, SKULL, START, WELL

HEIGHT = 620
CENTRE = (WIDTH / 2 - 14, HEIGHT / 2 - 14)
LANE = 29  # half the width of the track
_TURNS = 2.66


def _on_spiral(turns: float, outward: float = 0) -> Point:
    angle, radius = 2.0 - 6.2832 * turns, 288 - 66 * turns + outward
    return CENTRE[0] + (radius + 8) * cos(angle), CENTRE[1] + radius * sin(angle)


@cache
def _edges() -> list[float]:
    """Where each square begins, in turns, so that all are equally long."""
    fine = [_TURNS * n / 2000 for n in range(2001)]
    points, lengths = list(map(_on_spiral, fine)), [0.0]
    for (x0, y0), (x1, y1) in zip(points, points[1:]):
        lengths.append(lengths[-1] + hypot(x1 - x0, y1 - y0))
    marks = [0, *(lengths[-1] * (n + 0.6) / (FINISH + 2.3) for n in range(1, FINISH + 1))]
    return [fine[bisect_left(lengths, mark)] for mark in marks] + [_TURNS]


@cache
def place(square: int) -> Point:
    x, y = _on_spiral((_edges()[square] + _edges()[square + 1]) / 2)
    return round(x, 1), round(y, 1)


@cache
def goose(body: str = PAPER, edge: str = INK) -> Art:
    """A goose that faces right, about 44 across."""
    outline = "M-21-3Q-12 2-3-1Q4-3 3-12Q2-23 10-23Q17-23 16-15Q12-12 14-4Q19 14 0 15Q-17 15-21-3Z"
    return group(
        stroke("M-3 14v7h5M5 14v7h5", ORANGE, 2.5),
        path("M15-20L24-16L15-14Z", ORANGE, stroke=edge, stroke_width=0.8),
        path(outline, body, stroke=edge, stroke_width=1.6, stroke_linejoin="round"),
        circle(11, -18, 1.5, edge),
    )


def _icons() -> dict[int, Art]:
    return {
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


def _tile(square: int, fill: str) -> Art:
    begin, end = _edges()[square : square + 2]
    along = [begin + (end - begin) * n / 4 for n in range(5)]
    rim = [_on_spiral(t, LANE) for t in along] + [_on_spiral(t, -LANE) for t in reversed(along)]
    return path(through(rim) + "Z", fill)


@lru_cache(maxsize=8)
def board(geese: tuple[int, ...]) -> Art:
    icons = _icons() | dict.fromkeys(geese, group(goose(RED), scale=0.78))
    fills = (
        dict.fromkeys(icons, SKY) | dict.fromkeys(geese, "#ffd9d2") | {START: GOLD, FINISH: GOLD}
    )
    tiles = [_tile(n, fills.get(n, CREAM if n % 2 else PAPER)) for n in range(FINISH + 1)]
    marks = []
    for square in range(FINISH + 1):
        x, y = place(square)
        if square in icons:
            marks += [
                group(icons[square], x=x, y=y - 6, scale=0.88),
                text(square, x, y + 18, 14, bold=True),
            ]
        else:
            size = 30 if square == FINISH else 21
            marks.append(text(square or "Start", x, y, size, DARK_WOOD, bold=square in fills))
    return group(_meadow(), group(tiles, stroke=DARK_WOOD, stroke_width=2), marks)


def _meadow() -> Art:
    flowers = (
        (34, 40),
        (78, 26),
        (30, 96),
        (596, 36),
        (612, 84),
        (556, 24),
        (606, 586),
        (560, 600),
        (28, 540),
        (52, 590),
    )
    petals = circle(
        0,
        0,
        6,
        "none",
        stroke=PAPER,
        stroke_width=7,
        stroke_dasharray="0 7.54",
        stroke_linecap="round",
    )
    return group(
        rect(0, 0, WIDTH, HEIGHT, GRASS, rx=20),
        ellipse(CENTRE[0] - 4, CENTRE[1] + 8, 92, 80, WATER, stroke=SKY, stroke_width=5),
        (group(petals, circle(0, 0, 4, GOLD), x=x, y=y) for x, y in flowers),
    )
