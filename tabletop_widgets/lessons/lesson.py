"""Running a lesson's source. Its notebooks, its live page and its worksheet all come from this."""

import ast
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tabletop_widgets.classroom.answers import spell
from tabletop_widgets.classroom.marking import Problem
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import language_of, quoted
from tabletop_widgets.i18n import ENGLISH, Language, joined, numeral, tr, translated, using

from . import source
from .plain import Translator
from .source import PLAIN, Block, blaming

COURSE = Path(__file__).parent / "course"
PART = re.compile(r"^(## .*) \[(\d+)\]$", re.M)
FIGURE = re.compile(r"\{\{(.+?)\}\}")
_FIGURE_OR_MATHS = re.compile(rf"{FIGURE.pattern}|\$\$[^$]*\$\$|\$[^$\n]*\\[^$\n]*\$")
IMPORT = "import tabletop_widgets as tw"
GETTING_STARTED = 5  # minutes

# Stock sentences: as a notebook has them, and as a live class has them.
STOCK = {
    "SEND": (
        tr(
            "Press **Copy my code** in your experiment, and send the code to your teacher, who "
            "will show the class's results. "
            "If you have your classmates' codes, you can paste them here yourself. Working alone? "
            "Press **Add mine**."
        ),
        tr("Everyone's results arrive here as they are made."),
    ),
    "FINISH": (
        tr("Press **Show the exact answer**."),
        tr("Your teacher will now show the exact answer."),
    ),
    "CODING": (
        tr(
            "## If you like to code\n\nThis part is extra. It needs the lesson open in "
            "JupyterLab, where you can see its code and change it."
        ),
    )
    * 2,
}
FOLDS = {"note": tr("For the teacher"), "answer": tr("Answer, and what students get wrong")}


class Cell(NamedTuple):
    kind: str  # "prose", "note", "answer", "code", or "show" for code that students see
    text: str
    line: int = 1
    shown: tuple[Any, ...] = ()  # what its code displays
    printed: str = ""


class Lesson:
    """Reading it runs nothing. Asking for its `cells` runs its Python."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self.about, self.blocks = source.read(path)
        self.number = int(path.name[:2]) if COURSE in path.parents[:2] else None
        with blaming(path, 1):
            self.language = language_of(self.about.get("language", "en"))
        prose = "\n".join(block.text for block in self.blocks if block.kind == "prose")
        self.minutes = {title[3:]: int(minutes) for title, minutes in PART.findall(prose)}
        self.figures: list[Any] = []  # the value of each, once the cells have been run
        self.names: dict[str, Any] = {
            "percent": lambda share, places=0: numeral(f"{float(share):.{places}%}"),
            "decimal": lambda n, places=1: numeral(f"{float(n):,.{places}f}".replace("-", "−")),
            **{name: texts[0] for name, texts in STOCK.items()},
        }
        self.names |= {name: self._as_text(self.names[name]) for name in ("percent", "decimal")}
        first = self.blocks[0]
        heading = re.match(r"\s*# (.*)", first.text)
        title = str(self.about.get("title") or (heading[1] if heading else self.name))
        self.title = f"{self.number}. {title}" if self.number else title
        if heading:
            rest = "\n" * heading[0].count("\n") + first.text[heading.end() :]
            self.blocks[0] = first._replace(text=rest)

    def words(self, text: object) -> str:
        """One of our own messages, in the lesson's language."""
        return translated(text, self.language)

    def _as_text(self, write: Callable[..., str]) -> Callable[..., str]:
        return lambda *number, **places: self.words(write(*number, **places))

    def reworded(self, text: str, changes: Iterable[Sequence[str]] = STOCK.values()) -> str:
        """With stock sentences changed; by default, as a live class has them."""
        for in_a_notebook, otherwise in changes:
            text = text.replace(self.words(in_a_notebook), self.words(otherwise))
        return text

    def timed(self, text: str) -> str:
        """With the minutes in its headings."""

        def heading(found: re.Match[str]) -> str:
            return self.words(tr("{part} ({n:minute})", part=found[1], n=int(found[2])))

        return PART.sub(heading, text)

    @cached_property
    def cells(self) -> list[Cell]:
        blocks, plain = self.blocks, Translator(self.path)
        if any(block.kind in PLAIN for block in blocks):
            blocks = [Block("python", IMPORT, 1), *blocks]
        with using(self.language):
            return [cell for block in blocks for cell in self._cells_of(block, plain) if cell.text]

    def _cells_of(self, block: Block, plain: Translator) -> Iterator[Cell]:
        if block.kind in ("prose", "note"):
            yield Cell(block.kind, self._filled(block), block.line)
            return
        is_plain = block.kind in PLAIN
        code = plain.code(block) if is_plain else self._filled(block)
        with blaming(self.path, block.line - 1):
            shown, printed = self._run(code, None if is_plain else block.line)
        if block.kind != "python figures":
            kind = "show" if block.kind == "python show" else "code"
            yield Cell(kind, code, block.line, shown, printed)
            for problem in filter(None, map(problem_in, shown)):
                yield Cell("answer", _answers(problem) if problem.right else "", block.line)

    def _run(self, code: str, line: int | None) -> tuple[tuple[Any, ...], str]:
        """As a notebook does: it shows what `display` is given, and its last expression."""
        name, shown = str(self.path) if line else "<plain block>", list[Any]()
        tree = ast.parse("\n" * ((line or 1) - 1) + code, name)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        self.names["display"] = lambda *values: shown.extend(values)
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(tree, name, "exec"), self.names)
            if isinstance(last, ast.Expr):
                shown.append(eval(compile(ast.Expression(last.value), name, "eval"), self.names))
        return tuple(value for value in shown if value is not None), printed.getvalue()

    def _filled(self, block: Block) -> str:
        def figure(found: re.Match[str]) -> str:
            line = block.line + block.text.count("\n", 0, found.start())
            with blaming(self.path, line):
                code = compile("\n" * (line - 1) + (found[1] or "0").strip(), "<figure>", "eval")
                if not found[1]:
                    return found[0]
                self.figures.append(value := eval(code, self.names))
                return self.words(_written(value))

        return _FIGURE_OR_MATHS.sub(figure, block.text).strip()

    def plan(self) -> str:
        """For the top of a teacher's edition, from whatever the header gives."""
        about, timings = self.about, [f"{title.lower()} {n}" for title, n in self.minutes.items()]
        aims = about.get("aims", [])
        aims = "".join(f"\n- {aim}" for aim in (aims if isinstance(aims, list) else [aims]))
        times = joined([tr("getting started {n}", n=GETTING_STARTED), *timings], ", ")
        ages, belief, needs = map(about.get, ("ages", "misconception", "needs"))
        parts = [
            ages and tr("For ages {ages}.", ages=ages),
            aims and joined([tr("**Aims.** Students will:"), aims], "\n"),
            belief
            and tr("**What students get wrong.** They believe that {belief}.", belief=belief),
            timings and tr("**Timings,** in minutes: {times}.", times=times),
            needs and tr("**You need** {needs}.", needs=needs),
        ]
        return "\n\n".join(self.words(part) for part in parts if isinstance(part, str) and part)


