from typing import Any

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.families.tricks.art import Cloth, fan_picture
from tabletop_widgets.games.families.tricks.scene import TrickTable
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import Art, Scene, cached, ellipse, group, path
from tabletop_widgets.scene.art.pieces import chip, chips
from tabletop_widgets.scene.palette import DARK_WOOD, INK, WOOD

from .rules import EXCHANGE, JOIN, KEEP, SIT_OUT, Rams

BOWL = 516, 563
BUTTONS = {KEEP: tr("Keep my hand"), JOIN: tr("Play these cards"), SIT_OUT: tr("Sit out")}


@cached
def _ram() -> Art:
    horn = path(
        "M6-26Q20-48 40-36Q60-22 52 0Q44 16 30 8Q22 0 29-8Q30 2 38 0Q46-8 38-20Q28-28 20-16Z",
        "inherit",
    )
    head = path(
        "M0-25Q16-24 18-6Q17 14 10 34Q0 46-10 34Q-17 14-18-6Q-16-24 0-25Z"
        "M-13-4L-5 1L-12 3ZM13-4L5 1L12 3ZM-6 27H6L0 34Z",
        "inherit",
        fill_rule="evenodd",
    )
    return group(horn, group(horn, mirror=True), head)


CLOTH = Cloth("#56632a", "#3f4a1c", _ram)


def draw(scene: Scene) -> None:
    table, view = TrickTable(scene, CLOTH), scene.view
    if view.order:
        table.trumps()
    else:
        if view.trumps:
            table.trumps(with_card=False)
        table.turned_card()
    scene.add("bowl", _bowl(), *BOWL, label=tr("the bowl of spare chips"))
    table.lay_out("chip", _decisions(table))
    table.stacks(BOWL)
    if table.choosing:
        _offers(scene)


def _decisions(table: TrickTable) -> dict[int, str]:
    view, notes = table.view, {}
    if view.trumps and not view.order and not view.terms.exchanging:
        seat = table.game.after(view.dealer)
        while seat != view.seat:
            notes[seat], seat = tr("will play"), table.game.after(seat)
    return notes | dict.fromkeys(view.terms.out, tr("sits out"))


def _offers(scene: Scene) -> None:
    for move in scene.moves:
        if isinstance(move, Move):
            verb, card = move
            # As a set of one, so that a press only lifts the card, and a button confirms.
            label = tr("Exchange {card}" if verb == EXCHANGE else "Swap {card} and play", card=card)
            scene.offer(move, str(card), label=label, any_order=True)
        else:
            scene.offer(move, label=BUTTONS[move])
    if scene.view.terms.exchanging:
        scene.prompt = tr("give a card for the turned one, or not")
    elif SIT_OUT in scene.moves:
        scene.prompt = tr("play, pick a card to swap first, or sit out")
    else:
        scene.prompt = tr("you must play, but may swap a card")


@cached
def _bowl() -> Art:
    heap = ((-22, -4), (22, -4), (-8, -10), (9, -9), (0, 0))
    return group(
        ellipse(0, -2, 44, 12, DARK_WOOD, stroke=INK),
        (group(chip(), x=x, y=y, scale=0.8) for x, y in heap),
        path("M-44-2Q0 14 44-2Q38 24 0 24Q-38 24-44-2Z", WOOD, stroke=INK),
    )


def describe(scene: Scene, move: Any) -> str | None:
    if not isinstance(move, Move):
        return None
    verb, card = move
    if verb == EXCHANGE:
        return tr("Exchange {card} for {turned}", card=card, turned=scene.view.turned)
    return tr("Swap {card} for a new card, and play", card=card)


def picture(game: Rams) -> Art:
    stacks = group(
        group(chips(n, number=False), x=x, y=36, scale=0.8) for x, n in ((24, 5), (136, 2))
    )
    return fan_picture(CLOTH, cards("9c Jc Qc Kc Ac"), stacks)
