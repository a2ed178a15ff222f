"""An experiment's device, and its long run."""

import json
import re
import statistics
from itertools import accumulate

import numpy as np
import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.scripts import ScriptError
from tabletop_widgets.teaching.lessons import paper
from tests.teaching.test_lesson_blocks import lesson, notebook_names  # noqa: F401
from tests.widgets.page import Page

BAG = {"red": 3, "blue": 1}


def words(svg):
    return re.findall(r">([^<]+)</text>", svg)


@pytest.mark.parametrize(
    ("source", "outcome", "kind", "pieces"),
    [
        (tw.Dice(2), sum, "dice", 2),
        (tw.Dice(100, 20), max, "dice", 12),
        (tw.d(6), None, "dice", 1),
        (tw.Dice(3, "HT"), lambda coins: coins.count("H"), "coins", 3),
        (["heads", "tails"], None, "coins", 1),
        (tw.Draw(tw.poker.PACK, 2), len, "cards", 2),
        (BAG, None, "bag", 1),
        (tw.Draw("rrb", 2), None, "bag", 2),
        (lambda rng: rng.random(), None, "none", 1),
    ],
)
def test_the_device_suits_the_source(source, outcome, kind, pieces):
    page = Page(tw.experiment("A", source, outcome))
    page.send("run", count=1)
    assert (page.frame["device"]["kind"], len(page.frame["device"]["pieces"])) == (kind, pieces)


def test_the_dice_on_show_gave_the_result_that_travels():
    page = Page(tw.experiment("A", tw.Dice(2), sum))
    for _ in range(20):
        page.send("again")
        page.send("run", count=10)
        stream, pips = page.frame["last"]["stream"], "".join(page.frame["device"]["pieces"])
        assert [stream.count(n) for n in range(11)] == page.frame["series"][0]["counts"]
        assert pips.count("<circle") == stream[-1] + 2


def test_no_picture_shows_the_chances_unless_its_author_asks():
    def device(source, **options):
        return Page(tw.experiment("A", source, **options)).frame["device"]

    assert device(BAG) == device({"red": 1, "blue": 9})
    assert device({n: n for n in range(1, 7)}) == device(tw.d(6))
    assert sorted(words(device(BAG, device="urn")["stand"])) == ["B", "R", "R", "R"]


def test_a_spinners_arrow_stops_in_the_sector_that_came_up():
    page = Page(tw.experiment("A", BAG, device="spinner"))
    for seed in range(40):
        page.table.run(1, seed)
        assert (page.frame["device"]["angle"] < 270) == ("red" in page.frame["last"]["words"])


def test_text_stays_text_on_a_device():
    for device in None, "urn", "spinner":
        page = Page(tw.experiment("A", ["<b>", "<i>"], device=device))
        page.send("run", count=1)
        assert not re.search("<[bi]>", json.dumps(page.frame["device"]))


