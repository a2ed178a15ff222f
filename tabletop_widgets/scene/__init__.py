"""What a table shows: primitives, shared art, layouts and static SVG."""

from .scene import WIDTH, Cell, Scene
from .svg import (
    NOTHING,
    Art,
    Point,
    box,
    cached,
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
    "NOTHING", "WIDTH", "Art", "Cell", "Point", "Scene", "box", "cached", "circle", "ellipse",
    "group", "path", "rect", "star", "stroke", "tag", "text", "through",
]  # fmt: skip
