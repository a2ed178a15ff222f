"""A lesson's prose and outputs as HTML. Any HTML that is written in the prose stays text."""

import base64
import io
import mimetypes
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.scripts import blaming
from tabletop_widgets.i18n import Language, tr, translated
from tabletop_widgets.teaching.questions.maths import markdown, mathml

MAX_PICTURE = 3_000_000  # bytes


def prose(text: str, path: Path, line: int = 1) -> str:
    parser = markdown("commonmark").enable("table")
    tokens = parser.parse(text)
    for paragraph in tokens:
        with blaming(path, line + (paragraph.map or [0])[0]):
            for token in [paragraph, *(paragraph.children or ())]:
                if token.type.startswith("math_"):
                    html = mathml(token.content, token.type != "math_inline")
                    token.type, token.content = "html_inline", html
                elif token.type == "image":
                    token.attrs["src"] = embedded(path.parent, unquote(str(token.attrs["src"])))
                elif token.type == "link_open":
                    token.attrs |= {"target": "_blank", "rel": "noreferrer"}
    return str(parser.renderer.render(tokens, parser.options, {}))


def first_paragraph(text: str) -> str:
    """The words of the first paragraph, without markup; or "" if it holds maths."""
    tokens = markdown("commonmark").parse(text)
    parts = next((each.children for each in tokens if each.children and each.level == 1), [])
    if any(part.type.startswith("math_") for part in parts):
        return ""
    return "".join(" " if "break" in part.type else part.content for part in parts)


def embedded(folder: Path, name: str) -> str:
    picture = (folder / name).resolve()
    if not picture.is_relative_to(folder.resolve()):
        raise SetupError(f"{name} is outside the lesson's folder. Put it beside the lesson.")
    kind = mimetypes.guess_type(picture)[0] or ""
    if not (kind.startswith("image/") and picture.is_file()):
        raise SetupError(f"{picture.name} is not a picture file. Put it beside the lesson.")
    if picture.stat().st_size > MAX_PICTURE:
        raise SetupError(f"{picture.name} is over the limit of {MAX_PICTURE // 10**6} MB.")
    return data_uri(kind, picture.read_bytes())


def data_uri(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def verbatim(text: str) -> str:
    return f'<pre tabindex="0">{escape(text.rstrip())}</pre>' if text.strip() else ""


def output(value: Any, language: Language) -> str:
    """A value that is no widget: a picture, a chart, a frame or anything else."""
    if hasattr(value, "savefig"):
        value.savefig(png := io.BytesIO(), format="png", dpi=110, bbox_inches="tight")
        titles = " ".join(axes.get_title() or axes.get_xlabel() for axes in value.axes)
        about = escape(translated(tr("A chart: {titles}", titles=titles), language))
        return f'<p><img src="{data_uri("image/png", png.getvalue())}" alt="{about}"></p>'
    html = value._repr_html_() if hasattr(value, "_repr_html_") else None  # noqa: SLF001
    return f"<div>{html}</div>" if html else verbatim(repr(value))
