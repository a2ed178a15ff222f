from typing import Any

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import SUITS, cards
from tabletop_widgets.families.tricks.art import Cloth, fan_picture
from tabletop_widgets.families.tricks.scene import TrickTable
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
        table.plaque("Trumps?", "not yet taken", f"Game to {scene.game.target}", _emblem())
        _bidding(table, passes)
    else:
        table.trumps()
    passed = range(passes % 4 if table.choosing else 0)
    table.lay_out(notes={(scene.view.dealer + 1 + n) % 4: "passes" for n in passed})
    if taker is not None:
        _points(table, taker)
    if held:
        scene.add("held", pill(f"{held} waiting", size=16), 84, 380, label=f"{held} points wait")


def _bidding(table: TrickTable, passes: int) -> None:
    scene, view = table.scene, table.view
    naming = table.choosing and passes >= 4
    table.turned_card(214 if naming else None)
    if naming:
        others = [suit for suit in SUITS if suit != view.trumps]
        for index, suit in enumerate(others):
            place = 240 + 80 * index, 332
            label = f"{suit} as trumps"
            scene.add(
                suit, medallion(suit), *place, size=(56, 56), mark="ring", label=label, scale=1.2
            )
    for move in scene.moves:
        if move == TAKE:
            scene.offer(move, str(view.turned))
            scene.offer(move, label=f"Take {view.trumps}")
        elif isinstance(move, Move):
            scene.offer(move, move[1])
    if PASS in scene.moves:
        scene.refusal = scene.game.why_not(view, "")
        scene.prompt = (
            "pick another suit as trumps, or pass"
            if naming
            else f"take {view.trumps} as trumps, or pass"
        )


def _points(table: TrickTable, taker: int) -> None:
    """Each team's points so far: at the taker's seat, and at the next."""
    game, view = table.game, table.view
    points = [sum(pair) for pair in zip(game.trick_points(view), game.belote_points(view))]
    table.tag(taker, f"Takers {points[taker % 2]}", GOLD)
    table.tag((taker + 1) % 4, f"Defence {points[1 - taker % 2]}")


@cached
def _emblem() -> Art:
    return group(_laurel(), scale=0.52, fill=GOLD)


def describe(scene: Scene, move: Any) -> str | None:
    if move == TAKE:
        return f"Take {scene.view.trumps} as trumps"
    return f"Take {move[1]} as trumps" if isinstance(move, Move) else None


def picture(game: Belote) -> Art:
    return fan_picture(CLOTH, cards("Qh Kh 9h Jh"))
