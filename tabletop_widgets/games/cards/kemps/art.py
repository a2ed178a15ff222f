"""The four players, each in a portrait that can make every gesture."""

from tabletop_widgets.scene import (
    Art,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    star,
    stroke,
    text,
)
from tabletop_widgets.scene.palette import (
    CREAM,
    GOLD,
    INK,
    PAPER,
    PINK,
    RED,
    SKIN,
    SKY,
    seat_colour,
)

PORTRAIT, BUBBLE = (112, 112), (110, 62)
_SKINS = (SKIN, "#b97f55", "#e9b98a", "#9a6340")
_HAIRS = ("#a8561f", INK, "#e0a93b", "#3b2a20")


def _hair(seat: int) -> tuple[Art, Art]:
    """What lies behind the face, and what in front."""
    colour = _HAIRS[seat]
    curls = ((-23, -24), (-14, -35), (0, -38), (14, -35), (23, -24))
    spikes = "M-27-12L-29-32L-19-31L-16-44L-6-37L2-47L9-37L20-42L21-31L29-29L27-12L19-24H-19Z"
    return (
        (
            group(circle(x, -34, 11, colour) for x in (-24, 24)),
            path("M-27-10Q-28-40 0-40Q28-40 27-10Q12-18 0-30Q-12-18-27-10Z", colour),
        ),
        (group(), group(circle(x, y, 10, colour) for x, y in curls)),
        (group(), path(spikes, colour)),
        (
            path("M-31 20V-12Q-31-42 0-42Q31-42 31-12V20Z", colour),
            path("M-27-12Q-26-40 0-40Q26-40 27-12L20-23H-20Z", colour),
        ),
    )[seat]


def _features(gesture: str) -> Art:
    def eye(x: float, look: float = 0) -> Art:
        return ellipse(x, -10, 6, 6.5, PAPER) + circle(x + look, -9.5, 3.4, INK)

    eyes = {
        "wink": eye(-11) + stroke("M17-15L6-10L17-6", INK, 3),
        "yawn": stroke("M-17-12Q-11-7-5-12M5-12Q11-7 17-12", INK, 2.6),
        "nose": eye(-11, 2.4) + eye(11, -2.4),
        "ear": eye(-11, -2.4) + eye(11, -2.4),
    }
    mouths = {
        "wink": path("M-11 8Q2 10 13 5Q10 19 0 18Q-8 17-11 8Z", PAPER, stroke=INK, stroke_width=2),
        "yawn": ellipse(0, 12, 9.5, 12, INK) + ellipse(0, 19, 6, 4, PINK),
        "scratch": stroke("M-9 13q4-4 8 0t9-1", INK, 2.4),
        "wave": path("M-11 8H11Q9 19 0 19Q-9 19-11 8Z", RED, stroke=INK, stroke_width=2),
    }
    return group(
        eyes.get(gesture, eye(-11) + eye(11)),
        stroke("M0-5L-3 2H2", INK, 1.6, opacity=0.6),
        mouths.get(gesture, stroke("M-8 12Q0 16 8 12", INK, 2.4)),
    )


def _limb(outline: str, colour: str, width: float) -> Art:
    return stroke(outline, INK, width + 3) + stroke(outline, colour, width)


def _hand(fingers: str, skin: str, x: float, y: float, angle: float) -> Art:
    shape = _limb(fingers, skin, 4.5) + _limb("M0 0v2", skin, 16) + stroke(fingers, skin, 4.5)
    return group(shape, x=x, y=y, angle=angle)


def _action(gesture: str, skin: str, shirt: str) -> Art:
    """An arm, and the marks that make a gesture plain at a glance."""
    spread = "M-5 0L-15-6M-4-4L-9-17M0-5L-2-20M3-4L5-19M5-2L11-14"
    if gesture == "nose":
        arm = _limb("M42 47L24 25", shirt, 13) + _hand("M0 0V-19", skin, 18, 17, -44)
        return circle(0, 0, 6, RED) + arm
    if gesture == "ear":
        ear = ellipse(-35, -5, 11, 8, skin, stroke=INK, stroke_width=1.6)
        arm = _limb("M-34 47L-46 32L-44 16", shirt, 13)
        pinch = _hand("M-3-3L0-15M4-2L8-10", skin, -43, 9, 0)
        return group(ear, arm, pinch, stroke("M-39-19l-3-8M-47-15l-5-5", RED, 2.6))
    if gesture == "scratch":
        arm = _limb("M30 42L47 8L36-26", shirt, 13) + _hand(spread, skin, 28, -34, -78)
        return arm + stroke("M-8-50l-6-3M-14-44l-9-2", RED, 2.6)
    if gesture == "wave":
        arm = _limb("M-30 47L-40 38L-39 24", shirt, 13) + _hand(spread, skin, -39, 12, 0)
        return arm + stroke("M-50-13q8-6 17-2M-51-21q9-6 19-2", RED, 2.6)
    if gesture == "yawn":
        return stroke("M34-24h8l-8 9h8M38-47h12l-12 14h12", INK, 2.6)
    if gesture == "wink":
        return group(star(15, GOLD, points=4, inner=0.36, stroke=INK), x=38, y=-20)
    return group()


@cached
def figure(seat: int, gesture: str) -> Art:
    skin, shirt, (behind, fringe) = _SKINS[seat], seat_colour(seat), _hair(seat)
    outline = {"stroke": INK, "stroke_width": 1.6}
    return group(
        behind,
        path("M-36 55Q-36 26 0 25Q36 26 36 55Z", shirt, **outline),
        text(seat + 1, 0, 42, 18, PAPER, bold=True),
        (circle(x, -5, 6, skin, **outline) for x in (-27, 27)),
        ellipse(0, -6, 27, 32, skin, **outline),
        fringe,
        _features(gesture),
        _action(gesture, skin, shirt),
    )


@cached
def portrait(seat: int, gesture: str) -> Art:
    """Partners share a frame: round-cornered and cream, or square and blue."""
    fill, corner = (SKY, 5) if seat % 2 else (CREAM, 20)
    return box(*PORTRAIT, fill, rx=corner, stroke=INK, stroke_width=2) + figure(seat, gesture)


@cached
def bubble(words: str, loud: bool) -> Art:
    fill, ink = (RED, PAPER) if loud else (PAPER, INK)
    return group(
        path("M-30 28L-36 46L-12 28Z", fill),
        box(*BUBBLE, fill, rx=8),
        text(words, 0, 0, 20, ink, bold=True, fit=100, lines=2),
    )
