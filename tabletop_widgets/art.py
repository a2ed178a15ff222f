"""Shapes for a game's own `draw_table(scene)`. A table is 640 wide, and y grows downward.

Join shapes with `+`. Keywords are SVG's: `stroke="black"`, `stroke_width=2`, `rx=8`.

>>> print(tw.art.circle(0, 0, 20, "gold") + tw.art.circle(0, 0, 5, "black"))
<circle cx="0" cy="0" r="20" fill="gold"/><circle cx="0" cy="0" r="5" fill="black"/>
"""

from tabletop_widgets.scene.art.dice import die
from tabletop_widgets.scene.svg import circle, group, path, rect, text

__all__ = ["circle", "die", "group", "path", "rect", "text"]
