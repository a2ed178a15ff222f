from functools import cache
from typing import Any

from ....engine import Move, counted
from ....engine.cards import cards
from ....scene import Art, Scene, circle, group, path, stroke
from ....scene.card_table import CardTable
from ....scene.cards import card_art, suit_sign
from ....scene.palette import GOLD, INK, PAPER, RED
from ....scene.pieces import ground, pill
from .rules import DRAW, CrazyEights, State

CLOTH = ("#4b3587", "#372668")


def draw(scene: Scene) -> None:
    view: State = scene.view
    table = CardTable(scene, cloth=CLOTH)
    x, y = table.centre
    scene.notes = {seat: counted(len(hand), "card") for seat, hand in enumerate(view.hands)}
    scene.add("direction", _arrows(view.direction), x, y)
    table.stock(len(view.stock), x - 50, y, why=scene.game.why_not(view, DRAW))
    _pile(table, view, x + 46, y)
    table.hands(view.hands, source=(x - 50, y))
    table.seats()
    table.offer_cards(_label)
    if DRAW in scene.moves:
        scene.offer(DRAW, "stock")
        scene.offer(DRAW, label=f"Draw {counted(view.owed or 1, 'card')}")
    scene.prompt = "draw from the stock" if list(scene.moves) == [DRAW] else "play a card"
    scene.dwell = 0.2 if view.drawing else 1


def _pile(table: CardTable, view: State, x: float, y: float) -> None:
    scene = table.scene
    origin = next((table.spot(play["who"]) for play in scene.now("played")), (x - 96, y))
    for index, card in list(enumerate(view.pile))[-4:]:
        table.card(card, x, y, angle=(index * 11) % 21 - 10, origin=origin)
    if view.suit:
        sign = circle(0, 0, 22, PAPER, stroke=INK) + group(suit_sign(view.suit), scale=1.35)
        scene.add("suit", sign, x + 48, y - 48, label=f"The suit is {view.suit}")
    if view.owed:
        scene.add("owed", pill(f"Draw {view.owed}", RED), x, y + 66, effect="pop")


def _label(move: Any) -> str:
    return f"Call {move[1]}" if isinstance(move, Move) else ""


@cache
def _arrows(direction: int) -> Art:
    arc = stroke("M-84-76Q0-112 78-78", GOLD, 5) + path("M74-90L94-69L66-66Z", GOLD)
    return group(arc, group(arc, angle=180), mirror=direction < 0, opacity=0.55)


def picture(game: CrazyEights) -> Art:
    eights = enumerate(cards("8c 8d 8s 8h"))
    fan = (group(group(card_art(card), y=-70), angle=17 * n - 26) for n, card in eights)
    return ground(CLOTH[0]) + group(fan, x=80, y=112, scale=0.74)
