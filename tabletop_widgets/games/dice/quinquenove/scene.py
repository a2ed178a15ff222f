from tabletop_widgets.engine import Move
from tabletop_widgets.games.families.pot.rules import POT
from tabletop_widgets.games.families.pot.scene import (
    MIDDLE,
    show_changes,
    show_payments,
    show_seats,
)
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene import Art, Scene, box, group, text
from tabletop_widgets.scene.art.dice import die, show_dice
from tabletop_widgets.scene.art.pieces import caption, chips, ground, pill, short_name
from tabletop_widgets.scene.palette import GOLD, INK, PAPER, RED

from .art import CLOTH, FLOOR, HEIGHT, column_x, counting_house, hat, scales, token
from .rules import Quinquenove, State

PIVOT = (MIDDLE[0], MIDDLE[1] - 76)
PANS = (MIDDLE[0], MIDDLE[1] - 20)
ROW = MIDDLE[1] + 74  # of the dice, or of the stakes to choose from


def draw(scene: Scene) -> None:
    game: Quinquenove = scene.game
    view: State = scene.view
    banker, others = game.banker(view), game.players - 1
    scene.height, scene.backdrop = HEIGHT, counting_house(game)
    staked = [view.stake * (others if seat == banker else 1) for seat in range(game.players)]
    places = show_seats(scene, [held - stake for held, stake in zip(view.chips, staked)])
    _show_scales(scene, staked)
    if not scene.result:
        x, y = places[banker]
        scene.notes[banker] = joined([scene.notes[banker], tr("banker")], ", ")
        scene.add("hat", hat(), x - 50, y - 26, angle=-14, scale=0.9, label=tr("the banker's hat"))
    _show_news(scene)
    choosing = not view.stake and bool(scene.moves)
    _show_throw(scene, choosing)
    if choosing:
        _show_stakes(scene)
    elif view.stake:
        scene.prompt = tr("throw for {n:chip} from each player", n=view.stake)


def _show_news(scene: Scene) -> None:
    """What the throw did; between throws, the lap."""
    game, fill = scene.game, INK
    if settled := scene.now("gain"):
        banker, won = short_name(scene, settled[0]["who"]), settled[0]["gain"] > 0
        words = tr("{name} collects" if won else "{name} pays", name=banker)
        fill = GOLD if won else RED
    elif scene.now("dice"):
        words = tr("Nothing is settled")
    else:
        lap = min(scene.view.settled // game.players + 1, game.laps)
        words = tr("Lap {lap} of {laps}", lap=lap, laps=game.laps)
    caption(scene, "news", words, PIVOT[0], PIVOT[1] - 25, fill, 17)


def _show_scales(scene: Scene, staked: list[int]) -> None:
    """Level while a stake is open, and then down on the side that won it."""
    total, tilt = max(staked), 0
    label = tr("the scales, with {n:chip} on each side", n=total)
    if scene.now("stake"):
        show_payments(scene, [(seat, POT, n) for seat, n in enumerate(staked)], PANS)
    for settled in scene.now("gain"):
        banker, gain = settled["who"], settled["gain"]
        others = [seat for seat in range(len(staked)) if seat != banker]
        paid = [(POT, banker, 2 * gain * len(others))]
        paid = paid if gain > 0 else [(POT, seat, -2 * gain) for seat in others]
        show_payments(scene, paid, PANS, tags=False)
        show_changes(scene, dict.fromkeys(others, -gain) | {banker: gain * len(others)})
        tilt, scene.dwell = (1 if gain > 0 else -1), 2
    scene.add("scales", scales(total, total, tilt), *PIVOT, label=label)


def _show_throw(scene: Scene, choosing: bool) -> None:
    """The dice, and their sum on the chart. They make way for a choice of stakes."""
    dice = next((throw["dice"] for throw in scene.now("dice")), None)
    if dice:
        total = sum(dice)
        plate = box(48, 30, GOLD, rx=8, stroke=INK, stroke_width=3)
        marker = plate + text(total, size=21, bold=True)
        scene.add("sum", marker, column_x(total), FLOOR + 17, label=tr("a sum of {n}", n=total))
    if not choosing:
        show_dice(scene, dice or [None] * 2, MIDDLE[0], ROW)
    elif dice:
        show_dice(scene, dice, MIDDLE[0], MIDDLE[1] - 20, scale=0.66)


def _show_stakes(scene: Scene) -> None:
    game: Quinquenove = scene.game
    scene.prompt = tr("you are the banker; name a stake")
    gap = min(62, 320 / game.max_stake)
    for stake in range(1, game.max_stake + 1):
        move, key = Move("stake", stake), f"stake{stake}"
        covered = move in scene.moves
        scene.add(
            key,
            token(stake, covered),
            MIDDLE[0] + gap * (stake - (game.max_stake + 1) / 2),
            ROW,
            size=(58, 58),
            scale=gap / 62,
            mark="ring",
            label=tr("a stake of {n}", n=stake),
            why=None if covered else game.why_not(scene.view, str(move)),
        )
        if covered:
            scene.offer(move, key, label=tr("Stake {n}", n=stake))


def describe(scene: Scene, move: Move) -> str:
    return tr("Stake {n:chip}", n=move[1])


def picture(game: Quinquenove) -> Art:
    return group(
        ground(CLOTH),
        group(hat(), x=58, y=66, scale=1.55, angle=-10),
        group(chips(8, number=False), x=130, y=56),
        group(pill("5", PAPER, INK, 18), x=24, y=98),
        group(pill("9", PAPER, INK, 18), x=60, y=98),
        group(die(4), x=104, y=94, scale=0.48, angle=-10),
        group(die(5), x=137, y=97, scale=0.48, angle=12),
    )
