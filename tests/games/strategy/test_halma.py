import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.strategy.halma.rules import CAMPS, State
from tabletop_widgets.games.strategy.halma.strategy import evaluate, rollout_policy
from tabletop_widgets.parts.grid import bits_of
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, legal, played, random_states

GAME = tw.game("halma")
SMALL = tw.game("halma", pieces=3)


def position(pink, blue, played=0):
    return State(bits_of(GAME.grid.read(pink)), bits_of(GAME.grid.read(blue)), played)


def winners(game, state):
    return game.result(state).winners if game.turn(state) == tw.OVER else None


def test_camps_have_rows_of_5_5_4_3_and_2():
    assert GAME.start() == position(
        "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 a3 b3 c3 d3 a4 b4 c4 a5 b5",
        "j10 i10 h10 g10 f10 j9 i9 h9 g9 f9 j8 i8 h8 g8 j7 i7 h7 j6 i6",
    )


def test_a_step_goes_in_any_of_eight_directions():
    ends = [move[3:] for move in legal(GAME, position("e5", "j10"))]
    assert ends == ["d4", "d5", "d6", "e4", "e6", "f4", "f5", "f6"]


def test_a_chain_jumps_either_colour_turns_and_may_stop_anywhere():
    state = position("a1 b2", "c4 d5 f5 g5")  # two in a row, f5 and g5, cannot be jumped
    ends = [move[3:] for move in legal(GAME, state) if move.startswith("a1")]
    assert ends == ["a2", "b1", "c3", "c5", "e5"]
    assert after(GAME, state, "a1-e5") == position("e5 b2", "c4 d5 f5 g5", 1)
    assert after(GAME, state, "a1-c3-c5-e5") == after(GAME, state, "a1-e5")


@pytest.mark.parametrize("text", ["a1-a2-c2", "a1-c5-e5", "a1-c3-a1", "a1-c3-d3", "c4-b4"])
def test_refusals(text):
    with pytest.raises(tw.IllegalMove):
        after(GAME, position("a1 b2", "c4 d5"), text)


def test_a_chain_cannot_land_on_a_piece_on_its_way():
    state = position("a1 b2", "c3 d4 b1 d2 e4")  # e5 can be reached, but by c1 and e3
    assert after(GAME, state, "a1-c1-e3-e5") == after(GAME, state, "a1-e5")
    with pytest.raises(tw.IllegalMove):
        after(GAME, state, "a1-c3-e5")


def test_filling_the_opposite_camp_wins():
    state = position("j10 j9 h10", "e5 e6 e7")
    assert winners(SMALL, state) is None
    assert winners(SMALL, after(SMALL, state, "h10-i10")) == (0,)


def test_squatters_help_to_fill_it_but_cannot_do_so_alone():
    assert winners(SMALL, position("i10 e5 e6", "j10 j9 e7")) == (0,)
    assert winners(SMALL, SMALL.start()) is None


def test_a_filled_camp_beats_a_shorter_distance():
    state = position("j10 a1 a2 a3", "i10 j9 b2 c1")
    assert (SMALL.distance(state, 0), SMALL.distance(state, 1)) == (18 + 17 + 16, 17 + 17 + 2 + 2)
    assert winners(SMALL, state) == (0,)


def test_the_board_has_the_size_that_was_asked_for():
    game = tw.game("halma", size=5, pieces=3)
    assert game.start().blue == bits_of(game.grid.read("e5 d5 e4"))
    assert game.distance(game.start(), 0) == 8 + 7 + 7


def test_filling_your_own_camp_can_lose():
    assert winners(SMALL, after(SMALL, position("a1 c1 e5", "a2 e6 e7"), "c1-b1")) == (1,)


def test_after_150_moves_each_the_shorter_distance_wins():
    assert GAME.distance(position("h9 a1", "e5"), 0) == 3 + 18
    assert winners(GAME, position("g7", "e5", 299)) is None
    assert winners(GAME, position("g7", "e5", 300)) == (0,)
    assert winners(GAME, position("g7", "a6", 300)) == (1,)
    assert winners(GAME, position("g7", "d4", 300)) == (0, 1)
    assert played("halma", "e1-f1", "f10-e9", move_limit=1).result.winners == (1,)


def test_a_side_with_no_move_passes():
    state = position("a10", "b10 c10 a9 a8 b9 c8")
    assert after(GAME, state, "pass") == state._replace(played=1)


@pytest.mark.parametrize("pieces", CAMPS)
@pytest.mark.parametrize("size", range(5, 9))
def test_camps_are_apart_or_refused(size, pieces):
    try:
        pink, blue, _ = tw.game("halma", size=size, pieces=pieces).start()
    except tw.TabletopError as error:
        assert "give a size from" in str(error)
    else:
        assert (pink.bit_count(), blue.bit_count(), pink & blue) == (pieces, pieces, 0)


def test_a_table_offers_the_long_way_round_too():
    match = tw.Match(GAME)
    match._start = position("c3", "d3 c4 d4 e4")
    routes = [offer["keys"] for offer in scene_of(match, 0).offers if offer["move"] == "c3-e5"]
    assert routes == [("piece c3", "e5"), ("piece c3", "e3", "e5"), ("piece c3", "c5", "e3", "e5")]


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_nothing_is_captured(seed):
    for state in random_states(GAME.with_options(move_limit=40), seed):
        assert state.pink.bit_count() == state.blue.bit_count() == 19
        assert not state.pink & state.blue


def test_sensible_fills_the_camp():
    game = GAME.with_options(**GAME.presets["short"])
    for seed in range(3):
        assert tw.Match(game, seed, players=[tw.bot("random"), rollout_policy]).result.winners == (
            1,
        )
        assert tw.Match(GAME, seed, players=[rollout_policy, rollout_policy]).state.played < 250


def test_evaluate_prefers_ground_gained():
    assert evaluate(GAME, GAME.start()) == pytest.approx(0)
    assert evaluate(GAME, after(GAME, GAME.start(), "c3-e3")) > 0


def test_plays_by_clicks(lab):
    table = lab.play("halma", ["Ann", "Bo"], size=6, pieces=6, move_limit=8)
    table.click("piece c1", "d1").click("piece f4", "f3")
    table.click("piece a1", "c1").press("Stop here")
    assert table.steps == ["c1-d1", "f4-f3", "a1-c1"]
    table.to_the_end()
