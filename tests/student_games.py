"""Games as students write them: no drawing code, and no two states or cards of the same shape."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import tabletop_widgets as tw
from tabletop_widgets import Deal, Move, Subset
from tabletop_widgets.engine import without


def put(items, index, item):
    return (*items[:index], item, *items[index + 1 :])


class Bout(NamedTuple):
    hands: tuple = ((), ())
    stock: tuple = ()
    trump: object = None
    table: tuple = ()
    beaten: tuple = ()
    attacker: int = 0
    taking: bool = False


class Durak(tw.Game):
    """Beat each card, or take them all. Whoever is left with cards is the fool."""

    hidden = {"hands": tw.Private(), "stock": tw.Secret()}
    pack = tuple(card for card in tw.CARDS if card.rank >= 6)

    def start(self):
        return Bout(stock=self.pack)

    def needs(self, s):
        return [0 if s.table else max(0, 6 - len(hand)) for hand in s.hands]

    def turn(self, s):
        if s.stock and any(self.needs(s)):
            return tw.CHANCE
        if not s.table and not all(s.hands):
            return tw.OVER
        defends = s.table and len(s.table[-1]) == 1 and not s.taking
        return 1 - s.attacker if defends else s.attacker

    def chance(self, s):
        return Deal(s.stock, (6, 6, 1)) if s.trump is None else tw.Draw(s.stock)

    def resolve(self, s, drawn):
        if s.trump is None:
            return Bout(drawn[:2], without(s.stock, sum(drawn, ())), drawn[2][0])
        seat = s.attacker if self.needs(s)[s.attacker] else 1 - s.attacker
        hands = put(s.hands, seat, tuple(sorted((*s.hands[seat], drawn))))
        return s._replace(hands=hands, stock=without(s.stock, [drawn]))

    def moves(self, s):
        hand = s.hands[self.turn(s)]
        if self.turn(s) != s.attacker:
            (low,), trump = s.table[-1], s.trump.suit
            beats = [c for c in hand if (c > low if c.suit == low.suit else c.suit == trump)]
            return [*beats, "take"]
        ranks = {card.rank for pair in s.table for card in pair}
        more = [card for card in hand if card.rank in ranks and len(s.table) < 6]
        return [*more, "done"] if s.table else list(hand)

    def apply(self, s, move):
        seat, other, cards = self.turn(s), 1 - s.attacker, sum(s.table, ())
        if move == "take":
            return s._replace(taking=True)
        if move == "done" and s.taking:
            hands = put(s.hands, other, tuple(sorted(s.hands[other] + cards)))
            return s._replace(hands=hands, table=(), taking=False)
        if move == "done":
            return s._replace(table=(), beaten=s.beaten + cards, attacker=other)
        table = (*s.table, (move,)) if seat != other else (*s.table[:-1], (*s.table[-1], move))
        return s._replace(hands=put(s.hands, seat, without(s.hands[seat], [move])), table=table)

    def result(self, s):
        return tw.Result(tuple(seat for seat in (0, 1) if not s.hands[seat]))


@dataclass(frozen=True)
class Battle:
    decks: tuple = ()
    shown: tuple = (None, None)
    won: tuple = (0, 0)


class War(tw.Game):
    """Each turns up a card, and the higher scores."""

    hidden = {"decks": tw.Secret()}
    pack = tuple(range(2, 15)) * 4

    def start(self):
        return Battle()

    def turn(self, state):
        return tw.OVER if state.decks == ((), ()) else tw.CHANCE

    def thrower(self, state):
        return len(state.decks[0]) < len(state.decks[1]) if state.decks else None

    def chance(self, state):
        return tw.Draw(max(state.decks, key=len)) if state.decks else Deal(self.pack, (26, 26))

    def resolve(self, state, card):
        if not state.decks:
            return Battle(card)
        seat = int(self.thrower(state))
        state = replace(state, decks=put(state.decks, seat, without(state.decks[seat], [card])))
        if not seat:
            return replace(state, shown=(card, None))
        first, (a, b) = state.shown[0], state.won
        return replace(state, shown=(first, card), won=(a + (first > card), b + (card > first)))

    def result(self, state):
        return tw.Result.highest(state.won)


class Fishing(NamedTuple):
    held: tuple
    pond: tuple
    books: tuple
    whose_go: int = 0
    fishing: bool = False


class GoFish(tw.Game):
    """Ask for a rank that you hold. Four of a rank make a book."""

    players, player_counts = 3, range(2, 7)
    hidden = {"held": tw.Private(), "pond": tw.Secret()}
    pack = tuple(sorted(r + s for r in [*"A23456789JQK", "10"] for s in "♠♥♦♣"))

    def start(self):
        return Fishing((), self.pack, (0,) * self.players)

    def turn(self, s):
        if not (s.pond and all(s.held)):
            return tw.OVER
        return tw.CHANCE if s.fishing or not s.held else s.whose_go

    def chance(self, s):
        return tw.Draw(s.pond) if s.held else Deal(s.pond, [5] * self.players)

    def resolve(self, s, got):
        if not s.held:
            return s._replace(held=got, pond=without(s.pond, sum(got, ())))
        s = self.gain(s._replace(pond=without(s.pond, [got])), [got])
        return s._replace(fishing=False, whose_go=(s.whose_go + 1) % self.players)

    def gain(self, s, cards):
        hand = sorted([*s.held[s.whose_go], *cards])
        full = [rank for rank, n in Counter(card[:-1] for card in hand).items() if n == 4]
        held = put(s.held, s.whose_go, tuple(card for card in hand if card[:-1] not in full))
        return s._replace(
            held=held, books=put(s.books, s.whose_go, s.books[s.whose_go] + len(full))
        )

    def moves(self, s):
        ranks = sorted({card[:-1] for card in s.held[s.whose_go]})
        rivals = [seat for seat in range(self.players) if seat != s.whose_go]
        return [f"ask {seat + 1} for {rank}" for seat in rivals for rank in ranks]

    def apply(self, s, move):
        _, number, _, rank = move.split()
        seat = int(number) - 1
        cards = [card for card in s.held[seat] if card[:-1] == rank]
        held = put(s.held, seat, without(s.held[seat], cards))
        return self.gain(s._replace(held=held, fishing=not cards), cards)

    def result(self, s):
        return tw.Result.highest(s.books)


class Karta(NamedTuple):
    rank: int
    suit: str


class Shedding(NamedTuple):
    ruki: tuple = ()
    stopka: tuple = ()
    mast: str = "hearts"
    passes: int = 0
    hid: int = 0


class Shed(tw.Game):
    """Follow the suit or the rank. A move is a card's place in the hand."""

    hidden = {"ruki": tw.Private()}
    pack = tuple(Karta(n, suit) for n in range(1, 14) for suit in ("hearts", "spades", "clubs"))

    def start(self):
        return Shedding()

    def turn(self, s):
        return tw.CHANCE if not s.ruki else s.hid if all(s.ruki) and s.passes < 2 else tw.OVER

    def chance(self, s):
        return Deal(self.pack, (12, 12))

    def resolve(self, s, hands):
        return Shedding(hands)

    def moves(self, s):
        top = s.stopka[-1].rank if s.stopka else 0
        fits = [n for n, card in enumerate(s.ruki[s.hid]) if card.suit == s.mast or card[0] == top]
        return fits or ["pass"]

    def apply(self, s, move):
        if move == "pass":
            return s._replace(passes=s.passes + 1, hid=1 - s.hid)
        card = s.ruki[s.hid][move]
        hands = put(s.ruki, s.hid, without(s.ruki[s.hid], [card]))
        return Shedding(hands, (*s.stopka, card), card.suit, 0, 1 - s.hid)

    def result(self, s):
        return tw.Result.lowest([len(hand) for hand in s.ruki])


