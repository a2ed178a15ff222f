"""The sampler's figures against brute force and SciPy, and its block in every medium."""

import json
import statistics
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import ipywidgets
import numpy as np
import pandas
import pytest
from scipy import stats

import tabletop_widgets as tw
from tabletop_widgets.session.blocks import Workspace
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.site.frozen import frozen, thawed
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.blocks import Plain
from tabletop_widgets.teaching.lessons.cells import code_for
from tabletop_widgets.teaching.lessons.lesson import Lesson
from tabletop_widgets.teaching.samplers.intervals import student, wilson
from tests.session.test_live_class import School
from tests.widgets.page import Page

BY_HAND = {
    "mean": statistics.mean,
    "sum": sum,
    "median": statistics.median,
    "min": min,
    "max": max,
    "range": lambda sample: max(sample) - min(sample),
    "sd": lambda sample: statistics.stdev(sample) if sample[1:] else 0,
}
LESSON = """# Samples
```sampler
Loaded
outcomes: 1 x 5, 6 x 1
size: 4
statistic: highest
```
```experiment
Heads
coins: 1
```
```pool
```
## Later
```sampler
Ours
from: Heads
confidence: 90%
```
"""
LOADED, HEADS, POOL, OURS = range(4)


@pytest.fixture
def lesson(tmp_path):
    (path := tmp_path / "samples.md").write_text(LESSON)
    return path


def brute_force(weights, size, function):
    found = Counter()
    for sample in product(weights, repeat=size):
        chance = Fraction(prod(map(weights.get, sample)), sum(weights.values()) ** size)
        found[round(float(function(sample)), 8)] += chance
    return dict(+found)


def rounded(distribution):
    found = Counter()
    for value, chance in distribution.items():
        found[round(float(value), 8)] += chance
    return dict(found)


@pytest.mark.parametrize("name", BY_HAND)
def test_each_exact_distribution_is_that_of_every_sample(name):
    rng = Random(name)
    for size in range(1, 6):
        faces = rng.sample([-3, 0, 0.1, 1, 2, 2.5, 7, 400], rng.randint(1, 4))
        weights = dict(zip(faces, [rng.randint(1, 9), *rng.choices(range(5), k=3)]))
        sampler = tw.sampler(weights, size, name)
        expected = brute_force(weights, size, BY_HAND[name])
        assert rounded(sampler.exact) == expected
        sampler.run(200, seed=size)
        assert {round(value, 8) for value in sampler.samples} <= expected.keys()
        page = Page(sampler)
        for zoomed in False, True:
            page.send("reveal")
            page.send("look", zoomed=zoomed, curve=True)
            assert sum(page.frame["counts"]) == 200
            assert sum(page.frame["exact"]["shares"]) == pytest.approx(1, abs=0.002)


def test_a_function_is_exact_only_where_every_order_is_accounted_for():
    first = tw.sampler(tw.d(6), 3, lambda sample: sample[0])
    assert first.exact == tw.d(6)
    first.size = 7
    assert first.exact is None
    first.statistic = lambda sample: sample.count(6)
    assert first.exact == tw.binomial(7, 1 / 6)
    first.size, first.statistic = 500, max
    assert first.exact[5] == Fraction(5**500 - 4**500, 6**500)


def test_a_function_that_fails_says_why_and_leaves_the_page_working():
    (page := Page(tw.sampler(tw.d(6), 1, lambda sample: sample[1]))).send("reveal")
    assert page.frame["revealed"] and "IndexError" in page.send("run", count=10)["notice"]
    assert page.frame["count"] == 0


def test_a_long_tail_leaves_the_rest_of_the_population_in_sight():
    shares = Page(tw.sampler(tw.geometric(1 / 50))).frame["population"]["shares"]
    assert max(shares) < 0.5 and sum(shares) == pytest.approx(1)


