"""For those with no mouse, or with a screen reader. Each game's own test runs axe-core too."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tools.screenshots import set_theme

PLAYS = "[data-next], .tw-cell, .tw-actions :is(.tw-primary, [data-move])"
ARROWS = "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"
EVERYTHING = """
sums = tw.experiment("Looks", tw.Dice(2), sum)
asked = [tw.question("Which?", "a", choices=["a", "b"]), tw.question("How many?", 1)]
display(sums, tw.pool(sums), *asked, tw.mystery_die(), tw.lobby(), tw.lobby())
table = tw.play("seven", 1, rounds=1, seed=1, odds=True, speed="instant")
table"""


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("ludo", {"players": 2, "horses": 1, "ring": 24, "seed": 4}),
        ("wolf_and_sheep", {"size": 6}),
        ("polignac", {"target": 1}),
        ("zanzibar", {"rounds": 1}),
    ],
)
def test_a_game_of_each_family_by_keyboard_alone(lab, game, options):
    player, keyboard, rng = lab.play(game, **options), lab.page.keyboard, random.Random(1)
    for _ in range(20):
        if not lab.page.evaluate("Boolean(document.activeElement.closest('.tw-root'))"):
            keyboard.press("Tab")
    for _ in range(2000):
        if player.wait().over:
            break
        plays = lab.page.evaluate(f"document.activeElement.matches({PLAYS!r})")
        keyboard.press("Enter" if plays and rng.random() < 0.8 else rng.choice(ARROWS))
    assert player.over


def test_the_keyboard_picks_dice_and_lets_them_go(lab):
    player = lab.play("yams", 1).press("Throw")
    player.key("die0").focus()
    for key in "Enter", "ArrowRight", "Space":
        lab.page.keyboard.press(key)
    expect(player.find("[data-picked]")).to_have_count(2)
    lab.page.keyboard.press("Escape")
    expect(player.find("[data-picked]")).to_have_count(0)


def test_axe_finds_nothing_serious_in_either_theme(lab):
    page = lab.run(EVERYTHING).page
    expect(page.locator(".tw-root")).to_have_count(8, timeout=60_000)
    for name in (
        "Once",
        "Add mine",
        "Show the exact answer",
        "b",
        "Throw",
        "Menu",
        "Resign",
        "Yes",
        "Review",
    ):
        page.locator(".tw-root").get_by_role("button", name=name, exact=True).first.click()
    page.locator("[data-game=goose]").last.click()
    page.locator(".tw-game").get_by_role("button", name="Rules").click()
    page.locator(".tw-root details").evaluate_all("all => all.forEach((n) => { n.open = true })")
    try:
        for theme in "Light", "Dark":
            set_theme(lab, theme)
            assert serious_faults(page) == []
    finally:
        set_theme(lab, "Light")
