"""Pictures of an experiment's device, in the boards' art."""

import re
from collections.abc import Callable
from itertools import accumulate, pairwise
from math import cos, radians, sin
from random import Random
from typing import Any, Protocol

from tabletop_widgets.engine.cards import Card, card
from tabletop_widgets.i18n import translated
from tabletop_widgets.scene import palette as p
from tabletop_widgets.scene.art.cards import back, card_art
from tabletop_widgets.scene.art.dice import die
from tabletop_widgets.scene.art.pieces import coin
from tabletop_widgets.scene.svg import (
    Art,
    box,
    circle,
    document,
    ellipse,
    group,
    path,
    stroke,
    text,
)

from .devices import Device
from .scales import is_real
from .trials import Last, Trial, label_of, rounded

MAX_PIECES = 12
RADIUS = 70  # of a spinner
# The stem of each one's name, in each of our languages.
_COLOURS = {
    p.RED: ("red", "червон", "красн"),
    p.BLUE: ("blue", "син"),
    "#24794a": ("green", "зелен", "зелён"),
    p.GOLD: ("yellow", "gold", "жовт", "жёлт", "желт"),
    p.INK: ("black", "чорн", "чёрн", "черн"),
    p.PAPER: ("white", "біл", "бел"),
    p.ORANGE: ("orange", "помаранчев", "оранжев"),
    p.PURPLE: ("purple", "фіолетов", "фиолетов"),
    p.PINK: ("pink", "рожев", "розов"),
}
_LIGHT = (p.GOLD, p.PAPER, p.ORANGE, p.CREAM)


class Drawable(Protocol):
    """A trial, or a sampler's population."""

    @property
    def device(self) -> Device: ...

    @property
    def written(self) -> Callable[[Any], str]: ...


def pieces(trial: Drawable, last: Last | None) -> tuple[list[str], int]:
    """Draw what a trial gave, or with none, what waits to be thrown. Count those left out, too."""
    kind, size, _ = trial.device
    if kind in ("spinner", "galton"):
        return [], 0
    if last is None:
        waiting = {"dice": die(None), "coins": coin(None), "cards": group(back(), scale=0.9)}
        arts = [_framed(waiting[kind], kind == "cards")] * size if kind in waiting else []
        return arts[:MAX_PIECES], max(0, len(arts) - MAX_PIECES)
    if not last.pieces:
        return [_token(trial.written(last.outcome), p.CREAM)], 0
    shown = last.pieces[:MAX_PIECES]
    return [piece(trial, value) for value in shown], len(last.pieces) - len(shown)


def piece(trial: Drawable, value: Any) -> str:
    if isinstance(value, Card) or trial.device.kind == "cards":
        return _framed(group(card_art(card(str(value))), scale=0.9), True)
    if trial.device.kind == "coins":
        return _framed(coin(str(value).casefold().startswith("h")))
    if trial.device.kind == "dice":
        return _framed(die(value if type(value) is int else _name(trial, value)))
    return _token(_name(trial, value), _colour(trial.device, value))


def _framed(art: Art, is_tall: bool = False, width: float = 72) -> str:
    height = 96 if is_tall else 72
    return document(group(art, x=width / 2, y=height / 2), width, height)


def _token(name: str, colour: str) -> str:
    """A ball with a name on it, drawn out to hold a long one."""
    width = 62 if len(name) < 6 else min(20 + 11 * len(name), 190)
    ball = box(width, 62, colour, rx=31, stroke=p.PAPER, stroke_width=2)
    words = text(name, 0, 0, 22, _ink(colour), bold=True, fit=width - 12, lines=2)
    return _framed(ball + words, width=width + 10)


def _name(trial: Drawable, value: Any) -> str:
    if isinstance(value, float) and is_real(value):
        return rounded(value)
    return trial.written(value if type(value) is int else label_of(value))


def _colour(device: Device, value: Any) -> str:
    """The one that it is named for; or one of its own, unless that may be another's name."""
    values = [each for each, _ in device.contents]
    if value in values and not any(map(_named_colour, values)):
        return p.seat_colour(values.index(value))
    return _named_colour(value) or p.CREAM


def _named_colour(value: Any) -> str | None:
    stem = re.sub("[аеєиіїйоыя]{1,2}$", "", str(value).casefold())
    return next((colour for colour, stems in _COLOURS.items() if stem in stems), None)


def _ink(colour: str) -> str:
    return p.INK if colour in _LIGHT else p.PAPER


def stand(trial: Drawable) -> str:
    """Draw the bag, the urn or the spinner's face, if it has one."""
    draw = {"bag": _bag, "urn": _urn, "spinner": _spinner}.get(trial.device.kind)
    return document(group(draw(trial), x=75, y=75), 150, 150) if draw else ""


