"""A kitchen table, a painted clay pot, and star chips."""

from tabletop_widgets.games.families.pot.scene import RING, arrow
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
    star,
    stroke,
    text,
)
from tabletop_widgets.scene.art.dice import small_dice
from tabletop_widgets.scene.art.pieces import verdict
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    GRASS,
    GREEN,
    INK,
    NAVY,
    PAPER,
    RED,
    WOOD,
)

HEIGHT = RING + 76
CLOTH, CHECK, CLAY = "#eef4fb", "#4a86c8", "#c2622d"


@cached
def chip() -> Art:
    return star(18, GOLD, inner=0.52, stroke="#8a5a10", stroke_width=1.5) + star(7, "#fff2bd")


@cached
def pot_back() -> Art:
    """The mouth, which is at the origin. Chips lie between this and the front."""
    return ellipse(0, 0, 62, 17, "#3b1d10", stroke="#dd8348", stroke_width=8)


@cached
def pot_front() -> Art:
    belly = "M-64 2Q-60 16-52 22Q-88 44-76 80Q-66 110-42 118Q0 127 42 118Q66 110 76 80Q88 44 52 22"
    petals = group(group(ellipse(0, -8, 4, 7, CREAM), angle=a) for a in range(0, 360, 60))
    flower = petals + circle(0, 0, 4, RED)
    return group(
        ellipse(0, 119, 62, 10, INK, opacity=0.25),
        stroke("M-58 27q-30-12-28 14q1 10 10 14M58 27q30-12 28 14q-1 10-10 14", "#9c4a20", 9),
        path(belly + "Q60 16 64 2Q40 18 0 17Q-40 18-64 2Z", CLAY, stroke=DARK_WOOD, stroke_width=2),
        stroke("M-62 0A62 17 0 0 0 62 0", "#dd8348", 8),
        stroke("M-62 36Q0 54 62 36", CREAM, 3, stroke_dasharray="1 8"),
        stroke("M-62 98Q0 116 62 98", CREAM, 3),
        stroke("M-36 76q7-10 13-3M36 76q-7-10-13-3", GREEN, 5),
        (group(flower, x=x, y=70) for x in (-52, 52)),
    )


def gingham(width: float, height: float, step: int) -> Art:
    across = "".join(f"M0 {y}H{width}" for y in range(step, int(height) - step // 4, step))
    down = "".join(f"M{x} 0V{height}" for x in range(step, int(width) - step // 4, step))
    look = {"stroke": CHECK, "stroke_width": step / 2, "opacity": 0.2}
    return path(across, "none", **look) + path(down, "none", **look)


@cached
def plate() -> Art:
    return group(
        ellipse(2, -4, 72, 42, INK, opacity=0.25),
        ellipse(0, -8, 72, 42, PAPER, stroke=NAVY, stroke_width=2),
        ellipse(0, -8, 66, 36, "none", stroke=CHECK, stroke_width=4, stroke_dasharray="9 4"),
        ellipse(0, -8, 56, 28, "#dbe7f5"),
    )


def _apples() -> Art:
    shape = "M0-14C24-28 32 18 8 22H-8C-32 18-24-28 0-14Z"
    stalk = stroke("M0-13q0-8 4-12", DARK_WOOD, 3) + path("M3-20q10-12 18-4q-8 8-18 4Z", GREEN)
    return group(
        group(path(shape, colour, stroke=DARK_WOOD), stalk, x=x, y=y, angle=x)
        for colour, x, y in ((RED, -18, -8), (GRASS, 20, 12))
    )


def _loaf() -> Art:
    crust = ellipse(0, 0, 48, 25, "#dca04e", stroke=DARK_WOOD, stroke_width=2)
    return group(crust, stroke("M-26 8l8-18M-4 10l8-20M18 8l8-18", CREAM, 5), angle=-18)


def _spoon() -> Art:
    bowl = ellipse(-34, 0, 21, 15, WOOD, stroke=DARK_WOOD, stroke_width=2)
    handle = stroke("M-16 0H52", DARK_WOOD, 11) + stroke("M-16 0H52", WOOD, 7)
    return group(handle, bowl, ellipse(-36, 0, 12, 8, "#a87440"), angle=28)


def _cheese() -> Art:
    wedge = path("M-40 0 20-28Q38-20 40 0V24H-40ZM-40 0H40", GOLD, stroke=DARK_WOOD, stroke_width=2)
    holes = ((-22, 12, 5), (4, 14, 4), (24, 9, 6), (14, -12, 5))
    return group(wedge, (circle(x, y, r, "#d99a1f") for x, y, r in holes))


def _supper() -> Art:
    corners = ((78, 72), (562, 72), (78, RING - 72), (562, RING - 72))
    food = (_apples(), _loaf(), _spoon(), _cheese())
    return group(group(art, x=x, y=y) for art, (x, y) in zip(food, corners))


@cached
def kitchen(aces: tuple[int, ...], players: int) -> Art:
    little_pot = group(pot_back(), group(chip(), y=-8, scale=1.6), pot_front(), y=-14, scale=0.3)
    return group(
        rect(0, 0, WIDTH, HEIGHT, CLOTH, rx=18),
        gingham(WIDTH, HEIGHT, 40),
        rect(2, 2, WIDTH - 4, HEIGHT - 4, "none", rx=16, stroke=NAVY, stroke_width=4),
        _supper() if players <= 6 else (),  # more would sit in the corners
        rect(16, RING - 4, WIDTH - 32, 66, CREAM, rx=14, stroke=NAVY, stroke_width=2),
        group(
            group(small_dice(aces), x=218 - 19 * len(aces)),
            group(arrow(), x=240),
            group(little_pot, x=292),
            stroke("M340-22V22", NAVY, 1.5),
            group(small_dice((6,)), x=380),
            group(arrow(), x=422),
            group(chip(), x=462),
            text(tr("to the left"), 488, 0, 19, anchor="start", bold=True, fit=128, lines=2),
            y=RING + 29,
        ),
    )


@cached
def ticks(safe: int, throws: int) -> Art:
    """A ring for each throw that the last chip must survive, ticked once it has."""
    blank = circle(0, 0, 16, PAPER, stroke=INK, stroke_width=2)
    gap = min(38, 132 / throws)
    rings = (
        group(
            verdict(True) if n < safe else blank + text(n + 1, size=18),
            x=gap * (n - (throws - 1) / 2),
            scale=gap / 38,
        )
        for n in range(throws)
    )
    return group(rings)
