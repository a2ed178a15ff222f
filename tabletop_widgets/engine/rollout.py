"""The rollout loop: playing a game on from a state, with no match around it."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Protocol

from .chance import as_chance
from .errors import RulesError, quoted
from .moves import ManyMoves
from .turns import CHANCE

Choose = Callable[[Any, int], Any]  # a move, given a state and the seat to move


class Playable(Protocol):
    """The part of a `Game` that a rollout uses."""

    players: int

    def turn(self, state: Any) -> int: ...

    def moves(self, state: Any) -> Sequence[Any]: ...

    def _uniform_move(self, state: Any, rng: Random) -> Any: ...

    def apply(self, state: Any, move: Any) -> Any: ...

    def chance(self, state: Any) -> Any: ...

    def resolve(self, state: Any, outcome: Any) -> Any: ...


def rollout(
    game: Playable,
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
    seats = range(game.players)
    for _ in range(steps):
        turn = game.turn(state)
        yield turn, state
        if turn == CHANCE:
            outcome = as_chance(game.chance(state)).sample(rng)
            state = step(state, turn, outcome) if step else game.resolve(state, outcome)
        elif turn not in seats:
            return
        elif choose:
            move = choose(state, turn)
            state = step(state, turn, move) if step else game.apply(state, move)
        else:
            state = game.apply(state, game._uniform_move(state, rng))  # noqa: SLF001
    yield game.turn(state), state


def legal_moves(game: Playable, state: Any) -> Any:
    """The moves of the seat to move, as a sequence. Raises `RulesError` if it has none."""
    moves = game.moves(state)
    if type(moves) is not list and not isinstance(moves, ManyMoves):
        moves = list(moves or ())
    if not moves:
        raise RulesError(f"A seat must decide, but has no move in {quoted(state, 200)}.")
    return moves
