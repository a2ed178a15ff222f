"""The mat, and what marks the melds on it."""

from tabletop_widgets.engine.cards import ACE, SUITS, Card, rank_index
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, box, cached, circle, group, path, rect, stroke, text
from tabletop_widgets.scene.art.cards import card_art, suit_sign
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, PAPER, RED

CLOTH = ("#8a4520", "#693217")
LEFT, TOP, MAT_WIDTH, MAT_HEIGHT = 130, 126, 484, 294  # the mat on which melds lie


@cached
def joker_as(joker: Card, suit: str, rank: int) -> Art:
    """A melded joker wears what it stands for, on the strip that its neighbour leaves bare."""
    colour = RED if suit in ("hearts", "diamonds") else INK
    return group(
        card_art(joker),
        rect(-35, -50, 28, 72, GOLD, rx=6),
        text(rank_index(ACE if rank == 1 else rank), -21, -35, 23, colour, bold=True, fit=25),
        group(suit_sign(suit), x=-21, y=-13, scale=0.8) if suit else (),
        path("M-31 15L-31 3L-25 9L-21 1L-17 9L-11 3L-11 15Z", INK, opacity=0.6),
    )


@cached
def tab(number: int) -> Art:
    return circle(0, 0, 13, INK, stroke=CREAM) + text(number, size=16, fill=PAPER, bold=True)


@cached
def mat() -> Art:
    corner = stroke("M10 34V10H34M17 26V17H26", GOLD, 2, opacity=0.6)
    right, bottom = LEFT + MAT_WIDTH, TOP + MAT_HEIGHT
    corners = (LEFT, TOP), (right, TOP), (right, bottom), (LEFT, bottom)
    return group(
        rect(LEFT, TOP, MAT_WIDTH, MAT_HEIGHT, CLOTH[1], rx=14),
        (group(corner, x=x, y=y, angle=90 * n) for n, (x, y) in enumerate(corners)),
    )


@cached
def examples() -> Art:
    """Outlines of a set and a run, until there are real ones."""

    def outline(rank: str, suit: str) -> Art:
        return group(
            box(52, 74, CLOTH[1], rx=6, stroke=CREAM, stroke_width=2, stroke_dasharray="5 4"),
            text(rank, 0, -15, 24, CREAM, bold=True),
            group(suit_sign(suit, CREAM), y=15),
        )

    melds = {
        tr("A set: one rank"): [outline("9", suit) for suit in SUITS[:3]],
        tr("A run: one suit"): [outline(rank, "hearts") for rank in "456"],
    }
    return group(
        (
            group(
                (group(art, x=58 * (n - 1), y=-14) for n, art in enumerate(outlines)),
                text(words, 0, 48, 18, CREAM, fit=210),
                x=side * 112,
            )
            for side, (words, outlines) in zip((-1, 1), melds.items())
        ),
        opacity=0.75,
    )
