import pytest

import tabletop_widgets as tw
from tests.helpers import played

FACES = {"r": "red", "w": "white", "b": "black", "p": "piglet", "f": "farmer", "k": "king"}


def total(*turns, **options):
    """A lone player's total after turns such as 'rrwbk pair'."""
    match = played("xi_yatzy", players=1, **options)
    for turn in turns:
        match.play(" ".join(FACES[letter] for letter in turn[:5]))
        match.play(turn[6:])
    return match.game.total(match.state.sheets[0])


@pytest.mark.parametrize(
    ("turn", "points"),
    [
        ("rrrbk red bird", 3),
        ("rrrbk king pig", 1),
        ("rrrbk piglet", 0),
        ("rrwbk pair", 2),
        ("rrrrk pair", 2),
        ("rpwbk pair", 0),
        ("rrwwk two pairs", 3),
        ("rrwww two pairs", 3),
        ("rrrrk two pairs", 0),
        ("rrrbk three alike", 4),
        ("rrrrr three alike", 4),
        ("rrbbk three alike", 0),
        ("rrrrk four alike", 5),
        ("rrrrr four alike", 5),
        ("rrrkk four alike", 0),
        ("rwbpf no king", 5),
        ("rwbpp no king", 0),
        ("rwbpk no king", 0),
        ("rwkpf red white green", 5),
        ("rwbpf red white green", 0),
        ("rrrkk full house", 6),
        ("rrrrr full house", 0),
        ("rrrrr poker", 10),
        ("rrrrk poker", 0),
        ("rrrrr repeat", 0),
    ],
)
def test_rows(turn, points):
    assert total(turn) == points


def test_repeat_takes_the_best_filled_or_struck_row():
    assert total("rrwbk pair", "rrwbk poker", "kkkkk repeat") == 2 + 0 + 10
    assert total("rrwbk pair", "kkkkk repeat") == 2 + 2


def test_the_bonus_needs_18_and_repeat_does_not_count():
    fifteen = ("rrrrr red bird", "wwwww white bird", "bbbbb black bird")
    assert total(*fifteen, "kkkrr king pig") == 18 + 10
    assert total(*fifteen, "kkrrr king pig") == 17
    assert total(*fifteen, "rrrrr repeat") == 20
    assert total(*fifteen, bonus_at=15, bonus=3) == 18


def test_takes_up_to_forty():
    assert tw.game("xi-yatzy", players=40).players == 40
    with pytest.raises(tw.TabletopError, match="1 to 40"):
        tw.game("xi_yatzy", players=41)


def test_plays_by_touch(lab):
    lab.play("xi_yatzy", 1).to_the_end(by="touch")
