from collections import Counter
from itertools import takewhile
from typing import Any

from tabletop_widgets.engine import THROW
from tabletop_widgets.engine.cards import RANK_LETTERS, RANK_NAMES, SUIT_NAMES, SUITS, Card, cards
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.parts.hands import Hand
from tabletop_widgets.parts.seats import round_from
from tabletop_widgets.scene import Art, Point, Scene, group
from tabletop_widgets.scene.art.cards import CARD, card_art, framed, veiled
from tabletop_widgets.scene.art.pieces import ground, pill, send_chips
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.scores import (
    deal_name,
    note_totals,
    recent_deals,
    show_scores,
    signed,
)
from tabletop_widgets.scene.layouts.seating import MIDDLE
from tabletop_widgets.scene.palette import GOLD, INK, PAPER, RED

from . import art
from .art import BANK, CLOTH, PAIR
from .rules import DONE, Basset, State

LANE, HAND = 104, 196  # the heights of a player's lane, and of the near hand with its tokens
STOCK_X = 240
KIND_NAMES = SUIT_NAMES | RANK_NAMES


def draw(scene: Scene) -> None:
    """The bank is at the far edge, unless the viewer holds it."""
    game: Basset = scene.game
    view: State = scene.view
    banker = game.banker(max(view.bank, 0))
    punters = [seat for seat in round_from(scene.anchor, game.players) if seat != banker]
    height = BANK + LANE * len(punters) + HAND
    if banker == scene.anchor:
        bank, top, pitch = height - BANK - 12, 18, (height - BANK - 24) / len(punters)
    else:
        bank, top, pitch = 0, BANK + 6, LANE
    lanes = {seat: top + pitch * (n + 0.5) for n, seat in enumerate(punters)}
    spots = {seat: (88, y + 22 * (seat != scene.anchor)) for seat, y in lanes.items()}
    spots[banker] = 96, bank + 46
    in_order = [spots[(scene.anchor + n) % game.players] for n in range(game.players)]
    table = CardTable(scene, height, CLOTH, in_order)
    scene.backdrop += group(art.counter(), y=bank)
    note_totals(scene, view.chips, "chip")
    staking = {stake.seat for stake in view.stakes}
    scene.out = {seat for seat, chips in enumerate(view.chips) if not chips} - staking
    _bank(table, banker, bank)
    table.hands(view.hands, lambda card: (getattr(card, game.match), card), (STOCK_X, bank + 100))
    table.seats(near=136)
    for seat, y in lanes.items():
        _stakes(table, seat, y, min(pitch - 8, 150), spots[banker])
    scene.notes[banker] = tr("bank: {n}", n=view.chips[banker])
    _ask(scene, height - 39)
    show_scores(scene, _title(game, view), view.chips, recent_deals(scene), "chip")
    scene.dwell = 3 if not view.open else 1.6 if scene.now("card") else 0.6


