"""Players for trick games, whether tricks are wanted or feared."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from tabletop_widgets.bots.beginner import with_lapses
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search.pimc import Expert
from tabletop_widgets.engine.cards import ACE, SUIT_NAMES, Card
from tabletop_widgets.engine.rules import team_of
from tabletop_widgets.engine.seats import Policy, Seat
from tabletop_widgets.i18n import tr

from .rules import PLAY, State, TrickGame, beating, hand_of

InPlay = Seat[State, Card]
Worth = Callable[[Card], float]
Kin = dict[Card, frozenset[Card]]
STEPS = 3000
BIDDING = 3  # times the steps, since a bid shapes the whole deal


class TrickPlayer:
    """Every level of play, from what cards are worth and how to `bid` before the first lead."""

    def __init__(self, worth: Callable[[Any, State], Worth], bid: Policy | None = None) -> None:
        self.worth, self.bid = worth, bid
        # The rules' own `imagine` already respects each suit that a seat has failed to follow.
        self.strong = Expert(self.rollout_policy, STEPS, kind=self.kind, weight=_weight)
        self.strategy = Strategy(
            rollout_policy=self.rollout_policy,
            casual=self.casual,
            strong=self.strong,
            reason=self.reason,
        )

    def rollout_policy(self, seat: Seat) -> Any:
        view = seat.view
        if self.bid and view.phase != PLAY:
            return self.bid(seat)
        worth = self.worth(seat.game, view)
        return self.follow(seat, worth) if view.trick else self.lead(seat, worth)

    def casual(self, seat: Seat) -> Any:
        """It remembers only the last trick."""
        view = seat.view
        if view.phase != PLAY:
            return self.rollout_policy(seat)
        seat = replace(seat, view=view._replace(taken=view.taken[-1:]))
        return with_lapses(seat, self.rollout_policy, self.plausible)

    def reason(self, seat: Seat, move: Any) -> str | None:
        if seat.view.phase != PLAY:
            return None
        return self.explain(seat, move, self.worth(seat.game, seat.view))

    def kind(self, seat: InPlay, move: Card) -> Hashable:
        """Cards of one worth are alike if no rival's card can come between them."""
        view = seat.view
        if view.phase != PLAY:
            return move
        higher = _kin(seat.game, view.trumps)[0][move] - _gone(seat).difference(view.trick)
        return move.suit, self.worth(seat.game, view)(move), higher

    def lead(self, seat: InPlay, worth: Worth) -> Card:
        raise NotImplementedError

    def follow(self, seat: InPlay, worth: Worth) -> Card:
        raise NotImplementedError

    def plausible(self, seat: InPlay) -> Sequence[Card]:
        raise NotImplementedError

    def explain(self, seat: InPlay, card: Card, worth: Worth) -> str | None:
        raise NotImplementedError


class Taker(TrickPlayer):
    """Cash sure winners, win cheaply, feed a partner's trick, and else give up the least."""

    def lead(self, seat: InPlay, worth: Worth) -> Card:
        trumps, gone = seat.view.trumps, _gone(seat)
        higher, lower = _kin(seat.game, trumps)
        masters = [
            card
            for card in seat.moves
            if higher[card] <= gone and not (card.suit == trumps and lower[card] <= gone)
        ]
        return max(masters, key=_strength(seat)) if masters else _cheapest(seat, worth)

    def follow(self, seat: InPlay, worth: Worth) -> Card:
        view, strength = seat.view, _strength(seat)
        led, trumps, is_last = view.trick[0].suit, view.trumps, _is_last(seat)

        def holds(card: Card) -> bool:
            return is_last or card.suit != led or _is_master(seat, card)

        if (partners := _partners_card(seat)) and holds(partners):
            if plain := [card for card in seat.moves if card.suit != trumps]:
                return max(plain, key=lambda card: (worth(card), -strength(card)))
            return _cheapest(seat, worth)
        winners = _winners(seat)
        if safe := [*filter(holds, winners)]:
            return min(safe, key=strength)
        modest = [card for card in winners if worth(card) < 4]
        return max(modest, key=strength) if modest else _cheapest(seat, worth)

    def plausible(self, seat: InPlay) -> Sequence[Card]:
        """Any lead, any card that wins, or else one that is worth little and is no trump."""
        view = seat.view
        if not view.trick:
            return seat.moves
        worth, winners = self.worth(seat.game, view), _winners(seat)
        return [
            card
            for card in seat.moves
            if card in winners or (card.suit != view.trumps and card.rank < ACE and worth(card) < 4)
        ]

    def explain(self, seat: InPlay, card: Card, worth: Worth) -> str | None:
        if not seat.view.trick:
            return self.explain_lead(seat, card, worth)
        winners = _winners(seat)
        if card not in winners and _partners_card(seat):
            if worth(card):
                return tr("your partner holds the trick, and this adds points to it.")
            return tr("your partner holds the trick.")
        if card == min(winners, key=_strength(seat), default=None):
            if _is_last(seat):
                return tr("it takes the trick as cheaply as you can.")
            return tr("it beats the best card so far as cheaply as you can.")
        if card in winners:
            return tr("it takes the trick." if _is_last(seat) else "it beats the best card so far.")
        if not winners and card == _cheapest(seat, worth):
            return tr("you cannot take the trick, so give up your least useful card.")
        if winners:
            return tr("it saves your stronger cards for a later trick.")
        return _voiding(seat, card) or tr(
            "you cannot take the trick, and can best spare this card."
        )

    def explain_lead(self, seat: InPlay, card: Card, worth: Worth) -> str | None:
        suit, trumps = SUIT_NAMES[card.suit], seat.view.trumps
        if not (higher := _kin(seat.game, trumps)[0][card] - _gone(seat)):
            return tr("nobody else can hold a higher card in {suit}.", suit=suit)
        if card.suit == trumps:
            return tr("whoever has a trump must answer with one, so it draws them out.")
        if why := _voiding(seat, card):
            return why
        if worth(card) == min(map(worth, seat.moves)):
            return tr("it costs you little if it loses, and you keep your better cards.")
        return tr(
            "it may win, or draw out a higher card: you have not seen {cards}.",
            cards=sorted(higher),
        )


