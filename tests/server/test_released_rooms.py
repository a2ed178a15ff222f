"""A room that was cut off under other defaults is reopened by the call that made it."""

import json
from contextlib import closing
from pathlib import Path

import pytest

import tabletop_widgets as tw
from tabletop_widgets.widgets.table import autosaves

ROOMS = Path(__file__).parents[1] / "fixtures" / "rooms.8672602.jsonl"
RELEASED = list(map(json.loads, ROOMS.read_text(encoding="utf-8").splitlines()))


def cut_off(game, save, room):
    """Leave a room's files as a killed host does, and give its invitation."""
    (folder := autosaves().store.folder).mkdir(parents=True, exist_ok=True)
    (folder / f"{game}-1.json").write_text(save, encoding="utf-8")
    (folder / f"{game}-1.room").write_text(json.dumps(json.loads(room) | {"port": 0}))
    return json.loads(room)["invitation"]


def host(game, **options):
    return closing(tw.host(game, ip="127.0.0.1", speed="slow", **options))


@pytest.mark.parametrize("kept", RELEASED, ids=lambda kept: f"{kept['game']} {kept['call']}")
def test_the_same_call_reopens_it_with_the_rules_that_it_had(kept):
    invitation, save = cut_off(kept["game"], kept["save"], kept["room"]), json.loads(kept["save"])
    with host(kept["game"], **kept["call"]) as room:
        assert invitation in room.url
        assert json.loads(json.dumps(room.match.game.options)) == save["options"]
        assert room.match.steps[: len(save["steps"])] == save["steps"]


def test_a_call_that_asks_for_other_rules_gets_a_new_room():
    invitation = cut_off("crazy_eights", RELEASED[0]["save"], RELEASED[0]["room"])
    with host("crazy_eights", match_rank=False) as room:
        assert invitation not in room.url


def test_the_default_call_leaves_alone_a_room_that_asked_for_traditional_rules():
    with host("crazy_eights", match_rank=True) as room:
        request = room._room.address.request
    kept = json.dumps(json.loads(RELEASED[0]["room"]) | {"request": request})
    invitation = cut_off("crazy_eights", RELEASED[0]["save"], kept)
    with host("crazy_eights") as room:
        assert invitation not in room.url
    with host("crazy_eights", match_rank=True) as room:
        assert invitation in room.url
