"""The rules themselves, looped from Python, beside other libraries looped the same way."""

import random

import draughts
import pyspiel

import tabletop_widgets as tw

from .timing import rates


def our_steps(game, rng):
    state, steps = game.start(), 0
    while (turn := game.turn(state)) != tw.OVER:
        if turn == tw.CHANCE:
            state = game.resolve(state, game.chance(state).sample(rng))
        else:
            state = game.apply(state, rng.choice(game.moves(state)))
        steps += 1
    return steps


def their_steps(game, rng):
    """All its chance outcomes are equally likely, so it too needs only a choice."""
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        steps += 1
    return steps


def our_paths(game, state, depth):
    moves = game.moves(state)
    return (
        len(moves)
        if depth == 1
        else sum(our_paths(game, game.apply(state, m), depth - 1) for m in moves)
    )


def their_paths(board, depth):
    moves, paths = list(board.legal_moves), 0
    if depth == 1:
        return len(moves)
    for move in moves:
        board.push(move)
        paths += their_paths(board, depth - 1)
        board.pop()
    return paths


def rows():
    rng = random.Random(1)
    game = tw.game("crazy_eights", players=5, match_rank=True)  # as OpenSpiel's rules have it
    peer = pyspiel.load_game("crazy_eights")
    ours, theirs = rates(lambda: our_steps(game, rng), lambda: their_steps(peer, rng))
    yield "random crazy eights, steps", ours, "OpenSpiel", theirs, 0.5
    board = tw.game("draughts", longest_capture=True)
    ours, theirs = rates(
        lambda: our_paths(board, board.start(), 5), lambda: their_paths(draughts.StandardBoard(), 5)
    )
    yield "draughts move paths", ours, "py-draughts", theirs, 1
