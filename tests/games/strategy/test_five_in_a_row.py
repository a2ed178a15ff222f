from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.strategy.five_in_a_row.rules import State
from tabletop_widgets.games.strategy.five_in_a_row.strategy import evaluate, rollout_policy
from tabletop_widgets.parts.grid import bits_of, squares_of
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, played, random_states

GAME = tw.game("five_in_a_row")


def position(pink, blue="", seat=0):
    return State(bits_of(GAME.grid.read(pink)), bits_of(GAME.grid.read(blue)), seat)


@pytest.mark.parametrize(
    ("pieces", "move", "wins"),
    [
        ("a1 b1 c1 d1", "e1", True),
        ("j10 j9 j7 j6", "j8", True),
        ("a1 b2 c3 d4", "e5", True),
        ("f5 g4 h3 i2", "j1", True),
        ("a1 b1 c1 e1 f1", "d1", True),  # six
        ("a1 b1 c1", "d1", False),
        ("a1 b1 c1 d1", "f1", False),
        ("h5 i5 j5 a4", "b4", False),  # a line does not wrap round
    ],
)
def test_lines(pieces, move, wins):
    for seat, state in enumerate([position(pieces), position("", pieces, 1)]):
        end = after(GAME, state, move)
        assert GAME.turn(end) == (tw.OVER if wins else 1 - seat)
        assert not wins or GAME.result(end).winners == (seat,)


def test_any_empty_square_will_do():
    match = played("five_in_a_row", "E5")
    assert len(match.moves()) == 99
    with pytest.raises(tw.IllegalMove, match="taken"):
        match.play("e5")


def test_noughts_and_crosses_has_its_published_number_of_games():
    game = tw.game("five_in_a_row", size=3, line=3)

    @cache
    def endings(state):
        if game.turn(state) == tw.OVER:
            return [game.result(state).winners == winners for winners in ((0,), (1,), ())]
        return list(map(sum, zip(*(endings(game.apply(state, m)) for m in game.moves(state)))))

    assert endings(game.start()) == [131184, 77904, 46080]


def test_a_line_must_fit():
    with pytest.raises(tw.TabletopError, match="from 3 to 4"):
        tw.game("five_in_a_row", size=4)


@given(st.integers(0, 10**6), st.integers(4, 7))
def test_a_game_ends_with_its_first_line(seed, size):
    game = tw.game("five_in_a_row", size=size, line=4)

    def has_line(pieces):
        places = {game.grid.places[square] for square in squares_of(pieces)}
        ways = ((0, 1), (1, 0), (1, 1), (1, -1))
        lines = ({(r + n * y, c + n * x) for n in range(4)} for r, c in places for y, x in ways)
        return any(line <= places for line in lines)

    *_, before, end = random_states(game, seed)
    assert not has_line(before.pink) and not has_line(before.blue)
    assert game.result(end).winners == tuple(seat for seat in (0, 1) if has_line(end[seat]))


@pytest.mark.parametrize(
    ("pink", "blue", "best"),
    [
        ("a1 b1 c1 d1", "c5 d5 e5 f5", "e1"),  # winning comes before blocking
        ("d8 e8 f8 j1", "a1 b2 d4 e5", "c3"),
        ("a1 j1 a10", "d5 e5 f5", "c5 g5"),
        ("d8 e8 f8", "d5 e5 f5", "c8 g8"),
    ],
)
def test_sensible_wins_and_blocks(pink, blue, best):
    state = position(pink, blue)
    assert rollout_policy(Seat(GAME, 0, state, GAME.moves(state), (), Random(1))) in best.split()


def test_sensible_beats_random():
    for seed in range(10):
        assert tw.Match(GAME, seed, players=[tw.bot("random"), rollout_policy]).result.winners == (
            1,
        )


def test_evaluate_sees_threats():
    assert evaluate(GAME, position("b1 c1 d1 e1", seat=1)) > 95
    assert evaluate(GAME, position("b1 c1 d1 e1", "a5 b5 c5 d5", seat=1)) < -95
    assert 0 < evaluate(GAME, position("e5 e6", "a1 j1")) < 50


def test_plays_by_clicks(lab):
    lab.play("five_in_a_row", ["Ann", "Bo"], size=6, line=4).to_the_end()


def test_the_table_shows_each_longest_row():
    scene = scene_of(played("five_in_a_row", "a1", "j1", "b2", "j3", "c3"), 1)
    notes = [item["label"] for item in scene.items if item["key"].startswith("side")]
    assert [note[-6:] for note in notes] == ["3 of 5", "1 of 5"]
