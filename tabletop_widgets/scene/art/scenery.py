"""Out of doors: the sky, the land, and what grows there. Plants stand on the origin."""

from tabletop_widgets.scene.palette import DARK_WOOD, GOLD, GREEN, PAPER, SKY
from tabletop_widgets.scene.scene import WIDTH
from tabletop_widgets.scene.svg import Art, cached, circle, group, path, rect, star

CORNER = 18  # the radius of a table's corners


def sky(horizon: float, colour: str = SKY) -> Art:
    """The top of a table, down to the horizon."""
    r = CORNER
    return path(f"M0 {horizon}V{r}q0-{r} {r}-{r}H{WIDTH - r}q{r} 0 {r} {r}V{horizon}Z", colour)


def land(skyline: str, height: float, colour: str) -> Art:
    """The bottom of a table, below an outline that runs from its left edge to its right."""
    r = CORNER
    return path(f"{skyline}V{height - r}q0 {r}-{r} {r}H{r}q-{r} 0-{r}-{r}Z", colour)


@cached
def cloud() -> Art:
    return path("M-36 10a13 13 0 0 1 8-24a19 19 0 0 1 36-4a15 15 0 0 1 26 28Z", PAPER)


@cached
def daisy() -> Art:
    return star(9, PAPER, 6, 0.6) + circle(0, 0, 3, GOLD)


@cached
def pine(colour: str) -> Art:
    """60 wide and 80 tall."""
    tiers = "M0-78L16-50H8L24-26H13L30-4H-30L-13-26H-24L-8-50H-16Z"
    return rect(-4, -6, 8, 10, DARK_WOOD) + path(tiers, colour)


@cached
def fruit_tree(fruit: str = GOLD) -> Art:
    """74 wide and 80 tall."""
    return group(
        rect(-5, -30, 10, 30, DARK_WOOD),
        (circle(x, y, 22, GREEN) for x, y in ((-15, -38), (15, -38), (0, -58))),
        (circle(x, y, 4, fruit) for x, y in ((-18, -36), (4, -60), (16, -34))),
    )
