"""Backward induction for a lone player's score sheet, as in the known solutions of Yahtzee.

Between turns, all that matters is a summary: which rows are filled, the points of those that an
open row is `against`, and the upper total so far. Each turn is solved for many summaries at once.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from scipy import sparse

from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import without
from tabletop_widgets.engine.chance import ordered

from . import cache

Array = np.ndarray[Any, Any]
BATCH = 256  # summaries at once: their arrays stay in the processor's cache
MAX_SUMMARIES = 3_000_000
MAX_THROWS = 3000
WORTH_CACHING = 20_000  # summaries


class Turn:
    """The keeps and throws of one turn. `hands[n]` lists every way to hold n dice."""

    def __init__(self, game: Any) -> None:
        faces = {face: float(chance) for (face,), chance in game.cups[1].outcomes()}
        if game.cups[-1].size() > MAX_THROWS:
            raise TooLarge(f"its dice pass the limit of {MAX_THROWS:,} different throws")
        hands = [
            sorted(combinations_with_replacement(faces, n), key=lambda hand: -len(set(hand)))
            for n in range(game.dice + 1)
        ]
        self.throws, self.rolls = game.throws, hands[-1]
        self.places = [{hand: index for index, hand in enumerate(level)} for level in hands]
        self.adds, self.drops = [], []
        for n in range(game.dice):
            more = [self.places[n + 1][ordered((*hand, f))] for hand in hands[n] for f in faces]
            chances, rows = [*faces.values()] * len(hands[n]), range(0, len(more) + 1, len(faces))
            self.adds.append(sparse.csr_array((chances, more, rows)))
            fewer = [[self.places[n][without(h, [f])] for f in set(h)] for h in hands[n + 1]]
            # The hands with the most different faces come first, so each list is of a prefix.
            nth = ([less[i] for less in fewer if less[i:]] for i in range(len(fewer[0])))
            self.drops.append(list(map(np.array, nth)))

    def expected(self, thrown: Array) -> list[Array]:
        """The worth of holding each hand and throwing the other dice, for each size of hand."""
        levels = [thrown]
        for add in reversed(self.adds):
            levels.append(add @ levels[-1])
        return levels[::-1]

    def best_keep(self, levels: list[Array]) -> Array:
        """For each throw, the best of the hands within it."""
        best = levels[0]
        for level, (first, *others) in zip(levels[1:], self.drops):
            fewer, best = best, best.take(first, 0)
            for drop in others:
                np.maximum(part := best[: len(drop)], fewer.take(drop, 0), out=part)
            np.maximum(best, level, out=best)
        return best

    def stages(self, final: Array) -> list[list[Array]]:
        """`expected` with one throw left, with two, and so on."""
        stages = [self.expected(final)]
        while len(stages) < self.throws:
            stages.append(self.expected(self.best_keep(stages[-1])))
        return stages


class SheetSolver:
    """Finds the best mean score of a lone player's score sheet.

    A summary's code has a digit for each row: 0 while open, else 1 or more for its points.
    """

    aim = "score"

    def __init__(self, game: Any) -> None:
        self.game, self.turn = game, Turn(game)
        rows, self.count = game.rows, len(game.rows)
        self.reads = [game.names.index(r.against.casefold()) if r.against else None for r in rows]
        self.uppers = [i for i, row in enumerate(rows) if row.upper and game.bonus]
        self._tabulate()
        # An upper row counts from its lowest score, so that a total at the cap stays there.
        lowest = sum(int(self.points[row][0]) for row in self.uppers)
        self.cap = max(0, game.bonus_at - lowest) if game.bonus else 0
        self.radix = [
            1 + (len(self.points[i]) if i in self.reads else 1) for i in range(self.count)
        ]
        if (
            np.prod(self.radix, dtype=float) * (self.cap + 1) > 10 * MAX_SUMMARIES
            or 2**self.count * (self.cap + 1) > MAX_SUMMARIES
        ):
            raise TooLarge(
                f"its sheet passes the limit of {MAX_SUMMARIES:,} positions between turns"
            )
        self.units = np.cumprod([1, *self.radix[:-1]])
        self._stages = lru_cache(maxsize=64)(self._stages_of)
        self._work: Iterator[int] = iter(())
        self._is_solved = False

    def work(self) -> Iterator[int]:
        """Go on solving, and yield the count of each batch of summaries. It may be left off."""
        while not self._is_solved:
            if (done := next(self._work, None)) is None:  # not begun, or cut off by an interrupt
                self._work = self._load_or_solve()
            yield done or 0

    def _load_or_solve(self) -> Iterator[int]:
        fewest = min(self.game.player_counts or [self.game.players])
        name = cache.key(self.game.with_options(players=fewest), "sheet")
        if stored := cache.load(name):
            self.codes, self.table = stored["codes"], stored["table"]
        else:
            yield from self._solve()
            if self.table.size > WORTH_CACHING:
                cache.store(name, codes=self.codes, table=self.table)
        self._is_solved = True

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_stages": None, "_work": iter(())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _stages=lru_cache(maxsize=64)(self._stages_of))

    def _tabulate(self) -> None:
        """Tabulate what each row scores for each throw.

        `points[i]` lists what row i can score; `scores[i][throw, digit read]` says which.
        """
        rows, rolls = self.game.rows, self.turn.rolls
        points = [np.zeros(1, int) for _ in rows]
        for _ in range(200):  # rows that are against each other widen each other's range
            scores = [
                np.array(
                    [
                        [int(row.score(roll, p)) for p in (0, *points[read].tolist())]
                        for roll in rolls
                    ]
                )
                if read is not None
                else np.array([[int(row.score(roll)) if row.score else 0] for roll in rolls])
                for row, read in zip(rows, self.reads)
            ]
            everything = np.concatenate([table.ravel() for table in scores])
            wider = [
                np.union1d([0], t if row.score else everything) for row, t in zip(rows, scores)
            ]
            if all(len(wider[i]) == len(points[i]) for i in self.reads if i is not None):
                self.points, self.scores = wider, scores
                return
            points = wider
        raise TooLarge("its rows' points depend on each other without bound")

    def _digits(self, codes: Array) -> Array:
        radix = np.array(self.radix)[:, None]
        digits: Array = codes // self.units[:, None] % radix
        return digits

    def _plain(self, codes: Array) -> Array:
        """Forget the points that no open row can read."""
        for row in {read for read in self.reads if read is not None}:
            readers = [
                i for i, r in enumerate(self.game.rows) if self.reads[i] == row or not r.score
            ]
            is_read = np.any([codes // self.units[i] % self.radix[i] == 0 for i in readers], axis=0)
            digit = codes // self.units[row] % self.radix[row]
            codes = codes - np.where(is_read, 0, np.maximum(digit - 1, 0)) * self.units[row]
        return codes

    def _filled(self, codes: Array, row: int) -> Array:
        """The codes after filling an open row; one line for each score, if that is remembered."""
        return self._plain(codes + np.arange(1, self.radix[row])[:, None] * self.units[row])

    def _solve(self) -> Iterator[int]:
        layers = [np.zeros(1, np.int64)]
        for _ in range(self.count):
            digits = self._digits(layers[-1])
            after = [self._filled(layers[-1][digits[i] == 0], i).ravel() for i in range(self.count)]
            layers.append(np.unique(np.concatenate(after)))
            if sum(map(len, layers)) * (self.cap + 1) > MAX_SUMMARIES:
                raise TooLarge(
                    f"its sheet passes the limit of {MAX_SUMMARIES:,} positions between turns"
                )
        self.codes = np.sort(np.concatenate(layers))
        self.table = np.zeros((len(self.codes), self.cap + 1))  # the points to come, bonus included
        self.table[np.searchsorted(self.codes, layers[-1]), self.cap] = self.game.bonus
        for codes in reversed(layers[:-1]):
            yield from self._solve_layer(codes)

    def _solve_layer(self, codes: Array) -> Iterator[int]:
        """Solve only the upper totals that can have been reached, and one of any that are alike.

        A total is like the greatest, up to itself, that the open rows can bring exactly to the cap.
        With none such it is hopeless, and worth what the cap is, less the bonus.
        """
        lines = np.searchsorted(self.codes, codes)
        filled = 2 ** np.arange(len(self.uppers)) @ (self._digits(codes)[self.uppers] > 0)
        reached, is_just_enough = self._sums[filled], self._sums[~filled, ::-1]
        alike = np.maximum.accumulate(np.where(is_just_enough, range(self.cap + 1), -1), axis=1)
        hopeless = alike < 0
        alike[hopeless] = self.cap
        wanted = np.zeros_like(reached)
        wanted[np.nonzero(reached)[0], alike[reached]] = True
        which, totals = np.nonzero(wanted)
        for start in range(0, len(which), BATCH):
            batch = lines[which[start : start + BATCH]], totals[start : start + BATCH]
            self.table[batch] = self.turn.stages(self._final(*batch))[-1][0][0]
            yield len(batch[0])
        self.table[lines] = self.table[lines[:, None], alike] - self.game.bonus * hopeless

    def _raised(self, uppers: Array, row: int) -> Array:
        """Upper totals after each of a row's scores."""
        gains = self.points[row][:, None] - self.points[row][0]
        totals: Array = uppers + gains
        return np.minimum(totals, self.cap)

    @cached_property
    def _sums(self) -> Array:
        """For each set of upper rows, as a bit mask, the totals that it can make, up to the cap."""
        sums = np.arange(self.cap + 1)[None] == 0
        for row in self.uppers:
            more, (masks, totals) = np.zeros_like(sums), np.nonzero(sums)
            more[masks, self._raised(totals, row)] = True
            sums = np.vstack([sums, more])
        return np.asarray(sums)

    @cached_property
    def _line_digits(self) -> Array:
        return self._digits(self.codes).astype(np.int32)

    @cached_property
    def _following(self) -> list[Array]:
        """For each row, the lines of the table that follow each line, as `_filled` gives them."""
        after = (self._filled(self.codes, row) for row in range(self.count))
        return [np.searchsorted(self.codes, codes) for codes in after]

    @cached_property
    def _groups(self) -> list[tuple[list[int], Array, Array]]:
        """Rows that see few kinds of throw between them; a throw of each kind; each one's kind."""

        def kinds(rows: list[int]) -> tuple[Array, ...]:
            read = rows if all(self.game.rows[row].score for row in rows) else range(self.count)
            scores = np.hstack([self.scores[row] for row in read])
            return np.unique(scores, axis=0, return_index=True, return_inverse=True)[1:]

        groups: list[list[int]] = []
        for row in range(self.count):
            roomy = [g for g in groups if len(kinds([*g, row])[0]) <= len(self.turn.rolls) / 4]
            if roomy:
                roomy[-1].append(row)
            else:
                groups.append([row])
        return [(rows, throws, kind.ravel()) for rows in groups for throws, kind in [kinds(rows)]]

    def _final(self, lines: Array, uppers: Array) -> Array:
        """For each throw and summary, the worth of its best row."""
        digits = self._line_digits.take(lines, 1)
        is_open, bests = (digits == 0).any(1), []
        for rows, throws, kinds in self._groups:
            if found := [
                self._scoring(r, throws, lines, uppers, digits) for r in rows if is_open[r]
            ]:
                bests.append(_greatest(found).take(kinds, 0))
        return _greatest(bests)

    def _scoring(
        self, row: int, throws: Array, lines: Array, uppers: Array, digits: Array
    ) -> Array:
        """For these throws and summaries, the worth of scoring in a row."""
        points = self.points[row][:, None]
        totals = self._raised(uppers, row) if row in self.uppers else uppers
        after = self._following[row].take(lines, 1) * (self.cap + 1) + totals
        worth: Array = np.where(digits[row], -np.inf, self.table.take(after, mode="clip")) + points
        if (chosen := self._chosen(row, throws, digits)).shape[1] == 1:
            return np.asarray(worth.take(chosen[:, 0], 0))
        return np.asarray(worth.take(chosen * len(lines) + np.arange(len(lines))))

    def _chosen(self, row: int, throws: Array, digits: Array) -> Array:
        """For each throw and summary, the place of a row's score among its points."""
        among, read = self.points[row], self.reads[row]
        if self.game.rows[row].score:
            places = among.searchsorted(self.scores[row][throws])
            return places if read is None else places.take(digits[read], 1)
        codes, back = np.unique(self.units @ digits, return_inverse=True)
        digits = self._digits(codes)
        lines = np.zeros_like(digits)
        for other, read in enumerate(self.reads):
            if read is not None:
                lines[other] = digits[read]
        best = self._repeats[np.arange(self.count)[:, None], np.where(digits, lines, -1)].max(0)
        best = np.where(best < 0, among.searchsorted(0), best)
        return np.asarray(best.T[throws].astype(int).take(back, 1))

    @cached_property
    def _repeats(self) -> Array:
        """What each row offers to one that repeats, by the digit that it reads and the throw.

        That is a place among the repeating row's points, or -1 for nothing. So is all of each
        row's last line, which stands for the row while it is open.
        """
        rows = self.game.rows
        among = next(points for row, points in zip(rows, self.points) if not row.score)
        shape = self.count, max(self.radix) + 1, len(self.turn.rolls)
        places = np.full(shape, -1, np.min_scalar_type(-len(among)))
        for index, scores in enumerate(self.scores):
            if rows[index].score:
                places[index, : scores.shape[1]] = among.searchsorted(scores.T)
        return places

    def _stages_of(self, sheet: tuple[Any, ...]) -> tuple[Array, list[list[Array]]]:
        code, upper = self._summary(sheet)
        final = self._final(np.searchsorted(self.codes, code), np.array([upper]))
        return final, self.turn.stages(final)

    def _summary(self, sheet: tuple[Any, ...]) -> tuple[Array, int]:
        digits = [
            0 if p is None else 1 + int(np.searchsorted(self.points[i], p)) * (i in self.reads)
            for i, p in enumerate(sheet)
        ]
        upper = sum(sheet[i] - self.points[i][0] for i in self.uppers if sheet[i] is not None)
        return self._plain(np.array([self.units @ digits])), min(self.cap, int(upper))

    def values(self, state: Any) -> list[float]:
        fresh = self.game.start().cup
        cups = (state.cup if seat == state.seat else fresh for seat in range(self.game.players))
        return list(map(self.worth, state.sheets, cups))

    def move_values(self, state: Any) -> dict[Any, float]:
        after = {move: self.game.apply(state, move) for move in self.game.moves(state)}
        return {move: self.worth(s.sheets[state.seat], s.cup) for move, s in after.items()}

    def worth(self, sheet: tuple[Any, ...], cup: Any) -> float:
        """The expected final total of a sheet, with this cup."""
        banked = sum(filter(None, sheet))
        if cup.throws == self.game.throws:
            code, upper = self._summary(sheet)
            return banked + float(self.table[np.searchsorted(self.codes, code)[0], upper])
        final, stages = self._stages(sheet)
        place = self.turn.places[len(cup.dice)][cup.dice]
        if cup.loose:
            return banked + float(stages[cup.throws - 1][len(cup.dice)][place, 0])
        thrown = self.turn.best_keep(stages[cup.throws - 1]) if cup.throws else final
        return banked + float(thrown[place, 0])


def _greatest(arrays: list[Array]) -> Array:
    """Their maximum, written over the first."""
    for array in arrays[1:]:
        np.maximum(arrays[0], array, out=arrays[0])
    return arrays[0]
