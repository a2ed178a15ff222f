"""Text that students would see, but that looks like an answer, a note or a mistyped fence.

Each check raises a `SetupError` that says how to mend the line.
"""

import re

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted

TICKS = "xXхХ×✓✔√"  # with the Cyrillic letter
ANSWER = r"(?:(?:the|correct|right|правильна|правильный)\s+)*(?:answer|відповідь|ответ)"

_KIND = r"(?:question|experiment|pool|game|note|python)\b"
_MARK = r"[`~:'\"‘’‚‛“”„´′″ʼ｀]"
_START = r"^[^\w`~:]*?"  # any bullets, quotation marks and spaces
_FENCE = re.compile(
    rf"{_START}(?:```|~~~|::)"
    rf"|{_START}{_MARK}{{1,9}}\s*{_KIND}(?:\s+(?:show|figures|screen|paper))*$"
    rf"|{_MARK}{{3}}\s*{_KIND}"
    rf"|^\s*{_MARK}{{2}}\s*note\b"
    rf"|^\s*{_MARK}{{2,}}$",
    re.I,
)
_OWN_LINE = re.compile(r"\s*(?:answer|why|wrong)\s*[:=]\s*[^\s_.…]")
_ANY_LINE = re.compile(
    rf"\W*(?:{ANSWER}|why|wrong)[\s*]*[:=][\s*]*[^\s_.…*]|\W*\[\s*[{TICKS}]\s*\]\s", re.I
)
_GIVEN_AWAY = re.compile(
    rf"^\W*{ANSWER}\W*(?:is\W*)?\d|(?:^|[?.!(])\W{{0,9}}{ANSWER}[\s*]*[:=][\s*]*\w"
    rf"|(?:^|\s)\[\s*[{TICKS}]\s*\]",
    re.I,
)
_PRIVATE_LABEL = re.compile(
    r"\W*(?:[\w'’]+\s+){0,3}?(?:ans|answers?|correct|solution|key|explanation|reason|feedback"
    r"|notes?|teacher\S*|private|відповід\w+|ответ\w*|пояснення|пояснение|примітка|примечание)"
    r"[\s*]*[:=][\s*]*\w",
    re.I,
)


def check_prose(line: str, is_by_a_question: bool = False) -> None:
    """Refuse a line of prose that belongs to a block. Next to a question, more lines may."""
    if _FENCE.search(line):
        raise SetupError(
            f"{quoted(line.strip())} looks like the start or end of a block. Type three backticks "
            "at the start of a line of their own, as in ```question. A backtick is not a quote: "
            "its key is usually left of 1."
        )
    if "<!--" in line:
        raise SetupError("Students would see this comment. Put it in a ```note block.")
    if (_ANY_LINE if is_by_a_question else _OWN_LINE).match(line):
        raise SetupError(
            f"Students would see {quoted(line.strip())}. Move it into its ```question block, or "
            "if they should see it, into a ```text block."
        )


def check_unnamed(line: str, is_first: bool) -> None:
    """Refuse a line that shows that a block's kind was left out."""
    if _ANY_LINE.match(line) or (is_first and re.fullmatch(rf"\s*{_KIND}:?", line, re.I)):
        raise SetupError(
            f"Students would see {quoted(line.strip())}, since its block has no kind. Write the "
            "kind right after the backticks, as in ```question, or ```text to show it."
        )


def check_prompt(line: str, is_first: bool) -> None:
    """Refuse a line of a question's wording that may hold its answer or a note."""
    if _GIVEN_AWAY.search(line) or (not is_first and _PRIVATE_LABEL.match(line)):
        raise SetupError(
            f"Students would see {quoted(line)} in the question. Start with the question, then "
            "put answer: 1/6, why: … or each choice, as - [x] red, on a line of its own. "
            "A note goes in a ```note block."
        )
