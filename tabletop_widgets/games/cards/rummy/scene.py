from typing import Any

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import JOKER, SUITS, Card, cards
from tabletop_widgets.i18n import counted, listed
from tabletop_widgets.parts.melds import LETTERS, Meld
from tabletop_widgets.scene import (
    NOTHING,
    Art,
    Point,
    Scene,
    box,
    cached,
    circle,
    group,
    path,
    rect,
    stroke,
    text,
)
from tabletop_widgets.scene.art.cards import CARD, card_art, card_label, fan, slot, suit_sign
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.scores import await_deal, show_points
from tabletop_widgets.scene.layouts.seating import far_side
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, PAPER, RED

from .rules import (
    ADD,
    CHOOSING,
    DEALING,
    DISCARD,
    DRAW,
    DRAWING,
    LAYING,
    MELD,
    TAKE,
    Rummy,
    State,
    meaning,
    rank_added,
)

CLOTH = ("#8a4520", "#693217")
HEIGHT = 650
STOCK, PILE = (70, 192), (70, 346)
LEFT, TOP, MAT_WIDTH, MAT_HEIGHT = 130, 126, 484, 294  # the mat on which melds lie
STEP, GAP, LINE = 32, 22, 124  # between cards, melds and lines, before scaling


def draw(scene: Scene) -> None:
    view: State = scene.view
    game: Rummy = scene.game
    table = CardTable(scene, HEIGHT, CLOTH, far_side(game.players, HEIGHT))
    scene.backdrop += _mat()
    _piles(table, view)
    _melds(table, view)
    table.hands(view.hands, order=_order, source=PILE if scene.now("taken") else STOCK)
    table.seats({seat: _note(scene, seat) for seat in range(game.players)})
    if view.phase == DEALING:
        await_deal(scene)
    else:
        _progress(table, view)
        _offer(scene, view)
        scene.dwell = 0.2 if view.phase == DRAWING else 1.5 if scene.now("laid") else 0.8
    show_points(scene, view.scores, game.rounds, view.phase == DEALING)


def _order(card: Card) -> tuple[int, int]:
    return (*SUITS, "").index(card.suit), card.low


def _note(scene: Scene, seat: int) -> str:
    view: State = scene.view
    if view.phase != DEALING:
        return counted(len(view.hands[seat]), "card")
    return counted(view.scores[-1][seat], "point") if view.scores else ""


def _piles(table: CardTable, view: State) -> None:
    scene, rules = table.scene, table.scene.game
    asked = bool(scene.moves) and view.phase != DEALING
    table.stock(len(view.stock), *STOCK, why=rules.why_not(view, DRAW) if asked else None)
    scene.add("pile.slot", slot(), *PILE)
    origin = next((table.spot(event["who"]) for event in scene.now("discarded")), None)
    for index, card in list(enumerate(view.pile))[-3:]:
        table.card(card, *PILE, angle=(index * 7) % 13 - 6, origin=origin, size=None, label="")
    label = f"the discard pile: {card_label(view.pile[-1]) if view.pile else 'empty'}"
    why = "Pick a card first, and then this pile, to discard it."
    if asked and (view.phase == CHOOSING or 0 < view.laid[view.seat] < rules.opening):
        why = rules.why_not(view, TAKE if view.phase == CHOOSING else DISCARD)
    scene.add("pile", _PILE_NAME, *PILE, size=CARD, label=label, why=why if asked else None)


_PILE_NAME = text("Discards", 0, 66, 16, PAPER)


def _layout(sizes: list[int]) -> tuple[float, list[Point]]:
    """The largest scale at which the melds fit in lines, and each one's middle."""
    for scale in (1.1, 0.9, 0.76, 0.58, 0.46):
        lines: list[list[float]] = [[]]
        for size in sizes:
            width = (CARD[0] + STEP * (size - 1) + GAP) * scale
            if lines[-1] and sum(lines[-1]) + width > MAT_WIDTH:
                lines.append([])
            lines[-1].append(width)
        if len(lines) * LINE * scale <= MAT_HEIGHT:
            break
    pitch = min(LINE * scale * 1.1, MAT_HEIGHT / len(lines))
    return scale, [
        (
            LEFT + (MAT_WIDTH - sum(line) + width) / 2 + sum(line[:place]),
            TOP + MAT_HEIGHT / 2 + (row - (len(lines) - 1) / 2) * pitch,
        )
        for row, line in enumerate(lines)
        for place, width in enumerate(line)
    ]


