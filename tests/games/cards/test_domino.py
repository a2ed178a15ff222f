import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_52, cards
from tabletop_widgets.games.cards.domino.rules import SEVENS, State
from tests.games.cards.shedding import against_random, hands, win_rate
from tests.helpers import after, legal, random_states

GAME = tw.game("domino", players=3)


def position(held, clubs="7c", scores=()):
    return State(hands(held), (cards(clubs), *SEVENS[1:]), 0, scores)


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(2, [24, 24]), (5, [10, 10, 10, 9, 9]), (7, [7, 7, 7, 7, 7, 7, 6]), (8, [6] * 8)],
)
def test_the_sevens_start_on_the_table_and_the_rest_are_dealt(players, sizes):
    match = tw.Match(tw.game("domino", players=players), seed=1)
    assert str(match.state.rows) == "((7c,), (7d,), (7s,), (7h,))"
    assert [len(hand) for hand in match.state.hands] == sizes
    assert match.turn == 0


def test_a_row_grows_by_one_card_at_either_end():
    state = position("6c 5c 8h 9h | 8c 2d | 3d")
    assert legal(GAME, state) == ["6c", "8h"]
    state = after(GAME, state, "6c", "8c")
    assert (state.rows[0], state.seat) == (cards("6c 7c 8c"), 2)
    with pytest.raises(tw.TabletopError, match="the 8 of hearts must come first"):
        after(GAME, state, "pass", "9h")


def test_the_ace_is_low_and_does_not_follow_the_king():
    assert legal(GAME, position("Ac 2d | 3d | 4d", "2c 3c 4c 5c 6c 7c")) == ["Ac"]
    assert legal(GAME, position("Ac 2d | 3d | 4d", "7c 8c 9c Tc Jc Qc Kc")) == ["pass"]


def test_you_must_play_if_you_can():
    with pytest.raises(tw.TabletopError, match="must play a card"):
        after(GAME, position("6c | 3d | 4d"), "pass")


def test_when_someone_goes_out_the_others_count_and_show_their_hands():
    state = after(GAME, position("6c | Ad 5d Td | Js Qs Ks"), "6c")
    assert state.scores == ((0, 16, 30),)
    assert GAME.view(state, None).hands == state.hands
    assert GAME.turn(state) == tw.CHANCE


def test_the_lowest_total_wins_after_the_last_deal():
    state = after(GAME, position("6c | Ad | Ks", scores=((9, 0, 2), (4, 5, 0))), "6c")
    assert GAME.turn(state) == tw.OVER
    assert GAME.result(state) == tw.Result((1,), (13, 6, 12))
    assert GAME.with_options(rounds=4).turn(state) == tw.CHANCE


def test_the_lead_and_the_extra_cards_move_left():
    states = random_states(tw.game("domino", players=5), 1)
    second = next(state for state in states if state.scores and all(state.hands))
    assert (second.seat, [len(hand) for hand in second.hands]) == (1, [9, 10, 10, 10, 9])


@given(st.integers(0, 10**6), st.integers(2, 8))
def test_no_card_is_made_or_lost(seed, players):
    for state in list(random_states(tw.game("domino", players=players, rounds=1), seed))[1:]:
        assert tuple(sorted(sum(state.hands + state.rows, ()))) == PACK_52


def test_the_casual_bot_beats_random_play():
    assert win_rate("domino", 60, players=2) > 0.65


def test_plays_by_clicks(lab):
    against_random(lab, "domino", 4, rounds=2).to_the_end()
