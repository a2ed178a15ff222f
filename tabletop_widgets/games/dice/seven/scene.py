from tabletop_widgets.engine import THROW
from tabletop_widgets.games.families.rounds.scene import (
    place_width,
    place_x,
    show_round,
    show_totals,
)
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Point, Scene, group, rect
from tabletop_widgets.scene.art.dice import DIE, die, show_throw
from tabletop_widgets.scene.art.pieces import caption, ground
from tabletop_widgets.scene.palette import GOLD, GREEN, PAPER, RED

from . import art
from .rules import STOP, Seven

DICE, HEAP, DRAGON = (150, 158), (236, 282), (498, 292)
CHESTS_Y = 406
GOOD_SCORE = 25  # for each round; it fills a chest


def draw(scene: Scene) -> None:
    game, at_risk = scene.game, scene.view.play.at_risk
    scene.height, scene.backdrop = art.HEIGHT, art.cave()
    awake = bool(scene.now("lost"))
    label = tr("the dragon is awake" if awake else "the dragon sleeps until a {n}", n=game.unlucky)
    dragon = art.dragon(game.unlucky, awake)
    scene.add("dragon", dragon, *DRAGON, label=label, effect="shake" if awake else "")
    show_round(scene, 400, 62)
    size, full = min(1, place_width(game.players) / 90), GOOD_SCORE * game.rounds
    show_totals(scene, CHESTS_Y, lambda seat, share: art.chest(seat, share, size), full)
    scene.add("heap", art.heap(at_risk), *HEAP)
    _show_throw(scene)
    _show_news(scene)
    if STOP in scene.moves:
        scene.prompt = tr("bank {n}, or risk a {unlucky}", n=at_risk, unlucky=game.unlucky)
        _offer_choice(scene, at_risk)


def _show_throw(scene: Scene) -> None:
    """The dice stand on the ledge, over their sum."""
    (x, ledge), scale = DICE, min(1.2, 3.4 / scene.game.dice)
    show_throw(scene, scene.game.dice, x, ledge - DIE / 2 * scale, scale)
    if last := scene.latest("dice"):
        fill = RED if sum(last["dice"]) == scene.game.unlucky else PAPER
        caption(scene, "sum", f"= {sum(last['dice'])}", x - 50, ledge + 26, fill, 20)


def _chest(scene: Scene, seat: int) -> Point:
    return place_x(seat, scene.game.players), CHESTS_Y - 30


def _show_news(scene: Scene) -> None:
    view, at_risk, (x, y) = scene.view, scene.view.play.at_risk, HEAP
    if lost := scene.now("lost"):
        points = lost[0]["lost"]
        words, colour = tr("Lost: {n}" if points else "Nothing to lose", n=points), RED
        scene.add("moving", art.heap(points), *DRAGON, origin=HEAP, effect="pass")
    elif banked := scene.now("banked"):
        points, chest = banked[0]["banked"], _chest(scene, banked[0]["who"])
        words, colour = tr("Banked: {n}", n=points), GREEN
        scene.add("moving", art.heap(points), *chest, origin=HEAP, effect="pass")
    else:
        more = view.totals[view.seat] if scene.game.lose == "all" else 0
        words = tr("At risk: {n} + {more}" if more else "At risk: {n}", n=at_risk, more=more)
        colour = GOLD
    caption(scene, "news", words, x, y + 20, colour, 22)
    scene.dwell = 2 if lost else 0.4 if at_risk and view.play.throwing else 1


def _offer_choice(scene: Scene, at_risk: int) -> None:
    x, y = _chest(scene, scene.view.seat)
    size = min(96, place_width(scene.game.players)), 70
    scene.add("bank", group(), x, y - 3, size=size, label=tr("your chest: bank {n}", n=at_risk))
    scene.offer(THROW, label=tr("Throw again"))
    scene.offer(STOP, "bank", label=tr("Stop"))
    scene.offer(STOP, label=tr("Stop and bank {n}", n=at_risk))


def picture(game: Seven) -> Art:
    return group(
        ground(art.WALL),
        rect(0, 98, 160, 22, art.FLOOR),
        group(art.dragon(7, False), x=104, y=106, scale=0.44),
        group(art.heap(10), x=26, y=112, scale=0.66),
        group(die(3), x=24, y=28, scale=0.44, angle=-12),
        group(die(4), x=56, y=24, scale=0.44, angle=10),
    )
