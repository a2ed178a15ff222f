from typing import Any

from tabletop_widgets.engine import without
from tabletop_widgets.games.families.rounds.scene import (
    last_thrower,
    place_width,
    show_round,
    show_totals,
)
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Scene, circle, group, rect, text
from tabletop_widgets.scene.art.dice import DIE, describe_keep, die, show_cup, show_last_hand
from tabletop_widgets.scene.art.pieces import caption, ground, short_name
from tabletop_widgets.scene.palette import CREAM, GOLD

from . import art
from .rules import STOP, Zanzibar

X, Y = art.CARPET_X, art.CARPET_Y - 20


def draw(scene: Scene) -> None:
    game, cup = scene.game, scene.view.play
    scene.height, scene.backdrop = art.HEIGHT, art.market(tuple(game.worth.items()))
    spread = min(1, place_width(game.players) / 70)
    tallest = game.rounds * game.dice * max(game.worth.values()) * 2 // 3
    show_totals(scene, 192, lambda seat, share: art.palm(seat, share, spread), tallest or 1)
    show_round(scene, 84, 22)
    scale, last = min(1.2, 4.4 / game.dice), scene.latest("kept")
    if cup == game.opening and last:
        faces = show_last_hand(scene, X, Y, scale)
        name = short_name(scene, last_thrower(scene))
        words = tr("{name} scores {points}", name=name, points=game.points(faces))
        caption(scene, "news", words, X, Y + 88, GOLD)
        scene.dwell = 1.8
    else:
        show_cup(scene, cup, X, Y, scale)
        kept = cup.dice if cup.loose else last["kept"]
        faces = [*kept, *without(cup.dice, kept)]
        words = tr("{points:point} · {n:throw} left", points=game.points(cup.dice), n=cup.throws)
        caption(scene, "news", words, X, Y + 88)
    _show_worths(scene, faces, scale)
    if STOP in scene.moves:
        scene.prompt = tr("pick dice to keep and throw the rest, or stop")
        scene.offer(STOP, label=tr("Stop with {points}", points=game.points(cup.dice)))


def _show_worths(scene: Scene, faces: list[int], scale: float) -> None:
    for index, face in enumerate(faces):
        x = X + (index - (scene.game.dice - 1) / 2) * (DIE + 14) * scale
        worth = scene.game.worth[face]
        words = text(worth, size=22, fill=GOLD if worth > 6 else CREAM, bold=True)
        scene.add(f"worth{index}", words, x, Y + 56)


def describe(scene: Scene, move: Any) -> str | None:
    return describe_keep(scene.view.play, move)


def picture(game: Zanzibar) -> Art:
    return group(
        ground(art.DUSK),
        circle(84, 56, 24, "#ff9d4d"),
        rect(0, 56, 160, 30, art.LAGOON),
        rect(0, 80, 160, 40, art.SAND),
        group(art.palm(0, 0.8), x=34, y=100, scale=0.62),
        group(art.sack(1, 100, True), x=118, y=112, scale=0.64),
        group(die(6), x=60, y=98, scale=0.44, angle=-12),
    )