def test_a_small_counts_axis_is_marked_in_whole_numbers():
    assert Page(tw.sampler(tw.d(6), 3, "count")).frame["axis"]["ticks"] == [0, 1, 2, 3]


def test_a_count_is_binomial_and_the_curve_is_its_normal():
    sampler = tw.sampler({"red": 3, "black": 5, "white": 2}, 20, "count", of="red")
    (page := Page(sampler)).send("reveal")
    page.send("look", curve=True)
    counts, normal = np.arange(21), stats.norm(6, (20 * 0.3 * 0.7) ** 0.5)
    assert page.frame["exact"]["shares"] == pytest.approx(stats.binom.pmf(counts, 20, 0.3))
    assert page.frame["curve"] == pytest.approx(normal.cdf(counts + 0.5) - normal.cdf(counts - 0.5))
    assert page.frame["exact"]["summary"]["middle"] == [*stats.binom.interval(0.95, 20, 0.3)]


def test_draws_have_the_populations_chances_even_below_one_in_256():
    weights = {0: 1, 1: 0, 2: 300, 3: 699}
    (sampler := tw.sampler(weights, 1)).run(100_000, seed=1)
    seen = Counter(sampler.samples)
    assert stats.chisquare([seen[0], seen[2], seen[3]], [100, 30_000, 69_900]).pvalue > 0.01


@pytest.mark.parametrize(
    ("population", "size", "statistic", "some", "total"),
    [
        (tw.d(6), 30, "mean", [85 / 30, 118 / 30, 97 / 30], 865.2),
        ({0: 1, 1: 0, 2: 300, 3: 699}, 7, "median", [3, 3, 3], 711),
        (range(1000), 1000, "sum", [486437, 507239, 470492], 124774547),
        ([0.5, 2, 7.25], 4, "range", [6.75] * 3, 1326.75),
        ([1, 5, 6], 4, "median", [3.5, 3, 1], 1045.5),
        ([1, 5, 6], 5, "sd", [7.5**0.5, 7.5**0.5, 4.3**0.5], 512.26302594),
    ],
)
def test_a_stored_seed_gives_the_samples_that_it_gave(population, size, statistic, some, total):
    """These came from drawing one outcome at a time, with `random` and `statistics`."""
    (sampler := tw.sampler(population, size, statistic)).run(250, seed=7)
    samples = sampler.samples
    assert [samples[0], samples[120], samples[-1], sum(samples)] == pytest.approx([*some, total])
    assert {*map(type, samples)} <= {int, float}


def test_a_wide_population_has_its_distribution():
    assert tw.sampler(tw.d(2000), 3, "median").exact[1] == Fraction(3 * 1999 + 1, 2000**3)
    assert tw.sampler(tw.d(200), 2, "range").exact == abs(tw.d(200) - tw.d(200))
    (page := Page(sampler := tw.sampler(tw.d(1000), 30))).send("reveal")
    assert page.frame["exact"]["summary"]["sd"] == pytest.approx(((1000**2 - 1) / 12 / 30) ** 0.5)
    assert sampler.exact.method == "numerical"
    assert sampler.exact[Fraction(32, 30)] == pytest.approx(465e-90, rel=1e-9, abs=0)


def test_a_population_with_a_cut_tail_gives_no_wrong_chance():
    waits, truth = tw.sampler(tw.geometric(1 / 6), 40, "sum").exact, stats.nbinom(40, 1 / 6, 40)
    assert (waits[240], waits.variance) == pytest.approx((truth.pmf(240), truth.var()))
    low, high = waits[800].interval
    assert low <= truth.pmf(800) <= high < 1e-10


@pytest.mark.parametrize("size", [2, 3, 4, 5, 30, 999])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.99])
def test_intervals_are_scipys(size, level):
    sample = [0, 1, *Random(size).choices([0, 1], k=size - 2)]
    assert np.ravel(student(np.array([sample]), level)) == pytest.approx(
        stats.ttest_1samp(sample, 0).confidence_interval(level),
        abs=1e-9,  # SciPy 1.15's own error, where an end is exactly 0
    )
    assert np.ravel(wilson(np.array([sample]), level)) == pytest.approx(
        stats.binomtest(sum(sample), size).proportion_ci(level, "wilson")
    )


