import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.helpers import legal, played, random_states


def test_the_first_throw_is_compulsory():
    with pytest.raises(tw.TabletopError):
        played("seven", "stop")
    match = played("seven", "2 3")
    assert legal(match.game, match.state) == ["stop", "throw"]


def test_stopping_banks_the_sums():
    assert played("seven", "2 3", "throw", "6 6").state.totals == (0, 0)
    state = played("seven", "2 3", "throw", "6 6", "stop").state
    assert (state.totals, state.seat) == ((17, 0), 1)


@pytest.mark.parametrize(("lose", "left", "lost"), [("turn", 5, 12), ("all", 0, 17)])
def test_a_seven_takes_the_points_and_ends_the_turn(lose, left, lost):
    match = played("seven", "2 3", "stop", "1 1", "stop", "6 6", "throw", "3 4", lose=lose)
    assert (match.state.totals, match.state.seat, match.state.play.at_risk) == ((left, 2), 1, 0)
    assert match.log()[-1] == f"Player 1 loses {lost} points."


def test_totals_are_a_tally_only_while_they_cannot_be_lost():
    assert tw.game("seven").tally == "totals"
    assert tw.game("seven", lose="all").tally is None


def test_the_highest_total_wins_after_five_turns_each():
    turns = ["1 6", "1 2", "stop"] * 5
    assert played("seven", *turns[:-1]).result is None
    assert played("seven", *turns).result == tw.Result((1,), (0, 15))


def test_house_rules():
    rules = {"players": 1, "rounds": 1, "dice": 3, "unlucky": 10}
    assert played("seven", "1 2 4", "stop", **rules).result == tw.Result((0,), (7,))
    assert played("seven", "1 2 4", "throw", "2 4 4", **rules).result == tw.Result((0,), (0,))
    with pytest.raises(tw.TabletopError, match="from 1 to 6"):
        tw.game("seven", dice=1)


def test_one_press_makes_one_throw():
    game = tw.game("seven")
    assert game.thrower(game.start()) == 0
    assert game.thrower(played("seven", "2 3", "throw").state) is None


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_only_what_was_at_risk_is_banked(seed, players):
    states = list(random_states(tw.game("seven", players=players), seed))
    for before, now in zip(states, states[1:]):
        assert sum(now.totals) - sum(before.totals) in (0, before.play.at_risk)


@pytest.mark.parametrize(("last", "move"), [("5 5", "throw"), ("5 6", "stop")])
def test_the_casual_bot_stops_at_35(last, move):
    match = tw.Match("seven", manual=True, players=[tw.bot(), "Bo"])
    for throw in ("6 6", "6 6", last):
        match.play(throw)
    assert match.steps[-1] == move


def test_the_casual_bot_beats_random_play():
    bots = [tw.bot("random"), tw.bot()]
    assert sum(tw.Match("seven", n, players=bots).result.winners == (1,) for n in range(100)) > 65


def test_plays_by_clicks(lab):
    lab.play("seven", ["Ann", "Bo"], rounds=3).to_the_end()
