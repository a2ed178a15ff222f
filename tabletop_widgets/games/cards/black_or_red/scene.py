"""The pack between a black pad and a red one, and under each, the cards of its colour to come."""

from typing import Any

from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.scene import WIDTH, Art, Scene, box, cached, group, path, rect, stroke, text
from tabletop_widgets.scene.art.cards import CARD, back, card_art, pile, slot, suit_sign
from tabletop_widgets.scene.art.pieces import felt, ground, nameplate, pill
from tabletop_widgets.scene.palette import CREAM, GOLD, GREEN, INK, PAPER
from tabletop_widgets.scene.palette import RED as SCARLET

from .rules import BLACK, RED, BlackOrRed, State, reds_in

HEIGHT, MIDDLE, ROW = 500, WIDTH / 2, 122
PAD = (136, 168)
SIDES = {BLACK: (102, INK, ("spades", "clubs")), RED: (538, SCARLET, ("hearts", "diamonds"))}
STOCK, TURNED = (MIDDLE - 66, ROW), (MIDDLE + 62, ROW)
HEAPS = ((60, 424), (580, 424))


def draw(scene: Scene) -> None:
    view: State = scene.view
    scene.height, scene.backdrop = HEIGHT, _cloth()
    reds = reds_in(view.stock)
    for colour, left in ((BLACK, len(view.stock) - reds), (RED, reds)):
        x, is_red = SIDES[colour][0], colour == RED
        label = tr("Say red" if is_red else "Say black")
        scene.add(colour, _pad(colour), x, ROW, size=PAD, label=label)
        label = tr("{n} red left" if is_red else "{n} black left", n=left)
        meter = _meter(colour, label, left, scene.game.cards // 2)
        scene.add(f"{colour}s", meter, (x + MIDDLE) / 2 + (x - MIDDLE) / 5, 292, label=label)
        if colour in scene.moves:
            scene.offer(colour, colour, label=describe(scene, colour))
    label = tr("The pack, {n:card}", n=len(view.stock))
    scene.add("stock", pile(len(view.stock)), *STOCK, size=CARD, scale=1.4, label=label)
    _turned(scene, view)
    _seats(scene, view)
    scene.prompt = tr("turn the card" if view.guess else "is the next card black or red? Press one")
    scene.go, scene.refusal = tr("Turn the card"), tr("Press Black or Red to make your guess.")
    scene.dwell = 0.3 if view.guess else 1.3


def _turned(scene: Scene, view: State) -> None:
    scene.add("slot", slot(), *TURNED, scale=1.4)
    if guessed := scene.latest("guess"):
        x = SIDES[guessed["guess"]][0]
        scene.add("guess", pill(tr("Guess"), GOLD, INK), x, ROW + PAD[1] / 2, origin=(x, ROW))
    for turned in scene.now("card"):
        card, heap = turned["card"], HEAPS[turned["who"]]
        flight: dict[str, Any] = {"origin": STOCK, "exit": heap, "effect": "flip"}
        scene.add(str(card), card_art(card), *TURNED, scale=1.4, label=card.spoken, **flight)
        words, fill = (tr("Right!"), GREEN) if turned["right"] else (tr("Wrong!"), INK)
        verdict = pill(words, fill, size=20)
        scene.add("verdict", verdict, TURNED[0], ROW + PAD[1] / 2, effect="pop")


def _seats(scene: Scene, view: State) -> None:
    for seat, (x, y) in enumerate(HEAPS):
        scene.notes[seat] = counted(view.won[seat], "card")
        job = tr("guesses") if seat == view.seat else tr("holds the pack")
        plate = nameplate(seat, scene.names[seat], job, seat == scene.actor, 196)
        scene.add(f"seat{seat}", plate, x + (146 if seat == 0 else -146), y)
        label = tr("{name} has {n:card}", name=scene.names[seat], n=view.won[seat])
        scene.add(f"won{seat}", pile(view.won[seat]), x, y, scale=0.85, label=label)


@cached
def _cloth() -> Art:
    rule = stroke(f"M30 362H{WIDTH - 30}", CREAM, 2, opacity=0.4)
    return felt(HEIGHT, "#3f6f8f", "#2c526b") + rule


@cached
def _pad(colour: str) -> Art:
    _, fill, (first, second) = SIDES[colour]
    return group(
        box(*PAD, fill, rx=12, stroke=CREAM, stroke_width=2),
        group(suit_sign(first, PAPER), x=-28, y=-28, scale=2.4),
        group(suit_sign(second, PAPER), x=28, y=-28, scale=2.4),
        text(tr("Red" if colour == RED else "Black"), 0, 38, 36, PAPER, bold=True, fit=PAD[0] - 12),
    )


@cached
def _meter(colour: str, words: str, left: int, of: int) -> Art:
    """A little card for each one still in the pack, and a gap for each that has gone."""

    def outline(places: range) -> str:
        return "".join(f"M{n % 13 * 20 - 128} {n // 13 * 28 - 14}h16v23h-16Z" for n in places)

    return group(
        rect(-139, -52, 278, 102, CREAM, rx=10),
        text(words, y=-33, size=20, fill=SIDES[colour][1], bold=True, fit=262),
        path(outline(range(left)), SIDES[colour][1]),
        path(outline(range(left, of)), stroke=INK, stroke_opacity=0.3),
    )


def describe(scene: Scene, move: str) -> str:
    return tr("Guess red" if move == RED else "Guess black")


def picture(game: BlackOrRed) -> Art:
    black, red = map(card_art, cards("As Ah"))
    return group(
        ground(INK),
        path("M96 0H160V120H64Z", SCARLET),
        group(black, x=40, y=62, angle=-12, scale=0.66),
        group(red, x=120, y=62, angle=12, scale=0.66),
        group(back(), x=80, y=58, scale=0.74),
    )
