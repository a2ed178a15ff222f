"""One player's score sheet as cards on the table: what each row needs, and what it would earn."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import WIDTH, Art, box, cached, group, rect, stroke, text
from tabletop_widgets.scene.art.dice import small_dice
from tabletop_widgets.scene.palette import BLUE, CREAM, FELT, GOLD, GREEN, INK, PAPER

TOP, SPAN, GAP = 62, 600, 8
BONUS = 34  # the height of the bar below the upper rows


class Card(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    upper: bool


class Spread(NamedTuple):
    cards: Mapping[int, Card]  # by the row's index
    bonus_y: float
    bottom: float


@cached
def spread(uppers: tuple[bool, ...]) -> Spread:
    """The upper rows lie six abreast, and the others three."""
    cards, top, bottoms = {}, TOP, []
    for upper, abreast, height in ((True, 6, 84), (False, 3, 68)):
        rows = [index for index, is_upper in enumerate(uppers) if is_upper == upper]
        step = (SPAN + GAP) / abreast
        for first in range(0, len(rows), abreast):
            line = rows[first : first + abreast]
            for n, index in enumerate(line):
                x = WIDTH / 2 + step * (n - (len(line) - 1) / 2)
                cards[index] = Card(x, top + height / 2, round(step - GAP), height, upper)
            top += height + GAP
        bottoms.append(top)
        top += BONUS
    return Spread(cards, bottoms[0] + (BONUS - GAP) / 2, bottoms[1])


def face(card: Card, name: str, needs: tuple[Any, ...] | str, art: Callable[[Any], Art]) -> Art:
    """What never changes: a row's name, and dice that would fit it or a few words."""
    left = 10 - card.width / 2
    if card.upper and needs and isinstance(needs, tuple):
        about = group(small_dice(needs, 42, art), y=-15)
    elif card.upper:
        about = text(name, 0, -16, 17, bold=True, fit=card.width - 14)
    else:
        about = text(name, left, -18, 18, anchor="start", bold=True, fit=card.width - 30)
        if isinstance(needs, str):
            about += text(needs, left, 13, 16, anchor="start", fit=132, lines=2)
        else:
            about += group(small_dice(needs, 25, art), x=left - 2 + 13.75 * len(needs), y=13)
    paper = box(card.width, card.height, CREAM, rx=10, stroke=INK, stroke_opacity=0.5)
    return group(paper, about, x=card.x, y=card.y)


def _at_score(card: Card, *art: Art) -> Art:
    x, y = (0, 25) if card.upper else (card.width / 2 - 27, 13)
    return group(art, x=x, y=y)


@cached
def on_offer(card: Card, points: int) -> Art:
    """An open row, with what the dice would earn there."""
    if not points:
        blank = box(44, 26, "none", rx=8, stroke=INK, stroke_dasharray="4 3")
        return _at_score(card, blank, text(0, size=18))
    edge = box(card.width, card.height, "none", rx=10, stroke=GOLD, stroke_width=5)
    words = text(f"+{points}", size=18, fill=PAPER, bold=True, fit=42)
    return edge + _at_score(card, box(48, 28, BLUE, rx=8), words)


@cached
def filled(card: Card, points: int) -> Art:
    """A row that is used up: shaded, with its points or a cross."""
    shade = box(card.width, card.height, "#a5d6b0" if points else "#aaa7b5", rx=10, opacity=0.58)
    mark = text(points, size=20, fill=PAPER, bold=True, fit=40)
    cross = stroke("M-6-6 6 6M6-6-6 6", PAPER, 3)
    return shade + _at_score(
        card, box(44, 28, FELT if points else INK, rx=14), mark if points else cross
    )


@cached
def bonus_bar(points: int, needed: int, bonus: int) -> Art:
    earned = points >= needed
    fields = {"points": points, "needed": needed, "bonus": bonus}
    words = tr(
        "Bonus of {bonus} earned!" if earned else "{points} of {needed} for a bonus of {bonus}",
        **fields,
    )
    reached = SPAN if earned else max(26, SPAN * points / needed) if points else 0
    return group(
        box(SPAN, 26, INK, rx=13),
        rect(-SPAN / 2, -13, reached, 26, GREEN, rx=13),
        text(words, size=17, fill=PAPER, bold=earned, fit=SPAN - 26),
    )
