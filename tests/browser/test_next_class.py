"""One tablet, through several classes at one address."""

import json
import threading

import pytest

import tabletop_widgets as tw
from tabletop_widgets.server.classes import open_desk, plan_of
from tests.browser.lab import free_port
from tests.browser.test_live_class import join, press
from tests.browser.test_rooms import expect
from tests.browser.visitor import Visitor, served, visit
from tests.server.guest import until
from tests.session.test_live_class import COINS, EXAMPLE, POOL, TABLE, plan

pytestmark = pytest.mark.slow


@pytest.fixture
def teach():
    """Stops the last class, as Ctrl+C does, and serves another on its port."""
    desks = []

    def next_class(lesson=None, resume=False):
        for old in desks:
            old.close(is_for_good=False)
        ports = [old.address.port for old in desks[-1:]]
        desks.append(desk := open_desk(lesson or plan(EXAMPLE), "127.0.0.1", ports, resume, ""))
        if desk.is_asking:
            desk.reopen(desk.live.summary.name)
        desk.start()
        return desk.live

    yield next_class
    desks[-1].close()


def teachers_link(live):
    return f"{live.link['url']}#teacher={live.token}"


@pytest.fixture
def tablet(lab):
    with visit(lab, "about:blank") as visitor:
        yield visitor


def throw_ten(tablet):
    """Returns how many trials the student then has."""
    return int(tablet.experiment().wait().press("10 times").figures("You")[-1])


def thrown(live):
    return sum(row[-1] for row in live.workbook.results()[1:])


@pytest.mark.parametrize("name", ["Ann", ""])
def test_the_next_class_and_the_next_student_get_no_work_from_the_tablet(teach, tablet, name):
    for _ in range(2):
        live = teach()
        assert throw_ten(join(tablet, live.link["url"], name)) == 10
        tablet.question("What is").answer("1/3")
        press(tablet, "That is not me"), press(tablet, "Yes")
        tablet.page.get_by_label("Name").fill(name)
        press(tablet, "Join")
        if name:
            press(tablet, "No, we have the same name")
        assert throw_ten(tablet) == 10
        live.close()
        assert (thrown(live), len(live.workbook.answers()[1:])) == (20, 1)


@pytest.mark.parametrize("lesson", [EXAMPLE, 2])
def test_an_open_page_is_told_that_its_class_has_gone_and_joins_no_other(teach, tablet, lesson):
    throw_ten(join(tablet, teach().link["url"], "Ann"))
    code = tablet.experiment().text("code")
    live = teach(plan(lesson))
    expect(tablet.page.locator(".tw-offline")).to_contain_text("Your class has ended")
    expect(tablet.page.locator("[data-kind]")).to_have_count(0)
    tablet.page.get_by_role("button", name="Show my work").click()
    assert tablet.experiment().text("code") == code and not live.roster.admitted


def test_a_result_code_brings_work_into_a_class_and_a_released_pages_records_stay(teach, tablet):
    throw_ten(join(tablet, teach().link["url"], "Ann"))
    code = tablet.experiment().text("code")
    key = plan(EXAMPLE).templates[COINS].key
    record = json.dumps({"version": 1, "serial": 5, "code": code})
    old = {f"tabletop-widgets/{place}{key}": record for place in ("", "class/ann/")}
    tablet.page.evaluate("old => Object.assign(localStorage, old)", old)
    tablet.page.goto("about:blank")
    live = teach()
    assert throw_ten(join(tablet, live.link["url"], "Ann")) == 10
    tablet.experiment().open("Bring back, download")
    tablet.experiment().type("Paste a result code", code, "Bring back")
    assert throw_ten(tablet) == thrown(live) == 20
    assert old.items() <= tablet.page.evaluate("({...localStorage})").items()


def test_work_that_the_disk_refused_comes_back_from_the_tablet(teach, tablet):
    live = teach()
    throw_ten(join(tablet, live.link["url"], "Ann"))
    live._database._connection.execute("PRAGMA query_only = 1")
    throw_ten(tablet)
    tablet.page.goto("about:blank")
    live._database._unwritten.clear()  # as a kill does
    live = teach(resume=True)
    assert thrown(live) == 10
    tablet.page.goto(live.link["url"])
    expect(tablet.pool().find(".tw-legend")).to_contain_text("20 trials")


def test_an_open_page_follows_an_edit_of_the_lesson(teach, tablet, tmp_path):
    (path := tmp_path / "mine.md").write_text(text := EXAMPLE.read_text())
    throw_ten(join(tablet, teach(plan_of(path)).link["url"], "Ann"))
    added = "```question\nHow many coins?\nanswer: 2\n```\n\n## Guess"
    path.write_text(text.replace("## Guess", added))
    teach(plan_of(path), resume=True)
    expect(tablet.question("How many coins?").root).to_be_visible()
    assert throw_ten(tablet) == 20


