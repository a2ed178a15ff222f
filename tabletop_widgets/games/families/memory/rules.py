"""Memory games: cards lie face down in numbered places, and are turned to find those alike."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Chance, Game, Result, Secret, Shuffle
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hands, give

READY = "ready"


class State(NamedTuple):
    layout: tuple[Any, ...]  # None where a card has been taken
    up: tuple[int, ...]  # the places that show, from 0; a miss shows until the next card is turned
    won: Hands  # the cards that each seat has taken
    seat: int
    turns: int  # those played, where the rules count them
    studying: bool  # every card shows, until each seat has said that it is ready


def _shows(state: State, seat: int | None, index: int) -> bool:
    return state.studying or index in state.up


class Memo(Game[State, Any]):
    """A move is the number of a place, from 1, in reading order."""

    hidden = {"layout": Secret(unless=_shows, ordered=True)}

    alike: str  # what the cards of a set share: "role" or "family"
    size: int  # the cards in a set
    set_names: Mapping[str, str]  # by what its cards share
    again = False  # does a set earn another turn?
    study = False
    turns: int | None = None  # the most that are played

    def prepare(self) -> None:
        self.low_score_wins = self.players == 1

    def kind(self, card: Any) -> str:
        return str(getattr(card, self.alike))

    def start(self) -> State:
        return State((), (), ((),) * self.players, 0, 0, False)

    def turn(self, state: State) -> int:
        if not state.layout:
            return CHANCE
        return state.seat if any(state.layout) and state.turns != self.turns else OVER

    def chance(self, state: State) -> Chance:
        return Shuffle(self.pack)

    def resolve(self, state: State, outcome: Any) -> State:
        if self.study:
            self.say("Study the cards well.", fades="The cards are laid out.", shown=outcome)
        else:
            self.say("{count:card} are laid face down.", count=len(outcome))
        return state._replace(layout=outcome, studying=self.study)

    def begun(self, state: State) -> tuple[int, ...]:
        """The places turned so far in this turn: none, if those that show are a miss."""
        up, layout = state.up, state.layout
        return up if up and self.kind(layout[up[0]]) == self.kind(layout[up[-1]]) else ()

    def moves(self, state: State) -> list[Any]:
        if state.studying:
            return [READY]
        begun = self.begun(state)
        return [i + 1 for i, card in enumerate(state.layout) if card and i not in begun]

    def apply(self, state: State, move: Any) -> State:
        layout, _, won, seat, turns, studying = state
        following = (seat + 1) % self.players
        if studying:
            self.say("{who} is ready." if following else "The cards go face down.", who=seat)
            return state._replace(seat=following, studying=following > 0)
        up, card = (*self.begun(state), move - 1), layout[move - 1]
        self.say(
            "{who} turns up {card}.",
            fades="{who} turns a card.",
            reveals=True,
            who=seat,
            card=card,
            place=move,
        )
        matches = self.kind(card) == self.kind(layout[up[0]])
        if matches and len(up) < self.size:
            return State(layout, up, won, seat, turns, False)
        turns += self.players == 1 or self.turns is not None
        if not matches:
            self.say("No match.", missed=True)
            return State(layout, up, won, following, turns, False)
        cards = tuple([layout[i] for i in up])
        found = self.set_names[self.kind(card)]
        self.say("{who} keeps {found}.", who=seat, found=found, kept=cards, places=up)
        layout = tuple([None if i in up else card for i, card in enumerate(layout)])
        won = give(won, seat, cards)
        return State(layout, (), won, seat if self.again else following, turns, False)

    def score(self, cards: Sequence[Any]) -> int:
        return len(cards)

    def result(self, state: State) -> Result:
        if self.players == 1:
            return Result(() if any(state.layout) else (0,), (state.turns,))
        return Result.highest([self.score(cards) for cards in state.won])

    def why_not(self, view: State, text: str) -> str | None:
        if view.studying:
            return tr("Study the cards first, and say when you are ready.")
        if not text.isdecimal() or not 1 <= int(text) <= len(view.layout):
            return tr("Name a place from 1 to {last}.", last=len(view.layout))
        if view.layout[int(text) - 1] is None:
            return tr("That card has been taken.")
        return tr("That card is up already. Turn another.")
