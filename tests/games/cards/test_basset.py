import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.cards.basset.strategy import reason, rollout_policy, strong
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, played, random_states
from tools.strength.bouts import played as play_out

HAND = "2c 3c 4c 5c 2d 3d 4d 2s 3s 4s 2h 3h 4h"
OTHER = "Ac Kc Qc Jc Ad Kd Qd As Ks Qs Ah Kh Qh"


def duel(*steps, **options):
    return played("basset", HAND, *steps, players=2, **options)


def amounts(match):
    return {move[2] for move in match.moves() if move != "done"}


def test_the_last_seat_banks_first_and_keeps_the_rest_of_the_pack():
    state = played("basset", f"{HAND} | {OTHER}").state
    assert ([len(hand) for hand in state.hands], len(state.stock)) == ([13, 13, 0], 26)
    assert (state.chips, state.turn) == ((20, 20, 20), 0)
    assert len(played("basset", "2c 3c | 4c 5c", cards=2).state.stock) == 48


@pytest.mark.parametrize(
    ("pair", "match", "chips", "left"),
    [
        ("9c 8d", "suit", (17, 21), 2),
        ("9d 8c", "suit", (19, 19), 2),
        ("9c 8c", "suit", (11, 24), 5),  # the first has taken them
        ("9c 9d", "suit", (11, 27), 2),  # one rank: the bank wins on both suits
        ("9s 8s", "suit", (11, 20), 9),
        ("9c 8d", "rank", (11, 20), 9),
    ],
)
def test_the_first_card_takes_and_the_second_pays(pair, match, chips, left):
    stakes = ("stake 2c 1", "stake 3c 3", "stake 2d 3", "stake 2h 2", "done")
    state = duel(*stakes, *pair.split(), match=match).state
    assert (state.chips, sum(stake.chips for stake in state.stakes)) == (chips, left)


@pytest.mark.parametrize(
    ("pair", "chips"), [("5d 9c", (17, 23)), ("9c 5d", (23, 17)), ("5d 5h", (17, 23))]
)
def test_the_old_game_matches_ranks(pair, chips):
    assert duel("stake 5c 3", "done", *pair.split(), match="rank").state.chips == chips


def test_a_player_with_no_open_stake_must_stake():
    with pytest.raises(tw.IllegalMove, match="must place one"):
        duel("done")
    assert "done" in duel("stake 2c 1", "done", "9d", "8d").moves()
    assert "done" not in duel("stake 2c 1", "done", "9c", "8d").moves()


def test_a_card_carries_one_stake_face_up_and_then_goes_back():
    match = duel("stake 2c 1")
    assert match.view(1).stakes[0].card == cards("2c")[0]
    with pytest.raises(tw.IllegalMove, match="already"):
        match.play("stake 2c 1")
    assert duel("stake 2c 1", "done", "9c", "8d", "stake 2c 5").state.chips == (14, 21)


def test_stakes_run_from_1_to_5_as_far_as_chips_go():
    assert amounts(duel()) == {1, 2, 3, 4, 5}
    assert amounts(duel(max_stake=2)) == amounts(duel("stake 2c 5", chips=7)) == {1, 2}


def test_the_banker_must_cover_all_the_stakes():
    match = played("basset", f"{HAND} | {OTHER}", "stake 2c 5", "done", chips=7)
    with pytest.raises(tw.IllegalMove, match="at most 2, which is all that the banker can cover"):
        match.play("stake Ac 3")
    assert played("basset", f"{HAND} | {OTHER}", "stake 2c 5", chips=5).turn == tw.CHANCE


@pytest.mark.parametrize(("options", "banker"), [({}, 1), ({"banks": 2}, 0)])
def test_an_odd_last_card_stays_and_open_stakes_go_back_before_the_next_bank(options, banker):
    match = duel("stake 2c 4", "done", **options)
    state = after(match.game, match.state._replace(stock=cards("7d 8d 9d")), "7d", "8d")
    assert (state.chips, state.stakes, state.open) == ((20, 20), (), False)
    state = after(match.game, state, HAND)
    assert (state.turn, state.hands[banker]) == (1 - banker, ())


def test_a_broke_banker_gives_up_the_bank_and_is_skipped_later():
    match = played("basset", f"{HAND} | {OTHER}", "stake 2c 5", "9d", "8c", chips=5, banks=2)
    assert (match.state.chips, match.state.open) == ((10, 5, 0), False)
    state = after(match.game, match.state._replace(bank=2), f"{HAND} | {OTHER}")
    assert match.game.banker(state.bank) == 0


def test_all_the_chips_win():
    assert duel("stake 2c 5", "9d", "8c", chips=5).result == tw.Result((0,), (10, 0))
    assert duel("stake 2c 5", "9c", "8d", chips=5).result == tw.Result((1,), (0, 10))


