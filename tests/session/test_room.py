"""A room's seats, requests, races and files, with no network."""

import json
import random
import shutil
import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import seated
from tabletop_widgets.i18n.catalogues import languages
from tabletop_widgets.scene.drawing import is_race
from tabletop_widgets.session.room import record
from tabletop_widgets.session.room.session import MAX_GUESTS
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table.autosave import Autosaves, MatchFiles
from tests.own_games import Nim, Pig
from tests.session.party import Device, Party

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_guests_sit_in_order_of_arrival_and_bots_fill_the_rest():
    party = Party("belote", "Ann", "ann", start=False)
    assert party.host.seating == party.guests[0].seating == ["Ann", "ann 2", "", ""]
    party.host.send("deal")
    assert [(p.name, p.is_bot) for p in party.match.players] == [
        *(("Ann", False), ("ann 2", False), ("Bot 3", True), ("Bot 4", True))
    ]
    late = party.join("Cy")
    assert (late.seating[2], late.frame["offers"]) == ("", [])
    assert late.refusal("move", move="pass") == "That cannot be done from this page."


def test_someone_who_has_not_joined_learns_only_the_title():
    stranger = Party("goose", "Ann").arrive("x")
    assert stranger.about == {"phase": "joining", "host": False, "title": "Goose"}
    assert set(stranger.frame) == {"revision", "room", "evening", "pictures", "summary", "claim"}
    assert stranger.refusal("odds") == "Join the room first."
    assert stranger.refusal("join", name=" ") == "Type your name first."


def test_each_guest_has_their_own_view_and_the_host_an_onlookers():
    party = Party("crazy_eights", "Ann", "Bo")
    hands = [set(map(str, hand)) for hand in party.match.state.hands]
    keys = [{item["key"] for item in d.frame["items"]} for d in (*party.guests, party.host)]
    assert [seen & set().union(*hands) for seen in keys] == [hands[0], hands[1], set()]
    party.host.send("sit", seat=2, who=0)
    assert hands[2] <= {item["key"] for item in party.host.frame["items"]}


def test_the_host_arranges_the_seats():
    party = Party("ludo", "Ann", "Bo", players=3, start=False)
    party.host.send("sit", seat=0, who=2)
    party.host.send("sit", seat=2, who="strong")
    assert party.join("Cy").seating == ["Bo", "Ann", "strong"]
    party.host.send("size", players=4)
    assert party.host.seating == ["Bo", "Ann", "strong", "Cy"]
    party.room.start()
    assert party.match.players[2].strategy == "strong"
    assert "between games" in party.host.refusal("sit", seat=0, who=1)


def test_a_removed_guest_sees_nothing_more_and_a_bot_takes_over():
    party = Party("crazy_eights", "Ann", "Bo")
    party.host.send("remove", guest=1)
    for ann in party.guests[0], party.arrive("Ann's token 0"):
        assert (ann.about["phase"], "items" in ann.frame) == ("removed", False)
        assert "removed" in ann.refusal("join", name="Ann")
    party.wait()
    assert party.match.actor == 1


def test_a_locked_or_full_room_admits_nobody():
    party = Party("goose", "Ann")
    party.host.send("lock", locked=True)
    assert "locked" in party.arrive("x").refusal("join", name="Bo")
    assert party.arrive("Ann's token 0").about["phase"] == "playing"
    party.host.send("lock", locked=False)
    for _ in range(MAX_GUESTS - 1):
        party.join("Bo").sleep()
    assert "full" in party.arrive("y").refusal("join", name="Cy")


def test_an_absent_players_seat_goes_to_a_bot_and_back():
    party = Party("goose", "Ann", "Bo")
    ann, bo = party.guests
    ann.sleep()
    assert [person["away"] for person in bo.about["people"]] == [False, True, False]
    assert bo.send("hand", seat=0, over=True)["failed"]
    party.host.send("hand", seat=0, over=True)
    party.wait()
    assert (party.match.actor, party.match.players[0].name) == (1, "Ann")
    Device(party.room, ann.guest).send("hand", seat=0, over=False)
    bo.send("move", move="throw")
    party.wait()
    assert (party.match.actor, party.match.is_automatic) == (0, False)


