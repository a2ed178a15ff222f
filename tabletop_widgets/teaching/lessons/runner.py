"""Running a lesson: its figures are filled in, and each block is followed by what it shows."""

import ast
import hashlib
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.scripts import blaming
from tabletop_widgets.i18n import Language, tr, translated, using
from tabletop_widgets.teaching.questions.marking import Problem
from tabletop_widgets.teaching.running import running_a_lesson
from tabletop_widgets.teaching.samplers.sampler import SamplerBlock
from tabletop_widgets.teaching.tasks import ExperimentBlock, PoolBlock, QuestionBlock

from . import figures
from .blocks import (
    EVERYWHERE,
    SCREENS,
    Answer,
    Block,
    Heading,
    Interactive,
    Medium,
    Note,
    Output,
    Placed,
    Plain,
    Printed,
    Prose,
    Python,
)
from .figures import Figure, Instruction
from .plain import PlainExperiment, PlainPool
from .plain_samplers import PlainSampler
from .source import CODING

IMPORT = Placed(Python("import tabletop_widgets as tw"), 1)  # which plain blocks' cells need
CODING_TITLE = tr("If you like to code")
CODING_PROSE = tr(
    "This part is extra. It needs the lesson open in JupyterLab, where you can see its code and "
    "change it."
)


