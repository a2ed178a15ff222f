"""A game with hidden cards in sequence form (Koller, Megiddo and von Stengel, 1996).

An information set is all that a seat has seen: its view after each step, and its own moves.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import CHANCE, OVER, Game, Result
from tabletop_widgets.engine.chance import as_chance
from tabletop_widgets.engine.errors import RulesError, quoted
from tabletop_widgets.engine.rollout import legal_moves, rollout
from tabletop_widgets.engine.steps import checked_result, turn_of

from .explorer import successors

MAX_DEPTH = 300


class Infoset(NamedTuple):
    view: Any
    moves: list[Any]
    parent: int  # the seat's own sequence that leads here
    first: int  # the sequence of its first move; those of the others follow

    @property
    def span(self) -> slice:
        return slice(self.first, self.first + len(self.moves))


class SequenceForm:
    """Sequence 0 is the empty one. A lone player has an opponent who never moves."""

    def __init__(self, game: Game, start: Any, most: int, is_exact: bool = False) -> None:
        self.game, self.start, self.most, self.is_exact = game, start, most, is_exact
        self.infosets: list[list[Infoset]] = [[], []]  # each comes after those that lead to it
        self.sizes = [1, 1]
        # Chance's share of each way to end, by the two seats' sequences and the result.
        self.leaves: dict[tuple[int, int, Result], Any] = defaultdict(int)
        self._histories: dict[Any, int] = {}
        self._by_history: dict[int, Infoset] = {}

    def explore(self) -> Iterator[int]:
        """Walk the game's tree, yielding now and then the number of nodes since the last yield."""
        self._refuse_if_vast()
        game, histories, seats = self.game, self._histories, range(self.game.players)
        kind = Fraction if self.is_exact else float
        stack: Any = [(self.start, kind(1), [-1 - seat for seat in seats], [0, 0], 0)]
        for count in range(1, self.most + 1):
            if not stack:
                return
            state, chance, seen, last, depth = stack.pop()
            if (turn := turn_of(game, state)) == OVER:
                self.leaves[last[0], last[1], checked_result(game, game.result(state))] += chance
                continue
            if depth > MAX_DEPTH:
                raise TooLarge(f"with hidden cards, play must end within {MAX_DEPTH} steps")
            views = [game.view(state, seat) for seat in seats]
            seen = [
                histories.setdefault((seen[s], last[s], turn, views[s]), len(histories))
                for s in seats
            ]
            if turn == CHANCE:
                ways = successors(game, state)
                stack += [
                    (after, chance * kind(p), seen, last, depth + 1) for after, p in ways[::-1]
                ]
            else:
                infoset = self._infoset(state, turn, seen[turn], views[turn], last[turn])
                for sequence, move in enumerate(infoset.moves, infoset.first):
                    sequences = [last[0], sequence] if turn else [sequence, last[1]]
                    stack.append((game.apply(state, move), chance, seen, sequences, depth + 1))
            if not count % 256:
                yield 256
        raise self._too_large()

    def _infoset(self, state: Any, seat: int, history: int, view: Any, parent: int) -> Infoset:
        moves = list(legal_moves(self.game, state))
        if (infoset := self._by_history.get(history)) is None:
            infoset = self._by_history[history] = Infoset(view, moves, parent, self.sizes[seat])
            self.infosets[seat].append(infoset)
            self.sizes[seat] += len(moves)
        elif infoset.moves != moves:
            raise RulesError(
                f"Seat {seat}'s moves depend on what it cannot see, in {quoted(view, 200)}."
            )
        return infoset

    def _refuse_if_vast(self) -> None:
        """Knuth's estimate of a tree's size, from the widths that a few random games meet."""
        game, rng = self.game, Random(0)
        for _ in range(5):
            nodes = 1
            for turn, state in rollout(game, self.start, rng, MAX_DEPTH):
                if turn == CHANCE:
                    nodes *= as_chance(game.chance(state)).size()
                elif turn != OVER:
                    nodes *= len(legal_moves(game, state))
                if nodes > 100 * self.most:
                    raise self._too_large()

    def _too_large(self) -> TooLarge:
        return TooLarge(
            f"it has hidden cards, and more than the limit of {self.most:,} lines of play"
        )
