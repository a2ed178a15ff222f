from tabletop_widgets.engine.cards import KING, PACK_52, RANK_NAMES, SUITS, Card, cards
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import (
    NOTHING,
    WIDTH,
    Art,
    Point,
    Scene,
    cached,
    group,
    rect,
    star,
    text,
)
from tabletop_widgets.scene.art.cards import CARD, card_art, fan, slot, suit_sign
from tabletop_widgets.scene.art.pieces import felt, ground, pill
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, PAPER

from .rules import (
    CELLS,
    COLUMNS,
    FOLLOWERS,
    GIVE_UP,
    HOME,
    FreeCell,
    Pile,
    State,
    lifted,
    pile_at,
    reach,
    run_of,
)

HEIGHT = 640
CLOTH = ("#14666e", "#0e4d53")
SCALE, PITCH = 0.97, 76  # of a card, and from one column to the next
TOP, FIRST, LAST = 94, 228, HEIGHT - 68  # the cells, and the ends of a column
_SUIT_ORDER = [sorted((c for c in PACK_52 if c.suit == s), key=lambda c: c.low) for s in SUITS]


def draw(scene: Scene) -> None:
    view: State = scene.view
    game = scene.game
    scene.height, scene.backdrop = HEIGHT, _cloth(game.cells, game.columns, game.deal)
    scene.notes[0] = tr("{n:card} home", n=sum(view.homes))
    _places(scene, view)
    _cards(scene, view)
    home, why = (_top(5.5), TOP), tr("Each suit goes home in order, from the ace up.")
    scene.add(HOME, NOTHING, *home, size=(4 * PITCH - 4, 104), label=tr("home"), why=why)
    stuck = len(scene.moves) == 1
    for move in scene.moves:
        if move == GIVE_UP:
            scene.offer(
                move, label=tr("Give up"), quiet=not stuck, question=tr("Give up this deal?")
            )
        elif view.columns:
            _offer(scene, view, move)
    scene.prompt = tr("no card can move. Undo, or give up" if stuck else "move a card")
    scene.go = tr("Deal")
    if min(view.homes) == KING:
        scene.add("prize", _prize(), WIDTH / 2, 445, effect="pop", label=tr("All cards are home"))


def _top(index: float) -> float:
    return WIDTH / 2 + (index - 3.5) * PITCH + (-2 if index < 4 else 2)


def _column(index: int, columns: int) -> float:
    return WIDTH / 2 + (index - (columns - 1) / 2) * (PITCH if columns == 8 else PITCH + 8)


def _places(scene: Scene, view: State) -> None:
    """What a card can be dropped on, apart from other cards."""
    for index, (place, card) in enumerate(zip(CELLS, view.cells)):
        if card is None:
            label = tr("cell {place}, empty", place=place)
            scene.add(place, NOTHING, _top(index), TOP, size=CARD, scale=SCALE, label=label)
    for index, (place, pile) in enumerate(zip(COLUMNS, view.columns)):
        x, label = _column(index, len(view.columns)), tr("column {place}", place=place)
        # The cloth under a column takes a drop too, so that a drag need not be exact.
        y, size = (FIRST + LAST) / 2, (PITCH, LAST - FIRST + CARD[1])
        why = _wants(pile) if pile else ""
        scene.add(f"lane{place}", NOTHING, x, y, size=size, label=label, why=why, mark="faint")
        if not pile:
            label = tr("column {place}, empty", place=place)
            scene.add(place, NOTHING, x, FIRST, size=CARD, scale=SCALE, label=label)


def _cards(scene: Scene, view: State) -> None:
    laid: list[tuple[Card, Point, str, str]] = []  # each with its label, and why
    for index, count in enumerate(view.homes):
        laid += [(card, (_top(4 + index), TOP), "", "") for card in _SUIT_ORDER[index][:count]]
    for index, card in enumerate(view.cells):
        if card:
            full = tr("A cell holds one card, and this one has nowhere to go.")
            label = tr("{card}, in cell {place}", card=card, place=CELLS[index])
            laid.append((card, (_top(index), TOP), label, full))
    for index, pile in enumerate(view.columns):
        x, gap = _column(index, len(view.columns)), min(46, (LAST - FIRST) / max(len(pile) - 1, 1))
        for n, (card, why) in enumerate(zip(pile, _whys(view, pile))):
            label = tr("{card}, in column {place}", card=card, place=COLUMNS[index])
            laid.append((card, (x, FIRST + gap * n), label, why))
    # Cards that have just moved are drawn last, so that they glide over the rest.
    moved = {card for step in scene.now("moved") for card in step["moved"]}
    for card, point, name, why in sorted(laid, key=lambda entry: entry[0] in moved):
        art, size = _face(card) if point[1] > TOP else card_art(card), CARD if name else None
        scene.add(str(card), art, *point, size=size, scale=SCALE, label=name, why=why)


