"""Saving the match on a table, and bringing a saved or an unfinished one to it."""

from collections.abc import Callable
from pathlib import PurePath

from tabletop_widgets.engine import Game, SetupError, saves
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import Match, dumps, plugins, replay
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.validation import BadMessage

from .autosave import SAVE, MatchFiles
from .schema import Dismiss, Load, Restore, Resume, Save
from .table import Table


class SavedGames:
    """`seat` puts a match on the table, with the autosave that it goes on in, if any."""

    def __init__(self, table: Table, seat: Callable[[Match, MatchFiles | None], None]) -> None:
        self.table, self._seat = table, seat

    def rules_for(self, save: saves.Save) -> Game | None:
        """The rules of a user's own game: those on offer or on the table. Raises SetupError."""
        if save.in_box:
            return None
        playing = [self.table.match.game] if self.table.has_match else []
        for game in (*self.table.games, *playing):
            if saves.identity(game) == (save.game, False):
                return game
        words = tr("This is a game of {game}, whose rules are not here.", game=quoted(save.game))
        how = tr("Start the lobby with its file, or with the game in tw.lobby(games=[...]).")
        raise SetupError(joined([words, how]))

    def replayed(self, raw: bytes) -> Match:
        save = saves.decode(raw)
        return replay(save, self.rules_for(save))

    @on(Save, "host")
    def _save(self, client: Client, request: Save) -> Reply:
        if not self.table.screen(client).can_save:
            raise BadMessage
        match, game = self.table.match, self.table.match.game
        suffix = game.notation if request.notation and game.notation else ".json"
        return {"file": {"name": game.id + suffix, "text": dumps(match, suffix)}}

    @on(Load, "host")
    def _load(self, client: Client, request: Load) -> Reply:
        if len(request.buffers) != 1:
            raise BadMessage
        (raw,), notes = request.buffers, list[str]()
        notation = plugins.notation(PurePath(request.name).suffix.casefold())
        matches = notation.loads(raw, notes.append, True) if notation else [self.replayed(raw)]
        self._seat(matches[0], None)
        words = [tr("Opened {file}.", file=quoted(request.name))]
        if notation and not any(player.is_bot for player in self.table.match.players):
            words.append(tr("People play both sides."))
        if len(matches) > 1:
            words.append(tr("It holds {count:game}, and this is the first.", count=len(matches)))
        more = tr("There are {count:,} more notes.", count=len(notes) - 5) if notes[5:] else ""
        return {"notice": joined([*words, *notes[:5], more])}

    @on(Resume, "host")
    def resume(self, client: Client, request: Resume) -> None:
        files = self.table.unfinished[request.id].files
        if not files.has(SAVE):
            raise SetupError(tr("That game has since been finished, or resumed at another table."))
        replaces = None if self.table.unfinished.gives_a_copy(request.id) else files
        self._seat(self.replayed(files.read(SAVE)), replaces)

    @on(Dismiss, "host")
    def _dismiss(self, client: Client, request: Dismiss) -> None:
        self.table.unfinished.dismiss(request.id)
        self.table.session.redraw(client)

    @on(Restore, "host")
    def _restore(self, client: Client, request: Restore) -> None:
        self.table.unfinished.restore(request.id)
        self.table.session.redraw(client)
