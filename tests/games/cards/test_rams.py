import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.families.tricks.rules import hand_of, tricks_of
from tests.helpers import after, legal, played, random_states
from tests.trick_helpers import casual_share, click_through, play_out, position, refusal

GAME = tw.game("rams", players=3)
DEAL = "7c 8c 9c Tc Jc | 7d 8d 9d Td Jd | 7h 8s 9s Ts Js"


def opened(*steps, **options):
    return played("rams", DEAL, "Ah", *steps, players=3, **options)


def options_after(hands, *steps):
    return " ".join(legal(GAME, after(GAME, position(GAME, hands, "hearts"), *steps)))


def test_the_dealer_may_exchange_for_the_turned_card():
    assert opened().turn == 2
    state = opened("exchange 8s").state
    assert set(hand_of(state, 2)) == set(cards("7h Ah 9s Ts Js"))
    assert (state.trumps, state.seat) == ("hearts", 0)
    assert hand_of(opened("keep").state, 2) == cards("8s 9s Ts Js 7h")


def test_a_player_may_swap_one_card_in_secret():
    match = opened("keep", "swap 7c", "Kh")
    assert (match.state.hands[0], match.turn) == (cards("8c 9c Tc Jc Kh"), 1)
    assert match.log(1)[-2:] == ["Player 1 puts a card aside.", "Player 1 draws 1 card."]


def test_the_dealer_must_play_and_must_have_a_rival():
    assert "sit out" in opened("keep", "play").moves()
    assert "you must play" in refusal(GAME, opened("keep", "sit out").state, "sit out")
    assert "dealer must play" in refusal(GAME, opened("keep", "play", "play").state, "sit out")


def test_those_who_sit_out_neither_lead_nor_risk_a_rams():
    match = opened("keep", "sit out", "play", "play", chips=9)
    assert (match.turn, match.state.order) == (1, (1, 2))
    assert play_out(match).state.scores == (9, 14, 4)


def test_the_size_of_a_rams_can_be_set():
    match = play_out(opened("keep", "play", "play", "play", chips=9, penalty=2))
    assert match.state.scores == (11, 11, 4)


def test_follow_and_beat_or_else_trump():
    assert options_after("Ks | 7s As 7h |", "Ks") == "As"
    assert options_after("Ks | 7s Qs 7h |", "Ks") == "7s Qs"
    assert options_after("Ks | Ac 7h 8h |", "Ks") == "7h 8h"
    assert options_after("Ks | Ac 7d |", "Ks") == "7d Ac"
    assert options_after("Ks | 9h | 7s As", "Ks", "9h") == "7s As"
    assert options_after("Ks | 9h | 7h Th Ac", "Ks", "9h") == "Th"
    assert options_after("Ks | 9h | 7h Ac", "Ks", "9h") == "7h"


def test_the_last_chip_wins_at_once():
    state = position(GAME, "As 7c | Ks 8c | Qs 9c", "hearts", scores=(1, 5, 5))
    state = after(GAME, state, "As", "Ks", "Qs")
    assert (GAME.turn(state), GAME.result(state)) == (tw.OVER, tw.Result((0,), (0, 5, 5)))


@pytest.mark.parametrize(("options", "deals"), [({}, 20), ({"deals": 3}, 3)])
def test_the_fewest_chips_wins_after_the_last_deal(options, deals):
    game = tw.game("rams", chips=50, cards=2, **options)
    *_, end = random_states(game, 1)
    assert (len(end.sheet), len(end.taken)) == (deals, 2)
    assert {end.scores[seat] for seat in game.result(end).winners} == {min(end.scores)}


def test_nobody_sees_whether_the_dealer_swaps_the_turned_card_away():
    steps = "exchange 8s", "play", "play"
    gone, kept = (opened(*steps, f"swap {card}", "Kh") for card in ("Ah", "9s"))
    assert (gone.view(0), gone.log(0)) == (kept.view(0), kept.log(0))
    assert set(hand_of(kept.state, 2)) == set(cards("7h Ah Kh Ts Js"))


def test_everyone_starts_with_five_chips():
    assert opened().state.scores == (5, 5, 5)


@given(st.integers(0, 10**6), st.integers(3, 5))
def test_chips_change_only_by_tricks_and_rams(seed, players):
    *_, end = random_states(tw.game("rams", players=players, chips=6, deals=1), seed)
    for seat in range(players):
        tricks = tricks_of(end, seat)
        assert end.scores[seat] == (6 if seat in end.terms.out else 6 - tricks if tricks else 11)


def test_sensible_play_beats_random():
    assert casual_share(tw.game("rams"), 50) >= 0.4  # a fair share is a quarter


def test_plays_by_clicks(lab):
    click_through(lab, "rams", 4, deals=3)
