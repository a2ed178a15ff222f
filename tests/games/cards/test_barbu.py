import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.cards.barbu.rules import Terms
from tabletop_widgets.games.families.tricks.rules import CHOOSE
from tests.helpers import after, legal, played, random_states
from tests.trick_helpers import casual_share, click_through, play_out, position, refusal

GAME = tw.game("barbu")
CONTRACTS = ["barbu", "hearts", "queens", "salad", "tricks"]
# A whole suit each, so the first to lead takes every trick.
SUITED = " | ".join(" ".join(rank + suit for rank in "23456789TJQKA") for suit in "cdsh")
# Seat 0 takes two queens and the ace of hearts; seat 2 takes the king and a small heart.
ENDING = "Ac 2d | Qc 2h | Qs Ad | Ah Kh", "Ac Qc Qs Ah 2d 2h Ad Kh"


def ending(contract, **options):
    game = tw.game("barbu", **options)
    state = position(game, ENDING[0], terms=Terms(contract))
    for step in ENDING[1].split():
        state = after(game, state, step) if game.turn(state) >= 0 else state
    return state


@pytest.mark.parametrize(
    ("contract", "options", "expected"),
    [
        ("tricks", {}, (2, 0, 2, 0)),
        ("hearts", {}, (6, 0, 6, 0)),
        ("queens", {}, (12, 0, 0, 0)),
        ("barbu", {}, (0, 0, 70, 0)),
        ("salad", {}, (20, 0, 78, 0)),
        ("tricks", {"trick_penalty": 5}, (5, 0, 5, 0)),
        ("hearts", {"heart_penalty": 1, "ace_penalty": 9}, (9, 0, 2, 0)),
        ("queens", {"queen_penalty": 10}, (20, 0, 0, 0)),
        ("barbu", {"barbu_penalty": 20}, (0, 0, 20, 0)),
    ],
)
def test_penalties(contract, options, expected):
    assert ending(contract, **options).scores == expected


@pytest.mark.parametrize(
    ("contract", "sweep", "expected"),
    [
        ("tricks", 40, (0, 40, 40, 40)),
        ("hearts", 40, (0, 40, 40, 40)),
        ("hearts", 25, (0, 25, 25, 25)),
        ("queens", 40, (24, 0, 0, 0)),
        ("salad", 40, (94, 80, 80, 80)),
    ],
)
def test_taking_everything(contract, sweep, expected):
    assert play_out(played("barbu", SUITED, contract, sweep_penalty=sweep)).state.scores == expected


@pytest.mark.parametrize(
    ("contract", "tricks"), [("queens", 11), ("barbu", 12), ("hearts", 13), ("tricks", 13)]
)
def test_a_deal_stops_with_its_last_penalty_card(contract, tricks):
    assert len(play_out(played("barbu", SUITED, contract)).state.taken) == tricks


def test_follow_suit_with_aces_high_and_no_trumps():
    state = position(GAME, "Ks 2c | 2s As Kh | Ah 3c | Ac 4c", terms=Terms("tricks"))
    assert legal(GAME, after(GAME, state, "Ks")) == ["2s", "As"]
    assert after(GAME, state, "Ks", "As", "Ah", "Ac").taken[0].winner == 1


def test_the_next_player_chooses_a_new_contract_and_leads():
    match = play_out(played("barbu", SUITED, "queens"))
    match.play(SUITED)
    assert (match.turn, legal(GAME, match.state)) == (1, ["barbu", "hearts", "salad", "tricks"])
    assert refusal(GAME, match.state, "queens").startswith("Queens has been played.")
    match.play("salad")
    assert match.turn == 1


def test_five_deals_and_the_fewest_points_wins():
    *_, end = random_states(GAME, 1)
    assert sorted(row.note for row in end.sheet) == CONTRACTS
    assert {end.scores[seat] for seat in GAME.result(end).winners} == {min(end.scores)}
    *_, end = random_states(tw.game("barbu", deals=2), 1)
    assert len(end.sheet) == 2


def test_in_the_full_game_each_chooses_each_contract():
    states = list(random_states(tw.game("barbu", full=True), 1))
    chosen = [(a.seat, b.terms.contract) for a, b in zip(states, states[1:]) if a.phase == CHOOSE]
    assert sorted(chosen) == [(seat, contract) for seat in range(4) for contract in CONTRACTS]
    with pytest.raises(tw.TabletopError, match="leave deals at 5"):
        tw.game("barbu", full=True, deals=2)


def test_a_sweep_costs_the_others_40_by_default():
    assert play_out(played("barbu", SUITED, "tricks")).state.scores == (0, 40, 40, 40)


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_a_deal_gives_out_all_its_penalties(seed):
    *_, end = random_states(tw.game("barbu", deals=1), seed)
    totals = {"tricks": {26, 120}, "hearts": {42, 120}, "queens": {24}, "barbu": {70}}
    assert sum(end.scores) in (totals | {"salad": {162, 240, 334}})[end.sheet[0].note]


def test_sensible_play_beats_random():
    assert casual_share(GAME, 20) >= 0.5


def test_plays_by_clicks(lab):
    click_through(lab, "barbu", 4, deals=2)
