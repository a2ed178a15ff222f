import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.dice.piglet.rules import State
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, played, random_states

WHOLE_PIG = ["4 5", "2 6", "3 4", "2 5", "1 2", "1 6", "1 1", "1 4", "3 3"]


def test_the_parts_come_in_order_and_each_earns_another_throw():
    for count in range(len(WHOLE_PIG)):
        match = played("piglet", *WHOLE_PIG[:count])
        assert (match.state, match.result) == (State((count, 0), 0), None)
    assert played("piglet", *WHOLE_PIG).result == tw.Result((0,), (9, 0))


@pytest.mark.parametrize(("drawn", "ways"), list(enumerate([4, 5, 6, 6, 11, 11, 11, 11, 5])))
def test_the_ways_in_36_to_earn_each_part(drawn, ways):
    game, state = tw.game("piglet"), State((drawn, 0), 0)
    throws = game.chance(state).distinct()
    assert 36 * sum(p for dice, p in throws if game.resolve(state, dice).seat == 0) == ways


def test_a_miss_passes_the_dice_and_the_pig_stays():
    assert played("piglet", "4 4").state == State((0, 0), 1)  # no head before the body
    assert played("piglet", "4 5", "4 5", "3 6", "1 1").state == State((1, 1), 0)


def test_two_ones_are_one_leg():
    assert after(tw.game("piglet"), State((4, 0), 0), "1 1").drawn == (5, 0)


def test_a_lone_player_throws_on_and_has_a_score():
    assert played("piglet", "1 1", *WHOLE_PIG, players=1).result == tw.Result((0,), (9,))


def test_house_rules_change_the_pig_and_its_numbers():
    rules = {"body": 2, "head": 3, "ear": 4, "leg": 6, "tail": 12, "ears": 1, "legs": 2}
    match = played("piglet", "1 1", "1 2", "2 2", "2 6", "5 6", "6 6", **rules)
    assert match.result.scores == (6, 0)
    assert played("piglet", "2 3 4", dice=3).state.drawn == (1, 0)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"body": 13}, "2 to 12"),
        ({"tail": 1}, "2 to 12"),
        ({"dice": 1}, "1 to 6"),
        ({"dice": 0}, "1 to 4"),
    ],
)
def test_a_part_that_cannot_be_thrown_is_refused(rules, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.game("piglet", **rules)


def test_the_log_and_the_table_say_what_is_needed():
    match = played("piglet", "4 5", "1 2")
    assert match.log() == [
        "Player 1 throws 4 and 5, and draws the body.",
        "Player 1 throws 1 and 2, but needs a sum of 8.",
    ]
    assert scene_of(match, 1).prompt == "throw a sum of 9 to draw the body"


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_a_throw_draws_one_part_or_passes_the_dice(seed, players):
    states = list(random_states(tw.game("piglet", players=players), seed))
    for old, new in zip(states, states[1:]):
        assert (sum(new.drawn) - sum(old.drawn), new.seat) in (
            (1, old.seat),
            (0, (old.seat + 1) % players),
        )


def test_plays_by_clicks(lab):
    player = lab.play("piglet", ["Ann", "Bo"], seed=8, body=7, legs=2)
    assert len(player.click("die0").steps) == 1
    player.to_the_end()
