"""The strong player at draughts: its own move generator, search and evaluation."""

from random import Random

import numpy as np
import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import effort, levels
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.games.strategy.draughts import bitboards, search, strategy
from tabletop_widgets.games.strategy.draughts.bitboards import ALL, GRID, WIDTH, packed
from tabletop_widgets.games.strategy.draughts.board import State
from tabletop_widgets.games.strategy.draughts.evaluation import Evaluation
from tabletop_widgets.games.strategy.draughts.rules import Draughts
from tabletop_widgets.parts.grid import bits_of
from tests.helpers import seat_at
from tools.strength import tune_draughts

GAME = tw.game("draughts", longest_capture=True)


def scattered(count):
    """Positions with kings, from sparse to crowded."""
    rng = Random(1)
    for _ in range(count):
        squares = rng.sample(list(GRID.places), rng.randrange(2, 30))
        pink, blue = bits_of(squares[::2]), bits_of(squares[1::2])
        kings = bits_of(square for square in squares if rng.random() < 0.2)
        kings |= pink & GRID.rows(0) | blue & GRID.rows(-1)
        yield State(pink, blue, kings, rng.randrange(2), rng.randrange(3))


class Recorder(search.Search):
    """Notes the positions that one step of the search reaches, and looks no further."""

    def children(self, position):
        self.seen = []
        self.transpositions.clear()
        super().value(*position, 1, -search.WON, search.WON, 0)
        return self.seen

    def value(self, *arguments):
        self.seen.append(arguments[:5])
        return 0


def recorder(game):
    return Recorder(game, search.tuned(), 10**9)


def strong(game, seed=0, deadline=None):
    return levels.strong(seat_at(game, game.start(), seed, deadline))


@pytest.mark.parametrize("longest", [False, True])
def test_the_search_reaches_the_positions_that_the_rules_do(longest):
    game = tw.game("draughts", longest_capture=longest)
    ours = recorder(game)
    for state in scattered(1500):
        expected = [search.position_of(game.apply(state, move)) for move in game.moves(state)]
        assert sorted(ours.children(search.position_of(state))) == sorted(expected), state


def test_a_capture_may_end_where_it_began():
    state = tw.game("draughts", fen="W:W32:B27,28,17,18").start()
    own, foe, *_ = search.position_of(state)
    assert bitboards.captures(own, foe, 0, ALL ^ own ^ foe, True) == [packed(state.blue) << WIDTH]


def test_perft_gives_the_published_counts():
    ours, level, counts = recorder(GAME), [search.position_of(GAME.start())], []
    for _ in range(5):
        level = [child for position in level for child in ours.children(position)]
        counts.append(len(level))
    assert counts == [9, 81, 658, 4265, 27117]


@pytest.mark.parametrize(
    ("opening", "shot"),
    [
        ("32-28 18-23 37-32", "23-29 17-22 19x26"),
        ("33-28 18-22 39-33", "22-27 16x27 19-23 17x30"),
    ],
)
def test_opening_shots_are_found(opening, shot):
    match = tw.Match(GAME)
    for move in opening.split():
        match.play(move)
    played = []
    for _ in range(7):  # the victim may put it off by an exchange
        played.append(levels.strong(seat_at(GAME, match.state)))
        match.play(played[-1])
    assert [move for move in played[::2] if move in shot.split()] == shot.split()


def test_a_seed_repeats_a_game(monkeypatch):
    monkeypatch.setattr(strategy, "POSITIONS", 200)
    game, bots = tw.game("draughts", rows=2), [tw.bot("strong")] * 2
    assert tw.Match(game, 3, players=bots).steps == tw.Match(game, 3, players=bots).steps


def test_equal_moves_vary_with_the_seed():
    game = tw.game("draughts", fen="W:WK46:BK1", draw_after=1)
    moves = [strong(game, seed) for seed in range(8)]
    assert len(set(moves)) > 2
    assert moves == [strong(game, seed) for seed in range(8)]


def test_it_moves_a_man_rather_than_let_a_won_game_be_drawn():
    game = tw.game("draughts", fen="W:WK47,K48,K49,45:B5", draw_after=1)
    state = game.start()._replace(quiet=1)
    assert {levels.strong(seat_at(game, state, seed)) for seed in range(3)} == {"45-40"}


def test_it_takes_a_draw_when_it_is_losing():
    game = tw.game("draughts", fen="W:WK50,45,35:B1-10,K11", draw_after=5)
    state = game.start()._replace(quiet=9)
    assert search.Search(game, search.tuned(), 2000).best(state, game.moves(state))[1] == 0


def test_the_search_stops_at_the_deadline(monkeypatch):
    clock = iter(range(10**6))
    monkeypatch.setattr(effort, "monotonic", lambda: next(clock))
    assert strong(GAME, deadline=3) in GAME.moves(GAME.start())
    assert next(clock) == 5
    assert strong(GAME, deadline=0) in GAME.moves(GAME.start())


def test_the_effort_is_counted_in_positions():
    ours = search.Search(GAME, search.tuned(), 640)
    ours.best(GAME.start(), GAME.moves(GAME.start()))
    assert ours.visited == 640


def test_other_rules_keep_the_general_search(monkeypatch):
    class Short(Draughts):
        rows = 2

    class NoCaptures(Draughts):
        def moves(self, state):
            return self.board.steps(state)

    monkeypatch.setattr(search, "best_move", lambda *_: "own")
    monkeypatch.setattr(alphabeta, "best_move", lambda *_: "general")
    games = GAME, Short(), NoCaptures(), tw.game("one_against_all")
    assert [strong(game) for game in games] == ["own", "own", "general", "general"]


def test_the_evaluation_is_the_same_for_both_colours():
    def turned(board):
        return int(f"{board:0{WIDTH}b}"[::-1], 2)

    score = search.tuned().score
    for state in scattered(100):
        pink, blue, kings = map(packed, state[:3])
        mirrored = score(turned(blue), turned(pink), turned(kings), 1)
        assert score(pink, blue, kings, 0) == pytest.approx(-mirrored)


def test_the_tuner_fits_the_evaluation_that_is_played():
    weights = np.random.default_rng(1).normal(size=len(tune_draughts.PENALTIES))
    positions = [(*map(packed, state[:3]), state.seat) for state in scattered(100)]
    fitted, _ = tune_draughts.Features(positions).scores(weights)
    played = Evaluation(tune_draughts.exported(weights))
    scores = [played.score(*position) / 100 for position in positions]
    assert scores == pytest.approx(fitted, abs=0.2)  # the weights are rounded
