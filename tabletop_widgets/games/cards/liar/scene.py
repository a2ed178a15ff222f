from typing import Any

from tabletop_widgets.engine import HIDDEN, Move
from tabletop_widgets.engine.cards import card
from tabletop_widgets.i18n import counted
from tabletop_widgets.scene import (
    Art,
    Point,
    Scene,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    star,
    stroke,
    text,
)
from tabletop_widgets.scene.art.cards import back, card_art, card_name, medallion, suit_sign
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.layouts.card_table import CardTable, speech
from tabletop_widgets.scene.palette import GOLD, GREEN, INK, PAPER, RED

from .rules import BELIEVE, CALL, Liar, State, owner

CLOTH = ("#7a2437", "#591827")
HEIGHT, SHOWN = 620, 6


def draw(scene: Scene) -> None:
    view: State = scene.view
    table = CardTable(scene, HEIGHT, CLOTH)
    x, y = table.centre
    scene.backdrop += _stage(x, y)
    taker = next((table.spot(event["who"]) for event in scene.now("taken")), None)
    if view.pile:
        _pile(table, view, x, y + 14)
    elif taker:
        _verdict(scene, x, y + 14, taker)
    elif not scene.result:
        scene.add("mask", _mask(), x, y, scale=1.5)
    table.hands(view.hands)
    scene.notes = {seat: counted(len(hand), "card") for seat, hand in enumerate(view.hands)}
    table.seats()
    if view.asking:
        _claim(table, view)
    else:
        table.offer_cards(_label)
        follow = f"play any card face down, and claim {view.suit}"
        scene.prompt = follow if view.pile else "lead any card face up, to set the suit"
        scene.refusal = "Play a card from your hand."


def _pile(table: CardTable, view: State, x: float, y: float) -> None:
    scene = table.scene
    table.card(view.pile[0], x - 70, y, angle=-6, origin=table.spot(view.leader))
    label = f"The suit is {view.suit}"
    scene.add("suit", medallion(view.suit), x - 108, y + 40, scale=0.8, label=label)
    first = max(1, len(view.pile) - SHOWN)
    for index in range(first, len(view.pile)):
        place, angle = x + 18 + 10 * (index - first), (index * 11) % 17 - 8
        origin = table.spot(owner(view, index))
        table.card(HIDDEN, place, y, f"pile{index}", angle=angle, origin=origin)
    count = f"{counted(len(view.pile), 'card')} in the pile"
    scene.add("count", pill(count), x + 8, y + 78, label=count)


def _claim(table: CardTable, view: State) -> None:
    scene, (x, y) = table.scene, table.centre
    player = owner(view, len(view.pile) - 1)
    name, last = scene.names[player], not view.hands[player]
    (sx, sy), y = table.spot(player), y - 92
    bubble = speech(220, 66, (sx - x, sy - y)) + _saying(
        f"{name}{', last card' * last}:", view.suit
    )
    label = f"{name} claims {view.suit}"
    scene.add("claim", bubble, x, y, origin=table.spot(player), label=label)
    scene.prompt = f"say if {name}’s {'last ' * last}card is really {view.suit}"
    scene.dwell = 0.7
    if scene.moves:
        scene.offer(BELIEVE, label="I believe it")
        scene.offer(CALL, label="Liar!")
        scene.refusal = "Say whether you believe it, with a button below."


def _verdict(scene: Scene, x: float, y: float, taker: Point) -> None:
    """The card that was turned. A copy stays on show, since the card itself is in a hand."""
    (call,), (taken,) = scene.now("turned"), scene.now("taken")
    scene.add("swept", back(), *taker, origin=(x + 40, y), effect="pass", scale=0.7)
    burst = star(92, GREEN if call["true"] else GOLD, points=14, inner=0.76, opacity=0.85)
    scene.add("burst", burst, x, y - 8, effect="pop")
    label = f"The turned card: {call['turned'].spoken}"
    scene.add("turned", card_art(call["turned"]), x, y - 8, effect="flip", exit=taker, label=label)
    words = "It was true!" if call["true"] else "Caught lying!"
    stamp = pill(words, GREEN if call["true"] else RED, size=24)
    scene.add("verdict", group(stamp, angle=-5), x, y - 100, effect="pop", label=words)
    words = f"{scene.names[taken['who']]} takes {counted(taken['taken'], 'card')}"
    plate = box(250, 30, INK, rx=15) + text(words, size=17, fill=PAPER, bold=True, fit=230)
    scene.add("taken", plate, x, y + 78, label=words)
    scene.dwell = 3


def _label(move: Any) -> str:
    return f"Lead as {move[1]}" if isinstance(move, Move) else ""


def _saying(speaker: str, suit: str) -> Art:
    return group(
        text(speaker, 0, -17, 16, INK, fit=196),
        text(f"“{suit.capitalize()}!”", -15, 11, 24, INK, bold=True, fit=150),
        group(suit_sign(suit), x=80, y=11, scale=1.3),
    )


@cached
def _mask() -> Art:
    eye = path("M10 0Q22-13 35-3Q24 10 10 0Z", CLOTH[1])
    half = group(
        path("M-.5-12Q22-28 44-18Q52-18 58-26Q56 18 28 20Q10 20-.5 8Z", GOLD),
        eye,
        stroke("M9-10Q24-22 40-12", CLOTH[0], 2),
        (circle(x, y, 1.8, PAPER) for x, y in ((18, 13), (28, 14), (38, 10), (45, 2))),
    )
    return group(half, group(half, mirror=True))


@cached
def _stage(x: float, y: float) -> Art:
    rim = {"stroke": GOLD, "stroke_opacity": 0.55, "stroke_linecap": "round"}
    return group(
        ellipse(x, y, 160, 134, CLOTH[1]),
        ellipse(x, y, 150, 124, "none", stroke_width=5, stroke_dasharray="0 18", **rim),
    )


def describe(scene: Scene, move: Any) -> str:
    view: State = scene.view
    if view.asking:
        name = scene.names[owner(view, len(view.pile) - 1)]
        return f"Call {name} a liar" if move == CALL else f"Believe {name}"
    if isinstance(move, Move):
        return f"Lead {card_name(move[0])} as {move[1]}"
    return f"Play {card_name(move)} face down" if view.pile else f"Lead {card_name(move)}"


def picture(game: Liar) -> Art:
    return group(
        ground(CLOTH[0]),
        group(card_art(card("Qh")), x=52, y=80, scale=0.66, angle=-12),
        (group(back(), x=92 + 12 * n, y=80, scale=0.66, angle=9 * n) for n in range(3)),
        group(_mask(), x=84, y=31, scale=0.9, angle=-6),
    )
