"""No key that is pressed in a widget runs a command of the notebook."""

import string

import pytest

from tests.browser.visitor import Widget

pytestmark = pytest.mark.slow
KEYS = [
    *string.ascii_lowercase,
    *"0123456",
    *("d d", "i i", "0 0"),
    *("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Delete", "Escape"),
    *("Shift+M", "Shift+L", "Shift+Z", "Shift+ArrowDown", "Control+Shift+ArrowDown"),
    *("Shift+Enter", "Control+Enter", "Alt+Enter", "Enter", "Space"),
]
# Commands are recorded, not run, so that one cannot hide what another did.
SPY = """() => {
    window.ran = [];
    const commands = window.jupyterapp.commands;
    commands._executeKeyBinding = (binding) => ran.push(`${binding.keys}: ${binding.command}`);
}"""
IN_THE_MENU = ("select", "[type=checkbox]", ".tw-panel")
HOLDEM = "tw.play('texas_holdem', ['A', tw.bot()], seed=1)"
EXPERIMENT = "tw.experiment('Keys', tw.Dice(1))"


@pytest.fixture
def spied(lab):
    lab.page.evaluate(SPY)
    yield lab
    lab.page.evaluate("delete window.jupyterapp.commands._executeKeyBinding")


def commands_run_from(node):
    for keys in KEYS:
        # Enter may have taken it away, and then the focus must stay inside.
        node.evaluate_all("([node]) => node?.focus()")
        for key in keys.split():
            node.page.keyboard.press(key)
    return node.page.evaluate("ran.splice(0)")


def test_the_spy_hears_the_notebooks_own_keys(spied):
    spied.play("goose")
    spied.page.locator(".jp-Cell").first.focus()
    spied.page.keyboard.press("x")
    assert spied.page.evaluate("ran") == ["X: notebook:cut-cell"]


@pytest.mark.parametrize(
    ("cell", "selectors"),
    [
        (
            "tw.play('crazy_eights', 2, seed=1, speed='instant')",
            [".tw-seats", "[data-live]", ".tw-toolbar button"],
        ),
        (
            "tw.play('goose', ['A', 'B'], speed='instant')",
            ["[data-move]", *IN_THE_MENU],
        ),
        ("tw.play('piglet', 2, odds=True)", [".tw-odds"]),
        ("tw.play('yams', manual=True)", [".tw-actions input", ".tw-sheet"]),
        (HOLDEM, [".tw-slider"]),
        (HOLDEM, [".tw-amount"]),
        ("tw.lobby()", [".tw-search", ".tw-tiles", ".tw-tile"]),
        (EXPERIMENT, ["button", ".tw-figures", "summary", ".tw-result input"]),
        (f"tw.pool({EXPERIMENT})", ["textarea", "button"]),
        ("tw.question('Keys?', 'a', choices=['a', 'b'])", [".tw-choice"]),
    ],
)
def test_from_each_kind_of_element(spied, cell, selectors):
    player = spied.run(f"table = {cell}\ntable").wait()
    assert commands_run_from(player.root) == []
    for selector in selectors:
        if not player.find(selector).count() and selector in IN_THE_MENU:
            player.menu()
        assert player.find(selector).count(), selector
        assert (selector, commands_run_from(player.find(selector))) == (selector, [])


def test_when_the_focused_button_goes_or_is_disabled(spied):
    def nothing_runs(player):
        spied.page.keyboard.press("x")
        assert spied.page.evaluate("ran") == []
        assert player.root.evaluate("root => root.matches(':focus-within')")

    player = spied.play("goose", ["Ann", "Bo"])
    for name in "Throw", "Undo", "Resign", "No", "Resign", "Yes", "Rematch":
        nothing_runs(player.press(name))
    spied.page.mouse.click(*player.point(player.menu().button("Redo")))
    nothing_runs(player)
    player = spied.run("table = tw.lobby()\ntable")
    player.find("[data-game=goose]").click()
    for name in "Play", "All games":
        nothing_runs(player.press(name))
    spied.run("table = tw.experiment('Gone', tw.Dice(1))\ntable")
    nothing_runs(Widget(spied).press("Once").press("Undo"))
