"""Texas Hold'em: no-limit poker, with two cards of your own and five that all share."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tabletop_widgets.engine import (
    ANYONE,
    CHANCE,
    OVER,
    Chance,
    Draw,
    Game,
    Private,
    Result,
    Secret,
    SetupError,
    option,
    without,
)
from tabletop_widgets.engine.cards import PACK_52
from tabletop_widgets.engine.moves import find_move
from tabletop_widgets.engine.options import Option, OptionName
from tabletop_widgets.i18n import joined, tr, tr_as
from tabletop_widgets.parts.betting import CALL, CHECK, FOLD, RAISE, Betting, Seats, Wagers, shared
from tabletop_widgets.parts.hands import Hand, Hands
from tabletop_widgets.parts.poker import strength
from tabletop_widgets.parts.seats import put, round_from

Awards = list[list[tuple[int, int]]]  # for each pot, the seats that take it, and their chips
CHIPS = range(1, 100_000_001)
STREETS = {3: tr("flop"), 4: tr_as("fourth card", "turn"), 5: tr("river")}


def _amounts(value: Any) -> tuple[int, ...]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise ValueError
    return tuple(Option(0, "", CHIPS).accept("", amount) for amount in value)


def _stacks(value: Any) -> int | tuple[int, ...]:
    with suppress(ValueError):
        return _amounts(value) if isinstance(value, Iterable) else _amounts([value])[0]
    raise ValueError(
        tr("give a whole number from 1 to {n}, or a list with one for each seat.", n=CHIPS[-1])
    )


def _blinds(value: Any) -> tuple[int, int]:
    with suppress(ValueError):
        small, big = _amounts(value)
        if small <= big:
            return small, big
    raise ValueError(
        tr("give the small blind and then the big, from 1 to {n}, as in (1, 2).", n=CHIPS[-1])
    )


class State(NamedTuple):
    """A hand that has been paid stays on the table until the next is dealt."""

    betting: Betting
    holes: Hands  # each seat's two cards
    board: Hand  # the shared cards
    stock: Hand
    button: int  # the dealer's seat
    played: int  # hands
    dealing: Seats  # those still to get their cards
    shown: bool  # the betting is over, and the live hands are face up
    paid: bool  # the pot has been paid out


def _is_shown(state: State, seat: int | None, owner: int) -> bool:
    return state.shown and owner in state.betting.live


class TexasHoldem(Game[State, Any]):
    id = "texas_holdem"
    title = "Texas Hold'em"
    other_names = tr("Poker")
    booklet_title = "Покер: Техаський холдем"
    summary = "Two cards of your own and five to share: bet, bluff and take the pot."
    minutes = 40
    presets = {"short": {"hands": 10}}
    players = 4
    player_counts = range(2, 11)
    pack = PACK_52
    hidden = {"holes": Private(unless=_is_shown), "stock": Secret()}

    stacks: Any = option(200, "Chips to start with: one number, or one for each seat", _stacks)
    blinds = option((1, 2), "The small blind and the big blind", _blinds, examples=[(25, 50)])
    double_every = option(10, "Hands after which the blinds double; 0 for never", range(1001))
    hands: int | None = option(None, "Hands after which the richest wins", range(1, 10_001))
    ante = option(0, "The ante that everyone pays for each hand", range(CHIPS.stop), examples=[3])

    def prepare(self) -> None:
        if not isinstance(self.stacks, int) and len(self.stacks) != self.players:
            fields = {"option": OptionName("stacks"), "n": len(self.stacks), "seats": self.players}
            clash = tr("{option} has {n:number}, for {seats:player}.", **fields)
            raise SetupError(joined([clash, tr("Give one number, or one for each seat.")]))
        self.nothing = (0,) * self.players
        # By then a blind is more than all the chips.
        self.most_doublings = max(20, sum(self.start().betting.stacks).bit_length())

    def start(self) -> State:
        stacks = (self.stacks,) * self.players if isinstance(self.stacks, int) else self.stacks
        betting, holes = Betting(stacks, self.nothing, self.nothing, ()), ((),) * self.players
        # The button moves on to the last seat as the first hand begins.
        return State(betting, holes, (), PACK_52, self.players - 2, 0, (), False, True)

    def turn(self, state: State) -> int:
        if state.paid:
            alone = state.betting.stacks.count(0) == self.players - 1
            return OVER if alone or state.played == self.hands else CHANCE
        waiting = state.betting.waiting
        return waiting[0] if waiting else CHANCE

    def doublings(self, played: int) -> int:
        return min(played // self.double_every, self.most_doublings) if self.double_every else 0

    def blinds_of(self, played: int) -> tuple[int, int]:
        """The blinds once so many hands have been played."""
        doublings = self.doublings(played)
        return self.blinds[0] << doublings, self.blinds[1] << doublings

    def moves(self, state: State) -> Wagers:
        return state.betting.wagers(self.blinds_of(state.played)[1])

    def parse(self, state: State, text: str) -> Any:
        if text in (moves := self.moves(state)):
            return moves[moves.index(text)]
        return find_move(moves.examples, text, lambda words: self.why_not(state, words))

    def apply(self, state: State, move: Any) -> State:
        betting = state.betting.after(move)
        if self.telling:
            self.tell_move(state.betting, move, betting)
        _, holes, board, stock, button, played, _, _, _ = state
        return self.go_on(State(betting, holes, board, stock, button, played, (), False, False))

    def chance(self, state: State) -> Chance:
        if state.paid:
            return Draw(PACK_52, 2)
        return Draw(state.stock, 2 if state.dealing else 1 if state.board else 3)

    def thrower(self, state: State) -> int | None:
        return ANYONE if state.paid and state.played else None

    def resolve(self, state: State, outcome: Hand) -> State:
        if state.paid:
            state = self.new_hand(state)
        betting, holes, board, stock, button, played, dealing, shown, _ = state
        if dealing:
            seat, dealing = dealing[0], dealing[1:]
            self.say("{who} is dealt {cards}.", only=seat, who=seat, cards=outcome)
            holes = put(holes, seat, outcome)
        else:
            board += outcome
            self.say("The {street} is {cards}.", street=STREETS[len(board)], cards=outcome)
        if not dealing:
            betting = betting.opened(0 if board else 1 if len(betting.live) == 2 else 2)
        stock = without(stock, outcome)
        state = State(betting, holes, board, stock, button, played, dealing, shown, False)
        return state if dealing else self.go_on(state)

    def new_hand(self, state: State) -> State:
        stacks, played = state.betting.stacks, state.played
        button, *others = [seat for seat in round_from(state.button, self.players) if stacks[seat]]
        live = (*others, button)
        small, big = self.blinds_of(played)
        self.say("Hand {hand}: {who} has the button.", hand=played + 1, who=button)
        if played and (small, big) != self.blinds_of(played - 1):
            self.say("The blinds go up to {small} and {big}.", small=small, big=big)
        betting = Betting(stacks, self.nothing, self.nothing, live)
        if self.ante:
            self.say(
                "Everyone pays an ante of {n}.", n=(ante := self.ante << self.doublings(played))
            )
            betting = betting.anted(ante)
        # Between two players, the button posts the small blind.
        for seat, blind in zip(live[::-1] if len(live) == 2 else live, (small, big)):
            betting = betting.posted(seat, blind)
            self.say("{who} posts a blind of {n}.", who=seat, n=betting.bets[seat])
        holes = ((),) * self.players
        return State(betting, holes, (), PACK_52, button, played, tuple(sorted(live)), False, False)

    def go_on(self, state: State) -> State:
        """If the street's betting is done, wait for the next card or pay the hand."""
        if state.betting.waiting:
            return state
        _, holes, board, stock, button, played, _, was_shown, _ = state
        betting = state.betting.gathered()
        for seat in range(self.players) if self.telling else ():
            if (back := betting.stacks[seat] - state.betting.stacks[seat]) > 0:
                self.say("{who} takes back {n:chip} that nobody called.", who=seat, n=back)
        live = betting.live
        can_bet = len([seat for seat in live if betting.stacks[seat]]) > 1
        shown = len(live) > 1 and (len(board) == 5 or not can_bet)
        for seat in live if shown and not was_shown and self.telling else ():
            self.say("{who} shows {shown}.", who=seat, shown=holes[seat])
        state = State(betting, holes, board, stock, button, played, (), shown, False)
        return self.pay(state) if len(live) == 1 or len(board) == 5 else state

    def awards(self, state: State) -> Awards:
        betting = state.betting
        if not state.shown:
            return [shared(sum(betting.paid), betting.live)]
        ranks = {seat: strength(state.holes[seat] + state.board) for seat in betting.live}
        awards = []
        for pot, seats in betting.pots():
            best = max([ranks[seat] for seat in seats])
            awards.append(shared(pot, [seat for seat in seats if ranks[seat] == best]))
        return awards

    def pay(self, state: State) -> State:
        stacks, awards = list(state.betting.stacks), self.awards(state)
        for award in awards:
            for seat, chips in award:
                stacks[seat] += chips
        if self.telling:
            self.tell_awards(state, awards, stacks)
        betting = state.betting._replace(stacks=tuple(stacks))
        return state._replace(betting=betting, played=state.played + 1, paid=True)

    def simplest(self, state: State) -> State:
        if not state.paid:
            return state
        betting = Betting(state.betting.stacks, self.nothing, self.nothing, ())
        return self.start()._replace(betting=betting, button=state.button, played=state.played)

    def result(self, state: State) -> Result:
        return Result.highest(state.betting.stacks)

    def tell_move(self, before: Betting, move: Any, after: Betting) -> None:
        seat = before.waiting[0]
        cost, left = before.stacks[seat] - after.stacks[seat], after.stacks[seat]
        say = partial(self.say, who=seat, cost=cost, n=after.bets[seat], move=move)
        if move in (FOLD, CHECK):
            say("{who} folds." if move == FOLD else "{who} checks.")
        elif move == CALL:
            say("{who} calls {cost}." if left else "{who} calls {cost}, and is all in.")
        elif any(before.bets):
            say("{who} raises to {n}." if left else "{who} raises to {n}, and is all in.")
        else:
            say("{who} bets {n}." if left else "{who} bets {n}, and is all in.")

    def tell_awards(self, state: State, awards: Awards, stacks: list[int]) -> None:
        for number, award in enumerate(awards):
            for seat, chips in award:
                say = partial(self.say, who=seat, won=chips)
                rank = strength(state.holes[seat] + state.board).name
                if not state.shown:
                    say("{who} wins {won:chip}, since all the others have folded.")
                elif number:
                    say("{who} wins {won:chip} from a side pot with {rank}.", rank=rank)
                else:
                    say("{who} wins {won:chip} with {rank}.", rank=rank)
        for seat in state.betting.live:
            if not stacks[seat]:
                self.say("{who} is out of chips.", who=seat)
        had = map(int.__add__, state.betting.stacks, state.betting.paid)
        gains = tuple(map(int.__sub__, stacks, had))
        self.say("Hand {number} is over.", number=state.played + 1, gains=gains)

    def why_not(self, view: State, text: str) -> str | None:
        betting, verb = view.betting, text.split()[0]
        seat, owed = betting.waiting[0], betting.owed
        if verb in (FOLD, CALL) and not owed:
            return tr("There is no bet to answer, so you can check for nothing.")
        if verb == CHECK and owed:
            return tr("You cannot check: it costs {n} to stay in.", n=owed)
        if verb not in (RAISE, "bet"):
            return None
        if totals := self.moves(view).totals:
            ends = {"low": totals[0], "high": totals[-1]}
            return tr(
                "A bet reads 'raise' and your total for this street: {low} to {high}.", **ends
            )
        if owed == betting.stacks[seat]:
            return tr("You have no chips to raise with.")
        if owed < betting.raised:
            return tr("An all-in of less than a full raise does not let you raise again.")
        return tr("Nobody has the chips to call a raise.")
