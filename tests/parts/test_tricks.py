"""What all trick games get from the shared parts."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import card, cards
from tabletop_widgets.engine.visibility import leaves
from tabletop_widgets.games.families.tricks.rules import DEAL, PLAY, hand_of, plays
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, played, random_states
from tests.trick_helpers import position, refusal

GAMES = [
    tw.game("belote", target=150),
    tw.game("belote", target=150, partner_exempt=True),
    tw.game("manille", players=2),
    tw.game("barbu", deals=2),
    tw.game("polignac", players=7, target=6),
    tw.game("imperial", deals=2),
    tw.game("rams", players=5, deals=3),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=repr)
MANILLE = "7c 8c Tc Ac 7d Jh Th Ah | 9c Jc 8d 9d Td 7s 8s 7h"


def all_cards(state):
    places = state.hands, state.shown, state.discards, state.stock, state.turned
    return sorted([*filter(None, leaves(places)), *(card for _, card in plays(state))])


@every_game
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_cards_are_never_made_or_lost(game, seed):
    for state in random_states(game, seed):
        assert all_cards(state) == sorted(game.pack)


@every_game
def test_every_card_that_is_refused_has_a_lesson(game):
    for state in random_states(game, 1):
        for held in hand_of(state, state.seat) if state.phase == PLAY else ():
            lesson = game.why_not(game.view(state, state.seat), str(held).lower())
            assert (lesson is None) == (held in game.moves(state))


@every_game
def test_an_imagined_deal_could_have_been_played_the_same_way(game):
    rng = random.Random(1)
    for state in random_states(game, 2):
        if state.phase != PLAY or rng.random() < 0.6:
            continue
        determinized = game.imagine(game.view(state, state.seat), rng)
        assert all_cards(determinized) == sorted(game.pack)
        hands = [list(hand_of(determinized, seat)) for seat in range(game.players)]
        for seats, trick, _ in reversed([*state.taken, (state.order, state.trick, None)]):
            for place, (seat, laid) in enumerate(zip(seats, trick)):
                hands[seat].append(laid)
                assert laid in game.allowed(hands[seat], trick[:place], state.trumps)


def test_an_unseen_card_is_imagined_in_each_place_by_its_size():
    match, rng = played("manille", MANILLE, "7h", players=2), random.Random(1)
    states = [match.game.imagine(match.view(0), rng) for _ in range(1000)]
    held = Counter(card("Ks") in state.hands[1] for state in states)
    assert held[True] / 1000 == pytest.approx(7 / 23, abs=0.04)
    assert {state.shown[1] for state in states} == {cards("7h")}


def test_the_winner_of_a_trick_leads_the_next():
    game = tw.game("manille")
    state = after(game, position(game, "7c 7d | 8c 8d | Ac 9d | Ts Td"), "7c", "8c", "Ac", "Ts")
    assert (state.taken[0].winner, state.order, game.turn(state)) == (2, (2, 3, 0, 1), 2)
    assert refusal(game, state, "Td").startswith("You do not hold that card.")


def test_a_table_waits_before_every_deal_but_the_first():
    game = tw.game("barbu")
    waits = [game.thrower(state) for state in random_states(game, 1) if state.phase == DEAL]
    assert waits == [None] + [tw.engine.ANYONE] * 4


def items(match, seat):
    return {item["key"]: item for item in scene_of(match, seat, seat).items}


def test_the_hand_is_sorted_by_the_games_ranks_with_trumps_last():
    shown = items(played("manille", MANILLE, "8d", players=2), 0)
    hand = sorted(MANILLE.split()[:8], key=lambda key: shown[key]["x"])
    assert hand == ["Jh", "Ah", "Th", "7c", "8c", "Ac", "Tc", "7d"]


def test_a_trick_stays_until_the_next_lead_and_can_then_be_looked_back_at():
    match = played("manille", MANILLE, "7h", "Tc", "9c", players=2)
    assert items(match, 0)["9c"]["exit"]
    match.play("Ac")
    assert "9c" not in items(match, 0)
    assert "the 9 of clubs" in items(match, 0)["last"]["label"]


def test_a_shown_card_is_face_up_until_the_first_trick_ends():
    assert "7h" in items(played("manille", MANILLE, "7h", "Tc", players=2), 0)
    assert "7h" not in items(played("manille", MANILLE, "7h", "Tc", "9c", players=2), 0)


def test_the_sheet_has_a_column_for_each_deal():
    match = tw.Match("barbu", 1, players=[tw.bot("random")] * 4)
    rows = [list(map(int, row[1:])) for row in scene_of(match, None).table["rows"]]
    assert [len(deals) for _, *deals in rows] == [5] * 4
    assert [sum(deals) for _, *deals in rows] == [row[0] for row in rows] == [*match.result.scores]
