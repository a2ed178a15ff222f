from itertools import product
from typing import Any

from tabletop_widgets.engine import HIDDEN, Move
from tabletop_widgets.engine.cards import SUITS, cards
from tabletop_widgets.i18n import capitalised, counted, joined, tr
from tabletop_widgets.parts.betting import CALL, CHECK, FOLD, RAISE
from tabletop_widgets.parts.poker import FOUR, KIND_SHIFT, THREE, Rank, best_five, strength
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, box, cached, group, rect, text
from tabletop_widgets.scene.art.cards import card_art, framed, slot, suit_sign, veiled
from tabletop_widgets.scene.art.pieces import badge, chips, ground, pill, send_chips
from tabletop_widgets.scene.layouts.card_table import CardTable, dealer_button
from tabletop_widgets.scene.layouts.scores import deal_name, recent_deals, show_scores
from tabletop_widgets.scene.layouts.seating import MIDDLE, at_the_sides, inward
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, GOLD, INK, NAVY, PAPER, WOOD

from .rules import STREETS, Awards, State, TexasHoldem

CLOTH, ROOM = "#17607a", "#594468"
HEIGHT, BOARD, BOARD_GAP = 640, 310, 83
# No seat is level with the board, which so has the whole width.
SIDES = ((), (200,), (470, 200), (470, 218, 102), (584, 468, 218, 102))
POT_ROWS = 392, 438, 184, 140
ON_A_PLATE: dict[int, str] = {THREE: tr("three alike"), FOUR: tr("four alike")}  # shorter
BUTTONS = {FOLD: tr("Fold"), CHECK: tr("Check")}
REMARKS = {CHECK: tr("checks"), CALL: tr("calls")}


def draw(scene: Scene) -> None:
    game: TexasHoldem = scene.game
    view: State = scene.view
    table = CardTable(scene, HEIGHT, spots=at_the_sides(game.players, HEIGHT, SIDES, far=102))
    table.centre = x, y = MIDDLE, BOARD
    scene.backdrop = _table()
    finished = view.paid and view.played > 0
    awards = game.awards(view) if finished else []
    winners = {seat for award in awards for seat, _ in award}
    best = {
        card
        for seat in (winners if view.shown else ())
        for card in best_five(view.holes[seat] + view.board)
    }
    for n, card in enumerate(view.board):
        art, lift = _face(card, best)
        label, place = tr("{card}, on the board", card=card), (x + (n - 2) * BOARD_GAP, y - lift)
        scene.add(str(card), art, *place, origin=(x, y - 110), label=label)
    scene.notes = {seat: _note(view, seat) for seat in range(game.players)}
    scene.out = {seat for seat in range(game.players) if _is_out(view, seat)}
    for seat in view.betting.live:
        _hole(table, seat, best)
    table.seats(_plate_notes(scene))
    for seat in range(game.players):
        _bet(table, seat)
        _remark(table, seat, sum(n for award in awards for s, n in award if s == seat))
    _pots(table, awards)
    _button(table)
    _headline(table, winners)
    title = deal_name(view.played, game.hands, finished, "Hand")
    show_scores(scene, title, view.betting.stacks, recent_deals(scene), "chip")
    _ask(scene)
    scene.dwell = 3 if finished else 0.2 if view.dealing else 1.8 if view.shown else 1


def _headline(table: CardTable, winners: set[int]) -> None:
    """Who has won and how, or else the blinds."""
    scene, y = table.scene, BOARD - 80
    view: State = scene.view
    if not winners:
        small, big = scene.game.blinds_of(view.played)
        table.caption("blinds", tr("Blinds {small} and {big}", small=small, big=big), MIDDLE, y)
        return
    if not view.shown:
        words = tr("All the others fold")
    elif len(winners) == 1:
        words = tr("{hand!c} wins", hand=strength(view.holes[min(winners)] + view.board).kind)
    else:
        words = counted(len(winners), "winner")
    scene.add("winner", pill(words, GOLD, INK, 19), MIDDLE, y, label=words)


def _is_out(view: State, seat: int) -> bool:
    return not view.betting.stacks[seat] and (view.paid or seat not in view.betting.live)


def _note(view: State, seat: int) -> str:
    if stack := view.betting.stacks[seat]:
        return counted(stack, "chip")
    return tr("out" if _is_out(view, seat) else "all in")