def _whys(view: State, pile: Pile) -> list[str]:
    """For each card of a column, why pressing it, or dropping a card on it, may do nothing."""
    run, most = len(run_of(pile)), reach(view)
    buried = [tr("Move the cards that cover it first.")] * (len(pile) - run)
    too_long = tr("With the cells and columns that are empty, {n:card} can move.", n=most)
    stuck = tr("That run has nowhere to go.")
    within = [too_long if n > most else stuck for n in range(run, 1, -1)]
    return [*buried, *within, _wants(pile)] if pile else []


def _wants(pile: Pile) -> str:
    if not (fitting := FOLLOWERS[pile[-1]]):
        return tr("No card can go on an ace.")
    fields = {"rank": RANK_NAMES[fitting[0].rank], "card": pile[-1]}
    if fitting[0].red:
        return tr("Only a red {rank} can go on {card}.", **fields)
    return tr("Only a black {rank} can go on {card}.", **fields)


def _offer(scene: Scene, view: State, move: str) -> None:
    card, target = str(lifted(view, move)[0]), move[1]
    below = pile_at(view, target) if target in COLUMNS else ()
    scene.offer(move, card, str(below[-1]) if below else target)
    if target in COLUMNS:
        scene.offer(move, card, f"lane{target}")


@cached
def _face(card: Card) -> Art:
    """With its suit beside its rank, since a column shows only the top of each card."""
    return card_art(card) + group(suit_sign(card.suit), x=22, y=-39, scale=0.78)


@cached
def _cloth(cells: int, columns: int, deal: int | None) -> Art:
    def place(x: float, y: float, sign: Art, name: str = "") -> Art:
        faint = group(sign, opacity=0.35)
        return group(group(slot(), faint, scale=SCALE), text(name, 0, -63, 17, CREAM), x=x, y=y)

    free, home = text(tr("free"), size=20, fill=PAPER, fit=CARD[0] - 8), _top(5.5)
    number = tr("Deal {n}", n=deal)
    suits = (group(suit_sign(suit, PAPER), scale=2) for suit in SUITS)
    return group(
        felt(HEIGHT, *CLOTH),
        rect(home - 2 * PITCH + 1, 17, 4 * PITCH - 2, 132, GOLD, rx=10, opacity=0.2),
        text(tr("home ({place})", place=HOME), home, TOP - 63, 17, CREAM, fit=4 * PITCH - 12),
        text(number, WIDTH - 24, HEIGHT - 28, 17, CREAM, anchor="end") if deal else (),
        (place(_top(n), TOP, free, CELLS[n]) for n in range(cells)),
        (place(_top(4 + n), TOP, sign) for n, sign in enumerate(suits)),
        (place(_column(n, columns), FIRST, NOTHING, COLUMNS[n]) for n in range(columns)),
    )


@cached
def _prize() -> Art:
    return group(
        star(150, GOLD, points=14, inner=0.72),
        group(fan(cards("Kc Kd Ks Kh"), 110, 22), y=84),
        group(pill(tr("All home!"), INK, PAPER, 24), y=66),
    )


def describe(scene: Scene, move: str) -> str | None:
    if move == GIVE_UP:
        return None
    run, target = lifted(scene.view, move), move[1]
    fields = {"card": run[0], "n": len(run) - 1, "place": target}
    if target == HOME:
        return tr("Move {card} home", **fields)
    if target in CELLS:
        return tr("Move {card} to free cell {place}", **fields)
    below = pile_at(scene.view, target)
    if below and len(run) > 1:
        return tr("Move {card} and {n:more card} onto {below}", below=below[-1], **fields)
    if below:
        return tr("Move {card} onto {below}", below=below[-1], **fields)
    if len(run) > 1:
        return tr("Move {card} and {n:more card} to empty column {place}", **fields)
    return tr("Move {card} to empty column {place}", **fields)


def picture(game: FreeCell) -> Art:
    row = (None, *cards("Jd Ac 2h"))
    piles = ("9s 8h 7c", "Kh Qs", "6d 5c 4h", "Tc 9d")
    return group(
        ground(CLOTH[0]),
        (group(card_art(card), x=23 + 38 * n, y=27, scale=0.44) for n, card in enumerate(row)),
        (
            group(_face(card), x=23 + 38 * n, y=79 + 13 * depth, scale=0.44)
            for n, pile in enumerate(piles)
            for depth, card in enumerate(cards(pile))
        ),
    )
