"""`History`: the steps of one game so far, and what each seat may know of them."""

from functools import partial
from random import Random
from typing import Any, NamedTuple, cast

from tabletop_widgets.i18n import translated

from .chance import Chance, as_chance
from .errors import IllegalMove, language_of
from .events import Event
from .gametype import game_type
from .memory import Memory, can_remember, uses_memory
from .moves import THROW, MoveList, MoveTuple, is_throw, with_texts
from .options import whole_number
from .race import Race
from .result import Result
from .rules import Game, lost_by
from .seats import Player, Seat
from .steps import Step, checked_result, turn_of
from .turns import ANYONE, CHANCE, OVER

MAX_LISTED = 2000  # outcomes that a manual match lists as moves


class Ending(NamedTuple):
    """How players ended a game that the rules had not."""

    how: str  # "resigned" or "agreed"
    seat: int | None  # who resigned


class History:
    """The part of a `Match` that can only be read.

    `history` lists its steps, each with the `turn` that made it, its `text`, the `state` after it
    and its `events`. Like `state`, it holds the hidden cards too.
    """

    def __init__(
        self,
        game: Game,
        players: tuple[Player, ...],
        seed: int,
        manual: bool,
        paced: bool,
        step_limit: int,
    ) -> None:
        self.game, self.players, self.seed = game, players, seed
        self.manual, self.paced, self.step_limit = manual, paced, step_limit
        self.history: list[Step] = []
        self.ending: Ending | None = None
        self._start = game.start()
        self._events_by_seat: dict[int, tuple[int, list[Event]]] = {}  # steps read, and events
        self._memories: dict[tuple[int | None, int], tuple[Step, Memory]] = {}  # copies share it

    @property
    def state(self) -> Any:
        """The whole position, hidden cards included."""
        return self.history[-1].state if self.history else self._start

    @property
    def turn(self) -> int:
        """The seat to move, or CHANCE, or OVER."""
        if self.ending or len(self.history) >= self.step_limit:
            return OVER
        return turn_of(self.game, self.state)

    @property
    def result(self) -> Result | None:
        """How the game ended, or None until it has."""
        if self.ending:
            how, seat = self.ending
            return Result(ending=how) if seat is None else lost_by(self.game, seat, how)
        if self.game.turn(self.state) == OVER:
            return checked_result(self.game, self.game.result(self.state))
        return Result(ending="unfinished") if self.turn == OVER else None

    @property
    def steps(self) -> list[str]:
        """Every move and chance outcome so far, as text."""
        return [step.text for step in self.history]

    def moves(self) -> list[Any]:
        """What `play` accepts now: moves, a manual match's outcomes if few, or "throw".

        `text in match.moves()` is true for any text that can be played.

        >>> "keep" in tw.Match("yams").moves()
        True
        """
        if self.turn == OVER:
            return []
        if self.turn != CHANCE:
            moves, parse = self.game.moves(self.state), partial(self.game.parse, self.state)
        else:
            chance = self.chance() if self.manual else None
            moves, parse = [THROW], partial(_outcome_text, chance)
            if chance is not None and chance.size() <= MAX_LISTED:
                moves = [chance.text(outcome) for outcome, _ in chance.outcomes()]
        return cast(list[Any], with_texts(MoveList, moves, parse))

    def chance(self) -> Chance:
        """What may happen next, where the turn is CHANCE."""
        return as_chance(self.game.chance(self.state))

    def view(self, seat: int | None = None) -> Any:
        """The position as a seat sees it; by default, as an onlooker does."""
        return self.game.view(self.state, self._checked(seat))

    def recalled(self, seat: int | None, steps: int) -> Any:
        """A seat's view after so many steps, with the hidden cards that it knows face up."""
        if not can_remember(self.game):
            return self.game.view(self.state_at(steps), seat)
        memory = Memory.at(self.game, seat, self._start)
        for step in self.history[:steps]:
            known = self._memories.get(key := (seat, id(step)))
            if not known or known[0] is not step:
                known = self._memories[key] = step, memory.after(step.state)
            memory = known[1]
        return memory.recalled

    def log(self, seat: int | None = None, *, language: str = "en") -> list[str]:
        """The story so far, as a seat knows it; by default, as an onlooker does."""
        seat, names = self._checked(seat), [player.name for player in self.players]
        events = (event for step in range(len(self.history)) for event in self.events(step, seat))
        wanted = language_of(language)
        return [translated(event.text(names), wanted) for event in events]

    def state_at(self, steps: int) -> Any:
        """The position after so many steps."""
        return self.history[steps - 1].state if steps else self._start

    def events(self, step: int, seat: int | None = None) -> list[Event]:
        """What a seat can still read of one step, counted from 0."""
        seen = filter(None, (event.seen_by(seat) for event in self.history[step].events))
        return list(seen) if step == len(self.history) - 1 else [event.faded() for event in seen]

    def seat(self, number: int, deadline: float | None = None) -> Seat:
        """All that a strategy in this seat would be given now."""
        read, events = self._events_by_seat.get(number, (0, []))
        for step in self.history[read:]:
            events += filter(None, (event.seen_by(number) for event in step.events))
        self._events_by_seat[number] = len(self.history), events
        # The bots' dice are cut off from the seed, which would foretell the deal.
        rng = Random(Random(f"{self.seed}/bot/{len(self.history)}").getrandbits(64))
        view, moves = self.view(number), ()
        if self.turn == number:
            parse = partial(self.game.parse, view)
            moves = with_texts(MoveTuple, self.game.moves(self.state), parse)
        remembers = uses_memory(self.game, self.players[number].strategy)
        recalled = self.recalled(number, len(self.history)) if remembers else None
        return Seat(self.game, number, view, moves, tuple(events), rng, deadline, recalled)

    @property
    def actor(self) -> int | None:
        """Who moves or throws next: a seat, ANYONE, or None at the end and where nobody need."""
        return None if self.turn == OVER else self._actor_at(len(self.history))

    @property
    def is_automatic(self) -> bool:
        """Is the next step one that no person makes?"""
        return self.turn != OVER and not self._is_person(self.actor)

    @property
    def last_decision(self) -> int | None:
        """The number of steps before the last one that a person made."""
        steps = reversed(range(len(self.history)))
        return next((index for index in steps if self._is_person(self._actor_at(index))), None)

    def _actor_at(self, index: int) -> int | None:
        state = self.state_at(index)
        if (turn := self.game.turn(state)) != CHANCE:
            return turn
        if not (self.paced or self.manual):
            return None
        seat = self.game.thrower(state)
        if self.manual:
            return seat if seat is not None and self._is_person(seat) else ANYONE
        if isinstance(self.game.chance(state), Race):
            return ANYONE
        # Without a `thrower` of its own, a game's "roll" move should not need a second click.
        mover = self.history[index - 1].turn if index else CHANCE
        if not game_type(self.game).has_own_thrower and mover != CHANCE and seat in (mover, ANYONE):
            return None
        return seat

    def _is_person(self, seat: int | None) -> bool:
        if seat == ANYONE:
            return self.manual or not all(player.is_bot for player in self.players)
        return seat is not None and not self.players[seat].is_bot

    def _checked(self, seat: Any) -> int | None:
        return None if seat is None else whole_number("seat", seat, range(self.game.players))


def _outcome_text(chance: Chance | None, text: str) -> str:
    """A step of chance in its usual spelling. Only a manual match has a `chance` to name one of."""
    if is_throw(text):
        return THROW
    if chance is None:
        raise IllegalMove(text)
    return chance.text(chance.parse(text))
