from tabletop_widgets.games.families.pot.rules import POT
from tabletop_widgets.games.families.pot.scene import MIDDLE, payments, show_payments, show_seats
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Scene, group
from tabletop_widgets.scene.art.dice import die, show_throw, show_thrower
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.palette import GOLD, INK

from .art import HEIGHT, NIGHT, WHEEL, fair, heap, piles, wheel
from .rules import Bezette, State


def draw(scene: Scene) -> None:
    game: Bezette = scene.game
    view: State = scene.view
    scene.height, scene.backdrop = HEIGHT, fair(game.players, game.six_passes, game.bezette)
    show_seats(scene, view.chips, piles)
    held = view.chips[POT]
    scene.add("pot", heap(held), *WHEEL, label=tr("the pot, with {n:chip}", n=held))
    scale = min(0.9, 3.4 / game.dice)
    show_throw(scene, game.dice, MIDDLE[0], MIDDLE[1] + 80, scale)
    show_thrower(scene, MIDDLE[0] - 37 * scale * game.dice - 13, MIDDLE[1] + 80)
    show_payments(scene, payments(scene), WHEEL)
    if (last := scene.latest("dice")) and last["dice"] == game.bezette:
        cheer = pill(tr("Bezette!"), GOLD, INK, 34)
        scene.add("cheer", cheer, WHEEL[0], WHEEL[1] - 50, effect="pop")
    scene.prompt = tr("throw for 1s and 6s")
    if payments(scene):
        scene.prompt, scene.go = tr("you shed chips, so throw again"), tr("Throw again")


def picture(game: Bezette) -> Art:
    return group(
        ground(NIGHT),
        group(wheel(), heap(12), x=80, y=46, scale=0.52),
        (
            group(die(face), x=x, y=94, scale=0.55, angle=angle)
            for face, x, angle in ((4, 40, -12), (4, 80, 4), (6, 120, 14))
        ),
    )
