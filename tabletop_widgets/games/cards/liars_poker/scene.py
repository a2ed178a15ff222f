from collections import Counter
from functools import cache
from typing import Any

from ....engine import HIDDEN, counted
from ....engine.cards import RANK_NAMES, cards
from ....parts.poker import FOUR, FULL_HOUSE, HIGH, PAIR, THREE, TWO_PAIR
from ....scene import Art, Scene, box, group, path, rect, text
from ....scene.card_table import MIDDLE, CardTable
from ....scene.cards import back, card_art
from ....scene.palette import BLUE, CREAM, GOLD, GREEN, GREY, INK, PAPER, RED
from ....scene.pieces import badge, chip, felt, ground, pill, send_chips
from ....scene.scores import (
    deal_name,
    recent_deals,
    show_scores,
)
from .rules import (
    CLAIMING,
    CLAIMS,
    EXCHANGE,
    JUDGING,
    KINDS,
    LADDER,
    LOOKING,
    NO_CLAIM,
    RANK_WORDS,
    SHOWN,
    LiarsPoker,
    State,
    phrase,
    worth,
)

CLOTH = ("#7a2638", "#5c1a29")
TABLE, HEIGHT = 540, 682  # the ladder of claims lies below the seats
# Each kind's name, and its five cards: the leading set, the second set, and the rest.
SHAPES = {
    HIGH: ("High card", "a...."),
    PAIR: ("Pair", "aa..."),
    TWO_PAIR: ("Two pair", "aabb."),
    THREE: ("Three", "aaa.."),
    FULL_HOUSE: ("Full house", "aaabb"),
    FOUR: ("Four", "aaaa."),
}


def draw(scene: Scene) -> None:
    game: LiarsPoker = scene.game
    view: State = scene.view
    table = CardTable(scene, TABLE, CLOTH)
    scene.notes = {s: counted(n, "chip") if n else "out" for s, n in enumerate(view.chips)}
    _chips(table)
    _cards(table)
    table.seats()
    _claim(table)
    scene.height, scene.backdrop = HEIGHT, _table()
    _ladder(scene)
    title = deal_name(view.played, game.rounds, view.phase == SHOWN, "Hand")
    show_scores(scene, title, view.chips, recent_deals(scene), "chip")
    swaps = [move for move in scene.moves if move[0] == EXCHANGE]
    for move in swaps:
        label = f"Exchange {counted(len(move.args), 'card')}"
        scene.offer(move, *map(str, move.args), label=label, any_order=True)
    claim = "claim a kind of hand, then its rank"
    scene.prompt = {
        LOOKING: "pick cards to exchange, or claim a hand" if swaps else claim,
        CLAIMING: claim,
        JUDGING: "do you believe it? Accept the cards, or challenge",
        SHOWN: "deal the next hand",
    }.get(view.phase, "")
    scene.go = "Deal"
    scene.dwell = {SHOWN: 3, JUDGING: 1.8}.get(view.phase, 0.8)


def _cards(table: CardTable) -> None:
    scene = table.scene
    view: State = scene.view
    x, y = table.centre
    copies = Counter(card.rank for card in view.cards if card is not HIDDEN)

    def order(card: Any) -> tuple[int, int]:
        return -copies[card.rank], -card.rank

    if view.phase == SHOWN:
        effect = "flip" if scene.now("shown") else ""
        for n, card in enumerate(sorted(view.cards, key=order)):
            origin = table.spot(view.holder)
            table.card(card, x + (n - 2) * 62, y + 98, scale=0.82, origin=origin, effect=effect)
        return
    stock = x, y + 66
    scene.add("stock", _stock(), *stock, label="the rest of the pack")
    source = next((table.spot(fields["whom"]) for fields in scene.now("taken")), stock)
    hands = [view.cards if seat == view.holder else () for seat in range(scene.game.players)]
    table.hands(hands, order, source)
    for n in range(len(view.aside)):
        origin = table.spot(view.holder)
        scene.add(f"aside{n}", back(), x + 64 + 9 * n, y + 66, scale=0.5, origin=origin, exit=stock)
    if scene.moves and view.phase != LOOKING:
        scene.refusal = scene.game.why_not(view, EXCHANGE)


def _chips(table: CardTable) -> None:
    scene = table.scene
    for seat, count in enumerate(scene.view.chips):
        x, y = table.spot(seat)
        place = (x + 180, y) if seat == scene.anchor else (x, y + 32)
        if count:
            scene.add(f"chips{seat}", _row_of(min(count, 10)), *place)
    for paid in scene.now("paid"):
        send_chips(scene, "paid", paid["paid"], table.spot(paid["who"]), table.spot(paid["whom"]))


@cache
def _row_of(count: int) -> Art:
    return group(group(chip(BLUE), x=12 * n - 6 * (count - 1), scale=0.7) for n in range(count))


