"""What a seat has learnt of the other hands, and deals that agree with it."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from tabletop_widgets.engine import Event
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.engine.stocks import drawn
from tabletop_widgets.engine.visibility import unseen

MAX_SHUFFLES = 200  # before clues are taken to contradict one another


def since(events: Sequence[Event], field: str) -> Sequence[Event]:
    """The events after the last that has this field, such as those of the present deal."""
    found = (n for n in range(len(events), 0, -1) if field in events[n - 1].fields)
    return events[next(found, 0) :]


class Clues:
    """Some cards are known to be in a hand. Each other card there has those that it cannot be."""

    def __init__(self, sizes: Iterable[int]) -> None:
        self.holders: dict[Any, int] = {}
        self.barred = [[set[Any]() for _ in range(size)] for size in sizes]  # the oldest first

    def lacks(self, who: int, cards: Iterable[Any]) -> None:
        """Record that a seat holds none of these cards. It may still draw them later."""
        cards = set(cards)
        for barred in self.barred[who]:
            barred |= cards

    def draws(self, who: int, count: int) -> None:
        self.barred[who] += [set() for _ in range(count)]

    def gets(self, who: int, card: Any) -> None:
        self.holders[card] = who

    def loses(self, who: int, card: Any) -> None:
        """Record that a card leaves a seat's hand.

        It is taken for the oldest card that it could be, which claims the least of the rest.
        """
        if self.holders.pop(card, None) is None:
            hand = self.barred[who]
            if (place := next((n for n, b in enumerate(hand) if card not in b), None)) is not None:
                del hand[place]

    def deals(self, seat: Seat, rest: str = "") -> Iterator[Any]:
        """States like the view. `rest` names its field for the hidden cards that are in no hand."""
        view = seat.view
        cards = unseen(seat.game.hidden, seat.game.pack, view)
        hands = [list(hand) if who == seat.number else [] for who, hand in enumerate(view.hands)]
        for card in [card for card in cards if card in self.holders]:
            hands[self.holders[card]].append(card)
            cards.remove(card)
        owners, barred = list[int](), list[set[Any]]()
        for who, hand in enumerate(view.hands):
            room = len(hand) - len(hands[who])
            owners += [who] * room
            barred += (self.barred[who] + [set()] * room)[:room]
        barred += [set()] * (len(cards) - len(barred))
        for order in _shuffles(cards, barred, seat.rng):
            dealt = [list(hand) for hand in hands]
            for who, card in zip(owners, order):
                dealt[who].append(card)
            others = {rest: tuple(sorted(order[len(owners) :]))} if rest else {}
            yield view._replace(hands=tuple([tuple(sorted(hand)) for hand in dealt]), **others)


def _shuffles(cards: list[Any], barred: list[set[Any]], rng: Random) -> Iterator[list[Any]]:
    """Orders with no card in a place that bars it. Swaps find them where dealing would jam."""
    cards, size, random = drawn(cards, len(cards), rng), len(cards), rng.random
    while True:
        for _ in range(MAX_SHUFFLES):
            for here in [*range(size)] * 2:
                there = int(random() * size)
                ours, theirs, bars = cards[here], cards[there], barred[here]
                if ours not in barred[there] and (theirs not in bars or ours in bars):
                    cards[here], cards[there] = theirs, ours
            if not any(card in bars for card, bars in zip(cards, barred)):
                break
        else:  # a position that was set up, and not reached by play
            barred = [set()] * size
        yield cards
