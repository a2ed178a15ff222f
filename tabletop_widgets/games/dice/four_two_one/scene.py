from collections import Counter
from typing import Any

from tabletop_widgets.games.families.pot.rules import POT
from tabletop_widgets.games.families.pot.scene import MIDDLE, payments, show_payments, show_seats
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw
from tabletop_widgets.scene import Art, Point, Scene, cached, group
from tabletop_widgets.scene.art.dice import (
    describe_keep,
    die,
    show_cup,
    show_last_hand,
    small_dice,
    throws_left,
)
from tabletop_widgets.scene.art.pieces import badge, caption, chip, chips, ground, pill

from .art import COUNTER, HEIGHT, TRAY, cafe, halves, pointer, rungs, saucer, tray
from .rules import STAND, FourTwoOne, State, spelled

SAUCER = (TRAY[0], TRAY[1] + 52)
DICE_Y = TRAY[1] - 12


def draw(scene: Scene) -> None:
    game: FourTwoOne = scene.game
    view: State = scene.view
    scene.height, scene.backdrop = HEIGHT, cafe(game.players, game.named)
    places, pot = show_seats(scene, view.chips, _stack), view.chips[POT]
    label = tr("first half" if pot else "second half")
    scene.add("halves", halves(pot > 0), MIDDLE[0], MIDDLE[1] - 94, label=label)
    if pot:
        scene.prompt = tr("throw once; the lowest hand takes from the pot")
        scene.add("pot", saucer(pot), *SAUCER, label=tr("the pot, with {n:chip}", n=pot))
    elif not scene.result:
        scene.prompt = tr("throw; the highest hand gives to the lowest")
        allowed = game.full_cup(view.chips, view.tie).throws
        scene.add("throws", throws_left(view.cup.throws, allowed), *SAUCER)
    if view.tie:
        if len(view.tie.givers) > 1:
            words = tr("Tie for highest: {n:chip}", n=view.tie.value)
            scene.prompt = tr("throw once to settle the tie for highest")
        else:
            words = tr("Tie for lowest: {n:chip}", n=view.tie.value)
            scene.prompt = tr("throw once to settle the tie for lowest")
        caption(scene, "tie", words, TRAY[0], TRAY[1] - 63, size=16)
    _show_hands(scene, places)
    _show_dice(scene)
    show_payments(scene, payments(scene), SAUCER)


@cached
def _stack(held: int) -> Art:
    """At the left of a mat, to leave room for the hand."""
    stack = group(chips(held, number=False), x=-51, y=-2, scale=0.85)
    return stack + group(pill(str(held), size=17), x=-51, y=15)


def _show_hands(scene: Scene, places: tuple[Point, ...]) -> None:
    """Each hand on its mat and on the ladder. A finished round stays until the next throw."""
    game: FourTwoOne = scene.game
    hands: tuple[Throw, ...] = scene.view.hands
    for finished in scene.now("hands"):
        hands, scene.dwell = finished["hands"], 2.5
    thrown = sorted((s for s, hand in enumerate(hands) if hand), key=lambda s: game.ranks[hands[s]])
    highest, lowest = game.extremes(hands) if thrown else ((), ())
    steps = rungs(game.named)
    crowds, placed = Counter(steps[hands[seat]] for seat in thrown), Counter[object]()
    for seat in thrown:
        (x, y), hand, rung = places[seat], hands[seat], steps[hands[seat]]
        up, held = seat in highest, {"name": scene.names[seat], "hand": spelled(hand)}
        label = tr("{name} has {hand}", **held)
        if marked := up != (seat in lowest):
            label = tr("{name} has {hand} highest" if up else "{name} has {hand} lowest", **held)
        scene.add(f"hand{seat}", small_dice(hand[::-1], 29), x + 20, y - 12, label=label)
        if marked:
            scene.add(f"end{seat}", pointer(up), x + 2, y - 43)
        # Those on one step stand in rows of three, the better hands further up.
        row, column = divmod(placed[rung], 3)
        placed[rung] += 1
        across = column - (min(3, crowds[rung] - 3 * row) - 1) / 2
        spot = rung.x + 4 + 25 * across, rung.y - 15 - 21 * row
        scene.add(f"rung{seat}", badge(seat, 13), *spot, origin=(x, y))


def _show_dice(scene: Scene) -> None:
    cup, last = scene.view.cup, scene.latest("kept")
    if last and cup == scene.game.full_cup(scene.view.chips, scene.view.tie):
        # Until the next player throws, the tray holds the hand that was just made.
        show_last_hand(scene, TRAY[0], DICE_Y, 1.1)
    else:
        show_cup(scene, cup, TRAY[0], DICE_Y, scale=1.1)
    if STAND in scene.moves:
        scene.prompt = tr("stand, or pick dice to keep and throw the rest")
        scene.offer(STAND, label=tr("Stand on {hand}", hand=spelled(cup.dice)))
        scene.refusal = tr("To keep all three dice, press Stand.")


def describe(scene: Scene, move: Any) -> str | None:
    return describe_keep(scene.view.cup, move)


def picture(game: FourTwoOne) -> Art:
    throw = ((4, 44, 58, -14), (2, 80, 48, 6), (1, 116, 60, 18))
    return group(
        ground(COUNTER),
        group(tray(76, 50), x=80, y=56),
        (group(die(face), x=x, y=y, angle=angle, scale=0.52) for face, x, y, angle in throw),
        (group(chip(), x=x, y=104, scale=0.75) for x in (16, 27, 38, 132, 144)),
    )