def test_a_galton_board_has_a_column_for_each_count():
    page = Page(tw.experiment("A", tw.binomial(20, 1 / 6), device="galton"))
    assert (page.frame["device"]["size"], len(page.frame["columns"])) == (20, 21)


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        ([0, 1, 2], {"device": "galton"}, "independent tries"),
        (tw.binomial(21, 0.5), {"device": "galton"}, "up to 20"),
        (range(25), {"device": "spinner"}, "2 to 24"),
        ({"a": 0.5, "b": 0.5}, {"device": "urn"}, "whole counts"),
        (BAG, {"device": "wheel"}, "spinner"),
        (BAG, {"long_run": "mean"}, "not an outcome"),
    ],
)
def test_refusals(source, options, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.experiment("A", source, **options)


def die(**options):
    return Page(tw.experiment("A die", tw.Dice(1), **options))


def line(page):
    return page.frame["long_run"]["line"]


def test_the_long_run_follows_the_trials_in_their_order():
    throws, page = [6, 1, 6, 2, 3] * 60, die(long_run=6)
    for start in range(0, 300, 20):
        page.send("real", text=" ".join(map(str, throws[start : start + 20])))
    sixes = list(accumulate(throw == 6 for throw in throws))
    assert [n for n, _ in line(page)][:20] == list(range(1, 21)) and line(page)[-1] == [300, 0.4]
    assert all(share == pytest.approx(sixes[n - 1] / n) for n, share in line(page))
    page.send("follow", column=-1)
    assert all(mean == pytest.approx(statistics.mean(throws[:n])) for n, mean in line(page))
    assert page.send("follow", column=6)["failed"]


def test_the_long_run_is_small_and_survives_a_reload_and_undo():
    page, reloaded = die(), die()
    page.table.run(1000, seed=1)
    before = line(page)
    assert (
        max(abs(share - 1 / 6) for n, share in before if n > 200) < 0.06
    )  # not run in sorted order
    page.table.run(300_000, seed=2)
    assert len(page.frame["record"]) < 8000
    reloaded.send("keep", record=page.frame["record"])
    assert line(reloaded) == line(page)
    page.send("again")
    assert line(page) == []
    page.send("undo")
    page.send("undo")
    assert line(page) == before


@pytest.mark.parametrize("steps", [None, [[1, 1]], [[0] * 7], [[6, 0, 0, 0, 0, 0, 1]] * 2, [[]]])
def test_a_record_with_no_long_run_or_a_wrong_one_begins_from_its_tally(steps):
    page, reloaded = die(), die()
    page.send("real", text="1 2 2 2")
    record = {"version": 1, "serial": 1, "code": page.table.code}
    reloaded.send("keep", record=json.dumps(record | ({"long_run": steps} if steps else {})))
    assert line(reloaded) == [[4, 0.25]]


def test_the_exact_line_waits_for_the_answer():
    page, mystery = die(long_run="mean"), Page(tw.mystery_die(long_run=6))
    assert page.frame["long_run"]["exact"] is mystery.frame["long_run"]["exact"] is None
    page.send("reveal", shown=True)
    mystery.send("verdict", text="It is fair")
    assert page.frame["long_run"]["exact"] == 3.5
    assert mystery.frame["long_run"]["exact"] == float(mystery.table.exact[6])
    page.table.block.teachers_release = lambda: "kept"
    page.send("follow", column=0)
    assert page.frame["long_run"]["exact"] is None


def test_a_lesson_needs_no_python(lesson):  # noqa: F811
    mine = lesson(
        "```experiment | Heads | coins: 4 | device: Galton board | long run: 2 | ``` | "
        "```experiment | Mean | dice: 4 | tally: mean | bins: 1, 3.5, 6 | long run: mean | ``` | "
        "```experiment | Prize | outcomes: 0.50 x 3, 2.5 | mean: yes | device: spinner | ```"
    )
    names, _ = notebook_names(mine)
    heads, mean, prize = (Page(names[f"experiment_{n}"]) for n in (1, 2, 3))
    assert (heads.frame["device"]["kind"], heads.frame["long_run"]["column"]) == ("galton", 2)
    assert (mean.frame["columns"], mean.frame["long_run"]["column"]) == (["1–3.5", "3.5–6"], -1)
    assert prize.table.exact.mean == 1
    board, _, _, spinner = re.findall("<svg.*?</svg>", paper.page(mine))
    assert (board.count("<circle"), words(spinner)) == (1 + 10, ["0.5", "2.5"])
    with pytest.raises(ScriptError, match=r"line 4.*bins is a number"):
        lesson("```experiment | A | dice: 1 | bins: lots | ```")


@pytest.mark.parametrize(
    ("follows", "exact", "sd"), [("mean", 3.5, (35 / 12) ** 0.5), ("6", 100 / 6, 100 * 5**0.5 / 6)]
)
def test_on_paper_the_long_run_closes_on_the_exact_value(lesson, follows, exact, sd):  # noqa: F811
    mine = lesson(f"```experiment | A | dice: 1 | long run: {follows} | ```")
    sheet, key = (re.search("<svg.*?</svg>", paper.page(mine, k))[0] for k in (False, True))
    labels = re.findall(r'<rect[^>]* y="([\d.]+)"[^>]*><text[^>]*>([\d.]+)', key)
    heights, values = np.array(labels, float).T
    read = np.poly1d(np.polyfit(heights, values, 1))
    end, limit = re.findall(r'([\d.]+)(?:H\d+)?"', " ".join(re.findall(r' d="[^"]*"', key)))
    assert read(float(limit)) == pytest.approx(exact, rel=0.01)
    assert abs(read(float(end)) - exact) < 3 * sd / 1000**0.5
    assert sheet.count("<path") == 1


def test_a_worksheet_does_not_draw_a_mystery_dies_long_run(lesson):  # noqa: F811
    mine = lesson("```experiment | A | mystery: yes | long run: 6 | ```")
    assert ["<svg" in paper.page(mine, is_key) for is_key in (False, True)] == [False, True]
