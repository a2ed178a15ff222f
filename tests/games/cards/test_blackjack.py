from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.cards.blackjack.rules import VALUES, total
from tabletop_widgets.games.cards.blackjack.strategy import rollout_policy
from tests.helpers import after, legal, played, random_states


def round_of(*steps, **options):
    return played("blackjack", "bet 10", *steps, **options)


@pytest.mark.parametrize(
    ("hand", "points"),
    [("Ks Qd", 20), ("As 6d", 17), ("As 6d Tc", 17), ("As Ad", 12), ("As Ad 9c", 21)],
)
def test_totals(hand, points):
    assert total(cards(hand)) == points


@pytest.mark.parametrize(
    ("steps", "gain"),
    [
        ("Ks Qs | 9d | Td, stand", 10),
        ("Ks 8s | 9d | Td, stand", -10),
        ("Ks 9s | 9d | Td, stand", 0),
        ("Ks 2s | 6d | Td, stand, Kc", 10),  # the dealer draws to 16
        ("Ks 8s | 6d | Ad, stand", 10),  # and stands on a soft 17
        ("Ks 6s | 6d | Td, hit, Kc", -10),  # a bust loses, and the dealer draws nothing
        ("Ks 6s | Kd | Td, hit, 5c", 10),  # 21 stands by itself
        ("As Ks | 6d | 5d", 20),
        ("As Ks | Td | Ad", 0),
        ("6s 5s | Td | Ad", -10),  # the peek comes before any choice
        ("6s 5s | 7d | Td, double, 9c", 20),
        ("6s 5s | 7d | Td, double, 2c", -20),  # just one card
        ("Ks 6s | 9d | 2d, surrender", -5),
        ("Ks Qs | 9d | Td, split, Tc, stand, 8c, stand", 0),
        ("As Ah | 9d | Td, split, Tc, Kc", 20),  # 21 after a split is no blackjack
        ("As Ah | 9d | 2d, split, Tc, Kc, Qc", 0),
        ("As Ah | 9d | Td, split, 2c, hit, 7c, stand, 4c, double, 5c", 30),
        ("Ks Qs | Ad | Td, insure", -5),
        ("Ks Qs | Ad | Td, decline", -10),
        ("As Ks | Ad | Td, insure", -5),
        ("Ks Qs | Ad | 8d, insure, stand", 5),
        ("Ks 7s | Ad | 8d, insure, stand", -15),
        ("Ks Qs | Ad | 8d, insure, split, Tc, stand, Th, stand", 15),
    ],
)
def test_what_a_round_pays(steps, gain):
    state = round_of(*steps.split(", ")).state
    assert (state.played, state.chips) == (1, (100 + gain,))


@pytest.mark.parametrize(
    ("steps", "options", "gain"),
    [
        ("As Ks | 6d | 5d", {"blackjack_pays": 1.5}, 15),
        ("As Ks | 6d | 5d", {"blackjack_pays": 1.2}, 12),
        ("Ks Qs | Ad | Td, insure", {"insurance": "casino"}, 0),
        ("As Ks | Ad | Td, insure", {"insurance": "casino"}, 10),
        ("Ks Qs | Ad | 8d, insure, stand", {"insurance": "casino"}, 5),
        ("Ks 8s | 7d | Td, stand, 2c", {"dealer_stands": 18}, -10),
        ("Ks Ks | Ks | 9d, stand", {"decks": 3}, 10),
    ],
)
def test_house_rules(steps, options, gain):
    assert round_of(*steps.split(", "), **options).state.chips == (100 + gain,)


@pytest.mark.parametrize(
    ("steps", "chips", "moves"),
    [
        ("Ks Qs | 9d | Td", 20, "double hit split stand surrender"),
        ("Ks 9s | 9d | Td", 20, "double hit stand surrender"),
        ("Ks Qs | 9d | Td", 19, "hit stand surrender"),
        ("2s 2h | 9d | Td, hit, 2c", 100, "hit stand"),
        ("2s 2h | 9d | Td, split, 2c", 100, "double hit stand"),
        ("Ks 9s | Ad | 5d", 15, "decline insure"),
        ("Ks 9s | Ad | 5d", 14, "hit stand surrender"),
    ],
)
def test_what_may_be_done(steps, chips, moves):
    assert sorted(round_of(*steps.split(", "), chips=chips).moves()) == moves.split()


@pytest.mark.parametrize(
    ("options", "bets"),
    [({}, range(2, 21, 2)), ({"chips": 7}, (2, 4, 6)), ({"min_bet": 4, "max_bet": 6}, (4, 6))],
)
def test_bets_are_even_and_within_the_limits(options, bets):
    game = tw.game("blackjack", **options)
    assert legal(game, game.start()) == sorted(f"bet {n}" for n in bets)


