"""Undo, a draw and a rematch, which every person at the table must agree to."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field

from tabletop_widgets.engine import ANYONE, OVER, IllegalMove, SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import joined, listed, tr
from tabletop_widgets.session.protocol import on
from tabletop_widgets.session.roster import Person
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.table.schema import Abilities, Draw, Rematch, Undo
from tabletop_widgets.session.table.table import PLAYERS, Table

from .notices import tell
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
    agreed: list[Person] = field(default_factory=list)


class Proposals:
    """The one request that is `open`, if any, and the answers to it."""

    def __init__(
        self, table: Table, seating: Seating, pacer: Pacer, rematch: Callable[[], None]
    ) -> None:
        self.table, self._seating, self._pacer, self._deal_again = table, seating, pacer, rematch
        self.open: Proposal | None = None

    def question(self, viewer: Person) -> Question | None:
        if not (proposal := self.open):
            return None
        awaited, is_asked = self._awaited(proposal), bool(self._answers_for(proposal, viewer))
        host = self._seating.roster.host
        away = (guest.name for guest in self._answers_for(proposal, host) if guest is not host)
        words = [
            tr(QUESTIONS[proposal.kind].template, name=proposal.by.name),
            "" if is_asked else tr("Waiting for {names}.", names=listed(p.name for p in awaited)),
            *(
                tr("{name} is away, so the host can answer.", name=name)
                for name in away
                if host.pages
            ),
        ]
        return {
            "kind": proposal.kind,
            "words": joined(words),
            "asked": is_asked,
            "cancel": viewer is proposal.by or viewer.role == "host",
        }

    def settle(self) -> None:
        """Carry out the request if nobody is left to answer it."""
        if not (proposal := self.open):
            return
        if not self._may_ask(proposal.by):
            self.lapse()
        elif self._awaited(proposal):
            self._pacer.wait()  # or the question would go with its position
            self.table.session.redraw()
        elif proposal.kind == "undo":
            self._end(tr("{name} has taken back a move.", name=proposal.by.name), proposal.by)
            self._pacer.is_skipping = False
            _undo(self.table.match, self._playing_seat(proposal.by))
        else:
            self._end()
            self.table.match.agree_draw() if proposal.kind == "draw" else self._deal_again()

    def lapse(self) -> None:
        if self.open:
            self._end(tr("The game has moved on, so the request has lapsed."))

    def abilities(self, person: Person, alone: Abilities) -> Abilities:
        """What someone can do in a room, given what they could at a table of their own."""
        match, plays = self.table.match, person in self._seating.playing
        may_ask = self._may_ask(person) and not self.open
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
            proposal.agreed += self._answers_for(proposal, person)
            self.settle()
        elif person is proposal.by:
            self._end(tr("{name} has withdrawn the request.", name=person.name), person)
        elif self._may_ask(person):
            self._end(tr("{name} says no.", name=person.name), person)
        return None

    def _ask(self, kind: Motion, person: Person) -> None:
        if not self._may_ask(person):
            raise SetupError(tr("Take your seat back first."))
        if self.open and self.open.kind != kind:
            raise SetupError(tr("Another request is waiting for an answer."))
        _check(kind, self.table.match, self._playing_seat(person))
        self.open = self.open or Proposal(kind, person)
        self.open.agreed.append(person)
        self.settle()

    def _may_ask(self, person: Person) -> bool:
        return person in self._seating.playing or person.role == "host"

    def _playing_seat(self, person: Person) -> int | None:
        return next(iter(self.table.screen(person).people), None)

    def _awaited(self, proposal: Proposal) -> list[Person]:
        """Who has yet to agree. Those who are away lose nothing by a rematch after the end."""
        needs_all = proposal.kind != "rematch" or self.table.match.turn != OVER
        asked = (guest for guest in self._seating.playing if guest.pages or needs_all)
        return [guest for guest in asked if guest not in proposal.agreed]

    def _answers_for(self, proposal: Proposal, person: Person) -> list[Person]:
        """Those awaited whom someone speaks for. The host speaks for all who are away."""
        is_host = person.role == "host"
        return [p for p in self._awaited(proposal) if p is person or (is_host and not p.pages)]

    def _end(self, words: str = "", by: Person | None = None) -> None:
        """Close the request, and tell the others whom it concerned."""
        assert self.open
        if words:
            tell((p for p in {self.open.by, *self._seating.playing} if p is not by), words)
        self.open = None
        self._pacer.plan()
        self.table.session.redraw()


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
