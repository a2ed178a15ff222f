"""What a seat remembers of the cards that it saw go into other hands, in a user's game.

It is worked out from the seat's own views and from the rules, so it can give nothing away. Each
step is tried on imagined deals, and a card is known while every trial leaves it in the same hand.
"""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from .chance import as_chance
from .gametype import game_type
from .rules import Game, hidden_pool
from .turns import CHANCE
from .visibility import HIDDEN, Private, blank, changed, compound_cards, leaves

TRIALS = 16  # of the moves or outcomes in one imagined deal
DEALS = 8  # that are imagined, to find one in which the step could have happened

Hand = tuple[str, int]  # a private field, and a seat


def can_remember(game: Game) -> bool:
    """Is it a user's game with hands of cards? The box's games read the log for their own clues."""
    kind = game_type(game)
    is_plain = not (kind.bases or kind.has_own_view or kind.has_own_imagine)
    return is_plain and bool(game.pack and _private_fields(game))


def uses_memory(game: Game, strategy: Any) -> bool:
    """Does this strategy search imagined deals? A person's, which is None, does so for a hint."""
    searches = (None, "strong") if game_type(game).has_own_policy else (None, "casual", "strong")
    return strategy in searches and can_remember(game)


class Memory(NamedTuple):
    """A seat's view, and the cards that it knows to be hidden in each hand."""

    game: Game
    seat: int | None
    view: Any
    known: dict[Hand, Counter[Any]]

    @classmethod
    def at(cls, game: Game, seat: int | None, state: Any) -> "Memory":
        """That of a seat which has seen nothing before this state."""
        return cls(game, seat, game.view(state, seat), {})

    @property
    def recalled(self) -> Any:
        """The view, with the known cards face up."""
        view = self.view
        for (name, who), cards in self.known.items():
            hands = list(getattr(view, name))
            hands[who] = _turned_up(hands[who], list(cards.elements()))
            view = changed(view, {name: tuple(hands)})
        return view

    def after(self, state: Any) -> "Memory":
        """The memory one step later."""
        game, view = self.game, self.game.view(state, self.seat)
        before, now = self._pool(self.view), self._pool(view)
        shown, covered, known = before - now, now - before, {}
        for hand in _hands(game, view):
            room, was = _room(view, hand), _room(self.view, hand)
            kept = self.known.get(hand, Counter()) if was - room <= shown.total() else Counter()
            if room and (cards := kept - shown + covered):
                known[hand] = cards
        trials = self._trials(view, before, covered) if known else []
        for hand, cards in known.items():
            for trial in trials:
                held = Counter(leaves(_cards(trial, hand), compound_cards(game.pack)))
                if cards - held:  # a card that a trial plays openly has not slipped away
                    cards &= held + (before - self._pool(game.view(trial, self.seat)))
            if not trials:
                cards -= covered
        fitting = {h: cards for h, cards in known.items() if 0 < cards.total() <= _room(view, h)}
        return Memory(game, self.seat, view, fitting)

    def _trials(self, view: Any, before: Counter[Any], covered: Counter[Any]) -> list[Any]:
        """Imagined states after the step. A move must leave the piles as this view shows them."""
        game, rng = self.game, Random(0)
        for _ in range(DEALS):
            state = game.imagine(self.recalled, rng)
            if (turn := game.turn(state)) == CHANCE:
                chance = as_chance(game.chance(state))
                return [game.resolve(state, chance.sample(rng)) for _ in range(TRIALS)]
            moves = _some(game.moves(state), rng) if turn >= 0 else ()
            if trials := [
                trial
                for trial in (game.apply(state, move) for move in moves)
                if _shape(game, trial) == _shape(game, view)
                and not (covered and covered - (self._pool(game.view(trial, self.seat)) - before))
            ]:
                return trials
        return []

    def _pool(self, view: Any) -> Counter[Any]:
        return Counter(hidden_pool(self.game, view))


def _private_fields(game: Game) -> list[str]:
    zones = game.hidden.items()
    return [name for name, zone in zones if type(zone) is Private and not zone.among]


def _hands(game: Game, view: Any) -> list[Hand]:
    fields = (name for name in _private_fields(game) if not game.hidden[name].ordered)
    return [(name, who) for name in fields for who in range(game.players)]


def _cards(state: Any, hand: Hand) -> Any:
    """A hand, which may be one card. It is empty until it has been dealt."""
    name, who = hand
    hands = getattr(state, name)
    return hands[who] if type(hands) is tuple and who < len(hands) else ()


def _room(view: Any, hand: Hand) -> int:
    """How many of a hand's cards are hidden."""
    cards = _cards(view, hand)
    return cards.count(HIDDEN) if type(cards) is tuple else int(cards is HIDDEN)


def _shape(game: Game, state: Any) -> list[Any]:
    return [blank(getattr(state, name), compound_cards(game.pack)) for name in game.hidden]


def _some(moves: Any, rng: Random) -> list[Any]:
    moves = moves if hasattr(moves, "__getitem__") else list(moves)
    return [moves[n] for n in rng.sample(range(len(moves)), min(len(moves), 4 * TRIALS))]


def _turned_up(hand: Any, cards: list[Any]) -> Any:
    if hand is HIDDEN:
        return cards[0]
    return tuple(cards.pop() if card is HIDDEN and cards else card for card in hand)
