"""Lessons 2, 6 and 10, as notebooks under Voilà, as a student on a tablet would do them."""

import pytest
from playwright.sync_api import expect

import tabletop_widgets as tw
from tests.browser.axe import serious_faults
from tests.browser.visitor import Widget, visit, voila
from tests.widgets.page import Page

pytestmark = pytest.mark.slow
SUMS = "table = tw.experiment('The sum of two dice', tw.Dice(2), sum)\ntable"


def thirty_trials(experiment):
    for _ in range(3):
        experiment.press("10 times")
    return experiment.text("code")


def classmates(count):
    """A chat in which each has sent the code for 10 throws of their own."""
    lines = []
    for number in range(count):
        page = Page(tw.experiment("The sum of two dice", tw.Dice(2), sum))
        page.send("run", count=10)
        page.send("name", name=f"Pupil {number}")
        lines.append(f"10:{number:02} Pupil {number}: here is mine {page.table.code} :)")
    return lines


def test_lesson_2_and_a_class_of_thirty(lab, tmp_path):
    with voila(tmp_path, "lessons/02-sums.ipynb") as (address, _), visit(lab, address) as student:
        page = student.page
        assert "noted" in student.question("Which sum would").press("7").text("feedback")
        assert "throws" in student.table().press("Throw").text("log")
        words = page.inner_text("body")
        assert not any(word in words for word in ("import ", "tw.", "For the teacher"))

        throws = student.experiment()
        thirty_trials(throws)
        throws.open("Use real dice").press("12").type("type a list", "3+4, 11", "Add")
        mine = throws.figures("You")
        assert (mine[-1], sum(map(int, mine[:-1]))) == ("33", 33)

        others = classmates(29)
        chat = [*others, f"me: {throws.text('code')}", others[0], others[1].replace("-", "-Z", 1)]
        pool = student.pool().type("Paste the result codes", "\n".join(chat), "Add codes")
        assert "Added 30 students." in pool.text("notes")
        assert "Pupil 0 was given more than once" in pool.text("notes")
        assert "Line 32, “10:01 Pupil 1: here is mine TW1-Z" in pool.text("notes")
        assert (pool.figures("Class")[11], pool.figures("Pupil 7")[11]) == ("323", "10")
        assert pool.press("Simulate 10,000").figures("Simulation")[11] == "10,000"

        assert student.question("How many different outcomes").answer("36").startswith("Right")
        ear = student.question("for an ear")
        assert "not equally likely" in ear.answer("1/11")
        assert ear.answer("16,7 %").startswith("Right")
        ear.answer("lots")
        assert "Give a chance" in ear.text("notice") and not ear.find("[data-verdict]").is_visible()

        finale = student.pool(index=1).press("Show the exact answer")
        assert finale.figures("Exact")[:6] == [f"{ways}/36" for ways in range(1, 7)]
        assert finale.find(".tw-plot .tw-student").count() == 30 * 11
        assert serious_faults(page) == []
        assert student.asked_elsewhere() == []

        page.reload()  # which here brings a new kernel too
        expect(student.experiment().find(".tw-legend").first).to_contain_text("33 trials")
        expect(student.question("for an ear").find("[data-verdict=right]")).to_be_visible()
        expect(student.pool().find(".tw-legend")).to_contain_text("323 trials")
        assert student.experiment().figures("You") == mine
        with page.expect_download() as download:
            student.experiment().open("Bring back").press("Download my work")
        assert list(tw.read_results(download.value.path())["count"]) == list(map(int, mine[:-1]))


def test_lesson_6_and_a_server_that_stops(lab, tmp_path):
    with visit(lab, "about:blank") as student:
        with voila(tmp_path, "lessons/06-lying.ipynb") as (address, _):
            student.page.goto(address)
            student.question("just paused").type("Your guess", "90%", "Keep my guess")
            liar = student.table()
            assert liar.act("touch") and liar.wait().text("log")
            code = thirty_trials(student.experiment())
            assert student.pool().press("Add mine").figures("Class")[4] == "30"
            assert student.question("how many of the 100").answer("24").startswith("Right")
            turned = student.question("Given that she pauses")
            assert "the other way round" in turned.answer("0.9")
            assert "3/7" in turned.press("Show the answer").text("feedback")
            assert turned.answer("18 out of 42").startswith("Right")
            assert student.question("independent").press("No").text("feedback").startswith("Right")
            exact = student.pool(index=1).press("Show the exact answer").figures("Exact")
            assert exact[:4] == ["9/50", "1/50", "12/50", "28/50"]
            watching = student.experiment()
            mine = watching.figures("You")

        watching.button("Once").click()
        expect(watching.find(".tw-notice").first).to_contain_text("Copy any", timeout=60_000)
        assert watching.text("code") == code
        watching.button("Copy my code").click()
        expect(watching.button("Copied")).to_be_visible()

    with voila(tmp_path, "lessons/06-lying.ipynb") as (address, _), visit(lab, address) as student:
        watching = student.experiment()
        assert watching.figures("You")[-1] == "0"
        watching.open("Bring back").type("Paste a result code", code, "Bring back")
        assert (watching.figures("You"), watching.text("code")) == (mine, code)


