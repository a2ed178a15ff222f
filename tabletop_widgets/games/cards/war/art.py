"""Castles on a green field, and the watchtowers of the Corsican coast."""

from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import WIDTH, Art, cached, circle, group, path, rect, star, stroke, text
from tabletop_widgets.scene.palette import GOLD, GRASS, INK, PAPER, RED, SKY, WATER, seat_colour

HEIGHT, GROUND = 550, 480
STONE, SANDSTONE = "#b7b3bd", "#dcb67f"


@cached
def field() -> Art:
    cloud = stroke("M-34 6H34", PAPER, 22) + circle(-8, -6, 18, PAPER) + circle(14, -2, 14, PAPER)
    tree = rect(-3, 0, 6, 16, "#6d4526") + path("M-17 4L0-40L17 4Z", "#2f7d4f")
    return group(
        rect(0, 0, WIDTH, HEIGHT, SKY, rx=16),
        (group(cloud, x=x, y=y, opacity=0.8) for x, y in ((66, 62), (572, 110), (330, 270))),
        path("M0 380Q130 290 290 370Q470 280 640 360V500H0Z", "#b9dd9c"),
        (group(tree, x=x, y=y) for x, y in ((34, 372), (70, 350), (322, 392), (600, 356))),
        path("M0 430Q320 380 640 430V534Q640 550 624 550H16Q0 550 0 534Z", GRASS),
    )


@cached
def coast() -> Art:
    boat = path("M-20 0H20L13 9H-13Z", "#6d4526") + path("M0-34L17-3H0ZM-3-26V-3H-16Z", PAPER)
    return group(
        rect(0, 0, WIDTH, HEIGHT, "#ffd9a8", rx=16),
        rect(0, 230, WIDTH, 120, "#ffc08f"),
        circle(320, 335, 46, "#fff2b8"),
        path(
            "M0 340V290L50 250L92 296L130 276L210 340ZM480 340L570 280L604 300L640 270V340Z",
            "#b0788a",
        ),
        rect(0, 338, WIDTH, 130, WATER),
        stroke("M290 352h60M302 366h36M30 380h40M560 400h44M90 410h30", PAPER, 3, opacity=0.6),
        group(boat, x=590, y=366),
        path("M0 446Q320 404 640 446V534Q640 550 624 550H16Q0 550 0 534Z", "#f3dfae"),
    )


@cached
def tower(seat: int, cards: int, stone: str) -> Art:
    """It stands on the origin, and is as tall as the pile is thick. With no cards it is a ruin."""
    if not cards:
        return path("M-44 0V-30L-28-40L-18-22L0-28L14-12L30-34L44-24V0Z", stone, stroke=INK)
    top = -112 - round(100 * (cards / 54) ** 0.8)
    courses = "".join(
        f"M{-30 + n % 2 * 34} {y}h22" for n, y in enumerate(range(-104, top + 8, -14))
    )
    return group(
        stroke(f"M0 {top}v-42", INK, 2),
        path(f"M1 {top - 42}l30 9-30 9Z", seat_colour(seat)),
        path(
            f"M-44 0L-38 {top + 8}l-8-8v-18h18v9h19v-9h18v9h19v-9h18v18l-8 8L44 0Z",
            stone,
            stroke=INK,
        ),
        stroke(courses, INK, 1.5, opacity=0.3) if courses else (),
    )


@cached
def burst() -> Art:
    blast = star(50, RED, points=12, inner=0.76, stroke=GOLD, stroke_width=3)
    return blast + text(tr("War!"), size=24, fill=PAPER, bold=True, fit=76)


@cached
def landing() -> Art:
    """Where a seat's card will be turned."""
    outline = {"stroke": INK, "stroke_opacity": 0.3, "stroke_dasharray": "6 5"}
    return rect(-36, -51, 72, 102, PAPER, rx=7, fill_opacity=0.3, **outline)
