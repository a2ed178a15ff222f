"""How good a hand is: at a glance, or against what the rivals' bets say of theirs."""

from collections import Counter
from functools import lru_cache
from random import Random

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import PACK_52
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.parts.betting import CALL
from tabletop_widgets.parts.hands import Hand
from tabletop_widgets.parts.poker import KIND_SHIFT, PAIR, STRAIGHT, strength

from .rules import State

HOLES, SHOWDOWNS = 100, 200  # sampled, for each decision
MEMORY = 600  # events
BLUFFS = 0.15  # the share of a rival's hands that may be anything, whatever they have bet


@lru_cache(4096)  # a rollout asks again at each bet
def promise(hole: Hand, board: Hand) -> float:
    """A rough chance of beating one other hand."""
    ranks: list[int] = sorted(card.rank for card in hole)
    low, high = ranks
    if not board:
        if low == high:
            return 0.44 + 0.029 * high
        is_suited: bool = hole[0].suit == hole[1].suit
        return 0.215 + 0.021 * high + 0.011 * low + 0.025 * is_suited
    ours = strength(hole + board)
    kind, common = ours >> KIND_SHIFT, strength(board) >> KIND_SHIFT
    if kind == common:
        suits = [card.suit for card in hole + board]
        drawing = len(board) < 5 and any(suits.count(card.suit) == 4 for card in hole)
        return 0.52 if drawing or kind >= STRAIGHT else 0.12 + 0.018 * high
    if kind - common > PAIR or kind >= STRAIGHT:
        return 0.93 if kind >= STRAIGHT else 0.85
    return 0.76 if ours.ranks[0] >= max(card.rank for card in board) else 0.58


def showdown_chance(seat: Seat) -> float:
    """The seat's share of the pot, if all who are still in stay to the end."""
    view: State = seat.view
    mine, board = view.holes[seat.number], view.board
    rng = Random(repr((mine, board)))  # so that a hint gives the figure that its move came from
    holes = [_dealt(2, mine + board, rng) for _ in range(HOLES)]
    holes.sort(key=lambda hole: -promise(hole, board))
    tops = [top for rival, top in ranges(seat).items() if rival != seat.number]
    won = 0.0
    for _ in range(SHOWDOWNS):
        reaches = [1 if rng.random() < BLUFFS else top for top in tops]
        theirs = [holes[int(rng.random() * reach * HOLES)] for reach in reaches]
        # Two rivals may be given the same card, which matters little.
        full = board + _dealt(5 - len(board), sum(theirs, mine + board), rng)
        ours, best = strength(mine + full), max([strength(hole + full) for hole in theirs])
        won += (ours > best) + (ours == best) / 2
    return won / SHOWDOWNS


def _dealt(count: int, gone: Hand, rng: Random) -> Hand:
    cards: Hand = ()
    while len(cards) < count:
        if (card := PACK_52[int(rng.random() * 52)]) not in gone and card not in cards:
            cards += (card,)
    return cards


def ranges(seat: Seat) -> dict[int, float]:
    """For each seat still in, the best share of all hands that theirs seems to be among.

    A raise says little from one who is always raising.
    """
    turns, raises, pressed = Counter[int](), Counter[int](), dict[int, float]()
    for event in seat.events[-MEMORY:]:
        if "hand" in event.fields:
            pressed = {}
        elif (move := event.fields.get("move")) is not None:
            who, is_raise = event.fields["who"], isinstance(move, Move)
            turns[who] += 1
            raises[who] += is_raise
            pressed[who] = pressed.get(who, 0) + (1 if is_raise else 0.2 * (move == CALL))
    rates = {who: (raises[who] + 2) / (turns[who] + 8) for who in seat.view.betting.live}
    return {who: max(rate ** pressed.get(who, 0) ** 0.7, 0.06) for who, rate in rates.items()}
