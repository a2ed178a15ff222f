"""`Distribution`: an immutable value that gives each outcome its chance."""

from collections import defaultdict
from collections.abc import Callable, Collection, ItemsView, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from math import copysign, inf, lcm
from operator import eq, itemgetter, le
from random import Random
from typing import Any, NoReturn, Self, cast

from tabletop_widgets.analysis import limits
from tabletop_widgets.engine import Chance, SetupError
from tabletop_widgets.engine.chance import plain
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number

from . import display, from_scipy, moments
from .chances import (
    TINY,
    bayes,
    check,
    check_size,
    has_floats,
    in_decimals,
    is_listing,
    likelihood_of,
    shares,
    total,
    weights_of,
)
from .estimates import mean_of, proportion
from .events import USE_A_FUNCTION, Event, Test, event_in
from .lookup import Lookup, stages
from .operators import Operators
from .order import Spans, in_order, must_ignore_order, spans_of
from .outcomes import (
    NOT_HASHABLE,
    in_floats,
    is_close,
    is_endless,
    is_number,
    is_rounded,
    meant,
    tidied,
)
from .ratio import Fraction, handed
from .tails import CUT, FAINT, Bounded, Tail, lost_to_cut, lost_to_underflow

__all__ = ["Distribution", "d", "deferred", "plain_chances", "sorted_spans", "stages"]

Deeper = Callable[[], Mapping[Any, Any] | None]  # lists all but a FAINT chance, if it can
Marks = Collection[Any] | None

NO_ARRAY = "A distribution is no array. d.series has its chances, and d.sample(n) draws from it."
MAX_SAMPLE = 10_000_000
MAX_MIXED = 1_000_000
NOTHING_SEEN = "What was seen has no chance, whatever the outcome."


