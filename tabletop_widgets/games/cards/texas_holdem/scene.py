from functools import lru_cache
from typing import Any

from ....engine import HIDDEN, Move, counted
from ....engine.cards import cards
from ....parts.betting import CALL, CHECK, RAISE
from ....parts.poker import best_five, strength
from ....scene import WIDTH, Art, Point, Scene, box, circle, group, rect, text
from ....scene.card_table import MIDDLE, CardTable
from ....scene.cards import card_art, card_label, slot
from ....scene.palette import CREAM, DARK_WOOD, GOLD, INK, NAVY, PAPER, WOOD
from ....scene.pieces import badge, chips, ground, pill, send_chips
from ....scene.scores import (
    deal_name,
    recent_deals,
    show_scores,
)
from .rules import State, TexasHoldem

CLOTH, ROOM = "#17607a", "#594468"
BOARD_SCALE, BOARD_GAP = 0.82, 63


def draw(scene: Scene) -> None:
    game: TexasHoldem = scene.game
    view: State = scene.view
    table = CardTable(scene, height=580 if game.players <= 6 else 660)
    x, y = table.centre
    scene.backdrop = _table(scene.height, y)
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
        _card(scene, str(card), card, place, BOARD_SCALE, best, (x, y - 110), "on the board")
    scene.notes = {seat: _note(view, seat) for seat in range(game.players)}
    for seat in view.betting.live:
        _hole(table, seat, best)
    table.seats(_plate_notes(scene))
    for seat in range(game.players):
        _bet(table, seat)
        _remark(table, seat, sum(n for award in awards for s, n in award if s == seat))
    _pots(table, awards)
    _button(table)
    hand = view.played - finished
    table.caption("blinds", "Blinds {} and {}".format(*game.blinds_of(hand)), x, y - 70)
    title = deal_name(view.played, game.hands, finished, "Hand")
    show_scores(scene, title, view.betting.stacks, recent_deals(scene), "chip")
    _ask(scene)
    scene.dwell = 3 if finished else 0.2 if view.dealing else 1.8 if view.shown else 1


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
    """The cards of a winning hand are framed, and stand a little higher."""
    wins = card in best
    art = group(box(82, 112, GOLD, rx=11), card_art(card)) if wins else card_art(card)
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
        place = (x + 66 * side, y - 80) if near else (x - 24 * _inward(x) + 36 * side, y - 42)
        _card(
            scene,
            f"hole{scene.view.button}.{seat}.{n}",
            card,
            place,
            1.1 if near else 0.62,
            best,
            table.centre,
            f"held by {scene.names[seat]}",
            angle=10 * side,
            exit=table.centre,
            effect="flip" if turned else "",
        )


def _inward(x: float) -> int:
    return -1 if x > MIDDLE else 1


def _bet_place(table: CardTable, seat: int) -> Point:
    x, y = table.spot(seat)
    return (x + 116, y - 78) if seat == table.scene.anchor else (x + 46 * _inward(x), y - 50)


def _bet(table: CardTable, seat: int) -> None:
    scene = table.scene
    if bet := scene.view.betting.bets[seat]:
        x, y = table.centre
        scene.add(
            f"bet{seat}",
            group(chips(bet, number=False), scale=0.7) + group(pill(str(bet), size=16), y=17),
            *_bet_place(table, seat),
            origin=table.spot(seat),
            exit=(x, y + 84),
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
        scene.add(f"remark{seat}", pill(kind, CREAM, INK, 16), x - 166, y - 72, label=kind)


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
    x, y = table.centre
    pots = view.betting.pots()
    for n, (amount, seats) in enumerate(pots):
        row, column = divmod(n, 3)
        across = min(len(pots) - 3 * row, 3)
        px = x + (column - (across - 1) / 2) * 106
        py = y + 64 + row * 46
        name = f"Side {amount}" if n else f"Pot {amount}"
        if len(pots) > 1:
            art = pill(name) + group(_rivals(tuple(sorted(seats))), y=23)
        else:
            art = group(
                () if view.paid else chips(amount, number=False), group(pill(name), y=24), y=24
            )
        among = ", ".join(scene.names[seat] for seat in seats)
        scene.add(f"pot{n}", art, px, py, label=f"{name}, for {among}" if among else name)
        for seat, won in awards[n] if n < len(awards) and scene.now("won") else ():
            send_chips(scene, f"paid{n}.{seat}", won, (px, py), table.spot(seat))


@lru_cache(maxsize=256)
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
    place = (x - 130, y) if seat == scene.anchor else (x + 66 * _inward(x), y + 18)
    disc = circle(0, 0, 14, PAPER, stroke=INK, stroke_width=2) + text("D", size=17, bold=True)
    scene.add("button", disc, *place, label=f"{scene.names[seat]} has the button")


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


@lru_cache(maxsize=4)
def _table(height: float, board: float) -> Art:
    def oval(inset: float, fill: str, **style: Any) -> Art:
        size = WIDTH - 2 * inset, height - 2 * inset - 20
        return rect(inset, inset + 14, *size, fill, rx=230 - inset, **style)

    places = (
        group(slot(), x=MIDDLE + n * BOARD_GAP, y=board, scale=BOARD_SCALE) for n in range(-2, 3)
    )
    return group(
        rect(0, 0, WIDTH, height, ROOM, rx=22),
        oval(14, DARK_WOOD, stroke=WOOD, stroke_width=3),
        oval(34, CLOTH, stroke=NAVY, stroke_width=5),
        oval(104, PAPER, fill_opacity=0.05, stroke=GOLD, stroke_opacity=0.4, stroke_width=2),
        places,
    )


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
