from tabletop_widgets.engine import HIDDEN, THROW, Move
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import Message, joined, tr
from tabletop_widgets.scene import Art, Scene, box, cached, circle, group, rect, star, text
from tabletop_widgets.scene.art.cards import card_art, fan
from tabletop_widgets.scene.art.pieces import ground, nameplate, pill
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.scores import note_totals, numbered, show_scores
from tabletop_widgets.scene.palette import GOLD, INK, PAPER, RED

from .art import BUBBLE, PORTRAIT, bubble, figure, portrait
from .rules import (
    AGREE,
    CALL,
    COUNTERS,
    DEAL,
    DONE,
    DOUBLE,
    GESTURE,
    GESTURES,
    KEMPS,
    NO_CALL,
    PASS,
    SHOW,
    STILL,
    SWAP,
    TEAMS,
    Kemps,
    State,
    has_four,
    totals,
)

HEIGHT = 664
CLOTH = ("#7a2f45", "#5c2133")
PHRASES = {  # each gesture as a signal, and as a move
    "wink": (tr("a wink"), tr("Wink")),
    "nose": (tr("a touch of the nose"), tr("Touch your nose")),
    "ear": (tr("a tug of the ear"), tr("Tug your ear")),
    "yawn": (tr("a yawn"), tr("Yawn")),
    "scratch": (tr("a scratch of the head"), tr("Scratch your head")),
    "wave": (tr("a wave"), tr("Wave")),
}
# From the near seat, clockwise: where each portrait hangs, and where its cards lie.
FACES = ((90, 556), (86, 206), (320, 76), (554, 206))
HANDS = ((320, 572), (86, 334), (466, 76), (554, 334))
STOCK, TABLE_Y, TRAY_Y = (190, 76), 256, 428
PROMPTS = {
    AGREE: tr("choose your team's secret signal"),
    CALL: tr("watch the faces, then call or not"),
    SHOW: tr("pick two cards of different ranks to show"),
    SWAP: tr("press one of your cards and one on the table, or pass"),
    GESTURE: tr("make a gesture, or keep still"),
    DEAL: tr("look at the hands, then deal again"),
}


def draw(scene: Scene) -> None:
    view: State = scene.view
    table = CardTable(scene, HEIGHT, CLOTH)
    scene.backdrop += _mats()
    scene.prompt, scene.go = PROMPTS.get(view.phase, ""), tr("Deal")
    scene.refusal = scene.game.why_not(view, "") if THROW not in scene.moves else ""
    table.stock(len(view.stock), *STOCK, scale=0.8)
    _middle(table, view)
    for seat in range(4):
        _player(scene, view, seat)
        _hand(table, view, seat)
    _signal(scene, view)
    _news(table, view)
    _scores(scene, view)
    if scene.moves and THROW not in scene.moves:
        _offers(table, view)
    # Not calling and keeping still leave nothing to look at.
    scene.dwell = 2.5 if scene.now("call") else 1 if scene.past and scene.past[0] else 0.1


def _side(scene: Scene, seat: int) -> int:
    return (seat - scene.anchor) % 4


def _middle(table: CardTable, view: State) -> None:
    scene, swap = table.scene, next(iter(table.scene.now("taken")), None)
    source = HANDS[_side(scene, swap["who"])] if swap else STOCK
    for index, card in enumerate(view.table or [None] * 4):
        x, key = 320 + 78 * (index - 1.5), "" if card else f"place{index}"
        table.card(card, x, TABLE_Y, key, origin=source if card else None)
        if swap and card == swap["given"] and swap["who"] != scene.seat:
            art = card_art(swap["taken"])
            scene.add("taken", art, *source, origin=(x, TABLE_Y), scale=0.7, effect="pass")
    if view.passes and view.phase in (CALL, SWAP, GESTURE) and not scene.now("shown"):
        table.caption("passes", tr("{n} of 4 have passed", n=view.passes), 320, TABLE_Y + 72)


def _player(scene: Scene, view: State, seat: int) -> None:
    (x, y), name, gesture = FACES[_side(scene, seat)], scene.names[seat], view.gestures[seat]
    is_new = any(made["who"] == seat for made in scene.now("gesture"))
    _, told = GESTURES.get(gesture, ("", tr("{who} keeps still.")))
    label, effect = Message(told.template, who=name), "shake" if is_new else ""
    scene.add(f"face{seat}", portrait(seat, gesture), x, y, label=label, effect=effect)
    scene.add(f"seat{seat}", nameplate(seat, name, "", seat == scene.actor, 136), x, y + 73)


def _hand(table: CardTable, view: State, seat: int) -> None:
    scene = table.scene
    hand, side = view.hands[seat] if view.hands else (), _side(scene, seat)
    (x, y), is_open = HANDS[side], HIDDEN not in hand
    gap, scale = (74, 1.08) if side == 0 else (26 if is_open else 18, 0.62)
    for index, card in enumerate(sorted(hand, key=lambda c: (c.rank, c)) if is_open else hand):
        offset, key = index - 1.5, "" if is_open else f"hand{seat}.{index}"
        place = x + gap * offset, y + 2 * offset**2
        table.card(card, *place, key, angle=3 * offset, scale=scale, origin=STOCK)
    if hand and is_open and has_four(hand):
        tag, label = pill(tr("Four alike!"), GOLD, INK, 16), tr("four of a kind")
        scene.add(f"four{seat}", tag, x, y + (62 if side == 0 else 30), label=label)


def _signal(scene: Scene, view: State) -> None:
    """A reminder of the agreed gesture, on the face of the partner who would make it."""
    signal = view.signals[scene.anchor % 2]
    if signal in GESTURES:
        face = group(portrait((scene.anchor + 2) % 4, signal), scale=0.72)
        art = face + text(tr("Our signal"), 0, 57, 17, PAPER, fit=124)
        label = tr("Our secret signal: {signal}", signal=GESTURES[signal][0])
        scene.add("signal", art, 556, 564, label=label)


