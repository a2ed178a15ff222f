"""Lessons' pictures, 160 by 120 as in the lobby. Each asks its question, and keeps the answer."""

from collections.abc import Callable, Sequence
from itertools import product

from tabletop_widgets.engine.cards import card
from tabletop_widgets.games.race.goose.art import goose
from tabletop_widgets.scene import palette as p
from tabletop_widgets.scene.art.cards import back, card_art, medallion
from tabletop_widgets.scene.art.dice import cube, die, small_dice
from tabletop_widgets.scene.art.pieces import chips, coin, ground, pill, verdict
from tabletop_widgets.scene.svg import Art, circle, group, path, rect, star, stroke, text

COVERS: dict[str, Callable[[], Art]] = {}  # by the names that a header's `picture` takes


def _cover(draw: Callable[[], Art]) -> Callable[[], Art]:
    COVERS[draw.__name__] = draw
    return draw


def _at(art: Art, x: float, y: float, scale: float = 1, angle: float = 0) -> Art:
    return group(art, x=x, y=y, scale=scale, angle=angle)


def _query(x: float, y: float) -> Art:
    disc = circle(x, y, 12, p.GOLD, stroke=p.INK, stroke_width=1.5)
    return disc + text("?", x, y, 18, bold=True)


def _bars(heights: Sequence[float], x: float, y: float, step: float, colour: str) -> Art:
    bars = (rect(x + step * n, y - h, step * 0.8, h, colour, rx=1.5) for n, h in enumerate(heights))
    return group(bars) + stroke(f"M{x - 2} {y + 1}h{step * (len(heights) - 0.2) + 4}", p.PAPER, 1.5)


def _balance(left: Art, right: Art) -> Art:
    beam = rect(-68, 0, 136, 6, p.WOOD, rx=3, stroke=p.INK) + _at(left, -46, 0) + _at(right, 46, 0)
    return path("M80 84L96 112H64Z", p.GOLD, stroke=p.INK) + _at(beam, 80, 79)


@_cover
def dice() -> Art:
    thrown = _at(die(5), 38, 40, 0.66, -14) + _at(die(2), 46, 86, 0.54, 12)
    return ground() + thrown + _bars((34, 62, 44, 74), 80, 102, 17, p.GOLD)


@_cover
def coins() -> Art:
    return ground(p.BLUE) + _at(coin(True), 45, 70, 1, -12) + _at(coin(False), 115, 50, 1, 14)


@_cover
def six() -> Art:
    prize = _at(star(42, p.GOLD, 12, 0.78), 80, 48) + _at(die(6), 80, 47, 0.8, -10)
    return ground(p.GREEN) + prize + _at(small_dice((3, 1, 4, 3, 2), 22), 80, 104)


@_cover
def sums() -> Art:
    thrown = _at(die(3), 42, 42, 0.74, -10) + _at(die(5), 118, 42, 0.74, 9)
    totals = (_at(pill(str(n), size=14), 26 + 36 * i, 96) for i, n in enumerate((2, 7, 9, 12)))
    return ground(p.PINK) + thrown + text("+", 80, 41, 30, p.PAPER, bold=True) + group(totals)


@_cover
def samples() -> Art:
    crowd = (
        circle(78 + 7.6 * x, 15 + 7.6 * y, 3, p.GOLD if pow(7, 10 * y + x, 101) < 45 else p.SKY)
        for x, y in product(range(10), repeat=2)
    )
    few = (
        circle(20 + 7.6 * x, 53 + 7.6 * y, 3, p.GOLD if (x + 2 * y) % 3 else p.SKY)
        for x, y in product(range(4), range(5))
    )
    counts = text(20, 31, 103, 20, p.PAPER, bold=True) + text(600, 112, 103, 20, p.PAPER, bold=True)
    return ground(p.NAVY) + group(crowd, few) + counts + _at(die(6), 31, 26, 0.44, -12)


@_cover
def venn() -> Art:
    rings = (
        circle(x, 60, 45, colour, fill_opacity=0.6, stroke=p.INK, stroke_width=2)
        for x, colour in ((55, p.GOLD), (105, p.WATER))
    )
    faces = _at(die(1), 35, 60, 0.5, -8) + _at(die(6), 125, 60, 0.5, 8)
    return ground(p.CREAM) + group(rings) + faces + _query(80, 60)


@_cover
def streak() -> Art:
    dealt = (
        _at(card_art(card(name)), 30 + 24 * n, 66 - 4 * n, 0.58, 9 * n - 16)
        for n, name in enumerate(("4h", "9d", "Ah"))
    )
    return ground() + group(dealt) + _at(back(), 127, 62, 0.62, 10) + _query(127, 62)


@_cover
def liar() -> Art:
    bubble = "M92 10h46q12 0 12 12v26q0 12-12 12H104L82 74l8-15q-10-1-10-11V22q0-12 12-12Z"
    verdicts = _at(verdict(True), 100, 95, 0.85) + _at(verdict(False), 136, 95, 0.85)
    said = path(bubble, p.PAPER) + _at(medallion("hearts"), 115, 35, 0.72)
    return ground(p.PURPLE) + _at(back(), 42, 66, 0.76, -9) + said + verdicts


