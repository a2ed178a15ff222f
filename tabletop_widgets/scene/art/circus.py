"""The Circus pack: a colour, an emblem and a costume for each family, and a face for each role.

The band down a card's left edge names both, since that is all that shows in a fanned hand.
"""

from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.circus import CircusCard
from tabletop_widgets.scene.palette import (
    BLUE,
    CREAM,
    GOLD,
    INK,
    NAVY,
    PAPER,
    PINK,
    PURPLE,
    RED,
    SKIN,
    WATER,
)
from tabletop_widgets.scene.scene import WIDTH
from tabletop_widgets.scene.svg import (
    NOTHING,
    Art,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    star,
    stroke,
    text,
)

# White is readable on each.
COLOURS = {
    "clown": RED,
    "juggler": "#c2610a",
    "acrobat": "#c72c86",
    "magician": PURPLE,
    "tamer": "#24794a",
    "strongman": "#4d4a45",
    "musician": BLUE,
}
ROLE_NAMES = {
    "grandfather": tr("Grandpa"),
    "grandmother": tr("Grandma"),
    "father": tr("Father"),
    "mother": tr("Mother"),
    "daughter": tr("Daughter"),
    "son": tr("Son"),
}
_SKINS = {"juggler": "#dda474", "acrobat": "#f0c08c", "tamer": "#c98e5e", "musician": "#b97d50"}
_WHITE, _SILVER, _BLACK, _AUBURN, _BLOND, _GINGER = (
    "#ffffff", "#b9bccb", "#2e2320", "#8a3517", "#f7cb3f", "#e2641b",
)  # fmt: skip


@cached
def circus_face(card: CircusCard) -> Art:
    """What is printed on a blank card."""
    family, colour = card.family, COLOURS[card.family]
    is_child = card.role in ("daughter", "son")
    figure = group(
        _costume(family),
        head(card.role, _SKINS.get(family, SKIN)),
        _finery(family),
        x=10,
        y=11 if is_child else 4,
        scale=0.85 if is_child else 1,
    )
    name = text(ROLE_NAMES[card.role], size=14, fill=PAPER, bold=True, fit=72)
    return group(
        box(68, 98, colour, rx=5, opacity=0.2),
        path("M2-49H18L34 49H-14Z", PAPER, opacity=0.6),  # the spotlight
        group(_scenery(family), x=10),
        figure,
        path("M-14-49H-29Q-34-49-34-44V44Q-34 49-29 49H-14Z", colour),
        group(emblem(family, 11), x=-23, y=-38),
        group(name, x=-24.5, y=11, angle=-90),
    )


@cached
def circus_back() -> Art:
    """The big top by night."""
    return group(
        box(70, 100, NAVY, rx=7, stroke=CREAM, stroke_width=2.5),
        path("M-21-4H21L24 20H-24ZM0-30Q8-12 26-4H-26Q-8-12 0-30Z", CREAM),
        path("M0-30L-7-4H-17ZM0-30L7-4H17ZM-17-4H-7L-9 20H-20ZM17-4H7L9 20H20Z", RED),
        path("M0 2L6 20H-6Z", NAVY),
        path("M-1-29V-42L12-38L1-35V-29Z", GOLD),
    )


@cached
def emblem(family: str, radius: float) -> Art:
    """A family's sign on a white disc."""
    colour = COLOURS[family]
    signs = {
        "clown": path("M0 0L-8-6V6ZM0 0L8-6V6Z", colour) + circle(0, 0, 2.8, colour),
        "juggler": group(circle(x, y, 3.3, colour) for x, y in ((0, -4.6), (-4.4, 3), (4.4, 3))),
        "acrobat": star(8.6, colour),
        "magician": path("M-5-7H5L4.4 3H8V6H-8V3H-4.4Z", colour),
        "tamer": ellipse(0, 3.4, 4.6, 3.7, colour)
        + stroke("M-6-1v-.6M-2.3-4.4v-1M2.3-4.4v-1M6-1v-.6", colour, 3.4),
        "strongman": path("M-8-4.5h4.5v3.2h7v-3.2H8v9H3.5V1.3h-7v3.2H-8Z", colour),
        "musician": ellipse(-2.4, 4.2, 3.8, 3, colour) + stroke("M.5 4V-7Q2-3 6-2", colour, 2),
    }
    disc = circle(0, 0, 10.4, PAPER, stroke=colour, stroke_width=1.2)
    return group(disc, signs[family], scale=radius / 11)


