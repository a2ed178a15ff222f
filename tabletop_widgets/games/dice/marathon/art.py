"""A city road, drawn larger and larger as the finish comes near."""

from tabletop_widgets.i18n import counted, tr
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
from tabletop_widgets.scene.art.scenery import cloud, daisy, sky
from tabletop_widgets.scene.fit import width_of
from tabletop_widgets.scene.palette import (
    GOLD,
    GRASS,
    GREEN,
    INK,
    NAVY,
    PAPER,
    RED,
    SKIN,
    WATER,
    seat_colour,
)

from .rules import shortest_run

START, FINISH = 52, 574
ROAD_Y = 132  # its upper edge
VERGE = 156  # the grass below it, where the dice lie
STRETCH = 84  # the width of each stretch after the first
TARMAC = ("#555a66", "#626876")
WALLS = ("#f2b8a0", "#f7df9a", "#b9d8b0", "#c9b8e8", "#f5c9d9")
BUNTING = (RED, GOLD, WATER, PAPER)
SKINS = (SKIN, "#8d5a3b", "#d9a06f")

Marks = tuple[tuple[int, float], ...]


def road_width(players: int) -> int:
    """In whole squares of the finishing line. In a crowd, runners are taller than their lanes."""
    return 8 * max(20, 7 * min(players, 5), 5 * players)


@cached
def stretches(distance: int, dice: int) -> Marks:
    """The metres to go and the x where each stretch begins, from `dice` dice down to one."""
    signs = [(shortest_run(n + 1) - 1, FINISH - STRETCH * n) for n in range(dice - 1, 0, -1)]
    return (distance, START), *signs


def road_x(to_go: int, marks: Marks) -> float:
    for (far, left), (near, right) in zip(marks, (*marks[1:], (0, FINISH))):
        if to_go > near:
            return right - (right - left) * (to_go - near) / (far - near)
    return FINISH


