"""Where the cards seem to be, from all that a seat has watched."""

from collections import Counter
from math import comb

from tabletop_widgets.engine import HIDDEN, Event
from tabletop_widgets.engine.cards import PACK_54
from tabletop_widgets.engine.seats import Seat

from .rules import CALL, State, owner

BLUFFS = 0.08  # how often a player lies who need not
MEMORY = 400  # events


class Reading:
    """A card is known only by its suit. A joker's is "", and None is a card that could be any."""

    def __init__(self, seat: Seat) -> None:
        self.view: State = seat.view
        self.me, players = seat.number, range(seat.game.players)
        self.held: list[list[str]] = [[] for _ in players]
        self.lacks: list[set[str]] = [set() for _ in players]  # suits in which they were caught
        self.pile: list[str | None] = []
        self.suit, self.was_known = "", False  # of the last claim
        self.asked, self.called = 4, 1  # as if one early claim in four had been called so far
        for event in seat.events[-MEMORY:]:
            self.watch(event)

    @property
    def calls(self) -> float:
        """How often a rival calls while the pile is small."""
        return self.called / self.asked

    def watch(self, event: Event) -> None:
        fields = event.fields
        who = fields.get("who", self.me)
        if "led" in fields:
            self.suit, self.pile = fields["suit"], [fields["led"].suit]
            self.gave(who, fields["led"].suit)
        elif "claim" in fields:
            self.was_known = self.gave(who, self.suit) or self.gave(who, "")
            guess = self.suit if self.was_known else None
            self.pile.append(fields["card"].suit if "card" in fields else guess)
        elif "turned" in fields:
            self.pile[-1:] = [fields["turned"].suit]
            if not fields["true"]:
                self.gave(who, fields["turned"].suit)
                self.lacks[who].add(self.suit)
        elif "taken" in fields:
            self.held[who] += [suit for suit in self.pile if suit is not None]
            if None in self.pile:
                self.lacks[who].discard(self.suit)
            self.pile = []
        elif who != self.me and len(self.pile) <= 5:
            self.asked += 1
            self.called += event.kind == CALL

    def gave(self, who: int, suit: str) -> bool:
        if is_held := suit in self.held[who]:
            self.held[who].remove(suit)
        return is_held

    def unplaced(self, suit: str) -> tuple[int, int]:
        """Of the cards that could be anywhere: how many are true to a suit, and how many in all."""
        hand = self.view.hands[self.me]
        pile = self.pile or [card.suit for card in self.view.pile if card is not HIDDEN]
        known = Counter([card.suit for card in hand] + [s for s in pile if s is not None])
        known.update(s for who, held in enumerate(self.held) if who != self.me for s in held)
        left = Counter(card.suit for card in PACK_54) - known
        return left[suit] + left[""], left.total()

    def rivals_hold(self, suit: str) -> float:
        """The true cards of the rival who seems to have fewest."""
        true, total = self.unplaced(suit)
        counts = []
        for who, hand in enumerate(self.view.hands):
            unknown = max(len(hand) - len(self.held[who]), 0) * (suit not in self.lacks[who])
            if who != self.me:
                counts.append(self.held[who].count(suit) + unknown * true / max(total, 1))
        return min(counts)

    def chance_of_lie(self) -> float:
        """That the last card is false: mostly, that its player had run out of true ones."""
        view = self.view
        who = owner(view, len(view.pile) - 1)
        if self.was_known:
            return BLUFFS
        if view.suit in self.lacks[who]:
            return 1 - 2 * BLUFFS
        pile = self.pile if len(self.pile) == len(view.pile) else [None] * len(view.pile)
        claims = sum(owner(view, i) == who and pile[i] is None for i in range(1, len(pile)))
        true, total = self.unplaced(view.suit)
        unknown = min(max(len(view.hands[who]) - len(self.held[who]), 0) + claims, total)
        too_few = range(min(claims, unknown + 1))
        ways = sum(comb(true, n) * comb(total - true, unknown - n) for n in too_few)
        return BLUFFS + (1 - BLUFFS) * ways / comb(total, unknown)
