from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.parts.grid import squares_of
from tabletop_widgets.scene import Art, Scene, group, through
from tabletop_widgets.scene.layouts.grid import (
    CELL,
    COLOURS,
    Board,
    Layout,
    corner_of_board,
    counter,
)

from .art import BEECH, MAPLE, garden, ribbon, spotlight
from .rules import FiveInARow, State


def draw(scene: Scene) -> None:
    game: FiveInARow = scene.game
    view: State = scene.view
    layout = Layout(game.size, top=68, bottom=46, span=540)
    scene.backdrop = garden(layout)
    scene.prompt = tr("place a piece, to make {n} in a row", n=game.line)
    board = Board(scene, game.grid, layout)
    rows = _longest(game, view.pink), _longest(game, view.blue)
    board.sides([tr("longest row: {n} of {all}", n=n, all=game.line) for n in rows])
    if scene.result and (lines := game.lines(view.pink) + game.lines(view.blue)):
        outline = "".join(through(board.centres[end] for end in line) for line in lines)
        scene.add("line", ribbon(outline, CELL * board.scale), label=tr("The winning line"))
    elif board.route:
        newest = board.route[0]
        scene.add(f"newest {newest}", spotlight(), *board.centres[newest], scale=board.scale)
    board.empty(squares_of(game.grid.all ^ view.pink ^ view.blue), mark="faint")
    for seat in (0, 1):
        scene.notes[seat] = counted(view[seat].bit_count(), "piece")
        for square in squares_of(view[seat]):
            board.piece(square, counter(seat), COLOURS[seat], tr("That square is taken."))
    for move in scene.moves:
        scene.offer(move, move)


def _longest(game: FiveInARow, pieces: int) -> int:
    """The longest unbroken row of these pieces, up to a winning one."""
    starts, length = [pieces] * len(game.ways), 0
    while any(starts) and length < game.line:
        starts = [bits & bits >> way for bits, way in zip(starts, game.ways)]
        length += 1
    return length


def describe(scene: Scene, move: str) -> str:
    return tr("Put a piece on {square}", square=move)


def picture(game: FiveInARow) -> Art:
    pieces = [(0, 30 + 20 * n, 110 - 20 * n) for n in range(5)]
    pieces += [(1, 70, 90), (1, 90, 70), (1, 50, 50), (1, 110, 70)]
    return group(
        corner_of_board(20, MAPLE, BEECH),
        ribbon("M30 110 110 30", 24),
        (group(counter(seat), x=x, y=y, scale=0.44) for seat, x, y in pieces),
    )
