import copy
import pickle
from random import Random

import pytest

import tabletop_widgets as tw


def can_play(match, text):
    try:
        copy.copy(match).play(text)
    except tw.TabletopError:
        return False
    return True


@pytest.mark.parametrize("name", tw.GAMES)
def test_a_text_is_among_the_moves_just_when_it_can_be_played(name):
    match, rng, texts = tw.Match(name, seed=1, paced=True), Random(1), ["", "keep 1", " Throw"]
    for _ in range(12):
        if not (moves := match.moves()):
            break
        text = str(rng.choice(moves))
        texts += [text, text.upper(), text.rpartition(" ")[0]]
        for other in texts[:3] + texts[-9:]:
            assert (other in moves) == can_play(match, other), other
            if match.turn >= 0:
                assert (other in match.seat(match.turn).moves) == (other in moves), other
        match.push(text)


def test_real_dice_are_found_in_any_order_and_however_many_there_are():
    match = tw.Match("yams", manual=True)
    assert "6 1 2 2 1" in match.moves() and "6 1" not in match.moves()
    match.play("6 1 2 2 1")
    moves = match.moves()
    assert str(moves[moves.index("keep 6 1")]) == "keep 1 6"
    match.play("keep")
    assert "keep 1" in moves and "keep 1" not in match.moves()
    assert pickle.loads(pickle.dumps(moves)) == moves


def test_so_is_one_of_a_million_raises():
    moves = tw.Match(tw.game("texas_holdem", stacks=1_000_000), seed=1).moves()
    assert "Raise 500" in moves and "FOLD" in moves and "raise 2000000" not in moves


def test_a_strategy_finds_text_in_a_simulation():
    def keeps_nothing(seat):
        asked.add("keep" in seat.moves)
        return seat.moves[0]

    asked = set()
    tw.simulate("yams", 1, keeps_nothing, seed=1, engine="stepped")
    assert True in asked
