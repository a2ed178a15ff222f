"""Drawing primitives. Only these make `Art`; any other string is text, and is escaped."""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from html import escape
from math import cos, pi, sin
from typing import Any, ParamSpec, TypeVar

from tabletop_widgets.i18n import current, translated

from . import fit as fitting
from .palette import INK

Point = tuple[float, float]
P = ParamSpec("P")
T = TypeVar("T")


class Art(str):
    """SVG markup that is safe to put on a page. Join pieces with `+` or `group`."""

    __slots__ = ()

    def __add__(self, other: str) -> "Art":
        return Art(str.__add__(self, _markup(other)))


NOTHING = Art()


def cached(draw: Callable[P, T]) -> Callable[P, T]:
    """Keep what a function draws, for each language."""
    kept = lru_cache(1024, typed=True)(lambda _language, /, *a, **k: draw(*a, **k))
    return wraps(draw)(lambda *a, **k: kept(current(), *a, **k))


def _markup(child: Any) -> str:
    if isinstance(child, Art):
        return child
    if isinstance(child, str) or not isinstance(child, Iterable):
        return escape(translated(child), quote=False)
    return "".join(map(_markup, child))


def _attribute(key: str, value: Any) -> str:
    text = escape(translated(value)) if isinstance(value, str) else _number(value)
    return f' {key.replace("_", "-")}="{text}"'


def _number(value: Any) -> str:
    return str(value) if type(value) is int else f"{round(value, 2) + 0:g}"  # never "-0"


def tag(name: str, /, *children: Any, **style: Any) -> Art:
    """Any SVG element. `stroke_width=2` becomes `stroke-width="2"`, and None is left out."""
    attributes = "".join(_attribute(k, value) for k, value in style.items() if value is not None)
    if not children:
        return Art(f"<{name}{attributes}/>")
    return Art(f"<{name}{attributes}>{_markup(children)}</{name}>")


def group(
    *children: Any,
    x: float = 0,
    y: float = 0,
    scale: float = 1,
    angle: float = 0,
    mirror: bool = False,
    **style: Any,
) -> Art:
    """Pieces of art, or iterables of them, placed as one.

    >>> print(tw.art.group(tw.art.path("M0 0H9"), x=5, y=7))
    <g transform="translate(5.0 7.0)"><path d="M0 0H9" fill="none"/></g>
    """
    moves = f"translate({x:.1f} {y:.1f})" if x or y else ""
    moves += f"rotate({angle:.1f})" if angle else ""
    moves += f"scale({-scale if mirror else scale:.3g} {scale:.3g})" if scale != 1 or mirror else ""
    return tag("g", *children, transform=moves or None, **style)


def rect(x: float, y: float, width: float, height: float, fill: str, **style: Any) -> Art:
    """From its top left corner; `rx` rounds it.

    >>> print(tw.art.rect(0, 0, 30, 20, "red", rx=4))
    <rect x="0" y="0" width="30" height="20" fill="red" rx="4"/>
    """
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **style)


def box(width: float, height: float, fill: str, **style: Any) -> Art:
    """A rectangle around the origin."""
    return rect(-width / 2, -height / 2, width, height, fill, **style)


def circle(x: float, y: float, radius: float, fill: str, **style: Any) -> Art:
    """Around its centre.

    >>> print(tw.art.circle(1, 2, 30, "red"))
    <circle cx="1" cy="2" r="30" fill="red"/>
    """
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **style)


def ellipse(x: float, y: float, rx: float, ry: float, fill: str, **style: Any) -> Art:
    return tag("ellipse", cx=x, cy=y, rx=rx, ry=ry, fill=fill, **style)


def path(outline: str, fill: str = "none", **style: Any) -> Art:
    """Any outline, in SVG's own notation.

    >>> print(tw.art.path("M0 0L9 9", stroke="black"))
    <path d="M0 0L9 9" fill="none" stroke="black"/>
    """
    return tag("path", d=outline, fill=fill, **style)


def stroke(outline: str, colour: str = INK, width: float = 2, **style: Any) -> Art:
    """An open path with round ends."""
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return path(outline, stroke=colour, stroke_width=width, **ends | style)


def through(points: Iterable[Point]) -> str:
    """The outline that joins the points, for `path` or `stroke`."""
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def star(radius: float, fill: str, points: int = 5, inner: float = 0.45, **style: Any) -> Art:
    radii = [radius, radius * inner] * points
    corners = [(r * sin(pi * i / points), -r * cos(pi * i / points)) for i, r in enumerate(radii)]
    return path(through(corners) + "Z", fill, **style)


def text(
    words: object,
    x: float = 0,
    y: float = 0,
    size: float = 18,
    fill: str = INK,
    *,
    anchor: str = "middle",
    bold: bool = False,
    fit: float | None = None,
    lines: int = 1,
    **style: Any,
) -> Art:
    """Centred on `y`. To `fit` a width it takes up to so many `lines`, shrinks, and is cut short.

    >>> ">1 &lt; 2<" in tw.art.text("1 < 2", size=24)
    True
    """
    rows, size = fitting.fit(words, size, fit, lines, bold) if fit else ([translated(words)], size)
    look = {"font_weight": 700 if bold else None, "font_size": size, "fill": fill}
    look |= {"text_anchor": anchor} | style
    top = y + 0.35 * size - 0.6 * size * (len(rows) - 1)
    tags = (tag("text", row, x=x, y=top + 1.2 * size * n, **look) for n, row in enumerate(rows))
    return Art("".join(tags))


def document(art: Art, width: float, height: float, label: str = "") -> str:
    """A whole SVG file."""
    return tag(
        "svg",
        art,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        font_family="system-ui, sans-serif",
        role="img",
        aria_label=label or None,
    )
