from typing import Any

from ....engine import Move
from ....engine.cards import Card
from ....engine.seats import Seat
from .rules import (
    CALL,
    COUNTERS,
    DOUBLE,
    GESTURE,
    KEMPS,
    NO_CALL,
    PASS,
    SIGNS,
    STILL,
    SWAP,
    State,
    has_four,
)

BLUFF = 0.3  # how often it makes a gesture that means nothing, to hide the one that does
NERVE = 0.35  # how often, each turn, it counters a rival whose four of a kind it has worked out


def sensible(seat: Seat) -> Any:
    choose = {CALL: _call, SWAP: _swap, GESTURE: _gesture}.get(seat.view.phase)
    return choose(seat, seat.view) if choose else seat.rng.choice(seat.moves)


strong = sensible  # a search over imagined hands would not know what a signal says about them


def _call(seat: Seat, view: State) -> Move:
    me = seat.number
    if view.gestures[(me + 2) % 4] == view.signals[me % 2]:
        return DOUBLE if has_four(view.hands[me]) else KEMPS
    for move, away in COUNTERS.items():
        if move in seat.moves and _seems_done(seat, (me + away) % 4) and seat.rng.random() < NERVE:
            return move
    return NO_CALL


def _seems_done(seat: Seat, rival: int) -> bool:
    """They took three of one rank in this deal, and gave none back; the fourth is not in sight."""
    taken, given = list[Card](), set[int]()
    for event in reversed(seat.events):
        if "number" in event.fields:  # the deal
            break
        if "taken" in event.fields and event.fields["who"] == rival:
            if event.fields["taken"].rank not in given:
                taken.append(event.fields["taken"])
            given.add(event.fields["given"].rank)
    ranks = [card.rank for card in taken]
    view = seat.view
    seen = {card.rank for card in (*view.hands[seat.number], *view.table, *view.swept)}
    return any(ranks.count(rank) >= 3 and rank not in seen for rank in ranks)


def _swap(seat: Seat, view: State) -> Move:
    """Only ever for a better hand, so that the passes come and the table is renewed."""
    hand = [card.rank for card in view.hands[seat.number]]
    dead = {card.rank for card in view.swept}  # these can no longer make four
    table = [card.rank for card in view.table]

    def worth(move: Move) -> int:
        ranks = list(hand)
        if move != PASS:
            ranks[ranks.index(move[1].rank)] = move[2].rank
        return sum([ranks.count(rank) ** 2 for rank in ranks if rank not in dead])

    best = max(seat.moves[:-1], key=lambda swap: (worth(swap), table.count(swap[2].rank)))
    return best if worth(best) > worth(PASS) else PASS


def _gesture(seat: Seat, view: State) -> Move:
    signal = view.signals[seat.number % 2]
    if has_four(view.hands[seat.number]):
        return Move("gesture", signal)
    if seat.rng.random() < BLUFF:
        return seat.rng.choice([move for move in SIGNS if move[1] not in (signal, STILL)])
    return Move("gesture", STILL)
