"""Pictures of the reasoning, each drawn from a distribution: `grid`, `tree`, `table` and `venn`.

An event is what `Distribution.chance` takes: a comparison, an outcome, a list, or a function.
Dice and cards are taken one after another, so a pair has a first and a second.
`language` is that of their own few words, such as "total".

>>> die = tw.Distribution(tw.Dice(1))
>>> print(tw.pictures.table(die.then(die), {"double": lambda d: d[0] == d[1]}, {"8": (4, 4)}))
            8  not 8  total
    double  1      5      6
not double  0     30     30
     total  1     35     36
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from fractions import Fraction
from math import lcm
from operator import itemgetter
from typing import Any

from tabletop_widgets.analysis.stats import display
from tabletop_widgets.analysis.stats.distribution import Distribution, sorted_spans, stages
from tabletop_widgets.analysis.stats.events import event_in
from tabletop_widgets.analysis.stats.outcomes import regrouped
from tabletop_widgets.engine import Dice, Draw, SetupError
from tabletop_widgets.engine.errors import language_of, quoted
from tabletop_widgets.i18n import current, listed, tr, translated, using
from tabletop_widgets.scene.art import diagrams
from tabletop_widgets.scene.art.diagrams import Branch, Picture

__all__ = ["grid", "table", "tree", "venn"]

MAX_SIDE = 13  # of a grid
MAX_LEAVES = 36  # of a tree


def grid(
    source: Any,
    show: Callable[[Any], Any] | None = None,
    mark: Any = None,
    *,
    language: str | None = None,
) -> Picture:
    """Every pair of a first and a second outcome. A cell holds `show(pair)`, or else its chance.

    The cells of the event `mark` stand out.

    >>> coin = tw.Distribution({"H": 1, "T": 1})
    >>> print(tw.pictures.grid(coin.then(coin), mark=lambda pair: "H" in pair))
           H      T
    H  [1/4]  [1/4]
    T  [1/4]    1/4
    """
    with _in(language):
        pairs = _staged(source)
        if show is not None and not callable(show):
            raise SetupError(f"show is a function, such as sum, not {quoted(show)}.")
        if not all(len(stages(outcome)) == 2 for outcome in pairs):
            raise SetupError("A grid shows pairs. Make them with first.then(second).")
        firsts, seconds = list(pairs.map(itemgetter(0))), list(pairs.map(itemgetter(1)))
        if max(len(firsts), len(seconds)) > MAX_SIDE:
            raise SetupError(f"A grid has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
        marked = set() if mark is None else _event(pairs, mark)

        def words(pair: tuple[Any, Any]) -> str:
            if pair not in pairs:
                return ""
            return display.label(show(pair)) if show else _chance(pairs[pair])

        cells = [[(words((a, b)), (a, b) in marked) for b in seconds] for a in firsts]
        return diagrams.grid(firsts, seconds, cells)


def tree(source: Any, mark: Any = None, *, language: str | None = None) -> Picture:
    """A branch for each stage of an outcome, with its chance once the earlier ones are known.

    >>> cards = tw.Distribution({"red": 2, "black": 1})
    >>> print(tw.pictures.tree(cards.then(lambda a: {"red": 1, "black": a == "red"})))
    1/3 black
        1 red: 1/3
    2/3 red
        1/2 black: 1/3
        1/2 red: 1/3
    """
    with _in(language):
        whole = _staged(source)
        if len(whole) > MAX_LEAVES or max(len(stages(outcome)) for outcome in whole) > 4:
            raise SetupError(f"A tree has at most 4 stages and {MAX_LEAVES} ends. Try .map first.")
        marked = set() if mark is None else _event(whole, mark)

        def branches(outcomes: Sequence[Any], depth: int) -> list[Branch]:
            groups = defaultdict(list)
            for outcome in outcomes:
                if len(stages(outcome)) > depth:
                    groups[stages(outcome)[depth]].append(outcome)
            total = sum(whole[outcome] for outcome in outcomes)
            return [branch(stage, group, total, depth) for stage, group in groups.items()]

        def branch(stage: Any, group: list[Any], total: Any, depth: int) -> Branch:
            chance, words = sum(whole[outcome] for outcome in group), display.label(stage)
            is_marked, rest = not marked.isdisjoint(group), branches(group, depth + 1)
            return Branch(words, _chance(chance / total), _chance(chance), is_marked, rest)

        return diagrams.tree(branches(list(whole), 0))


def table(
    source: Any,
    rows: Mapping[str, Any],
    columns: Mapping[str, Any],
    out_of: int | None = None,
    *,
    language: str | None = None,
) -> Picture:
    """A two-way table of named events: the counts to expect in `out_of` trials.

    Whatever the events leave over gets a row or column too. By default it counts the equally
    likely outcomes, such as the 36 of two dice.

    >>> print(tw.pictures.table(tw.Dice(1), {"six": 6}, {"odd": [1, 3, 5]}, 60))
             odd  not odd  total
        six    0       10     10
    not six   30       20     50
      total   30       30     60
    """
    with _in(language):
        whole = _distribution(source)
        down, across = _parts(whole, rows), _parts(whole, columns)
        shares = [[_share(whole, a & b) for b in across.values()] for a in down.values()]
        scale = _scale(whole, out_of)
        cells = [[_count(share * scale) for share in row] for row in shares]
        return diagrams.table(list(down), list(across), cells)


def venn(
    source: Any,
    events: Mapping[str, Any],
    out_of: int | None = None,
    *,
    language: str | None = None,
) -> Picture:
    """Two or three named events as circles, with the count to expect in each region.

    >>> print(tw.pictures.venn(tw.Dice(2), {"a 1": lambda d: 1 in d, "a 6": lambda d: 6 in d}, 36))
    Out of 36:
    neither: 16
    a 6 only: 9
    a 1 only: 9
    a 1 and a 6: 2
    """
    with _in(language):
        whole = _distribution(source)
        if not isinstance(events, Mapping) or len(events) not in (2, 3):
            raise SetupError("A Venn diagram takes a dict of two or three named events.")
        circles = [_event(whole, event) for event in events.values()]
        regions = regrouped(whole, lambda outcome: tuple(outcome in circle for circle in circles))
        scale = _scale(whole, out_of)
        counts = {region: _count(share * scale) for region, share in sorted(regions.items())}
        return diagrams.venn(list(map(str, events)), counts, scale)


def _in(language: str | None) -> AbstractContextManager[None]:
    return using(current() if language is None else language_of(language))


def _distribution(source: Any) -> Distribution:
    """With dice or cards in the order that they came, and one of them as itself."""
    if isinstance(source, Dice | Draw) and source.count:
        if source.count > 20:
            raise SetupError("A picture takes at most 20 dice or cards. Try .map first.")
        source = copy(source)
        source.ordered = True
    whole = source if isinstance(source, Distribution) else Distribution(source)
    are_single = all(type(outcome) is tuple and len(outcome) == 1 for outcome in whole)
    return whole.map(itemgetter(0)) if are_single else whole


def _staged(source: Any) -> Distribution:
    if sorted_spans(whole := _distribution(source)):
        raise SetupError(
            "Those throws are sorted, so have no first. Give the dice or draw itself, "
            "or make it with ordered=True."
        )
    return whole


def _event(whole: Distribution, event: Any) -> set[Any]:
    if (comparison := event_in(event)) is not None:
        comparison.must_fit(whole)
        return set(comparison.outcomes)
    outcomes = set(whole.given(event)) if whole.chance(event) else set()
    if not outcomes and not callable(event):
        raise SetupError(f"{quoted(event)} names no outcome: they are {listed(map(repr, whole))}.")
    return outcomes


def _parts(whole: Distribution, events: Mapping[str, Any]) -> dict[str, set[Any]]:
    if not isinstance(events, Mapping) or not 0 < len(events) <= 6:
        raise SetupError('Rows and columns are dicts of 1 to 6 named events: {"a six": 6}.')
    parts = {str(name): _event(whole, event) for name, event in events.items()}
    used = set().union(*parts.values())
    if sum(map(len, parts.values())) > len(used):
        raise SetupError("Events in a table's rows, or in its columns, must not overlap.")
    rest = tr("not {event}", event=next(iter(parts))) if len(parts) == 1 else tr("the rest")
    other = translated(rest)
    parts |= {other: set(whole) - used} if len(used) < len(whole) else {}
    return parts | {translated(tr("total")): set(whole)}


def _share(whole: Distribution, outcomes: set[Any]) -> Any:
    return sum(chance for outcome, chance in whole.items() if outcome in outcomes)


def _scale(whole: Distribution, out_of: int | None) -> int:
    if out_of is not None:
        if type(out_of) is not int or not 0 < out_of < 10**15:
            raise SetupError("out_of is a number of trials, such as 100.")
        return out_of
    least = lcm(*(getattr(share, "denominator", 10**9) for share in whole.values()))
    return least if least <= 10_000 else 1000


def _count(count: Any) -> str:
    return current().numeral(f"{float(count):,.1f}".removesuffix(".0"))


def _chance(chance: Any) -> str:
    is_short = isinstance(chance, Fraction) and chance.denominator < 10_000
    return str(chance) if is_short else current().numeral(f"{float(chance):.3g}")
