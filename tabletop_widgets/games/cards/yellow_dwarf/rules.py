"""Yellow Dwarf: play upward in any suit, and collect the boxes of the five board cards."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    Chance,
    Deal,
    Game,
    Private,
    Result,
    Secret,
    SetupError,
    option,
)
from tabletop_widgets.engine.cards import JACK, KING, PACK_52, RANK_NAMES, Card, cards, find_card
from tabletop_widgets.engine.options import OptionName, setting
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import Chips, pay
from tabletop_widgets.parts.deals import Scores, totals
from tabletop_widgets.parts.hands import Hand, Hands, joined, less, undealt
from tabletop_widgets.parts.seats import put, round_from

BOARD = cards("Td Jc Qs Kh 7d")
HAND_SIZES = {3: 15, 4: 12, 5: 9, 6: 8}
AFRESH = 0  # in place of a rank: any card may be played


class State(NamedTuple):
    hands: Hands
    aside: Hand
    played: Hand  # the cards played in this deal
    chips: Chips  # each seat's, and then each box's
    seat: int
    wanted: int  # the next rank, with the ace as 1
    unbroken: bool  # has the seat played all its cards so far in this one turn?
    gains: Scores  # the chips won or lost in each finished deal


def between_deals(state: State) -> bool:
    return not all(state.hands)


def five_stakes(value: Any) -> tuple[int, ...]:
    stakes = tuple(value) if isinstance(value, list | tuple) else ()
    if len(stakes) != len(BOARD) or not all(type(n) is int and 1 <= n <= 100 for n in stakes):
        raise ValueError(tr("give five whole numbers from 1 to 100, such as (1, 2, 3, 4, 5)."))
    return stakes


class YellowDwarf(Game[State, Card]):
    id = "yellow_dwarf"
    title = "Yellow Dwarf"
    other_names = tr("Nain Jaune, Pope Joan")
    booklet_title = "Жовтий гном"
    summary = "Play your cards upward, and go out first to scoop the dwarf's five boxes."
    minutes = 5
    presets = {
        "short": {"rounds": 1},
        "printed": {"opera": "any", "first_out_wins": True},
        "traditional": {"opera": "unbroken", "first_out_wins": False},
    }
    players = 4
    player_counts = range(3, 7)
    pack = PACK_52
    hidden = {
        "hands": Private(unless=lambda state, seat, index: between_deals(state)),
        "aside": Secret(),
    }

    chips = option(120, "Chips that each player starts with", range(5, 10_001), examples=[20])
    stakes = option(
        (1, 2, 3, 4, 5),
        "Stakes on the ten, jack, queen, king and dwarf",
        five_stakes,
        examples=[(5, 5, 5, 5, 20)],
    )
    rounds: int | None = option(
        None, "Deals in a game; by default one, or one each if the most chips wins", range(1, 101)
    )
    cards: int | None = option(None, "Cards dealt to each; by default 15, 12, 9 or 8", range(1, 18))
    court_cost = option(10, "Chips paid to the winner for each court card held", range(1, 101))
    penalty = option(3, "Times its stake that a board card costs when it is still held", range(11))
    opera = option(
        "any",
        "The way of going out that takes every box",
        {"any": tr("any way"), "unbroken": tr("in one turn")},
    )
    first_out_wins = option(
        True, "The first to go out wins the whole game", unless=lambda game: (game.rounds or 1) > 1
    )

    def prepare(self) -> None:
        if self.first_out_wins and self.rounds not in (None, 1):
            names = {"rule": setting("first_out_wins", True), "option": OptionName("rounds")}
            raise SetupError(tr("With {rule} a game is one deal: leave {option} unset.", **names))
        self.deals = 1 if self.first_out_wins else self.rounds or self.players
        self.dealt = self.cards or HAND_SIZES[self.players]
        self.stake = sum(self.stakes)
        if self.dealt > (most := len(PACK_52) // self.players):
            fields = {"n": self.players, "option": OptionName("cards"), "most": most}
            raise SetupError(tr("With {n:player}, give {option} from 1 to {most}.", **fields))
        if self.chips < self.stake:
            fields = {"option": OptionName("chips"), "n": self.stake}
            raise SetupError(tr("To pay these stakes, give {option} from {n} to 10000.", **fields))

    def start(self) -> State:
        chips = (self.chips,) * self.players + (0,) * len(BOARD)
        return State(((),) * self.players, PACK_52, (), chips, 0, AFRESH, False, ())

    def turn(self, state: State) -> int:
        if all(state.hands):
            return state.seat
        cannot_stake = min(state.chips[: self.players]) < self.stake
        return OVER if cannot_stake or len(state.gains) == self.deals else CHANCE

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.gains else None

    def chance(self, state: State) -> Chance:
        return Deal(PACK_52, [self.dealt] * self.players)

    def resolve(self, state: State, outcome: Hands) -> State:
        players, leader = self.players, len(state.gains) % self.players
        purses = [chips - self.stake for chips in state.chips[:players]]
        boxes = [chips + players * n for chips, n in zip(state.chips[players:], self.stakes)]
        self.say("Everyone stakes {staked:chip} on the board.", staked=self.stake)
        self.say("Everyone is dealt {count:card}. {who} starts.", count=self.dealt, who=leader)
        aside = undealt(PACK_52, outcome)
        return State(outcome, aside, (), (*purses, *boxes), leader, AFRESH, True, state.gains)

    def moves(self, state: State) -> list[Card]:
        hand, wanted = state.hands[state.seat], state.wanted
        return [card for card in hand if card.low == wanted] if wanted else list(hand)

    def apply(self, state: State, card: Card) -> State:
        hands, aside, played, chips, seat, wanted, unbroken, gains = state
        self.say("{who} plays {played}.", who=seat, played=card, afresh=not wanted)
        hands, played = put(hands, seat, less(hands[seat], card)), joined(played, (card,))
        if card in BOARD:
            chips = self.collect(chips, seat, card)
        if not hands[seat]:
            return self.settled(State(hands, aside, played, chips, seat, AFRESH, unbroken, gains))
        following, wanted = self.follower(hands, seat, card)
        if following != seat:
            unbroken = len(hands[following]) == self.dealt
        return State(hands, aside, played, chips, following, wanted, unbroken, gains)

    def follower(self, hands: Hands, seat: int, card: Card) -> tuple[int, int]:
        """Who plays after this card, and what rank."""
        if card.low == KING:
            self.say("After a king, {who} starts afresh.", who=seat, kind="restart")
            return seat, AFRESH
        wanted, seats = card.low + 1, round_from(seat - 1, self.players)
        rank = RANK_NAMES[wanted]
        for place, other in enumerate(seats):
            if any(held.low == wanted for held in hands[other]):
                if place:
                    self.say(
                        "No {rank} from {who}, so {whom} goes on.",
                        rank=rank,
                        lacked=wanted,
                        who=seats[:place],
                        whom=other,
                    )
                return other, wanted
        self.say(
            "No {rank} from anyone: {who} starts afresh.",
            rank=rank,
            lacked=wanted,
            who=seat,
            kind="restart",
        )
        return seat, AFRESH

    def box(self, card: Card) -> int:
        """Its place among the chips."""
        return self.players + BOARD.index(card)

    def collect(self, chips: Chips, seat: int, card: Card) -> Chips:
        if n := chips[box := self.box(card)]:
            told = {"who": seat, "n": n, "name": card.spoken, "paid": (box, seat, n)}
            self.say("{who} takes {n:chip} from the box of {name}.", kind="box", **told)
        return pay(chips, box, seat, n)

    def pay_winner(self, chips: Chips, seat: int, hand: Hand, winner: int) -> Chips:
        if n := min(self.cost(hand), chips[seat]):
            told = {"who": seat, "whom": winner, "n": n, "paid": (seat, winner, n)}
            self.say("{who} pays {whom} {n:chip} for {held:card}.", held=len(hand), **told)
        return pay(chips, seat, winner, n)

    def pay_box(self, chips: Chips, seat: int, card: Card, stake: int) -> Chips:
        if n := min(self.penalty * stake, chips[seat]):
            told = {"who": seat, "card": card, "n": n, "paid": (seat, self.box(card), n)}
            self.say("{who} still holds {card}, and pays {n:chip} into its box.", **told)
        return pay(chips, seat, self.box(card), n)

    def cost(self, hand: Hand) -> int:
        return sum(self.court_cost if card.low >= JACK else 1 for card in hand)

    def settled(self, state: State) -> State:
        hands, chips, winner = state.hands, state.chips, state.seat
        self.say("{who} is out!", who=winner, kind="out")
        if state.unbroken or self.opera == "any":
            self.say(
                "Grand Opera! Going out takes every box."
                if self.opera == "any"
                else "Grand Opera! A whole hand in one go takes every box.",
                opera=True,
            )
            for card in BOARD:
                chips = self.collect(chips, winner, card)
        for seat in round_from(winner, self.players)[:-1]:
            chips = self.pay_winner(chips, seat, hands[seat], winner)
            for card, stake in zip(BOARD, self.stakes):
                if card in hands[seat]:
                    chips = self.pay_box(chips, seat, card, stake)
        before = totals(state.gains, self.players)
        row = tuple(now - self.chips - gained for now, gained in zip(chips, before))
        poor = [seat for seat in range(self.players) if chips[seat] < self.stake]
        if poor and not self.first_out_wins:
            self.say("{who} cannot stake again, so the game ends.", who=poor)
        return state._replace(chips=chips, seat=0, unbroken=False, gains=(*state.gains, row))

    def result(self, state: State) -> Result:
        if self.first_out_wins:  # with no scores, so that bots play to go out and not for chips
            return Result(winners=(state.hands.index(()),))
        return Result.highest(state.chips[: self.players])

    def why_not(self, view: State, text: str) -> str | None:
        if (card := find_card(text)) is None:
            return tr("You must play when you can.")
        if card not in view.hands[view.seat]:
            return tr("You do not hold that card.")
        if view.wanted:
            rank = RANK_NAMES[view.wanted]
            return tr("Cards go up one by one: play your {rank}, of any suit.", rank=rank)
        return None
