from tabletop_widgets.engine.cards import JACK, Card, cards
from tabletop_widgets.games.families.tricks.art import Cloth, fan_picture, ladder, panel
from tabletop_widgets.games.families.tricks.scene import PLAQUE, TrickTable
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Scene, box, cached, group, path, text
from tabletop_widgets.scene.art.cards import card_art
from tabletop_widgets.scene.art.pieces import badge
from tabletop_widgets.scene.palette import CREAM, GOLD, INK

from .rules import Polignac

JACKS = cards("Jd Jc Jh Js")


@cached
def _lily() -> Art:
    petal = path("M7 8Q8-24 30-24Q48-20 42 0Q38 10 28 8Q36-6 25-6Q16-4 15 8Z", "inherit")
    root = path("M7 21H15Q16 32 27 30Q24 42 13 38Q7 34 7 21Z", "inherit")
    return group(
        path("M0-54Q24-26 4 8H-4Q-24-26 0-54ZM-4 21H4Q10 38 0 52Q-10 38-4 21Z", "inherit"),
        group(box(42, 9, "inherit", rx=4), y=14.5),
        petal + root,
        group(petal, root, mirror=True),
    )


CLOTH = Cloth("#27407f", "#1b2d5e", _lily)


def draw(scene: Scene) -> None:
    table, game, view = TrickTable(scene, CLOTH), scene.game, scene.view
    so_far = [] if table.finished else game.penalties(view)
    table.lay_out(notes={seat: tr("penalty {points}", points=n) for seat, n in enumerate(so_far)})
    (x, y), order = PLAQUE, ladder(game.ranks)
    scene.add("plaque", _plaque(order), x, y, label=tr("From best to worst: {ranks}", ranks=order))
    caught = {c: trick.winner for trick in view.taken for c in trick.cards if c.rank == JACK}
    for index, jack in enumerate(JACKS):
        seat, cost = caught.get(jack), game.cost(jack)
        label = tr("{card}, {cost:point}, is still out", card=jack, cost=cost)
        if seat is not None:
            name = scene.names[seat]
            label = tr("{card}, {cost:point}, went to {name}", card=jack, cost=cost, name=name)
        just_now = seat is not None and not view.trick and jack in view.taken[-1].cards
        art, effect = _jack(jack, cost, seat), "pop" if just_now else ""
        scene.add(f"jack{index}", art, x - 66 + 44 * index, y - 16, label=label, effect=effect)


@cached
def _plaque(order: str) -> Art:
    return panel() + text(order, 0, 39, 17, CREAM, fit=176)


@cached
def _jack(jack: Card, cost: int, seat: int | None) -> Art:
    """With its price tag while it is out, and then dimmed under the badge of who took it."""
    face = group(card_art(jack), scale=0.56)
    if seat is None:
        return face + group(
            box(34, 22, GOLD, rx=4), text(f"+{cost}", size=17, bold=True, fit=30), y=28
        )
    return group(face, box(40, 57, INK, rx=4, opacity=0.45), group(badge(seat, 14), y=22))


def picture(game: Polignac) -> Art:
    return fan_picture(CLOTH, JACKS)
