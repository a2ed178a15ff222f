from tabletop_widgets.parts.deals import hand_sizes, totals


def test_those_who_are_dealt_to_first_get_the_extra_cards():
    assert hand_sizes(54, (3, 0, 1, 2)) == [14, 13, 13, 14]
    assert hand_sizes(48, range(3)) == [16, 16, 16]


def test_totals_start_at_zero():
    assert totals((), 2) == (0, 0)
    assert totals(((1, -5), (2, 3)), 2) == (3, -2)
