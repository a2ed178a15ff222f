"""How figures show themselves in a notebook: a fraction, a percentage and a small bar."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from html import escape
from math import floor
from typing import Any

from tabletop_widgets.engine import SetupError

from .chances import decimal
from .estimates import Estimate
from .outcomes import is_endless, meant

ROWS = 20  # a distribution with more outcomes is shown in groups


def percent(chance: Any) -> str:
    share = 100 * float(chance)
    return f"{share:.2g}%" if 0 < share < 0.1 else f"{share:.2f}%"


def detail(chance: Any) -> str:
    """A fraction that is short enough to read, or an interval."""
    if isinstance(chance, Estimate):
        return f"{percent(chance.low)} to {percent(chance.high)}"
    return str(chance) if isinstance(chance, Fraction) and chance.denominator < 10**10 else ""


def number(value: Any) -> str:
    if isinstance(value, Estimate):
        return repr(value)
    if value and not is_endless(value) and not 1e-300 < abs(value) < 1e300:
        return f"{decimal(value):.5e}"
    is_short = isinstance(value, Fraction) and 1 < value.denominator < 10**7 and abs(value) < 10**15
    return f"{value} = {float(value):.6g}" if is_short else f"{float(value):.6g}"


def as_text(title: str, rows: Iterable[tuple[str, Any]]) -> str:
    cells = [(label, percent(chance), detail(chance)) for label, chance in rows]
    width = max(len(label) for label, _, _ in cells)
    return "\n".join([title, *(f"{a:>{width}}  {b:>7}  {c}".rstrip() for a, b, c in cells)])


def as_html(title: str, rows: Sequence[tuple[str, Any]]) -> str:
    most = max(float(chance) for _, chance in rows) or 1
    lines = "".join(
        f"<tr><th>{escape(label)}</th><td>{detail(chance)}</td><td>{percent(chance)}</td><td>"
        f'<div style="background:#2f74c9;height:1em;width:{12 * float(chance) / most:.2f}em"></div>'
        "</td></tr>"
        for label, chance in rows
    )
    return f'<table><caption style="white-space:nowrap">{escape(title)}</caption>{lines}</table>'


def how(method: str, trials: int) -> str:
    return f"sampled, {trials:,} trials" if trials else method


def distribution_text(distribution: Any) -> str:
    return as_text(*_summary(distribution))


def distribution_html(distribution: Any) -> str:
    return as_html(*_summary(distribution))


def _summary(distribution: Any) -> tuple[str, list[tuple[str, Any]]]:
    title = f"Distribution ({how(distribution.method, distribution.trials)})"
    outcomes = list(distribution)
    with suppress(SetupError):  # only numbers have a mean, and not all of those
        title += f": mean {number(distribution.mean)}"
        title += f", sd {distribution.sd:.4g}"
        if len(outcomes) > ROWS and (groups := _grouped(distribution)):
            return title, groups
    rows = [(label(outcome), distribution[outcome]) for outcome in outcomes[: 2 * ROWS]]
    if rest := outcomes[2 * ROWS :]:
        rows.append((f"{len(rest):,} others", distribution.chance(set(rest))))
    return title, rows


def label(outcome: Any) -> str:
    if isinstance(outcome, tuple):
        return " ".join(map(label, outcome))
    if isinstance(outcome, int | Fraction) and max(map(abs, outcome.as_integer_ratio())) > 10**40:
        return number(outcome)
    return "never" if is_endless(outcome) and outcome > 0 else str(outcome)


def _grouped(distribution: Any) -> list[tuple[str, Any]]:
    """Equal groups, and one for the far tail; or none, if the numbers are too large or small."""
    finite = distribution.given(lambda n: not is_endless(n))
    first, last = meant(finite.quantile(1e-6)), meant(finite.quantile(0.995))
    widths = (step * Fraction(10) ** power for power in range(-6, 30) for step in (1, 2, 5))
    whole = all(type(n) is int for n in finite)
    width = next((w for w in widths if w * (ROWS - 4) > last - first and (w >= 1 or not whole)), 0)
    if not width or max(-first, last) > 10**12 * width:
        return []
    lowest, highest = floor(first / width), floor(last / width) + 1
    bounds = [group * width for group in range(lowest + 1, highest + 1)]
    bounds = list(map(meant, bounds))
    groups = distribution.map(lambda n: lowest + bisect_right(bounds, meant(n)))

    def name(group: int) -> str:
        low, high = float(group * width), float((group + 1) * width - whole)
        if group == highest:
            return f"{low:.15g} or more"
        if group == lowest and meant(next(iter(distribution))) < group * width:
            return f"up to {high:.15g}"
        return f"{low:.15g}" if low == high else f"{low:.15g} to {high:.15g}"

    return [(name(group), groups[group]) for group in groups]
