"""A stage, a mask, and the words of a claim."""

from tabletop_widgets.engine.cards import SUIT_NAMES
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, cached, circle, ellipse, group, path, stroke, text
from tabletop_widgets.scene.art.cards import suit_sign
from tabletop_widgets.scene.palette import GOLD, INK, PAPER

CLOTH = ("#7a2437", "#591827")


def saying(speaker: str, suit: str) -> Art:
    return group(
        text(speaker, 0, -17, 16, INK, fit=196),
        text(tr("“{suit!c}!”", suit=SUIT_NAMES[suit]), -15, 11, 24, INK, bold=True, fit=150),
        group(suit_sign(suit), x=80, y=11, scale=1.3),
    )


@cached
def mask() -> Art:
    eye = path("M10 0Q22-13 35-3Q24 10 10 0Z", CLOTH[1])
    half = group(
        path("M-.5-12Q22-28 44-18Q52-18 58-26Q56 18 28 20Q10 20-.5 8Z", GOLD),
        eye,
        stroke("M9-10Q24-22 40-12", CLOTH[0], 2),
        (circle(x, y, 1.8, PAPER) for x, y in ((18, 13), (28, 14), (38, 10), (45, 2))),
    )
    return group(half, group(half, mirror=True))


@cached
def stage(x: float, y: float) -> Art:
    rim = {"stroke": GOLD, "stroke_opacity": 0.55, "stroke_linecap": "round"}
    return group(
        ellipse(x, y, 160, 134, CLOTH[1]),
        ellipse(x, y, 150, 124, "none", stroke_width=5, stroke_dasharray="0 18", **rim),
    )
