from functools import cache
from itertools import islice

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import levels
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.games.strategy.five_in_a_row.lines import lines_of
from tabletop_widgets.games.strategy.five_in_a_row.rules import State
from tabletop_widgets.games.strategy.wolf_and_sheep.fences import Fences
from tabletop_widgets.games.strategy.wolf_and_sheep.rules import SHEEP
from tabletop_widgets.parts.grid import bits_of
from tests.helpers import random_states, seat_at
from tools.strength.boards import endings_against_every_wolf

FIVE = tw.game("five_in_a_row")
SMALL = [
    tw.game("draughts", rows=2),
    tw.game("one_against_all"),
    tw.game("five_in_a_row", size=4, line=3),
    tw.game("halma", size=5, pieces=3),
    tw.game("wolf_and_sheep", size=6),
]


def five(pink, blue):
    return State(bits_of(FIVE.grid.read(pink)), bits_of(FIVE.grid.read(blue)), 0)


def minimax(game, evaluate, state, depth):
    if (turn := game.turn(state)) == tw.OVER:
        winners = game.result(state).winners
        return ((0 in winners) - (1 in winners)) * (alphabeta.WON + depth)
    if not depth:
        return evaluate(game, state)
    moves = game.moves(state)
    deeper = depth - (len(moves) > 1)
    values = [minimax(game, evaluate, game.apply(state, move), deeper) for move in moves]
    return min(values) if turn else max(values)


@pytest.mark.parametrize("game", SMALL, ids=repr)
def test_pruning_changes_no_value(game):
    evaluate = strategy_of(game).evaluate
    for state in islice(random_states(game, 1), 2, 14, 4):
        depth = 3 if game.id == "halma" else 4
        assert alphabeta.worth(game, evaluate, state, depth) == minimax(
            game, evaluate, state, depth
        )


@pytest.mark.parametrize("game", SMALL, ids=repr)
def test_every_position_has_a_value_and_a_hurried_move_and_a_tidy_reason(game):
    evaluate, reason = (getattr(strategy_of(game), name) for name in ("evaluate", "reason"))
    for state in (state for seed in range(3) for state in list(random_states(game, seed))[:-1]):
        seat = seat_at(game, state, deadline=0.0)
        assert abs(evaluate(game, state)) <= 100
        assert levels.strong(seat) in seat.moves
        for words in filter(None, (reason(seat, move) for move in seat.moves)):
            assert words.replace("I ", "i ").islower() and words.endswith(".")


def test_in_draughts_strong_gives_one_man_to_take_two():
    game = tw.game("draughts", fen="W:W28,29,32,37,46:B18,19,5")
    state = game.start()
    for _ in range(3):
        state = game.apply(state, levels.strong(seat_at(game, state)))
    assert (state.pink.bit_count(), state.blue.bit_count()) == (4, 1)


def test_in_draughts_a_man_about_to_be_taken_does_not_count():
    game = tw.game("draughts", fen="W:W28,45:B23,5")
    assert strategy_of(game).evaluate(game, game.start()) > 10


@pytest.mark.parametrize(
    ("pink", "blue", "best", "why"),
    [
        ("a1 b1 c1 d1", "c5 d5 e5 f5", "e1", "it wins the game."),
        ("d8 e8 f8 j1", "a1 b2 d4 e5", "c3", "it blocks a line that lacks only one piece."),
        ("d8 e8 f8", "d5 e5 f5", "c8 g8", "it threatens to win in two places."),
        ("a1 j1 a10", "d5 e5 f5", "c5 g5", "it blocks a line that lacks only two pieces."),
    ],
)
def test_in_five_in_a_row_strong_wins_and_blocks_and_says_so(pink, blue, best, why):
    seat = seat_at(FIVE, five(pink, blue))
    assert (move := levels.strong(seat)) in best.split()
    assert strategy_of(FIVE).reason(seat, move) == why


def test_an_attack_in_five_in_a_row_wins_against_every_reply():
    lines, lengths = lines_of(10, 5), []
    for state in (state for seed in range(12) for state in random_states(FIVE, seed)):
        if state.seat == tw.OVER or winning(state) or not (attack := lines.attack(state)):
            continue
        lengths.append(len(attack))
        attacker = state.seat
        for square in attack:
            state = FIVE.apply(state, FIVE.grid.names[square])
            threats = winning(state._replace(seat=attacker))
            assert threats and not winning(state)
            state = FIVE.apply(state, threats[0])
        assert winning(state)
    assert max(lengths) > 2


def winning(state):
    pieces = state[state.seat]
    return [m for m in FIVE.moves(state) if FIVE.has_line(pieces | 1 << FIVE.grid.named[m])]


def test_strong_never_loses_noughts_and_crosses():
    game = FIVE.with_options(size=3, line=3)

    def walk(state, number):
        if state.seat == tw.OVER:
            assert game.result(state).winners != (1 - number,)
            return
        seat = seat_at(game, state)
        for move in [levels.strong(seat)] if state.seat == number else seat.moves:
            walk(game.apply(state, move), number)

    walk(game.start(), 0)
    walk(game.start(), 1)


def test_in_halma_strong_beats_casual_from_either_side(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.games.strategy.halma.strategy.POSITIONS", 500)
    game = tw.game("halma", size=8, pieces=10)
    for number in 0, 1:
        players = [tw.bot("strong"), tw.bot("casual")][:: 1 - 2 * number]
        assert game.has_filled(tw.Match(game, 1, players=players).state, number)


@pytest.mark.parametrize("size", [6, 8, 10])
def test_strong_sheep_beat_every_wolf(size):
    game = tw.game("wolf_and_sheep", size=size)
    assert {game.result(end).winners for end in endings_against_every_wolf(game)} == {(SHEEP,)}


def test_a_fence_that_holds_is_a_win_by_full_search():
    game = tw.game("wolf_and_sheep", size=6)
    fences = Fences(game)
    held = {s for seed in range(60) for s in random_states(game, seed) if fences.holds(s)}
    assert len(held) > 30

    @cache
    def sheep_win(state):
        if (turn := game.turn(state)) == tw.OVER:
            return game.result(state).winners == (SHEEP,)
        wins = (sheep_win(game.apply(state, move)) for move in game.moves(state))
        return any(wins) if turn == SHEEP else all(wins)

    assert all(map(sheep_win, held))