def problem_in(value: Any) -> Problem | None:
    return getattr(getattr(value, "block", None), "problem", None)


def _written(figure: Any) -> str:
    if isinstance(figure, float):
        raise SetupError(f"Say how to round {figure}, with percent() or decimal().")
    if isinstance(figure, int | Fraction):
        text = f"{int(figure):,}" if figure == int(figure) else str(figure)
        return numeral(text.replace("-", "−"))
    return figure if isinstance(figure, str) else str(figure)


def _answers(problem: Problem) -> str:
    told = problem.mistakes.items()
    wrong = (tr("- *{reply}* is told: {words}", reply=spell(r), words=words) for r, words in told)
    right = tr("**Answer:** {solution}", solution=problem.solution)
    return "\n".join([translated(right), "", *map(translated, wrong)]).strip()


def course(language: Language = ENGLISH) -> Path:
    """The folder of our lessons in a language; the English one, if it has none."""
    return COURSE / language.code if (COURSE / language.code).is_dir() else COURSE


def lessons(language: Language = ENGLISH) -> list[Lesson]:
    return [Lesson(path) for path in sorted(course(language).glob("[0-9]*.md"))]


def all_editions() -> list[Lesson]:
    return [*lessons(), *map(Lesson, sorted(COURSE.glob("*/[0-9]*.md")))]


def edition(path: Path, language: Language) -> Path:
    """One of our lessons in a language, if it has been written in that; any other as it is."""
    return course(language) / path.name if path.parent == COURSE else path


def find(lesson: Any) -> Path:
    """One of ours, by its number; or a teacher's own, by its path."""
    ours = {str(int(path.name[:2])): path for path in COURSE.glob("[0-9]*.md")}
    if isinstance(lesson, str | os.PathLike) and Path(lesson).suffix:
        return Path(lesson).expanduser().resolve()
    if (number := str(lesson).lstrip("0")) not in ours:
        raise SetupError(
            f"{quoted(lesson)} is not a lesson. Give a number from 1 to {len(ours)}, or a .md file."
        )
    return ours[number]
