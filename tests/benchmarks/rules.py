"""The rules themselves, looped from Python, beside other libraries looped the same way."""

import random

import draughts
import pyspiel

import tabletop_widgets as tw

from .timing import rate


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
    ours, theirs = tw.game("crazy_eights", players=5), pyspiel.load_game("crazy_eights")
    yield (
        "random crazy eights, steps",
        rate(lambda: our_steps(ours, rng), 2),
        "OpenSpiel",
        rate(lambda: their_steps(theirs, rng), 2),
        0.5,
    )
    game = tw.game("draughts", longest_capture=True)
    yield (
        "draughts move paths",
        rate(lambda: our_paths(game, game.start(), 5)),
        "py-draughts",
        rate(lambda: their_paths(draughts.StandardBoard(), 5)),
        1,
    )
