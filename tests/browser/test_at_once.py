"""A press shows before Python answers, and a double tap makes one move."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_presses import long_window  # noqa: F401
from tests.browser.test_rooms import hosting, phone  # noqa: F401

# Python is slow to hear anything but a request for forecasts.
HOLD = """held, hear = [], table._receive
table._receive = lambda *a: hear(*a) if a[1]["type"] == "foresee" else held.append(a)"""
RELEASE = "del table._receive\nfor message in held: hear(*message)"
REFUSE = "held[0][1]['move'] = 'nonsense'\n" + RELEASE
LATER = """ms => {
    const now = performance.now() + ms;
    performance.now = () => now;
    Object.defineProperty(UIEvent.prototype, 'timeStamp', {get: () => now, configurable: true});
    window.tapped = new Promise(done => {
        addEventListener('click', () => done(), true);
        addEventListener('pointerdown', ({target}) => target.closest('.tw-slap') && done(), true);
    });
}"""
TUMBLING = """() => [...document.querySelectorAll('.tw-board [data-key]')]
    .filter(node => node.getAnimations({subtree: true})
        .some(a => a.effect.getTiming().iterations > 1))
    .map(node => node.dataset.key)"""


def place(player, key):
    return player.key(key).evaluate("node => node.style.transform.split(' rotate')[0]")


def expect_at(player, key, where):
    player.page.wait_for_function(
        "([node, where]) => node.style.transform.startsWith(where)",
        arg=[player.key(key).element_handle(), where],
    )


def press(player, *keys):
    for key in keys:
        player.page.mouse.click(*player.point(player.key(key)))


@pytest.fixture
def tap(lab):
    """Taps so many milliseconds after the last tap. The page's time stands still otherwise."""

    def tap(page, point, ms):
        page.evaluate(LATER, ms)
        page.touchscreen.tap(*point)
        page.evaluate("tapped")

    yield tap
    lab.page.evaluate("delete performance.now, delete UIEvent.prototype.timeStamp")


def test_a_piece_goes_at_once_and_comes_back_unless_python_agrees(lab):
    player = lab.play("draughts", ["Ann", "Bo"])
    start, end = place(player, "piece 31"), place(player, "26")
    for ending in REFUSE, "":  # the second time, Python never answers
        lab.python(HOLD)
        press(player, "piece 31", "26")
        expect_at(player, "piece 31", end)
        assert player.steps == []
        lab.python(ending)
        expect_at(player, "piece 31", start)
        expect(player.key("26")).to_have_count(1)


def test_a_card_goes_at_once_by_the_keyboard_and_stays(lab):
    player = lab.play("crazy_eights", 2)
    lab.python(HOLD)
    start = place(player, "Ts")
    player.key("Ts").press("Enter")
    lab.page.wait_for_function(
        "start => !document.querySelector('[data-key=Ts]').style.transform.startsWith(start)",
        arg=start,
    )
    foreseen = place(player, "Ts")
    lab.python("table.speed = 'slow'\n" + RELEASE)
    expect(player.find(".tw-status")).to_contain_text("is playing")
    assert place(player, "Ts") == foreseen


def test_dice_tumble_until_they_are_thrown_unless_motion_is_reduced(lab):
    player = lab.play("yams", ["Ann"], speed="fast")
    lab.python(HOLD)
    player.button("Throw").click()
    assert lab.page.evaluate(TUMBLING) == [f"die{n}" for n in range(5)]
    lab.python(RELEASE)
    assert player.wait().page.evaluate(TUMBLING) == []
    lab.python(HOLD)
    player.key("die0").press("Enter")
    player.button("Throw 4 dice again").click()
    lab.page.wait_for_function(f"({TUMBLING})().join() === 'die1,die2,die3,die4'")
    lab.python(RELEASE)
    assert player.wait().page.evaluate(TUMBLING) == []

    lab.page.emulate_media(reduced_motion="reduce")
    try:
        player = lab.play("goose", speed="fast")
        lab.python(HOLD)
        player.button("Throw").click()
        expect(player.key("die0").locator(".tw-art")).to_have_css("opacity", "0.5")
        assert lab.page.evaluate(TUMBLING) == []
    finally:
        lab.page.emulate_media(reduced_motion="null")


def test_a_second_tap_only_ever_repeats_the_first(lab, tap):
    def tap_twice(player, gap):
        # The offer to resume another test's game would go at the first tap, and Throw would move.
        lab.python("table._table.keep(); table._table.revise(table._client)")
        expect(player.find(".tw-earlier > div")).to_have_count(0)
        point = player.point(player.button("Throw"))
        for ms in 0, gap:
            tap(lab.page, point, ms)
            player.wait()
        return point

    player = lab.play("marathon", ["Ann", "Bo"])
    point = tap_twice(player, 470)
    assert len(player.steps) == 1
    tap(lab.page, point, 100)
    assert player.wait().steps[1:] == ["stay"]

    player = lab.play("marathon", ["Ann", "Bo"])
    point = tap_twice(player, 150)
    lab.page.evaluate("const busy = performance.now() + 900; performance.now = () => busy; 0")
    lab.page.touchscreen.tap(*point)  # made at once, but a slow phone gets to it late
    assert len(player.wait().steps) == 1

    for game, gap, moves in ("piglet", 150, 1), ("piglet", 350, 2), ("goose", 350, 1):
        player = lab.play(game, ["Ann", "Bo"])
        tap_twice(player, gap)
        assert len(player.steps) == moves, (game, gap)


def test_a_double_enter_does_not_throw_for_the_next_player(lab, tap):
    player = lab.play("goose", ["Ann", "Bo"])
    player.button("Throw").focus()
    for ms, moves in (0, 1), (200, 1), (400, 2):
        lab.page.evaluate(LATER, ms)
        lab.page.keyboard.press("Enter")
        assert len(player.wait().steps) == moves


def test_the_later_tap_to_turn_the_cards_is_no_slap(lab, phone, tap, long_window):  # noqa: F811
    lab.python("reflex.WINDOW = 60_000")
    host, url = hosting(lab, "'corsican_war', speed='instant'")
    ann, bo = phone(url, "Ann"), phone(url, "Bo")
    host.press("Start")
    turn, pile = map(bo.point, (bo.button("Turn the cards"), bo.find("[data-live]").first))
    bo.page.evaluate(LATER, 0)
    ann.press("Turn the cards")
    slap = bo.point(bo.find(".tw-slap:enabled"))
    for point, ms, pressed in (turn, 200, "false"), (pile, 200, "false"), (slap, 200, "true"):
        tap(bo.page, point, ms)
        assert bo.find(".tw-slap").get_attribute("aria-pressed") == pressed
