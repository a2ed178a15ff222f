"""A screen keeps the entries of its log, which must stay those of the match."""

import random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.screen import Screen
from tests.widgets.page import Page


@pytest.mark.parametrize("id", ["crazy_eights", "memory", "liar", "goose"])
def test_each_viewer_reads_their_own_log_through_moves_and_undos(id):
    match, rng = tw.Match(id, seed=1, paced=True), random.Random(1)
    screen = Screen(match, Client("host", seats=None))
    for step in range(30):
        if step % 7 == 6:
            match.rewind(len(match.steps) - 2)
        match.push(rng.choice(match.moves()))
        for viewer in 0, 1, None:
            screen.viewer = viewer
            lines = [line for _, lines, _ in screen.log() for line in lines]
            assert lines == match.log(screen.viewer)


def test_an_open_history_reaches_further_back_and_counts_what_it_leaves_out(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.session.table.screen.HISTORY_STEPS", 90)
    page = Page(tw.play("goose", ["Ann", "Bo"], manual=True, squares=90))
    for _ in range(100):
        page.table.match.push("1 2" if len(page.table.match.steps) % 2 else "1 1")
    for is_open, first in (True, 10), (False, 40):
        page.send("history", is_open=is_open)
        assert page.frame["log"][0][0] == page.frame["unlogged"] == first
