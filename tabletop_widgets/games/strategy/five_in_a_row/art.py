"""A board of pale wood, in a garden under cherry blossom."""

from tabletop_widgets.scene import WIDTH, Art, cached, circle, group, rect, star, stroke
from tabletop_widgets.scene.layouts.grid import Layout
from tabletop_widgets.scene.palette import DARK_WOOD, GOLD, INK, PAPER, WOOD

MAPLE, BEECH, MOSS = "#f8e7bd", "#efd6a0", "#24574a"


@cached
def garden(layout: Layout) -> Art:
    left, top, span = layout.left, layout.top, layout.span
    rules = "".join(
        f"M{left + n * layout.cell:.1f} {top}v{span}M{left} {top + n * layout.cell:.1f}h{span}"
        for n in range(1, layout.size)
    )
    return group(
        rect(0, 0, WIDTH, layout.height, MOSS, rx=22),
        group(_bough(), x=WIDTH - 22, y=20),
        group(_bough(), x=WIDTH - 22, y=layout.height - 20, angle=180, mirror=True),
        (group(_blossom(), x=x, y=y, angle=x) for x, y in ((24, 28), (22, layout.height - 22))),
        rect(left - 7, top - 5, span + 14, span + 14, WOOD, rx=8, stroke=DARK_WOOD, stroke_width=2),
        layout.chequers(MAPLE, BEECH),
        stroke(rules, DARK_WOOD, 1.5, opacity=0.6),
        layout.coordinates(gap=25),
    )


def _blossom() -> Art:
    petals = (group(circle(0, -7, 5.5, "#ffd3e4"), angle=a) for a in range(0, 360, 72))
    return group(petals, star(5, "#e0568f"))


def _bough() -> Art:
    flowers = ((2, 4), (-4, 44), (6, 78), (0, 124), (7, 160), (2, 214))
    return group(
        stroke("M8 0Q-8 50 4 100T2 214", "#8a5a3a", 4),
        (group(_blossom(), x=x, y=y, angle=y, scale=1.1 - y / 600) for x, y in flowers),
    )


@cached
def spotlight() -> Art:
    """Behind the newest piece: rays, so that it shows without colour too."""
    return star(29, GOLD, 12, 0.82, stroke=DARK_WOOD, stroke_width=1.5)


def ribbon(outline: str, width: float) -> Art:
    """Behind the winning line."""
    return group(
        stroke(outline, INK, width + 5),
        stroke(outline, PAPER, width),
        stroke(outline, GOLD, width - 5),
    )
