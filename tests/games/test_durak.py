"""The guide's Durak, against the rules of the throw-in game for two."""

import json
import re
from random import Random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import cards
from tests.own_games import DURAK, Durak
from tools.refresh_notebooks import script_of


def dealt(first, second, turned="6h"):
    match = tw.Match(Durak(), manual=True)
    match.play(f"{first} | {second} | {turned}")
    return match


def ending(first, second):
    """The stock is gone, hearts are trumps, and seat 0 attacks."""
    match = dealt("7h 7c 8c 9c Tc Jc", "7d 8d 9d Td Jd Qd")
    hands = tuple(tuple(sorted(cards(hand))) for hand in (first, second))
    return match.supposing(match.state._replace(stock=(), turned=(), hands=hands))


def played(match, steps):
    for step in steps.split(", "):
        match.play(step)
    return match


def moves(match):
    return {str(move) for move in match.moves()}


def test_six_each_of_thirty_six_and_the_turned_card_is_trumps():
    state = tw.Match(Durak(), 1).state
    assert {card.rank for card in Durak.pack} == set(range(6, 15)) and len(Durak.pack) == 36
    assert [*map(len, state.hands), len(state.stock)] == [6, 6, 23]
    assert [card.suit for card in state.turned] == [state.trumps]


@pytest.mark.parametrize(("ours", "theirs", "first"), [("7h", "8h", 0), ("Ah", "Kh", 1)])
def test_the_lowest_trump_attacks_first_with_any_card(ours, theirs, first):
    match = dealt(f"{ours} 6c 7c 8c 9c Tc", f"{theirs} 6d 7d 8d 9d Td")
    assert (match.turn, len(match.moves())) == (first, 6)


@pytest.mark.parametrize(
    ("attack", "answers"), [("9c", "Tc Ac 8h Qh"), ("Th", "Qh"), ("Ad", "8h Qh")]
)
def test_a_higher_card_of_the_suit_or_a_trump_beats(attack, answers):
    match = played(dealt("7h Th 9c Ad 6s 7s", "8c Tc Ac As 8h Qh"), attack)
    assert (match.turn, moves(match)) == (1, {*answers.split(), "take"})


def test_a_beaten_attack_is_discarded_and_the_defender_attacks():
    match = played(dealt("7h 9c 9d Ts 6s 7s", "8c Tc Ac As 8h Qh"), "9c, Tc")
    assert moves(match) == {"9d", "Ts", "done"}  # the defender's ranks count too
    played(match, "done, Kc, Kd")  # the attacker draws first
    assert cards("Kc")[0] in match.state.hands[0] and cards("Kd")[0] in match.state.hands[1]
    assert (match.turn, match.state.discards) == (1, cards("9c Tc"))


def test_who_takes_gets_every_card_and_more_and_defends_again():
    match = played(dealt("7h 9c 9d Ts 6s 7s", "8c Tc Ac As 8h Qh"), "9c, Tc, 9d, take")
    assert (match.turn, moves(match)) == (0, {"Ts", "done"})
    played(match, "Ts, done, Kc Kd Ks")
    assert set(match.state.hands[1]) == set(cards("8c Tc Ac As 8h Qh 9c 9d Ts"))
    assert (match.turn, match.state.discards, len(match.state.hands[0])) == (0, (), 6)


def test_a_bout_has_six_attacks_at_most():
    match = ending("6c 6d 6s 6h 7d 7s 7h", "7c 8c 9c Tc Jc Qc Kc Ac")
    assert moves(played(match, "6c, 7c, 6d, take, 6s, 6h, 7d, 7s")) == {"done"}


def test_a_bout_has_no_more_attacks_than_the_defender_had_cards():
    assert moves(played(ending("6c 6d 6s", "7c 8c"), "6c, 7c, 6d, take")) == {"done"}


def test_the_turned_card_is_drawn_last():
    match = played(dealt("7h 9c 9d Ts 6s 7s", "8c Tc Ac As 8h Qh"), "9c, Tc")
    match = played(match.supposing(match.state._replace(stock=cards("Kc"))), "done")
    assert moves(match) == {"Kc"} and moves(played(match, "Kc")) == {"6h"}
    assert cards("6h")[0] in played(match, "6h").state.hands[1]


@pytest.mark.parametrize(
    ("first", "second", "steps", "winners"),
    [
        ("6c", "7d 8d", "6c, take, done", (0,)),
        ("6c", "7c 8d", "6c, 7c, done", (0,)),
        ("6c 9d", "7c", "6c, 7c, done", (1,)),
        ("6c", "7c", "6c, 7c, done", ()),
    ],
)
def test_the_last_to_hold_cards_loses(first, second, steps, winners):
    assert played(ending(first, second), steps).result.winners == winners


def test_no_card_is_lost_and_nobody_goes_out_while_there_is_a_stock():
    for seed in range(20):
        match = tw.Match(Durak(), seed, players=[tw.bot("random"), tw.bot()])
        for state in (step.state for step in match.history):
            piles = state.stock, state.turned, state.attacks, state.defences, state.discards
            assert sorted(sum(state.hands + piles, ())) == sorted(Durak.pack)
            assert (
                state.drawing or state.attacks or not state.turned or min(map(len, state.hands)) > 5
            )
        assert not match.state.turned


def test_it_passes_the_check_and_its_table_shows_no_hidden_card():
    tw.check(Durak, games=1)
    match = tw.Match(game := Durak(), 3)
    for seat in 0, 1, None:
        other = match.supposing(game.imagine(match.view(seat), Random(0)))
        assert other.state != match.state and other.picture(seat) == match.picture(seat)


def test_the_file_is_the_notebooks_code_and_uses_only_public_names():
    notebook = json.loads(DURAK.with_suffix(".ipynb").read_text("utf-8"))
    assert script_of(notebook) == (code := DURAK.read_text("utf-8"))
    assert re.findall(r".*tabletop_widgets.*", code) == ["import tabletop_widgets as tw"]
    assert set(re.findall(r"\btw\.(\w+)", code)) <= set(tw.__all__)
    assert set(re.findall(r"\btw\.art\.(\w+)", code)) <= set(tw.art.__all__)
