"""The hand that a player brings down in a game of reflexes."""

from tabletop_widgets.scene.palette import INK, SKIN, seat_colour
from tabletop_widgets.scene.svg import Art, cached, ellipse, group, rect, stroke

from .pieces import badge

_FINGERS = "M-13-4L-19-27M-5-8L-7-36M4-8L6-38M12-4L18-31M13 11L29-3"


@cached
def palm(seat: int) -> Art:
    """An open hand with its fingers up, about 60 by 90, in the seat's sleeve."""
    return group(
        stroke(_FINGERS, INK, 12),
        ellipse(0, 5, 19, 20, SKIN, stroke=INK, stroke_width=1.5),
        stroke(_FINGERS, SKIN, 9),
        rect(-18, 20, 36, 28, seat_colour(seat), rx=5, stroke=INK, stroke_width=1.5),
        group(badge(seat, 10), y=34),
    )