def _title(game: Basset, view: State) -> str:
    if game.one_banker:  # every other seat's bank is skipped
        return deal_name(view.bank // game.players, game.banks, False, "Bank")
    return deal_name(view.bank, game.banks * game.players, False, "Bank")


def _pair(view: State) -> Hand:
    return view.turned[-1 if len(view.turned) % 2 else -2 :]


def _bank(table: CardTable, banker: int, top: float) -> None:
    scene, pair, y = table.scene, _pair(table.scene.view), top + PAIR[1]
    view: State = scene.view
    scene.add("chest", art.chest(min(3, -(-view.chips[banker] // 10))), 96, y + 16)
    table.stock(len(view.stock), STOCK_X, y)
    for card, x in zip(pair, PAIR[0]):
        if card is pair[0]:
            label = tr("the first card is {card}", card=card)
        else:
            label = tr("the second card is {card}", card=card)
        scene.add(f"turned{card}", card_art(card), x, y, origin=(STOCK_X, y), label=label)
    scene.add("first", pill(tr("Bank wins"), RED, size=16), PAIR[0][0], y - 70)
    if len(pair) == 2 and pair[0].rank == pair[1].rank:
        tag, label = pill(tr("Same rank: bank"), RED, size=16), tr("Same rank: the bank wins again")
        scene.add("doublet", tag, PAIR[0][1], y - 70, label=label)
    else:
        scene.add("second", pill(tr("Players win"), GOLD, INK, 16), PAIR[0][1], y - 70)
    counts = Counter(getattr(card, scene.game.match) for card in view.turned)
    kinds = SUITS if scene.game.match == "suit" else RANK_LETTERS
    told = (tr("{n} of {kind}", n=n, kind=KIND_NAMES[kind]) for kind, n in counts.items())
    label = tr("Turned so far: {counts}", counts=joined(told, ", ") or tr("none"))
    tally = art.tally(tuple((kind, counts[kind]) for kind in kinds))
    scene.add("tally", tally, 0, top + BANK - 24, label=label)


def _stakes(table: CardTable, seat: int, y: float, height: float, bank: Point) -> None:
    """A player's lane: each staked card under its chips, and those that the last pair settled."""
    scene, home, middle = table.scene, table.spot(seat), sum(art.LANE) / 2
    staked = {stake.card: stake.chips for stake in scene.view.stakes if stake.seat == seat}
    name, settled = scene.names[seat], _settled(scene, seat)
    row, scale = sorted({*staked, *settled}), (height - 12) / CARD[1]
    scene.add(f"lane{seat}", art.lane(height, not row), middle, y)
    room = art.LANE[1] - art.LANE[0] - 16 - CARD[0] * scale
    gap = min(80 * scale, room / max(len(row) - 1, 1))
    for n, card in enumerate(row):
        x = middle + (n - (len(row) - 1) / 2) * gap
        foot = x - max(0, CARD[0] * scale - gap) / 2, y + 27 * scale
        if card in staked:
            label = tr("{name} stakes {n} on {card}", name=name, n=staked[card], card=card)
            why = tr("That card has a stake on it already.")
            table.card(card, x, y, scale=scale, origin=home, label=label, why=why)
            scene.add(f"on{card}", art.token(staked[card]), *foot, scale=0.9, origin=home)
            continue
        gain = settled[card]  # the card itself is back in its hand
        face, colours = (framed(card), (GOLD, INK)) if gain > 0 else (veiled(card), (RED, PAPER))
        label = tr("{gain} on {card}", gain=signed(gain), card=card)
        scene.add(f"settled{card}", face, x, y, scale=scale, exit=home, label=label)
        scene.add(f"gain{card}", pill(signed(gain), *colours), *foot)
        if any(event["on"] == card for event in scene.now("on")):
            start, end = (bank, home) if gain > 0 else (foot, bank)
            send_chips(scene, f"paid{card}", abs(gain), start, end)


def _settled(scene: Scene, seat: int) -> dict[Card, int]:
    """What each of a seat's cards won or lost by the pair on show, until somebody moves."""
    steps = ([event.fields for event in step] for step in scene.past[: len(_pair(scene.view))])
    turns = takewhile(lambda step: any("card" in fields for fields in step), steps)
    return {f["on"]: f["gain"] for step in turns for f in step if "on" in f and f["who"] == seat}


def _ask(scene: Scene, y: float) -> None:
    view: State = scene.view
    scene.go = tr("Turn two cards") if view.open else tr("Deal")
    if view.turn < 0:
        scene.prompt = tr("turn two cards") if view.open else tr("deal for the next bank")
        if scene.moves and view.open:
            scene.offer(THROW, "stock")
        return
    if not scene.moves:
        return
    most = scene.game.limit(view, view.turn)
    gap, why = min(62, 560 / most), tr("Press one of your cards first.")
    for n in range(1, most + 1):
        x, label = MIDDLE + (n - (most + 1) / 2) * gap, tr("stake {n:chip}", n=n)
        look: dict[str, Any] = {"size": (44, 44), "scale": min(1.2, gap / 44), "mark": "ring"}
        scene.add(f"chips{n}", art.token(n), x, y, label=label, why=why, **look)
    for move in scene.moves:
        if move != DONE:
            scene.offer(move, str(move[1]), f"chips{move[2]}")
    scene.prompt = tr("press a card, then the chips to stake on it")
    if scene.moves[-1] == DONE:
        scene.offer(DONE, label=tr("No more stakes"))
        scene.prompt = tr("stake on another card, or go on")


def describe(scene: Scene, move: Any) -> str:
    if move == DONE:
        return tr("Stake no more")
    return tr("Stake {n:chip} on {card}", n=move[2], card=move[1])


def picture(game: Basset) -> Art:
    first, second = map(card_art, cards("9s Qh"))
    return group(
        ground(CLOTH[0]),
        group(first, x=46, y=50, angle=-7, scale=0.7),
        group(second, x=114, y=50, angle=7, scale=0.7),
        group(pill("−3", RED), x=46, y=100),
        group(pill("+5", GOLD, INK), x=114, y=100),
    )
