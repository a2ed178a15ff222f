"""Our widgets in ipywidgets' boxes, in JupyterLab, and the guide's dashboard."""

import nbformat

from tests.browser.lab import ROOT, Player
from tests.browser.test_rooms import expect

EVERY_KIND = """
import ipywidgets as w
from IPython.display import clear_output
die = tw.experiment("A die in a box", tw.Dice(1))
room, live = tw.host("goose", ip="127.0.0.1"), tw.host(lesson=2, ip="127.0.0.1", resume=False)
question, game = tw.question("A six?", 1 / 6), tw.play("goose")
ours = [game, tw.lobby(["goose"]), room, live, die, tw.pool(die), question]
def captured(widget):
    with (output := w.Output()):
        display(widget)
    return output
boxes = [
    lambda each: w.HBox([w.IntSlider(), each]),
    lambda each: w.HBox([w.VBox([each]), w.Button()]),
    lambda each: w.VBox([each], layout={"align_items": "center"}),
    lambda each: w.GridBox([each, w.Button()], layout={"grid_template_columns": "auto auto"}),
    lambda each: w.HBox([captured(each)]),
    lambda each: w.Tab([each]),
    lambda each: w.Accordion([each], selected_index=0),
    lambda each: w.interact(lambda n: each, n=(1, 2)).widget,
]
table = w.VBox([box(each) for box in boxes for each in (ours if box is boxes[0] else [game, die])])
clear_output()
table
"""
SIZES = """() => [...document.querySelectorAll(".tw-root")].map((root) => {
    const [own, host] = [root, root.parentElement].map((node) => node.getBoundingClientRect());
    const cell = root.closest(".jp-Cell").getBoundingClientRect();
    return {width: own.width, height: own.height, host: host.height, fits: own.right <= cell.right};
})"""


def test_every_widget_takes_room_in_a_box_and_obeys_its_layout(lab):
    lab.run(EVERY_KIND)
    expect(lab.page.locator(".tw-root[data-revision]")).to_have_count(7 + 7 * 2)
    assert [s for s in lab.page.evaluate(SIZES) if s["width"] < 500 or not s["fits"]] == []

    lab.python("for each in ours: each.layout.width, each.layout.height = '380px', '420px'")
    lab.page.wait_for_function(f"({SIZES})().every((s) => s.width == 380 && s.host == 420)")
    lab.page.wait_for_function(f"({SIZES})()[0].height <= 420")  # a table shrinks

    lab.python("for _ in range(3000): die.run(1)")
    expect(Player(lab, 4).root).to_contain_text("3,000 trials")
    lab.python("room.close(), live.close()")


def test_the_guides_dashboard_follows_its_slider_and_the_play(lab):
    cells = nbformat.read(ROOT / "notebooks/guide/dashboard.ipynb", 4).cells
    player = lab.run("\n".join([c.source for c in cells if c.cell_type == "code"][:2]))
    chart = lab.page.locator(".widget-output img")
    before = chart.get_attribute("src")
    player.press("Throw")
    expect(chart).not_to_have_attribute("src", before)
    expect(chart).to_have_count(1)
    lab.page.locator(".noUi-handle").press("ArrowLeft")
    expect(player.root).to_contain_text("at the start")
    assert lab.python("", "[table.match.game.squares, table.match.steps]") == [62, []]
    lab.run("table = tw.question('Does this show, while a box holds a closed table?', 1)\ntable")
    lab.reload()
