"""Undo, a draw and a rematch, which every person at the table must agree to."""

import copy
from dataclasses import dataclass
from typing import Literal

from tabletop_widgets.engine import ANYONE, OVER, IllegalMove
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import joined, listed, tr
from tabletop_widgets.session.devices import Guest
from tabletop_widgets.session.protocol import Client, Json

Kind = Literal["undo", "draw", "rematch"]
QUESTIONS = {
    "undo": tr("{name} asks to take back a move."),
    "draw": tr("{name} offers a draw."),
    "rematch": tr("{name} asks for a rematch."),
}


@dataclass
class Proposal:
    kind: Kind
    by: Guest
    waiting: list[Guest]

    def shown_to(self, viewer: Client) -> Json:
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


def check(kind: Kind, match: Match, seat: int | None) -> None:
    """Refuse what could not be done even if all agreed."""
    if kind == "undo":
        undo(copy.copy(match), seat)
    elif kind == "draw":
        copy.copy(match).agree_draw()


def undo(match: Match, seat: int | None) -> None:
    """Go back to the seat's own last decision, or with no seat, to anyone's."""
    past, is_any = copy.copy(match), seat is None or match.ending
    past.undo()
    while not is_any and past.actor not in (seat, ANYONE):
        if past.last_decision is None:
            raise IllegalMove(tr("You have no move to undo."))
        past.undo()
    match.rewind(len(past.history))


def can_draw(match: Match) -> bool:
    return match.game.can_draw and match.turn != OVER
