"""A game, a room and a live class, on a server that is started as Binder starts one."""

import json
import time

import pytest

import tabletop_widgets as tw
from tests.browser.axe import serious_faults
from tests.browser.lab import EMPTY_NOTEBOOK, Lab, lab_flags, server
from tests.browser.test_live_class import press
from tests.browser.test_rooms import expect
from tests.browser.visitor import PHONE, visit
from tests.server.guest import Guest, fetch, until
from tests.server.test_relay import BINDER_FLAGS
from tests.session.test_live_class import COINS, EXAMPLE

pytestmark = [pytest.mark.slow, pytest.mark.binder]

# The minute between a host's signs of life passes when a test says so. It counts those sent.
MINUTES = """{
    const [set, clear, send] = [setInterval, clearInterval, WebSocket.prototype.send];
    let [jobs, signs] = [[], 0];
    window.setInterval = (job, ms, ...more) =>
        ms === 60_000 && `${job}`.includes("hidden") ? -jobs.push(job) : set(job, ms, ...more);
    window.clearInterval = (id) => (id < 0 ? delete jobs[-1 - id] : clear(id));
    WebSocket.prototype.send = function (data) {
        signs += (data.length ? data : new TextDecoder().decode(data)).includes('"present"');
        send.call(this, data);
    };
    window.aMinutePasses = async (hidden) => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        signs = 0;
        jobs.forEach((job) => job());
        delete document.hidden;
        await new Promise((done) => setTimeout(done));
        return signs;
    };
}"""


@pytest.fixture(scope="module")
def binder(_lab, tmp_path_factory):
    """JupyterLab under a base URL, with its notebook open."""
    home = tmp_path_factory.mktemp("binder")
    (home / "test.ipynb").write_text(json.dumps(EMPTY_NOTEBOOK))
    script = (
        "import os, runpy; os.environ['BINDER_LAUNCH_HOST'] = 'binder'; "
        "runpy.run_module('jupyterlab', run_name='__main__')"
    )
    with (
        server(home, ("-c", script), lambda *key: lab_flags(*key) + BINDER_FLAGS) as (host, token),
        _lab.page.context.browser.new_context(viewport={"width": 1180, "height": 1200}) as context,
    ):
        context.set_default_timeout(90_000)
        context.add_init_script(MINUTES)
        lab = Lab(context.new_page(), home)
        lab.address, lab.token = f"{host}/user/ann", token
        lab.page.goto(f"{lab.address}/lab/tree/test.ipynb?token={token}")
        lab.wait_for_kernel()
        yield lab


def kernels_last_activity(lab):
    return json.load(fetch(f"{lab.address}/api/kernels?token={lab.token}"))[0]["last_activity"]


def signs_of_life(page):
    minute = "hidden => aMinutePasses(hidden)"
    return {"hidden": page.evaluate(minute, True), "in sight": page.evaluate(minute, False)}


def complaints(lab):
    return lab.page.locator("[data-mime-type$=stderr], [data-mime-type$=error]").all_inner_texts()


def test_a_game_is_played_to_the_end(binder):
    binder.play("goose", squares=20).to_the_end()
    assert complaints(binder) == []


def test_the_hosts_screen_and_observers_follow_a_guests_moves(binder):
    host = binder.run(
        "import ipywidgets\n"
        "table, turns = tw.host('goose', 2, seed=1, speed='instant'), ipywidgets.Label()\n"
        "count = lambda _: setattr(turns, 'value', f'{len(table.match.steps)} throws')\n"
        "table.observe(count, 'state')\n"
        "display(turns, table)"
    )
    expect(host.find(".tw-address")).to_contain_text(f"{binder.address}/tabletop/room/")
    with visit(binder, host.find(".tw-address").inner_text(), PHONE) as phone:
        ann = phone.table().type("Name", "Ann", "Join")
        expect(host.find(".tw-chairs").first).to_contain_text("Ann")
        host.press("Start")
        ann.press("Throw")
        expect(host.find(".tw-log")).to_contain_text("Ann throws")
        expect(binder.page.locator(".widget-label")).to_have_text("2 throws")
    assert complaints(binder) == []
    before = kernels_last_activity(binder)
    assert signs_of_life(binder.page) == {"hidden": 0, "in sight": 1}
    until(lambda: kernels_last_activity(binder) > before)


