"""Experiments on any numbers."""

import base64
import json
import math
import random
import re
import statistics
import sys
from fractions import Fraction
from itertools import pairwise

import pytest
from scipy import stats

import tabletop_widgets as tw
from tabletop_widgets.session.blocks import Workspace
from tabletop_widgets.site.frozen import frozen, thawed
from tabletop_widgets.teaching.experiments.bins import Bins
from tests.widgets.page import Page

SOURCES = {
    "faces": (tw.Dice(3, [0.1, 0.2, 0.3]), sum),
    "ten": (tw.Dice(10), statistics.mean),
    "thirty": (tw.Dice(30), lambda dice: sum(dice) / 30),
    "wide": (lambda rng: rng.randint(1, 5000),),
    "few": (lambda rng: rng.choice([0.5, 1.0]),),
    "gauss": (lambda rng: rng.gauss(0, 1),),
    "tiny": (lambda rng: rng.random() * 1e-7,),
    "cauchy": (stats.cauchy(),),
    "poisson": (stats.poisson(40),),
    "ratio": (tw.d(20) / tw.d(20),),
}
# What the last release wrote for 12 trials, and the mean of its tally.
RELEASED = {
    "faces": ("TW1-MQAJP-WFDWX-V0000-0040G-80G30-0602S-7RFQ7-G", 6.9 / 12),
    "ten": ("TW1-4R6HH-YEPZ7-Y0001-2040G-801C0-41020-2A040-4W0ED-89AD2", 39.9 / 12),
    "few": ("TW1-ZZ60X-EM7Y3-HG000-00R33-F5DEH-0", 0.75),
    "wide": (
        "TW1-QJMQ3-0S2X2-PG006-R040G-1CG80-40DM4-0102Y-1W080-NRQG2-0487G-0G1P1-W040D-CH810-2Q4M0-"
        "80XS5-G2058-9M0G1-H2D06-4E69Z-A",
        38406 / 12,
    ),
}
if sys.version_info >= (3, 12):  # whose `sum` rounds floats otherwise, and so did the release
    RELEASED["faces"] = "TW1-R9MGK-P936H-B0000-2040G-80830-40YB1-RW1W", 7.7 / 12


def page_for(name, **options):
    return Page(tw.experiment("Old", *SOURCES[name], **options))


def counts(page):
    return page.frame["series"][0]["counts"]


def test_sums_of_floats_that_differ_by_rounding_share_a_column():
    page = page_for("faces", mean=True)
    assert page.frame["columns"] == [f"0.{n}" for n in range(3, 10)]
    assert page.table.exact[0.6] == Fraction(7, 27)
    page.send("real", text="0.6; 0,60 3/5, 0.3")
    assert page.table.tally == {0.3: 1, 0.6: 3}
    assert page.frame["series"][0]["mean"] == pytest.approx(0.525)
    assert page.send("real", text="0.65")["failed"]


def test_the_mean_of_ten_dice_keeps_its_numbers_under_its_bins():
    page = page_for("ten", bins=20, mean=True)
    assert 15 <= len(page.frame["columns"]) <= 20
    assert page.table.exact[3.5] == Fraction(4395456, 6**10)  # OEIS A018901
    page.send("real", text="3.4 3.5 6 1+1+1+1+1+1+1+1+1+2")
    assert page.table.tally == {1.1: 1, 3.4: 1, 3.5: 1, 6: 1}
    assert dict(zip(page.frame["columns"], counts(page)))["3.4–3.6"] == 2
    assert page.frame["series"][0]["mean"] == pytest.approx(3.5)


@pytest.mark.parametrize("curve", [stats.norm(170, 8), stats.Normal(mu=170, sigma=8)])
def test_a_continuous_distribution_has_exact_bins(curve):
    page = Page(tw.experiment("Height", curve, bins=[162, 170, 178], mean=True))
    page.send("reveal", shown=True)
    assert page.frame["columns"] == ["<162", "162–170", "170–178", "178+"]
    shares = [0.158655, 0.341345, 0.341345, 0.158655]
    assert page.frame["exact"]["shares"] == pytest.approx(shares, abs=1e-6)
    assert (page.frame["exact"]["mean"], page.frame["estimated"]) == (170, False)
    page.table.run(10_000, seed=1)
    assert stats.chisquare(counts(page), [10_000 * share for share in shares]).pvalue > 0.01
    assert page.frame["series"][0]["mean"] == pytest.approx(170, abs=0.25)


def test_a_binned_trial_tells_its_own_number_on_a_site_too():
    page = Page(tw.experiment("A", tw.Dice(30), lambda dice: sum(dice) / 8))
    on_site = thawed(frozen(page.table.block, []), Workspace(), [])
    last = on_site.trial.once(random.Random(1))
    assert (len(last.pieces), last.number) == (30, sum(last.pieces) / 8)
    page = Page(tw.experiment("A", [n + 0.5 for n in range(99)], lambda x: x + 100))
    page.send("run", count=1)
    assert re.fullmatch(r"That gave: 1\d\d\.5", page.frame["last"]["words"])


def test_measurements_are_typed_into_their_bins():
    page = Page(tw.experiment("Wait", stats.expon(), bins=[0, 0.3, 1]))
    page.send("real", text="0 0,25 0.3, 0.99; 1 1e3")
    assert page.table.tally == {"0–0.3": 2, "0.3–1": 2, "1+": 2}
    assert page.send("real", text="-1")["failed"] and page.send("real", text="nan")["failed"]