def _face(card: Any, best: set[Any]) -> tuple[Art, float]:
    """The cards of a winning hand are framed and raised, and the others lie in shadow."""
    return (framed(card), 7) if card in best else (veiled(card) if best else card_art(card), 0)


def _hole(table: CardTable, seat: int, best: set[Any]) -> None:
    scene = table.scene
    x, y = table.spot(seat)
    near = seat == scene.anchor
    turned = any(fields["who"] == seat for fields in scene.now("shown")) and seat != scene.seat
    for n, card in enumerate(scene.view.holes[seat]):
        side, (art, lift) = n - 0.5, _face(card, best)
        place = (x + 76 * side, y - 80 - lift) if near else (x + 50 * side, y - 50 - lift)
        label = tr("{card}, held by {name}", card=card, name=scene.names[seat])
        scene.add(
            f"hole{scene.view.button}.{seat}.{n}",
            art,
            *place,
            scale=1.1 if near else 0.68,
            origin=table.centre,
            label="" if card is HIDDEN else label,
            angle=10 * side,
            exit=table.centre,
            effect="flip" if turned else "",
        )


def _bet_place(table: CardTable, seat: int) -> Point:
    x, y = table.spot(seat)
    if seat == table.scene.anchor:
        return x + 136, y - 84
    return (x, y + 56) if x == MIDDLE else (x + 100 * inward(x), y - 16)


def _bet(table: CardTable, seat: int) -> None:
    scene = table.scene
    if bet := scene.view.betting.bets[seat]:
        scene.add(
            f"bet{seat}",
            group(chips(bet, number=False), scale=0.7) + group(pill(str(bet), size=16), y=17),
            *_bet_place(table, seat),
            origin=table.spot(seat),
            exit=(MIDDLE, POT_ROWS[0]),
            label=tr("{name} has bet {n}", name=scene.names[seat], n=bet),
        )


def _remark(table: CardTable, seat: int, won: int) -> None:
    """What a seat has won, that it has folded, and what the near seat holds."""
    scene = table.scene
    view: State = scene.view
    x, y = table.spot(seat)
    if won:
        effect = "pop" if scene.now("won") else ""
        label = tr("{name} wins {n}", name=scene.names[seat], n=won)
        tag = pill(f"+{won}", GOLD, INK)
        scene.add(f"won{seat}", tag, *_bet_place(table, seat), label=label, effect=effect)
    if view.holes[seat] and seat not in view.betting.live:
        folded = tr("folded")
        scene.add(f"remark{seat}", pill(folded, ROOM, size=16), x, y - 42, label=folded)
    elif seat == scene.anchor and (rank := _rank(view, seat)):
        scene.add(f"remark{seat}", pill(rank.kind, CREAM, INK, 16), x, y - 40, label=rank.kind)


def _rank(view: State, seat: int) -> Rank | None:
    hole = view.holes[seat]
    known = view.board and seat in view.betting.live and HIDDEN not in hole
    return strength(hole + view.board) if known else None


def _plate_notes(scene: Scene) -> dict[int, str]:
    """A far seat's plate tells of its check or call, or of its hand, in place of its chips."""
    notes: dict[int, str]
    notes = {f["who"]: REMARKS[f["move"]] for f in scene.now("move") if f["move"] in REMARKS}
    for seat in scene.view.betting.live:
        if rank := _rank(scene.view, seat):
            notes[seat] = ON_A_PLATE.get(rank >> KIND_SHIFT, rank.kind)
    return scene.notes | notes | {scene.anchor: scene.notes[scene.anchor]}


def _pots(table: CardTable, awards: Awards) -> None:
    scene = table.scene
    view: State = scene.view
    pots = view.betting.pots()
    most = 2 if len(pots) <= 2 * len(POT_ROWS) else 3
    for n, (amount, seats) in enumerate(pots):
        row, column = divmod(n, most)
        across = min(len(pots) - most * row, most)
        px, py = MIDDLE + (column - (across - 1) / 2) * 108, POT_ROWS[row]
        name = tr("Side {n}" if n else "Pot {n}", n=amount)
        if len(pots) > 1:
            art = pill(name) + group(_rivals(tuple(sorted(seats))), y=23)
        else:
            stack = () if view.paid else group(chips(amount, number=False), x=-74, y=26)
            art = group(stack, group(pill(name, size=21), y=18))
        among = joined((scene.names[seat] for seat in seats), ", ")
        label = tr("{pot}, for {names}", pot=name, names=among) if among else name
        scene.add(f"pot{n}", art, px, py, label=label)
        for seat, won in awards[n] if n < len(awards) and scene.now("won") else ():
            send_chips(scene, f"paid{n}.{seat}", won, (px, py), table.spot(seat))


