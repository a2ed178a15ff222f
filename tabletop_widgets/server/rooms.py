"""Opens a game's room, or reopens one, for a notebook, a script or the served lobby.

A room takes its games, its help and its autosaves from its host's `lobby`. `where` is a server that
it shares with others, or the endpoint for one of its own.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import takewhile
from time import time
from typing import NamedTuple

from tabletop_widgets.engine import Game, SetupError, saves
from tabletop_widgets.engine.rules import asked_for
from tabletop_widgets.engine.seats import Player
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.hosted import RECENT, Address
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.room import record
from tabletop_widgets.session.room.session import RoomSession
from tabletop_widgets.session.table.autosave import OPEN, ROOM, Autosaves, Unfinished

from .app import Server, server_for


class Endpoint(NamedTuple):
    """Where a room's own server listens: by default at every address, on any port."""

    ip: str | None = None
    port: int = 0


def invite(
    lobby: LobbySession,
    game: Game,
    where: Server | Endpoint,
    players: Sequence[Player] = (),
    lots: bool = False,
    host_name: str | None = None,
) -> RoomSession:
    """Open a room for a game. With a `host_name`, even an empty one, the host takes a seat."""
    with _opening(lobby, Address(request=_request(game)), where) as room:
        room.draws_lots, room.grows = lots, True
        room.propose(game, players)
        if host_name is not None:
            room.seat_host(host_name)
    return room


def host(
    lobby: LobbySession,
    game: Game,
    where: Endpoint,
    players: Sequence[Player],
    seed: int | None,
    caller: str,
    has_gone: Callable[[str, float], bool],
    resume: bool,
) -> RoomSession:
    """Return the room for a call in the host's code: the one that was cut off, or a new one.

    `has_gone` says whether the caller of a room that stopped at some time is no longer in the code.
    """
    autosaves = lobby.table.autosaves if resume else None
    left = autosaves and _left_by(autosaves, game, where.port, caller, has_gone)
    found, kept = left or (None, None)
    with _opening(lobby, kept.address if kept else Address(), where) as room:
        room.caller, room.address.request = caller, _request(game)
        if found and kept:
            room.reopen(found, kept, _own_rules(found, game))
            room.table.disabled = lobby.table.disabled  # this call says afresh what is switched off
        if not room.table.has_match:
            room.seed = seed
            room.propose(game, players)
    return room


def reopen(
    lobby: LobbySession,
    found: Unfinished,
    rules: Game | None = None,
    where: Server | Endpoint | None = None,
) -> RoomSession:
    """Return the room of an autosave, with everyone in their places.

    `rules` are for a user's own game. By default the room listens where it did before. Raises
    SetupError if its file cannot be read.
    """
    if not (kept := record.read(found.files)):
        raise SetupError(tr("That room's file is damaged, or is from a newer version."))
    address = kept.address
    live = where.find(address.invitation) if isinstance(where, Server) else None
    if isinstance(live, RoomSession):
        return live
    with _opening(lobby, address, where or Endpoint(address.ip)) as room:
        room.reopen(found, kept, _own_rules(found, rules))
    return room


def _own_rules(found: Unfinished, rules: Game | None) -> Game | None:
    return None if found.save and found.save.in_box else rules


@contextmanager
def _opening(
    lobby: LobbySession, address: Address, where: Server | Endpoint
) -> Iterator[RoomSession]:
    """Give a new room for the block to prepare, and then let pages into it."""
    with nullcontext(where) if isinstance(where, Server) else _own_server(address, where) as server:
        table = lobby.table
        room = RoomSession(server.loop.later, table.autosaves, table.disabled, table.games)
        room.address = address
        try:
            yield room
            server.add(room)
        except BaseException:
            room.close(is_for_good=False)
            raise


def _own_server(address: Address, where: Endpoint) -> AbstractContextManager[Server]:
    address.ip = where.ip
    return server_for(address, [where.port] if where.port else ())


def cut_off(autosaves: Autosaves) -> Iterator[Unfinished]:
    """Find the rooms that stopped lately: those in mid-game first, and of those the newest."""
    since = time() - RECENT
    for found in takewhile(lambda found: found.time >= since, autosaves.unfinished()):
        if found.save and found.has_room and not found.open_in:
            yield found
    for found in autosaves.between_games():
        if found.open_in:
            continue
        if found.time >= since:
            yield found
        else:
            found.files.delete(ROOM, OPEN)  # nothing else would ever offer it


def _left_by(
    autosaves: Autosaves, game: Game, port: int, caller: str, has_gone: Callable[[str, float], bool]
) -> tuple[Unfinished, record.Record] | None:
    """Choose the room that a call reopens: its own, or else the only one whose call has gone."""
    requests, rooms = _requests(game), []
    for found in cut_off(autosaves):
        if kept := record.read(found.files):
            is_in_use = bool(found.save or kept.people[1:])
            is_own_party = not found.save and kept.caller == caller  # it will play any game
            if is_own_party or (is_in_use and kept.request in requests):
                rooms.append((found, kept))
    if own := [r for r in rooms if r[1].caller == caller or r[1].port == port != 0]:
        return max(own, key=lambda r: (r[1].port == port, r[1].caller == caller))
    orphans = [(found, kept) for found, kept in rooms if has_gone(kept.caller, found.time)]
    return orphans[0] if len(orphans) == 1 else None


def _request(game: Game) -> str:
    """Describe what was asked for, so that hosting the same game again finds its room."""
    asked = {"game": saves.identity(game), "players": game.players, "options": game.options}
    return json.dumps(asked, default=str)


def _requests(game: Game) -> list[str]:
    """List each way in which a call for this game may have been stored.

    A request that is a list was stored under the former defaults, which the call then meant.
    """
    meant = game.options | saves.former_defaults(game) | asked_for(game)
    about = saves.identity(game), game.players
    lists = (json.dumps([*about, options], default=str) for options in (game.options, meant))
    return [_request(game), *lists]
