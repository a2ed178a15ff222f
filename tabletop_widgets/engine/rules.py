"""`Game`: options, and seven small methods over immutable, hashable states."""

import copy
import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from math import floor
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, cast

from tabletop_widgets.i18n import joined, listed, tr

from .chance import Dice
from .errors import RulesError, SetupError, quoted, suggestion
from .events import Event
from .gametype import GameType, Structure, game_type, infer
from .moves import find_move
from .options import Option, described
from .result import Result
from .rollout import legal_moves, rollout
from .survey import Survey, survey
from .turns import ANYONE, OVER
from .visibility import Secret, fill_hidden, view_of

if TYPE_CHECKING:  # with defaults, so that a plain `Game` is any game
    from typing_extensions import TypeVar

    StateT = TypeVar("StateT", default=Any)
    MoveT = TypeVar("MoveT", default=Any)
else:
    from typing import TypeVar

    StateT, MoveT = TypeVar("StateT"), TypeVar("MoveT")


class _LowScoreWins:
    """The default of `Game.low_score_wins`: whether random games end in `Result.lowest`."""

    def __get__(self, game: "Game | None", _owner: type) -> bool:
        if game is None or game_type(game).in_box:
            return False
        vars(game)["low_score_wins"] = False  # in case the rules ask meanwhile
        rng, steps = Random(0), 0
        for _ in range(30):
            *states, (turn, last) = rollout(game, game.start(), rng, 20_000)
            if turn == OVER and getattr(game.result(last), "low_score_wins", False):
                vars(game)["low_score_wins"] = True
            if game.low_score_wins or (steps := steps + len(states)) > 5000:
                break
        return game.low_score_wins


def _title_of(cls: type["Game"]) -> str:
    """A class's name in words; or its parent's title, if it only adds a table or a policy."""
    own = {name for name in vars(cls) if not name.startswith("__")} - {"id"}
    added = own & {"draw_table", "rollout_policy"}
    is_variant = any(hasattr(base, name) for base in cls.__bases__ for name in own - added)
    if added and not is_variant and cls.title != Game.title:
        return cls.title
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.__name__)
    return re.sub(r"(?<= )(And|Or|Of|In|On|To|The)(?= )", lambda small: small[0].lower(), words)


def _check_hidden(hidden: Any) -> None:
    zones = hidden.values() if isinstance(hidden, Mapping) else [hidden]
    if hidden and not hasattr(hidden, "__get__") and not all(isinstance(z, Secret) for z in zones):
        raise RulesError(
            "`hidden` is a dict from a field's name to who may see it, such as "
            f'{{"hands": tw.Private(), "stock": tw.Secret()}}, and not {quoted(hidden)}.'
        )


