"""What a person is in the middle of, on a class's page, survives the frames that others cause."""

from contextlib import closing

import pytest

import tabletop_widgets as tw
from tests.browser.test_live_class import join
from tests.browser.test_rooms import expect
from tests.browser.visitor import PHONE, turn_to, visit
from tests.session.test_live_class import EXAMPLE

pytestmark = pytest.mark.slow


def test_typing_a_drawer_the_focus_and_a_click_outlast_a_frame(_lab):
    with (
        closing(tw.host(lesson=EXAMPLE, ip="127.0.0.1")) as room,
        visit(_lab, room.teacher_url) as teacher,
        visit(_lab, "about:blank", PHONE) as ann,
    ):
        room.start()
        coins = join(ann, room.url, "Ann").experiment().press("10 times")
        pool = teacher.pool().open("Add result codes")
        box = pool.root.get_by_label("Paste the result codes")
        box.fill("half a co")
        coins.press("Once")
        expect(pool.find(".tw-legend")).to_contain_text("11 trials")
        expect(box).to_be_focused()
        expect(box).to_have_value("half a co")

        turn_to(teacher.page.locator(".tw-roster")).get_by_role("button", name="Ann").click()
        remove = teacher.page.get_by_role("button", name="Remove Ann")
        remove.hover()
        teacher.page.mouse.down()
        ann.question("Which result").press("One head")
        expect(teacher.page.locator(".tw-work")).to_contain_text("One head")
        teacher.page.mouse.up()
        expect(ann.page.locator(".tw-banner")).to_contain_text("removed")
