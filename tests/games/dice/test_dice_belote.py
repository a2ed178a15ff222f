from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.helpers import played, random_states

BLANK = "1 2 4"
THROWS = {
    "666": 200, "555": 150, "111": 100, "444": 100, "166": 40, "556": 20, "123": 20, "345": 20,
    "456": 20, "126": 20, "124": 0, "155": 0, "135": 0,
}  # fmt: skip


@pytest.mark.parametrize(("throw", "points"), THROWS.items())
def test_a_throw_scores_its_one_best_combination(throw, points):
    assert played("dice_belote", throw).state.totals == (points, 0)


def test_how_many_of_the_216_throws_score_each_amount():
    """One six comes 3 * 25 ways, and the three runs without a six come 6 ways each."""
    game = tw.game("dice_belote")
    throws = (tuple(sorted(throw)) for throw in product(range(1, 7), repeat=3))
    counts = Counter(game.resolve(game.start(), throw).totals[0] for throw in throws)
    assert counts == {200: 1, 150: 1, 100: 4, 40: 15, 20: 75 + 18, 0: 102}


def test_the_turn_goes_on_until_four_blanks_and_the_points_stay():
    assert played("dice_belote", "666", "123").state.seat == 0
    assert played("dice_belote", "666", "123", *[BLANK] * 3).state.seat == 0
    assert played("dice_belote", "666", "123", *[BLANK] * 4).state[:2] == ((220, 0), 1)


@pytest.mark.parametrize(("rules", "throws"), [({}, 4), ({"tries": 0}, 1), ({"tries": 1}, 2)])
def test_a_blank_first_throw_earns_more_tries(rules, throws):
    seats = [played("dice_belote", *[BLANK] * n, **rules).state.seat for n in range(2 * throws + 1)]
    assert seats == [0] * throws + [1] * throws + [0]


def test_traditional_tries_are_only_for_getting_going():
    match = played("dice_belote", BLANK, "123", BLANK, tries_after_score=False)
    assert match.state[:2] == ((20, 0), 1)


def test_the_first_to_1000_wins_at_once():
    assert played("dice_belote", *["666"] * 4, "555", "166").result is None
    match = played("dice_belote", "123", *[BLANK] * 4, *["666"] * 5)
    assert match.result == tw.Result((1,), (20, 1000))


def test_a_target_may_be_passed():
    assert played("dice_belote", "555", players=1, target=100).result == tw.Result((0,), (150,))


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_only_the_winner_reaches_the_target(seed, players):
    game = tw.game("dice_belote", players=players, target=300)
    *_, last = random_states(game, seed)
    reached = tuple(seat for seat, total in enumerate(last.totals) if total >= 300)
    assert reached == game.result(last).winners


def test_plays_by_clicks(lab):
    lab.play("dice_belote", target=300).to_the_end()
