"""The box's colours. A table brings its own ground, so they suit the light and the dark theme."""

INK = "#26222e"
PAPER = "#fffdf7"
CREAM = "#f8ecd0"
GREY = "#8b8794"
RED = "#c92f3c"
ORANGE = "#ef8a2b"
GOLD = "#f5c344"
GREEN = "#2f8f55"
GRASS = "#9bcf7a"
FELT = "#1f6b4d"
DARK_FELT = "#17523b"
SKY = "#c9e8f7"
WATER = "#4aa3d8"
BLUE = "#2563b8"
NAVY = "#1f2f5a"
PURPLE = "#7445a8"
PINK = "#d43f80"
WOOD = "#c08a52"
DARK_WOOD = "#6d4526"
SKIN = "#f4c9a0"

# White text is readable on each. Pink and blue come first, as in the strategy games.
_SEATS = (
    "#cf3478", BLUE, "#b45f06", "#24794a", PURPLE, "#0e7785",
    "#b92b27", "#5d6b16", "#4b5563", "#8a4b2d", "#4f46c8", "#96308f",
)  # fmt: skip


def seat_colour(seat: int) -> str:
    """The colour that marks a seat at every table. White text is readable on it.

    >>> tw.art.seat_colour(1)
    '#2563b8'
    """
    return _SEATS[seat % len(_SEATS)]
