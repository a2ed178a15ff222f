"""A trial whose outcomes cannot be listed: a function, a large throw, or a continuous value."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import isfinite
from numbers import Real
from random import Random
from typing import Any

from tabletop_widgets.analysis.stats import from_scipy
from tabletop_widgets.analysis.stats.distribution import Distribution, deferred
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import tr

from .trials import Last, Outcome, Trial, label_of, single, written

PILOT = 2000  # seeded trials, which settle the columns and are the estimate
LISTED = 50_000  # trials
OTHER = "other"

Happen = Callable[[int, Random], Iterator[Any]]  # runs so many trials


class SampledTrial(Trial):
    """A rare outcome that the pilot missed is tallied as "other", or for a number, at an open end.

    Where `exact` or `order` lists every outcome, there is no need for either.
    """

    _is_arranged = False

    def __init__(
        self,
        title: str,
        happen: Happen,
        note: Any,
        order: Sequence[Any],
        bins: Any,
        exact: Any,
    ) -> None:
        if note is not None and not callable(note):
            raise SetupError(f"outcome is a function, such as sum, not {quoted(note)}.")
        self._happen, tallied = happen, note or single
        self._curve = exact if is_continuous(exact) else None
        values = _even_sample(exact) if self._curve else [*map(tallied, happen(PILOT, Random(0)))]
        try:
            pilot = Counter(values)
        except TypeError:
            raise SetupError("An outcome cannot be a list, set or dict. Use a tuple.") from None
        is_truth = {label_of(value) for value in pilot} <= {"yes", "no"}
        listed = [*(order if isinstance(order, Sequence) and not isinstance(order, str) else ())]
        known = None if exact is None or self._curve else _distribution(exact, is_truth)
        if known is not None and (stray := _strays(pilot, known)):
            raise SetupError(f"A trial gave {quoted(min(stray))}, which has no chance in exact.")
        self._is_told = known is not None or {*map(label_of, pilot)} <= {*map(label_of, listed)}
        sampled = deferred(lambda: _shares(pilot), "sampled", PILOT)
        super().__init__(title, known or sampled, _same, (), bins)
        self._note, self.has_exact = tallied, exact is not None
        self._is_closed = is_truth or self._is_told or self.is_binned
        if self._curve:
            self._integrate(self._curve)
        if self.former and not self._is_told:
            self.former = sorted([*self.former, OTHER])
        self._arrange(["yes", "no"] if is_truth and not listed else listed)

    def _ends(self, numbers: Distribution) -> tuple[Any, Any]:
        return tuple(self._curve.support()) if self._curve else super()._ends(numbers)

    def _integrate(self, curve: Any) -> None:
        """Take the bins' chances, and the mean, from SciPy."""
        assert self.scale and self.scale.bins
        below = [0, *curve.cdf(self.scale.bins.edges[1:-1]).tolist(), 1]
        shares = dict(zip(self.outcomes, (high - low for low, high in pairwise(below))))
        self.exact = self.distribution = deferred(shares.copy, "numerical")
        self.mean = mean if isfinite(mean := float(curve.mean())) else None

    def _arrange(self, listed: list[Any]) -> None:
        self._is_arranged = True
        if not self.is_numeric:
            extra = () if self._is_closed else (OTHER,)
            first = () if self.is_grouped else map(self._label, listed)
            self.outcomes = list(dict.fromkeys([*first, *self.outcomes, *extra]))
        elif self._is_closed:
            self.outcomes = sorted({*self.outcomes, *map(int, listed)})
        elif not self.starts:
            low, high = min(self.outcomes), max(self.outcomes)
            self.starts = (
                list(range(low, high + 2)) if high - low < 30 else [*self.outcomes, high + 1]
            )

    @property
    def columns(self) -> list[str]:
        first, *rest = super().columns
        if self._is_closed or not self.starts:
            return [first, *rest]
        return [f"≤{written(self.starts[1] - 1)}", *rest]

    def is_outcome(self, outcome: Outcome) -> bool:
        is_open = self.is_numeric and not self._is_closed
        return isinstance(outcome, int) if is_open else outcome in self.outcomes

    def outcome_of(self, happened: Any) -> Outcome:
        value = self._note(happened)
        is_whole = self.is_numeric and isinstance(value, Real) and value == round(value)
        outcome: Outcome = round(value) if is_whole else self._label(value)
        if not self._is_arranged or self.is_outcome(outcome):
            return outcome
        if self._is_closed or self.is_numeric:
            raise SetupError(
                tr("A trial gave {value}, which is not an outcome here.", value=quoted(value))
            )
        return OTHER

    def _named(self, text: str) -> Outcome | None:
        plain = text.strip().replace("−", "-")
        number = int(plain) if plain.removeprefix("-").isdecimal() and len(plain) < 16 else None
        for outcome in (
            number,
            text,
            *(o for o in self.outcomes if str(o).casefold() == plain.casefold()),
        ):
            if outcome is not None and self.is_outcome(outcome):
                return outcome
        return self._labelled(text) or self._on_scale(text)

    def listing(self) -> Iterator[tuple[Last, Any]]:
        """Examples: by their exact chances, or else by a large sample."""
        shares: Any = self.exact if self.has_exact else self.many(LISTED, Random(0))
        total = sum(shares.values())
        return self.examples({outcome: share / total for outcome, share in shares.items()})

    def _happenings(self, count: int, rng: Random) -> Iterator[Any]:
        return self._happen(count, rng)


def is_continuous(source: Any) -> bool:
    return from_scipy.is_scipys(source) and from_scipy.is_continuous(source)


def one_by_one(once: Callable[[Random], Any]) -> Happen:
    return lambda count, rng: (once(rng) for _ in range(count))  # one may be a thousand dice


def from_curve(curve: Any) -> Happen:
    """Draw from a continuous distribution of SciPy's, all at once."""
    return lambda count, rng: iter(_quantiles(curve, [rng.random() for _ in range(count)]))


def _even_sample(curve: Any) -> list[float]:
    return _quantiles(curve, [(n + 0.5) / PILOT for n in range(PILOT)])


def _quantiles(curve: Any, shares: list[float]) -> list[float]:
    return list(map(float, (curve.ppf if hasattr(curve, "ppf") else curve.icdf)(shares)))


def _strays(seen: Counter[Any], known: Distribution) -> set[str]:
    labels = set(map(label_of, known))
    return {label_of(each) for each in seen if label_of(each) not in labels and each not in known}


def _same(value: Any) -> Any:
    return value


def _shares(counts: Counter[Any]) -> dict[Any, float]:
    return {value: count / PILOT for value, count in counts.items()}


def _distribution(exact: Any, is_truth: bool) -> Distribution:
    if not isinstance(exact, Real):
        return Distribution(exact)
    if not (is_truth and 0 < float(exact) < 1):
        raise SetupError(
            "exact is a distribution, or for a trial that gives True or False, a chance."
        )
    return Distribution({True: exact, False: 1 - exact})
