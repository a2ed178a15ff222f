from tabletop_widgets.engine.cards import SUIT_NAMES, cards
from tabletop_widgets.games.families.tricks.art import Cloth, fan_picture, ladder
from tabletop_widgets.games.families.tricks.scene import PLAQUE, TEAMS, TrickTable
from tabletop_widgets.i18n import capitalised, counted, joined, tr
from tabletop_widgets.scene import Art, Scene, cached, circle, group, path, star
from tabletop_widgets.scene.palette import GOLD

from .rules import Manille


@cached
def _compass() -> Art:
    ring = path(
        "M-38 0a38 38 0 1 0 76 0a38 38 0 1 0-76 0M-34 0a34 34 0 1 1 68 0a34 34 0 1 1-68 0",
        "inherit",
    )
    points = star(54, "inherit", points=4, inner=0.2)
    beads = (group(circle(0, -46, 3, "inherit"), angle=angle) for angle in range(45, 360, 90))
    return group(ring, points, group(points, angle=45, scale=0.58), beads)


CLOTH = Cloth("#12657a", "#0c4a5b", _compass)


def draw(scene: Scene) -> None:
    table, view = TrickTable(scene, CLOTH), scene.view
    shown = () if view.taken else view.shown[view.dealer]
    if shown:
        table.plaque(
            capitalised(SUIT_NAMES[view.trumps]), tr("are trumps"), ladder(scene.game.ranks)
        )
    elif view.trumps:
        table.trumps()
    for card in shown:
        label = tr("{name} holds {card}", name=scene.names[view.dealer], card=card)
        place = PLAQUE[0] - 60, PLAQUE[1] - 14
        table.card(card, *place, "shown", scale=0.6, origin=table.spot(view.dealer), label=label)
    if view.stock and view.trumps:
        table.stock(len(view.stock), 84, 256, why=tr("These cards are not used in this deal."))
    table.lay_out()
    for seat in (scene.anchor, (scene.anchor + 1) % scene.game.players) if view.trumps else ():
        points = scene.game.points(view)[seat % 2]
        words = joined([TEAMS[seat % 2], points]) if table.has_teams else counted(points, "point")
        table.tag(seat, words, GOLD)


def picture(game: Manille) -> Art:
    return fan_picture(CLOTH, cards("Qd Kd Ad Td"))
