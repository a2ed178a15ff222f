import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import ANYONE, HIDDEN
from tabletop_widgets.engine.cards import PACK_52, cards
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.cards.kemps.rules import State, totals
from tabletop_widgets.games.cards.kemps.strategy import rollout_policy
from tests.helpers import after, legal, played, random_states

GAME = tw.game("kemps")
AGREED = "agree wink", "agree ear"
DEAL = "2c 2d 3c 4c | 5c 5d 6c 7c | 8c 8d 9c Tc | Jc Jd Qc Kc | 2s 5s 8s Js"
PASSING = "no call", "pass", "gesture none"


def position(*fours, **fields):
    """Seat 0 is to call, and these seats hold four of a kind."""
    state = played("kemps", *AGREED, DEAL).state
    hands = [
        cards(f"{rank}c {rank}d {rank}s {rank}h") if seat in fours else hand
        for seat, (rank, hand) in enumerate(zip("369Q", state.hands))
    ]
    return state._replace(hands=tuple(hands), **fields)


def test_a_signal_is_known_only_to_its_team():
    match = played("kemps")
    assert len(match.moves()) == 6
    match = played("kemps", *AGREED, DEAL)
    assert match.view(0).signals == match.view(2).signals == ("wink", HIDDEN)
    assert match.view(3).signals == (HIDDEN, "ear")
    assert match.view().signals == (HIDDEN, HIDDEN)
    assert ["wink" in " ".join(match.log(seat)) for seat in range(4)] == [True, False, True, False]


def test_a_hand_dealt_three_of_a_kind_is_replaced_until_it_is_fair():
    match = played("kemps", *AGREED, DEAL.replace("6c", "5h"), "Ac Ad As Ah")
    assert match.turn == tw.CHANCE
    match.play("3h 4h 6h 6s")
    assert (match.turn, len(match.state.stock)) == (0, 24)
    assert set(match.state.hands[1]) == set(cards("3h 4h 6h 6s"))
    assert match.view(0).returned == (HIDDEN,) * 8


def test_a_turn_is_a_call_then_a_swap_then_a_gesture_that_all_see():
    calls = ["counter left", "counter right", "double kemps", "kemps", "no call"]
    assert legal(GAME, position()) == calls
    assert len(legal(GAME, after(GAME, position(), "no call"))) == 4 * 4 + 1
    assert len(legal(GAME, after(GAME, position(), "no call", "pass"))) == 6 + 1
    match = played("kemps", *AGREED, DEAL, "no call", "swap 4c 2s", "gesture yawn")
    assert set(match.state.hands[0]) == set(cards("2c 2d 2s 3c"))
    assert match.state.table == cards("4c 5s 8s Js")
    assert (match.turn, match.view(1).gestures[0]) == (1, "yawn")
    assert match.log(1)[-1] == "Player 1 yawns."


def test_four_passes_in_a_row_replace_the_table():
    state = after(GAME, position(), *PASSING * 4, "Ac Ad As Ah")
    assert (state.table, len(state.stock), GAME.turn(state)) == (cards("Ac Ad As Ah"), 28, 0)
    swapped = after(GAME, position(), *PASSING * 3, "no call", "swap Kc Js", "gesture none")
    assert GAME.turn(after(GAME, swapped, *PASSING * 3)) == 3


def test_an_empty_stock_means_a_new_deal_which_the_next_player_opens():
    state = after(GAME, position(stock=()), *PASSING * 4)
    assert GAME.thrower(state) == ANYONE
    state = after(GAME, state, DEAL)
    assert (GAME.turn(state), totals(state), state.signals) == (1, [0, 0], ("wink", "ear"))


@pytest.mark.parametrize(
    ("fours", "call", "points"),
    [
        ((2,), "kemps", [1, 0]),
        ((0, 2), "kemps", [1, 0]),
        ((0,), "kemps", [0, 1]),
        ((0, 2), "double kemps", [2, 0]),
        ((2,), "double kemps", [0, 1]),
        ((0,), "double kemps", [0, 1]),
        ((1,), "counter left", [1, 0]),
        ((3,), "counter right", [1, 0]),
    ],
)
def test_a_call_scores_ends_the_deal_and_lets_teams_change_their_signal(fours, call, points):
    state = after(GAME, position(*fours), call)
    assert totals(state) == points
    assert GAME.view(state, None).hands == state.hands
    state = after(GAME, state, "agree nose", "agree ear", DEAL)
    assert (state.signals, totals(state)) == (("nose", "ear"), points)


def test_a_wrong_counter_costs_a_point_and_two_cards_are_shown_to_the_caller_alone():
    match = played("kemps", *AGREED, DEAL, "counter left")
    assert (match.turn, totals(match.state), len(match.moves())) == (1, [0, 1], 5)
    with pytest.raises(tw.TabletopError, match="different ranks"):
        match.play("show 5c 5d")
    match.play("show 7c 6c")
    assert ["7 of clubs" in match.log(seat)[-1] for seat in range(4)] == [True, True, False, False]
    assert (match.turn, match.view(0).hands[1]) == (0, (HIDDEN,) * 4)


