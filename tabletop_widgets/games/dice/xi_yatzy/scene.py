from typing import Any

from tabletop_widgets.games.families.scoresheet.scene import TRAY, show_sheet, show_turn, tray_top
from tabletop_widgets.scene import Art, Scene, group, path
from tabletop_widgets.scene.art.dice import describe_keep
from tabletop_widgets.scene.art.pieces import ground
from tabletop_widgets.scene.palette import GRASS, SKY

from .art import farm, picture_die
from .rules import Pictures, XiYatzy


def draw(scene: Scene) -> None:
    top = tray_top(scene.game)
    scene.height, scene.backdrop = top + TRAY, farm(scene.game)
    show_turn(scene, top + 80, picture_die)
    show_sheet(scene)


def describe(scene: Scene, move: Any) -> str | None:
    return describe_keep(scene.view.cup, move, lambda faces: Pictures(faces).counted)


def picture(game: XiYatzy) -> Art:
    dice = (("red", 38, 44, -12), ("king", 122, 48, 10), ("white", 80, 82, 4))
    return group(
        ground(SKY),
        path("M0 84Q60 60 160 84V120H0Z", GRASS),
        (group(picture_die(face), x=x, y=y, angle=angle, scale=0.82) for face, x, y, angle in dice),
    )