@pytest.mark.parametrize(
    ("options", "order"), [({"banks": 2}, [3, 0, 1, 2] * 2), ({"banks": 1}, [3, 0, 1, 2])]
)
def test_the_most_chips_wins_after_the_banks_that_were_asked_for(options, order):
    game = tw.game("basset", players=4, chips=1000, max_stake=1, **options)
    states = list(random_states(game, 1))
    assert [game.banker(bank) for bank in sorted({s.bank for s in states if s.open})] == order
    assert game.result(states[-1]) == tw.Result.highest(states[-1].chips)


def test_an_even_stock_is_turned_to_its_last_card():
    match = duel("stake 2c 1", "done")
    state = after(match.game, match.state._replace(stock=cards("8d 9d Td Jd")), "8d", "9d")
    assert state.open
    assert not after(match.game, state, "done", "Td", "Jd").open


def test_a_player_whose_cards_all_carry_stakes_is_not_asked():
    assert played("basset", "2c", "stake 2c 1", players=2, cards=1).turn == tw.CHANCE


@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from(["suit", "rank"]))
def test_no_card_or_chip_is_made_or_lost(seed, players, match):
    game = tw.game("basset", players=players, match=match, banks=1, chips=8)
    for state in random_states(game, seed):
        staked = tuple(stake.card for stake in state.stakes)
        assert sorted(sum(state.hands, state.stock + state.turned + staked)) == list(game.pack)
        assert sum(state.chips) + sum(stake.chips for stake in state.stakes) == 8 * players
        assert min(state.chips) >= 0


def test_the_rollout_policy_beats_random_play():
    game, seats = tw.game("basset", players=2, banks=1), [tw.bot(rollout_policy), tw.bot("random")]
    wins = [tw.Match(game, seed, players=seats).result.winners for seed in range(40)]
    assert wins.count((0,)) >= 27


def test_the_table_shows_what_both_cards_of_a_pair_settled_until_the_next_stake():
    def labels():
        return {item.get("label") for item in scene_of(match, 0).items}

    match = duel("stake 2c 3", "stake 2h 2", "done", "9c", "Th")
    settled = {"−3 on the 2 of clubs", "+2 on the 2 of hearts"}
    assert settled <= labels()
    sheet = scene_of(match, 0).table
    assert (sheet["head"][1:], sheet["rows"][0][1:]) == (["Chips", "#2", "#1"], ["19", "+2", "−3"])
    match.play("stake 3c 1")
    assert not settled & labels()


def test_plays_by_clicks(lab):
    seats = "['Ann', *[tw.bot('random')] * 3]"
    rules = "banks=1, cards=16, chips=5"
    player = lab.run(f"table = tw.play('basset', {seats}, seed=1, speed='instant', {rules})\ntable")
    player.to_the_end()


def stakes_of(policy, match):
    """What the first seat has staked when its turn is over."""
    while match.turn == 0:
        match.play(policy(match.seat(0)))
    return {str(stake.card): stake.chips for stake in match.state.stakes}


LONG_CLUBS = "2c 3c 4c 5c 6c 7c 2d 3d 2s 3s 2h 3h 4h"


@pytest.mark.parametrize("policy", [rollout_policy, strong])
def test_a_punter_who_needs_every_chip_plays_boldly_on_one_suit(policy):
    """Bold play is best in an unfavourable game (Dubins and Savage)."""
    stakes = stakes_of(policy, played("basset", LONG_CLUBS, players=2))
    assert ({card[1] for card in stakes}, sum(stakes.values())) == ({"c"}, 20)


@pytest.mark.parametrize("policy", [rollout_policy, strong])
def test_a_punter_whose_turn_as_banker_will_come_stakes_one_chip(policy):
    match = played("basset", LONG_CLUBS, players=2, banks=2)
    assert list(stakes_of(policy, match).values()) == [1]


def test_strong_waits_for_a_thin_suit():
    assert list(stakes_of(strong, duel()).values()) == [1]


def test_a_hint_explains_a_bold_stake_and_not_a_timid_one_on_a_likely_suit():
    seat = played("basset", LONG_CLUBS, players=2).seat(0)
    assert "bold" in reason(seat, strong(seat))
    assert reason(seat, seat.game.parse(seat.view, "stake 2d 1")) is None


@pytest.mark.slow
def test_each_level_breaks_the_bank_more_often_than_the_one_below():
    game = tw.game("basset", players=2)
    wins = [
        sum(play_out(game, [level] * 2, seed).winners == (0,) for seed in range(400))
        for level in ("random", "casual", "strong")
    ]
    assert wins[0] + 20 < wins[1] < wins[2] - 20


def test_a_player_is_out_once_their_last_stake_is_lost():
    match = played("basset", f"{HAND} | {OTHER}", "stake 2c 3", chips=3)
    assert scene_of(match, 0).out == set()
    match.play("9c")
    assert scene_of(match, 0).out == {0}
