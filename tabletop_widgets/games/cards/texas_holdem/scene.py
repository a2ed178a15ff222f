from itertools import product
from typing import Any

from tabletop_widgets.engine import HIDDEN, Move
from tabletop_widgets.engine.cards import SUITS, cards
from tabletop_widgets.i18n import counted
from tabletop_widgets.parts.betting import CALL, CHECK, RAISE
from tabletop_widgets.parts.poker import best_five, strength
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, box, cached, group, rect, text
from tabletop_widgets.scene.art.cards import card_art, card_label, framed, slot, suit_sign, veiled
from tabletop_widgets.scene.art.pieces import badge, chips, ground, pill, send_chips
from tabletop_widgets.scene.layouts.card_table import CardTable, dealer_button
from tabletop_widgets.scene.layouts.scores import deal_name, recent_deals, show_scores
from tabletop_widgets.scene.layouts.seating import MIDDLE, at_the_sides, inward
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, GOLD, INK, NAVY, PAPER, WOOD

from .rules import State, TexasHoldem

CLOTH, ROOM = "#17607a", "#594468"
HEIGHT, BOARD, BOARD_GAP = 640, 310, 83
# No seat is level with the board, which so has the whole width.
SIDES = ((), (200,), (470, 200), (470, 218, 102), (584, 468, 218, 102))
POT_ROWS = 392, 438, 184, 140
STREETS = "Flop", "Flop", "Flop", "Turn", "River"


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
        place = x + (n - 2) * BOARD_GAP, y
        _card(scene, str(card), card, place, 1, best, (x, y - 110), "on the board")
    scene.notes = {seat: _note(view, seat) for seat in range(game.players)}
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
        table.caption(
            "blinds", "Blinds {} and {}".format(*scene.game.blinds_of(view.played)), MIDDLE, y
        )
        return
    if not view.shown:
        words = "All the others fold"
    elif len(winners) == 1:
        words = f"{_kind(view, *winners).capitalize()} wins"
    else:
        words = f"{len(winners)} winners"
    scene.add("winner", pill(words, GOLD, INK, 19), MIDDLE, y, label=words)


def _note(view: State, seat: int) -> str:
    stack = view.betting.stacks[seat]
    if stack:
        return counted(stack, "chip")
    return "all in" if seat in view.betting.live and not view.paid else "out"


def _card(
    scene: Scene,
    key: str,
    card: Any,
    place: Point,
    scale: float,
    best: set[Any],
    source: Point,
    where: str,
    **more: Any,
) -> None:
    """The cards of a winning hand are framed and raised, and the others lie in shadow."""
    wins = card in best
    art = framed(card) if wins else veiled(card) if best else card_art(card)
    label = "" if card is HIDDEN else f"{card_label(card)}, {where}"
    x, y = place
    scene.add(key, art, x, y - 7 * wins, scale=scale, origin=source, label=label, **more)


def _hole(table: CardTable, seat: int, best: set[Any]) -> None:
    scene = table.scene
    x, y = table.spot(seat)
    near = seat == scene.anchor
    turned = any(fields["who"] == seat for fields in scene.now("shown")) and seat != scene.seat
    for n, card in enumerate(scene.view.holes[seat]):
        side = n - 0.5
        place = (x + 76 * side, y - 80) if near else (x + 50 * side, y - 50)
        _card(
            scene,
            f"hole{scene.view.button}.{seat}.{n}",
            card,
            place,
            1.1 if near else 0.68,
            best,
            table.centre,
            f"held by {scene.names[seat]}",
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
            label=f"{scene.names[seat]} has bet {bet}",
        )


def _remark(table: CardTable, seat: int, won: int) -> None:
    """What a seat has won, that it has folded, and what the near seat holds."""
    scene = table.scene
    view: State = scene.view
    x, y = table.spot(seat)
    hole = view.holes[seat]
    if won:
        effect = "pop" if scene.now("won") else ""
        label = f"{scene.names[seat]} wins {won}"
        tag = pill(f"+{won}", GOLD, INK)
        scene.add(f"won{seat}", tag, *_bet_place(table, seat), label=label, effect=effect)
    if hole and seat not in view.betting.live:
        scene.add(f"remark{seat}", pill("folded", ROOM, size=16), x, y - 42, label="folded")
    elif seat == scene.anchor and (kind := _kind(view, seat)):
        scene.add(f"remark{seat}", pill(kind, CREAM, INK, 16), x, y - 40, label=kind)


