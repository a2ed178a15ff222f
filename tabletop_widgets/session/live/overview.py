"""What the teacher sees of the class as a whole: where each student is, and how they are doing."""

import json
from collections.abc import Callable
from functools import lru_cache

from tabletop_widgets.session.blocks import Block, Experiment, Question, Sampler
from tabletop_widgets.session.blocks.block import MarkedReply
from tabletop_widgets.session.blocks.question import maths_of
from tabletop_widgets.session.protocol import on
from tabletop_widgets.session.roster import Roster
from tabletop_widgets.session.validation import BadMessage

from . import schema
from .gradebook import Gradebook
from .learner import Learner
from .records import ClassRecord
from .work import ClassWork

Task = Question | Experiment | Sampler
MARKS: dict[str, schema.Mark] = {"right": "right", "wrong": "wrong"}


class Overview:
    def __init__(
        self, work: ClassWork, record: ClassRecord, roster: Roster[Learner], gradebook: Gradebook
    ) -> None:
        self._work, self._record, self._roster = work, record, roster
        self._gradebook = gradebook
        templates = dict(enumerate(work.plan.templates))
        self._tasks = {n: t for n, t in templates.items() if isinstance(t, Task)}
        # An edit may have changed the answer, so the verdict that was stored will not do.
        self._marked: Callable[[Block, str], MarkedReply] = lru_cache(maxsize=10_000)(
            lambda task, reply: task.marked(reply)
        )

    @property
    def tasks(self) -> list[schema.Task]:
        """The grid's columns."""
        return [self._task(number, task) for number, task in self._tasks.items()]

    def _task(self, number: int, task: Task) -> schema.Task:
        if isinstance(task, Question):
            title = task.problem.prompt
        else:
            title = (task.setup if isinstance(task, Sampler) else task.trial).caption
        pools = self._work.with_pools({number}) - {number}
        return {
            "block": min(pools, default=number),
            "section": self._work.plan.tasks[number],
            "title": title,
            "maths": maths_of([title]),
        }

    def progress(self, student: Learner) -> schema.Progress:
        """A student's row of the grid."""
        work = [self._work_on(student, number) for number in self._tasks]
        section, last = max(student.work.section, self._work.plan.opening), self._record.held
        return {
            "id": student.id,
            "name": student.name and (student.alias if self._record.anonymous else student.name),
            "away": not student.pages,
            "removed": student.is_removed,
            "section": section if last is None else min(section, last),
            "marks": [self._mark(each) for each in work],
            "tries": sum(e["trials"] + len(e["replies"]) + e.get("samples", 0) for e in work),
        }

    def _work_on(self, student: Learner, number: int) -> schema.TaskWork:
        key = self._work.keys[number]
        if isinstance(self._tasks[number], Sampler) and (text := student.work.records.get(key)):
            record = json.loads(text)
            if not record.get("cleared"):
                return {"trials": 0, "replies": [], "samples": sum(n for n, _ in record["runs"])}
        tally = student.work.tallies.get(key)
        replies: list[schema.GivenReply] = []
        for reply in self._gradebook.replies(student).get(key, ()):
            _, text, verdict = self._marked(self._tasks[number], reply.text)
            replies.append(
                {"text": text, "mark": MARKS.get(verdict, "tried"), "was_shown": reply.was_shown}
            )
        return {"trials": sum(n for _, n in tally[2]) if tally else 0, "replies": replies}

    def _mark(self, work: schema.TaskWork) -> schema.Mark:
        if work["replies"]:
            return work["replies"][-1]["mark"]
        return "tried" if work["trials"] or "samples" in work else ""

    @on(schema.Turn, "student", "host")
    def _turn(self, person: Learner, request: schema.Turn) -> None:
        if request.section not in range(len(self._work.plan.sections)):
            raise BadMessage
        with person.lock:
            person.work.section = request.section
            self._gradebook.save(person)
        self._work.refresh(())

    @on(schema.Inspect, "host")
    def _inspect(self, teacher: Learner, request: schema.Inspect) -> schema.WorkReply:
        if not (student := self._roster.with_id(request.student)):
            raise BadMessage
        work = [self._work_on(student, number) for number in self._tasks]
        return {"student": student.id, "work": work}
