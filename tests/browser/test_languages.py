"""Pages in Ukrainian and Russian."""

import pytest
from playwright.sync_api import expect

import tabletop_widgets as tw
from tests.browser.axe import serious_faults
from tests.browser.visitor import PHONE, served, turn_to, visit
from tests.i18n.pseudo import plain_english

pytestmark = pytest.mark.slow
LONG = {"timeout": 60_000}


def test_a_notebooks_table_changes_its_language_in_mid_game(lab):
    player = lab.play("goose").press("Throw")
    try:
        player.menu().root.get_by_label("Language").select_option("ru")
        expect(player.button("Бросить")).to_be_visible(**LONG)
        assert plain_english(player.press("Бросить").root.inner_text()) == set()
        assert serious_faults(lab.page) == []
        assert "throws" in lab.python("", "table.match.log()[0]")
        expect(lab.run("tw.question('Ψ?', 1)").button("Проверить")).to_be_visible(**LONG)
        assert lab.run("tw.question('Ψ?', 2, language='en')").button("Check").is_visible()
    finally:
        lab.page.evaluate("localStorage.removeItem('tabletop-widgets/language')")


def test_two_guests_at_one_table(lab):
    room = tw.host("goose", 2, ip="127.0.0.1", resume=False)
    try:
        with (
            visit(lab, room.url, PHONE | {"locale": "uk"}) as first,
            visit(lab, room.url, PHONE | {"locale": "de"}) as second,
        ):
            olya, ann = first.table().type("Ім’я", "Оля", "Приєднатися"), second.table()
            ann.type("Name", "Ann", "Join").root.get_by_label("Language").select_option("ru")
            expect(ann.root).to_contain_text("Гусёк", **LONG)
            room.start()
            olya.press("Кинути")
            for guest, code in (olya, "uk"), (ann, "ru"):
                line = room.match.log(language=code)[0]
                expect(guest.find(".tw-log")).to_contain_text(line, **LONG)
    finally:
        room.close()


def test_a_live_lesson_in_ukrainian(lab, tmp_path):
    with (
        served(tmp_path, "--lesson", "2", "--language", "uk") as (address, _),
        visit(lab, address, PHONE | {"locale": "uk"}) as student,
    ):
        student.page.get_by_role("button", name="Приєднатися").click()
        assert student.experiment().press("10 разів").figures("Ви")[-1] == "10"
        ear = student.question("вушка").type("Ваша відповідь", "одна шоста", "Перевірити")
        assert ear.find("[data-verdict=right]").is_visible() and "16,7%" in ear.text("feedback")
        sections = student.page.locator("main, section").all()
        text = "\n".join(turn_to(each).inner_text() for each in sections)
        assert plain_english(text.splitlines()) <= {"English", student.experiment().text("code")}
