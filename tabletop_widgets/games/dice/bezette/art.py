"""A fairground wheel: chips go round to the left, or down the hole in the middle."""

from math import cos, pi, sin

from tabletop_widgets.games.families.pot.scene import MIDDLE, RING, free_sides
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
    stroke,
    text,
)
from tabletop_widgets.scene.art.dice import small_dice
from tabletop_widgets.scene.art.pieces import chip, chips, pill
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, PAPER, PINK, RED, WATER

HEIGHT = RING + 104
NIGHT, DUSK = "#3a2065", "#4a2b7e"
WHEEL = (MIDDLE[0], MIDDLE[1] - 30)


@cached
def piles(held: int) -> Art:
    """In sixes, as a 6 passes them on. A great many are shown as four piles."""
    sizes = [min(6, held - start) for start in range(0, min(held, 24), 6)]
    gap = 32 if len(sizes) < 3 else 56 / (len(sizes) - 1)
    stacks = (group(chips(n, number=False), x=gap * i - 48, y=12) for i, n in enumerate(sizes))
    return group(stacks, group(pill(str(held), size=20), x=47 if held else 0, y=4))


@cached
def heap(held: int) -> Art:
    """Chips wind outward from the middle, like the seeds of a sunflower."""
    spots = ((2.4 * n, 26 + 7.5 * n**0.5) for n in range(min(held, 24)))
    scattered = (
        group(chip(), x=1.25 * r * cos(a), y=0.6 * r * sin(a), scale=0.8) for a, r in spots
    )
    return group(scattered, pill(str(held), size=22))


@cached
def wheel() -> Art:
    """Striped like a roundabout, with arrows to show which way is left."""

    def rim(turn: float, size: float = 1) -> tuple[float, float]:
        return 140 * size * cos(2 * pi * turn), 72 * size * sin(2 * pi * turn)

    def wedge(n: int) -> Art:
        (x0, y0), (x1, y1) = rim(n / 16), rim((n + 1) / 16)
        return path(f"M0 0L{x0:.1f} {y0:.1f}A140 72 0 0 1 {x1:.1f} {y1:.1f}Z", RED)

    chevron = stroke("M-5-6L3 0L-5 6", NIGHT, 3.5)
    arrows = ((0, -61, 0), (118, 0, 90), (0, 61, 180), (-118, 0, 270))
    return group(
        ellipse(0, 7, 143, 74, INK, opacity=0.5),
        ellipse(0, 0, 140, 72, CREAM),
        map(wedge, range(0, 16, 2)),
        ellipse(0, 0, 140, 72, "none", stroke=GOLD, stroke_width=6),
        ellipse(0, 0, 96, 49, "#1c1033", stroke=GOLD, stroke_width=4),
        (group(circle(0, 0, 11, GOLD), chevron, x=x, y=y, angle=a) for x, y, a in arrows),
        (circle(*rim(n / 16 + 1 / 32), 4, PAPER, stroke=GOLD) for n in range(16)),
    )


def _balloons() -> Art:
    return group(
        group(
            stroke(f"M{x} {y + 28}Q{x} 60 0 110", CREAM, 1.5),
            path(f"M{x} {y + 26}l-5 9h10Z", colour),
            ellipse(x, y, 24, 30, colour),
            stroke(f"M{x - 15} {y - 6}q1-12 10-16", PAPER, 4, opacity=0.6),
        )
        for x, y, colour in ((-28, -40, WATER), (26, -58, GOLD), (6, -6, PINK))
    )


def _poster(faces: tuple[int, ...], words: str, colour: str = CREAM) -> Art:
    return group(
        box(192, 86, colour, rx=12, stroke=GOLD, stroke_width=3),
        group(small_dice(faces, min(36, 160 / len(faces))), y=-16),
        text(words, 0, 25, 18, fit=178),
    )


@cached
def fair(players: int, six_passes: int, bezette: tuple[int, ...]) -> Art:
    rays = "".join(f"M320 205L{x} 8h40ZM320 205L{x} {HEIGHT - 8}h40Z" for x in range(20, 600, 80))
    rays += "".join(f"M320 205L8 {y}v40ZM320 205L632 {y}v40Z" for y in range(30, HEIGHT - 50, 80))
    bulbs = f"M21 7H{WIDTH - 21}l14 14V{HEIGHT - 21}l-14 14H21l-14-14V21Z"
    return group(
        rect(0, 0, WIDTH, HEIGHT, NIGHT, rx=20),
        path(rays, DUSK),
        rect(7, 7, WIDTH - 14, HEIGHT - 14, "none", rx=14, stroke=RED, stroke_width=14),
        stroke(bulbs, "#ffe9a3", 8, stroke_dasharray="0 22"),
        (group(_balloons(), x=x, y=y, mirror=x > WHEEL[0]) for x, y in free_sides(players)),
        group(wheel(), x=WHEEL[0], y=WHEEL[1]),
        group(_poster((1,), tr("1 chip in the pot")), x=118, y=RING + 40),
        group(_poster((6,), tr("{n:chip} to the left", n=six_passes)), x=320, y=RING + 40),
        group(_poster(bezette, tr("all in the pot!"), GOLD), x=522, y=RING + 40),
    )
