"""A graveyard by moonlight."""

from tabletop_widgets.i18n import tr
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
    star,
    stroke,
    text,
)
from tabletop_widgets.scene.art.dice import die, small_dice
from tabletop_widgets.scene.art.scenery import land
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    INK,
    ORANGE,
    PAPER,
    WOOD,
    seat_colour,
)

HEIGHT = 520
NIGHT, HILL, EARTH, STONE, SHADE = "#231c48", "#34506a", "#22384a", "#a9b2c3", "#6f7a91"
GHOST = "#dff6ff"
SLAB_Y, GRAVE_Y = 282, 168
STARS = ((150, 24), (215, 58), (290, 22), (365, 50), (440, 20), (500, 56), (622, 104), (24, 30))
TUFTS = ((40, 400), (130, 366), (300, 380), (350, 420), (520, 372), (596, 420), (96, 440))
MIST = ((140, 372), (210, 386), (470, 404), (505, 390))


def grave_x(index: int, count: int) -> float:
    return 385 + (index - (count - 1) / 2) * 110 * grave_scale(count)


def grave_scale(count: int) -> float:
    return min(1, 4.3 / count)


@cached
def graveyard(count: int, deadly: tuple[int, ...]) -> Art:
    railings = "".join(f"M{x} 180V124l-4 5m4-5l4 5" for x in range(12, WIDTH, 22))
    return group(
        rect(0, 0, WIDTH, HEIGHT, NIGHT, rx=18),
        (group(star(5, CREAM, 4, 0.35), x=x, y=y) for x, y in STARS),
        group(moon(), x=574, y=52),
        (group(bat(), x=x, y=y, scale=s) for x, y, s in ((556, 48, 0.9), (612, 24, 0.6))),
        stroke(railings + f"M0 140H{WIDTH}", "#12102b", 3),
        path("M0 176Q330 128 640 172V300H0Z", HILL),
        land("M0 246Q320 214 640 246", HEIGHT, EARTH),
        (group(stroke("M-3 0l-7-10M0 0v-14M3 0l7-10", "#3c6a5c", 3), x=x, y=y) for x, y in TUFTS),
        (ellipse(x, y, 130, 13, GHOST, opacity=0.06) for x, y in MIST),
        (group(_pumpkin(), x=x, y=y, scale=s) for x, y, s in ((36, 312, 1), (606, 318, 0.85))),
        _tree(),
        group(_warning(deadly), x=80, y=172),
        (
            group(tombstone(), x=grave_x(i, count), y=GRAVE_Y, scale=grave_scale(count))
            for i in range(count)
        ),
        rect(70, SLAB_Y - 36, 500, 92, SHADE, rx=14),
        rect(70, SLAB_Y - 44, 500, 88, STONE, rx=14),
        stroke(f"M92 {SLAB_Y - 44}l10 14-8 10 9 9M548 {SLAB_Y + 44}l-12-14 6-11", SHADE),
    )


def moon() -> Art:
    craters = (circle(x, y, r, "#e6d7ae") for x, y, r in ((12, -12, 7), (-8, 16, 5), (18, 12, 4)))
    return group(circle(0, 0, 46, CREAM, opacity=0.12), circle(0, 0, 34, CREAM), craters)


def bat() -> Art:
    wing = path("M0-4L3-9 4-3Q14-12 24-2Q17-3 15 4Q9 0 6 6L0 8Z", INK)
    return group(wing, group(wing, mirror=True))


def tombstone() -> Art:
    return group(
        ellipse(0, 30, 47, 13, "#1b2a38"),
        path("M-36 28V-52a36 34 0 0 1 72 0V28Z", STONE, stroke=SHADE, stroke_width=3),
        text(tr("R.I.P."), 0, -56, 18, "#4a546a", bold=True, fit=62),
        rect(-21, -29, 42, 42, "none", rx=9, stroke=SHADE, stroke_width=2, stroke_dasharray="5 4"),
        stroke("M-38 30l-5-12m8 12v-14M36 31l6-12m-9 12v-10", "#5c9a6c", 3),
    )


def _pumpkin() -> Art:
    return group(
        stroke("M0-18q0-8 6-10", "#5c9a6c", 5),
        (ellipse(x, 0, 15, 20, ORANGE, stroke="#b45f06", stroke_width=1.5) for x in (-10, 10, 0)),
        path("M-14-2l5-9 5 9ZM4-2l5-9 5 9ZM-14 5Q0 11 14 5Q0 22-14 5Z", NIGHT),
    )


def _tree() -> Art:
    twigs = "M52 112Q80 92 112 96l16-14m-16 14l18 8M48 92Q24 80 16 58M54 76l24-22 2-18m-2 18l20-2"
    return stroke("M44 176Q58 120 50 86L56 62", "#12102b", 11) + stroke(twigs, "#12102b", 5)


def _warning(deadly: tuple[int, ...]) -> Art:
    return group(
        rect(-5, 30, 10, 32, DARK_WOOD),
        box(122, 76, WOOD, rx=6, stroke=DARK_WOOD, stroke_width=3),
        text(tr("Beware!"), 0, -23, 18, INK, bold=True, fit=112),
        group(small_dice(deadly, min(36, 98 / len(deadly))), y=10),
        angle=-4,
    )


@cached
def ghost(face: int | None) -> Art:
    """A dead die, with a halo and a sheet."""
    sheet = "M-36-14q0-22 22-22h28q22 0 22 22V48l-12-9-12 9-12-9-12 9-12-9-12 9Z"
    arm = path("M34-4q20-4 22-20q6 26-22 38Z", GHOST)
    return group(
        path(sheet, GHOST, stroke=SHADE),
        arm,
        group(arm, mirror=True),
        group(die(face), scale=0.9, opacity=0.6),
        ellipse(0, -46, 22, 6, "none", stroke=GOLD, stroke_width=4),
    )


@cached
def candle(seat: int, share: float) -> Art:
    """It grows with the points, and is lit by the first of them."""
    top = -30 - 56 * share
    flame = group(
        circle(0, -14, 18, GOLD, opacity=0.18),
        path("M0-28Q13-10 0-4Q-13-10 0-28Z", ORANGE),
        path("M0-19Q6-9 0-5Q-6-9 0-19Z", CREAM),
    )
    return group(
        rect(-13, top, 26, -top - 3, seat_colour(seat), rx=3, stroke=PAPER, stroke_opacity=0.6),
        group(
            path("M-13 0h26v6q-3 6-6 0q-4 12-8 0q-3 4-6 0q-3 8-6 2Z", CREAM),
            stroke("M0 0v-6", STONE),
            flame if share else (),
            y=top,
        ),
        ellipse(0, -2, 21, 5, GOLD),
    )