def test_a_thread_of_the_users_own_drives_a_table(binder):
    player = binder.play("goose", ["Ann", "Bo"])
    binder.python(
        "from concurrent.futures import ThreadPoolExecutor\n"
        "ThreadPoolExecutor().submit(table.match.play, 'throw').result()"
    )
    expect(player.find(".tw-log")).to_contain_text("Ann throws")


def test_a_class_in_a_notebook_follows_its_students_and_keeps_its_kernel_alive(binder):
    door = binder.run("table = tw.host(lesson=1)\ntable")
    expect(door.find(".tw-address").first).to_contain_text(f"{binder.address}/tabletop/room/")
    with visit(binder, door.find(".tw-address").first.inner_text()) as student:
        press(student, "Join")
        expect(door.root).to_contain_text("1 student")
    assert signs_of_life(binder.page) == {"hidden": 0, "in sight": 1}
    assert complaints(binder) == []


def downloaded_trials(teacher, *buttons):
    with teacher.page.expect_download() as download:
        for name in buttons:
            press(teacher, name)
    return tw.read_results(download.value.path())["count"].sum()


def test_a_live_class_from_the_link_to_its_workbook(binder):
    with visit(binder, "about:blank") as teacher, visit(binder, "about:blank", PHONE) as student:
        for each in teacher, student:
            each.page.add_init_script(MINUTES)
        teacher.page.goto(f"{binder.address}/tabletop/lesson/2?token={binder.token}")
        press(teacher, "Start the lesson")
        expect(teacher.page.locator(".tw-settings")).to_contain_text("Binder deletes this class by")
        expect(teacher.page.locator(".tw-address")).to_contain_text(binder.address)
        student.page.goto(teacher.page.locator(".tw-address").inner_text())
        expect(student.page.locator(".tw-top")).to_contain_text("You will get an alias.")
        assert student.page.locator("input").count() == 0
        press(student, "Join")
        student.experiment().press("10 times")
        expect(teacher.pool().find(".tw-legend")).to_contain_text("10 trials")
        assert signs_of_life(teacher.page) == {"hidden": 0, "in sight": 1}
        assert signs_of_life(student.page) == {"hidden": 0, "in sight": 0}
        assert serious_faults(teacher.page) == []

        teacher.page.evaluate(f"Date.now = () => {1000 * (time.time() + 5.9 * 3600)}")
        expect(teacher.page.locator(".tw-root.tw-bar")).to_contain_text(
            "Binder deletes this class by"
        )
        student.experiment().press("Once")
        assert downloaded_trials(teacher, "End the class", "Yes") == 11
        expect(teacher.page.locator(".tw-home")).to_contain_text("Binder will not keep its work")
        assert downloaded_trials(teacher, "Download the class's work") == 11

        press(teacher, "Preview")
        expect(teacher.page.frame_locator("iframe").locator("h1")).to_contain_text("1. ")
        press(teacher, "Close"), press(teacher, "Begin"), press(teacher, "Start the lesson")
        expect(teacher.page.locator(".tw-address")).to_have_text(student.page.url)
        press(student, "Join the next class"), press(student, "Join")
        assert student.experiment().wait().press("10 times").figures("You")[-1] == "10"


def test_the_work_can_be_downloaded_after_the_server_has_gone(lab, monkeypatch):
    monkeypatch.setattr("tabletop_widgets.server.classes.deletion_time", lambda: time.time() + 3600)
    room = tw.host(lesson=EXAMPLE, ip="127.0.0.1")
    room.start()
    Guest(room.url, "Ann").ask("run", block=COINS, count=10)
    room._class._back_up()
    with visit(lab, room.teacher_url) as teacher:
        expect(teacher.pool().find(".tw-legend")).to_contain_text("10 trials")
        room._class.close(is_for_good=False)
        expect(teacher.page.locator(".tw-offline")).to_contain_text("Not connected")
        asks_before_leaving = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
        assert teacher.page.evaluate(asks_before_leaving)
        assert downloaded_trials(teacher, "Download the class's work") == 10
        assert not teacher.page.evaluate(asks_before_leaving)
