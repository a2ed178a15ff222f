"""A gym: its floor, the round platform on which the pile lies, and a lifter for each seat."""

from tabletop_widgets.i18n import tr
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
from tabletop_widgets.scene.art.cards import back, slot
from tabletop_widgets.scene.art.pieces import felt
from tabletop_widgets.scene.palette import (
    CREAM,
    GOLD,
    INK,
    NAVY,
    PAPER,
    RED,
    SKIN,
    WATER,
    seat_colour,
)

CLOTH = ("#d9a566", "#b9834a")
IRON = "#3a3743"
HEAVY, CRUSHING = 10, 25  # the kilograms at which a lifter stops smiling, and starts to sweat
PLATES = 4  # the most that fit on each end of a bar


@cached
def floor(height: float) -> Art:
    rows = range(52, int(height) - 20, 40)
    seams = "".join(f"M12 {y}H{WIDTH - 12}" for y in rows)
    joints = "".join(
        f"M{x} {y}v-40" for y in rows for x in range(40 + y * 7 % 170, WIDTH - 20, 210)
    )
    return felt(height, *CLOTH) + stroke(seams + joints, CLOTH[1], 1.5)


@cached
def platform() -> Art:
    """100 in radius. Its arrows run anticlockwise, since cards go to the right."""
    arrow = stroke("M-12 87H10m-6-5l7 5-7 5", GOLD, 3)
    return group(
        circle(0, 4, 100, INK, opacity=0.3),
        circle(0, 0, 100, NAVY),
        circle(0, 0, 74, RED, stroke=CREAM, stroke_width=3),
        (group(arrow, angle=45 * n) for n in range(8)),
    )


@cached
def weight() -> Art:
    """An iron weight with a ring, about 54 across."""
    return group(
        circle(0, -22, 8, "none", stroke=CREAM, stroke_width=7),
        circle(0, -22, 8, "none", stroke=INK, stroke_width=4),
        path("M-19-17H19L27 23H-27Z", IRON, stroke=CREAM, stroke_width=1.5),
        text(tr("kg"), y=4, size=24, fill=PAPER, bold=True, fit=42),
    )


@cached
def pile(cards: int) -> Art:
    if not cards:
        return slot()
    top = back() + box(63, 93, "#7b8494", rx=4) + group(weight(), y=3)
    return group(group(back(), x=3, y=3) if cards > 1 else (), top)


@cached
def lifter(seat: int, weights: tuple[int, ...]) -> Art:
    """About 110 square. Each weight is a pair of plates, and the load bends the knees."""
    load = sum(weights)
    sag = min(load, 36) / 3
    legs = f"M-6 {22 + sag}L{-11 - sag} {36 + sag / 3}L-13 50"
    arms = f"M-10 {2 + sag}L{-21 - sag / 2} {-10 + sag}L-21 {-36 + 1.4 * sag}"
    half = group(
        stroke(legs + arms, INK, 10),
        stroke(legs + arms, SKIN, 7.5),
        ellipse(-16, 53, 10, 4.5, INK),
    )
    vest = path("M-13-2H13L11 30H-11Z", seat_colour(seat), stroke=INK, stroke_linejoin="round")
    return group(
        ellipse(0, 55, 36, 5, INK, opacity=0.2),
        half,
        group(half, mirror=True),
        group(vest, rect(-11, 19, 22, 5, GOLD), group(_face(load), y=-14), y=sag),
        group(_barbell(sorted(weights, reverse=True)[:PLATES], sag), y=-38 + 1.4 * sag),
    )


def _barbell(weights: list[int], sag: float) -> Art:
    plates = group(
        group(box(7, 16 + 2 * kg, IRON, rx=2.5, stroke=CREAM), x=31 + 7 * n, y=n * sag / 9)
        for n, kg in enumerate(weights)
    )
    bar = f"M-56 {sag / 2}Q0 {-sag / 2} 56 {sag / 2}"
    return group(
        stroke(bar, INK, 4.5), stroke(bar, "#c9ccd6", 2), plates, group(plates, mirror=True)
    )


def _face(load: int) -> Art:
    mouth = "M-5 5Q0 11 5 5" if load < HEAVY else "M-4 7H4" if load < CRUSHING else "M-5 9Q0 3 5 9"
    drop = path("M17-9Q23 0 17 1Q11 0 17-9Z", WATER, stroke=PAPER)
    return group(
        circle(0, 0, 14, SKIN if load < CRUSHING else "#f39c86", stroke=INK, stroke_width=1.2),
        stroke("M-12-7H12", PAPER, 4),
        stroke("M-5-1v.5M5-1v.5", INK, 3),
        stroke(mouth, INK, 1.8),
        (drop, group(drop, mirror=True)) if load >= CRUSHING else (),
    )