def test_the_coverage_is_what_scipy_expects_and_a_new_level_keeps_the_samples():
    (sampler := tw.sampler(tw.d(6) == 6, 25)).run(20_000, seed=1)
    before, sampler.confidence = sampler.samples, 0.9
    intervals = [stats.binomtest(k, 25).proportion_ci(0.9, "wilson") for k in range(26)]
    catching = [k for k, (low, high) in enumerate(intervals) if low <= 1 / 6 <= high]
    assert sampler.samples == before
    assert sampler.coverage == sum(round(25 * share) in catching for share in before) / 20_000
    assert sampler.coverage == pytest.approx(stats.binom.pmf(catching, 25, 1 / 6).sum(), abs=0.007)


def test_page_and_code_set_the_same_traits_and_never_mix_samples():
    page, slider = Page(sampler := tw.sampler(tw.d(6))), ipywidgets.IntSlider()
    ipywidgets.link((sampler, "size"), (slider, "value"))
    changes = [
        lambda: page.send("weigh", place=5, percent=50),
        lambda: page.send("size", size=3),
        lambda: page.send("measure", statistic="sum", of="6"),
    ]
    for change in changes:
        page.send("run", count=10)
        change()
        assert sampler.samples == [] and page.frame["count"] == 0
    assert (sampler.weights, slider.value, sampler.statistic) == ([10] * 5 + [50], 3, "sum")
    slider.value, sampler.weights = 2, {1: 1, 2: 3}
    assert page.frame["size"] == 2 and sampler.exact[4] == Fraction(9, 16)
    sampler.run(5, seed=1)
    sampler.size, sampler.weights = 2, [0.25, 0.75, 0, 0, 0, 0]
    assert len(sampler.samples) == 5 and sampler.weights[0] == 0.25


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("size", 0, "size"),
        ("weights", [1, 2], "list of 6"),
        ("weights", [0] * 6, "[wW]eight"),
        ("weights", {7: 1}, "not one of"),
        ("statistic", "meen", "mean"),
        ("confidence", 95, "0.95"),
    ],
)
def test_a_bad_setting_is_refused_and_loses_nothing(name, value, words):
    (sampler := tw.sampler(tw.d(6))).run(3)
    with pytest.raises(tw.TabletopError, match=words):
        setattr(sampler, name, value)
    assert len(sampler.samples) == 3 and getattr(sampler, name) != value


def test_a_record_brings_back_the_same_samples():
    page = Page(sampler := tw.sampler(tw.d(6)))
    page.send("weigh", place=0, percent=37)
    page.send("run", count=1000)
    again = Page(tw.sampler(tw.d(6)))
    damaged = json.loads(page.frame["record"]) | {"weights": [1]}
    assert "cannot be brought back" in again.send("keep", record=json.dumps(damaged))["notice"]
    again.send("keep", record=page.frame["record"])
    assert again.table.samples == sampler.samples and again.frame == page.frame
    assert Page(tw.sampler(tw.d(6), 11)).frame["key"] != page.frame["key"]


def test_real_data_in_each_form():
    results = pandas.DataFrame({"outcome": ["1.5", "4", "4"], "count": [1, 1, 1]})
    for data in [4, 1.5, 4], pandas.Series([4, 1.5, 4]), np.array([4, 1.5, 4]), results:
        assert tw.sampler(data, 2).exact[2.75] == Fraction(4, 9)
    with pytest.raises(tw.TabletopError, match="nan"):
        tw.sampler(pandas.Series([1, None]))


