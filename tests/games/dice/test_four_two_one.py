from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.dice.four_two_one.strategy import rollout_policy
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, legal, played, random_states


def playing(chips, *steps, **options):
    """From the start of a round, with each seat's chips and then the pot's."""
    game = tw.game("421", players=len(chips) - 1, **options)
    return after(game, game.new_round(chips), *steps)


def standing(*hands):
    return [step for hand in hands for step in (hand, "stand")]


@pytest.mark.parametrize(
    ("hand", "value"),
    [("421", 8), ("111", 7), ("666", 6), ("555", 5), ("444", 4), ("333", 3), ("222", 2)]
    + [("221", 2), ("665", 1), ("654", 1), ("311", 1)],
)
def test_the_lowest_takes_the_value_of_the_highest_from_the_pot(hand, value):
    assert played("421", hand, "211", players=2).state.chips == (0, value, 21 - value)


def test_hands_rank_by_value_and_then_from_the_high_die_down():
    order = "421 111 666 555 444 333 222 221 665 664 655 631 611 554 432 331 322 321 311 211"
    for high, low in zip(order.split(), order.split()[1:]):
        assert played("421", low, high, players=2).state.chips[1] == 0
        assert played("421", high, low, players=2).state.chips[0] == 0


def test_the_pot_gives_what_is_left_and_the_second_half_begins():
    state = playing((9, 9, 3), "421", "321")
    assert state.chips == (9, 12, 0)
    assert "stand" in legal(tw.game("421", players=2), playing(state.chips, "321"))


def test_all_who_have_no_chips_when_the_pot_is_empty_have_won():
    assert played("421", "421", "321", "654").result is None
    assert played("421", "421", "321", "654", pot=8).result == tw.Result((0, 2), (0, 8, 0))


def test_five_or_more_start_with_a_chip_each():
    assert played("421", players=4).state.chips == (0, 0, 0, 0, 21)
    assert played("421", players=5).state.chips == (1, 1, 1, 1, 1, 21)
    assert played("421", players=5, extra_chips=3).state.chips == (3, 3, 3, 3, 3, 21)


def test_a_turn_of_the_second_half_has_up_to_three_throws():
    state = playing((9, 12, 0), "653", "keep", "642", "keep 4 2", "1")
    assert (state.hands, state.seat) == (((1, 2, 4), ()), 1)
    assert playing((9, 12, 0), "653", "keep 6", "55", "keep 5 5", "5").hands[0] == (5, 5, 5)
    assert playing((9, 12, 0), "653", "keep 6", "55", throws=2).seat == 1
    with pytest.raises(tw.TabletopError, match="Keep only dice that you have"):
        playing((9, 12, 0), "653", "keep 4")


def test_the_highest_gives_its_value_or_all_it_has_to_the_lowest():
    assert playing((7, 7, 7, 0), *standing("654", "444", "321")).chips == (7, 3, 11, 0)
    end, game = playing((7, 7, 7, 0), *standing("321", "654", "421")), tw.game("421")
    assert game.turn(end) == tw.OVER
    assert game.result(end) == tw.Result((2,), (14, 7, 0))


def test_a_tie_for_lowest_is_settled_by_single_throws_and_the_first_hand_sets_the_value():
    tied = ["321", "333", "321"]
    assert playing((0, 0, 0, 21), *tied, "421", "111").chips == (0, 0, 3, 18)
    assert playing((0, 0, 0, 21), *tied, "654", "654", "211", "421").chips == (3, 0, 0, 18)


def test_only_those_still_tied_throw_again():
    steps = ["321", "321", "321", "555", "211", "654", "211", "665", "664"]
    assert playing((0, 0, 0, 0, 21), *steps).chips == (0, 0, 5, 0, 16)


def test_the_highest_are_settled_before_the_lowest():
    steps = [*standing("321", "333", "321", "333"), "654", "421", "211", "111"]
    assert playing((5, 5, 5, 6, 0), *steps).chips == (8, 5, 5, 3, 0)


def test_a_tie_for_highest_is_settled_in_the_first_half_too_and_the_pot_still_pays():
    tied = ["444", "444", "321"]
    assert playing((0, 0, 0, 21), *tied).chips == (0, 0, 0, 21)
    assert playing((0, 0, 0, 21), *tied, "211", "421").chips == (0, 0, 4, 17)


def test_if_all_tie_the_round_is_thrown_again():
    assert playing((0, 0, 21), "421", "421") == playing((0, 0, 21))
    assert playing((9, 12, 0), *standing("654", "654")) == playing((9, 12, 0))


def test_other_values_reorder_the_ladder():
    rules = {"value_421": 3, "value_111": 10, "value_221": 9}
    assert playing((0, 0, 21), "421", "111", **rules).chips == (10, 0, 11)
    assert playing((0, 0, 21), "221", "666", **rules).chips == (0, 9, 12)
    assert playing((0, 0, 21), "421", "333", **rules).chips == (0, 3, 18)
    with pytest.raises(tw.TabletopError, match="1 to 60"):
        tw.game("421", pot=0)


def test_a_finished_round_stays_on_the_table():
    scene = scene_of(played("421", "421", "321", "654"), 0)
    assert [item["label"] for item in scene.items if item["key"].startswith("hand")] == [
        "Player 2 has 3-2-1 lowest",
        "Player 3 has 6-5-4",
        "Player 1 has 4-2-1 highest",
    ]


@settings(max_examples=20)
@given(st.integers(0, 10**6), st.integers(2, 12))
def test_chips_are_never_made_or_lost(seed, players):
    for state in random_states(tw.game("421", players=players), seed):
        assert sum(state.chips) == 21 + (players if players >= 5 else 0)
        assert min(state.chips) >= 0


def choice(game, state):
    return rollout_policy(Seat(game, state.seat, state, game.moves(state), (), Random(0)))


def test_sensible_play_stands_on_421_and_tries_for_it():
    game = tw.game("421", players=2)
    assert str(choice(game, playing((9, 12, 0), "421"))) == "stand"
    assert str(choice(game, playing((9, 12, 0), "422"))) == "keep 2 4"


def test_sensible_play_beats_random_play():
    game, rng, wins = tw.game("421", players=2), Random(1), 0
    for number in range(60):
        state, ours = game.new_round((10, 10, 0)), number % 2
        while (turn := game.turn(state)) != tw.OVER:
            if turn == tw.CHANCE:
                state = game.resolve(state, game.chance(state).sample(rng))
            else:
                move = choice(game, state) if turn == ours else rng.choice(game.moves(state))
                state = game.apply(state, move)
        wins += ours in game.result(state).winners
    assert wins >= 48


def test_plays_by_clicks(lab):
    player = lab.play("four_two_one", ["Ann", "Bo"], seed=5, pot=4)
    while not player.button("Throw 3 dice again").count():
        player.click("die0")
    player.click("die0", "die2").press("Throw 1 die again")
    assert len(player.steps[-2].split()) == 3  # keep, and two dice
    player.to_the_end()
