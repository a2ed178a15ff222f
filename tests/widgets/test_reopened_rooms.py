"""A room that was cut off comes back as its host had set it."""

from contextlib import closing

import pytest

import tabletop_widgets as tw
from tests.widgets.page import Page

CALL = {"players": ["Ann", "Bo"], "ip": "127.0.0.1"}


@pytest.fixture(autouse=True)
def cut_off():
    room = tw.host("goose", **CALL, disable=["odds"])
    room.start()
    room.speed, room.timed = "slow", False
    room._suspend()


def from_the_lobby():
    page = Page(tw.lobby())
    page.send("resume", id=page.frame["earlier"][0]["id"])
    return page.table


@pytest.mark.parametrize(
    "reopen", [tw.resume, from_the_lobby, lambda: tw.host("goose", **CALL, disable=["odds"])]
)
def test_it_keeps_its_pace_and_the_help_that_was_switched_off(reopen):
    with closing(reopen()) as room:
        assert (room.disabled, room.speed, room.timed) == (["odds"], "slow", False)
        assert Page(room).frame["room"]["speed"] == "slow"
        assert Page(room).send("odds")["notice"] == "That is switched off at this table."


def test_a_call_that_asks_for_other_settings_gets_them():
    with closing(tw.host("goose", **CALL, speed="fast", disable=["undo"])) as room:
        assert (room.disabled, room.speed, room.match.game.id) == (["undo"], "fast", "goose")
