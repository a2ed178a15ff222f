"""Play on one device, whose page paces the bots, times the races and needs nobody's consent."""

from tabletop_widgets.engine import OVER, THROW
from tabletop_widgets.engine.match import Match
from tabletop_widgets.session.protocol import Client, on

from . import pacing
from .autosave import visitor_id
from .evening import rotated
from .schema import Draw, Hello, Race, Redo, Rematch, Resign, Skip, Step, Undo
from .table import PLAYERS, Table
from .unfinished import UnfinishedList

SKIPPING = 0.25  # seconds of play between two frames, when steps are not shown one by one


class HotSeat:
    def __init__(self, table: Table) -> None:
        self.table, self._is_skipping = table, False
        table.is_looking = lambda client: not self._is_skipping

    def _advance(self) -> None:
        self.table.match.advance(self.table.clock() + pacing.THINKING)

    @on(Step, *PLAYERS)
    def _step(self, client: Client, request: Step) -> None:
        stop, tutor = self.table.clock() + SKIPPING, self.table.tutor
        while self.table.match.is_automatic and not (tutor and tutor.is_waiting):
            self._advance()
            if not request.run or self.table.clock() >= stop:
                break

    @on(Skip, *PLAYERS)
    def _skip(self, client: Client, request: Skip) -> None:
        match, screen = self.table.match, self.table.screen(client)
        stop = self.table.clock() + SKIPPING
        self._is_skipping = screen.can_skip(screen.scene())
        try:
            while self._is_skipping and match.turn != OVER:
                self._advance() if match.is_automatic else match.push(THROW)
                self._is_skipping = self.table.clock() < stop
        finally:
            self._is_skipping = False

    @on(Race, *PLAYERS)
    def _race(self, client: Client, request: Race) -> None:
        times = {press.seat: press.time for press in request.presses}
        self.table.screen(client).race(times, request.elapsed)

    @on(Resign, *PLAYERS)
    def _resign(self, client: Client, request: Resign) -> None:
        self.table.screen(client).resign(request.who)

    @on(Undo, "host")
    def _undo(self, client: Client, request: Undo) -> None:
        if self.table.screen(client).can_undo:
            self.table.match.undo()

    @on(Redo, "host")
    def _redo(self, client: Client, request: Redo) -> None:
        self.table.match.redo()

    @on(Draw, "host")
    def _draw(self, client: Client, request: Draw) -> None:
        if self.table.screen(client).resigner is not None:
            self.table.match.agree_draw()

    @on(Rematch, "host")
    def _rematch(self, client: Client, request: Rematch) -> None:
        old, left = self.table.match, self.table.autosave
        self.table.seat(
            Match(
                old.game,
                manual=old.manual,
                players=rotated(old.players) if self.table.has_counted else old.players,
                step_limit=old.step_limit,
                paced=True,
            )
        )
        self.table.unfinished = UnfinishedList()  # whoever asks for a rematch wants no other game
        if left:
            left.discard()

    @on(Hello, "host")
    def _hello(self, client: Client, request: Hello) -> None:
        """Give a served page the unfinished games of the browser that it names."""
        table, visitor = self.table, visitor_id(request.visitor)
        if table.autosaves and table.autosaves.shared and visitor != table.autosaves.visitor:
            table.autosaves = table.autosaves.of(visitor)
            table.find_unfinished()
            table.session.redraw(client)
