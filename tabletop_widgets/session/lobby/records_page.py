"""The lobby's Records: wins, best scores, dice and past games."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from tabletop_widgets.engine import Game, SetupError, registry, saves
from tabletop_widgets.engine.seats import translatable
from tabletop_widgets.i18n import counted, joined, numeral, tr
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.table.autosave import Autosaves
from tabletop_widgets.session.table.people import Identity
from tabletop_widgets.session.table.records import Record, Records, Seat
from tabletop_widgets.session.table.table import ANYONE, Table
from tabletop_widgets.session.table.unfinished import house_rules

from . import luck, schema
from .schema import BestScore, DiceRecord, GameRecord, LobbyReply, PastGame, PlayerRecord

K = TypeVar("K", bound=Hashable)
PAGE = 10  # past games
MOST_PLAYERS, MOST_DICE = 24, 6
BEST_SCORES, BEST_SCORES_OF_ONE_GAME = 2, 50


class Play(NamedTuple):
    """One person's part in one game."""

    seat: Seat
    record: Record
    person: Identity


class RecordsPage:
    """It shows each client the records in their own autosaves."""

    def __init__(self, table: Table, autosaves_of: Callable[[Client], Autosaves | None]) -> None:
        self.table, self._autosaves_of = table, autosaves_of
        self._offered = {saves.identity(game): game for game in table.games}

    def _records(self, client: Client) -> Records:
        if not (autosaves := self._autosaves_of(client)):
            raise SetupError(tr("No records are kept here."))
        return autosaves.records

    def _listing(self, client: Client) -> tuple[list[Record], list[Play], list[str]]:
        """The records, people's parts in them, and the damaged files.

        A lobby with a list of its own has only the records of those games.
        """
        records, damaged = (kept := self._records(client)).listing()
        who = kept.people(records)
        if not self.table.has_the_box:
            records = [r for r in records if (r.game, r.in_box) in self._offered]
        plays = [Play(s, r, who[s.key]) for r in records for s in r.seats if not s.is_bot]
        return records, plays, damaged

    def _rules(self, record: Record) -> Game | type[Game] | None:
        if record.in_box:
            return registry.GAMES.get(record.game)
        return self._offered.get((record.game, False))

    def _title(self, record: Record) -> str:
        return rules.title if (rules := self._rules(record)) else record.title

    @on(schema.Records, *ANYONE)
    def _show(self, client: Client, request: schema.Records) -> LobbyReply:
        records, everyones, damaged = self._listing(client)
        people = _grouped(everyones, _person)
        player = request.player if request.player in people else ""
        games = _grouped(people.get(player, everyones), _game)
        game = request.game if request.game in games else ""
        if game:
            people = _grouped((play for play in everyones if _game(play) == game), _person)
        past = _chosen(records, everyones, player, game)
        page = max(0, min(request.page, (len(past) - 1) // PAGE))
        firsts = (first for plays in people.values() for first in islice(_dice(plays), 1))
        best = BEST_SCORES_OF_ONE_GAME if game else BEST_SCORES
        report: schema.RecordsReport = {
            "player": player,
            "game": game,
            "page": page,
            "pages": -(-len(past) // PAGE),
            "count": len(past),
            "players": _players(people),
            "games": [self._game_record(plays, best) for plays in games.values()],
            "dice": [*islice(_dice(people[player]) if player else firsts, MOST_DICE)],
            "past": [*map(self._past_game, past[page * PAGE :][:PAGE])],
            "newest": records[0].time if records else 0,
            "notes": self._notes(client, len(damaged)),
        }
        return {"records": report}

    def _notes(self, client: Client, damaged: int) -> list[str]:
        notes: list[str] = []
        if damaged:
            notes.append(tr("Records that cannot be read, and are left out: {n}.", n=damaged))
        if self._records(client).is_nearly_full:
            notes.append(tr("Space here is short, so the oldest games give way to new ones."))
        return notes

    def _game_record(self, plays: list[Play], most: int) -> GameRecord:
        """Scores compare only under the same house rules, and among as many players."""
        scored = (play for play in plays if play.seat.score is not None)
        kinds = _grouped(scored, lambda play: (len(play.record.seats), play.record.options))
        return {
            "key": _game(plays[0]),
            "title": self._title(plays[0].record),
            "played": len({play.record.file for play in plays}),
            "won": len({play.record.file for play in plays if play.seat.won}),
            "best": [*map(self._best_score, [*kinds.values()][:most])],
        }

    def _best_score(self, plays: list[Play]) -> BestScore:
        """Whoever got there first holds it."""
        sign = 1 if plays[0].record.low_score_wins else -1
        seat, record, person = min(reversed(plays), key=lambda play: sign * (play.seat.score or 0))
        options, rules = json.loads(record.options), self._rules(record)
        changed = (
            house_rules(options, rules)
            if rules
            else [*map("{0[0]}: {0[1]}".format, options.items())]
        )
        count = counted(len(record.seats), "player")
        facts = [count, *changed, tr("lowest wins") if record.low_score_wins else ""]
        return {
            "score": _score(seat),
            "name": translatable(person.name),
            "rules": joined(facts, " · "),
        }

    def _past_game(self, record: Record) -> PastGame:
        return {
            "id": record.file,
            "time": record.time,
            "title": self._title(record),
            "seats": [(translatable(seat.name), _score(seat), seat.won) for seat in record.seats],
        }

    def opened(self, client: Client, id: str) -> tuple[Record, bytes]:
        """A past game and its file. Raises SetupError if it is not listed."""
        for record in self._listing(client)[0]:
            if record.file == id:
                return record, self._records(client).store.read(id)
        raise SetupError(tr("That game has been deleted, or its file is damaged."))

    @on(schema.Erase, *ANYONE)
    def _erase(self, client: Client, request: schema.Erase) -> LobbyReply:
        records, plays, _ = self._listing(client)
        chosen = _chosen(records, plays, request.player, request.game)
        seen = (record.file for record in chosen if record.time <= request.newest)
        self._records(client).delete(file for file in seen if request.id in (None, file))
        return self._show(client, request)

    @on(schema.Unite, *ANYONE)
    def _unite(self, client: Client, request: schema.Unite) -> LobbyReply:
        key, other = request.player, request.other
        people = _grouped(self._listing(client)[1], _person)
        if key not in people or other not in ("", *people):  # another page has changed them
            return self._show(client, request)
        ours, theirs = ({play.record.file for play in people.get(k, ())} for k in (key, other))
        if ours & theirs:
            raise SetupError(tr("They have played in the same game, so they are two people."))
        self._records(client).join(key, other)
        return self._show(client, schema.Records(other, request.game))


def _person(play: Play) -> str:
    return play.person.key


def _game(play: Play) -> str:
    return play.record.game if play.record.in_box else f"own {play.record.game}"


def _chosen(records: list[Record], plays: list[Play], player: str, game: str) -> list[Record]:
    """The games of a player and of a kind. An empty key stands for any."""
    if not (player or game):
        return records
    plays = [p for p in plays if player in ("", _person(p)) and game in ("", _game(p))]
    return [*{play.record.file: play.record for play in plays}.values()]


def _grouped(plays: Iterable[Play], key: Callable[[Play], K]) -> dict[K, list[Play]]:
    """The largest group first."""
    groups = defaultdict(list)
    for play in plays:
        groups[key(play)].append(play)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _players(people: dict[str, list[Play]]) -> list[PlayerRecord]:
    """Those who have played most, in order of their wins."""
    players = [
        PlayerRecord(
            key=key,
            name=translatable(plays[0].person.name),
            played=len(plays),
            won=sum(play.seat.won for play in plays),
            streak=max(sum(run) for _, run in groupby(play.seat.won for play in plays)),
            joined=plays[0].person.is_joined,
        )
        for key, plays in [*people.items()][:MOST_PLAYERS]
    ]
    return sorted(players, key=lambda player: (-player["won"], player["played"]))


def _dice(plays: Sequence[Play]) -> Iterator[DiceRecord]:
    """One person's throws of each kind of die, that of the most games first."""
    for die, _ in Counter(die for play in plays for die in play.seat.throws).most_common():
        own = [play for play in plays if die in play.seat.throws]
        counts = [*map(sum, zip(*(play.seat.throws[die] for play in own)))]
        is_ours = own[0].record.in_box
        verdict, why = luck.verdict(counts)
        yield {
            "name": translatable(plays[0].person.name),
            "faces": [tr(f) if is_ours and not f.isdigit() else f for f in json.loads(die)],
            "counts": counts,
            "verdict": verdict,
            "why": why,
        }


def _score(seat: Seat) -> str:
    return "" if seat.score is None else numeral(str(round(seat.score, 2)))
