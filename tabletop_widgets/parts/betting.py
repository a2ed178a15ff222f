"""No-limit betting: who acts, what they may do, and how the pots are made up and shared."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from tabletop_widgets.engine import Move
from tabletop_widgets.engine.moves import ManyMoves, words_of

from .chips import Chips
from .seats import add

FOLD, CHECK, CALL, RAISE = "fold", "check", "call", "raise"
Seats = tuple[int, ...]


def read_wager(text: str) -> Any:
    """The move that a text names, whether or not it is legal."""
    words = words_of(text)
    if len(words) == 2 and words[1].isdecimal() and len(words[1]) < 10:
        return Move(words[0], int(words[1]))
    return " ".join(words)


class Wagers(ManyMoves):
    """A few words, then `raise n` for each total in a range. Raises are made when asked for."""

    __slots__ = ("totals", "words")

    def __init__(self, words: tuple[str, ...], totals: range) -> None:
        self.words, self.totals = words, totals

    def __len__(self) -> int:
        return len(self.words) + len(self.totals)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[n] for n in place]
        words = len(self.words)
        return self.words[place] if place < words else Move(RAISE, self.totals[place - words])

    @property
    def examples(self) -> list[Any]:
        return [
            *self.words,
            *(Move(RAISE, n) for n in sorted({*self.totals[:1], *self.totals[-1:]})),
        ]

    def __iter__(self) -> Iterator[Any]:
        return chain(self.words, (Move(RAISE, total) for total in self.totals))

    def __contains__(self, move: Any) -> bool:
        if isinstance(move, str):
            move = read_wager(move)
        if isinstance(move, tuple):
            return len(move) == 2 and move[0] == RAISE and move[1] in self.totals
        return move in self.words

    def index(self, move: Any, start: int = 0, stop: int | None = None) -> int:
        if (move := read_wager(move) if isinstance(move, str) else move) not in self:
            raise ValueError(f"{move!r} is not a legal move")
        is_raise = isinstance(move, tuple)
        place = len(self.words) + self.totals.index(move[1]) if is_raise else self.words.index(move)
        if place not in range(len(self))[start:stop]:
            raise ValueError(f"{move!r} is not in that part of the moves")
        return place

    def __repr__(self) -> str:
        return f"Wagers({self.words}, {self.totals})"


class Betting(NamedTuple):
    """The chips in one hand of poker."""

    stacks: Chips  # not yet staked
    bets: Chips  # staked on this street
    paid: Chips  # staked on earlier streets
    live: Seats  # those who have not folded, from the button's left
    waiting: Seats = ()  # those who must still act on this street, in order
    raised: int = 0  # the most by which anyone has raised on this street

    @property
    def owed(self) -> int:
        """What it costs the next seat to call."""
        seat = self.waiting[0]
        return min(max(self.bets) - self.bets[seat], self.stacks[seat])

    def anted(self, ante: int) -> "Betting":
        """An ante goes straight into the pot, and does not count towards a call."""
        paid = tuple(min(ante, stack) for stack in self.stacks)
        return self._replace(stacks=tuple(map(int.__sub__, self.stacks, paid)), paid=paid)

    def posted(self, seat: int, blind: int) -> "Betting":
        amount = min(blind, self.stacks[seat])
        stacks, bets = add(self.stacks, seat, -amount), add(self.bets, seat, amount)
        return Betting(stacks, bets, self.paid, self.live)

    def opened(self, first: int = 0) -> "Betting":
        """Begin a street with `live[first]`. Nobody acts who has no chips that can be matched."""
        stacks, bets, paid, live, _, _ = self
        matched = sorted([stacks[seat] + bets[seat] for seat in live])[-2]
        waiting = [s for s in live[first:] + live[:first] if stacks[s] and bets[s] < matched]
        if len(waiting) == 1 and bets[waiting[0]] == max(bets):
            waiting = []
        return Betting(stacks, bets, paid, live, tuple(waiting))

    def wagers(self, least: int) -> Wagers:
        """The next seat's moves, where a bet or raise is by `least` or more."""
        stacks, bets, _, live, waiting, raised = self
        seat, top = waiting[0], max(bets)
        words = (FOLD, CALL) if bets[seat] < top else (CHECK,)
        everything = stacks[seat] + bets[seat]
        # Whoever faces less than a full raise has acted already, and has met only short all-ins.
        if everything > top and top - bets[seat] >= raised:
            for other in live:
                if other != seat and stacks[other] + bets[other] > top:
                    smallest = min(top + max(raised, least), everything)
                    return Wagers(words, range(smallest, everything + 1))
        return Wagers(words, range(0))

    def after(self, move: Any) -> "Betting":
        stacks, bets, paid, live, waiting, raised = self
        seat, top = waiting[0], max(bets)
        if move == CHECK:
            return Betting(stacks, bets, paid, live, waiting[1:], raised)
        place = live.index(seat)
        if move == FOLD:
            live = live[:place] + live[place + 1 :]
            return Betting(stacks, bets, paid, live, waiting[1:] if len(live) > 1 else (), raised)
        if move == CALL:
            amount, waiting = min(top - bets[seat], stacks[seat]), waiting[1:]
        else:
            amount, raised = move[1] - bets[seat], max(raised, move[1] - top)
            waiting = tuple([other for other in live[place + 1 :] + live[:place] if stacks[other]])
        stacks, bets = add(stacks, seat, -amount), add(bets, seat, amount)
        return Betting(stacks, bets, paid, live, waiting, raised)

    def gathered(self) -> "Betting":
        """End a street: what nobody called goes back, and the rest goes into the pot."""
        stacks, bets, paid, live, _, _ = self
        *_, called, top = sorted(bets)
        if not top:
            return self
        if top > called:
            seat = bets.index(top)
            stacks, bets = add(stacks, seat, top - called), add(bets, seat, called - top)
        return Betting(stacks, (0,) * len(bets), tuple(map(int.__add__, paid, bets)), live)

    def pots(self) -> list[tuple[int, Seats]]:
        """The main pot and then the side pots, each with the seats that can win it."""
        paid, live = self.paid, self.live
        pots, taken = [], 0
        levels = sorted({paid[seat] for seat in live})
        for level in levels:
            upto = sum(paid) if level == levels[-1] else sum([min(n, level) for n in paid])
            if upto > taken:
                pots.append((upto - taken, tuple([seat for seat in live if paid[seat] >= level])))
            taken = upto
        return pots


def shared(pot: int, winners: Sequence[int]) -> list[tuple[int, int]]:
    """Each winner's (seat, chips). The odd chips go one each to the first winners."""
    each, odd = divmod(pot, len(winners))
    return [(seat, each + (place < odd)) for place, seat in enumerate(winners)]
