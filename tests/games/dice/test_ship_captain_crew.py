from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.parts.dice import Cup
from tests import helpers
from tests.helpers import legal, random_states

played = partial(helpers.played, "ship_captain_crew")


@pytest.mark.parametrize(
    ("throw", "found"),
    [("5 4 3 2 1", 0), ("6 4 3 2 1", 1), ("6 6 6 1 1", 1), ("6 5 5 2 1", 2)],
)
def test_dice_are_set_aside_in_order_and_the_rest_must_be_thrown(throw, found):
    match = played(throw)
    assert match.state.play == (found, Cup((), 5 - found, 2))
    assert match.turn == tw.CHANCE


def test_they_may_come_one_at_a_time():
    state = played("6 1 1 1 1", "5 1 1 1", "4 6 5").state
    assert (state.totals, state.seat) == ((11, 0), 1)


def test_without_all_three_the_score_is_nothing():
    match = played("6 4 4 4 4", "5 6 6 6", "6 6 5")
    assert (match.state.totals, match.state.seat) == ((0, 0), 1)
    assert match.log()[-1] == "Player 1 has no crew, and cannot sail."


def test_either_or_both_other_dice_may_be_thrown_again():
    match = played("6 5 4 6 1")
    assert legal(match.game, match.state) == ["keep", "keep 1", "keep 6", "sail"]
    assert played("6 5 4 6 1", "sail").state.totals == (7, 0)
    assert played("6 5 4 6 1", "keep 6", "3", "sail").state.totals == (9, 0)
    assert played("6 5 4 6 1", "keep 6", "3", "keep", "1 1").state.totals == (2, 0)


def test_those_aboard_stay_aboard():
    with pytest.raises(tw.TabletopError, match="stay aboard"):
        played("6 5 4 2 1", "keep 5")


def test_the_farthest_wins_after_one_turn_each():
    assert played("6 5 4 2 1", "sail", "6 5 4 2 2", "sail").result == tw.Result((1,), (3, 4))


def test_house_rules():
    match = played("6 5 4 3 2 1", "6 5 4 4 4 4", players=1, dice=6, throws=1, rounds=2)
    assert match.result == tw.Result((0,), (18,))
    with pytest.raises(tw.TabletopError, match="from 4 to 8"):
        played(dice=3)


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_there_are_always_five_dice(seed, players):
    for state in random_states(tw.game("ship_captain_crew", players=players), seed):
        found, cup = state.play
        assert found + len(cup.dice) + cup.loose == 5
        assert all(miles == 0 or 2 <= miles <= 12 for miles in state.totals)


def test_the_casual_bot_sails_farther_than_random_play():
    game = tw.game("ship_captain_crew", players=1, rounds=20)

    def miles(level):
        return sum(tw.Match(game, n, players=[tw.bot(level)]).result.scores[0] for n in range(60))

    assert miles("casual") > 1.04 * miles("random")


def test_the_last_casual_bot_does_not_settle_for_second():
    match = tw.Match("ship_captain_crew", manual=True, players=["Ann", tw.bot()])
    for step in ("6 5 4 6 6", "sail", "6 5 4 6 5"):
        match.play(step)
    assert match.steps[-1] == "keep 6"


def test_plays_by_clicks(lab):
    lab.play("ship_captain_crew", ["Ann", "Bo"], rounds=3).to_the_end()
