"""Rules must be pure: the same position and step always give the same answer.

Otherwise no figure that comes from them means anything, so a user's game is tried first.
"""

import copy
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum
from typing import Any

from .chance import as_chance
from .errors import RulesError, quoted
from .gametype import game_type
from .moves import listed_unless_vast
from .rollout import rollout
from .rules import Game
from .turns import CHANCE, OVER

QUICK, THOROUGH = 150, 20_000  # positions
MAX_LISTED = 3000  # faces or cards that are compared one by one


@contextmanager
def pure_rules(game: Game, start: Any) -> Iterator[None]:
    """Check that a user's rules are pure, around a calculation.

    The check before it is quick. A thorough one follows if a global generator was used meanwhile.
    """
    if game_type(game).in_box:
        yield
        return
    must_be_pure(game, start, THOROUGH if _holds_generator(game) else QUICK)
    before = global_rng_state()
    yield
    if global_rng_state() != before:  # though a strategy or another thread may have done that
        must_be_pure(game, start, THOROUGH)


def compares_by_identity(state: Any) -> bool:
    equal: object = type(state).__eq__
    return equal is object.__eq__ and not isinstance(state, Enum | None)


def must_be_pure(game: Game, start: Any, positions: int) -> None:
    """Raise `RulesError` if, in so many random positions, the rules vary or change a state."""
    if compares_by_identity(start):
        return  # such states cannot be compared
    rng = random.Random(0)
    _repeatable("start", game.start, 4)
    while positions > 0:
        for _, state in rollout(game, _copied(start), rng, min(positions, 2000)):
            positions -= 1
            before, rng_state = _copied(state), global_rng_state() if positions > QUICK else None
            _try_position(game, state, rng, 2)
            if rng_state and rng_state != global_rng_state():
                _try_position(game, state, rng, 20)
            if state != before:
                raise RulesError(
                    f"The rules changed the state {quoted(before, 200)} that they were given. "
                    "Return a new one instead."
                )


def _copied(state: Any) -> Any:
    with suppress(TypeError):
        if isinstance(state, tuple) and hash(state):  # then nothing in it is a list or a dict
            return state
    return copy.deepcopy(state)


def _try_position(game: Game, state: Any, rng: random.Random, times: int) -> None:
    turn = _repeatable("turn", lambda: game.turn(state), times)
    if turn == OVER:
        _repeatable("result", lambda: game.result(state), 4 * times)
    elif turn == CHANCE:
        outcome = as_chance(game.chance(state)).sample(rng)
        _repeatable("chance", lambda: _listed(game.chance(state)), times)
        _repeatable("resolve", lambda: game.resolve(state, outcome), times)
    elif turn in range(game.players) and (moves := listed_unless_vast(game.moves(state) or ())):
        move = rng.choice(moves)
        _repeatable("moves", lambda: sorted(map(_text, game.moves(state))), times)
        _repeatable("apply", lambda: game.apply(state, move), times)


def _text(move: Any) -> str:
    return str(move).partition(" at 0x")[0]


def _listed(given: Any) -> Any:
    chance = as_chance(given)
    if stock := getattr(chance, "faces", None) or getattr(chance, "cards", None):
        manner = getattr(chance, "count", 0), getattr(chance, "ordered", False)
        return manner, stock if type(stock) is range else sorted(map(_text, stock[:MAX_LISTED]))
    return sorted((_text(outcome), weight) for outcome, weight in chance.outcomes())


def _repeatable(method: str, call: Callable[[], Any], times: int) -> Any:
    first = call()
    for _ in range(times - 1):
        if (other := call()) != first:
            raise RulesError(
                f"{method}() gave two answers for one position: {quoted(first)}, and then "
                f"{quoted(other)}. Keep all that changes in the state, and leave all luck to the "
                "tw.Dice or tw.Draw that chance() returns."
            )
    return first


def global_rng_state() -> Any:
    """The state of the generators behind `random.random` and `numpy.random.random`."""
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and numpy.get_state()[2]


def is_generator(value: Any) -> bool:
    return isinstance(value, random.Random) or type(value).__name__ in ("Generator", "RandomState")


def _holds_generator(game: Game) -> bool:
    """Can its code reach a random generator in one step?"""
    held = [*vars(game).values()]
    for cls in type(game).__mro__[:-1]:
        for member in vars(cls).values():
            names = getattr(getattr(member, "__code__", None), "co_names", ())
            held += [member, *map(getattr(member, "__globals__", {}).get, names)]
    return any(map(is_generator, held))
