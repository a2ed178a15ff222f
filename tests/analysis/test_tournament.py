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


@pytest.mark.parametrize("players", [3, 4])
def test_a_forfeit_is_lost_in_every_seat_that_the_strategy_holds(players):
    entrants = {"sound": "random", "raises": lambda seat: 1 / 0}
    standings = tw.tournament(tw.game("crazy_eights", players), entrants, games=6, seed=1)
    assert standings.win["raises"] == 0


class Round(tw.Game):
    """Each names a number. Whoever sits just after the lowest wins, and scores their number."""

    players = 3

    def start(self):
        return ()

    def turn(self, named):
        return len(named) if len(named) < self.players else tw.OVER

    def moves(self, named):
        return [0, 1, 2]

    def apply(self, named, move):
        return (*named, move)

    def result(self, named):
        return tw.Result(((named.index(min(named)) + 1) % self.players,), named)


def test_the_order_of_the_list_favours_nobody():
    entrants = {"low": lambda seat: 0, "a": lambda seat: 1, "b": lambda seat: 1}
    win = tw.tournament(Round(), entrants, games=300, seed=1).win
    assert win["a"].low < 1 / 2 < win["a"].high and win["a"] + win["b"] == pytest.approx(1)


def test_a_forfeit_does_not_raise_a_mean_score():
    entrants = {"low": lambda seat: 0, "sulks": lambda seat: 2 if seat.number else None}
    pair = type("Pair", (Round,), {"players": 2})
    assert tw.tournament(pair(), entrants, games=2, seed=1).score["sulks"] == 1


def test_partners_with_no_rival_win_nothing_by_losing_or_forfeiting():
    class Together(Round):
        teams = ((0, 1, 2),)

        def result(self, named):
            return tw.Result((0, 1, 2) if all(named) else ())

    entrants = {"wins": lambda seat: 1, "loses": lambda seat: 0, "raises": lambda seat: 1 / 0}
    assert tw.tournament(Together(), entrants, 2, 1).win == {"wins": 1, "loses": 0, "raises": 0}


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
    "strategies", ["casual", ["casual"], ["casual", "clever"], ["random"] * 501]
)
def test_a_senseless_field_is_refused(strategies):
    with pytest.raises(tw.TabletopError):
        tw.tournament(Nim(), strategies)
