from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.engine.cards import PACK_54, cards
from tabletop_widgets.games.cards.kilograms.rules import kilograms
from tabletop_widgets.games.cards.kilograms.strategy import rollout_policy
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.frame import frame_of
from tabletop_widgets.session.table.screen import Screen
from tests.helpers import after, played, random_states

# In both, seat 0 has the queen of hearts.
QUEENS = "Qh Qs Qd Qc | Ks Kh Jd Jc | Js Jh Kd Kc"
MIXED = "Qh Qs Qd Kc | Ks Kh Kd Jc | Js Jh Jd Qc"
STILL = ["wait"] * 3


def dealt(deal, *steps, **options):
    return played("kilograms", deal, *steps, players=3, **options)


def loads(match):
    return [kilograms(weights) for weights in match.state.weights]


@pytest.mark.parametrize("players", range(3, 11))
def test_a_rank_is_dealt_for_each_player(players):
    state = tw.Match(tw.game("kilograms", players=players)).state
    assert sorted(str(c)[0] for hand in state.hands for c in hand) == sorted(
        "KQJ2345689"[:players] * 4
    )
    assert len(state.pile) == 54 - 4 * players


def test_the_queen_of_hearts_starts_and_cards_go_right():
    match = dealt("Ks Kh Kd Jc | Qh Qs Qd Kc | Js Jh Jd Qc", *STILL)
    for seat, card, sizes in ((1, "Qh", [5, 3, 4]), (0, "Jc", [4, 3, 5]), (2, "Qc", [4, 4, 4])):
        assert match.turn == seat
        match.play(card)
        assert [len(hand) for hand in match.state.hands] == sizes
    assert (match.turn, match.moves()) == (1, ["wait", "feint", "touch"])


def test_only_giver_and_taker_see_a_passed_card():
    match = dealt(MIXED, *STILL, "Kc")
    assert ["king of clubs" in match.log(seat)[-1] for seat in range(3)] == [True, False, True]


def test_after_a_true_touch_the_last_of_the_others_draws_a_weight():
    match = dealt(QUEENS, "touch")
    race = match.game.chance(match.state)
    assert (dict(race.outcomes()), race.last) == ({1: Fraction(1, 2), 2: Fraction(1, 2)}, True)
    assert HIDDEN in match.view().hands[0]
    match.play("seat 2")
    match.play("9h")
    assert (loads(match), match.view().hands[0]) == ([0, 0, 9], match.state.hands[0])
    match.play(MIXED)
    assert match.state.round == 2


def test_a_feint_costs_only_whoever_falls_for_it():
    assert (dealt(QUEENS, "feint").moves(), dealt(QUEENS, "feint", "nobody").turn) == (
        ["nobody"],
        2,
    )
    match = dealt(MIXED, "feint", "seat 1", "5c")
    assert (loads(match), match.turn) == ([0, 5, 0], 2)


def test_a_false_touch_costs_the_toucher_and_a_follower_and_play_goes_on():
    match = dealt(MIXED, "touch", "seat 1", "3c", "4c")
    assert (loads(match), match.turn, match.state.round) == ([3, 4, 0], 2, 1)


def test_a_touch_is_false_while_a_card_is_on_its_way():
    match = dealt("Qh Qs Qd Jc | Ks Kh Kd Kc | Js Jh Jd Qc", *STILL, "Jc", "touch", "nobody", "2c")
    assert (loads(match), match.turn) == ([0, 0, 2], 2)
    assert "before everyone held four" in match.log()[-2]


@pytest.mark.parametrize(("card", "kg"), [("As", 1), ("2c", 2), ("Td", 10), ("X1", 15)])
def test_what_a_card_weighs(card, kg):
    assert loads(dealt(MIXED, "touch", "nobody", card)) == [kg, 0, 0]


def test_a_seven_returns_all_ones_weights():
    match = dealt(MIXED, "touch", "seat 1", "9c", "8c", "feint", "seat 0", "7s")
    assert loads(match) == [0, 8, 0]
    assert [card in match.state.pile for card in cards("9c 8c 7s")] == [True, False, False]


def test_an_empty_pile_gives_no_weight():
    match = dealt(MIXED)
    state = after(match.game, match.state._replace(pile=cards("5c")), "touch", "seat 1", "5c")
    assert (state.weights, match.game.turn(state)) == ((cards("5c"), (), ()), 2)


def test_a_round_is_void_after_30_laps():
    laps = [*STILL, "Kc", "Kc", "Kc"] * 30
    assert dealt(MIXED, *laps, "wait", "wait", rounds=1).result is None
    assert dealt(MIXED, *laps, *STILL, rounds=1).result == tw.Result((0, 1, 2), (0, 0, 0))
    assert dealt(MIXED, *laps[:6], *STILL, laps=1).state.ended


def test_the_lightest_after_five_rounds_wins():
    losses = [(1, "2c"), (2, "Tc"), (1, "3c"), (1, "4c"), (2, "Ac")]
    steps = [step for seat, card in losses for step in (QUEENS, "touch", f"seat {seat}", card)]
    assert dealt(*steps[:-4]).result is None
    assert dealt(*steps).result == tw.Result((0,), (0, 9, 11))


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (["Kc"], "No card is passed"),
        ([*STILL, "feint"], "Pass a card"),
        ([*STILL, "Ks"], "not hold"),
    ],
)
def test_a_refusal_says_why(steps, reason):
    with pytest.raises(tw.IllegalMove, match=reason):
        dealt(MIXED, *steps)


def test_only_the_hand_tells_a_touch_from_a_feint():
    def frame(deal, gesture):
        match = tw.Match("kilograms", 1, players=[tw.bot(), "Ann", tw.bot()], paced=True)
        for step in (match.chance().parse(deal), gesture):
            match.push(step)
        return frame_of(Screen(match, Client("host", None)))

    touch, feint = frame(QUEENS, "touch"), frame(QUEENS, "feint")
    assert touch == frame("Qh Qs Qd Kc | Ks Kh Jd Jc | Js Jh Kd Qc", "touch")  # a false one
    assert touch["items"].pop() != feint["items"].pop()
    assert touch == feint


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(3, 10))
def test_no_card_is_made_or_lost(seed, players):
    for state in islice(random_states(tw.game("kilograms", players=players, laps=3), seed), 1, 400):
        assert sorted(sum(state.hands + state.weights, state.pile + state.spent)) == list(PACK_54)


def test_the_rollout_policy_beats_random_play():
    game, players = (
        tw.game("kilograms", players=3, rounds=2),
        [tw.bot("random"), *[tw.bot(rollout_policy)] * 2],
    )
    scores = [tw.Match(game, seed, players=players).result.scores for seed in range(15)]
    random, *others = map(sum, zip(*scores))
    assert random > 2 * max(others)


def test_plays_by_clicks(lab):
    players = '["Ann", tw.bot("random"), tw.bot("random")]'
    setup = f'table = tw.play("kilograms", {players}, seed=1, speed="instant", rounds=2, laps=2)'
    lab.run(f"{setup}\ntable.timed = False\ntable").to_the_end()
