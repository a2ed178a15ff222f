"""Playing a memory game, from all the cards that were shown or from those that come to mind."""

from collections.abc import Iterator, Sequence
from typing import Any

from tabletop_widgets.bots.effort import Effort
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.levels import STRONG_STEPS
from tabletop_widgets.bots.search.pimc import Expert, Search, Trial
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import READY


def forgetful(keep: float, study: float = 1) -> Strategy:
    """Its rollout policy remembers as well as `recalled` does with these arguments."""

    def rollout_policy(seat: Seat) -> Any:
        return from_memory(seat, recalled(seat, keep, study))

    tester = Remembering(rollout_policy, STRONG_STEPS, deals)
    return Strategy(
        rollout_policy=rollout_policy, strong=strong, deals=deals, reason=reason, tester=tester
    )


class Remembering(Search):
    """Rollouts in which nobody forgets, so that to show a card is to give it away."""

    def trial(self, seat: Seat, state: Any, move: Any, seed: int, effort: Effort) -> Trial:
        known = recalled(seat, keep=1)

        def turned(place: Any) -> Any:
            if place != READY:
                known[place] = state.layout[place - 1]
            return place

        # The imagined layout is random already. In a fixed order, every move meets the same cards.
        search = Expert(lambda mover: turned(_best_places(mover, known)[0]), self.steps)
        return search.trial(seat, state, turned(move), seed, effort)


def strong(seat: Seat) -> Any:
    """It forgets nothing."""
    return from_memory(seat, recalled(seat, keep=1))


def reason(seat: Seat, move: Any) -> str | None:
    game: Any = seat.game
    view, known = seat.view, recalled(seat, keep=1)
    if view.studying:
        return None
    if move not in known:
        return tr("you have not seen this card yet, so you will learn something.")
    kind = game.kind(known[move])
    if begun := game.begun(view):
        is_match = kind == game.kind(view.layout[begun[0]])
        return tr("you saw {card} there.", card=known[move]) if is_match else None
    others = [p for p in seat.moves if p != move and p in known and game.kind(known[p]) == kind]
    if len(others) < game.size - 1:
        return None
    if game.size == 2:
        return tr("you saw its pair in place {number}.", number=others[0])
    return tr("you saw the rest of its family in places {numbers}.", numbers=others)


def deals(seat: Seat) -> Iterator[Any]:
    """Layouts in which every card that was ever shown lies where it was seen."""
    game, view, known = seat.game, seat.view, recalled(seat, keep=1)
    places = enumerate(view.layout, 1)
    view = view._replace(layout=tuple(card and known.get(place, card) for place, card in places))
    while True:
        yield game.imagine(view, seat.rng)


def from_memory(seat: Seat, known: dict[int, Any]) -> Any:
    """The best place to turn, for a seat that knows the cards in some places, counted from 1."""
    if seat.view.studying:
        return READY
    places = _best_places(seat, known)
    return places[int(seat.rng.random() * len(places))]


def _best_places(seat: Seat, known: dict[int, Any]) -> Sequence[Any]:
    game: Any = seat.game
    view, moves = seat.view, seat.moves
    if view.studying:
        return [READY]
    known = known | {i + 1: view.layout[i] for i in view.up}
    kinds: dict[str, list[int]] = {}
    for place in moves:
        if place in known:
            kinds.setdefault(game.kind(known[place]), []).append(place)
    if begun := game.begun(view):
        good = kinds.get(game.kind(view.layout[begun[0]]), [])
    else:  # start on a set only if its chances are fair, and otherwise learn something new
        best = max(kinds.values(), key=len, default=[])
        good = best if len(best) >= max(2, game.size - 1) else []
    return good or [place for place in moves if place not in known] or moves


def recalled(seat: Seat, keep: float, study: float = 1) -> dict[int, Any]:
    """The cards that come to mind, by place. Each later card leaves `keep` of the chance.

    `study` is the share that sticks from a look at the whole layout.
    """
    known, chance, random = {}, 1.0, seat.rng.random
    for event in reversed(seat.events):
        if "place" in event.fields:
            if random() < chance:
                known[event.fields["place"]] = event.fields["card"]
            if (chance := chance * keep) < 0.02:
                break
        elif "shown" in event.fields:
            shown = enumerate(event.fields["shown"], 1)
            known |= {place: card for place, card in shown if random() < chance * study}
    return known
