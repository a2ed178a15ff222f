import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.strategy.draughts.rules import State
from tabletop_widgets.games.strategy.draughts.strategy import rollout_policy
from tabletop_widgets.parts.grid import bits_of, squares_of
from tests.helpers import after, legal, played, random_states

GAME = tw.game("one_against_all")
GRID = GAME.board.grid


def position(pink, blue, seat, kings=""):
    return State(*(bits_of(GRID.read(side)) for side in (pink, blue, kings)), seat)


def test_twenty_men_stand_on_the_light_squares_of_four_rows():
    places = {GRID.places[square] for square in squares_of(GAME.start().pink)}
    assert places == {(r, c) for r in range(6, 10) for c in range(10) if (r + c) % 2 == 0}


def test_blue_chooses_a_square_and_then_pink_moves():
    match = played("one_against_all")
    assert (match.turn, match.moves()) == (1, ["1", "2", "3", "4", "5"])
    with pytest.raises(tw.IllegalMove, match="back row"):
        match.play("6")
    match.play(3)
    assert (match.turn, match.state.blue) == (0, bits_of(GRID.read("3")))


def test_blue_wins_by_being_captured_and_pink_may_not_refuse():
    state = position("28 50", "23", 0)
    assert legal(GAME, state) == ["28x17"]
    end = after(GAME, state, "28x17")
    assert (GAME.turn(end), GAME.result(end).winners) == (tw.OVER, (1,))


def test_pink_wins_when_its_last_man_is_captured():
    assert GAME.result(after(GAME, position("28", "23", 1), "23x34")).winners == (0,)


def test_a_side_that_cannot_move_wins():
    blocked = position("6 12", "1", 1)
    assert (GAME.turn(blocked), GAME.result(blocked).winners) == (tw.OVER, (1,))


def test_kings_alone_draw():
    game = GAME.with_options(draw_after=1)
    end = after(game, position("46", "1", 0, kings="46 1"), "46-41", "1-6")
    assert (game.turn(end), game.result(end).winners) == (tw.OVER, ())


def test_the_house_rules_of_draughts_apply_but_not_fen():
    assert GAME.with_options(rows=2).start().pink.bit_count() == 10
    assert len(GAME.with_options(longest_capture=True).moves(position("28 39 18", "23", 1))) == 1
    with pytest.raises(tw.TabletopError, match="no option"):
        GAME.with_options(fen="W:W31:B1")


@given(st.integers(0, 10**6))
def test_blue_never_has_a_second_piece(seed):
    assert all(state.blue.bit_count() <= 1 for state in random_states(GAME, seed))


def test_sensible_gives_more_away_than_random():
    def given_away(*players):
        matches = [tw.Match(GAME, seed, players=players) for seed in range(30)]
        return sum(20 - match.state.pink.bit_count() for match in matches)

    random = tw.bot("random")
    assert given_away(rollout_policy, random) > 3 * given_away(random, random)
    assert given_away(rollout_policy, rollout_policy) < given_away(rollout_policy, random)


def test_plays_by_clicks(lab):
    lab.play("one_against_all", ["Ann", "Bo"]).to_the_end()
