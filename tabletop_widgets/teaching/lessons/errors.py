"""A mistake in a lesson, reported with its line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from tabletop_widgets.engine import SetupError, TabletopError


class LessonError(SetupError):
    def __init__(self, path: Path, line: int, words: str) -> None:
        super().__init__(f"{path.name}, line {line}: {words}")


@contextmanager
def blaming(path: Path, line: int) -> Iterator[None]:
    """Report any error with its line: in the lesson's own Python if it was there."""
    try:
        yield
    except LessonError:
        raise
    except (Exception, SystemExit) as error:
        lines = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == str(path)]
        if isinstance(error, SyntaxError):
            raise LessonError(path, error.lineno or line, f"SyntaxError: {error.msg}") from None
        kind = "" if isinstance(error, TabletopError) else f"{type(error).__name__}: "
        raise LessonError(path, (lines or [line])[-1] or line, f"{kind}{error}") from error
