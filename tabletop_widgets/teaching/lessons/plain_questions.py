"""A `question` block: its wording, its choices and its answer."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.scripts import blaming
from tabletop_widgets.teaching.questions.answers import read_number
from tabletop_widgets.teaching.questions.numerals import AnswerError
from tabletop_widgets.teaching.questions.posing import problem_of
from tabletop_widgets.teaching.tasks import QuestionBlock

from . import strays
from .forms import LABELLED, Form, Line, joined_lines, truth
from .strays import TICKS

SETTINGS = ("answer", "wrong", "why", "written", "plain", "id")
_BOX = rf"\[\s*(\S?)\s*\]|\(\s*([{TICKS}]?)\s*\)|([☐☑☒✓✔✅])\ufe0f?"
_BULLET = re.compile(rf"[-*–—]\s+|[•·▪◦‣●○\uf0b7]\s*|[-–](?=[^\W\d]{{2}}|\[)|(?={_BOX})")
_NUMBER = re.compile(r"\(?(\d{1,2}|[^\W\d_])[.)]\s+")
_ARROWS = re.compile(r"-{1,2}>|→"), re.compile(r"[-–—] ?>|={1,2}>|[➔⟶\uf0e0]")
_OTHER_TICK = re.compile(
    rf"\s\[\s*[{TICKS}]\s*\]|[✓✔☑✅]|\((?:correct|right|answer)\)|\w\s?\*$|^\*\*.*\*\*$", re.I
)
_HOW_TO_TICK = "Put [x] before each right choice, as in - [x] red."


@dataclass(frozen=True)
class PlainQuestion:
    prompt: str
    answer: str | list[str] | None
    choices: list[str]
    mistakes: dict[str, str]
    why: str | None
    id: str | None
    written: bool | None
    plain: bool | None

    @cached_property
    def block(self) -> QuestionBlock:
        given = self.prompt, self.answer, self.choices, self.mistakes, self.why or ""
        return QuestionBlock(problem_of(*given, bool(self.written), bool(self.plain)), self.id)


class Choice(NamedTuple):
    text: str
    is_right: bool
    feedback: str | None


def read_question(path: Path, fence: int, text: str) -> PlainQuestion:
    form = Form(path, fence, text, SETTINGS, _BULLET.match)
    wording, listed = _wording_and_choices(form)
    choices = [form.read(line, _choice) for line in listed]
    texts, right = [each.text for each in choices], [each.text for each in choices if each.is_right]
    if right and "answer" in form:
        raise form.refuse("Mark the right choice with [x] or give an answer, but not both.")
    answer = right if len(right) > 1 else right[0] if right else _answer(form, texts, listed)
    _check_wording(form, wording, texts, is_marked=answer is not None)
    mistakes = {each.text: each.feedback for each in choices if each.feedback is not None}
    why = [*(mistakes.pop(text, None) for text in right), form.get("why", str)]
    mistakes |= form.all("wrong", lambda line: _mistake(line, texts))
    return PlainQuestion(
        joined_lines(wording),
        answer,
        texts,
        mistakes,
        " ".join(filter(None, why)) or None,
        form.get("id", str),
        form.get("written", truth),
        form.get("plain", truth),
    )


def _wording_and_choices(form: Form) -> tuple[list[Line], list[Line]]:
    """Split the body. With no bullets, its last lines are choices if numbered or after a tab."""
    listed = [line for line in form.body if _BULLET.match(line.text.strip())]
    if not listed and not form.get("written", truth):
        for line in reversed(form.body[1:]):
            is_indented = line.text.startswith("\t") and not form.body[0].text.startswith("\t")
            if not (is_indented or _NUMBER.match(line.text.strip())):
                break
            listed.append(line)
        listed = sorted(listed) if len(listed) > 1 else []
    wording = sorted(set(form.body) - set(listed))
    if not wording:
        raise form.refuse("Write the question on the block's first line.")
    if listed and wording[0] < listed[0] < wording[-1]:
        stray = next(line for line in wording if line > listed[0])
        words = "comes after a choice. Keep each choice on one line, below the whole question."
        raise form.refuse(f"{quoted(stray.text.strip())} {words}", stray.number)
    return wording, listed


def _check_wording(form: Form, wording: list[Line], choices: list[str], is_marked: bool) -> None:
    for line in wording:
        with blaming(form.path, line.number):
            strays.check_prompt(line.text.strip(), is_first=line == wording[0])
    if is_marked or len(wording) == 1:
        return
    last = wording[-1].text.strip()
    value = labelled[2] if (labelled := LABELLED.fullmatch(last)) else last
    if value in choices or (not value.endswith("?") and _is_number(value)):
        raise form.refuse(
            f"Students would see {quoted(last)} in the question. If it is the answer, write "
            f"answer: {value}. If not, join it to the line above.",
            wording[-1].number,
        )


def _choice(line: str) -> Choice:
    text = line.strip()
    if start := _BULLET.match(text) or _NUMBER.match(text):
        text = text[start.end() :]
    if (label := _NUMBER.match(text)) and re.match(_BOX, text[label.end() :]):
        text = text[label.end() :]
    box = re.match(_BOX, text)
    tick = "".join(box.groups("")).replace("☐", "") if box else ""
    text, feedback = _split_at_arrow(text[box.end() if box else 0 :].strip())
    if not text or tick not in ("", *TICKS, *"☑☒✅") or _OTHER_TICK.search(text):
        raise SetupError(f"The choice {quoted(line.strip())} is not understood. {_HOW_TO_TICK}")
    return Choice(text, bool(tick), feedback)


def _split_at_arrow(text: str) -> tuple[str, str | None]:
    """A reply and its feedback. `->` is tried first, so that a reply may hold `=>`."""
    for arrow in _ARROWS:
        if found := arrow.search(text):
            return text[: found.start()].strip(), text[found.end() :].strip()
    return text, None


def _answer(form: Form, choices: list[str], listed: list[Line]) -> str | None:
    labels = (_NUMBER.match(line.text.strip()) for line in listed)
    by_label = {label[1]: choice for label, choice in zip(labels, choices) if label}

    def read(text: str) -> str:
        if by_label.get(text, text) != text:
            raise SetupError(f"{quoted(text)} may be a choice or its number. {_HOW_TO_TICK}")
        return _reply(text, choices)

    return form.get("answer", read)


def _mistake(text: str, choices: list[str]) -> tuple[str, str]:
    reply, feedback = _split_at_arrow(text)
    if feedback is None:
        raise SetupError("Write a mistake like this: wrong: 1/11 -> Count the cells.")
    return _reply(reply, choices), feedback


def _reply(text: str, choices: list[str]) -> str:
    """The choice that a teacher names, in any case; or with no choices, a number."""
    if choices:
        named = [choice for choice in choices if choice.casefold() == text.casefold()]
        if text not in choices and len(named) != 1:
            raise SetupError(f"{quoted(text)} is not one of the choices. {_HOW_TO_TICK}")
        return text if text in choices else named[0]
    try:
        read_number(text, about=text)
    except AnswerError as error:
        if not any(map(str.isalpha, text)):
            raise SetupError(str(error)) from None
        raise SetupError(
            f"{error} Only a number can be typed and marked. For words, list the choices, each on "
            f"a line of its own. {_HOW_TO_TICK} Or ask for a sentence, with written: yes."
        ) from None
    return text


def _is_number(text: str) -> bool:
    try:
        read_number(text)
    except AnswerError:
        return False
    return True
