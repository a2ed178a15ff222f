"""What the games' tests share."""

import random

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import Seat


def played(game, *steps, **options):
    """A manual match after these moves and chance outcomes."""
    match = tw.Match(tw.game(game, **options), manual=True)
    for step in steps:
        match.play(step)
    return match


def after(game, state, *steps):
    """The state after these steps from any position, each read and checked as a match would."""
    for step in steps:
        if game.turn(state) == tw.CHANCE:
            state = game.resolve(state, game.chance(state).parse(step))
        else:
            state = game.apply(state, game.parse(state, step))
    return state


def legal(game, state):
    return sorted(map(str, game.moves(state)))


def random_states(game, seed):
    """Every state of one random game."""
    rng, state = random.Random(seed), game.start()
    yield state
    while (turn := game.turn(state)) != tw.OVER:
        if turn == tw.CHANCE:
            state = game.resolve(state, game.chance(state).sample(rng))
        else:
            state = game.apply(state, rng.choice(game.moves(state)))
        yield state


def random_match(game, seed, limit=100_000):
    """A table's match between people, after each step of a random game."""
    match, rng = tw.Match(game, seed, paced=True), random.Random(seed)
    yield match
    while match.turn != tw.OVER and len(match.history) < limit:
        match.push("throw" if match.turn == tw.CHANCE else rng.choice(match.moves()))
        yield match


def seat_at(game, state, seed=0, deadline=None):
    """The seat to move, with no memory of how the position came about."""
    turn, rng = game.turn(state), random.Random(seed)
    return Seat(game, turn, game.view(state, turn), game.moves(state), (), rng, deadline)


def wins_against_random(game, strategy, games):
    """In a game for two with nothing hidden, from each seat in turn."""
    rng, wins = random.Random(1), 0
    for number in range(games):
        state, me = game.start(), number % 2
        while (turn := game.turn(state)) != tw.OVER:
            if turn == tw.CHANCE:
                state = game.resolve(state, game.chance(state).sample(rng))
            else:
                seat = Seat(game, turn, state, game.moves(state), (), rng)
                state = game.apply(state, strategy(seat) if turn == me else rng.choice(seat.moves))
        wins += game.result(state).winners == (me,)
    return wins
