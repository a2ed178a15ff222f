import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.dice.marathon.rules import OUT, State
from tests.helpers import after, legal, played, random_states


def race(to_go, *steps):
    game = tw.game("marathon", players=len(to_go))
    state = after(game, State(to_go, 0, ()), *steps)
    return game.result(state) if game.turn(state) == tw.OVER else state


def test_any_order_of_the_dice_may_be_run():
    match = played("marathon", "1 1 1 6")
    runs = ["run 1116", "run 1161", "run 1611", "run 6111"]
    assert legal(match.game, match.state) == [*runs, "stay"]
    assert len(played("marathon", "1 2 3 4").moves()) == 24 + 1


def test_a_turn_is_one_throw_and_a_run_or_a_stay():
    assert played("marathon", "1 2 3 4", "run 3241").state == State((38954, 42195), 1, ())
    assert played("marathon", "1 2 3 4", "stay").state == State((42195, 42195), 1, ())


def test_every_die_must_be_used():
    with pytest.raises(tw.TabletopError, match="each of your dice once"):
        played("marathon", "1 2 3 4", "run 432")


@pytest.mark.parametrize(
    ("to_go", "dice"),
    [(42195, 4), (1111, 4), (1110, 3), (111, 3), (110, 2), (11, 2), (10, 1), (1, 1)],
)
def test_fewer_dice_are_thrown_near_the_finish(to_go, dice):
    assert tw.game("marathon").chance(State((5000, to_go), 1, ())).count == dice


def test_the_exact_distance_wins():
    assert race((21, 195), "1 2", "run 21") == tw.Result((0,), (42195, 42000))


def test_a_runner_who_passes_the_line_is_out_and_misses_every_turn():
    assert race((5, 9, 9), "6", "run 6") == State((OUT, 9, 9), 1, ())
    assert race((5, 9, 9), "6", "run 6", "1", "stay", "1", "stay").seat == 1


def test_the_last_of_several_runners_wins():
    assert race((5, 195), "6", "run 6") == tw.Result((1,), (0, 42000))


def test_a_lone_runner_wins_only_by_finishing():
    assert race((5,), "4", "run 4") == State((1,), 0, ())
    assert race((5,), "5", "run 5") == tw.Result((0,), (42195,))
    assert race((5,), "6", "run 6") == tw.Result((), (0,))


def test_house_rules():
    assert played("marathon", "1 2", "run 21", distance=2000, dice=2).state.to_go == (1979, 2000)
    with pytest.raises(tw.TabletopError, match="from 1 to 600"):
        tw.game("marathon", dice=1)


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_no_runner_is_ever_stranded(seed, players):
    game = tw.game("marathon", players=players)
    for state in random_states(game, seed):
        if game.turn(state) == tw.CHANCE:
            assert int("1" * game.chance(state).count) <= state.to_go[state.seat]


def test_the_casual_bot_beats_random_play_and_always_finishes():
    for seed in range(20):
        assert tw.Match("marathon", seed, players=[tw.bot("random"), tw.bot()]).result.winners == (
            1,
        )
        assert tw.Match("marathon", seed, players=[tw.bot()]).result.scores == (42195,)


def test_the_table_warns_before_a_run_that_is_too_far(lab):
    player = lab.run(
        "match = tw.Match(tw.game('marathon', distance=50), manual=True)\n"
        "for step in ('2 6', 'stay', '2 6'): match.play(step)\n"
        "table = tw.play(match, speed='instant')\ntable"
    )
    assert player.click("die1-0", "die0-0").steps[-1] == "2 6"
    assert player.press("Run 62 m: too far, you will be out!").steps[-1] == "run 62"


def test_plays_by_clicks(lab):
    player = lab.play("marathon", ["Ann", "Bo"], distance=7000).press("Throw")
    low, second, third, high = player.steps[0].split()
    player.click("die3-0", "die2-0", "die0-0", "die1-0")
    assert player.steps[1] == f"run {high}{third}{low}{second}"
    lab.play("marathon", ["Ann", "Bo"], distance=60).to_the_end()
