"""What a table shows: primitives, shared art, layouts and static SVG."""

from .stage import WIDTH, Cell, Scene
from .svg import (
    NOTHING,
    Art,
    Point,
    box,
    circle,
    ellipse,
    group,
    path,
    rect,
    star,
    stroke,
    tag,
    text,
    through,
)

__all__ = [
    "NOTHING", "WIDTH", "Art", "Cell", "Point", "Scene", "box", "circle", "ellipse", "group",
    "path", "rect", "star", "stroke", "tag", "text", "through",
]  # fmt: skip
