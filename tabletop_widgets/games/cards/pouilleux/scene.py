from math import cos, sin, tau

from tabletop_widgets.engine import HIDDEN, THROW
from tabletop_widgets.engine.cards import card
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.parts.seats import put
from tabletop_widgets.scene import Art, Scene, cached, circle, ellipse, group, path, star, stroke
from tabletop_widgets.scene.art.cards import back, fan
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, PAPER, PINK

from .rules import PACK, OldMaid, State, next_holder

CLOTH = ("#7b4a78", "#5c3459")
ROW = 7  # offered cards in one row


def draw(scene: Scene) -> None:
    view: State = scene.view
    players = scene.game.players
    table = CardTable(scene, 640 if players <= 8 else 720, CLOTH)
    x, y = table.centre
    scene.backdrop += _doily(x, y - 50)
    _pairs(table, view, x, y + 118)
    taken = scene.now("who_gave")
    source = (x, y - 40) if taken else None
    table.hands(put(view.hands, view.giver, ()), order=lambda held: held.rank, source=source)
    if scene.result:
        _loser(table, view, x, y - 50)
    elif any(view.hands):
        _offered(table, view, x, y - 44)
    for event in taken:
        if not scene.now("pair") and event["who"] != scene.seat:
            end = table.spot(event["who"])
            scene.add("taken", back(), *end, origin=source, effect="pass", scale=0.7)
    safe = tr("Safe") if any(view.hands) else ""
    for seat, hand in enumerate(view.hands):
        scene.notes[seat] = counted(len(hand), "card") if hand else safe
    table.seats()
    scene.go = tr("Take any card" if any(view.hands) else "Deal")
    scene.dwell = 1.6 if scene.now("pair") else 1


def _offered(table: CardTable, view: State, x: float, y: float) -> None:
    """The hand that is held out. Only its owner sees the faces."""
    scene, hand = table.scene, view.hands[view.giver]
    giver, taker = scene.names[view.giver], scene.names[next_holder(view.hands, view.giver)]
    if scene.moves and scene.is_open:  # a pick is blind, even for a learner
        hand = (HIDDEN,) * len(hand)
    cards = hand if HIDDEN in hand else sorted(hand, key=lambda held: held.rank)
    rows = 1 if len(cards) <= ROW else 2
    across = -(-len(cards) // rows)
    for index, held in enumerate(cards):
        row, place = divmod(index, across)
        offset = (place - (min(across, len(cards) - row * across) - 1) / 2) * min(62, 280 / across)
        face_down = tr("card {n} of {name}, face down", n=index + 1, name=giver)
        key = table.card(
            held,
            x + offset,
            y + offset**2 / 900 + (row - (rows - 1) / 2) * 58,
            f"hand{view.giver}.{index}" if held is HIDDEN else "",
            angle=offset / 9,
            scale=1 if rows == 1 else 0.86,
            origin=table.spot(view.giver),
            label=face_down if held is HIDDEN else held.spoken,
        )
        if scene.moves:
            scene.offer(THROW, key, label=tr("Take this card"))
    words = tr("{giver} offers, {taker} picks", giver=giver, taker=taker)
    table.caption("offer", words, x, y - 116)
    scene.prompt = tr("pick one of {name}’s cards", name=giver)
    scene.refusal = tr("Pick one of the face-down cards in the middle.")


def _pairs(table: CardTable, view: State, x: float, y: float) -> None:
    scene = table.scene
    if last := scene.latest("pair"):
        for place, held in zip((-1, 1), last["pair"]):
            origin = table.spot(last["who"])
            table.card(held, x - 76 + 17 * place, y, angle=8 * place, scale=0.72, origin=origin)
    else:
        scene.add("teapot", _teapot(), x - 76, y + 4)
    counts = {"n": len(view.pairs) // 2, "total": len(PACK) // 2}
    label = tr("{n} of {total:pair} are thrown away", **counts)
    scene.add("pairs", pill(tr("{n} of {total:pair}", **counts)), x + 62, y, label=label)


def _loser(table: CardTable, view: State, x: float, y: float) -> None:
    table.scene.add("burst", star(104, GOLD, points=16, inner=0.8), x, y, effect="pop")
    table.card(view.hands[view.giver][0], x, y, scale=1.35, effect="flip")
    words = tr("{name} has the odd jack", name=table.scene.names[view.giver])
    table.caption("offer", words, x, y - 116)


@cached
def _doily(x: float, y: float) -> Art:
    ring = [(cos(tau * n / 28), sin(tau * n / 28)) for n in range(28)]
    return group(
        group(
            (circle(140 * dx, 80 * dy, 15, CREAM) for dx, dy in ring),
            ellipse(0, 0, 140, 80, CREAM),
            opacity=0.9,
        ),
        (circle(141 * dx, 82 * dy, 4.5, CLOTH[0]) for dx, dy in ring),
        ellipse(0, 0, 124, 66, "none", stroke=CLOTH[0], stroke_width=3, stroke_dasharray="3 6"),
        (group(ellipse(0, -24, 9, 20, PINK, opacity=0.3), angle=45 * n) for n in range(8)),
        x=x,
        y=y + 8,
    )


@cached
def _teapot() -> Art:
    return group(
        stroke("M22-12Q46-14 40 4Q36 14 22 14", PAPER, 5),
        path("M-22 16Q-40 12-44-16L-36-14Q-32-2-22-4Z", PAPER),
        ellipse(0, 3, 28, 23, PAPER),
        path("M-15-17Q0-31 15-17Z", PINK, stroke=INK, stroke_opacity=0.3),
        circle(0, -27, 4, GOLD),
        group(star(11, PINK, points=6, inner=0.6), circle(0, 0, 3.5, GOLD), y=4),
    )


def picture(game: OldMaid) -> Art:
    hand = fan([HIDDEN, HIDDEN, card("Jc"), HIDDEN], 66, 19)
    doily = group(_doily(0, 0), x=80, y=62, scale=0.5)
    return group(ground(CLOTH[0]), doily, group(hand, x=80, y=108, scale=0.7))
