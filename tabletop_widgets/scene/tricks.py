"""The table of a trick game. It draws the state of `parts.tricks`.

The top left corner is the game's plaque, the top right one holds the last trick, and the middle
is the game's own until the first lead.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from math import cos, pi, sin
from typing import Any, NamedTuple

from ..engine import HIDDEN, counted
from ..engine.cards import SUITS, Card
from .card_table import MIDDLE, CardTable
from .cards import card_art, card_label, suit_sign
from .palette import CREAM, GOLD, INK, NAVY, PAPER
from .pieces import badge, chips, felt, ground, pill, send_chips
from .scores import deal_name, note_totals, show_scores
from .stage import WIDTH, Scene
from .svg import NOTHING, Art, Point, box, circle, group, path, rect, star, text

HEIGHT = 600
PLAQUE: Point = 116, 74
PANEL = 188, 104  # the size of the plaque, and of the last trick
TEAMS = "Sun", "Moon"
_SIDES = ((), (270,), (345, 225), (394, 297, 200))  # the heights of the seats along one side
# By the number of players: how far the cards of a trick lie from the centre, and their scale.
_RINGS = {2: (0, 57, 1), 3: (94, 60, 1), 4: (86, 59, 1), 5: (90, 86, 0.88), 6: (96, 94, 0.82)}
_CROWDED = 116, 108, 0.74


class Cloth(NamedTuple):
    colour: str
    edge: str
    motif: Callable[[], Art]  # about 100 across, in one colour, which it takes from its group


class TrickTable(CardTable):
    def __init__(self, scene: Scene, cloth: Cloth) -> None:
        super().__init__(scene, HEIGHT)
        scene.backdrop = _backdrop(cloth)
        self.centre = MIDDLE, 256
        self.view, self.game = scene.view, scene.game
        self.choosing = self.view.phase == "choose"
        was_dealt = any(self.view.hands) or bool(self.view.taken)
        self.finished = was_dealt and self.view.phase in ("deal", "done")
        self.has_teams = len(self.game.teams) < self.game.players

    def spot(self, seat: int) -> Point:
        return _spots(self.game.players)[self._place(seat)]

    def beside(self, seat: int) -> Point:
        """Next to a nameplate, for chips."""
        x, y = self.spot(seat)
        if x != MIDDLE:
            return x + (90 if x < MIDDLE else -90), y - 10
        return (x - 140, y - 8) if seat == self.scene.anchor else (x + 86, y - 10)

    def lay_out(self, unit: str = "point", notes: Mapping[int, str] | None = None) -> None:
        """All that trick games share. Scores are counted in `unit`s; `notes` go on nameplates."""
        scene, view = self.scene, self.view
        self._last_trick()
        if not self.finished:
            self.hands(self._hands(), _order(self.game, view.trumps))
        self._trick()
        self.seats({seat: self._note(seat, unit) for seat in self._seats()} | dict(notes or {}))
        self._marks()
        self._sheet(unit)
        self._verdict()
        scene.go = "Deal"
        if view.phase == "play":
            self.offer_cards()
            scene.prompt = "play a card" if view.trick else "lead a card"
            scene.dwell = 2 if view.taken and not view.trick else 1
        elif self.finished:
            scene.prompt, scene.dwell = "the deal is over", 4

    def plaque(self, title: str, words: str, footer: str = "", emblem: Art = NOTHING) -> None:
        art = _plaque(title, words, footer, emblem)
        self.scene.add(
            "plaque", art, *PLAQUE, label=". ".join(filter(None, (title, words, footer)))
        )

    def trumps(self, with_card: bool = True) -> None:
        """The plaque of a game with trumps: their suit, their order, and any card that set them."""
        suit, turned = self.view.trumps, with_card and self.view.turned
        ranks = ladder(self.game.trump_ranks or self.game.ranks)
        self.plaque(suit.capitalize(), "are trumps", ranks, NOTHING if turned else medallion(suit))
        if turned:
            self.card(turned, PLAQUE[0] - 60, PLAQUE[1] - 14, scale=0.6, origin=self.centre)

    def turned_card(self, y: float | None = None) -> None:
        """The stock in the middle, and the card that was turned from it."""
        x, y = MIDDLE, self.centre[1] if y is None else y
        self.stock(len(self.view.stock), x - 48, y)
        if self.view.turned:
            self.card(self.view.turned, x + 46, y, scale=1.15, angle=5, origin=(x - 48, y))

    def tag(self, seat: int, words: str, fill: str = CREAM, ink: str = INK) -> None:
        """A few more words by a nameplate, where up to five play."""
        x, y = self.spot(seat)
        x, y = (x + 196, y + 4) if seat == self.scene.anchor else (x, y + 37)
        label = f"{self.scene.names[seat]}: {words}"
        self.scene.add(f"tag{seat}", pill(words, fill, ink, 16), x, y, label=label)

    def stacks(self, pool: Point | None = None) -> None:
        """Each seat's chips, and those that events say `paid` from `payer` to `payee`.

        None for either stands for the `pool`.
        """
        for seat, count in enumerate(self.view.scores):
            label = f"{self.scene.names[seat]} has {counted(count, 'chip')}"
            self.scene.add(f"chips{seat}", chips(count), *self.beside(seat), label=label)
        for index, event in enumerate(self.scene.now("paid")):
            start, end = (
                (pool or self.centre) if seat is None else self.beside(seat)
                for seat in (event["payer"], event["payee"])
            )
            send_chips(self.scene, f"paid{index}", event["paid"], start, end)

    def _seats(self) -> range:
        return range(self.game.players)

    def _place(self, seat: int) -> int:
        return (seat - self.scene.anchor) % self.game.players

    def _hands(self) -> list[Sequence[Any]]:
        """Cards that were shown lie face up until the first trick ends."""
        view = self.view
        return [
            hand + ((HIDDEN,) * len(shown) if view.taken and seat != self.scene.seat else shown)
            for seat, (hand, shown) in enumerate(zip(view.hands, view.shown))
        ]

    def _note(self, seat: int, unit: str) -> str:
        view = self.view
        if self.finished and view.taken:
            gain = _gains(self.game, view)[-1][seat]
            return ("+" if gain > 0 else "−") + counted(abs(gain), unit) if gain else "no change"
        if view.order:
            return counted(sum(trick.winner == seat for trick in view.taken), "trick")
        return counted(view.scores[seat], unit)

    def _trick(self) -> None:
        """The trick in play; or the one just taken, which the next lead sweeps to its winner."""
        scene, view = self.scene, self.view
        if view.trick:
            seats, cards, winner = view.order, view.trick, None
        elif view.taken:
            seats, cards, winner = view.taken[-1]
        else:
            return
        best = self.game.best(cards, view.trumps)
        (cx, cy), (rx, ry, scale) = self.centre, _RINGS.get(self.game.players, _CROWDED)
        for index, (seat, card) in enumerate(zip(seats, cards)):
            angle = 2 * pi * self._place(seat) / self.game.players
            holds = ", the best card" if index == best else ""
            scene.add(
                str(card),
                _played(card, seat, index == best),
                cx - rx * sin(angle),
                cy + ry * cos(angle),
                scale=scale,
                origin=self.spot(seat),
                exit=None if winner is None else self.spot(winner),
                label=f"{card_label(card)}, from {scene.names[seat]}{holds}",
            )
        if winner is not None:
            crowded = self.game.players not in _RINGS
            words = f"{scene.names[winner]} takes {'it' if crowded else 'the trick'}"
            self.caption("taker", words, cx, cy if crowded else 406, 170 if crowded else 320)

    def _last_trick(self) -> None:
        scene, view = self.scene, self.view
        earlier = view.taken if view.trick else view.taken[:-1]
        x, y = WIDTH - PLAQUE[0], PLAQUE[1]
        if earlier:
            seats, cards, winner = earlier[-1]
            told = ", ".join(f"{scene.names[s]} {card_label(c)}" for s, c in zip(seats, cards))
            label = f"The last trick went to {scene.names[winner]}: {told}"
            scene.add("last", _looked_back(seats, cards, winner), x, y, label=label)

    def _marks(self) -> None:
        scene, view = self.scene, self.view
        for seat in self._seats():
            (x, y), half = self.spot(seat), 110 if seat == scene.anchor else 68
            if self.has_teams:
                label = f"{scene.names[seat]} is in team {TEAMS[seat % 2]}"
                scene.add(f"team{seat}", team_sign(seat % 2), x + half - 6, y - 24, label=label)
            if seat == view.dealer and not scene.result:
                label = f"{scene.names[seat]} is the dealer"
                scene.add("dealer", _dealer_button(), x - half + 8, y - 25, label=label)

    def _sheet(self, unit: str) -> None:
        scene, view = self.scene, self.view
        deals = [
            (row.note.capitalize() or f"#{number}", gains)
            for number, (row, gains) in enumerate(zip(view.sheet, _gains(self.game, view)), 1)
        ]
        title = deal_name(len(deals), None, view.phase in ("deal", "done"))
        show_scores(scene, title, view.scores, deals, unit, TEAMS if self.has_teams else ())
        if self.has_teams:
            scene.notes = {s: f"{TEAMS[s % 2]}: {view.scores[s]}" for s in self._seats()}
        else:
            note_totals(scene, view.scores, unit)

    def _verdict(self) -> None:
        """What the rules said of a finished deal, in events with a field `verdict`."""
        scene = self.scene
        said = [e for step in scene.past[:1] for e in step if "verdict" in e.fields]
        if self.finished and (lines := [event.text(scene.names) for event in said][-4:]):
            top = -12 * (len(lines) - 1)
            art = box(580, 24 * len(lines) + 18, CREAM, rx=12, stroke=GOLD, stroke_width=3) + group(
                text(line, 0, top + 24 * n, 18, bold=True, fit=560) for n, line in enumerate(lines)
            )
            scene.add("verdict", art, MIDDLE, 478, label=" ".join(lines), effect="pop")


def ladder(ranks: str) -> str:
    """Ranks from high to low, as the cards show them."""
    return " ".join(ranks[:8]).replace("T", "10")


@cache
def medallion(suit: str) -> Art:
    return circle(0, 0, 26, PAPER, stroke=GOLD, stroke_width=4) + group(suit_sign(suit), scale=1.6)


@cache
def team_sign(team: int) -> Art:
    if team == 0:
        sun = star(12, GOLD, points=10, inner=0.62) + circle(0, 0, 5.5, PAPER)
        return circle(0, 0, 14, "#b4500a", stroke=PAPER, stroke_width=1.5) + sun
    moon = path("M3-9A9 9 0 1 0 9 4A7.5 7.5 0 0 1 3-9Z", CREAM)
    return circle(0, 0, 14, NAVY, stroke=PAPER, stroke_width=1.5) + moon


def panel(width: float = PANEL[0], height: float = PANEL[1]) -> Art:
    return box(width, height, INK, rx=12, fill_opacity=0.42, stroke=GOLD, stroke_opacity=0.55)


def fan_picture(cloth: Cloth, cards: Sequence[Card], extra: Art = NOTHING) -> Art:
    """A lobby picture: the game's motif above its telling cards."""
    fan = (
        group(group(card_art(card), y=-120), angle=17 * (n - (len(cards) - 1) / 2))
        for n, card in enumerate(cards)
    )
    return group(
        ground(cloth.colour),
        group(cloth.motif(), x=80, y=24, scale=0.4, fill=GOLD),
        group(fan, x=80, y=150, scale=0.6),
        extra,
    )


