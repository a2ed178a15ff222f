"""A room's score for the evening belongs to its people, whatever their seats and names."""

import pytest

from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.room import record
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import Autosaves, visitor_id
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


def evening(kept, **browsers):
    """A new room, in which the last to arrive loses a game. Each name comes with its browser."""
    party = Party("draughts", *browsers, autosaves=kept)
    for guest, secret in zip(party.guests, browsers.values()):
        guest.send("hello", visitor=secret)
    party.guests[-1].send("resign")
    return party


def wins(device, type="records", **fields):
    players = device.send(type, **fields)["records"]["players"]
    return {each["name"]: (each["won"], each["played"]) for each in players}


def key(device, name):
    return next(p["key"] for p in device.send("records")["records"]["players"] if p["name"] == name)


@pytest.mark.parametrize("shared", [False, True])
def test_each_browser_has_the_games_that_it_played_and_a_name_gives_none(tmp_path, shared):
    kept = Autosaves(Store(tmp_path), shared)
    evening(kept, Ann="ann's phone", Bo="bo's phone")
    party = evening(kept, Ann="another Ann's", Bo="bo's phone")
    ann, bo = party.guests
    assert wins(ann) == {"Ann": (1, 1), "Bo": (0, 1)}
    assert wins(bo) == wins(party.host) == {"Ann": (1, 1), "Ann (2)": (1, 1), "Bo": (0, 2)}
    assert wins(party.join("Cy")) == {}
    assert party.arrive("a stranger").refusal("records") == "Join the room first."
    assert wins(bo, "erase", newest=9e9) == {}
    assert len(wins(party.host)) == 3 and len(wins(ann)) == 2


def test_two_who_share_a_tablet_are_two_and_one_on_two_devices_can_be_joined(tmp_path):
    kept = Autosaves(Store(tmp_path))
    evening(kept, Ann="tablet", Bo="phone")
    host = evening(kept, Cy="tablet", Bob="laptop").host
    assert wins(host) == {"Ann": (1, 1), "Cy": (1, 1), "Bo": (0, 1), "Bob": (0, 1)}
    assert "two people" in host.refusal("unite", player=key(host, "Ann"), other=key(host, "Bo"))
    host.send("unite", player=key(host, "Bob"), other=key(host, "Bo"))
    host = evening(kept, Cy="tablet", Bob="laptop").host
    assert wins(host) == {"Cy": (2, 2), "Ann": (1, 1), "Bo": (0, 3)}
    assert host.send("records")["records"]["notes"] == []
    assert wins(host, "unite", player=key(host, "Bo"))["Bob"] == (0, 2)
    host.send("unite", player=key(host, "Bob"), other=key(host, "Bo"))
    host.send("erase", newest=9e9)
    assert not any("bob" in f.read_text().lower() for f in (tmp_path / "records").iterdir())


def test_a_guest_who_is_away_after_a_restart_still_gets_their_game(tmp_path):
    party = Party("draughts", "Ann", "Bo", autosaves=(kept := Autosaves(Store(tmp_path))))
    party.guests[0].send("hello", visitor="ann's phone")
    party.room.close(is_for_good=False)
    again, (found,) = Party(autosaves=kept), kept.unfinished()
    again.room.reopen(found, record.read(found.files))
    again.arrive("Bo's token 1").send("resign")
    (game,) = kept.of(visitor_id("ann's phone")).records.listing().records
    assert [(seat.name, seat.won, bool(seat.device)) for seat in game.seats] == [
        ("Ann", True, False),  # so she is the Ann who plays in that browser's own lobby
        ("Bo", False, True),
    ]


class Lobby(Device):
    """A browser's own page on the server that had the room."""

    def __init__(self, autosaves):
        self.session, self.client = LobbySession(autosaves), Client("host", None)
        self.take(*self.session.join(self.client))

    def send(self, type, **fields):
        self.replies, message = [{}], {"type": type, "revision": self.frame["revision"]} | fields
        for delivery in self.session.handle(self.client, message, []):
            self.take(delivery)
        return self.replies[-1]


@pytest.mark.parametrize(("names", "seat"), [("AB", 0), ("AB", 1), ("A", 0)])
def test_a_rooms_past_game_shows_a_guest_only_their_own_cards(tmp_path, names, seat):
    kept = Autosaves(Store(tmp_path), True)
    party = Party("crazy_eights", *names, players=2, autosaves=kept)
    party.guests[seat].send("hello", visitor="a phone")
    dealt = party.match.state.hands
    for _ in range(8):
        party.match.push("throw" if party.match.turn < 0 else party.match.moves()[0])
    party.guests[0].send("resign")
    steps = {step.turn: index for index, step in enumerate(party.match.history)}

    lobby = Lobby(kept.of(visitor_id("a phone")))
    lobby.send("revisit", id=lobby.send("records")["records"]["past"][0]["id"])
    lobby.send("look", step=1)
    shown = [[card.spoken in str(lobby.frame) for card in hand if card.suit] for hand in dealt]
    assert all(shown[seat]) and not any(shown[1 - seat])
    assert lobby.refusal("retry", step=steps[1 - seat]) == "There is no choice for you to make now."
    assert not lobby.refusal("retry", step=steps[seat]) and not lobby.frame["cover"]
    lobby.send("look", step=99), lobby.send("undo")
    assert lobby.session.table.match.result and "file" not in lobby.send("save")
    assert not (lobby.frame["can"]["undo"] or lobby.frame["can"]["save"])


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
