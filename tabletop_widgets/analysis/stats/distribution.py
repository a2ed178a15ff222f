"""`Distribution`: an immutable value that gives each outcome its chance."""

import inspect
import traceback
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import inf, isclose, lcm, sqrt
from numbers import Integral, Rational, Real
from pathlib import Path
from random import Random
from typing import Any, Self, cast

from tabletop_widgets.analysis import limits
from tabletop_widgets.engine import Chance, Dice, Draw, SetupError
from tabletop_widgets.engine.chance import must_be_listable, ordered
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number

from . import display
from .estimates import mean_of, proportion
from .operators import Operators
from .ratio import Fraction, formattable

_PACKAGE = str(Path(__file__).parents[2])
MAX_SAMPLE = 10_000_000
Spans = tuple[tuple[int, int], ...]


class Distribution(Operators, Mapping[Any, Any]):
    """Outcomes and their chances. Make one from dice, a draw, a list, or a dict of weights.

    An event is an outcome, a range, list or set of them, or a function that is true for some.
    `method` says how the figures were got: "exact", "numerical" or "sampled".
    One of numbers takes arithmetic and comparisons; see `tw.d`.

    >>> total = tw.Distribution(tw.Dice(2)).map(sum)
    >>> total.mean, total.chance(range(10, 13)), total.given(lambda n: n % 2 == 0)[2]
    (Fraction(7, 1), Fraction(1, 6), Fraction(1, 18))
    """

    method: str
    trials: int  # 0 unless it was sampled
    _has_mean = True
    _sorted: Spans = ()  # the parts of its tuples that say nothing of which came first
    _counts: Mapping[Any, int] | None = None  # how many there are of each, if it was told that

    def __init__(self, source: Chance | Sequence[Any] | Mapping[Any, Any]) -> None:
        if isinstance(source, Distribution):
            vars(self).update(source.__getstate__())
            return
        weights = _weights_of(source)
        total = sum(weights.values())
        exact = all(isinstance(weight, Rational) for weight in weights.values())
        exact = exact and getattr(source, "is_exact", True)
        chances = {
            k: Fraction(w) / total if exact else float(w / total) for k, w in weights.items()
        }
        vars(self).update(_find=lambda: chances, method="exact" if exact else "numerical", trials=0)
        if isinstance(source, Dice | Draw) and (source.count or 0) > 1:
            vars(self)["_sorted"] = ((0, source.count),)
        elif all(isinstance(weight, Integral) for weight in weights.values()):
            vars(self)["_counts"] = weights

    def _derived(
        self, chances: Mapping[Any, Any], trials: int, spans: Spans = (), method: str = ""
    ) -> "Distribution":
        """Whatever takes in the cut tail of an endless distribution is no longer exact."""
        if (method := method or self.method) == "exact" and float in map(type, chances.values()):
            method, chances = "numerical", {k: float(chance) for k, chance in chances.items()}
        return deferred(lambda: chances, method, trials, spans=spans)

    @cached_property
    def _chances(self) -> dict[Any, Any]:
        chances = {k: p for k, p in vars(self)["_find"]().items() if p}
        vars(self).pop("_find", None)  # it holds the whole graph
        try:
            return dict(sorted(chances.items()))
        except TypeError:
            return chances

    def __getstate__(self) -> dict[str, Any]:
        if vars(self).get("_variance"):
            self.variance  # noqa: B018 (its function holds the whole graph)
        return {"_chances": self._chances} | vars(self)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("A distribution cannot be changed. `map` and `given` make new ones.")

    def __getitem__(self, outcome: Any) -> Any:
        is_event = isinstance(outcome, list | set | range | slice | dict) or callable(outcome)
        if is_event and outcome not in self:
            raise SetupError(f"{quoted(outcome)} is not one outcome. Try .chance(event).")
        return self._figure(self._chances.get(self._meant(outcome), 0))

    def __contains__(self, outcome: object) -> bool:
        try:
            return self._meant(outcome) in self._chances
        except SetupError:
            return False

    def _meant(self, given: Any) -> Any:
        """The outcome that is meant: a throw in any order, one die's face, or a card by name."""
        try:
            if given in self._chances:
                return given
        except TypeError:
            raise SetupError("An outcome cannot be a list, set or dict. Use a tuple.") from None
        lengths = self._lengths
        if isinstance(given, tuple):
            if lengths == {None}:
                raise SetupError(
                    f"{quoted(given)} is no outcome: here they are single, not tuples."
                )
            return _in_order(tuple(self._names.get(part, part) for part in given), self._sorted)
        given = self._names.get(given, given)
        if lengths == {1}:
            return (given,)
        if None not in lengths:
            raise SetupError(
                f"{quoted(given)} is no outcome: here they are tuples, such as "
                f"{quoted(next(iter(self)))}. For their total, try .map(sum)."
            )
        return given

    @cached_property
    def _lengths(self) -> set[int | None]:
        return {len(outcome) if isinstance(outcome, tuple) else None for outcome in self._chances}

    @cached_property
    def _names(self) -> dict[str, Any]:
        """Cards, by their text."""
        parts = {part for outcome in self._chances for part in stages(outcome)}
        return {str(part): part for part in parts if hasattr(part, "spoken")}

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def items(self) -> ItemsView[Any, Any]:
        return {k: self._figure(chance) for k, chance in self._chances.items()}.items()

    def __hash__(self) -> int:
        return hash(frozenset(self._chances.items()))

    def chance(self, event: Any) -> Any:
        """The chance of an event."""
        return self._figure(sum(self._within(event).values()))

    def given(self, event: Any) -> "Distribution":
        """The distribution once the event is known to have happened."""
        kept = self._within(event)
        if not (total := sum(kept.values())):
            raise SetupError("That event has no chance, so nothing can be given it.")
        chances = {outcome: chance / total for outcome, chance in kept.items()}
        return self._derived(chances, round(self.trials * total), self._sorted)

    def map(self, function: Callable[[Any], Any]) -> "Distribution":
        """The distribution of a function of the outcome."""
        if not callable(function):
            raise SetupError(f"map takes a function, such as sum, not {quoted(function)}.")
        self._warn_of_order(function)
        chances: dict[Any, Any] = defaultdict(int)
        for outcome, chance in self._chances.items():
            if not isinstance(value := function(outcome), Hashable):
                raise SetupError("An outcome cannot be a list, set or dict. Use a tuple.")
            chances[value] += chance
        return self._derived(chances, self.trials)

    def posterior(self, likelihood: Callable[[Any], Any]) -> "Distribution":
        """By Bayes' rule, where `likelihood(outcome)` is the chance of what was seen."""
        if not callable(likelihood) or self.trials:
            raise SetupError("posterior takes a function, and a distribution that is not sampled.")
        self._warn_of_order(likelihood)
        weights = {}
        for outcome, chance in self._chances.items():
            if not isinstance(seen := likelihood(outcome), Real) or not 0 <= float(seen) < inf:
                raise SetupError(f"A likelihood is a number of 0 or more, not {quoted(seen)}.")
            weights[outcome] = chance * seen
        if not (total := sum(weights.values())):
            raise SetupError("What was seen has no chance, whatever the outcome.")
        return self._derived({k: weight / total for k, weight in weights.items()}, 0, self._sorted)

    def cdf(self, most: Any) -> Any:
        """The chance of this number or less."""
        if not isinstance(most, Real):
            raise SetupError(f"cdf takes a number, not {quoted(most)}.")
        return self._figure(sum(p for n, p in self._numbers("cdf").items() if n <= most))

    def sample(self, count: int = 1, seed: int | None = None) -> list[Any]:
        """A list of so many independent outcomes."""
        count = whole_number("count", count, range(MAX_SAMPLE + 1))
        chances = list(map(float, self._chances.values()))
        return Random(checked_seed(seed)).choices(list(self), chances, k=count)

    @property
    def series(self) -> Any:
        """A pandas series of each outcome's chance, as a float."""
        import pandas

        index = pandas.Index(list(self), name="outcome", tupleize_cols=False)
        return pandas.Series(list(map(float, self._chances.values())), index, name="chance")

    @property
    def _is_exact(self) -> bool:
        return self.method == "exact" and float not in map(type, self._chances.values())

    def _weights(self, is_exact: bool) -> dict[Any, Any]:
        if self.trials:
            raise SetupError("A sampled distribution has no arithmetic. Try .map() on it.")
        if not all(isinstance(outcome, Real) for outcome in self._chances):
            raise SetupError("Only numbers have arithmetic. For dice, try tw.d(6) or .map(sum).")
        if not is_exact:
            return {outcome: float(chance) for outcome, chance in self._chances.items()}
        whole = lcm(*{chance.denominator for chance in self._chances.values()})
        return {n: p.numerator * (whole // p.denominator) for n, p in self._chances.items()}

    def _weighted(self, weights: dict[Any, Any], is_exact: bool) -> Self:
        total = sum(weights.values())
        chances = {n: Fraction(w, total) if is_exact else w / total for n, w in weights.items()}
        return cast(Self, deferred(lambda: chances, "exact" if is_exact else "numerical"))

    def _warn_of_order(self, function: Any) -> None:
        if self._sorted and callable(function) and _reads_order(function, self, self._sorted):
            warnings.warn(
                "Several dice or cards come sorted, so the first is the lowest, not the first "
                "that was thrown. To keep their order, take them one after another: "
                "die = tw.Distribution(tw.Dice(1)); die.then(die). "
                "If you do mean the lowest, use min() or sorted().",
                stacklevel=_callers_level(),
            )

    def then(self, following: Any) -> "Distribution":
        """This, and then something else: the outcomes are tuples, in the order that they came.

        `following` is a distribution, dice, a draw or a dict; or a function of the outcome so far
        that returns one.
        """
        chances: dict[Any, Any] = defaultdict(int)
        methods, spans = {self.method}, set()
        for first, chance in self._chances.items():
            given = following(first) if callable(following) else following
            second = given if isinstance(given, Distribution) else Distribution(given)
            methods.add(second.method)
            start = len(stages(first))
            spans.add(tuple((start + low, start + high) for low, high in sorted_spans(second)))
            for outcome, share in second.items():
                chances[stages(first) + stages(outcome)] += chance * share
            if len(chances) > limits.OUTCOMES:
                raise SetupError(f"That has more outcomes than the limit of {limits.OUTCOMES:,}.")
        if "sampled" in methods:
            raise SetupError("A sampled distribution cannot be joined to another.")
        later = spans.pop() if len(spans) == 1 else ()
        return self._derived(chances, 0, self._sorted + later, max(methods))  # "numerical" wins

    @cached_property
    def mean(self) -> Any:
        if not self._has_mean:
            raise SetupError("Its rare scores are so large that the mean does not settle.")
        pairs = self._numbers("mean").items()
        return (
            mean_of(pairs, self.trials)
            if self.trials
            else formattable(sum(n * p for n, p in pairs))
        )

    @cached_property
    def variance(self) -> Any:
        pairs = self._numbers("variance").items()
        find = vars(self).pop("_variance", None)
        if self.mean == inf:
            return inf
        exact = find() if find and float in map(type, self._chances.values()) else None
        return formattable(
            sum((n - self.mean) ** 2 * p for n, p in pairs) if exact is None else exact
        )

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return sqrt(self.variance)

    def quantile(self, share: float) -> Any:
        """The least outcome that has this share of the chance at or below it."""
        if not isinstance(share, Real) or not 0 <= share <= 1:
            raise SetupError(f"A quantile is a share from 0 to 1, not {quoted(share)}.")
        below, outcome = 0, None
        for outcome, chance in self._numbers("quantile").items():
            below += chance
            if below >= share - 1e-14 and share < 1:  # a float such as 0.1 is a hair too large
                return outcome
        return outcome

    @property
    def median(self) -> Any:
        return self.quantile(0.5)

    @property
    def mode(self) -> Any:
        """The likeliest outcome; the least of them if several tie."""
        return max(self._chances, key=self._chances.__getitem__)

    def plot(self, ax: Any = None, exact: "Distribution | None" = None) -> Any:
        """A bar chart, as a Matplotlib figure. `exact` is drawn over it, to compare."""
        from .plots import plot_distribution

        if not isinstance(exact, Distribution | None):
            raise SetupError(f"exact is a tw.Distribution, not {quoted(exact)}.")
        return plot_distribution(self, ax, exact)

    def __repr__(self) -> str:
        return display.distribution_text(self)

    def _repr_html_(self) -> str:
        return display.distribution_html(self)

    def _figure(self, chance: Any) -> Any:
        if self.trials:
            return proportion(min(1.0, float(chance)), self.trials)
        return (
            (Fraction if self.method == "exact" else float)(chance)
            if type(chance) is int
            else formattable(chance)
        )

    def _within(self, event: Any) -> dict[Any, Any]:
        self._warn_of_order(event)
        if isinstance(event, range) and self._lengths == {None}:
            event = event.__contains__
        elif not callable(event):
            is_one = isinstance(event, str) or not isinstance(event, Iterable)
            is_one |= isinstance(event, tuple) and self._lengths != {None}
            among = [event] if is_one else list(islice(event, 10 * limits.OUTCOMES + 1))
            if len(among) > 10 * limits.OUTCOMES:
                raise SetupError("That event lists too many outcomes. Give a function instead.")
            event = set(map(self._meant, among)).__contains__
        return {outcome: chance for outcome, chance in self._chances.items() if event(outcome)}

    def _numbers(self, figure: str) -> dict[Any, Any]:
        if not all(isinstance(outcome, Real) for outcome in self._chances):
            raise SetupError(f"Only numbers have a {figure}. Try .map(sum) on a throw of dice.")
        return self._chances


def d(faces: int | Sequence[Any] | Mapping[Any, Any]) -> Distribution:
    """A die with the numbers 1 to `faces`, or with a list of faces, or a dict of their weights.

    The two sides of an operator are independent, so `d6 - d6` is not 0. `2 * d6` doubles one
    throw, and `2 @ d6` adds two. A comparison gives the chances of True and False.

    >>> d6 = tw.d(6)
    >>> (3 @ d6)[10], (d6 > d6)[True], d6.keep(4, highest=3).mean
    (Fraction(1, 8), Fraction(5, 12), Fraction(15869, 1296))
    """
    if isinstance(faces, Mapping | list | tuple | range):
        return Distribution(faces)
    return Distribution(range(1, whole_number("faces", faces, range(1, limits.OUTCOMES + 1)) + 1))


def deferred(
    find: Callable[[], Mapping[Any, Any]],
    method: str,
    trials: int = 0,
    *,
    mean: Any = None,
    variance: Callable[[], Any] | None = None,
    has_mean: bool = True,
    spans: Spans = (),
) -> Distribution:
    """One whose chances are found when first needed. An endless one brings its true moments."""
    made = Distribution.__new__(Distribution)
    vars(made).update(_find=find, method=method, trials=trials, _has_mean=has_mean, _sorted=spans)
    if mean is not None:
        vars(made).update(mean=formattable(mean), _variance=variance)
    return made


def sorted_spans(distribution: Distribution) -> Spans:
    """The parts of its outcomes that are sorted throws or hands."""
    spans: Spans = vars(distribution).get("_sorted", ())
    return spans


def _callers_level() -> int:
    """The `stacklevel` of the nearest frame outside this package."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return next((n for n, file in enumerate(files) if not file.startswith(_PACKAGE)), 1)


def stages(outcome: Any) -> tuple[Any, ...]:
    return outcome if type(outcome) is tuple else (outcome,)


def _in_order(outcome: tuple[Any, ...], spans: Spans, step: int = 1) -> tuple[Any, ...]:
    for low, high in spans:
        outcome = outcome[:low] + ordered(outcome[low:high])[::step] + outcome[high:]
    return outcome


def _reads_order(function: Callable[[Any], Any], throws: Distribution, spans: Spans) -> bool:
    """Does it answer otherwise for a throw in reverse? One that gives the throw back may."""
    for throw in islice(throws, 0, None, 1 + len(throws) // 200):
        with suppress(Exception):
            value = function(throw)
            is_throw = isinstance(value, str) and all(str(part) in value for part in throw)
            if isinstance(value, tuple) or (is_throw and len(set(throw)) > 1):
                return False
            other = function(_in_order(throw, spans, -1))
            if not (isclose(value, other) if isinstance(value, float) else value == other):
                return True
    return False


def _weights_of(source: Any) -> dict[Any, Any]:
    if isinstance(source, Chance):
        must_be_listable(source, limits.OUTCOMES)
        return dict(source.outcomes())
    if isinstance(source, list | tuple | range):
        _check_size(len(source[: limits.OUTCOMES + 1]))
        try:
            source = Counter(source)
        except TypeError:
            raise SetupError("An outcome cannot be a list, set or dict. Use a tuple.") from None
    weights = dict(source) if isinstance(source, Mapping) else {}
    usable = all(isinstance(w, Real) and w < inf and not w < 0 for w in weights.values())
    if not usable or not any(weights.values()):
        raise SetupError(
            "Give dice, a draw, a list of equally likely outcomes, "
            "or a dict from each outcome to a weight of 0 or more."
        )
    return weights


def _check_size(outcomes: int) -> None:
    if outcomes > limits.OUTCOMES:
        raise SetupError(f"That has more outcomes than the limit of {limits.OUTCOMES:,}.")
