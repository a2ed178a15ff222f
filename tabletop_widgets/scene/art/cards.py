"""Playing cards: their faces and their back, and a few laid together."""

from collections.abc import Sequence
from typing import Any

from tabletop_widgets.engine import HIDDEN, Move
from tabletop_widgets.engine.cards import ACE, JACK, JOKER, KING, QUEEN, Card, rank_index
from tabletop_widgets.i18n import listed, tr, translated
from tabletop_widgets.parts.circus import CircusCard
from tabletop_widgets.scene.palette import (
    BLUE,
    CREAM,
    GOLD,
    GREEN,
    INK,
    NAVY,
    PAPER,
    PURPLE,
    RED,
    SKIN,
)
from tabletop_widgets.scene.svg import (
    Art,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    star,
    stroke,
    text,
)

from .circus import circus_face
from .own_cards import OwnCard
from .pieces import pill

CARD = (72, 102)  # width and height, before scaling

_SUITS = {  # each about 20 across
    "hearts": "M0 10C-15-1-10-10-5-10C-2-10 0-7 0-5C0-7 2-10 5-10C10-10 15-1 0 10Z",
    "diamonds": "M0-11Q4-5 9 0Q4 5 0 11Q-4 5-9 0Q-4-5 0-11Z",
    "spades": "M0-11C15 0 10 7 5 7Q2 7 1 4Q1 9 4 11H-4Q-1 9-1 4Q-2 7-5 7C-10 7-15 0 0-11Z",
    "clubs": "M-3-2A5 5 0 1 1 3-2A5 5 0 1 1 1 4Q1 9 4 11H-4Q-1 9-1 4A5 5 0 1 1-3-2Z",
}
_SIDES = {4: (-1, 1), 6: (-1, 0, 1), 9: (-1, -1 / 3, 1 / 3, 1)}  # rows of the two outer columns
_MIDDLE = {
    2: (-1, 1),
    3: (-1, 0, 1),
    5: (0,),
    7: (-0.5,),
    8: (-0.5, 0.5),
    9: (0,),
    10: (-0.66, 0.66),
}
_NARROW: dict[str, Any] = {"textLength": 22, "lengthAdjust": "spacingAndGlyphs"}
_ROBES = {"hearts": RED, "diamonds": "#d9731a", "spades": NAVY, "clubs": GREEN}


@cached
def suit_sign(suit: str, colour: str | None = None) -> Art:
    return path(_SUITS[suit], colour or (RED if suit in ("hearts", "diamonds") else INK))


@cached
def medallion(suit: str) -> Art:
    """A suit's sign on a disc, 56 across."""
    return circle(0, 0, 26, PAPER, stroke=GOLD, stroke_width=4) + group(suit_sign(suit), scale=1.6)


@cached
def blank() -> Art:
    return box(*CARD, PAPER, rx=7, stroke="#57525f")


@cached
def back() -> Art:
    return group(
        blank(),
        box(63, 93, BLUE, rx=4),
        path("M0-42L27 0L0 42L-27 0Z", NAVY, stroke=CREAM, stroke_width=1.5),
        star(15, GOLD, points=8, inner=0.5),
    )


@cached
def slot() -> Art:
    """Where a card would lie."""
    return box(
        *CARD, INK, rx=7, fill_opacity=0.15, stroke=PAPER, stroke_opacity=0.4, stroke_width=2
    )


def card_art(card: Any) -> Art:
    """Any card: its back if it is hidden, and an empty place for None."""
    if card is None:
        return slot()
    if card is HIDDEN:
        return back()
    if isinstance(card, OwnCard):
        return _lettered(card.face) if isinstance(card.face, str) else card_art(card.face)
    return _face(card) if isinstance(card, Card | CircusCard) else blank() + text(card, fit=64)


@cached
def corner(card: Card, is_flat: bool = False) -> Art:
    """Only a card's rank and suit, 22 wide: one above the other, or if flat, side by side."""
    colour = RED if card.red else INK
    tile = box(22, 26 if is_flat else 48, PAPER, rx=4, stroke="#57525f")
    if card.rank == JOKER:
        return tile + star(10, colour)
    x, y, size, width = (-4.5, 0, 22, 11) if is_flat else (0, -11, 25, 19)
    narrow: Any = _NARROW | {"textLength": width} if is_flat or card.rank == 10 else {}
    rank = text(rank_index(card.rank), x, y, size, colour, bold=True, **narrow)
    sign = suit_sign(card.suit)
    return tile + rank + (group(sign, x=6, scale=0.5) if is_flat else group(sign, y=12, scale=0.9))


@cached
def framed(card: Any) -> Art:
    """A card that has won, or is being looked at."""
    return box(CARD[0] + 9, CARD[1] + 9, GOLD, rx=11) + card_art(card)


@cached
def veiled(card: Any) -> Art:
    """A card that plays no part just now."""
    return card_art(card) + box(*CARD, INK, rx=7, opacity=0.24)


