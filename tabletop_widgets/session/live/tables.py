"""A lesson's games, of which each student gets a table."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from time import time

from tabletop_widgets.engine import Game, TabletopError, saves
from tabletop_widgets.engine.match import Match, replay
from tabletop_widgets.session.blocks.block import id_for
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import SAVE, Autosaves
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.teaching.tables import TableBlock

from .learner import Learner


def table_for(block: TableBlock, name: str, autosaves: Autosaves | None = None) -> TableSession:
    """A student's own table, at which a lone person's seat takes their name.

    It goes on with the newest of the `autosaves`, if there is one.
    """
    players = list(block.players)
    people = [seat for seat, player in enumerate(players) if not player.is_bot]
    if len(people) == 1 and name:
        players[people[0]] = type(players[0])(name)
    session = TableSession(autosaves, block.disable)
    if autosaves:  # a page sends its last move again after a restart, and that must not count
        session.table.first_revision = int(1000 * time())
    for found in autosaves.unfinished() if autosaves else ():
        if save := found.save:
            with suppress(TabletopError):  # the game's rules have been edited
                match = replay(save, rules := rules_of(save, block))
                if rules and len(match.players) == len(players):
                    match.players = tuple(players)  # a save cannot hold a lesson's own bot
                session.table.seat(match, found.files)
                return session
    session.table.seat(Match(block.game, manual=block.manual, players=players, paced=True))
    return session


def rules_of(save: saves.Save, block: TableBlock) -> Game | None:
    """The lesson's rules, unless the student has opened a save of another game."""
    return block.game if save.game == block.game.id else None


def table_keys(templates: Sequence[object]) -> dict[int, str]:
    """A key for each table by its number, which outlasts any edit but one of its game."""
    keys, uses = {}, Counter[str]()
    for number, block in enumerate(templates):
        if isinstance(block, TableBlock):
            key = id_for(repr(block.game), [each.is_bot for each in block.players], block.manual)
            uses[key] += 1
            keys[number] = f"{key}-{uses[key]}"
    return keys


class Games:
    """Where a class keeps its games: at each table, each student's and the shared."""

    def __init__(self, templates: Sequence[object], store: Store) -> None:
        self._stores = {n: store.within(key) for n, key in table_keys(templates).items()}

    def own(self, number: int, student: Learner) -> Autosaves:
        store = self._stores[number].within(str(student.id))
        return Autosaves(store, in_a_lesson=True, keeps_finished=True)

    def shared(self, number: int) -> Autosaves:
        return Autosaves(self._stores[number].within("shared"), in_a_lesson=True)

    def merge(self, double: Learner, student: Learner) -> None:
        """Give a student another's games. Each table is then laid again, with the latest."""
        for number in self._stores:
            source, target = self.own(number, double).store, self.own(number, student).store
            for _, name in source.newest(f"*{SAVE}"):
                with suppress(OSError):
                    source.move(name, target, name)
                    student.blocks.pop(number, None)
