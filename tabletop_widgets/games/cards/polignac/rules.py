"""Polignac: avoid tricks and jacks, and most of all the jack of spades."""

from tabletop_widgets.engine import option, without
from tabletop_widgets.engine.cards import JACK, PACK_32, Card, card, cards
from tabletop_widgets.games.families.tricks.rules import State, TrickGame
from tabletop_widgets.i18n import tr

POLIGNAC: Card = card("Js")
SEVENS = cards("7c 7s 7d 7h")  # in the order in which they are taken out


class Polignac(TrickGame):
    id = "polignac"
    title = "Polignac"
    other_names = tr("Four Jacks, Knaves")
    booklet_title = "Поліньяк"
    summary = "Slip the jacks into your rivals' tricks, and take none yourself."
    minutes = 15
    presets = {"short": {"target": 10}}
    players = 4
    player_counts = range(3, 9)
    low_score_wins = True

    ranks = "KQJAT987"
    direction = -1

    target = option(20, "Penalty points that end the game", range(1, 201))
    trick_penalty = option(1, "Penalty for a trick", range(11))
    jack_penalty = option(1, "Penalty for a jack", range(11))
    polignac_penalty = option(2, "Penalty for the jack of spades", range(1, 21))

    def prepare(self) -> None:
        super().prepare()
        self.cards, spare = divmod(len(PACK_32), self.players)
        self.pack = without(PACK_32, SEVENS[:spare])

    def cost(self, card: Card) -> int:
        if card.rank != JACK:
            return 0
        return self.polignac_penalty if card == POLIGNAC else self.jack_penalty

    def penalties(self, state: State) -> list[int]:
        """Each seat's, in this deal so far."""
        points = [0] * self.players
        for _, played, winner in state.taken:
            points[winner] += self.trick_penalty + sum(map(self.cost, played))
        return points

    def scored(self, state: State) -> State:
        caught = next(trick.winner for trick in state.taken if POLIGNAC in trick.cards)
        self.say("{who} was caught with Polignac, the jack of spades.", who=caught, verdict=True)
        state = self.added(state, self.penalties(state))
        if self.is_over(state):
            worst = max(state.scores)
            losers = tuple(seat for seat, score in enumerate(state.scores) if score == worst)
            self.say("{who} lost, with {points:point}.", who=losers, points=worst, verdict=True)
        return state

    def is_over(self, state: State) -> bool:
        return max(state.scores) >= self.target
