"""The lobby's Records: wins, best scores, dice and past games."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from tabletop_widgets.engine import Game, SetupError, registry, saves
from tabletop_widgets.engine.seats import translatable
from tabletop_widgets.i18n import counted, joined, numeral, tr
from tabletop_widgets.session import roster
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.table.records import Listing, Record, Records, Seat
from tabletop_widgets.session.table.saved_games import SavedGames
from tabletop_widgets.session.table.table import Table
from tabletop_widgets.session.table.unfinished import house_rules

from . import luck, schema
from .schema import BestScore, DiceRecord, GameRecord, LobbyReply, PastGame, PlayerRecord

K = TypeVar("K", bound=Hashable)
PAGE = 10  # past games
MOST_PLAYERS, MOST_DICE = 24, 6
BEST_SCORES, BEST_SCORES_OF_ONE_GAME = 2, 50

comparable = lru_cache(1024)(roster.comparable)


class Play(NamedTuple):
    """One person's part in one game."""

    seat: Seat
    record: Record


class RecordsPage:
    def __init__(self, table: Table, saved: SavedGames) -> None:
        self.table, self._saved = table, saved
        self._offered = {saves.identity(game): game for game in table.games}
        table.on_the_match.append(schema.Revisit.type())

    @property
    def _records(self) -> Records:
        if not self.table.autosaves:
            raise SetupError(tr("No records are kept here."))
        return self.table.autosaves.records

    def _listing(self) -> Listing:
        """A lobby with a list of its own has only the records of those games."""
        records, damaged = listing = self._records.listing()
        if self.table.has_the_box:
            return listing
        return Listing([r for r in records if (r.game, r.in_box) in self._offered], damaged)

    def _rules(self, record: Record) -> Game | type[Game] | None:
        if record.in_box:
            return registry.GAMES.get(record.game)
        return self._offered.get((record.game, False))

    def _title(self, record: Record) -> str:
        return rules.title if (rules := self._rules(record)) else record.title

    @on(schema.Records, "host")
    def _show(self, client: Client, request: schema.Records) -> LobbyReply:
        records, damaged = self._listing()
        everyones = _plays(records)
        people = _grouped(everyones, _person)
        player = request.player if request.player in people else ""
        games = _grouped(people.get(player, everyones), _game)
        game = request.game if request.game in games else ""
        if game:
            people = _grouped((play for play in everyones if _game(play) == game), _person)
        past = _chosen(records, player, game)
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
            "notes": self._notes(len(damaged)),
        }
        return {"records": report}

    def _notes(self, damaged: int) -> list[str]:
        notes: list[str] = []
        if damaged:
            notes.append(tr("Records that cannot be read, and are left out: {n}.", n=damaged))
        if self._records.is_nearly_full:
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
        seat, record = min(reversed(plays), key=lambda play: sign * (play.seat.score or 0))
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
            "name": translatable(seat.name),
            "rules": joined(facts, " · "),
        }

    def _past_game(self, record: Record) -> PastGame:
        return {
            "id": record.file,
            "time": record.time,
            "title": self._title(record),
            "seats": [(translatable(seat.name), _score(seat), seat.won) for seat in record.seats],
        }

    @on(schema.Revisit, "host")
    def _revisit(self, client: Client, request: schema.Revisit) -> None:
        """Put a past game on the table, at its start, which opens its review."""
        if all(record.file != request.id for record in self._listing().records):
            raise SetupError(tr("That game has been deleted, or its file is damaged."))
        match = self._saved.replayed(self._records.store.read(request.id))
        if not match.result:
            raise SetupError(tr("That game no longer ends as it did, so its rules have changed."))
        self.table.seat(match)
        if "review" not in self.table.disabled:
            self.table.screen(client).look_at(0)
            self.table.revise(client)

    @on(schema.Erase, "host")
    def _erase(self, client: Client, request: schema.Erase) -> LobbyReply:
        chosen = _chosen(self._listing().records, request.player, request.game)
        seen = (record.file for record in chosen if record.time <= request.newest)
        self._records.delete(file for file in seen if request.id in (None, file))
        return self._show(client, request)


def _plays(records: Iterable[Record]) -> list[Play]:
    return [Play(seat, record) for record in records for seat in record.seats if not seat.is_bot]


def _person(play: Play) -> str:
    return comparable(play.seat.name)


def _game(play: Play) -> str:
    return play.record.game if play.record.in_box else f"own {play.record.game}"


def _chosen(records: list[Record], player: str, game: str) -> list[Record]:
    """The games of a player and of a kind. An empty key stands for any."""
    if not (player or game):
        return records
    plays = (p for p in _plays(records) if player in ("", _person(p)) and game in ("", _game(p)))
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
            name=translatable(plays[0].seat.name),
            played=len(plays),
            won=sum(play.seat.won for play in plays),
            streak=max(sum(run) for _, run in groupby(play.seat.won for play in plays)),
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
            "name": translatable(plays[0].seat.name),
            "faces": [tr(f) if is_ours and not f.isdigit() else f for f in json.loads(die)],
            "counts": counts,
            "verdict": verdict,
            "why": why,
        }


def _score(seat: Seat) -> str:
    return "" if seat.score is None else numeral(str(round(seat.score, 2)))
