import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.race.goose.rules import STUCK, Claimed, State
from tabletop_widgets.games.race.goose.strategy import rollout_policy
from tests.helpers import after, legal, played, random_states, wins_against_random


def pushed(squares, *steps, delays=None, **options):
    game = tw.game("goose_reverse", players=len(squares), **options)
    return after(game, State(squares, delays or (0,) * len(squares), 0), *steps)


@pytest.mark.parametrize("far", [1, 2, 3])
def test_the_mover_chooses_how_far_to_push(far):
    assert pushed((10, 15), "2 3", f"push {far}") == State((15, 15 - far), (0, 0), 1)


def test_there_is_a_choice_only_on_landing_on_a_goose():
    game = tw.game("goose_reverse")
    assert game.turn(pushed((10, 16), "2 3")) == tw.CHANCE
    assert game.turn(pushed((10, 15), "2 3")) == 0
    assert legal(game, pushed((10, 15), "2 3")) == ["push 1", "push 2", "push 3"]


def test_the_farthest_push_is_an_option():
    assert pushed((10, 15), "2 3", "push 5", push=5).squares == (15, 10)
    with pytest.raises(tw.TabletopError, match="at most 3"):
        pushed((10, 15), "2 3", "push 4")
    with pytest.raises(tw.TabletopError, match="from 1 to 6"):
        tw.game("goose_reverse", push=0)


def test_a_pushed_goose_is_freed_and_the_mover_is_held():
    assert pushed((28, 31), "1 2", "push 1", delays=(0, STUCK)) == State((31, 30), (STUCK, 0), 1)


def test_a_push_stops_at_the_start():
    assert pushed((0, 2), "1 1", "push 3").squares == (2, 0)


@pytest.mark.parametrize("square", [6, 9, 19, 31, 42, 52, 58])
def test_a_pushed_goose_suffers_no_effect(square):
    state = pushed((square - 2, square + 1), "1 2", "push 1")
    assert state == State((square + 1, square), (0, 0), 1)


def test_geese_may_share_a_square_and_go_back_together():
    assert pushed((10, 15, 14), "2 3", "push 1").squares == (15, 14, 14)
    assert pushed((10, 15, 15), "2 3", "push 2").squares == (15, 13, 13)


def test_nobody_is_pushed_at_the_start_or_by_a_goose_that_was_chased_back():
    assert pushed((55, 0), "1 2") == State((0, 0), (0, 0), 1)
    assert pushed((5, 5), "2 2") == State((5, 5), (0, 0), 1)


def test_a_goose_that_comes_round_to_its_own_square_pushes_those_who_share_it():
    assert pushed((30, 30), "6 6", "push 2").squares == (30, 28)
    assert pushed((60, 60), "3 3", "push 1", overshoot="bounce").squares == (60, 59)
    assert pushed((30, 5), "6 6") == State((30, 5), (0, 0), 1)


def claimed(squares, claims, *throws, **options):
    return after(tw.game("goose_winning", **options), Claimed(squares, (0, 0), 0, claims), *throws)


def test_each_player_in_turn_claims_a_different_red_square():
    match = played("goose_winning", "claim 18", "claim 9", players=3)
    assert match.turn == 2
    assert list(map(str, match.moves())) == ["claim 27", "claim 37", "claim 45", "claim 54"]
    with pytest.raises(tw.TabletopError, match="nobody else has"):
        match.play("claim 9")
    match.play("claim 54")
    match.play("1 2")
    assert match.state.squares == (3, 0, 0)


def test_your_own_winning_goose_wins_at_once():
    match = played("goose_winning", "claim 18", "claim 9", "1 2", "2 3", "2 2", "2 2")
    assert match.result.winners == (1,)


def test_another_players_winning_goose_is_knocked_out_for_good():
    assert claimed((5, 4), (18, 9), "2 2") == Claimed((5, 4), (0, 0), 1, (18, None))
    assert claimed((5, 4), (18, 9), "2 2", "2 3") == Claimed((5, 4), (0, 0), 0, (18, None))


def test_a_forward_goose_may_carry_you_to_your_own():
    state = claimed((1, 4), (17, 9), "4 4", goose_moves="forward", geese=[9, 17])
    assert (state.squares[0], state.claims) == (63, (17, None))


def test_63_still_wins():
    assert tw.game("goose_winning").result(claimed((60, 4), (None, 9), "1 2")).winners == (0,)


def test_there_must_be_a_red_goose_for_each_player():
    with pytest.raises(tw.TabletopError, match="3 or more"):
        tw.game("goose_winning", players=3, geese=[9, 18])


@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from(["reverse", "winning"]))
def test_exactly_one_goose_finishes(seed, players, variant):
    *before, end = random_states(tw.game(f"goose_{variant}", players=players), seed)
    assert end.squares.count(63) == 1
    assert all(0 <= square < 63 for state in before for square in state.squares)


def test_sensible_does_not_push_a_goose_to_the_start_with_its_flights():
    game, state = tw.game("goose_reverse"), pushed((0, 3), "1 2")
    assert (
        str(rollout_policy(Seat(game, 0, state, game.moves(state), (), random.Random(0))))
        != "push 3"
    )


def test_a_sensible_claim_beats_a_random_one():
    wins = wins_against_random(tw.game("goose_winning"), rollout_policy, 3000)
    assert wins > 1555  # two standard errors above a half: luck rules this game


def test_reverse_goose_plays_by_clicks(lab):
    player = lab.play("goose_reverse", ["Ann", "Bo"], manual=True)
    lab.python("table.match.play('2 3'); table.match.play('1 4')")
    player.click("square3")
    assert player.steps[-1] == "push 2"
    lab.play("goose_reverse", ["Ann", "Bo"], overshoot="bounce").to_the_end()


def test_winning_goose_plays_by_clicks(lab):
    player = lab.play("goose_winning", ["Ann", "Bo"]).click("square18").click("square9")
    assert player.steps == ["claim 18", "claim 9"]
    player.to_the_end()
