import pytest

import tabletop_widgets as tw
from tabletop_widgets.games.families.rounds.rules import Rounds, State
from tabletop_widgets.parts.dice import Cup
from tabletop_widgets.parts.keeping import best_keep
from tests.helpers import after, played


class OneDie(Rounds):
    rounds = 2
    opening = None

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, throw):
        return self.end_turn(state, throw[0])


def test_each_seat_has_a_turn_in_each_round():
    game = OneDie(players=3)
    assert after(game, game.start(), "1", "2") == State((1, 2, 0), 0, 2, None)
    assert after(game, game.start(), "1", "2", "3", "4") == State((5, 2, 3), 1, 1, None)


def test_the_highest_totals_share_the_win():
    assert played(OneDie, *"12345", players=3).result is None
    assert played(OneDie, *"123541", players=3).result == tw.Result((0, 1), (6, 6, 4))


def test_a_lone_player_wins_with_a_score():
    assert played(OneDie, "1", "2", players=1).result == tw.Result((0,), (3,))


def test_only_a_round_that_will_be_played_is_announced():
    assert played(OneDie, *"1234").log() == ["Round 2 of 2 begins."]


def test_only_the_very_last_turn_has_a_total_to_beat():
    game = OneDie(players=3)
    assert game.to_beat(State((9, 7, 4), 1, 2, None)) == 5
    assert game.to_beat(State((9, 7, 4), 1, 1, None)) is None
    assert game.to_beat(State((9, 7, 4), 0, 2, None)) is None
    assert OneDie(players=1).to_beat(State((9,), 1, 0, None)) is None


@pytest.mark.parametrize(
    ("dice", "throws", "keep"),
    [((3, 4), 1, "keep 4"), ((3, 4), 2, "keep"), ((4, 5), 2, "keep 5"), ((4, 5), 1, "None")],
)
def test_a_die_is_kept_if_it_beats_the_mean_of_throwing_on(dice, throws, keep):
    """One more throw averages 3.5, and two average 4.25."""
    assert str(best_keep(Cup(dice, 0, throws), {n: n for n in range(1, 7)})) == keep
