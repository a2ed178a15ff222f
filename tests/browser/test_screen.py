"""The table on a phone, a tablet and a laptop: what fits, and what a finger can press."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.lab import server
from tests.browser.visitor import PHONE, served, visit

# Those of these parts that are on show, but not wholly inside the window and whatever scrolls.
OUTSIDE = """(root, selector) => {
    const frame = root.closest('.jp-WindowedPanel-outer')?.getBoundingClientRect();
    const [top, bottom] = [Math.max(0, frame?.top ?? 0), Math.min(innerHeight, frame?.bottom ?? 1e9)];
    return [...root.querySelectorAll(selector)].filter((node) => {
        const box = node.getBoundingClientRect();
        return box.height && (box.top < top - 1 || box.bottom > bottom + 1 || box.left < -1 || box.right > innerWidth + 1);
    }).map((node) => node.className);
}"""
ESSENTIALS = ".tw-status, .tw-layers, .tw-actions > *, .tw-race > *, .tw-tools, .tw-notice"
SPY = """() => {
    window.sounds = [];
    window.begin ??= AudioScheduledSourceNode.prototype.start;
    for (const kind of [OscillatorNode, AudioBufferSourceNode])
        kind.prototype.start = function () { sounds.push(kind.name); begin.call(this) };
}"""


def outside(player, selector=ESSENTIALS):
    return player.root.evaluate(OUTSIDE, selector)


def is_in_sight(player, selector):
    expect(player.find(selector).first).to_be_visible()
    return outside(player, selector) == []


@contextmanager
def sized(lab, width, height):
    usual = lab.page.viewport_size
    lab.page.set_viewport_size({"width": width, "height": height})
    try:
        yield
    finally:
        lab.page.set_viewport_size(usual)


@pytest.fixture(scope="module")
def lobby_address(tmp_path_factory):
    with served(tmp_path_factory.mktemp("lobby"), "--lobby") as (address, _):
        yield address


@pytest.mark.slow
def test_panels_and_refusals_open_in_sight_on_a_phone(lab, lobby_address):
    with visit(lab, lobby_address, PHONE) as visitor:
        player = visitor.table()
        player.find("[data-game=yams]").click()
        player.press("Play").press("Throw")
        for name, part in ("Rules", "drawer"), ("Scores", "drawer"), ("History", "drawer"):
            assert is_in_sight(player.press(name), f".tw-{part}")
            assert serious_faults(visitor.page) == []
            player.press("Close")
        assert is_in_sight(player.press("Hint"), ".tw-words")
        assert is_in_sight(player.press("Odds"), ".tw-odds") and outside(player) == []
        assert is_in_sight(player.press("Close").press("Resign"), ".tw-question:not(.tw-request)")
        assert is_in_sight(player.press("Yes").press("Review"), ".tw-review")
        assert outside(player) == []


@pytest.mark.slow
def test_a_finger_that_just_misses_is_helped(lab, lobby_address):
    with visit(lab, lobby_address, PHONE) as visitor:
        player = visitor.table()
        player.find("[data-game=halma]").click()
        player.press("Play").act("touch")
        boxes = [hit.bounding_box() for hit in player.find("[data-next] > .tw-hit").all()]
        highest = min(boxes, key=lambda box: box["y"])
        assert highest["height"] < 32
        before = player.text("log")
        miss = highest["x"] + highest["width"] / 2, highest["y"] - highest["height"] / 2
        visitor.page.mouse.click(*miss)
        assert player.text("notice") and player.text("log") == before
        visitor.page.touchscreen.tap(*miss)
        assert player.wait().text("notice") == ""
        assert player.text("log") != before or player.find("[data-picked]").count() == 2


@pytest.mark.slow
def test_the_lobby_remembers_names_and_house_rules(lab, lobby_address):
    with visit(lab, lobby_address) as visitor:
        player = visitor.table()
        field = player.root.get_by_label
        player.find("[data-game=goose]").click()
        field("Number of players").select_option("3")
        field("Name of player 1").fill("Оля")
        field("Who plays seat 3").select_option("strong")
        field("A throw past the finish").select_option(label="bounces back")
        player.press("Play")
        visitor.page.reload()
        visitor.table().press("All games").find("[data-game=goose]").click()
        expect(field("Who plays seat 3")).to_have_value("strong")
        expect(field("A throw past the finish").locator(":checked")).to_have_text("bounces back")
        player.press("All games").find("[data-game=yams]").click()
        assert player.press("Play").text("status") == "Оля: your throw."


@pytest.mark.slow
def test_the_start_page_on_a_phone(lab, tmp_path):
    with (
        server(tmp_path, ("-m", "tabletop_widgets", "box")) as (address, token),
        visit(lab, f"{address}/?token={token}", PHONE) as visitor,
    ):
        code = visitor.page.locator(".jp-CodeCell .cm-content")
        visitor.page.wait_for_selector("text=| Idle", state="attached")
        assert code.bounding_box()["width"] > 200
        code.tap()
        visitor.page.locator("[data-command='notebook:run-cell-and-select-next']").first.tap()
        player = visitor.table()
        player.find("[data-game=goose]").tap()
        player.press("Play").press("Full screen")
        assert "Player 1 throws" in player.press("Throw").press("History").text("history")


@pytest.mark.parametrize("size", [(1280, 800), (820, 1180), (1180, 820)])
@pytest.mark.parametrize("game", ["goose", "texas_holdem", "xi_yatzy"])
def test_it_fits_jupyterlab(lab, size, game):
    with sized(lab, *size):
        player = lab.play(game).wait()
        player.act()
        player.wait().root.scroll_into_view_if_needed()
        assert outside(player) == []
        assert player.find(".tw-layers").bounding_box()["width"] > 400
        assert is_in_sight(player.press("Rules"), ".tw-drawer")
        assert is_in_sight(player.press("Close").press("Odds"), ".tw-odds")


def test_only_a_few_tools_are_at_hand(lab):
    player = lab.play("draughts")
    names = player.find(".tw-tools button:visible").evaluate_all(
        "all => all.map((node) => node.ariaLabel ?? node.textContent)"
    )
    assert names == ["Hint", "Undo", "Rules", "Full screen", "Menu"]
    expect(player.menu().button("Resign")).to_be_visible()
    lab.page.keyboard.press("Escape")
    expect(player.button("Resign")).to_have_count(0)
    expect(player.button("Menu")).to_be_focused()


def test_the_log_shows_the_latest_turns_in_colour_and_the_history_on_request(lab):
    player = lab.play("goose", ["Ann", "Bo"], seed=2)
    for _ in range(6):
        player.press("Throw")
    colours = "all => all.map((node) => getComputedStyle(node).borderLeftColor)"
    pink, blue = "rgb(207, 52, 120)", "rgb(37, 99, 184)"
    assert player.find(".tw-log li").evaluate_all(colours) == [blue, pink, blue]
    assert player.press("History").find(".tw-history li").count() == 6


@pytest.mark.parametrize("has_api", [True, False])
def test_full_screen_and_back(lab, has_api):
    player = lab.play("goose", ["Ann", "Bo"])
    enabled = "value => { Object.defineProperty(document, 'fullscreenEnabled', {value, configurable: true}) }"
    lab.page.evaluate(enabled, has_api)
    player.press("Full screen")
    expect(player.button("Full screen")).to_have_attribute("aria-pressed", "true")
    assert player.root.bounding_box() == {"x": 0, "y": 0} | lab.page.viewport_size
    assert len(player.press("Throw").steps) == 1
    lab.page.keyboard.press("Escape")
    expect(player.button("Full screen")).to_have_attribute("aria-pressed", "false")
    assert player.root.bounding_box()["y"] > 0
    lab.page.evaluate("delete document.fullscreenEnabled")


def test_sound_is_off_until_it_is_asked_for(lab):
    player = lab.play("goose", ["Ann", "Bo"])
    lab.page.evaluate(SPY)
    player.press("Throw")
    assert lab.page.evaluate("sounds") == []
    player.menu().root.get_by_label("Sound").check()
    lab.page.evaluate(SPY)
    player.press("Throw")
    assert set(lab.page.evaluate("sounds.splice(0)")) == {"AudioBufferSourceNode"}
    player.press("Resign").press("Yes")
    assert set(lab.page.evaluate("sounds")) == {"OscillatorNode"}


def test_the_end_has_the_scores_rematch_and_review(lab):
    player = lab.play("crazy_eights", ["Ann", "Bo"], speed="slow", manual=True, cards=1)
    lab.python("for step in '3h | Qd', '5h', '3h': table.match.play(step)")
    expect(player.find(".tw-standings li")).to_have_text(["Ann0", "Bo1"])
    assert player.find(".tw-actions button").all_inner_texts() == ["Rematch", "Review"]


def test_a_raise_can_be_typed(lab):
    player = lab.play("texas_holdem").wait()
    box, steps = player.find(".tw-amount"), player.steps
    for wrong in "3", "201", "7.5", "":
        box.fill(wrong)
        box.press("Enter")
        assert player.text("notice") == "Give a whole number from 4 to 200."
    box.fill("37")
    expect(player.button("Raise to 37")).to_be_visible()
    box.press("Enter")
    assert player.wait().steps[len(steps)] == "raise 37"


def test_skipping_to_the_end(lab):
    cell = "table = tw.play('ludo', [tw.bot('random')] * 2, seed=1, speed='slow')\ntable"
    player = lab.run(cell)
    player.button("Skip to the end").click()
    expect(player.find(".tw-status")).to_contain_text("wins!", timeout=60_000)


@pytest.mark.parametrize(
    ("words", "titles"),
    [
        ("checkers", {"Draughts", "Halma", "One Against All"}),
        ("Solitaire", {"FreeCell", "Peg Solitaire"}),
        ("go fish", {"Family Circus"}),
    ],
)
def test_the_lobby_knows_other_names(lab, words, titles):
    player = lab.run("table = tw.lobby()\ntable")
    player.root.get_by_label("Search").fill(words)
    assert set(player.find(".tw-tile:visible strong").all_inner_texts()) == titles


def test_a_lobby_with_ones_own_game(lab):
    player = lab.run("from tests.own_games import Nim\ntable = tw.lobby(['goose', Nim])\ntable")
    player.find(".tw-tile").last.click()
    assert player.press("Play").press("3").steps[0] == "3"


def test_confetti_falls_on_a_win_and_is_gone(lab):
    player = lab.play("goose", ["Ann", "Bo"], speed="fast")
    lab.page.evaluate(
        """() => new MutationObserver(() => { window.pieces ||= document.querySelectorAll('.tw-confetti i').length })
            .observe(document.querySelector('.tw-stage'), {childList: true})"""
    )
    player.press("Resign").press("Yes")
    assert lab.page.evaluate("pieces") > 0
    expect(player.find(".tw-confetti")).to_have_count(0, timeout=30_000)
