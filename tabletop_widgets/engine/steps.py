"""One step of a game, with the events that explain it."""

from numbers import Real
from typing import Any, NamedTuple

from .chance import Dice, as_chance
from .errors import RulesError, quoted
from .events import Event
from .gametype import game_type
from .onlooker import seen_step
from .result import Result
from .rules import Game, has_secrets, narrator
from .turns import CHANCE, OVER

UNEXPLAINED = "untold move"  # the kind of a move that the rules do not explain, and may be a secret


class Step(NamedTuple):
    """A move or a chance outcome, as a match's history keeps it."""

    turn: int  # the seat that moved, or CHANCE
    text: str
    state: Any  # after the step
    events: tuple[Event, ...]


def turn_of(game: Game, state: Any) -> int:
    """`game.turn(state)`. Raises `RulesError` unless that is a seat, CHANCE or OVER."""
    turn = game.turn(state)
    if turn in (CHANCE, OVER) or turn in range(game.players):
        return turn
    raise RulesError(
        f"turn() returned {quoted(turn)} for {quoted(state, 200)}. "
        f"Return a seat from 0 to {game.players - 1}, tw.CHANCE or tw.OVER."
    )


def checked_result(game: Game, result: Any) -> Result:
    """What `game.result` returned, if it makes sense."""
    if not isinstance(result, Result):
        raise RulesError(f"result() returned {quoted(result)}, not a tw.Result.")
    if not all(seat in range(game.players) for seat in result.winners):
        last = game.players - 1
        raise RulesError(f"The winners {result.winners} are not all seats from 0 to {last}.")
    if result.scores is not None and len(result.scores) != game.players:
        raise RulesError(f"There are {len(result.scores)} scores for {game.players} players.")
    if not all(isinstance(score, Real) for score in result.scores or ()):
        raise RulesError(f"The scores {quoted(result.scores)} are not all numbers.")
    return result


class Stepper:
    """Makes steps, and gathers what the rules say meanwhile."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._narrates_itself = bool(
            game_type(game).bases
        )  # our own rules explain all that they should
        self._events: list[Event] = []
        self._narrator = narrator(game, self._events)

    def __reduce__(self) -> tuple[Any, ...]:
        return Stepper, (self.game,)  # a copy needs a narrator of its own

    def step(self, state: Any, turn: int, value: Any) -> Step:
        """Apply a legal move, or at chance resolve an outcome."""
        self._events.clear()
        if turn == CHANCE:
            chance = as_chance(self.game.chance(state))
            text, after = chance.text(value), self._narrator.resolve(state, value)
        else:
            text, after = str(value), self._narrator.apply(state, value)
        if after is None:
            method = "resolve" if turn == CHANCE else "apply"
            raise RulesError(f"{method}() returned None. It must return the next state.")
        events = self._default_events(state, turn, value, text, after)
        if self._events:  # the rules' own words, which still carry an open throw for the table
            throw = dict(events[0].fields) if events and "dice" in events[0].fields else {}
            events = tuple(e._replace(fields=throw | dict(e.fields)) for e in self._events)
        kind = "chance" if turn == CHANCE else "move"  # of an event that names none
        return Step(turn, text, after, tuple(e._replace(kind=e.kind or kind) for e in events))

    def _default_events(
        self, state: Any, turn: int, value: Any, text: str, after: Any
    ) -> tuple[Event, ...]:
        """The narration of rules that say nothing. It gives away nothing that may be hidden."""
        if self._narrates_itself:
            return ()
        if has_secrets(self.game):
            return () if self._events else self._discreet_events(state, turn, value, after)
        if turn != CHANCE:
            return (_move_event(turn, value),)
        if not isinstance(self.game.chance(state), Dice):
            return (Event("Chance gives {outcome}.", {"outcome": text}),)
        if (seat := self.game.thrower(state)) is not None and seat >= 0:
            return (Event("{who} throws {dice}.", {"who": seat, "dice": value}),)
        return (Event("The throw is {dice}.", {"dice": value}),)

    def _discreet_events(self, state: Any, turn: int, value: Any, after: Any) -> tuple[Event, ...]:
        """In a game with secrets, only the mover is told the move. All hear what all could see."""
        seen = seen_step(self.game, turn, value, state, after)
        if turn == CHANCE:
            return (seen,) if seen else ()
        own = _move_event(turn, value)._replace(only=(turn,))
        if not seen:
            return (own._replace(otherwise="{who} moves.", kind=UNEXPLAINED),)
        if seen.fields["who"] != turn:
            return own, seen
        return (Event(seen.template, {**own.fields, **seen.fields}, own.only, seen.template),)


def _move_event(seat: int, move: Any) -> Event:
    return Event("{who}: {move}.", {"who": seat, "move": str(move)})