class Player(NamedTuple):
    banked: int = 0
    farkles: int = 0


class Go(NamedTuple):
    people: tuple
    player: int = 0
    showing: tuple = ()
    left: int = 6
    at_stake: int = 0
    phase: str = "roll"


class Farkle(tw.Game):
    """Set aside ones and fives, and bank before a throw has none."""

    player_counts = range(1, 9)
    goal = 1000

    def start(self):
        return Go((Player(),) * self.players)

    def turn(self, s):
        if any(player.banked >= self.goal for player in s.people):
            return tw.OVER
        return tw.CHANCE if s.phase == "roll" else s.player

    def chance(self, s):
        return tw.Dice(s.left)

    def resolve(self, s, throw):
        if {1, 5} & set(throw):
            return s._replace(showing=throw, phase="keep")
        self.say("{who} farkles.", who=s.player)
        return self.passed(s, 0, 1)

    def passed(self, s, points, farkles):
        was = s.people[s.player]
        now = Player(was.banked + points, was.farkles + farkles)
        return Go(put(s.people, s.player, now), (s.player + 1) % self.players)

    def moves(self, s):
        if s.phase == "decide":
            return ["roll", "bank"]
        good = [face for face in s.showing if face in (1, 5)]
        sets = {some for n in range(len(good)) for some in combinations(good, n + 1)}
        return [Subset("keep", *some) for some in sorted(sets)]

    def apply(self, s, move):
        if isinstance(move, Move):
            at_stake = s.at_stake + sum(100 if face == 1 else 50 for face in move.args)
            return Go(s.people, s.player, (), s.left - len(move.args) or 6, at_stake, "decide")
        return s._replace(phase="roll") if move == "roll" else self.passed(s, s.at_stake, 0)

    def result(self, s):
        return tw.Result.highest([player.banked for player in s.people])


