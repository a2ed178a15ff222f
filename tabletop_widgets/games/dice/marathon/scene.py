from itertools import permutations

from tabletop_widgets.engine import Move
from tabletop_widgets.i18n import joined, tr, tr_as
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, group, rect, stroke
from tabletop_widgets.scene.art.dice import DIE, die, show_dice
from tabletop_widgets.scene.art.pieces import caption, ground, has_won, name_tag, short_name
from tabletop_widgets.scene.palette import GRASS, GREEN, PAPER, RED, SKY, seat_colour

from . import art
from .rules import OUT, STAY, Marathon, State, number

THROWN_X, NUMBER_X = 156, 480
ENDINGS = {OUT: tr_as("runner", "out"), 0: tr("finished")}


def draw(scene: Scene) -> None:
    game = scene.game
    road = art.road_width(game.players)
    marks = art.stretches(game.distance, game.dice_for(game.distance))
    scene.height, scene.backdrop = art.ROAD_Y + road + art.VERGE, art.course(marks, game.players)
    _show_field(scene, marks, road)
    keys = _show_dice(scene, art.ROAD_Y + road + 52)
    _show_news(scene, scene.height - 24)
    if STAY in scene.moves:
        _offer_runs(scene, keys)
    else:
        scene.prompt = tr("throw {n:die/dice}", n=game.dice_for(scene.view.to_go[scene.view.seat]))


def _show_field(scene: Scene, marks: art.Marks, road: int) -> None:
    """The runners, each at the end of a line in their colour. The next to run has a lit lane."""
    lane = road / scene.game.players
    places = [
        (art.road_x(to_go, marks) if to_go != OUT else WIDTH - 34, art.ROAD_Y + lane * (seat + 0.5))
        for seat, to_go in enumerate(scene.view.to_go)
    ]
    if scene.actor is not None:
        scene.add("lane", art.lit_lane(lane), WIDTH / 2, places[scene.actor][1])
    lines = (
        stroke(f"M{art.START} {y + 12:.0f}H{x:.0f}", seat_colour(seat), 7)
        for seat, (x, y) in enumerate(places)
    )
    scene.add("lines", group(lines))
    for seat, place in enumerate(places):
        _show_runner(scene, seat, place, max(1, min(1.45, lane / 52)))


def _show_runner(scene: Scene, seat: int, place: Point, scale: float) -> None:
    to_go, (x, y) = scene.view.to_go[seat], place
    scene.notes[seat] = note = ENDINGS.get(to_go, tr("{n} m to go", n=to_go))
    pose = "out" if to_go == OUT else "won" if has_won(scene, seat) else "running"
    label = tr("{name}: {note}", name=scene.names[seat], note=note)
    behind = 28 * (seat % 2) if to_go == scene.game.distance else 0  # two rows at the start
    scene.add(f"runner{seat}", art.runner(seat, pose), x - behind, y, scale=scale, label=label)
    tag, half = name_tag(scene, seat, joined(["·", ENDINGS.get(to_go, tr("{n} m", n=to_go))]))
    gap = half + 26 * scale
    scene.add(f"note{seat}", tag, x + gap if x < WIDTH / 2 else x - gap, y - 6)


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
    to_go, fill = view.to_go[view.seat], PAPER
    if ran := scene.now("metres"):
        seat, metres = ran[0]["who"], ran[0]["metres"]
        name, out = short_name(scene, seat), view.to_go[seat] == OUT
        if out:
            words, fill = tr("{name} runs {n} m: too far!", name=name, n=metres), RED
        else:
            words = tr("{name} runs {n} m" if metres else "{name} stays", name=name, n=metres)
        scene.dwell = 2 if out else 1.2
    elif not view.dice:
        return
    elif number(view.dice) > to_go:
        words, fill = tr("Every number is more than {n} m. Stay!", n=to_go), RED
    elif number(view.dice[::-1]) > to_go:
        words, fill = tr("Careful! More than {n} m puts you out", n=to_go), RED
    else:
        words = tr("Press the dice in order to make your metres")
    caption(scene, "news", words, WIDTH / 2, y, fill)


def _offer_runs(scene: Scene, keys: list[str]) -> None:
    view: State = scene.view
    to_go = view.to_go[view.seat]
    scene.prompt = tr("line up the dice, or stay")
    for order in permutations(zip(keys, view.dice)):
        pressed, digits = zip(*order)
        metres = number(digits)
        too_far = metres > to_go
        label = tr("Run {n} m: too far, you will be out!" if too_far else "Run {n}", n=metres)
        scene.offer(Move("run", metres), *pressed, label=label, confirm=too_far)
    scene.offer(STAY, label=tr("Stay"))


def describe(scene: Scene, move: Move) -> str:
    return tr("Stay where you are") if move == STAY else tr("Run {n:metre}", n=move[1])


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
