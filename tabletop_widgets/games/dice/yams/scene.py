from functools import cache

from ....scene import WIDTH, Art, Scene, ellipse, group, path, rect, stroke
from ....scene.dice import die
from ....scene.palette import CREAM, DARK_WOOD, GOLD, GREY, INK, PAPER, WOOD
from ....scene.pieces import felt, ground
from ....scene.sheet import show_sheet, show_turn
from .rules import Yams

HEIGHT = 330
CLOTH = "#7d2434"


def draw(scene: Scene) -> None:
    scene.height, scene.backdrop = HEIGHT, _tray()
    show_turn(scene, 160)
    show_sheet(scene)


@cache
def _tray() -> Art:
    stitches = rect(
        24,
        24,
        WIDTH - 48,
        HEIGHT - 48,
        "none",
        rx=10,
        stroke=GOLD,
        stroke_dasharray="7 5",
        opacity=0.6,
    )
    return group(felt(HEIGHT, CLOTH, "#591824"), stitches, group(_cup(), x=560, y=262, angle=-24))


def _cup() -> Art:
    return group(
        path("M-28-30L-21 30Q0 38 21 30L28-30Z", WOOD, stroke=DARK_WOOD, stroke_width=2),
        stroke("M-26-14Q0-5 26-14M-22 19Q0 27 22 19", CREAM, 1.5, stroke_dasharray="4 3"),
        ellipse(0, -30, 28, 9, INK, stroke=DARK_WOOD, stroke_width=3),
    )


def picture(game: Yams) -> Art:
    sheet = group(
        rect(0, 0, 62, 84, PAPER, rx=3),
        (stroke(f"M7 {y}H55", GREY, 1.5) for y in range(14, 80, 11)),
    )
    spots = ((28, 88, -12), (58, 98, 8), (88, 90, -5), (44, 62, 20), (74, 62, -18))
    return group(
        ground(CLOTH),
        group(sheet, x=92, y=8, angle=9),
        group(_cup(), x=34, y=26, angle=140, scale=0.7),
        (group(die(6), x=x, y=y, angle=angle, scale=0.42) for x, y, angle in spots),
    )
