"""The last round of a score sheet, solved for the win: a high total is no use if it falls short.

By backward induction over the seats. Each needs to know only the best total so far, and who has it.
"""

from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import Any

from tabletop_widgets.analysis.solvers.choice import solvers_for
from tabletop_widgets.engine import OVER, Game
from tabletop_widgets.engine.errors import MissingLibrary

from .effort import Work

MAX_THROWS = 500  # that differ
Lead = tuple[int, tuple[int, ...]]  # the best finished total, and the seats that have it


def chances(game: Game, state: Any, effort: float = 1) -> Work[list[float] | None]:
    """Each seat's chance to win; None before the last round."""
    if not _has_begun(game, state):
        return None
    try:
        solved = _solved(game, state.sheets)
    except (MissingLibrary, ImportError):
        return None
    yield from solved.work()
    return solved.chances(state.seat, state.cup)


def move_chances(game: Game, state: Any) -> dict[Any, float] | None:
    """The mover's chance after each move; None before the last round, or if they are all alike."""
    if not _has_begun(game, state):
        return None
    solved, found = _solved(game, state.sheets), {}
    for move in game.moves(state):
        after = game.apply(state, move)
        # To fill the row is to keep all the dice, with no throw left.
        cup = after.cup if after.sheets == state.sheets else state.cup._replace(throws=0)
        found[move] = solved.chances(state.seat, cup)[state.seat]
    return found if max(found.values()) - min(found.values()) > 1e-9 else None


def _has_begun(game: Any, state: Any) -> bool:
    if game.players == 1 or "score_sheet" not in solvers_for(game) or game.turn(state) == OVER:
        return False
    is_small = game.cups[-1].size() <= MAX_THROWS and len(game.teams) == game.players
    return bool(is_small and state.sheets[-1].count(None) == 1)


@lru_cache(maxsize=4)
def _dice(game: Any) -> tuple[list[Any], dict[Any, int], Any, Any]:
    """Every throw; each hand's number; the chance of a throw from a hand; the hands in a throw."""
    import numpy as np

    faces = [face for (face,), _ in game.cups[1].outcomes()]
    hands = [h for n in range(game.dice + 1) for h in combinations_with_replacement(faces, n)]
    numbers = {hand: number for number, hand in enumerate(hands)}
    throws = [hand for hand in hands if len(hand) == game.dice]
    ways = np.zeros((len(hands), len(hands)))
    for hand, number in numbers.items():
        rest = game.cups[game.dice - len(hand)].outcomes() if len(hand) < game.dice else [((), 1)]
        for dice, chance in rest:
            ways[number, numbers[tuple(sorted(hand + dice))]] += float(chance)
    sizes = range(game.dice, -1, -1)
    keeps = [[numbers[kept] for n in sizes for kept in combinations(throw, n)] for throw in throws]
    return throws, numbers, ways[:, -len(throws) :], np.array(keeps)


class _Round:
    def __init__(self, game: Any, sheets: tuple[Any, ...]) -> None:
        self.game, self.sheets = game, sheets
        self.throws, self.numbers, self.ways, self.keeps = _dice(game)
        self.first = next(seat for seat, sheet in enumerate(sheets) if None in sheet)
        self.lead: Lead = 0, ()
        for seat, sheet in enumerate(sheets[: self.first]):
            self.lead = _overtaken(self.lead, seat, game.total(sheet))
        self.totals, self.turn = cache(self._totals), cache(self._turn)

    def work(self) -> Work[None]:
        """Solve the later seats' turns first, so that no step is long."""
        leads = [{self.lead: None}]
        for seat in range(self.first, self.game.players - 1):
            totals = dict.fromkeys(self.totals(seat))
            leads.append({_overtaken(lead, seat, n): None for lead in leads[-1] for n in totals})
        for seat, some in reversed(list(enumerate(leads, self.first))):
            for lead in some:
                yield self.turn(seat, lead)

    def chances(self, seat: int, cup: Any) -> list[float]:
        stage = self.turn(seat, self.lead)[cup.throws]
        if cup.loose:
            return list(map(float, stage[self.numbers[cup.dice]]))
        return list(map(float, self._best(stage, seat)[self.throws.index(cup.dice)]))

    def _totals(self, seat: int) -> list[int]:
        """The sheet's final total, for each throw that may fill it."""
        game, sheet = self.game, self.sheets[seat]
        row = sheet.index(None)
        points = (game.points(row, dice, sheet) for dice in self.throws)
        return [game.total((*sheet[:row], n, *sheet[row + 1 :])) for n in points]

    def _turn(self, seat: int, lead: Lead) -> list[Any]:
        """Every seat's chance, by the throws left and then by the hand that is kept."""
        import numpy as np

        totals = self.totals(seat)
        after = {n: self._from(seat + 1, _overtaken(lead, seat, n)) for n in set(totals)}
        stages = [np.full((len(self.numbers), self.game.players), -1.0)]  # no die may be thrown
        stages[0][-len(totals) :] = [after[n] for n in totals]
        while len(stages) <= self.game.throws:
            stages.append(self.ways @ self._best(stages[-1], seat))
            stages[-1][-len(totals) :] = stages[0][-len(totals) :]  # to keep all is to stop
        return stages

    def _best(self, stage: Any, seat: int) -> Any:
        """For each throw, the chances after the keep that is best for the seat."""
        chosen = stage[self.keeps, seat].argmax(1)
        return stage[self.keeps[range(len(chosen)), chosen]]

    def _from(self, seat: int, lead: Lead) -> Any:
        """Every seat's chance, as this one's turn begins."""
        if seat < self.game.players:
            return self.turn(seat, lead)[-1][self.numbers[()]]
        return [(each in lead[1]) / len(lead[1]) for each in range(self.game.players)]


_solved = lru_cache(maxsize=4)(_Round)


def _overtaken(lead: Lead, seat: int, total: int) -> Lead:
    if total > lead[0] or not lead[1]:
        return total, (seat,)
    return (total, (*lead[1], seat)) if total == lead[0] else lead
