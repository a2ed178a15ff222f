"""The bearded king, and a picture for each contract."""

from tabletop_widgets.engine.cards import cards
from tabletop_widgets.scene import Art, cached, circle, ellipse, group, path, stroke
from tabletop_widgets.scene.art.cards import back, card_art, suit_sign
from tabletop_widgets.scene.palette import GOLD, GRASS, GREEN, INK, RED, SKIN, WOOD

from .rules import BARBU, HEARTS, QUEENS, SALAD, TRICKS

_CROWN = "M-24-22L-30-48L-13-36L0-54L13-36L30-48L24-22Z"
_MOUSTACHE = (
    "M0 0Q-12-10-24 0Q-36 8-44-6Q-44 18-20 15Q-6 13 0 7Q6 13 20 15Q44 18 44-6Q36 8 24 0Q12-10 0 0Z"
)
_BEARD = "M-26 19Q-22 42 0 54Q22 42 26 19Q10 21 0 14Q-10 21-26 19Z"


@cached
def beard() -> Art:
    eyes = (circle(x, -13, 3.5, "inherit") for x in (-11, 11))
    return group((path(outline, "inherit") for outline in (_CROWN, _MOUSTACHE, _BEARD)), eyes)


@cached
def contract_art(contract: str) -> Art:
    """About 84 by 70."""
    pictures = {TRICKS: _tricks, HEARTS: _hearts, QUEENS: _queens, BARBU: _king, SALAD: _salad}
    return pictures[contract]()


def _tricks() -> Art:
    return group(
        group(back(), x=x, y=y, angle=angle, scale=0.5)
        for x, y, angle in ((-18, -4, -14), (0, 6, 90), (18, -2, 12))
    )


def _hearts() -> Art:
    places = (-27, 15, 1.3, -18), (27, 17, 1.2, 18), (0, -6, 2.7, 0)
    return group(group(suit_sign("hearts"), x=x, y=y, scale=s, angle=a) for x, y, s, a in places)


def _queens() -> Art:
    return group(
        group(card_art(card), x=13 * n - 19, y=abs(n - 1.5) * 2, angle=8 * n - 12, scale=0.56)
        for n, card in enumerate(cards("Qc Qd Qs Qh"))
    )


def _king() -> Art:
    return group(
        ellipse(0, -2, 26, 28, SKIN, stroke=INK),
        path("M-26 2Q-32 42 0 54Q32 42 26 2Q0 16-26 2Z", "#a8561f", stroke=INK),
        group(path(_MOUSTACHE, "#7b3a12", stroke=INK), y=2, scale=0.9),
        stroke("M-10-9v1M10-9v1", INK, 5),
        stroke("M-17-17l11 2M17-17l-11 2M-5 22h10", INK, 2.5),
        path(_CROWN, GOLD, stroke=INK),
        group(suit_sign("hearts"), y=-32, scale=0.7),
        scale=0.68,
    )


def _salad() -> Art:
    leaves = (
        (-28, -6, -40, GREEN),
        (28, -6, 40, GREEN),
        (-8, -16, -12, GRASS),
        (16, -12, 20, GRASS),
    )
    return group(
        (group(ellipse(0, 0, 10, 18, fill), x=x, y=y, angle=a) for x, y, a, fill in leaves),
        (
            group(card_art(card), x=x, y=-10, angle=x, scale=0.38)
            for x, card in zip((-15, 15), cards("Qs Kh"))
        ),
        path("M-40 2H40Q36 32 0 33Q-36 32-40 2Z", WOOD, stroke=INK),
        group(suit_sign("hearts", RED), y=17, scale=0.95),
    )