def test_a_series_of_weights_is_not_taken_for_data():
    throws = pandas.Series([6, 6, 1])
    for weights in tw.d([6, 6, 1]).series, throws.value_counts(), throws.value_counts(True):
        for call in tw.sampler, tw.d, tw.Distribution:
            with pytest.raises(tw.TabletopError, match=r"to_dict\(\).*to_list\(\)"):
                call(weights)
        assert tw.sampler(weights.to_dict()).exact.mean == pytest.approx(13 / 3)
    assert tw.sampler(throws.rename("count")).exact.mean == Fraction(13, 3)


def test_a_continuous_population_is_refused_with_a_way_on():
    with pytest.raises(tw.TabletopError, match=r"continuous.*rvs\(1000\)"):
        tw.sampler(stats.expon())
    assert len(tw.sampler(stats.expon().rvs(1000, random_state=1)).outcomes) == 1000


def test_uneven_numbers_are_placed_on_a_number_line():
    def places(outcomes):
        return Page(tw.sampler(outcomes)).frame["population"]["places"]

    assert places([0, 1, 10]) == [0, 0.1, 1]
    for outcomes in [0.1, 0.2, 0.3], [5], ["a", "b", "c"], [n * n for n in range(50)]:
        assert places(outcomes) == []


def test_a_tally_is_followed_until_the_first_sample():
    experiment = tw.experiment("Halves", [0.5, 1.5, 2])
    page = Page(sampler := tw.sampler(experiment))
    assert "no results" in page.send("run", count=1)["notice"]
    experiment.run(20, seed=1)
    assert sampler.weights == list(experiment.tally.values()) and sampler.outcomes == [0.5, 1.5, 2]
    sampler.run(7)
    experiment.run(5)
    assert (sum(sampler.weights), page.frame["population"]["changed"]) == (20, True)
    page.send("renew")
    assert (sum(sampler.weights), sampler.samples) == (25, [])
    experiment.block.clear()  # or a later test would download this tally


def test_a_class_resamples_its_pool_under_hold_and_pause_and_after_a_restart(lesson, tmp_path):
    school = School("Ann", "Bo", lesson=lesson, folder=tmp_path / "class")
    teacher, (ann, bo) = school.teacher, school.students
    teacher.send(None, "hold", section=0)
    assert "not open" in ann.send(OURS, "run", count=1000)["notice"]
    teacher.send(None, "hold", section=None)
    bo.send(HEADS, "run", count=10)
    assert ann[OURS]["population"]["results"] == teacher[OURS]["population"]["results"] == 10
    ann.send(OURS, "run", count=1000)
    assert (ann[OURS]["count"], bo[OURS]["count"]) == (1000, 0)
    assert "teacher" in ann.send(LOADED, "reveal")["notice"]
    assert ann[LOADED]["population"]["summary"] is None and ann[OURS]["population"]["summary"]
    teacher.send(LOADED, "reveal")
    assert ann[LOADED]["population"]["summary"]["mean"] == pytest.approx(11 / 6)
    assert ann[LOADED]["exact"]["shares"] == pytest.approx([625 / 1296, 671 / 1296])
    school.live.record.paused = True
    assert "paused" in ann.send(OURS, "size", size=3)["notice"]
    school.kill()
    again = School(lesson=lesson, folder=tmp_path / "class").arrive("token of Ann")
    assert again[OURS] == ann[OURS]


def test_the_populations_figures_wait_for_exact_since_a_lesson_may_ask_for_them():
    page = Page(tw.sampler(tw.d([1, 2, 3, 111]), 2))  # its mean is 29.25
    page.send("run", count=1)
    assert "29.25" not in json.dumps(page.frame | {"columns": 0})
    page.send("confidence", level=0.95)
    assert not page.frame["intervals"]["is_told"]
    page.send("reveal")
    assert page.frame["population"]["summary"]["mean"] == 29.25
    assert page.frame["intervals"]["is_told"]


