from math import atan2, degrees, hypot
from typing import Any

from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Scene, group
from tabletop_widgets.scene.art.cards import CARD, back, card_art, card_label, fan
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.art.slap import palm
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.seating import MIDDLE, at_the_sides, inward
from tabletop_widgets.scene.palette import GOLD, INK

from . import art
from .rules import FEINT, TOUCH, WAIT, Kilograms, State, four_alike, kilograms

HEIGHT, CENTRE = 640, (MIDDLE, 290)
SIDES = ((), (226,), (306, 90), (420, 270, 120), (432, 316, 200, 84))
ROOMY = 6  # the most players whose lifters stand at full size
SHORT_BY = 112  # how far from the pile's middle a feinting hand stops


def draw(scene: Scene) -> None:
    game, view = scene.game, scene.view
    table = CardTable(scene, HEIGHT, spots=at_the_sides(game.players, HEIGHT, SIDES))
    table.centre = x, y = CENTRE
    platform = group(art.platform(), x=x, y=y, scale=1.4 if game.players <= ROOMY else 1)
    scene.backdrop = art.floor(HEIGHT) + platform
    label = tr("The weight pile, {n:card}", n=len(view.pile))
    mark = "box" if view.owing else "faint"  # a touch is always allowed, and seldom wise
    scene.add("pile", art.pile(len(view.pile)), x, y, size=CARD, scale=1.1, label=label, mark=mark)
    passed = scene.now("whom") if not view.ended and not view.owing else []
    source = table.spot(passed[0]["who"]) if passed else None
    table.hands(view.hands, lambda card: (card.rank, str(card)), source)
    for step in passed:
        start, end = table.spot(step["who"]), table.spot(step["whom"])
        if step["whom"] != scene.seat:
            scene.add("passed", back(), *end, scale=0.52, origin=start, effect="pass")
    _seats(table, view)
    _drawn(table)
    if view.gesture:
        _hand(table, view)
    _ask(scene, table, view)


def _seats(table: CardTable, view: State) -> None:
    scene, game = table.scene, table.scene.game
    totals = [kilograms(weights) for weights in view.weights]
    scene.notes = {seat: tr("{n} kg", n=total) for seat, total in enumerate(totals)}
    table.seats()
    for seat, weights in enumerate(view.weights):
        x, y, scale = _stand(table, seat)
        lifter = art.lifter(seat, tuple(weight.low for weight in weights))
        strains = any(drawn["who"] == seat for drawn in scene.now("kg"))
        scene.add(f"lifter{seat}", lifter, x, y, scale=scale, effect="shake" if strains else "")
    rows = zip(scene.names, map(len, view.weights), totals)
    scene.sheet(["", tr("Weights"), tr("kg")], rows)
    lap = min(view.step // (2 * game.players) + 1, game.laps)
    words = tr("Round {n} of {total}", n=view.round, total=game.rounds)
    scene.add("round", pill(words, size=16), 98, scene.height - 34, label=words)
    if not view.ended:
        words = tr("Lap {n} of {total}", n=lap, total=game.laps)
        scene.add("lap", pill(words, size=16), 556, scene.height - 34, label=words)


def _stand(table: CardTable, seat: int) -> tuple[float, float, float]:
    """Where a seat's lifter stands, and its scale."""
    x, y = table.spot(seat)
    if seat == table.scene.anchor:
        return 573, y - 82, 0.9
    if table.scene.game.players <= ROOMY:
        return (x + 114, y - 10, 0.82) if x == MIDDLE else (x, y + 84, 0.95)
    return (x, y + 62, 0.62) if x == MIDDLE else (x + 104 * inward(x), y - 14, 0.62)


def _drawn(table: CardTable) -> None:
    scene, (x, y) = table.scene, table.centre
    for drawn in scene.now("weight"):
        card, spot = drawn["weight"], table.spot(drawn["who"])
        face, label = card_art(card), card_label(card)
        scene.add("weight", face, x, y, scale=1.1, effect="flip", exit=spot, label=label)
        words = tr("+{n} kg", n=drawn["kg"]) if "kg" in drawn else tr("Back to 0 kg!")
        scene.add("kg", pill(words, GOLD, INK, 20), x, y + 70, effect="pop")


def _hand(table: CardTable, view: State) -> None:
    """Where the hand stops is all that tells a touch from a feint, as at a real table."""
    scene, seat = table.scene, table.scene.game.seat(view)
    (x, y), start = table.centre, table.spot(seat)
    dx, dy = start[0] - x, start[1] - y
    if view.gesture == TOUCH:
        label = tr("{name}'s hand is on the pile", name=scene.names[seat])
    else:
        label = tr("{name}'s hand stops short of the pile", name=scene.names[seat])
        x, y = x + dx * SHORT_BY / hypot(dx, dy), y + dy * SHORT_BY / hypot(dx, dy)
    scene.add("palm", palm(seat), x, y, angle=degrees(atan2(-dx, dy)), origin=start, label=label)


def _ask(scene: Scene, table: CardTable, view: State) -> None:
    game = scene.game
    if view.gesture:
        is_own = game.seat(view) == scene.seat
        scene.go = tr("Touch!")
        scene.prompt = tr("see who follows you" if is_own else "touch if that hand is on the pile")
    elif view.owing:
        scene.go, scene.prompt, scene.dwell = tr("Draw a weight"), tr("draw a weight"), 2.5
        for move in scene.moves:
            scene.offer(move, "pile", label=scene.go)
    elif view.ended:
        scene.go, scene.prompt, scene.dwell = tr("Deal"), tr("deal the next round"), 2.5
    elif game.is_passing(view):
        table.offer_cards()
        scene.prompt, scene.dwell = tr("pass a card to your right"), 0.3
    else:
        hand = view.hands[game.seat(view)]
        scene.prompt = tr("keep still, or try a feint")
        if HIDDEN not in hand and four_alike(hand):
            scene.prompt = tr("four alike! Touch the pile")
        scene.dwell = 2 if scene.now("weight") else 0.3
    if TOUCH in scene.moves:
        scene.offer(TOUCH, "pile", label=tr("Touch the pile"))
    if WAIT in scene.moves:
        scene.offer(WAIT, label=tr("Keep still"))
        scene.offer(FEINT, label=tr("Feint"))
        scene.offer(TOUCH, label=tr("Touch the pile"))


def describe(scene: Scene, move: Any) -> str | None:
    if isinstance(move, str):
        return {FEINT: tr("Feint at the pile"), TOUCH: tr("Touch the pile")}.get(move)
    right = (scene.game.seat(scene.view) - 1) % scene.game.players
    return tr("Pass {card} to {name}", card=move, name=scene.names[right])


def picture(game: Kilograms) -> Art:
    return group(
        ground(art.CLOTH[0]),
        group(fan(cards("Kc Kd Ks Kh"), spread=15), x=50, y=98, scale=0.5),
        group(art.lifter(0, (13, 9, 5)), x=112, y=64, scale=0.8),
    )