@cached
def _rivals(seats: tuple[int, ...]) -> Art:
    """Who can win a pot."""
    if len(seats) > 5:
        return text(counted(len(seats), "player"), size=16, fill=PAPER, fit=104)
    middle = (len(seats) - 1) / 2
    return group(group(badge(seat, 10), x=(n - middle) * 20) for n, seat in enumerate(seats))


def _button(table: CardTable) -> None:
    scene = table.scene
    if not scene.view.betting.live:
        return
    seat = scene.view.button
    x, y = table.spot(seat)
    place = (x - 128, y) if seat == scene.anchor else (x + 56, y - 28)
    label = tr("{name} has the button", name=scene.names[seat])
    scene.add("button", dealer_button(), *place, label=label)


def _ask(scene: Scene) -> None:
    view: State = scene.view
    scene.go = tr("Deal")
    if not view.betting.waiting:
        scene.prompt = tr("deal the next hand") if view.paid else ""
        return
    if not scene.moves:
        return
    betting, wagers = view.betting, scene.game.moves(view)
    for word in wagers.words:
        scene.offer(word, label=BUTTONS.get(word) or tr("Call {n}", n=betting.owed))
    scene.prompt = tr(
        "it costs {n} to stay in" if betting.owed else "check, or bet", n=betting.owed
    )
    if totals := wagers.totals:
        scene.offer(Move(RAISE, totals[-1]), label=tr("All in"))
    if len(totals) > 1:
        scene.number(tr("Raise to {}" if any(betting.bets) else "Bet {}"), RAISE, totals)


@cached
def _table() -> Art:
    def oval(inset: float, fill: str, **style: Any) -> Art:
        size = WIDTH - 2 * inset, HEIGHT - 2 * inset
        return rect(inset, inset, *size, fill, rx=190 - inset, **style)

    studs = {"stroke_width": 5, "stroke_dasharray": "0 26", "stroke_linecap": "round"}
    streets = (capitalised(STREETS[count]) for count in (3, 3, 3, 4, 5))
    places = (
        group(slot(), text(street, size=18, fill=CREAM, opacity=0.7, fit=66), x=BOARD_GAP * n)
        for n, street in enumerate(streets, -2)
    )
    suits = (
        group(suit_sign(suit, NAVY), x=side * 252, y=y, scale=1.5)
        for suit, (side, y) in zip(SUITS, product((-1, 1), (-22, 22)))
    )
    return group(
        rect(0, 0, WIDTH, HEIGHT, ROOM, rx=22),
        oval(8, DARK_WOOD, stroke=WOOD, stroke_width=3),
        oval(20, "none", stroke=GOLD, **studs),
        oval(32, CLOTH, stroke=NAVY, stroke_width=5),
        oval(112, PAPER, fill_opacity=0.05),
        group(
            box(432, 122, NAVY, rx=16, fill_opacity=0.45, stroke=GOLD, stroke_opacity=0.5),
            places,
            suits,
            x=MIDDLE,
            y=BOARD,
        ),
    )


def describe(scene: Scene, move: Any) -> str | None:
    totals = scene.game.moves(scene.view).totals
    return tr("Go all in") if totals and move == Move(RAISE, totals[-1]) else None


def picture(game: TexasHoldem) -> Art:
    board = (
        group(card_art(c), x=32 + 32 * n, y=30, scale=0.4)
        for n, c in enumerate(cards("Ks 7h Ac Td"))
    )
    first, second = map(card_art, cards("As Ah"))
    return group(
        ground(CLOTH),
        board,
        group(first, x=62, y=94, angle=-10, scale=0.66),
        group(second, x=94, y=94, angle=10, scale=0.66),
        group(chips(64, number=False), x=138, y=100),
        group(chips(18, number=False), x=20, y=100),
    )