class Distribution(Operators, Mapping[Any, Any]):
    """Outcomes and their chances. Make one from dice, a draw, a list, or a dict of weights.

    An event is a comparison such as `d6 > 4`, an outcome, a range, list or set of outcomes, or a
    function that is true for some.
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
    _rearranges: tuple["Distribution", ...] = ()  # those whose outcomes it has, each one changed
    _precise: Mapping[Any, Any] | None = None  # a posterior's chances, with those that underflow
    _prior: "Distribution | None" = None  # what it was before any `given` or `posterior`
    _may_be_cut = False
    _deeper: Deeper | None = None  # if it has one, each chance that it lists is right

    def __init__(self, source: Chance | Sequence[Any] | Mapping[Any, Any]) -> None:
        if isinstance(source, Distribution):
            vars(self).update(source.__getstate__(), _deeper=vars(source).get("_deeper"))
            return
        if from_scipy.is_scipys(source):
            vars(self)["_deeper"] = partial(from_scipy.deeper, source)
            source, vars(self)["_may_be_cut"] = from_scipy.listing(source)
        weights = tidied(weights_of(source))
        chances = shares(weights)
        if not getattr(source, "is_exact", True):
            chances = {outcome: float(chance) for outcome, chance in chances.items()}
        method = "numerical" if has_floats(chances.values()) else "exact"
        lost = CUT if self._may_be_cut else lost_to_underflow(chances)
        vars(self).update(_chances=_listed(chances), _lost=lost)
        vars(self).update(method=method, trials=0, _sorted=spans_of(source))
        if all(isinstance(weight, int) for weight in weights.values()):
            vars(self)["_counts"] = weights

    def _derived(self, chances: Mapping[Any, Any], *others: "Distribution", **facts: Any) -> Self:
        """One that was worked out from this, and perhaps from others.

        Whatever takes in the cut tail of an endless distribution is no longer exact.
        """
        sources: list[Distribution] = [self, *others]
        method = max(each.method for each in sources)  # "exact" is the first of the three
        if method != "exact" or has_floats(chances.values()):
            method, chances = max(method, "numerical"), {k: float(p) for k, p in chances.items()}
            check(chances.values())
        lost = facts.pop("_lost", self._lost_with(others))
        made = Distribution.__new__(Distribution)
        vars(made).update(_chances=_listed(chances), _lost=max(lost, lost_to_underflow(chances)))
        vars(made).update({"method": method, "trials": self.trials} | facts)
        return cast(Self, made)

    def _lost_with(self, others: Sequence["Distribution"], throws: Any = 1) -> float:
        """What is lost in so many throws of this, and one of any of the others."""
        losses = [self._lost, max((each._lost for each in others), default=0)]  # noqa: SLF001
        return max(losses) if max(losses) <= TINY else float(throws * losses[0] + losses[1])

    @cached_property
    def _chances(self) -> dict[Any, Any]:
        chances = tidied(vars(self)["_find"]())
        check(chances.values())
        vars(self).pop("_find", None)  # it holds the whole graph
        return _listed(chances)

    @cached_property
    def _lost(self) -> float:
        """About how much chance is on outcomes that are not listed, being too rare."""
        return lost_to_cut(self._chances) if self._may_be_cut else 0

    @cached_property
    def _tail(self) -> Tail:
        return Tail(self._chances, self._lost)

    @cached_property
    def _deep(self) -> "Distribution | None":
        """The same, listed as far as floats go. That is slow, so it waits until it is needed."""
        if not (self._deeper and (chances := self._deeper())):
            return None
        return self._updated({k: float(p) for k, p in chances.items()}, _lost=FAINT)

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self._chances, self._sorted)

    def __getstate__(self) -> dict[str, Any]:
        if vars(self).get("_variance"):
            self.variance  # noqa: B018 (its function holds the whole graph)
        return {"_chances": self._chances} | vars(self) | {"_deeper": None}

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("A distribution cannot be changed. `map` and `given` make new ones.")

    def __getitem__(self, outcome: Any) -> Any:
        is_event = isinstance(outcome, list | set | range | slice | Mapping | Event)
        if (is_event or callable(outcome)) and outcome not in self:
            raise SetupError(f"{quoted(outcome)} is not one outcome. Try .chance(event).")
        if (outcome := self._lookup.outcome(outcome)) in self._chances:
            return self._listed_figure(self._chances[outcome])
        return self._settled(0, partial(eq, outcome), [outcome])

    def _listed_figure(self, chance: Any) -> Any:
        is_doubtful = isinstance(chance, float) and self._tail.may_change(chance)
        return (
            Bounded(chance, self._lost)
            if is_doubtful and not self._deeper
            else self._figure(chance)
        )

    def _settled(self, listed: Any, holds: Test, marks: Marks) -> Any:
        """The chance of an event whose listed outcomes have this much, allowing for a cut tail."""
        tail = self._tail
        if self._lost <= TINY or (isinstance(listed, float) and not tail.may_change(listed)):
            return self._figure(listed)
        is_head_right = self._deeper or (self.method == "exact" and not isinstance(listed, float))
        if is_head_right and (listed or marks is not None) and not tail.is_reached(holds, marks):
            return self._figure(listed)
        if not tail.may_change(listed):
            return float(listed)
        with suppress(ArithmeticError, LookupError):  # a function need not work so far out
            if deep := self._deep:
                return deep._settled(total(deep._where(holds).values()), holds, marks)  # noqa: SLF001
        return Bounded(listed, self._lost)

    def __contains__(self, outcome: object) -> bool:
        try:
            return self._lookup.outcome(outcome) in self._chances
        except SetupError:
            return False

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def items(self) -> ItemsView[Any, Any]:
        return {k: self._listed_figure(chance) for k, chance in self._chances.items()}.items()

    def __hash__(self) -> int:
        return hash(frozenset(self._chances.items()))

    def __eq__(self, other: object) -> Any:
        """Whether two distributions are the same; or with an outcome, the event that it comes."""
        if isinstance(other, Mapping):
            return self is other or dict(self.items()) == dict(other.items())
        if is_number(other) or other in self or type(other) in self._lookup.kinds & {str, tuple}:
            named = frozenset([outcome := self._lookup.outcome(other)])
            listed = named & self._chances.keys()
            return self._indicator(Event(self, frozenset(listed), partial(eq, outcome), named))
        return NotImplemented

    def __ne__(self, other: object) -> Any:
        same = self.__eq__(other)
        return same if same is NotImplemented else not same if isinstance(same, bool) else ~same

    def chance(self, event: Any) -> Any:
        """The chance of an event."""
        holds, marks = self._test(event, is_for_chance=True)
        if isinstance(event, Distribution) and getattr(event_in(event), "subject", None) is self:
            return event[True]  # which may be exact even if it takes in a cut tail
        return self._settled(total(self._where(holds).values()), holds, marks)

    def given(self, event: Any) -> "Distribution":
        """The distribution once the event is known to have happened."""
        return self._given(*self._test(event))

    def _given(self, holds: Test, marks: Marks) -> "Distribution":
        kept = self._where(holds)
        whole, is_reached = total(kept.values()), self._tail.is_reached(holds, marks)
        if not kept and not self._lost:
            raise SetupError("That event has no chance, so nothing can be given it.")
        is_short = whole < 1e-4 or not any(map(holds, self._tail.rarest))
        with suppress(ArithmeticError, LookupError):
            if is_reached and is_short and (deep := self._deep):
                return deep._given(holds, marks)  # noqa: SLF001
        lost = self._tail.lost_given(int(is_reached), whole)
        return self._updated(shares(kept), trials=round(self.trials * whole), _lost=lost)

    def _updated(self, chances: Mapping[Any, Any], **facts: Any) -> Self:
        """One with new chances for the same outcomes."""
        prior = self if self._prior is None else self._prior
        return self._derived(chances, _sorted=self._sorted, _prior=prior, **facts)

    def map(self, function: Callable[[Any], Any]) -> "Distribution":
        """The distribution of a function of the outcome. One that it returns is mixed in."""
        if not callable(function):
            raise SetupError(f"map takes a function, such as sum, not {quoted(function)}.")
        return self._mapped(function)

    def _mapped(self, function: Callable[[Any], Any], labels: bool = False) -> "Distribution":
        """`map`. A function that `labels` the columns of a tally may spell out a sorted throw."""
        values, spans = self._applied(function, _outcome_or_distribution, labels)
        parts = {id(value): value for value in values.values() if isinstance(value, Distribution)}
        if parts and any(each.trials for each in (self, *parts.values())):
            raise SetupError("A sampled distribution cannot be mixed with another.")
        spans += tuple({span for part in parts.values() for span in sorted_spans(part)})
        found: dict[Any, list[Any]] = defaultdict(list)
        for outcome, chance in self._chances.items():
            if id(value := values[outcome]) not in parts:
                found[in_order(value, spans)].append(chance)
                continue
            for each, share in plain_chances(value).items():
                found[each].append(chance * share)
            check_size(len(found))
        chances = tidied({k: p[0] if len(p) == 1 else total(p) for k, p in found.items()}, True)
        facts = {} if parts else self._origins(list(chances))
        return self._derived(chances, *parts.values(), _sorted=spans, **facts)

    def _applied(
        self, function: Callable[[Any], Any], checked: Callable[[Any], Any], labels: bool = False
    ) -> tuple[dict[Any, Any], Spans]:
        """What a user's function gives for each outcome, and where that holds a sorted throw."""
        values, mixed = {}, 0
        for outcome in self._chances:
            values[outcome] = value = checked(function(outcome))
            if type(value) is Distribution and (mixed := mixed + len(value)) > MAX_MIXED:
                raise SetupError(
                    f"The distributions that the function gives have more outcomes in all than "
                    f"the limit of {MAX_MIXED:,}."
                )
        return values, must_ignore_order(function, values, self._sorted, checked, labels)

    def _origins(self, outcomes: list[Any]) -> dict[str, Any]:
        """The record of origin for a distribution whose outcomes are these, in place of its own."""
        if len(outcomes) != len(self):
            return {}
        is_same = all(a in {b} for a, b in zip(outcomes, self))  # `==` could give an event
        return {
            "_rearranges": self._rearranges if is_same else (self._bare(), *self._rearranges[:7])
        }

    def _bare(self) -> "Distribution":
        """A copy without what it was made from, which would otherwise be kept for ever."""
        return deferred(self._chances.copy, self.method, self.trials)

    def reroll(self, event: Any) -> "Distribution":
        """Throw again, once, if the event happens. The second throw stands."""
        if self.trials:
            raise SetupError("A sampled distribution cannot be thrown again.")
        again = self._where(self._test(event)[0])
        share = total(again.values())
        chances = {k: p * (share + (k not in again)) for k, p in self._chances.items()}
        return self._derived(chances, _sorted=self._sorted)

    def posterior(self, likelihood: Callable[[Any], Any]) -> "Distribution":
        """Update by Bayes' rule, where `likelihood(outcome)` is the chance of what was seen."""
        if event_in(likelihood) is not None:
            return self.given(likelihood)
        if not callable(likelihood) or self.trials:
            raise SetupError("posterior takes a function, and a distribution that is not sampled.")
        seen, _ = self._applied(likelihood, likelihood_of)
        if self._is_exact and not has_floats(seen.values()):
            if not any(seen.values()):
                raise SetupError(NOTHING_SEEN)
            weights = {outcome: chance * seen[outcome] for outcome, chance in self._chances.items()}
            return self._updated(shares(weights))
        prior = self._precise or self._chances
        seen |= {k: likelihood_of(likelihood(k)) for k in prior if k not in seen}
        seen = {k: in_decimals(likelihood, k, each) for k, each in seen.items()}
        precise, evidence = bayes(prior, seen)
        if not precise and self._lost <= TINY:
            raise SetupError(NOTHING_SEEN)
        is_whole = self._precise and self._lost <= TINY
        most = max((seen[outcome] for outcome in self._tail.rarest), default=0)
        lost = 0 if is_whole else self._tail.lost_given(most, evidence)
        chances = {outcome: float(chance) for outcome, chance in precise.items()}
        return self._updated(chances, _precise=precise, _lost=lost)

    def cdf(self, most: Any) -> Any:
        """The chance of this number or less; or for an array or a list of numbers, an array."""
        if is_listing(most):
            import numpy as np

            distinct, places = np.unique(most, return_inverse=True)
            return np.array([float(self.cdf(number)) for number in distinct.tolist()])[places]
        if not is_number(most):
            raise SetupError(f"cdf takes a number, not {quoted(most)}.")
        return self.chance(self._compared(le, most, "a cdf"))

    def sample(self, count: int = 1, seed: int | None = None) -> list[Any]:
        """A list of so many independent outcomes."""
        count = whole_number("count", count, range(MAX_SAMPLE + 1))
        chances = list(map(float, self._chances.values()))
        return Random(checked_seed(seed)).choices(list(self), chances, k=count)

    @property
    def series(self) -> Any:
        """A pandas series of each outcome's chance, as a float. Tuples have a level a part."""
        import pandas

        index = pandas.Index(list(self), name="outcome", tupleize_cols=False)
        if self._lookup.kinds == {tuple} and len(parts := set(map(len, self))) == 1 < min(parts):
            index = pandas.MultiIndex.from_tuples(list(self))
        return pandas.Series(list(map(float, self._chances.values())), index, name="chance")

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise SetupError(NO_ARRAY)  # or NumPy would take its outcomes, and drop their chances

    def __array_function__(self, function: Any, _: Any, given: Any, options: Any) -> Any:
        """Answer `np.mean`, `np.std` and their kin with its own figures."""
        match function.__name__, given[1:], bool(options) or given[0] is not self:
            case "mean" | "average" | "var" | "std" | "median" as name, (), False:
                own = {"average": "mean", "var": "variance", "std": "sd"}.get(name, name)
                return getattr(self, own)
            case "quantile" | "percentile" as name, (share,), False:
                import numpy as np

                if np.ndim(share):
                    return np.array([function(self, each) for each in share])
                return self.quantile(share / 100 if name == "percentile" else share)
        raise SetupError(NO_ARRAY)

    @property
    def _is_exact(self) -> bool:
        return self.method == "exact" and not has_floats(self._chances.values())

    def _weights(self, is_exact: bool) -> dict[Any, Any]:
        if self.trials:
            raise SetupError("A sampled distribution has no arithmetic. Try .map() on it.")
        pairs = self._pairs("arithmetic")
        if not is_exact:
            return {number: float(chance) for number, chance in pairs}
        whole = lcm(*(below := {chance.denominator for _, chance in pairs}))
        times = {denominator: whole // denominator for denominator in below}
        return {number: p.numerator * times[p.denominator] for number, p in pairs}

    def _weighted(self, weights: Mapping[Any, Any], other: Any, throws: Any) -> Self:
        others = [other] if isinstance(other, Distribution) else []
        operands = [*self, *(other if others else [plain(other)])]
        had_floats = any(isinstance(n, float) and not is_endless(n) for n in operands)
        if (had_floats or any(map(is_rounded, weights))) and bool not in map(type, weights):
            weights = in_floats(weights)
        weights = tidied(weights, are_computed=True)
        if has_floats(weights.values()):
            check(weights.values())  # before scaling can hide a fault
        chances = dict.fromkeys(weights, 0) | shares(weights)
        facts = {} if others else self._origins(list(weights))
        return self._derived(chances, *others, _lost=self._lost_with(others, throws), **facts)

    def _compared(
        self, compare: Callable[[Any, Any], Any], number: Any, figure: str = "an order"
    ) -> Event:
        pairs, bound = self._pairs(figure), self._lookup.value(number)
        outcomes = frozenset(k for k, (value, _) in zip(self, pairs) if compare(value, bound))
        return Event(self, outcomes, partial(_compares, compare, bound), frozenset([bound]))

    def _indicator(self, event: Event) -> Self:
        chances = {truth: self._side(side) for truth, side in ((False, ~event), (True, event))}
        for truth, other in (True, chances[False]), (False, chances[True]):
            if not isinstance(other, float):  # the side with a cut tail has what the other leaves
                chances[truth] = 1 - other
        lost = max(getattr(chance, "error", min(self._lost, TINY)) for chance in chances.values())
        lost *= has_floats(chances.values())
        return self._derived(chances, _is_a_comparison=True, _event=event, _lost=lost)

    def _side(self, event: Event) -> Any:
        listed = total([self._chances[outcome] for outcome in event.outcomes])
        return self._settled(listed, event.holds, event.marks) if self._lost > TINY else listed

    def then(self, following: Any) -> "Distribution":
        """This, and then something else: the outcomes are tuples, in the order that they came.

        `following` is a distribution, dice, a draw or a dict; or a function of the outcome so far
        that returns one.
        """
        if callable(following):
            seconds, _ = self._applied(following, _distribution)
        else:
            seconds = dict.fromkeys(self, _distribution(following))
        parts = {id(second): second for second in seconds.values()}.values()
        if any(each.trials for each in (self, *parts)):
            raise SetupError("A sampled distribution cannot be joined to another.")
        chances: dict[Any, Any] = defaultdict(int)
        spans = set()
        for first, chance in self._chances.items():
            second, start = seconds[first], len(stages(first))
            spans.add(tuple((start + low, start + high) for low, high in sorted_spans(second)))
            for outcome, share in second.items():
                chances[stages(first) + stages(outcome)] += chance * share
            check_size(len(chances))
        later = spans.pop() if len(spans) == 1 else ()
        return self._derived(chances, *parts, _sorted=self._sorted + later)

    def marginal(self, place: int) -> "Distribution":
        """The distribution of one part of its tuples, counting from 0."""
        if self._lookup.kinds != {tuple}:
            raise SetupError("Only a distribution of tuples has parts. Make one with .then().")
        return self.map(itemgetter(whole_number("place", place, range(min(map(len, self))))))

    @cached_property
    def covariance(self) -> Any:
        """The covariance of the two numbers in its pairs."""
        x, y = self.marginal(0).mean, self.marginal(1).mean
        if set(map(len, self)) != {2} or is_endless(x) or is_endless(y):
            raise SetupError("Only pairs of finite numbers have a covariance. Try .map().")
        return self.map(lambda pair: (meant(pair[0]) - x) * (meant(pair[1]) - y)).mean

    @property
    def correlation(self) -> float:
        """The correlation of the two numbers in its pairs, from -1 to 1."""
        covariance, (x, y) = self.covariance, map(self.marginal, (0, 1))
        if len(x) == 1 or len(y) == 1:
            raise SetupError("A number that never varies has no correlation.")
        size = moments.root(covariance / x.variance * covariance / y.variance)
        return copysign(min(size, 1), -1 if covariance < 0 else 1)

    @cached_property
    def mean(self) -> Any:
        if not self._has_mean:
            raise SetupError("Its rare scores are so large that the mean does not settle.")
        if (self.trials or self._lost > TINY) and self._lookup.kinds == {bool}:
            return self[True]
        if self.trials:
            with moments.refusing_overflow():
                return mean_of(self._pairs("a mean"), self.trials)
        return self._moment(moments.mean, "mean", 1)

    @cached_property
    def variance(self) -> Any:
        self._pairs("a variance")
        find = vars(self).pop("_variance", None)
        if is_endless(self.mean):
            return inf
        exact = find() if find and has_floats(self._chances.values()) else None
        return self._moment(moments.variance, "variance", 2) if exact is None else handed(exact)

    def _moment(self, find: Callable[[moments.Pairs], Any], name: str, power: int) -> Any:
        with moments.refusing_overflow():
            found = find(pairs := self._pairs(f"a {name}"))
        self._tail.check_moment(pairs, power, name)
        return handed(moments.as_float(found) if has_floats(self._chances) else found)

    @property
    def sd(self) -> float:
        """The standard deviation."""
        with moments.refusing_overflow():
            return moments.root(self.variance)

    def quantile(self, share: float) -> Any:
        """The least outcome that has this share of the chance at or below it."""
        if not is_number(share) or share != share or not 0 <= (exact := meant(share)) <= 1:
            raise SetupError(f"A quantile is a share from 0 to 1, not {quoted(share)}.")
        chances = [chance for _, chance in self._pairs("a quantile")]
        outcome = list(self)[moments.quantile_place(chances, exact)]
        self._tail.check_quantile(exact, outcome)
        return outcome

    @property
    def median(self) -> Any:
        return self.quantile(0.5)

    @property
    def mode(self) -> Any:
        """The likeliest outcome; the least of them if several tie."""
        most = max(self._chances.values())
        is_float = isinstance(most, float)
        return next(
            k for k, p in self._chances.items() if p == most or is_float and is_close(p, most)
        )

    def plot(self, ax: Any = None, exact: Any = None) -> Any:
        """A bar chart, as a Matplotlib figure. `exact`, ours or SciPy's, is drawn over it."""
        from .plots import plot_distribution

        if from_scipy.is_scipys(exact):
            exact = exact if from_scipy.is_continuous(exact) else Distribution(exact)
        elif not isinstance(exact, Distribution | None):
            raise SetupError(f"exact is a tw.Distribution or one of SciPy's, not {quoted(exact)}.")
        return plot_distribution(self, ax, exact)

    def __repr__(self) -> str:
        return display.distribution_text(self)

    def _repr_html_(self) -> str:
        return display.distribution_html(self)

    def _figure(self, chance: Any) -> Any:
        if self.trials:
            return proportion(min(1.0, float(chance)), self.trials)
        if self.method != "exact" or isinstance(chance, float):
            return min(1.0, float(chance))
        return chance if type(chance) is Fraction else Fraction(chance)

    def _test(self, event: Any, is_for_chance: bool = False) -> tuple[Test, Marks]:
        """A function for whether an outcome is in an event, and where that changes, if known."""
        if (comparison := event_in(event)) is not None:
            comparison.must_fit(self, is_for_chance)
            return comparison.holds, comparison.marks
        if callable(event):
            known, _ = self._applied(event, _truth)
            return lambda outcome: known[outcome] if outcome in known else event(outcome), None
        if isinstance(event, Mapping) and event not in self:
            raise SetupError(
                "An event compares this distribution with a number, as d > 4 does; it is no "
                f"distribution, and no comparison of two. {USE_A_FUNCTION}"
            )
        return self._lookup.among(event), self._lookup.marks(event) if self._lost else None

    def _where(self, holds: Test) -> dict[Any, Any]:
        return {outcome: chance for outcome, chance in self._chances.items() if holds(outcome)}

    def _pairs(self, figure: str) -> moments.Pairs:
        """The number that each outcome stands for, with its chance."""
        if not self._lookup.are_numbers and self._lookup.kinds == {str}:
            raise SetupError(
                f"Only numbers have {figure}, and these outcomes are text. Give each a number with "
                f".map(function), or count one of them as 1, as in (d == {next(iter(self))!r})."
            )
        if not self._lookup.are_numbers:
            raise SetupError(
                f"Only numbers have {figure}. Try .map(sum) on a throw of "
                "dice, or .map(lambda card: card.rank) on cards."
            )
        return list(zip(self._lookup.values, self._chances.values()))


def d(faces: Any) -> Distribution:
    """A die with the numbers 1 to `faces`, or with a list of faces, or a dict of their weights.

    It also takes a discrete distribution of SciPy's, such as `scipy.stats.poisson(3)`.

    The two sides of an operator are independent, so `d6 - d6` is not 0. `2 * d6` doubles one
    throw, and `2 @ d6` adds two. A comparison gives the chances of True and False, and one with
    a number is also an event.

    >>> d6 = tw.d(6)
    >>> (3 @ d6)[10], (d6 > d6)[True], d6.keep(4, highest=3).mean
    (Fraction(1, 8), Fraction(5, 12), Fraction(15869, 1296))
    >>> d6.chance(d6 > 4), (4 @ (d6 == 6))[0]
    (Fraction(1, 3), Fraction(625, 1296))
    """
    if hasattr(faces, "keys") or is_listing(faces) or from_scipy.is_scipys(faces):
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
    deeper: Deeper | None = None,
    lost: float = 0,
    spans: Spans = (),
) -> Distribution:
    """One whose chances are found when first needed. An endless one brings its true moments."""
    made = Distribution.__new__(Distribution)
    vars(made).update(_find=find, method=method, trials=trials, _has_mean=has_mean, _sorted=spans)
    vars(made).update(_may_be_cut=mean is not None or not has_mean, _deeper=deeper)
    if lost:
        vars(made)["_lost"] = lost
    if mean is not None:
        vars(made).update(mean=handed(mean), _variance=variance)
    return made


