from typing import Any

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import SUIT_NAMES, SUITS, cards
from tabletop_widgets.games.families.tricks.art import Cloth, fan_picture
from tabletop_widgets.games.families.tricks.scene import TrickTable
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Scene, cached, ellipse, group, star
from tabletop_widgets.scene.art.cards import medallion
from tabletop_widgets.scene.art.pieces import pill
from tabletop_widgets.scene.palette import GOLD

from .rules import PASS, TAKE, Belote


@cached
def _laurel() -> Art:
    leaves = group(ellipse(0, 0, 4, 9, "inherit"), x=-47, y=-4, angle=-32) + group(
        ellipse(0, 0, 4, 9, "inherit"), x=-38, y=-4, angle=32
    )
    branch = group(group(leaves, angle=angle) for angle in range(-80, 60, 21))
    return group(branch, group(branch, mirror=True), star(20, "inherit"))


CLOTH = Cloth("#1f6b4d", "#164f39", _laurel)


def draw(scene: Scene) -> None:
    table = TrickTable(scene, CLOTH)
    passes, taker, held = scene.view.terms
    if taker is None:
        goal = tr("Game to {target}", target=scene.game.target)
        table.plaque(tr("Trumps?"), tr("not yet taken"), goal, _emblem())
        _bidding(table, passes)
    else:
        table.trumps()
    passed = range(passes % 4 if table.choosing else 0)
    table.lay_out(notes={(scene.view.dealer + 1 + n) % 4: tr("passes") for n in passed})
    if taker is not None:
        _points(table, taker)
    if held:
        tag = pill(tr("{points} waiting", points=held), size=16)
        scene.add("held", tag, 84, 380, label=tr("{points:point} wait", points=held))


def _bidding(table: TrickTable, passes: int) -> None:
    scene, view = table.scene, table.view
    naming = table.choosing and passes >= 4
    table.turned_card(214 if naming else None)
    if naming:
        others = [suit for suit in SUITS if suit != view.trumps]
        for index, suit in enumerate(others):
            art, x = medallion(suit), 240 + 80 * index
            label = tr("{suit} as trumps", suit=SUIT_NAMES[suit])
            scene.add(suit, art, x, 332, size=(56, 56), mark="ring", label=label, scale=1.2)
    for move in scene.moves:
        if move == TAKE:
            label = tr("Take {suit}", suit=SUIT_NAMES[view.trumps])
            scene.offer(move, str(view.turned), label=label)
            scene.offer(move, label=label)
        elif isinstance(move, Move):
            scene.offer(move, move[1], label=tr("Take {suit}", suit=SUIT_NAMES[move[1]]))
    if PASS in scene.moves:
        scene.offer(PASS, label=tr("Pass"))
        scene.refusal = scene.game.why_not(view, "")
        scene.prompt = tr(
            "pick another suit as trumps, or pass" if naming else "take {suit} as trumps, or pass",
            suit=SUIT_NAMES[view.trumps],
        )


def _points(table: TrickTable, taker: int) -> None:
    """Each team's points so far: at the taker's seat, and at the next."""
    game, view = table.game, table.view
    points = [sum(pair) for pair in zip(game.trick_points(view), game.belote_points(view))]
    table.tag(taker, tr("Takers {points}", points=points[taker % 2]), GOLD)
    table.tag((taker + 1) % 4, tr("Defence {points}", points=points[1 - taker % 2]))


@cached
def _emblem() -> Art:
    return group(_laurel(), scale=0.52, fill=GOLD)


def describe(scene: Scene, move: Any) -> str | None:
    suit = move[1] if isinstance(move, Move) else move == TAKE and scene.view.trumps
    return tr("Take {suit} as trumps", suit=SUIT_NAMES[suit]) if suit else None


def picture(game: Belote) -> Art:
    return fan_picture(CLOTH, cards("Qh Kh 9h Jh"))
