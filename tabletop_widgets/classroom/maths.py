"""Typeset maths: LaTeX between dollar signs, as MathML, which a browser draws with no fonts."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree import ElementTree

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted

# As in Pandoc, so that "pay $5 and win $10" stays text.
FORMULA = re.compile(r"(?<![\\$])\$(?![\s$])([^$\n]*[^\s$\\])\$(?![\d$])")
_HARMLESS = re.compile(
    r"display(style)?|math(variant|size)|stretchy|fence|form|accent\w*|line\w+|[lr]space|width"
    r"|height|depth|(min|max)size|(column|row)\w+|movablelimits|largeop|scriptlevel|notation"
)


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
    html, done = "", 0
    for found in FORMULA.finditer(text):
        try:
            html, done = html + escape(text[done : found.start()]) + mathml(found[1]), found.end()
        except SetupError:
            continue
    return html + escape(text[done:])
