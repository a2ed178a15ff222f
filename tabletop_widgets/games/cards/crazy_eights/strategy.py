"""Stay in the longest suit, and keep the cards that go on anything for last."""

from collections.abc import Hashable, Iterator
from typing import Any

from tabletop_widgets.bots.beginner import OFTEN, with_lapses
from tabletop_widgets.bots.clues import Clues
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search.pimc import Expert
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import ACE, JOKER, SUIT_NAMES, Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import less

from .rules import AGAIN, DRAW, SKIP, WILD

STEPS = 6000
FEW = 3  # cards in the shortest hand
EFFECTS = {
    AGAIN: tr("it gives you another turn."),
    SKIP: tr("the next player misses a turn."),
    ACE: tr("the next player must play an ace or draw."),
    JOKER: tr("the next player must draw four."),
}


def rollout_policy(seat: Seat) -> Any:
    suits = _suits(seat)

    def merit(move: Any) -> float:
        if type(move) is Move:
            return suits.count(move[1]) - 20
        if move == DRAW:
            return -99
        if move.rank == JOKER:
            return -10
        return suits.count(move.suit) + 5 * (move.rank == AGAIN and suits.count(move.suit) > 1)

    return max(seat.moves, key=merit) if len(seat.moves) > 1 else seat.moves[0]


def casual(seat: Seat) -> Any:
    return with_lapses(seat, rollout_policy, _plausible, OFTEN)


def reason(seat: Seat, move: Any) -> str | None:
    if isinstance(move, str):
        return tr("it saves the cards that you could play, for when you need them more.")
    card, suit = move if isinstance(move, Move) else (move, move.suit)
    if not (rest := less(seat.view.hands[seat.number], card)):
        return tr("it is your last card.")
    if seat.view.owed:
        return tr("it passes the penalty on.")
    if card.rank in EFFECTS:
        return EFFECTS[card.rank]
    if not (more := sum(held.suit == suit for held in rest)):
        return None if isinstance(move, Move) else tr("it sheds your only card of that suit.")
    return tr("it leaves {suit} to follow, and you hold {n} more.", suit=SUIT_NAMES[suit], n=more)


def deals(seat: Seat) -> Iterator[Any]:
    """Whoever drew for want of a card to play held none that fitted."""
    game: Any = seat.game
    clues, suit, rank, owed = Clues([game.cards] * game.players), "", 0, 0
    for fields in (event.fields for event in seat.events):
        if card := fields.get("played", fields.get("card")):
            suit, rank = card.suit or suit, card.rank
            if "played" in fields:
                clues.loses(fields["who"], card)
                owed = owed + 2 if rank == ACE else 4 * (rank == JOKER)
        elif "suit" in fields:
            suit = fields["suit"]
        elif "reshuffled" in fields:
            for who in range(game.players):
                clues.lacks(who, fields["reshuffled"])
        elif "count" in fields and "who" in fields:
            if suit and not owed:
                clues.lacks(fields["who"], game.fitting[suit][rank])
            clues.draws(fields["who"], fields["count"])
            owed = max(0, owed - fields["count"])
    return clues.deals(seat, "stock")


def _suits(seat: Seat) -> list[str]:
    return [c.suit for c in seat.view.hands[seat.number] if c.rank not in (WILD, JOKER)]


def _plausible(seat: Seat) -> list[Any]:
    """It may spend an eight too soon, but it calls for its longest suit."""
    suits = _suits(seat)
    longest = max(suits, key=suits.count, default=seat.view.suit)
    return [m for m in seat.moves if isinstance(m, Card) or (type(m) is Move and m[1] == longest)]


def _kind(seat: Seat, move: Any) -> Hashable:
    """Eights differ only in the suit that they call for, which should be one that is held."""
    if type(move) is Move:
        return move[1] if move[1] in _suits(seat) else None
    return JOKER if move != DRAW and move.rank == JOKER else str(move)


def _weight(seat: Seat) -> float:
    """Until someone is near the end, rollouts show little but noise."""
    return min(map(len, seat.view.hands)) <= FEW


STRATEGY = Strategy(
    rollout_policy=rollout_policy,
    casual=casual,
    strong=Expert(rollout_policy, STEPS, deals, sure=1.5, kind=_kind, weight=_weight),
    deals=deals,
    reason=reason,
)
