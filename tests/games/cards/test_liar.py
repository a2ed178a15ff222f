from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.engine.cards import PACK_54, card
from tabletop_widgets.scene.drawing import scene_of
from tests.games.cards.shedding import against_random, hands, last_state, win_rate
from tests.helpers import played, random_states

DEAL = "2h 3h X2 | 4h 5s X1 | 6h 7c 8c"


def three(*steps):
    return played("liar", DEAL, *steps, cards=3)


@pytest.mark.parametrize(("players", "each", "aside"), [(2, 27, 0), (4, 13, 2), (5, 10, 4)])
def test_the_cards_are_dealt_evenly(players, each, aside):
    match = tw.Match(tw.game("liar", players=players), seed=1)
    assert [len(hand) for hand in match.state.hands] == [each] * players
    assert match.view(0).aside == (HIDDEN,) * aside


def test_more_cards_than_go_round_are_refused():
    with pytest.raises(tw.TabletopError, match="1 to 10"):
        tw.game("liar", players=5, cards=11)


def test_the_lead_is_face_up_and_cannot_be_called():
    match = three("2h")
    assert (match.view().pile, match.state.suit, match.turn) == ((card("2h"),), "hearts", 1)
    assert sorted(map(str, match.moves())) == ["4h", "5s", "X1"]


def test_only_its_player_knows_a_face_down_card():
    match = three("2h", "5s")
    assert (match.view(1).pile[1], match.view(2).pile[1]) == (card("5s"), HIDDEN)
    assert match.log(2)[-1] == "Player 2 plays a card face down, and claims hearts."


def test_the_others_are_asked_in_turn_and_then_the_next_plays():
    match = three("2h", "5s")
    for seat in (2, 0):
        assert (match.turn, match.moves()) == (seat, ["believe", "liar"])
        match.play("believe")
    assert (match.turn, match.state.asking, len(match.state.pile)) == (2, False, 2)


def test_a_liar_takes_the_pile_and_the_caller_leads():
    match = three("2h", "5s", "believe", "liar")
    assert match.state.hands == hands("3h X2 | 2h 4h 5s X1 | 6h 7c 8c")
    assert (match.turn, match.state.pile) == (0, ())
    assert "It is the 5 of spades: Player 2 lied." in match.log()
    labels = [item.get("label") for item in scene_of(match, 2, 2).items]
    assert "The turned card: the 5 of spades" in labels


@pytest.mark.parametrize("true", ["4h", "X1"])
def test_a_wrong_caller_takes_the_pile_and_the_player_leads(true):
    match = three("2h", true, "liar")
    assert match.state.hands[2] == hands(f"2h {true} 6h 7c 8c")[0]
    assert match.turn == 1


def test_whoever_leads_a_joker_names_the_suit():
    assert three("X2 spades").state.suit == "spades"
    with pytest.raises(tw.TabletopError, match="does not say enough"):
        three("X2")


def test_a_last_card_must_stand():
    def last(card, *steps):
        deal = f"2h {card} | 3h 4h"
        return played("liar", deal, "2h", "3h", "believe", card, *steps, players=2, cards=2)

    assert last("5s").result is None
    assert last("5s", "liar").result is None
    assert last("5s", "believe").result.winners == (0,)
    assert last("5h", "liar").result == tw.Result((0,), (0, 4))


def test_leading_the_last_card_wins_at_once():
    assert played("liar", "2h | 3h", "2h", players=2, cards=1).result.winners == (0,)


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(2, 5))
def test_no_card_is_made_or_lost(seed, players):
    for state in random_states(tw.game("liar", players=players), seed):
        assert tuple(sorted(sum(state.hands, state.aside + state.pile))) == PACK_54


def test_the_casual_bot_beats_random_play():
    assert win_rate("liar", 30) > 0.7


@pytest.mark.parametrize("players", [2, 5])
def test_casual_bots_finish(players):
    for seed in range(5):
        assert last_state(tw.game("liar", players=players), range(players), Random(seed), 3000)


def test_plays_by_clicks(lab):
    against_random(lab, "liar", 3, cards=3).to_the_end()
