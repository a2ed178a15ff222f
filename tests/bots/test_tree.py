import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import levels, solved
from tabletop_widgets.bots.effort import finished
from tabletop_widgets.bots.search import mcts as tree
from tests.helpers import seat_at
from tests.own_games import Duel, Nim


def best_move(seat, steps):
    return finished(tree.grown(seat, steps)).best_move()


class Bet(tw.Game):
    """Take `sure` points, or the face of a die."""

    players = 1
    sure = 3

    def start(self):
        return "choosing"

    def turn(self, state):
        return {"choosing": 0, "throwing": tw.CHANCE}.get(state, tw.OVER)

    def moves(self, state):
        return ["take", "throw it"]

    def apply(self, state, move):
        return self.sure if move == "take" else "throwing"

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, dice):
        return dice[0]

    def result(self, state):
        return tw.Result((0,), (state,))


class LowBet(Bet):
    low_score_wins = True


class NimForThree(Nim):
    players = 3

    def apply(self, state, move):
        return (state[0] - move, (state[1] + 1) % 3)

    def result(self, state):
        """Whoever takes the last stick loses."""
        return tw.Result(winners=(state[1], (state[1] + 1) % 3))


class Endless(Nim):
    def apply(self, state, move):
        return (state[0], 1 - state[1])


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize("sticks", [5, 6, 7, 9, 10, 11])
def test_it_leaves_a_multiple_of_four_in_nim(sticks, number):
    assert best_move(seat_at(Nim(), (sticks, number)), 10_000) == sticks % 4


@pytest.mark.parametrize(
    ("game", "best"),
    [(Bet(sure=3), "throw it"), (Bet(sure=4), "take"), (LowBet(sure=3), "take")],
)
def test_a_die_is_worth_three_and_a_half(game, best):
    assert {best_move(seat_at(game, "choosing", seed), 2000) for seed in range(5)} == {best}


@pytest.mark.parametrize("number", range(3))
def test_each_of_three_plays_for_itself(number):
    # Of four sticks, taking one lets the other two take one each, and leave us the last.
    assert best_move(seat_at(NimForThree(), (4, number)), 2000) in (2, 3)
    assert best_move(seat_at(NimForThree(), (2, number)), 2000) == 1


def test_it_moves_in_a_game_with_no_end_and_with_no_time():
    assert best_move(seat_at(Endless(), (9, 0)), 10_000) in (1, 2, 3)
    assert best_move(seat_at(Nim(), (9, 0), deadline=0.0), 10**12) in (1, 2, 3)


def test_strong_uses_it_only_where_nothing_is_hidden_and_nothing_is_known(monkeypatch):
    asked = []
    monkeypatch.setattr(solved, "best_move", lambda seat: None)
    monkeypatch.setattr(levels, "STRONG_STEPS", 50)
    grown = tree.grown
    monkeypatch.setattr(tree, "grown", lambda seat, _: asked.append(seat.game.id) or grown(seat, 9))
    for game in Nim(), Duel(), tw.game("yams"):
        match = tw.Match(game, seed=1)
        levels.strong(match.seat(match.turn))
    assert asked == ["Nim"]
