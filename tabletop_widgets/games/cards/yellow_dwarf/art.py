"""The board of five boxes, and the dwarf himself."""

from tabletop_widgets.scene import Art, box, cached, circle, ellipse, group, path, star, stroke
from tabletop_widgets.scene.art.cards import card_art
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    INK,
    ORANGE,
    PAPER,
    RED,
    SKIN,
    WOOD,
)

from .rules import BOARD

CLOTH = ("#2f5d34", "#214425")
BOXES = ((-106, -63), (106, -63), (-106, 63), (106, 63))  # the corners; the dwarf's is the middle
HEAPS = (*((x + 26, y - 2) for x, y in BOXES), (22, 76))  # where each box's chips lie
_LININGS = ("#a83240", "#2c7a4b", "#2d4f96", "#7d3a8c")


@cached
def dwarf() -> Art:
    """About 90 by 130."""
    return group(
        (
            path(f"M{x} 50h{14 * s}q{12 * s} 2 {12 * s} 12h{-26 * s}Z", DARK_WOOD)
            for x, s in ((-3, -1), (3, 1))
        ),
        stroke("M-20 14L-36 30M20 14L36 -2", GOLD, 11),
        (circle(x, y, 6.5, SKIN) for x, y in ((-37, 32), (37, -5))),
        path("M-20 4H20L28 52H-28Z", GOLD, stroke=DARK_WOOD),
        path("M-26 37H26L27 44H-27Z", DARK_WOOD),
        group(box(11, 11, ORANGE, rx=2, stroke=INK), y=40.5),
        (circle(x, -14, 5, SKIN) for x in (-20, 20)),
        circle(0, -14, 19, SKIN),
        path("M-19-12Q-24 16 0 34Q24 16 19-12Q10-2 0-6Q-10-2-19-12Z", PAPER, stroke="#b9b2a6"),
        stroke("M-7-17v.5M7-17v.5", INK, 4),
        stroke("M-5 2Q0 7 5 2", RED, 2.2),
        ellipse(0, -9, 5.5, 4.5, "#ea9a7c"),
        path(
            "M-22-22Q-16-58 6-62Q24-64 30-46Q20-52 14-48Q20-34 22-22Q0-30-22-22Z",
            GOLD,
            stroke=DARK_WOOD,
        ),
        circle(30, -43, 5, RED),
    )


@cached
def board() -> Art:
    corners = (
        group(
            box(98, 118, lining, rx=10, stroke=CREAM, stroke_width=2),
            group(card_art(card), x=-21, scale=0.66),
            x=x,
            y=y,
        )
        for card, lining, (x, y) in zip(BOARD, _LININGS, BOXES)
    )
    return group(
        box(324, 260, DARK_WOOD, rx=16, stroke=WOOD, stroke_width=4),
        corners,
        box(102, 244, "#1d2a52", rx=10, stroke=GOLD, stroke_width=3),
        (
            group(star(5, GOLD), x=x, y=y)
            for x, y in ((-36, -106), (38, -108), (-40, -66), (40, 12))
        ),
        group(dwarf(), y=-40),
        group(card_art(BOARD[-1]), x=-22, y=78, scale=0.66),
    )
