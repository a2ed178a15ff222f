"""A room's score for the evening belongs to its people, whatever their seats and names."""

import pytest

from tabletop_widgets.session.room import record
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import Autosaves
from tests.session.party import Device, Party


def score(device):
    return {line["name"]: line["wins"] for line in device.frame["evening"]}


@pytest.mark.parametrize("last_press", ["gallery", "sync"])
def test_it_lasts_through_a_rematch_another_game_and_a_restart(tmp_path, last_press):
    kept = Autosaves(Store(tmp_path))
    party = Party("draughts", "Ann", "Bo", autosaves=kept)
    ann, bo = party.guests
    bo.send("resign")
    ann.send("rematch"), bo.send("rematch")
    assert ann.seating == ["Bo", "Ann"]
    bo.send("resign")
    party.host.send("sit", seat=0, who=ann.guest.id)  # after the end, that wins nothing for Bo
    assert score(bo) == {"Ann": 2, "Bo": 0}
    assert [[s.name for s in r.seats if s.won] for r in kept.records.listing().records] == [
        ["Ann"],
        ["Ann"],
    ]
    party.host.send(last_press)
    party.room.close(is_for_good=False)

    again, (found,) = Party(autosaves=kept), kept.between_games()
    again.room.reopen(found, record.read(found.files))
    host = Device(again.room, again.room.roster.host)
    host.send("start", game="goose", seats=[{}, {}])
    assert host.seating == ["Bo", "Ann"] and score(host) == {"Ann": 2, "Bo": 0}
    assert score(again.arrive("a stranger")) == {}


def test_a_new_name_keeps_its_wins_and_a_namesake_gets_none():
    party = Party("draughts", "Ann", start=False)
    party.room.seat_host("Mum")
    party.room.start()
    party.guests[0].send("resign")
    party.host.send("rematch"), party.guests[0].send("rematch")
    party.host.send("resign")
    party.host.send("join", name="Olena")
    assert score(party.host) == {"Olena": 1, "Ann": 1}
    party.host.send("remove", guest=party.guests[0].guest.id)
    (namesake := party.arrive("another token")).send("join", name="Ann")
    assert score(namesake) == {"Olena": 1}


def test_whoever_gives_up_gets_nothing_that_their_bot_wins():
    party = Party("goose", "Ann", "Bo", "Cy", players=3)
    party.guests[0].send("resign"), party.guests[1].send("resign")
    while not party.match.result:
        party.match.push("throw")
    assert score(party.host).keys() == {"Bots", "Cy"} and sum(score(party.host).values()) == 1