def _claim(table: CardTable) -> None:
    scene = table.scene
    view: State = scene.view
    x, y = table.centre
    if view.claim == NO_CLAIM:
        table.caption("claim", "No claim yet", x, y - 20)
        return
    said = scene.latest("claim")
    speaker = said["who"] if said else view.holder
    words = f"{scene.names[speaker]} claims {phrase(view.claim)}"
    scene.add(
        f"claim{view.claim}",
        _bubble(view.claim) + group(badge(speaker, 15), x=-134, y=-46),
        x,
        y - 38,
        origin=table.spot(speaker),
        label=words,
    )
    if view.phase == SHOWN:
        true = worth(view.cards) >= view.claim
        verdict = "True!" if true else "A lie!"
        effect = "pop" if scene.now("shown") else ""
        stamp = pill(verdict, GREEN if true else RED, size=24)
        scene.add("verdict", stamp, x + 100, y + 22, angle=-8, label=verdict, effect=effect)
        table.caption("truth", f"It is {phrase(worth(view.cards))}.", x, y + 162)


def _ladder(scene: Scene) -> None:
    view: State = scene.view
    kind, rank = (None, None) if view.claim == NO_CLAIM else LADDER[view.claim]
    left = LADDER[view.claim + 1 :]
    why = scene.game.why_not(view, "claim") if scene.moves and view.phase != SHOWN else None
    open_kinds, open_ranks = {k for k, _ in left}, {r for _, r in left}
    for n, each in enumerate(KINDS):
        art = _kind_tile(each, each == kind, each in open_kinds)
        x = MIDDLE + (n - 2.5) * 100
        scene.add(f"kind{each}", art, x, TABLE + 38, size=(94, 60), label=SHAPES[each][0], why=why)
    if why and view.phase != JUDGING:
        why = f"Press a kind of hand first. {why}"
    for each, word in RANK_WORDS.items():
        art = _rank_tile(word, each == rank, each in open_ranks)
        x = MIDDLE + (each - 8) * 46.4
        scene.add(
            f"rank{each}", art, x, TABLE + 100, size=(44, 48), label=RANK_NAMES[each], why=why
        )
    if scene.moves and view.phase in (LOOKING, CLAIMING):
        for move, (kind, rank) in zip(CLAIMS[view.claim + 1 :], left):
            scene.offer(move, f"kind{kind}", f"rank{rank}")


def _tile(width: float, height: float, claimed: bool, *art: Any, open: bool) -> Art:
    edge = {"stroke": INK, "stroke_width": 3} if claimed else {}
    ground = box(width, height, GOLD if claimed else CREAM, rx=8, **edge)
    return group(ground, art, opacity=None if open or claimed else 0.35)


@cache
def _kind_tile(kind: int, claimed: bool, open: bool) -> Art:
    name, shape = SHAPES[kind]
    fills = {"a": RED, "b": BLUE, ".": PAPER}
    marks = (
        rect(-39 + 16 * n, -22 if part == "a" else -19, 13, 19, fills[part], rx=2, stroke=INK)
        for n, part in enumerate(shape)
    )
    return _tile(94, 60, claimed, marks, text(name, y=15, size=16, bold=True, fit=90), open=open)


@cache
def _rank_tile(word: str, claimed: bool, open: bool) -> Art:
    return _tile(42, 48, claimed, text(word, size=23, bold=True), open=open)


@cache
def _bubble(claim: int) -> Art:
    """The claim in words, over the five cards that it describes."""
    kind, rank = LADDER[claim]
    words = phrase(claim)
    faces = {
        "a": box(34, 46, PAPER, rx=5, stroke=RED, stroke_width=2.5)
        + text(RANK_WORDS[rank], size=22, fill=RED, bold=True),
        "b": box(34, 46, PAPER, rx=5, stroke=BLUE, stroke_width=2.5)
        + text("=", size=22, fill=BLUE, bold=True),
        ".": box(34, 46, PAPER, rx=5, stroke=GREY) + text("?", size=20, fill=GREY),
    }
    return group(
        box(284, 104, CREAM, rx=24, stroke=INK, stroke_width=2),
        text(f"“{words[0].upper()}{words[1:]}!”", y=-28, size=21, bold=True, fit=250),
        (group(faces[part], x=40 * n - 80, y=17) for n, part in enumerate(SHAPES[kind][1])),
    )


@cache
def _stock() -> Art:
    return group(group(back(), x=-2 * n, y=-2 * n, angle=90, scale=0.6) for n in range(3))


@cache
def _table() -> Art:
    return felt(HEIGHT, *CLOTH) + rect(12, TABLE - 2, 616, HEIGHT - TABLE - 10, CLOTH[1], rx=12)


def picture(game: LiarsPoker) -> Art:
    faces = [back()] * 4 + [card_art(cards("2c")[0])]
    fan = (group(group(face, y=-60), angle=16 * n - 32) for n, face in enumerate(faces))
    return group(
        ground(CLOTH[0]),
        group(fan, x=80, y=122, scale=0.62),
        path("M46 34L40 52L64 34Z", CREAM),
        rect(14, 7, 132, 32, CREAM, rx=14),
        text("Four aces!", 80, 23, 18, bold=True),
    )
