"""Rows that speak for the whole class, known by their figures and their place, in any language."""

from collections.abc import Sequence
from itertools import accumulate, product
from typing import NamedTuple

from tabletop_widgets.i18n import tr

from .summaries import Class, Figures, sum_of

MAX_HEAD, MAX_FOOT = 3, 6  # such rows above and below the students, where no total marks them off
Rows = Sequence[list[int] | None]
NO_STUDENT = tr("{row} holds no student's counts.")


class Line(NamedTuple):
    figures: Figures
    kind: str  # of its label, as `headings.row_kind` has it


class Finding(NamedTuple):
    is_sure: bool  # or else it may be a student's
    why: str  # a template; nothing for a total that says so


def findings(lines: Sequence[Line]) -> dict[int, Finding]:
    """By place, each line that is no student's, or may not be. Stated totals are not listed."""
    proven = _added_up(lines)
    found = {
        place: Finding(True, NO_STUDENT)
        for place, line in enumerate(lines)
        if line.kind == "derived" and place not in proven
    }
    rest = {p: line for p, line in enumerate(lines) if p not in found and not line.figures.is_empty}
    found |= _at_totals(rest, proven)
    rest = {p: line for p, line in rest.items() if p not in found and line.kind != "total"}
    found |= _at_edges(rest, proven)
    return found | _hinted({p: line for p, line in rest.items() if p not in found}, proven)


def _added_up(lines: Sequence[Line]) -> set[int]:
    """The rows beside a stated total that add up to it are students, whatever they look like."""
    zeros = [0] * len(lines[0].figures.values) if lines else []
    counts = (line.kind != "total" and line.figures.counts for line in lines)
    sums = [*accumulate((each or zeros for each in counts), _plus, initial=zeros)]
    places, ends = {tuple(running): p for p, running in enumerate(sums)}, [0] * len(sums)
    for place, line in enumerate(lines):
        if line.kind == "total" and (total := line.figures.counts):
            if total == sums[-1]:
                ends[0] += 1
            for sign in -1, 1:
                other = places.get(tuple(a + sign * b for a, b in zip(sums[place], total)))
                if other is not None:
                    ends[min(place, other)] += 1
                    ends[max(place, other)] -= 1
                    break
    depths = enumerate(zip(accumulate(ends), lines))
    return {place for place, (depth, line) in depths if depth and line.figures.counts}


def _plus(one: Sequence[int], other: Sequence[int]) -> list[int]:
    return sum_of([one, other])


def _at_totals(lines: dict[int, Line], proven: set[int]) -> dict[int, Finding]:
    """Rows that add up those above them, and what stands under such a total or a stated one."""
    found: dict[int, Finding] = {}
    whole, group = Class(), Class()
    above: list[Class] = []  # whom the total just above speaks for
    for place, (figures, kind) in lines.items():
        finding = None
        is_total = kind == "total"
        if not is_total and place not in proven:
            finding = _total(figures, kind, [group, whole], is_last=place == next(reversed(lines)))
            is_total = bool(finding)
        if is_total:
            above, group = [each for each in (group, whole) if each.people], Class()
        elif above and place not in proven:
            finding = _under_a_total(figures, kind, above)
        if finding:
            found[place] = finding
        elif not is_total and figures.counts:
            whole, group, above = whole.with_(figures.counts), group.with_(figures.counts), []
    return found


def _total(figures: Figures, kind: str, classes: list[Class], is_last: bool) -> Finding | None:
    if not any(each.people > 1 and figures.counts == each.sums for each in classes):
        return None
    if kind == "maybe":
        return Finding(True, "")
    is_plain = figures.size >= 10  # a few throws add up by chance
    is_found = len(figures.values) > 1 and (is_plain or is_last)
    return Finding(is_plain, tr("{row} is the sum of other rows.")) if is_found else None


