"""A sampler's chances follow a drag, a tap and the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults

pytestmark = pytest.mark.slow


def test_the_chances_move_by_pointer_and_by_keyboard(lab):
    sampler = lab.run("table = tw.sampler(tw.d(2), 4, title='Moved', confidence=0.95)\ntable")
    page, column = lab.page, sampler.find(".tw-chances > div").first

    def has_chance(percent):
        expect(column).to_have_text(f"{percent}%")
        sampler.find(".tw-sampler:not([data-waiting] *)").wait_for()
        assert lab.python("", "float(table.population[1])") == percent / 100

    column.scroll_into_view_if_needed()
    box = column.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 4)
    expect(sampler.find(".tw-chances span")).to_have_text(["75%", "25%"])
    page.mouse.up()
    has_chance(75)
    column.click(position={"x": 20, "y": box["height"] * 0.75})
    has_chance(25)
    finger = page.context.new_cdp_session(page)
    for kind, down in ("touchStart", 0.75), ("touchMove", 0.6), ("touchMove", 0.4), ("touchEnd", 0):
        point = {"x": box["x"] + 20, "y": box["y"] + box["height"] * down}
        finger.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point] if down else []}
        )
    has_chance(60)
    for _ in range(3):
        sampler.root.get_by_role("slider", name="The chance of 1").press("ArrowUp")
    has_chance(63)
    size = sampler.root.get_by_role("spinbutton")
    size.fill("7"), size.press("Enter")
    sampler.wait()
    assert lab.python("", "table.size") == 7
    sampler.button("1,000 samples").click()
    expect(sampler.find(".tw-feedback")).to_contain_text("of 1,000")
    sampler.find("summary").click()
    expect(sampler.find("details tbody tr").first).to_contain_text("63.0%37.0%")
    assert not serious_faults(page)


def test_crowded_bins_are_marked_at_their_edges(lab):
    experiment = lab.run("tw.experiment('Crowded', tw.d(200) + 99, bins=[*range(100, 301, 20)])")
    edges = [str(edge) for edge in range(100, 300, 20)]
    expect(experiment.find(".tw-apparatus .tw-labels span")).to_have_text(edges)


def test_an_empty_sampler_says_what_to_do_and_a_tick_does_not_wait_for_python(lab):
    sampler = lab.run("table = tw.sampler(tw.experiment('None yet', tw.d(100)))\ntable")
    is_ticked = "async box => (box.click(), await new Promise(go => setTimeout(go)), box.checked)"
    assert sampler.root.get_by_label("Normal curve").evaluate(is_ticked)
    expect(sampler.root).to_contain_text("Go back to the experiment")
    expect(sampler.find(".tw-chances, .tw-distribution")).to_have_count(0)
