"""The cross with its stables and ladders, and the horses."""

from typing import NamedTuple

from tabletop_widgets.scene import (
    WIDTH,
    Art,
    Point,
    box,
    cached,
    circle,
    group,
    path,
    rect,
    star,
    stroke,
    text,
)
from tabletop_widgets.scene.art.pieces import token
from tabletop_widgets.scene.art.scenery import fruit_tree
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    GRASS,
    GREY,
    INK,
    PAPER,
    WOOD,
    seat_colour,
)

MIDDLE = WIDTH / 2
_SPAN = 624  # of the cross
_YARD = 250  # the side of a corner, as it is drawn before scaling


class Cross(NamedTuple):
    """Where things are. Arm 0 points down, and the others follow clockwise."""

    steps: int  # in a ladder

    @property
    def cell(self) -> float:
        return _SPAN / (2 * self.steps + 3)

    @property
    def ring(self) -> int:
        return 8 * self.steps + 8

    @property
    def yard_scale(self) -> float:
        return self.cell * self.steps / _YARD

    def _turned(self, arm: int, x: float, y: float) -> Point:
        for _ in range(arm % 4):
            x, y = -y, x
        return round(MIDDLE + x * self.cell, 1), round(MIDDLE + y * self.cell, 1)

    def place(self, arm: int, square: int) -> Point:
        """A square, as the player on this arm counts."""
        reach = self.steps + 1
        if square > self.ring:
            return self._turned(arm, 0, reach - (square - self.ring))
        quarter, along = divmod(square - 1, 2 * reach)
        if along < reach:
            return self._turned(arm + quarter, -1, reach - along)
        if along < 2 * reach - 1:
            return self._turned(arm + quarter, reach - along - 2, 1)
        return self._turned(arm + quarter, -reach, 0)

    def in_yard(self, arm: int, x: float = 0, y: float = 0) -> Point:
        """A point measured from the middle of the corner beside an arm's start."""
        out = (self.steps + 3) / 2
        left, top = self._turned(arm, -out, out)
        return left + x * self.yard_scale, top + y * self.yard_scale

    def stall(self, arm: int, index: int, stalls: int) -> Point:
        return self.in_yard(arm, _stall_x(index, stalls), -22)


def _stall_x(index: int, stalls: int) -> float:
    return (index - (stalls - 1) / 2) * (52 if stalls == 4 else 66)


@cached
def horse(colour: str) -> Art:
    """A trotting horse that faces right, about 48 across."""
    body = (
        "M-15-4Q-8-7 1-5Q4-14 10-19L10-24L14-20Q18-19 20-14L24-8Q24-4 20-5L15-9Q13-4 13 1"
        "L19 5L18 14L14 14L15 8L10 7L9 20H4L4 8Q-2 10-7 7L-10 13L-7 20H-12L-15 13L-14 9"
        "L-18 13L-18 20H-22L-22 11L-18 4Q-19-1-15-4Z"
    )
    hair = "M-16-3Q-24-7-24 5M9-19Q2-15 0-6"
    return group(
        stroke(body + hair, PAPER, 6),
        stroke(hair, INK, 4.5),
        path(body, colour, stroke=INK, stroke_width=1.1, stroke_linejoin="round"),
        circle(16, -14.5, 1.5, PAPER),
    )


@cached
def piece(seat: int, facing_left: bool, stabled: bool, ready: bool) -> Art:
    """A seat's horse, with its number. Out on the track it is a head on a disc, to be seen."""
    colour, x = seat_colour(seat), 3 if facing_left else -3
    if not stabled:
        head = group(_head(), mirror=facing_left, scale=0.9)
        number = text(seat + 1, x, 6, 16, colour, bold=True)
        return group(token(seat, head + number, ready), scale=0.96)
    return group(
        circle(0, 0, 27, GOLD, stroke=INK, stroke_width=2) if ready else (),
        group(horse(colour), mirror=facing_left),
        rect(x - 6, -6, 12, 14, PAPER, rx=3),
        text(seat + 1, x, 1, 14, INK, bold=True),
    )


