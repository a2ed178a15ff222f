"""A page is sent whole frames, which are small."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.session.protocol import Delivery
from tabletop_widgets.session.wire import Wire, packed
from tests.widgets.page import Page, inflated, unpacked
from tools.benchmarks.clicks import move_bytes, presses


@given(st.text(), st.sampled_from([1, 2000]))
@example("Гусак\ud800", 2000)
def test_a_packed_frame_unpacks_whole(words, times):
    frame = {"log": [words] * times}
    assert unpacked(packed(frame)) == frame


def test_a_frame_that_is_sent_twice_is_a_change_but_its_backdrop_is_not():
    wire, delivery = Wire(), Delivery(None, "frame", {"step": 1, "backdrop": "<g/>"})
    first, second = wire.told(delivery)["set"], wire.told(delivery)["set"]
    assert first["_backdrop"] == "<g/>" and list(second) == ["_frame"]
    assert first["_frame"] != second["_frame"]
    assert unpacked(second["_frame"])["step"] == 1


def test_a_second_view_finds_the_whole_frame_in_the_widgets_state():
    page = Page(tw.play("crazy_eights", seed=2))
    for message in presses(page, 12):
        page.send(**message)
    found = unpacked(page.table.get_state()["_frame"])
    assert found["step"] == len(page.table.match.steps)
    page.send("sync")
    assert page.frame == found | {"serial": found["serial"] + 1}


@pytest.mark.parametrize("id", ["crazy_eights", "freecell", "halma", "rummy"])
def test_an_ordinary_move_takes_under_6_kb(id):
    assert 0 < move_bytes(id, None, 20) < 6000


def test_no_hand_stays_in_the_widgets_state_under_a_cover():
    page = Page(tw.play("crazy_eights", ["Ann", "Bob"], seed=4))
    page.send("uncover")
    page.send("sync")  # as after a reload
    page.send("move", move=str(page.table.match.moves()[0]))
    held = inflated(page.table.get_state()["_frame"])
    assert page.covered_for == "Bob"
    assert [card for card in page.table.match.state.hands[0] if card.spoken in held] == []
