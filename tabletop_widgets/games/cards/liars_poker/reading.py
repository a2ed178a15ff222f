"""What the hand may be: a chance for each place on the ladder, updated by Bayes' rule."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import cast

from tabletop_widgets.engine.cards import ACE
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.parts.poker import HIGH, KIND_SHIFT, PAIR, THREE, TWO_PAIR, by_sets

from .rules import KINDS, LADDER, NO_CLAIM, SIZE, LiarsPoker, worth

Belief = dict[int, float]

RANKS = range(2, ACE + 1)
PLACES = {rung: place for place, rung in enumerate(LADDER)}
ODDITY = 0.1  # how often a player does something other than the plain thing
STEP = 0.7  # each further step of a bluff is so much less likely


def chances(seat: Seat) -> tuple[float, float]:
    """That the claim is true, and that the hand will beat it after one more exchange."""
    most, claim = cast(LiarsPoker, seat.game).exchange, seat.view.claim
    belief = _belief(seat, most)
    hoped = _exchanged(belief, most, None)
    total = sum(belief.values())
    true = sum(chance for place, chance in belief.items() if place >= claim)
    return true / total, sum(chance for place, chance in hoped.items() if place > claim) / total


def doubt(claim: int) -> float:
    """How often a claim is challenged."""
    kind, rank = LADDER[min(claim, len(LADDER) - 1)]
    return {HIGH: 0, PAIR: 0.025 * rank, TWO_PAIR: 0.55, THREE: 0.7}.get(kind, 1)


def _belief(seat: Seat, most: int) -> Belief:
    events = seat.events
    dealt = next((i for i in reversed(range(len(events))) if "hand" in events[i].fields), None)
    belief, last, count = _drawn((), SIZE), NO_CLAIM, 0
    if dealt is None:
        return _claimed(_exchanged(belief, most, None), last, seat.view.claim)
    for fields in (event.fields for event in events[dealt:]):
        if "count" in fields:
            count = fields["count"]
        elif "held" in fields:
            belief, count = {worth(fields["held"]): 1.0}, 0
        elif "claim" in fields:
            claim = fields["place"]
            if fields["who"] != seat.number:
                belief = _claimed(_exchanged(belief, most, count), last, claim)
            last, count = claim, 0
    return belief


def _exchanged(belief: Belief, most: int, count: int | None) -> Belief:
    """After so many cards were exchanged, or with None, those that match nothing."""
    after: Belief = defaultdict(float)
    for place, chance in belief.items():
        usual = min(KINDS[LADDER[place][0]].shape.count("."), most)
        drawn = usual if count is None else count
        chance *= 1 if drawn == usual else ODDITY / SIZE
        for end, way in _drawn(_example(place)[: SIZE - drawn], drawn).items():
            after[end] += chance * way
    return after


def _claimed(belief: Belief, last: int, claim: int) -> Belief:
    """A player claims what they have if that is enough, and else bluffs by a little."""
    bluff = (1 - STEP) * STEP ** (claim - last - 1) + ODDITY / len(LADDER)
    return {
        place: chance * (1 if place == claim else bluff if place <= last else ODDITY * bluff)
        for place, chance in belief.items()
    }


@cache
def _example(place: int) -> tuple[int, ...]:
    """The ranks of a hand at this place, in the order in which they are worth keeping."""
    kind, top = LADDER[place]
    ranks = [top, *range(top - 1, 1, -1), *range(top + 1, ACE + 1)]
    sets = Counter(KINDS[kind].shape.strip(".")).values()
    return tuple([rank for rank, n in zip(ranks, [*sets, *[1] * SIZE]) for _ in range(n)][:SIZE])


@cache
def _drawn(kept: tuple[int, ...], count: int) -> Belief:
    """Where a hand ends, that keeps these ranks and draws so many cards."""
    ends: Belief = defaultdict(float)
    for drawn in combinations_with_replacement(RANKS, count):
        if ways := prod([comb(4 - kept.count(rank), n) for rank, n in Counter(drawn).items()]):
            hand = by_sets(kept + drawn)
            ends[PLACES[hand >> KIND_SHIFT, hand.ranks[0]]] += ways / comb(52 - len(kept), count)
    return ends
