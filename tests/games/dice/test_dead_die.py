import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.helpers import played, random_states


def test_a_clean_throw_adds_its_sum_and_the_turn_goes_on():
    state = played("dead_die", "1 3 4 6", "6 6 6 6").state
    assert (state.totals, state.seat, state.play) == ((38, 0), 0, 4)


@pytest.mark.parametrize(("throw", "alive"), [("2 6 6 6", 3), ("5 6 6 6", 3), ("2 2 5 6", 1)])
def test_a_two_or_a_five_dies_and_spoils_the_throw(throw, alive):
    match = played("dead_die", throw)
    assert match.state.totals == (0, 0)
    assert match.game.chance(match.state).count == alive


def test_the_next_player_starts_with_all_the_dice():
    match = played("dead_die", "2 2 5 1", "6", "5")
    assert (match.state.totals, match.state.seat, match.state.play) == ((6, 0), 1, 4)
    assert match.log() == [
        "Player 1 throws 1, 2, 2 and 5: no points, and 3 dice die.",
        "Player 1 throws 6, and scores 6.",
        "Player 1 throws 5: no points, and 1 die dies.",
        "Player 1 has no dice left.",
    ]


def test_the_highest_total_wins_after_one_turn_each():
    match = played("dead_die", "1 1 1 1", "2 2 2 2", "1 1 1 3", "5 5 5 5")
    assert match.result == tw.Result((1,), (4, 6))


def test_house_rules():
    match = played("dead_die", "2 5", "1 1", "3 4", "1 1", players=1, dice=2, rounds=2, deadly=[1])
    assert match.result == tw.Result((0,), (14,))


@pytest.mark.parametrize(
    "rules",
    [{"dice": 0}, {"rounds": 0}, *({"deadly": faces} for faces in ((), [7], [[2]], range(1, 7)))],
)
def test_senseless_rules_are_refused(rules):
    with pytest.raises(tw.TabletopError, match="give a"):
        tw.game("dead_die", **rules)


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_a_throw_either_scores_or_kills(seed, players):
    states = list(random_states(tw.game("dead_die", players=players), seed))
    for before, now in zip(states, states[1:]):
        gain = sum(now.totals) - sum(before.totals)
        assert gain >= before.play if now[1:] == before[1:] else gain == 0


def test_plays_by_clicks(lab):
    lab.play("dead_die").to_the_end()
