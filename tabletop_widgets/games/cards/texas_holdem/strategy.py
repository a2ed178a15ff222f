"""Bet good hands, call at a fair price, and bluff now and then."""

from typing import Any, cast

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.betting import CALL, CHECK, FOLD, RAISE, Betting

from .reading import promise, showdown_chance
from .rules import State, TexasHoldem

LAPSE = 0.3
BLUFF = 0.25  # how often the strong bot bets a poor hand, when one rival has shown weakness


def rollout_policy(seat: Seat[State, Any]) -> Any:
    view = seat.view
    betting, roll = view.betting, seat.rng.random()
    chance = promise(view.holes[seat.number], view.board) - 0.015 * (len(betting.live) - 2)
    at_risk = betting.owed / betting.stacks[seat.number]
    is_good = chance > (0.8 if at_risk > 0.1 else 0.7 if view.board else 0.6)
    if roll < 0.8 if is_good else roll < 0.12 and not betting.owed:
        return _raise(seat, 2 / 3)
    price = betting.owed / (betting.owed + sum(betting.bets) + sum(betting.paid))
    # A bet shows strength, and the more so the larger it is.
    return _stay(betting, chance > price + 0.04 + 0.08 * min(4 * at_risk, 1))


def casual(seat: Seat) -> Any:
    """It likes to see cards: at times it only checks a good hand, or pays a little with any."""
    betting = seat.view.betting
    if seat.rng.random() < LAPSE and betting.owed <= betting.stacks[seat.number] / 5:
        return _stay(betting, True)
    return rollout_policy(seat)


def strong(seat: Seat[State, Any]) -> Any:
    """It weighs its cards against the hands that each rival's bets and raise rate point to."""
    view = seat.view
    betting, roll = view.betting, seat.rng.random()
    chance, rivals = showdown_chance(seat), len(betting.live) - 1
    against_one = chance ** (1 / rivals**0.85)
    if against_one > (0.7 if betting.owed and view.board else 0.58):
        return _raise(seat, 1.5 if against_one > 0.8 else 0.8)
    if rivals == 1 and view.board and not betting.owed and roll < BLUFF:
        return _raise(seat, 0.8)  # as much as a fair hand bets, or the size would give it away
    is_last_bet = len(view.board) == 5 or betting.owed == betting.stacks[seat.number]
    return _stay(betting, chance > _price(betting) + (0.02 if is_last_bet else 0.05))


def reason(seat: Seat, move: Any) -> str:
    betting, chance = seat.view.betting, showdown_chance(seat)
    if move in (CALL, FOLD):
        return tr(
            "your hand wins about {p:.0%} of showdowns, "
            "and the pot asks for {price:.0%} before any later bets.",
            p=chance,
            price=_price(betting),
        )
    return tr(
        "your hand wins about {p:.0%} of showdowns, and it costs nothing to stay in."
        if move == CHECK
        else "your hand wins about {p:.0%} of showdowns, so make the others pay to stay in."
        if chance * len(betting.live) > 1
        else "your hand wins about {p:.0%} of showdowns, but a bluff may take the pot without one.",
        p=chance,
    )


def _price(betting: Betting) -> float:
    """The share of the pot that a call puts in. Chips that it cannot match are not for it."""
    seat, owed = betting.waiting[0], betting.owed
    stakes = list(map(int.__add__, betting.bets, betting.paid))
    return owed / (owed + sum([min(stake, stakes[seat] + owed) for stake in stakes]))


def _stay(betting: Betting, is_worth_it: bool) -> str:
    if not betting.owed:
        return CHECK
    return CALL if is_worth_it else FOLD


def _raise(seat: Seat, pots: float) -> Any:
    """By so many times the pot, or as near as the rules allow."""
    betting: Betting = seat.view.betting
    if not (totals := cast(TexasHoldem, seat.game).moves(seat.view).totals):
        return _stay(betting, True)
    pot = sum(betting.bets) + sum(betting.paid) + betting.owed
    return Move(RAISE, min(max(max(betting.bets) + int(pots * pot), totals[0]), totals[-1]))


STRATEGY = Strategy(rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason)