def test_giving_up_ends_a_game_for_two_but_not_for_three():
    two, three = (Party("ludo", "Ann", "Bo", players=n) for n in (2, 3))
    for party in two, three:
        party.guests[0].send("resign")
    assert two.match.result.winners == (1,)
    assert (three.match.result, three.match.players[0].is_bot) == (None, True)


def test_undo_needs_consent_and_goes_back_to_the_askers_move():
    party = Party(Nim(sticks=9), "Ann", "Bo")
    ann, bo = party.guests
    ann.send("move", move="1")
    assert bo.refusal("undo") == "You have no move to undo."
    bo.send("move", move="2")
    ann.send("undo")
    ann.send("consent", kind="undo", yes=True)
    party.host.send("consent", kind="undo", yes=True)
    assert (party.match.steps, bo.about["question"]["asked"]) == (["1", "2"], True)
    bo.send("consent", kind="undo", yes=False)
    assert (ann.replies[-1]["notice"], ann.about["question"]) == ("Bo says no.", None)
    ann.send("undo")
    bo.send("consent", kind="undo", yes=True)
    assert party.match.steps == []


def test_a_request_goes_with_its_position_and_the_bots_wait_for_it():
    party = Party("goose", "Ann", "Bo", players=3)
    ann, bo = party.guests
    ann.send("move", move="throw")
    ann.send("undo")
    bo.send("move", move="throw")
    assert bo.refusal("consent", kind="undo", yes=True) == "That request is no longer open."
    bo.send("undo")
    party.wait()
    assert len(party.match.steps) == 2
    ann.send("consent", kind="undo", yes=False)
    party.wait()
    assert len(party.match.steps) == 3


def test_a_draw_and_a_rematch_need_consent():
    party = Party("draughts", "Ann", "Bo")
    (ann, bo), first = party.guests, party.match
    ann.send("draw")
    assert first.result is None
    bo.send("consent", kind="draw", yes=True)
    party.host.send("rematch")
    ann.send("rematch")
    assert (party.match, first.result.ending) == (first, "agreed")
    bo.send("consent", kind="rematch", yes=True)
    assert party.match.result is None


def test_the_party_goes_on_to_another_game():
    party = Party("draughts", "Ann", "Bo", "Cy")
    party.host.send("gallery")
    assert (party.host.frame["gallery"], party.guests[0].about["phase"]) == (True, "choosing")
    party.host.send("start", game="belote", seats=[{}] * 4, options={})
    party.host.send("deal")
    assert [player.name for player in party.match.players] == ["Ann", "Bo", "Cy", "Bot 4"]


HOSTS = "save load resume dismiss restore gallery start deal size sit remove lock pace close settle"


@pytest.mark.parametrize("kind", HOSTS.split())
def test_a_guest_cannot_act_as_the_host(kind):
    ann = Party("crazy_eights", "Ann").guests[0]
    assert ann.refusal(kind) == "That cannot be done from this page."


@pytest.mark.parametrize("kind", ["step", "redo", "revisit", "invite"])
def test_nobody_in_a_room_has_the_controls_of_a_single_device(kind):
    party = Party("goose", "Ann")
    for device in party.host, *party.guests:
        assert "nothing was done" in device.refusal(kind, id="x", game="goose", seats=[{}])


def test_a_move_that_is_sent_twice_counts_once():
    party = Party(Pig(), "Ann", "Bo")
    ann = party.guests[0]
    move = {"move": "roll", "revision": ann.frame["revision"]}
    ann.send("move", **move)
    party.wait()
    steps = party.match.steps
    ann.sleep()
    Device(party.room, ann.guest).send("move", **move)
    assert party.match.steps == steps != []


