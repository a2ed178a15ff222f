import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.dice.bezette.rules import State
from tests.helpers import after, played, random_states


@pytest.mark.parametrize(
    ("held", "throw", "chips"),
    [
        (12, "1 2 3", (11, 12, 1)),
        (12, "1 1 1", (9, 12, 3)),
        (12, "4 5 6", (6, 18, 0)),
        (14, "2 6 6", (2, 24, 0)),
        (12, "1 3 6", (5, 18, 1)),
        (4, "1 3 6", (0, 15, 1)),  # the 1 first, and then all that are left
        (1, "1 1 6", (0, 12, 1)),
        (12, "6 4 4", (0, 12, 12)),
    ],
)
def test_a_throw_that_pays_keeps_the_dice(held, throw, chips):
    assert after(tw.game("bezette", players=2), State((held, 12, 0), 0), throw) == State(chips, 0)


def test_a_throw_with_no_one_or_six_ends_the_turn():
    assert played("bezette", "1 2 3", "4 4 5").state == State((11, 12, 12, 1), 1)


def test_the_last_seat_passes_to_the_first():
    assert played("bezette", "2 2 2", "3 3 3", "2 3 6").state == State((18, 12, 6, 0), 2)


def test_the_first_with_no_chips_wins():
    assert played("bezette", "2 3 4", "2 6 6").result == tw.Result((1,), (12, 0, 24))
    assert played("bezette", "4 4 6").log() == [
        "Player 1 throws 4, 4 and 6. Bezette!",
        "Player 1 puts 12 chips in the pot.",
    ]


def test_house_rules():
    assert played("bezette", "4 6 6", chips=5, six_passes=1).state.chips == (3, 7, 5, 0)
    assert played("bezette", "4 4 6", bezette=(2, 3, 5)).result is None
    assert played("bezette", "2 5", dice=2, bezette=(5, 2)).result.winners == (0,)


@pytest.mark.parametrize("spelling", [(5, 3, 2), [2, 3, 5], "5-3-2", "2 3 5", 532])
def test_a_bezette_may_be_spelled_in_any_usual_way(spelling):
    assert played("bezette", "2 3 5", bezette=spelling).result.winners == (0,)


@pytest.mark.parametrize("bezette", [(4, 4, 7), (4, 6), (1, 2, 3, 4), (), "four", 440, None, 4.5])
def test_a_bezette_that_three_dice_cannot_show_is_refused(bezette):
    with pytest.raises(tw.TabletopError, match="from 1 to 6 for each die"):
        tw.game("bezette", bezette=bezette)


@given(st.integers(0, 10**6), st.integers(2, 12))
def test_chips_are_never_made_or_lost(seed, players):
    for state in random_states(tw.game("bezette", players=players), seed):
        assert sum(state.chips) == 12 * players
        assert min(state.chips) >= 0


def test_plays_by_clicks(lab):
    lab.play("bezette", ["Ann", "Bo", "Cy"], seed=2).to_the_end()
