"""Trick games: the deal, the duties of play, who takes a trick, and the run of deals.

A game gives its `ranks` and `duties`, what comes between the deal and the first lead (`dealt`,
`turned_up`, `choices`, `choose`), and its scoring (`took`, `scored`, `is_over`).
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    HIDDEN,
    OVER,
    Chance,
    Deal,
    Draw,
    Game,
    Private,
    Result,
    Secret,
)
from tabletop_widgets.engine.cards import PACK_32, RANK_LETTERS, SUIT_NAMES, SUITS, Card, find_card
from tabletop_widgets.engine.stocks import drawn
from tabletop_widgets.engine.visibility import unseen
from tabletop_widgets.i18n import Message, tr
from tabletop_widgets.parts.hands import Hand, Hands, give, less, take, undealt
from tabletop_widgets.parts.seats import put, round_from

# The phases. DRAW is for whatever else a game leaves to chance.
DEAL, TURN_UP, DRAW, CHOOSE, PLAY, DONE = "deal", "turn up", "draw", "choose", "play", "done"
TRUMPING = 100  # added to a trump's strength, so that it beats every plain card
Scores = tuple[int, ...]


class Trick(NamedTuple):
    seats: tuple[int, ...]
    cards: Hand
    winner: int


class Row(NamedTuple):
    """A finished deal on the score sheet."""

    note: str
    scores: Scores  # the totals after it


class State(NamedTuple):
    hands: Hands
    trick: Hand  # the cards played to this trick so far
    seat: int
    order: tuple[int, ...]  # the seats that play to this trick, the leader first
    taken: tuple[Trick, ...]  # this deal's tricks; they stay on show until the next deal
    phase: str
    shown: Hands  # the rest of each hand: the cards that everyone has seen
    discards: Hands  # the cards that each seat has thrown away
    stock: Hand
    turned: Card | None  # face up beside the stock
    trumps: str  # the suit of trumps, if any
    dealer: int  # the seat that dealt
    scores: Scores  # partners each hold their team's
    sheet: tuple[Row, ...]  # a row for each finished deal
    terms: Any  # what is the game's own, such as the contract


def hand_of(state: State, seat: int) -> tuple[Card, ...]:
    return state.hands[seat] + state.shown[seat]


def tricks_of(state: State, seat: int) -> int:
    return [trick.winner for trick in state.taken].count(seat)


def cards_won(state: State, seat: int) -> list[Card]:
    return [card for trick in state.taken if trick.winner == seat for card in trick.cards]


def plays(state: State) -> Iterator[tuple[int, Card]]:
    """Who has played which card in this deal."""
    for trick in state.taken:
        yield from zip(trick.seats, trick.cards)
    yield from zip(state.order, state.trick)


def parted_with(state: State, seat: int, card: Card) -> State:
    if card in state.shown[seat]:
        return state._replace(shown=take(state.shown, seat, [card]))
    return state._replace(hands=take(state.hands, seat, [card]))


def showing(state: State, seat: int, cards: Sequence[Card]) -> State:
    """The seat lets everyone see these cards, and keeps them."""
    hands, shown = take(state.hands, seat, cards), give(state.shown, seat, cards)
    return state._replace(hands=hands, shown=shown)


def picked_up(state: State, seat: int) -> State:
    """The seat takes the turned card into its hand."""
    return state._replace(shown=give(state.shown, seat, [state.turned]), turned=None)


class Duty(NamedTuple):
    """`cards` picks those that meet the duty. A player who holds none is free of it."""

    cards: Callable[["TrickGame", Sequence[Card], Hand, str], Sequence[Card]]
    lesson: Message  # may name the {led} suit, the {trumps} and the {best} card so far


def _following(game: "TrickGame", cards: Sequence[Card], trick: Hand, trumps: str) -> list[Card]:
    led = trick[0].suit
    return [card for card in cards if card.suit == led]


def _trumping(game: "TrickGame", cards: Sequence[Card], trick: Hand, trumps: str) -> list[Card]:
    return [card for card in cards if card.suit == trumps]


def beating(game: "TrickGame", cards: Sequence[Card], trick: Hand, trumps: str) -> list[Card]:
    power = game.powers[trumps][trick[0].suit]
    best = max([power[card] for card in trick])
    return [card for card in cards if power[card] > best]


def _overtrumping(game: "TrickGame", cards: Sequence[Card], trick: Hand, trumps: str) -> list[Card]:
    higher = beating(game, _trumping(game, cards, trick, trumps), trick, trumps)
    return higher and [card for card in cards if card.suit != trumps or card in higher]


FOLLOW = Duty(_following, tr("You must follow {led}."))
TRUMP = Duty(_trumping, tr("You have no {led}, so you must play a trump: {trumps}."))
BEAT = Duty(beating, tr("You must beat {best} when you can."))
OVERTRUMP = Duty(_overtrumping, tr("Your trump must beat {best} when it can."))


class TrickGame(Game[State, Any]):
    pack: Sequence[Card] = PACK_32
    hidden = {"hands": Private(), "discards": Private(), "stock": Secret()}

    ranks: ClassVar[str] = "AKQJT98765432"  # from high to low
    trump_ranks: ClassVar[str] = ""  # where trumps rank otherwise
    duties: Sequence[Duty] = (FOLLOW,)  # each narrows what those before it allow
    direction: ClassVar[int] = 1  # to the left
    cards = 8  # dealt to each
    chips = 0  # each seat's score at the start
    first_terms: ClassVar[Any] = None
    note_names: ClassVar[Mapping[str, str]] = SUIT_NAMES  # how the sheet shows each `note`

    def prepare(self) -> None:
        self.strengths, self.powers = _rankings(self.ranks, self.trump_ranks or self.ranks)

    # What a game fills in.

    def dealt(self, state: State) -> State:
        """What follows the deal. The seat after the dealer is to move."""
        return self.lead(state)

    def turned_up(self, state: State) -> State:
        """What follows the TURN_UP phase."""
        return self.lead(state)

    def choices(self, state: State) -> Sequence[Any]:
        """The moves of the CHOOSE phase."""
        raise NotImplementedError

    def choose(self, state: State, move: Any) -> State:
        raise NotImplementedError

    def why_not_choose(self, view: State, text: str) -> str | None:
        return None

    def took(self, state: State, trick: Trick) -> State:
        """Settle what a trick pays at once."""
        return state

    def deal_is_over(self, state: State) -> bool:
        return not hand_of(state, state.seat)

    def scored(self, state: State) -> State:
        """Settle what a deal pays at its end."""
        return state

    def note(self, state: State) -> str:
        """A word for the deal on the score sheet."""
        return state.trumps

    def is_over(self, state: State) -> bool:
        """Asked after each deal."""
        raise NotImplementedError

    # The run of deals.

    def start(self) -> State:
        nothing: Hands = ((),) * self.players
        return State(
            hands=nothing,
            trick=(),
            seat=0,
            order=(),
            taken=(),
            phase=DEAL,
            shown=nothing,
            discards=nothing,
            stock=tuple(self.pack),
            turned=None,
            trumps="",
            dealer=-self.direction % self.players,  # so that seat 0 is the first to act
            scores=(self.chips,) * self.players,
            sheet=(),
            terms=self.first_terms,
        )

    def turn(self, state: State) -> int:
        phase = state.phase
        return state.seat if phase in (PLAY, CHOOSE) else OVER if phase == DONE else CHANCE

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.phase == DEAL and len(state.stock) < len(self.pack) else None

    def chance(self, state: State) -> Chance:
        if state.phase == DEAL:
            return Deal(self.pack, [self.cards] * self.players)
        return Draw(state.stock)

    def resolve(self, state: State, outcome: Any) -> State:
        if state.phase == TURN_UP:
            self.say("{who} turns up {card}.", who=state.dealer, card=outcome, kind="turn-up")
            stock = less(state.stock, outcome)
            return self.turned_up(state._replace(stock=stock, turned=outcome, trumps=outcome.suit))
        self.say("{who} deals {count:card} each.", who=state.dealer, count=self.cards)
        return self.dealt(
            self.start()._replace(
                hands=outcome,
                stock=undealt(tuple(self.pack), outcome),
                seat=self.after(state.dealer),
                dealer=state.dealer,
                scores=state.scores,
                sheet=state.sheet,
                terms=state.terms,
            )
        )

    def after(self, seat: int) -> int:
        return (seat + self.direction) % self.players

    def lead(self, state: State, out: Sequence[int] = ()) -> State:
        """Begin play, from the dealer on, without the seats that are `out`."""
        seats = round_from(state.dealer, self.players, self.direction)
        order = tuple([seat for seat in seats if seat not in out])
        return state._replace(phase=PLAY, order=order, seat=order[0])

    def next_dealer(self, state: State) -> State:
        return state._replace(phase=DEAL, dealer=self.after(state.dealer))

    def end_deal(self, state: State) -> State:
        state = self.scored(state)
        state = state._replace(sheet=(*state.sheet, Row(self.note(state), state.scores)))
        return state._replace(phase=DONE) if self.is_over(state) else self.next_dealer(state)

    def added(self, state: State, points: Sequence[int]) -> State:
        """Add each team's points to its score. Partners sit opposite."""
        for team, amount in zip(self.teams, points) if self.telling else ():
            if amount and self.low_score_wins:
                self.say("{points:penalty point} for {who}.", who=team, points=amount)
            elif amount:
                self.say("{points:point} for {who}.", who=team, points=amount)
        scores = [score + points[seat % len(points)] for seat, score in enumerate(state.scores)]
        return state._replace(scores=tuple(scores))

    def result(self, state: State) -> Result:
        return (Result.lowest if self.low_score_wins else Result.highest)(state.scores)

    # The play of the cards.

    def moves(self, state: State) -> Sequence[Any]:
        if state.phase != PLAY:
            return self.choices(state)
        return self.allowed(hand_of(state, state.seat), state.trick, state.trumps)

    def allowed(self, cards: Sequence[Card], trick: Hand, trumps: str) -> Sequence[Card]:
        if trick:
            for duty in self.duties:
                cards = duty.cards(self, cards, trick, trumps) or cards
        return cards

    def best(self, trick: Hand, trumps: str) -> int:
        """The place in the trick of the card that holds it."""
        power = self.powers[trumps][trick[0].suit]
        powers = [power[card] for card in trick]
        return powers.index(max(powers))

    def apply(self, state: State, move: Any) -> State:
        if state.phase != PLAY:
            return self.choose(state, move)
        hands, trick, seat, order, taken = state[:5]
        if self.telling:
            self.tell_play(state, move)
        if move in hands[seat]:
            hands = put(hands, seat, less(hands[seat], move))
        else:
            state = parted_with(state, seat, move)
        trick += (move,)
        if len(trick) < len(order):
            return State._make((hands, trick, order[len(trick)]) + state[3:])
        place = self.best(trick, state.trumps)
        won = Trick(order, trick, order[place])
        self.say(
            "{who} takes the trick with {card}.", who=won.winner, card=trick[place], kind="trick"
        )
        order = order[place:] + order[:place]
        state = State._make((hands, (), won.winner, order, (*taken, won)) + state[5:])
        state = self.took(state, won)
        return self.end_deal(state) if self.deal_is_over(state) else state

    def tell_play(self, state: State, card: Card) -> None:
        trick = state.trick
        if not trick:
            self.say("{who} leads {played}.", who=state.seat, played=card)
        elif card.suit == state.trumps != trick[0].suit:
            self.say("{who} trumps with {played}.", who=state.seat, played=card)
        else:
            self.say("{who} plays {played}.", who=state.seat, played=card)

    def why_not(self, view: State, text: str) -> str | None:
        if view.phase == CHOOSE:
            return self.why_not_choose(view, text)
        if view.phase != PLAY:
            return tr("This deal is over.")
        if (card := find_card(text)) is None:
            return None
        cards: Sequence[Card] = hand_of(view, view.seat)
        if card not in cards:
            return tr("You do not hold that card.")
        trick, trumps = view.trick, view.trumps
        for duty in self.duties if trick else ():
            cards = duty.cards(self, cards, trick, trumps) or cards
            if card not in cards:
                suits = {"led": SUIT_NAMES[trick[0].suit], "trumps": SUIT_NAMES.get(trumps)}
                return Message(duty.lesson.template, best=trick[self.best(trick, trumps)], **suits)
        return None

    def imagine(self, view: State, rng: Random) -> State:
        """Nobody is given a card that the duties would have made them play."""
        places = (*view.hands, *view.discards, view.stock)
        room = [place.count(HIDDEN) for place in places]
        homes = _homes(self, view)
        for _ in range(100):
            if (found := _share_out(homes, room, rng)) is not None:
                full = tuple([tuple(sorted(new)) or old for new, old in zip(found, places)])
                hands, discards = full[: self.players], full[self.players : -1]
                return view._replace(hands=hands, discards=discards, stock=full[-1])
        return super().imagine(view, rng)  # a position that was set up, and not reached by play


