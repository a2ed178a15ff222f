"""Dice and cards that keep the order in which they came."""

import itertools
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_52, card
from tabletop_widgets.engine.chance import as_chance


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: F(n, counts.total()) for outcome, n in counts.items()}


@given(st.lists(st.integers(1, 4), min_size=1, max_size=6), st.data())
def test_they_list_and_count_what_brute_force_does(things, data):
    count = data.draw(st.integers(0, min(4, len(things))))
    for chance, every in (
        (tw.Dice(count, things, ordered=True), itertools.product(things, repeat=count)),
        (tw.Draw(things, count, ordered=True), itertools.permutations(things, count)),
    ):
        assert dict(chance.outcomes()) == (expected := shares(every))
        assert chance.size() == len(expected)


@pytest.mark.parametrize(
    "chance",
    [
        tw.Dice(2, 3, ordered=True),
        tw.Dice(2, tw.d({"H": F(2, 3), "T": F(1, 3)}), ordered=True),
        tw.Draw("aabc", 2, ordered=True),
    ],
)
def test_samples_follow_the_outcomes_and_read_back(chance):
    rng, exact = random.Random(1), dict(chance.outcomes())
    seen = shares(chance.sample(rng) for _ in range(4000))
    assert seen.keys() == exact.keys()
    assert all(abs(seen[outcome] - exact[outcome]) < 0.025 for outcome in exact)
    assert all(chance.parse(chance.text(outcome)) == outcome for outcome in exact)


def test_the_second_card_is_an_ace_one_time_in_thirteen():
    pairs = tw.Distribution(tw.Draw(PACK_52, 2, ordered=True))
    assert pairs.chance(lambda two: two[1].rank == 14) == F(1, 13)
    assert pairs["As", "2c"] == pairs[card("2c"), card("As")] == F(1, 52 * 51)


@pytest.mark.parametrize(
    "chance",
    [
        tw.Dice(7, ordered=True),
        tw.Dice(10**6, 10**6, ordered=True),
        tw.Draw(PACK_52, 3, ordered=True),
        tw.Draw({"a": 10**5, "b": 10**5}, 10**5, ordered=True),
    ],
)
def test_too_many_orders_are_refused(chance):
    with pytest.raises(tw.TabletopError, match="limit of 100,000"):
        tw.Distribution(chance)


@pytest.mark.parametrize("make", [tw.Dice, lambda n, ordered: tw.Draw("abc", n, ordered=ordered)])
def test_ordered_is_true_or_false(make):
    with pytest.raises(tw.TabletopError, match="True or False"):
        make(2, ordered="no")


class FirstIsHigher(tw.Game):
    players = 1

    def start(self):
        return ()

    def turn(self, pair):
        return tw.OVER if pair else tw.CHANCE

    def chance(self, pair):
        return self.source

    def resolve(self, state, pair):
        return pair

    def result(self, pair):
        return tw.Result((0,) if pair[0] > pair[1] else ())


@pytest.mark.parametrize(
    ("source", "chance"),
    [(tw.Dice(2, ordered=True), F(5, 12)), (tw.Draw(range(1, 7), 2, ordered=True), F(1, 2))],
)
def test_a_game_is_worked_out_played_by_hand_and_saved(source, chance, tmp_path):
    game = type("Higher", (FirstIsHigher,), {"source": source})()
    assert tw.odds(game).win[0] == chance
    assert abs(tw.simulate(game, 4000, seed=1).win[0] - chance) < 0.03
    match = tw.Match(game, manual=True)
    match.play("5 2")
    match.save(tmp_path / "game.json")
    assert tw.Match.load(tmp_path / "game.json", game=type(game)).state == match.state == (5, 2)


def test_a_draw_of_several_needs_counts_even_where_the_chances_are_equal():
    colours = tw.Distribution(PACK_52).map(lambda card: card.red)
    with pytest.raises(tw.TabletopError, match="how many"):
        tw.Draw(colours, 2)
    large = tw.Distribution({"a": 20_000, "b": 20_000})
    assert tw.Distribution(tw.Draw(large, 2))["a", "b"] == F(20_000, 39_999)


def test_numpy_counts_and_chances_do_not_overflow():
    counts = {"a": np.uint8(200), "b": np.uint8(100)}
    assert dict(tw.Dice(30, counts).outcomes())[("a",) * 30] == F(2, 3) ** 30
    for tenth in np.float32(0.1), Decimal("0.1"):
        chances = dict(as_chance({"a": tenth, "b": F(9, 10)}).outcomes())
        assert chances["a"] ** 30 == F(1, 10**30)


def test_faces_that_are_equal_keep_their_own_types():
    tw.Dice(1, [0, 1]).outcomes()
    assert [type(face) for (face,), _ in tw.Dice(1, [0, True]).outcomes()] == [int, bool]


@pytest.mark.parametrize("kind", [tw.Dice, lambda n, **how: tw.Draw(range(1, 7), n, **how)])
def test_a_game_may_have_both_kinds(kind):
    class Twice(FirstIsHigher):
        def start(self):
            return None

        def chance(self, pair):
            return kind(2, ordered=pair is not None)

        def resolve(self, state, pair):
            return () if state is None else pair

    once = type("Once", (FirstIsHigher,), {"source": kind(2, ordered=True)})
    assert tw.odds(Twice()).win[0] == tw.odds(once()).win[0] > 0
