"""Old Maid: throw away pairs, and do not be left with the odd jack."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Chance, Deal, Draw, Game, Private, Result, without
from tabletop_widgets.engine.cards import PACK_54, Card, card
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.deals import hand_sizes
from tabletop_widgets.parts.hands import Hand, Hands, joined, less
from tabletop_widgets.parts.seats import put

PACK = less(PACK_54, card("Js"))


class State(NamedTuple):
    hands: Hands
    pairs: Hand  # all that have been thrown away
    giver: int  # the seat that offers its hand


def holders(state: State) -> int:
    return sum(map(bool, state.hands))


def next_holder(hands: Hands, seat: int) -> int:
    while not hands[seat := (seat + 1) % len(hands)]:
        pass
    return seat


def paired(hand: Hand) -> list[Card]:
    """The cards that make pairs."""
    single: dict[int, Card] = {}
    pairs: list[Card] = []
    for held in hand:
        if held.rank in single:
            pairs += single.pop(held.rank), held
        else:
            single[held.rank] = held
    return pairs


class OldMaid(Game[State, Any]):
    id = "pouilleux"
    title = "Old Maid"
    other_names = tr("Pouilleux, Black Peter")
    booklet_title = "Полілу"
    summary = "Pick a card from your neighbour, throw away pairs, and dodge the odd jack."
    minutes = 5
    players = 4
    player_counts = range(3, 13)
    pack = PACK
    hidden = {"hands": Private(unless=lambda state, seat, index: holders(state) == 1)}

    def start(self) -> State:
        return State(((),) * self.players, (), self.players - 1)

    def turn(self, state: State) -> int:
        return OVER if holders(state) == 1 else CHANCE

    def thrower(self, state: State) -> int | None:
        return next_holder(state.hands, state.giver) if any(state.hands) else None

    def chance(self, state: State) -> Chance:
        if any(state.hands):
            return Draw(state.hands[state.giver])
        return Deal(PACK, hand_sizes(len(PACK), range(self.players)))

    def resolve(self, state: State, outcome: Any) -> State:
        return self.drawn(state, outcome) if any(state.hands) else self.dealt(outcome)

    def dealt(self, dealt: Hands) -> State:
        self.say("All the cards are dealt, but for the jack of spades.")
        hands: list[Hand] = []
        pairs: Hand = ()
        for seat, hand in enumerate(dealt):
            if thrown := paired(hand):
                self.say("{who} throws away {count:pair}.", who=seat, count=len(thrown) // 2)
            hands.append(without(hand, thrown))
            pairs = joined(pairs, thrown)
            self.tell_if_safe(seat, hands[seat])
        return self.offered(tuple(hands), pairs, self.players - 1)

    def drawn(self, state: State, taken: Card) -> State:
        hands, pairs, giver = state
        seat = next_holder(hands, giver)
        self.say(
            "{who} takes {card} from {who_gave}.",
            only=(seat, giver),
            otherwise="{who} takes a card from {who_gave}.",
            who=seat,
            who_gave=giver,
            card=taken,
        )
        hands = put(hands, giver, less(hands[giver], taken))
        self.tell_if_safe(giver, hands[giver])
        twin = next((held for held in hands[seat] if held.rank == taken.rank), None)
        if twin is None:
            return self.offered(put(hands, seat, joined(hands[seat], [taken])), pairs, seat)
        self.say("{who} throws away a pair: {pair}.", who=seat, pair=(twin, taken))
        hands = put(hands, seat, less(hands[seat], twin))
        self.tell_if_safe(seat, hands[seat])
        return self.offered(hands, joined(pairs, (twin, taken)), seat)

    def offered(self, hands: Hands, pairs: Hand, seat: int) -> State:
        """This seat offers its hand, or if it has none, the next that has."""
        state = State(hands, pairs, seat if hands[seat] else next_holder(hands, seat))
        if self.telling and holders(state) == 1:
            loser = state.giver
            self.say("{who} is left with {odd}, and loses.", who=loser, odd=hands[loser])
        return state

    def tell_if_safe(self, seat: int, hand: Hand) -> None:
        if not hand:
            self.say("{who} has no cards, and is safe.", who=seat)

    def result(self, state: State) -> Result:
        return Result(tuple(seat for seat, hand in enumerate(state.hands) if not hand))
