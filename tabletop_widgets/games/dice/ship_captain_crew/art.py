"""A harbour, a tall ship and her people, and the open sea."""

from tabletop_widgets.i18n import capitalised, tr
from tabletop_widgets.scene import (
    WIDTH,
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
from tabletop_widgets.scene.art.dice import DIE, die
from tabletop_widgets.scene.art.scenery import cloud, sky
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    GRASS,
    INK,
    NAVY,
    PAPER,
    RED,
    SKIN,
    SKY,
    WATER,
    WOOD,
    seat_colour,
)

from .rules import NAMES, NEEDED

DEEP = "#2b7fbd"
PIER_Y, SEA_Y = 282, 378  # the line of the dice, and the top of the first lane
SLOTS = (54, 130, 206)
HULL = "M-170-62H-96l8 20H118l14-12h36Q150-4 116 14H-132Q-164-14-170-62Z"
MASTS = ((-34, 1.0), (74, 0.84))


def sea_x(miles: int, farthest: int) -> float:
    return 44 + 520 * miles / farthest


@cached
def harbour(height: int, farthest: int) -> Art:
    step = next(s for s in (1, 2, 5, 10, 20, 50, 100) if farthest / s <= 12)
    marks = [(miles, sea_x(miles, farthest)) for miles in range(0, farthest + 1, step)]
    waves = [(x + y * 7 % 90, y) for y in range(SEA_Y + 20, height - 8, 34) for x in (30, 270, 490)]
    return group(
        rect(0, 0, WIDTH, height, DEEP, rx=18),
        sky(176),
        circle(592, 44, 24, GOLD),
        (group(cloud(), x=x, y=y) for x, y in ((140, 62), (560, 100))),
        stroke("M186 30q8-8 14 0q6-8 14 0M520 40q6-6 11 0q5-6 11 0", NAVY),
        path("M0 176V150Q60 128 140 176Z", GRASS),
        group(_lighthouse(), x=46, y=150),
        rect(0, 176, WIDTH, 70, WATER),
        rect(0, 236, WIDTH, 108, WOOD),
        stroke("".join(f"M{x} 238V342" for x in range(20, WIDTH, 40)), DARK_WOOD, 1, opacity=0.4),
        rect(0, 340, WIDTH, 8, DARK_WOOD),
        rect(12, 244, 236, 92, DARK_WOOD, rx=10),
        (group(_slot(face, name), x=x, y=PIER_Y) for x, face, name in zip(SLOTS, NEEDED, NAMES)),
        (stroke(f"M{x} {y}q7 7 14 0q7 7 14 0", SKY, opacity=0.4) for x, y in waves),
        (
            stroke(f"M{x:.0f} {SEA_Y}V{height - 8}", SKY, 1, stroke_dasharray="2 6")
            + text(miles, x, SEA_Y - 14, 17, PAPER, bold=True)
            for miles, x in marks
        ),
        text(tr("miles"), 610, SEA_Y - 14, 16, PAPER, fit=56),
    )


def _slot(face: int, name: str) -> Art:
    edge = box(DIE - 4, DIE - 4, "none", rx=11, stroke=CREAM, stroke_dasharray="5 4")
    wanted = group(die(face), scale=0.9, opacity=0.3)
    return group(wanted, edge, text(capitalised(name), 0, 42, 16, CREAM, bold=True, fit=68))


def _lighthouse() -> Art:
    return group(
        path("M-16 0l6-66h20l6 66Z", PAPER),
        path("M-14.5-16l1.3-15h26.4l1.3 15ZM-11.7-47l1.2-13h21l1.2 13ZM-12-80L0-92 12-80Z", RED),
        rect(-8, -80, 16, 14, GOLD, stroke=INK),
    )


@cached
def ship(seat: int | None) -> Art:
    """Under a seat's flag; with None, only the outline of a ship that is still to be found."""
    if seat is None:
        dashes = {"stroke": NAVY, "stroke_width": 2, "stroke_dasharray": "7 6"}
        rigs = (group(path(_SAILS, PAPER, **dashes), x=x, y=-42, scale=s) for x, s in MASTS)
        return group(rigs, path(HULL, PAPER, **dashes), opacity=0.45)
    rig = group(
        stroke("M0 0V-148", DARK_WOOD, 5),
        path(_SAILS, PAPER, stroke=DARK_WOOD, stroke_width=1.5),
        path("M-37-76H45l1 14H-36Z", seat_colour(seat)),
        path("M2-150l32 7-32 8Z", seat_colour(seat)),
    )
    return group(
        stroke("M160-54l44-20", DARK_WOOD, 5),
        path("M84-156L198-74Q160-66 136-70Q128-116 84-156Z", CREAM, stroke=DARK_WOOD),
        (group(rig, x=x, y=-42, scale=scale) for x, scale in MASTS),
        path(HULL, "#8a5630", stroke=DARK_WOOD, stroke_width=3),
        stroke("M-161-32H155", GOLD, 4),
        (circle(x, -13, 7, SKY, stroke=GOLD, stroke_width=3) for x in range(-105, 110, 42)),
        stroke("M-146 14" + "q12 9 24 0" * 12, PAPER, 4),
    )


_SAILS = "M-42-94H42Q52-70 42-46H-42Q-32-70-42-94ZM-30-132H30Q38-116 32-100H-32Q-24-116-30-132Z"


def _face() -> Art:
    eyes = circle(-4, -39, 1.6, INK) + circle(4, -39, 1.6, INK)
    return circle(0, -37, 11, SKIN, stroke=INK) + eyes


@cached
def captain() -> Art:
    return group(
        path("M-15 0v-18q0-9 15-9t15 9V0Z", NAVY, stroke=INK),
        stroke("M-15-23h6M9-23h6M0-14v0M0-7v0", GOLD, 4),
        stroke("M13-18l10-10", NAVY, 6),
        stroke("M16-35l22-6", GOLD, 6),
        _face(),
        path("M-11-36q11 4 22 0q0 16-11 18q-11-2-11-18Z", PAPER, stroke=INK, stroke_width=0.6),
        path("M-21-43Q-12-46-8-56Q0-62 8-56Q12-46 21-43Z", INK, stroke=GOLD, stroke_width=2),
    )


@cached
def crew() -> Art:
    sailor = group(
        stroke("M10-20l10-16", SKIN, 5),
        path("M-12 0v-18q0-9 12-9t12 9V0Z", PAPER, stroke=INK),
        stroke("M-11-19h22M-11-12h22M-11-5h22", RED, 3, stroke_linecap="butt"),
        _face(),
        stroke("M-4-33q4 4 8 0", INK, 1.3),
        path("M-12-43q12-14 24 0Z", PAPER, stroke=INK),
        circle(0, -52, 3, RED),
    )
    return group(group(sailor, x=x, scale=0.86) for x in (-70, -8, 26, 88))


@cached
def boat(seat: int) -> Art:
    return group(
        ellipse(0, 14, 26, 4, SKY, opacity=0.6),
        path("M1-30Q20-16 19-5H1ZM-2-24L-16-5H-2Z", PAPER, stroke=NAVY),
        path("M-24-3H25L16 15H-18Z", seat_colour(seat), stroke=PAPER, stroke_width=1.5),
        text(seat + 1, 0, 6, 16, PAPER, bold=True),
    )