@cached
def head(role: str, skin: str = SKIN) -> Art:
    """A face about 34 across. Each role has an outline and a hair colour of its own."""
    behind, in_front = _hair(role)
    return group(
        behind,
        ellipse(0, 0, 15, 16, skin),
        stroke("M-9.5 5h.1M9.5 5h.1", RED, 5.5, opacity=0.25),
        stroke("M-5.5-2v1M5.5-2v1", INK, 3),
        stroke("M-4.5 8Q0 12.5 4.5 8", "#8f1f2b", 1.7),
        in_front,
    )


def _hair(role: str) -> tuple[Art, Art]:
    """What lies behind the face, and what lies over it."""
    edge = {"stroke": "#6f6b7a", "stroke_width": 0.8}
    if role == "grandfather":
        beard = "M-15 1Q-17 22 0 29Q17 22 15 1Q11 8 6 5Q0 2-6 5Q-11 8-15 1Z"
        return (
            group(circle(x, -5, 6, _WHITE, **edge) for x in (-15, 15)),
            path(beard, _WHITE, **edge)
            + stroke("M-9-6.5l6-1M9-6.5l-6-1", _WHITE, 2.8)
            + path("M-5 10H5Q0 18-5 10Z", "#8f1f2b")
            + path("M0 4Q8 1 12 9Q4 12 0 7Q-4 12-12 9Q-8 1 0 4Z", "#e4e2ea", **edge),
        )
    if role == "grandmother":
        curls = ((-14, -17, 7), (-15, -5, 6), (15, -5, 6), (11, -13, 7), (0, -14, 9))
        return (
            group(circle(x, y, radius, _SILVER, **edge) for x, y, radius in curls),
            path("M-16-3Q-16-19 0-18Q16-19 16-3Q8-7 0-12Q-8-7-16-3Z", _SILVER)
            + group(circle(x, -1, 5.4, PAPER, fill_opacity=0.3, stroke=INK) for x in (-6, 6)),
        )
    if role == "father":
        moustache = (
            "M0 3Q6 1 10 5Q14 6 16 1Q16 11 7 9Q2 9 0 6Q-2 9-7 9Q-16 11-16 1Q-14 6-10 5Q-6 1 0 3"
        )
        return NOTHING, path(
            f"M-16 0Q-19-19 0-19Q19-19 16 0L12-9Q2-8-5-12L-12-8Z{moustache}", _BLACK
        )
    if role == "mother":
        return (
            path(
                "M0-20Q21-20 19 2Q19 12 23 21Q14 28 7 19H-7Q-14 28-23 21Q-19 12-19 2Q-21-20 0-20",
                _AUBURN,
            ),
            path("M-16 0Q-16-18 0-18Q16-18 16 0Q11-5 6-12Q-3-4-16 0Z", _AUBURN)
            + stroke("M-15 8v.1M15 8v.1", GOLD, 4.5)
            + path("M-5 8Q0 6.5 5 8Q0 15-5 8Z", RED),
        )
    if role == "daughter":
        tail = path("M13-9Q29-13 27 13Q17 8 17-2Z", _BLOND, **edge) + circle(17, -8, 3.6, PINK)
        fringe = "M-16 0Q-18-18 0-18Q18-18 16 0L12-7H-12Z"
        return tail + group(tail, mirror=True), path(fringe, _BLOND, **edge)
    spikes = (
        "M-15-2L-21-12L-14-13L-16-22L-7-18L-2-25L3-18L13-23L13-14L21-12L15-2L10-10L3-7L-3-11L-10-8Z"
    )
    return (
        stroke("M-16 2h.1M16 2h.1", "#d99a6c", 7),
        path(spikes, _GINGER)
        + stroke("M-10 3h.1M-7 5h.1M10 3h.1M7 5h.1", "#b5602c", 1.6)
        + path("M-6 7H6Q0 17-6 7Z", PAPER, stroke="#8f1f2b", stroke_width=1.2),
    )


