"""A table and a lobby as data. A notebook, a live class, a site and paper each show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast, get_args

from tabletop_widgets.engine import Game, registry
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import Option
from tabletop_widgets.engine.seats import Player, bot

Speed = Literal["slow", "normal", "fast", "instant"]
SPEEDS = get_args(Speed)
KINDS_OF_HELP = ("hints", "odds", "review", "undo")


class Observable:
    """What a lesson's code has in place of a widget."""

    def observe(self, handler: Any, names: Any = None) -> None:
        """Take a widget's observer. It is never called, since each student works on a copy."""


@dataclass(eq=False)
class TableBlock(Observable):
    """A game in a lesson. Each student gets a new match with these rules and players."""

    match: Match
    disable: list[str]
    speed: Speed = "normal"
    odds: bool = False
    timed: bool = True

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def players(self) -> tuple[Player, ...]:
        return self.match.players

    @property
    def manual(self) -> bool:
        return self.match.manual

    @property
    def state(self) -> Any:
        return self.match.state

    @property
    def turn(self) -> Any:
        return self.match.turn

    @property
    def result(self) -> Any:
        return self.match.result

    @property
    def revision(self) -> int:
        return len(self.match.history)


@dataclass(eq=False)
class LobbyBlock:
    games: list[Game] | None  # None for the whole box


def checked_speed(speed: Any) -> Speed:
    return cast(Speed, Option("normal", "", SPEEDS).accept("speed", speed))


def checked_disable(disable: Any) -> list[str]:
    """The kinds of help to switch off, given as one name or several."""
    names = disable if isinstance(disable, list | tuple | set) else [disable]
    return sorted({Option(None, "", KINDS_OF_HELP).accept("disable", name) for name in names})


def new_match(game: Any, players: Any, seed: Any, manual: bool, options: dict[str, Any]) -> Match:
    """A match for a table. If `players` is no list, one person plays against bots."""
    is_list = isinstance(players, Sequence) and not isinstance(players, str)
    rules = registry.game(game, len(players) if is_list else players, **options)
    if not is_list:
        players = [""] + [bot()] * (rules.players - 1)
    return Match(rules, seed, manual=manual, players=players, paced=True)
