"""Birds and pigs for the dice, and the barn on whose wall the rows hang."""

from tabletop_widgets.games.families.scoresheet.scene import TRAY, card_faces, tray_top
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import WIDTH, Art, cached, circle, ellipse, group, path, rect, stroke
from tabletop_widgets.scene.art.dice import cube, die
from tabletop_widgets.scene.art.pieces import crown
from tabletop_widgets.scene.art.scenery import cloud, daisy, land
from tabletop_widgets.scene.palette import (
    DARK_WOOD,
    GOLD,
    GRASS,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    RED,
    SKY,
    WOOD,
)

from .rules import PICTURES, XiYatzy

PIG, PLANKS, SAND = "#6fbf5a", "#3f7fae", "#e9d3a1"
NEEDS = {name: (picture,) for picture, name in PICTURES.items()} | {
    tr("Pair"): ("red",) * 2,
    tr("Two pairs"): ("white", "white", "king", "king"),
    tr("Three alike"): ("black",) * 3,
    tr("Four alike"): ("farmer",) * 4,
    tr("No king"): ("red", "white", "black", "piglet", "farmer"),
    tr("Red white green"): ("red", "white", "piglet", "farmer", "king"),
    tr("Full house"): ("red", "red", "red", "piglet", "piglet"),
    tr("Repeat"): tr("a filled row"),
    tr("Poker"): ("king",) * 5,
}


@cached
def picture_die(face: str | None) -> Art:
    if face is None:
        return die(None)
    return cube(_faces()[face], SKY if face == "white" else PAPER)


def _faces() -> dict[str, Art]:
    """Each has a shape of its own as well as a colour."""
    crest = path("M3-15L0-26L8-20L10-27L14-15Z", RED, stroke=INK)
    swan = "M-22 2Q-10 8 0 4Q6 0 1-10Q-2-23 9-23Q17-22 15-13Q10-10 15 0Q22 20-2 20Q-19 19-22 2Z"
    return {
        "red": crest + _bird(RED),
        "white": path("M14-20L25-14L14-13Z", ORANGE)
        + path(swan, PAPER, stroke=INK, stroke_width=1.4)
        + stroke("M9-17v.3", INK, 3)
        + stroke("M-11 9Q-2 16 7 9", INK, 1.2),
        "black": group(path("M-8 0L-18-22L4-6Z", INK), _bird(INK), mirror=True),
        "piglet": group(_pig(), scale=0.74, y=3) + stroke("M0-10q-5-8 1-9q4 1 0 4", GREEN, 1.8),
        "farmer": group(_pig(), y=6, scale=0.92)
        + path(
            "M-26-7Q-14-10-12-13Q-10-24 0-24Q10-24 12-13Q14-10 26-7Q0-1-26-7Z", WOOD, stroke=INK
        ),
        "king": group(_pig(), y=6, scale=0.92) + group(crown(), y=-16, scale=0.8),
    }


def _bird(colour: str) -> Art:
    body = "M-25-4L-10 0Q-2-2 0-10Q4-19 13-15Q19-11 17-2Q17 16-2 16Q-14 15-25-4Z"
    return group(
        stroke("M-2 15v8M5 14v9", ORANGE, 2),
        path("M16-12L26-8L17-4Z", GOLD, stroke=INK, stroke_width=0.8),
        path(body, colour, stroke=INK, stroke_width=1.2),
        stroke("M-9 5Q0 12 7 3", PAPER, 1.5),
        circle(10, -9, 3, PAPER),
        circle(10.7, -9, 1.5, INK),
    )


def _pig() -> Art:
    return group(
        path("M-18-4L-23-20L-7-15ZM18-4L23-20L7-15Z", GREEN, stroke=INK),
        ellipse(0, 1, 20, 18, PIG, stroke=INK, stroke_width=1.3),
        ellipse(0, 8, 9, 6.5, "#b5e3a1", stroke=INK),
        stroke("M-8-3v.5M8-3v.5", INK, 3.6),
        stroke("M-3 7v2M3 7v2", INK, 2.2),
    )


@cached
def farm(game: XiYatzy) -> Art:
    top, faces = tray_top(game), _faces()
    height = top + TRAY
    seams = "".join(f"M{x} 58V{top}" for x in range(40, WIDTH, 40))
    yard = group(
        ellipse(320, 92, 276, 76, SAND),
        (group(daisy(), x=x, y=y) for x, y in ((24, 34), (92, 158), (552, 160), (616, 36))),
        group(faces["red"], x=38, y=128, scale=1.25),
        group(faces["king"], x=602, y=130, scale=1.25),
        y=top,
    )
    return group(
        rect(0, 0, WIDTH, height, SKY, rx=18),
        (group(cloud(), x=x, y=y, scale=0.8) for x, y in ((262, 28), (386, 34))),
        rect(8, 54, WIDTH - 16, top - 40, PLANKS),
        stroke(seams, INK, 2, opacity=0.2),
        stroke(f"M6 54H{WIDTH - 6}", DARK_WOOD, 6),
        land(f"M0 {top + 6}H{WIDTH}", height, GRASS),
        yard,
        card_faces(game, NEEDS, picture_die),
    )
