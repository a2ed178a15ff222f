"""A French café: a chalk board, a marble table, and a glass of lemonade each."""

from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import (
    WIDTH,
    Art,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    stroke,
    text,
)
from tabletop_widgets.scene.art.dice import die
from tabletop_widgets.scene.art.scenery import land
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    GREY,
    INK,
    NAVY,
    PAPER,
    RED,
    SKY,
    WOOD,
    seat_colour,
)

from .rules import SCORING, Combination

HEIGHT = 510
WALL, PANELS, SLATE = "#f6e3bd", "#2f6b62", "#27332f"
TABLE, BAR_Y, GLASS = (468, 212), 446, 92
ROWS = {row: 56 + 43 * index for index, row in enumerate(SCORING)}


@cached
def cafe(target: int) -> Art:
    brim = BAR_Y - GLASS
    return group(
        rect(0, 0, WIDTH, HEIGHT, WALL, rx=18),
        (rect(x, 0, 14, 240, GOLD, opacity=0.14) for x in range(20, 620, 34)),
        rect(0, 240, WIDTH, BAR_Y - 240, PANELS),
        rect(0, 236, WIDTH, 8, DARK_WOOD),
        group(_window(), x=468, y=16),
        group(_table(), x=TABLE[0], y=TABLE[1]),
        rect(18, 22, 284, 282, SLATE, rx=8, stroke=WOOD, stroke_width=8),
        (group(_row(row), y=y) for row, y in ROWS.items()),
        stroke(f"M14 {brim}H626", GOLD, 2, stroke_dasharray="8 6"),
        text(tr("Fill up to {n}", n=target), 16, brim - 31, 18, GOLD, anchor="start", bold=True),
        land(f"M0 {BAR_Y}H640", HEIGHT, DARK_WOOD),
        rect(0, BAR_Y - 3, WIDTH, 8, WOOD),
    )


def _row(row: Combination) -> Art:
    return group(
        (group(die(face), x=46 + 30 * i, scale=0.44) for i, face in enumerate(row.example)),
        text(row.name, 130, 0, 18, CREAM, anchor="start", fit=116),
        text(row.points, 288, 0, 22, GOLD, anchor="end", bold=True),
    )


def _window() -> Art:
    tower = "M0 12l3 34 7 30 18 42H14Q0 92-14 118H-28l18-42 7-30Z"
    curtain = path("M-128 0h52Q-84 50-114 74l6 46h-20Z", RED)
    return group(
        rect(-120, 4, 240, 114, SKY),
        path("M-120 118V96h26V84h30v18h24v16ZM40 118V98h22V86h30v14h28v18Z", NAVY, opacity=0.25),
        path(tower, NAVY, opacity=0.7),
        stroke("M-13 76h26M-6 46h12", NAVY, 3),
        rect(-120, 4, 240, 114, "none", stroke=PAPER, stroke_width=7),
        curtain,
        group(curtain, mirror=True),
        stroke("M-134 0H134", DARK_WOOD, 5),
    )


def _table() -> Art:
    return group(
        stroke("M0 60V104M0 92Q-20 116-46 114M0 92Q20 116 46 114", INK, 8),
        ellipse(0, 9, 152, 68, "#b8892e"),
        ellipse(0, 0, 152, 68, "#dfe3e6", stroke=GOLD, stroke_width=4),
        stroke("M-120-20q30 0 44-22M60 52q20-22 64-26M20-58q10 14 40 14", GREY, 1.2, opacity=0.5),
    )


@cached
def chalk_ring() -> Art:
    return rect(-134, -20, 268, 40, "#ffffff22", rx=12, stroke=GOLD, stroke_width=3)


@cached
def glass(seat: int, share: float, half: float = 20) -> Art:
    """Full at the target. `half` is half its width."""
    level = (GLASS - 4) * share
    bubbles = ((-0.4, 10), (0.35, 24), (-0.15, 41), (0.45, 58), (-0.4, 72))
    return group(
        stroke(f"M-4-8L8 {-GLASS - 10}l12-4", PAPER, 5),
        stroke(f"M-4-8L8 {-GLASS - 10}l12-4", seat_colour(seat), 5, stroke_dasharray="2 10"),
        rect(-half, -GLASS, 2 * half, GLASS - 3, PAPER, rx=5, opacity=0.3),
        rect(-half, -4 - level, 2 * half, level, "#ffe45e", rx=3, opacity=0.92),
        (circle(x * half, -4 - y, 2.5, PAPER) for x, y in bubbles if y < level - 3),
        stroke(f"M{-half} {-GLASS}V-4H{half}V{-GLASS}", PAPER, 2.5),
        circle(-half + 3, -GLASS, 9, "#fff3a8", stroke=GOLD, stroke_width=3),
        rect(-half - 3, -5, 2 * half + 6, 6, seat_colour(seat), rx=3),
    )


@cached
def lemon(points: int) -> Art:
    """Points on their way to a glass."""
    fruit = path("M-28 0Q-16-20 0-19T28 0Q16 20 0 19T-28 0Z", "#ffe45e", stroke=INK)
    return fruit + text(points, size=18, bold=True)
