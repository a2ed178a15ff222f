from typing import Any

from tabletop_widgets.engine import HIDDEN, Move
from tabletop_widgets.engine.cards import SUIT_NAMES, card
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.scene import Art, Point, Scene, box, group, star, text
from tabletop_widgets.scene.art.cards import back, card_art, card_name, medallion
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.layouts.card_table import CardTable, speech
from tabletop_widgets.scene.palette import GOLD, GREEN, INK, PAPER, RED

from .art import CLOTH, mask, saying, stage
from .rules import BELIEVE, CALL, Liar, State, owner

HEIGHT, SHOWN = 620, 6


def draw(scene: Scene) -> None:
    view: State = scene.view
    table = CardTable(scene, HEIGHT, CLOTH)
    x, y = table.centre
    scene.backdrop += stage(x, y)
    taker = next((table.spot(event["who"]) for event in scene.now("taken")), None)
    if view.pile:
        _pile(table, view, x, y + 14)
    elif taker:
        _verdict(scene, x, y + 14, taker)
    elif not scene.result:
        scene.add("mask", mask(), x, y, scale=1.5)
    table.hands(view.hands)
    scene.notes = {seat: counted(len(hand), "card") for seat, hand in enumerate(view.hands)}
    table.seats()
    if view.asking:
        _claim(table, view)
    else:
        table.offer_cards(_label)
        if view.pile:
            suit = SUIT_NAMES[view.suit]
            scene.prompt = tr("play any card face down, and claim {suit}", suit=suit)
        else:
            scene.prompt = tr("lead any card face up, to set the suit")
        scene.refusal = tr("Play a card from your hand.")


def _pile(table: CardTable, view: State, x: float, y: float) -> None:
    scene = table.scene
    table.card(view.pile[0], x - 70, y, angle=-6, origin=table.spot(view.leader))
    label = tr("The suit is {suit}", suit=SUIT_NAMES[view.suit])
    scene.add("suit", medallion(view.suit), x - 108, y + 40, scale=0.8, label=label)
    first = max(1, len(view.pile) - SHOWN)
    for index in range(first, len(view.pile)):
        place, angle = x + 18 + 10 * (index - first), (index * 11) % 17 - 8
        origin = table.spot(owner(view, index))
        table.card(HIDDEN, place, y, f"pile{index}", angle=angle, origin=origin)
    count = tr("{n:card} in the pile", n=len(view.pile))
    scene.add("count", pill(count), x + 8, y + 78, label=count)


def _claim(table: CardTable, view: State) -> None:
    scene, (x, y) = table.scene, table.centre
    player = owner(view, len(view.pile) - 1)
    name, suit = scene.names[player], SUIT_NAMES[view.suit]
    if view.hands[player]:
        speaker = tr("{name}:", name=name)
        scene.prompt = tr("say if {name}’s card is really {suit}", name=name, suit=suit)
    else:
        speaker = tr("{name}, last card:", name=name)
        scene.prompt = tr("say if {name}’s last card is really {suit}", name=name, suit=suit)
    (sx, sy), y = table.spot(player), y - 92
    bubble = speech(220, 66, (sx - x, sy - y)) + saying(speaker, view.suit)
    label = tr("{name} claims {suit}", name=name, suit=suit)
    scene.add("claim", bubble, x, y, origin=(sx, sy), label=label)
    scene.dwell = 0.7
    if scene.moves:
        scene.offer(BELIEVE, label=tr("I believe it"))
        scene.offer(CALL, label=tr("Liar!"))
        scene.refusal = tr("Say whether you believe it, with a button below.")


def _verdict(scene: Scene, x: float, y: float, taker: Point) -> None:
    """The card that was turned. A copy stays on show, since the card itself is in a hand."""
    (call,), (taken,) = scene.now("turned"), scene.now("taken")
    scene.add("swept", back(), *taker, origin=(x + 40, y), effect="pass", scale=0.7)
    burst = star(92, GREEN if call["true"] else GOLD, points=14, inner=0.76, opacity=0.85)
    scene.add("burst", burst, x, y - 8, effect="pop")
    label = tr("The turned card: {card}", card=call["turned"])
    scene.add("turned", card_art(call["turned"]), x, y - 8, effect="flip", exit=taker, label=label)
    words = tr("It was true!" if call["true"] else "Caught lying!")
    stamp = pill(words, GREEN if call["true"] else RED, size=24)
    scene.add("verdict", group(stamp, angle=-5), x, y - 100, effect="pop", label=words)
    words = tr("{name} takes {n:card}", name=scene.names[taken["who"]], n=taken["taken"])
    plate = box(250, 30, INK, rx=15) + text(words, size=17, fill=PAPER, bold=True, fit=230)
    scene.add("taken", plate, x, y + 78, label=words)
    scene.dwell = 3


def _label(move: Any) -> str:
    return tr("Lead as {suit}", suit=SUIT_NAMES[move[1]]) if isinstance(move, Move) else ""


def describe(scene: Scene, move: Any) -> str:
    view: State = scene.view
    if view.asking:
        name = scene.names[owner(view, len(view.pile) - 1)]
        return tr("Call {name} a liar" if move == CALL else "Believe {name}", name=name)
    if isinstance(move, Move):
        return tr("Lead {card} as {suit}", card=card_name(move[0]), suit=SUIT_NAMES[move[1]])
    return tr("Play {card} face down" if view.pile else "Lead {card}", card=card_name(move))


def picture(game: Liar) -> Art:
    return group(
        ground(CLOTH[0]),
        group(card_art(card("Qh")), x=52, y=80, scale=0.66, angle=-12),
        (group(back(), x=92 + 12 * n, y=80, scale=0.66, angle=9 * n) for n in range(3)),
        group(mask(), x=84, y=31, scale=0.9, angle=-6),
    )
