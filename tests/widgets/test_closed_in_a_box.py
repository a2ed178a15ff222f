"""A reloaded page asks for every widget's state, and gets none if a box holds a closed widget."""

import ipywidgets as w
import pytest

import tabletop_widgets as tw


@pytest.mark.parametrize("make", [lambda: tw.play("goose"), lambda: tw.question("A six?", 1 / 6)])
def test_a_box_keeps_its_state_and_its_order_when_one_of_ours_is_closed(make):
    ours, button = make(), w.Button()
    tabs = w.Tab([ours, button], titles=["ours", "button"])
    ours.close()
    assert tabs.get_state()["children"][1] == f"IPY_MODEL_{button.model_id}"
    assert ours not in tabs.children
