"""Weights, and the gym mat on which their pile lies."""

from functools import cache, lru_cache

from ....scene import Art, box, circle, ellipse, group, path, stroke, text
from ....scene.cards import back, slot
from ....scene.palette import CREAM, GOLD, INK, PAPER


@lru_cache(maxsize=256)
def weight(kilograms: object) -> Art:
    """An iron weight with a ring, about 54 across."""
    return group(
        circle(0, -22, 8, "none", stroke=CREAM, stroke_width=7),
        circle(0, -22, 8, "none", stroke=INK, stroke_width=4),
        path("M-19-17H19L27 23H-27Z", "#3a3743", stroke=CREAM, stroke_width=1.5),
        text(kilograms, y=4, size=24, fill=PAPER, bold=True, fit=44),
    )


@cache
def mat() -> Art:
    return ellipse(0, 0, 76, 68, INK, opacity=0.3) + ellipse(
        0, 0, 70, 62, "none", stroke=GOLD, stroke_width=3, stroke_dasharray="10 7"
    )


@lru_cache(maxsize=64)
def pile(cards: int) -> Art:
    if not cards:
        return slot()
    top = back() + box(63, 93, "#7b8494", rx=4) + group(weight("kg"), y=3)
    return group(group(back(), x=3, y=3) if cards > 1 else (), top)


@cache
def arrow() -> Art:
    """Cards go to the right, which is anticlockwise."""
    return stroke("M-52 72Q0 96 50 73", GOLD, 4) + path("M62 66L44 66L52 82Z", GOLD)
