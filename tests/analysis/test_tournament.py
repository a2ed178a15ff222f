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
