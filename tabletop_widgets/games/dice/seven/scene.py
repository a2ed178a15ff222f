from tabletop_widgets.engine import THROW
from tabletop_widgets.families.rounds.scene import place_width, place_x, show_round, show_totals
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
    scene.add(
        "dragon",
        art.dragon(game.unlucky, awake),
        *DRAGON,
        label="the dragon is awake" if awake else f"the dragon sleeps until a {game.unlucky}",
        effect="shake" if awake else "",
    )
    show_round(scene, 400, 62)
    size = min(1, place_width(game.players) / 90)
    show_totals(
        scene, CHESTS_Y, lambda seat, share: art.chest(seat, share, size), GOOD_SCORE * game.rounds
    )
    scene.add("heap", _heap(at_risk), *HEAP)
    _show_throw(scene)
    _show_news(scene)
    if STOP in scene.moves:
        scene.prompt = f"bank {at_risk}, or risk a {game.unlucky}"
        _offer_choice(scene, at_risk)


def _show_throw(scene: Scene) -> None:
    """The dice stand on the ledge, over their sum."""
    (x, ledge), scale = DICE, min(1.2, 3.4 / scene.game.dice)
    show_throw(scene, scene.game.dice, x, ledge - DIE / 2 * scale, scale)
    if last := scene.latest("dice"):
        fill = RED if sum(last["dice"]) == scene.game.unlucky else PAPER
        caption(scene, "sum", f"= {sum(last['dice'])}", x - 50, ledge + 26, fill, 20)


def _heap(points: int) -> Art:
    return art.heap(min(points, art.MOST_GEMS))


def _chest(scene: Scene, seat: int) -> Point:
    return place_x(seat, scene.game.players), CHESTS_Y - 30


def _show_news(scene: Scene) -> None:
    view, (x, y) = scene.view, HEAP
    if lost := scene.now("lost"):
        points = lost[0]["lost"]
        words, colour = f"Lost: {points}" if points else "Nothing to lose", RED
        scene.add("moving", _heap(points), *DRAGON, origin=HEAP, effect="pass")
    elif banked := scene.now("banked"):
        points, chest = banked[0]["banked"], _chest(scene, banked[0]["who"])
        words, colour = f"Banked: {points}", GREEN
        scene.add("moving", _heap(points), *chest, origin=HEAP, effect="pass")
    else:
        chest_too = view.totals[view.seat] if scene.game.lose == "all" else 0
        words, colour = f"At risk: {view.play.at_risk}" + f" + {chest_too}" * (chest_too > 0), GOLD
    caption(scene, "news", words, x, y + 20, colour, 22)
    scene.dwell = 2 if lost else 0.4 if view.play.at_risk and view.play.throwing else 1


def _offer_choice(scene: Scene, at_risk: int) -> None:
    x, y = _chest(scene, scene.view.seat)
    size = min(96, place_width(scene.game.players)), 70
    scene.add("bank", group(), x, y - 3, size=size, label=f"your chest: bank {at_risk}")
    scene.offer(THROW, label="Throw again")
    scene.offer(STOP, "bank")
    scene.offer(STOP, label=f"Stop and bank {at_risk}")


def picture(game: Seven) -> Art:
    return group(
        ground(art.WALL),
        rect(0, 98, 160, 22, art.FLOOR),
        group(art.dragon(7, False), x=104, y=106, scale=0.44),
        group(art.heap(10), x=26, y=112, scale=0.66),
        group(die(3), x=24, y=28, scale=0.44, angle=-12),
        group(die(4), x=56, y=24, scale=0.44, angle=10),
    )