def test_the_room_paces_the_bots_by_the_hosts_speed():
    party = Party("goose")
    usual = party.jobs[-1][0]
    party.host.send("pace", speed="slow", timed=True)
    assert party.jobs[-1][0] == pytest.approx(1.7 * usual) and usual > 0.6
    party.wait(2)  # the first of which is out of date
    assert len(party.match.steps) == 1
    party.host.send("skip")
    party.wait()
    assert party.match.result


def test_a_thinking_bot_holds_up_nobody_and_its_late_move_is_dropped():
    thinking, may_go_on = threading.Event(), threading.Event()

    def slow(seat):
        thinking.set()
        assert may_go_on.wait(60)
        return 1

    party = Party(Nim(), start=False)
    party.room.propose(Nim(), [tw.engine.seats.Player(""), tw.bot(slow)])
    ann = party.join("Ann")
    party.room.start()
    ann.send("move", move="1")
    (bot := threading.Thread(target=party.wait)).start()
    assert thinking.wait(60)
    ann.send("undo")
    assert ann.frame["step"] == 0
    may_go_on.set()
    bot.join()
    assert party.match.steps == []


def test_a_bots_fault_does_not_show_its_cards():
    party = Party("crazy_eights", start=False, players=2)
    party.room.propose(tw.game("crazy_eights", 2), [tw.bot(lambda seat: 1 / 0)] * 2)
    ann = party.join("Ann")
    party.room.start()
    party.wait()
    assert ann.frame["warning"] == "The game's code raised StrategyError. The bots have stopped."


def test_a_review_names_no_card_of_another_guest():
    party, rng = Party("crazy_eights", "Ann", "Bo", players=2, cards=3), random.Random(1)
    while not party.match.result:
        party.match.push(rng.choice(party.match.moves()))
    for device, seats in (party.guests[1], [1]), (party.host, []):
        device.send("review")
        assert party.room.table.places[device.guest].review.postmortem.seats == seats


def at_a_race(*names, runners=2):
    party = Party("corsican_war", *names, players=2)
    while not (is_race(party.match) and len(party.match.chance().runners) == runners):
        party.match.push("throw")
    party.jobs.clear()
    return party, *party.guests


def report(device, elapsed, press=None):
    presses = [] if press is None else [{"seat": 0, "time": press}]
    device.send("race", presses=presses, elapsed=elapsed)


def test_the_quicker_hand_wins_a_race_even_if_its_message_comes_last():
    party, ann, bo = at_a_race("Ann", "Bo")
    report(ann, 500, press=500)
    report(bo, 300)
    report(ann, 1500, press=500)
    assert is_race(party.match)
    report(bo, 400, press=400)  # it names seat 0, but can only be Bo's
    assert party.match.steps[-1] == "seat 1"


def test_a_press_counts_once_the_others_have_timed_as_far():
    party, ann, bo = at_a_race("Ann", "Bo")
    report(ann, 500, press=500)
    report(bo, 501)
    assert party.match.steps[-1] == "seat 0"


def test_a_silent_device_does_not_keep_a_race_open():
    party, ann, _ = at_a_race("Ann", "Bo")
    report(ann, 500, press=500)
    party.wait(1)
    assert party.match.steps[-1] == "seat 0"


def test_an_untimed_race_waits_for_everyone():
    party, ann, bo = at_a_race("Ann", "Bo")
    party.host.send("pace", speed="normal", timed=False)
    report(bo, None, press=0)
    party.wait()
    assert is_race(party.match)
    report(ann, None)
    assert party.match.steps[-1] == "seat 1"


