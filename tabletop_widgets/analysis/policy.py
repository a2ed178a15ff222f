"""Strategies as distributions over moves, so that their odds can be worked out, not sampled."""

import inspect
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NoReturn

from ..engine import Game, SetupError, TabletopError
from ..engine.errors import StrategyError
from ..engine.purity import is_generator, shared_luck
from ..engine.seats import Seat, Strategy, checked_strategy, choose

Strategies = tuple[str | Strategy, ...]
MAX_BRANCHES = 2000  # ways in which a strategy's own luck may fall at one decision
REPEATS = 200  # these first decisions, and some later, are asked twice, to catch hidden luck


class Unlistable(TabletopError):
    """A strategy whose play can only be sampled."""

    def __str__(self) -> str:
        return f"A strategy {self.args[0]}, so its odds can only be sampled. Leave out method=."


def for_each_seat(game: Game, strategies: Any) -> Strategies:
    """One strategy a seat, from one for all, or a list. None means random."""
    given = strategies if isinstance(strategies, list | tuple) else [strategies] * game.players
    if len(given) != game.players:
        raise SetupError(
            f"{game.title} has {game.players} seats here, but there are {len(given)} strategies. "
            "Give one for each seat, or one alone for all."
        )
    return tuple(checked_strategy("random" if one is None else one) for one in given)


class Policy:
    def __init__(self, game: Game, strategies: Strategies) -> None:
        self.game, self.strategies = game, strategies
        self._asked = 0
        self._lucky = [_holds_generator(strategy) for strategy in strategies]

    def __call__(self, state: Any, seat: int, moves: Sequence[Any]) -> dict[Any, Fraction] | None:
        """The chance of each move that may be played; None if all are equally likely."""
        if (strategy := self.strategies[seat]) == "random":
            return None
        view = self.game.view(state, seat)

        def ask(luck: "_Luck") -> Any:
            return choose(strategy, Seat(self.game, seat, view, tuple(moves), _Memory(luck), luck))

        self._asked += 1
        again = self._asked <= REPEATS or self._asked % 50 == 0
        before = shared_luck()
        chances = _every_way(ask)
        if self._lucky[seat] or before != shared_luck() or (again and chances != _every_way(ask)):
            raise Unlistable("has luck or a memory of its own (use seat.rng for luck)")
        return chances


def _holds_generator(strategy: Any) -> bool:
    """Can it reach a random generator of its own, in one step?"""
    function = getattr(strategy, "__func__", strategy)
    held = [*getattr(getattr(strategy, "__self__", strategy), "__dict__", {}).values()]
    if inspect.isfunction(function):
        near = inspect.getclosurevars(function)
        held += [*near.nonlocals.values(), *near.globals.values(), *(function.__defaults__ or ())]
    held += [*getattr(strategy, "args", ()), *getattr(strategy, "keywords", {}).values()]
    return any(map(is_generator, held))


def _every_way(ask: Callable[["_Luck"], Any]) -> dict[Any, Fraction]:
    """Run a strategy once for each way in which its luck can fall."""
    chances: dict[Any, Fraction] = {}
    scripts: list[list[int]] = [[]]
    for _ in range(MAX_BRANCHES):
        luck = _Luck(scripts.pop(), scripts)
        try:
            move = ask(luck)
        except StrategyError:
            if not luck.opaque:
                raise
        if luck.opaque:
            raise Unlistable(luck.opaque)
        chances[move] = chances[move] + luck.chance if move in chances else luck.chance
        if not scripts:
            return chances
    raise Unlistable("uses a great deal of luck")


class _Luck(random.Random):
    """A generator that follows a script of branches, and lists the branches that it passes by."""

    chance = Fraction(1)
    opaque = ""
    gauss_next = None

    def __init__(self, script: list[int], others: list[list[int]]) -> None:
        self.script, self.others, self.depth = script, others, 0

    def branch(self, ways: int) -> int:
        if ways + len(self.others) > MAX_BRANCHES or self.depth > 40:
            self.give_up("uses a great deal of luck")
        if self.depth == len(self.script):
            self.others += ([*self.script, way] for way in range(1, ways))
            self.script.append(0)
        self.depth += 1
        return self.script[self.depth - 1]

    def give_up(self, why: str) -> NoReturn:
        self.opaque = why
        raise Unlistable(why)

    def _randbelow(self, ways: int) -> int:
        """What `choice`, `randint`, `shuffle` and `sample` all call."""
        self.chance /= ways
        return self.branch(ways)

    def random(self) -> Any:
        return _Uniform(self)

    def getrandbits(self, bits: int) -> int:
        return self._randbelow(2**bits)


class _Uniform:
    """`rng.random()`, for as long as it is only compared with numbers."""

    def __init__(self, luck: _Luck) -> None:
        self.luck, self.low, self.high = luck, Fraction(0), Fraction(1)

    def __lt__(self, number: Any) -> bool:
        if not isinstance(number, int | float | Fraction):
            self._other()
        cut = Fraction(number).limit_denominator(10**12)
        if not self.low < cut < self.high:
            return cut >= self.high
        below, width = self.luck.branch(2) == 0, self.high - self.low
        self.low, self.high = (self.low, cut) if below else (cut, self.high)
        self.luck.chance *= (self.high - self.low) / width
        return below

    def __gt__(self, number: Any) -> bool:
        return not self < number

    def _other(self, *_: Any) -> NoReturn:
        self.luck.give_up("calculates with rng.random()")

    __le__, __ge__ = __lt__, __gt__
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _other
    __rtruediv__ = __floordiv__ = __mod__ = __pow__ = __rpow__ = __neg__ = __abs__ = _other
    __float__ = __int__ = __round__ = __bool__ = _other


class _Memory(Sequence[Any]):
    """A state has no past, so a strategy that reads its events has no place in a graph."""

    def __init__(self, luck: _Luck) -> None:
        self.luck = luck

    def __len__(self) -> int:
        self.luck.give_up("reads seat.events")

    def __getitem__(self, index: Any) -> Any:
        self.luck.give_up("reads seat.events")
