import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_54
from tests.games.cards.shedding import against_random, hand, hands, win_rate
from tests.helpers import after, legal, played, random_states

GAME = tw.game("president")
CUT = "2c | X1 | 3c | Ac"  # seat 1 is president, then come 0, 3 and 2
DEAL = (
    "2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Ac X1 | 2d 3d 4d 5d 6d 7d 8d 9d Td Jd Qd Kd Ad X2"
    " | 2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As | 2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah"
)


def position(held, order=(0, 1, 2, 3), scores=()):
    return GAME.start()._replace(hands=hands(held), order=order, seat=order[0], scores=scores)


def test_a_drawn_card_each_sets_the_titles():
    assert played("president", CUT).state.order == (1, 0, 3, 2)


def test_ties_draw_again_among_themselves():
    match = played("president", "5c | Kc | 5d | Kd", "X1 | 4c | 3c | 4d")
    assert match.state.order == ()
    match.play("6c | 7c")
    assert match.state.order == (3, 1, 0, 2)


def test_the_first_two_titles_get_fourteen_cards():
    state = played("president", "3c | X1 | 4c | 2c").state
    assert GAME.chance(state).sizes == (13, 14, 13, 14)


def test_the_lowest_are_swapped_for_the_highest_and_the_president_leads():
    match = played("president", CUT, DEAL)
    assert match.state.hands == hands(
        "2c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Ac X1 2h | 2d 5d 6d 7d 8d 9d Td Jd Qd Kd Ad X2 As 2s"
        " | 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks 3d 4d | 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah 3c"
    )
    assert match.turn == 1
    assert "Player 2 and Player 3 swap 2 cards." in match.log(0)


def test_a_swap_is_simultaneous():
    swapped = GAME.swapped(hands("Kc Ac 2c | 3c 4c 5c"), 0, 1, 2)
    assert swapped == hands("2c 4c 5c | 3c Kc Ac")


def test_the_swaps_are_options():
    assert played("president", CUT, DEAL, exchange=0, vice_exchange=0).state.hands == hands(DEAL)


def test_the_leader_plays_any_cards_of_a_rank_and_may_not_pass():
    state = position("3c 3d 4c X1 | 5c | 6c | 7c")
    assert legal(GAME, state) == ["play 3c", "play 3c 3d", "play 3d", "play 4c", "play X1"]
    with pytest.raises(tw.TabletopError, match="not wild"):
        after(GAME, state, "play 4c X1")


def test_the_next_plays_as_many_of_a_higher_rank():
    state = after(GAME, position("Ac Ad 3c | As Ah Kc Kd 2c 2d X1 X2 | 6c | 7c"), "play Ad Ac")
    assert legal(GAME, state) == ["pass", "play 2c 2d", "play X1 X2"]
    with pytest.raises(tw.TabletopError, match="higher than the ace"):
        after(GAME, state, "play As Ah")
    with pytest.raises(tw.TabletopError, match="exactly 2 cards"):
        after(GAME, state, "play 2d")


def test_play_runs_in_order_of_title():
    state = position("3c 4c | 3d 4d | 3s 4s | 3h 4h", order=(2, 0, 3, 1))
    steps = ["play 3s", "pass", "pass"]
    assert [after(GAME, state, *steps[:n]).seat for n in range(4)] == [2, 0, 3, 1]


def test_passing_does_not_bar_a_later_play_and_the_last_to_play_leads():
    state = position("3c 4c | 9d 4d | 5s 4s | 3h 4h")
    state = after(GAME, state, "play 3c", "pass", "play 5s", "pass", "pass", "play 9d")
    assert after(GAME, state, "pass", "pass").top == hand("9d")
    state = after(GAME, state, "pass", "pass", "pass")
    assert (state.seat, state.top) == (1, ())


def test_if_the_winner_is_out_the_next_with_cards_leads():
    state = after(GAME, position("3c 4c | 9d | 5s | 3h"), "play 3c", "play 9d", "pass", "pass")
    assert (state.seat, state.top) == (0, hand("9d"))
    assert after(GAME, state, "pass")[3:5] == (2, ())


def test_going_out_sets_the_titles_and_the_scores():
    steps = "play 5c", "pass", "play 6s", "play 7h"
    state = after(GAME, position("5c | 3d | 6s | 7h"), *steps)
    assert (state.order, state.scores) == ((0, 2, 3, 1), ((3, 0, 2, 1),))
    assert GAME.turn(state) == tw.CHANCE
    assert GAME.with_options(rounds=1).turn(state) == tw.OVER
    last = after(GAME, position("5c | 3d | 6s | 7h", scores=((0, 3, 2, 1),) * 2), *steps)
    assert (GAME.turn(last), GAME.result(last)) == (tw.OVER, tw.Result((1, 2), (3, 6, 6, 3)))


def test_those_who_are_out_neither_answer_nor_lead():
    state = position("5c 4c | | 6c 7c | 3c 3d")._replace(out=(1,))
    assert GAME.turn(after(GAME, state, "play 5c")) == 2
    state = position("5c | | 6c 7c | 3c 3d")._replace(out=(1,))
    state = after(GAME, state, "play 5c", "pass", "pass")
    assert (GAME.turn(state), state.top) == (2, ())


@given(st.integers(0, 10**6))
def test_no_card_is_made_or_lost(seed):
    for state in random_states(tw.game("president", rounds=2), seed):
        if any(state.hands):
            assert tuple(sorted(sum(state.hands, state.played))) == PACK_54
    assert [sorted(row) for row in state.scores] == [[0, 1, 2, 3]] * 2


def test_the_casual_bot_beats_random_play():
    assert win_rate("president", 40) > 0.4


def test_plays_by_clicks(lab):
    against_random(lab, "president", 4, rounds=1).to_the_end()
