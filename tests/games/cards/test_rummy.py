import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_54
from tabletop_widgets.games.cards.rummy import strategy
from tabletop_widgets.games.cards.rummy.rules import CHOOSING, LAYING, State
from tests.games.cards.shedding import against_random, hand, hands, win_rate
from tests.helpers import after, legal, played, random_states, seat_at

GAME = tw.game("rummy", players=2)
DEAL = "Kc Kd Ks 4h 5h X1 9c | 2c 3c 5d 7d 9s Js Ah"


def drawn(held, laid=0, stock="2d 3d", scores=(), reshuffles=0):
    """Seat 0 has drawn, and seat 1 holds 41 points."""
    both = hands(f"{held} | Ah Jh X2")
    return State(both, hand(stock), hand("8s"), (), (laid, 0), 0, LAYING, reshuffles, scores)


def melds(state, game=GAME):
    return [move for move in legal(game, state) if move.startswith("meld")]


def refused(state, step, words):
    with pytest.raises(tw.TabletopError, match=words):
        after(GAME, state, step)


def test_seven_cards_each_and_an_empty_pile():
    match = played("rummy", DEAL, players=2)
    assert (len(match.state.stock), match.state.pile, match.moves()) == (40, (), ["draw"])


def test_a_turn_is_a_draw_and_a_discard_which_the_next_may_traditionally_take():
    match = played("rummy", DEAL, "draw", "2d", "discard 9c", players=2, take_discard=True)
    assert (match.turn, match.moves()) == (1, ["draw", "take"])
    assert "Player 1 draws 1 card." in match.log(1)
    refused(match.state, "discard 2c", "First draw")
    match.play("take")
    assert (match.state.pile, len(match.state.hands[1])) == ((), 8)
    refused(match.state, "draw", "already drawn")


def test_melds_are_sets_and_runs_with_the_ace_low():
    state = drawn("Ac 2c 3c Qc Kc 2d 2s 4h", laid=30)
    assert melds(state) == ["meld 2c 2d 2s", "meld Ac 2c 3c"]
    refused(state, "meld Qc Kc Ac", "ace low")


def test_first_melds_must_total_thirty():
    assert melds(drawn("Tc Td Ts 2h")) == ["meld Tc Td Ts"]
    assert melds(drawn("9c 9d 9s 9h")) == ["meld 9c 9d 9s 9h"]
    refused(drawn("9c Tc Jc 2h"), "meld 9c Tc Jc", "must total 30")
    assert melds(drawn("9c Tc Jc 2h"), GAME.with_options(opening=29)) == ["meld 9c Tc Jc"]


def test_an_ace_counts_eleven_even_in_a_low_run():
    assert melds(drawn("Ac 2c 3c 4d 5d 6d")) == ["meld 4d 5d 6d", "meld Ac 2c 3c"]  # 15 and 16


def test_an_opening_cannot_count_a_card_twice():
    assert melds(drawn("7c 7d 7s 8s 9s")) == []


def test_an_opening_that_is_begun_must_be_finished():
    state = after(GAME, drawn("2c 2d 2s 8h 9h Th Jh"), "meld 2s 2c 2d")
    assert legal(GAME, state) == ["meld 8h 9h Th", "meld 8h 9h Th Jh", "meld 9h Th Jh"]
    refused(state, "discard Jh", "needs 24 more")


def test_only_after_opening_may_one_add_to_any_meld():
    table = after(GAME, drawn("Tc Jc Qc 2h"), "meld Tc Jc Qc").melds
    refused(drawn("9c Kc 2h")._replace(melds=table), "add 9c to 1", "30 points of your own")
    state = drawn("9c Kc Ac 9d", laid=30)._replace(melds=table)
    refused(state, "add 9d to 1", "extend a run")
    state = after(GAME, state, "add 9c to 1", "add Kc to 1")
    assert (str(state.melds[0]), state.laid) == ("9c Tc Jc Qc Kc", (49, 0))
    assert legal(GAME, state) == ["discard 9d", "discard Ac"]


def test_the_player_says_what_a_joker_stands_for():
    state = drawn("8h 9h X1 2c", laid=30)
    assert melds(state) == ["meld 8h 9h X1=Th", "meld X1=7h 8h 9h"]
    refused(state, "meld 8h 9h X1", "does not say what a joker is")
    assert after(GAME, state, "meld x1=10♥ 9h 8h").laid == (57, 0)
    assert after(GAME, state, "meld 8h 9h X1=7h").laid == (54, 0)
    assert after(GAME, drawn("Tc Td X1 2c"), "meld X1 Tc Td").laid == (30, 0)
    assert after(GAME, drawn("Tc Td X1 2c"), "meld X1=10 Tc Td").laid == (30, 0)


def test_a_joker_is_added_at_the_end_that_the_player_names():
    state = after(GAME, drawn("4h 5h 6h X1 2c", laid=30), "meld 4h 5h 6h")
    refused(state, "add X1 to 1", "does not say enough")
    assert str(after(GAME, state, "add X1 to 1 low").melds[0]) == "X1=3h 4h 5h 6h"
    assert str(after(GAME, state, "add X1 to 1 high").melds[0]) == "4h 5h 6h X1=7h"


def test_a_melded_joker_stays_and_a_set_holds_four():
    state = after(GAME, drawn("4h X1 6h 5h", laid=30), "meld 4h X1 6h")
    assert legal(GAME, state) == ["discard 5h"]
    state = after(GAME, drawn("Kc Kd Ks Kh X1"), "meld Kc Kd X1", "add Kh to 1")
    assert legal(GAME, state) == ["discard Ks"]


