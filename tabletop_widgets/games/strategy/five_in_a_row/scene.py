from functools import cache

from ....engine import counted
from ....parts.grid import squares_of
from ....scene import Art, Scene, circle, group, rect, stroke, through
from ....scene.grid import COLOURS, Board, Layout, corner_of_board, counter
from ....scene.palette import DARK_WOOD, GOLD, INK, PAPER
from .rules import FiveInARow, State

MAPLE, BEECH = "#f6e2b3", "#eccf94"


def draw(scene: Scene) -> None:
    game: FiveInARow = scene.game
    view: State = scene.view
    layout = Layout(game.size, top=42, span=550)
    scene.backdrop = _backdrop(layout)
    scene.prompt = f"place a piece, to make {game.line} in a row"
    board = Board(scene, game.grid, layout)
    if board.route and not scene.result:
        scene.add("newest", layout.tile(*game.grid.places[board.route[0]], "#e9a23b", rx=6))
    board.empty(squares_of(game.grid.all ^ view.pink ^ view.blue), mark="faint")
    for seat in (0, 1):
        scene.notes[seat] = counted(view[seat].bit_count(), "piece")
        for square in squares_of(view[seat]):
            board.piece(square, counter(seat), COLOURS[seat], "That square is taken.")
    for move in scene.moves:
        scene.offer(move, move)
    if scene.result and (lines := game.lines(view.pink) + game.lines(view.blue)):
        outline = "".join(through(board.centres[end] for end in line) for line in lines)
        scene.add("line", _ribbon(outline, 7 * board.scale), label="The winning line")


def _ribbon(outline: str, width: float) -> Art:
    return stroke(outline, INK, width * 1.5) + stroke(outline, GOLD, width)


@cache
def _backdrop(layout: Layout) -> Art:
    lines, span = range(layout.size), layout.span
    rules = "".join(
        f"M{layout.left + n * layout.cell:.1f} {layout.top}v{span}"
        f"M{layout.left} {layout.top + n * layout.cell:.1f}h{span}"
        for n in lines[1:]
    )
    return group(
        layout.frame(),
        layout.chequers(MAPLE, BEECH),
        stroke(rules, DARK_WOOD, 1.2, opacity=0.55),
        (circle(*layout.centre(r, c), 2.5, DARK_WOOD, opacity=0.3) for r in lines for c in lines),
        rect(layout.left, layout.top, span, span, "none", stroke=PAPER, stroke_opacity=0.4),
        layout.coordinates(gap=21),
    )


def picture(game: FiveInARow) -> Art:
    pieces = [(0, 30 + 20 * n, 110 - 20 * n) for n in range(5)]
    pieces += [(1, 70, 90), (1, 90, 70), (1, 50, 50), (1, 110, 70)]
    return group(
        corner_of_board(20, MAPLE, BEECH),
        stroke("M30 110 110 30", DARK_WOOD, 25) + stroke("M30 110 110 30", GOLD, 22),
        (group(counter(seat), x=x, y=y, scale=0.44) for seat, x, y in pieces),
    )
