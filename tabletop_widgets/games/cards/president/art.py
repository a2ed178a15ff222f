"""A hat for each title, and the seal on the cloth."""

from tabletop_widgets.scene import Art, cached, circle, ellipse, group, path, rect, star, stroke
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    GREEN,
    GREY,
    INK,
    PAPER,
    RED,
    WOOD,
)

CLOTH = ("#24407c", "#182c59")


@cached
def hat(place: int) -> Art:
    """About 48 across: a top hat, a bowler, a clerk's quill and a patched cap."""
    top_hat = group(
        path("M-13 12L-16-18Q0-23 16-18L13 12Z", INK),
        rect(-13.5, 1, 27, 8, RED),
        ellipse(0, 13, 22, 5, INK),
        group(star(7, GOLD), y=-9),
    )
    bowler = group(
        path("M-15 9Q-17-16 0-16Q17-16 15 9Z", "#4b5563"),
        rect(-15, 2, 30, 6, GREEN),
        ellipse(0, 10, 22, 4.5, "#4b5563"),
    )
    quill = group(
        path("M-2 6Q-4-16 19-21Q16-2-2 6Z", PAPER, stroke=INK),
        stroke("M-5 10L12-14", INK, 1.5),
        path("M-16 19V11L-11 8V4H1V8L6 11V19Z", CLOTH[0]),
    )
    cap = group(
        path("M-17 9Q-19-8-6-13Q6-20 20-11L12-7Q17 1 16 9Z", WOOD, stroke=DARK_WOOD),
        path("M-22 13L-18 7H17L22 14L13 12L8 16L1 12L-7 16L-12 12Z", DARK_WOOD),
        rect(-9, -6, 11, 9, GREY, stroke=INK, stroke_dasharray="2 2"),
    )
    return (top_hat, bowler, quill, cap)[place]


@cached
def medal(place: int) -> Art:
    return circle(0, 0, 27, GOLD if place == 0 else CREAM, stroke=INK, stroke_width=2) + hat(place)


@cached
def seal(x: float, y: float) -> Art:
    leaf = path("M0 0Q9-12 24-8Q16 5 0 0Z", GOLD)
    branch = group(group(group(leaf, y=112), angle=-12 - 13 * n) for n in range(11))
    return group(
        circle(0, 0, 132, CLOTH[1]),
        circle(0, 0, 128, "none", stroke=GOLD, stroke_width=2, opacity=0.6),
        group(branch, group(branch, mirror=True), group(star(13, GOLD), y=-110), opacity=0.45),
        x=x,
        y=y,
    )
