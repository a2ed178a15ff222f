"""Who plays whom on each deal. Everyone has each seat of each deal equally often."""

from itertools import combinations, permutations
from math import comb
from random import Random

MOST_ON_A_DEAL = 20  # games for each entrant; with more, too few deals would decide everything

Seating = tuple[int, ...]  # the entrant on each side


class Schedule:
    """Enough `deals` for each entrant to play so many games, with `tables` games on each deal."""

    def __init__(self, entrants: int, sides: int, games: int, seed: int) -> None:
        self.entrants, self.sides, self.seed = entrants, sides, seed
        self._all: list[Seating] = []
        self._offsets: list[Seating] = []
        if entrants <= sides or comb(entrants - 1, sides - 1) * sides <= MOST_ON_A_DEAL:
            self._all = _every_seating(entrants, sides)
            self.deals = -(-games // sum(seating.count(0) for seating in self._all))
        else:
            each = 4 if sides == 2 else sides
            self._offsets = _balanced(entrants, sides, -(-games // each), Random(f"{seed}/tables"))
            self.deals = len(self._offsets)
        self.tables = len(self.seatings(0))

    def seatings(self, deal: int) -> list[Seating]:
        count = self.entrants
        if self._offsets:
            offsets = self._offsets[deal]
            tables = [tuple((first + n) % count for n in offsets) for first in range(count)]
            return tables + [table[::-1] for table in tables] if self.sides == 2 else tables
        if self.sides <= 2:
            return self._all
        # Who follows whom can matter, so each deal seats the entrants in another order.
        order = Random(f"{self.seed}/{deal}/order").sample(range(count), count)
        return [tuple(order[place] for place in seating) for seating in self._all]


def _every_seating(entrants: int, sides: int) -> list[Seating]:
    """Each group that fills the table, turned through every seat. Too few entrants repeat."""
    groups = list(combinations(range(entrants), sides)) or [
        tuple((first + n) % entrants for n in range(sides)) for first in range(entrants)
    ]
    return list(dict.fromkeys(group[n:] + group[:n] for group in groups for n in range(sides)))


def _balanced(entrants: int, sides: int, deals: int, rng: Random) -> list[Seating]:
    """A cyclic design: for each deal, how far round a circle of entrants each side sits.

    Each takes the distances that have met least. It goes on until all have met, and with two
    sides, until they have met equally often.
    """
    met = dict.fromkeys(range(1, entrants), 0)
    found: list[Seating] = []

    def is_even() -> bool:
        return min(met.values()) >= (max(met.values()) if sides == 2 else 1)

    while len(found) < deals or not is_even():
        offsets = [0]
        while len(offsets) < sides:
            free = [n for n in rng.sample(list(met), len(met)) if n not in offsets]
            offsets.append(min(free, key=lambda n: sum(met[(n - m) % entrants] for m in offsets)))
        for first, second in permutations(offsets, 2):
            met[(first - second) % entrants] += 1
        found.append(tuple(rng.sample(offsets, sides)))
    return found
