import enum
import itertools
import pickle
import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import Deal, Move, Shuffle
from tabletop_widgets.engine.cards import PACK_52, card, cards
from tabletop_widgets.engine.chance import as_chance

CHANCES = [
    tw.Dice(2),
    tw.Dice(2, [1, 1, 2]),
    tw.Dice(2, ["red", "blue"]),
    tw.Dice(2, enum.Enum("Coin", "heads tails")),
    tw.Draw("aab"),
    tw.Draw("aabbc", 3),
    tw.Draw(["ace of spades", "ace", "two"], 2),
    Deal("abcd", [1, 2]),
    Shuffle("aab"),
    as_chance({"rain": 0.1, "sun": 0.9}),
]


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(n, counts.total()) for outcome, n in counts.items()}


@given(st.integers(0, 4), st.lists(st.integers(1, 4), min_size=1, max_size=5))
def test_dice_agree_with_listing_every_throw(count, faces):
    throws = (tuple(sorted(throw)) for throw in itertools.product(faces, repeat=count))
    assert dict(tw.Dice(count, faces).outcomes()) == shares(throws)


@given(st.lists(st.integers(1, 4), min_size=3, max_size=7), st.integers(0, 3))
def test_draws_agree_with_listing_every_hand(stock, count):
    hands = (tuple(sorted(hand)) for hand in itertools.combinations(stock, count))
    assert dict(tw.Draw(stock, count).outcomes()) == shares(hands)


@pytest.mark.parametrize("chance", CHANCES)
def test_samples_follow_the_outcomes(chance):
    rng, exact = random.Random(1), dict(chance.outcomes())
    seen = shares(chance.sample(rng) for _ in range(6000))
    assert seen.keys() == exact.keys()
    assert sum(exact.values()) == 1
    assert len(exact) <= chance.size()
    assert all(abs(seen[outcome] - exact[outcome]) < 0.025 for outcome in exact)


@pytest.mark.parametrize("chance", CHANCES)
def test_every_outcome_reads_back(chance):
    assert all(chance.parse(chance.text(outcome)) == outcome for outcome, _ in chance.outcomes())


@pytest.mark.parametrize("text", ["3 4", "4 3", " 4,3 ", "4+3", "4-3", "34", "(3, 4)"])
def test_dice_in_any_usual_spelling(text):
    assert tw.Dice(2).parse(text) == (3, 4)


@pytest.mark.parametrize("text", ["", "3", "3 7", "3 4 5", "three four"])
def test_an_impossible_throw_is_refused(text):
    with pytest.raises(tw.MalformedMove, match="not a throw of 2 dice"):
        tw.Dice(2).parse(text)


@pytest.mark.parametrize("text", ["As Td", "td as", "A♠ 10♦", "AS, 10D"])
def test_cards_in_any_usual_spelling(text):
    assert tw.Draw(PACK_52, 2).parse(text) == cards("Td As")


def test_a_card_cannot_be_drawn_twice():
    with pytest.raises(tw.IllegalMove, match="not among the cards"):
        tw.Draw(PACK_52, 2).parse("As As")


def test_a_dict_counts_its_faces_and_float_chances_may_be_rounded():
    assert dict(tw.Draw({"red": 3, "blue": 1}).outcomes())["red"] == Fraction(3, 4)
    assert dict(as_chance({1: 0.7, -1: 1 - 0.7}).outcomes())[-1] == Fraction(3, 10)
    with pytest.raises(tw.TabletopError, match="how many there are of each"):
        tw.Dice(1, {"heads": 0.9, "tails": 0.1})


def test_matters_merges_throws():
    assert sorted(p * 36 for _, p in tw.Dice(2, matters=sum).distinct())[-3:] == [5, 5, 6]


def test_cards_and_moves_survive_a_trip_to_another_process():
    move = pickle.loads(pickle.dumps(Move("play", card("As"))))
    assert (str(move), move[1].suit) == ("play As", "spades")
