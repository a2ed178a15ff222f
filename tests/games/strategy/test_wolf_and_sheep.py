import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.strategy.wolf_and_sheep.rules import SHEEP, WOLF, State
from tabletop_widgets.games.strategy.wolf_and_sheep.strategy import evaluate, rollout_policy
from tabletop_widgets.parts.grid import bits_of
from tests.helpers import after, legal, played, random_states

GAME = tw.game("wolf_and_sheep")


def position(sheep, wolf, seat):
    return State(bits_of(GAME.grid.read(sheep)), GAME.grid.named[wolf], seat)


def winners(state):
    return GAME.result(state).winners if GAME.turn(state) == tw.OVER else None


def test_the_wolf_chooses_a_square_and_then_the_sheep_move():
    match = played("wolf_and_sheep")
    assert (match.turn, match.moves()) == (WOLF, ["a10", "c10", "e10", "g10", "i10"])
    match.play("e10")
    assert match.state == position("b1 d1 f1 h1 j1", "e10", SHEEP)


def test_sheep_go_forward_and_the_wolf_any_way_but_nothing_jumps():
    assert legal(GAME, position("d5 c4", "e6", SHEEP)) == ["c4-b5", "d5-c6"]
    assert legal(GAME, position("d5", "e6", WOLF)) == ["e6-d7", "e6-f5", "e6-f7"]
    with pytest.raises(tw.IllegalMove, match="cannot go back"):
        after(GAME, position("d5", "e6", SHEEP), "d5-c4")


def test_the_wolf_wins_on_the_sheeps_first_row():
    assert winners(after(GAME, position("h5", "c2", WOLF), "c2-b1")) == (WOLF,)
    assert winners(after(GAME, position("h5", "d3", WOLF), "d3-c2")) is None


def test_the_wolf_wins_when_no_sheep_can_move():
    assert winners(position("c10 a8", "b9", SHEEP)) == (WOLF,)
    assert winners(position("c10 a8", "b9", WOLF)) is None


def test_the_sheep_win_when_the_wolf_cannot_move():
    assert winners(after(GAME, position("c8", "a10", SHEEP), "c8-b9")) == (SHEEP,)


def test_sizes():
    assert [GAME.with_options(size=n).start().sheep.bit_count() for n in (6, 8, 10)] == [3, 4, 5]
    with pytest.raises(tw.TabletopError, match="6, 8 or 10"):
        GAME.with_options(size=7)


@pytest.mark.parametrize("size", [6, pytest.param(8, marks=pytest.mark.slow)])
def test_the_sheep_win_with_best_play(size):
    assert tw.solve(GAME.with_options(size=size)).value == 1


@given(st.integers(0, 10**6))
def test_nobody_is_eaten(seed):
    for state in list(random_states(GAME, seed))[1:]:
        assert (state.sheep | 1 << state.wolf).bit_count() == 6
        assert GAME.turn(state) == tw.OVER or (
            GAME.moves(state) and abs(evaluate(GAME, state)) < 100
        )


def test_sensible_beats_random():
    def wins(seat, *players):
        return sum(tw.Match(GAME, s, players=players).result.winners == (seat,) for s in range(20))

    assert wins(SHEEP, rollout_policy, tw.bot("random")) >= 17
    assert wins(WOLF, tw.bot("random"), rollout_policy) >= 19


def test_plays_by_clicks(lab):
    lab.play("wolf_and_sheep", ["Ann", "Bo"], size=6).to_the_end()