@cached
def pile(count: int) -> Art:
    """Face-down cards, with their count."""
    layers = [group(back(), x=-2 * n, y=-2 * n) for n in range(min(3, (count + 7) // 8))]
    return group(layers or slot(), group(pill(str(count), size=20), y=30))


def fan(cards: Sequence[Any], radius: float = 70, spread: float = 17) -> Art:
    """Cards `spread` degrees apart, at a `radius` above the origin."""
    return group(
        group(group(card_art(card), y=-radius), angle=spread * (n - (len(cards) - 1) / 2))
        for n, card in enumerate(cards)
    )


def card_label(card: Any) -> str:
    if card is None:
        return tr("an empty place")
    return tr("a face-down card") if card is HIDDEN else getattr(card, "spoken", str(card))


def card_name(card: Card | CircusCard) -> str:
    """In the name of a move, where the two jokers must be told apart."""
    if isinstance(card, Card) and card.rank == JOKER:
        return tr("the red joker") if card.red else tr("the black joker")
    return card.spoken


def describe_cards(move: Any) -> str | None:
    """Names a move that is a card, or a verb and its cards."""
    verb, *cards = move if isinstance(move, Move) and move else ("play", move)
    are_cards = cards and all(isinstance(card, Card | CircusCard) for card in cards)
    if not (isinstance(verb, str) and are_cards):
        return None
    names = listed(map(card_name, cards), limit=len(cards))
    if verb == "play":
        return tr("Play {cards}", cards=names)
    return tr("{verb!c} {cards}", verb=verb, cards=names)  # the verb of a user's game


@cached
def _face(card: Card | CircusCard) -> Art:
    if isinstance(card, CircusCard):
        return blank() + circus_face(card)
    colour = RED if card.red else INK
    if card.rank == JOKER:
        word = translated(tr("JOKER"))
        letters = (text(c, -26, -39 + 13 * i, 14, colour, bold=True) for i, c in enumerate(word))
        return group(blank(), letters, group(_jester(RED if card.red else PURPLE), x=7, y=6))
    rank = rank_index(card.rank)
    index = text(rank, -23, -36, 23, colour, bold=True, **_NARROW if card.rank == 10 else {})
    sign = group(suit_sign(card.suit), x=-23, y=-15, scale=0.78)
    return group(blank(), index, sign, _middle(card))


@cached
def _lettered(words: str) -> Art:
    """Its corner repeats it, to be read in a fan."""
    corner = text(words, -31, -37, 20, anchor="start", bold=True, fit=60)
    size = 40 if len(words) < 3 else 18
    return group(blank(), corner, text(words, 0, 12, size, NAVY, bold=True, fit=62, lines=3))


def _middle(card: Card) -> Art:
    sign = suit_sign(card.suit)
    if card.rank == ACE:
        return group(sign, x=6, y=12, scale=2.1)
    if card.rank >= JACK:
        return group(_court(card), x=10, y=8)
    sides = _SIDES[max(n for n in _SIDES if n <= card.rank)] if card.rank >= 4 else ()
    places = [(x, y) for x in (-12, 12) for y in sides] + [
        (0, y) for y in _MIDDLE.get(card.rank, ())
    ]
    return group(group(sign, x=10 + x, y=8 + 30 * y, scale=0.7) for x, y in places)


def _court(card: Card) -> Art:
    robe = _ROBES[card.suit]
    hair = {KING: "#d8d4cf", QUEEN: "#a8561f", JACK: "#e0a93b"}[card.rank]
    hats = {
        KING: path("M-12-15L-14-32L-6-24L0-35L6-24L14-32L12-15Z", GOLD, stroke=INK),
        QUEEN: path("M-10-16L-11-26L-5-22L0-29L5-22L11-26L10-16Z", GOLD, stroke=INK)
        + circle(0, -30, 2.5, RED),
        JACK: stroke("M5-22Q12-36 19-31", GOLD, 4) + path("M-14-13Q-16-27 2-26Q15-24 13-14Z", robe),
    }
    return group(
        rect(-22, -38, 44, 76, CREAM, rx=4, stroke=robe),
        ellipse(0, 0 if card.rank == QUEEN else -7, 14, 19 if card.rank == QUEEN else 12, hair),
        path("M-21 37V24Q-19 9 0 8Q19 9 21 24V37Z", robe),
        stroke("M-12 11L0 20L12 11", GOLD, 3),
        ellipse(0, -5, 10, 12, SKIN),
        path("M-10-3Q-10 16 0 17Q10 16 10-3Q0 4-10-3Z", hair) if card.rank == KING else (),
        stroke("M-4-8v.5M4-8v.5", INK, 2.4),
        stroke("M-3 1Q0 3.5 3 1", RED, 1.6),
        hats[card.rank],
        group(suit_sign(card.suit, PAPER), y=29, scale=0.58),
    )


def _jester(colour: str) -> Art:
    return group(
        path("M-18 12L-22 30L-10 24L0 36L10 24L22 30L18 12Z", GOLD, stroke=INK),
        circle(0, 2, 14, SKIN),
        path(
            "M-14-4Q-16-18-23-14Q-16-32-6-16Q-4-32 2-36Q8-26 7-16Q18-30 24-12Q16-16 14-4Z", colour
        ),
        (circle(x, y, 3, GOLD) for x, y in ((-22, -12), (2, -37), (24, -10))),
        stroke("M-5 1v.5M5 1v.5", INK, 2.6),
        stroke("M-7 7Q0 14 7 7", RED, 2),
    )