class Run:
    """One run of a lesson, with its `blocks`, its Python's `names` and its `figures`' values."""

    def __init__(self, path: Path, source: list[Placed], language: Language) -> None:
        self._path = path
        self.names: dict[str, Any] = dict(figures.INSTRUCTIONS)
        self.names |= {name: _in(language, write) for name, write in figures.WRITERS.items()}
        self.figures: list[Any] = []
        self._questions: list[QuestionBlock] = []
        self._times_asked: Counter[str] = Counter()
        self._experiments: dict[str, ExperimentBlock] = {}
        self._pools: dict[ExperimentBlock, PoolBlock] = {}
        if any(isinstance(placed.block, Plain) for placed in source):
            source = [IMPORT, *source]
        with using(language), running_a_lesson():
            self.blocks = [each for placed in _with_coding(source) for each in self._run(placed)]

    def _run(self, placed: Placed) -> Iterator[Placed]:
        block, line, media = placed
        if isinstance(block, Heading):
            title = self._filled(block.title, line)["notebook"]
            yield placed._replace(block=replace(block, title=title))
        elif isinstance(block, Prose | Note):
            texts = self._filled(block.markdown, line)
            for text in filter(None, dict.fromkeys(texts.values())):
                where = frozenset(medium for medium in media if texts[medium] == text)
                yield Placed(replace(block, markdown=text), line, where)
        elif isinstance(block, Python):
            with blaming(self._path, line - 1):
                yield from (Placed(each, line, media) for each in self._run_python(block, line))
        elif isinstance(block, Plain):
            with blaming(self._path, line):
                shown = [block, *self._shown([block.block])]
            if isinstance(block, PlainExperiment | PlainPool | PlainSampler):
                self.names[block.variable] = block.block
            yield from (Placed(each, line, media) for each in shown)

    def _run_python(self, block: Python, line: int) -> list[Block]:
        """Run it as a notebook does, showing what `display` is given, and its last expression."""
        code = self._filled(block.code, line)["notebook"]
        name, values = str(self._path), list[Any]()
        blank_lines = len(block.code) - len(block.code.lstrip("\n"))
        tree = ast.parse("\n" * (line - 1 + blank_lines) + code, name)
        self.names.setdefault("__cells__", []).extend(tree.body)  # where a site finds a function
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        self.names["display"] = lambda *shown: values.extend(shown)
        with redirect_stdout(io.StringIO()) as printed:
            exec(compile(tree, name, "exec"), self.names)
            if isinstance(last, ast.Expr):
                values.append(eval(compile(ast.Expression(last.value), name, "eval"), self.names))
        if block.mode == "figures":
            return [block]
        return [replace(block, code=code), Printed(printed.getvalue()), *self._shown(values)]

    def _shown(self, values: Iterable[Any]) -> list[Block]:
        """These values as blocks, and then the answers to those that are questions."""
        blocks = [self._block(value) for value in values if value is not None]
        problems = [block.problem for block in blocks if isinstance(block, QuestionBlock)]
        return [*blocks, *(_answer(problem) for problem in problems if problem.right)]

    def _block(self, value: Any) -> Block:
        match value:
            case QuestionBlock():
                self._identify(value)
            case ExperimentBlock():
                return self._experiment(value)
            case PoolBlock():
                experiment = self._experiment(value.experiment)
                return self._pools.setdefault(experiment, PoolBlock(experiment))
            case SamplerBlock(source=ExperimentBlock() | PoolBlock() as source):
                value.source = cast(ExperimentBlock | PoolBlock, self._block(source))
        return value if isinstance(value, Interactive) else Output(value)

    def _identify(self, question: QuestionBlock) -> None:
        """Refuse an id that is taken, and give one to a question whose wording is."""
        if question in self._questions:
            return
        if question.id is None:
            problem = question.problem
            asked = repr((problem.prompt, problem.choices, problem.answer))
            self._times_asked[asked] += 1
            if (times := self._times_asked[asked]) > 1:
                question.id = f"{hashlib.sha256(asked.encode()).hexdigest()[:16]}-{times}"
        elif any(earlier.id == question.id for earlier in self._questions):
            words = f"An earlier question has the id {quoted(question.id)}. Give each its own."
            raise SetupError(words)
        self._questions.append(question)

    def _experiment(self, experiment: ExperimentBlock) -> ExperimentBlock:
        """The lesson's one experiment with this title, by which result codes know it."""
        first = self._experiments.setdefault(experiment.trial.title, experiment)
        if first is not experiment and first.trial.exact != experiment.trial.exact:
            raise SetupError("An earlier experiment has this title or id. Give each its own.")
        return first

    def _filled(self, text: str, line: int) -> dict[Medium, str]:
        """A text with its figures filled in, for each medium."""
        pieces = [
            self._value(piece) if isinstance(piece, Figure) else piece
            for piece in figures.split(translated(text), line)
        ]
        return {
            medium: "".join(
                translated(piece.on(medium) if isinstance(piece, Instruction) else piece)
                for piece in pieces
            ).strip()
            for medium in sorted(EVERYWHERE)
        }

    def _value(self, figure: Figure) -> str | Instruction:
        with blaming(self._path, figure.line):
            code = compile("\n" * (figure.line - 1) + figure.expression, "<figure>", "eval")
            value = eval(code, self.names)
            if isinstance(value, Instruction):
                return value
            self.figures.append(value)
            return figures.written(value)


def _in(language: Language, write: Callable[..., str]) -> Callable[..., str]:
    """The function, giving plain text in the lesson's language whoever is reading."""
    return lambda *values, **options: translated(write(*values, **options), language)


def _with_coding(source: list[Placed]) -> Iterator[Placed]:
    """Write out the section for those who like to code, and keep it off paper."""
    allowed = EVERYWHERE
    for block, line, media in source:
        if block == Heading(CODING):
            allowed = SCREENS
            yield Placed(Heading(CODING_TITLE), line, media & allowed)
            yield Placed(Prose(CODING_PROSE), line, media & allowed)
        else:
            yield Placed(block, line, media & allowed)


def _answer(problem: Problem) -> Answer:
    told = ((problem.spelled(reply), words) for reply, words in problem.mistakes.items())
    wrong = (tr("- *{reply}* is told: {words}", reply=r, words=words) for r, words in told)
    right = tr("**Answer:** {solution}", solution=problem.solution)
    return Answer("\n".join([translated(right), "", *map(translated, wrong)]).strip())
