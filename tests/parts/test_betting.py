import pytest

from tabletop_widgets.engine import Move
from tabletop_widgets.parts.betting import Betting, Wagers, shared


def test_wagers_behave_as_the_list_that_they_stand_for():
    wagers = Wagers(("fold", "call"), range(4, 7))
    listed = ["fold", "call", Move("raise", 4), Move("raise", 5), Move("raise", 6)]
    assert list(wagers) == listed == [wagers[n] for n in range(len(wagers))]
    assert (wagers[-1], wagers[1:4]) == (listed[-1], listed[1:4])
    assert [wagers.index(move) for move in listed] == [0, 1, 2, 3, 4]
    for stranger in ("check", "raise", Move("raise", 7), Move("bet", 5), None, ()):
        assert stranger not in wagers
        with pytest.raises(ValueError, match="not a legal move"):
            wagers.index(stranger)
    with pytest.raises(IndexError):
        wagers[5]


def test_folded_chips_fill_the_pots_that_they_reach():
    betting = Betting((0,) * 4, (0,) * 4, paid=(10, 25, 40, 40), live=(0, 2, 3))
    assert betting.pots() == [(40, (0, 2, 3)), (75, (2, 3))]


def test_odd_chips_go_one_each():
    assert shared(11, (2, 0, 1)) == [(2, 4), (0, 4), (1, 3)]
