from typing import Any

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.cards import JOKER, SUITS, Card, cards
from tabletop_widgets.i18n import counted, joined, tr
from tabletop_widgets.parts.melds import Meld
from tabletop_widgets.scene import Art, Point, Scene, cached, group, text
from tabletop_widgets.scene.art.cards import CARD, card_art, card_name, fan, slot
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.scores import await_deal, show_points
from tabletop_widgets.scene.layouts.seating import far_side
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, PAPER

from .art import CLOTH, LEFT, MAT_HEIGHT, MAT_WIDTH, TOP, examples, joker_as, mat, tab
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

HEIGHT = 650
STOCK, PILE = (70, 192), (70, 346)
STEP, GAP, LINE = 32, 22, 124  # between cards, melds and lines, before scaling


def draw(scene: Scene) -> None:
    view: State = scene.view
    game: Rummy = scene.game
    table = CardTable(scene, HEIGHT, CLOTH, far_side(game.players, HEIGHT))
    scene.backdrop += mat()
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
    label = tr("the discard pile: {top}", top=view.pile[-1] if view.pile else tr("empty"))
    why = tr("Pick a card first, and then this pile, to discard it.")
    if asked and (view.phase == CHOOSING or 0 < view.laid[view.seat] < rules.opening):
        why = rules.why_not(view, TAKE if view.phase == CHOOSING else DISCARD)
    name = text(tr("Discards"), 0, 66, 16, PAPER, fit=112)
    scene.add("pile", name, *PILE, size=CARD, label=label, why=why if asked else None)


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
        scene.add("examples", examples(), LEFT + MAT_WIDTH / 2, TOP + MAT_HEIGHT / 2)
    scale, places = _layout([len(meld.cards) for meld in view.melds])
    origin = next((table.spot(event["who"]) for event in scene.now("laid")), None)
    why = scene.game.why_not(view, ADD) if scene.moves and view.phase != DEALING else None
    for number, (meld, (x, y)) in enumerate(zip(view.melds, places), 1):
        for index, card in enumerate(meld.cards):
            across = (index - (len(meld.cards) - 1) / 2) * STEP * scale
            art = joker_as(card, meld.suit, meld.rank_at(index)) if not card.suit else None
            scene.add(card.text, art or card_art(card), x + across, y, scale=scale, origin=origin)
        width, height = (CARD[0] + STEP * (len(meld.cards) - 1)) * scale, CARD[1] * scale
        size = width + 4, height + 4
        corner = group(tab(number), x=width / 2 - 4, y=height / 2 - 6)
        label = tr("meld {number}: {cards}", number=number, cards=_spoken(meld))
        scene.add(f"meld{number}", corner, x, y, size=size, label=label, why=why)


def _spoken(meld: Meld) -> str:
    names = (
        card if card.suit else tr("a joker as {card}", card=meaning(meld, meld.rank_at(index)))
        for index, card in enumerate(meld.cards)
    )
    return joined(names, ", ")


def _progress(table: CardTable, view: State) -> None:
    """How the viewer stands with their opening."""
    scene = table.scene
    laid, opening = view.laid[scene.anchor], scene.game.opening
    if laid >= opening:
        words = tr("Opened: {n:point} laid down", n=laid)
    elif laid:
        words = tr(
            "{n} of {total}: lay down {rest} more", n=laid, total=opening, rest=opening - laid
        )
    else:
        words = tr("First melds must total {n}", n=opening)
    colour, y = GOLD if 0 < laid < opening else CREAM, TOP + MAT_HEIGHT + 16
    scene.add("opening", pill(words, colour, INK, 16), LEFT + MAT_WIDTH / 2, y, label=words)


def _offer(scene: Scene, view: State) -> None:
    for move in scene.moves:
        if move in (DRAW, TAKE):
            label = tr("Draw a card") if move == DRAW else tr("Take {card}", card=view.pile[-1])
            scene.offer(move, "stock" if move == DRAW else "pile", label=label)
            scene.offer(move, label=label)
        elif move[0] == MELD:
            keys, name = _picking(move[1])
            scene.offer(move, *keys, label=name, any_order=True)
        elif move[0] in (ADD, DISCARD):
            _offer_card(scene, view, move)
    if view.phase == LAYING:
        scene.prompt = _laying_prompt({move[0] for move in scene.moves})
    elif TAKE in scene.moves:
        scene.prompt = tr("draw from the stock, or take the top discard")
    elif view.phase == CHOOSING:
        scene.prompt = tr("draw from the stock")


def _laying_prompt(verbs: set[str]) -> str:
    if DISCARD not in verbs:
        return tr("pick the cards of another meld, to finish your opening")
    if MELD in verbs and ADD in verbs:
        return tr("pick cards to lay down a meld, add to a meld or discard")
    if MELD in verbs:
        return tr("pick cards to lay down a meld or discard")
    return tr(
        "pick cards to add to a meld or discard" if ADD in verbs else "pick a card to discard"
    )


def _offer_card(scene: Scene, view: State, move: Move) -> None:
    if move[0] == ADD:
        meld = view.melds[move[3] - 1]
        label = tr("Add it as {card}", card=meaning(meld, rank_added(move, meld)))
        scene.offer(move, move[1].text, f"meld{move[3]}", label=label)
    else:
        label = tr("Discard {card}", card=move[1])
        scene.offer(move, move[1].text, "pile", label=label)
        scene.offer(move, move[1].text, label=label)


@cached
def _picking(meld: Meld) -> tuple[list[str], str]:
    jokers = [meaning(meld, meld.rank_at(n)) for n, c in enumerate(meld.cards) if c.rank == JOKER]
    label = tr("Lay down the run" if meld.suit else "Lay down the set")
    if jokers:
        label = tr(
            "Lay down, jokers as {cards}" if jokers[1:] else "Lay down, joker as {cards}",
            cards=jokers,
        )
    return [card.text for card in meld.cards], label


def describe(scene: Scene, move: Any) -> str | None:
    if move[0] == MELD:
        meld = move[1]
        names = [_laid_as(card, meld, meld.rank_at(n)) for n, card in enumerate(meld.cards)]
        return tr("Lay down {cards}", cards=names)
    if move[0] == ADD:
        meld = scene.view.melds[move[3] - 1]
        card = _laid_as(move[1], meld, rank_added(move, meld))
        return tr("Add {card} to meld {number}", card=card, number=move[3])
    return tr("Discard {card}", card=card_name(move[1])) if move[0] == DISCARD else None


def _laid_as(card: Card, meld: Meld, rank: int) -> str:
    if card.rank != JOKER:
        return card.spoken
    return tr("{joker} as {card}", joker=card_name(card), card=meaning(meld, rank))


def picture(game: Rummy) -> Art:
    return group(
        ground(CLOTH[0]),
        group(fan(cards("Qc Qd Qs"), 150, 10), x=52, y=130, scale=0.58),
        group(fan(cards("4h 5h X1"), 150, 10), x=112, y=168, scale=0.58),
    )
