"""The rollout loop: playing a game on from a state, with no match around it."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from .chance import Chance, as_chance
from .errors import RulesError, quoted
from .moves import ManyMoves
from .rules import CHANCE, Game
from .seats import Policy, Seat

Choose = Callable[[Any, int], Any]  # a move, given a state and the seat to move


def rollout(
    game: Game,
    state: Any,
    rng: Random,
    steps: int,
    choose: Choose | None = None,
    step: Callable[[Any, int, Any], Any] | None = None,
) -> Iterator[tuple[int, Any]]:
    """Each (turn, state) from this one on, to the end of the game or for so many steps.

    `rng` throws the dice, and with no `choose` picks the moves too. `step(state, turn, value)`
    stands in for the rules' own `apply` and `resolve`. The caller may stop between any two.
    """
    turn_of, apply, resolve, chance_of = game.turn, game.apply, game.resolve, game.chance
    seats, moves_of, random = frozenset(range(game.players)), game.moves, rng.random
    for _ in range(steps):
        yield (turn := turn_of(state)), state
        if turn == CHANCE:
            chance = chance_of(state)
            outcome = (chance if isinstance(chance, Chance) else as_chance(chance)).sample(rng)
            state = step(state, turn, outcome) if step else resolve(state, outcome)
        elif turn not in seats:
            return
        elif choose:
            move = choose(state, turn)
            state = step(state, turn, move) if step else apply(state, move)
        else:
            if type(moves := moves_of(state)) is not list or not moves:
                moves = legal_moves(game, state)
            state = apply(state, moves[int(random() * len(moves))])
    yield turn_of(state), state


def legal_moves(game: Game, state: Any) -> Any:
    moves = game.moves(state) or ()
    if not (moves := moves if isinstance(moves, ManyMoves) else list(moves)):
        raise RulesError(f"A seat must decide, but has no move in {quoted(state, 200)}.")
    return moves


def following(game: Game, policy: Policy | None, rng: Random, hides: bool = True) -> Choose:
    """Every seat plays by the policy, or at random. Unless it `hides`, the policy sees all."""

    def choose(state: Any, turn: int) -> Any:
        moves = game.moves(state)
        if policy is None or len(moves) == 1:
            return rng.choice(moves if isinstance(moves, list | ManyMoves) else list(moves))
        return policy(Seat(game, turn, game.view(state, turn) if hides else state, moves, (), rng))

    return choose
