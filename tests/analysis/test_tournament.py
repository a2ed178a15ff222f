import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import tabletop_widgets as tw
from tests.own_games import Duel, Nim, Sixes


def perfect(seat):
    return seat.view[0] % 4 or 1


def test_seats_are_rotated():
    standings = tw.tournament(Nim(), [perfect, perfect], games=10)
    assert standings.win == {"perfect": 0.5, "perfect (2)": 0.5}  # the first player always wins
    assert list(standings.frame.games) == [10, 10]


def test_everyone_gets_the_same_deals():
    highest = dict.fromkeys("abc", lambda seat: max(seat.moves))
    assert set(tw.tournament(Duel(), highest, games=50).win.values()) == {0.5}
    alone = tw.tournament(Sixes(), ["random", "casual"], games=50)
    assert alone.score["random"] == alone.score["casual"] > 0


def test_the_interval_covers_the_exact_share():
    first = tw.odds(Nim(), [perfect, "random"]).win[0]
    second = tw.odds(Nim(), ["random", perfect]).win[1]
    standings = tw.tournament(Nim(), ["random", perfect], games=1000, seed=1)
    assert standings.ranking == ["perfect", "random"]
    assert standings.win["perfect"].low < (first + second) / 2 < standings.win["perfect"].high


def test_a_faulty_strategy_forfeits_and_the_rest_go_on():
    entrants = {"sound": perfect, "raises": lambda seat: 1 / 0, "cheats": lambda seat: 10}
    standings = tw.tournament(Nim(), entrants, games=4)
    assert standings.win == {"sound": 1, "raises": 0.25, "cheats": 0.25}
    assert list(standings.frame.forfeits) == [0, 3, 3]
    assert "raised ZeroDivisionError" in repr(standings) and "chose 10" in repr(standings)


def test_a_strategy_that_exits_forfeits():
    standings = tw.tournament(Nim(), {"sound": perfect, "exits": lambda seat: sys.exit()}, games=2)
    assert standings.win == {"sound": 1, "exits": 0}


class Accept(tw.Game):
    """A lone player throws a die, and has no choice but to say whether they like it."""

    players = 1
    low_score_wins = tw.option(False, "Is a low score good?")

    def start(self):
        return (0, False)

    def turn(self, state):
        return tw.OVER if state[1] else 0 if state[0] else tw.CHANCE

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, dice):
        return (dice[0], False)

    def moves(self, state):
        return ["good", "bad"]

    def apply(self, state, move):
        return (state[0], True)

    def result(self, state):
        return tw.Result((0,), (state[0],))


@pytest.mark.parametrize(("low", "best", "worst"), [(False, 6, 1), (True, 1, 6)])
def test_a_lone_player_gains_nothing_by_forfeiting_bad_games(low, best, worst):
    entrants = {
        "never plays": lambda seat: None,
        "sulks": lambda seat: "good" if seat.view[0] == best else None,
        "honest": "random",
    }
    standings = tw.tournament(Accept(low_score_wins=low), entrants, games=100, seed=1)
    assert standings.ranking == ["honest", "sulks", "never plays"]
    assert standings.score["never plays"] == worst


def test_fewer_strategies_than_seats_and_partners():
    three = tw.tournament(tw.game("zanzibar", players=3), ["random", "casual"], games=18, seed=1)
    assert three.games == {"random": 18, "casual": 18}
    teams = tw.tournament(tw.game("belote", target=1), ["random", "casual"], games=6, seed=1)
    assert sum(teams.win.values()) == pytest.approx(1)


def test_an_executor_changes_nothing_and_the_plot_has_each_strategy():
    with ThreadPoolExecutor(2) as pool:
        alone, shared = (tw.tournament(Nim(), ["random", perfect], 40, 1, e) for e in (None, pool))
    assert alone.frame.equals(shared.frame)
    assert [label.get_text() for label in alone.plot().axes[0].get_yticklabels()] == alone.ranking


@pytest.mark.parametrize(
    "strategies", ["casual", ["casual"], ["casual", "clever"], ["random"] * 99]
)
def test_a_senseless_field_is_refused(strategies):
    with pytest.raises(tw.TabletopError):
        tw.tournament(Nim(), strategies)
