from itertools import combinations, permutations

from hypothesis import given
from hypothesis import strategies as st

from tabletop_widgets.engine.cards import JOKERS, PACK_52, card, cards
from tabletop_widgets.parts.melds import Meld, melds_in, openers, ranks_for

FACES = range(14)
# Few ranks and suits, so that melds are common.
CLOSE = [c for c in PACK_52 if c.low in (1, 2, 3, 4, 5, 13) and c.suit != "hearts"] + list(JOKERS)
hands = st.sets(st.sampled_from(CLOSE), min_size=3, max_size=10).map(sorted).map(tuple)


def texts(held):
    return sorted(map(str, melds_in(tuple(sorted(cards(held))))))


def by_brute_force(hand):
    """Each meld of up to five cards, as (its cards, suit, lowest rank)."""
    for size in (3, 4, 5):
        for chosen in combinations(hand, size):
            plain = [c for c in chosen if c.suit]
            if size < 5 and len({c.low for c in plain}) == 1:
                yield frozenset(chosen), "", plain[0].low
            if len({c.suit for c in plain}) == 1:
                for low in range(1, 15 - size):
                    if all(low <= c.low < low + size for c in plain):
                        yield frozenset(chosen), plain[0].suit, low


def test_a_whole_pack_holds_65_sets_and_264_runs():
    suits = [meld.suit for meld in melds_in(PACK_52)]
    assert (suits.count(""), len(suits) - suits.count("")) == (13 * 5, 4 * sum(range(1, 12)))


def test_two_jokers_make_a_set_or_any_run():
    assert texts("2h X1 X2") == ["2h X1=2 X2=2", "2h X1=3h X2=4h", "X1=Ah 2h X2=3h"]


def test_a_long_run_takes_jokers_in_its_gaps_only():
    found = texts("2h 3h 4h 5h 6h 7h X1")
    assert {"2h 3h 4h 5h 6h 7h X1=8h", "2h 3h X1=4h 5h 6h"} <= set(found)
    assert "2h 3h X1=4h 5h 6h 7h" not in found


def test_what_may_join_a_meld():
    run = Meld(cards("Jh Qh Kh"), "hearts", 11)
    assert [ranks_for(card(c), run) for c in ("Th", "Ts", "Ah", "X1")] == [(10,), (), (), (10,)]


@given(hands)
def test_finds_the_same_melds_as_brute_force(hand):
    found = [(frozenset(m.cards), m.suit, m.low) for m in melds_in(hand) if len(m.cards) <= 5]
    assert len(set(found)) == len(found)
    assert set(found) == set(by_brute_force(hand))


@given(hands.filter(lambda hand: len(melds_in(hand)) < 25), st.integers(1, 45))
def test_openers_are_the_melds_that_can_reach_the_total(hand, needed):
    melds = melds_in(hand)
    expected = {
        chosen[0]
        for count in (1, 2, 3)
        for chosen in permutations(melds, count)
        if len(used := sum((meld.cards for meld in chosen), ())) == len(set(used))
        and sum(meld.value(FACES) for meld in chosen) >= needed
    }
    assert set(openers(melds, FACES, needed)) == expected
