"""`Distribution`: an immutable value that gives each outcome its chance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import inf, isfinite, sqrt
from numbers import Rational, Real
from typing import Any

from ..engine import Chance, SetupError
from ..engine.errors import quoted
from . import display, limits
from .estimates import mean_of, proportion
from .ratio import Fraction, handed


class Distribution(Mapping[Any, Any]):
    """Outcomes and their chances. Make one from dice, a draw, a list, or a dict of weights.

    An event is an outcome, a range, list or set of them, or a function that is true for some.
    `method` says how the figures were got: "exact", "numerical" or "sampled".

    >>> total = tw.Distribution(tw.Dice(2)).map(sum)
    >>> total.mean, total.chance(range(10, 13)), total.given(lambda n: n % 2 == 0)[2]
    (Fraction(7, 1), Fraction(1, 6), Fraction(1, 18))
    """

    method: str
    trials: int  # 0 unless it was sampled
    _has_mean = True
    _is_sorted = False  # its tuples, as from several dice, say nothing of which came first

    def __init__(self, source: Chance | Sequence[Any] | Mapping[Any, Any]) -> None:
        weights = _weights(source)
        total = sum(weights.values())
        exact = all(isinstance(weight, Rational) for weight in weights.values())
        chances = {k: Fraction(w) / total if exact else w / total for k, w in weights.items()}
        vars(self).update(_find=lambda: chances, method="exact" if exact else "numerical", trials=0)
        if isinstance(source, Chance):
            vars(self)["_is_sorted"] = (getattr(source, "count", 0) or 0) > 1

    @classmethod
    def _found(
        cls, find: Callable[[], Mapping[Any, Any]], method: str, trials: int = 0, mean: Any = None
    ) -> "Distribution":
        """One whose chances are found when first needed. An endless one brings its true mean."""
        self = cls.__new__(cls)
        vars(self).update(_find=find, method=method, trials=trials)
        if mean is not None:
            vars(self)["mean"] = handed(mean)
        return self

    @cached_property
    def _chances(self) -> dict[Any, Any]:
        chances = {k: p for k, p in vars(self)["_find"]().items() if p}
        vars(self).pop("_find", None)  # it holds the whole graph
        try:
            return dict(sorted(chances.items()))
        except TypeError:
            return chances

    def __getstate__(self) -> dict[str, Any]:
        return {"_chances": self._chances} | vars(self)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("A distribution cannot be changed. `map` and `given` make new ones.")

    def __getitem__(self, outcome: Any) -> Any:
        return self._figure(self._chances.get(outcome, 0))

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._chances

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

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
        return self._found(lambda: chances, self.method, round(self.trials * total))

    def map(self, function: Callable[[Any], Any]) -> "Distribution":
        """The distribution of a function of the outcome."""
        chances: dict[Any, Any] = defaultdict(int)
        for outcome, chance in self._chances.items():
            chances[function(outcome)] += chance
        return self._found(lambda: chances, self.method, self.trials)

    def then(self, following: Any) -> "Distribution":
        """This, and then something else: the outcomes are tuples, in the order that they came.

        `following` is a distribution, dice, a draw or a dict; or a function of the outcome so far
        that returns one.
        """
        chances: dict[Any, Any] = defaultdict(int)
        methods = {self.method}
        for first, chance in self._chances.items():
            second = following(first) if callable(following) else following
            second = second if isinstance(second, Distribution) else Distribution(second)
            methods.add(second.method)
            for outcome, share in second._chances.items():
                chances[stages(first) + stages(outcome)] += chance * share
            if len(chances) > limits.OUTCOMES:
                raise SetupError(f"That has more outcomes than the limit of {limits.OUTCOMES:,}.")
        if "sampled" in methods:
            raise SetupError("A sampled distribution cannot be joined to another.")
        return self._found(lambda: chances, max(methods))  # "numerical" outranks "exact"

    @cached_property
    def mean(self) -> Any:
        if not self._has_mean:
            raise SetupError("Its rare scores are so large that the mean does not settle.")
        pairs = self._numbers("mean").items()
        return mean_of(pairs, self.trials) if self.trials else handed(sum(n * p for n, p in pairs))

    @cached_property
    def variance(self) -> Any:
        pairs = self._numbers("variance").items()
        return inf if self.mean == inf else handed(sum((n - self.mean) ** 2 * p for n, p in pairs))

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
            else handed(chance)
        )

    def _within(self, event: Any) -> dict[Any, Any]:
        if not callable(event):
            is_one = isinstance(event, str) or not isinstance(event, Iterable)
            is_one |= isinstance(event, tuple) and any(isinstance(o, tuple) for o in self._chances)
            among = [event] if is_one else event if isinstance(event, range) else list(event)
            event = among.__contains__
        return {outcome: chance for outcome, chance in self._chances.items() if event(outcome)}

    def _numbers(self, figure: str) -> dict[Any, Any]:
        if not all(isinstance(outcome, Real) for outcome in self._chances):
            raise SetupError(f"Only numbers have a {figure}. Try .map(sum) on a throw of dice.")
        return self._chances


def stages(outcome: Any) -> tuple[Any, ...]:
    return outcome if type(outcome) is tuple else (outcome,)


def _weights(source: Any) -> dict[Any, Any]:
    if isinstance(source, Chance):
        _check_size(source.size())
        return dict(source.outcomes())
    if isinstance(source, list | tuple | range):
        _check_size(len(source[: limits.OUTCOMES + 1]))
        try:
            source = Counter(source)
        except TypeError:
            raise SetupError("An outcome cannot be a list, set or dict. Use a tuple.") from None
    weights = dict(source) if isinstance(source, Mapping) else {}
    usable = all(isinstance(w, Real) and isfinite(w) and not w < 0 for w in weights.values())
    if not usable or not any(weights.values()):
        raise SetupError(
            "Give dice, a draw, a list of equally likely outcomes, "
            "or a dict from each outcome to a weight of 0 or more."
        )
    return weights


def _check_size(outcomes: int) -> None:
    if outcomes > limits.OUTCOMES:
        raise SetupError(f"That has more outcomes than the limit of {limits.OUTCOMES:,}.")
