from collections.abc import Callable
from functools import partial, reduce
from typing import Any

from tabletop_widgets.i18n import counted, joined, tr, tr_as
from tabletop_widgets.parts.grid import DARK, Grid, squares_of
from tabletop_widgets.scene import Art, Scene, cached, group, rect, stroke, text
from tabletop_widgets.scene.art.pieces import crown
from tabletop_widgets.scene.layouts.grid import Board, Layout, corner_of_board, counter
from tabletop_widgets.scene.palette import GOLD, INK, PAPER, RED

from .board import BLUE, PINK, State
from .rules import UNPLACED, Draughts, OneAgainstAll

TRAY = 20  # the captured pieces that fit beside the board
TRAYS = (25, 615)
MEN, KINGS = (tr("pink man"), tr("blue man")), (tr("pink king"), tr("blue king"))


def draw(scene: Scene) -> None:
    view: State = scene.view
    grid: Grid = scene.game.board.grid
    layout = Layout(10, flipped=scene.anchor == BLUE, top=64, bottom=16)
    scene.backdrop = _backdrop(layout)
    board = Board(scene, grid, layout)
    ink = "#d9efd9" if grid.shade == DARK else "#7a5c17"
    board.trail(GOLD if grid.shade == DARK else ink)
    _mark_victims(scene, board)
    board.empty(squares_of(grid.all ^ view.pink ^ view.blue), art=_numbers(ink))
    scene.prompt, scene.refusal, stuck = _advice(scene)
    piece = tr("pink piece" if view.seat == PINK else "blue piece")
    not_yours = tr("Press a {piece}, then an empty square.", piece=piece)
    for seat in (PINK, BLUE):
        why = stuck if seat == view.seat else not_yours
        for square in squares_of(view[seat]):
            art, names = (king(seat), KINGS) if view.kings >> square & 1 else (counter(seat), MEN)
            board.piece(square, art, names[seat], why)
        _fill_tray(scene, board, seat)
        scene.notes[seat] = _note(scene, seat)
    board.sides([scene.notes[PINK], scene.notes[BLUE]])
    for move in scene.moves:
        for route in [grid.read(move)] if view.quiet == UNPLACED else move.routes:
            board.offer(move, route)


def _advice(scene: Scene) -> tuple[str, str, str]:
    """The prompt, and the answers to a wrong square and to a piece that may not move."""
    if scene.view.quiet == UNPLACED:
        rule = tr("Blue starts on its own back row.")
        return tr("choose a square on your back row"), rule, rule
    if not (scene.moves and scene.moves[0].taken):
        rule = tr("Press a piece, then a square. A man steps diagonally forward; a king slides.")
        gives_away = isinstance(scene.game, OneAgainstAll)
        prompt = tr("move a piece, and try to get captured" if gives_away else "move a piece")
        return prompt, rule, tr("That piece has no free square to go to.")
    hops = max(move.taken.bit_count() for move in scene.moves)
    prompt = tr("you must capture, one jump at a time" if hops > 1 else "you must capture")
    rule = tr(
        "You must capture, and go on while you can. Press the piece, then each square it lands on."
    )
    if scene.game.longest_capture and hops > 1:
        return prompt, rule, tr("You must take as many pieces as you can: {n}.", n=hops)
    return prompt, rule, tr("Another piece can capture, so it must.")


def _note(scene: Scene, seat: int) -> str:
    view: State = scene.view
    if view.quiet == UNPLACED and seat == BLUE:
        return counted(1, "man/men")
    men, kings = (view[seat] & ~view.kings).bit_count(), (view[seat] & view.kings).bit_count()
    parts = []
    if men:
        parts.append(counted(men, "man/men"))
    if kings:
        parts.append(counted(kings, "king"))
    left = scene.game.draw_after - view.quiet // 2
    if seat == scene.actor and view.quiet > 1 and left <= 10:
        parts.append(tr("a draw in {n}", n=left))
    return joined(parts, ", ") or tr("none left")


def _mark_victims(scene: Scene, board: Board) -> None:
    for event in scene.now("victims"):
        for square in event["victims"]:
            scene.add(f"gone {board.names[square]}", _cross(), *board.centres[square])


def _fill_tray(scene: Scene, board: Board, seat: int) -> None:
    """The pieces that a side has lost lie beside the board. The newest fly there."""
    view: State = scene.view
    was_placed = view.quiet != UNPLACED and not scene.game.fen  # the lone man
    began = scene.game.start()[seat].bit_count() or int(was_placed)
    lost = min(began - view[seat].bit_count(), TRAY)
    fresh = [s for event in scene.now("victims") if event["who"] != seat for s in event["victims"]]
    for slot in range(lost):
        age = lost - 1 - slot
        origin = board.centres[fresh[age]] if age < len(fresh) else None
        y = board.layout.top + (517 - 26 * slot if seat != scene.anchor else 23 + 26 * slot)
        x = TRAYS[seat != scene.anchor]
        scene.add(f"lost {seat} {slot}", counter(seat), x, y, scale=0.68, origin=origin)


@cached
def _numbers(ink: str) -> Callable[[str], Art]:
    return partial(text, x=-25, y=-17, size=16, fill=ink, anchor="start")


@cached
def _backdrop(layout: Layout) -> Art:
    trays = (rect(x - 17, layout.top + 2, 34, 536, INK, rx=17, opacity=0.35) for x in TRAYS)
    return group(layout.frame(), trays, layout.chequers())


@cached
def _cross() -> Art:
    outline = "M-9-9 9 9M9-9-9 9"
    return stroke(outline, PAPER, 8) + stroke(outline, RED, 4)


@cached
def king(seat: int) -> Art:
    """Two counters, under a crown."""
    top = counter(seat) + group(crown(), scale=0.8)
    return group(group(counter(seat), y=2), group(top, y=-3))


def describe(scene: Scene, move: Any) -> str:
    if scene.view.quiet == UNPLACED:
        return tr("Put your man on square {square}", square=move)
    # Two captures may share their ends, so every landing is named.
    start, *landings = (scene.game.board.grid.names[square] for square in move.routes[0])
    way = reduce(lambda way, square: tr("{way} to {square}", way=way, square=square), landings)
    fields = {"start": start, "end": way, "n": move.taken.bit_count()}
    if move.taken:
        return tr("Jump from square {start} to {end}, and take {n:piece}", **fields)
    piece = tr_as("draughts", "king") if scene.view.kings >> move.start & 1 else tr("man")
    return tr("Move the {piece} from square {start} to {end}", piece=piece, **fields)


def picture(game: Draughts) -> Art:
    if game.board.grid.shade == DARK:
        men = [(king(PINK), 20, 60), (counter(PINK), 60, 100), (counter(BLUE), 100, 60)]
        men += [(counter(BLUE), 60, 20)]
        leap = stroke("M70 82Q76 24 134 21M125 13l10 8-9 9", GOLD, 4)
        return group(corner_of_board(), (group(a, x=x, y=y, scale=0.8) for a, x, y in men), leap)
    crowd = [(x, y) for y in (70, 90, 110) for x in range(10, 160, 20) if (x + y) % 40 == 20]
    return group(
        corner_of_board(20),
        (group(counter(PINK), x=x, y=y, scale=0.46) for x, y in crowd),
        group(counter(BLUE), x=70, y=29, scale=0.9),
    )