def _head() -> Art:
    outline = "M-13 15Q-15-7-3-13L-1-20 3-14Q8-13 18-2Q18 4 12 3L5-1Q4 6 9 15Q-2 20-13 15Z"
    mane = stroke("M-14 10Q-16-8-4-14", INK, 4)
    return group(mane, path(outline, PAPER), circle(5, -8, 1.6, INK))


@cached
def rosette() -> Art:
    return group(
        path("M-8 4L-13 24L-5 20L0 8L5 20L13 24L8 4Z", PAPER, stroke=INK),
        group(star(17, GOLD, points=12, inner=0.8, stroke=INK), star(9, DARK_WOOD), y=-4),
    )


def _stable(colour: str, stalls: int) -> Art:
    doors = [
        group(
            path("M-24 26V-14Q-24-28 0-28Q24-28 24-14V26Z", DARK_WOOD),
            path("M-24 26V19l6 3l5-5l6 4l7-4l6 4l6-4l6 5l6-3V26Z", GOLD),
            x=_stall_x(index, stalls),
            y=-22,
        )
        for index in range(stalls)
    ]
    return group(
        rect(-112, 4, 224, 110, "#e6cf9c", rx=14),
        rect(-108, -64, 216, 70, WOOD, stroke=DARK_WOOD, stroke_width=2),
        stroke("M-108-46H108M-108-28H108M-108-10H108", DARK_WOOD, 1, opacity=0.4),
        doors,
        path("M-118-60L-96-110H96L118-60Z", colour, stroke=INK, stroke_width=2),
        stroke("M-110 100H110M-110 109H110", PAPER, 3),
        stroke("".join(f"M{x} 94v21" for x in range(-105, 106, 30)), PAPER, 5),
    )


def _orchard() -> Art:
    """A corner where nobody sits."""
    return group(group(fruit_tree(), x=x, y=y) for x, y in ((-56, -12), (52, 20), (-22, 98)))


def _arm(cross: Cross, arm: int, colour: str) -> Art:
    """A quarter of the ring from this arm's start, and its ladder."""
    side, parts = cross.cell, []

    def put(square: int, *art: Art) -> None:
        x, y = cross.place(arm, square)
        parts.append(group(art, x=x, y=y))

    # The track is pale, so that the horses are the boldest things on it.
    disc = circle(0, 0, side * 0.4, PAPER, stroke=colour, stroke_width=1.8)
    put(1, circle(0, 0, side * 0.46, colour), star(side * 0.34, PAPER))
    for square in range(2, cross.ring // 4):
        put(square, disc)
    put(2, group(stroke("M-5 3L0-3L5 3", colour, 2.5), angle=90 * arm, scale=side / 42))
    arrow = group(stroke("M-8 4L0-5L8 4", colour, 5), angle=90 * arm, scale=side / 42)
    put(cross.ring, disc, arrow)
    for step in range(1, cross.steps + 1):
        rung = box(side - 4, side - 4, colour, rx=4, fill_opacity=0.12 + 0.04 * step, stroke=colour)
        put(cross.ring + step, rung, text(step, size=side * 0.52))
    return group(parts)


@cached
def board(cross: Cross, arms: tuple[int, ...], stalls: int) -> Art:
    wide = 3 * cross.cell + 4
    bars = box(_SPAN + 4, wide, CREAM, rx=18) + box(wide, _SPAN + 4, CREAM, rx=18)
    parts = [
        rect(0, 0, WIDTH, WIDTH, GRASS, rx=20),
        group(group(bars, stroke=DARK_WOOD, stroke_width=4), bars, x=MIDDLE, y=MIDDLE),
    ]
    for arm in range(4):
        colour = seat_colour(arms.index(arm)) if arm in arms else GREY
        x, y = cross.in_yard(arm)
        corner = _stable(colour, stalls) if arm in arms else _orchard()
        parts += [group(corner, x=x, y=y, scale=cross.yard_scale), _arm(cross, arm, colour)]
    prize = star(cross.cell * 0.6, GOLD, points=12, inner=0.8, stroke=DARK_WOOD, stroke_width=1.5)
    return group(parts, group(prize, star(cross.cell * 0.3, PAPER), x=MIDDLE, y=MIDDLE))
