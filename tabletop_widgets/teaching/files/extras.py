"""Columns that stand beside the counts and hold none: hidden ones, remarks, totals and shares."""

import re
from collections.abc import Callable

from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

from .columns import Columns, Warn
from .headings import counts_trials, is_aside, is_measure, row_kind
from .numerals import is_number
from .summaries import are_even, evenness

MAX_WORDED = 12  # outcomes in words, after which a column with an unknown heading is not questioned
IsOutcome = Callable[[str], bool] | None


class Extras:
    """It changes the roles of the table's columns."""

    def __init__(self, table: Columns, warn: Warn, is_outcome: IsOutcome) -> None:
        self.table, self.warn, self._is_outcome = table, warn, is_outcome

    def _names_an_outcome(self, column: int) -> bool:
        return bool(self._is_outcome and self._is_outcome(self.table.head(column)))

    def leave_out_hidden(self, are_counts: bool) -> None:
        """Hidden names are still read. Without one outcome's counts, the rest would mislead."""
        table = self.table
        hidden = [c for c in table.having("other", "total") if c in table.head.hidden]
        shown = [column for column in table.having("other") if column not in hidden]
        for column in hidden:
            heading = table.head(column)
            is_outcome = is_number(heading) or self._names_an_outcome(column)
            if not is_outcome and not self._is_outcome:
                is_outcome = evenness(table.tallies([*shown, column])) > evenness(
                    table.tallies(shown)
                )
            is_new = heading not in table.head.at(shown)
            if is_outcome and is_new and are_counts:
                raise table.fault(
                    table.head, column, tr("this outcome is hidden. Show it, or delete it")
                )
            del table.roles[column]
            self.warn(tr("{heading} is hidden, and is left out.", heading=quoted(str(heading))))

    def leave_out_others(self) -> None:
        """Beside columns of counts, one of words is a remark, and one that sums them a total."""
        table = self.table
        self._leave_out_measures()
        self._leave_out_asides()
        others = table.having("other")
        numbered = [column for column in others if is_number(table.head(column))]
        for column in others if len(others) > 1 else ():
            heading = table.head(column)
            if column in numbered or not heading or self._names_an_outcome(column):
                continue
            has_evidence = bool(numbered) or len(table.body) > 1
            if (has_evidence and table.has_words(column)) or self._is_worked_out(column, others):
                table.roles[column] = "remark"
            elif has_evidence and column in (others[0], others[-1]) and self._sums(column):
                table.roles[column] = "total" if len(numbered) > 2 else "remark"
            elif counts_trials(heading) and len(others) > 2:
                table.roles[column] = "total"
            elif counts_trials(heading):
                raise table.fault(
                    table.head,
                    column,
                    tr("this counts the trials. Put a column for each outcome in its place"),
                )
        if not self._is_outcome:  # with the outcomes known, the pool tells them apart
            self._bring_back_outcomes()
            self._leave_out_extras(numbered if len(numbered) > 2 else [])

    def _leave_out_measures(self) -> None:
        for column in self.table.having("other"):
            if is_measure(self.table.head(column)) and not self._names_an_outcome(column):
                self.table.roles[column] = "remark"

    def _leave_out_asides(self) -> None:
        """Year, Table and Mark are outcomes only if they even out the sums."""
        table, others = self.table, self.table.having("other")
        asides = [c for c in others if is_aside(table.head(c)) and not self._names_an_outcome(c)]
        rest = [column for column in others if column not in asides]
        if asides and rest and evenness(table.tallies(rest)) >= evenness(table.tallies(others)):
            table.roles.update(dict.fromkeys(asides, "remark"))

    def _is_worked_out(self, column: int, others: list[int]) -> bool:
        """Is it headed "% heads", or "Expected sixes" beside "Sixes"?"""
        heading = self.table.head(column).casefold()
        if row_kind(heading) != "hint":
            return False
        headings = (self.table.head(other).casefold() for other in others if other != column)
        has_an_outcome = any(h and h in heading and not row_kind(h) for h in headings)
        return "%" in heading or has_an_outcome or not self._is_outcome

    def _bring_back_outcomes(self) -> None:
        """Below average, Average and Above average are outcomes if they even out the sums."""
        table, others = self.table, self.table.having("other")
        worded = [c for c in table.having("remark") if row_kind(table.head(c))]
        whole = table.tallies(others + worded) if worded else []
        if whole and are_even(whole) and evenness(whole) > max(1, evenness(table.tallies(others))):
            table.roles.update(dict.fromkeys(worded, "other"))

    def _leave_out_extras(self, numbered: list[int]) -> None:
        """Columns after the counts that are their shares, or that spoil their even sums."""
        table, others = self.table, self.table.having("other")
        starts = (others[:n] for n in range(2, min(len(others), MAX_WORDED)))
        for base in [numbered] if numbered else starts:
            extras = [c for c in others if c not in base and not is_number(table.head(c))]
            if extras and self._are_extra(base, extras, fewest=2 if numbered else 4):
                table.roles.update(dict.fromkeys(extras, "remark"))
                return
        for column in others if numbered else ():
            is_before = column < numbered[0] and not re.search(r"\d", table.head(column))
            if is_before and not are_even(table.tallies(others)):
                raise table.fault(
                    table.head,
                    column,
                    tr("if this is an outcome, move it after the others. If not, delete it"),
                )

    def _are_extra(self, base: list[int], extras: list[int], fewest: int) -> bool:
        tallies, whole = self.table.tallies(base), self.table.tallies(base + extras)
        is_spoilt = evenness(tallies) > evenness(whole) + (len(whole) > 5)
        if is_spoilt and evenness(tallies) >= fewest and are_even(tallies):
            return True
        return len(whole) > 1 and all(
            _is_a_share(whole, len(base), len(base) + n) for n in range(len(extras))
        )

    def _sums(self, column: int) -> bool:
        rest = [other for other in self.table.having("other") if other != column]
        rows = [row for row in self.table.body if row(column).isdecimal() and len(row(column)) < 13]
        parts = ([row(other) or "0" for other in rest] for row in rows)
        return (
            len(rest) > 1
            and sum(int(row(column)) for row in rows) > 15  # a few throws add up by chance
            and all(
                all(p.isdecimal() and len(p) < 13 for p in cells)
                and sum(map(int, cells)) == int(row(column))
                for row, cells in zip(rows, parts)
            )
        )


def _is_a_share(rows: list[list[int]], counted: int, column: int) -> bool:
    """Is a column, in every row, the percentage that one of the first columns has of them all?"""
    return any(
        all(
            abs(100 * row[part] - row[column] * sum(row[:counted])) < sum(row[:counted])
            for row in rows
        )
        for part in range(counted)
    ) and any(row[column] for row in rows)
