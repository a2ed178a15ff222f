"""A tournament's entrants: levels, functions, and the files of a folder."""

import builtins
import os
import pickle
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from tabletop_widgets.analysis.sampling.packing import packed
from tabletop_widgets.analysis.sampling.stateless import is_stateless
from tabletop_widgets.decoding import EncodingError, decode
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.scripts import ScriptError, run_script
from tabletop_widgets.engine.seats import LEVELS, Player, checked_strategy

from .iterators import may_keep_an_iterator

NO_STRATEGY = "It has no function strategy(seat)."
# What could give a file other constants each time that it is loaded, unseen.
_OWN_LUCK = re.compile(
    r"Random(State)?\(|default_rng|urandom|(from|import .*?) *\b(secrets|uuid|(date)?time)\b"
)
_CACHE = re.compile(r"\b(lru_)?cache\b")
_MOODLES_FOLDER = re.compile(r"(.+)_\d+_assignsubmission_file_?")

Modules = dict[str, ModuleType]
Frame = tuple[str, int | None]  # a file and a line


class Entrant:
    """A level or a function, which plays as it was given."""

    is_copied = False  # does `load` make a new copy, with none of the last one's state?

    def __init__(self, strategy: Any) -> None:
        self.strategy, self.files = strategy, [file for file, _ in definition(strategy)]

    def load(self, modules: Modules, is_quiet: bool) -> Any:
        """The strategy. It adds the modules that it makes to `modules`."""
        return self.strategy

    def is_stateless(self, strategy: Any, modules: Modules) -> bool:
        """Is the strategy that `load` made sure to play the same way always?"""
        return is_stateless(strategy)

    def place(self, frames: Iterable[Frame]) -> str:
        """'ann.py, line 3: ', for the first of the frames that is in its own code."""
        own = {_escaped(file): Path(file).name for file in self.files}
        for file, line in frames:
            if name := own.get(_escaped(file)):
                return f"{name}, line {line}: "
        return "".join(f"{name}: " for name in [*own.values()][:1])


class Copied(Entrant):
    """A function that is sent to another process."""

    is_copied = True

    def __init__(self, strategy: Any) -> None:
        super().__init__(strategy)
        self.strategy = packed(strategy)

    def load(self, modules: Modules, is_quiet: bool) -> Any:
        return pickle.loads(self.strategy)  # our own, from above


class Script(Entrant):
    """A file with a `strategy`. It has its own copy of any file beside it that it imports."""

    is_copied = True

    def __init__(self, path: Path, sources: dict[Path, str]) -> None:
        self.strategy, self.path, self.sources = self, path, sources
        self.files = list(map(str, [path, *sources]))

    def load(self, modules: Modules, is_quiet: bool) -> Any:
        def run(path: Path) -> ModuleType:
            if path.stem not in modules:
                module = modules[path.stem] = ModuleType(path.stem)
                vars(module).update(names)
                run_script(path, self.sources[path], module)
            return modules[path.stem]

        def import_(name: str, *args: Any, **kwargs: Any) -> Any:
            # A student's random.py must not stand in for everyone's `random`.
            if name not in sys.stdlib_module_names:
                for path in self.sources:
                    if path.stem == name:
                        return run(path)
            return builtins.__import__(name, *args, **kwargs)

        names: dict[str, Any] = {"__builtins__": vars(builtins) | {"__import__": import_}}
        if is_quiet:
            names["print"] = _silent
        if not callable(strategy := getattr(run(self.path), "strategy", None)):
            raise ScriptError(self.path, None, NO_STRATEGY)
        return strategy

    def is_stateless(self, strategy: Any, modules: Modules) -> bool:
        run = [source for path, source in self.sources.items() if path.stem in modules]
        if any(map(_CACHE.search, run)) and any(map(may_keep_an_iterator, run)):
            return False
        return not any(map(_OWN_LUCK.search, run)) and is_stateless(strategy, owns_tables=True)

    def is_helper(self, fault: str) -> bool:
        """Does it lack nothing but a strategy, and does another file import it?"""
        return fault.endswith(NO_STRATEGY) and self.is_imported

    @property
    def is_imported(self) -> bool:
        pattern = re.compile(rf"(from|import|import .*,) +{re.escape(self.path.stem)}\b")
        others = (source for path, source in self.sources.items() if path != self.path)
        return self.path.stem not in sys.stdlib_module_names and any(map(pattern.search, others))


def _silent(*_: Any, **__: Any) -> None:
    """A `print` that keeps no state, so that a strategy which calls it can still be listed."""


