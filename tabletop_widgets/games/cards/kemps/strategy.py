"""No search here: a determinization would not know what a signal says about a hand."""

from collections import Counter
from collections.abc import Sequence

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Event, Move
from tabletop_widgets.engine.cards import Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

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

DECOYS = 0.3  # how often it makes a gesture that means nothing, to hide the one that does
FEW_DECOYS, MANY_DECOYS = 0.15, 0.8
DOZING = 0.3  # how often the casual bot misses its partner's signal, or a good swap
SHORT_MEMORY, LONG_MEMORY = 25, 600  # events
# Roughly how often a rival has four, by how many they took of a rank that is seen nowhere else.
FOURS = {2: 0.15, 3: 0.5, 4: 1.0}
SURE = 0.7  # the chance at which it counters


def rollout_policy(seat: Seat[State, Move]) -> Move:
    return _play(seat, SHORT_MEMORY, DECOYS)


def casual(seat: Seat[State, Move]) -> Move:
    """It remembers a lap or two, seldom hides its signal, and at times is not looking."""
    if seat.view.phase in (CALL, SWAP) and seat.rng.random() < DOZING:
        return NO_CALL if seat.view.phase == CALL else PASS
    return _play(seat, SHORT_MEMORY, FEW_DECOYS)


def strong(seat: Seat[State, Move]) -> Move:
    return _play(seat, LONG_MEMORY, MANY_DECOYS)


def reason(seat: Seat[State, Move], move: Move) -> str:
    if move in (KEMPS, DOUBLE):
        return tr("your partner has made your signal.")
    if move in COUNTERS:
        return tr("the cards that they took, and their gesture, point to four of a kind.")
    if seat.view.phase == GESTURE:
        if has_four(seat.view.hands[seat.number]):
            return tr("you have four of a kind, so tell your partner.")
        return tr("you have nothing to signal yet, and idle gestures will hide the real one.")
    if move == PASS:
        return tr("no swap brings you nearer to four of a kind.")
    if seat.view.phase == SWAP:
        return tr("it brings you nearer to four of a kind.")
    if move == NO_CALL:
        return tr("your partner has not made your signal.")
    return tr("any signal will do, so long as your rivals cannot guess it.")


def _play(seat: Seat[State, Move], memory: int, decoys: float) -> Move:
    if seat.view.phase == GESTURE:
        return _gesture(seat, seat.view, decoys)
    if seat.view.phase in (CALL, SWAP):
        watched = Watched(seat.events[-memory:])
        return (_call if seat.view.phase == CALL else _swap)(seat, seat.view, watched)
    return seat.rng.choice(seat.moves)


class Watched:
    """What the table has been seen to do."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.held: list[set[Card]] = [set() for _ in range(4)]  # taken in this deal, and kept
        self.turns, self.gestures = Counter[int](), Counter[int]()
        for event in events:
            fields = event.fields
            if "gesture" in fields:
                self.gestures[fields["who"]] += 1
            elif "taken" in fields:
                self.held[fields["who"]].discard(fields["given"])
                self.held[fields["who"]].add(fields["taken"])
                self.turns[fields["who"]] += 1
            elif event.kind == "pass":
                self.turns[fields["who"]] += 1
            elif "number" in fields:  # a new deal
                self.held = [set() for _ in range(4)]

    def chance_of_four(self, view: State, me: int, rival: int) -> float:
        """A gesture says little from one who makes them all the time."""
        ranks = {card.rank for card in self.held[rival]}
        others = (card for seat, held in enumerate(self.held) if seat != rival for card in held)
        seen = {card.rank for card in (*view.hands[me], *view.table, *view.swept, *others)}
        if len(ranks) != 1 or ranks <= seen or view.gestures[rival] == STILL:
            return 0
        prior = FOURS.get(len(self.held[rival]), 0)
        rate = (self.gestures[rival] + 2) / (self.turns[rival] + 4)
        return prior / (prior + (1 - prior) * rate)


def _call(seat: Seat[State, Move], view: State, watched: Watched) -> Move:
    me = seat.number
    if view.gestures[(me + 2) % 4] == view.signals[me % 2]:
        return DOUBLE if has_four(view.hands[me]) else KEMPS
    for move, away in COUNTERS.items():
        if move in seat.moves and watched.chance_of_four(view, me, (me + away) % 4) > SURE:
            return move
    return NO_CALL


def _swap(seat: Seat[State, Move], view: State, watched: Watched) -> Move:
    """Only ever for a better hand, so that the passes come and the table is renewed."""
    hand = [card.rank for card in view.hands[seat.number]]
    kept = (card for s, held in enumerate(watched.held) if s != seat.number for card in held)
    dead = {card.rank for card in (*view.swept, *kept)}  # these will not make four
    table = [card.rank for card in view.table]

    def worth(move: Move) -> int:
        ranks = list(hand)
        if move != PASS:
            ranks[ranks.index(move[1].rank)] = move[2].rank
        return sum([ranks.count(rank) ** 2 for rank in ranks if rank not in dead])

    best = max(seat.moves[:-1], key=lambda swap: (worth(swap), table.count(swap[2].rank)))
    return best if worth(best) > worth(PASS) else PASS


def _gesture(seat: Seat[State, Move], view: State, decoys: float) -> Move:
    signal = view.signals[seat.number % 2]
    if has_four(view.hands[seat.number]):
        return Move("gesture", signal)
    if seat.rng.random() < decoys:
        return seat.rng.choice([move for move in SIGNS if move[1] not in (signal, STILL)])
    return Move("gesture", STILL)


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason)
