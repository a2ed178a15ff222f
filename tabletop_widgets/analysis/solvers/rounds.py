"""Backward induction for a game of rounds, where every turn is alike and only adds to a total.

One turn is listed once, and solved for every lead at once. That is exact for one player or two.
At a larger table the bot plays to win all its duels, as if they were independent.
"""

from collections import deque
from collections.abc import Generator
from functools import lru_cache
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

from tabletop_widgets.analysis.graph.explorer import successors
from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import CHANCE

Array = np.ndarray[Any, Any]
Steps = dict[Any, tuple[list[Any], list[float]]]  # from each play: where to, and by what chances

MAX_STEPS = 20_000  # in one turn
HORIZON = 70  # throws and moves, after which a turn that could go on for ever is ended
MAX_LEAD = 1500  # a greater one counts as this
GREED = 1e-13  # a point's worth for its own sake, so that a decided game is still played well


def solve(game: Any) -> Generator[None, None, "Solution"]:
    steps, depth = yield from _listed(game)
    turn = Turn(steps)
    if depth >= HORIZON and 10 * turn.mean > turn.points.max():
        raise TooLarge("best play may come near the horizon")
    solution = Solution(game, turn)
    for _ in range(2 * game.rounds * (game.players > 1)):
        solution.add_turn()
        yield
    return solution


def _place(state: Any, after: Any) -> Any:
    """Where a step leads: to another play of the same turn, or to the points that it ends with."""
    if (after.round, after.seat) == (state.round, state.seat):
        return after.play
    return after.totals[state.seat] - state.totals[state.seat]


def _listed(game: Any) -> Generator[None, None, tuple[Steps, int]]:
    """A turn's steps, and how deep they go."""
    steps: Steps = {}
    queue, size = deque([(game.opening, 0)]), 0
    while queue:
        play, depth = queue.popleft()
        if isinstance(play, int) or play in steps:
            continue
        state = game.start()._replace(play=play)
        if game.turn(state) == CHANCE:
            ways = successors(game, state)
            places, chances = [_place(state, s) for s, _ in ways], [float(p) for _, p in ways]
        else:
            places, chances = [_place(state, game.apply(state, m)) for m in game.moves(state)], []
            places = [place for place in places if depth < HORIZON or isinstance(place, int)]
        steps[play] = places, chances
        queue += [(place, depth + 1) for place in places]
        if (size := size + len(places)) > MAX_STEPS:
            raise TooLarge(f"a turn passes the limit of {MAX_STEPS:,} steps")
        yield
    return steps, depth


class Turn:
    """The graph of one turn.

    Its `lines` number first the points that it can end with, then its plays, the last first.
    """

    def __init__(self, steps: Steps) -> None:
        graph = {play: places for play, (places, _) in steps.items()}
        order = list(TopologicalSorter(graph).static_order())
        points = [place for place in order if place not in steps]
        plays = [place for place in order if place in steps]
        self.points = np.array(points)
        self.lines = {place: line for line, place in enumerate(points + plays)}
        self.steps = [
            (np.array([self.lines[place] for place in places]), np.array(chances))
            for places, chances in map(steps.__getitem__, plays)
        ]
        self.mean = float(self.worths(self.points)[-1])

    def worths(self, endings: Array) -> Array:
        """Each line's worth under best play, given that of each ending: a number, or a row."""
        worths = np.empty((len(self.lines), *endings.shape[1:]))
        worths[: len(endings)] = endings
        for line, (places, chances) in enumerate(self.steps, len(endings)):
            worths[line] = chances @ worths[places] if len(chances) else worths[places].max(0)
        return worths


class Solution:
    def __init__(self, game: Any, turn: Turn) -> None:
        self.game, self.turn = game, turn
        self.aim = "score" if game.players == 1 else "win"
        self.reach = min(game.rounds * int(turn.points.max()), MAX_LEAD)
        self.leads = np.arange(-self.reach, self.reach + 1)
        # For each number of turns left in a duel: the chance of who has just played, by their lead.
        self.duels = [(1 + np.sign(self.leads)) / 2]
        self._worths = lru_cache(maxsize=1024)(self._worths_of)

    def add_turn(self) -> None:
        endings = self._chances(len(self.duels) - 1, self.turn.points[:, None] + self.leads)
        self.duels.append(1 - self.turn.worths(endings)[-1, ::-1])

    def _chances(self, turns_left: int, leads: Array) -> Array:
        return np.asarray(self.duels[turns_left].take(leads + self.reach, mode="clip"))

    def _worths_of(self, duels: tuple[tuple[int, int], ...]) -> Array:
        points = self.turn.points
        if not duels:
            return self.turn.worths(points)
        chances = np.prod([self._chances(left, lead + points) for left, lead in duels], axis=0)
        return self.turn.worths(chances + GREED * points)

    def move_values(self, state: Any) -> dict[Any, float] | None:
        """A lone player's mean total, or else the chance to win. None past the horizon."""
        game = self.game
        places = {move: _place(state, game.apply(state, move)) for move in game.moves(state)}
        if not all(place in self.turn.lines for place in places.values()):
            return None
        return {move: self.worth(state, place) for move, place in places.items()}

    def values(self, state: Any) -> list[float]:
        """Each seat's value in a state, for one player or two."""
        ours = self.worth(state)
        return [1 - ours, ours] if state.seat else [ours, 1 - ours][: self.game.players]

    def worth(self, state: Any, place: Any = None) -> float:
        """To the player whose turn it is: of the state, or of a place that it leads to."""
        totals, round, seat, play = state
        later = self.game.rounds - round - 1
        rivals = [(other, total) for other, total in enumerate(totals) if other != seat]
        worths = self._worths(tuple((2 * later + (s > seat), totals[seat] - n) for s, n in rivals))
        rest = 0 if rivals else totals[seat] + later * self.turn.mean
        return rest + float(worths[self.turn.lines[play if place is None else place]])
