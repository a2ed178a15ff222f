from collections.abc import Iterator
from typing import Any

from tabletop_widgets.engine.cards import RANK_NAMES, card
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.scene import Art, Point, Scene, group
from tabletop_widgets.scene.art.cards import card_art
from tabletop_widgets.scene.art.pieces import chips, ground, pill, send_chips
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.scores import (
    await_deal,
    deal_name,
    note_totals,
    numbered,
    show_scores,
)
from tabletop_widgets.scene.palette import GOLD, INK, RED

from .art import CLOTH, HEAPS, board, dwarf
from .rules import BOARD, State, YellowDwarf, between_deals

HEIGHT = 720
MIDDLE = (320, 262)  # of the board
RUN_Y, RUN_SHOWN = 456, 7


def draw(scene: Scene) -> None:
    view: State = scene.view
    game: YellowDwarf = scene.game
    table = CardTable(scene, HEIGHT, CLOTH)
    scene.backdrop += group(board(), x=MIDDLE[0], y=MIDDLE[1])
    _run(table, view)
    table.hands(view.hands, order=lambda held: (held.low, held), source=MIDDLE)
    scene.notes = {seat: counted(len(hand), "card") for seat, hand in enumerate(view.hands)}
    table.seats(scene.notes)
    _chips(table, view)
    table.offer_cards()
    rank = RANK_NAMES.get(view.wanted)
    scene.prompt = tr("play your {rank}", rank=rank) if rank else tr("start with any card")
    scene.refusal = tr("Play a card from your hand. A board card wins the chips in its box.")
    scene.dwell = 1.8 if scene.now("paid") else 0.8
    if scene.now("opera"):
        banner = pill(tr("Grand Opera!"), RED, size=34)
        scene.add("opera", banner, *MIDDLE, angle=-6, effect="pop", label=tr("Grand Opera"))
    if between_deals(view):
        await_deal(scene)
    if not game.first_out_wins:  # or the chips would look like the score
        deal = deal_name(len(view.gains), game.deals, between_deals(view))
        note_totals(scene, view.chips[: game.players], "chip")
        show_scores(scene, deal, view.chips, numbered(view.gains), "chip")


def _purse(table: CardTable, place: int) -> Point:
    """Where the chips of a seat or of a box lie."""
    if (box := place - table.scene.game.players) >= 0:
        return MIDDLE[0] + HEAPS[box][0], MIDDLE[1] + HEAPS[box][1]
    x, y = table.spot(place)
    if place == table.scene.anchor:
        return x + 166, y
    return (x + 92, y - 14) if abs(x - MIDDLE[0]) < 200 else (x, y + 62)


def _chips(table: CardTable, view: State) -> None:
    scene = table.scene
    players = scene.game.players
    for seat in range(players):
        table.purse(seat, view.chips[seat], *_purse(table, seat))
    for place, held in enumerate(BOARD, players):
        label = tr("The box of {card}: {n:chip}", card=held, n=view.chips[place])
        scene.add(f"chips{place}", chips(view.chips[place]), *_purse(table, place), label=label)
    moves = [event["paid"] for event in scene.now("paid")]
    if scene.now("staked"):
        stakes = list(enumerate(scene.game.stakes))
        moves = [(seat, players + box, n) for seat in range(players) for box, n in stakes]
    for index, (payer, payee, amount) in enumerate(moves):
        send_chips(scene, f"paid{index}", amount, _purse(table, payer), _purse(table, payee))


def _plays(scene: Scene) -> Iterator[Any]:
    """Those of the latest run, newest first."""
    for step in scene.past:
        play = next((event.fields for event in step if "played" in event.fields), None)
        if play is None:
            return
        yield play
        if play["afresh"]:
            return


def _run(table: CardTable, view: State) -> None:
    scene, plays = table.scene, list(_plays(table.scene))[:RUN_SHOWN]
    for age, play in reversed(list(enumerate(plays))):
        origin = table.spot(play["who"])
        table.card(play["played"], 340 - 25 * age, RUN_Y, scale=0.82, origin=origin)
    if not between_deals(view):
        words = tr("Next: {rank}", rank=RANK_NAMES[view.wanted]) if view.wanted else tr("Any card")
        x = 442 if plays else MIDDLE[0]
        scene.add("wanted", pill(words, GOLD, INK, 18 if plays else 20), x, RUN_Y, label=words)


def picture(game: YellowDwarf) -> Art:
    return group(
        ground(CLOTH[0]),
        group(card_art(card("7d")), x=116, y=50, scale=0.7, angle=12),
        group(dwarf(), x=64, y=61, scale=0.86),
        (group(chips(n, number=False), x=x, y=104) for n, x in ((5, 20), (18, 134))),
    )
