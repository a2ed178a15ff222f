"""Rows that speak for the whole class, known by their figures in any language."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tabletop_widgets.i18n import tr

Counts = Sequence[int]


class Line(NamedTuple):
    counts: Counts
    may_be_total: bool  # it has no name, or one such as Sum
    is_below_total: bool  # a row above it is labelled as the total


class Finding(NamedTuple):
    place: int
    is_left_out: bool
    why: str  # a template; nothing where there is no doubt


def sum_of(rows: Iterable[Counts]) -> list[int]:
    return list(map(sum, zip(*rows)))


def findings(lines: Sequence[Line]) -> Iterator[Finding]:
    """Each line that is, or may be, a total, a mean or what was expected."""
    rest = {place: line for place, line in enumerate(lines) if any(line.counts)}
    for search in _running_totals, _class_sized, _typical:
        found = list(search(rest)) if len(rest) > 2 else []
        yield from found
        for finding in found:
            del rest[finding.place]
        if search is _running_totals and found:
            below = [place for place in rest if place > found[-1].place]
            rest.update({place: rest[place]._replace(is_below_total=True) for place in below})


def _total(place: int, line: Line) -> Finding:
    is_plain = len(line.counts) > 1 and sum(line.counts) >= 10  # a few throws add up by chance
    why = "" if line.may_be_total else tr("{row} is the sum of other rows.")
    return Finding(place, line.may_be_total or is_plain, why)


def _running_totals(lines: dict[int, Line]) -> Iterator[Finding]:
    """Those that add up all the rows above them, or the rows since the last such total."""
    last, width = max(lines), len(next(iter(lines.values())).counts)
    whole = group = [0] * width
    students = 0
    for place, line in lines.items():
        counts = list(line.counts)
        adds_up = (students > 1 and counts == group) or (whole != group and counts == whole)
        if adds_up and ((found := _total(place, line)).is_left_out or place == last):
            yield found
            group, students = [0] * width, 0
        else:
            whole, group, students = sum_of([whole, counts]), sum_of([group, counts]), students + 1


def _class_sized(lines: dict[int, Line]) -> Iterator[Finding]:
    """Up to three may have as many trials as all the rest: totals, stale or not, or expected."""
    by_size = sorted(lines, key=lambda place: -sum(lines[place].counts))
    for many in range(min(3, len(lines) - 2), 0, -1):
        students = [list(lines[place].counts) for place in by_size[many:]]
        whole = sum_of(students)
        found = [_beside(place, lines[place], whole, students) for place in by_size[:many]]
        if all(found):
            yield from filter(None, found)
            return


def _beside(place: int, line: Line, whole: Counts, students: list[list[int]]) -> Finding | None:
    gaps = [total - count for total, count in zip(whole, line.counts)]
    if not any(gaps):
        return _total(place, line) if line.may_be_total or len(gaps) > 1 else None
    if len(gaps) > 2 and len(students) > 2 and gaps in students and sum(whole) >= 30:
        return Finding(place, True, tr("{row} is the sum of all the other rows but one."))
    if abs(sum(gaps)) > sum(whole) / 10 or len(gaps) < 2:
        return None
    if len(gaps) > 2 and sum(whole) >= 10 and (line.may_be_total or 2 * gaps.count(0) >= len(gaps)):
        return Finding(place, True, tr("{row} is nearly the sum of the other rows."))
    is_plain = line.is_below_total or (len(gaps) > 2 and len(set(line.counts)) == 1)
    why = tr("{row} has about as many trials as all the other rows together.")
    return Finding(place, is_plain, why) if is_plain or len(students) > 2 else None


def _typical(lines: dict[int, Line]) -> Iterator[Finding]:
    """At the foot of a sheet may stand its mean, or the even counts that were expected."""
    *places, last = lines
    line, students = lines[last], [lines[place].counts for place in places]
    if len(line.counts) < 4 or len(students) < 3 or line.counts in students:
        return
    means = [total / len(students) for total in sum_of(students)]
    if all(abs(count - mean) <= 0.5 for count, mean in zip(line.counts, means)):
        yield Finding(last, line.is_below_total, tr("{row} is the mean of the other rows."))
    elif len(set(line.counts)) == 1 and all(len(set(counts)) > 1 for counts in students):
        yield Finding(last, line.is_below_total, tr("{row} has the same count for every outcome."))
