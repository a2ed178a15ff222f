"""The teacher's record of a class. It only grows, and the workbook is made from it alone."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from time import time

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.blocks import Block, Experiment, Question
from tabletop_widgets.session.blocks.block import UNDOS
from tabletop_widgets.session.blocks.records import stored_tally

from .database import ClassDatabase, Table
from .learner import Learner
from .merging import merged_work
from .records import ClassRecord, ReplyRecord, Work

MAX_REPLIES = 200  # from one student to one block


class Gradebook:
    """Hold a person's lock to note or save their work."""

    def __init__(
        self, database: ClassDatabase, record: ClassRecord, replies: Iterable[ReplyRecord]
    ) -> None:
        self._database, self._record = database, record
        self._replies: dict[int, dict[str, list[ReplyRecord]]] = defaultdict(dict)
        self._rows: list[ReplyRecord] = []  # in the database's order
        self._lock = threading.Lock()
        self.changes = 0  # how often someone's work has been saved
        for reply in replies:
            self._add(reply)

    def replies(self, person: Learner) -> dict[str, list[ReplyRecord]]:
        """Their replies in order, by each block's key."""
        return dict(self._replies[person.id])

    def texts(self, person: Learner, key: str) -> list[str]:
        return [reply.text for reply in self._replies[person.id].get(key, ())]

    def must_have_room(self, person: Learner, key: str) -> None:
        if len(self.texts(person, key)) >= MAX_REPLIES:
            raise SetupError(tr("A question takes at most {n} replies.", n=MAX_REPLIES))

    def note(self, person: Learner, block: Block) -> None:
        """Note the work that is now in a block, apart from its replies."""
        work, key = person.work, block.key
        work.records[key] = block.record
        if isinstance(block, Experiment):
            work.tally_ids[key] = sorted(work.ids(key) | {block.kept.id})
            work.tallies.pop(key, None)
            if block.kept.counts:
                work.tallies[key] = stored_tally(block.kept)
        if block.has_shown_answer and key not in work.seen:
            work.seen.append(key)

    def note_replies(self, person: Learner, block: Block, before: list[str], is_now: bool) -> None:
        """Add the replies that a block has gained. Call it before `note`."""
        if block.replies == before:
            return
        fresh = block.replies[len(before) :] or block.replies[-1:]
        was_shown = block.key in person.work.seen or block.key in self._record.ever_revealed
        has_given_up = isinstance(block, Question) and block.has_shown_answer
        for number, text in enumerate(fresh, 1):
            when = time() if is_now else None
            is_after = was_shown or (has_given_up and number == len(fresh))
            self._add(ReplyRecord(person.id, block.key, text, *block.marked(text), when, is_after))

    def note_clearing(self, person: Learner, block: Block) -> None:
        """Keep the tally that Clear my work has taken from a block. Call it before `note`."""
        if tally := person.work.tallies.get(block.key):
            earlier = person.work.cleared.get(block.key, [])
            person.work.cleared[block.key] = [*earlier[-UNDOS:], tally[2]]

    def note_unclearing(self, person: Learner, block: Block) -> None:
        """A tally that is brought back counts again, and so is not also a cleared one."""
        cleared = person.work.cleared.get(block.key)
        if cleared and isinstance(block, Experiment) and dict(cleared[-1]) == block.kept.counts:
            cleared.pop()

    def save(self, person: Learner) -> None:
        """Write someone's work, and the replies that have been noted, together."""
        self._database.put("people", person.id, person.record)
        self._database.commit()
        self.changes += 1

    def merge(self, double: Learner, student: Learner) -> None:
        """Give a student all of another's work and replies, and save both."""
        with self._lock:
            replies: dict[str, list[ReplyRecord]] = {}
            rows: list[tuple[Table, int, object]] = []
            for place, reply in enumerate(self._rows):
                if reply.person in (double.id, student.id):
                    reply = self._rows[place] = replace(reply, person=student.id)
                    replies.setdefault(reply.block, []).append(reply)
                    rows.append(("replies", place + 1, reply))
            self._replies[double.id], self._replies[student.id] = {}, replies
        student.work = merged_work(student.work, double.work, partial(self.texts, student))
        double.work = Work()
        rows += [("people", each.id, each.record) for each in (double, student)]
        self._database.put_together(rows)
        self.save(student)

    def _add(self, reply: ReplyRecord) -> None:
        with self._lock:
            self._rows.append(reply)
            self._database.put("replies", len(self._rows), reply)
            self._replies[reply.person].setdefault(reply.block, []).append(reply)
