"""A strategy profile as distributions over moves, so that its odds need not be sampled."""

import inspect
import random
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isclose
from typing import Any, NoReturn

from tabletop_widgets.engine import Game, SetupError, TabletopError
from tabletop_widgets.engine.errors import StrategyError
from tabletop_widgets.engine.purity import global_rng_state, is_generator
from tabletop_widgets.engine.seats import Policy, Seat, checked_strategy, choose
from tabletop_widgets.engine.visibility import changed

Strategies = tuple[str | Policy, ...]
MAX_BRANCHES = 2000  # ways in which a strategy's own luck may fall at one decision
REPEATS = 200  # these first decisions, and some later, are asked twice, to catch hidden luck
_READS_TALLY = "reads the scores"


class Unlistable(TabletopError):
    """A strategy whose play can only be sampled."""

    def __str__(self) -> str:
        return f"A strategy {self.args[0]}, so its odds can only be sampled. Leave out method=."


class ReadsTally(Unlistable):
    """A strategy that looks at the scores, in a graph whose states have lost them."""


def for_each_seat(game: Game, strategies: Any) -> Strategies:
    """One strategy a seat, from one for all, or a list. None means random."""
    given = strategies if isinstance(strategies, list | tuple) else [strategies] * game.players
    if len(given) != game.players:
        raise SetupError(
            f"{game.title} has {game.players} seats here, but there are {len(given)} strategies. "
            "Give one for each seat, or one alone for all."
        )
    return tuple(checked_strategy("random" if one is None else one) for one in given)


class Profile:
    def __init__(self, game: Game, strategies: Strategies) -> None:
        self.game, self.strategies = game, strategies
        self._asked = 0
        self._has_own_rng = [_holds_generator(strategy) for strategy in strategies]

    def __call__(
        self, state: Any, seat: int, moves: Sequence[Any], tally: str | None = None
    ) -> dict[Any, Fraction] | None:
        """The chance of each move that may be played; None if all are equally likely.

        `tally` names a field that the state has lost, and so the strategy must not read.
        """
        if (strategy := self.strategies[seat]) == "random":
            return None
        view = self.game.view(state, seat)
        if getattr(getattr(strategy, "__self__", None), "ignores_tally", False):
            tally = None

        def ask(rng: "_ScriptedRandom") -> Any:
            seen = changed(view, {tally: _Unknown(rng, _READS_TALLY)}) if tally else view
            events = _Unknown(rng, "reads seat.events")
            return choose(strategy, Seat(self.game, seat, seen, tuple(moves), events, rng))

        if getattr(strategy, "is_pure", False):  # a tournament has made sure of that
            return _every_way(ask)
        self._asked += 1
        again = self._asked <= REPEATS or self._asked % 50 == 0
        before = global_rng_state()
        chances = _every_way(ask)
        if (
            self._has_own_rng[seat]
            or before != global_rng_state()
            or (again and chances != _every_way(ask))
        ):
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


def _every_way(ask: Callable[["_ScriptedRandom"], Any]) -> dict[Any, Fraction]:
    """Run a strategy once for each way in which its luck can fall."""
    chances: dict[Any, Fraction] = {}
    scripts: list[list[int]] = [[]]
    for _ in range(MAX_BRANCHES):
        rng = _ScriptedRandom(scripts.pop(), scripts)
        try:
            move = ask(rng)
        except StrategyError:
            if not rng.opaque:
                raise
        if rng.opaque:
            raise (ReadsTally if rng.opaque == _READS_TALLY else Unlistable)(rng.opaque)
        chances[move] = chances[move] + rng.chance if move in chances else rng.chance
        if not scripts:
            return chances
    raise Unlistable("uses a great deal of luck")


class _ScriptedRandom(random.Random):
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

    def __init__(self, rng: _ScriptedRandom) -> None:
        self.rng, self.low, self.high = rng, Fraction(0), Fraction(1)

    def __lt__(self, number: Any) -> bool:
        if not isinstance(number, int | float | Fraction):
            self._other()
        cut = Fraction(number)
        # A float such as 0.1 means a simple fraction, but 1e-15 does not mean 0.
        simple = cut.limit_denominator(10**12)
        if isinstance(number, float) and 0 < simple < 1 and isclose(simple, cut, rel_tol=1e-15):
            cut = simple
        if not self.low < cut < self.high:
            return cut >= self.high
        below, width = self.rng.branch(2) == 0, self.high - self.low
        self.low, self.high = (self.low, cut) if below else (cut, self.high)
        self.rng.chance *= (self.high - self.low) / width
        return below

    def __gt__(self, number: Any) -> bool:
        return not self < number

    def _other(self, *_: Any) -> NoReturn:
        self.rng.give_up("calculates with rng.random()")

    __le__, __ge__ = __lt__, __gt__
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _other
    __rtruediv__ = __floordiv__ = __mod__ = __pow__ = __rpow__ = __neg__ = __abs__ = _other
    __float__ = __int__ = __round__ = __bool__ = _other


class _Unknown(Sequence[Any]):
    """What a graph's states lack, such as their past. A strategy that reads it is not listed."""

    def __init__(self, rng: _ScriptedRandom, why: str) -> None:
        self.rng, self.why = rng, why

    def _read(self, *_: Any) -> NoReturn:
        self.rng.give_up(self.why)

    __len__ = __getitem__ = __hash__ = __add__ = __radd__ = _read
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _read
