"""Context variables for threads, which start with none.

ipykernel 7.0 keeps the request in hand in one, and cannot send or display anything without it.
"""

from collections.abc import Callable
from contextvars import copy_context
from typing import Any, TypeVar

from .i18n import ENGLISH, using

T = TypeVar("T")


class SavedContext:
    """The context variables of the moment at which it was made, except the viewer's language."""

    def __init__(self) -> None:
        with using(ENGLISH):
            self._saved = copy_context()

    def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """Call `job` with the saved value of each variable that this thread has not set."""
        context = self._saved.copy()
        for variable, value in copy_context().items():
            context.run(variable.set, value)
        return context.run(job, *arguments)