def sorted_spans(distribution: Distribution) -> Spans:
    """The parts of its outcomes that are sorted throws or hands."""
    spans: Spans = vars(distribution).get("_sorted", ())
    return spans


def plain_chances(distribution: Distribution) -> dict[Any, Any]:
    """Its chances as it holds them, which are quicker to work with than those that users get."""
    return distribution._chances  # noqa: SLF001


def _listed(chances: Mapping[Any, Any]) -> dict[Any, Any]:
    """The outcomes that have a chance, in order if they have one."""
    possible = [outcome for outcome, chance in chances.items() if chance]
    with suppress(TypeError):
        possible = sorted(possible)
    return {outcome: chances[outcome] for outcome in possible}


def _compares(compare: Callable[[Any, Any], Any], bound: Any, outcome: Any) -> Any:
    return compare(meant(outcome), bound)


def _distribution(source: Any) -> Distribution:
    return source if isinstance(source, Distribution) else Distribution(source)


def _outcome_or_distribution(value: Any) -> Any:
    if isinstance(value, Distribution | Chance):
        return _distribution(value)
    if isinstance(value, Event):
        raise SetupError(f"An event cannot be an outcome. {USE_A_FUNCTION}")
    try:
        hash(value)
    except TypeError:
        raise SetupError(NOT_HASHABLE) from None
    return value


def _truth(value: Any) -> bool:
    if isinstance(value, Distribution):
        raise SetupError(
            "An event's function gives True or False, not a distribution. To bring in another "
            "throw, use .map(function)[True], or .then()."
        )
    return bool(value)