def test_the_teacher_throws_shows_a_mystery_and_gets_a_workbook_that_was_not_written(
    lab, teach, tablet
):
    live = teach(plan(11))
    throw_ten(join(tablet, live.link["url"], "Ann"))
    with visit(lab, teachers_link(live)) as teacher:
        assert throw_ten(teacher) == 10
        teacher.experiment().press("Show the exact answer")
        expect(tablet.experiment().find(".tw-legend").first).to_contain_text("Exact")
        (live.store.folder / "class.xlsx").mkdir()
        with teacher.page.expect_download() as download:
            press(teacher, "End the class"), press(teacher, "Yes")
        assert tw.read_results(download.value.path())["count"].sum() == 10
        expect(teacher.page.get_by_text("could not be written")).to_be_visible()


def test_an_unsent_reply_outlasts_a_hold_and_a_reload_but_not_its_student(teach, tablet, lab):
    live = teach()
    box = join(tablet, live.link["url"], "Ann").question("Explain").find("textarea")
    box.fill("It has two")
    with visit(lab, teachers_link(live)) as teacher:
        teacher.page.get_by_label("How far").select_option(index=1)
        expect(box).to_have_count(0)
        teacher.page.get_by_label("How far").select_option(index=0)
    expect(box).to_have_value("It has two")
    tablet.page.reload()
    expect(box).to_have_value("It has two")
    assert not live.workbook.answers()[1:]
    press(tablet, "That is not me"), press(tablet, "Yes")
    tablet.page.get_by_label("Name").fill("Bo")
    press(tablet, "Join")
    expect(box).to_have_value("")


def says(visitor, words):
    expect(visitor.page.get_by_text(words).first).to_be_visible()


def has_thrown(visitor, trials):
    expect(visitor.experiment().find(".tw-legend").first).to_contain_text(f"{trials} trials")


def test_work_follows_its_student_from_tablet_to_tablet_while_every_page_stays_open(
    lab, teach, tablet
):
    live = teach()
    url = live.link["url"]
    with visit(lab, teachers_link(live)) as teacher, visit(lab, url) as other:
        throw_ten(join(tablet, url, "Ann"))
        (tab := Visitor(tablet.page.context.new_page())).page.goto(url)
        has_thrown(tab, 10)
        press(tab, "That is not me"), press(tab, "Yes")
        expect(tablet.page.get_by_label("Name")).to_be_visible()
        tab.page.close()

        assert throw_ten(join(other, url, "Annie")) == 10
        join(tablet, url, "ann"), press(tablet, "Yes, bring back my work")
        says(tablet, "Show your teacher this number")
        tablet.page.reload()
        press(teacher, "Let them in")
        assert throw_ten(tablet) == 20

        teacher.page.get_by_role("rowheader", name="Annie").click()
        teacher.page.get_by_label("The same person as").select_option(label="Ann")
        press(teacher, "Join their work"), press(teacher, "Yes")
        has_thrown(other, 30)
        expect(tablet.page.get_by_label("Name")).to_be_visible()
        assert not tablet.page.locator(".tw-block").count()

        table = other.table().wait()
        table.press("Throw")
        until(lambda: live.store.newest("games/*/1/*.json"))
        live.release()  # as a kill does
        live = teach(resume=True)
        until(lambda: live.roster.members[0].pages)
        other.experiment().press("10 times")
        has_thrown(other, 40)
        assert thrown(live) == 40
        assert live.roster.members[0].blocks[TABLE].table.match.history

        teacher.page.get_by_role("rowheader", name="Ann").click()
        press(teacher, "Remove Ann"), teacher.page.keyboard.press("Escape")
        says(other, "has removed you")
        press(other, "That is not me"), press(other, "Yes")
        says(teacher, "whom you removed")
        press(teacher, "Refuse")
        says(other, "has said no")
        press(other, "That is not me"), press(other, "Yes"), press(teacher, "Let them in")
        expect(other.page.get_by_label("Name")).to_be_visible()


def test_a_press_that_waits_its_turn_says_so_and_holds_up_no_light_one(teach, tablet):
    live, has_finished = teach(), threading.Event()
    join(tablet, live.link["url"], "Ann").experiment().wait()
    handle = live._turns._handle
    live._turns._handle = lambda *press: has_finished.wait(60) and handle(*press)
    live.receive(
        live.teacher,
        {"type": "simulate", "block": POOL, "class_id": live.record.id, "version": live.version},
    )
    tablet.pool().press("Simulate 10,000")
    assert throw_ten(tablet) == 10
    says(tablet, "Your press is in the queue")
    has_finished.set()
    expect(tablet.pool().find(".tw-legend")).to_contain_text("10,000")
    expect(tablet.page.get_by_text("in the queue")).to_have_count(0)


def test_a_lobby_that_was_left_open_turns_into_the_lesson(lab, tmp_path):
    port = free_port()
    with visit(lab, "about:blank") as tablet:
        with served(tmp_path, "--lobby", port=port) as (address, _):
            tablet.page.goto(address)
            tablet.table().find("[data-game=freecell]").click()
            assert "Draw lots" not in tablet.table().text("setup")  # with only one player
        with served(tmp_path, "--lesson", "1", port=port):
            tablet.page.get_by_label("Name").fill("Ann")
            press(tablet, "Join")
            expect(tablet.page.get_by_text("That is not me")).to_be_visible()