def test_a_wrong_counter_bars_that_caller_for_the_whole_game():
    state = after(GAME, position(3), "counter left", "show 6c 7c", "kemps", *AGREED, DEAL)
    assert "counter left" in legal(GAME, after(GAME, state, *PASSING))  # the partner still may
    with pytest.raises(tw.TabletopError, match="may not call it again"):
        after(GAME, state, *PASSING * 3, "counter right")


def test_ten_points_win_for_both_partners():
    assert GAME.turn(after(GAME, position(2, points=((8, 3),)), "kemps")) != tw.OVER
    state = after(GAME, position(0, 2, points=((9, 3),)), "double kemps")
    assert (GAME.turn(state), GAME.result(state)) == (tw.OVER, tw.Result((0, 2), (11, 3, 11, 3)))


def test_the_target_is_an_option_and_a_wrong_counter_can_reach_it():
    assert played("kemps", *AGREED, DEAL, "counter left", target=1).result.winners == (1, 3)
    with pytest.raises(tw.TabletopError, match="1 to 30"):
        tw.game("kemps", target=0)


def test_after_being_shown_two_cards_the_caller_goes_on():
    state = after(GAME, position(seat=2), "counter left", "show Jc Qc")
    assert (GAME.turn(state), legal(GAME, state)) == (2, ["double kemps", "kemps", "no call"])


def test_the_signals_come_out_when_the_game_ends():
    end = after(GAME, position(2, points=((9, 0),)), "kemps")
    assert GAME.view(end, None).signals == ("wink", "ear")


@pytest.mark.parametrize(("seat", "partner", "left"), [(0, 2, 1), (1, 3, 2), (2, 0, 3), (3, 1, 0)])
def test_calls_score_alike_from_every_seat(seat, partner, left):
    def scores(fours, call):
        points = GAME.result(after(GAME, position(*fours, seat=seat), call)).scores
        return points[seat], points[left]

    assert scores([partner], "kemps") == scores([left], "counter left") == (1, 0)
    assert scores([left], "kemps") == scores([partner], "counter left") == (0, 1)


@pytest.mark.parametrize("odd", range(4))
def test_three_alike_are_no_kemps(odd):
    hand = cards([("A" if place == odd else "9") + suit for place, suit in enumerate("cdsh")])
    state = position()
    state = state._replace(hands=(*state.hands[:2], hand, state.hands[3]))
    assert totals(after(GAME, state, "kemps")) == [0, 1]


def test_each_deal_starts_with_the_next_player():
    states = (State(points=((0, 0),) * deals) for deals in range(5))
    assert [after(GAME, state, *AGREED, DEAL).seat for state in states] == [0, 1, 2, 3, 0]


@given(st.integers(0, 10**6))
def test_cards_are_never_made_or_lost(seed):
    for state in random_states(GAME, seed):
        piles = *state.hands, state.table, state.stock, state.swept, state.returned
        assert sorted(card for pile in piles for card in pile) == sorted(PACK_52)


def choice(state: State, seed=0):
    view = GAME.view(state, state.seat)
    return str(
        rollout_policy(Seat(GAME, state.seat, view, GAME.moves(state), (), random.Random(seed)))
    )


def test_the_rollout_policy_signals_watches_and_bluffs():
    assert choice(position(0, phase="gesture")) == "gesture wink"
    assert choice(position(0, phase="swap")) == "pass"
    assert choice(position(gestures=("none", "none", "wink", "none"))) == "kemps"
    assert choice(position(0, gestures=("none", "none", "wink", "none"))) == "double kemps"
    assert choice(position(gestures=("none", "wink", "wave", "none"))) == "no call"
    made = {choice(position(phase="gesture"), seed) for seed in range(30)}
    assert "gesture wink" not in made and "gesture none" in made and len(made) > 2


def test_the_rollout_policy_beats_random_and_finishes_among_its_own_kind():
    for seed in range(10):
        match = tw.Match("kemps", seed, players=[tw.bot("random"), tw.bot("casual")] * 2)
        assert match.result.winners == (1, 3)
    match = tw.Match(tw.game("kemps", target=3), 1, players=[tw.bot("casual")] * 4)
    assert match.result.ending == "played"


def test_plays_by_clicks(lab):
    seats = "['Ann', *[tw.bot('random')] * 3]"
    player = lab.run(f"table = tw.play('kemps', {seats}, seed=1, speed='instant', target=3)\ntable")
    player.wait().click("yawn").click("no call")
    hand, table = lab.python("s = table.match.state", "[str(s.hands[0][0]), str(s.table[0])]")
    player.click(hand, table).click("wave")
    assert {"agree yawn", f"swap {hand} {table}", "gesture wave"} <= set(player.steps)
    player.to_the_end()
