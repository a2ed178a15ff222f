"""A café: a wooden counter, a round dice tray, and the ladder of hands chalked on a slate."""

from collections.abc import Mapping
from typing import NamedTuple

from tabletop_widgets.games.families.pot.scene import MIDDLE, RING, free_sides
from tabletop_widgets.i18n import tr, tr_as
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.scene import (
    WIDTH,
    Art,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    stroke,
    text,
)
from tabletop_widgets.scene.art.pieces import chip, pill
from tabletop_widgets.scene.palette import DARK_WOOD, FELT, GOLD, INK, PAPER, RED, WOOD

from .rules import NAMED, ladder

HEIGHT = RING + 168
COUNTER, SLATE = "#8c5a3a", "#2b3436"
TRAY = (MIDDLE[0], MIDDLE[1] + 20)


class Rung(NamedTuple):
    name: str
    value: int
    x: float
    y: float  # of its top


@cached
def rungs(named: tuple[int, ...]) -> Mapping[Throw, Rung]:
    """The step that each hand stands on. Plain hands share the lowest."""
    values = ladder(named)
    special = [hand for hand in values if hand in NAMED or hand[0] == hand[2]]

    def rung(level: int, name: str, value: int) -> Rung:
        return Rung(name, value, 58 + 65.5 * level, RING + 92 - 7.5 * level)

    return dict.fromkeys(values, rung(0, tr_as("throw", "other"), 1)) | {
        hand: rung(level, "".join(map(str, hand[::-1])), values[hand])
        for level, hand in enumerate(special, 1)
    }


def tray(width: float, height: float) -> Art:
    return group(
        ellipse(0, 6, width, height, INK, opacity=0.4),
        ellipse(0, 0, width, height, WOOD, stroke=DARK_WOOD, stroke_width=2),
        ellipse(0, 0, width - 11, height - 10, FELT, stroke=DARK_WOOD, stroke_width=3),
    )


def _plate() -> Art:
    return circle(3, 5, 52, INK, opacity=0.3) + circle(0, 0, 52, PAPER, stroke=RED, stroke_width=3)


def _cocoa() -> Art:
    return group(
        _plate(),
        stroke("M26 18L42 30", "#d5d0c4", 11),
        circle(0, 0, 33, PAPER, stroke="#d5d0c4", stroke_width=3),
        circle(0, 0, 26, DARK_WOOD),
        path("M0 14Q-22-2-12-11Q-5-15 0-6Q5-15 12-11Q22-2 0 14Z", "#f0dcbc"),
    )


def _croissant() -> Art:
    rolls = ((-64, 8, 11), (64, 8, 11), (-34, 11, 17), (34, 11, 17), (0, 13, 22))
    crust = {"stroke": "#a8651f", "stroke_width": 2}
    turned = (group(ellipse(0, -32, w, h, "#e5a54b", **crust), angle=a) for a, w, h in rolls)
    return _plate() + group(turned, x=8, y=24, angle=-20)


def _step(rung: Rung, colour: str) -> Art:
    floor = RING + 150
    return group(
        rect(rung.x - 31, rung.y, 62, floor - rung.y, colour, rx=4, fill_opacity=0.14),
        stroke(f"M{rung.x - 29} {rung.y}h58", colour, 4),
        text(rung.name, rung.x, rung.y + 17, 22, colour, bold=True, fit=50),
        group(chip(), x=rung.x - 15, y=floor - 15, scale=0.62),
        text(rung.value, rung.x + 11, floor - 15, 20, PAPER),
    )


@cached
def cafe(players: int, named: tuple[int, ...]) -> Art:
    steps, title = rungs(named), tr("The ladder of hands")
    grain = "".join(f"M14 {y}q150-9 300 0t312 0" for y in range(34, RING, 31))
    return group(
        rect(0, 0, WIDTH, HEIGHT, "#aeb6ba", rx=20),
        rect(8, 8, WIDTH - 16, HEIGHT - 16, COUNTER, rx=14),
        stroke(grain, DARK_WOOD, 1.5, opacity=0.5),
        (group(art(), x=x, y=y) for art, (x, y) in zip((_cocoa, _croissant), free_sides(players))),
        group(tray(154, 90), x=TRAY[0], y=TRAY[1]),
        rect(18, RING - 6, 604, 162, SLATE, rx=8, stroke=WOOD, stroke_width=5),
        text(title, 150, RING + 15, 19, PAPER, anchor="start", fit=240, font_style="italic"),
        (_step(r, GOLD if r == steps[1, 2, 4] else PAPER) for r in sorted(set(steps.values()))),
    )


@cached
def halves(first: bool) -> Art:
    """Both halves of the game, with the present one lit."""

    def tab(words: str, now: bool, x: float) -> Art:
        plate = box(154, 30, GOLD if now else INK, rx=15, fill_opacity=1 if now else 0.5)
        return group(plate, text(words, size=17, fill=INK if now else PAPER, fit=140), x=x)

    return tab(tr("1. Share the pot"), first, -79) + tab(tr("2. Give away"), not first, 79)


@cached
def saucer(held: int) -> Art:
    """The pot: a row of chips that shortens as they are taken."""
    shown = min(held, 21)
    row = (group(chip(), x=-72 + 5.6 * n, scale=0.9) for n in range(shown))
    dish = box(190, 38, PAPER, rx=19, stroke=RED, stroke_width=2.5)
    return group(dish, row, group(pill(str(held)), x=72))


@cached
def pointer(up: bool) -> Art:
    """Beside the highest hand, or the lowest."""
    shape = path("M0-8L8 5H-8Z" if up else "M0 8L8-5H-8Z", INK if up else PAPER)
    return circle(0, 0, 13, GOLD if up else RED, stroke=PAPER, stroke_width=1.5) + shape