def _scenery(family: str) -> Art:
    if family == "acrobat":
        return stroke("M-17-48V-26M17-48V-26", INK, 1.2) + stroke("M-20-26H20", COLOURS[family], 4)
    if family == "tamer":
        mane = star(18, "#b8601a", points=12, inner=0.8)
        face = stroke("M-8-8h.1M8-8h.1", GOLD, 7) + circle(0, 0, 11, GOLD)
        features = stroke("M-4-3h.1M4-3h.1", INK, 2.4) + path("M-3 0H3L0 4Z", INK)
        return group(mane, face, features, stroke("M-5 5Q-2 8 0 4Q2 8 5 5", INK, 1), y=-30)
    return NOTHING


def _costume(family: str) -> Art:
    colour, body = COLOURS[family], "M-22 45V31Q-21 16 0 15Q21 16 22 31V45Z"
    coat = path(body, colour)
    if family == "clown":
        ruff = stroke("M-18 17Q0 27 18 17", PAPER, 10, stroke_dasharray="0 6.4")
        return coat + ruff + stroke("M-13 35h.1M0 33h.1M13 35h.1M-7 41h.1M7 41h.1", GOLD, 5.5)
    if family == "juggler":
        return coat + path("M-20 34l6.7-10 13.3 20 13.3-20 6.7 10-6.7 10L0 24l-13.3 20Z", GOLD)
    if family == "acrobat":
        neck = path("M-10 16L0 27L10 16Z", _SKINS[family])
        return coat + neck + group(star(8, GOLD), y=36)
    if family == "magician":
        shirt = path("M-9 16L0 45L9 16Z", PAPER) + path("M0 22L-7 18V26ZM0 22L7 18V26Z", RED)
        wand = stroke("M-17 42L-11 27", INK, 3) + group(star(4.5, GOLD), x=-10, y=25)
        return path("M-22 5L0 24L22 5L17 26H-17Z", INK) + coat + shirt + wand
    if family == "tamer":
        braid = stroke("M-8 27H8M-7 33H7M-6 39H6M-20 23l7-4M20 23l-7-4", GOLD, 3)
        return coat + braid
    if family == "strongman":
        arms = stroke("M-17 28Q-24 0-17-33M17 28Q24 0 17-33", SKIN, 6)
        bar = stroke("M-16-37H16", INK, 3) + stroke("M-15-37h.1M15-37h.1", INK, 17)
        stripes = stroke("M-19 25H19M-22 33H22M-22 41H22", RED, 4, stroke_linecap="butt")
        return arms + bar + path(body, PAPER, stroke=colour) + stripes
    drum = rect(-14, 30, 28, 15, PAPER) + stroke("M-13 32l6.5 11 6.5-11 6.5 11 6.5-11", RED, 1.5)
    return coat + drum + stroke("M-14 30H14M-19 21L-5 27M19 21L5 27", GOLD, 3)


def _finery(family: str) -> Art:
    """What is worn on or above the head. It is small, so that the hair still tells the role."""
    colour = COLOURS[family]
    if family == "clown":
        hat = path("M-8-16L4-40L10-15Z", WATER) + stroke("M4-40h.1M2-22h.1", GOLD, 7)
        return hat + circle(0, 3, 3.8, RED)
    if family == "juggler":
        balls = ((-16, -31, RED), (0, -41, BLUE), (16, -31, "#2f8f55"))
        return group(circle(x, y, 5.5, fill) for x, y, fill in balls)
    if family == "magician":
        hat = path("M-9-40H11L10-20H16V-16H-14V-20H-8Z", INK)
        return hat + rect(-8, -25, 18, 4, "#b98be8")
    if family == "musician":
        cap = path("M-10-33H10L8-17H-8Z", colour) + stroke("M-9-17H9M0-26h.1", GOLD, 3.5)
        return ellipse(0, -39, 3.5, 7, RED) + cap
    return NOTHING


@cached
def big_top(height: float, colour: str, awning: bool = True) -> Art:
    """The inside of the tent, as a table's backdrop."""
    beams = f"M40 10L220 {height}H470ZM600 10L420 {height}H170Z"
    scallops = (
        path(f"M{x} 0h40v22a20 14 0 0 1-40 0Z", CREAM if x % 80 else RED)
        for x in range(0, WIDTH, 40)
    )
    return group(
        rect(0, 0, WIDTH, height, colour, rx=8),
        path(beams, PAPER, opacity=0.06),
        scallops if awning else (),
        stroke(f"M8 {height - 8}H{WIDTH - 8}", GOLD, 6, stroke_dasharray="0 24"),
    )
