from collections import Counter
from collections.abc import Sequence
from typing import Any

from ....engine import Event
from ....engine.seats import Seat

RECALL = 24  # events: about the last ten questions


def sensible(seat: Seat) -> Any:
    return _best_question(seat, seat.events[-RECALL:])


def strong(seat: Seat) -> Any:
    """It forgets nothing, which is worth more here than a search that starts from the view."""
    return _best_question(seat, seat.events)


def _best_question(seat: Seat, events: Sequence[Event]) -> Any:
    """Ask for a card that was seen to go somewhere, or else follow the others' questions."""
    holders: dict[Any, int] = {}
    lacking, collecting = set(), set()
    for event in events:
        fields = event.fields
        if "asked" in fields:
            who, card = fields["who"], fields["asked"]
            collecting.add((who, card.family))
            lacking |= {(who, card), (fields["whom"], card)}
            if fields["given"]:
                holders[card] = who
        elif "lucky" in fields:
            holders[fields["lucky"]] = fields["who"]
        elif "count" in fields and "who" in fields:  # a draw may bring any card that they lacked
            lacking = {lack for lack in lacking if lack[0] != fields["who"]}
    hands, luck = seat.view.hands, seat.rng.random
    held = Counter(card.family for card in hands[seat.number])

    def promise(move: Any) -> float:
        _, rival, card = move
        if card in holders:
            return 100 if holders[card] == rival else -100
        if (rival, card) in lacking:
            return luck() - 50
        return 6 * ((rival, card.family) in collecting) + held[card.family] + 3 * luck()

    return max(seat.moves, key=promise)
