"""Playing a game on from a state, with no match around it."""

from collections.abc import Iterator
from random import Random
from typing import Any

from .chance import as_chance
from .rules import CHANCE, Game


def random_states(game: Game, state: Any, rng: Random, steps: int) -> Iterator[Any]:
    """This state, and each that follows under random play, until the end or for so many steps."""
    for _ in range(steps):
        yield state
        if (turn := game.turn(state)) == CHANCE:
            state = game.resolve(state, as_chance(game.chance(state)).sample(rng))
        elif turn in range(game.players) and (moves := list(game.moves(state) or ())):
            state = game.apply(state, rng.choice(moves))
        else:
            return
