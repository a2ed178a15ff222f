"""What the tests of the games of getting rid of cards share."""

import random

import tabletop_widgets as tw
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.engine.seats import Seat


def hand(text):
    return tuple(sorted(cards(text)))


def hands(text):
    return tuple(map(hand, text.split("|")))


def last_state(game, casual, rng, limit=20_000):
    """The end of a game in which these seats are casual bots, and the rest play at random."""
    state = game.start()
    for _ in range(limit):
        if (turn := game.turn(state)) == tw.OVER:
            return state
        if turn == tw.CHANCE:
            state = game.resolve(state, game.chance(state).sample(rng))
        elif len(moves := game.moves(state)) > 1 and turn in casual:
            seat = Seat(game, turn, game.view(state, turn), moves, (), rng)
            state = game.apply(state, strategy_of(game).rollout_policy(seat))
        else:
            state = game.apply(state, rng.choice(moves))
    raise AssertionError("The game does not end.")


def win_rate(id, games, **options):
    """How often the casual bot wins against random ones, from each seat in turn."""
    game, rng, won = tw.game(id, **options), random.Random(1), 0
    for number in range(games):
        seat = number % game.players
        winners = game.result(last_state(game, [seat], rng)).winners
        won += (seat in winners) / len(winners)
    return won / games


def against_random(lab, id, players, seed=1, **options):
    """A table for one person and random bots."""
    seats = f"['Ann'] + [tw.bot('random')] * {players - 1}"
    call = f"tw.play({id!r}, {seats}, seed={seed}, speed='instant', **{options!r})"
    return lab.run(f"table = {call}\ntable").wait()
