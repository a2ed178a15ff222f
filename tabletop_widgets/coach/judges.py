"""Which judge a game has. It depends on the rules alone, so that all who ask get the same."""

from typing import Any

from tabletop_widgets.analysis.solvers.choice import solve_turns, solvers_for
from tabletop_widgets.bots import solved
from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine import Game
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rules import has_secrets

from .judge import Judge
from .puzzle_judge import Puzzle
from .sampled_judge import Sampled
from .searched_judge import Searched
from .solved_judge import Sheets, Solved
from .tree_judge import Grown

SAMPLE = 100  # games


def judge_of(game: Game, best: Any = None) -> Work[Judge]:
    """Choose a game's judge.

    `best` is a `tw.solve` of the game. Without a library that a solve needs, it estimates.
    """
    own, has_choices = strategy_of(game), game_type(game).has_choices
    if best:
        return _from_solution(game, best)
    if own.outlook:
        return Puzzle(game)
    if has_choices and (judge := (yield from _solved(game))):
        return judge
    if own.evaluate:
        return Searched(game)
    has_points = yield from solved.working_out(game, _counts_points)
    is_plain = has_choices and not (own.strong or own.rollout_policy or has_secrets(game))
    return (Grown if is_plain else Sampled)(game, "score" if has_points else "win")


def _counts_points(game: Game) -> Work[bool]:
    """Is a game that is not solved judged by its points, and not by the win?"""
    own = strategy_of(game)
    if game.players > 1:  # a deal of cards is, since the later deals would only add noise
        by_deals = own.rollout_policy and game.hidden and (not own.tester or own.tester.for_points)
        return bool(by_deals) and (yield from solved.keeps_score(game))
    # A lone player's bot plays for the score. With no choices, a win that is in doubt matters more.
    endings = set()
    for seed in range(0 if game_type(game).has_choices else SAMPLE):
        if not (result := (yield from solved.played_out(game, seed))):
            break
        endings.add(result.winners)
    return len(endings) < 2 and (yield from solved.keeps_score(game))


def _solved(game: Game) -> Work[Judge | None]:
    solvers = solvers_for(game)
    if solved.may_mix(game):
        found = yield from solved.working_out(game, solved.solve_hidden)
        return found and _from_solution(game, found)
    if "score_sheet" in solvers and game.players > 1:
        return Sheets(game)
    if "graph" not in solvers:  # beyond two players, a solver of turns only ranks the moves
        return None
    if found := (yield from solved.working_out(game, solve_turns)):
        return Solved(game, found.aim, found.values)
    is_tallied = bool(game.tally) and game.players == 2
    # The box's own play for points is best play, and its graph for the win is far too large.
    if not (is_tallied and strategy_of(game).strong):
        found = yield from solved.working_out(game, solved.solve_graph)
    if is_tallied and not found:
        found = yield from solved.working_out(game, solved.solve_for_points)
    return found and _from_solution(game, found)


def _from_solution(game: Game, solution: Any) -> Judge:
    if has_secrets(game):
        return Sampled(game, solution.aim if game.hidden or game.players == 1 else "win", solution)
    return Solved(game, solution.aim, solution.worth, in_fractions=solution.method == "exact")