def _escaped(file: str) -> bytes:
    """A file's name as `faulthandler` writes it."""
    return file.encode("ascii", "backslashreplace")


def definition(strategy: Any) -> list[Frame]:
    """Where a strategy begins, if it is written in Python."""
    function = getattr(strategy, "func", strategy)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return [(code.co_filename, code.co_firstlineno)] if code else []


def entered(strategies: Any) -> tuple[dict[str, Entrant], dict[str, str]]:
    """The entrants by name, and for each file that was left out, the reason."""
    if isinstance(strategies, str | os.PathLike) and strategies:
        strategies = [Path(strategies)]
    if not isinstance(strategies, Mapping | list | tuple):
        raise SetupError('Give a folder, or a list of strategies such as ["casual", mine].')
    is_named = isinstance(strategies, Mapping)
    entrants: dict[str, Entrant] = {}
    rejected: dict[str, str] = {}
    for given in strategies:
        one = strategies[given] if is_named else given
        if _is_path(one):
            found: Sequence[tuple[str, Entrant]]
            found = _handed_in(Path(os.path.abspath(os.path.expanduser(one))), rejected)
        else:
            found = [(_name_of(one), Entrant(checked_strategy(one)))]
        for name, entrant in found:
            name = str(given) if is_named and len(found) == 1 else name
            while name in entrants:
                name = f"{name} ({len(entrants) + 1})"
            entrants[name] = entrant
    return entrants, rejected


def _is_path(value: Any) -> bool:
    """A word that is no file's name is taken for a level, which may be misspelt."""
    if not isinstance(value, str) or value.strip().casefold() in LEVELS:
        return isinstance(value, os.PathLike)
    return os.path.exists(value) or bool(re.search(r"[/\\]|\.py$", value))


def _handed_in(path: Path, rejected: dict[str, str]) -> list[tuple[str, Script]]:
    """The scripts at a path, and those in the folder that Moodle makes for each student."""
    if not os.path.exists(path):
        raise SetupError(f"There is no file or folder {path}.")
    found = _scripts(path, rejected)
    for folder in _files(path) if path.is_dir() else ():
        if folder.is_dir() and (match := _MOODLES_FOLDER.fullmatch(folder.name)):
            rejected.pop(folder.name, None)
            found += _of_student(unicodedata.normalize("NFC", match[1]), folder, rejected)
    return found


def _of_student(student: str, folder: Path, rejected: dict[str, str]) -> list[tuple[str, Script]]:
    problems: dict[str, str] = {}
    own = [(name, script) for name, script in _scripts(folder, problems) if not script.is_imported]
    if not own:
        rejected[student] = " ".join(problems.values()) or "The folder has no .py file."
    return [(f"{student} ({name})" if own[1:] else student, script) for name, script in own]


def _scripts(path: Path, rejected: dict[str, str]) -> list[tuple[str, Script]]:
    """A file, or each file of a folder. They are read now, so a later edit changes nothing."""
    sources: dict[Path, str] = {}
    for file in _files(path if path.is_dir() else path.parent):
        is_entered, problem = path in (file, file.parent), ""
        try:
            if file.is_dir():
                problem = "It is a folder." if any(file.glob("*.py")) else ""
            elif file.suffix.casefold() == ".py":
                sources[file] = _source(file)
            elif file == path or {".py", ".ipynb", ".zip"}.intersection(file.suffixes):
                problem = "It is not a .py file."
        except OSError as error:
            problem = f"It cannot be read: {error.strerror}."
        except EncodingError:
            problem = "It is not text."
        if is_entered and problem:
            rejected[file.name] = f"{file.name}: {problem}"
    entries = [file for file in sources if path in (file, file.parent)]
    return [(_file_name(file), Script(file, sources)) for file in entries]


def _source(file: Path) -> str:
    """A student may hand in the whole cell that wrote the file."""
    return re.sub(r"\A(\s*)%%writefile", r"\1#", decode(file.read_bytes()).text)


def _files(folder: Path) -> list[Path]:
    """All but those that a system leaves, such as .DS_Store and __pycache__."""
    try:
        files = [file for file in folder.iterdir() if not file.name.startswith((".", "__"))]
    except OSError as error:
        raise SetupError(f"{folder} cannot be read: {error.strerror}.") from None
    return sorted(files, key=lambda file: (_file_name(file), file.suffix))


def _file_name(file: Path) -> str:
    return unicodedata.normalize("NFC", file.stem)  # macOS may spell й as two characters


def _name_of(strategy: Any) -> str:
    if isinstance(strategy, Player):
        return strategy.name or _name_of(strategy.strategy)
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "strategy")