def test_refusals_teach_the_rule():
    with pytest.raises(tw.IllegalMove, match="even number of chips, from 2 to 20"):
        played("blackjack", "bet 5")
    with pytest.raises(tw.IllegalMove, match="same value"):
        round_of("Ks 9s | 9d | Td", "split")
    with pytest.raises(tw.TabletopError, match="from 2 to 20"):
        tw.game("blackjack", min_bet=30)


def test_the_hole_card_is_hidden_until_the_dealer_plays():
    match = round_of("Ks 9s | 9d | 2d")
    assert str(match.view(0).hole) == "?"
    assert "2 of diamonds" not in " ".join(match.log(0))
    match.play("stand")
    assert match.view(0).dealer == cards("9d 2d")


def test_each_round_has_a_whole_pack():
    assert round_of("As Ks | 6d | 5d", "bet 2", "As Ks | 6d | 5d").state.chips == (124,)


def test_a_lone_player_wins_by_ending_ahead():
    assert round_of("Ks Qs | 9d | Td", "stand", rounds=1).result == tw.Result((0,), (110,))
    assert round_of("Ks 9s | 9d | Td", "stand", rounds=1).result == tw.Result((), (100,))
    assert round_of("6s 5s | Td | Ad", chips=11).result == tw.Result((), (1,))


def test_a_player_with_too_few_chips_is_out_and_the_most_chips_wins():
    match = round_of("bet 2", "6s 5s | 6h 5h | Td | Ad", players=2, chips=11, rounds=2)
    assert match.turn == 1
    match.play("bet 2")
    match.play("As Ks | 6d | 5d")
    assert match.result == tw.Result((1,), (1, 13))


def test_every_hand_stands_when_the_cards_run_out():
    match = round_of("2s 3s | 2d | 4d")
    state = after(match.game, match.state._replace(stock=cards("4c")), "hit", "4c")
    assert state.chips == (110,)


def test_the_dealer_busts_as_often_as_the_published_tables_say():
    """They count the player's cards as still in the pack, and a blackjack as no bust."""
    game = tw.game("blackjack")
    waiting = round_of("Ks Qs | 2d | 3d", "stand").state
    known = {}

    def bust(state):
        if state.paid:
            return total(state.dealer) > 21
        key = tuple(sorted(VALUES[card] for card in state.dealer))
        if key not in known:
            chances, examples = Counter(), {}
            for card, chance in game.chance(state).outcomes():
                chances[examples.setdefault(VALUES[card], card)] += chance
            known[key] = sum(p * bust(game.resolve(state, card)) for card, p in chances.items())
        return known[key]

    found = []
    for up in cards("Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc"):
        stock = tuple(card for card in game.pack if card != up)
        found.append(f"{float(bust(waiting._replace(dealer=(up,), stock=stock))):.6f}"[1:])
    assert " ".join(found) == (
        ".116540 .352973 .375588 .402803 .428905 .420823 .259854 .238627 .233442 .214264"
    )


def test_the_dealers_21_beats_20():
    assert round_of("Tc Td | 5h | 6h", "stand", "Ks").state.chips == (90,)


def test_the_smallest_bet_keeps_a_player_in():
    lost = "Tc 8d | Th | 9h", "stand"
    assert list(map(str, round_of(*lost, chips=12).moves())) == ["bet 2"]
    assert list(map(str, round_of(*lost, chips=16, min_bet=6).moves())) == ["bet 6"]
    assert round_of(*lost, chips=14, min_bet=6).turn == tw.OVER


def test_a_lone_player_must_end_ahead_of_their_own_start():
    assert round_of("Tc Td | Th | 9h", "stand", chips=20, rounds=1).result == tw.Result((0,), (30,))


def test_a_game_is_ten_rounds():
    tie = "bet 2", "Tc 9d | Th | 9h", "stand"
    assert [played("blackjack", *tie * n).turn for n in (9, 10)] == [0, tw.OVER]


@given(st.integers(0, 10**6), st.integers(1, 7), st.integers(1, 2))
def test_no_card_is_made_or_lost_and_chips_change_only_by_the_gains(seed, players, decks):
    game = tw.game("blackjack", players=players, decks=decks, rounds=3, chips=30)
    expected = 30 * players
    for state in random_states(game, seed):
        held = [card for hand in state.hands for card in hand.cards]
        table = [*held, *state.dealer, *filter(None, [state.hole]), *state.stock]
        assert sorted(table) == list(game.pack)
        staked = 0 if state.paid else sum(hand.bet + hand.insurance for hand in state.hands)
        expected += state.paid and sum(game.gain(hand, state.dealer) for hand in state.hands)
        assert sum(state.chips) + staked == expected
        assert min(state.chips) >= 0


def test_basic_strategy_beats_random_play():
    seats = [tw.bot(rollout_policy), tw.bot("random")]
    wins = [tw.Match("blackjack", seed, players=seats).result.winners for seed in range(60)]
    assert wins.count((0,)) >= 42


def test_plays_by_clicks(lab):
    lab.play("blackjack", rounds=4).to_the_end()
