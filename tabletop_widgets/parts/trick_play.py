"""Rules of thumb for playing to a trick, whether tricks are wanted or feared."""

from collections.abc import Callable

from ..engine.cards import Card
from ..engine.rules import team_of
from ..engine.seats import Seat
from .tricks import TrickGame, beating, hand_of

Worth = Callable[[Card], float]


def _still_out(seat: Seat) -> list[Card]:
    """The cards that another player might yet play."""
    view = seat.view
    gone = {*hand_of(view, seat.number), *view.trick, view.turned}
    gone.update([card for trick in view.taken for card in trick.cards])
    return [card for card in seat.game.pack if card not in gone]


def take_tricks(seat: Seat, worth: Worth = lambda card: 0) -> Card:
    """Cash sure winners, win cheaply, feed a partner's trick, and else give up the least."""
    game, view, cards = seat.game, seat.view, seat.moves
    assert isinstance(game, TrickGame)
    if len(cards) == 1:
        return cards[0]
    trick, trumps, out = view.trick, view.trumps, _still_out(seat)
    strength = game.strengths[trumps]

    def is_master(card: Card) -> bool:
        return not any(c.suit == card.suit and strength[c] > strength[card] for c in out)

    def richest(card: Card) -> tuple[bool, float, int]:
        return card.suit != trumps, worth(card), -strength[card]

    cheapest = min(cards, key=lambda card: (card.suit == trumps, worth(card), strength[card]))
    if not trick:
        draw_trumps = any(card.suit == trumps for card in out)
        masters = [c for c in cards if is_master(c) and (draw_trumps or c.suit != trumps)]
        return max(masters, key=strength.__getitem__, default=cheapest)
    best, is_last = game.best(trick, trumps), len(trick) == len(view.order) - 1
    if view.order[best] in team_of(game, seat.number):
        ruffed = trick[best].suit != trick[0].suit
        if is_last or ruffed or is_master(trick[best]):
            return max((c for c in cards if c.suit != trumps), key=richest, default=cheapest)
    winners = beating(game, cards, trick, trumps)
    safe = [c for c in winners if is_last or c.suit != trick[0].suit or is_master(c)]
    if safe:
        return min(safe, key=strength.__getitem__)
    return max((c for c in winners if worth(c) < 4), key=strength.__getitem__, default=cheapest)


def avoid_tricks(seat: Seat, cost: Worth) -> Card:
    """Lead low, stay just under the best card, and unload costly cards on others' tricks."""
    game, view, cards = seat.game, seat.view, seat.moves
    assert isinstance(game, TrickGame)
    if len(cards) == 1:
        return cards[0]
    trick, strength = view.trick, game.strengths[view.trumps]
    if not trick:
        out = _still_out(seat)

        def risk(card: Card) -> float:
            higher = [strength[c] > strength[card] for c in out if c.suit == card.suit]
            return (1 - sum(higher) / len(higher) if higher else 2) * (2 + cost(card))

        return min(cards, key=risk)
    winners = beating(game, cards, trick, view.trumps)
    if losers := [card for card in cards if card not in winners]:
        return max(losers, key=lambda card: (cost(card), strength[card]))
    # The last to play takes it whatever they do, so they may as well be rid of a high card.
    sign = -1 if len(trick) == len(view.order) - 1 else 1
    return min(cards, key=lambda card: (cost(card), sign * strength[card]))
