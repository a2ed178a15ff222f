import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.dice.bucks.rules import State
from tests.helpers import after, played, random_states


def test_one_die_sets_the_trump_and_the_first_player_begins():
    assert played("bucks", "4").state == State(4, (0, 0), 0)
    assert played("bucks", "4", "1 2 4", "4 4 6").state == State(4, (1, 2), 0)


@pytest.mark.parametrize(
    ("before", "throw", "points"),
    [
        (0, "1 2 3", 0),
        (0, "2 2 3", 0),
        (3, "1 4 6", 4),
        (3, "4 4 6", 5),
        (3, "2 2 2", 8),
        (0, "4 4 4", 15),
        (14, "4 4 4", 15),
        (14, "1 2 4", 15),
        (10, "6 6 6", 15),
        (14, "1 4 4", 14),  # the whole throw is void
        (11, "6 6 6", 11),
    ],
)
def test_what_a_throw_scores_with_fours_as_trumps(before, throw, points):
    game = tw.game("bucks")
    state = after(game, State(4, (before, 7), 0), throw)
    assert state == State(4, (points, 7), 1)
    assert (game.turn(state) == tw.OVER) == (points == 15)


def test_three_trumps_win_outright_even_alone():
    assert played("bucks", "2", "1 1 1", "2 2 2").result == tw.Result((1,), (5, 15))
    assert played("bucks", "2", "1 1 3", "2 2 2", players=1).result == tw.Result((0,), (15,))


def test_house_rules():
    assert played("bucks", "2", "2 2 3", target=2).result.winners == (0,)
    assert played("bucks", "2", "3 3 3", triple=9).state.points == (9, 0)
    assert played("bucks", "2", "2 2 2 3", "5 5 5 5", dice=4).state.points == (3, 5)


@pytest.mark.parametrize(
    ("rules", "words"),
    [({"players": 6}, "1 to 5"), ({"target": 0}, "1 to 50"), ({"dice": 1}, "2 to 5")],
)
def test_senseless_values_are_refused(rules, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.game("bucks", **rules)


def test_the_log_explains_a_void_throw():
    told = played("bucks", "2", "3 3 3", target=4).log()[-1]
    assert told == "5 points would take Player 1 past 4, so the throw does not count."


@given(st.integers(1, 6), st.integers(0, 14))
def test_every_trump_has_the_same_future(trump, points):
    game, state = tw.game("bucks"), State(trump, (points, 0), 0)

    def future(state):
        throws = game.chance(state).distinct()
        return sorted((game.simplest(game.resolve(state, dice)), p) for dice, p in throws)

    assert future(state) == future(game.simplest(state))
    assert game.simplest(game.start()) == game.start()


@given(st.integers(0, 10**6), st.integers(1, 5))
def test_nobody_passes_the_target(seed, players):
    assert all(max(s.points) <= 15 for s in random_states(tw.game("bucks", players=players), seed))


def test_plays_by_clicks(lab):
    player = lab.play("bucks", ["Ann", "Bo"], target=8)
    assert len(player.click("trump").steps) == 1
    player.to_the_end()
