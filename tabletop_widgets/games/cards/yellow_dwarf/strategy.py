"""Start where your own run is longest and richest, and play board cards before their twins."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

from tabletop_widgets.bots.beginner import with_lapses
from tabletop_widgets.bots.clues import Clues, since
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search.pimc import Expert
from tabletop_widgets.engine.cards import JACK, KING, PACK_52, Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import BOARD, State

STEPS = 5000


def rollout_policy(seat: Seat[State, Card]) -> Card:
    view = seat.view
    game: Any = seat.game

    def worth(card: Card) -> float:
        if game.first_out_wins:
            return 4
        prize = view.chips[game.box(card)] if card in BOARD else 0
        return 4 + prize + (game.court_cost / 2 if card.low >= JACK else 0)

    if view.wanted:
        return max(seat.moves, key=worth)
    worths = {card: worth(card) for card in seat.moves}
    best = {card.low: worths[card] for card in sorted(worths, key=worths.__getitem__)}
    gone = [card.low for card in (*view.played, *seat.moves)]

    def run_from(card: Card) -> float:
        total, rank = worths[card], card.low + 1
        while rank in best:
            total, rank = total + best[rank], rank + 1
        keeps_lead = rank > KING or gone.count(rank) == 4
        # Low cards are hard to be rid of later, since few runs pass through them.
        return total + 100 * keeps_lead + 2 * (KING - card.low)

    return max(seat.moves, key=run_from)


def casual(seat: Seat) -> Any:
    """It does not count the cards that have gone."""
    forgetful = replace(seat, view=seat.view._replace(played=()))
    return with_lapses(forgetful, rollout_policy, _plausible)


def reason(seat: Seat, move: Card) -> str:
    game: Any = seat.game
    if move in BOARD and not game.first_out_wins and (prize := seat.view.chips[game.box(move)]):
        return tr("it takes {n:chip} from its box.", n=prize)
    hand = seat.view.hands[seat.number]
    ranks = {card.low for card in hand}
    end = next(rank for rank in range(move.low, KING + 2) if rank not in ranks)
    if (run := end - move.low) == len(hand):
        return tr("it lets you play out your whole hand.")
    if end > KING or sum(card.low == end for card in seat.view.played) == 4:
        return tr("nobody can follow your run, so you will start afresh.")
    if run > 1:
        return tr("it starts a run of {n:card} of yours.", n=run)
    if seat.view.wanted:
        return tr("it is the next rank, and any suit will do.")
    if move.low - 1 not in ranks:
        return tr("no card of yours leads up to it, so it would be hard to play later.")
    return tr("it is the top of a run of yours, so the rest of that run stays whole.")


def deals(seat: Seat) -> Iterator[Any]:
    """Whoever could not go on with a rank holds none of it."""
    clues, everyone = Clues(map(len, seat.view.hands)), range(seat.game.players)
    for event in since(seat.events, "staked"):
        if "lacked" in (fields := event.fields):
            for who in fields["who"] if "whom" in fields else everyone:
                clues.lacks(who, [card for card in PACK_52 if card.low == fields["lacked"]])
    return clues.deals(seat, "aside")


def _plausible(seat: Seat) -> list[Card]:
    """Any start, but it never misses a box."""
    boxed = {card.low for card in seat.moves if card in BOARD}
    return [card for card in seat.moves if card in BOARD or card.low not in boxed]


def _kind(seat: Seat, card: Card) -> Hashable:
    return card.low if card in _plausible(seat) else None


STRATEGY = Strategy(
    rollout_policy=rollout_policy,
    casual=casual,
    strong=Expert(rollout_policy, STEPS, deals, kind=_kind),
    deals=deals,
    reason=reason,
)
