"""The move that was played and a better one, drawn over the board."""

from math import atan2, degrees
from typing import Any

from tabletop_widgets.coach.judge import Decision
from tabletop_widgets.engine.rules import has_secrets
from tabletop_widgets.scene.drawing import scene_of
from tabletop_widgets.scene.schema import Item
from tabletop_widgets.scene.svg import Art, box, circle, group, path, stroke, through

from .screen import Screen

# A colour, dashes, a sign, and the corner of an item that has the sign. The page has their key.
PLAYED = "#c62828", "12 12", "M-6-6L6 6M6-6L-6 6", -1
BETTER = "#15803d", None, "M-8 0L-2 6L8-6", 1


def marks(screen: Screen, fault: Decision) -> Art:
    """Only items that this screen may see are marked. A move that is a button has none."""
    match = screen.match.after(fault.step)
    own = scene_of(match, fault.seat, screen.anchor, match.moves())
    seen = scene_of(match, screen.viewer, screen.anchor) if has_secrets(match.game) else own
    items, drawn = {item["key"]: item for item in seen.items}, []
    for move, style in (fault.move, PLAYED), (fault.better, BETTER):
        offer = next((each for each in own.offers if each["move"] == str(move)), None)
        if offer and (touched := [items[key] for key in offer["keys"] if key in items]):
            is_route = len(touched) > 1 and not offer.get("set")
            drawn += [_arrow(touched, *style)] if is_route else [_ring(i, *style) for i in touched]
    return group(drawn)


def _arrow(route: list[Item], colour: str, dashes: str | None, sign: str, side: int) -> Art:
    points = [(item["x"], item["y"]) for item in route]
    (x0, y0), (x, y) = points[-2:]
    head = path("M-8-15L16 0L-8 15Z", colour, stroke="#fff", stroke_width=2)
    return group(
        stroke(through(points), "#fff", 12),
        stroke(through(points), colour, 8, stroke_dasharray=dashes),
        group(head, x=x, y=y, angle=degrees(atan2(y - y0, x - x0))),
        group(_badge(colour, sign), x=(x0 + x) / 2, y=(y0 + y) / 2),
    )


def _ring(item: Item, colour: str, dashes: str | None, sign: str, side: int) -> Art:
    """The better move's lies outside the other's, since both may touch one item."""
    width, height = (item.get("scale", 1) * n + 6 + 6 * side for n in item.get("size", (40, 40)))
    style: dict[str, Any] = {"rx": width / 2 if item.get("mark") == "ring" else 8}
    return group(
        box(width, height, "none", stroke="#fff", stroke_width=9, **style),
        box(width, height, "none", stroke=colour, stroke_width=6, stroke_dasharray=dashes, **style),
        group(_badge(colour, sign), x=side * (width / 2 - 10), y=height / 2 - 4),
        x=item["x"],
        y=item["y"],
        angle=item.get("angle", 0),
    )


def _badge(colour: str, sign: str) -> Art:
    return circle(0, 0, 14, colour, stroke="#fff", stroke_width=2) + stroke(sign, "#fff", 4)
