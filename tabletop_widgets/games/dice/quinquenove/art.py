"""A counting house: the banker's hat, the scales, and a chart of what each throw does."""

from math import cos, radians, sin

from tabletop_widgets.games.families.pot.scene import RING, free_sides
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import (
    Art,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    stroke,
    text,
)
from tabletop_widgets.scene.art.pieces import chips, felt, pill
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, GOLD, INK, PAPER, RED

from .rules import AGAIN, LOSES, WINS, Quinquenove

HEIGHT = RING + 186
CLOTH, BRASS = "#14505c", "#d9a93c"
FLOOR = RING + 132  # of the chart's columns
ARM = 104


@cached
def hat() -> Art:
    return group(
        ellipse(0, 0, 27, 7, INK, stroke=PAPER, stroke_width=1.5),
        path("M-15-1L-18-32Q0-39 18-32L15-1Q0 4-15-1Z", INK, stroke=PAPER, stroke_width=1.5),
        path("M-15-3L-16-11Q0-6 16-11L15-3Q0 2-15-3Z", RED),
    )


@cached
def scales(bank: int, others: int, tilt: int) -> Art:
    """The banker's chips on the left and the others' on the right. The pivot is the origin."""
    x, y = ARM * cos(radians(9 * tilt)), ARM * sin(radians(9 * tilt))

    def pan(amount: int, owner: str) -> Art:
        heap = group(chips(amount, number=False), x=-12, y=52) if amount else ()
        return group(
            stroke("M-42 62L0 0L42 62", BRASS, 1.5),
            heap,
            group(pill(str(amount), size=16), x=21, y=47) if amount else (),
            path("M-45 62H45Q36 76 0 76Q-36 76-45 62Z", BRASS, stroke=DARK_WOOD),
            text(owner, 0, 89, 17, PAPER, fit=130),
        )

    return group(
        path("M-4 0H4L7 78Q30 80 32 92H-32Q-30 80-7 78Z", BRASS, stroke=DARK_WOOD),
        group(pan(bank, tr("banker")), x=-x, y=y),
        group(pan(others, tr("the others")), x=x, y=-y),
        stroke(f"M{-x:.1f} {y:.1f}L{x:.1f} {-y:.1f}", BRASS, 6),
        circle(0, 0, 9, GOLD, stroke=DARK_WOOD),
    )


@cached
def token(stake: int, covered: bool) -> Art:
    return group(
        circle(0, 0, 26, RED, stroke=INK),
        circle(0, 0, 22, "none", stroke=PAPER, stroke_width=6, stroke_dasharray="8 9.28"),
        circle(0, 0, 16, PAPER),
        text(stake, size=22, bold=True),
        opacity=None if covered else 0.3,
    )


def _tile(verdict: int, words: str = "") -> Art:
    """One of the 36 throws: a tick if it wins, a cross if it loses."""
    if verdict == AGAIN:
        return box(51, 19, "#e6d8b8", rx=4) + text(words, size=16, fill=DARK_WOOD)
    sign = stroke("M-4 0L-1 4L4-4" if verdict == WINS else "M-3-3L3 3M3-3L-3 3", PAPER, 2.2)
    return group(
        box(51, 19, "#24794a" if verdict == WINS else RED, rx=4),
        group(sign, x=-18 if words else 0),
        text(words, 7, 0, 16, PAPER),
    )


def _pillar() -> Art:
    return group(
        rect(-22, -150, 44, 300, "#d8d2c0"),
        stroke("M-13-144V144M0-144V144M13-144V144", "#aaa28b", 3),
        (rect(-33, y, 66, 14, CREAM, rx=4) for y in (-162, 148)),
        (rect(-41, y, 82, 10, BRASS, rx=2) for y in (-172, 162)),
        (circle(x, -148, 10, CREAM, stroke="#aaa28b", stroke_width=3) for x in (-30, 30)),
    )


def column_x(total: int) -> float:
    return 320 + 54 * (total - 7)


@cached
def counting_house(game: Quinquenove) -> Art:
    """The chart has a column for each sum, and in it a tile for each way to throw that sum."""
    ways = game.ways
    art = [rect(16, RING - 4, 608, 172, CREAM, rx=10, stroke=BRASS, stroke_width=3)]
    for total in range(2, 13):
        x, column = column_x(total), [way for way in ways if sum(way) == total]
        for n, (a, b) in enumerate(sorted(column, key=lambda way: ways[way] == AGAIN)):
            art.append(group(_tile(ways[a, b], f"{a}+{b}"), x=x, y=FLOOR - 10 - 21 * n))
        art.append(text(total, x, FLOOR + 17, 21, bold=True))
    for verdict, x, words in ((WINS, 52, tr("banker wins")), (LOSES, 456, tr("banker loses"))):
        art.append(group(_tile(verdict), x=x, y=RING + 14))
        art.append(text(words, x + 32, RING + 14, 17, anchor="start", bold=True, fit=130))
    pillars = (group(_pillar(), x=x, y=y) for x, y in free_sides(game.players))
    return group(felt(HEIGHT, CLOTH, "#0d3942"), pillars, art)
