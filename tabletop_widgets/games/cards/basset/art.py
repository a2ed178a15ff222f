"""The bank's counter, the players' lanes, and the tokens that are staked."""

from typing import Any

from tabletop_widgets.engine.cards import SUITS, rank_index
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import (
    WIDTH,
    Art,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    stroke,
    text,
)
from tabletop_widgets.scene.art.cards import slot, suit_sign
from tabletop_widgets.scene.art.pieces import chip
from tabletop_widgets.scene.palette import (
    BLUE,
    CREAM,
    DARK_WOOD,
    GOLD,
    GREEN,
    INK,
    PAPER,
    RED,
    WOOD,
)

CLOTH = ("#25406f", "#1a2e52")
BANK = 204  # the counter's height
PAIR = (376, 542), 102  # the two turned cards' x, and their y on the counter
LANE = 166, 616  # from left to right


@cached
def counter() -> Art:
    return group(
        rect(12, 12, WIDTH - 24, BANK - 12, "#5e1f2e", rx=12, stroke=GOLD, stroke_width=2),
        (group(slot(), x=x, y=PAIR[1]) for x in PAIR[0]),
    )


@cached
def chest(fullness: int) -> Art:
    """The bank's coins, in up to three rows."""
    coins = (
        ellipse(17 * (n - (4 - row) / 2), -4 - 9 * row, 10, 8, GOLD, stroke=DARK_WOOD)
        for row in reversed(range(fullness))
        for n in range(5 - row)
    )
    return group(
        path("M-46 0L-40-32Q0-44 40-32L46 0Z", INK, stroke=WOOD, stroke_width=5),
        coins,
        rect(-48, -2, 96, 40, WOOD, rx=4, stroke=INK),
        stroke("M-40 0V36M40 0V36", DARK_WOOD, 5, stroke_linecap="butt"),
        text(tr("Bank"), y=18, size=19, bold=True, fit=74),
    )


@cached
def lane(height: float, empty: bool) -> Art:
    mat = box(LANE[1] - LANE[0], height, CLOTH[1], rx=12, stroke=GOLD, stroke_opacity=0.35)
    return group(mat, text(tr("No stakes"), fill=CREAM, fit=420, opacity=0.7) if empty else ())


@cached
def token(amount: int) -> Art:
    face = circle(0, 0, 12, PAPER) + text(amount, size=19, bold=True)
    return group(chip((RED, BLUE, GREEN)[amount // 5]), scale=1.5) + face


@cached
def tally(counts: tuple[tuple[Any, int], ...]) -> Art:
    """How many of each suit or rank the banker has turned."""
    if counts[0][0] in SUITS:
        cells = [
            box(84, 30, CREAM, rx=15) + group(suit_sign(suit), x=-18) + text(n, 14, bold=True)
            for suit, n in counts
        ]
    else:
        cells = [
            box(36, 36, CREAM, rx=6)
            + text(rank_index(rank), y=-6, size=17, bold=True)
            + group(circle(8 * i - 12, 11, 3.2, RED) for i in range(n))
            for rank, n in counts
        ]
    gap = min(100, 510 / len(cells))
    row = (group(cell, x=364 + (n - (len(cells) - 1) / 2) * gap) for n, cell in enumerate(cells))
    return group(text(tr("Turned"), 62, size=17, fill=PAPER, fit=88), row)
