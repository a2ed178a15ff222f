"""The table of a trick game. It draws the state of a `TrickGame`.

The top left corner is the game's plaque, the top right one holds the last trick, and the middle
is the game's own until the first lead.
"""

from collections.abc import Callable, Mapping, Sequence
from math import cos, pi, sin
from typing import Any

from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.engine.cards import SUIT_NAMES, SUITS, Card
from tabletop_widgets.i18n import capitalised, counted, joined, tr
from tabletop_widgets.scene import NOTHING, WIDTH, Art, Point, Scene
from tabletop_widgets.scene.art.cards import medallion
from tabletop_widgets.scene.art.pieces import send_chips
from tabletop_widgets.scene.layouts.card_table import CardTable, dealer_button
from tabletop_widgets.scene.layouts.scores import deal_name, note_totals, show_scores
from tabletop_widgets.scene.layouts.seating import MIDDLE, at_the_sides, inward

from .art import (
    CENTRE,
    HEIGHT,
    Cloth,
    backdrop,
    ladder,
    last_trick_art,
    plaque_art,
    played,
    team_sign,
    verdict_art,
)

PLAQUE: Point = 116, 74
TEAMS = tr("Sun"), tr("Moon")
_SIDES = ((), (270,), (345, 225), (394, 297, 200))  # the heights of the seats along one side
# By the number of players: how far the cards of a trick lie from the centre, and their scale.
_RINGS = {2: (0, 57, 1), 3: (94, 60, 1), 4: (86, 59, 1), 5: (90, 86, 0.88), 6: (96, 94, 0.82)}
_CROWDED = 116, 108, 0.74


