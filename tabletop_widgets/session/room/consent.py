"""Undo, a draw and a rematch, which every person at the table must agree to."""

import copy
from collections.abc import Callable
from dataclasses import dataclass

from tabletop_widgets.engine import ANYONE, OVER, IllegalMove, SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import joined, listed, tr, translated
from tabletop_widgets.session.protocol import Delivery, on
from tabletop_widgets.session.roster import Person
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.table.schema import Abilities, Draw, Rematch, Undo
from tabletop_widgets.session.table.table import PLAYERS, Table

from .pacer import Pacer
from .schema import Consent, Motion, Question
from .seating import Seating

QUESTIONS = {
    "undo": tr("{name} asks to take back a move."),
    "draw": tr("{name} offers a draw."),
    "rematch": tr("{name} asks for a rematch."),
}


@dataclass
class Proposal:
    kind: Motion
    by: Person
    waiting: list[Person]

    def shown_to(self, viewer: Person) -> Question:
        is_asked, asked = (
            viewer in self.waiting,
            tr(QUESTIONS[self.kind].template, name=self.by.name),
        )
        others = tr("Waiting for {names}.", names=listed(guest.name for guest in self.waiting))
        return {
            "kind": self.kind,
            "words": asked if is_asked else joined([asked, others]),
            "asked": is_asked,
            "cancel": viewer is self.by or viewer.role == "host",
        }


class Proposals:
    """The one request that is `open`, if any, and the answers to it."""

    def __init__(
        self, table: Table, seating: Seating, pacer: Pacer, rematch: Callable[[], None]
    ) -> None:
        self.table, self._seating, self._pacer, self._deal_again = table, seating, pacer, rematch
        self.open: Proposal | None = None

    def abilities(self, person: Person, alone: Abilities) -> Abilities:
        """What someone can do in a room, given what they could at a table of their own."""
        match, plays = self.table.match, person in self._seating.playing
        may_ask = (plays or person.role == "host") and not self.open
        return {
            **alone,
            "undo": may_ask and (bool(match.ending) or match.last_decision is not None),
            "redo": False,  # it would make other people's moves
            "draw": may_ask and plays and match.game.can_draw and match.turn != OVER,
            "rematch": may_ask,
            "resign": alone["resign"] if plays else None,
        }

    @on(Undo, *PLAYERS)
    def _undo(self, person: Person, request: Undo) -> None:
        self._ask("undo", person)

    @on(Draw, *PLAYERS)
    def _draw(self, person: Person, request: Draw) -> None:
        self._ask("draw", person)

    @on(Rematch, *PLAYERS)
    def _rematch(self, person: Person, request: Rematch) -> None:
        self._ask("rematch", person)

    @on(Consent, *PLAYERS)
    def _consent(self, person: Person, request: Consent) -> Reply | None:
        if not (proposal := self.open) or proposal.kind != request.kind:
            return {"notice": tr("That request is no longer open.")}
        if request.yes:
            self._agree(proposal, person)
        elif person in (*proposal.waiting, proposal.by) or person.role == "host":
            self.open = None
            self._pacer.plan()
            self.table.session.redraw()
            if person is not proposal.by:
                _tell(proposal.by, tr("{name} says no.", name=person.name))
        return None

    def _ask(self, kind: Motion, person: Person) -> None:
        if person not in self._seating.playing and person.role != "host":
            raise SetupError(tr("Take your seat back first."))
        if self.open and self.open.kind != kind:
            raise SetupError(tr("Another request is waiting for an answer."))
        _check(kind, self.table.match, self._playing_seat(person))
        self.open = self.open or Proposal(kind, person, self._seating.playing)
        self._agree(self.open, person)

    def _playing_seat(self, person: Person) -> int | None:
        return next(iter(self.table.screen(person).people), None)

    def _agree(self, proposal: Proposal, person: Person) -> None:
        proposal.waiting = [other for other in proposal.waiting if other is not person]
        self.table.session.redraw()
        if proposal.waiting:
            self._pacer.wait()  # or the question would go with its position
        elif proposal.kind == "undo":
            self._pacer.is_skipping = False
            _undo(self.table.match, self._playing_seat(proposal.by))
        elif proposal.kind == "draw":
            self.table.match.agree_draw()
        else:
            self._deal_again()


def _tell(person: Person, words: str) -> None:
    """Show a notice on all of someone's pages."""
    notice = Reply(to="all", notice=translated(words, person.language), lasting=True)
    person.deliver(Delivery(person, "reply", dict(notice)))


def _check(kind: Motion, match: Match, seat: int | None) -> None:
    """Refuse what could not be done even if all agreed."""
    if kind == "undo":
        _undo(copy.copy(match), seat)
    elif kind == "draw":
        copy.copy(match).agree_draw()


def _undo(match: Match, seat: int | None) -> None:
    """Go back to the seat's own last decision, or with no seat, to anyone's."""
    past, is_any = copy.copy(match), seat is None or match.ending
    past.undo()
    while not is_any and past.actor not in (seat, ANYONE):
        if past.last_decision is None:
            raise IllegalMove(tr("You have no move to undo."))
        past.undo()
    match.rewind(len(past.history))
