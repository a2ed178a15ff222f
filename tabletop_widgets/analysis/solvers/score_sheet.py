"""Backward induction for a lone player's score sheet, as in the known solutions of Yahtzee.

Between turns, all that matters is a summary: which rows are filled, the points of those that an
open row is `against`, and the upper total so far. Each turn is solved for many summaries at once.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from scipy import sparse

from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import without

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
        hands = [list(combinations_with_replacement(faces, n)) for n in range(game.dice + 1)]
        self.throws, self.rolls = game.throws, hands[-1]
        self.places = [{hand: index for index, hand in enumerate(level)} for level in hands]
        self.adds, self.drops = [], []
        for n in range(game.dice):
            more = [
                self.places[n + 1][tuple(sorted((*hand, f)))] for hand in hands[n] for f in faces
            ]
            rows = np.repeat(np.arange(len(hands[n])), len(faces))
            self.adds.append(sparse.csr_array((list(faces.values()) * len(hands[n]), (rows, more))))
            fewer = [[self.places[n][without(hand, [f])] for f in hand] for hand in hands[n + 1]]
            self.drops.append(np.array(fewer).T)

    def expected(self, thrown: Array) -> list[Array]:
        """The worth of holding each hand and throwing the other dice, for each size of hand."""
        levels = [thrown]
        for add in reversed(self.adds):
            levels.append(add @ levels[-1])
        return levels[::-1]

    def best_keep(self, levels: list[Array]) -> Array:
        """For each throw, the best of the hands within it."""
        best = levels[0]
        for level, drops in zip(levels[1:], self.drops):
            fewer, best = best, level.copy()
            for drop in drops:
                np.maximum(best, fewer[drop], out=best)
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
        self.cap = game.bonus_at if game.bonus else 0
        rows, self.count = game.rows, len(game.rows)
        self.reads = [game.names.index(r.against.casefold()) if r.against else None for r in rows]
        self._tabulate()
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
        return np.asarray(codes // self.units[:, None] % np.array(self.radix)[:, None])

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
        lines, uppers = np.searchsorted(self.codes, codes), np.arange(self.cap + 1)
        most = np.array([p.max() * row.upper for p, row in zip(self.points, self.game.rows)])
        so_far = most @ (self._digits(codes) > 0)
        # Most upper totals cannot have been reached yet, or can no longer earn the bonus.
        hopeless = uppers + (most.sum() - so_far)[:, None] < self.cap
        wanted = ((uppers <= so_far[:, None]) & ~hopeless) | (uppers == self.cap)
        which, totals = np.nonzero(wanted)
        for start in range(0, len(which), BATCH):
            part = slice(start, start + BATCH)
            final = self._final(codes[which[part]], totals[part])
            self.table[lines[which[part]], totals[part]] = self.turn.stages(final)[-1][0][0]
            yield final.shape[1]
        lost = self.table[lines, -1:] - self.game.bonus
        self.table[lines] = np.where(hopeless, lost, self.table[lines])

    def _final(self, codes: Array, uppers: Array) -> Array:
        """For each throw and summary, the worth of its best row."""
        digits, best = self._digits(codes), np.full((len(self.turn.rolls), len(codes)), -np.inf)
        for row, points in enumerate(self.points):
            if not (is_open := digits[row] == 0).any():
                continue
            lines = np.searchsorted(self.codes, self._filled(codes, row)) * is_open
            gained = points[:, None] * self.game.rows[row].upper
            worth = self.table[lines, np.clip(uppers + gained, 0, self.cap)] + points[:, None]
            worth[:, ~is_open] = -np.inf
            chosen = self._chosen(row, digits)
            options = (
                worth[chosen[:, 0]]
                if chosen.shape[1] == 1
                else np.take_along_axis(worth, chosen, 0)
            )
            np.maximum(best, options, out=best)
        return best

    def _chosen(self, row: int, digits: Array, among: Array | None = None) -> Array:
        """For each throw and summary, the place of a row's score among its points."""
        among = self.points[row] if among is None else among
        if self.game.rows[row].score:
            places, read = np.searchsorted(among, self.scores[row]), self.reads[row]
            return places if read is None else places[:, digits[read]]
        kinds, back = np.unique(self.units @ digits, return_inverse=True)
        digits = self._digits(kinds)
        best = np.full((len(self.turn.rolls), len(kinds)), -1)
        for other, rule in enumerate(self.game.rows):
            if rule.score:
                best = np.where(
                    digits[other] > 0, np.maximum(best, self._chosen(other, digits, among)), best
                )
        return np.where(best < 0, np.searchsorted(among, 0), best)[:, back]

    def _stages_of(self, sheet: tuple[Any, ...]) -> tuple[Array, list[list[Array]]]:
        code, upper = self._summary(sheet)
        final = self._final(code, np.array([upper]))
        return final, self.turn.stages(final)

    def _summary(self, sheet: tuple[Any, ...]) -> tuple[Array, int]:
        digits = [
            0 if p is None else 1 + int(np.searchsorted(self.points[i], p)) * (i in self.reads)
            for i, p in enumerate(sheet)
        ]
        return self._plain(np.array([self.units @ digits])), min(self.cap, self.game.upper(sheet))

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