def _news(table: CardTable, view: State) -> None:
    """The last call while it matters, and the cards that a wrong Counter-Kemps was shown."""
    scene = table.scene
    is_open = view.phase in (AGREE, DEAL, DONE, SHOW) and view.hands
    if is_open and (call := _last_call(scene)):
        effect = "pop" if scene.now("call") else ""
        scene.add("call", pill(call, RED, size=20), 320, TABLE_Y + 82, effect=effect, label=call)
    for proof in scene.now("shown"):
        origin, y = HANDS[_side(scene, proof["who"])], TABLE_Y + 95
        table.caption("proof", tr("{name} shows", name=scene.names[proof["who"]]), 250, y, fit=150)
        for index, card in enumerate(proof["shown"]):
            table.card(card, 362 + 54 * index, y, f"shown{index}", scale=0.7, origin=origin)


def _last_call(scene: Scene) -> str:
    """A call lies at most two agreements back, unless the stock ran out instead."""
    for step in scene.past[:3]:
        facts = [event.fields for event in step]
        if facts and "call" in facts[0]:
            is_right = facts[0]["who"] in facts[-1]["who"]
            return tr("{call}: right!" if is_right else "{call}: wrong!", call=facts[0]["call"])
    return ""


def _scores(scene: Scene, view: State) -> None:
    points = totals(view)
    note_totals(scene, [points[seat % 2] for seat in range(4)])
    teams = [joined((scene.names[seat] for seat in team), ", ") for team in TEAMS]
    title = tr("First to {n}", n=scene.game.target)
    show_scores(scene, title, points, numbered(view.points), teams=teams)


def _offers(table: CardTable, view: State) -> None:
    scene = table.scene
    if view.phase in (AGREE, GESTURE):
        _tray(scene, view)
    elif view.phase == CALL:
        _calls(scene, view)
    else:
        table.offer_cards(lambda move: tr("Show these two"))
        for move in scene.moves if view.phase == SWAP else ():
            if move == PASS:
                scene.offer(move, label=tr("Pass"))
            else:
                scene.offer(move, str(move[2]), str(move[1]))


def _calls(scene: Scene, view: State) -> None:
    """Speech bubbles, with each Counter-Kemps on the side of the rival whom it names."""
    left, right = COUNTERS
    rivals = (scene.names[(view.seat + away) % 4] for away in COUNTERS.values())
    words = {KEMPS: tr("Kemps!"), NO_CALL: tr("No call"), DOUBLE: tr("Double Kemps!")}
    words |= {move: tr("Counter {name}", name=rival) for move, rival in zip(COUNTERS, rivals)}
    for index, move in enumerate((left, KEMPS, NO_CALL, DOUBLE, right)):
        if move in scene.moves:
            art, label = bubble(words[move], move != NO_CALL), words[move]
            scene.add(str(move), art, 320 + 120 * (index - 2), TRAY_Y, size=BUBBLE, label=label)
            scene.offer(move, str(move))


def _tray(scene: Scene, view: State) -> None:
    """The gestures to pick from, as the player's own face would make them."""
    for index, move in enumerate(scene.moves):
        gesture, x = move[1], 320 + 86 * (index - (len(scene.moves) - 1) / 2)
        is_signal = gesture == view.signals[view.seat % 2]
        name = tr("keep still") if gesture == STILL else GESTURES[gesture][0]
        label = tr("{gesture}, our signal", gesture=name) if is_signal else name
        art = _choice(view.seat, gesture, is_signal)
        scene.add(gesture, art, x, TRAY_Y - 4, size=PORTRAIT, scale=0.7, label=label)
        scene.offer(move, gesture)


@cached
def _mats() -> Art:
    """Mats under the four cards in the middle, and under the near seat."""
    return group(
        group(box(324, 124, CLOTH[1], rx=14, stroke=GOLD, stroke_opacity=0.5), x=320, y=TABLE_Y),
        rect(18, 490, 604, 156, CLOTH[1], rx=14, opacity=0.7),
    )


@cached
def _choice(seat: int, gesture: str, is_signal: bool) -> Art:
    mark = group(circle(0, 0, 17, INK), star(14, GOLD), x=44, y=40) if is_signal else ()
    name = tr("still") if gesture == STILL else GESTURES[gesture][0]
    return group(portrait(seat, gesture), mark, text(name, 0, 71, 24, PAPER, fit=118))


def describe(scene: Scene, move: Move) -> str | None:
    view: State = scene.view
    if view.phase == AGREE:
        return tr("Choose {gesture} as your signal", gesture=PHRASES[move[1]][0])
    if view.phase == GESTURE:
        return tr("Keep still") if move[1] == STILL else PHRASES[move[1]][1]
    if move in COUNTERS:
        return tr(
            "Call Counter-Kemps on {name}", name=scene.names[(view.seat + COUNTERS[move]) % 4]
        )
    if view.phase == SWAP and move != PASS:
        return tr("Swap {given} for {taken}", given=move[1], taken=move[2])
    if view.phase == SHOW:
        return tr("Show {cards}", cards=move.args)
    calls = {NO_CALL: tr("Make no call"), KEMPS: tr("Call Kemps"), DOUBLE: tr("Call Double Kemps")}
    return calls.get(move)


def picture(game: Kemps) -> Art:
    return group(
        ground(CLOTH[0]),
        group(figure(0, "wink"), x=50, y=62, scale=1.06),
        group(fan(cards("7c 7d 7s 7h"), spread=15), x=118, y=122, scale=0.46),
    )
