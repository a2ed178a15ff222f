from collections import Counter
from typing import Any

from ....engine.seats import Seat

RECALL = 24  # events: about the last ten questions


def sensible(seat: Seat) -> Any:
    """Ask for a card that was lately seen to go somewhere, or else follow the others' questions."""
    holders: dict[Any, int] = {}
    lacking, collecting = set(), set()
    for event in seat.events[-RECALL:]:
        fields = event.fields
        if "asked" in fields:
            who, card = fields["who"], fields["asked"]
            collecting.add((who, card.family))
            lacking |= {(who, card), (fields["whom"], card)}
            if fields["given"]:
                holders[card] = who
        elif "lucky" in fields:
            holders[fields["lucky"]] = fields["who"]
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