Homes = list[tuple[Card, list[int]]]
Ranking = dict[Card, int]


@lru_cache(maxsize=8)  # a search determinizes one view many times
def _homes(game: TrickGame, view: State) -> Homes:
    """Each unseen card, with the hands, discards and stock in which it could lie."""
    places = (*view.hands, *view.discards, view.stock)
    open_places = [index for index, place in enumerate(places) if HIDDEN in place]
    homes = {card: list(open_places) for card in unseen(game.hidden, game.pack, view)}
    for seats, trick, _ in (*view.taken, Trick(view.order, view.trick, 0)):
        for place in range(1, len(trick)):
            seat, played, before = seats[place], trick[place], trick[:place]
            for card, home in homes.items():
                if seat in home and played not in game.allowed((played, card), before, view.trumps):
                    home.remove(seat)
    return list(homes.items())


def _share_out(homes: Homes, room: list[int], rng: Random) -> list[list[Card]] | None:
    """Deal the cards with the fewest homes first. None at a dead end."""
    found: list[list[Card]] = [[] for _ in room]
    room = list(room)
    for card, home in sorted(drawn(homes, len(homes), rng), key=lambda pair: len(pair[1])):
        slots = [place for place in home for _ in range(room[place])]
        if not slots:
            return None
        place = slots[int(rng.random() * len(slots))]
        found[place].append(card)
        room[place] -= 1
    return found


@lru_cache(maxsize=16)
def _rankings(plain: str, trump: str) -> tuple[dict[str, Ranking], dict[str, dict[str, Ranking]]]:
    """Each card's strength, by trumps; and its power in a trick, by trumps and the suit led."""
    pack = [find_card(letter + suit[0]) for suit in SUITS for letter in plain]

    def strength(card: Card, trumps: str) -> int:
        letter = RANK_LETTERS[card.rank]
        if card.suit == trumps:
            return TRUMPING + len(trump) - trump.index(letter)
        return len(plain) - plain.index(letter)

    strengths = {trumps: {card: strength(card, trumps) for card in pack} for trumps in ("", *SUITS)}
    powers = {
        trumps: {
            led: {card: n if card.suit in (led, trumps) else 0 for card, n in ranking.items()}
            for led in SUITS
        }
        for trumps, ranking in strengths.items()
    }
    return strengths, powers