def test_lesson_10(lab, tmp_path):
    with (
        voila(tmp_path, "lessons/10-stopping.ipynb") as (address, _),
        visit(lab, address) as student,
    ):
        student.question("Was Leo wrong").press("Yes")
        seven = student.table()
        seven.menu().root.get_by_label("Speed").select_option("instant")
        assert not seven.button("Hint").is_visible()
        while seven.act("touch"):
            pass
        seven.press("Review")
        expect(seven.find(".tw-review")).to_contain_text("71.4", timeout=60_000)  # five turns

        chat = "\n".join(thirty_trials(student.experiment(name)) for name in ("Careful", "Bold"))
        boxes = student.page.get_by_label("Your name or alias").all()
        assert len({box.get_attribute("placeholder") for box in boxes}) == 1
        for name in "Careful", "Bold":
            pool = student.pool(name).type("Paste the result codes", chat, "Add codes")
            assert "Added 1 student." in pool.text("notes")
            assert "another experiment" in pool.text("notes")
            pool.press("Simulate 10,000")
        assert student.question("do you lose by one more").answer("3⅓").startswith("Right")
        assert student.question("do you gain by one more").answer("5.8").startswith("Right")
        assert student.question("average loss equal").answer("35 points").startswith("Right")
        assert "before the dice land" in student.question("Zoe").press("A good choice").text(
            "feedback"
        )
        assert "14.27" in student.pool("Bold", 1).press("Show the exact answer").figures("Exact")
        assert serious_faults(student.page) == []


def test_a_tally_survives_a_reload_and_a_restart_in_jupyterlab(lab):
    code = thirty_trials(lab.run(SUMS))
    lab.reload()
    assert Widget(lab).text("code") == code
    lab.restart_kernel()
    assert Widget(lab).text("code") == code
    expect(lab.run(SUMS).find(".tw-code")).to_have_text(code)
    assert lab.python("", "sum(table.tally.values())") == 30
    Widget(lab).open("Bring back").press("Clear my work").press("Yes")
    assert lab.run(SUMS).wait().text("code") == ""
    assert Widget(lab).press("Bring my work back").text("code") == code


def test_a_teacher_uploads_sheets(lab, tmp_path):
    (good := tmp_path / "7B.csv").write_bytes("Ім'я;2;7\r\nОля;1;5\r\n007;0;9".encode("cp1251"))
    (bad := tmp_path / "7C.csv").write_text("name,2,7\nBo,1,lots")
    lab.run("table = tw.pool(tw.experiment('Uploaded', tw.Dice(2), sum))\ntable")
    pool = Widget(lab)
    with lab.page.expect_file_chooser() as chooser:
        pool.press("Upload files")
    chooser.value.set_files([good, bad])
    preview = pool.find(".tw-section").first
    expect(preview).to_contain_text("Row 2, column C", timeout=60_000)
    assert "read as cp125" in preview.inner_text() and pool.figures("Class")[-1] == "0"
    pool.root.get_by_label("The encoding of 7B.csv").select_option("cp1251")
    pool.wait().root.get_by_label("007").uncheck()
    pool.wait().button("Add 1 student").wait_for()
    pool.root.get_by_label("007").check()
    assert serious_faults(lab.page) == []
    pool.press("Add 2 students")
    assert (pool.figures("Class")[5], pool.figures("Оля")[11]) == ("14", "6")
    lab.page.mouse.move(*pool.point(pool.button("Remove Оля")))
    for count in 1, 2:  # a double click, which Python answers in the middle of
        lab.page.mouse.down(click_count=count)
        lab.page.mouse.up(click_count=count)
        pool.wait()
    assert pool.press("Undo").figures("Class")[-1] == "15"
    with lab.page.expect_download() as download:
        pool.press("Remove Оля").press("Download for a spreadsheet")
    assert set(tw.read_results(download.value.path())["name"]) == {"007"}
