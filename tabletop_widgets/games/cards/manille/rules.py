"""Manille: the ten is the best card, and the points are in the high ones."""

from typing import Any

from tabletop_widgets.engine import Chance, Draw, option
from tabletop_widgets.engine.cards import ACE, JACK, KING, QUEEN, SUIT_NAMES, Card
from tabletop_widgets.games.families.tricks.rules import TURN_UP, State, TrickGame, showing
from tabletop_widgets.i18n import tr

POINTS = {10: 5, ACE: 4, KING: 3, QUEEN: 2, JACK: 1}


def worth(card: Card) -> int:
    return POINTS.get(card.rank, 0)


class Manille(TrickGame):
    id = "manille"
    title = "Manille"
    other_names = tr("Malilla")
    booklet_title = "Манілла"
    summary = "The ten beats the ace. Catch the high cards in your tricks."
    minutes = 8
    players = 4
    player_counts = (2, 4)

    ranks = "TAKQJ987"

    target = option(32, "Points that end the game", range(1, 1001))
    cards = option(8, "Cards dealt to each player", range(1, 9))

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return ((0, 2), (1, 3)) if self.players == 4 else ((0,), (1,))

    def dealt(self, state: State) -> State:
        return state._replace(phase=TURN_UP)

    def chance(self, state: State) -> Chance:
        # Hands are kept sorted, so which of the dealer's cards came last is a draw of its own.
        return Draw(state.hands[state.dealer]) if state.phase == TURN_UP else super().chance(state)

    def resolve(self, state: State, outcome: Any) -> State:
        if state.phase != TURN_UP:
            return super().resolve(state, outcome)
        told = {"who": state.dealer, "card": outcome, "suit": SUIT_NAMES[outcome.suit]}
        self.say("{who} shows the last card, {card}: {suit} are trumps.", **told)
        return self.lead(showing(state, state.dealer, [outcome])._replace(trumps=outcome.suit))

    def points(self, state: State) -> list[int]:
        """What each side has won in this deal."""
        points = [0, 0]
        for _, cards, winner in state.taken:
            points[winner % 2] += sum(map(worth, cards))
        return points

    def scored(self, state: State) -> State:
        points = self.points(state)
        if points[0] == points[1]:
            self.say("The deal is level, at {points} each.", points=points[0], verdict=True)
        else:
            winners = self.teams[points.index(max(points))]
            told = {"who": winners, "most": max(points), "least": min(points)}
            self.say("The deal goes to {who}, by {most} to {least}.", verdict=True, **told)
        return self.added(state, points)

    def is_over(self, state: State) -> bool:
        return max(state.scores) >= self.target and state.scores[0] != state.scores[1]
