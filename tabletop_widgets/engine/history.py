"""`History`: the steps of one game so far, and what each seat may know of them."""

from random import Random
from typing import Any

from .chance import Chance, as_chance
from .errors import (
    IllegalMove,
    MalformedMove,
    MoveError,
    quoted,
)
from .events import Event
from .moves import MAX_TEXT, THROW
from .options import whole_number
from .rules import CHANCE, OVER, Game, Result, lost_by
from .seats import Player, Seat
from .steps import Step, Stepper, checked_result, turn_of

MAX_LISTED = 2000  # outcomes that a manual match lists as moves


class History:
    """The part of a `Match` that only keeps the record. It makes no step of its own accord."""

    def __init__(
        self, game: Game, players: tuple[Player, ...], seed: int, manual: bool, step_limit: int
    ) -> None:
        self.game, self.players, self.seed = game, players, seed
        self.manual, self.step_limit = manual, step_limit
        self._stepper = Stepper(game)
        self._start = game.start()
        self._steps: list[Step] = []
        self._throws = 0
        self._ending: tuple[str, int | None] | None = None
        self._heard: dict[int, tuple[int, list[Event]]] = {}  # by seat: steps read, their events

    @property
    def state(self) -> Any:
        """The whole position, hidden cards included."""
        return self._state_at(len(self._steps))

    @property
    def turn(self) -> int:
        """The seat to move, or CHANCE, or OVER."""
        if self._ending or len(self._steps) >= self.step_limit:
            return OVER
        return turn_of(self.game, self.state)

    @property
    def result(self) -> Result | None:
        """How it ended; None until then."""
        if self._ending:
            ending, seat = self._ending
            return Result(ending=ending) if seat is None else lost_by(self.game, seat, ending)
        if self.game.turn(self.state) == OVER:
            return checked_result(self.game, self.game.result(self.state))
        return Result(ending="unfinished") if self.turn == OVER else None

    @property
    def steps(self) -> list[str]:
        """Every move and chance outcome so far, as text."""
        return [step.text for step in self._steps]

    def moves(self) -> list[Any]:
        """What `play` accepts now: moves, a manual match's outcomes if few, or "throw"."""
        if (turn := self.turn) != CHANCE:
            return [] if turn == OVER else list(self.game.moves(self.state))
        chance = self._chance()
        if self.manual and chance.size() <= MAX_LISTED:
            return [chance.text(outcome) for outcome, _ in chance.outcomes()]
        return [THROW]

    def view(self, seat: int | None = None) -> Any:
        """The position as a seat sees it; by default, as an onlooker does."""
        return self.game.view(self.state, self._seat_or_none(seat))

    def log(self, seat: int | None = None) -> list[str]:
        """The story so far, as a seat knows it; by default, as an onlooker does."""
        seat = self._seat_or_none(seat)
        return [line for index in range(len(self._steps)) for line in self._lines(index, seat)]

    def _state_at(self, index: int) -> Any:
        return self._steps[index - 1].state if index else self._start

    def _chance(self) -> Chance:
        return as_chance(self.game.chance(self.state))

    def _rng(self, purpose: str, index: int) -> Random:
        """Dice that depend only on the seed and their place, so that an undo cannot reroll them."""
        return Random(f"{self.seed}/{purpose}/{index}")

    def _luck(self) -> Any:
        return self._chance().sample(self._rng("chance", self._throws))

    def _seat_or_none(self, seat: Any) -> int | None:
        return None if seat is None else whole_number("seat", seat, range(self.game.players))

    def _must_be_open(self) -> None:
        if self.turn == OVER:
            raise IllegalMove("The game is over.")

    def _read(self, move: Any) -> Any:
        """The legal move or the outcome that was meant."""
        self._must_be_open()
        if isinstance(move, str) and len(move) > MAX_TEXT:
            raise MalformedMove(f"A move has at most {MAX_TEXT} characters.")
        if self.turn == CHANCE:
            return self._read_outcome(move)
        if isinstance(move, str):
            return self.game.parse(self.state, move)
        for legal in self.game.moves(self.state):
            if type(move) is type(legal) and legal == move:
                return legal
        if move is None or isinstance(move, bytes | dict | set):
            raise MalformedMove(f"{quoted(move)} is not a move. Give one of match.moves().")
        return self.game.parse(self.state, _text(move))

    def _read_outcome(self, given: Any) -> Any:
        if isinstance(given, str) and given.strip().casefold() == THROW:
            return self._luck()
        if not self.manual:
            raise IllegalMove(f"Chance comes next: play {THROW!r}, not {quoted(given)}.")
        return self._chance().parse(_text(given))

    def _add(self, value: Any) -> None:
        step = self._stepper.step(self.state, self.turn, value)
        turn_of(self.game, step.state)
        self._steps.append(step)
        self._throws += step.turn == CHANCE

    def _rewind(self, index: int) -> None:
        self._throws -= sum(step.turn == CHANCE for step in self._steps[index:])
        del self._steps[index:]
        self._ending = None
        self._heard.clear()

    def _seat(self, number: int, deadline: float | None = None) -> Seat:
        read, events = self._heard.get(number, (0, []))
        for step in self._steps[read:]:
            events += filter(None, (event.seen_by(number) for event in step.events))
        self._heard[number] = len(self._steps), events
        view, rng = self.game.view(self.state, number), self._rng("bot", len(self._steps))
        # The bots' dice are cut off from the seed, which would foretell the deal.
        own = Random(rng.getrandbits(64))
        return Seat(self.game, number, view, tuple(self.moves()), tuple(events), own, deadline)

    def _events(self, index: int, seat: int | None) -> list[Event]:
        """What a seat can still read of one step."""
        seen = filter(None, (event.seen_by(seat) for event in self._steps[index].events))
        return list(seen) if index == len(self._steps) - 1 else [event.faded() for event in seen]

    def _lines(self, index: int, seat: int | None) -> list[str]:
        names = [player.name for player in self.players]
        return [event.text(names) for event in self._events(index, seat)]


def _text(value: Any) -> str:
    try:
        return " ".join(map(_text, value)) if type(value) in (tuple, list) else str(value)
    except (ValueError, RecursionError):
        raise MoveError(f"{quoted(value)} is not a move.") from None
