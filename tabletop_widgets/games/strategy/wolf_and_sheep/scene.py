from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import bits_of, squares_of
from tabletop_widgets.scene import Art, Scene, group
from tabletop_widgets.scene.layouts.grid import Board, Layout, corner_of_board, describe_step
from tabletop_widgets.scene.palette import DARK_WOOD

from .art import LONG_GRASS, MOWN, meadow, sheep, wolf
from .rules import OUTSIDE, SHEEP, WOLF, State, WolfAndSheep

PROMPTS = tr("move a sheep forward"), tr("move the wolf towards the sheepfold")


def draw(scene: Scene) -> None:
    game: WolfAndSheep = scene.game
    view: State = scene.view
    layout = Layout(game.size, flipped=scene.anchor == WOLF, span=560, top=72, bottom=72)
    scene.backdrop = meadow(layout)
    scene.notes = {SHEEP: tr("the sheep"), WOLF: tr("the wolf")}
    scene.refusal = game.why_not(view, "")
    scene.prompt = PROMPTS[view.seat]
    board = Board(scene, game.grid, layout)
    board.trail(DARK_WOOD)
    wolves = [] if view.wolf == OUTSIDE else [view.wolf]
    board.empty(squares_of(game.grid.all ^ view.sheep ^ bits_of(wolves)))
    for square in squares_of(view.sheep):
        board.piece(square, sheep(), tr("sheep"))
    if wolves:
        board.piece(view.wolf, wolf(), tr("wolf"))
    else:
        scene.prompt = tr("choose where the wolf leaves the forest")
        scene.add("lurking", wolf(), 320, layout.height - 28 if layout.flipped else 34)
    for move in scene.moves:
        board.offer(move, game.grid.read(move))
    if view.seat == WOLF and wolves and scene.moves:  # there is no other piece to pick
        scene.picked = list(scene.offers[0]["keys"][:1])


def describe(scene: Scene, move: str) -> str:
    grid, view = scene.game.grid, scene.view
    if view.seat == WOLF and view.wolf == OUTSIDE:
        return tr("Bring the wolf out of the forest to {square}", square=move)
    return describe_step(grid, tr("wolf" if view.seat == WOLF else "sheep"), *grid.read(move))


def picture(game: WolfAndSheep) -> Art:
    return group(
        corner_of_board(40, MOWN, LONG_GRASS),
        group(wolf(), x=80, y=37, scale=1.25),
        (group(sheep(), x=x, y=y, scale=0.9) for x, y in ((27, 80), (80, 96), (133, 80))),
    )
