"""Shapes for a game's own `draw_table(scene)`. A table is 640 wide, and y grows downward.

Join shapes with `+`. Keywords are SVG's: `stroke="black"`, `stroke_width=2`, `rx=8`.

>>> print(tw.art.circle(0, 0, 20, "gold") + tw.art.circle(0, 0, 5, "black"))
<circle cx="0" cy="0" r="20" fill="gold"/><circle cx="0" cy="0" r="5" fill="black"/>
"""

from typing import Any

from tabletop_widgets.engine import cards as _cards
from tabletop_widgets.engine.options import whole_number as _whole_number
from tabletop_widgets.engine.visibility import HIDDEN as _HIDDEN
from tabletop_widgets.scene.art import cards as _card_art
from tabletop_widgets.scene.art import pieces as _pieces
from tabletop_widgets.scene.art.dice import die
from tabletop_widgets.scene.palette import seat_colour
from tabletop_widgets.scene.svg import Art as _Art
from tabletop_widgets.scene.svg import circle, group, path, rect, text

__all__ = ["card", "chips", "circle", "die", "group", "path", "rect", "seat_colour", "text"]


def card(face: Any = None) -> _Art:
    """A playing card, 72 by 102 around the origin, from text such as "As", "Td" or "10♦".

    None, or a card that the view hides, shows its back. Any other face is written on a blank card.

    >>> tw.art.card("10♦") == tw.art.card("Td") != tw.art.card()
    True
    """
    known = _cards.find_card(face) if isinstance(face, str) else None
    return _card_art.card_art(known or (_HIDDEN if face is None else face))


def chips(amount: int) -> _Art:
    """A stack of chips above its amount, about 36 by 70 around the origin.

    >>> ">130<" in tw.art.chips(130)
    True
    """
    return _pieces.chips(_whole_number("amount", amount, range(10**9)))
