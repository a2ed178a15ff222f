"""Running a user's Python file. Only a file that the host has named may come here."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from traceback import extract_tb
from types import CodeType, ModuleType
from typing import Any

from .errors import SetupError, TabletopError


class ScriptError(SetupError):
    """A mistake in a user's file, with its `line` if that is known."""

    def __init__(self, path: Path, line: int | None, words: str) -> None:
        super().__init__(f"{path.name}, line {line}: {words}" if line else f"{path.name}: {words}")
        self.line, self.words = line, words


@contextmanager
def blaming(path: Path, line: int | None = None) -> Iterator[None]:
    """Report any error as a `ScriptError`, at the last line of the file that it passed through."""
    try:
        yield
    except ScriptError:
        raise
    except (Exception, SystemExit) as error:
        lines = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == str(path)]
        if isinstance(error, SyntaxError):
            raise ScriptError(path, error.lineno or line, f"SyntaxError: {error.msg}") from None
        kind = "" if isinstance(error, TabletopError) else f"{type(error).__name__}: "
        raise ScriptError(path, (lines or [line])[-1] or line, f"{kind}{error}") from error


def run_script(
    path: Path, source: str | None = None, module: ModuleType | None = None
) -> dict[str, Any]:
    """Run a file, not as `__main__`, and return its names. Raises `ScriptError`.

    It leaves no module behind, so its classes and functions are pickled whole, as a cell's are.
    `source` is the file as it was read earlier, and `module` is where to run it.
    """
    name = f"<{path.stem.replace('.', '_')}>"
    names = vars(module := module or ModuleType(name))
    names.update(__name__=name, __file__=str(path))
    with blaming(path):
        if source is None and not path.is_file():
            raise SetupError("There is no such file.")
        sys.modules[name] = module  # a dataclass looks for it
        try:
            exec(_compiled(path.read_bytes() if source is None else source, str(path)), names)
        finally:
            sys.modules.pop(name, None)
    return names


@lru_cache(maxsize=1024)
def _compiled(source: str | bytes, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)
