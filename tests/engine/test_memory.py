"""What a seat remembers of a user's game, and cards that are kept as students keep them."""

from collections import Counter, namedtuple
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots.search.pimc import determinizations
from tabletop_widgets.coach.judge import Findings
from tests.own_games import Durak, Kuhn


class State(NamedTuple):
    stock: tuple
    hands: tuple
    trump: object = None  # it is still named once it has been drawn
    played: tuple = ()
    step: int = 0


class Turned(tw.Game):
    """A card is turned, and seat 1 takes it and stands. Each then plays one."""

    pack = tuple("abcdefgh")
    hidden = {"hands": tw.Private(), "stock": tw.Secret()}
    player_counts = (2, 3)

    def start(self):
        return State(self.pack, ((),) * self.players)

    def turn(self, state):
        return (tw.CHANCE, 1, 1, 0, 1, tw.OVER)[state.step]

    def chance(self, state):
        return tw.Shuffle(state.stock)

    def resolve(self, state, cards):
        hands = tuple(cards[2 * seat : 2 * seat + 2] for seat in range(self.players))
        return State(cards[2 * self.players : -1], hands, cards[-1], step=1)

    def moves(self, state):
        if state.step > 2:
            return list(range(len(state.hands[self.turn(state)])))
        return ["take"] if state.step == 1 else ["stand"]

    def apply(self, state, move):
        seat, played = self.turn(state), state.played
        hand = list(state.hands[seat])
        self.say("{who} moves.", who=seat)
        if move == "take":
            hand.append(state.trump)
        elif move != "stand":
            played += (hand.pop(move),)
        hands = (*state.hands[:seat], tuple(hand), *state.hands[seat + 1 :])
        return State(state.stock, hands, state.trump, played, state.step + 1)

    def result(self, state):
        first, second = map(self.pack.index, state.played)
        return tw.Result(winners=(int(second > first),))


@dataclass(frozen=True)
class Boxed:
    rank: int


Named = namedtuple("Named", "rank suit")
PACKS = {
    "numbers and text": (*range(6, 11), *"JQK"),
    "text": Turned.pack,
    "cards": tw.CARDS[:8],
    "tuples": tuple((rank, suit) for rank in range(4) for suit in "sh"),
    "named tuples": tuple(Named(rank, "s") for rank in range(8)),
    "dataclasses": tuple(map(Boxed, range(8))),
}


def imagined(match, count=40):
    return list(islice(determinizations(match.seat(match.turn)), count))


def after(game, *moves, seed=1):
    match = tw.Match(game, seed)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("kind", PACKS)
def test_a_turned_card_stays_in_the_hand_that_took_it(kind, players):
    game = type("Mine", (Turned,), {"pack": PACKS[kind]})(players)
    matches = (after(game, "take", "stand", seed=seed) for seed in range(99))
    match = next(match for match in matches if type(match.state.trump) is not int)
    assert match.view(0).hands[1] == (tw.HIDDEN,) * 3
    for deal in (deals := imagined(match)):
        assert match.state.trump in deal.hands[1] and game.view(deal, 0) == match.view(0)
        assert Counter(sum(deal.hands, deal.stock)) == Counter(game.pack)
    assert len({deal.hands[1] for deal in deals}) > 2
    tw.check(game, games=2)


def test_a_card_that_may_have_been_swapped_is_forgotten_whether_or_not_it_was():
    class Choosing(Turned):
        def moves(self, state):
            return ["stand", *range(3)] if state.step == 2 else super().moves(state)

        def apply(self, state, move):
            if state.step != 2 or move == "stand":
                return super().apply(state, move)
            hand, stock = list(state.hands[1]), list(state.stock)
            hand[move], stock[0] = stock[0], hand[move]
            return State(tuple(stock), (state.hands[0], tuple(hand)), state.trump, step=3)

    kept, swapped = (after(Choosing(), "take", move) for move in ("stand", 2))
    assert kept.state.trump in kept.state.hands[1]
    assert swapped.state.trump not in swapped.state.hands[1]
    assert kept.seat(0).recalled == swapped.seat(0).recalled == kept.view(0)
    assert {kept.state.trump in deal.hands[1] for deal in imagined(kept)} == {True, False}


def test_a_shuffled_stock_is_not_imagined_in_order():
    assert any(list(deal.stock) != sorted(deal.stock) for deal in imagined(after(Turned())))
    onlooker = tw.Match(Kuhn(), 1).view()
    assert len({Kuhn().imagine(onlooker, Random(seed)) for seed in range(60)}) == 6


def test_a_card_that_was_never_face_up_is_still_a_leak():
    class Peeking(Turned):
        def resolve(self, state, cards):
            return (dealt := super().resolve(state, cards))._replace(played=dealt.stock[:1])

    with pytest.raises(tw.TabletopError, match="The view leaks"):
        tw.check(Peeking())


@pytest.mark.parametrize("seed", range(4))
def test_in_durak_each_seat_knows_just_the_cards_that_it_has_seen(seed):
    match, seen = tw.Match(Durak(), seed, players=[tw.bot("random")] * 2), set()
    for steps, step in enumerate(match.history, 1):
        state = step.state
        seen |= {*state.attacks, *state.defences, *state.turned}
        for seat, hand in (0, 1), (1, 0), (None, 0):
            known = set(Findings(match, seat).view(steps).hands[hand]) - {tw.HIDDEN}
            assert known == seen.intersection(state.hands[hand])


def test_memory_goes_back_with_undo():
    match = after(Turned(), "take")
    assert match.state.trump in match.recalled(0, 2).hands[1]
    match.undo()
    assert match.seat(0).recalled == match.view(0)


def test_a_simulated_bot_remembers_too(monkeypatch):
    told = []

    def spy(seat):
        told.append(seat.view.trump in seat.recalled.hands[1])
        return seat.moves[0]

    monkeypatch.setattr("tabletop_widgets.engine.seats.plugins.policy", lambda _: spy)
    tw.simulate(Turned(), 5, strategies=["strong", lambda seat: seat.moves[0]], seed=1)
    assert told and all(told)
