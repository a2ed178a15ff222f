"""Known values: published, or worked out from our rules by a separate program."""

from fractions import Fraction

import pytest

import tabletop_widgets as tw
from tests.own_games import Pig, Yatzy


@pytest.mark.parametrize(
    ("id", "chance"),
    [
        ("goose", 0.5026382143),
        ("ace_in_the_pot", 0.3044071865),
        ("bezette", 0.6440990322),
        ("bucks", 0.5166854956),
        ("piglet", 0.5095182724),
    ],
)
def test_the_first_of_two_players_wins(id, chance):
    odds = tw.odds(tw.game(id, players=2))
    assert odds.method != "sampled"
    assert odds.win[0] == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize(("doubles", "chance"), [(True, Fraction(5, 9)), (False, Fraction(1, 3))])
def test_the_banker_wins_a_stake_at_quinquenove(doubles, chance):
    assert tw.odds(tw.game("quinquenove", chips=1, doubles=doubles)).win[0] == chance


def test_the_mean_score_of_dead_die():
    odds = tw.odds(tw.game("dead_die", players=1))
    assert (odds.method, odds.score(0).mean) == ("exact", Fraction(3752, 247))
    assert sum(n * p for n, p in odds.score(0).items()) == pytest.approx(3752 / 247, abs=1e-9)


def test_two_players_at_dead_die_are_level():
    assert tw.solve(tw.game("dead_die", players=2)).value == pytest.approx(0.5, abs=1e-9)


def test_the_chance_to_sail():
    odds = tw.odds(tw.game("ship_captain_crew", players=1))
    assert odds.method == "exact"
    assert 1 - odds.score(0)[0] == pytest.approx(0.5399751080, abs=1e-9)


@pytest.mark.parametrize(
    ("id", "options", "mean"),
    [
        ("seven", {"players": 1, "rounds": 1}, 14.2705187393),
        ("black_or_red", {}, 30.0406647747),
        pytest.param("xi_yatzy", {"players": 1}, 59.8424437218, marks=pytest.mark.slow),
    ],
)
def test_best_mean_scores(id, options, mean):
    assert tw.solve(tw.game(id, **options), aim="score").value == pytest.approx(mean, abs=1e-9)


def test_best_play_at_seven_stops_at_35():
    game = tw.game("seven", players=1, rounds=1)
    best = tw.solve(game)
    for last, should_stop in ("1 3", False), ("3 3", True):
        match = tw.Match(game, manual=True)
        for step in "5 5", "throw", "5 5", "throw", "5 5", "throw", last:
            match.play(step)
        values = best.move_values(match.state)
        assert (values["stop"] > values["throw"]) == should_stop


def test_five_alike_in_three_throws():
    class FiveAlike(tw.ScoreSheet):
        players = 1
        rows = [tw.Row("Five alike", lambda dice: len(set(dice)) == 1)]

    best = tw.solve(FiveAlike())
    assert best.value == pytest.approx(347897 / 7558272, abs=1e-12)
    assert tw.odds(FiveAlike(), best.strategy).score(0).mean == Fraction(347897, 7558272)


@pytest.mark.parametrize("size", [6, 8])
def test_the_sheep_win(size):
    assert tw.solve(tw.game("wolf_and_sheep", size=size)).value == 1


@pytest.mark.slow
def test_scandinavian_yatzy():
    assert tw.solve(Yatzy()).value == pytest.approx(248.43999, abs=1e-5)


@pytest.mark.slow
def test_pig_to_100():
    assert tw.solve(Pig(target=100)).value == pytest.approx(0.530593, abs=1e-6)


def test_a_game_may_have_several_classes_of_state():
    match, kind = (
        tw.Match("reverse_goose", seed=1, paced=True),
        type(tw.game("reverse_goose").start()),
    )
    while type(match.state) is kind:
        match.play(match.moves()[0])
    for call in tw.simulate(match, 5), tw.simulate(match.game, 5, state=match.state):
        assert sum(call.win) + call.draw == pytest.approx(1)
