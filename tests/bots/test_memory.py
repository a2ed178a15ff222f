"""Strong bots remember what they were shown, and casual ones forget."""

from random import Random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import levels
from tabletop_widgets.games.cards.family_circus import strategy as circus
from tabletop_widgets.games.families.memory import strategy as memory
from tests.helpers import played, random_match

PACK = tw.game("memory").pack  # laid out in order, so that every sixth card shows one role


def seat_after(id, *steps):
    match = played(id, " ".join(map(str, tw.game(id).pack)), *map(str, steps))
    seat = match.seat(match.turn)
    seat.rng = Random(1)
    return seat


def share(level, seat, moves):
    return sum(level(seat) in moves for _ in range(200)) / 200


def test_only_strong_finds_a_pair_that_it_saw_long_ago():
    lately, long_ago = seat_after("memory", 2, 1, 7), seat_after("memory", 1, 2, *[2, 3] * 7, 7)
    assert share(levels.strong, long_ago, [1]) == 1
    assert share(levels.casual, long_ago, [1]) < 0.2 < 0.6 < share(levels.casual, lately, [1])


def test_only_strong_keeps_all_that_it_studied():
    seat = seat_after("family_memo", "ready", "ready", 1)
    assert share(levels.strong, seat, [2, 3, 4]) == 1
    assert 0.4 < share(levels.casual, seat, [2, 3, 4]) < 0.9


def test_a_reason_names_only_what_was_seen():
    seat = seat_after("memory", 1, 2, 3, 7)
    assert memory.reason(seat, 1) == "you saw its pair in place 7."
    assert memory.reason(seat, 2) is None
    assert "not seen" in memory.reason(seat, 13)
    assert memory.reason(seat_after("memory", 1, 2, 7), 1) == f"you saw {PACK[0].spoken} there."
    assert memory.reason(seat_after("family_memo", "ready", "ready"), 1) == (
        "you saw the rest of its family in places 2, 3 and 4."
    )


@pytest.mark.parametrize("players", [3, 4])
def test_in_the_circus_what_is_called_certain_is_so(players):
    found = set()
    for match in random_match(tw.game("family_circus", players=players), 1, limit=250):
        if match.turn < 0:
            continue
        seat, hands = match.seat(match.turn), match.state.hands
        chance = circus._chances(seat)
        for _, rival, card in seat.moves:
            if (certain := chance(rival, card)) in (0, 1):
                assert certain == (card in hands[rival])
                found.add(certain)
        for who, family in circus._heard(seat.game, seat.events)[1]:
            held = hands[who] + sum(match.state.laid, ())
            assert family in [card.family for card in held]
    assert found == {0, 1}