def test_going_out_scores_minus_what_was_laid_with_or_without_a_discard():
    assert after(GAME, drawn("Ac Ad X1"), "meld Ac Ad X1").scores == ((-33, 41),)
    assert after(GAME, drawn("2c", laid=52), "discard 2c").scores == ((-52, 41),)
    cheap = GAME.with_options(joker_cost=5)
    assert after(cheap, drawn("2c", laid=52), "discard 2c").scores == ((-52, 26),)


def test_the_discards_but_the_top_one_make_a_new_stock():
    state = after(GAME, drawn("2c 3c", stock=""), "discard 2c")
    assert (state.stock, state.pile, state.phase) == (hand("8s"), hand("2c"), CHOOSING)


def test_the_third_time_that_the_stock_runs_out_ends_the_deal():
    state = drawn("2c 3c", laid=30, stock="")
    lap = "discard 2c", "draw", "8s", "discard 8s", "draw", "2c", "discard 2c"
    assert after(GAME, state, *lap[:-1]).scores == ()
    assert after(GAME, state, *lap).scores == ((3, 41),)
    assert after(GAME.with_options(reshuffles=0), state, lap[0]).scores == ((3, 41),)


def test_the_lowest_total_wins_at_the_target_or_after_five_deals():
    def ends(*scores, game=GAME):
        return game.turn(after(game, drawn("2c", 30, scores=scores), "discard 2c")) == tw.OVER

    assert (ends((0, 958)), ends((0, 959))) == (False, True)
    assert (ends(*[(1, 1)] * 3), ends(*[(1, 1)] * 4)) == (False, True)
    assert ends(game=GAME.with_options(target=41))
    assert ends(game=GAME.with_options(rounds=1))
    state = after(GAME, drawn("2c", 30, scores=((5, 959),)), "discard 2c")
    assert GAME.result(state) == tw.Result((0,), (-25, 1000))


def test_the_next_player_starts_the_next_deal_with_a_clear_table():
    state = after(GAME, drawn("Ac Ad X1"), "meld Ac Ad X1", DEAL)
    assert (state.seat, state.melds, state.laid, state.pile) == (1, (), (0, 0), ())


@pytest.mark.parametrize(
    ("options", "hint"), [({"cards": 18}, "3 to 17"), ({"cards": 3, "opening": 41}, "1 to 40")]
)
def test_senseless_options_are_refused(options, hint):
    with pytest.raises(tw.TabletopError, match=hint):
        tw.game("rummy", **options)


def test_the_size_of_the_deal_can_be_set():
    state = tw.Match(tw.game("rummy", players=2, cards=10), seed=1).state
    assert [len(held) for held in state.hands] == [10, 10]


def test_a_smaller_opening_is_finished_sooner():
    game = tw.game("rummy", players=2, opening=15)
    state = after(game, drawn("5c 5d 5h 9s Kd"), "meld 5c 5d 5h")
    assert legal(game, state) == ["discard 9s", "discard Kd"]


def test_the_discards_stay_while_the_stock_lasts():
    state = after(GAME, drawn("9s Kd"), "discard Kd")
    assert (state.stock, list(map(str, state.pile))) == (hand("2d 3d"), ["8s", "Kd"])


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(5, 10), st.integers(20, 60))
def test_no_card_is_lost_and_nobody_ends_a_turn_half_opened(seed, players, cards, opening):
    game = tw.game("rummy", players=players, cards=cards, opening=opening, rounds=1)
    for state in random_states(game, seed):
        held = (*state.hands, state.stock, state.pile, *(meld.cards for meld in state.melds))
        assert tuple(sorted(sum(held, ()))) == PACK_54
        if state.phase != LAYING:
            assert all(laid == 0 or laid >= opening for laid in state.laid)


def test_the_casual_bot_beats_random_play():
    assert win_rate("rummy", 20, players=2, rounds=1) > 0.85


def test_plays_by_clicks(lab):
    player = lab.run(
        "game = tw.game('rummy', players=2, rounds=1)\n"
        "match = tw.Match(game, players=['Ann', tw.bot('random')], manual=True)\n"
        f"for step in {DEAL!r}, 'draw', 'Kh': match.play(step)\n"
        "table = tw.play(match, speed='instant')\ntable"
    ).wait()
    player.click("Ks", "Kc", "Kd").press("Lay down the set")
    player.click("X1", "4h", "5h").press("Lay down, joker as the 3 of hearts")
    player.click("Kh", "meld1").drag("9c", "pile")
    assert player.over
    assert player.steps[3:] == ["meld Kc Kd Ks", "meld X1=3h 4h 5h", "add Kh to 1", "discard 9c"]
    assert lab.python("", "table.match.result.scores") == [-52, 47]


def test_draws_and_discards_by_clicks(lab):
    player = against_random(lab, "rummy", 2, cards=24, rounds=1, reshuffles=0)
    player.to_the_end(limit=300)


@pytest.mark.parametrize("policy", ["rollout_policy", "casual", "strong"])
def test_a_bot_with_only_jokers_and_nowhere_to_lay_them_discards_one(policy):
    state = drawn("X1 X2", laid=30)._replace(hands=hands("X1 X2 | Ah Jh"))
    move = getattr(strategy, policy)(seat_at(GAME, state))
    assert str(move) in ("discard X1", "discard X2")
