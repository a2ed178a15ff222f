"""A teacher's day with no terminal, while their page and a tablet stay open."""

import pytest

import tabletop_widgets as tw
from tabletop_widgets.server.classes import open_desk, plan_of, teachers_link
from tests.browser.axe import serious_faults
from tests.browser.test_live_class import join, press
from tests.browser.test_next_class import throw_ten
from tests.browser.test_rooms import expect
from tests.browser.visitor import visit
from tests.session.test_class_record import COINS_2

pytestmark = pytest.mark.slow


def says(visitor, words):
    expect(visitor.page.get_by_text(words).first).to_be_visible()


def test_a_day_of_edits_restarts_and_classes(lab, tmp_path, request):
    def start(*ports):
        desk = open_desk(plan_of(path), "127.0.0.1", ports, password="word")
        request.addfinalizer(desk.close)
        desk.start()
        return desk

    (path := tmp_path / "mine.md").write_text(f"# Mine\n\n{COINS_2}")
    desk = start()
    with (
        visit(lab, teachers_link(desk, "?token=word")) as teacher,
        visit(lab, "about:blank") as ann,
    ):
        throw_ten(join(ann, desk.current.link["url"] + "?token=word", "Ann"))

        press(teacher, "Preview as a student")
        preview = teacher.page.frame_locator("iframe")
        preview.get_by_role("button", name="10 times").click()
        path.write_text(f"# Mine\n\nToss them well.\n\n{COINS_2}")
        says(ann, "Toss them well.")
        expect(preview.get_by_text("Toss them well.")).to_be_visible()
        press(teacher, "Close")
        path.write_text("# Mine\n\n```qestion\nWhy?\n```")
        says(teacher, "mine.md, line 3")
        assert throw_ten(ann) == 20

        path.write_text(f"# Mine\n\n{COINS_2}")
        desk.close(is_for_good=False)
        desk = start(desk.address.port)
        says(ann, "No class is open yet")
        says(teacher, "Begin a class")
        assert serious_faults(teacher.page) == []
        press(teacher, "Continue this class")
        assert throw_ten(ann) == 30

        press(teacher, "Lessons and classes")
        teacher.page.get_by_label("Label").fill("7B")
        card = teacher.page.get_by_role("listitem").filter(has_text=plan_of(1).title)
        card.get_by_role("button", name="Begin").click()
        press(teacher, "Yes")
        says(ann, "Your class has ended")
        press(ann, "Join the next class")
        ann.page.get_by_label("Name").fill("Ann")
        press(ann, "Join")
        assert throw_ten(ann) == 10

        press(teacher, "End the class"), press(teacher, "Yes")
        old = teacher.page.locator(".tw-home-classes li").filter(has_text="Mine")
        with teacher.page.expect_download() as download:
            old.get_by_role("button", name="Download").click()
        assert download.value.suggested_filename.endswith("-7B-Mine.xlsx")
        assert tw.read_results(download.value.path())["count"].sum() == 30
        press(ann, "Join the next class")
        old.get_by_role("button", name="Delete").dblclick()
        assert len(desk.summaries()) == 2
        press(teacher, "Yes")
        expect(old).to_have_count(0)
        press(teacher, "Reopen")
        assert throw_ten(ann) == 20


def test_a_teachers_old_pages_say_that_they_are_old_and_follow_the_new_link(lab, request):
    def start(*ports):
        desk = open_desk(plan_of(1), "127.0.0.1", ports, resume=False, password="")
        request.addfinalizer(desk.close)
        return desk

    desk = start()
    with visit(lab, teachers_link(desk)) as teacher:
        with teacher.page.expect_popup() as projector:
            press(teacher, "Projector")
        expect(projector.value.locator(".tw-projector")).to_be_visible()
        desk.close(is_for_good=False)
        desk = start(desk.address.port)
        for page in teacher.page, projector.value:
            expect(page.get_by_text("Open the new teacher's link")).to_be_visible()
        teacher.page.context.new_page().goto(teachers_link(desk))
        expect(teacher.page.locator(".tw-controls")).to_be_visible()
        expect(projector.value.locator(".tw-projector")).to_be_visible()


def test_a_page_offers_only_what_works_and_the_teachers_shows_the_label(lab, request):
    desk = open_desk(plan_of(1), "127.0.0.1", (), resume=False, password="")
    request.addfinalizer(desk.close)
    desk.start()
    with visit(lab, teachers_link(desk)) as teacher, visit(lab, "about:blank") as ann:
        says(join(ann, desk.current.link["url"], "Ann"), "That is not me")
        press(teacher, "Lessons and classes")
        teacher.page.get_by_label("Label").first.fill("7B")
        press(teacher, "Close")
        press(teacher, "Preview as a student")
        who = teacher.page.frame_locator("iframe").locator(".tw-who").inner_text(timeout=15_000)
        press(teacher, "Close")
        heading = teacher.page.locator("h1").inner_text()
        desk.close()
        says(ann, "Your class has ended")
        offers = ann.page.get_by_role("button", name="Join the next class").count()
        assert (who, heading.partition(" · ")[0], offers) == ("Preview", "7B", 0)
