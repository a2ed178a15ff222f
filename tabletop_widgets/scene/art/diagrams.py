"""Drawing a grid, a tree, a two-way table and a Venn diagram, each with its own words."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import Any, NamedTuple

from tabletop_widgets.i18n import listed, tr, tr_as, translated
from tabletop_widgets.scene.palette import BLUE, CREAM, GOLD, GREEN, GREY, INK, PAPER, PINK
from tabletop_widgets.scene.svg import Art, box, circle, document, group, rect, stroke, text

from .dice import die

ZOOM = 1.25  # pixels to a unit, on a screen that has the room


@dataclass(frozen=True, repr=False)
class Picture:
    """It shows itself in a notebook. `svg` is the drawing, and `str` gives it in words."""

    svg: str
    words: str
    width: float

    def __repr__(self) -> str:
        return self.words

    def _repr_html_(self) -> str:
        """As an image, which a notebook shows even before it is trusted."""
        source = "data:image/svg+xml;base64," + base64.b64encode(self.svg.encode()).decode()
        look = f'width="{ZOOM * self.width:.0f}" style="max-width:100%"'
        return f'<img src="{source}" alt="{escape(self.words)}" {look}>'


class Branch(NamedTuple):
    words: str
    given: str  # its chance, once the branches before it are taken
    chance: str  # of the whole path to it
    is_marked: bool
    branches: list["Branch"]


def _picture(art: Any, width: float, height: float, words: str) -> Picture:
    """On its own paper, so that it suits any theme."""
    paper = rect(0, 0, width, height, PAPER, rx=12)
    return Picture(str(document(group(paper, art), width, height, words)), words, width)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)


def grid(firsts: Sequence[Any], seconds: Sequence[Any], cells: Sequence[Any]) -> Picture:
    """A cell is (words, whether it is marked)."""
    side = 52

    def heading(value: Any) -> Art:
        is_face = type(value) is int and 1 <= value <= 6
        return group(die(value), scale=0.62) if is_face else text(value, bold=True, fit=side - 4)

    def cell(words: str, is_marked: bool) -> Art:
        look = {"stroke": INK, "stroke_width": 3} if is_marked else {}
        tile = box(side - 6, side - 6, GOLD if is_marked else CREAM, rx=7, **look)
        return group(tile, text(words, size=21, bold=is_marked, fit=side - 10)) if words else Art()

    width, height = side * (len(seconds) + 1) + 40, side * (len(firsts) + 1) + 40
    art = [
        text(tr("second"), (width + side + 24) / 2, 17, 16),
        group(
            text(tr_as("of two dice", "first"), size=16),
            x=17,
            y=(height + side + 24) / 2,
            angle=-90,
        ),
        *(group(heading(b), x=56 + side * n, y=56) for n, b in enumerate(seconds, 1)),
        *(group(heading(a), x=56, y=56 + side * n) for n, a in enumerate(firsts, 1)),
    ]
    for row, line in enumerate(cells, 1):
        art += [group(cell(*c), x=56 + side * n, y=56 + side * row) for n, c in enumerate(line, 1)]
    lines = [[str(a), *(f"[{w}]" if m else w for w, m in line)] for a, line in zip(firsts, cells)]
    return _picture(art, width, height, _aligned([["", *map(str, seconds)], *lines]))


def table(rows: Sequence[str], columns: Sequence[str], cells: Sequence[Sequence[str]]) -> Picture:
    """The last row and the last column are totals."""
    lines = [["", *columns], *([name, *line] for name, line in zip(rows, cells))]
    widths = [min(190, 28 + 11 * max(5, *map(len, column))) for column in zip(*lines)]
    art = []
    for (row, line), column in product(enumerate(lines), range(len(widths))):
        is_heading = not (row and column)
        is_total = row == len(rows) or column == len(columns)
        fill = "none" if is_heading else GOLD if is_total else CREAM
        words = text(line[column], size=18, bold=is_heading or is_total, fit=widths[column] - 12)
        x = 10 + sum(widths[:column]) + widths[column] / 2
        art.append(group(box(widths[column] - 5, 41, fill, rx=7), words, x=x, y=30 + 46 * row))
    return _picture(art, sum(widths) + 22, 46 * len(lines) + 20, _aligned(lines))


def tree(branches: Sequence[Branch]) -> Picture:
    paths = list(_paths(branches))
    is_deep = any(branch.branches for branch in branches)
    gap, rise = 78 if len(branches) < 4 else 130, 50
    tile = min(150, 22 + 10.5 * max(len(branch.words) for path in paths for branch in path))
    depth = max(map(len, paths))
    end = 14 + depth * (gap + tile)

    def drawn(branches: Sequence[Branch], x: float, y: float, top: float) -> Iterator[Art]:
        along = 0.55 if len(branches) < 4 else 0.8  # where lines crowd, their ends lie apart
        for branch in branches:
            room = rise * max(1, sum(1 for _ in _paths(branch.branches)))
            to_x, to_y, top = x + gap, top + room / 2, top + room
            line = f"M{x} {y}L{to_x} {to_y}"
            yield stroke(line, INK if branch.is_marked else GREY, 4 if branch.is_marked else 1.5)
            odds = box(14 + 9 * len(branch.given), 20, PAPER, rx=8), text(branch.given, size=16)
            yield group(odds, x=x + along * gap, y=y + along * (to_y - y))
            face = box(tile, 34, GOLD if branch.is_marked else CREAM, rx=8)
            yield group(face, text(branch.words, fit=tile - 10), x=to_x + tile / 2, y=to_y)
            yield from drawn(branch.branches, to_x + tile, to_y, top - room)
            if is_deep and not branch.branches:
                yield text(branch.chance, end + 50, to_y, 19, bold=branch.is_marked, fit=84)

    height = rise * len(paths) + 36
    art = [
        text(tr("whole path") if is_deep else "", end + 50, 20, 15, fit=92),
        *drawn(branches, 14, height / 2 + 10 * is_deep, 28 if is_deep else 18),
    ]
    return _picture(art, end + (104 if is_deep else 14), height, "\n".join(_outline(branches, "")))


def _paths(branches: Sequence[Branch]) -> Iterator[list[Branch]]:
    for branch in branches:
        yield from ([branch, *rest] for rest in list(_paths(branch.branches)) or [[]])


def _outline(branches: Sequence[Branch], indent: str) -> Iterator[str]:
    for branch in branches:
        mark = " *" if branch.is_marked else ""
        end = "" if branch.branches else f": {branch.chance}{mark}"
        yield f"{indent}{branch.given} {branch.words}{end}"
        yield from _outline(branch.branches, indent + "    ")


# By the number of circles: each one's centre and its name's place; and each region's place.
_CIRCLES = {
    2: [((165, 150), (110, 28)), ((275, 150), (330, 28))],
    3: [((165, 150), (110, 28)), ((275, 150), (330, 28)), ((220, 245), (220, 372))],
}
_REGIONS = {
    2: {"10": (118, 150), "01": (322, 150), "11": (220, 150), "00": (392, 250)},
    3: {
        "100": (122, 125),
        "010": (318, 125),
        "001": (220, 298),
        "110": (220, 112),
        "101": (160, 218),
        "011": (280, 218),
        "111": (220, 182),
        "000": (388, 330),
    },
}


def venn(names: Sequence[str], counts: Mapping[tuple[bool, ...], str], total: int) -> Picture:
    size, height = len(names), 290 if len(names) == 2 else 400
    art = [rect(6, 6, 428, height - 12, "none", rx=8, stroke=GREY)]
    looks = zip(_CIRCLES[size], names, (BLUE, PINK, GREEN), (None, "9 5", "2 5"))
    for (centre, place), name, colour, dashes in looks:
        edge: dict[str, Any] = {"stroke": colour, "stroke_width": 3, "stroke_dasharray": dashes}
        art.append(circle(*centre, 105, colour, fill_opacity=0.14, **edge))
        art.append(text(name, *place, 20, INK, bold=True, fit=200))
    art.append(text(tr("out of {total:,}", total=total), 16, height - 24, 17, anchor="start"))
    lines = [translated(tr("Out of {total:,}:", total=total))]
    for region in product((False, True), repeat=size):
        count, inside = (
            counts.get(region, "0"),
            [name for name, is_in in zip(names, region) if is_in],
        )
        place = _REGIONS[size]["".join(str(int(is_in)) for is_in in region)]
        art.append(text(count, *place, 25, bold=True, fit=74))
        outside = tr("neither") if size == 2 else tr_as("of the events", "none")
        within = inside[0] if len(inside) == 1 else listed(inside)
        words = tr("{events} only", events=within) if len(inside) < size else within
        lines.append(f"{translated(words if inside else outside)}: {count}")
    return _picture(art, 440, height, "\n".join(lines))
