"""Teach me in a notebook by keyboard, and on a served phone both ways up."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.test_phones import SETTLED, SIDEWAYS, UPRIGHT
from tests.browser.test_screen import outside
from tests.browser.visitor import PHONE, served, visit

pytestmark = pytest.mark.slow


def test_by_keyboard_from_the_rules_and_back_to_the_game(lab):
    player = lab.play("barbu", ["Ann", "Bo", "Cy", "Di"])
    player.press("Show Ann's cards").click("queens")
    steps = player.steps
    player.press("Rules").button("Teach me").press("Enter")
    for words in "fewest wins", "2 for each trick":
        expect(player.find(".tw-tutor")).to_contain_text(words)
        expect(player.button("Got it")).to_be_focused()
        assert serious_faults(player.page) == []
        player.page.keyboard.press("Enter")
    expect(player.find(".tw-advice")).to_contain_text("contract: ")
    expect(player.find("[data-hint]")).to_have_count(1)
    expect(player.find("[data-live]:focus")).to_have_count(1)
    player.menu().press("Back to my game")
    expect(player.button("Show Ann's cards")).to_be_visible()
    assert player.steps == steps


def test_a_phones_board_keeps_its_size(lab, tmp_path):
    def board_widths():
        for width, height in SIDEWAYS, UPRIGHT:
            player.page.set_viewport_size({"width": width, "height": height})
            player.page.wait_for_function(SETTLED, arg=height)
            assert outside(player) == []
            yield player.find(".tw-layers").bounding_box()["width"]

    with served(tmp_path, "--lobby") as (address, _), visit(lab, address, PHONE) as visitor:
        player, taught = visitor.table(), []
        player.find("[data-game=barbu]").click()
        player.button("Teach me").click()
        for words in "fewest wins", "2 for each trick":
            expect(player.find(".tw-tutor")).to_contain_text(words)
            taught += board_widths()
            player.press("Got it")
        expect(player.find(".tw-advice")).to_contain_text("contract: ")
        taught += board_widths()
        player.menu().press("Play a real game")
        expect(player.find(".tw-advice")).to_have_count(0)
        assert taught == pytest.approx(3 * [*board_widths()], abs=2)


def test_a_question_the_advice_and_past_scores_can_be_read_on_a_phone(lab, tmp_path):
    with served(tmp_path, "--lobby") as (address, _), visit(lab, address, PHONE) as visitor:
        player = visitor.table()
        player.find("[data-game=liars_poker]").click()
        player.press("Teach me").press("Resign")
        player.point(player.button("No"))
        player.press("No").press("Got it").press("Got it")
        advice = player.find(".tw-advice")
        expect(advice).to_contain_text(": ")
        assert advice.evaluate("node => node.scrollHeight - node.clientHeight") <= 1
        player.press("All games").find("[data-game=black_or_red]").click()
        player.root.get_by_label("Cards").first.fill("2")
        player.press("Play")
        while player.act():
            pass
        player.menu().root.get_by_label("Speed").select_option("slow")
        visitor.page.reload()
        expect(player.menu().root.get_by_label("Speed")).to_have_value("slow")
        visitor.page.keyboard.press("Escape")
        player.press("Another game").press("Records")
        expect(player.find(".tw-past")).to_contain_text("Bot 2: ")  # and not "Bot 2 1"