def _under_a_total(figures: Figures, kind: str, classes: list[Class]) -> Finding | None:
    """Only a row that is just like a student's is a latecomer's, or begins another group."""
    whole = classes[-1]
    is_usual = whole.is_usual(figures)
    if why := next(filter(None, (each.summary(figures) for each in classes)), ""):
        return Finding(not is_usual or bool(kind) or len(figures.values) > 3, why)
    if not figures.counts:
        return Finding(True, NO_STUDENT) if figures.has_no_count else None
    if is_usual or len(figures.values) < 2:
        return None
    return Finding(bool(kind), tr("{row} is below a total, and is not like the students' rows."))


def _at_edges(lines: dict[int, Line], proven: set[int]) -> dict[int, Finding]:
    """The most rows at the head and the foot that all speak for the rows between them."""
    places = list(lines)
    counts = [lines[place].figures.counts for place in places]
    inner = Class.of(counts[MAX_HEAD:-MAX_FOOT])
    ends = [n for n in range(len(places)) if not MAX_HEAD <= n < len(places) - MAX_FOOT]
    for head, foot in sorted(product(range(MAX_HEAD + 1), range(MAX_FOOT + 1)), key=sum)[:0:-1]:
        edge = [*places[:head], *places[len(places) - foot :]]
        if head + foot > len(places) - 2 or proven.intersection(edge):
            continue
        core = Class.of((counts[n] for n in ends if head <= n < len(places) - foot), inner)
        found = {}
        for place in edge if core.people > 1 else ():
            if not (finding := _at_an_edge(lines[place], core, counts, place > places[head])):
                break
            found[place] = finding
        if len(found) == len(edge):
            return found
    return {}


def _at_an_edge(line: Line, students: Class, rows: Rows, is_foot: bool) -> Finding | None:
    figures, width = line.figures, len(line.figures.values)
    if (total := _total(figures, line.kind, [students], False)) or width < 2:
        is_chance = total and total.why and not is_foot and width + students.people < 5
        return total._replace(is_sure=False) if total and is_chance else total
    if why := students.summary(figures):
        if not figures.counts or line.kind == "hint":
            return Finding(True, why)
        if not students.is_usual(figures):
            is_sure = students.is_even and (width > 3 or figures.size > students.most)
            is_sure &= is_foot or students.people > 2
            return Finding(is_sure or bool(line.kind), why)
        is_rare = is_foot and students.people > 2 and students.chance_of(figures) < 1 / 500
        return Finding(False, why) if is_rare or line.kind else None
    return _class_sized(line, students, rows) if figures.counts else None


def _class_sized(line: Line, students: Class, rows: Rows) -> Finding | None:
    """A row with as many trials as all the rest may be a total that is out of date, or expected."""
    gaps = [total - round(count) for total, count in zip(students.sums, line.figures.values)]
    if line.figures.size < max(10, 1.25 * students.most):
        return None
    if len(gaps) > 2 and students.people > 2 and gaps in rows and students.size >= 30:
        return Finding(True, tr("{row} is the sum of all the other rows but one."))
    if abs(sum(gaps)) > students.size / 10:
        return None
    if line.kind or (len(gaps) > 3 and gaps.count(0) >= len(gaps) - 1):
        return Finding(True, tr("{row} is nearly the sum of the other rows."))
    is_close = abs(sum(gaps)) <= len(gaps) / 2 or 2 * gaps.count(0) >= len(gaps)
    why = tr("{row} has about as many trials as all the other rows together.")
    return Finding(False, why) if students.people > 2 and (is_close or students.is_even) else None


def _hinted(lines: dict[int, Line], proven: set[int]) -> dict[int, Finding]:
    """A row called Expected if fair is no student, but Average Joe may be."""
    students = Class.of(line.figures.counts for line in lines.values() if line.kind != "hint")
    return {
        place: Finding(
            not students.is_usual(line.figures) or bool(students.summary(line.figures)),
            tr("{row} is named like a figure that was worked out."),
        )
        for place, line in lines.items()
        if line.kind == "hint" and place not in proven
    }
