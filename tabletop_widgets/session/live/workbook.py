"""A class's workbook, from the teacher's record. What the teacher has removed is left out."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from tabletop_widgets.session.blocks import Block, Experiment
from tabletop_widgets.session.blocks.block import verdict_in_words
from tabletop_widgets.session.blocks.records import PoolRecord
from tabletop_widgets.session.roster import Roster
from tabletop_widgets.session.validation import validated
from tabletop_widgets.teaching.experiments.trials import Counts, in_order
from tabletop_widgets.teaching.files import exports
from tabletop_widgets.teaching.pools.codes import Tally
from tabletop_widgets.teaching.pools.pooling import Entry, Pooled, rows_of

from .gradebook import Gradebook
from .learner import Learner
from .pools import class_pool
from .records import ClassRecord, ReplyRecord

Rows = list[list[Any]]


class Workbook:
    """`templates` are the lesson's blocks by key. The record may know others, which have gone."""

    def __init__(
        self,
        record: ClassRecord,
        roster: Roster[Learner],
        gradebook: Gradebook,
        templates: dict[str, Block],
    ) -> None:
        self._record, self._roster = record, roster
        self._gradebook, self._templates = gradebook, templates

    def file(self) -> bytes:
        sheets = {"results": self.results(), "answers": self.answers(), "replies": self.replies()}
        cleared = self.cleared()
        return exports.xlsx_file(sheets | ({"cleared": cleared} if cleared[1:] else {}))

    def results(self) -> Rows:
        """Every tally that counts, as the rows of a class file."""
        rows: Rows = [exports.RESULTS]
        for key, title in self._titles().items():
            pooled = self._pooled(key)
            for name, tally in zip(pooled.names, pooled.students):
                rows += self._counted(key, title, name, tally.counts)
        return rows

    def cleared(self) -> Rows:
        """The tallies that students have cleared."""
        rows: Rows = [exports.CLEARED]
        for key, title in self._titles().items():
            for student in self._roster.members:
                for counts in student.work.cleared.get(key, ()):
                    rows += self._counted(key, title, student.name, Counter(dict(counts)))
        return rows

    def answers(self) -> Rows:
        """Each student's last reply to each question."""
        rows = [
            [name, last.question + suffix, last.answer, self._verdict(last), len(earlier) + 1]
            for name, suffix, (*earlier, last) in self._replies()
        ]
        return [["name", *exports.ANSWERS], *rows]

    def replies(self) -> Rows:
        """Every reply, as it was asked and marked at the time."""
        rows: Rows = [exports.REPLIES]
        for name, suffix, replies in self._replies():
            for reply in replies:
                when = datetime.fromtimestamp(int(reply.time)) if reply.time else None
                was_shown = "yes" if reply.was_shown else "no"
                rows.append(
                    [name, reply.question + suffix, reply.answer, reply.verdict, when, was_shown]
                )
        return rows

    def _replies(self) -> Iterator[tuple[str, str, list[ReplyRecord]]]:
        """A student's name, a block's suffix and their replies to it, in the lesson's order."""
        places = {block.key: place for place, block in enumerate(self._record.blocks)}
        suffixes = self._suffixes()
        for student in self._roster.members:
            replies = self._gradebook.replies(student)
            for key in sorted(replies, key=lambda key: places.get(key, len(places))):
                yield student.name, suffixes.get(key, ""), replies[key]

    def _verdict(self, reply: ReplyRecord) -> str:
        """Mark a reply afresh if its question is still asked, as its answer may be corrected."""
        verdict = reply.verdict
        if verdict and (template := self._templates.get(reply.block)):
            marked = template.marked(reply.text)
            verdict = marked.verdict if marked.question == reply.question else verdict
        return str(verdict_in_words(verdict, reply.was_shown))

    def _suffixes(self) -> dict[str, str]:
        """By each block's key, what tells it from others of its kind and wording, as " (2)"."""
        suffixes, uses = {}, Counter[tuple[str, str]]()
        for block in self._record.blocks:
            uses[look := (block.key.partition("/")[0], block.wording)] += 1
            suffixes[block.key] = f" ({uses[look]})" if uses[look] > 1 else ""
        return suffixes

    def _titles(self) -> dict[str, str]:
        """Each experiment's title by its key."""
        suffixes = self._suffixes()
        experiments = (each for each in self._record.blocks if each.key.startswith("experiment/"))
        return {each.key: each.wording + suffixes[each.key] for each in experiments}

    def _pooled(self, key: str) -> Pooled:
        """An experiment's tallies, with what the teacher did in its pool."""
        records = self._roster.host.work.records
        pools = (each.key for each in self._record.blocks if each.source == key)
        if not (text := next(filter(None, map(records.get, pools)), None)):
            return class_pool(self._roster, key, Pooled())
        pool = validated(json.loads(text), PoolRecord)
        added = (Entry(Tally(id, name, Counter(dict(c))), id) for id, name, c in pool["students"])
        left_out = frozenset(pool.get("left_out", ()))
        return class_pool(self._roster, key, Pooled(tuple(added), left_out=left_out))

    def _counted(self, key: str, title: str, name: str, counts: Counts) -> Rows:
        if isinstance(template := self._templates.get(key), Experiment):
            return [[name, title, *row[2:]] for row in rows_of(template.trial, name, counts)]
        return [[name, title, outcome, count] for outcome, count in in_order(counts).items()]