def test_whole_numbers_take_bins_and_keep_their_codes():
    plain, binned = (
        Page(tw.experiment("Sum", tw.Dice(2), sum, bins=b)) for b in (None, [2, 5, 10, 12])
    )
    plain.send("real", text="2 4 5 12")
    binned.send("code", text=plain.table.code)
    assert (binned.frame["columns"], counts(binned)) == (["2–4", "5–9", "10+"], [2, 1, 1])


@pytest.mark.parametrize("name", SOURCES)
def test_results_reach_a_pool_by_code_by_file_and_from_a_site(name):
    page, pool = page_for(name), Page(tw.pool(page_for(name).table))
    page.table.run(2000, seed=1)
    assert sum(counts(page)) == 2000 and len(counts(page)) <= 20
    assert max(counts(page)) < 1200 and len(page.table.code) < 200
    pool.send("paste", text=page.table.code)
    assert pool.table.tally == page.table.tally
    for kind in "csv", "xlsx":
        file = base64.b64decode(pool.send(kind)["file"]["base64"])
        other = Page(tw.pool(page.table))
        other.send("file", [file], name=f"class.{kind}")
        other.send("add")
        assert other.table.tally == page.table.tally
    other = Page(tw.pool(page.table))
    other.send("keep", record=pool.frame["record"])
    assert other.table.tally == page.table.tally
    data = json.loads(json.dumps(frozen(page.table.block, []), allow_nan=False))
    on_site = thawed(data, Workspace(), [])
    on_site.add_run(*on_site.trial.run(50, random.Random(1)))
    assert on_site.trial.columns == page.frame["columns"]
    assert not page.send("code", text=on_site.code).get("failed")
    assert page.table.tally == on_site.tally


@pytest.mark.parametrize("heading", ["Height", "Height, cm", "Result"])
@pytest.mark.parametrize(
    "cells", ["152,5 160,2 171 169,8", "152.5 160.2 171 169.8", "152 160 171 169"]
)
def test_one_column_of_measurements_is_read(heading, cells):
    pool = Page(tw.pool(tw.experiment("Height", stats.norm(170, 8), bins=[160, 170, 180])))
    pool.send("file", ["\r\n".join([heading, *cells.split(), ""]).encode()], name="7B.csv")
    pool.send("add")
    assert list(pool.table.tally.values()) == [1, 2, 1]


def test_a_sheet_of_measurements_or_of_bins_is_read():
    pool = Page(tw.pool(tw.experiment("Height", stats.norm(170, 8), bins=[160, 170, 180])))
    sheets = (
        "name,throw 1,throw 2,throw 3\nAnn,171.5,159,170\nBo,165.2,181,169.9",
        "name,<160,160-170,170 to 180,180+\nCy,1,2,3,4\nDi,2,0,1,0",
    )
    for sheet in sheets:
        pool.send("file", [sheet.encode()], name="class.csv")
    pool.send("add")
    assert counts(pool) == [4, 4, 6, 5]


@pytest.mark.parametrize("name", RELEASED)
def test_released_codes_still_open(name):
    code, mean = RELEASED[name]
    (page := page_for(name, mean=True)).send("code", text=code)
    (series,) = page.frame["series"]
    tolerance = 0.02 if page.frame["binned"] else 1e-9
    assert (series["trials"], series["mean"]) == (12, pytest.approx(mean, rel=tolerance))


def test_a_released_pool_takes_the_new_names():
    pool = Page(tw.pool(page_for("faces").table))
    students = [["0a0b0c0d", "Ann", [["0.6", 1], ["0.6000000000000001", 2]]]]
    pool.send(
        "keep",
        record=json.dumps({"version": 1, "serial": 1, "students": students, "simulated": []}),
    )
    assert pool.table.tally == {0.6: 3}


def test_other_bins_are_another_experiment():
    (page := page_for("gauss", bins=8)).table.run(5)
    assert "another experiment" in page_for("gauss").send("code", text=page.table.code)["notice"]


def test_bins_cover_their_range_and_share_a_lattice_evenly():
    rng = random.Random(1)
    for _ in range(300):
        step = Fraction(rng.randint(1, 9), rng.choice([1, 7, 10, 30, 1000]))
        low, most = step * rng.randint(-99, 99) + rng.choice([0, step / 2]), rng.randint(2, 60)
        points = [float(low + n * step) for n in range(rng.randint(1, 10 * most))]
        even, plain = (Bins.between(points[0], points[-1], most, s) for s in (step, None))
        for bins in even, plain:
            assert len(set(bins.labels)) == len(bins) <= most
            assert bins.edges[0] - 1e-9 <= points[0] <= points[-1] <= bins.edges[-1] + 1e-9
            assert all(math.isfinite(b - a) and a < b for a, b in pairwise(bins.edges))
        places = list(map(even.place, points))
        assert len({places.count(n) for n in range(1, len(even) - 1)}) <= 1


@pytest.mark.parametrize("bins", [0, 1, True, 61, 2.5, "20", [1], [2, 1, 3], [0, 1, math.inf]])
def test_bad_bins_are_refused(bins):
    with pytest.raises(tw.TabletopError, match="bins is a number"):
        tw.experiment("A", tw.Dice(1), bins=bins)


def test_what_has_no_bins_or_no_mean_is_refused():
    with pytest.raises(tw.TabletopError, match="numbers go in bins"):
        tw.experiment("A", ["a", "b"], bins=2)
    with pytest.raises(tw.TabletopError, match="no mean"):
        page_for("cauchy", mean=True)