@pytest.mark.parametrize("id", tw.GAMES)
def test_every_game_goes_on_in_a_room(id):
    party, rng = Party(id, "Ann", "Bo"), random.Random(1)
    for _ in range(6):
        party.wait()
        steps, seat = len(party.match.steps), max(party.match.actor or 0, 0)
        if party.match.result:
            break
        if is_race(party.match):
            for guest in party.guests:
                report(guest, 2000)
        else:
            party.guests[seat].send("move", move=str(rng.choice(party.match.moves())))
        assert party.guests[1].frame["step"] == party.host.frame["step"] == steps + 1


def reopened(folder):
    party = Party(autosaves=Autosaves(Store(folder)))
    (found,) = Autosaves(Store(folder)).unfinished()
    kept = record.read(found.files)
    party.room.address = kept.address
    party.room.reopen(found, kept)
    return party


def test_a_room_reopens_with_everyone_in_their_places(tmp_path):
    old = Party("crazy_eights", "Ann", "Bo", "Cy", "Di", autosaves=Autosaves(Store(tmp_path)))
    old.host.send("hand", seat=1, over=True)
    old.host.send("lock", locked=True)
    old.guests[0].send("move", move=str(old.match.moves()[0]))
    assert "token" not in next(tmp_path.glob("*.room")).read_text()
    new = reopened(tmp_path)
    assert (new.match.steps, new.match.players) == (old.match.steps, old.match.players)
    assert new.room.address == old.room.address
    cy = new.arrive("Cy's token 2")
    assert (cy.frame["items"], cy.about["locked"]) == (old.guests[2].frame["items"], True)
    assert cy.seating == ["Ann", "Bo", "Cy"]
    new.room.close()
    assert [path.suffix for path in tmp_path.iterdir()] == [".json"]


def test_a_room_file_of_version_1_opens(tmp_path):
    shutil.copy(FIXTURES / "room.v1.json", tmp_path / "goose-1.room")
    tw.Match("goose", 1, players=["Bo", tw.bot("strong")], paced=True).save(
        tmp_path / "goose-1.json"
    )
    party = reopened(tmp_path)
    assert party.room.address.invitation == "an-invitation"
    assert party.arrive("abc").seating == ["Bo", ""]
    assert party.arrive("").about["phase"] == "joining"
    assert party.match.players[1].strategy == "strong"


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"people": []}, {"seats": [9]}, {"port": "80"}, {"people": [[]]}]
)
def test_a_damaged_room_file_is_not_read(tmp_path, change):
    kept = json.loads((FIXTURES / "room.v1.json").read_text())
    (tmp_path / "a.room").write_text(json.dumps(kept | change))
    assert record.read(MatchFiles(Store(tmp_path), "a")) is None


VALUES = st.one_of(
    st.none(), st.booleans(), st.integers(-2, 4), st.floats(), st.text(max_size=4),
    st.sampled_from(["draw", "undo", "strong", "throw", [], [{}], [{"time": 1}], {}]),
)  # fmt: skip
FIELDS = "move name seat who over guest kind yes presses elapsed step locked players".split()  # noqa: SIM905
MESSAGES = st.tuples(
    st.integers(0, 2),
    st.sampled_from(sorted(Party().room.handlers)),
    st.fixed_dictionaries(dict.fromkeys(FIELDS, VALUES), optional={"from": VALUES}),
)


@given(st.lists(MESSAGES, min_size=10, max_size=30))
def test_no_messages_from_guests_harm_the_room_or_reach_annes_seat(messages):
    party = Party("crazy_eights", "Anne", "Bo")
    others, steps = [party.guests[1], party.join("Cy"), party.arrive("x")], party.match.steps
    hand = [f'"{card}"' for card in party.match.state.hands[0]]
    for sender, kind, fields in messages:
        others[sender].send(kind, **fields)
        party.wait()
        heard = json.dumps([others[sender].frame, others[sender].replies])
        assert "code raised" not in heard and not any(card in heard for card in hand)
    assert (party.match.steps, party.match.players[0].is_bot) == (steps, False)


