"""Who sits at a table, and what a strategy is allowed to know."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Generic

from tabletop_widgets.i18n import Message, joined, listed, tr

from .errors import (
    MoveError,
    PolicyError,
    SetupError,
    StrategyError,
    authors_frame,
    quoted,
    suggestion,
)
from .events import Event
from .moves import MoveTuple, with_texts
from .rollout import Choose, legal_moves
from .rules import Game, MoveT, StateT

LEVELS = ("random", "casual", "strong")
MAX_NAME = 60


@dataclass(slots=True)
class Seat(Generic[StateT, MoveT]):
    """All that a strategy is given: what its seat can know, and nothing else."""

    game: Game[StateT, MoveT]
    number: int
    view: StateT
    moves: Sequence[MoveT]
    events: Sequence[Event]
    rng: Random
    deadline: float | None = None  # on `time.monotonic`'s clock, at a table only
    recalled: Any = None  # for our own bots: the view, with the cards that it remembers face up


Policy = Callable[[Seat], Any]


class BotPlugins:
    """How the bot of each of the `LEVELS` is found. `wiring.py` sets it."""

    policy: Callable[[str], Policy]


plugins = BotPlugins()


@dataclass(frozen=True)
class Player:
    """A person, or with a strategy, a bot."""

    name: str
    strategy: str | Policy | None = None

    @property
    def is_bot(self) -> bool:
        return self.strategy is not None


def bot(strategy: str | Policy = "casual", name: str = "") -> Player:
    """A computer player: "random", "casual", "strong", or a function of one seat.

    >>> match = tw.Match("yams", players=["Ann", tw.bot("random", name="Robo")], seed=1)
    >>> match.play("plus")
    >>> match.turn  # Robo has answered
    0
    """
    return Player(checked_name(name), checked_strategy(strategy))


def checked_strategy(strategy: object) -> str | Policy:
    """A strategy as a level's name or a function. Raises `SetupError` for anything else."""
    if isinstance(strategy, Player) and strategy.strategy is not None:
        return strategy.strategy
    if isinstance(strategy, str) and strategy.strip().casefold() in LEVELS:
        return strategy.strip().casefold()
    if callable(strategy):
        return strategy
    raise SetupError(
        joined(
            [
                f"{quoted(strategy)} is not a strategy.",
                suggestion(strategy, LEVELS),
                f"Give {listed(map(repr, LEVELS), 'or')}, or a function that takes a seat.",
            ]
        )
    )


def choose(strategy: str | Policy, seat: Seat) -> Any:
    """The legal move that a strategy picks. Its faults are reported with seat and position."""
    play = plugins.policy(strategy) if isinstance(strategy, str) else strategy
    moves = seat.moves
    if play is strategy and type(moves) is not MoveTuple:  # our own levels look for no text
        seat.moves = with_texts(MoveTuple, moves, partial(seat.game.parse, seat.view))
    try:
        move = play(seat)
    except PolicyError as error:  # in a search, which may have been imagining another seat
        raise PolicyError(str(error), seat.number) from error.__cause__
    except (Exception, SystemExit) as error:
        line = f" (line {authors_frame(error).lineno})" if _is_own_policy(play) else ""
        raise _fault(play, seat, f"raised {type(error).__name__}: {error}{line}") from error
    try:
        return moves[moves.index(move)]
    except (ValueError, TypeError):
        pass
    try:
        if isinstance(move, str):
            return moves[moves.index(seat.game.parse(seat.view, move))]
    except (MoveError, ValueError):
        pass
    legal = listed(moves, "or")
    raise _fault(play, seat, f"chose {quoted(move)}, which is illegal; {legal} would do")


def _is_own_policy(play: Policy) -> bool:
    return isinstance(getattr(play, "__self__", None), Game) and play.__name__ == "rollout_policy"


def _fault(play: Policy, seat: Seat, what: str) -> StrategyError:
    words = f"seat {seat.number} {what}. The position was {quoted(seat.view, 400)}."
    if _is_own_policy(play):
        return PolicyError(f"rollout_policy() for {words}", seat.number)
    return StrategyError(f"The strategy of {words}", seat.number)


def following(game: Game, policy: Policy | None, rng: Random, hides: bool = True) -> Choose:
    """A rollout's chooser of moves, by which every seat follows the policy, or plays at random.

    Unless it `hides`, the policy sees the whole state.
    """

    def choose(state: Any, turn: int) -> Any:
        moves = legal_moves(game, state)
        if policy is None or len(moves) == 1:
            return rng.choice(moves)
        return policy(Seat(game, turn, game.view(state, turn) if hides else state, moves, (), rng))

    return choose


def seated(players: Sequence[Any]) -> tuple[Player, ...]:
    """Names, bots and strategy functions as players, each with a name of their own."""
    table: list[Player] = []
    for seat, player in enumerate(players):
        if isinstance(player, str):
            player = Player(player)
        elif callable(player):
            player = bot(player)
        elif not isinstance(player, Player):
            raise SetupError(f"{quoted(player)} is not a player. Give a name, or tw.bot().")
        usual = tr("Bot {n}", n=seat + 1) if player.is_bot else tr("Player {n}", n=seat + 1)
        name = translatable(checked_name(player.name), len(players)) or usual
        while any(other.name == name for other in table):
            name = f"{name[-MAX_NAME + 5 :]} ({seat + 1})"
        table.append(Player(name, player.strategy))
    return tuple(table)


def translatable(name: str, seats: int = 99) -> str:
    """A name as it is shown. A save has "Player 1" as plain English, and this translates it."""
    found = re.fullmatch("(Bot|Player) ([1-9][0-9]?)", name)
    if not found or (n := int(found[2])) > seats:
        return name
    return tr("Bot {n}", n=n) if found[1] == "Bot" else tr("Player {n}", n=n)


def checked_name(name: object) -> str:
    """A player's name, with its spaces tidied. Raises `SetupError` if it cannot be shown."""
    if not isinstance(name, str) or len(name) > MAX_NAME:
        raise SetupError(
            tr(
                "A name is text of at most {limit} characters, not {name}.",
                limit=MAX_NAME,
                name=quoted(name),
            )
        )
    if not isinstance(name, Message):  # "Player 1" is in each viewer's language
        name = " ".join(name.split())
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise SetupError(tr("The name {name} holds a control character.", name=quoted(name)))
    return name
