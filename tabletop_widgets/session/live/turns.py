"""A class's heavy presses. They run one at a time, so memory and light presses do not suffer."""

import threading
from collections import deque
from collections.abc import Callable
from itertools import islice

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.blocks.schema import Confidence, Run, Simulate
from tabletop_widgets.session.hosted import Later
from tabletop_widgets.session.protocol import Delivery, Json
from tabletop_widgets.session.schema import Reply
from tabletop_widgets.session.table.schema import Attempt, Hint, Odds, Review

from .learner import Learner

MAX_WAITING = 8  # presses of one person
POLLED = [Odds.type(), Review.type()]  # each is one slice, and its panel says that it is working
PRESSED = [Simulate.type(), Confidence.type(), Hint.type(), Attempt.type()]


def is_heavy(message: Json) -> bool:
    kind = message.get("type")
    return kind in POLLED + PRESSED or (kind == Run.type() and message.get("count") not in (1, 10))


class Turns:
    """A queue of presses, which `handle` is given in order. One that waits holds no thread."""

    def __init__(self, later: Later, handle: Callable[[Learner, Json], None]) -> None:
        self._later, self._handle, self._lock = later, handle, threading.Lock()
        self._queue: deque[tuple[Learner, Json]] = deque()  # the first is running

    def add(self, person: Learner, message: Json) -> None:
        """Queue a press, and tell its page if others come first. Raises SetupError at the limit."""
        is_polled = message["type"] in POLLED
        with self._lock:
            if is_polled and (person, message) in islice(self._queue, 1, None):
                return
            if sum(each is person for each, _ in self._queue) >= MAX_WAITING:
                raise SetupError(tr("Your earlier presses are still waiting."))
            if not self._queue:
                self._later(0, self._run)
            elif not is_polled:
                reply = Reply(to=message.get("from"), queued=True)
                person.send(message["block"], Delivery(person, "reply", dict(reply)))
            self._queue.append((person, message))

    def _run(self) -> None:
        with self._lock:
            press = self._queue[0]
        try:
            self._handle(*press)
        finally:
            with self._lock:
                self._queue.popleft()
                if self._queue:
                    self._later(0, self._run)
