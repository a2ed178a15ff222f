from functools import cache
from itertools import count
from random import Random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots.search import best_first as puzzles
from tabletop_widgets.bots.search.best_first import Solver
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.cards.freecell import strategy as freecell
from tabletop_widgets.games.cards.freecell.positions import following, packed
from tabletop_widgets.games.strategy.peg_solitaire import strategy as pegs
from tests.helpers import random_states, seat_at


def maze(seed):
    """One-way passages between sixty rooms, with heights that mislead. Room 0 is the way out."""
    rng = Random(seed)
    doors = [rng.sample(range(60), rng.randint(0, 4)) for _ in range(60)]
    return doors.__getitem__, [0, *(rng.randint(1, 9) for _ in range(59))].__getitem__


def rooms_from(doors, start):
    rooms = [start]
    for room in rooms:
        rooms += [other for other in doors(room) if other not in rooms]
    return rooms


@pytest.mark.parametrize("seed", range(10))
def test_the_verdict_is_whether_there_is_a_way_out(seed):
    doors, height = maze(seed)
    solver = Solver(doors, height, 100)
    for room in range(60):
        assert solver.advice(room).outlook == (0 in rooms_from(doors, room))


@pytest.mark.parametrize("limit", [8, 100])
@pytest.mark.parametrize("seed", range(10))
def test_advice_leads_out_and_memory_changes_none_of_it(seed, limit):
    doors, height = maze(seed)
    solver = Solver(doors, height, limit)
    for room in range(1, 60):
        visited = []
        while room and (advice := solver.advice(room)).outlook:
            assert advice == Solver(doors, height, limit).advice(room)
            assert advice.step in doors(room) and room not in visited
            visited.append(room)
            room = advice.step
        assert room == 0 or not visited


def test_a_search_that_runs_out_of_work_gives_no_verdict():
    assert Solver(lambda n: [n - 1], abs, 5).advice(9).outlook is None


def test_a_hurried_search_goes_on_where_it_stopped(monkeypatch):
    monkeypatch.setattr(puzzles, "monotonic", count().__next__)
    solver = Solver(lambda n: [n - 1, n + 1], abs, 100)
    answers = [solver.advice(9, deadline=0) for _ in range(20)]
    assert answers[0] == (None, 8) and answers[-1] == (True, 8)


@pytest.mark.parametrize("options", [{}, {"cells": 0}, {"cells": 2, "columns": 5}])
def test_the_freecell_solver_has_just_the_moves_of_the_rules(options):
    game, easy = tw.game("freecell", deal=7, **options), tw.game("freecell", deal=7)
    states = [state for seed in range(20) for state in random_states(game, seed)]
    if not options:  # a won game has the empty columns and long runs
        states += [state for state, _ in freecell.plan(easy, easy.start())]
    for state in map(game.tidied, states):
        by_rules = {packed(game.apply(state, move)) for move in game.plays(state)}
        assert {*following(packed(state)), packed(state)} == by_rules | {packed(state)}


@pytest.mark.parametrize("auto_home", [True, False])
def test_strong_wins_freecell_by_the_same_line_if_it_forgets_at_each_move(auto_home):
    game = tw.game("freecell", deal=3, auto_home=auto_home)
    *steps, (end, _) = freecell.plan(game, game.start())
    assert end.homes == (13,) * 4
    for state, move in steps:
        freecell._solver.cache_clear()
        assert freecell.strong(seat_at(game, state)) == move
    assert "every card home" in freecell.reason(seat_at(game, steps[0][0]), steps[0][1])


def test_freecell_11982_is_proved_lost_and_given_up():
    game = tw.game("freecell", deal=11982)
    assert freecell.strong(seat_at(game, game.start(), deadline=0.0)) != "give up"
    assert freecell.outlook(game, game.start(), deadline=0.0) is None
    assert freecell.outlook(game, game.start()) is False
    assert tw.Match(game, players=[tw.bot("strong")]).state.given_up


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({}, 1),
        ({"diagonal": False}, 1),
        ({"board": "french"}, 1),
        ({"board": "french", "diagonal": False, "empty": "c1"}, 1),
        ({"board": "french", "diagonal": False}, 2),
    ],
)
def test_strong_leaves_one_peg_where_that_can_be_done(options, left):
    game = tw.game("peg_solitaire", **options)
    assert pegs.outlook(game, game.start()) == (left == 1)
    assert tw.Match(game, seed=1, players=[tw.bot("strong")]).result.scores == (left,)


@pytest.mark.parametrize("diagonal", [True, False])
def test_peg_endings_agree_with_trying_every_jump(diagonal):
    game, outcomes = tw.game("peg_solitaire", diagonal=diagonal), set()

    @cache
    def fewest(state):
        ends = (fewest(game.apply(state, move)) for move in game.moves(state))
        return min(ends, default=state.pegs.bit_count())

    for seed in range(15):
        rng, state = Random(seed), game.start()
        while state.pegs.bit_count() > 8 and (moves := game.moves(state)):
            player = (
                pegs.strong
                if seed % 4 == 0 and state.pegs.bit_count() < 29
                else pegs.rollout_policy
            )
            state = game.apply(state, player(Seat(game, 0, state, moves, (), rng)))
        outcomes.add(verdict := pegs.outlook(game, state))
        assert verdict == (fewest(state) == 1)
        if game.moves(state):
            assert fewest(game.apply(state, pegs.strong(seat_at(game, state)))) == fewest(state)
    assert outcomes == {True, False}
