"""Teach me: a short game with open cards, for one person on one device. No room has this part."""

from collections.abc import Callable
from contextlib import suppress

from tabletop_widgets.engine import OVER, SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.seats import bot
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.validation import BadMessage

from . import pacing
from .schema import Advise, Proceed, Return, TableReply, Teach
from .table import Table
from .tutor import Tutor


class TeachMe:
    def __init__(self, table: Table) -> None:
        self.table = table

    def begin(self, real: Match) -> None:
        """Teach the game of this match, which then waits for the learner."""
        saved = self.table.autosave
        files = saved.files if saved and saved.exists else None
        if real.turn == OVER:
            real = Match(real.game, manual=real.manual, players=real.players, paced=True)
        match = _short_game(real)
        self.table.seat(match, tutor=Tutor(match, real, files))

    @property
    def _tutor(self) -> Tutor:
        if not self.table.tutor:
            raise BadMessage
        return self.table.tutor

    @on(Teach, "host")
    def _teach(self, client: Client, request: Teach) -> None:
        self.begin(self.table.match)

    @on(Proceed, "host")
    def _proceed(self, client: Client, request: Proceed) -> None:
        self._tutor.proceed()
        self.table.revise(*self.table.session.clients)

    @on(Advise, "host")
    def _advise(self, client: Client, request: Advise) -> Callable[[], TableReply]:
        screen = self.table.screen(client).frozen()

        def work() -> TableReply:
            marks, words = screen.hint(self.table.clock() + pacing.THINKING)
            return {"advice": words, "hint": marks}

        return work

    @on(Return, "host")
    def _return(self, client: Client, request: Return) -> None:
        self.table.seat(self._tutor.real, self._tutor.files)


def _short_game(real: Match) -> Match:
    """A new deal by the same house rules, with the first person against casual bots."""
    game = real.game
    for options in game.presets.get("short", {}), {"winnable": True}:
        with suppress(SetupError):  # the game has no such option, or a house rule clashes
            game = game.with_options(**options)
    name = next((player.name for player in real.players if not player.is_bot), "")
    return Match(game, players=[name, *[bot("casual")] * (game.players - 1)], paced=True)
