"""The puzzles' starts that are known to be winnable."""

import pytest

import tabletop_widgets as tw
from tests.helpers import played


def is_won_by_hints(match):
    while not match.result and (move := tw.hint(match).move):
        match.play(move)
    return bool(match.result and match.result.winners)


def test_freecell_deals_only_numbers_below_the_first_that_cannot_be_won():
    game = tw.game("freecell", winnable=True)
    assert max(game.chance(game.start()).faces) < 11982
    assert played(game, 617).state == tw.game("freecell", deal=617).start()
    matches = [tw.Match(game, seed) for seed in range(3)]
    assert len({match.state for match in matches}) == 3
    assert all(map(is_won_by_hints, matches))


@pytest.mark.parametrize(
    ("board", "count", "kinds"),  # the published starts, and one of each kind, by symmetry
    [("english", 33, "d4 d3 d2 d1 c3 c2 c1"), ("french", 16, "c1 d2 d3")],
)
def test_peg_solitaire_starts_only_where_straight_jumps_can_win(board, count, kinds):
    game = tw.game("peg_solitaire", board=board, diagonal=False, winnable=True)
    holes = tw.Match(game, manual=True).moves()
    assert (len(holes), set(kinds.split()) - set(holes)) == (count, set())
    assert all(is_won_by_hints(played(game, hole)) for hole in kinds.split())


@pytest.mark.parametrize(
    ("id", "rules"),
    [("freecell", {"cells": 2}), ("freecell", {"deal": 11982}), ("peg_solitaire", {"empty": "c1"})],
)
def test_other_rules_that_could_break_the_promise_are_refused(id, rules):
    with pytest.raises(ValueError, match="winnable|random start"):
        tw.game(id, winnable=True, **rules)
