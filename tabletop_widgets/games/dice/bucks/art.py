"""Deer, and the forest that they race through."""

from math import ceil

from tabletop_widgets.i18n import counted, tr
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
from tabletop_widgets.scene.art.pieces import crown
from tabletop_widgets.scene.art.scenery import pine, sky
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, GOLD, GRASS, INK, PAPER, seat_colour

TOP, LANE = 192, 88  # where the lanes begin, and the height of each
CLEARING = 112  # below them, for the dice
FIRST, LAST = 46, 594
PINES = ("#5da37a", "#2f7a52")


def height_for(players: int) -> int:
    return TOP + LANE * players + CLEARING


def stone(seat: int, points: int, target: int) -> tuple[float, float]:
    return FIRST + (LAST - FIRST) * points / target, TOP + LANE * seat + 62


@cached
def buck(seat: int) -> Art:
    """It stands on the origin, and faces right."""
    coat = seat_colour(seat)
    legs = "M-13-18l-4 9l1 9M-8-18l1 18M8-18l-1 18M12-19l5 8l-2 9"
    head = "L12-45Q17-50 22-46L30-41Q30-37 21-37"
    body = f"M-19-25Q-18-34-6-33L8-33{head}L17-23Q14-14 0-15Q-19-13-19-25Z"
    antlers = "M15-47Q8-53 9-63M10-54l-7-3M9-58l5-5M19-48Q24-54 23-63M23-55l6-3"
    return group(
        ellipse(0, 0, 20, 4, INK, opacity=0.25),
        stroke(legs, PAPER, 6.5) + stroke(body, PAPER, 3.5),
        stroke(antlers, PAPER, 5) + stroke(antlers, DARK_WOOD, 2.5),
        stroke(legs, coat, 3.5) + path(body, coat),
        path("M13-45L4-47Q7-40 13-41Z", coat) + path("M-18-29l-7-6q-1 8 6 10Z", PAPER),
        circle(20, -43, 1.6, PAPER) + circle(30, -40, 2, INK),
        text(seat + 1, -1, -24, 16, PAPER, bold=True),
    )


@cached
def shield() -> Art:
    """The trump hangs on it, under a crown."""
    return group(
        path("M-52-42H52V22Q52 54 0 68Q-52 54-52 22Z", "#7d2434", stroke=GOLD, stroke_width=5),
        group(crown(), y=-59, scale=1.5),
        text(tr("trump"), 0, 41, 19, PAPER, bold=True, fit=80),
    )


def _sign(throw: str, earns: str) -> Art:
    return group(
        rect(-4, 20, 8, 52, DARK_WOOD),
        rect(-88, -30, 176, 60, CREAM, rx=8, stroke=DARK_WOOD, stroke_width=3),
        text(throw, 0, -13, 18, fit=166),
        text(earns, 0, 12, 20, bold=True, fit=166),
    )


def _lane(seat: int, target: int) -> Art:
    y, every = stone(seat, 0, target)[1], ceil(target / 20)
    radius = min(15.5, (LAST - FIRST) / target / 2 - 1)
    stones = []
    for points in range(target + 1):
        x, last = stone(seat, points, target)[0], points == target
        numbered = last or (points % every == 0 and target - points >= every)
        size = 19 if last else max(radius, 13) if numbered else min(radius, 4)
        stones.append(ellipse(x, y, size, min(size, 14), GOLD if last else CREAM, stroke=DARK_WOOD))
        stones.append(text(points, x, y, 17, bold=last) if numbered else Art())
    return group(stroke(f"M{FIRST - 8} {y}H{LAST + 8}", "#b8935f", 36), stones)


@cached
def forest(players: int, target: int, triple: int, dice: int) -> Art:
    height = height_for(players)
    flag = path("M0 0V-62L20-54L0-45", GOLD, stroke=INK, stroke_width=2)
    return group(
        rect(0, 0, WIDTH, height, GRASS, rx=18),
        sky(150),
        path("M0 150V104Q110 50 250 108Q420 40 640 100V150Z", "#b5dcb2"),
        (group(pine(PINES[0]), x=x, y=140 + x % 7, scale=1.25) for x in range(40, 620, 56)),
        (group(pine(PINES[1]), x=x, y=160 + x % 5, scale=0.9) for x in range(30, 630, 83)),
        group(_sign(tr("each trump"), counted(1, "point")), x=124, y=44),
        group(_sign(tr("{n} alike", n=dice), counted(triple, "point")), x=124, y=114),
        group(_sign(counted(dice, "trump"), tr("win at once")), x=516, y=44),
        group(_sign(tr("past {target}", target=target), tr("no points")), x=516, y=114),
        (group(flag, x=LAST + 21, y=stone(seat, 0, target)[1]) for seat in range(players)),
        (_lane(seat, target) for seat in range(players)),
        (group(pine(PINES[1]), x=x, y=height - 16) for x in (44, 596)),
        (group(_toadstool(), x=x, y=height - y) for x, y in ((100, 20), (538, 26))),
    )


def _toadstool() -> Art:
    return group(
        rect(-4, -12, 8, 14, PAPER, rx=3),
        path("M-15-10Q-13-27 0-27Q13-27 15-10Z", "#c92f3c"),
        (circle(x, y, 2.3, PAPER) for x, y in ((-7, -15), (1, -21), (7, -14))),
    )
