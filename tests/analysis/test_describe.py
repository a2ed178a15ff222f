import pytest

import tabletop_widgets as tw
from tests.own_games import Duel, Nim


@pytest.mark.parametrize("name", tw.GAMES)
def test_every_field_of_our_games_is_explained_and_can_be_read_as_shown(name):
    about = tw.describe(name)
    assert [path for path, f in about.fields.items() if not f.meaning and "[" not in path] == []
    text = repr(about)
    assert all(option in text for option in tw.game(name).options)
    if seat := about.seat:
        path, field = next(iter(about.fields.items()))
        assert eval(path, {"seat": seat}) == field.example
        assert path in text and about.moves
    else:
        assert "Nobody has a move" in text


def test_it_shows_one_seats_view_and_each_kind_of_move():
    about = tw.describe("crazy_eights", players=2, cards=5)
    own, other = (
        about.seat.view.hands[about.seat.number],
        about.seat.view.hands[1 - about.seat.number],
    )
    assert "?" not in repr(own) and set(map(repr, other)) == {"?"}
    assert about.options["cards"] == 5
    assert all(words in repr(about) for words in ("'draw'", "card.rank", "Its parts are (8"))


def test_a_game_of_ones_own():
    assert tw.describe(Nim, sticks=7).moves == {"_": [1, 2, 3]}
    assert list(tw.describe(Nim).fields) == ["seat.view"]
    assert "only its own" in tw.describe(Duel).fields["seat.view.hands"].meaning
    marked = type("Marked", (Nim,), {"title": "<b>Nim"})
    assert "&lt;b&gt;Nim" in tw.describe(marked)._repr_html_()