@cached
def course(marks: Marks, players: int) -> Art:
    road = road_width(players)
    bottom = ROAD_Y + road
    lanes = "".join(f"M0 {ROAD_Y + road * n / players:.0f}H640" for n in range(1, players))
    squares = "".join(f"M{FINISH + n % 2 * 8} {ROAD_Y + 8 * n}h8v8h-8Z" for n in range(road // 8))
    return group(
        rect(0, 0, WIDTH, bottom + VERGE, GRASS, rx=18),
        sky(ROAD_Y),
        (group(cloud(), x=x, y=y, scale=0.7) for x, y in ((170, 26), (400, 18))),
        rect(12, bottom + 13, 288, 104, "#86bd66", rx=12),
        text(tr("The throw"), 156, bottom + 100, 16, "#1f5a34", bold=True, fit=270),
        (group(daisy(), x=x, y=bottom + 136 + x % 9) for x in (26, 57, 584, 613)),
        (group(_house(n), x=23 + 45.7 * n, y=ROAD_Y) for n in range(14)),
        (group(_fan(n), x=12 + 19.3 * n, y=122 + n % 2 * 5) for n in range(33)),
        rect(0, ROAD_Y, WIDTH, road, TARMAC[1]),
        (rect(x, ROAD_Y, WIDTH - x, road, TARMAC[n % 2]) for n, (_, x) in enumerate(marks)),
        stroke(lanes, PAPER, 1.5, stroke_dasharray="12 12", opacity=0.4) if lanes else (),
        stroke(f"M{START} {ROAD_Y}V{bottom}M0 {ROAD_Y}H640M0 {bottom}H640", PAPER, 3),
        rect(FINISH, ROAD_Y, 16, road, PAPER),
        path(squares, INK),
        (group(_sign(to_go, len(marks) - n), x=x, y=ROAD_Y) for n, (to_go, x) in enumerate(marks)),
        (path(f"M{20 * n + 2} {ROAD_Y}h16l-8 10Z", BUNTING[n % 4]) for n in range(32)),
        group(_banner(), x=FINISH + 8, y=ROAD_Y),
    )


def _house(n: int) -> Art:
    top = -56 - n * 37 % 34
    windows = "".join(f"M-13 {y}h9m8 0h9" for y in range(top + 13, -20, 17))
    return group(
        rect(-22, top, 44, -top, WALLS[n % 5]),
        path(f"M-23 {top}l23-17 23 17Z", ("#b5583f", "#6f7a91")[n % 2]),
        stroke(windows, PAPER, 10, stroke_linecap="butt"),
    )


def _fan(n: int) -> Art:
    arms = stroke("M-6-6l-4-12M6-6l4-12", SKINS[n % 3], 2.5) if n % 4 == 1 else ()
    return group(
        arms, path("M-7 8V-3q7-9 14 0V8Z", seat_colour(n * 5)), circle(0, -12, 5, SKINS[n % 3])
    )


def _sign(to_go: int, dice: int) -> Art:
    """The metres to go from here, and the dice that are thrown."""
    metres = tr("{n} m", n=to_go)
    width = max(78, width_of(metres, 16, bold=True) + 4)
    return group(
        stroke("M0 0V-50", NAVY, 4),
        group(box(width, 48, NAVY, rx=7, stroke=PAPER, stroke_width=2), y=-74),
        text(metres, 0, -84, 16, PAPER, bold=True),
        text(counted(dice, "die/dice"), 0, -63, 16, GOLD, fit=width - 6),
    )


def _banner() -> Art:
    return group(
        stroke("M0 0V-80", RED, 6),
        rect(-46, -112, 92, 36, RED, rx=7, stroke=PAPER, stroke_width=2),
        text(tr("FINISH"), 0, -94, 19, PAPER, bold=True, fit=84),
    )


# Legs, then arms.
_POSES = {
    "running": ("M0 4l11 7-3 12 6 1M0 4l-7 10-12-3-2 5", "M3-13l9 7 8-6M1-13l-11 2-3 8"),
    "won": ("M0 4l6 19h5M0 4l-6 19h-5", "M3-13l12-6 3-12M-1-13l-12-6-3-12"),
    "out": ("M0 6l13-3 8 9 5-2M0 8l22 6", "M-2-11l-10 12-2 12"),
}


@cached
def lit_lane(width: float) -> Art:
    return box(WIDTH - 4, width - 2, PAPER, rx=8, fill_opacity=0.16, stroke=GOLD, stroke_width=3)


@cached
def runner(seat: int, pose: str = "running") -> Art:
    legs, arms = _POSES[pose]
    skin = SKINS[seat % 3]
    body = group(
        stroke(legs, skin, 4.5),
        stroke(arms, skin, 4),
        rect(-8, 0, 16, 8, PAPER, rx=3),
        rect(-11, -17, 23, 20, seat_colour(seat), rx=6, stroke=PAPER),
        text(seat + 1, 0.5, -7, 16 if seat < 9 else 14, PAPER, bold=True),
        circle(3, -24, 7.5, skin),
        path("M-5-24a8 8 0 0 1 15-4Q2-29-5-24Z", INK),
        circle(7, -24, 1.1, INK),
        stroke("M4-20q2 1.5 4 0", INK, 1),
        y=9 if pose == "out" else 0,
    )
    cup = path("M-9-48H11q0 13-8 14v3h4v3H-5v-3h4v-3q-8-1-8-14Z", GOLD, stroke=INK)
    return group(
        ellipse(0, 24, 17, 3, INK, opacity=0.3), body, group(cup, y=-4) if pose == "won" else ()
    )


@cached
def number_board(count: int, step: float) -> Art:
    """Where the dice are lined up, each over what it counts."""
    half, side = count * step / 2 + 6, step - 10
    return group(
        rect(-half, -side / 2 - 9, 2 * half, side + 40, GREEN, rx=12),
        (
            group(
                rect(-side / 2, -side / 2, side, side, "#1f6b4d", rx=11),
                text(f"×{10 ** (count - 1 - n)}", 0, side / 2 + 16, 17, PAPER, fit=step - 4),
                x=(n - (count - 1) / 2) * step,
            )
            for n in range(count)
        ),
    )
