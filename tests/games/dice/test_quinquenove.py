from fractions import Fraction
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.dice.quinquenove.rules import State
from tabletop_widgets.games.dice.quinquenove.strategy import rollout_policy
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, legal, played, random_states


def chance_to_win(game, strategy=None):
    """For seat 0, exactly, against players who stake at random."""

    @cache
    def value(state):
        if (turn := game.turn(state)) == tw.OVER:
            winners = game.result(state).winners
            return Fraction(0 in winners, len(winners))
        if turn == tw.CHANCE:
            ends = [(game.resolve(state, dice), p) for dice, p in game.chance(state).distinct()]
            ends = [(end, p) for end, p in ends if end != state]
            return sum(value(end) * p for end, p in ends) / sum(p for _, p in ends)
        moves = game.moves(state)
        if strategy and turn == 0:
            moves = [strategy(Seat(game, 0, state, moves, (), Random(0)))]
        return sum(value(game.apply(state, move)) for move in moves) / len(moves)

    return value(game.start())


def test_each_starts_with_twenty_chips_for_every_opponent():
    assert played("quinquenove").state.chips == (40, 40, 40)
    assert played("quinquenove", players=5, chips=3).state.chips == (12,) * 5


@pytest.mark.parametrize("throw", ["1 2", "5 6", "1 1", "2 2", "3 3", "4 4", "5 5", "6 6"])
def test_three_eleven_or_a_double_wins_the_stakes(throw):
    assert played("quinquenove", "stake 4", throw).state == State((48, 36, 36), 1, 0)


@pytest.mark.parametrize("throw", ["1 4", "2 3", "3 6", "4 5"])
def test_five_or_nine_loses_them(throw):
    assert played("quinquenove", "stake 4", throw).state == State((32, 44, 44), 1, 0)


def test_anything_else_is_thrown_again():
    match = played("quinquenove", "stake 4", "1 3", "2 4", "3 4", "2 6", "4 6")
    assert match.state == State((40, 40, 40), 0, 4)
    assert played("quinquenove", "stake 4", "3 3", doubles=False).state == match.state


@pytest.mark.parametrize("players", [3, 12])
def test_with_one_chip_for_each_opponent_the_game_is_one_stake(players):
    game = tw.game("quinquenove", players=players, chips=1)
    assert chance_to_win(game) == Fraction(5, 9)
    assert chance_to_win(game.with_options(doubles=False)) == Fraction(1, 3)


def test_each_is_banker_in_turn_for_three_laps():
    match = played("quinquenove")
    for banker in [0, 1, 2] * 3:
        assert match.turn == banker
        match.play("stake 2" if banker == 1 else "stake 1")
        match.play("1 2")
    assert match.result == tw.Result((1,), (37, 46, 37))


def test_those_level_after_the_last_lap_share_the_win():
    assert played("quinquenove", *["stake 1", "1 2"] * 3, laps=1).result.winners == (0, 1, 2)


@pytest.mark.parametrize(
    ("chips", "most", "why"),
    [
        ((40, 40, 40), 5, "A stake is from 1 to 5"),
        ((7, 40, 40), 3, "need 8 chips to match"),
        ((40, 40, 2), 2, "one player has 2 chips"),
    ],
)
def test_a_stake_must_be_one_that_everyone_can_cover(chips, most, why):
    game, state = tw.game("quinquenove"), State(chips, 0, 0)
    assert legal(game, state) == [f"stake {n}" for n in range(1, most + 1)]
    with pytest.raises(tw.TabletopError, match=why):
        after(game, state, f"stake {most + 1}")


@pytest.mark.parametrize(
    ("chips", "over"), [((9, 9, 0), True), ((1, 9, 9), True), ((2, 1, 1), False)]
)
def test_the_game_ends_early_when_a_stake_of_one_cannot_be_covered(chips, over):
    assert (tw.game("quinquenove").turn(State(chips, 3, 0)) == tw.OVER) == over


def test_house_rules_for_the_stake_and_the_sums():
    rules = {"max_stake": 10, "wins": [7], "loses": [2]}
    assert played("quinquenove", "stake 10", "1 2", "4 5", "3 4", **rules).state.chips[0] == 60
    assert played("quinquenove", "stake 10", "1 1", **rules).state.chips[0] == 20


@pytest.mark.parametrize("rules", [{"wins": [5]}, {"wins": []}, {"loses": [13]}, {"loses": "59"}])
def test_senseless_sums_are_refused(rules):
    with pytest.raises(tw.TabletopError, match="from 2 to 12"):
        tw.game("quinquenove", **rules)


@given(st.integers(0, 10**6), st.integers(3, 12), st.sampled_from([2, 20]))
def test_chips_are_never_made_or_lost(seed, players, chips):
    for state in random_states(tw.game("quinquenove", players=players, chips=chips), seed):
        assert sum(state.chips) == chips * players * (players - 1)
        assert min(state.chips) >= 0


@pytest.mark.parametrize("doubles", [True, False])
def test_sensible_stakes_beat_random_ones(doubles):
    game = tw.game("quinquenove", laps=1, doubles=doubles)
    assert chance_to_win(game, rollout_policy) > chance_to_win(game) + 0.05


@pytest.mark.parametrize(
    ("dice", "words"), [("1 1", "Player 1 collects"), ("2 3", "Player 1 pays")]
)
def test_a_settled_throw_is_not_worded_like_the_games_result(dice, words):
    match = played("quinquenove")
    for step in match.moves()[0], dice:
        match.play(step)
    assert f">{words}<" in scene_of(match, None).svg()


def test_plays_by_clicks(lab):
    player = lab.play("quinquenove", ["Ann", "Bo", "Cy"], laps=1, chips=4)
    assert "10 chips to match" in player.click("stake5").text("notice")
    assert player.click("stake1").steps == ["stake 1"]
    player.to_the_end()
