import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import card, cards
from tabletop_widgets.games.cards.imperial.rules import imperials
from tests.helpers import after, legal, played, random_states
from tests.trick_helpers import casual_share, click_through, position, refusal

GAME = tw.game("imperial")
# Seat 0 has the top hearts and all the kings; seat 1 has all the sevens.
DEAL = "Ah Kh Qh Jh Ks Kd Kc 8h 8s 8d 8c 9h | 7h 7s 7d 7c Qs Qd Jc 9s 9d 9c Ts Td"


def trick_by_trick(hands, steps, game=GAME, **fields):
    return after(game, position(game, hands, "hearts", **fields), *steps.split())


@pytest.mark.parametrize(
    ("hand", "turned", "expected"),
    [
        ("Ah Th 9s 7c", "8h", ["white"]),
        ("Ah Kh Qh Jh", "8h", ["trumps"]),
        ("As Ks Qs Js", "8h", ["spades"]),
        ("Kh Ks Kd Kc Qh Qs Qd Qc Jh Js Jd Jc", "8h", ["kings", "queens", "jacks"]),
        ("Ah As Ad Ac 7h 7s 7d 7c", "8h", ["white", "aces", "sevens"]),
        ("Th Ts Td Tc Kh", "8h", []),
        ("Ah Kh Jh", "Qh", ["return"]),
        ("Ah Kh Jh", "Th", []),
        ("As Ks Js Ah Kh", "Qh", []),
        ("Qs Qd Qc", "Qh", []),
    ],
)
def test_imperials(hand, turned, expected):
    assert [name for name, _ in imperials(cards(hand), card(turned))] == expected


def test_imperials_are_shown_and_paid_before_the_non_dealer_leads():
    match = played("imperial", DEAL, "Th")
    assert (match.state.scores, match.state.trumps, match.turn) == ((46, 34), "hearts", 0)
    assert set(match.view(1).shown[0]) == set(cards("Ah Kh Qh Jh Ks Kd Kc"))
    assert len(match.moves()) == 12
    assert played("imperial", DEAL, "Th", imperial_chips=2, chips=10).state.scores == (12, 8)


def test_follow_and_beat_or_else_trump_or_else_discard():
    state = trick_by_trick("Ks | 7s As 7h", "Ks")
    assert legal(GAME, state) == ["As"]
    assert refusal(GAME, state, "7s").startswith("You must beat the king of spades when you can.")
    assert legal(GAME, trick_by_trick("Ks | 7s Ts 7h", "Ks")) == ["7s", "Ts"]
    assert legal(GAME, trick_by_trick("Ks | Ac 7h Ah", "Ks")) == ["7h", "Ah"]
    assert legal(GAME, trick_by_trick("Ks | Ac 7d", "Ks")) == ["7d", "Ac"]


@pytest.mark.parametrize(
    ("trick", "gain"), [("Ts 9s", 1), ("8s 7s", 2), ("As Ks", 3), ("Qs Js", 3), ("Ts 8h", -1)]
)
def test_a_trick_pays_at_once(trick, gain):
    state = trick_by_trick(trick.replace(" ", " 8c | 9c "), trick)
    assert state.scores == (40 + gain, 40 - gain)


def test_what_a_trick_pays_can_be_set():
    game = tw.game("imperial", trick_chips=5, honour_chips=2)
    assert trick_by_trick("As | Ks", "As Ks", game).scores == (49, 31)


def test_the_falling_imperial():
    assert trick_by_trick("Kh Qh | Jh 8h", "Kh Jh Qh 8h").scores == (40 + 3 + 2 + 6, 29)
    assert trick_by_trick("Kh Qh Jh | 8h 9h Th", "Kh 8h Qh 9h Jh Th").scores == (46, 34)
    assert trick_by_trick("Kh Jh | 8h Qh", "Kh 8h Jh Qh").scores == (39, 41)


def test_it_ends_when_a_player_has_no_chips():
    state = trick_by_trick("As 8c | Ks 9c", "As Ks", scores=(78, 2))
    assert (GAME.turn(state), GAME.result(state)) == (tw.OVER, tw.Result((0,), (80, 0)))
    assert played("imperial", DEAL, "Th", chips=7).result.scores == (14, 0)


@pytest.mark.parametrize(("options", "dealers"), [({}, [1, 0, 1, 0]), ({"deals": 1}, [1])])
def test_the_deal_alternates_four_times(options, dealers):
    states = random_states(tw.game("imperial", chips=500, cards=5, **options), 1)
    firsts = [state for state in states if state.phase == "turn up"]
    assert [state.dealer for state in firsts] == dealers
    assert len(firsts[0].hands[0]) == 5


def test_a_player_who_has_lost_the_last_chip_gets_no_falling_imperial():
    state = trick_by_trick("Kh Qh 7s | Jh 8h 8s", "Kh Jh Qh 8h")
    assert after(GAME, state._replace(scores=(3, 77)), "7s", "8s").scores == (7, 73)
    assert after(GAME, state._replace(scores=(2, 78)), "7s", "8s").scores == (0, 80)


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_chips_are_never_made_or_lost(seed, chips):
    for state in random_states(tw.game("imperial", chips=chips), seed):
        assert sum(state.scores) == 2 * chips
        assert min(state.scores) >= 0


def test_sensible_play_beats_random():
    assert casual_share(GAME, 30) >= 0.7


def test_plays_by_clicks(lab):
    click_through(lab, "imperial", 2, deals=2)
