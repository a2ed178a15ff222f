"""A card table: seats round it, the viewer's hand fanned at the near edge, piles and a trick."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..engine import HIDDEN, Subset
from ..engine.cards import Card, CircusCard
from .cards import CARD, back, card_art, card_label, slot
from .palette import DARK_FELT, FELT, PAPER
from .pieces import felt, nameplate, pill
from .stage import WIDTH, Scene
from .svg import Point, group, text

MIDDLE = WIDTH / 2
ROW = 17  # cards in one row of the near hand


class CardTable:
    """Lays out a scene. The middle, about 320 by 200 around `centre`, is left for the game.

    A card that the viewer sees is keyed by its text, so it glides from place to place; one that
    is face down is keyed by its slot.
    """

    def __init__(
        self, scene: Scene, height: float = 560, cloth: tuple[str, str] = (FELT, DARK_FELT)
    ) -> None:
        self.scene = scene
        scene.height, scene.backdrop = height, felt(height, *cloth)
        self.centre: Point = MIDDLE, (height - 60) / 2
        self._spots = _spots(scene.game.players, height)

    def spot(self, seat: int) -> Point:
        """Where a seat's nameplate is. Play to the left runs clockwise."""
        return self._spots[(seat - self.scene.anchor) % len(self._spots)]

    def toward(self, seat: int, dx: float = 74, dy: float = 46) -> Point:
        """A place near the centre, on this seat's side: for its card in a trick, or its stake."""
        (x, y), (cx, cy) = self.spot(seat), self.centre
        across, down = (x - cx) / (MIDDLE - 84), (y - cy) / (cy - 84)
        reach = max(abs(across), abs(down))
        return cx + dx * across / reach, cy + dy * down / reach

    def seats(self, notes: Mapping[int, str] | None = None) -> None:
        """Every nameplate, with a few words each; by default the scene's notes."""
        scene, notes = self.scene, self.scene.notes if notes is None else notes
        for seat, name in enumerate(scene.names):
            width = 220 if seat == scene.anchor else 136
            plate = nameplate(seat, name, notes.get(seat, ""), seat == scene.actor, width)
            scene.add(f"seat{seat}", plate, *self.spot(seat), size=(width, 46), label=name)

    def hands(
        self,
        hands: Sequence[Sequence[Any]],
        order: Callable[[Any], Any] | None = None,
        source: Point | None = None,
    ) -> None:
        """Each seat's cards, sorted by `order`. New ones come from `source`, or the centre."""
        for seat, hand in enumerate(hands):
            cards = list(hand) if HIDDEN in hand else sorted(hand, key=order)
            fan = self._near_hand if seat == self.scene.anchor else self._far_hand
            fan(seat, cards, source or self.centre)

    def card(self, card: Any, x: float, y: float, key: str = "", **more: Any) -> str:
        """One card; returns its key. A hidden one needs the `key` of its slot."""
        key = key or str(card)
        more = {"size": CARD, "label": card_label(card)} | more
        self.scene.add(key, card_art(card), x, y, **more)
        return key

    def stock(self, count: int, x: float, y: float, key: str = "stock", **more: Any) -> str:
        """A face-down pile, with its count."""
        layers = [group(back(), x=-2 * n, y=-2 * n) for n in range(min(3, (count + 7) // 8))]
        art = group(layers or slot(), group(pill(str(count), size=15), y=32))
        label = f"a pile of {count} face-down cards"
        more = {"size": CARD, "label": label} | more
        self.scene.add(key, art, x, y, **more)
        return key

    def trick(self, plays: Iterable[tuple[int, Any]], winner: int | None = None) -> None:
        """The (seat, card) plays of a trick. Given its `winner`, it is swept there next."""
        many = self.scene.game.players > 4
        for seat, card in plays:
            self.card(
                card,
                *(self.toward(seat, 112, 52) if many else self.toward(seat)),
                scale=0.72 if many else 0.86,
                origin=self.spot(seat),
                exit=None if winner is None else self.spot(winner),
                label=f"{card_label(card)}, from {self.scene.names[seat]}",
            )

    def caption(self, key: str, words: str, x: float, y: float, fit: float = 300) -> None:
        self.scene.add(key, text(words, size=17, fill=PAPER, fit=fit), x, y, label=words)

    def offer_cards(self, label: Callable[[Any], str] = lambda move: "") -> None:
        """Offer each move that is, or names, cards on the table, by pressing those cards."""
        for move in self.scene.moves:
            words = move if isinstance(move, tuple) else (move,)
            if keys := [str(word) for word in words if isinstance(word, Card | CircusCard)]:
                self.scene.offer(move, *keys, label=label(move), any_order=isinstance(move, Subset))

    def _near_hand(self, seat: int, cards: list[Any], source: Point) -> None:
        scene = self.scene
        rows = -(-len(cards) // ROW)
        across = -(-len(cards) // rows) if cards else 0
        scale = 1.08 if rows == 1 else 0.86 if rows == 2 else 0.7
        for index, card in enumerate(cards):
            row, place = divmod(index, across)
            offset = place - (across - 1) / 2
            gap = min(58, 510 / max(across - 1, 1))
            bend = offset * gap / 255 if rows == 1 else 0
            y = (
                scene.height
                - 116
                - 8 * rows
                + 12 * bend**2
                + (row - (rows - 1) / 2) * (46 if rows < 4 else 30)
            )
            hidden = card is HIDDEN
            why = (
                scene.game.why_not(scene.view, str(card).casefold())
                if scene.moves and not hidden
                else None
            )
            key = f"hand{seat}.{index}" if hidden else ""
            self.card(
                card,
                MIDDLE + offset * gap,
                y,
                key,
                angle=7 * bend,
                scale=scale,
                origin=source,
                why=why,
            )

    def _far_hand(self, seat: int, cards: list[Any], source: Point) -> None:
        x, y = self.spot(seat)
        shown = HIDDEN not in cards
        cards = cards if shown else cards[:14]
        for index, card in enumerate(cards):
            offset = (index - (len(cards) - 1) / 2) * min(20 if shown else 11, 92 / len(cards))
            key = f"hand{seat}.{index}" if card is HIDDEN else str(card)
            self.scene.add(
                key,
                card_art(card),
                x + offset,
                y - 40 + offset**2 / 300,
                angle=offset / 4,
                scale=0.52,
                origin=source,
                label="" if card is HIDDEN else card_label(card),
            )


def _spots(players: int, height: float) -> list[Point]:
    """The near seat, then up the left side, along the far edge, and down the right."""
    others = players - 1
    side = (0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4)[min(others, 11)]
    far = others - 2 * side
    top, bottom = 84, height - 216
    if side <= 1:
        heights = [(top + bottom) / 2 + 46] * side
    else:
        first = top + 100 if far > 2 or side == 2 else top
        heights = [bottom - (bottom - first) * n / (side - 1) for n in range(side)]
    gap = min(240, 472 / max(far - 1, 1)) if side < 3 or far > 2 else 150
    return [
        (MIDDLE, height - 38),
        *((84, y) for y in heights),
        *((MIDDLE + (n - (far - 1) / 2) * gap, top) for n in range(far)),
        *((WIDTH - 84, y) for y in reversed(heights)),
    ]
