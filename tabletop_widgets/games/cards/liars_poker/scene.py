from collections import Counter
from functools import cache
from typing import Any

from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.engine.cards import RANK_NAMES, cards, rank_index
from tabletop_widgets.i18n import counted, joined, tr
from tabletop_widgets.scene import Art, Scene, cached, group, path, rect, text
from tabletop_widgets.scene.art.cards import back, fan
from tabletop_widgets.scene.art.pieces import badge, chips, ground, pill, send_chips
from tabletop_widgets.scene.layouts.card_table import CardTable, speech
from tabletop_widgets.scene.layouts.scores import deal_name, recent_deals, show_scores
from tabletop_widgets.scene.layouts.seating import MIDDLE, at_the_sides
from tabletop_widgets.scene.palette import CREAM, GREEN, RED

from . import art
from .art import TABLE
from .rules import (
    ACCEPT,
    CHALLENGE,
    CLAIMING,
    CLAIMS,
    EXCHANGE,
    JUDGING,
    KINDS,
    LADDER,
    LOOKING,
    NO_CLAIM,
    PLACES,
    RANK_WORDS,
    SHOWN,
    LiarsPoker,
    State,
    phrase,
    worth,
)

SIDES = ((), (250,), (320, 150), (328, 214, 100))
BUBBLE, STOCK = (MIDDLE, 208), (MIDDLE, 298)
# In a hint, "2s" could be read as the 2 of spades.
SPELLED = {
    2: tr("twos"), 3: tr("threes"), 4: tr("fours"), 5: tr("fives"), 6: tr("sixes"),
    7: tr("sevens"), 8: tr("eights"), 9: tr("nines"), 10: tr("tens"),
}  # fmt: skip


def draw(scene: Scene) -> None:
    game: LiarsPoker = scene.game
    view: State = scene.view
    table = CardTable(scene, TABLE, spots=at_the_sides(game.players, TABLE, SIDES, far=100))
    scene.out = {seat for seat, chips in enumerate(view.chips) if not chips}
    scene.notes = {s: counted(n, "chip") if n else tr("out") for s, n in enumerate(view.chips)}
    _gamblers(table)
    _cards(table)
    table.seats()
    _claim(table)
    scene.height, scene.backdrop = art.HEIGHT, art.saloon()
    _ladder(scene)
    title = deal_name(view.played, game.rounds, view.phase == SHOWN, "Hand")
    show_scores(scene, title, view.chips, recent_deals(scene), "chip")
    swaps = [move for move in scene.moves if move[0] == EXCHANGE]
    for move in swaps:
        label = tr("Exchange {n:card}", n=len(move.args))
        scene.offer(move, *map(str, move.args), label=label, any_order=True)
    for move, label in ((ACCEPT, tr("Accept")), (CHALLENGE, tr("Challenge"))):
        if move in scene.moves:
            scene.offer(move, label=label)
    claim = tr("claim a kind of hand, then its rank")
    scene.prompt = {
        LOOKING: tr("pick cards to exchange, or claim a hand") if swaps else claim,
        CLAIMING: claim,
        JUDGING: tr("do you believe it? Accept the cards, or challenge"),
        SHOWN: tr("deal the next hand"),
    }.get(view.phase, "")
    scene.go = tr("Deal")
    scene.dwell = {SHOWN: 3, JUDGING: 1.8}.get(view.phase, 0.8)


def _cards(table: CardTable) -> None:
    """The five cards: in the viewer's hand, or else on the table under their holder's name."""
    scene = table.scene
    view: State = scene.view
    copies = Counter(card.rank for card in view.cards if card is not HIDDEN)

    def order(card: Any) -> tuple[int, int]:
        return -copies[card.rank], -card.rank

    holder, (x, y) = table.spot(view.holder), STOCK
    source = next((table.spot(fields["who_gave"]) for fields in scene.now("who_gave")), STOCK)
    scene.add("stock", _stock(), x, y, label=tr("the rest of the pack"))
    for n in range(len(view.aside)):
        scene.add(f"aside{n}", back(), x + 64 + 9 * n, y, scale=0.5, origin=holder, exit=STOCK)
    if scene.moves and view.phase not in (LOOKING, SHOWN):
        scene.refusal = scene.game.why_not(view, EXCHANGE)
    if view.holder == scene.anchor and view.phase != SHOWN:
        hands = [view.cards if seat == view.holder else () for seat in range(scene.game.players)]
        table.hands(hands, order, source)
    elif view.cards:
        effect = "flip" if scene.now("shown") else ""
        held = view.cards if HIDDEN in view.cards else sorted(view.cards, key=order)
        for n, card in enumerate(held):
            key, place = f"hand{view.holder}.{n}", (x + (n - 2) * 66, y + 84)
            table.card(card, *place, key, scale=0.88, origin=holder, effect=effect)
        words = tr("{name}’s cards", name=scene.names[view.holder])
        if view.phase == SHOWN:
            words = tr("It is {hand}.", hand=phrase(worth(view.cards)))
        table.caption("truth", words, x, y + 148)


