"""Trials that move, on a phone in a live class."""

from contextlib import closing

import pytest

import tabletop_widgets as tw
from tests.browser.axe import serious_faults
from tests.browser.test_live_class import join
from tests.browser.test_rooms import expect
from tests.browser.visitor import PHONE, visit

pytestmark = pytest.mark.slow
LESSON = """
```experiment
Heads
coins: 8
device: galton
long run: mean
```
```experiment
Spin
outcomes: red x 3, blue, green, lose a turn
device: spinner
```
"""
# Notes the column in which each result ends its flight.
WATCH = """root => {
    window.landings = [];
    new MutationObserver(changes => {
        for (const token of changes.flatMap(change => [...change.addedNodes])) {
            if (!token.matches?.(".tw-token")) continue;
            const end = token.getAnimations()[0].effect.getKeyframes().at(-1).translate;
            const x = parseFloat(end) + token.parentElement.getBoundingClientRect().x;
            const columns = [...root.querySelectorAll(".tw-column")];
            landings.push(columns.findIndex(each => each.getBoundingClientRect().right > x));
        }
    }).observe(root, { childList: true, subtree: true });
    // A bar that begins to ease again at each landing of a stream hardly grows.
    window.lags = 0;
    root.addEventListener("transitionrun", ({ target }) => {
        const isStream = root.querySelectorAll(".tw-token").length > 1;
        lags += isStream && target.matches(".tw-bar") && target.getAnimations().length;
    });
}"""


def test_each_result_lands_in_its_column_and_no_press_is_lost(_lab, tmp_path):
    (path := tmp_path / "mine.md").write_text(LESSON)
    room = tw.host(lesson=path, ip="127.0.0.1", resume=False)
    with closing(room), visit(_lab, "about:blank", PHONE) as ann:
        room.start()
        page, heads = join(ann, room.url, "Ann").page, ann.experiment("Heads")
        page.emulate_media(reduced_motion="no-preference")
        legend = heads.find(".tw-legend")
        heads.root.evaluate(WATCH)
        heads.press("10 times")
        expect(legend).to_contain_text("10 trials")
        landings = page.evaluate("landings")
        assert heads.figures("You") == [*(str(landings.count(n)) for n in range(9)), "10"]
        assert page.evaluate("lags") == 0

        heads.button("1,000 times").evaluate("button => { for (let n = 6; n--; ) button.click() }")
        expect(legend).to_contain_text("6,010 trials")
        expect(page.locator(".tw-token")).to_have_count(0)
        heads.press("1,000 times").press("Undo")
        expect(legend).to_contain_text("6,010 trials")

        page.emulate_media(reduced_motion="reduce")
        page.evaluate("landings = []")
        heads.press("Once")
        expect(legend).to_contain_text("6,011 trials")
        assert page.evaluate("landings") == []

        heads.root.get_by_label("Follow").select_option(label="The share of 4")
        expect(heads.root.get_by_role("row").last).to_contain_text("%")
        line = heads.find("polyline").get_attribute("points")
        assert len(line.split()) > 100 and heads.find(".tw-limit").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert serious_faults(page) == []
        page.reload()
        expect(ann.experiment("Heads").find("polyline")).to_have_attribute("points", line)
