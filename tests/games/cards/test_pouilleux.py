from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import JACK, PACK_54, card
from tabletop_widgets.games.cards.pouilleux.rules import State
from tabletop_widgets.scene.drawing import scene_of
from tests.games.cards.shedding import against_random, hand, hands
from tests.helpers import after, played, random_states

GAME = tw.game("pouilleux", players=3)
CLUBS = "2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Ac"
DEAL = (
    f"{CLUBS} 2d 2s 3d X1 X2 | 4d 5d 6d 7d 8d 9d Td Jd Qd Kd Ad 3s 4s 5s 6s 7s 8s 9s"
    " | Ts Qs Ks As 2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah"
)


def position(held, giver=0):
    return State(hands(held), (), giver)


def test_pairs_of_a_rank_are_thrown_away_at_the_deal_and_jokers_are_a_pair():
    assert played("pouilleux", DEAL, players=3).state.hands == hands(
        "2s 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Ac | 3s Td Jd Qd Kd Ad | 2h 3h 4h 5h 6h 7h 8h 9h Jh"
    )


def test_the_dealer_offers_first_and_the_next_player_picks():
    match = played("pouilleux", DEAL, players=3)
    assert (match.state.giver, GAME.thrower(match.state)) == (2, 0)
    assert dict(GAME.chance(match.state).outcomes())[card("Jh")] == Fraction(1, 9)


def test_only_the_two_see_a_card_that_makes_no_pair():
    match = played("pouilleux", DEAL, "3h", players=3)
    assert match.log(0)[-1] == match.log(2)[-1] == "Player 1 takes the 3 of hearts from Player 3."
    assert match.log(1)[-1] == "Player 1 takes a card from Player 3."


def test_every_back_of_the_offered_hand_takes_a_card():
    scene = scene_of(played("pouilleux", DEAL, players=3), 0)
    picks = [(offer["move"], offer["keys"]) for offer in scene.offers if offer["keys"]]
    assert picks == [("throw", (f"hand2.{n}",)) for n in range(9)]


def test_the_taker_keeps_the_card_or_pairs_it_and_offers_next():
    start = position("Jc 2c 3c | 2d 4d | 3h 4h")
    assert after(GAME, start, "Jc") == position("2c 3c | Jc 2d 4d | 3h 4h", 1)
    assert after(GAME, start, "2c") == State(hands("Jc 3c | 4d | 3h 4h"), hand("2c 2d"), 1)


def test_players_with_no_cards_are_skipped():
    assert GAME.thrower(position("Jc 2c | | 2h")) == 2
    state = after(GAME, position("Jc 2c 3c | 2d | 3h"), "2c")
    assert (state.giver, GAME.thrower(state)) == (2, 0)


def test_the_one_left_with_the_jack_loses():
    state = after(GAME, position("Jc 2c | | 2h"), "2c")
    assert (GAME.turn(state), GAME.result(state).winners) == (tw.OVER, (1, 2))


@given(st.integers(0, 10**6), st.integers(3, 12))
def test_no_card_is_made_or_lost_and_a_jack_is_left(seed, players):
    for state in list(random_states(tw.game("pouilleux", players=players), seed))[1:]:
        assert tuple(sorted(sum(state.hands, (card("Js"), *state.pairs)))) == PACK_54
        assert all(len({held.rank for held in own}) == len(own) for own in state.hands)
    assert [held.rank for held in sum(state.hands, ())] == [JACK]


def test_plays_by_clicks(lab):
    against_random(lab, "pouilleux", 4).to_the_end()
