"""A table of phones, around a notebook or the served lobby."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import Expect

from tests.browser.axe import serious_faults
from tests.browser.lab import TARGETS
from tests.browser.test_screen import outside
from tests.browser.visitor import PHONE, served, visit

pytestmark = pytest.mark.slow
expect = Expect()
expect.set_options(timeout=60_000)
SOCKETS = """const Real = WebSocket;
    window.sockets = [];
    window.WebSocket = class extends Real {
        constructor(...given) { super(...given); sockets.push(this) }
        send(text) { if (!window.isDeaf) super.send(text) }
    }"""


@pytest.fixture
def phone(lab):
    """Opens a link on a new phone, and joins under a name."""

    def phone(url, name=None):
        visitor = stack.enter_context(visit(lab, "about:blank", PHONE))
        visitor.page.add_init_script(SOCKETS)
        visitor.page.goto(url)
        guest = visitor.table()
        if name:
            guest.root.get_by_label("Name").fill(name)
            expect(guest.press("Join").find(".tw-join")).to_have_count(0)
        return guest

    with ExitStack() as stack:
        yield phone


def hosting(lab, call):
    host = lab.run(f"table = tw.host({call}, ip='127.0.0.1', seed=1, resume=False)\ntable")
    return host, host.find(".tw-address").inner_text()


def play_to_the_end(*guests):
    for _ in range(3000):
        if guests[0].over:
            return
        for guest in guests:
            if guest.wait().find(TARGETS).count():
                guest.act("touch")
                guest.wait()
    raise AssertionError(guests[0].text("status"))


def test_a_phone_keeps_its_records_from_one_evenings_room_to_the_next(lab, phone):
    host, url = hosting(lab, "'draughts'")
    ann, bo = phone(url, "Ann"), phone(url, "Bo")
    host.press("Start")
    ann.menu().press("Resign").press("Yes").press("Records")
    expect(ann.find(".tw-players")).to_contain_text("Won 0 of 1")
    assert serious_faults(ann.page) == [] and outside(ann) == []
    bo.press("Rematch")
    expect(ann.find(".tw-question")).to_contain_text("Bo")

    (namesake := phone(url)).root.get_by_label("Name").fill("Bo")
    expect(namesake.press("Join").press("No").find(".tw-join")).to_have_count(0)

    host, url = hosting(lab, "'goose'")  # on another port
    namesake.page.goto(url)
    assert namesake.root.get_by_label("Name").input_value() == "Bo 2"
    ann.page.goto(url)
    ann.root.get_by_label("Name").fill("Annie")
    expect(ann.press("Join").press("Records").find(".tw-past")).to_contain_text("Ann")
    other = phone(url, "Ann").press("Records")
    expect(other.find(".tw-records")).to_contain_text("Finish a game")
    host.press("All games").press("Records")
    expect(host.find(".tw-past").first).to_contain_text("Draughts")


def test_a_family_plays_cards_and_goes_on_to_another_game(lab, phone):
    host, url = hosting(lab, "'crazy_eights', cards=3, reshuffles=0, speed='instant'")
    assert serious_faults(phone(url).page) == []
    ann, bo = phone(url, "<i>Ann</i>"), phone(url, "Bo")
    expect(ann.find(".tw-chairs").first).to_contain_text("Bo")
    assert serious_faults(host.page) == serious_faults(ann.page) == []
    host.press("Start")
    hands = lab.python("", "[list(map(str, hand)) for hand in table.match.state.hands]")
    expect(bo.key(hands[1][0])).to_be_visible()
    assert [who.key(hands[0][0]).count() for who in (ann, bo, host)] == [1, 0, 0]
    assert "<i>Ann</i>" in bo.text("seats") and outside(bo) == []
    play_to_the_end(ann, bo)
    expect(host.find(".tw-status")).to_have_text(ann.text("status"))
    host.press("Another game").find("[data-game=goose]").click()
    expect(bo.find(".tw-status")).to_have_text("The host is choosing the next game.")
    host.press("Play").press("Start")
    expect(bo.button("Throw")).to_be_visible()
    host.menu().press("Room").press("Close the room").press("Yes")
    expect(ann.find(".tw-status")).to_have_text("This room is closed.")
    assert ann.lab.asked_elsewhere() == []


def test_a_phone_that_drops_out_loses_nothing(lab, phone):
    host, url = hosting(lab, "'goose', speed='instant'")
    ann, bo = phone(url, "Ann"), phone(url, "Bo")
    host.press("Start")
    ann.page.evaluate("isDeaf = true")  # the move is lost on the way
    ann.button("Throw").click()
    ann.page.evaluate("isDeaf = false; sockets.at(-1).close()")
    expect(bo.find(".tw-status")).to_have_text("Bo: your throw.")
    bo.page.goto("about:blank")
    expect(ann.find(".tw-seat").nth(1)).to_contain_text("away")
    host.press("Let a bot play")
    expect(ann.find(".tw-status")).to_have_text("Ann: your throw.")
    bo.page.goto(url)
    bo.press("Take it back")
    expect(ann.find(".tw-seat").nth(1)).not_to_contain_text("bot")
    assert len(host.steps) == 2
    ann.press("Undo")
    expect(bo.find(".tw-request")).to_contain_text("Ann asks to take back a move.")
    assert outside(bo, ".tw-request, .tw-tools") == []
    bo.press("Refuse")
    expect(ann.find(".tw-words")).to_have_text("Bo says no.")


def test_guests_know_what_is_happening_and_the_host_is_asked_first(lab, phone):
    host, url = hosting(lab, "'goose', 3, speed='instant'")
    with host.page.expect_popup() as opened:
        host.find(".tw-address").press("Enter")
    opened.value.close()
    ann, bo = phone(url, "Ann"), phone(url, "Bo")
    expect(ann.find(".tw-chairs li").last).to_have_text("A guest, or else a bot")
    expect(ann.find(".tw-felt .tw-picture")).to_be_visible()
    expect(host.press("Remove Bo").find("[role=alertdialog]")).to_contain_text("Remove Bo from")
    host.press("Yes")
    expect(bo.press("Ask to come back").root).to_contain_text("Your number is 1.")
    expect(host.root).to_contain_text("asks to come back as Bo")
    host.press("Yes")
    expect(bo.root).to_contain_text("You have a seat.")
    host.press("Remove Bo").press("No").press("Start")
    expect(ann.page).to_have_title("Your turn! Goose")
    ann.press("Throw")
    expect(bo.find("[data-turn]")).to_be_visible()
    expect(ann.page).to_have_title("Goose")
    expect(ann.menu().press("Room").find("ol.tw-chairs li").last).to_have_text("Casual bot")

    tablet = phone(url)
    tablet.root.get_by_label("Name").fill("bo")
    expect(tablet.press("Join").press("Yes").root).to_contain_text("Your number is 2.")
    host.press("Yes")
    expect(tablet.button("Throw")).to_be_visible()
    expect(bo.root).to_contain_text("Your place has moved to another device.")
    bo.root.get_by_label("Name").fill("Cy")
    expect(bo.press("Join").find(".tw-watching")).to_contain_text("You are watching.")

    expect(host.menu().press("All games").root).to_contain_text("Stop this game for everyone?")
    host.press("Yes")
    expect(bo.find("ul.tw-chairs bdi")).to_have_text(["Host", "Ann", "Bo", "Cy"])


def test_running_the_cell_again_keeps_everyone_seated(lab, phone):
    host = lab.run("room = tw.host('piglet', 2, ip='127.0.0.1', seed=1, speed='instant')\nroom")
    ann = phone(host.find(".tw-address").inner_text(), "Ann")
    host.press("Start")
    lab.command("notebook:run-cell")
    ann.page.wait_for_function("() => sockets.length > 1 && sockets.at(-1).readyState === 1")
    ann.wait().press("Throw")
    expect(host.find(".tw-log")).to_contain_text("Ann")
    lab.python("room.close()")


def test_the_host_picks_another_of_the_computers_addresses(lab):
    host = lab.run(
        "from unittest.mock import patch\n"
        "ours = lambda: ['127.0.0.2', '127.0.0.3']\n"
        "with patch('tabletop_widgets.server.addresses.of_this_computer', ours):\n"
        "    table = tw.host('goose', seed=1, resume=False)\n"
        "table"
    )
    url, code = host.find(".tw-address").inner_text(), host.find(".tw-qr").inner_html()
    assert url.startswith("http://127.0.0.2:") and serious_faults(host.page) == []
    host.root.get_by_label("try another address").focus()
    host.page.keyboard.press("ArrowDown")
    expect(host.find(".tw-address")).to_have_text(url.replace("127.0.0.2", "127.0.0.3"))
    assert host.find(".tw-qr").inner_html() != code
    expect(host.root.get_by_label("try another address")).to_be_focused()


def test_two_phones_race(lab, phone):
    host, url = hosting(lab, "'corsican_war', 2")
    ann, bo = phone(url, "Ann"), phone(url, "Bo")
    lab.python(
        "from tabletop_widgets.scene.drawing import is_race\n"
        "table.timed = False\n"
        "table.start()\n"
        "with table._room.changing():\n"
        "    while not (is_race(table.match) and len(table.match.chance().runners) == 2):\n"
        "        table.match.push('throw')"
    )
    steps = len(host.steps)
    bo.find(".tw-slap:enabled").click()
    expect(bo.find(".tw-go-on")).to_have_text("Waiting for the others…")
    expect(host.menu().root.get_by_label("Against the clock")).not_to_be_checked()
    assert len(host.steps) == steps
    ann.button("Go on").click()
    expect(ann.find(".tw-slap:enabled")).to_have_count(0)
    assert host.steps[steps] == "seat 1"


def test_a_visitor_to_the_lobby_invites_a_friend_and_the_server_is_killed(phone, tmp_path):
    with served(tmp_path, "--lobby") as (address, _):
        ann = phone(address)
        ann.find("[data-game=goose]").click()
        ann.root.get_by_label("Name of player 1").fill("Ann")
        ann.button("Invite players").click()
        bo = phone(ann.find(".tw-address").inner_text(), "Bo")
        ann.press("Start").press("Throw")
        expect(bo.button("Throw")).to_be_visible()
    expect(bo.page.locator(".tw-offline")).to_contain_text("Not connected")
    with served(tmp_path, "--lobby", port=int(address.rpartition(":")[2])):
        expect(bo.page.locator(".tw-offline")).to_be_hidden()
        bo.wait().press("Throw")
        expect(ann.find(".tw-log")).to_contain_text("Bo throws")


def test_a_dead_rooms_cell_asks_only_to_be_run_again(lab):
    host = lab.run("table = tw.host('goose', ip='127.0.0.1')\ntable")
    lab.python("table.close()")
    lab.restart_kernel()
    expect(host.find(".tw-notice").first).to_contain_text("kernel has stopped", timeout=15_000)
    assert host.text("notice").endswith("Run this cell again to reopen it.")