LADDERS = {4: 14, 9: 31, 21: 42, 28: 84, 51: 67, 71: 91}
SNAKES = {17: 7, 54: 34, 62: 19, 87: 24, 95: 75, 98: 79}


class SnakesAndLadders(tw.Game):
    """Climb the ladders, and slide down the snakes."""

    player_counts = range(2, 7)

    def start(self):
        return (0,) * self.players, 0

    def turn(self, state):
        return tw.OVER if max(state[0]) >= 100 else tw.CHANCE

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, dice):
        squares, seat = state
        square = squares[seat] + dice[0]
        square = LADDERS.get(square) or SNAKES.get(square, square)
        self.say("{who} reaches {square}.", who=seat, square=square)
        return put(squares, seat, square), (seat + 1) % self.players

    def result(self, state):
        return tw.Result.highest(state[0])


class Bidding(NamedTuple):
    cups: tuple = ((), ())
    bid: int = 0
    seat: int = 0
    called: bool = False


class LiarsDice(tw.Game):
    """Bid on the sum of all six dice, or call the last bid a lie."""

    hidden = {"cups": tw.Private(lambda state, seat, index: state.called, among=range(1, 7))}

    def start(self):
        return Bidding()

    def turn(self, s):
        return tw.OVER if s.called else s.seat if all(s.cups) else tw.CHANCE

    def chance(self, s):
        return tw.Dice(3)

    def resolve(self, s, dice):
        self.say("{who} shakes a cup.", who=s.seat)
        return Bidding(put(s.cups, s.seat, dice), 0, 1 - s.seat)

    def moves(self, s):
        return [Move("bid", s.bid + n) for n in (1, 2, 3)] + ["liar"] * bool(s.bid)

    def apply(self, s, move):
        return s._replace(called=True) if move == "liar" else Bidding(s.cups, move[1], 1 - s.seat)

    def result(self, s):
        return tw.Result((s.seat if sum(map(sum, s.cups)) < s.bid else 1 - s.seat,))


class Noughts(tw.Game):
    """Whoever takes the middle square wins."""

    def start(self):
        return ("",) * 9

    def turn(self, board):
        return tw.OVER if board[4] else (9 - board.count("")) % 2

    def moves(self, board):
        return [n for n in range(9) if not board[n]]

    def apply(self, board, n):
        return put(board, n, "XO"[self.turn(board)])

    def result(self, board):
        return tw.Result(("XO".index(board[4]),))


class Swapping(NamedTuple):
    deck: tuple
    hands: tuple = ((), ())
    discard: tuple = ()
    player: int = 0
    phase: str = "deal"
    knocker: int | None = None


class ThirtyOne(tw.Game):
    """Draw, or take the top discard, and then discard. Knock to end the game."""

    pack = tw.CARDS
    hidden = {"hands": tw.Private(), "deck": tw.Secret()}

    def start(self):
        return Swapping(tuple(self.pack))

    def turn(self, s):
        if s.phase in ("deal", "draw"):
            return tw.CHANCE
        return tw.OVER if s.knocker == s.player else s.player

    def chance(self, s):
        return tw.Deal(s.deck, [3, 3, 1]) if s.phase == "deal" else tw.Draw(s.deck)

    def resolve(self, s, got):
        if s.phase == "deal":
            deck = tuple(card for card in s.deck if card not in sum(got, ()))
            return Swapping(deck, got[:2], got[2], phase="pick")
        return self.holding(s, got)._replace(deck=tuple(card for card in s.deck if card != got))

    def holding(self, s, card):
        hands = put(s.hands, s.player, (*s.hands[s.player], card))
        return s._replace(hands=hands, phase="discard")

    def moves(self, s):
        if s.phase == "discard":
            return [Move("discard", card) for card in s.hands[s.player]]
        return ["take"] + ["draw"] * bool(s.deck) + ["knock"] * (s.knocker is None)

    def apply(self, s, move):
        if move == "draw":
            return s._replace(phase="draw")
        if move == "take":
            return self.holding(s, s.discard[-1])._replace(discard=s.discard[:-1])
        if move == "knock":
            return s._replace(knocker=s.player, player=1 - s.player)
        hands = put(s.hands, s.player, tuple(c for c in s.hands[s.player] if c not in move.args))
        return Swapping(s.deck, hands, s.discard + move.args, 1 - s.player, "pick", s.knocker)

    def result(self, s):
        return tw.Result.highest([sum(card.rank for card in hand) for hand in s.hands])
