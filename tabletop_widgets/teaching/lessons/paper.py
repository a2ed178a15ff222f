"""A lesson to print: a worksheet with room to write and tally, and its answer key."""

from collections.abc import Iterator
from html import escape
from itertools import count

from tabletop_widgets.engine import Game
from tabletop_widgets.i18n import Language, numeral, tr, translated, using
from tabletop_widgets.teaching.experiments.device_art import pictured
from tabletop_widgets.teaching.experiments.long_run_picture import long_run_picture
from tabletop_widgets.teaching.experiments.trials import Trial
from tabletop_widgets.teaching.questions.marking import PLAIN, Problem
from tabletop_widgets.teaching.questions.maths import typeset
from tabletop_widgets.teaching.samplers.picture import picture
from tabletop_widgets.teaching.samplers.sampler import SamplerBlock
from tabletop_widgets.teaching.samplers.samples import Samples
from tabletop_widgets.teaching.tables import LobbyBlock, TableBlock
from tabletop_widgets.teaching.tasks import ExperimentBlock, QuestionBlock

from . import markup
from .blocks import Heading, Note, Output, Printed, Prose, Python
from .figures import decimal
from .lesson import COURSE, Lesson

STYLE = """
@page { margin: 16mm 18mm }
body { max-width: 175mm; margin: auto; font: 11pt/1.4 system-ui, sans-serif; color: #000 }
h1 { margin: 0 0 3mm; font-size: 19pt }
h2 { margin: 6mm 0 2mm; border-bottom: 1.5pt solid; font-size: 13pt; break-after: avoid }
p { margin: 2mm 0 }
img { max-width: 100%; max-height: 80mm; object-fit: contain; object-position: left }
table { margin: 3mm 0; border-collapse: collapse }
td, th { padding: 1mm 3mm; border: .5pt solid #555 }
pre { white-space: pre-wrap; font-size: 9pt }
section, aside, table { break-inside: avoid }
p:has(+ table, + p + table, + .sampler, + div > img, + p > img, + section table) { break-after: avoid; break-inside: avoid }
section { margin: 4mm 0 }
section table { width: 100%; table-layout: fixed }
section td { height: 5.5mm }
section th { text-align: left }
.sampler svg, .long-run svg { display: block; width: 130mm }
math { font-size: 1.2em }
aside { break-before: avoid; margin: 2mm 0; padding: .5mm 3mm; border-left: 3pt solid #888; font-size: 10pt }
.device svg { height: 36mm; max-width: 100% }
.line { height: 9mm; border-bottom: .5pt dotted #333 }
.box { display: inline-block; width: 3.6mm; height: 3.6mm; margin: 0 2mm -.5mm 4mm; border: .8pt solid }
.one { border-radius: 50% }
"""
LINE = '<div class="line"></div>'


def file_name(lesson: Lesson, is_key: bool) -> str:
    """A translation's papers must not replace those of the original."""
    language = f"-{lesson.language.code}" if lesson.path.parent.parent == COURSE else ""
    return f"{lesson.name}{language}-{'answers' if is_key else 'worksheet'}.html"


def page(lesson: Lesson, is_key: bool = False) -> str:
    """The worksheet, or its answer key, as a page of HTML."""
    with using(lesson.language):
        body = "".join(_parts(lesson, is_key))
    title = _said(
        tr("{title} (answer key)", title=lesson.title) if is_key else lesson.title, lesson.language
    )
    name = f"<p>{_said(tr('Name:'), lesson.language)} {'_' * 44}</p>"
    top = markup.prose(lesson.plan(), lesson.path) if is_key else name
    return (
        f'<!doctype html><html lang="{lesson.language.code}"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{STYLE}</style><h1>{title}</h1>{top}{body}</html>"
    )


def _said(text: object, language: Language | None = None) -> str:
    return escape(translated(text, language))