class Dodger(TrickPlayer):
    """Lead low, stay just under the best card, and unload costly cards on others' tricks."""

    def lead(self, seat: InPlay, worth: Worth) -> Card:
        gone, (higher, lower) = _gone(seat), _kin(seat.game, seat.view.trumps)

        def risk(card: Card) -> float:
            over, under = len(higher[card] - gone), len(lower[card] - gone)
            return (under / (over + under) if over or under else 2) * (2 + worth(card))

        return min(seat.moves, key=risk)

    def follow(self, seat: InPlay, worth: Worth) -> Card:
        winners, strength = _winners(seat), _strength(seat)
        if losers := [card for card in seat.moves if card not in winners]:
            return max(losers, key=lambda card: (worth(card), strength(card)))
        # The last to play takes it whatever they do, so they may as well be rid of a high card.
        sign = -1 if _is_last(seat) else 1
        return min(winners, key=lambda card: (worth(card), sign * strength(card)))

    def plausible(self, seat: InPlay) -> Sequence[Card]:
        """Any card that stays under, or a lead that costs nothing."""
        if not seat.view.trick:
            worth = self.worth(seat.game, seat.view)
            return [card for card in seat.moves if not worth(card)]
        winners = _winners(seat)
        return [card for card in seat.moves if card not in winners]

    def explain(self, seat: InPlay, card: Card, worth: Worth) -> str | None:
        if not seat.view.trick:
            return self.explain_lead(seat, card)
        winners = _winners(seat)
        if card not in winners:
            if worth(card):
                return tr("it gives a penalty card to whoever takes the trick.")
            return tr("it cannot take the trick.")
        is_forced = _is_last(seat) and len(winners) == len(seat.moves)
        if is_forced and card == max(winners, key=_strength(seat)):
            return tr("you must take this trick, so be rid of a high card.")
        if _is_last(seat) or _is_master(seat, card):
            return tr("it is better to take this trick than a costlier one later.")
        return tr("someone after you may still play a higher card, and take the trick.")

    def explain_lead(self, seat: InPlay, card: Card) -> str:
        gone, suit = _gone(seat), SUIT_NAMES[card.suit]
        over, under = (len(kin[card] - gone) for kin in _kin(seat.game, seat.view.trumps))
        if over and not under:
            return tr("nobody else can hold a lower card in {suit}.", suit=suit)
        if over > under:
            return tr(
                "most of the unseen cards in {suit} are higher, so it should lose.", suit=suit
            )
        if _is_alone(seat, card):
            return tr(
                "it is your last card in {suit}, so you can then discard on that suit.",
                suit=suit,
            )
        return tr("it is better to be rid of this card now than to be caught with it later.")


def _is_alone(seat: InPlay, card: Card) -> bool:
    return [held.suit for held in hand_of(seat.view, seat.number)].count(card.suit) == 1


def _voiding(seat: InPlay, card: Card) -> str | None:
    trumps, hand = seat.view.trumps, hand_of(seat.view, seat.number)
    if card.suit != trumps and _is_alone(seat, card) and any(c.suit == trumps for c in hand):
        suit = SUIT_NAMES[card.suit]
        return tr("it is your last card in {suit}, so you can then trump that suit.", suit=suit)
    return None


def _weight(seat: Seat) -> float:
    return 1 if seat.view.phase == PLAY else BIDDING


@lru_cache(maxsize=64)
def _kin(game: TrickGame, trumps: str) -> tuple[Kin, Kin]:
    """For each card, the higher ones of its suit, and the lower ones."""
    higher, lower, ranked = {}, {}, sorted(game.pack, key=game.strengths[trumps].__getitem__)
    for card in ranked:
        suit = [other for other in ranked if other.suit == card.suit]
        place = suit.index(card)
        higher[card], lower[card] = frozenset(suit[place + 1 :]), frozenset(suit[:place])
    return higher, lower


def _gone(seat: InPlay) -> set[Card | None]:
    """The cards that no other player can yet play."""
    view = seat.view
    gone = {*hand_of(view, seat.number), *view.trick, view.turned}
    return gone.union(*[trick.cards for trick in view.taken])


def _is_master(seat: InPlay, card: Card) -> bool:
    return _kin(seat.game, seat.view.trumps)[0][card] <= _gone(seat)


def _is_last(seat: InPlay) -> bool:
    return seat.view.order[-1] == seat.number


def _strength(seat: InPlay) -> Callable[[Card], int]:
    return cast(TrickGame, seat.game).strengths[seat.view.trumps].__getitem__


def _winners(seat: InPlay) -> list[Card]:
    return beating(cast(TrickGame, seat.game), seat.moves, seat.view.trick, seat.view.trumps)


def _cheapest(seat: InPlay, worth: Worth) -> Card:
    trumps, strength = seat.view.trumps, _strength(seat)
    return min(seat.moves, key=lambda card: (card.suit == trumps, worth(card), strength(card)))


def _partners_card(seat: InPlay) -> Card | None:
    """The card that holds the trick, if a partner played it."""
    game, view = cast(TrickGame, seat.game), seat.view
    best = game.best(view.trick, view.trumps)
    return view.trick[best] if view.order[best] in _team(game, seat.number) else None


_team = lru_cache(maxsize=64)(team_of)
