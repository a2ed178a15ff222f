from collections import Counter
from typing import Any

from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import joined, numeral, tr
from tabletop_widgets.scene import (
    WIDTH,
    Art,
    Point,
    Scene,
    cached,
    ellipse,
    group,
    path,
    rect,
    stroke,
    text,
)
from tabletop_widgets.scene.art.cards import CARD, back, card_art, card_label
from tabletop_widgets.scene.art.pieces import chips, ground, nameplate, pill, send_chips
from tabletop_widgets.scene.layouts.scores import (
    deal_name,
    note_totals,
    recent_deals,
    show_scores,
    signed,
)
from tabletop_widgets.scene.layouts.seating import MIDDLE
from tabletop_widgets.scene.palette import CREAM, DARK_WOOD, FELT, GOLD, INK, PAPER, RED, WOOD

from .rules import (
    BEST,
    BETTING,
    DEALER,
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    INSURING,
    PLAYING,
    SPLIT,
    STAND,
    SURRENDER,
    Blackjack,
    Cards,
    Hand,
    State,
    hard_total,
    is_blackjack,
    total,
)

SHOE, TRAY, DEALER_Y = (556, 88), (92, 84), 88
VIA_SHOE: dict[str, Any] = {"origin": SHOE, "exit": SHOE}
ROW = 238  # the height of a row of seats, where there are two
MOVES = {  # each button's label, and the move's name, which starts with the same word
    HIT: (tr("Hit"), tr("Hit for another card")),
    STAND: (tr("Stand"), tr("Stand with these cards")),
    DOUBLE: (tr("Double"), tr("Double your bet")),
    SPLIT: (tr("Split"), tr("Split your cards into two hands")),
    SURRENDER: (tr("Surrender"), tr("Surrender half your bet")),
    DECLINE: (tr("Decline"), tr("Decline the insurance")),
}


def draw(scene: Scene) -> None:
    game: Blackjack = scene.game
    view: State = scene.view
    scene.height = 530 if game.players <= 4 else 716
    scene.backdrop = _table(scene.height, game.blackjack_pays, game.dealer_stands)
    note_totals(scene, view.chips, "chip")
    why = tr("Wait for your turn.") if not scene.moves else game.why_not(view, HIT)
    scene.add("shoe", _shoe(), *SHOE, size=(92, 112), label=tr("the shoe: take a card"), why=why)
    _dealer(scene)
    copies: Counter[int] = Counter()
    for seat, (x, y, width) in enumerate(_places(game.players)):
        name, note = scene.names[seat], scene.notes[seat]
        plate = nameplate(seat, name, note, seat == scene.actor, min(width - 8, 210))
        scene.add(f"seat{seat}", plate, x, y, label=joined([name, note], ", "))
        own = [(at, hand) for at, hand in enumerate(view.hands) if hand.seat == seat]
        if not own:
            scene.add(f"ring{seat}.0", _ring(), x, y - 64)
        each = min(width / max(len(own), 1), 260)
        for n, (at, hand) in enumerate(own):
            middle = x + (n - (len(own) - 1) / 2) * each
            _cards(scene, hand, at, (middle, y), each, copies)
            _stake(scene, hand, f"{seat}.{n}", (middle, y - 66), (x, y))
    title = deal_name(view.played, game.rounds, view.paid, "Round")
    show_scores(scene, title, view.chips, recent_deals(scene), "chip")
    _ask(scene)
    scene.dwell = 3 if view.paid else 0.5 if view.phase == BETTING or scene.actor is None else 1
    if view.phase == DEALER:
        scene.dwell = 1.2


