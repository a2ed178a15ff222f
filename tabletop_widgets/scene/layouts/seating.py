"""Where the nameplates stand at a card table: the near seat first, and then clockwise."""

from collections.abc import Sequence

from tabletop_widgets.scene.scene import WIDTH
from tabletop_widgets.scene.svg import Point

MIDDLE = WIDTH / 2
EDGE = 84  # from the left, the right and the far edge to the middle of a nameplate
FAR_ROW = 4  # nameplates that fit side by side
SECOND_ROW = 92  # how far below the first it stands


def all_round(players: int, height: float) -> list[Point]:
    """Up the left side, along the far edge, and down the right."""
    others = players - 1
    side = (0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4)[others]
    far = others - 2 * side
    bottom = height - 216
    if side <= 1:
        heights = [(EDGE + bottom) / 2 + 46] * side
    else:
        first = EDGE + 100 if far > 2 or side == 2 else EDGE
        heights = [bottom - (bottom - first) * n / (side - 1) for n in range(side)]
    gap = min(240, (WIDTH - 2 * EDGE) / max(far - 1, 1)) if side < 3 or far > 2 else 150
    across = [(MIDDLE + (n - (far - 1) / 2) * gap, EDGE) for n in range(far)]
    return _clockwise(height, heights, across)


def at_the_sides(
    players: int, height: float, sides: Sequence[Sequence[float]], far: float = EDGE
) -> list[Point]:
    """Two columns, and one far seat if the number is even. `sides[n]` is the heights of n seats."""
    return _clockwise(height, sides[(players - 1) // 2], [] if players % 2 else [(MIDDLE, far)])


def far_side(players: int, height: float) -> list[Point]:
    """Along the far edge, which leaves a game the whole width. A crowd zigzags in two rows."""
    others = players - 1
    zigzag = others > FAR_ROW
    gap = (WIDTH - 2 * EDGE) / (others - 1) if zigzag else 600 / others
    across = [
        (MIDDLE + (n - (others - 1) / 2) * gap, EDGE + 2 + SECOND_ROW * (n % 2) * zigzag)
        for n in range(others)
    ]
    return _clockwise(height, (), across)


def inward(x: float) -> int:
    """Which way the middle lies from a seat: 1 for right, which a middle seat takes too, or -1."""
    return -1 if x > MIDDLE else 1


def _clockwise(height: float, side: Sequence[float], far: Sequence[Point]) -> list[Point]:
    return [
        (MIDDLE, height - 38),
        *((EDGE, y) for y in side),
        *far,
        *((WIDTH - EDGE, y) for y in reversed(side)),
    ]
