"""What a trial is done with: dice, coins, cards, a bag, an urn, a spinner or a Galton board."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb, isclose
from numbers import Integral
from typing import Any, Literal, NamedTuple

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine import Dice, Draw, SetupError
from tabletop_widgets.engine.cards import Card, find_card
from tabletop_widgets.engine.options import Option

Kind = Literal["none", "dice", "coins", "cards", "bag", "urn", "spinner", "galton"]
ASKED = Option(None, "", ("galton", "spinner", "urn"))
COINS = ({"h", "t"}, {"heads", "tails"})
MAX_ROWS, MAX_SECTORS, MAX_BALLS = 20, 24, 40


class Device(NamedTuple):
    """Only one that the author asks for shows the chances, since they may be the answer."""

    kind: Kind
    size: int = 1  # its dice, coins, cards or rows of pegs
    contents: tuple[tuple[Any, float], ...] = ()  # each sector's or ball's value, and its weight


def device_for(source: Any, outcomes: Distribution, asked: str | None) -> Device:
    """The device that was asked for, or else the one that suits the source."""
    if asked is not None:
        makers = {"galton": _galton, "spinner": _spinner, "urn": _urn}
        return makers[ASKED.accept("device", asked)](source, outcomes)
    if isinstance(source, Dice):
        is_coin = len(source.faces) == 2 and {str(f).casefold() for f in source.faces} in COINS
        return Device("coins" if is_coin else "dice", source.count)
    values = list(_stock(source))
    if not values:
        return Device("none")
    pieces = {piece for value in values for piece in (value if type(value) is tuple else [value])}
    size = source.count if isinstance(source, Draw) else 1
    size = len(values[0]) if type(values[0]) is tuple else size or 1
    if all(isinstance(piece, Card) for piece in pieces) or _is_pack(pieces):
        return Device("cards", size)
    if {str(piece).casefold() for piece in pieces} in COINS and not isinstance(source, Draw):
        return Device("coins", size)
    is_die = pieces == {1, 2, 3, 4, 5, 6} and not isinstance(source, Draw)
    return Device("dice" if is_die else "bag", size)


def _is_pack(pieces: set[Any]) -> bool:
    """Are these the names of cards, and too many to be so by accident?"""
    return len(pieces) > 12 and all(isinstance(each, str) and find_card(each) for each in pieces)


def _stock(source: Any) -> Mapping[Any, Any]:
    """The weight of each thing that one draw can give; nothing, if that is not known."""
    if isinstance(source, Draw):
        return (
            Counter(source.cards)
            if source.weights is None
            else dict(zip(source.cards, source.weights))
        )
    if isinstance(source, Dice) and source.count == 1 and len(source.faces) <= MAX_BALLS:
        return {face: chance for (face,), chance in source.outcomes()}
    if isinstance(source, Mapping):
        return {value: weight for value, weight in source.items() if weight}
    return Counter(source) if isinstance(source, Sequence) else {}


def _spinner(source: Any, outcomes: Distribution) -> Device:
    if isinstance(source, Draw) or not 1 < len(stock := _stock(source)) <= MAX_SECTORS:
        raise SetupError(
            f"A spinner needs a list of 2 to {MAX_SECTORS} outcomes, or their weights."
        )
    return Device("spinner", 1, tuple((value, float(weight)) for value, weight in stock.items()))


def _urn(source: Any, outcomes: Distribution) -> Device:
    stock = _stock(source)
    if (
        not all(isinstance(n, Integral) for n in stock.values())
        or not 0 < sum(stock.values()) <= MAX_BALLS
    ):
        raise SetupError(
            f"An urn needs a list, a draw or whole counts, of up to {MAX_BALLS} balls."
        )
    return Device("urn", 1, tuple((value, int(count)) for value, count in stock.items()))


def _galton(source: Any, outcomes: Distribution) -> Device:
    rows = len(outcomes) - 1
    if 0 < rows <= MAX_ROWS and list(outcomes) == list(range(rows + 1)):
        p = float(outcomes.mean) / rows
        binomial = (comb(rows, k) * p**k * (1 - p) ** (rows - k) for k in range(rows + 1))
        if all(map(isclose, binomial, map(float, outcomes.values()))):
            return Device("galton", rows)
    raise SetupError(
        f"A Galton board counts the successes in up to {MAX_ROWS} independent tries, such as the "
        "heads of some coins."
    )
