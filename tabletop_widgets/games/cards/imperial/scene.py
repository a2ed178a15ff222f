from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.families.tricks.art import Cloth, fan_picture, panel
from tabletop_widgets.games.families.tricks.scene import TrickTable
from tabletop_widgets.i18n import capitalised, tr
from tabletop_widgets.scene import Art, Scene, box, cached, circle, group, path, text
from tabletop_widgets.scene.art.cards import blank, card_art
from tabletop_widgets.scene.art.pieces import badge, chips
from tabletop_widgets.scene.palette import GOLD

from .rules import NAMES, Imperial, Shown


@cached
def _crown() -> Art:
    lobe = path("M8 18Q4-16 14-24Q36-32 47-14Q52 0 37 18Z", "inherit")
    pearls = (circle(x, y, 3.4, "inherit") for x, y in ((19, -32), (30, -32), (41, -28), (50, -20)))
    half = group(lobe, pearls)
    return group(
        half,
        group(half, mirror=True),
        path("M-4 18V-24H4V18ZM0-54L6-46L0-38L-6-46Z", "inherit"),
        circle(0, -31, 7, "inherit"),
        group(box(78, 13, "inherit", rx=4), y=29),
    )


CLOTH = Cloth("#5b2a72", "#421d55", _crown)


def draw(scene: Scene) -> None:
    table, view = TrickTable(scene, CLOTH), scene.view
    if view.trumps:
        table.trumps()
    table.lay_out("chip")
    table.stacks()
    for seat, name in enumerate(scene.names):
        own = [imperial for imperial in view.terms if imperial.seat == seat]
        x = 98 if seat == scene.anchor else 542
        scale = min(1, 3 / max(len(own), 1))
        for index, imperial in enumerate(own):
            scene.add(
                f"imperial{seat}.{index}",
                _banner(imperial),
                x,
                134 + 94 * scale * (index + 0.5),
                scale=scale,
                origin=table.spot(seat),
                label=tr("{name} has an imperial: {kind}", name=name, kind=NAMES[imperial.name]),
            )


@cached
def _banner(imperial: Shown) -> Art:
    faces = [card_art(card) for card in imperial.cards] or [blank()] * 4
    return group(
        panel(152, 88),
        group(badge(imperial.seat, 10), x=-60, y=-29),
        text(capitalised(NAMES[imperial.name]), -2, -29, 17, GOLD, bold=True, fit=90),
        group(_crown(), x=58, y=-27, scale=0.22, fill=GOLD),
        (
            group(face, x=34 * (index - (len(faces) - 1) / 2), y=12, scale=0.52)
            for index, face in enumerate(faces)
        ),
    )


def picture(game: Imperial) -> Art:
    stack = group(chips(6, number=False), scale=0.8)
    stacks = group(group(stack, x=x, y=36) for x in (24, 136))
    return fan_picture(CLOTH, cards("Js Qs Ks As"), stacks)