def test_a_sampler_has_a_column_in_the_grid_whose_mark_outlasts_a_change_of_size(lesson):
    school = School("Ann", "Bo", lesson=lesson)
    (ann, _), teacher = school.students, school.teacher
    ann.send(LOADED, "run", count=10)
    assert teacher.send(None, "inspect", student=1)["work"][0]["samples"] == 10
    ann.send(LOADED, "size", size=3)
    grid = teacher.lesson["teacher"]
    assert [task["title"] for task in grid["tasks"]] == ["Loaded", "Heads", "Ours"]
    assert [row["marks"] for row in grid["students"]] == [["tried", "", ""], [""] * 3]


def test_a_fence_is_the_same_in_a_notebook_on_a_site_and_on_paper(lesson):
    read, names = Lesson(lesson), {"tw": tw}
    for block, *_ in read.source:
        exec(code_for(block) if isinstance(block, Plain) else "", names)
    templates, made = Plan(read, "site").templates, []
    for template in templates:
        made.append(thawed(json.loads(json.dumps(frozen(template, templates))), Workspace(), made))
    for number, name in (LOADED, "sampler_1"), (OURS, "sampler_2"):
        on_site = json.loads(json.dumps(made[number].frame(Client("host"))))
        assert on_site | {"behind": False} == Page(names[name]).frame
    assert "Highest, in 1,000 samples" in paper.page(read)


OWN = """# Mine
```python
import numpy as np
import tabletop_widgets as tw
from statistics import pstdev
sample, PRIZES = tw.d(6), {6: 10}
def sixes(sample: np.ndarray, at=0) -> int:
    return PRIZES.get(sample[at], 0) + sixes(sample, at + 1) if sample[at:] else 0
def above(bar):
    return lambda sample: sum(n > bar for n in sample)
both = [lambda s: s[0], lambda s, k=len(PRIZES): np.ptp(s) + k * sixes(s) + pstdev(s)]
tw.sampler(sample, 3, STATISTIC)
```
"""


def on_a_site(path, statistic):
    path.write_text(OWN.replace("STATISTIC", statistic))
    (template,) = Plan(Lesson(path), "site").templates
    return template, thawed(json.loads(json.dumps(frozen(template, []))), Workspace(), [])


@pytest.mark.parametrize(
    "statistic", ["sixes", "above(4)", "both[0]", "both[1]", "np.median", "lambda s: s[-1]"]
)
def test_a_site_has_a_statistic_that_is_the_lessons_own_function(lesson, statistic):
    own, on_site = on_a_site(lesson, statistic)
    own.run(50, seed=1), on_site.run(50, seed=1)
    assert (on_site.key, on_site.drawn.values) == (own.key, own.drawn.values)
    assert len(set(own.drawn.values)) > 2


def test_a_site_names_what_it_cannot_take(lesson):
    with pytest.raises(tw.TabletopError, match="cannot take sample"):
        on_a_site(lesson, "lambda s: s[0] - sample.mean")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("size: 3", "line 1.*one of dice"),
        ("dice: 1\nsize: 1001", "line 4.*1,000"),
        ("dice: 1\nstatistic: mode", "line 4.*median"),
        ("dice: 1\nconfidence: 95", "line 4.*95%"),
        ("dice: 1\nstatistic: range\nconfidence: 95%", "line 1.*confidence interval"),
        ("data: 1,5, 2,5", "line 3.*160.5"),
        ("from: Heads", "line 3.*No earlier experiment"),
        ("outcomes: red, black\nstatistic: mean", "line 1.*Only numbers"),
        ("outcomes: red, black\nof: blue", "line 1.*blue"),
    ],
)
def test_a_mistake_in_a_fence_is_refused_at_its_line(lesson, lines, words):
    lesson.write_text(f"```sampler\nA title\n{lines}\n```")
    with pytest.raises(tw.TabletopError, match=words):
        Plan(Lesson(lesson))
