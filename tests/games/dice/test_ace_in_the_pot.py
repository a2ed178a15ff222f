import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.dice.ace_in_the_pot.rules import State
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, played, random_states


def thrown(chips, *throws, **options):
    """From three seats' chips; the rest of the six are in the pot."""
    game = tw.game("ace_in_the_pot", players=3, **options)
    return after(game, State((*chips, 6 - sum(chips)), 0, 0), *throws)


@pytest.mark.parametrize(
    ("before", "throw", "chips"),
    [
        ((2, 2, 2), "2 5", (0, 2, 2, 2)),
        ((2, 2, 2), "3 6", (0, 3, 2, 1)),
        ((2, 2, 2), "6 6", (0, 4, 2, 0)),
        ((1, 2, 2), "1 6", (0, 2, 2, 2)),  # the ace comes first
        ((1, 2, 2), "6 6", (0, 3, 2, 1)),
        ((1, 2, 2), "4 4", (0, 2, 2, 2)),
    ],
)
def test_aces_go_in_the_pot_and_sixes_to_the_left(before, throw, chips):
    assert thrown(before, throw) == State(chips, 1, 0)


def test_in_the_traditional_game_only_a_one_is_an_ace():
    assert thrown((2, 2, 2), "2 5", ace="one").chips == (2, 2, 2, 0)
    assert thrown((2, 2, 2), "1 5", ace="one").chips == (1, 2, 2, 1)


def test_a_player_with_no_chips_misses_the_turn_until_given_one():
    assert thrown((2, 0, 2), "1 2").seat == 2
    assert thrown((2, 0, 2), "1 6").seat == 1
    assert thrown((4, 0, 0), "1 2").seat == 0


@pytest.mark.parametrize("throw", ["1 2", "1 6"])
def test_once_one_chip_remains_the_rest_of_the_throw_is_ignored(throw):
    assert thrown((2, 0, 0), throw) == State((1, 0, 0, 5), 0, 0)
    assert thrown((1, 0, 1), throw) == State((0, 0, 1, 5), 2, 0)


def test_a_six_passes_the_last_chip_and_the_count_starts_again():
    assert thrown((1, 0, 0), "1", "5") == State((1, 0, 0, 5), 0, 2)
    assert thrown((1, 0, 0), "1", "5", "6") == State((0, 1, 0, 5), 1, 0)
    assert thrown((1, 0, 0), "6", "6", "6").seat == 0


def test_three_throws_without_a_six_win():
    steps = ["1 2", "3 4", "6", "1", "2"]
    assert played("ace_in_the_pot", *steps, players=2).result is None
    assert played("ace_in_the_pot", *steps, "5", players=2).result.winners == (0,)


def test_house_rules():
    assert played("ace_in_the_pot", "1 2 6", players=2, chips=5, dice=3).state.chips == (2, 6, 2)
    assert played("ace_in_the_pot", "1 2", "3", players=2, chips=1, throws=1).result.winners == (1,)
    with pytest.raises(tw.TabletopError, match="'any' or 'one'"):
        tw.game("ace_in_the_pot", ace="two")
    with pytest.raises(tw.TabletopError, match="1 to 10"):
        tw.game("ace_in_the_pot", chips=0)


def test_the_chips_just_paid_fly_to_the_pot_and_to_the_neighbour():
    match = played("ace_in_the_pot", "2 6")
    assert match.log()[1:] == [
        "Player 1 puts 1 chip in the pot.",
        "Player 1 gives 1 chip to Player 2.",
    ]
    assert {i["key"] for i in scene_of(match, 0).items if "origin" in i} == {"star-1-0", "star1-2"}


@given(st.integers(0, 10**6), st.integers(2, 12), st.sampled_from(["any", "one"]))
def test_chips_are_never_made_or_lost_and_the_thrower_has_one(seed, players, ace):
    for state in random_states(tw.game("ace_in_the_pot", players=players, ace=ace), seed):
        assert sum(state.chips) == 2 * players
        assert min(state.chips) >= 0 < state.chips[state.seat]


def test_plays_by_clicks(lab):
    lab.play("ace_in_the_pot", ["Ann", "Bo", "Cy"]).to_the_end()