class Game(Generic[StateT, MoveT]):
    """The rules of a game. The table, the bots, the simulation and the odds all come from them.

    For a type checker, subclass `tw.Game[State, Move]`.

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
    notation: ClassVar[str] = ""  # the suffix of a kind of file that other programs share
    low_score_wins = cast(bool, _LowScoreWins())

    hidden: ClassVar[Mapping[str, Secret]] = {}  # the fields of a state that not all may see
    pack: Sequence[Any] = ()  # every card in play, for imagining the hidden ones
    # The field that holds each seat's score, if play only adds to it and only `result` reads it.
    tally: str | None = None

    telling = False  # True where `say` is heard, so that rules can skip costly narration
    __game_type__: ClassVar[GameType]
    _switched_off: tuple[str, ...] = ()  # the switches that are off only because of other options

    def __init_subclass__(cls, structure: Structure | None = None) -> None:
        super().__init_subclass__()
        _check_hidden(vars(cls).get("hidden"))
        if "id" not in vars(cls):
            cls.id = cls.__name__
        if "title" not in vars(cls):
            cls.title = _title_of(cls)
        cls.__game_type__ = infer(cls, Game, structure)
        if game_type(cls).in_box:
            cls.title, cls.summary = tr(cls.title), tr(cls.summary)

    def __init__(self, players: int | None = None, **options: Any) -> None:
        self.players = self._player_count(type(self).players if players is None else players)
        for name, value in options.items():
            option = option_of(self, name)
            if not (option.unless and value is None):
                setattr(self, name, option.accept(name, value))
        for name, option in game_type(self).options.items():
            if option.unless and options.get(name) is None and option.unless(self):
                setattr(self, name, False)
                self._switched_off += (name,)
        self.prepare()

    def prepare(self) -> None:
        """Refuse options that clash, and work out whatever follows from them."""

    def start(self) -> StateT:
        """The first state."""
        raise self._missing("start(self)", "the first state")

    def turn(self, state: StateT) -> int:
        """The seat to move, or CHANCE, or OVER."""
        raise self._missing("turn(self, state)", "a seat, tw.CHANCE or tw.OVER")

    def moves(self, state: StateT) -> Sequence[MoveT]:
        """The legal moves, each with a `str` of its own."""
        raise self._missing("moves(self, state)", "the legal moves")

    def apply(self, state: StateT, move: MoveT) -> StateT:
        """The state after a legal move."""
        raise self._missing("apply(self, state, move)", "the state after a move")

    def chance(self, state: StateT) -> Any:
        """What may happen next, such as `Dice(2)`."""
        raise self._missing("chance(self, state)", "tw.Dice(...) or tw.Draw(...)")

    def resolve(self, state: StateT, outcome: Any) -> StateT:
        """The state after a chance outcome."""
        raise self._missing("resolve(self, state, outcome)", "the state after a throw or draw")

    def result(self, state: StateT) -> Result:
        """Who won a finished game."""
        raise self._missing("result(self, state)", "a tw.Result")

    def say(self, template: str, /, **fields: Any) -> None:
        """Explain part of a step, from `apply` or `resolve`. Nobody listens during a search.

        `only=seat` with `otherwise=template` keeps it from the other seats; `fades=template` is
        what the log keeps after the next step; `reveals=True` names a hidden card on purpose.
        `kind=` is how a bot knows the event, and every seat that hears of it is told that.
        """

    def thrower(self, state: StateT) -> int | None:
        """At chance: the seat whose throw a table waits for, ANYONE, or None to go straight on."""
        if not isinstance(self.chance(state), Dice):
            return None
        for name in ("seat", "player", "turn", "who"):
            if type(seat := getattr(state, name, None)) is int and 0 <= seat < self.players:
                return seat
        return ANYONE

    def parse(self, state: StateT, text: str) -> MoveT:
        """The legal move that the text names."""
        return find_move(list(self.moves(state)), text, lambda words: self.why_not(state, words))

    def why_not(self, view: StateT, text: str) -> str | None:
        """The rule that forbids a move, given in lower case. It reads only what the mover sees."""
        return None

    def view(self, state: StateT, seat: int | None) -> StateT:
        """What a seat, or an onlooker (None), sees of a state."""
        return view_of(self.hidden, self.pack, state, seat)

    def simplest(self, state: StateT) -> StateT:
        """One state to stand for all that have this one's future. It keeps exact odds small."""
        return state

    def _uniform_move(self, state: StateT, rng: Random) -> MoveT:
        """A legal move, with each as likely. A game may find one faster than by listing them."""
        moves = legal_moves(self, state)
        move: MoveT = moves[floor(rng.random() * len(moves))]
        return move

    def imagine(self, view: StateT, rng: Random) -> StateT:
        """A determinization: a random state that would look like this view."""
        if not self.hidden:
            return view
        return fill_hidden(survey_of(self).hidden, view, hidden_pool(self, view), rng)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that win together."""
        return tuple((seat,) for seat in range(self.players))

    @property
    def options(self) -> dict[str, Any]:
        """The house rules in force."""
        return {name: getattr(self, name) for name in settings_of(self)}

    def with_options(self, players: int | None = None, **options: Any) -> Self:
        """The same game, with other players or house rules."""
        players = self.players if players is None else self._player_count(players)
        options = {name: option_of(self, name).accept(name, v) for name, v in options.items()}
        settings = as_asked(self)
        if players == self.players and settings | options == settings:
            return self
        if not game_type(self).has_own_constructor:
            return type(self)(players, **asked_for(self) | options)
        return self._rebuilt(options | ({} if players == self.players else {"players": players}))

    def _rebuilt(self, changes: dict[str, Any]) -> Self:
        """A changed copy, made by the game's own constructor, which may derive other values."""
        parameters = inspect.signature(type(self)).parameters.values()
        named = [p.name for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
        takes_all = any(p.kind == p.VAR_KEYWORD for p in parameters)
        known = {name: getattr(self, name) for name in named if hasattr(self, name)}
        kept = as_asked(self) | {"players": self.players}
        changes = {name: value for name, value in changes.items() if value != kept[name]}
        if len(known) < len(named) or not (takes_all or changes.keys() <= known.keys()):
            raise SetupError(
                f"{self.title} has a constructor of its own, so make it with {listed(changes)} "
                f"as wanted: {listed(map(quoted, changes.values()))}."
            )
        return type(self)(**(kept if takes_all else {}) | known | changes)

    def __repr__(self) -> str:
        rules = {k: v for k, v in self.options.items() if v != getattr(type(self), k, None)}
        shown = ", ".join(f"{k}={v!r}" for k, v in ({"players": self.players} | rules).items())
        return f"{type(self).__name__}({shown})"

    def _player_count(self, players: Any) -> int:
        counts = self.player_counts or (self.players,)
        try:
            return int(Option(0, "", counts).accept("players", players))
        except SetupError:
            fields = {"players": quoted(players), "counts": described(counts)}
            raise SetupError(
                tr(
                    "{game} cannot be played with players={players}: give {counts}.",
                    game=self.title,
                    **fields,
                )
            ) from None

    def _missing(self, method: str, returns: str) -> RulesError:
        return RulesError(f"{self.title} needs a method {method} that returns {returns}.")


Game.__game_type__ = infer(Game, Game, None)


def settings_of(game: Game) -> Mapping[str, Option]:
    """The declared options, and the plain values that a constructor of its own has stored."""
    if not (kind := game_type(game)).has_own_constructor:
        return kind.options
    names = inspect.signature(type(game)).parameters.keys() - {"players"}
    plain = {k: v for k, v in vars(game).items() if isinstance(v, int | float | str)}
    return {**{k: Option(v, k) for k, v in plain.items() if k in names}, **kind.options}


def asked_for(game: Game) -> dict[str, Any]:
    """The options that were given, and not left to their defaults."""
    given = vars(game).keys() - vars(game).get("_switched_off", ())
    return {name: value for name, value in game.options.items() if name in given}


def as_asked(game: Game) -> dict[str, Any]:
    """Every option, with None for a switch that was left to follow the others."""
    following = {name: None for name, option in game_type(game).options.items() if option.unless}
    return game.options | following | asked_for(game)


def option_of(game: Game, name: str) -> Option:
    """The option of this name. Raises `SetupError` if the game has none such."""
    if name in (settings := settings_of(game)):
        return settings[name]
    known = f"Its options are {listed(settings)}." if settings else "It has none."
    near = suggestion(name, [*settings, "players"])
    raise SetupError(joined([f"{game.title} has no option {quoted(name)}.", near, known]))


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
        # A template may have a field of that name, and then it may be a secret.
        kind = "" if "{kind" in template else fields.get("kind", "")
        events.append(Event(template, fields, seats, otherwise, fades, reveals, kind))

    teller = copy.copy(game)
    vars(teller).update(say=say, telling=True)
    return teller


def has_secrets(game: Game) -> bool:
    """Is any part of a state hidden from some seat?"""
    return bool(game.hidden) or game_type(game).has_own_view


def survey_of(game: Game) -> Survey:
    """How a game with hidden fields keeps its cards. Ours are as they are declared."""
    if (found := vars(game).get("_survey")) is None:
        found = Survey(game.hidden) if game_type(game).bases else survey(game)
        vars(game)["_survey"] = found
    return found


def hidden_pool(game: Game, view: Any) -> list[Any]:
    """The cards that may lie in a view's hidden places."""
    return survey_of(game).unseen(game.pack, view)


CANNOT_DETERMINIZE = tr(
    "it needs a `pack`, or an `among` for each hidden field, to say what may be hidden"
)


def can_determinize(game: Game) -> bool:
    """Does it say enough for what is hidden to be dealt at random?"""
    if game_type(game).has_own_imagine or not has_secrets(game):
        return True
    return bool(game.hidden) and bool(game.pack or all(z.among for z in game.hidden.values()))


def determinized(game: Game, view: Any, rng: Random) -> Any:
    """A random state that looks like this view, and in which the seat to move has a move."""
    for _ in range(1000):
        if game.turn(state := game.imagine(view, rng)) < 0 or state is view or game.moves(state):
            return state
    raise RulesError("No deal of the hidden cards gives the seat to move a legal move.")


def team_of(game: Game, seat: int) -> tuple[int, ...]:
    """The seats that win together with this one, itself included."""
    return next(team for team in game.teams if seat in team)


def lost_by(game: Game, seat: int, ending: str = "played") -> Result:
    """The result when a seat resigns or forfeits: all its rivals win."""
    rivals = (other for other in range(game.players) if other not in team_of(game, seat))
    return Result(tuple(rivals), None, ending)


def shares(game: Game, result: Result) -> list[tuple[int, int]]:
    """Each seat's part of the win, as (1 or 0, sides that won): rivals split it, partners don't."""
    sides = sum(any(seat in result.winners for seat in team) for team in game.teams) or 1
    return [(int(seat in result.winners), sides) for seat in range(game.players)]
