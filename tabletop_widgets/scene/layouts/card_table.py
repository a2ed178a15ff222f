"""A card table: seats round it, the viewer's hand fanned at the near edge, and piles."""

from collections.abc import Callable, Mapping, Sequence
from math import atan2, degrees, hypot
from typing import Any

from tabletop_widgets.engine import HIDDEN, Subset
from tabletop_widgets.engine.cards import Card
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.parts.circus import CircusCard
from tabletop_widgets.scene.art.cards import CARD, back, card_art, card_label, corner, pile, veiled
from tabletop_widgets.scene.art.pieces import chips, felt, nameplate, pill
from tabletop_widgets.scene.palette import CREAM, DARK_FELT, FELT, INK, PAPER
from tabletop_widgets.scene.scene import Scene
from tabletop_widgets.scene.svg import Art, Point, box, cached, circle, group, path, text

from .seating import MIDDLE, all_round

ROW = 17  # cards in one row of the near hand
OPEN_WIDTH = 147  # of a far hand that a learner sees
BACKS = 14  # the most face-down cards that are drawn in a far hand


class CardTable:
    """Lays out a scene. The middle, about 320 by 200 around `centre`, is left for the game.

    A card that the viewer sees is keyed by its text, so it glides from place to place; one that
    is face down is keyed by its slot. The `spots` of the seats come from `seating`.
    """

    def __init__(
        self,
        scene: Scene,
        height: float = 560,
        cloth: tuple[str, str] = (FELT, DARK_FELT),
        spots: Sequence[Point] = (),
    ) -> None:
        self.scene = scene
        scene.height, scene.backdrop = height, felt(height, *cloth)
        self.centre: Point = MIDDLE, (height - 60) / 2
        self._spots = spots or all_round(scene.game.players, height)

    def spot(self, seat: int) -> Point:
        """Where a seat's nameplate is. Play to the left runs clockwise."""
        return self._spots[(seat - self.scene.anchor) % len(self._spots)]

    def seats(self, notes: Mapping[int, str] | None = None, near: float = 220) -> None:
        """Every nameplate, with its note; by default the scene's. The viewer's is `near` wide."""
        scene, notes = self.scene, self.scene.notes if notes is None else notes
        for seat, name in enumerate(scene.names):
            width = near if seat == scene.anchor else 136
            plate = nameplate(seat, name, notes.get(seat, ""), seat == scene.actor, width)
            scene.add(f"seat{seat}", plate, *self.spot(seat), size=(width, 46), label=name)

    def tag(self, seat: int, words: str, fill: str = CREAM, ink: str = INK) -> None:
        """A few more words by a nameplate, where there is room below it."""
        x, y = self.spot(seat)
        x, y = (x + 192, y + 4) if seat == self.scene.anchor else (x, y + 37)
        label = joined([self.scene.names[seat], words], ": ")
        self.scene.add(f"tag{seat}", pill(words, fill, ink, 16), x, y, label=label)

    def purse(self, seat: int, amount: int, x: float, y: float) -> None:
        """A seat's chips. The near seat's amount stands beside them, to keep clear of its hand."""
        art = _low_purse(amount) if seat == self.scene.anchor else chips(amount)
        label = tr("{name} has {count:chip}", name=self.scene.names[seat], count=amount)
        self.scene.add(f"chips{seat}", art, x, y, label=label)

    def hands(
        self,
        hands: Sequence[Sequence[Any]],
        order: Callable[[Any], Any] | None = None,
        source: Point | None = None,
    ) -> None:
        """Each seat's cards, sorted by `order`. New ones come from `source`, or the centre."""
        for seat, hand in enumerate(hands):
            cards = list(hand) if HIDDEN in hand else sorted(hand, key=order)
            is_open = self.scene.is_open and all(isinstance(card, Card) for card in cards)
            far = self._open_hand if is_open else self._far_hand
            fan = self._near_hand if seat == self.scene.anchor else far
            fan(seat, cards, source or self.centre)

    def card(self, card: Any, x: float, y: float, key: str = "", **more: Any) -> str:
        """One card; returns its key. A hidden one needs the `key` of its slot."""
        key = key or str(card)
        more = {"size": CARD, "label": card_label(card)} | more
        self.scene.add(key, card_art(card), x, y, **more)
        return key

    def stock(self, count: int, x: float, y: float, **more: Any) -> None:
        """A face-down pile, with its count."""
        label = tr("a pile of {count:face-down card}", count=count)
        self.scene.add("stock", pile(count), x, y, size=CARD, label=label, **more)

    def caption(self, key: str, words: str, x: float, y: float, fit: float = 300) -> None:
        self.scene.add(key, text(words, size=17, fill=PAPER, fit=fit), x, y, label=words)

    def offer_cards(self, label: Callable[[Any], str] = lambda move: "") -> None:
        """Offer each move that is, or names, cards on the table, by pressing those cards."""
        for move in self.scene.moves:
            if keys := [str(card) for card in self.named(move)]:
                self.scene.offer(move, *keys, label=label(move), any_order=isinstance(move, Subset))

    def named(self, move: Any) -> list[Any]:
        """The cards that a move is, or names."""
        words = move if isinstance(move, tuple) else (move,)
        return [word for word in words if isinstance(word, (Card, CircusCard))]

    def _near_hand(self, seat: int, cards: list[Any], source: Point) -> None:
        """Where only some cards may be played, the others sink and lie in shadow."""
        scene, idle = self.scene, self._idle(cards)
        for index, (card, (x, y, angle, scale)) in enumerate(zip(cards, _near_fan(len(cards)))):
            hidden, is_idle = card is HIDDEN, card in idle
            key = f"hand{seat}.{index}" if hidden else str(card)
            asked = scene.moves and not hidden and scene.game.turn(scene.view) >= 0
            scene.add(
                key,
                veiled(card) if is_idle else card_art(card),
                x,
                scene.height + y + 8 * is_idle,
                size=CARD,
                label=card_label(card),
                why=scene.game.why_not(scene.view, key.casefold()) if asked else None,
                angle=angle,
                scale=scale,
                origin=source,
            )

    def _idle(self, cards: list[Any]) -> set[Any]:
        """Those that no move names, if a move names any."""
        if not cards or isinstance(
            cards[0], CircusCard
        ):  # a Circus move names a card that one lacks
            return set()
        idle = set(cards)
        for move in reversed(self.scene.moves):  # Rummy's discards follow hundreds of melds
            idle.difference_update(self.named(move))
            if not idle:
                break
        return idle if len(idle) < len(set(cards)) else set()

    def _far_hand(self, seat: int, cards: list[Any], source: Point) -> None:
        (x, y), add, face_down = self.spot(seat), self.scene.add, back()
        shown = HIDDEN not in cards
        fan = _far_fan(len(cards), 20) if shown else _far_fan(min(len(cards), BACKS), 11)
        if shown and len(cards) > 5:
            fan = _far_rows(len(cards))
        for index, (card, (dx, dy, angle)) in enumerate(zip(cards, fan)):
            if card is HIDDEN:
                key, art, label = f"hand{seat}.{index}", face_down, ""
            else:
                key, art, label = str(card), card_art(card), card_label(card)
            add(key, art, x + dx, y + dy, angle=angle, scale=0.52, origin=source, label=label)

    def _open_hand(self, seat: int, cards: list[Card], source: Point) -> None:
        """A learner must read it on a phone, so all its room goes to the ranks and suits."""
        (x, y), is_flat = self.spot(seat), len(cards) > 9
        across = -(-len(cards) // 2) if is_flat else len(cards)
        gap = min(22, OPEN_WIDTH / max(across, 1))
        for index, card in enumerate(cards):
            row, place = divmod(index, across)
            at = x + (place - (across - 1) / 2) * gap, y + (26 * row - 63 if is_flat else -48)
            more: Any = {"scale": gap / 22, "origin": source, "label": card_label(card)}
            self.scene.add(str(card), corner(card, is_flat), *at, **more)


@cached
def dealer_button() -> Art:
    initial = text(tr("D"), size=17, bold=True, fit=22)
    return circle(0, 0, 13, PAPER, stroke=INK, stroke_width=1.5) + initial


@cached
def speech(width: float, height: float, speaker: Point) -> Art:
    """An empty bubble, whose tail points at a speaker that far from its middle."""
    dx, dy = speaker
    distance = hypot(dx, dy)
    to_edge = distance / max(2 * abs(dx) / width, 2 * abs(dy) / height)
    tail = path(f"M{to_edge - 34:.0f}-22L{to_edge + 30:.0f} 0L{to_edge - 34:.0f} 22Z", PAPER)
    return group(tail, angle=degrees(atan2(dy, dx))) + box(width, height, PAPER, rx=22)


@cached
def _near_fan(count: int) -> list[tuple[float, float, float, float]]:
    """Each card's x, its y from the near edge, its angle and its scale. Only one row curves."""
    rows = -(-count // ROW) or 1
    across = -(-count // rows)
    scale = 1.08 if rows == 1 else 0.86 if rows == 2 else 0.7
    gap, pitch = min(80, 510 / max(across - 1, 1)), 46 if rows < 4 else 30
    places = []
    for index in range(count):
        row, place = divmod(index, across)
        offset = (place - (across - 1) / 2) * gap
        bend = offset / 255 if rows == 1 else 0
        y = 12 * bend**2 + (row - (rows - 1) / 2) * pitch - 116 - 8 * rows
        places.append((MIDDLE + offset, y, 7 * bend, scale))
    return places


@cached
def _far_fan(count: int, gap: float) -> list[tuple[float, float, float]]:
    """Each card's place from the nameplate, and its angle."""
    offsets = [(n - (count - 1) / 2) * min(gap, 92 / count) for n in range(count)]
    return [(offset, offset**2 / 300 - 40, offset / 4) for offset in offsets]


@cached
def _far_rows(count: int) -> list[tuple[float, float, float]]:
    """The same for a long hand that is face up: every corner shows."""
    across = count if count <= 8 else -(-count // 2)
    gap, top = min(15, 105 / (across - 1)), -42 if count == across else -47
    places = (divmod(index, across) for index in range(count))
    return [((n - (across - 1) / 2) * gap, top + 24 * row, 0) for row, n in places]


@cached
def _low_purse(amount: int) -> Art:
    stack = group(chips(amount, number=False), x=22, y=10, scale=0.85)
    return stack + group(pill(str(amount)), x=-20, y=6)
