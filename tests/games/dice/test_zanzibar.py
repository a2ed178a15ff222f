import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.helpers import played, random_states


@pytest.mark.parametrize(("throw", "points"), [("1 1 1", 300), ("1 6 2", 162), ("3 4 5", 12)])
def test_what_the_dice_are_worth(throw, points):
    state = played("zanzibar", throw, "stop").state
    assert (state.totals, state.seat) == ((points, 0), 1)


def test_the_third_throw_is_the_last():
    state = played("zanzibar", "1 2 3", "keep 1", "6 2", "keep 1 6", "4").state
    assert (state.totals, state.seat) == ((164, 0), 1)


def test_a_kept_die_may_be_thrown_later():
    assert played("zanzibar", "1 2 3", "keep 1", "6 2", "keep", "2 2 2").state.totals == (6, 0)


def test_only_your_own_dice_can_be_kept():
    with pytest.raises(tw.TabletopError, match="only dice that you have"):
        played("zanzibar", "1 2 3", "keep 6")


def test_the_highest_total_wins_after_three_turns_each():
    turns = ["2 2 2", "stop", "6 6 6", "stop"] * 3
    assert played("zanzibar", *turns[:-1]).result is None
    assert played("zanzibar", *turns).result == tw.Result((1,), (18, 540))


def test_house_rules():
    rules = {"dice": 4, "throws": 1, "rounds": 1, "one_worth": 10, "six_worth": 7}
    assert played("zanzibar", "1 1 6 2", players=1, **rules).result == tw.Result((0,), (29,))


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_every_turn_has_three_dice_and_scores_once(seed, players):
    states = list(random_states(tw.game("zanzibar", players=players), seed))
    assert all(len(state.play.dice) + state.play.loose == 3 for state in states)
    assert len({state.totals for state in states}) == 1 + 3 * players


def test_the_casual_bot_beats_random_play():
    bots = [tw.bot("random"), tw.bot()]
    assert sum(tw.Match("zanzibar", n, players=bots).result.winners == (1,) for n in range(50)) > 40


def test_plays_by_clicks(lab):
    lab.play("zanzibar", ["Ann", "Bo"]).to_the_end()
