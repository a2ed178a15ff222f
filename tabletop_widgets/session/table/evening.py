"""The evening's score, which a table keeps from one game to the next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from time import time as now
from typing import NamedTuple, TypeVar

from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import tr

from .schema import Standing

T = TypeVar("T")
BOTS = ""  # they share one score
NIGHT = 6 * 3600  # seconds with no game finished, after which the score starts again


class Party(NamedTuple):
    """Who is at a table. A person's key is their id in a room, and their name on one device."""

    seats: Sequence[str]  # the key of whoever is in each
    names: Mapping[str, str] | None = None  # by key, in a room


def party_at(match: Match | None) -> Party:
    return Party([BOTS if each.is_bot else each.name for each in match.players] if match else [])


@dataclass
class Evening:
    games: dict[str, dict[str, bool]] = field(default_factory=dict)  # by match: did each win?
    time: float = 0  # of the last finish

    @property
    def tonight(self) -> list[dict[str, bool]]:
        """The games in order, each with its players in the order of their seats."""
        return [*self.games.values()] if now() < self.time + NIGHT else []

    def count(self, match: Match, keys: Sequence[str]) -> None:
        """Score a match afresh, given the key of whoever is in each seat."""
        self.games.pop(match.id, None)
        if match.result and len(keys) > 1:
            winners = {keys[seat] for seat in match.result.winners}
            games = self.games if self.tonight else {}
            self.games = games | {match.id: {key: key in winners for key in keys}}
            self.time = now()

    def standings(self, names: Mapping[str, str] | None) -> list[Standing]:
        """The wins, the most first. Given `names` by key, it leaves out whoever has none."""
        wins = Counter[str]()
        for game in self.tonight:
            wins.update({key: int(won) for key, won in game.items()})
        named = {key: key for key in wins} if names is None else names
        named = {**named, BOTS: tr("Bots")}
        return [Standing(name=named[key], wins=n) for key, n in wins.most_common() if key in named]

    def next_to_start(self, people: Sequence[str]) -> str | None:
        """Who follows the last to start, if these people are in the order that they began in."""
        orders = ([key for key in game if key != BOTS] for game in self.tonight)
        theirs = [order for order in orders if {*order} == {*people}]
        return theirs[-1][1] if people[1:] and theirs[:1] == [[*people]] else None


def rotated(seats: Sequence[T], first: int = 1) -> list[T]:
    """The same circle from another seat, which keeps neighbours, and so partners, as they were."""
    return [*seats[first:], *seats[:first]]
