"""A trial: something to do again and again, what to write down each time, and the exact answer."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil, inf
from numbers import Integral
from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.analysis.stats import display
from tabletop_widgets.analysis.stats.distribution import Distribution, plain_chances
from tabletop_widgets.analysis.stats.lookup import stages
from tabletop_widgets.engine import Dice, SetupError, TabletopError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import listed, numeral, tr, translated
from tabletop_widgets.teaching.files.headings import is_nth_throw, row_kind

from .bins import checked_bins
from .devices import Device
from .scales import Scale, bins_for, is_real, number_in

Outcome = int | str
Counts = Counter[Outcome]

MAX_TITLE = 200
MAX_LABELS = 60  # outcomes that are not whole numbers
MEAN = "mean"  # the long run follows this, or an outcome
EXAMPLES = 200  # trials
MAX_TYPED = 5000  # characters
COLUMNS = 16  # whole numbers are grouped, past so many
_OUR_WORDS = {"yes": tr("yes"), "no": tr("no"), "other": tr("other")}


class Last(NamedTuple):
    """One trial, to look at."""

    outcome: Outcome
    pieces: tuple[Any, ...]  # its dice or cards, or the one thing that was drawn
    story: Sequence[str] = ()
    number: float | None = None  # if its outcome is only a bin


class Trial:
    """`raw` is the distribution of what happens, and `note` turns that into an outcome."""

    dice: Dice | None = None  # if they can read what real dice showed
    has_exact = True
    labels: Mapping[Any, str] = {}  # what to show for outcomes; files and codes keep the outcomes
    device = Device("none")
    follows: int | None = None  # the column, or -1 for the mean, whose long run is on show at first
    scale: Scale | None = None
    former: Sequence[str] | None = None  # its outcomes in a code, as they were before scales
    _most_whole: float = 600  # likely whole numbers; a code for more would not fit a message

    def __init__(
        self,
        title: str,
        raw: Distribution,
        note: Callable[[Any], Any] | None,
        order: Sequence[Any],
        bins: Any = None,
    ) -> None:
        if not isinstance(title, str) or not 0 < len(title.strip()) <= MAX_TITLE:
            raise SetupError(f"An experiment's title is text of 1 to {MAX_TITLE} characters.")
        if note is not None and not callable(note):
            raise SetupError(f"outcome is a function, such as sum, not {quoted(note)}.")
        if isinstance(order, str) or not isinstance(order, Iterable):
            raise SetupError(f"order is a list of outcomes, not {quoted(order)}.")
        self.title, self._raw, self._note = " ".join(title.split()), raw, note or single
        self.caption = self.title  # what is shown; files and codes keep the title
        values, bins = list(map(self._note, raw)), checked_bins(bins)
        self.is_numeric = all(map(_is_whole, values))  # its outcomes are whole numbers themselves
        numbers = raw._mapped(self._note, labels=True) if all(map(is_real, values)) else None  # noqa: SLF001
        if numbers is None and bins:
            raise SetupError("Only outcomes that are numbers go in bins.")
        if numbers and (scale := self._scale(numbers, bins)):
            self.former = [] if self.is_numeric else sorted(set(map(label_of, values)))[:99]
            self.scale, self.is_numeric = scale, False
        named = self._label if self.scale else int if self.is_numeric else self.outcome_of
        self.exact = (numbers or raw)._mapped(named, labels=True)  # noqa: SLF001
        # What code sees. `exact` is keyed by the outcomes, which for a scale are text.
        self.distribution = numbers if numbers and self.scale else self.exact
        self.mean = _mean(numbers) if numbers else None
        self._weighted = list(raw), [float(chance) for _, chance in raw.items()]
        if not self.has_numbers and len(self.exact) > MAX_LABELS:
            raise SetupError(
                f"That has {len(self.exact):,} outcomes. Give an outcome function that leaves at "
                f"most {MAX_LABELS}, or that gives numbers."
            )
        spellings = {outcome: _plain(str(outcome)) for outcome in self.exact}
        uses = Counter(spellings.values())  # AA and Aa can be told apart only by their case
        self._spellings = {text: outcome for outcome, text in spellings.items() if uses[text] == 1}
        self.outcomes: list[Any] = list(self.scale.numbers if self.scale else self.exact)
        first = [] if self.is_numeric or self.is_binned else map(self.read, map(label_of, order))
        self.outcomes = list(dict.fromkeys([*first, *self.outcomes]))
        self.starts = _group_starts(self.exact, bins) if self.is_numeric else []

    def _scale(self, numbers: Distribution, asked: int | list[float] | None) -> Scale | None:
        """None for whole numbers that can be counted one by one."""
        chances, ends = dict(numbers.items()), self._ends(numbers)
        if self.is_numeric:
            is_few = sum(chance > 1e-6 for chance in chances.values()) <= self._most_whole
            return None if is_few else Scale.binning(chances, bins_for(chances, asked, ends))
        bins, listing = bins_for(chances, asked, ends), Scale.listing(list(numbers), None)
        is_grouped = asked or len(listing.numbers) > COLUMNS
        # A sample may have missed some numbers, unless it met each of these several times.
        has_missed = numbers.trials and (is_grouped or min(chances.values()) * numbers.trials < 5)
        if has_missed or len(listing.numbers) > MAX_LABELS:
            return Scale.binning(chances, bins)
        return Scale(listing.numbers, bins) if is_grouped else listing

    def _ends(self, numbers: Distribution) -> tuple[Any, Any]:
        """The least and the greatest number that can come up."""
        return (-inf, inf) if numbers.trials else (min(numbers), max(numbers))

    @property
    def has_numbers(self) -> bool:
        return self.is_numeric or self.scale is not None

    @property
    def is_binned(self) -> bool:
        """Does it keep only the bin of each result? Its mean is then an estimate."""
        return bool(self.scale and self.scale.is_binned)

    def number(self, outcome: Outcome) -> Any:
        """What an outcome counts as in a mean. None for a word, or a group of outcomes."""
        if self.scale:
            return self.scale.numbers.get(str(self.renamed(outcome)))
        return outcome if isinstance(outcome, int) else None

    def mean_of(self, counts: Counts) -> float | None:
        """None if there are no trials, or if only the group of some is known."""
        if not counts.total() or None in (numbers := list(map(self.number, counts))):
            return None
        return float(sum(x * count for x, count in zip(numbers, counts.values())) / counts.total())

    def for_code(self, counts: Counts) -> dict[Any, int]:
        """A tally as a user's code sees it: in order, with numbers as numbers."""
        if not self.scale:
            return in_order(counts)
        numbers = {} if self.is_binned else self.scale.numbers
        outcomes = dict.fromkeys([*self.scale.numbers, *counts])
        return {numbers.get(str(each), each): counts[each] for each in outcomes if counts[each]}

    def follow(self, long_run: Any, with_mean: bool) -> None:
        """Show the long run from the start: of the mean, of an outcome, or for True, of either."""
        if long_run is True:
            self.follows = -1 if with_mean else 0
        elif self.has_numbers and isinstance(long_run, str) and long_run.casefold() == MEAN:
            self.follows = -1
        elif long_run is not False and long_run is not None:
            self.follows = self.column_of(self.read(label_of(long_run)))

    def relabel(self, caption: str, labels: Any) -> None:
        if not isinstance(caption, str) or not 0 < len(caption.strip()) <= MAX_TITLE:
            raise SetupError(f"An experiment's title is text of 1 to {MAX_TITLE} characters.")
        if not isinstance(labels, Mapping) or not all(isinstance(v, str) for v in labels.values()):
            raise SetupError("labels is a dict from each outcome to the text that stands for it.")
        self.caption = " ".join(caption.split())
        self.labels = {self.read(label_of(outcome)): text for outcome, text in labels.items()}

    def written(self, outcome: Outcome) -> str:
        scaled = self.scale.written.get(str(outcome)) if self.scale else None
        return self.labels.get(outcome) or scaled or written(outcome)

    def _labelled(self, text: str) -> Outcome | None:
        """The outcome that is shown so, in the reader's language."""
        shown = () if self.is_numeric and not self.labels else self.outcomes
        return next((o for o in shown if _plain(translated(self.written(o))) == _plain(text)), None)

    def outcome_of(self, happened: Any) -> Outcome:
        value = self._note(happened)
        return int(value) if self.is_numeric else self._label(value)

    def _label(self, value: Any) -> str:
        return (self.scale and self.scale.outcome(value)) or label_of(value)

    def is_outcome(self, outcome: Outcome) -> bool:
        """An estimate may have missed a rare one."""
        if self.is_binned:
            return outcome in self.outcomes
        return outcome in self.exact or bool(self.exact.trials)

    def once(self, rng: Random) -> Last:
        return self._last(next(self._happenings(1, rng)))

    def many(self, count: int, rng: Random) -> Counts:
        return Counter(map(self.outcome_of, self._happenings(count, rng)))

    def run(self, count: int, rng: Random) -> tuple[Last, Counts]:
        """Run `count` trials. Return one to look at, and the counts of all."""
        last = self.once(rng)
        counts = self.many(count - 1, rng) if count > 1 else Counter()
        return last, counts + Counter([last.outcome])

    def listing(self) -> Iterator[tuple[Last, Any]]:
        """All that can happen, with its chance."""
        for happened, chance in self._raw.items():
            yield self._last(happened), chance

    def examples(self, chances: Mapping[Any, Any]) -> Iterator[tuple[Last, Any]]:
        """In place of a listing, a few trials that share each outcome's chance."""
        rng, count = Random(0), min(EXAMPLES, 20 * EXAMPLES // max(self.device.size, 1))
        lasts = [self.once(rng) for _ in range(count)]
        for outcome, chance in chances.items():
            own = [last for last in lasts if last.outcome == outcome] or [Last(outcome, ())]
            yield from ((last, chance / len(own)) for last in own)

    def _last(self, happened: Any) -> Last:
        number = float(self._note(happened)) if self.is_binned else None
        return Last(self.outcome_of(happened), stages(happened), (), number)

    def _happenings(self, count: int, rng: Random) -> Iterator[Any]:
        return iter(rng.choices(*self._weighted, k=count))

    def _named(self, text: str) -> Outcome | None:
        outcome = text if text in self.exact else self._spellings.get(_plain(text))
        return self._labelled(text) or self._on_scale(text) if outcome is None else outcome

    def renamed(self, stored: Outcome) -> Outcome:
        """The outcome for one that was stored, perhaps as a number that now has another name."""
        is_current = not self.scale or stored in self.scale.numbers
        return stored if is_current else self._on_scale(str(stored)) or stored

    def _on_scale(self, text: str) -> str | None:
        return self.scale.outcome(number_in(text)) if self.scale else None

    def read(self, text: str) -> Outcome:
        """An outcome, in any case."""
        if (outcome := self._named(text)) is None:
            known = listed(map(self.written, self.outcomes if self.scale else self.exact), "or")
            raise SetupError(
                tr(
                    "{text} is not an outcome here: {known} would do.",
                    text=quoted(text),
                    known=known,
                )
            )
        return outcome

    def heading(self, text: str) -> Outcome | None:
        """The outcome that a sheet's heading names, or the label of a group of them."""
        if (outcome := self._named(text)) is not None:
            return outcome
        groups = {_dashed(label): label for label in self.columns} if self.is_grouped else {}
        if _dashed(text) in groups or not self.is_numeric:
            return groups.get(_dashed(text)) or self._mentioned(text)
        numbers = re.findall(r"[-−]?\d+", text)  # as in a form's "How many 6s?"
        return self._named(numbers[0]) if len(numbers) == 1 and _is_about(text) else None

    def _mentioned(self, text: str) -> Outcome | None:
        asked = re.fullmatch(r"(?:how many|number of) (?:times )?(.+?)\??", _plain(text))
        forms = (asked[1], asked[1].removesuffix("s"), asked[1].removesuffix("es")) if asked else ()
        return next(filter(None, map(self._named, forms)), None)

    def typed(self, text: str) -> list[Outcome]:
        """A list of outcomes such as `7 11, 4`, or of throws such as `3+4`."""
        if len(text) > MAX_TYPED:
            raise SetupError(tr("Type at most {limit:,} characters at a time.", limit=MAX_TYPED))
        if self.scale:  # a comma that is alone between digits is a decimal comma
            text = re.sub(r"(?<![\d.,])(\d+),(\d+)(?![\d.]|,\d)", r"\1.\2", text)
        pieces = [piece.strip() for piece in re.split(r"[,;\n]", text) if piece.strip()]
        if not pieces:
            raise SetupError(
                tr("Type what came up, such as {value}.", value=self.written(self.outcomes[0]))
            )
        return [outcome for piece in pieces for outcome in self._piece(piece)]

    def _piece(self, text: str) -> list[Outcome]:
        words = re.sub(r"\s*\+\s*", "+", text).split()
        if self._named(text) is not None or (not self.has_numbers and self._throw(text)):
            words = [text]
        return [self._word(word) for word in words]

    def _word(self, word: str) -> Outcome:
        # Among numbers `34` is a slip, not a 3 and a 4.
        is_number = self.has_numbers and number_in(word) is not None
        is_throw = _plain(word) not in self._spellings and not is_number
        throw = self._throw(word) if is_throw else None
        return self.read(word) if throw is None else self.outcome_of(throw)

    def _throw(self, text: str) -> Any:
        try:
            return self.dice.parse(text) if self.dice else None
        except TabletopError:
            return None

    @property
    def is_grouped(self) -> bool:
        return bool(self.starts or (self.scale and self.scale.bins))

    @property
    def columns(self) -> list[str]:
        """The chart's labels: each outcome, or groups of them."""
        if not self.is_grouped:
            return list(map(self.written, self.outcomes))
        if self.scale and self.scale.bins:
            return self.scale.bins.labels
        spans = ((low, high - 1) for low, high in zip(self.starts, self.starts[1:]))
        both = tr("{low} to {high}") if self.starts[0] < 0 else "{low}–{high}"
        inner = [
            written(a) if a == b else tr(both, low=written(a), high=written(b)) for a, b in spans
        ]
        return [*inner, f"{written(self.starts[-1])}+"]

    def column_of(self, outcome: Outcome) -> int | None:
        """None if it has none: a game's estimate may have missed it."""
        outcome, scale = self.renamed(outcome), self.scale
        if self.starts and isinstance(outcome, int):
            return max(0, bisect_right(self.starts, outcome) - 1)
        if scale and scale.bins and not scale.is_binned and outcome in scale.numbers:
            return scale.bins.place(scale.numbers[str(outcome)])
        # A sheet may give only the group.
        names: Sequence[Outcome] = self.columns if self.is_grouped else self.outcomes
        return names.index(outcome) if outcome in names else None

    def by_column(self, amounts: Mapping[Any, Any]) -> list[Any]:
        sums = [0] * len(self.columns)
        for outcome, amount in amounts.items():
            if (column := self.column_of(outcome)) is not None:
                sums[column] += amount
        return sums


def rounded(number: float) -> str:
    return numeral(f"{number:.{5 if abs(number) < 1000 else 12}g}".replace("-", "−"))


def written(outcome: Outcome) -> str:
    return (
        _OUR_WORDS.get(outcome, outcome)
        if isinstance(outcome, str)
        else str(outcome).replace("-", "−")
    )


def _mean(numbers: Distribution) -> float | None:
    if numbers.trials:  # an estimate's interval would load SciPy
        return sum(float(number) * chance for number, chance in plain_chances(numbers).items())
    try:
        mean = float(numbers.mean)
    except SetupError:  # its tail is too heavy
        return None
    return mean if abs(mean) > -1e-14 * float(min(numbers)) else 0.0  # rounding would leave −0.00


def in_order(counts: Counts) -> dict[Any, int]:
    return dict(sorted(counts.items(), key=lambda pair: (isinstance(pair[0], str), pair[0])))


def single(happened: Any) -> Any:
    """One die's outcome is its face."""
    return happened[0] if type(happened) is tuple and len(happened) == 1 else happened


def _is_whole(value: Any) -> bool:
    """Cards are numbers underneath, and so are True and False."""
    is_number = isinstance(value, Integral) and not hasattr(value, "spoken")
    return is_number and not isinstance(value, bool) and abs(int(value)) < 10**15


def label_of(value: Any) -> str:
    if isinstance(value, Distribution):
        raise SetupError("An outcome cannot be a distribution. Mix it into the source, with .map.")
    return {"True": "yes", "False": "no"}.get(label := display.label(value), label)


def _plain(text: str) -> str:
    words = " ".join(text.casefold().replace("−", "-").split())
    return re.sub(r"^\+?(-?)0*(\d+)(?:[.,]0+)?$", r"\1\2", words)


def _dashed(text: str) -> str:
    return re.sub(r"\s*(?:[-–—−]|to)\s*", "-", _plain(text)).replace(" or more", "+")


def _is_about(heading: str) -> bool:
    """Is it about the one number in it, and not about more, fewer or all but that?"""
    bounds = r"[<>≤≥+]|\b(?:or|not|no|over|under|above|below|more|less|fewer|least|most|up)\b"
    is_other = is_nth_throw(heading) or row_kind(heading) in ("derived", "hint")  # "% of 6s"
    return not is_other and not re.search(bounds, heading, re.I)


def _group_starts(exact: Distribution, asked: int | list[float] | None) -> list[int]:
    """Where each group begins; none if every number can have a column."""
    if asked:
        edges = bins_for(dict(exact.items()), asked, (min(exact), max(exact))).edges
        starts = sorted({ceil(edge) if edge > -inf else min(exact) for edge in edges[:-1]})
        return starts if len(starts) > 1 and starts != list(exact) else []
    if len(exact) <= COLUMNS:
        return []
    least, most = min(exact), exact.quantile(0.985)
    low, high = exact.quantile(0.0005), exact.quantile(0.9995)
    if high - low <= COLUMNS + 2:  # only the far tails need grouping
        return [least, *range(low + 1, high + 1 + (high == low))]
    alone = [least] if exact[least] > 0.1 else []  # such as the 0 of a turn that was lost
    first = sorted(exact)[len(alone)]
    widths = (step * 10**power for power in range(16) for step in (1, 2, 5))
    width = next(w for w in widths if w * (COLUMNS - 6) > most - first)
    return [*alone, first, *range((first // width + 1) * width, most + width + 1, width)]
