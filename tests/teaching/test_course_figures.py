"""The figures of the lessons on distributions, against SciPy and closed forms."""

from collections import Counter
from itertools import product
from math import sqrt

import numpy as np
import pytest
from scipy import stats

from tabletop_widgets.teaching.lessons.blocks import Note, Printed, Prose
from tests.teaching.test_course import LESSONS, problems_in

WORTH = [100, 2, 3, 4, 5, 60]


def answers(number):
    problems = problems_in(LESSONS[number], "live")
    return [float(each.answer) for each in problems if each.right and not each.choices]


def assert_says(number, *phrases):
    blocks = (block for block, *_ in LESSONS[number].run.blocks)
    texts = (
        block.text if isinstance(block, Printed) else block.markdown
        for block in blocks
        if isinstance(block, Prose | Note | Printed)
    )
    said = "\n".join(texts)
    assert [phrase for phrase in phrases if phrase not in said] == []


def row(shares, places=0):
    return " | ".join(f"{p:.{places}%}" if p > 0.0005 else "< 0.1%" for p in shares)


def total_of(count, chances):
    """The chances of a sum of whole numbers, from those of one."""
    return np.polynomial.polynomial.polypow(chances, count, count)


def test_the_spread_of_estimates():
    spans = (np.array(stats.binom(n, 0.5399751080).interval(0.95)) / n for n in (20, 600))
    assert_says(3, *(f"between {low:.0%} and {high:.0%}" for low, high in spans))


def test_power_and_chi_square():
    few, many = stats.binom.sf(15, 60, 4 / 19), stats.binom.sf(115, 600, 4 / 19)
    assert_says(
        11,
        f"this die {few:.0%} of the time, and 600 catch it {many:.0%}",
        "is 4.0, and the p-value is 0.55",  # (4 + 1 + 25 + 9 + 0 + 1) / 10, with 5 degrees
        "over 11.1 only 5%",
    )
    for throws, least in (60, 16), (600, 116):  # the counts that the prose calls caught
        assert stats.binom.isf(0.05, throws, 1 / 6) + 1 == least


def test_the_binomial_distribution():
    three, five = stats.binom(3, 1 / 6), stats.binom(5, 1 / 6)
    assert answers(13) == pytest.approx([25 / 216, three.pmf(1), five.pmf(2), 2, three.sf(1)])
    pepys = (stats.binom.sf(n - 1, 6 * n, 1 / 6) for n in (1, 2, 3, 100))
    assert_says(
        13,
        "{:.0%}, against {:.0%} and {:.0%}. With 600 dice it is {:.0%}".format(*pepys),
        row(stats.binom.pmf(range(2, 9), 30, 1 / 6), 1),
        f"likelier still, at {three.pmf(0):.0%}",
        f"only {stats.binom.pmf(2, 8, 1 / 4):.0%} of the time",
        "about 4 with three sixes",
        "once in 216 throws",
        "70 paths",
    )


def test_the_bell_curve():
    sd, one = np.std(WORTH), np.bincount(WORTH) / 6
    assert answers(14) == pytest.approx([29, sd, sd / 10, round(stats.norm.cdf(-1), 2)])

    def within(n, z):
        totals = total_of(n, one)
        return totals[abs(np.arange(len(totals)) - 29 * n) <= z * sd * sqrt(n)].sum()

    assert_says(
        14,
        *(row([*(within(n, z) for n in (1, 3, 10, 30)), 1 - 2 * stats.norm.sf(z)]) for z in (1, 2)),
        f"About {total_of(10, one)[60:591].sum():.0%} of the means",
        f"It is {16 / (sd / 10):.1f} standard errors",
        f"standard error is {sd / sqrt(10):.0f}.",
        "| 729 | 676 | 625 | 576 | 961 | 5,041 |",
        "Exactly 0.0%, and by the curve 2.3%",
    )


def ace_in_the_pot():
    """The chance of each length, from the rules as the worksheet gives them."""

    def after(state, dice):
        if isinstance(state, int):  # safe throws with the last chip
            return 0 if dice[0] == 6 else state + 1
        mine, yours = state
        mine -= min(mine, dice.count(1))
        if mine + yours <= 1:
            return 0
        given = min(mine, dice.count(6))
        return (yours + given, mine - given) if yours + given else (mine, 0)

    lengths, states = [0], {(2, 2): 1}
    for _ in range(250):
        following = Counter()
        for (state, chance), dice in product(states.items(), product(range(1, 7), repeat=2)):
            following[after(state, dice)] += chance / 36
        lengths.append(following.pop(3, 0))
        states = following
    return np.array(lengths)


def test_confidence_intervals():
    chances = ace_in_the_pot()
    length = stats.rv_discrete(values=(range(len(chances)), chances))
    margin = round(length.std(), 1) / 2
    assert answers(15) == pytest.approx([margin, 256, 10])

    def near(n):
        totals = total_of(n, chances)
        return totals[abs(np.arange(len(totals)) / n - length.mean()) <= margin].sum()

    assert_says(
        15,
        f"the true mean, {length.mean():.2f},",
        f"a chance of {near(16):.0%} to catch it",
        f"only {near(1):.0%} of single games",
    )


def test_ruin():
    def win(k, total, p=4 / 9):
        r = (1 - p) / p
        return k / total if r == 1 else (r**k - 1) / (r**total - 1)

    assert answers(16) == pytest.approx([win(1, 3), 5 / 4, win(10, 20), 0.9, win(2, 4), 90])
    names = LESSONS[16].run.names
    duels = [names[name].exact["win"] for name in ("duels", "long_duels")]
    assert duels == pytest.approx([win(3, 6), win(10, 20)])
    stakes = [9 * (k - 2 * k * win(k, 2 * k)) for k in (3, 10)]  # the mean loss, over the edge
    assert_says(
        16,
        *(row((win(k, 2 * k, p) for p in (0.5, 0.49, 4 / 9)), 1) for k in (1, 5, 30, 100)),
        "lasts {:.1f} stakes on average, and one with 10 each lasts {:.1f}".format(*stakes),
        f"1 in {1 + 1.25**100:,.0f}",
        "at 81 stakes",
    )
