from itertools import combinations
from math import atan2, tau

import pytest

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.rules import narrator
from tabletop_widgets.games.families.pot.rules import POT, give
from tabletop_widgets.games.families.pot.scene import MIDDLE, RING, ring


@pytest.mark.parametrize(
    ("payer", "payee", "chips", "told"),
    [
        (0, POT, (0, 0, 7), ["Ann puts 2 chips in the pot."]),
        (POT, 1, (2, 3, 2), ["Bo takes 3 chips from the pot."]),
        (0, 1, (0, 2, 5), ["Ann gives 2 chips to Bo."]),
        (1, 0, (2, 0, 5), []),
    ],
)
def test_a_payment_of_three_tells_what_really_moved(payer, payee, chips, told):
    events = []
    assert give(narrator(Game(), events), (2, 0, 5), payer, payee, 3) == chips
    assert [event.text(["Ann", "Bo"]) for event in events] == told


@pytest.mark.parametrize("players", range(2, 13))
def test_seats_go_clockwise_from_the_near_edge_without_touching(players):
    places = ring(players, anchor=1)
    assert places[1][1] > RING - 100
    assert all(
        abs(a[0] - b[0]) >= 146 or abs(a[1] - b[1]) >= 100 for a, b in combinations(places, 2)
    )
    angles = [atan2(y - MIDDLE[1], x - MIDDLE[0]) for x, y in places]
    turns = [(b - a) % tau for a, b in zip(angles, angles[1:] + angles[:1])]
    assert sum(turns) == pytest.approx(tau)