def _kind(view: State, seat: int) -> str:
    hole = view.holes[seat]
    known = view.board and seat in view.betting.live and HIDDEN not in hole
    return strength(hole + view.board).kind if known else ""


def _plate_notes(scene: Scene) -> dict[int, str]:
    """A far seat's plate tells of its check or call, or of its hand, in place of its chips."""
    view: State = scene.view
    moves = {f["who"]: f"{f['move']}s" for f in scene.now("move") if f["move"] in (CHECK, CALL)}
    kinds = {seat: _kind(view, seat).replace("of a kind", "alike") for seat in view.betting.live}
    return {
        seat: note if seat == scene.anchor else kinds.get(seat) or moves.get(seat, note)
        for seat, note in scene.notes.items()
    }


def _pots(table: CardTable, awards: list[list[tuple[int, int]]]) -> None:
    scene = table.scene
    view: State = scene.view
    pots = view.betting.pots()
    most = 2 if len(pots) <= 2 * len(POT_ROWS) else 3
    for n, (amount, seats) in enumerate(pots):
        row, column = divmod(n, most)
        across = min(len(pots) - most * row, most)
        px, py = MIDDLE + (column - (across - 1) / 2) * 108, POT_ROWS[row]
        name = f"Side {amount}" if n else f"Pot {amount}"
        if len(pots) > 1:
            art = pill(name) + group(_rivals(tuple(sorted(seats))), y=23)
        else:
            stack = () if view.paid else group(chips(amount, number=False), x=-74, y=26)
            art = group(stack, group(pill(name, size=21), y=18))
        among = ", ".join(scene.names[seat] for seat in seats)
        scene.add(f"pot{n}", art, px, py, label=f"{name}, for {among}" if among else name)
        for seat, won in awards[n] if n < len(awards) and scene.now("won") else ():
            send_chips(scene, f"paid{n}.{seat}", won, (px, py), table.spot(seat))


@cached
def _rivals(seats: tuple[int, ...]) -> Art:
    """Who can win a pot."""
    if len(seats) > 5:
        return text(counted(len(seats), "player"), size=16, fill=PAPER)
    middle = (len(seats) - 1) / 2
    return group(group(badge(seat, 10), x=(n - middle) * 20) for n, seat in enumerate(seats))


def _button(table: CardTable) -> None:
    scene = table.scene
    if not scene.view.betting.live:
        return
    seat = scene.view.button
    x, y = table.spot(seat)
    place = (x - 128, y) if seat == scene.anchor else (x + 56, y - 28)
    scene.add("button", dealer_button(), *place, label=f"{scene.names[seat]} has the button")


def _ask(scene: Scene) -> None:
    view: State = scene.view
    scene.go = "Deal"
    if not view.betting.waiting:
        scene.prompt = "deal the next hand" if view.paid else ""
        return
    if not scene.moves:
        return
    betting, wagers = view.betting, scene.game.moves(view)
    for word in wagers.words:
        scene.offer(word, label=f"Call {betting.owed}" if word == CALL else "")
    scene.prompt = f"it costs {betting.owed} to stay in" if betting.owed else "check, or bet"
    if totals := wagers.totals:
        scene.offer(Move(RAISE, totals[-1]), label="All in")
    if len(totals) > 1:
        scene.number("Raise to {}" if any(betting.bets) else "Bet {}", RAISE, totals)


@cached
def _table() -> Art:
    def oval(inset: float, fill: str, **style: Any) -> Art:
        size = WIDTH - 2 * inset, HEIGHT - 2 * inset
        return rect(inset, inset, *size, fill, rx=190 - inset, **style)

    studs = {"stroke_width": 5, "stroke_dasharray": "0 26", "stroke_linecap": "round"}
    places = (
        group(slot(), text(street, size=18, fill=CREAM, opacity=0.7), x=BOARD_GAP * n)
        for n, street in enumerate(STREETS, -2)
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
    return "Go all in" if totals and move == Move(RAISE, totals[-1]) else None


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
