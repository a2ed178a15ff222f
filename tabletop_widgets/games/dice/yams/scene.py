from tabletop_widgets.games.families.scoresheet.scene import TRAY, show_sheet, show_turn, tray_top
from tabletop_widgets.scene import Art, Scene, group, rect, stroke
from tabletop_widgets.scene.art.dice import die
from tabletop_widgets.scene.art.pieces import ground
from tabletop_widgets.scene.palette import GREY, PAPER

from .art import LEATHER, cup, table
from .rules import Yams


def draw(scene: Scene) -> None:
    top = tray_top(scene.game)
    scene.height, scene.backdrop = top + TRAY, table(scene.game)
    show_turn(scene, top + 72)
    show_sheet(scene)


def picture(game: Yams) -> Art:
    sheet = group(
        rect(0, 0, 62, 84, PAPER, rx=3),
        (stroke(f"M7 {y}H55", GREY, 1.5) for y in range(14, 80, 11)),
    )
    spots = ((28, 88, -12), (58, 98, 8), (88, 90, -5), (44, 62, 20), (74, 62, -18))
    return group(
        ground(LEATHER),
        group(sheet, x=92, y=8, angle=9),
        group(cup(), x=34, y=26, angle=140, scale=0.7),
        (group(die(6), x=x, y=y, angle=angle, scale=0.42) for x, y, angle in spots),
    )
