import copy
import random
from itertools import islice

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import levels, solved
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine.leaks import twin
from tabletop_widgets.engine.seats import Seat, choose
from tests.helpers import random_match
from tests.own_games import Duel, Nim


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(levels, "STRONG_STEPS", 500)
    monkeypatch.setattr(levels, "STRONG_POSITIONS", 300)
    monkeypatch.setattr(solved, "best_move", lambda seat: None)


def decisions(id, count=6):
    moments = (match for seed in range(9) for match in random_match(tw.game(id), seed, limit=400))
    choices = (match for match in moments if match.turn >= 0 and len(match.moves()) > 1)
    return islice(choices, 0, 5 * count, 5)


@pytest.mark.parametrize(
    "id", [id for id, game in tw.GAMES.items() if game.moves is not tw.Game.moves]
)
def test_each_level_plays_legally_repeatably_and_without_peeking(id, hurried):
    rng, asked = random.Random(1), 0
    for match in decisions(id):
        other = copy.copy(match)
        if match.game.hidden and match.history:
            other.history[-1] = match.history[-1]._replace(
                state=twin(match.game, match.state, match.turn, rng)
            )
        for level in "random", "casual", "strong":
            move = choose(level, match.seat(match.turn))
            assert move in match.moves()
            assert choose(level, other.seat(match.turn)) == move
            asked += 1
    assert asked


@pytest.mark.parametrize("id", [id for id in tw.GAMES if tw.game(id).hidden])
def test_a_policy_that_is_given_whole_states_reads_no_hidden_card(id):
    game, own = tw.game(id), strategy_of(tw.game(id))
    match = tw.Match(game, 1, players=[tw.bot()] * game.players, step_limit=300)
    for step, (turn, *_) in enumerate(() if own.peeks else match.history):
        if turn >= 0:
            state = match.state_at(step)
            blind, sighted = (
                own.rollout_policy(
                    Seat(game, turn, view, game.moves(state), (), random.Random(step))
                )
                for view in (game.view(state, turn), state)
            )
            assert blind == sighted


def test_in_ones_own_small_game_strong_is_perfect_and_casual_beats_random():
    assert tw.odds(Nim(), ["strong", "random"]).win[0] == 1
    assert tw.simulate(Nim(), 100, ["casual", "random"], seed=1).win[0].low > 0.7


def test_in_ones_own_card_game_search_finds_the_higher_card(hurried):
    for seed in range(10):
        match = tw.Match(Duel(), seed, players=[tw.bot("strong"), "Bo"])
        (shown,), (kept,) = match.state.shown, match.state.hands[0]
        assert shown > kept or {shown, kept} in ({*"gh"}, {*"ab"}) or ord(kept) - ord(shown) == 1


def test_a_strong_bot_plays_a_sheet_for_its_solved_mean():
    class Short(tw.ScoreSheet):
        players, dice = 1, 2
        rows = [tw.Row("Sum", sum), tw.Row("Pair", lambda dice: 9 * (dice[0] == dice[1]))]

    assert tw.odds(Short(), "strong").score(0).mean == pytest.approx(tw.solve(Short()).value)


@pytest.mark.parametrize("id", ["yams", "xi_yatzy", "crazy_eights"])
def test_casual_beats_random(id):
    games = 500 if id == "crazy_eights" else 30
    assert tw.simulate(tw.game(id, players=2), games, ["random", "casual"], seed=1).win[1].low > 0.5


def test_at_a_table_a_long_solve_gives_way_to_the_deadline():
    match = tw.Match("yams", seed=1)
    assert choose("strong", match.seat(0, deadline=0.0)) == choose("casual", match.seat(0))


def test_a_solve_that_used_up_the_time_still_leaves_a_search(monkeypatch):
    monkeypatch.setattr(solved, "best_move", lambda seat: None)
    monkeypatch.setattr(levels, "LEAST_SECONDS", 600)
    monkeypatch.setattr(levels, "MCTS_STEPS", 3000)
    seats = [tw.Match(Nim(sticks=6), seed=seed).seat(0, deadline=1e-9) for seed in range(8)]
    assert {choose("strong", seat) for seat in seats} == {2}