def _parts(lesson: Lesson, is_key: bool) -> Iterator[str]:
    numbers, tallied = count(1), set[ExperimentBlock]()
    for block, line, _ in lesson.blocks("paper"):
        match block:
            case Heading():
                yield markup.prose(lesson.heading(block, is_timed=is_key), lesson.path, line)
            case Prose(markdown):
                yield markup.prose(markdown, lesson.path, line)
            case Note(markdown) if is_key:
                yield f"<aside>{markup.prose(markdown, lesson.path, line)}</aside>"
            case Python(text, "show") | Printed(text):
                yield markup.verbatim(text)
            case Output(value):
                yield markup.output(value, lesson.language)
            case QuestionBlock(problem):
                yield _question(next(numbers), problem, is_key)
            case ExperimentBlock(trial, with_mean) if block not in tallied:
                tallied.add(block)
                yield _tally(trial, with_mean, is_key) + _long_run(block, is_key)
            case SamplerBlock():
                yield _sampler(block, is_key)
            case TableBlock():
                yield _game(block.game)
            case LobbyBlock(games):
                yield from map(_game, games or ())


def _long_run(block: ExperimentBlock, is_key: bool) -> str:
    """Only where the lesson opens it. A mystery die's would give the die away."""
    trial = block.trial
    if trial.follows is None or (block.is_mystery and not is_key):
        return ""
    return f'<section class="long-run">{long_run_picture(trial, trial.follows, is_key)}</section>'


def _sampler(block: SamplerBlock, is_key: bool) -> str:
    """A picture of 1,000 samples. A tally is not known yet, so that gets only a line."""
    setup = block.setup
    if block.source:
        words = tr("This draws samples from your own results, so it needs a screen.")
        return f"<aside><p><b>{_said(setup.caption)}.</b> {_said(words)}</p></aside>"
    samples = Samples(setup.design, setup.confidence, [(1000, 1)])
    return f'<section class="sampler">{picture(setup, samples, with_exact=is_key)}</section>'


def _game(game: Game) -> str:
    return f"<aside><p><b>{_said(game.title)}.</b> {_said(game.summary)}</p></aside>"


def _question(number: int, problem: Problem, is_key: bool) -> str:
    box = f'<span class="box {"" if problem.is_several else "one"}"></span>'
    choices = "".join(f"<p>{box}{typeset(choice)}</p>" for choice in problem.choices)
    lines = 0 if is_key or choices else 4 if problem.is_written else 2 if problem.right else 1
    hint = f" {_said(PLAIN)}" if problem.is_plain else ""
    prompt = f"<b>{number}. {typeset(problem.prompt)}</b>{hint}"
    return f"<section><p>{prompt}</p>{choices}{LINE * lines}</section>"


def _percent(chance: float) -> str:
    return numeral("<0.1%" if 0 < chance < 0.0005 else f"{float(chance):.1%}")


def _tally(trial: Trial, with_mean: bool, is_key: bool) -> str:
    if is_key:
        heads = f"<th>{_said(tr('chance'))}"
        shares = trial.by_column(dict(trial.exact.items()))
        cells = [f"<td>{_said(_percent(share))}" for share in shares]
    else:
        tally, own, whole = map(_said, (tr("my tally"), tr("my count"), tr("the class")))
        heads = f'<th style="width:45%">{tally}<th>{own}<th>{whole}'
        cells = ["<td><td><td>"] * len(trial.columns)
    rows = "".join(f"<tr><th>{_said(name)}{cell}" for name, cell in zip(trial.columns, cells))
    if with_mean:
        means = f"<td>{_said(decimal(trial.mean, 2))}" if is_key else "<td><td><td>"
        rows += f"<tr><th>{_said(tr('mean'))}{means}"
    table = f"<table><tr><th>{_said(tr('outcome'))}{heads}{rows}</table>"
    # A tally in groups loses the values that its mean needs.
    values = LINE if with_mean and trial.is_grouped and not is_key else ""
    art = pictured(trial)
    picture = art and f'<div class="device">{art}</div>'
    return f"<section><p><b>{escape(trial.caption)}</b></p>{picture}{values}{table}</section>"