def _melds(table: CardTable, view: State) -> None:
    scene = table.scene
    if not view.melds:
        scene.add("examples", _examples(), LEFT + MAT_WIDTH / 2, TOP + MAT_HEIGHT / 2)
    scale, places = _layout([len(meld.cards) for meld in view.melds])
    origin = next((table.spot(event["who"]) for event in scene.now("laid")), None)
    why = scene.game.why_not(view, ADD) if scene.moves and view.phase != DEALING else None
    for number, (meld, (x, y)) in enumerate(zip(view.melds, places), 1):
        for index, card in enumerate(meld.cards):
            across = (index - (len(meld.cards) - 1) / 2) * STEP * scale
            art = _joker_as(card, meld.suit, meld.rank_at(index)) if not card.suit else None
            scene.add(card.text, art or card_art(card), x + across, y, scale=scale, origin=origin)
        width, height = (CARD[0] + STEP * (len(meld.cards) - 1)) * scale, CARD[1] * scale
        tab = group(_tab(number), x=width / 2 - 4, y=height / 2 - 6)
        label = f"meld {number}: {_spoken(meld)}"
        scene.add(f"meld{number}", tab, x, y, size=(width + 4, height + 4), label=label, why=why)


def _spoken(meld: Meld) -> str:
    return ", ".join(
        card.spoken if card.suit else f"a joker as {meaning(meld, meld.rank_at(index))}"
        for index, card in enumerate(meld.cards)
    )


def _progress(table: CardTable, view: State) -> None:
    """How the viewer stands with their opening."""
    scene = table.scene
    laid, opening = view.laid[scene.anchor], scene.game.opening
    if laid >= opening:
        words, colour = f"Opened: {laid} points laid down", CREAM
    elif laid:
        words, colour = f"{laid} of {opening}: lay down {opening - laid} more", GOLD
    else:
        words, colour = f"First melds must total {opening}", CREAM
    y = TOP + MAT_HEIGHT + 16
    scene.add("opening", pill(words, colour, INK, 16), LEFT + MAT_WIDTH / 2, y, label=words)


def _offer(scene: Scene, view: State) -> None:
    if view.phase == CHOOSING:
        for move in scene.moves:
            scene.offer(move, "stock" if move == DRAW else "pile")
            label = "Draw a card" if move == DRAW else f"Take {card_label(view.pile[-1])}"
            scene.offer(move, label=label)
        scene.prompt = "draw from the stock" + ", or take the top discard" * (TAKE in scene.moves)
    elif view.phase == LAYING:
        for move in scene.moves:
            if move[0] == MELD:
                keys, label = _picking(move[1])
                scene.offer(move, *keys, label=label, any_order=True)
            else:
                _offer_card(scene, view, move)
        verbs = {move[0] for move in scene.moves}
        scene.prompt = (
            f"pick cards to {listed((_PROMPTS[v] for v in _PROMPTS if v in verbs), 'or')}"
        )
        if verbs == {DISCARD}:
            scene.prompt = "pick a card to discard"
        elif DISCARD not in verbs:
            scene.prompt = "pick the cards of another meld, to finish your opening"


_PROMPTS = {
    MELD: "lay down a meld",
    ADD: "add to a meld",
    DISCARD: "discard",
}


def _offer_card(scene: Scene, view: State, move: Move) -> None:
    if move[0] == ADD:
        meld = view.melds[move[3] - 1]
        label = f"Add it as {meaning(meld, rank_added(move, meld))}"
        scene.offer(move, move[1].text, f"meld{move[3]}", label=label)
    else:
        label = f"Discard {move[1].spoken}"
        scene.offer(move, move[1].text, "pile", label=label)
        scene.offer(move, move[1].text, label=label)


