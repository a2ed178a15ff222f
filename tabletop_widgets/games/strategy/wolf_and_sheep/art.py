"""A meadow between a forest and a sheepfold, and the animals on it."""

from math import cos, pi, sin

from tabletop_widgets.scene import WIDTH, Art, cached, ellipse, group, path, rect, stroke
from tabletop_widgets.scene.art.scenery import daisy, pine
from tabletop_widgets.scene.layouts.grid import Layout
from tabletop_widgets.scene.palette import DARK_WOOD, GOLD, INK, NAVY, PAPER, WOOD, seat_colour

MOWN, LONG_GRASS, VERGE = "#e4f0b4", "#7fbb63", "#3f8449"
STRAW = "#f7d772"
PINES = ("#143f29", "#1c5638")


@cached
def sheep() -> Art:
    curls = [(18 * sin(n * pi / 5), -18 * cos(n * pi / 5)) for n in range(11)]
    fleece = "M0-18" + "".join(f"A6 6 0 0 1 {x:.0f} {y:.0f}" for x, y in curls[1:])
    face = "#5a3550"
    return group(
        ellipse(0, 21, 18, 4, INK, opacity=0.2),
        path(fleece, "#ffd3e4", stroke=seat_colour(0), stroke_width=2),
        path("M-7-5Q-19-7-19 2Q-11 4-7-1M7-5Q19-7 19 2Q11 4 7-1", face),
        ellipse(0, 3, 9.5, 12.5, face),
        path("M-9-6a4 4 0 0 1 4-6a6 6 0 0 1 10 0a4 4 0 0 1 4 6q-9 4-18 0", PAPER),
        stroke("M-4 1h0M4 1h0", PAPER, 5.5),
        stroke("M-4 1.5h0M4 1.5h0", INK, 2.6),
        stroke("M-2.5 8 0 10 2.5 8M0 10v2", "#ffd3e4", 1.6),
    )


@cached
def wolf() -> Art:
    head = (
        "M-19-24-7-13Q0-15 7-13L19-24 19-5 25 4 19 6 21 11 9 15 4 23H-4L-9 15-21 11-19 6-25 4-19-5Z"
    )
    return group(
        ellipse(0, 22, 18, 4, INK, opacity=0.2),
        path(head, "#3f72c4", stroke=NAVY, stroke_width=2, stroke_linejoin="round"),
        path("M-16-17-10-11-16-7M16-17 10-11 16-7", NAVY),
        path("M-17 8Q-6 8-3 0H3Q6 8 17 8L8 13 3 21H-3L-8 13Z", "#e6efff"),
        path("M-14-4-4 0Q-12 5-14-4M14-4 4 0Q12 5 14-4", GOLD, stroke=INK),
        stroke("M-8.5 0h0M8.5 0h0", INK, 3),
        ellipse(0, 12, 4.5, 3.2, INK),
        stroke("M-4 18q4 2 4-3q0 5 4 3", INK, 1.3),
    )


def fence(y: float) -> Art:
    posts = (path(f"M{x} {y + 15}v-24l5-6 5 6v24Z", PAPER) for x in range(27, WIDTH - 30, 32))
    rails = f"M22 {y - 3}H{WIDTH - 22}M22 {y + 8}H{WIDTH - 22}"
    return group(stroke(rails, WOOD, 5), group(posts, stroke=DARK_WOOD))


@cached
def meadow(layout: Layout) -> Art:
    last = layout.size - 1
    woods, pen = (layout.height - 30, 26) if layout.flipped else (31, layout.height - 23)
    trees = (
        group(pine(PINES[n % 2]), x=32 + 32 * n, y=woods + 8 * (n % 2) + 15, scale=0.56)
        for n in range(19)
    )
    squares = [(row, col) for row in range(layout.size) for col in range(layout.size)]
    tuft = stroke("M-7 4-10-3M-4 4V-6M-1 4 2-3M9 14 8 9M12 14 14 9", VERGE, 1.6, opacity=0.6)
    bloom = group(daisy(), scale=0.7)
    plants = []
    for row, col in squares:
        if (row + col) % 2:
            x, y = layout.centre(row, col)
            plants.append(group(tuft if (row * 2 + col) % 5 else bloom, x=x, y=y - 3))
    return group(
        rect(0, 0, WIDTH, layout.height, VERGE, rx=22),
        layout.chequers(MOWN, LONG_GRASS),
        (layout.tile(last, col, STRAW) for col in range(1, layout.size, 2)),
        plants,
        trees,
        fence(pen),
        layout.coordinates(PAPER, gap=16),
    )