@_cover
def patterns() -> Art:
    hands = (4, 4, 4, 4, 4), (2, 2, 5, 5, 5), (6, 1, 3, 2, 5)
    rows = (_at(small_dice(hand, 26), 80, 24 + 35 * n) for n, hand in enumerate(hands))
    return ground(p.BLUE) + group(rows)


@_cover
def average() -> Art:
    pile = _at(small_dice((2, 3), 24), 4, -13) + _at(die(1), 4, -38, 0.4)
    return ground(p.WATER) + _balance(pile, _at(die(6), 6, -13, 0.4)) + _query(80, 56)


@_cover
def stakes() -> Art:
    stack = _at(chips(8, number=False), 0, -13, 1.1)
    thrown = _at(die(5), 66, 24, 0.42, -14) + _at(die(4), 96, 28, 0.42, 12)
    return ground() + _balance(stack, stack) + thrown


@_cover
def stop() -> Art:
    sign = star(31, p.RED, 4, 1, stroke=p.PAPER, stroke_width=3) + group(
        rect(-18, -5, 36, 10, p.PAPER, rx=2), angle=-22.5
    )
    thrown = _at(die(3), 104, 34, 0.56, -16) + _at(die(4), 128, 78, 0.56, 18)
    post = rect(39, 66, 6, 54, p.DARK_WOOD)
    return ground(p.GOLD) + post + _at(sign, 42, 42, angle=22.5) + thrown


@_cover
def loaded() -> Art:
    lens = stroke("M128 68L146 104", p.DARK_WOOD, 9) + circle(
        114, 42, 30, p.SKY, stroke=p.GOLD, stroke_width=5
    )
    suspect = _at(cube(text("?", size=44, bold=True)), 114, 41, 0.56, -10)
    return ground(p.NAVY) + _bars((44, 36, 52, 78, 40, 32), 12, 104, 12, p.WATER) + lens + suspect


@_cover
def chain() -> Art:
    hops = stroke(
        "M34 58Q52 36 68 57m-8-2l8 2l0-8M88 58Q106 36 122 57m-8-2l8 2l0-8"
        "M122 96Q80 122 38 96m3 8l-3-8l9-1",
        p.INK,
        2.5,
    )
    squares = (
        circle(26 + 54 * n, 77, 17, colour, stroke=p.INK, stroke_width=2)
        + text(number, 26 + 54 * n, 77, 17, bold=True)
        for n, (number, colour) in enumerate(((0, p.PAPER), (7, p.PAPER), (63, p.GOLD)))
    )
    return ground(p.GRASS) + hops + group(squares) + _at(goose(), 79, 30, 1.05)


@_cover
def galton() -> Art:
    pegs = (
        circle(80 + 26 * k - 13 * row, 32 + 17 * row, 3.5, p.PAPER)
        for row in range(4)
        for k in range(row + 1)
    )
    fall = stroke("M80 14V24L93 41L80 58L93 75", p.GOLD, 2, stroke_dasharray="1 5")
    slots = stroke("".join(f"M{15 + 26 * k} 96v18" for k in range(6)) + "H15", p.PAPER, 2)
    ball = circle(80, 13, 7, p.GOLD, stroke=p.INK)
    return ground(p.PURPLE) + group(pegs) + fall + slots + ball + _query(132, 26)


@_cover
def bell() -> Art:
    curve = "M70 104C92 104 96 30 111 30S130 104 152 104"
    outline = stroke(curve, p.INK, 2.5, stroke_dasharray="5 5")
    lopsided = _bars((64, 0, 0, 16, 0, 16), 10, 104, 9, p.RED)
    return ground(p.CREAM) + lopsided + _at(die(1), 45, 32, 0.5, 12) + outline + _query(111, 82)


@_cover
def intervals() -> Art:
    nets = (
        stroke(f"M{x - 26} {y - 4}v8m0-4h52m0-4v8", colour, 3) + circle(x, y, 4, colour)
        for x, y, colour in ((66, 44, p.SKY), (94, 64, p.SKY), (122, 84, p.GOLD), (74, 104, p.SKY))
    )
    truth = stroke("M80 30V116", p.PAPER, 2, stroke_dasharray="4 5")
    return ground(p.NAVY) + truth + group(nets) + _query(80, 18)


@_cover
def walk() -> Art:
    steps = "".join(f"l8 {-8 if step == '+' else 8}" for step in "+-++-+--+-")
    ends = stroke("M10 16H150", p.GOLD, 4) + stroke("M10 104H150", p.RED, 4)
    pile = _at(chips(5, number=False), 26, 68, 0.9)
    return ground() + ends + stroke(f"M46 68{steps}", p.PAPER, 3) + pile + _query(138, 62)
