"""A dragon's cave."""

from tabletop_widgets.scene import (
    WIDTH,
    Art,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    stroke,
    text,
)
from tabletop_widgets.scene.art.scenery import land
from tabletop_widgets.scene.palette import (
    CREAM,
    DARK_WOOD,
    GOLD,
    INK,
    ORANGE,
    PAPER,
    RED,
    seat_colour,
)

HEIGHT = 470
ROCK, WALL, FLOOR = "#2b1d33", "#4a3152", "#6b4a5a"
SCALES, DARK_SCALES, BELLY = "#3fa66b", "#23744a", "#d9e59a"
GEMS = ("#4fd6f0", "#ff6f9c", "#ffd95a", "#b48cff", "#7be495")


@cached
def cave() -> Art:
    roof = "M0 18q0-18 18-18H622q18 0 18 18V90l-22-52-20 36-24-48-40 8-16 30-16-36-70-6-14 26-16-28"
    roof += "-90 4-14 34-18-36-80 2-16 22-14-24-70 8-20 44-18-40L0 110Z"
    crystals = path("M-16 0l-8-26 12 6 6 12V-34l8-10 7 10V-8l12-16 5 4-8 20Z", GEMS[3], opacity=0.7)
    return group(
        rect(0, 0, WIDTH, HEIGHT, WALL, rx=18),
        ellipse(300, 210, 250, 150, ORANGE, opacity=0.08),
        ellipse(300, 230, 160, 110, GOLD, opacity=0.08),
        path(roof, ROCK),
        path("M0 160H290l-18 20-52 8-30 14-96 6-40 26L0 244Z", "#3a2542"),  # a ledge for the dice
        stroke("M3 162H288", "#8a6473", 7),
        group(crystals, x=30, y=262),
        group(_torch(), x=336, y=140),
        path("M0 262Q300 240 640 258V330H0Z", FLOOR),
        land("M0 326Q320 314 640 326", HEIGHT, ROCK),
    )


def _torch() -> Art:
    return group(
        circle(0, -18, 34, GOLD, opacity=0.14),
        path("M-7 0H7L3 40H-3Z", DARK_WOOD, stroke=ROCK),
        path("M2-42Q26-8 0 2Q-22-8-6-26Q-2-22 2-42Z", ORANGE),
        path("M0-22Q12-4 0 0Q-11-5 0-22Z", GOLD),
    )


@cached
def gem(kind: int) -> Art:
    cut = path("M-9-2l4-6H5l4 6-9 11Z", GEMS[kind % len(GEMS)], stroke=INK, stroke_width=0.8)
    return cut + path("M-9-2H9M-3-2L0 9 3-2", stroke=PAPER, stroke_opacity=0.7)


@cached
def heap(count: int) -> Art:
    """A gem for each point. It grows slope by slope, up to twelve rows."""
    places = [(slope - row / 2, row) for slope in range(12) for row in range(slope + 1)][:count]
    middle = max((across for across, _ in places), default=0) / 2
    return group(
        group(gem(index * 7 % 11), x=17 * (across - middle), y=-12.5 * row - 8)
        for index, (across, row) in enumerate(places)
    )


@cached
def dragon(number: int, awake: bool) -> Art:
    """It lies on the origin, facing left, with the unlucky number on its side."""
    line = {"stroke": DARK_SCALES, "stroke_width": 3, "stroke_linejoin": "round"}
    wing = "M-6-92L22-178 112-150Q84-138 88-116Q62-122 56-98Q30-108-6-92Z"
    neck = "M-36-56Q-50-110-70-132" if awake else "M-36-50Q-56-50-70-40"
    return group(
        ellipse(6, 2, 122, 11, INK, opacity=0.35),
        stroke("M70-18Q122-14 112-68", SCALES, 17),
        path("M112-98l15 34-30-2Z", ORANGE),
        path(wing, "#8e5bc4", stroke="#5b3590", stroke_width=3, stroke_linejoin="round"),
        stroke("M22-178L56-98M22-178L88-116", "#5b3590", 3),
        path("M-50-70l-6-30 26 10 4-28 20 18M60-88l28-6-6 24 22 4-14 20Z", ORANGE),
        stroke(neck, SCALES, 42),
        path("M-62 0Q-72-104 16-104Q100-104 94 0Z", SCALES, **line),
        circle(14, -54, 29, BELLY, **line),
        text(number, 14, -54, 40, RED, bold=True, fit=46),
        (path(f"M{x} 0q0-22 24-20q22 0 20 20Z", SCALES, **line) for x in (-58, 42)),
        stroke("M-54 0l2-6m8 6l1-6M46 0l2-6m8 6l1-6", CREAM, 3),
        group(_head(True), x=-76, y=-136, angle=-24)
        if awake
        else group(_head(False), x=-80, y=-28),
        () if awake else (text("z", x, y, s, CREAM, bold=True) for x, y, s in _SNORES),
    )


_SNORES = ((-112, -76, 18), (-98, -102, 24), (-78, -134, 32))


def _head(awake: bool) -> Art:
    line = {"stroke": DARK_SCALES, "stroke_width": 3}
    fire = group(
        path("M-52 14Q-96-22-150-18l22 16-48 8 40 14-36 24 46-6-12 24Q-84 50-52 14Z", ORANGE),
        path("M-52 14Q-88-2-116 2l14 10-24 12 28 2-6 14Q-76 34-52 14Z", GOLD),
    )
    eye = circle(-6, -10, 9, GOLD) + ellipse(-8, -10, 2.5, 7, INK) + stroke("M-18-17L6-24", INK, 4)
    return group(
        fire if awake else (),
        path("M4-26Q14-52 34-56Q26-38 22-20ZM18-16Q36-34 52-32Q40-18 28-6Z", CREAM),
        path("M30 0Q30-32-2-30Q-20-28-26-14Q-62-18-60 8Q-58 28-8 28Q30 28 30 0Z", SCALES, **line),
        ellipse(-47, -2, 3, 4, DARK_SCALES),
        path("M-59 12L-12 12Q-30 30-52 21Z", INK) if awake else stroke("M-56 14Q-28 22-10 12"),
        path("M-46 13l3 9 4-8M-32 14l4 8 3-9", PAPER),
        eye if awake else stroke("M-15-10q9 9 18 0", INK, 3),
    )


@cached
def chest(seat: int, share: float, scale: float) -> Art:
    return group(
        path("M-38-34l5-30h66l5 30Z", DARK_WOOD, stroke=GOLD, stroke_width=3),
        group(heap(min(15, 1 + int(14 * share)) if share else 0), y=-30, scale=0.85),
        rect(-40, -34, 80, 34, seat_colour(seat), rx=4, stroke=GOLD, stroke_width=3),
        stroke("M-24-33V-1M24-33V-1", GOLD, 4),
        rect(-7, -28, 14, 16, GOLD, rx=3),
        stroke("M0-23v6", INK, 3),
        scale=scale,
    )
