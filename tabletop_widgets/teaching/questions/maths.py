"""Typeset maths: LaTeX between dollar signs, as MathML, which a browser draws with no fonts."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING, NamedTuple
from xml.etree import ElementTree

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_HARMLESS = re.compile(
    r"display(style)?|math(variant|size)|stretchy|fence|form|accent\w*|line\w+|[lr]space|width"
    r"|height|depth|(min|max)size|(column|row)\w+|movablelimits|largeop|scriptlevel|notation"
)


class Span(NamedTuple):
    """A stretch of text, or of maths between two `dollars`."""

    content: str
    dollars: str = ""

    @property
    def source(self) -> str:
        return f"{self.dollars}{self.content}{self.dollars}"


@cache
def markdown(preset: str) -> "MarkdownIt":
    """A parser that knows maths. As in Pandoc, "pay $5 and win $10" stays text."""
    from markdown_it import MarkdownIt  # a site downloads these only for a text that needs them
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt(preset, {"html": False})
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)


def spans(text: str) -> list[Span]:
    """Split plain text at its maths."""
    if text.count("$") < 2:
        return [Span(text)]
    (line,) = markdown("zero").parseInline(text)
    return [Span(token.content, token.markup) for token in line.children or ()]


def has_maths(text: str) -> bool:
    return any(span.dollars for span in spans(text))


def mathml(latex: str, is_display: bool = False) -> str:
    from latex2mathml.converter import convert_to_element

    try:
        root = convert_to_element(latex, display="block" if is_display else "inline")
    except Exception:  # the library's errors have no common base
        raise SetupError(f"The maths {quoted(latex)} is not complete LaTeX.") from None
    for node in root.iter():
        node.text = node.text and unescape(node.text)
        node.attrib = {k: v for k, v in node.attrib.items() if _HARMLESS.fullmatch(k)}
    return ElementTree.tostring(root, "unicode")


@lru_cache(maxsize=1024)
def typeset(text: str) -> str:
    """Plain text as HTML. What is not valid maths stays as it was written."""
    return "".join(map(_html, spans(text)))


def _html(span: Span) -> str:
    if span.dollars:
        with suppress(SetupError):
            return mathml(span.content, is_display=span.dollars == "$$")
    return escape(span.source)
