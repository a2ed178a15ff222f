from collections.abc import Callable
from functools import cache, lru_cache
from math import exp
from random import Random
from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.engine import Subset
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.families.pot.rules import POT
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.chips import Chips, pay
from tabletop_widgets.parts.dice import Cup, Throw

from .rules import DICE, STAND, FourTwoOne, State, ladder, spelled

THROWS = [[(throw, float(chance)) for throw, chance in dice.outcomes()] for dice in DICE]
LAPSE = 0.3
ROUNDS = 200  # sampled, for the hands of those who throw later
SPREAD = 6  # chips; so many more than a rival leave 1/e of their chance

Plan = Callable[[Throw, int], float]  # the worth of holding some dice, with so many throws left


def rollout_policy(seat: Seat[State, Any]) -> Any:
    """Play for the hand that is worth most, whatever the others show."""
    assert isinstance(seat.game, FourTwoOne)
    return _followed(_plain_plan(seat.game.named), seat)


def casual(seat: Seat[State, Any]) -> Any:
    """It tries for 4-2-1 unless it has a hand of some worth, and at times just throws again."""
    game, dice = seat.game, seat.view.cup.dice
    assert isinstance(game, FourTwoOne)
    kept = sorted({1, 2, 4}.intersection(dice))
    if game.values[dice] > 1 or len(kept) == 3:
        return STAND
    return Subset("keep") if seat.rng.random() < LAPSE else Subset("keep", *kept)


def strong(seat: Seat[State, Any]) -> Any:
    """Play for the best standing after this round, given the chips and the hands on show."""
    game, view = seat.game, seat.view
    assert isinstance(game, FourTwoOne)
    return _followed(_keen_plan(game.named, game.throws, view.chips[:POT], view.hands), seat)


def regret(seat: Seat[State, Any], best: Any, move: Any) -> float:
    game, view = seat.game, seat.view
    assert isinstance(game, FourTwoOne)
    plan, cup = _keen_plan(game.named, game.throws, view.chips[:POT], view.hands), view.cup
    ours, theirs = (plan(cup.dice if m == STAND else m.args, cup.throws) for m in (best, move))
    return (ours - theirs) / (2 * ROUNDS if () in view.hands[seat.number + 1 :] else 2)


def reason(seat: Seat[State, Any], move: Any) -> str:
    game, dice = seat.game, seat.view.cup.dice
    assert isinstance(game, FourTwoOne)
    if move == STAND:
        held = {"hand": spelled(dice), "n": game.values[dice]}
        return tr("{hand} is worth {n:chip}, and another throw risks more than it gains.", **held)
    order, chances = list(game.values), dict[Throw, float]()
    for new, chance in THROWS[3 - len(move.args)]:
        chances[tuple(sorted(move.args + new))] = chance
    aim = max(
        chances, key=lambda hand: (chances[hand] * (game.values[hand] - 1), order.index(hand))
    )
    better = sum(p for hand, p in chances.items() if order.index(hand) > order.index(dice))
    return tr(
        "the next throw improves your hand {better:.0%} of the time. "
        "Its chance of {hand}, worth {n:chip}, is {aim:.1%}.",
        better=better,
        hand=spelled(aim),
        n=game.values[aim],
        aim=chances[aim],
    )


def _followed(plan: Plan, seat: Seat[State, Any]) -> Any:
    kept = _kept(plan, seat.view.cup)
    return STAND if len(kept) == 3 else Subset("keep", *kept)


def _kept(plan: Plan, cup: Cup) -> Throw:
    choices = [cup.dice, *(keep.args for keep in cup.keeps())]
    return max(choices, key=lambda kept: plan(kept, cup.throws))


def _plan(worths: dict[Throw, float]) -> Plan:
    @cache
    def holding(kept: Throw, throws: int) -> float:
        if len(kept) == 3:
            return worths[kept]
        outcomes = THROWS[3 - len(kept)]
        return sum([p * choosing(tuple(sorted(kept + new)), throws - 1) for new, p in outcomes])

    @cache
    def choosing(hand: Throw, throws: int) -> float:
        return max([worths[hand], *(holding(k.args, throws) for k in Cup(hand, 0, throws).keeps())])

    return holding


@lru_cache(maxsize=16)
def _plain_plan(named: tuple[int, ...]) -> Plan:
    values = ladder(named)
    return _plan({hand: values[hand] + rank / len(values) for rank, hand in enumerate(values)})


@lru_cache(maxsize=16)
def _usual_ranks(named: tuple[int, ...], throws: int) -> list[int]:
    """The ranks of the hands with which many turns of plain play end."""
    plan, order, rng, ranks = _plain_plan(named), list(ladder(named)), Random(0), []
    for _ in range(ROUNDS):
        cup = Cup.full(3, throws)
        while cup.loose:
            cup = cup.thrown(DICE[cup.loose].sample(rng))
            cup = cup.keeping(_kept(plan, cup))
        ranks.append(order.index(cup.dice))
    return ranks


@lru_cache(maxsize=16)
def _keen_plan(named: tuple[int, ...], throws: int, chips: Chips, hands: tuple[Throw, ...]) -> Plan:
    order, values = list(ladder(named)), list(ladder(named).values())
    me, usual = hands.index(()), _usual_ranks(named, throws)
    shown = [(order.index(hand), seat) for seat, hand in enumerate(hands[:me])]
    later = range(me + 1, len(hands))

    @cache
    def chance(giver: int, taker: int, amount: int) -> float:
        after = pay(chips, giver, taker, amount)
        if not after[giver]:
            return giver == me
        return 1 / sum([exp((after[me] - held) / SPREAD) for held in after])

    worths = [0.0] * len(order)
    for round in range(ROUNDS if later else 1):
        rivals = shown + [(usual[round - seat], seat) for seat in later]
        (low, taker), (high, giver) = min(rivals), max(rivals)
        lowest, between = chance(giver, me, values[high]), chance(giver, taker, values[high])
        for rank, value in enumerate(values):
            worst = lowest if rank <= low else between if rank <= high else chance(me, taker, value)
            best = lowest if rank < low else between if rank < high else chance(me, taker, value)
            worths[rank] += worst + best  # a tie may go either way
    return _plan(dict(zip(order, worths)))


STRATEGY = Strategy(
    rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason, regret=regret
)
