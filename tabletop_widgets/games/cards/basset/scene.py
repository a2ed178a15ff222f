from collections import Counter
from functools import cache, lru_cache
from typing import Any

from ....engine import HIDDEN, THROW, counted
from ....engine.cards import RANK_LETTERS, SUITS, cards
from ....parts.seats import round_from
from ....scene import WIDTH, Art, Point, Scene, box, circle, group, rect, stroke, text
from ....scene.cards import CARD, back, card_art, card_label, slot, suit_sign
from ....scene.palette import BLUE, CREAM, GOLD, GREEN, INK, PAPER, RED
from ....scene.pieces import chip, chips, felt, ground, nameplate, pill, send_chips
from ....scene.scores import (
    deal_name,
    note_totals,
    recent_deals,
    show_scores,
    signed,
)
from .rules import DONE, Basset, State

CLOTH = ("#25406f", "#1a2e52")
MIDDLE = WIDTH / 2
BANK, LANE, NEAR = 226, 104, 250  # the heights of the bank, of a far player and of the near one
BANKER, STOCK = (108, 50), (250, 112)
PAIR = ((392, 112), (540, 112))


def draw(scene: Scene) -> None:
    game: Basset = scene.game
    view: State = scene.view
    banker = game.banker(max(view.bank, 0))
    scene.height = BANK + LANE * (game.players - 2) + NEAR
    scene.backdrop = _table(scene.height)
    note_totals(scene, view.chips, "chip")
    _bank(scene, banker)
    others = [seat for seat in round_from(scene.anchor, game.players) if seat != banker]
    for n, seat in enumerate(others[:-1]):
        y = BANK + LANE * n + 58
        _plate(scene, seat, (88, y), 140)
        _cards(scene, seat, (390, y + 4), 404, 0.62, (88, y))
    near, bottom = others[-1], scene.height - 42
    _plate(scene, near, (108, bottom), 180)
    _cards(scene, near, (MIDDLE, bottom - 100), 530, 1, (108, bottom))
    scene.notes[banker] = f"bank, {scene.notes[banker]}"
    _ask(scene, bottom)
    bank = deal_name(view.bank, game.banks * game.players, False, "Bank")
    show_scores(scene, bank, view.chips, recent_deals(scene), "chip")
    scene.dwell = 3 if not view.open else 1.6 if scene.now("card") else 0.6


def _plate(scene: Scene, seat: int, place: Point, width: float) -> None:
    name, note = scene.names[seat], scene.notes[seat]
    plate = nameplate(seat, name, note, seat == scene.actor, width)
    scene.add(f"seat{seat}", plate, *place, label=f"{name}, {note}")


def _bank(scene: Scene, banker: int) -> None:
    view: State = scene.view
    _plate(scene, banker, BANKER, 180)
    scene.add("hoard", chips(view.chips[banker], number=False), BANKER[0], 138)
    label = f"the banker's {counted(len(view.stock), 'card')}"
    scene.add("stock", _stock(len(view.stock)), *STOCK, size=CARD, label=label)
    pair = view.turned[-1 if len(view.turned) % 2 else -2 :]
    for card, place, side in zip(pair, PAIR, ("first", "second")):
        scene.add(
            f"turned{card}",
            card_art(card),
            *place,
            origin=STOCK,
            label=f"the {side} card is {card_label(card)}",
        )
    if len(pair) == 2 and pair[0].rank == pair[1].rank:
        words = "Same rank: bank wins"
        scene.add("doublet", pill(words, RED), 512, 158, label=words)
    counts = Counter(getattr(card, scene.game.match) for card in view.turned)
    kinds: Any = SUITS if scene.game.match == "suit" else RANK_LETTERS
    told = ", ".join(f"{count} of {kind}" for kind, count in counts.items()) or "none"
    tally = _tally(tuple((kind, counts[kind]) for kind in kinds))
    scene.add("tally", tally, 0, BANK - 26, label=f"Turned so far: {told}")