class TrickTable(CardTable):
    def __init__(self, scene: Scene, cloth: Cloth, names_deals: bool = False) -> None:
        """If it `names_deals`, the sheet heads each with the rules' note, and not its number."""
        super().__init__(scene, HEIGHT, spots=at_the_sides(scene.game.players, HEIGHT, _SIDES))
        scene.backdrop = backdrop(cloth)
        self.centre, self.names_deals = CENTRE, names_deals
        self.view, self.game = scene.view, scene.game
        self.choosing = self.view.phase == "choose"
        was_dealt = any(self.view.hands) or bool(self.view.taken)
        self.finished = was_dealt and self.view.phase in ("deal", "done")
        self.has_teams = len(self.game.teams) < self.game.players

    def beside(self, seat: int) -> Point:
        """Next to a nameplate, for chips."""
        x, y = self.spot(seat)
        if x != MIDDLE:
            return x + 90 * inward(x), y - 10
        return (x - 186, y) if seat == self.scene.anchor else (x + 86, y - 10)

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
        scene.go = tr("Deal")
        if view.phase == "play":
            self.offer_cards()
            scene.prompt = tr("play a card") if view.trick else tr("lead a card")
            scene.dwell = 2 if view.taken and not view.trick else 1
        elif self.finished:
            scene.prompt, scene.dwell = tr("the deal is over"), 4

    def plaque(self, title: str, words: str, footer: str = "", emblem: Art = NOTHING) -> None:
        art = plaque_art(title, words, footer, emblem)
        self.scene.add("plaque", art, *PLAQUE, label=joined((title, words, footer), ". "))

    def trumps(self, with_card: bool = True) -> None:
        """The plaque of a game with trumps: their suit, their order, and any card that set them."""
        suit, turned = self.view.trumps, with_card and self.view.turned
        ranks = ladder(self.game.trump_ranks or self.game.ranks)
        emblem = NOTHING if turned else medallion(suit)
        self.plaque(capitalised(SUIT_NAMES[suit]), tr("are trumps"), ranks, emblem)
        if turned:
            self.card(turned, PLAQUE[0] - 60, PLAQUE[1] - 14, scale=0.6, origin=self.centre)

    def turned_card(self, y: float | None = None) -> None:
        """The stock in the middle, and the card that was turned from it."""
        x, y = MIDDLE, self.centre[1] if y is None else y
        self.stock(len(self.view.stock), x - 48, y)
        if self.view.turned:
            self.card(self.view.turned, x + 46, y, scale=1.15, angle=5, origin=(x - 48, y))

    def stacks(self, pool: Point | None = None) -> None:
        """Each seat's chips, and those that events say `paid` from `payer` to `payee`.

        None for either stands for the `pool`.
        """
        for seat, count in enumerate(self.view.scores):
            self.purse(seat, count, *self.beside(seat))
        for index, event in enumerate(self.scene.now("paid")):
            start, end = (
                (pool or self.centre) if seat is None else self.beside(seat)
                for seat in (event["payer"], event["payee"])
            )
            send_chips(self.scene, f"paid{index}", event["paid"], start, end)

    def _seats(self) -> range:
        return range(self.game.players)

    def _hands(self) -> list[Sequence[Any]]:
        """Cards that were shown lie face up until the first trick ends."""
        view, hides = self.view, self.view.taken and not self.scene.is_open
        return [
            hand + ((HIDDEN,) * len(shown) if hides and seat != self.scene.seat else shown)
            for seat, (hand, shown) in enumerate(zip(view.hands, view.shown))
        ]

    def _note(self, seat: int, unit: str) -> str:
        view = self.view
        if self.finished and view.taken:
            gain = _gains(self.game, view)[-1][seat]
            change = tr("+{amount}" if gain > 0 else "−{amount}", amount=counted(abs(gain), unit))
            return change if gain else tr("no change")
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
            angle = 2 * pi * (seat - scene.anchor) / self.game.players
            label = tr("{card}, from {name}", card=card, name=scene.names[seat])
            scene.add(
                str(card),
                played(card, seat, index == best),
                cx - rx * sin(angle),
                cy + ry * cos(angle),
                scale=scale,
                origin=self.spot(seat),
                exit=None if winner is None else self.spot(winner),
                label=joined([label, tr("the best card")], ", ") if index == best else label,
            )
        if winner is not None:
            crowded, name = self.game.players not in _RINGS, scene.names[winner]
            words = tr("{name} takes it" if crowded else "{name} takes the trick", name=name)
            self.caption("taker", words, cx, cy if crowded else 406, 170 if crowded else 320)

    def _last_trick(self) -> None:
        scene, view = self.scene, self.view
        earlier = view.taken if view.trick else view.taken[:-1]
        x, y = WIDTH - PLAQUE[0], PLAQUE[1]
        if earlier:
            seats, cards, winner = earlier[-1]
            told = joined((joined([scene.names[s], card]) for s, card in zip(seats, cards)), ", ")
            name = scene.names[winner]
            label = tr("The last trick went to {name}: {cards}", name=name, cards=told)
            scene.add("last", last_trick_art(seats, cards, winner), x, y, label=label)

    def _marks(self) -> None:
        """Teams and the dealer. The near seat's stand beside its plate, clear of its hand."""
        scene = self.scene
        drop = 25 if scene.is_open else -25  # they must not cover a card's face
        for seat, name in enumerate(scene.names):
            (x, y), is_near = self.spot(seat), seat == scene.anchor
            if self.has_teams:
                place = (x - 128, y) if is_near else (x + 56, y + drop)
                label = tr("{name} is in team {team}", name=name, team=TEAMS[seat % 2])
                scene.add(f"team{seat}", team_sign(seat % 2), *place, label=label)
            if seat == self.view.dealer and not scene.result:
                place = (x - 128 - 32 * self.has_teams, y) if is_near else (x - 56, y + drop)
                label = tr("{name} is the dealer", name=name)
                scene.add("dealer", dealer_button(), *place, label=label)

    def _sheet(self, unit: str) -> None:
        scene, view, names = self.scene, self.view, self.game.note_names
        deals = [
            (capitalised(names[row.note]) if self.names_deals else f"#{number}", gains)
            for number, (row, gains) in enumerate(zip(view.sheet, _gains(self.game, view)), 1)
        ]
        title = deal_name(len(deals), None, view.phase in ("deal", "done"))
        show_scores(scene, title, view.scores, deals, unit, TEAMS if self.has_teams else ())
        if self.has_teams:
            scene.notes = {s: joined([TEAMS[s % 2], view.scores[s]], ": ") for s in self._seats()}
        else:
            note_totals(scene, view.scores, unit)

    def _verdict(self) -> None:
        """What the rules said of a finished deal, in events with a field `verdict`."""
        scene = self.scene
        said = [e for step in scene.past[:1] for e in step if "verdict" in e.fields]
        if self.finished and (lines := [event.text(scene.names) for event in said][-4:]):
            scene.add("verdict", verdict_art(lines), MIDDLE, 478, label=joined(lines), effect="pop")


def _gains(game: Any, view: Any) -> list[list[int]]:
    """What each finished deal brought each seat."""
    totals = [(game.chips,) * game.players, *(row.scores for row in view.sheet)]
    return [[b - a for a, b in zip(*pair)] for pair in zip(totals, totals[1:])]


def _order(game: Any, trumps: str) -> Callable[[Card], tuple[int, int]]:
    """Suits in alternate colours with trumps on the right, and each rising to the right."""
    first = SUITS.index(trumps) + 1 if trumps else 0
    strength = game.strengths[trumps]
    return lambda card: ((SUITS.index(card.suit) - first) % len(SUITS), strength[card])
