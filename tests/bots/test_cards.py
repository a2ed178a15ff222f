"""What the card bots know, how they search, and what they say."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import levels
from tabletop_widgets.bots.clues import Clues
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.bots.search import pimc
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import card, cards
from tabletop_widgets.games.cards.rummy.strategy import live_cards
from tabletop_widgets.parts.dice import Cup
from tests.helpers import random_match, seat_at
from tests.own_games import Duel, Nim
from tests.trick_helpers import position, won

TRICKS = ["barbu", "belote", "imperial", "manille", "polignac", "rams"]
WITH_CLUES = ["president", "domino", "crazy_eights", "yellow_dwarf"]
OTHERS = ["rummy", "family_circus", "family_memo", "memory"]


def choices(id, games=2, limit=200, **options):
    """Each seat that has a choice in some random games, and the true state."""
    for seed in range(games):
        for match in random_match(tw.game(id, **options), seed, limit):
            if match.turn >= 0 and len(match.moves()) > 1:
                yield match.seat(match.turn), match.state


def hook(seat, name):
    return getattr(strategy_of(seat.game), name)


def overlap(deal, state):
    return sum(len(set(ours) & set(theirs)) for ours, theirs in zip(deal.hands, state.hands))


@pytest.mark.parametrize("id", WITH_CLUES)
def test_clues_never_rule_out_the_true_deal(id, monkeypatch):
    monkeypatch.setattr(Clues, "deals", lambda clues, *_: clues)
    barred = 0
    for seat, state in choices(id, games=6, limit=400):
        clues = hook(seat, "deals")(seat)
        for who, hand in enumerate(state.hands):
            if who != seat.number:
                free = [held for held in hand if clues.holders.get(held) != who]
                assert all(clues.holders.get(held, who) == who for held in hand)
                # Older cards are barred from more, so this is enough for each card to find a place.
                for older, bars in enumerate(clues.barred[who][: len(free)]):
                    assert sum(held not in bars for held in free) > older
                    barred += len(bars)
    assert barred


@pytest.mark.parametrize("id", WITH_CLUES)
def test_deals_look_like_the_view_and_come_nearer_the_truth_with_events(id):
    gain = 0
    for seat, state in islice(choices(id, games=4), 0, None, 3):
        deals = hook(seat, "deals")
        for deal, blind in islice(zip(deals(seat), deals(replace(seat, events=()))), 8):
            assert seat.game.view(deal, seat.number) == seat.view
            gain += overlap(deal, state) - overlap(blind, state)
    assert gain > 100


def test_deals_keep_to_the_clues_and_are_otherwise_even():
    seat, _ = next(choices("domino"))
    first, second, third = (who for who in range(4) if who != seat.number)
    known, barred = next(Clues([0] * 4).deals(seat)).hands[first][:2]
    clues = Clues(map(len, seat.view.hands))
    clues.gets(second, known)
    clues.lacks(first, [barred])
    deals = list(islice(clues.deals(seat), 600))
    assert all(known in deal.hands[second] for deal in deals)
    homes = Counter(who for deal in deals for who in range(4) if barred in deal.hands[who])
    assert homes.keys() == {second, third} and min(homes.values()) > 240


def test_clues_that_cannot_all_hold_still_give_a_deal():
    seat, _ = next(choices("domino"))
    clues = Clues(map(len, seat.view.hands))
    clues.lacks((seat.number + 1) % 4, seat.game.pack)
    assert seat.game.view(next(clues.deals(seat)), seat.number) == seat.view


def test_in_rummy_only_cards_that_cannot_be_drawn_are_ruled_out():
    ruled_out = reshuffles = 0
    for seat, state in choices(tw.game("rummy", take_discard=True), limit=500):
        live = live_cards(seat)
        assert set(state.stock) <= set(live)
        hidden = sum(map(len, state.hands)) - len(state.hands[seat.number]) + len(state.stock)
        ruled_out += len(live) < hidden and not state.reshuffles
        reshuffles += state.reshuffles
    assert ruled_out and reshuffles


def test_casual_forgets_all_but_the_last_trick():
    """The king is a sure winner once the ten and the ace have gone."""
    game, telling, idle = tw.game("manille"), won(0, "Ts As 7s 8s"), won(0, "7c 8c 9c Jc")

    def leads(level, *taken):
        state = position(game, "Ks 7d | 8d 9d | Jd Qd | Kd Ad", "hearts", taken=taken)
        seat = seat_at(game, state, 1)
        return sum(hook(seat, level)(seat) == card("Ks") for _ in range(100))

    assert leads("rollout_policy", telling, idle) == 100
    assert leads("casual", telling, idle) < 35 < 65 < leads("casual", idle, telling) < 100


def test_casual_never_takes_the_barbu_when_it_can_stay_under():
    game = tw.game("barbu")
    state = position(game, "Qh 2c | 3h 3c | 4h 4c | Kh 5h 2h")
    state = state._replace(terms=state.terms._replace(contract="barbu"))
    for move in cards("Qh 3h 4h"):
        state = game.apply(state, move)
    seat = seat_at(game, state, 1)
    assert {levels.casual(seat) for _ in range(100)} == set(cards("5h 2h"))


@pytest.mark.parametrize("id", TRICKS + WITH_CLUES)
def test_an_experts_habit_reads_no_other_hand(id):
    for seat, state in choices(id):
        rollout_policy = hook(seat, "rollout_policy")
        assert rollout_policy(replace(seat, view=state)) == rollout_policy(seat)


@pytest.mark.parametrize("id", TRICKS + WITH_CLUES + ["rummy"])
def test_with_no_time_left_strong_falls_back_on_its_habit(id):
    for seat, _ in islice(choices(id), 20):
        late = replace(seat, rng=Random(1), deadline=0.0)
        assert levels.strong(late) == hook(seat, "rollout_policy")(replace(seat, rng=Random(1)))


@pytest.mark.parametrize("id", TRICKS + WITH_CLUES + OTHERS)
def test_a_reason_is_a_clause(id):
    seats = [seat for seat, _ in choices(id, limit=60)]
    said = {hook(seat, "reason")(seat, move) for seat in seats for move in seat.moves[:8]} - {None}
    assert len(said) > 1
    assert all(words[0].islower() and words.endswith(".") for words in said)


def test_what_a_reason_promises_comes_true():
    checked = Counter()
    for id in "manille", "polignac", "president":
        for seat, state in choices(id):
            for move in seat.moves:
                words, after = hook(seat, "reason")(seat, move) or "", seat.game.apply(state, move)
                if words.startswith("it takes the trick"):
                    assert after.taken[-1].winner == seat.number
                elif words == "it cannot take the trick." and not after.trick:
                    assert after.taken[-1].winner != seat.number
                elif words.startswith("nobody can beat it"):
                    rivals = (after._replace(seat=s) for s in range(4) if s != seat.number)
                    assert all(seat.game.moves(rival) == ["pass"] for rival in rivals)
                else:
                    continue
                checked[id] += 1
    assert len(checked) == 3


def test_search_overrules_a_habit_and_its_figures_say_by_how_much():
    """Seat 1 holds all that is left. Drawing its trump first saves the ace of spades."""
    game = tw.game("imperial", cards=4, deals=1)
    ours, theirs = cards("Ah As"), cards("Kh 7c")
    gone = [c for c in game.pack if c not in ours + theirs]
    taken = tuple(won(0, str(c)) for c in gone)
    seat = seat_at(game, position(game, "Ah As | Kh 7c", "hearts", taken=taken), 1)

    def policy(seat):
        return min(seat.moves)

    assert (policy(seat), pimc.Search(policy, 500)(seat)) == cards("As Ah")
    unit, values, deals = pimc.figures(seat, policy, 500)
    assert (unit, values[card("Ah")]) == ("points", 0) and deals >= 6
    assert values[card("As")] < -5


def test_figures_are_chances_where_no_score_is_kept():
    match = tw.Match(Duel(), manual=True)
    match.play("a h")
    match.play("c d")
    unit, values, deals = pimc.figures(match.seat(0), None, 2000)
    assert (unit, values) == ("win", {"a": pytest.approx(0), "h": pytest.approx(1)}) and deals
    assert pimc.figures(match.seat(0, deadline=0.0), None, 2000)[1:] == ({}, 0)


def test_a_draw_between_two_partnerships_is_worth_a_half():
    class Drawn(Nim):
        players, teams = 4, ((0, 2), (1, 3))

        def result(self, state):
            return tw.Result()

    _, values, _ = pimc.figures(seat_at(Drawn(), (3, 0)), None, 200)
    assert values == {1: 0.5, 2: 0.5, 3: 0.5}


@pytest.mark.parametrize("id", ["belote", "barbu", "imperial", "rummy", "four_two_one"])
def test_a_learners_games_have_a_reason_for_every_sensible_move(id):
    match, own = tw.Match(id, 3), strategy_of(tw.game(id))
    while match.turn >= 0 and len(match.history) < 120:
        seat = match.seat(match.turn)
        move = own.rollout_policy(seat)
        assert len(seat.moves) == 1 or own.reason(seat, move), match.steps
        match.play(move)


def test_a_keep_in_421_gives_its_chances():
    """With 4-2 kept from 6-4-2, only a 1 is better; and it makes 4-2-1."""
    game = tw.game("four_two_one")
    view = game.start()._replace(cup=Cup((2, 4, 6), 0, 2))
    seat = replace(tw.Match(game, paced=True).seat(0), view=view)
    words = strategy_of(game).reason(seat, Move("keep", 2, 4))
    assert "hand 17% of the time" in words and "4-2-1, worth 8 chips, is 16.7%" in words