def _cards(scene: Scene, seat: int, middle: Point, width: float, scale: float, home: Point) -> None:
    """A player's row. A staked card stands out of it, with its chips."""
    view: State = scene.view
    staked = {stake.card: stake.chips for stake in view.stakes if stake.seat == seat}
    settled = {f["on"]: f["gain"] for f in scene.now("gain") if f["who"] == seat}
    row = [*staked, *view.hands[seat]]
    if HIDDEN in row:  # those just settled were seen by all, and stay up for this step
        up = sorted({*staked, *settled})
        row = up + [HIDDEN] * (len(row) - len(up))
    else:
        row.sort(key=lambda card: (card.rank, card) if scene.game.match == "rank" else (0, card))
    gap = min(76 * scale, width / max(len(row) - 1, 1))
    places = {}
    for n, card in enumerate(row):
        x, y = middle[0] + (n - (len(row) - 1) / 2) * gap, middle[1]
        y -= 26 * scale**2 if card in staked else 0
        places[card] = x, y
        asked = scene.moves and view.turn == seat and card is not HIDDEN
        scene.add(
            f"hand{seat}.{len(row) - n}" if card is HIDDEN else str(card),
            card_art(card),
            x,
            y,
            scale=scale,
            size=CARD,
            origin=STOCK,
            label="" if card is HIDDEN else card_label(card),
            why=scene.game.why_not(view, f"stake {card}") if asked else None,
        )
    for card, amount in staked.items():
        x, y = places[card]
        place = (x - 14, y - 70) if scale == 1 else (x - 6, y + 26)
        label = f"{scene.names[seat]} stakes {amount} on {card_label(card)}"
        scene.add(
            f"on{card}", _token(amount), *place, scale=0.4 + 0.5 * scale, origin=home, label=label
        )
    for card, gain in settled.items():
        x, y = places[card]
        send_chips(
            scene, f"paid{card}", abs(gain), *((BANKER, home) if gain > 0 else ((x, y), BANKER))
        )
        tag = pill(signed(gain), *((GOLD, INK) if gain > 0 else (RED, PAPER)))
        scene.add(f"gain{card}", tag, x - 8 * scale, y + 24 * scale, effect="pop")


def _ask(scene: Scene, y: float) -> None:
    view: State = scene.view
    scene.go = "Turn two cards" if view.open else "Deal"
    if view.turn < 0:
        scene.prompt = "turn two cards" if view.open else "deal for the next bank"
        if scene.moves and view.open:
            scene.offer(THROW, "stock")
        return
    if not scene.moves:
        return
    most = scene.game.limit(view, view.turn)
    gap = min(62, 410 / most)
    for n in range(1, most + 1):
        x = 416 + (n - (most + 1) / 2) * gap
        scene.add(
            f"chips{n}",
            _token(n),
            x,
            y,
            size=(44, 44),
            scale=min(1.2, gap / 44),
            mark="ring",
            label=f"stake {counted(n, 'chip')}",
            why="Press one of your cards first.",
        )
    for move in scene.moves:
        if move != DONE:
            scene.offer(move, str(move[1]), f"chips{move[2]}")
    scene.prompt = "press a card, then the chips to stake on it"
    if scene.moves[-1] == DONE:
        scene.offer(DONE, label="No more stakes")
        scene.prompt = "stake on another card, or go on"


@cache
def _token(amount: int) -> Art:
    face = circle(0, 0, 12, PAPER) + text(amount, size=19, bold=True)
    return group(chip((RED, BLUE, GREEN)[amount // 5]), scale=1.5) + face


@cache
def _stock(count: int) -> Art:
    layers = [group(back(), x=-2 * n, y=-2 * n) for n in range(min(3, count))]
    return group(layers or slot(), group(pill(str(count), size=16), y=48))


@lru_cache(maxsize=64)
def _tally(counts: tuple[tuple[Any, int], ...]) -> Art:
    """How many of each suit or rank the banker has turned."""
    if counts[0][0] in SUITS:
        cells = [
            box(84, 30, CREAM, rx=15) + group(suit_sign(suit), x=-18) + text(n, 14, bold=True)
            for suit, n in counts
        ]
    else:
        cells = [
            box(36, 36, CREAM, rx=6)
            + text("10" if rank == 10 else RANK_LETTERS[rank], y=-6, size=17, bold=True)
            + group(circle(8 * i - 12, 11, 3.2, RED) for i in range(n))
            for rank, n in counts
        ]
    gap = min(100, 510 / len(cells))
    row = (group(cell, x=364 + (n - (len(cells) - 1) / 2) * gap) for n, cell in enumerate(cells))
    return group(text("Turned", 62, size=17, fill=PAPER), row)


@cache
def _table(height: float) -> Art:
    places = (
        group(slot(), group(pill(words, *colours, size=16), y=-72), x=x, y=y)
        for (x, y), words, colours in zip(
            PAIR, ("Bank wins", "Players win"), ((RED, PAPER), (GOLD, INK))
        )
    )
    return group(
        felt(height, *CLOTH),
        rect(12, 12, WIDTH - 24, BANK - 12, CLOTH[1], rx=12),
        stroke(f"M14 {BANK}H{WIDTH - 14}", GOLD, 3),
        text("The bank", BANKER[0], 160, 17, GOLD, bold=True),
        places,
    )


def picture(game: Basset) -> Art:
    first, second = map(card_art, cards("9s Qh"))
    return group(
        ground(CLOTH[0]),
        group(first, x=46, y=50, angle=-7, scale=0.7),
        group(second, x=114, y=50, angle=7, scale=0.7),
        group(pill("−3", RED), x=46, y=100),
        group(pill("+5", GOLD, INK), x=114, y=100),
    )
