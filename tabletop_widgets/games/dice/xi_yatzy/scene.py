from functools import cache

from ....scene import WIDTH, Art, Scene, circle, ellipse, group, path, rect, stroke
from ....scene.dice import cube, die
from ....scene.palette import DARK_WOOD, GOLD, GRASS, GREEN, INK, ORANGE, PAPER, RED, SKY, WOOD
from ....scene.pieces import ground
from ....scene.sheet import show_sheet, show_turn
from .rules import XiYatzy

HEIGHT = 330
PIG = "#6fbf5a"


def draw(scene: Scene) -> None:
    scene.height, scene.backdrop = HEIGHT, _farm()
    show_turn(scene, 160, picture_die)
    show_sheet(scene)


@cache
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
        "king": group(_pig(), y=6, scale=0.92)
        + path("M-13-8L-16-26L-7-18L0-27L7-18L16-26L13-8Z", GOLD, stroke=INK),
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


@cache
def _farm() -> Art:
    cloud = path(
        "M-34 10a12 12 0 0 1 6-22a17 17 0 0 1 32-4a14 14 0 0 1 24 8a10 10 0 0 1 2 18Z", PAPER
    )
    posts = "".join(f"M{x} 296V258" for x in (*range(30, 180, 28), *range(470, 620, 28)))
    return group(
        rect(0, 0, WIDTH, HEIGHT, SKY, rx=20),
        circle(574, 56, 30, GOLD),
        group(cloud, x=90, y=56),
        group(cloud, x=520, y=76, scale=0.8),
        path(f"M0 230Q160 170 330 222T{WIDTH} 206V310q0 20-20 20H20q-20 0-20-20Z", GRASS),
        stroke("M22 270H178M22 286H178M462 270H618M462 286H618", WOOD, 5),
        stroke(posts, DARK_WOOD, 6),
    )


def picture(game: XiYatzy) -> Art:
    dice = (("red", 38, 44, -12), ("king", 122, 48, 10), ("white", 80, 82, 4))
    return group(
        ground(SKY),
        path("M0 84Q60 60 160 84V120H0Z", GRASS),
        (group(picture_die(face), x=x, y=y, angle=angle, scale=0.82) for face, x, y, angle in dice),
    )
