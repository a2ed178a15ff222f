"""A games table, with a leather tray for the dice."""

from tabletop_widgets.games.families.scoresheet.scene import TRAY, card_faces, tray_top
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, cached, ellipse, group, path, rect, stroke
from tabletop_widgets.scene.art.pieces import felt, pencil
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, GOLD, INK, WOOD

from .rules import NUMBERS, Yams

CLOTH, LEATHER = "#1f6b4d", "#7d2434"
NEEDS: dict[str, object] = {name: (face,) for face, name in enumerate(NUMBERS, 1)}
NEEDS |= {
    tr("Straight"): (1, 2, 3, 4, 5),
    tr("Plus"): tr("21+, over Less"),
    tr("Less"): tr("21+, under Plus"),
    tr("Four alike"): (4, 4, 4, 4),
    tr("Yam"): (6, 6, 6, 6, 6),
}


@cached
def table(game: Yams) -> Art:
    tray = group(
        rect(62, 8, 516, 150, INK, rx=40, opacity=0.35),
        rect(62, 4, 516, 148, LEATHER, rx=40, stroke=WOOD, stroke_width=8),
        rect(74, 16, 492, 124, "none", rx=30, stroke=GOLD, stroke_dasharray="7 5", opacity=0.6),
        group(cup(), x=586, y=118, angle=18),
        group(pencil(), x=26, y=150, angle=-16, scale=1.5),
        y=tray_top(game) + 2,
    )
    return group(felt(tray_top(game) + TRAY, CLOTH), card_faces(game, NEEDS), tray)


@cached
def cup() -> Art:
    return group(
        path("M-28-30L-21 30Q0 38 21 30L28-30Z", WOOD, stroke=DARK_WOOD, stroke_width=2),
        stroke("M-26-14Q0-5 26-14M-22 19Q0 27 22 19", CREAM, 1.5, stroke_dasharray="4 3"),
        ellipse(0, -30, 28, 9, INK, stroke=DARK_WOOD, stroke_width=3),
    )