def test_a_strangers_message_that_arrives_after_their_page_has_closed_does_nothing():
    party = Party("goose", "Ann")
    (stranger := party.arrive("x")).sleep()
    stranger.send("join", name="Bo")
    assert [person["name"] for person in party.host.about["people"]] == ["Host", "Ann"]


def test_a_seat_that_a_bot_was_minding_is_still_its_guests_after_resume(tmp_path):
    party = Party("goose", "Ann", "Bo", players=3, autosaves=Autosaves(Store(tmp_path)))
    party.host.send("hand", seat=1, over=True)
    party.host.send("gallery")
    party.host.send("resume", id=party.host.frame["earlier"][0]["id"])
    assert party.host.seating == ["Ann", "Bo", ""]
    assert [chair["handed"] for chair in party.host.about["chairs"]] == [False, True, False]


def test_a_rematch_seats_a_late_guest_and_whoever_gave_up():
    party = Party("ludo", "Ann", "Bo", players=4)
    ann, bo = party.guests
    party.join("Gone").sleep()
    cy = party.join("Cy")
    assert ann.replies[-1]["notice"] == "Cy has joined, and is watching."
    bo.send("resign")
    ann.send("rematch")
    assert cy.seating == ["Ann", "Bo", "Cy", ""]
    assert [player.is_bot for player in party.match.players] == [False, False, False, True]


def test_a_guest_gets_the_seat_that_has_their_name():
    party = Party("ludo", start=False)
    party.room.propose(tw.game("ludo", 3), seated(["Ann", "Bo", ""]))
    assert [chair["name"] for chair in party.host.about["chairs"]] == ["Ann", "Bo", ""]
    party.join("Cy"), party.join("bo")
    assert party.host.seating == ["", "bo", "Cy"]


def test_the_host_answers_for_a_guest_who_is_away():
    party = Party(Nim(sticks=9), "Ann", "Bo")
    ann, bo = party.guests
    ann.send("move", move="1")
    bo.sleep()
    ann.send("undo")
    assert "Bo is away, so the host can answer." in ann.about["question"]["words"]
    assert (party.match.steps, party.host.about["question"]["asked"]) == (["1"], True)
    party.host.send("consent", kind="undo", yes=True)
    assert party.match.steps == []


def test_a_request_does_not_wait_for_a_seat_that_has_gone_to_a_bot():
    party = Party(Nim(sticks=9), "Ann", "Bo")
    party.guests[0].send("move", move="1")
    party.guests[0].send("undo")
    party.host.send("hand", seat=1, over=True)
    assert party.match.steps == []


@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_rematch_after_the_end_does_not_wait_for_a_guest_who_is_away(leaves_first):
    party = Party("draughts", "Ann", "Bo")
    ann, bo = party.guests
    bo.send("resign")
    for step in [bo.sleep, lambda: ann.send("rematch")][:: 1 if leaves_first else -1]:
        step()
    assert (party.match.result, ann.seating) == (None, ["Bo", "Ann"])


@pytest.mark.parametrize(
    ("who", "answer", "words"),
    [
        (0, {"type": "consent", "yes": False}, "Ann has withdrawn the request."),
        (1, {"type": "consent", "yes": False}, "Bo says no."),
        (1, {"type": "consent", "yes": True}, "Ann has taken back a move."),
        (1, {"type": "move", "move": "throw"}, "The game has moved on, so the request has lapsed."),
    ],
)
def test_the_players_are_told_what_became_of_a_request(who, answer, words):
    party = Party("goose", "Ann", "Bo", "Cy", players=3)
    ann, _, cy = party.guests
    ann.send("move", move="throw")
    ann.send("undo")
    cy.send("consent", kind="undo", yes=True)
    party.guests[who].send(**answer, kind="undo")
    assert (cy.replies[-1]["notice"], cy.about["question"]) == (words, None)


