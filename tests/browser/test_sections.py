"""A lesson's sections on a phone, the teacher's grid, and the projector."""

from contextlib import closing

import pytest

import tabletop_widgets as tw
from tests.browser.axe import serious_faults
from tests.browser.test_live_class import join, press
from tests.browser.test_rooms import expect
from tests.browser.visitor import PHONE, visit
from tests.server.guest import Guest
from tests.session.test_live_class import EXAMPLE, NUMBER, WRITTEN

pytestmark = pytest.mark.slow
WIDE = r"""
## Wide
```experiment
Kinds
outcomes: three of a kind, four of a kind, straights, fullhouses, doubletons, singletons, leftovers
```
```pool
```
## Wider
| a_very_long_heading | another_very_long_heading | a_third_very_long_heading |
|---|---|---|
| 1 | 2 | 3 |

$$1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16 + 17 + 18 + 19 + 20$$
"""


@pytest.fixture
def room(tmp_path):
    (path := tmp_path / "mine.md").write_text(EXAMPLE.read_text() + WIDE)
    with closing(tw.host(lesson=path, ip="127.0.0.1", resume=False)) as room:
        room.start()
        yield room


def section(visitor):
    return visitor.page.locator("section:visible")


def test_a_student_goes_through_the_sections_and_comes_back_to_their_own(_lab, room):
    with visit(_lab, room.teacher_url) as teacher, visit(_lab, "about:blank", PHONE) as ann:
        page = join(ann, room.url, "Ann").page
        expect(section(ann)).to_contain_text("Two coins can show")
        press(ann, "Next"), press(ann, "One head")
        expect(page.get_by_role("button", name="Guess done")).to_have_attribute(
            "aria-current", "step"
        )
        log = ann.table().press("Throw").text("log")
        press(ann, "Back")
        expect(section(ann)).to_be_focused()
        expect(teacher.page.get_by_role("row", name="Ann")).to_contain_text("Work it out")

        teacher.page.get_by_label("How far").select_option("1")
        expect(page.get_by_text("will open the next part")).to_be_visible()
        expect(page.get_by_role("button", name="Next")).to_be_disabled()
        teacher.page.get_by_label("How far").select_option("")
        page.reload()
        expect(section(ann).locator("h2")).to_have_text("Work it out")
        assert ann.table().text("log").startswith(log)

        for heading in "Wide", "Wider":
            press(ann, "Next")
            expect(section(ann).locator("h2")).to_have_text(heading)
            expect(section(ann).locator("[data-kind=pool]")).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert serious_faults(page) == []
        press(ann, "That is not me"), press(ann, "Yes")
        page.get_by_label("Name").fill("Bo")
        press(ann, "Join")
        expect(section(ann)).to_contain_text("Two coins can show")


def test_the_grid_and_the_projector(_lab, room):
    ann, bo = Guest(room.url, "Ann"), Guest(room.url, "Bohdan")
    ann.ask("reply", block=NUMBER, text="1/2"), bo.ask("reply", block=NUMBER, text="1/3")
    ann.ask("reply", block=WRITTEN, text="<b>Two ways</b>")
    with visit(_lab, room.teacher_url) as teacher:
        page, dialog = teacher.page, teacher.page.get_by_role("dialog")
        expect(page.get_by_role("row", name="Bohdan").get_by_label("wrong")).to_have_count(1)
        press(teacher, "Lesson")
        assert serious_faults(page) == []
        press(teacher, "Students")
        with page.expect_popup() as popup:
            press(teacher, "Projector")
        screen = popup.value.locator("body")
        expect(screen).to_contain_text("2 students")
        assert room._class.token not in popup.value.url

        page.get_by_role("button", name="Bohdan").click()
        bo.ask("reply", block=WRITTEN, text="No idea")
        expect(dialog).to_contain_text("No idea")
        assert serious_faults(page) == []
        page.keyboard.press("Escape")
        page.get_by_role("button", name="5. Explain").click()
        expect(dialog.locator(".tw-written")).to_contain_text(["<b>Two ways</b>Ann", "No idea"])
        dialog.get_by_role("button", name="Show on the projector").click()
        expect(screen.locator(".tw-written")).to_have_text(["<b>Two ways</b>", "No idea"])

        popup.value.keyboard.press("ArrowLeft")
        expect(screen).to_contain_text("1/3")
        expect(screen).to_contain_text(room.url)  # for latecomers
        for private in "Ann", "Bohdan", "data-right", "three results", "spread of guesses":
            assert private not in screen.inner_html()
        screen.get_by_role("button", name="Show everyone the answer").click()
        expect(screen.locator("[data-right]")).to_contain_text("1/2")
        assert serious_faults(popup.value) == []

        page.keyboard.press("Escape"), press(teacher, "Lesson")
        coins = page.locator(".tw-block:has([data-kind=experiment])").first
        coins.get_by_role(
            "button", name="Show on the projector", include_hidden=True
        ).dispatch_event("click")
        expect(screen.locator(".tw-device")).to_be_visible()
        coins.get_by_role("button", name="Once", include_hidden=True).dispatch_event("click")
        expect(screen.locator("[data-thrown] .tw-pieces span")).to_have_count(2)
        screen.get_by_role("button", name="10 times").click()
        expect(screen.locator(".tw-legend")).to_contain_text("11 trials")
        room.close()
        expect(screen).to_contain_text("This class has ended.")
    ann.cut(), bo.cut()


PROJECTED = """
```experiment
Spin
outcomes: red x 3, blue x 2
device: spinner
long run: red
```
```sampler
Heights
data: 152, 160.5, 171, 149, 166, 158, 158, 181, 163.5, 155
```
```sampler
Colours
outcomes: red x 3, blue x 2, green
size: 25
confidence: 95%
```
"""
SPILLING = """all => all.filter(node => node.scrollHeight > node.clientHeight + 2)
    .map(node => node.className)"""


def test_the_long_run_and_samplers_fit_the_projector(_lab, tmp_path):
    (path := tmp_path / "mine.md").write_text(PROJECTED)
    wide = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
    with closing(tw.host(lesson=path, ip="127.0.0.1", resume=False)) as room:
        room.start()
        with visit(_lab, f"{room.teacher_url}&projector", wide) as screen:
            slide = screen.page.locator(".tw-slide")
            for title, button, drawn in (
                ("Spin", "1,000 times", ".tw-long-run .tw-tip"),
                ("Heights", "1,000 samples", ".tw-ticks .tw-pointer"),
                ("Colours", "1,000 samples", ".tw-ladder i"),
            ):
                press(screen, "Next")
                expect(slide).to_contain_text(title)
                press(screen, button)
                expect(slide.locator(drawn).first).to_be_in_viewport()
                boxes = screen.page.locator(
                    ".tw-slide, .tw-card, .tw-sample .tw-device, .tw-figures"
                )
                assert boxes.evaluate_all(SPILLING) == []
