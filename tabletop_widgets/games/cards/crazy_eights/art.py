"""A fairground: the wheel on which the piles lie, and a sign for each card with a trick."""

from math import cos, radians, sin

from tabletop_widgets.engine.cards import ACE, JOKER
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, box, cached, circle, group, path, star, stroke, text
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, ORANGE, PAPER, PINK, RED, WATER

from .rules import AGAIN, REVERSE, SKIP, WILD

CLOTH = ("#4b3587", "#372668")
RADIUS = 134
SIGNS = {
    AGAIN: ("2", tr("Go again")),
    SKIP: ("7", tr("Skip")),
    WILD: ("8", tr("Any suit")),
    REVERSE: ("10", tr("Reverse")),
    ACE: (tr("Ace"), tr("Draw 2")),
    JOKER: (tr("Joker"), tr("Draw 4")),
}
_CONFETTI = (
    (40, 150), (112, 178), (176, 140), (58, 206), (168, 372), (44, 366), (104, 384),
    (42, 596), (104, 612),
)  # fmt: skip


@cached
def wheel() -> Art:
    x, y = RADIUS * sin(radians(22.5)), -RADIUS * cos(radians(22.5))
    wedge = f"M0 0V{-RADIUS}A{RADIUS} {RADIUS} 0 0 1 {x:.1f} {y:.1f}Z"
    return group(
        circle(0, 0, RADIUS, CLOTH[1]),
        (group(path(wedge, PINK, opacity=0.55), angle=45 * n) for n in range(8)),
        circle(0, 0, RADIUS, "none", stroke=GOLD, stroke_width=22),
    )


@cached
def arrows(direction: int) -> Art:
    """On the wheel's rim, the way that play goes."""
    arrow = stroke(f"M-11 {-RADIUS}H9m-6-6l7 6-7 6", INK, 3.5)
    return group((group(arrow, angle=30 * n) for n in range(12)), mirror=direction < 0)


@cached
def confetti() -> Art:
    colours = GOLD, PINK, WATER, ORANGE
    eight = group(circle(0, y, r, "none", stroke_width=4) for y, r in ((-8, 6.5), (7, 8.5)))
    pieces = group(
        group(
            star(9, colours[n % 4]) if n % 3 == 2 else group(eight, stroke=colours[n % 4]),
            x=x,
            y=y,
            angle=n * 47 % 70 - 35,
        )
        for n, (x, y) in enumerate(_CONFETTI)
    )
    return group(pieces, group(pieces, x=640, mirror=True), opacity=0.55)


@cached
def sign(rank: int, lit: bool) -> Art:
    """Lit, and starred, while that card is on top of the pile."""
    name, trick = SIGNS[rank]
    return group(
        box(96, 46, GOLD if lit else CLOTH[1], rx=10, stroke=GOLD, stroke_opacity=0.5),
        text(name, y=-10, size=19, fill=INK if lit else GOLD, bold=True, fit=88),
        text(trick, y=11, size=16, fill=INK if lit else CREAM, fit=90),
        group(star(11, RED, stroke=PAPER), x=40, y=-19) if lit else (),
    )