def _ask(scene: Scene) -> None:
    view: State = scene.view
    scene.go = tr("Deal")
    if not scene.moves or view.turn < 0:
        return
    if view.phase == BETTING:
        bets = (event.fields for step in scene.past for event in step if "bet" in event.fields)
        last = next((bet["bet"] for bet in bets if bet["who"] == view.turn), 10)
        amounts = range(scene.game.min_bet, scene.moves[-1][1] + 1, 2)
        scene.number(tr("Bet {}"), "bet", amounts, last)
        scene.prompt = tr("place your bet")
        return
    hand = view.hands[view.at]
    if view.phase == INSURING:
        scene.offer(INSURE, label=tr("Insure for {n}", n=hand.bet // 2))
        scene.offer(DECLINE, label=MOVES[DECLINE][0])
        scene.prompt = tr("the dealer shows an ace. Insure, or decline")
        return
    scene.offer(HIT, "shoe", label=MOVES[HIT][0])
    for move in scene.moves:
        scene.offer(move, label=MOVES[move][0])
    scene.prompt = tr("you have {points}. Hit for a card, or stand", points=_points(hand.cards))


@cached
def _places(players: int) -> list[tuple[float, float, float]]:
    """Each seat's nameplate and width, from left to right, in one row or two."""
    rows = [players] if players <= 4 else [(players + 1) // 2, players // 2]
    width = 600 / rows[0]
    bottom = 486 if len(rows) == 1 else 436
    return [
        (MIDDLE + (n - (count - 1) / 2) * width, bottom + row * ROW, width)
        for row, count in enumerate(rows)
        for n in range(count)
    ]


def _points(held: Cards) -> str:
    hard, best = hard_total(held), total(held)
    return tr("{hard} or {soft}", hard=hard, soft=best) if hard != best < BEST else str(best)


def _dealer(scene: Scene) -> None:
    view: State = scene.view
    held = view.dealer + ((view.hole,) if view.hole else ())
    gap = min(78, 230 / max(len(held) - 1, 1))
    for n, card in enumerate(held):
        x = MIDDLE + 10 + (n - (len(held) - 1) / 2) * gap
        label = tr("the dealer has {card}", card=card_label(card))
        effect = "flip" if n == 1 and scene.now("hole") else ""
        scene.add(f"dealer{n}", card_art(card), x, DEALER_Y, label=label, effect=effect, **VIA_SHOE)
    points = total(view.dealer)
    words = tr("Dealer: {n}", n=points) if held else tr("Dealer")
    if is_blackjack(view.dealer):
        words = tr("Dealer: blackjack")
    elif points > BEST:
        words = tr("Dealer: {n}, bust", n=points)
    tag = pill(words, RED if points > BEST else INK, size=19)
    scene.add("dealer", tag, MIDDLE + 10, DEALER_Y + (66 if held else 0), label=words)


def _cards(
    scene: Scene, hand: Hand, at: int, place: Point, width: float, copies: Counter[int]
) -> None:
    view: State = scene.view
    (x, y), count, name = place, len(hand.cards), scene.names[hand.seat]
    scale = 1.25 if width > 200 else 0.84 if width >= 140 else 0.68
    scale = scale if scene.game.players <= 4 else min(scale, 0.8)
    steps = max(count - 1, 1)
    across = min(44 * scale, (width - 12 - CARD[0] * scale) / steps)
    # Where there is no room to spread them, each card shows its rank above the next.
    down = min(26 * scale, 52 / steps) if across < 21 * scale else 0
    for n, card in enumerate(hand.cards):
        copies[card] += 1
        left = x + (n - (count - 1) / 2) * across
        top = y - 124 - CARD[1] * scale / 2 - (count - 1 - n) * down
        key, label = f"{card}.{copies[card]}", tr("{name} has {card}", name=name, card=card)
        scene.add(key, card_art(card), left, top, scale=scale, label=label, **VIA_SHOE)
    if not count:
        return
    active = view.phase in (PLAYING, INSURING) and at == view.at
    points = total(hand.cards)
    words = _points(hand.cards) if active and width > 90 else str(points)
    if hand.blackjack:
        words = tr("Blackjack")
    elif hand.choice == SURRENDER:
        words = tr("Gave up")
    elif points > BEST:
        words = tr("{n}, bust", n=points) if width > 90 else tr("Bust")
    colours = (GOLD, INK) if active else (RED, PAPER) if points > BEST else (INK, PAPER)
    scene.add(f"total{at}", pill(words, *colours), x, y - 118, label=words)


def _stake(scene: Scene, hand: Hand, key: str, place: Point, owner: Point) -> None:
    view: State = scene.view
    x, y = place
    scene.add(f"ring{key}", _ring(), x, y + 2)
    if not view.paid:
        label = tr("a bet of {n}", n=hand.bet)
        scene.add(f"bet{key}", chips(hand.bet), x, y, origin=owner, label=label)
        if hand.insurance and not hand.split:
            label = tr("insurance of {n}", n=hand.insurance)
            scene.add(f"cover{key}", chips(hand.insurance), x + 52, y, origin=owner, label=label)
        return
    gain = scene.game.gain(hand, view.dealer)
    if gain and scene.now("gains"):
        send_chips(scene, f"paid{key}", abs(gain), *((TRAY, owner) if gain > 0 else (place, TRAY)))
    words = signed(gain) if gain else tr("Tie")
    tag = pill(words, *((GOLD, INK) if gain > 0 else (RED, PAPER) if gain else (CREAM, INK)), 20)
    scene.add(f"gain{key}", tag, x, y + 2, label=words, effect="pop" if scene.now("gains") else "")


@cached
def _ring() -> Art:
    return ellipse(0, 0, 32, 19, INK, fill_opacity=0.15, stroke=GOLD, stroke_width=2)


@cached
def _shoe() -> Art:
    return group(
        rect(-46, -58, 92, 112, DARK_WOOD, rx=10, stroke=INK),
        (group(back(), y=-2 + 4 * n, scale=0.94) for n in range(3)),
        path("M-46-48q0-10 10-10h72q10 0 10 10v30H18q-18-16-36 0H-46Z", WOOD, stroke=INK),
    )


@cached
def _table(height: float, pays: float, stands: int) -> Art:
    tray = (group(chips(n, number=False), x=40 * i - 40) for i, n in enumerate((800, 95, 24)))
    rules = tr(
        "Blackjack pays {odds} to 1  ·  Dealer stands on {n}", odds=numeral(f"{pays:g}"), n=stands
    )
    return group(
        rect(0, 0, WIDTH, height, DARK_WOOD, rx=22),
        rect(3, 3, WIDTH - 6, height - 6, WOOD, rx=20, opacity=0.45),
        path(f"M10 10H630V{height - 70}q0 60-70 60H80q-70 0-70-60Z", FELT, stroke=INK),
        path("M10 10H630V150Q320 200 10 150Z", INK, opacity=0.18),
        stroke("M10 150Q320 200 630 150", GOLD, 2.5, opacity=0.8),
        text(rules, MIDDLE, 194, 18, GOLD, bold=True, fit=560),
        stroke("M10 196Q320 246 630 196", GOLD, 2.5, opacity=0.8) if height < 600 else (),
        rect(TRAY[0] - 66, TRAY[1] - 42, 132, 74, DARK_WOOD, rx=10, stroke=WOOD, stroke_width=3),
        group(tray, x=TRAY[0], y=TRAY[1] + 8),
    )


def describe(scene: Scene, move: Any) -> str | None:
    return MOVES[move][1] if move in MOVES else None


def picture(game: Blackjack) -> Art:
    ace, king = map(card_art, cards("As Kh"))
    return group(
        ground(FELT),
        stroke("M0 88Q80 128 160 88", GOLD, 2),
        group(ace, x=48, y=54, angle=-12, scale=0.72),
        group(king, x=82, y=56, angle=10, scale=0.72),
        group(chips(45, number=False), x=134, y=84),
        group(pill("21", GOLD, INK), x=132, y=30),
    )
