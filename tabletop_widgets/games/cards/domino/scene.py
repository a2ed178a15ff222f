from tabletop_widgets.engine.cards import SUITS, Card, cards, rank_index
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.scene import WIDTH, Art, Scene, box, cached, group, rect, text
from tabletop_widgets.scene.art.cards import CARD, card_art, suit_sign
from tabletop_widgets.scene.art.pieces import ground
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.scores import await_deal, show_points
from tabletop_widgets.scene.layouts.seating import FAR_ROW, SECOND_ROW, far_side
from tabletop_widgets.scene.palette import GOLD, INK, PAPER

from .rules import PASS, START, Domino, State, between_deals, points, wanted

CLOTH = ("#12666e", "#0b4a51")
TOP, BELOW = 168, 496  # the first lane, under one row of seats, and the table's height below it
STEP, PITCH, SCALE = 45, 82, 0.7


def draw(scene: Scene) -> None:
    view: State = scene.view
    game: Domino = scene.game
    top = TOP + (SECOND_ROW if game.players - 1 > FAR_ROW else 0)
    height = top + BELOW
    table = CardTable(scene, height, CLOTH, far_side(game.players, height))
    scene.backdrop += _lanes(top)
    _rows(table, view, top)
    table.hands(view.hands, order=lambda card: (SUITS.index(card.suit), card.low))
    table.seats({seat: _note(scene, seat) for seat in range(game.players)})
    table.offer_cards()
    scene.prompt = tr("no card fits, so pass" if PASS in scene.moves else "add a card to a row")
    if PASS in scene.moves:
        scene.offer(PASS, label=tr("Pass"))
    scene.refusal = tr("Play a card from your hand that is next to the end of a row.")
    if between_deals(view):
        await_deal(scene)
    show_points(scene, view.scores, game.rounds, between_deals(view))


def _note(scene: Scene, seat: int) -> str:
    hand = scene.view.hands[seat]
    if between_deals(scene.view):
        return counted(points(hand), "point") if hand else tr("Out!") if scene.view.scores else ""
    passed = any(event["who"] == seat for event in scene.now("passed"))
    return tr("Passes") if passed else counted(len(hand), "card")


def _place(card: Card, top: float) -> tuple[float, float]:
    return WIDTH / 2 + (card.low - START) * STEP, top + PITCH * SUITS.index(card.suit)


def _rows(table: CardTable, view: State, top: float) -> None:
    scene = table.scene
    for card in () if between_deals(view) else wanted(view.rows):
        key, label = f"gap.{card.suit}.{card.low}", tr("the place for {card}", card=card)
        scene.add(key, _gap(card), *_place(card, top), scale=SCALE, label=label)
    latest = scene.latest("played")
    for row in view.rows:
        for card in row:
            is_new = latest is not None and latest["played"] is card and card.low != START
            origin = table.spot(latest["who"]) if is_new else None
            x, y = _place(card, top)
            table.card(card, x, y - 5 * is_new, scale=SCALE, origin=origin)


@cached
def _gap(card: Card) -> Art:
    """The outline of a card that is wanted, named on the side that its neighbour leaves bare."""
    x = -20 if card.low < START else 20
    outline = box(*CARD, INK, rx=7, fill_opacity=0.25, stroke=GOLD, stroke_width=2.5)
    return group(
        group(outline, stroke_dasharray="7 5"),
        text(rank_index(card.rank), x, -14, 25, GOLD, bold=True, fit=28),
        group(suit_sign(card.suit, GOLD), x=x, y=16),
    )


@cached
def _lanes(top: float) -> Art:
    half = 6 * STEP + 28
    lanes = (
        group(
            box(2 * half, 77, CLOTH[1], rx=10),
            (group(suit_sign(suit, CLOTH[0]), x=n * STEP, scale=1.25) for n in range(-6, 7)),
            x=WIDTH / 2,
            y=top + PITCH * row,
        )
        for row, suit in enumerate(SUITS)
    )
    spine = rect(WIDTH / 2 - 29, top - 45, 58, 3 * PITCH + 90, GOLD, rx=12, opacity=0.5)
    return group(lanes, spine)


def picture(game: Domino) -> Art:
    rows = ("5s 6s 7s 8s", "6h 7h 8h 9h")
    laid = (
        group(card_art(card), x=80 + 27 * (card.low - START), y=32 + 56 * row, scale=0.5)
        for row, names in enumerate(rows)
        for card in cards(names)
    )
    spine = rect(57, 0, 46, 120, GOLD, opacity=0.5, stroke=PAPER)
    return group(ground(CLOTH[0]), spine, laid)
