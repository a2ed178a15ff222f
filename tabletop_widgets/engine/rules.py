"""`Game`: options, and seven small methods over immutable, hashable states."""

import copy
import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from random import Random
from typing import Any, ClassVar, Self, cast

from .chance import Dice
from .errors import RulesError, SetupError, listed, quoted, suggestion
from .events import Event
from .moves import find_move
from .options import Fixed, Option, described
from .visibility import Secret, filled, unseen, view_of


class Turn(IntEnum):
    """Whose turn it is when it is no seat's: `tw.CHANCE` at a throw or a draw, or `tw.OVER`.

    >>> tw.Match("goose", manual=True).turn == tw.CHANCE
    True
    """

    CHANCE = -1
    OVER = -2
    ANYONE = -3  # from `thrower`: the table waits until any person goes on

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


CHANCE: int = Turn.CHANCE
OVER: int = Turn.OVER
ANYONE: int = Turn.ANYONE


@dataclass(frozen=True)
class Result:
    """How a game ended: the seats that won, if any, and optionally a score for each seat.

    `ending` is "played", or "resigned", "agreed" or "unfinished" where the rules did not end it.

    >>> tw.Result(winners=(0,), scores=(3, 1)).winners
    (0,)
    """

    winners: tuple[int, ...] = ()
    scores: tuple[Any, ...] | None = None
    ending: str = "played"
    _is_lowest: bool = field(default=False, compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if type(self.winners) is not tuple:
            if not isinstance(self.winners, Iterable):
                raise RulesError(f"winners is a tuple of seats, such as ({quoted(self.winners)},).")
            object.__setattr__(self, "winners", tuple(self.winners))
        if self.scores is not None and type(self.scores) is not tuple:
            object.__setattr__(self, "scores", _by_seat(self.scores))

    @classmethod
    def highest(cls, scores: Sequence[Any]) -> "Result":
        """Those with the highest score share the win."""
        scores, best = _with_best(scores, max)
        return cls(tuple([s for s, score in enumerate(scores) if score == best]), scores)

    @classmethod
    def lowest(cls, scores: Sequence[Any]) -> "Result":
        """Those with the lowest score share the win."""
        scores, best = _with_best(scores, min)
        winners = tuple([s for s, score in enumerate(scores) if score == best])
        return cls(winners, scores, _is_lowest=True)


def _with_best(scores: Any, best_of: Callable[[Any], Any]) -> tuple[tuple[Any, ...], Any]:
    try:
        return (scores := _by_seat(scores)), best_of(scores)
    except (TypeError, ValueError):
        raise RulesError(f"scores has a number for each seat, not {quoted(scores)}.") from None


def _by_seat(scores: Any) -> tuple[Any, ...]:
    if type(scores) is tuple:
        return scores
    if not isinstance(scores, Iterable):
        raise RulesError(
            f"scores is a tuple with a number for each seat, such as ({quoted(scores)},)."
        )
    return tuple(scores[s] for s in sorted(scores)) if isinstance(scores, dict) else tuple(scores)


class _LowScoreWins:
    """Unless a user's game says, a few random games show whether it ends in `Result.lowest`."""

    def __get__(self, game: "Game | None", _owner: type) -> bool:
        from .rollout import random_states

        if game is None or in_box(type(game)):
            return False
        vars(game)["low_score_wins"] = False  # in case the rules ask meanwhile
        rng, steps = Random(0), 0
        for _ in range(30):
            *states, last = random_states(game, game.start(), rng, 20_000)
            if game.turn(last) == OVER and getattr(game.result(last), "_is_lowest", False):
                vars(game)["low_score_wins"] = True
            if game.low_score_wins or (steps := steps + len(states)) > 5000:
                break
        return game.low_score_wins


class Game:
    """The rules of a game. The table, the bots, the simulation and the odds all come from them.

    >>> class Nim(tw.Game):
    ...     players = 2
    ...     sticks = 5
    ...     def start(self): return (self.sticks, 0)
    ...     def turn(self, state): return state[1] if state[0] else tw.OVER
    ...     def moves(self, state): return [n for n in (1, 2) if n <= state[0]]
    ...     def apply(self, state, move): return (state[0] - move, 1 - state[1])
    ...     def result(self, state): return tw.Result(winners=(1 - state[1],))
    >>> tw.Match(Nim(sticks=1)).moves()
    [1]
    """

    id: ClassVar[str] = "game"
    title: ClassVar[str] = "Game"
    booklet_title: ClassVar[str] = ""
    summary: ClassVar[str] = ""  # one line for the lobby
    minutes: ClassVar[int] = 10
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}  # named sets of options

    players: int = 2
    player_counts: ClassVar[Sequence[int]] = ()  # left empty, only `players`
    can_draw: ClassVar[bool] = False  # may the players agree a draw?
    notation: ClassVar[str] = ""  # the suffix of files that other programs share, such as ".pdn"
    low_score_wins = cast(bool, _LowScoreWins())

    hidden: ClassVar[Mapping[str, Secret]] = {}  # the fields of a state that not all may see
    pack: Sequence[Any] = ()  # every card in play, for imagining the hidden ones
    # The field that holds each seat's score, if play only adds to it and only `result` reads it.
    tally: str | None = None

    telling = False  # True where `say` is heard, so that rules can skip costly narration
    _declared: ClassVar[dict[str, Option]] = {}

    def __init_subclass__(cls) -> None:
        if "id" not in vars(cls):
            cls.id = cls.__name__
        if "title" not in vars(cls):
            cls.title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__)
        cls._declared = _options_of(cls)

    def __init__(self, players: int | None = None, **options: Any) -> None:
        self.players = self._player_count(type(self).players if players is None else players)
        for name, value in options.items():
            setattr(self, name, self._option(name).accept(name, value))
        self.prepare()

    def prepare(self) -> None:
        """Refuse options that clash, and work out whatever follows from them."""

    def start(self) -> Any:
        """The first state."""
        raise self._missing("start(self)", "the first state")

    def turn(self, state: Any) -> int:
        """The seat to move, or CHANCE, or OVER."""
        raise self._missing("turn(self, state)", "a seat, tw.CHANCE or tw.OVER")

    def moves(self, state: Any) -> Sequence[Any]:
        """The legal moves, each with a `str` of its own."""
        raise self._missing("moves(self, state)", "the legal moves")

    def apply(self, state: Any, move: Any) -> Any:
        """The state after a legal move."""
        raise self._missing("apply(self, state, move)", "the state after a move")

    def chance(self, state: Any) -> Any:
        """What may happen next, such as `Dice(2)`."""
        raise self._missing("chance(self, state)", "tw.Dice(...) or tw.Draw(...)")

    def resolve(self, state: Any, outcome: Any) -> Any:
        """The state after a chance outcome."""
        raise self._missing("resolve(self, state, outcome)", "the state after a throw or draw")

    def result(self, state: Any) -> Result:
        """Who won a finished game."""
        raise self._missing("result(self, state)", "a tw.Result")

    def say(self, template: str, /, **fields: Any) -> None:
        """Explain part of a step, from `apply` or `resolve`. Nobody listens during a search.

        `only=seat` with `otherwise=template` keeps it from the other seats; `fades=template` is
        what the log keeps after the next step; `reveals=True` names a hidden card on purpose.
        """

    def thrower(self, state: Any) -> int | None:
        """At chance: the seat whose throw a table waits for, ANYONE, or None to go straight on."""
        if not isinstance(self.chance(state), Dice):
            return None
        for name in ("seat", "player", "turn", "who"):
            if type(seat := getattr(state, name, None)) is int and 0 <= seat < self.players:
                return seat
        return ANYONE

    def parse(self, state: Any, text: str) -> Any:
        """The legal move that the text names."""
        return find_move(list(self.moves(state)), text, lambda words: self.why_not(state, words))

    def why_not(self, view: Any, text: str) -> str | None:
        """The rule that forbids a move, given in lower case. It reads only what the mover sees."""
        return None

    def view(self, state: Any, seat: int | None) -> Any:
        """What a seat, or an onlooker (None), sees of a state."""
        return view_of(self.hidden, state, seat)

    def simplest(self, state: Any) -> Any:
        """One state to stand for all that have this one's future. It keeps exact odds small."""
        return state

    def imagine(self, view: Any, rng: Random) -> Any:
        """A random state that would look like this view."""
        if not self.hidden:
            return view
        return filled(self.hidden, view, unseen(self.hidden, self.pack, view), rng)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win together."""
        return tuple((seat,) for seat in range(self.players))

    @property
    def options(self) -> dict[str, Any]:
        """The house rules in force."""
        return {name: getattr(self, name) for name in self._settings()}

    def with_options(self, players: int | None = None, **options: Any) -> Self:
        """The same game, with other players or house rules."""
        players = self.players if players is None else self._player_count(players)
        options = {name: self._option(name).accept(name, v) for name, v in options.items()}
        if players == self.players and self.options | options == self.options:
            return self
        if type(self).__init__ is Game.__init__:
            return type(self)(players, **self.options | options)
        return self._rebuilt(options | ({} if players == self.players else {"players": players}))

    def _rebuilt(self, changes: dict[str, Any]) -> Self:
        """Through a constructor of the game's own, since that may work things out from them."""
        parameters = inspect.signature(type(self)).parameters.values()
        named = [p.name for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
        takes_all = any(p.kind == p.VAR_KEYWORD for p in parameters)
        known = {name: getattr(self, name) for name in named if hasattr(self, name)}
        kept = self.options | {"players": self.players}
        changes = {name: value for name, value in changes.items() if value != kept[name]}
        if len(known) < len(named) or not (takes_all or changes.keys() <= known.keys()):
            raise SetupError(
                f"{self.title} has a constructor of its own, so make it with {listed(changes)} "
                f"as wanted: {listed(map(quoted, changes.values()))}."
            )
        return type(self)(**(kept if takes_all else {}) | known | changes)

    def _settings(self) -> dict[str, Option]:
        """The declared options, and the plain values that a constructor of its own has stored."""
        if type(self).__init__ is Game.__init__:
            return self._declared
        names = inspect.signature(type(self)).parameters.keys() - {"players"}
        plain = {k: v for k, v in vars(self).items() if isinstance(v, int | float | str)}
        return {k: Option(v, k) for k, v in plain.items() if k in names} | self._declared

    def __repr__(self) -> str:
        rules = {k: v for k, v in self.options.items() if v != getattr(type(self), k, None)}
        shown = ", ".join(f"{k}={v!r}" for k, v in ({"players": self.players} | rules).items())
        return f"{type(self).__name__}({shown})"

    def _player_count(self, players: Any) -> int:
        counts = self.player_counts or (self.players,)
        try:
            return int(Option(0, "", counts).accept("players", players))
        except SetupError:
            raise SetupError(
                f"{self.title} cannot be played with players={quoted(players)}: "
                f"give {described(counts)}."
            ) from None

    def _option(self, name: str) -> Option:
        if name in (settings := self._settings()):
            return settings[name]
        known = f"Its options are {listed(settings)}." if settings else "It has none."
        near = suggestion(name, [*settings, "players"])
        raise SetupError(f"{self.title} has no option {quoted(name)}.{near} {known}")

    def _missing(self, method: str, returns: str) -> RulesError:
        return RulesError(f"{self.title} needs a method {method} that returns {returns}.")


def _options_of(cls: type[Game]) -> dict[str, Option]:
    """Collect a class's options, and leave each one's default in its place."""
    declared: dict[str, Option] = {}
    for base in reversed(cls.__bases__):
        declared |= getattr(base, "_declared", {})
    # In a user's game a plain `target = 100` is an option too.
    plain = () if in_box(cls) else (int, float, str)
    for name, value in list(vars(cls).items()):
        if isinstance(value, Option):
            declared[name] = value
            setattr(cls, name, value.default)
        elif isinstance(value, Fixed):
            declared.pop(name, None)
            setattr(cls, name, value.value)
        elif name in declared:
            declared[name] = replace(declared[name], default=value)
        elif isinstance(value, plain) and name[0].islower() and not hasattr(Game, name):
            declared[name] = Option(value, name.replace("_", " ").capitalize())
    return declared


def in_box(cls: type[Game]) -> bool:
    return cls.__module__.startswith("tabletop_widgets.")


def narrator(game: Game, events: list[Event]) -> Game:
    """A copy of the game whose `say` adds to the list."""

    def say(
        template: str,
        /,
        only: int | Iterable[int] | None = None,
        otherwise: str = "",
        fades: str = "",
        reveals: bool = False,
        **fields: Any,
    ) -> None:
        seats = None if only is None else (only,) if isinstance(only, int) else tuple(only)
        events.append(Event(template, fields, seats, otherwise, fades, reveals))

    teller = copy.copy(game)
    vars(teller).update(say=say, telling=True)
    return teller


def has_secrets(game: Game) -> bool:
    return bool(game.hidden) or type(game).view is not Game.view


CANNOT_IMAGINE = "it needs a `pack`, or an `among` for each hidden field, to say what may be hidden"


def can_imagine(game: Game) -> bool:
    """Does it say enough for what is hidden to be dealt at random?"""
    if type(game).imagine is not Game.imagine or not has_secrets(game):
        return True
    return bool(game.hidden) and bool(game.pack or all(z.among for z in game.hidden.values()))


def imagined(game: Game, view: Any, rng: Random) -> Any:
    """`game.imagine`, but never a deal in which the seat to move would have been passed over."""
    for _ in range(1000):
        if game.turn(state := game.imagine(view, rng)) < 0 or state is view or game.moves(state):
            return state
    raise RulesError("No deal of the hidden cards gives the seat to move a legal move.")


def team_of(game: Game, seat: int) -> tuple[int, ...]:
    return next(team for team in game.teams if seat in team)


def lost_by(game: Game, seat: int, ending: str = "played") -> Result:
    """A seat resigns or forfeits, and all its rivals win."""
    rivals = (other for other in range(game.players) if other not in team_of(game, seat))
    return Result(tuple(rivals), None, ending)


def shares(game: Game, result: Result) -> list[tuple[int, int]]:
    """Each seat's part of the win, as (1 or 0, sides that won): rivals split it, partners don't."""
    sides = sum(any(seat in result.winners for seat in team) for team in game.teams) or 1
    return [(int(seat in result.winners), sides) for seat in range(game.players)]