def _gains(game: Any, view: Any) -> list[list[int]]:
    """What each finished deal brought each seat."""
    totals = [(game.chips,) * game.players, *(row.scores for row in view.sheet)]
    return [[b - a for a, b in zip(*pair)] for pair in zip(totals, totals[1:])]


def _order(game: Any, trumps: str) -> Callable[[Card], tuple[int, int]]:
    """Suits in alternate colours with trumps on the right, and each rising to the right."""
    first = SUITS.index(trumps) + 1 if trumps else 0
    strength = game.strengths[trumps]
    return lambda card: ((SUITS.index(card.suit) - first) % len(SUITS), strength[card])


@cache
def _spots(players: int) -> list[Point]:
    """The near seat, up the left side, the far seat if the number is even, and down the right."""
    heights = _SIDES[(players - 1) // 2]
    return [
        (MIDDLE, HEIGHT - 38),
        *((84, y) for y in heights),
        *([(MIDDLE, 84)] if players % 2 == 0 else []),
        *((WIDTH - 84, y) for y in reversed(heights)),
    ]


@cache
def _backdrop(cloth: Cloth) -> Art:
    motif = cloth.motif()
    dots = {"stroke_width": 4, "stroke_dasharray": "0.1 11.9", "stroke_linecap": "round"}
    ring = group(
        circle(0, 0, 136, cloth.edge, opacity=0.55),
        circle(0, 0, 136, "none", stroke=GOLD, stroke_opacity=0.35, stroke_width=2),
        circle(0, 0, 126, "none", stroke=GOLD, stroke_opacity=0.35, **dots),
        group(motif, scale=1.8, fill=GOLD, opacity=0.16),
        x=MIDDLE,
        y=256,
    )
    return group(
        felt(HEIGHT, cloth.colour, cloth.edge),
        rect(17, 17, WIDTH - 34, HEIGHT - 34, "none", rx=10, stroke=GOLD, stroke_opacity=0.25),
        ring,
        (group(motif, x=x, y=560, scale=0.36, fill=GOLD, opacity=0.4) for x in (46, WIDTH - 46)),
    )


@lru_cache(maxsize=256)
def _plaque(title: str, words: str, footer: str, emblem: Art) -> Art:
    return group(
        panel(),
        group(emblem, x=-60, y=-14),
        text(title, 30, -26, 21, GOLD, bold=True, fit=116),
        text(words, 30, -1, 17, PAPER, fit=116),
        text(footer, 0, 35, 17, CREAM, fit=176),
    )


@lru_cache(maxsize=1024)
def _played(card: Card, seat: int, holds: bool) -> Art:
    """A card in a trick, with who played it. The best one has a halo and a star."""
    halo = box(82, 112, GOLD, rx=11) if holds else NOTHING
    crown = group(star(14, GOLD, stroke=INK, stroke_width=1.5), x=33, y=-48) if holds else NOTHING
    return group(halo, card_art(card), crown, group(badge(seat, 11), x=-25, y=40))


@lru_cache(maxsize=64)
def _looked_back(seats: tuple[int, ...], cards: tuple[Card, ...], winner: int) -> Art:
    gap, scale = min(43, 136 / (len(cards) - 1)), 0.56
    return group(
        panel(),
        text("Last trick", 0, -38, 16, CREAM),
        (
            group(
                _played(card, seat, seat == winner),
                x=gap * (index - (len(cards) - 1) / 2),
                y=7 if seat == winner else 16,
                scale=scale,
            )
            for index, (seat, card) in enumerate(zip(seats, cards))
        ),
    )


@cache
def _dealer_button() -> Art:
    return circle(0, 0, 12, PAPER, stroke=INK, stroke_width=1.5) + text("D", size=16, bold=True)