def _bag(trial: Drawable) -> Art:
    sack = "M-22-38C-70 0-74 66-30 68H30C74 66 70 0 22-38L36-62Q0-52-36-62Z"
    look = {"stroke": p.DARK_WOOD, "stroke_width": 3, "stroke_linejoin": "round"}
    mouth = ellipse(0, -61, 36, 8, p.INK, **look)
    cord = stroke("M-25-37Q0-29 25-37M20-35Q38-28 36-10", p.GOLD, 6)
    return path(sack, p.WOOD, **look) + mouth + cord + text("?", 0, 22, 52, p.DARK_WOOD, bold=True)


def _urn(trial: Drawable) -> Art:
    balls = [value for value, count in trial.device.contents for _ in range(int(count))]
    Random(0).shuffle(balls)
    across = next(n for n in range(3, 8) if n * n >= len(balls))
    side = 108 / across

    def ball(place: int, value: Any) -> Art:
        colour, name = _colour(trial.device, value), translated(_name(trial, value))
        mark = name[0].upper() if name.isalpha() and len(name) > 2 else name[:3]
        art = circle(0, 0, side / 2 - 1, colour, stroke=p.INK)
        art += text(mark, 0, 0, side * (0.6 if len(mark) < 3 else 0.4), _ink(colour), bold=True)
        row, column = divmod(place, across)
        return group(art, x=(column + 0.5) * side - 54, y=64 - (row + 0.5) * side)

    jar = "M-38-68V-58Q-60-54-60-38V58Q-60 70-48 70H48Q60 70 60 58V-38Q60-54 38-58V-68"
    glass = path(jar, p.SKY, stroke=p.WATER, stroke_width=3) + stroke("M-42-68H42", p.WATER, 7)
    return glass + group(ball(*each) for each in enumerate(balls))


def _sectors(device: Device) -> dict[Any, tuple[float, float]]:
    """Where each begins and ends, in degrees from the top."""
    values, weights = zip(*device.contents)
    edges = (360 * weight / sum(weights) for weight in accumulate(weights, initial=0))
    return dict(zip(values, pairwise(edges)))


def _spinner(trial: Drawable) -> Art:
    def at(degrees: float, radius: float) -> tuple[float, float]:
        return round(radius * sin(radians(degrees)), 1), round(-radius * cos(radians(degrees)), 1)

    arts = [circle(0, 0, RADIUS + 4, p.DARK_WOOD)]
    for value, (start, end) in _sectors(trial.device).items():
        if start == end:
            continue
        (x, y), (u, v) = at(start, RADIUS), at(min(end, start + 359.8), RADIUS)  # or it is no arc
        colour = _colour(trial.device, value)
        outline = f"M0 0L{x} {y}A{RADIUS} {RADIUS} 0 {int(end - start > 180)} 1 {u} {v}Z"
        middle, size = (start + end) / 2, max(8, min(17, (end - start) * 0.7))
        words = text(_name(trial, value), 0, 0, size, _ink(colour), bold=True, fit=42, lines=2)
        turn = 0 if end - start >= 45 else middle % 180 - 90  # along a narrow one's radius
        label = group(words, x=at(middle, 48)[0], y=at(middle, 48)[1], angle=turn)
        arts += [path(outline, colour, stroke=p.PAPER, stroke_width=1.5), label]
    return group(arts)


def angle(device: Device, last: Last | None, trials: int) -> float:
    """Where a spinner's arrow stops, which is somewhere new each time."""
    sectors = _sectors(device) if device.kind == "spinner" else {}
    start, end = sectors.get(last.pieces[0], (0, 0)) if last and last.pieces else (0, 0)
    return round(start + (end - start) * (0.15 + 0.7 * (trials * 0.618 % 1)), 1)


def pictured(trial: Trial) -> str:
    """The device on paper. Dice, coins, cards and a closed bag need no picture."""
    kind, rows, _ = trial.device
    if kind != "galton":
        return stand(trial) if kind != "bag" else ""
    pegs = (
        circle(14 * (k - n / 2), 22 + 10 * n, 2, p.INK) for n in range(rows) for k in range(n + 1)
    )
    floor = 34 + 10 * rows
    walls = (
        stroke(f"M{14 * (k - (rows + 1) / 2)} {floor - 14}V{floor}", width=1)
        for k in range(rows + 2)
    )
    names = (text(k, 14 * (k - rows / 2), floor - 6, 9) for k in range(rows + 1))
    board = group(circle(0, 8, 5, p.GOLD, stroke=p.INK), pegs, walls, names, x=7 * rows + 9)
    return document(board, 14 * rows + 18, floor + 2)
