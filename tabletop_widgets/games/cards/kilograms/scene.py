from math import atan2, degrees, hypot

from ....engine import HIDDEN, counted
from ....engine.cards import cards
from ....scene import Art, Scene, group
from ....scene.card_table import CardTable
from ....scene.cards import CARD, back, card_art, card_label
from ....scene.palette import GOLD, INK
from ....scene.pieces import ground, pill
from ....scene.slap import palm
from . import art
from .rules import FEINT, TOUCH, WAIT, Kilograms, State, four_alike, kilograms

CLOTH = ("#a8482a", "#7d321b")
SHORT_BY = 104  # how far from the pile's middle a feinting hand stops


def draw(scene: Scene) -> None:
    game, view = scene.game, scene.view
    table = CardTable(scene, 600 if game.players < 6 else 660, CLOTH)
    x, y = table.centre
    scene.add("mat", art.mat() + art.arrow(), x, y)
    label = f"The weight pile, {counted(len(view.pile), 'card')}"
    mark = "box" if view.owing else "faint"  # a touch is always allowed, and seldom wise
    scene.add("pile", art.pile(len(view.pile)), x, y, size=CARD, scale=0.9, label=label, mark=mark)
    passed = scene.now("whom") if not view.ended and not view.owing else []
    table.hands(view.hands, _by_rank, table.spot(passed[0]["who"]) if passed else None)
    for step in passed:
        start, end = table.spot(step["who"]), table.spot(step["whom"])
        if step["whom"] != scene.seat:
            scene.add("passed", back(), *end, scale=0.52, origin=start, effect="pass")
    _seats(table, view)
    _drawn(table)
    if view.gesture:
        _hand(table, view)
    _ask(scene, table, view)


def _by_rank(card: object) -> tuple[int, str]:
    return getattr(card, "rank", 0), str(card)


def _seats(table: CardTable, view: State) -> None:
    scene, game = table.scene, table.scene.game
    totals = [kilograms(weights) for weights in view.weights]
    scene.notes = {seat: f"{total} kg" for seat, total in enumerate(totals)}
    table.seats()
    for seat, total in enumerate(totals):
        x, y = table.spot(seat)
        if total:  # it grows with the load
            is_near = seat == scene.anchor
            place = (x + 144, y) if is_near else (x + 54, y + 8)
            size = (0.7 if is_near else 0.4) * (1 + min(total, 60) / 120)
            scene.add(f"load{seat}", art.weight("kg"), *place, scale=size, origin=table.centre)
    rows = [
        (name, " + ".join(str(weight.low) for weight in weights) or "–", total)
        for name, weights, total in zip(scene.names, view.weights, totals)
    ]
    scene.sheet(["", "Weights", "kg"], rows)
    lap = min(view.step // (2 * game.players) + 1, game.laps)
    words = f"Round {view.round} of {game.rounds}"
    scene.add("round", pill(words, size=16), 98, scene.height - 34, label=words)
    if not view.ended:
        words = f"Lap {lap} of {game.laps}"
        scene.add("lap", pill(words, size=16), 556, scene.height - 34, label=words)


def _drawn(table: CardTable) -> None:
    scene, (x, y) = table.scene, table.centre
    for drawn in scene.now("weight"):
        card, spot = drawn["weight"], table.spot(drawn["who"])
        scene.add("weight", card_art(card), x, y, effect="flip", exit=spot, label=card_label(card))
        words = f"+{drawn['kg']} kg" if "kg" in drawn else "Back to 0 kg!"
        scene.add("kg", pill(words, GOLD, INK, 20), x, y + 66, effect="pop")


def _hand(table: CardTable, view: State) -> None:
    """Where the hand stops is all that tells a touch from a feint, as at a real table."""
    scene, seat = table.scene, table.scene.game.seat(view)
    (x, y), start = table.centre, table.spot(seat)
    dx, dy = start[0] - x, start[1] - y
    part = 0 if view.gesture == TOUCH else SHORT_BY / hypot(dx, dy)
    where = "is on the pile" if view.gesture == TOUCH else "stops short of the pile"
    scene.add(
        "palm",
        palm(seat),
        x + dx * part,
        y + dy * part,
        angle=degrees(atan2(-dx, dy)),
        origin=start,
        label=f"{scene.names[seat]}'s hand {where}",
    )


def _ask(scene: Scene, table: CardTable, view: State) -> None:
    game = scene.game
    if view.gesture:
        is_own = game.seat(view) == scene.seat
        scene.go = "Touch!"
        scene.prompt = "see who follows you" if is_own else "touch if that hand is on the pile"
    elif view.owing:
        scene.go, scene.prompt, scene.dwell = "Draw a weight", "draw a weight", 2.5
        for move in scene.moves:
            scene.offer(move, "pile")
    elif view.ended:
        scene.go, scene.prompt, scene.dwell = "Deal", "deal the next round", 2.5
    elif game.is_passing(view):
        table.offer_cards()
        scene.prompt, scene.dwell = "pass a card to your right", 0.3
    else:
        hand = view.hands[game.seat(view)]
        is_ready = HIDDEN not in hand and four_alike(hand)
        scene.prompt = "four alike! Touch the pile" if is_ready else "keep still, or try a feint"
        scene.dwell = 2 if scene.now("weight") else 0.3
    if TOUCH in scene.moves:
        scene.offer(TOUCH, "pile")
    if WAIT in scene.moves:
        for move, label in ((WAIT, "Keep still"), (FEINT, "Feint"), (TOUCH, "Touch the pile")):
            scene.offer(move, label=label)


def picture(game: Kilograms) -> Art:
    kings = enumerate(cards("Kc Kd Ks Kh"))
    fan = (group(group(card_art(card), y=-70), angle=15 * n - 26) for n, card in kings)
    return group(
        ground(CLOTH[0]),
        group(fan, x=62, y=92, scale=0.58),
        group(art.weight("kg"), x=120, y=82, scale=1.2),
    )
