from math import atan2, degrees, hypot
from typing import Any

from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import counted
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
    label = f"The weight pile, {counted(len(view.pile), 'card')}"
    mark = "box" if view.owing else "faint"  # a touch is always allowed, and seldom wise
    scene.add("pile", art.pile(len(view.pile)), x, y, size=CARD, scale=1.1, label=label, mark=mark)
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
    for seat, weights in enumerate(view.weights):
        x, y, scale = _stand(table, seat)
        lifter = art.lifter(seat, tuple(weight.low for weight in weights))
        strains = any(drawn["who"] == seat for drawn in scene.now("kg"))
        scene.add(f"lifter{seat}", lifter, x, y, scale=scale, effect="shake" if strains else "")
    rows = zip(scene.names, map(len, view.weights), totals)
    scene.sheet(["", "Weights", "kg"], rows)
    lap = min(view.step // (2 * game.players) + 1, game.laps)
    words = f"Round {view.round} of {game.rounds}"
    scene.add("round", pill(words, size=16), 98, scene.height - 34, label=words)
    if not view.ended:
        words = f"Lap {lap} of {game.laps}"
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
        scene.add(
            "weight",
            card_art(card),
            x,
            y,
            scale=1.1,
            effect="flip",
            exit=spot,
            label=card_label(card),
        )
        words = f"+{drawn['kg']} kg" if "kg" in drawn else "Back to 0 kg!"
        scene.add("kg", pill(words, GOLD, INK, 20), x, y + 70, effect="pop")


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


def describe(scene: Scene, move: Any) -> str | None:
    if isinstance(move, str):
        return {FEINT: "Feint at the pile", TOUCH: "Touch the pile"}.get(move)
    right = (scene.game.seat(scene.view) - 1) % scene.game.players
    return f"Pass {move.spoken} to {scene.names[right]}"


def picture(game: Kilograms) -> Art:
    return group(
        ground(art.CLOTH[0]),
        group(fan(cards("Kc Kd Ks Kh"), spread=15), x=50, y=98, scale=0.5),
        group(art.lifter(0, (13, 9, 5)), x=112, y=64, scale=0.8),
    )
