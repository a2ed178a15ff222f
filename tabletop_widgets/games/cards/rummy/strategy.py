"""Lay down all that you can, and discard the card least likely to join a meld."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any, cast

from tabletop_widgets.bots.beginner import with_lapses
from tabletop_widgets.bots.clues import since
from tabletop_widgets.bots.effort import Effort, Spent
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine.cards import JOKER, Card
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.engine.visibility import unseen
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, joined, less
from tabletop_widgets.parts.melds import Meld, melds_in, ranks_for
from tabletop_widgets.parts.seats import put

from .rules import ADD, CHOOSING, DISCARD, DISCARDS, DRAW, LAYING, MELD, TAKE, VALUES, Rummy, State

STEPS = 1500  # of laying down hands that it might have
TRIED = 4  # discards that it looks ahead from
LAYINGS = 12  # first melds or additions that it looks ahead from
OPEN, OUT = 3, 4  # what opening and going out are worth, in cards laid down


def rollout_policy(seat: Seat) -> Any:
    if seat.view.phase == CHOOSING:
        # Now and then it draws anyway, so that two such players cannot swap one card for ever.
        is_wanted = TAKE in seat.moves and _is_useful(seat)
        return TAKE if is_wanted and seat.rng.random() < 0.95 else DRAW
    return next(iter(_layings(seat.moves)), None) or DISCARDS[_spare(seat)[0]]


def casual(seat: Seat) -> Any:
    return with_lapses(seat, rollout_policy, _plausible)


def strong(seat: Seat) -> Any:
    """It looks one draw ahead, over the cards that can still be in the stock."""
    with suppress(Spent):
        ahead = _Lookahead(seat)
        if seat.view.phase == CHOOSING:
            return TAKE if ahead.should_take() and seat.rng.random() < 0.99 else DRAW
        return ahead.laying() or DISCARDS[ahead.discard()]
    return rollout_policy(seat)


def reason(seat: Seat, move: Any) -> str | None:
    view, hand = seat.view, seat.view.hands[seat.number]
    if move == TAKE:
        return tr("that card fits a meld.") if _is_useful(seat) else None
    if move == DRAW:
        is_useless = TAKE in seat.moves and not _fits(seat)
        return tr("the top discard makes no meld yet.") if is_useless else None
    if move[0] == DISCARD:
        if _friends(move[1], hand):
            return tr("of all your cards, it is the one that you will miss least for a meld.")
        return tr("no other card of yours could share a set or a short run with it.")
    if move[0] == MELD and not view.laid[seat.number]:
        return tr("you have enough points to open.")
    laid = len(move[1].cards) if move[0] == MELD else 1
    if laid == len(hand):
        return tr("it empties your hand, so you go out.")
    return tr("it leaves you only {n:card} to be rid of.", n=len(hand) - laid)


def live_cards(seat: Seat) -> list[Card]:
    """Those that the stock may hold: not one that a rival was seen to take, and still keeps."""
    kept, reshuffled = set[Any](), None
    for fields in (event.fields for event in since(seat.events, "dealt")):
        kept = (kept | {fields.get("taken")}) - {fields.get("discarded")}
        reshuffled = fields.get("reshuffled", reshuffled)
    cards = unseen(seat.game.hidden, seat.game.pack, seat.view)
    return [c for c in cards if c not in kept and (not reshuffled or c in reshuffled)] or cards


class _Lookahead:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.effort = seat, Effort(STEPS, seat.deadline)
        self.effort.spend()  # with no time left, it deals nothing
        self.game = cast(Rummy, seat.game)
        self.state = seat.game.imagine(seat.view, seat.rng)._replace(phase=LAYING)
        self.hand: Hand = seat.view.hands[seat.number]
        self.live = live_cards(seat)

    def should_take(self) -> bool:
        if TAKE not in self.seat.moves:
            return False
        pile = self.state.pile
        worth = self.worth(joined(self.hand, pile[-1:]))
        return pile[-1].rank == JOKER or worth > self.prospects(self.hand)

    def laying(self) -> Any:
        """The start of the way to lay down most, if any. A joker is kept until it is needed."""
        ends = {
            move: self.laid_out(self.game.apply(self.state, move))
            for move in _layings(self.seat.moves)[:LAYINGS]
        }
        left = {move: len(state.hands[self.seat.number]) for move, state in ends.items()}
        if (move := min(left, key=left.__getitem__, default=None)) is None:
            return None
        return None if move[0] == ADD and move[1].rank == JOKER and left[move] > 1 else move

    def discard(self) -> Card:
        opened = self.state.laid[self.seat.number] > 0
        follower = (self.seat.number + 1) % self.game.players

        def merit(card: Card) -> float:
            feeds = self.state.laid[follower] and _extends(card, self.state.melds)
            kept = self.prospects(less(self.hand, card))
            return kept - 0.01 * _promise(card, self.hand, opened) - 0.3 * bool(feeds)

        return max(_spare(self.seat)[:TRIED], key=merit) if len(self.hand) > 1 else self.hand[0]

    def prospects(self, hand: Hand) -> float:
        """Its mean worth after one more draw."""
        return fmean([self.worth(joined(hand, [card])) for card in self.live])

    def worth(self, hand: Hand) -> float:
        number, state = self.seat.number, self.state
        state = self.laid_out(state._replace(hands=put(state.hands, number, hand)))
        left = len(state.hands[number])
        if state.laid[number]:
            return OPEN + OUT * (left <= 1) - left
        points = max((meld.value(VALUES) for meld in melds_in(hand)), default=0)
        return 2 * points / self.game.opening - left

    def laid_out(self, state: State) -> State:
        self.effort.spend()
        while state.phase == LAYING and (moves := _layings(self.game.moves(state))):
            self.effort.spend()
            state = self.game.apply(state, moves[0])
        return state


def _layings(moves: Sequence[Any]) -> list[Any]:
    """The melds, the best first, and then the additions, jokers last."""
    melds = sorted([m for m in moves if m[0] == MELD], key=lambda m: _merit(m[1]), reverse=True)
    return melds + sorted([m for m in moves if m[0] == ADD], key=lambda m: m[1].rank == JOKER)


def _spare(seat: Seat) -> list[Card]:
    """The hand, from the card that it would miss least."""
    hand, opened = seat.view.hands[seat.number], seat.view.laid[seat.number] > 0
    cards = [card for card in hand if card.rank != JOKER] or hand
    return sorted(cards, key=lambda card: _promise(card, hand, opened) + seat.rng.random())


def _plausible(seat: Seat) -> list[Any]:
    """It may overlook the top discard, or throw the wrong loose card, but it lays what it can."""
    if seat.view.phase == CHOOSING:
        return [DRAW] if not seat.view.pile or seat.view.pile[-1].rank != JOKER else []
    if _layings(seat.moves):
        return []
    spare = _spare(seat)
    return [DISCARDS[card] for card in spare[: (len(spare) + 1) // 2]]


def _is_useful(seat: Seat) -> bool:
    """The top discard fits, and before opening, needs no joker to do so."""
    hand, card = seat.view.hands[seat.number], seat.view.pile[-1]
    if card.rank == JOKER or seat.view.laid[seat.number]:
        return card.rank == JOKER or _fits(seat)
    return _melds_with(card, tuple(held for held in hand if held.rank != JOKER))


def _fits(seat: Seat) -> bool:
    view, card = seat.view, seat.view.pile[-1]
    is_open = view.laid[seat.number] > 0
    return (is_open and _extends(card, view.melds)) or _melds_with(card, view.hands[seat.number])


def _extends(card: Card, melds: Sequence[Meld]) -> bool:
    return any(ranks_for(card, meld) for meld in melds)


def _melds_with(card: Card, hand: Hand) -> bool:
    return any(card in meld.cards for meld in melds_in(joined(hand, [card])))


def _merit(meld: Meld) -> tuple[int, int, int]:
    plain = sum(card.rank != JOKER for card in meld.cards)
    return plain, -len(meld.cards), meld.value(VALUES)


def _friends(card: Card, hand: Hand) -> int:
    gaps = [abs(other.low - card.low) for other in hand if other.suit == card.suit]
    alike = sum(other.rank == card.rank for other in hand) - 1
    return 10 * alike + 9 * gaps.count(1) + 5 * gaps.count(2)


def _promise(card: Card, hand: Hand, opened: bool) -> float:
    if card.rank == JOKER:  # it is weighed only in a hand of nothing else
        return 0
    # High cards help to open. After that they only cost points.
    return _friends(card, hand) + VALUES[card.low] * (-0.4 if opened else 0.6)


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason)
