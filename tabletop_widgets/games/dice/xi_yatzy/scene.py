from collections import Counter
from collections.abc import Sequence
from typing import Any

from tabletop_widgets.games.families.scoresheet.scene import TRAY, show_sheet, show_turn, tray_top
from tabletop_widgets.i18n import counted, listed
from tabletop_widgets.scene import Art, Scene, group, path
from tabletop_widgets.scene.art.dice import describe_keep
from tabletop_widgets.scene.art.pieces import ground
from tabletop_widgets.scene.palette import GRASS, SKY

from .art import farm, picture_die
from .rules import XiYatzy


def draw(scene: Scene) -> None:
    top = tray_top(scene.game)
    scene.height, scene.backdrop = top + TRAY, farm(scene.game)
    show_turn(scene, top + 80, picture_die)
    show_sheet(scene)


def describe(scene: Scene, move: Any) -> str | None:
    return describe_keep(scene.view.cup, move, _pictures)


def _pictures(faces: Sequence[str]) -> str:
    counts = Counter(faces)
    names = {
        "red": counted(counts["red"], "red bird"),
        "white": counted(counts["white"], "white bird"),
        "black": counted(counts["black"], "black bird"),
        "piglet": counted(counts["piglet"], "piglet"),
        "farmer": counted(counts["farmer"], "farmer pig"),
        "king": counted(counts["king"], "king pig"),
    }
    return listed(names[face] for face in counts)


def picture(game: XiYatzy) -> Art:
    dice = (("red", 38, 44, -12), ("king", 122, 48, 10), ("white", 80, 82, 4))
    return group(
        ground(SKY),
        path("M0 84Q60 60 160 84V120H0Z", GRASS),
        (group(picture_die(face), x=x, y=y, angle=angle, scale=0.82) for face, x, y, angle in dice),
    )
