"""Ask for the card that a rival most likely holds, going by everyone's questions."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tabletop_widgets.bots.clues import Clues
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Event
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.circus import FAMILY_NAMES

from .rules import MEMBERS, could_be

RECALL = 8  # events: about the last four questions


def rollout_policy(seat: Seat) -> Any:
    """Ask for a card that was just seen to go somewhere, or else follow the last questions."""
    holders: dict[Any, int] = {}
    lacking, collecting = set(), set()
    for fields in (event.fields for event in seat.events[-RECALL:]):
        if "asked" in fields:
            who, card = fields["who"], fields["asked"]
            collecting.add((who, card.family))
            lacking |= {(who, card), (fields["whom"], card)}
            if fields["given"]:
                holders[card] = who
        elif "lucky" in fields:
            holders[fields["lucky"]] = fields["who"]
    held, rng = _held(seat), seat.rng

    def promise(move: Any) -> float:
        _, rival, card = move
        if card in holders:
            return 100 if holders[card] == rival else -100
        if (rival, card) in lacking:
            return rng.random() - 50
        return 6 * ((rival, card.family) in collecting) + held[card.family] + 3 * rng.random()

    return max(seat.moves, key=promise)


def strong(seat: Seat) -> Any:
    """It forgets nothing, which is worth more here than playing deals out."""
    chance, held, noise = _chances(seat), _held(seat), seat.rng.random
    return max(seat.moves, key=lambda m: chance(*m.args) * (4 + held[m[2].family]) + noise() / 100)


def reason(seat: Seat, move: Any) -> str:
    _, rival, card = move
    clues, collecting = _heard(seat.game, seat.events)
    if clues.holders.get(card) == rival:
        return tr("you saw that player get this card.")
    if (rival, card.family) in collecting:
        return tr(
            "that player has asked for the {family} family, and so holds some of it.",
            family=FAMILY_NAMES[card.family],
        )
    held = _held(seat)
    if held[card.family] == max(held.values()) > 1:
        return tr("you already hold {n} of that family.", n=held[card.family])
    chance = _chances(seat)(rival, card)
    return tr(
        "from the questions so far, that player has about a {p:.0%} chance of holding it.", p=chance
    )


def deals(seat: Seat) -> Iterator[Any]:
    return filter(could_be, _heard(seat.game, seat.events)[0].deals(seat, "stock"))


def _held(seat: Seat) -> Counter[str]:
    return Counter(card.family for card in seat.view.hands[seat.number])


def _heard(game: Any, events: Sequence[Event]) -> tuple[Clues, set[tuple[int, str]]]:
    """The clues, and who must hold an unseen card of which family, having asked for it."""
    clues, collecting = Clues([game.cards] * game.players), set[tuple[int, str]]()
    for fields in (event.fields for event in events):
        who: Any = fields.get("who")
        if card := fields.get("asked"):
            whom = fields["whom"]
            if who not in map(clues.holders.get, MEMBERS[card.family]):
                collecting.add((who, card.family))
            clues.lacks(who, [card])
            if fields["given"]:
                if card not in clues.holders:
                    collecting.discard((whom, card.family))
                clues.loses(whom, card)
                clues.gets(who, card)
            clues.lacks(whom, [card])
        elif "lucky" in fields:
            clues.gets(who, fields["lucky"])
        elif "family" in fields:
            for card in MEMBERS[fields["family"]]:
                clues.loses(who, card)
        elif "count" in fields and who is not None:
            clues.draws(who, fields["count"])
    return clues, collecting


def _chances(seat: Seat) -> Callable[[int, Any], float]:
    """Roughly how likely a rival is to hold a card."""
    (clues, collecting), view = _heard(seat.game, seat.events), seat.view
    hand, rivals = view.hands[seat.number], {move[1] for move in seat.moves}

    def room(rival: int, card: Any) -> int:
        return sum(card not in barred for barred in clues.barred[rival])

    def weight(rival: int, card: Any) -> float:
        if not (places := room(rival, card)) or (rival, card.family) not in collecting:
            return places
        unplaced = [c for c in MEMBERS[card.family] if c not in hand and c not in clues.holders]
        others = sum(c != card and room(rival, c) > 0 for c in unplaced)
        return places + (anywhere(card) / others if others else 1000)

    def anywhere(card: Any) -> int:
        return len(view.stock) + sum(room(rival, card) for rival in rivals)

    def chance(rival: int, card: Any) -> float:
        if card in clues.holders:
            return clues.holders[card] == rival
        total = len(view.stock) + sum(weight(other, card) for other in rivals)
        return weight(rival, card) / (total or 1)

    return chance


STRATEGY = Strategy(rollout_policy=rollout_policy, strong=strong, deals=deals, reason=reason)
