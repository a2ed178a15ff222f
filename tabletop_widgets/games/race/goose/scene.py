from collections.abc import Iterator
from functools import cache

from ....engine import counted
from ....scene import Art, Point, Scene, ellipse, group, stroke, text
from ....scene.dice import die, show_throw
from ....scene.palette import CREAM, GRASS, INK, PAPER, seat_colour
from ....scene.pieces import ground
from .art import CENTRE, HEIGHT, board, goose, place
from .rules import STUCK, Goose, State


def draw(scene: Scene) -> None:
    view: State = scene.view
    scene.height, scene.backdrop = HEIGHT, board(scene.game.geese)
    show_throw(scene, 2, CENTRE[0] - 4, CENTRE[1] + 8, scale=0.92)
    for seat, square in enumerate(view.squares):
        scene.notes[seat] = note = _note(square, view.delays[seat])
        scene.add(
            f"goose{seat}",
            _piece(seat),
            *_standing(view, seat),
            label=f"{scene.names[seat]}: {note}",
            via=_route(scene, seat),
        )
    scene.landing = lambda after: place(after.squares[view.seat])


def _note(square: int, delay: int) -> str:
    if delay:
        return "in the well" if delay == STUCK else f"on {square}, misses {counted(delay, 'turn')}"
    return f"on {square}" if square else "at the start"


def _standing(view: State, seat: int) -> Point:
    """Geese that share a square stand side by side."""
    flock = [s for s, square in enumerate(view.squares) if square == view.squares[seat]]
    x, y = place(view.squares[seat])
    offset = flock.index(seat) - (len(flock) - 1) / 2
    return x + 22 * offset, y + 8 * offset - 4


def _route(scene: Scene, seat: int) -> Iterator[Point]:
    """Every square that this goose touched in the last step."""
    for leg in scene.now("to"):
        if leg["who"] == seat:
            walk = leg.get("walk", ())
            for start, end in zip(walk, walk[1:]):
                step = 1 if end > start else -1
                yield from map(place, range(start + step, end + step, step))
            yield place(leg["to"])


@cache
def _piece(seat: int) -> Art:
    bird = goose(PAPER, PAPER) + goose(seat_colour(seat), PAPER)
    shadow = ellipse(0, 23, 20, 5, INK, opacity=0.3)
    return group(shadow, group(bird, scale=1.15), text(seat + 1, -1, 7, 16, PAPER, bold=True))


def picture(game: Goose) -> Art:
    spiral = "M-10 104Q150 126 146 56Q140 6 74 14Q16 24 24 60Q34 86 86 78"
    return group(
        ground(GRASS),
        stroke(spiral, CREAM, 20, stroke_dasharray="19 2", stroke_linecap="butt"),
        group(goose(), x=70, y=56, scale=1.6),
        group(die(5), x=126, y=90, scale=0.5, angle=14),
    )
