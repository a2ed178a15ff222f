"""A student who is on a sheet twice: as percentages, in a form sent again, or as a namesake."""

from itertools import pairwise

from tabletop_widgets.i18n import tr

from .grids import Row
from .register import Register
from .summaries import Figures
from .totals import Finding


def leave_out_own_shares(register: Register, rows: list[Row], figures: dict[int, Figures]) -> None:
    """A student's counts may come again as percentages: just below, or under their name."""
    firsts: dict[tuple[str, str], Row] = {}
    for above, row in pairwise([*rows[:1], *rows]):
        who = register.who(row)
        own = firsts.setdefault(who, row) if who[0] else above if register.has_names else row
        counts = figures[own.number].counts or []
        if abs(sum(counts) - 100) > len(counts) and figures[row.number].are_shares_of(counts):
            register.leave_out(row, Finding(True, tr("{row} gives an earlier row's shares.")))


def leave_out_repeats(register: Register, rows: list[Row], counts: dict[int, list[int]]) -> None:
    """Of a form that one person sent twice, the later counts."""
    table, seen = register.table, dict[tuple[str, ...], Row]()
    is_form = bool(table.having("time"))
    for row in rows:
        name, experiment = register.who(row)
        marks = [row(column).casefold() for column in table.having("address", "group")]
        addresses = [mark for mark in marks if "@" in mark]
        if is_form:  # which may number its replies, and not its senders
            marks = addresses + [row(column).casefold() for column in table.having("group")]
        who = (name.casefold(), experiment, *marks)
        if name and (first := seen.get(who)):
            is_same = counts[first.number] == counts[row.number]
            if is_form:
                register.left_out.add((row if is_same else first).number)
            _say(register, first, row, is_same, is_sure=is_form and (is_same or bool(addresses)))
        if row.number not in register.left_out:
            seen[who] = row


def _say(register: Register, first: Row, row: Row, is_same: bool, is_sure: bool) -> None:
    fields = {"row": register.called(row), "first": register.table.place(first)}
    if not is_sure:
        register.doubt(
            tr(
                "{row} has the name of {first}. If they are two students, give them different"
                " names. If they are one, keep one of them, or add them together.",
                **fields,
            )
        )
    elif is_same:
        register.warn(tr("{row} repeats {first}, and is left out.", **fields))
    else:
        register.warn(tr("{row} was sent again, and replaces {first}.", **fields))
