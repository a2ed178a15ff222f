"""What a client can ask about a match: its rules, forecasts, a hint, its odds and its review."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tabletop_widgets.engine import OVER, IllegalMove
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.session.protocol import Client, on
from tabletop_widgets.session.wire import packed

from . import pacing
from .forecast import SLICE, forecasts
from .rules_panel import rules_html
from .schema import Attempt, Foresee, Hint, Odds, Review, Rules, TableReply
from .screen import Screen
from .table import ANYONE, PLAYERS, Place, Table

if TYPE_CHECKING:
    from .review_panel import ReviewPanel

LISTED, MOST_LISTED = 500, 10_000  # steps of a review's log: in one reply, and in all

SlowReply = Callable[[], TableReply]


class Panels:
    """Slow work reads a copy of the screen, so a room does it outside its lock.

    The odds and the review bring in most of the analysis, so they are imported when first opened.
    """

    def __init__(self, table: Table) -> None:
        self.table = table

    @on(Rules, *ANYONE)
    def _rules(self, client: Client, request: Rules) -> TableReply:
        return {"rules": rules_html(self.table.match.game)}

    @on(Foresee, *ANYONE)
    def _foresee(self, client: Client, request: Foresee) -> TableReply:
        stop, made = self.table.clock() + SLICE, []
        for pair in forecasts(self.table.screen(client).shown, request.moves):
            made.append(pair)
            if self.table.clock() > stop:
                break
        return {"forecasts": packed(made)}

    @on(Hint, *PLAYERS)
    def _hint(self, client: Client, request: Hint) -> SlowReply:
        screen = self.table.screen(client).frozen()

        def work() -> TableReply:
            marks, words = screen.hint(self.table.clock() + pacing.THINKING)
            return {"notice": words, "hint": marks}

        return work

    @on(Odds, *ANYONE)
    def _odds(self, client: Client, request: Odds) -> SlowReply:
        place, screen = self.table.place(client), self.table.screen(client).frozen()
        revision = place.revision

        def work() -> TableReply:
            try:
                from .odds_panel import OddsPanel

                panel = place.odds = place.odds or OddsPanel(screen, self.table.clock)
                panel.screen = screen
                return {"odds": panel.work(revision)}
            except (Exception, SystemExit) as error:  # the game goes on, whatever stops its odds
                place.odds = None
                note = self._apology(tr("The odds cannot be worked out here."), error)
                return {"odds": {"note": note}}

        return work

    @on(Review, *ANYONE)
    def _review(self, client: Client, request: Review) -> SlowReply | TableReply:
        if self.table.match.turn != OVER:
            return {"review": {}}
        place, screen = self.table.place(client), self.table.screen(client).frozen()
        steps = range(len(screen.match.history))
        if request.listed is not None and (part := steps[request.listed :][-MOST_LISTED:][:LISTED]):
            return {"review": {"log": screen.log(part), "listed": part.stop, "more": True}}

        def work() -> TableReply:
            try:
                return {"review": self._review_of(place, screen).work()}
            except (Exception, SystemExit) as error:
                place.review = None
                return {
                    "review": {"note": self._apology(tr("This game cannot be reviewed."), error)}
                }

        return work

    @on(Attempt, *PLAYERS)
    def _attempt(self, client: Client, request: Attempt) -> SlowReply:
        place, screen = self.table.place(client), self.table.screen(client).frozen()
        if not screen.shown.is_retried or screen.shown.covered_for is not None:
            raise IllegalMove(tr("There is no choice for you to make now."))
        then = screen.shown.match
        move = then.game.parse(then.state, request.move)
        return lambda: {"verdict": self._review_of(place, screen).verdict(len(then.history), move)}

    def _review_of(self, place: Place, screen: Screen) -> "ReviewPanel":
        from .review_panel import ReviewPanel

        panel = place.review
        if not panel or panel.postmortem.match.history != screen.match.history:
            panel = place.review = ReviewPanel(screen, self.table.clock)
        return panel

    def _apology(self, words: str, error: BaseException) -> str:
        """A panel's last note. A room tells less of the cause, which may quote a hidden card."""
        return joined([words, self.table.session.explain(error)])
