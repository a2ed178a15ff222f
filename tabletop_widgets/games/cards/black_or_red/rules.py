"""Black or Red: guess the colour of each card in the pack."""

from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, Chance, Draw, Game, Result, option
from tabletop_widgets.engine.cards import PACK_52
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.hands import Hand, less
from tabletop_widgets.parts.seats import add

BLACK, RED = "black", "red"
# From the aces down, so that a smaller pack is a slice of each.
BLACKS = sorted((card for card in PACK_52 if not card.red), key=lambda card: -card.rank)
REDS = sorted((card for card in PACK_52 if card.red), key=lambda card: -card.rank)


class State(NamedTuple):
    stock: Hand  # nothing is hidden: anyone who has watched knows which cards are left
    seat: int  # the guesser
    guess: str  # the colour that was named, until the card is turned
    won: tuple[int, ...]  # each seat's score


def stock_of(blacks: int, reds: int) -> Hand:
    return tuple(sorted(BLACKS[:blacks] + REDS[:reds]))


def reds_in(stock: Hand) -> int:
    return sum([card.red for card in stock])


class BlackOrRed(Game[State, str]):
    id = "black_or_red"
    title = "Black or Red"
    booklet_title = "Чорне або червоне"
    summary = "Guess the colour of the next card. Can counting beat luck?"
    minutes = 3
    players = 2
    player_counts = (2,)
    tally = "won"

    swap = option(False, "Play a second pack, with the roles exchanged")
    cards = option(52, "Cards in the pack, half of each colour", range(2, 53, 2))

    def prepare(self) -> None:
        self.pack: Hand = stock_of(self.cards // 2, self.cards // 2)

    def start(self) -> State:
        return State(self.pack, 0, "", (0, 0))

    def turn(self, state: State) -> int:
        return CHANCE if state.guess else state.seat if state.stock else OVER

    def moves(self, state: State) -> tuple[str, ...]:
        return BLACK, RED

    def apply(self, state: State, move: str) -> State:
        self.say(
            "{who} says red." if move == RED else "{who} says black.", who=state.seat, guess=move
        )
        return State(state.stock, state.seat, move, state.won)

    def chance(self, state: State) -> Chance:
        return Draw(state.stock)

    def resolve(self, state: State, outcome: Any) -> State:
        stock, seat = less(state.stock, outcome), state.seat
        is_right = outcome.red == (state.guess == RED)
        keeper = seat if is_right else 1 - seat
        self.say("It is {card}. {who} keeps it.", card=outcome, who=keeper, right=is_right)
        if not stock and self.swap and seat == 0:
            stock, seat = self.pack, 1
            self.say("Now {who} guesses a new pack.", who=seat)
        return State(stock, seat, "", add(state.won, keeper, 1))

    def simplest(self, state: State) -> State:
        """Only the number of cards of each colour matters."""
        reds = reds_in(state.stock)
        return State(stock_of(len(state.stock) - reds, reds), *state[1:])

    def result(self, state: State) -> Result:
        return Result.highest(state.won)

    def why_not(self, view: State, text: str) -> str | None:
        return tr("Guess the colour of the next card.")
