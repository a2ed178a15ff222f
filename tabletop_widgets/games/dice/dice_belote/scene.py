from tabletop_widgets.games.families.rounds.scene import place_width, place_x, show_totals
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Scene, group, rect
from tabletop_widgets.scene.art.dice import die, show_throw
from tabletop_widgets.scene.art.pieces import caption, ground
from tabletop_widgets.scene.palette import DARK_WOOD, GOLD, INK, RED

from . import art
from .rules import DiceBelote, combination


def draw(scene: Scene) -> None:
    game, (x, y) = scene.game, art.TABLE
    scene.height, scene.backdrop = art.HEIGHT, art.cafe(game.target)
    half = min(30, int(place_width(game.players) / 3))
    show_totals(scene, art.BAR_Y, lambda seat, share: art.glass(seat, share, half), game.target)
    show_throw(scene, 3, x, y - 6, scale=1.1)
    if not (last := scene.latest("dice")):
        return
    if found := combination(last["dice"]):
        scene.add("ring", art.chalk_ring(), 161, art.ROWS[found])
        words, colour = tr("{name!c}: +{n}", name=found.name, n=found.points), GOLD
        glass = place_x(last["who"], game.players), art.BAR_Y - art.GLASS / 2
        scene.add("lemon", art.lemon(found.points), *glass, origin=art.TABLE, effect="pass")
        scene.prompt = tr("you scored, so throw again")
    elif tries := last.get("tries"):
        words, colour = tr("Nothing · {n:try/tries} left", n=tries), INK
        scene.prompt = tr("try again" if game.tries_after_score else "try again to get going")
    else:
        words, colour = tr("Nothing · turn over"), RED
        scene.dwell = 1.5
    caption(scene, "news", words, x, y + 60, colour, 20)


def picture(game: DiceBelote) -> Art:
    return group(
        ground(art.PANELS),
        rect(0, 0, 160, 44, art.WALL),
        rect(0, 102, 160, 18, DARK_WOOD),
        group(art.glass(0, 0.75, 24), x=124, y=106, scale=0.85),
        (
            group(die(6), x=x, y=y, scale=0.56, angle=angle)
            for x, y, angle in ((30, 86, 0), (68, 86, 0), (49, 50, -8))
        ),
    )
