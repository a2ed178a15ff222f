"""The pig, part by part, and the barn where its pictures hang."""

from tabletop_widgets.scene import WIDTH, Art, cached, circle, ellipse, group, rect, stroke
from tabletop_widgets.scene.art.scenery import land
from tabletop_widgets.scene.palette import GRASS, INK, PAPER

PINK, DARK_PINK, PENCIL = "#f9b9c6", "#ee8ba2", "#7a3247"
BARN = "#a63a32"

Piece = tuple[str, int]  # a part's name, and which of its kind it is

_LEG = "M{} 18v36q0 5 5 5h8q5 0 5-5v-36Z"
_OUTLINES = {
    "body": ["M-46 0a62 43 0 1 0 124 0a62 43 0 1 0-124 0Z"],
    "head": ["M-86-14a37 34 0 1 0 74 0a37 34 0 1 0-74 0Z"],
    "ear": ["M-80-32Q-94-52-86-65Q-66-62-58-47Z", "M-18-32Q-4-52-12-65Q-32-62-40-47Z"],
    "leg": [_LEG.format(x) for x in (-32, -9, 25, 48)],
    "tail": ["M76-12c14 4 24-6 19-15c-5-7-15 0-9 7c5 5 13 0 15-9"],
}
BACK_TO_FRONT = ("tail", "leg", "body", "ear", "head")


@cached
def part(piece: Piece) -> Art:
    """In its place on a pig that is 200 by 130, round the origin."""
    name, number = piece
    outline = _OUTLINES[name][number]
    if name == "tail":
        return stroke(outline, PENCIL, 7) + stroke(outline, DARK_PINK, 3)
    shape = stroke(outline, PENCIL, 3, fill=DARK_PINK if name == "ear" else PINK)
    if name == "leg":
        return shape + stroke(f"M{(-23, 0, 34, 57)[number]} 51v8", PENCIL, 2.5)
    if name == "body":
        return group(shape, ellipse(44, -14, 13, 9, DARK_PINK), circle(26, -26, 5, DARK_PINK))
    return shape + _face() if name == "head" else shape


def _face() -> Art:
    return group(
        ellipse(-51, -7, 16, 11, DARK_PINK, stroke=PENCIL, stroke_width=2.5),
        (ellipse(x, -7, 2.4, 4, PENCIL) for x in (-56, -46)),
        (circle(x, -26, 4, INK) + circle(x + 1.2, -27.4, 1.3, PAPER) for x in (-65, -36)),
        stroke("M-59 9Q-50 16-40 8", PENCIL, 2.5),
    )


@cached
def sketch(piece: Piece, wanted: bool) -> Art:
    """A part still to be drawn: dotted, and boldly so if it is the next."""
    outline = _OUTLINES[piece[0]][piece[1]]
    fill = "none" if piece[0] == "tail" else "#fdf0c4" if wanted else PAPER
    if not wanted:
        return stroke(outline, "#b9b1a0", 2, stroke_dasharray="1 5", fill=fill)
    return stroke(outline, INK, 2.5, stroke_dasharray="5 6", fill=fill)


def whole_pig() -> Art:
    return group(part((name, n)) for name in BACK_TO_FRONT for n in range(len(_OUTLINES[name])))


@cached
def icon(name: str) -> Art:
    """One part by itself, about 50 by 40."""
    x, y, scale = {
        "body": (16, 0, 0.42),
        "head": (-49, -14, 0.56),
        "ear": (-74, -49, 1),
        "leg": (-23, 38, 0.85),
        "tail": (89, -20, 1.4),
    }[name]
    return group(part((name, 0)), x=-x * scale, y=-y * scale, scale=scale)


@cached
def barn(height: float) -> Art:
    straw = "".join(
        f"M{x} {height - 4}l{(x * 7) % 13 - 6}-{10 + (x * 5) % 11}" for x in range(20, 626, 9)
    )
    return group(
        rect(0, 0, WIDTH, height, BARN, rx=18),
        stroke("".join(f"M{x} 1V{height - 2}" for x in range(40, WIDTH, 40)), "#862b26", 2),
        land(f"M0 {height - 100}H{WIDTH}", height, GRASS),
        rect(0, height - 106, WIDTH, 10, PAPER),
        stroke(straw, "#6fae52", 2.5),
        group(_bale(), x=66, y=height - 44),
        group(_bale(), x=574, y=height - 44, mirror=True),
    )


def _bale() -> Art:
    return group(
        rect(-44, -26, 88, 54, "#edc75a", rx=10, stroke="#b98d24", stroke_width=2),
        stroke("M-36-14h18M-8-16h22M22-8h14M-34 2h12M-10 0h18M-30 16h22M4 15h28", "#c79d30"),
        stroke("M-16-26v54M18-26v54", "#8a5a2b", 3),
    )
