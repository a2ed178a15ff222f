from typing import Any

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import ACE, JOKER, RANK_NAMES, SUIT_NAMES, cards
from tabletop_widgets.i18n import capitalised, counted, joined, tr
from tabletop_widgets.scene import Art, Scene, group
from tabletop_widgets.scene.art.cards import fan, medallion
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.seating import MIDDLE
from tabletop_widgets.scene.palette import INK, PAPER, RED

from . import art
from .rules import DRAW, PASS, SKIP, WILD, CrazyEights, State

HEIGHT, WHEEL, SIGNS = 664, 266, 440
STOCK, PILE = (MIDDLE - 50, WHEEL - 12), (MIDDLE + 48, WHEEL - 12)
VICTIMS = {SKIP: tr("Skipped"), ACE: tr("Ace or draw"), JOKER: tr("Draws 4")}


def draw(scene: Scene) -> None:
    view: State = scene.view
    table = CardTable(scene, HEIGHT, art.CLOTH)
    scene.backdrop += art.confetti() + group(art.wheel(), x=MIDDLE, y=WHEEL)
    way = tr("Play goes clockwise" if view.direction > 0 else "Play goes anticlockwise")
    scene.add("direction", art.arrows(view.direction), MIDDLE, WHEEL, label=way)
    table.stock(len(view.stock), *STOCK, scale=1.1, why=scene.game.why_not(view, DRAW))
    _reshuffles(scene, view)
    _signs(scene, view)
    if view.pile:
        _pile(table, view)
    table.hands(view.hands, source=STOCK)
    scene.notes = {seat: counted(len(hand), "card") for seat, hand in enumerate(view.hands)}
    last = {seat: tr("Last card!") for seat, hand in enumerate(view.hands) if len(hand) == 1}
    table.seats(scene.notes | last)
    for effect in scene.now("whom"):
        if words := VICTIMS.get(view.pile[-1].rank):
            table.tag(effect["whom"], words, RED, PAPER)
    _ask(table, view)


def _reshuffles(scene: Scene, view: State) -> None:
    """How near the game is to being won by the fewest cards."""
    if view.reshuffles or not scene.game.reshuffles:
        left = scene.game.reshuffles - view.reshuffles
        words = tr("{n:reshuffle} left", n=left) if left > 0 else tr("Last stock")
        sign = pill(words, INK if left > 0 else RED, size=16)
        scene.add("reshuffles", sign, MIDDLE, WHEEL + 104, label=words)


def _signs(scene: Scene, view: State) -> None:
    top = view.pile[-1].rank if view.pile and scene.latest("played") else None
    for index, (rank, words) in enumerate(art.SIGNS.items()):
        x, label = MIDDLE + 100 * (index - 2.5), joined(words, ": ")
        scene.add(f"sign{rank}", art.sign(rank, rank == top), x, SIGNS, label=label)


def _pile(table: CardTable, view: State) -> None:
    scene, (x, y) = table.scene, PILE
    origin = next((table.spot(play["who"]) for play in scene.now("played")), STOCK)
    for index, card in list(enumerate(view.pile))[-4:]:
        table.card(card, x, y, angle=(index * 11) % 21 - 10, scale=1.1, origin=origin)
    label = tr("The suit is {suit}", suit=SUIT_NAMES[view.suit])
    scene.add("suit", medallion(view.suit), x + 40, y - 56, scale=0.85, label=label)
    words, fill = _wanted(scene, view), RED if view.owed else INK
    scene.add("wanted", pill(words, fill, size=18), MIDDLE, WHEEL + 70, label=words)


def _wanted(scene: Scene, view: State) -> str:
    if view.owed:
        return tr("Ace, or draw {n}", n=view.owed)
    suit, rank = SUIT_NAMES[view.suit], view.pile[-1].rank
    if scene.game.match_rank and rank not in (WILD, JOKER):
        return tr("{suit!c} or {rank}", suit=suit, rank=RANK_NAMES[rank])
    return capitalised(suit)


def _ask(table: CardTable, view: State) -> None:
    scene = table.scene
    table.offer_cards(_label)
    if DRAW in scene.moves:
        label = tr("Draw {n:card}", n=view.owed or 1)
        scene.offer(DRAW, "stock", label=label)
        scene.offer(DRAW, label=label)
    if PASS in scene.moves:
        scene.offer(PASS, label=tr("Pass"))
        scene.prompt = tr("there is nothing to play or to draw, so pass")
    elif list(scene.moves) == [DRAW]:
        scene.prompt = tr("no card fits, so draw")
    else:
        scene.prompt = tr("play an ace, or draw {n}" if view.owed else "play a card", n=view.owed)
    scene.dwell = 0.2 if view.drawing else 1


def _label(move: Any) -> str:
    return tr("Call {suit}", suit=SUIT_NAMES[move[1]]) if isinstance(move, Move) else ""


def describe(scene: Scene, move: Any) -> str | None:
    if isinstance(move, Move):
        return tr("Play {card}, and call {suit}", card=move[0], suit=SUIT_NAMES[move[1]])
    return None


def picture(game: CrazyEights) -> Art:
    wheel = group(art.wheel(), art.arrows(1), x=80, y=60, scale=0.56)
    eights = group(fan(cards("8c 8d 8s 8h")), x=80, y=106, scale=0.68)
    return group(ground(art.CLOTH[0]), wheel, eights)