@cached
def _picking(meld: Meld) -> tuple[list[str], str]:
    jokers = [meaning(meld, meld.rank_at(n)) for n, c in enumerate(meld.cards) if c.rank == JOKER]
    label = f"Lay down the {'run' if meld.suit else 'set'}"
    if jokers:
        label = f"Lay down, joker{'s' * (len(jokers) > 1)} as {' and '.join(jokers)}"
    return [card.text for card in meld.cards], label


@cached
def _joker_as(joker: Card, suit: str, rank: int) -> Art:
    """A melded joker wears what it stands for, on the strip that its neighbour leaves bare."""
    colour = RED if suit in ("hearts", "diamonds") else INK
    return group(
        card_art(joker),
        rect(-35, -50, 28, 72, GOLD, rx=6),
        text("10" if rank == 10 else LETTERS[rank], -21, -35, 23, colour, bold=True, fit=25),
        group(suit_sign(suit), x=-21, y=-13, scale=0.8) if suit else NOTHING,
        path("M-31 15L-31 3L-25 9L-21 1L-17 9L-11 3L-11 15Z", INK, opacity=0.6),
    )


@cached
def _tab(number: int) -> Art:
    return circle(0, 0, 13, INK, stroke=CREAM) + text(number, size=16, fill=PAPER, bold=True)


@cached
def _mat() -> Art:
    corner = stroke("M10 34V10H34M17 26V17H26", GOLD, 2, opacity=0.6)
    right, bottom = LEFT + MAT_WIDTH, TOP + MAT_HEIGHT
    corners = (LEFT, TOP), (right, TOP), (right, bottom), (LEFT, bottom)
    return group(
        rect(LEFT, TOP, MAT_WIDTH, MAT_HEIGHT, CLOTH[1], rx=14),
        (group(corner, x=x, y=y, angle=90 * n) for n, (x, y) in enumerate(corners)),
    )


@cached
def _examples() -> Art:
    """Outlines of a set and a run, until there are real ones."""

    def outline(rank: str, suit: str) -> Art:
        return group(
            box(52, 74, CLOTH[1], rx=6, stroke=CREAM, stroke_width=2, stroke_dasharray="5 4"),
            text(rank, 0, -15, 24, CREAM, bold=True),
            group(suit_sign(suit, CREAM), y=15),
        )

    melds = {
        "A set: one rank": [outline("9", suit) for suit in SUITS[:3]],
        "A run: one suit": [outline(rank, "hearts") for rank in "456"],
    }
    return group(
        (
            group(
                (group(art, x=58 * (n - 1), y=-14) for n, art in enumerate(outlines)),
                text(words, 0, 48, 18, CREAM),
                x=side * 112,
            )
            for side, (words, outlines) in zip((-1, 1), melds.items())
        ),
        opacity=0.75,
    )


def describe(scene: Scene, move: Any) -> str | None:
    if move[0] == MELD:
        meld = move[1]
        names = [_laid_as(card, meld, meld.rank_at(n)) for n, card in enumerate(meld.cards)]
        return f"Lay down {listed(names, limit=len(names))}"
    if move[0] == ADD:
        meld = scene.view.melds[move[3] - 1]
        return f"Add {_laid_as(move[1], meld, rank_added(move, meld))} to meld {move[3]}"
    return None


def _laid_as(card: Card, meld: Meld, rank: int) -> str:
    if card.rank != JOKER:
        return card.spoken
    return f"the {'red' if card.red else 'black'} joker as {meaning(meld, rank)}"


def picture(game: Rummy) -> Art:
    return group(
        ground(CLOTH[0]),
        group(fan(cards("Qc Qd Qs"), 150, 10), x=52, y=130, scale=0.58),
        group(fan(cards("4h 5h X1"), 150, 10), x=112, y=168, scale=0.58),
    )
