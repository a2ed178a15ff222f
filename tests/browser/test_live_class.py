"""A teacher and six students, in a live class."""

import re
from contextlib import ExitStack, closing

import pytest

import tabletop_widgets as tw
from tests.browser.axe import serious_faults
from tests.browser.test_rooms import expect
from tests.browser.visitor import PHONE, TABLET, Visitor, served, turn_to, visit
from tests.server.guest import until
from tests.session.test_live_class import EXAMPLE

pytestmark = pytest.mark.slow
NAMES = ["Ann", "<b>Bo</b>", "Cy", "Оля", "Ed", "Flo"]


@pytest.fixture(scope="module")
def tablets(_lab):
    """Seven browsers, each with storage of its own."""
    with ExitStack() as stack:
        browser = _lab.page.context.browser
        contexts = [stack.enter_context(browser.new_context(**TABLET)) for _ in range(7)]
        for context in contexts:
            context.set_default_timeout(120_000)
        yield [Visitor(context.new_page()) for context in contexts]


def press(visitor, name):
    buttons = visitor.page.get_by_role("button", name=name, exact=True, include_hidden=True)
    buttons.first.wait_for(state="attached")
    turn_to(buttons.first).click()


def join(student, address, name):
    student.page.goto(address)
    student.page.get_by_label("Name").fill(name)
    press(student, "Join")
    return student


def teachers_link(home):
    return until(lambda: re.search(r"private: (\S+)", (home / "server.log").read_text()))[1]


def test_the_totals_match_what_was_pressed(lab, tablets, tmp_path):
    question, replies = "for an ear", ("1/6", "1/11")
    teacher, *students = tablets
    with served(tmp_path, "--lesson", "2") as (address, _):  # it ends by being killed
        teacher.page.goto(teachers_link(tmp_path))
        for number, (student, name) in enumerate(zip(students, NAMES)):
            join(student, address, name).experiment().press("10 times")
            student.question(question).answer(replies[number % 2])
        students[0].page.reload()
        students[0].experiment().press("Once")
        expect(teacher.pool().find(".tw-legend")).to_contain_text("61 trials")
    expect(students[1].page.locator(".tw-offline")).to_contain_text("Not connected")
    assert students[1].experiment().text("code").startswith("TW1-")
    with served(tmp_path, "--lesson", "2", port=int(address.rpartition(":")[2])):
        expect(teacher.page.locator(".tw-controls")).to_contain_text("6 students")
        students[1].experiment().press("10 times")
        for viewer in teacher, students[2]:
            expect(viewer.pool().find(".tw-legend")).to_contain_text("71 trials")
        spread = teacher.page.locator("[data-kind=spread]").filter(has_text=question)
        expect(spread.locator("[data-right]")).to_contain_text("Ann, Cy, Ed")
        expect(spread).to_contain_text("not equally likely")
        with teacher.page.expect_download() as download:
            press(teacher, "Download the class's work")
        totals = tw.read_results(download.value.path()).groupby("name", sort=False)["count"].sum()
        assert totals.to_dict() == dict(zip(NAMES, [11, 20, 10, 10, 10, 10]))
        assert teacher.page.url.endswith("/#teacher") and students[0].asked_elsewhere() == []
    for visitor in tablets:
        visitor.page.goto("about:blank")


def test_a_teachers_own_lesson_from_a_notebook(lab, tablets):
    teacher, ann, bo, *_ = tablets
    door = lab.run(f"table = tw.host(lesson={str(EXAMPLE)!r}, ip='127.0.0.1')\ntable")
    address, own = door.find("a").evaluate_all("all => all.map(a => a.href)")
    join(ann, address, "Ann"), join(bo, address, "Bo"), teacher.page.goto(own)
    expect(door.root).to_contain_text("2 students")
    door.press("Start the lesson")
    assert "Right" in ann.question("exactly one").press("HT").press("TH").press("Check").text(
        "feedback"
    )
    ann.question("Explain").type("Your answer", "It has two ways.", "Hand in")
    expect(teacher.page.locator(".tw-written")).to_contain_text("It has two ways.")
    expect(ann.question("What is").find("math")).to_be_visible()
    press(ann, "Ask a classmate to play")
    press(bo, "Play Ann")
    expect(ann.table().find(".tw-seats")).to_contain_text("Bo")
    ann.table().press("Throw")
    expect(bo.table().find(".tw-log")).to_contain_text("Ann throws")
    assert serious_faults(teacher.page) == serious_faults(ann.page) == []
    press(teacher, "Pause")
    expect(bo.page.locator(".tw-banner")).to_contain_text("paused")
    press(teacher, "Go on")
    teacher.page.get_by_label("How far").select_option("2")
    expect(bo.page.locator("[data-kind=question]")).to_have_count(1)
    code = ann.experiment().press("10 times").text("code")
    assert lab.python("table.close()", "int(table.results['count'].sum())") == 10
    expect(ann.page.locator(".tw-banner")).to_contain_text("ended")
    press(ann, "Show my work")
    assert ann.experiment().text("code") == code


def page_of(context, url):
    """Which page a new tab gets: the teacher's, or the form on which a student joins."""
    with context.new_page() as page:
        page.goto(url)
        expect(page.locator(".tw-top h1")).not_to_be_empty()
        return "teacher" if page.locator(".tw-controls").count() else "student"


def test_the_teachers_page_outlives_its_tab_but_is_not_handed_to_a_student(lab):
    room = tw.host(lesson=EXAMPLE, ip="127.0.0.1")
    with visit(lab, room.teacher_url) as tablet:
        context = tablet.page.context
        expect(tablet.page.locator(".tw-controls")).to_be_visible()
        in_history = tablet.page.url
        assert room._class.token not in in_history
        tablet.page.close()
        assert [page_of(context, url) for url in (in_history, room.url)] == ["teacher", "student"]

        tablet = Visitor(context.new_page())
        tablet.page.goto(in_history)
        expect(join(tablet, room.url, "Ann").page.locator(".tw-banner")).to_contain_text("are in")
        tablet.page.go_back()
        expect(tablet.page.locator(".tw-banner")).to_contain_text("You are in")
        assert page_of(context, in_history) == "student"

        tablet.page.goto(room.teacher_url)
        press(tablet, "Sign out"), press(tablet, "Yes")
        expect(tablet.page.locator(".tw-controls")).to_have_count(0)
        assert page_of(context, in_history) == "student"
    room.close()


def test_on_a_phone_an_upload_is_answered_just_below_its_button(lab, tmp_path):
    (sheet := tmp_path / "7B.csv").write_text("name,2,7\nAnn,1,5")
    room = tw.host(lesson=2, ip="127.0.0.1")
    with closing(room), visit(lab, room.teacher_url, PHONE) as teacher:
        press(teacher, "Start the lesson")
        pool = teacher.pool().open("Add result codes or files")
        with teacher.page.expect_file_chooser() as chooser:
            pool.press("Upload files")
        chooser.value.set_files(sheet)
        heading = pool.root.get_by_text("Check “7B.csv”").bounding_box()
        assert 0 < heading["y"] - pool.button("Upload files").bounding_box()["y"] < 120
