import random
import subprocess
import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets import poker
from tabletop_widgets.engine.cards import PACK_52, SUITS, cards
from tabletop_widgets.parts.poker import best_five, masks_of_every, strength, strengths

PLACE = {card: place for place, card in enumerate(PACK_52)}
CARD = {(card.rank, SUITS.index(card.suit)): card for card in PACK_52}
RANKS = range(2, 15)
FIVE = [40, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540]
SEVEN = [
    41_584, 224_848, 3_473_184, 4_047_644, 6_180_020, 6_461_620, 31_433_400, 58_627_800, 23_294_460,
]  # fmt: skip


def patterns(size):
    """One hand of each pattern of ranks and flush, and how many hands share that pattern."""
    flushes = Counter()
    for length in range(5, size + 1):
        for suited in combinations(RANKS, length):
            for rest in combinations_with_replacement(RANKS, size - length):
                ways = 4 * prod(comb(3, n) for n in Counter(rest).values())
                flushes[tuple(sorted(suited + rest))] += ways
                others = [CARD[rank, suit] for suit, rank in enumerate(rest, 1)]
                yield [CARD[rank, 0] for rank in suited] + others, ways
    for ranks in combinations_with_replacement(RANKS, size):
        if ways := prod(comb(4, n) for n in Counter(ranks).values()):
            yield [CARD[rank, n % 4] for n, rank in enumerate(ranks)], ways - flushes[ranks]


@pytest.mark.parametrize(("size", "counts", "distinct"), [(5, FIVE, 7462), (7, SEVEN, 4824)])
def test_every_hand_is_counted_as_published(size, counts, distinct):
    found, hands, ranks = Counter(), [], []
    for hand, ways in patterns(size):
        ranks.append(strength(hand))
        hands.append([PLACE[card] for card in hand])
        found[ranks[-1].kind] += ways
    assert [found[kind] for kind in reversed(poker.KINDS)] == counts
    assert len(set(ranks)) == distinct
    assert poker.rank_many(np.array(hands)).tolist() == ranks


def test_a_batch_of_all_the_five_card_hands():
    values, _ = strengths(masks_of_every(PACK_52, 5))
    assert np.bincount(poker.kind_of(values)).tolist()[::-1] == FIVE


def test_aces_against_kings():
    assert poker.equity("A♣ A♦", "K♠ K♥") == (1_388_072, 317_694, 6_538)


def test_equity_on_a_whole_board():
    assert poker.equity("2c 3d", "2h 3s", "Ac Kd Qh Js 9c") == (0, 0, 1)


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("Ac 2d 3h 4s 5c", "a straight, 5 high"),
        ("Qc Kd Ah 2s 3c", "ace high"),
        ("Ac 2c 3c 4c 5c 6d Kc", "a straight flush, 5 high"),
        ("9c 9d 9h Ks Kc Kd 2c", "a full house, kings and 9s"),
        ("2c 2d 5h 5s 10c 10d", "two pair, 10s and 5s"),
        ("2h 4h 6h 8h Jh 7c 5d", "a flush, jack high"),
        (["7c", "7d", "7h", "7s", "2c"], "four 7s"),
    ],
)
def test_names(hand, name):
    assert poker.rank(hand).name == name


def test_hands_are_ordered_as_pokerkit_orders_them():
    from pokerkit import StandardHighHand

    rng = random.Random(1)
    packs = [PACK_52, [c for c in PACK_52 if c.low < 8], [c for c in PACK_52 if c.red]]
    hands = sorted((rng.sample(pack, 7) for pack in packs * 100), key=strength)
    theirs = [StandardHighHand.from_game("".join(map(str, hand))) for hand in hands]
    for n in range(1, len(hands)):
        assert theirs[n - 1] <= theirs[n]
        assert (theirs[n - 1] == theirs[n]) == (strength(hands[n - 1]) == strength(hands[n]))


@given(st.lists(st.sampled_from(PACK_52), min_size=5, max_size=7, unique=True))
def test_a_hand_is_as_good_as_its_best_five(hand):
    best = max(map(strength, combinations(hand, 5)))
    assert poker.rank(hand) == best == strength(best_five(hand))
    assert len(best_five(hand)) == 5
    assert poker.rank_many(np.array([[PLACE[c] for c in hand]], np.uint8))[0] == best


def test_a_third_pair_can_be_the_kicker():
    assert strength(cards("Ac Ad Kc Kd Qc Qd 2h")) > strength(cards("Ac Ad Kc Kd Jc Td 2h"))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: poker.rank("As Ks"), "5, 6 or 7 cards"),
        (lambda: poker.rank("As Ks Qs Js As"), "As is given twice"),
        (lambda: poker.rank("As Ks Qs Js 1s"), "'1s' is not a card"),
        (lambda: poker.rank("As Ks Qs Js X1"), "not one of the 52"),
        (lambda: poker.rank([2, 3, 4, 5, 6]), "not a card"),
        (lambda: poker.rank(None), "Give cards"),
        (lambda: poker.rank_many("As Ks Qs Js Ts"), "a list of hands"),
        (lambda: poker.rank_many(np.arange(7)), "shape"),
        (lambda: poker.rank_many(np.zeros((1, 7))), "float64"),
        (lambda: poker.rank_many(np.array([[0, 1, 2, 3, 52]])), "from 0 to 51"),
        (lambda: poker.rank_many(np.array([[0, 1, 2, 3, -1]])), "from 0 to 51"),
        (lambda: poker.rank_many(np.array([[0, 1, 2, 3, 4], [0, 1, 2, 3, 3]])), "Row 1"),
        (lambda: poker.equity("As Ks", "As Qd"), "As is given twice"),
        (lambda: poker.equity("As Ks", "Ad Qd", "Qd 2c 3c"), "Qd is given twice"),
        (lambda: poker.equity("As", "Ad Qd"), "has 2 cards"),
        (lambda: poker.equity("As Ks", "Ad Qd", "2c 3c 4c 5c 6c 7c"), "at most 5"),
        (lambda: poker.kind_of("pair"), "rank_many returned"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(tw.TabletopError, match=words):
        call()


def test_an_empty_batch():
    assert len(poker.rank_many([])) == len(poker.rank_many(np.zeros((0, 7), int))) == 0


def test_one_hand_needs_no_numpy():
    code = "from tabletop_widgets import poker; poker.rank('As Ks Qs Js Ts'); import sys"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'numpy' not in sys.modules"], check=True)
