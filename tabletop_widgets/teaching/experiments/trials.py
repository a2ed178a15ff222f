"""A trial: something to do again and again, what to write down each time, and the exact answer."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.analysis.stats import display
from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine import Dice, SetupError, TabletopError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.i18n import listed, tr, translated
from tabletop_widgets.teaching.files.headings import is_nth_throw, row_kind

Outcome = int | str
Counts = Counter[Outcome]

MAX_TITLE = 200
MAX_LABELS = 60  # outcomes that are not whole numbers
MAX_TYPED = 5000  # characters
COLUMNS = 16  # whole numbers are grouped, past so many
_OUR_WORDS = {"yes": tr("yes"), "no": tr("no"), "other": tr("other")}


class Last(NamedTuple):
    """One trial, to look at."""

    outcome: Outcome
    pieces: tuple[Any, ...]  # its dice or cards
    story: Sequence[str] = ()


class Trial:
    """`raw` is the distribution of what happens, and `note` turns that into an outcome."""

    dice: Dice | None = None  # if they can read what real dice showed
    has_exact = True
    labels: Mapping[Any, str] = {}  # what to show for outcomes; files and codes keep the outcomes

    def __init__(
        self, title: str, raw: Distribution, note: Callable[[Any], Any] | None, order: Sequence[Any]
    ) -> None:
        if not isinstance(title, str) or not 0 < len(title.strip()) <= MAX_TITLE:
            raise SetupError(f"An experiment's title is text of 1 to {MAX_TITLE} characters.")
        if note is not None and not callable(note):
            raise SetupError(f"outcome is a function, such as sum, not {quoted(note)}.")
        if isinstance(order, str) or not isinstance(order, Iterable):
            raise SetupError(f"order is a list of outcomes, not {quoted(order)}.")
        self.title, self._raw, self._note = " ".join(title.split()), raw, note or single
        self.caption = self.title  # what is shown; files and codes keep the title
        self.is_numeric = all(_is_whole(self._note(happened)) for happened in raw)
        self.exact = raw._mapped(self.outcome_of, labels=True)  # noqa: SLF001
        self._weighted = list(raw), [float(chance) for _, chance in raw.items()]
        if not self.is_numeric and len(self.exact) > MAX_LABELS:
            raise SetupError(
                f"That has {len(self.exact):,} outcomes. Give an outcome function that leaves at "
                f"most {MAX_LABELS}, or that gives whole numbers."
            )
        spellings = {outcome: _plain(str(outcome)) for outcome in self.exact}
        uses = Counter(spellings.values())  # AA and Aa can be told apart only by their case
        self._spellings = {text: outcome for outcome, text in spellings.items() if uses[text] == 1}
        self.outcomes: list[Any] = list(self.exact)
        first = [] if self.is_numeric else [self.read(label_of(outcome)) for outcome in order]
        self.outcomes = list(dict.fromkeys([*first, *self.exact]))
        self.starts = _group_starts(self.exact) if self.is_numeric else []

    def relabel(self, caption: str, labels: Any) -> None:
        if not isinstance(caption, str) or not 0 < len(caption.strip()) <= MAX_TITLE:
            raise SetupError(f"An experiment's title is text of 1 to {MAX_TITLE} characters.")
        if not isinstance(labels, Mapping) or not all(isinstance(v, str) for v in labels.values()):
            raise SetupError("labels is a dict from each outcome to the text that stands for it.")
        self.caption = " ".join(caption.split())
        self.labels = {self.read(label_of(outcome)): text for outcome, text in labels.items()}

    def written(self, outcome: Outcome) -> str:
        return self.labels.get(outcome) or written(outcome)

    def _labelled(self, text: str) -> Outcome | None:
        """The outcome that is shown so, in the reader's language."""
        shown = () if self.is_numeric and not self.labels else self.outcomes
        return next((o for o in shown if _plain(translated(self.written(o))) == _plain(text)), None)

    def outcome_of(self, happened: Any) -> Outcome:
        value = self._note(happened)
        return int(value) if self.is_numeric else label_of(value)

    def is_outcome(self, outcome: Outcome) -> bool:
        """An estimate may have missed a rare one."""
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

    def _last(self, happened: Any) -> Last:
        return Last(self.outcome_of(happened), happened if type(happened) is tuple else ())

    def _happenings(self, count: int, rng: Random) -> Iterator[Any]:
        return iter(rng.choices(*self._weighted, k=count))

    def _named(self, text: str) -> Outcome | None:
        outcome = text if text in self.exact else self._spellings.get(_plain(text))
        return self._labelled(text) if outcome is None else outcome

    def read(self, text: str) -> Outcome:
        """An outcome, in any case."""
        if (outcome := self._named(text)) is None:
            known = listed(map(self.written, self.exact), "or")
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
        pieces = [piece.strip() for piece in re.split(r"[,;\n]", text) if piece.strip()]
        if not pieces:
            raise SetupError(
                tr("Type what came up, such as {value}.", value=self.written(self.outcomes[0]))
            )
        return [outcome for piece in pieces for outcome in self._piece(piece)]

    def _piece(self, text: str) -> list[Outcome]:
        words = re.sub(r"\s*\+\s*", "+", text).split()
        if self._named(text) is not None or (not self.is_numeric and self._throw(text) is not None):
            words = [text]
        return [self._word(word) for word in words]

    def _word(self, word: str) -> Outcome:
        # Among numbers `34` is a slip, not a 3 and a 4.
        is_throw = _plain(word) not in self._spellings and not (self.is_numeric and word.isdigit())
        throw = self._throw(word) if is_throw else None
        return self.read(word) if throw is None else self.outcome_of(throw)

    def _throw(self, text: str) -> Any:
        try:
            return self.dice.parse(text) if self.dice else None
        except TabletopError:
            return None

    @property
    def is_grouped(self) -> bool:
        return bool(self.starts)

    @property
    def columns(self) -> list[str]:
        """The chart's labels: each outcome, or groups of them."""
        if not self.is_grouped:
            return list(map(self.written, self.outcomes))
        spans = ((low, high - 1) for low, high in zip(self.starts, self.starts[1:]))
        both = tr("{low} to {high}") if self.starts[0] < 0 else "{low}–{high}"
        inner = [
            written(a) if a == b else tr(both, low=written(a), high=written(b)) for a, b in spans
        ]
        return [*inner, f"{written(self.starts[-1])}+"]

    def by_column(self, amounts: Mapping[Any, Any]) -> list[Any]:
        if not self.is_grouped:
            return [amounts.get(outcome, 0) for outcome in self.outcomes]
        sums = [0] * len(self.starts)
        for outcome, amount in amounts.items():
            if isinstance(outcome, str):  # a sheet gave only the group
                sums[self.columns.index(outcome)] += amount
            else:
                sums[max(0, bisect_right(self.starts, outcome) - 1)] += amount
        return sums


def written(outcome: Outcome) -> str:
    return (
        _OUR_WORDS.get(outcome, outcome)
        if isinstance(outcome, str)
        else str(outcome).replace("-", "−")
    )


def mean_of(counts: Mapping[Any, int]) -> float | None:
    """None if there are no trials, or if only the group of some is known."""
    if not (trials := sum(counts.values())) or any(isinstance(outcome, str) for outcome in counts):
        return None
    return float(sum(outcome * count for outcome, count in counts.items()) / trials)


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


def _group_starts(exact: Distribution) -> list[int]:
    """Where each group begins; none if every number can have a column."""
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
