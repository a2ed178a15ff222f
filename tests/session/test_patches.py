"""A patch turns one frame into the next, and is small."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.session.patches import patch
from tests.benchmarks.clicks import move_bytes, presses
from tests.widgets.page import Page, patched, unpacked

words = st.sampled_from(["a", "b", "c" * 3000])
items = st.fixed_dictionaries({}, optional={"key": words, "art": words, "x": st.integers(2, 4)})
entries = st.tuples(st.integers(2, 5), st.lists(words, max_size=2))
values = st.none() | words | items | st.lists(items | entries | words, max_size=7)
frames = st.dictionaries(st.sampled_from("pqr"), values)


def as_sent(value):
    return json.loads(json.dumps(value))


@given(frames, frames)
def test_any_frame_leads_to_any_other(old, new):
    assert patched(as_sent(old), unpacked(as_sent(patch(old, new)))) == as_sent(new)


def test_art_that_the_page_has_is_not_sent_again():
    old = {"items": [{"key": key, "art": key * 500} for key in "abc"]}
    new = {"items": [*old["items"][:2], {"key": "d", "art": "c" * 500}]}
    assert unpacked(patch(old, new)) == {"items": {"#": [[0, 2], {"@": 2, "key": ["d"]}]}}


@pytest.mark.parametrize("id", tw.GAMES)
def test_a_page_that_follows_the_patches_has_the_whole_frame(id):
    page = Page(tw.play(id, seed=2))
    for message in presses(page, 12):
        page.send(**message)
    followed = page.frame
    page.send("sync")
    assert page.table._patch is None
    assert page.frame == followed | {"serial": followed["serial"] + 1}


@pytest.mark.parametrize("id", ["crazy_eights", "halma", "rummy"])
def test_an_ordinary_move_takes_under_4_kb(id):
    assert 0 < move_bytes(id, None, 20) < 4000


def test_no_hand_stays_in_the_widgets_state_under_a_cover():
    page = Page(tw.play("crazy_eights", ["Ann", "Bob"], seed=4))
    page.send("uncover")
    page.send("sync")  # as after a reload
    page.send("move", move=str(page.table.match.moves()[0]))
    state = page.table.get_state(["_frame", "_patch"])
    held = json.dumps([state["_frame"], state["_patch"] and unpacked(state["_patch"][1])])
    assert page.covered_for == "Bob"
    assert [card for card in page.table.match.state.hands[0] if card.spoken in held] == []
