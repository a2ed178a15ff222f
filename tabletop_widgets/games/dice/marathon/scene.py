from itertools import permutations

from ....engine import Move, counted
from ....scene import WIDTH, Art, Point, Scene, group, rect, stroke, text
from ....scene.dice import DIE, die, show_dice
from ....scene.palette import GOLD, GRASS, GREEN, PAPER, RED, SKY
from ....scene.pieces import ground
from ....scene.rounds import caption, lane_y, short_name
from . import art
from .rules import OUT, STAY, Marathon, State, number

THROWN_X, NUMBER_X = 156, 480


def draw(scene: Scene) -> None:
    game = scene.game
    road = 8 * max(18, 4 * game.players)
    marks = art.stretches(game.distance, game.dice_for(game.distance))
    scene.height, scene.backdrop = (
        art.ROAD_Y + road + art.VERGE,
        art.course(marks, game.players, road),
    )
    for seat in range(game.players):
        _show_runner(scene, seat, marks, road)
    keys = _show_dice(scene, art.ROAD_Y + road + 52)
    _show_news(scene, scene.height - 24)
    if STAY in scene.moves:
        _offer_runs(scene, keys)
    else:
        scene.prompt = (
            f"throw {counted(game.dice_for(scene.view.to_go[scene.view.seat]), 'die/dice')}"
        )


def _show_runner(scene: Scene, seat: int, marks: tuple[tuple[int, float], ...], road: int) -> None:
    players, to_go = scene.game.players, scene.view.to_go[seat]
    won = scene.result is not None and seat in scene.result.winners
    x = WIDTH - 40 if to_go == OUT else art.road_x(to_go, marks)
    y = lane_y(seat, players, art.ROAD_Y, art.ROAD_Y + road)
    scene.notes[seat] = note = {OUT: "out", 0: "finished"}.get(to_go, f"{to_go} m to go")
    figure = art.runner(seat, "out" if to_go == OUT else "won" if won else "running")
    scale = min(1.35, road / players / 46)
    scene.add(f"runner{seat}", figure, x, y, scale=scale, label=f"{scene.names[seat]}: {note}")
    gap, anchor = (34, "start") if x < 200 else (-34, "end")
    colour = GOLD if won or seat == scene.actor else PAPER
    words = text(note, gap, 0, 17, colour, anchor=anchor, bold=True)
    scene.add(f"note{seat}", words, x, y)


def _show_dice(scene: Scene, y: float) -> list[str]:
    """The dice as they fell, or lined up on the board once they have been run."""
    game, last, ran = scene.game, scene.latest("dice"), scene.now("metres")
    faces = last["dice"] if last else [None] * game.dice_for(game.distance)
    scale = min(1, 3.7 / game.dice)
    step = (DIE + 14) * scale

    def row(middle: float) -> list[Point]:
        return [(middle + (n - (len(faces) - 1) / 2) * step, y) for n in range(len(faces))]

    scene.add("board", art.number_board(len(faces), step), NUMBER_X, y)
    scene.add("arrow", stroke("M-14 0H14M3-11L14 0 3 11", GREEN, 6), 315, y)
    places, scene.slots = row(THROWN_X), row(NUMBER_X)
    if ran and ran[0]["metres"]:
        # The dice are sorted, so the nth of them goes where the nth lowest digit is.
        places = [slot for _, slot in sorted(zip(str(ran[0]["metres"]), scene.slots))]
    return [
        show_dice(scene, [face], *place, scale=scale, key=f"die{index}-")[0]
        for index, (face, place) in enumerate(zip(faces, places))
    ]


def _show_news(scene: Scene, y: float) -> None:
    view: State = scene.view
    to_go = view.to_go[view.seat]
    if ran := scene.now("metres"):
        seat, metres = ran[0]["who"], ran[0]["metres"]
        name, out = short_name(scene, seat), view.to_go[seat] == OUT
        words = f"{name} runs {metres} m" + ": too far!" * out if metres else f"{name} stays"
        caption(scene, "news", words, WIDTH / 2, y, RED if out else PAPER)
        scene.dwell = 2 if out else 1.2
    elif view.dice and number(view.dice) > to_go:
        caption(scene, "news", f"Every number is more than {to_go} m. Stay!", WIDTH / 2, y, RED)
    elif view.dice and number(view.dice[::-1]) > to_go:
        caption(scene, "news", f"Careful! More than {to_go} m puts you out", WIDTH / 2, y, RED)
    elif view.dice:
        caption(scene, "news", "Line the dice up to make your metres", WIDTH / 2, y, PAPER)


def _offer_runs(scene: Scene, keys: list[str]) -> None:
    view: State = scene.view
    to_go = view.to_go[view.seat]
    scene.prompt = "press the dice in order to make a number, or stay"
    for order in permutations(zip(keys, view.dice)):
        pressed, digits = zip(*order)
        metres = number(digits)
        warning = f"Run {metres} m: too far, you will be out!" if metres > to_go else ""
        scene.offer(Move("run", metres), *pressed, label=warning, confirm=bool(warning))
    scene.offer(STAY)


def picture(game: Marathon) -> Art:
    return group(
        ground(SKY),
        rect(0, 36, 160, 48, art.TARMAC[0]),
        stroke("M0 60H160", PAPER, 1.5, stroke_dasharray="9 9"),
        rect(0, 84, 160, 36, GRASS),
        group(art.runner(1), x=44, y=36, scale=0.95),
        group(art.runner(0), x=106, y=48, scale=1.25),
        (group(die(face), x=32 + 32 * i, y=101, scale=0.45) for i, face in enumerate((6, 4, 2, 1))),
    )