def _gamblers(table: CardTable) -> None:
    scene = table.scene
    view: State = scene.view
    for seat, count in enumerate(view.chips):
        (x, y), is_near = table.spot(seat), seat == scene.anchor
        if not is_near:
            holds = seat == view.holder and view.phase != SHOWN
            face = group(art.gambler(seat, holds), opacity=None if count else 0.35)
            scene.add(f"face{seat}", face, x - 22, y - 52)
        if count:
            place = (x + 136, y + 10) if is_near else (x + 38, y - 34)
            scene.add(f"chips{seat}", chips(count, number=False), *place)
    for paid in scene.now("paid"):
        send_chips(scene, "paid", paid["paid"], table.spot(paid["who"]), table.spot(paid["whom"]))


def _claim(table: CardTable) -> None:
    scene, (x, y) = table.scene, BUBBLE
    view: State = scene.view
    said = scene.latest("claim") if view.claim != NO_CLAIM else None
    speaker = said["who"] if said else view.holder
    sx, sy = table.spot(speaker)
    bubble = speech(284, 104, (sx - x, sy - y)) + art.saying(view.claim)
    if view.claim == NO_CLAIM:
        scene.add("claim", bubble, x, y, label=tr("No claim yet"))
        return
    words = tr("{name} claims {claim}", name=scene.names[speaker], claim=phrase(view.claim))
    bubble += group(badge(speaker, 15), x=-134, y=-46)
    scene.add(f"claim{view.claim}", bubble, x, y, origin=(sx, sy), label=words)
    if view.phase == SHOWN:
        true = worth(view.cards) >= view.claim
        verdict = tr("True!" if true else "A lie!")
        effect = "pop" if scene.now("shown") else ""
        stamp = pill(verdict, GREEN if true else RED, size=26)
        scene.add("verdict", stamp, x + 98, y + 74, angle=-8, label=verdict, effect=effect)


def _ladder(scene: Scene) -> None:
    view: State = scene.view
    kind, rank = (None, None) if view.claim == NO_CLAIM else LADDER[view.claim]
    left = LADDER[view.claim + 1 :]
    why = scene.game.why_not(view, "claim") if scene.moves and view.phase != SHOWN else None
    open_kinds, open_ranks = {k for k, _ in left}, {r for _, r in left}
    for n, each in enumerate(KINDS):
        tile = art.kind_tile(each, each == kind, each in open_kinds)
        x, name = MIDDLE + (n - 2.5) * 100, KINDS[each].name
        scene.add(f"kind{each}", tile, x, TABLE + 38, size=(94, 60), label=name, why=why)
    if why and view.phase != JUDGING:
        why = joined([tr("Press a kind of hand first."), why])
    for each in RANK_WORDS:
        tile = art.rank_tile(rank_index(each), each == rank, each in open_ranks)
        x, name = MIDDLE + (each - 8) * 46.4, RANK_NAMES[each]
        scene.add(f"rank{each}", tile, x, TABLE + 100, size=(44, 48), label=name, why=why)
    if scene.moves and view.phase in (LOOKING, CLAIMING):
        for move, (kind, rank) in zip(CLAIMS[view.claim + 1 :], left):
            scene.offer(move, f"kind{kind}", f"rank{rank}", label=_claiming(PLACES[move]))


@cached
def _stock() -> Art:
    return group(group(back(), x=-2 * n, y=-2 * n, angle=90, scale=0.6) for n in range(3))


@cache
def _claiming(claim: int) -> str:
    return tr("Claim {hand}", hand=phrase(claim, SPELLED.get(LADDER[claim][1], "")))


def describe(scene: Scene, move: Any) -> str | None:
    if move in PLACES:
        return _claiming(PLACES[move])
    if move[0] == EXCHANGE:
        return tr("Exchange {cards}", cards=move.args)
    return {ACCEPT: tr("Accept the cards"), CHALLENGE: tr("Challenge the claim")}.get(move)


def picture(game: LiarsPoker) -> Art:
    return group(
        ground(art.CLOTH[0]),
        group(art.gambler(1, True), x=42, y=84, scale=1.1),
        group(fan([HIDDEN] * 4 + [*cards("2c")], 60, 14), x=112, y=116, scale=0.48),
        path("M46 34L40 52L64 34Z", CREAM),
        rect(14, 7, 132, 32, CREAM, rx=14),
        text(tr("Four aces!"), 80, 23, 18, bold=True, fit=124),
    )
