import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.strategy.peg_solitaire.rules import GRID, State
from tabletop_widgets.games.strategy.peg_solitaire.strategy import rollout_policy
from tabletop_widgets.parts.grid import bits_of
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, legal, played, random_states

GAME = tw.game("peg_solitaire")


def position(pegs):
    return State(bits_of(GRID.read(pegs)))


@pytest.mark.parametrize(
    ("options", "pegs", "moves"),
    [
        ({}, 32, "b4-d4 d2-d4 d6-d4 f4-d4"),
        ({"board": "french"}, 36, "b2-d4 b4-d4 b6-d4 d2-d4 d6-d4 f2-d4 f4-d4 f6-d4"),
        ({"board": "french", "diagonal": False}, 36, "b4-d4 d2-d4 d6-d4 f4-d4"),
        ({"empty": "C1"}, 32, "c3-c1 e1-c1 e3-c1"),
    ],
)
def test_the_start(options, pegs, moves):
    match = played("peg_solitaire", **options)
    assert (match.state.pegs.bit_count(), sorted(match.moves())) == (pegs, moves.split())


def test_the_classic_puzzle_has_its_published_numbers_of_openings():
    game = GAME.with_options(diagonal=False)
    states, counts = [game.start()], []
    for _ in range(6):
        states = [game.apply(state, move) for state in states for move in game.moves(state)]
        counts.append(len(states))
    assert counts == [4, 12, 60, 400, 2960, 24600]


def test_a_jump_removes_the_neighbour_and_one_piece_anywhere_wins():
    end = after(GAME, position("c3 d2"), "c3-e1")
    assert end == position("e1")
    assert (GAME.turn(end), GAME.result(end)) == (tw.OVER, tw.Result((0,), (1,)))


def test_with_no_jump_the_game_is_lost():
    game, state = GAME.with_options(diagonal=False), position("c3 d2")
    assert (game.turn(state), game.result(state)) == (tw.OVER, tw.Result((), (2,)))


def test_a_jump_stays_on_the_board():
    assert legal(GAME, position("c2 d2")) == ["c2-e2"]
    with pytest.raises(tw.IllegalMove, match="over its neighbour"):
        played("peg_solitaire", "d3-d4")


@pytest.mark.parametrize("hole", ["b2", "z9", 4])
def test_the_empty_hole_must_be_on_the_board(hole):
    with pytest.raises(tw.TabletopError, match="give"):
        GAME.with_options(empty=hole)


@given(st.integers(0, 10**6), st.sampled_from(["english", "french"]), st.booleans())
def test_each_jump_takes_one_piece_until_none_can(seed, board, diagonal):
    game = GAME.with_options(board=board, diagonal=diagonal)
    for jumps, state in enumerate(random_states(game, seed)):
        assert state.pegs.bit_count() == game.holes.bit_count() - 1 - jumps
        assert not state.pegs & ~game.holes
    assert game.moves(state) == []


def test_sensible_leaves_fewer_than_random():
    def left(player):
        return sum(tw.Match(GAME, seed, players=[player]).result.scores[0] for seed in range(20))

    assert left(rollout_policy) < left(tw.bot("random")) / 2


def test_plays_by_clicks(lab):
    table = lab.play("peg_solitaire").drag("piece d2", "d4")
    assert table.steps == ["d2-d4"]
    table.to_the_end()


def is_warned(**options):
    scene = scene_of(played("peg_solitaire", **options), 0)
    return any("cannot be won" in item.get("label", "") for item in scene.items)


def test_the_table_warns_of_a_board_that_cannot_be_won():
    """The French board's known solvable starts are c1, d2 and d3, turned or mirrored."""
    holes = [a + n for a in "abcdefg" for n in "1234567" if a in "cde" or n in "345"]
    french = [*holes, "b2", "b6", "f2", "f6"]
    quiet = {h for h in french if not is_warned(board="french", diagonal=False, empty=h)}
    assert " ".join(sorted(quiet)) == "a3 a5 b4 c1 c4 c7 d2 d3 d5 d6 e1 e4 e7 f4 g3 g5"
    assert not any(is_warned(diagonal=False, empty=hole) for hole in holes)
    assert not is_warned(board="french")
