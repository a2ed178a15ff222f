"""A spice stall on a beach of palms."""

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
    GREEN,
    INK,
    PAPER,
    WOOD,
    seat_colour,
)

HEIGHT = 500
DUSK, LAGOON, SAND, TEAL, CARPET = "#ffd9a0", "#35b8c0", "#f3dfae", "#0e7785", "#9c2b35"
SPICES = {1: "#e2401c", 6: "#f2b01e", 2: "#6c8f3a", 3: "#8a4b2d", 4: "#4a3b38", 5: "#c9905a"}
CARPET_X, CARPET_Y = 186, 394


@cached
def market(worths: tuple[tuple[int, int], ...]) -> Art:
    worth = dict(worths)
    return group(
        rect(0, 0, WIDTH, HEIGHT, DUSK, rx=18),
        circle(320, 116, 74, "#ffc47a"),
        circle(320, 116, 46, "#ff9d4d"),
        rect(0, 116, WIDTH, 70, LAGOON),
        stroke("M290 126h60M302 138h36M40 146h30M470 150h36M150 134h24", CREAM, 3, opacity=0.7),
        group(_dhow(), x=590, y=130),
        group(_dhow(), x=56, y=122, scale=0.6),
        path("M0 172Q160 156 320 168T640 164V280H0Z", SAND),
        land("M0 270H640", HEIGHT, DARK_WOOD),
        _awning(),
        group(_carpet(), x=CARPET_X, y=CARPET_Y),
        rect(372, 400, 256, 7, WOOD, rx=3),
        rect(372, 482, 256, 7, WOOD, rx=3),
        (group(sack(face, worth[face], True), x=x, y=400) for face, x in ((1, 436), (6, 564))),
        (group(sack(face, face, False), x=278 + 63.5 * face, y=482) for face in (2, 3, 4, 5)),
    )


def _awning() -> Art:
    flaps = (
        path(f"M{40 * n} 256h40v24a20 14 0 0 1-40 0Z", (TEAL, PAPER)[n % 2]) for n in range(16)
    )
    return group(flaps, rect(0, 252, WIDTH, 7, WOOD))


def _carpet() -> Art:
    zigzag = "l8-7 8 7" * 19
    return group(
        rect(-170, -88, 340, 180, CARPET, rx=6),
        rect(-163, -81, 326, 166, "none", stroke=GOLD, stroke_width=2),
        stroke(f"M-152-68{zigzag}M-152 79{zigzag}", GOLD, opacity=0.6),
    )


def _dhow() -> Art:
    sail = path("M-22-8L20-52Q26-26 16-8Z", PAPER)
    return sail + path("M-26-5H30L18 6H-18Z", DARK_WOOD)


def sack(face: int, worth: int, big: bool) -> Art:
    """A sack of spice that stands on the origin, marked with a face and what it is worth."""
    half, tall = (56, 62) if big else (29, 48)
    return group(
        path(f"M{8 - half} {-tall}Q0 {-tall - half * 1.25} {half - 8} {-tall}Z", SPICES[face]),
        rect(-half, -tall, 2 * half, tall, "#e3c692", rx=12),
        rect(-half, -tall - 4, 2 * half, 11, "#c7a468", rx=5),
        group(die(face), x=-30 if big else -11, y=-tall / 2 + 3, scale=0.6 if big else 0.44),
        text(worth, 22 if big else 16, -tall / 2 + 4, 28 if big else 20, INK, bold=True, fit=60),
    )


@cached
def palm(seat: int, share: float, spread: float = 1) -> Art:
    """It grows with the points."""
    top, lean = -18 - 128 * share, 10 * share * (1 if seat % 2 else -1)
    leaf = path("M0 0Q26-26 56 2Q28-8 0 0Z", GREEN, stroke="#1b5e38")
    leaves = group(group(leaf, angle=angle) for angle in (-48, -10, 30))
    nuts = (circle(x, y, 7, seat_colour(seat), stroke=PAPER) for x, y in ((-7, 5), (7, 5), (0, 13)))
    trunk = f"M0 0Q{-lean:.0f} {top / 2:.0f} {lean:.0f} {top:.0f}"
    size = (0.55 + 0.45 * share) * spread
    return group(
        ellipse(0, 0, 20, 5, WOOD, opacity=0.6),
        stroke(trunk, WOOD, 11),
        stroke(trunk, DARK_WOOD, 11, stroke_dasharray="2 9", stroke_linecap="butt"),
        group(leaves, group(leaves, mirror=True), nuts, x=lean, y=top, scale=size),
    )
