"""A saloon: its lamplit table, a poker face for each seat, and the tiles that make a claim."""

from typing import Any

from tabletop_widgets.engine.cards import rank_index
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.circus import ROLES
from tabletop_widgets.scene import WIDTH, Art, box, cached, ellipse, group, path, rect, stroke, text
from tabletop_widgets.scene.art.circus import head
from tabletop_widgets.scene.art.pieces import felt
from tabletop_widgets.scene.palette import (
    BLUE,
    CREAM,
    DARK_WOOD,
    FELT,
    GOLD,
    GREY,
    INK,
    PAPER,
    RED,
    WOOD,
    seat_colour,
)

from .rules import KINDS, LADDER, NO_CLAIM, phrase

CLOTH = ("#6b3a22", "#4e2917")
TABLE, HEIGHT = 540, 682  # the ladder of claims lies below the seats


@cached
def saloon() -> Art:
    boards = "".join(f"M{x} 12V{TABLE}" for x in range(56, WIDTH - 20, 44))
    return group(
        felt(HEIGHT, *CLOTH),
        stroke(boards, CLOTH[1], 2),
        ellipse(WIDTH / 2, 296, 236, 208, DARK_WOOD, stroke=WOOD, stroke_width=4),
        ellipse(WIDTH / 2, 296, 218, 190, FELT, stroke=INK, stroke_width=2),
        (ellipse(WIDTH / 2, 296, r, 0.86 * r, GOLD, opacity=0.06) for r in (190, 150, 110)),
        rect(12, TABLE - 2, WIDTH - 24, HEIGHT - TABLE - 10, CLOTH[1], rx=12),
    )


@cached
def gambler(seat: int, masked: bool) -> Art:
    """Head and shoulders, about 70 square. Whoever holds the cards hides behind a scarf."""
    colour, edge = seat_colour(seat), {"stroke": INK, "stroke_linejoin": "round"}
    return group(
        path("M-27 34Q-26 15 0 15Q26 15 27 34Z", colour, **edge),
        head(ROLES[(seat + 1) % len(ROLES)]),
        path("M-16 3Q0 7 16 3Q14 18 0 29Q-14 18-16 3Z", RED, **edge) if masked else (),
        path("M-15-14L-12-33Q0-27 12-33L15-14Z", CREAM, **edge),
        rect(-14, -20, 28, 5, colour),
        path("M-31-20Q0-9 31-20Q26-7 0-8Q-26-7-31-20Z", CREAM, **edge),
    )


@cached
def saying(claim: int) -> Art:
    """The claim in words, over the five cards that it describes."""
    if claim == NO_CLAIM:
        words, shape, rank = tr("No claim yet"), ".....", ""
    else:
        kind, lead = LADDER[claim]
        words = tr("{claim!c}!", claim=phrase(claim))
        shape, rank = KINDS[kind].shape, rank_index(lead)
    faces = {"a": _face(rank, RED), "b": _face("=", BLUE), ".": _face("?", GREY)}
    return group(
        text(words, y=-28, size=20, bold=True, fit=256),
        (group(faces[part], x=40 * n - 80, y=17) for n, part in enumerate(shape)),
    )


def _face(word: str, colour: str) -> Art:
    card = box(34, 46, PAPER, rx=5, stroke=colour, stroke_width=2.5)
    return card + text(word, size=22, fill=colour, bold=True)


def _tile(width: float, height: float, claimed: bool, *art: Any, is_open: bool) -> Art:
    edge = {"stroke": INK, "stroke_width": 3} if claimed else {}
    ground = box(width, height, GOLD if claimed else CREAM, rx=8, **edge)
    return group(ground, art, opacity=None if is_open or claimed else 0.45)


@cached
def kind_tile(kind: int, claimed: bool, is_open: bool) -> Art:
    name, shape = KINDS[kind].name, KINDS[kind].shape
    fills = {"a": RED, "b": BLUE, ".": PAPER}
    marks = (
        rect(-39 + 16 * n, -22 if part == "a" else -19, 13, 19, fills[part], rx=2, stroke=INK)
        for n, part in enumerate(shape)
    )
    return _tile(94, 60, claimed, marks, text(name, y=15, size=16, fit=90), is_open=is_open)


@cached
def rank_tile(word: str, claimed: bool, is_open: bool) -> Art:
    return _tile(42, 48, claimed, text(word, size=23, bold=True), is_open=is_open)