def test_a_host_with_no_seat_is_told_that_the_game_has_races():
    assert not Party("goose", "Ann").host.about["races"]
    assert at_a_race("Ann", "Bo")[0].host.about["races"]


def test_a_nameless_host_is_named_in_each_language_after_a_restart(tmp_path):
    old = Party("goose", "Ann", autosaves=Autosaves(Store(tmp_path)))
    old.host.send("sit", seat=1, who=0)
    new = reopened(tmp_path)
    new.room.speak(new.room.guest("Ann's token 0"), languages()["uk"])
    ann = new.arrive("Ann's token 0")
    assert ann.seating[1] == ann.frame["seats"][1]["name"] == "Ведучий"


@pytest.mark.parametrize("is_approved", [True, False])
def test_a_guest_on_a_new_device_gets_their_place_if_the_host_agrees(tmp_path, is_approved):
    party = Party("crazy_eights", "Walt", "Bo", autosaves=Autosaves(Store(tmp_path)))
    party.host.send("lock", locked=True)
    tablet = party.arrive("tablet")
    assert tablet.send("join", name="walt")["namesake"] == "Walt"
    tablet.send("claim", name="Walt")
    assert (tablet.frame["claim"], "items" in tablet.frame) == (1, False)
    assert party.host.about["claims"] == [{"number": 1, "name": "Walt", "person": 1}]
    assert party.guests[1].about["claims"] == []
    party.host.send("settle", claim=1, person=1 if is_approved else None)
    assert party.host.about["claims"] == []
    assert is_approved or tablet.replies[-1]["notice"] == "The host has said no."
    room = reopened(tmp_path).room
    assert room.guest("tablet" if is_approved else "Walt's token 0").name == "Walt"
    assert room.guest("Walt's token 0" if is_approved else "tablet") is None


def test_nobody_can_claim_the_hosts_place_and_a_removed_guest_nobodys():
    party = Party("goose", "Ann", "Bo")
    party.host.send("remove", guest=2)
    party.arrive("x").send("claim", name="Host")
    assert party.host.about["claims"] == []
    party.guests[1].send("claim", name="Ann")
    party.host.send("settle", claim=1, person=1)
    assert party.room.guest("Ann's token 0").id == 1
    assert party.guests[1].about["me"] == 2


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_removed_guest_comes_back_only_if_the_host_agrees(tmp_path, is_restarted):
    party = Party("goose", "Ann", "Bo", autosaves=Autosaves(Store(tmp_path)))
    party.host.send("remove", guest=1)
    party = reopened(tmp_path) if is_restarted else party
    party.host, ann = Device(party.room, party.room.roster.host), party.arrive("Ann's token 0")
    party.host.send("lock", locked=True)
    assert "locked" in ann.refusal("claim", name="Ann")
    party.host.send("lock", locked=False)
    for number, person in (1, None), (2, ann.guest.id):
        ann.send("claim", name="Ann")
        assert (ann.about["phase"], ann.frame["claim"]) == ("removed", number)
        assert [claim["person"] for claim in party.host.about["claims"]] == [ann.guest.id]
        party.host.send("settle", claim=number, person=person)
    party.host.send("sit", seat=0, who=ann.guest.id)
    assert (ann.about["phase"], ann.seating) == ("playing", ["Ann", "Bo"])
    assert party.host.about["claims"] == []
    assert reopened(tmp_path).room.guest("Ann's token 0").name == "Ann"


def test_a_move_that_is_sent_again_when_its_seat_has_gone_is_passed_over():
    party = Party("goose", "Ann", "Bo")
    ann = party.guests[0]
    old = {"type": "move", "move": "throw", "revision": ann.frame["revision"]}
    party.room.handle(ann.guest, old)
    for client in party.join("Cy").guest, party.arrive("signed out").guest:
        assert not any("notice" in sent.content for sent in party.room.handle(client, old))
    assert len(party.match.steps) == 1
