"""Lists a game's states and the steps between them, breadth first, as far as it is asked to."""

from array import array
from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import CHANCE, OVER, Dice, Draw, Game, Result
from tabletop_widgets.engine.chance import as_chance, must_be_listable
from tabletop_widgets.engine.errors import RulesError, SetupError, quoted
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.moves import listed_unless_vast
from tabletop_widgets.engine.steps import checked_result, turn_of
from tabletop_widgets.engine.visibility import changed

from .profile import Profile

CHOICE = -1  # the kind of a node whose move is left open, for a solver
BATCH = 20_000  # steps after which `grow` returns, however few states they came from


class Explorer:
    """Node 0 is the start. Node n's steps lead to `targets[ends[n]:ends[n + 1]]`.

    Its `kind` is the number of its weights in `weights`, of its result in `results`, or CHOICE.
    With `tallied`, states lose their tally, and each step has the number of its gain in `gains`.
    """

    def __init__(
        self, game: Game, start: Any, profile: Profile | None, tallied: bool = False
    ) -> None:
        self.game, self.start, self.profile = game, start, profile
        self.tally = game.tally if tallied else None
        if self.tally and not isinstance(getattr(start, str(self.tally), None), tuple):
            raise RulesError("`tally` must name a field of the state that has each seat's score.")
        self.zeros = (0,) * game.players
        self.turns, self.kinds = array("b"), array("i")
        self.ends, self.targets, self.gained = array("i", [0]), array("i"), array("i")
        self.weights: dict[tuple[Fraction, ...], int] = {}
        self.results: dict[Result, int] = {}
        self.endings: list[Any] = []  # a state for each result
        self.gains: dict[tuple[Any, ...], int] = {self.zeros: 0}
        self._listed: dict[Any, tuple[Sequence[Any], int]] = {}
        self._is_plain = not self.tally and not game_type(game).merges_states
        self._is_random = [one == "random" for one in profile.strategies] if profile else []
        self._skips_throws = False
        self.is_exact = True  # no chance so far was a rounded float
        first = self.tidy(start)
        try:
            self.index: dict[Any, int] = {first: 0}
        except TypeError:
            raise RulesError("A state must be hashable. tw.check(game) says more.") from None
        self._queue = deque([first])
        self.size = self._widest = 1
        self.max_outcomes = limits.OUTCOMES
        self.max_steps: float = limits.STEPS

    @property
    def complete(self) -> bool:
        return not self._queue

    @property
    def is_ending(self) -> bool:
        """Is a large graph's edge shrinking, well within the limits?"""
        has_room = self.size < 0.6 * limits.STATES and len(self.targets) < 0.6 * limits.STEPS
        return self.size > 500_000 and has_room and len(self._queue) < 0.9 * self._widest

    def tally_of(self, state: Any) -> tuple[Any, ...]:
        return getattr(state, self.tally) if self.tally else self.zeros

    def tidy(self, state: Any) -> Any:
        """The state as the graph knows it."""
        return tidy(self.game, self.tally, state)

    def grow(self, count: int) -> None:
        """Find the steps from up to this many more states. It is the hot loop of every solve."""
        game, index, queue, size = self.game, self.index, self._queue, self.size
        turn_in, apply, resolve, find = game.turn, game.apply, game.resolve, index.get
        link, wait, seats = self.targets.append, queue.append, range(game.players)
        turns, kinds, ends, targets = self.turns, self.kinds, self.ends, self.targets
        most = min(self.max_steps, len(targets) + BATCH)
        is_plain, skips_throws = self._is_plain, self._skips_throws
        for _ in range(count):
            if not queue or len(targets) > most:
                break
            state = queue.popleft()
            turn = turn_in(state)
            if turn == CHANCE:
                values, kind = self._outcomes(game.chance(state))
                following: Any = map(resolve, repeat(state), values)
            elif turn in seats:
                values, kind = self._moves(state, turn)
                following = map(apply, repeat(state), values)
            else:
                turn = turn if turn == OVER else turn_of(game, state)  # which refuses it
                following, kind = (), self._ending(state)
            if not is_plain:
                following = self._tidied(list(following))
            skipping = skips_throws and turn >= 0
            for after in following:
                if (node := find(after)) is None:
                    node, size = size, size + 1
                    wait(after)
                    if not (skipping and turn_in(after) == CHANCE):
                        index[after] = node
                link(node)
            turns.append(turn)
            kinds.append(kind)
            ends.append(len(targets))
        self.size, self._widest = size, max(self._widest, len(queue))
        if size > limits.STATES:
            raise TooLarge(f"it passed the limit of {limits.STATES:,} positions")
        if len(self.targets) > self.max_steps:
            raise TooLarge(f"it passed the limit of {self.max_steps:,} steps between positions")

    def save_memory(self) -> None:
        """Stop remembering the states between a move and its throw, if none has come up twice."""
        done, turns = len(self.turns), self.turns
        throws = [target for target in self.targets if target < done and turns[target] == CHANCE]
        self._skips_throws = len(set(throws)) == len(throws)

    def _tidied(self, states: list[Any]) -> list[Any]:
        if self.tally:
            gains = self.gains
            self.gained.extend([gains.setdefault(self.tally_of(s), len(gains)) for s in states])
        return [self.tidy(state) for state in states]

    def _ending(self, state: Any) -> int:
        result = self.game.result(state)
        if type(result) is not Result or (kind := self.results.get(result)) is None:
            kind = self.results.setdefault(checked_result(self.game, result), len(self.results))
            if kind == len(self.endings):
                self.endings.append(state)
        return kind

    def _moves(self, state: Any, seat: int) -> tuple[Sequence[Any], int]:
        moves = self.game.moves(state)
        if type(moves) is not list and type(moves := listed_unless_vast(moves)) is not list:
            raise TooLarge(f"a seat has {len(moves):,} moves, which is over the limit")
        if not moves:
            raise RulesError(f"Seat {seat} must decide, but has no move in {quoted(state, 200)}.")
        if self.profile is None:
            return moves, CHOICE
        chances = None if self._is_random[seat] else self.profile(state, seat, moves, self.tally)
        if chances is not None and len(chances) > 1:
            return list(chances), self._kind(tuple(chances.values()))
        moves = moves if chances is None else list(chances)
        if (count := len(moves)) not in self._listed:
            self._listed[count] = (), self._kind((Fraction(1, count),) * count)
        return moves, self._listed[count][1]

    def _outcomes(self, chance: Any) -> tuple[Sequence[Any], int]:
        if type(chance) is Dice:
            key: Any = chance.count, chance.faces, chance.weights, chance.matters, chance.ordered
        elif type(chance) is Draw:
            key = chance.cards, chance.count, chance.weights, chance.ordered
        else:
            key = None
        if (known := self._listed.get(key)) is None:
            chance = as_chance(chance)
            try:
                must_be_listable(chance, self.max_outcomes)
            except SetupError:
                raise TooLarge(
                    f"one throw or deal passes the limit of {self.max_outcomes:,} outcomes, "
                    "or has too many dice or cards"
                ) from None
            self.is_exact = self.is_exact and chance.is_exact
            pairs = [(outcome, weight) for outcome, weight in chance.distinct() if weight]
            known = [outcome for outcome, _ in pairs], self._kind(tuple(w for _, w in pairs))
            if key is not None and len(self._listed) < 20_000:
                self._listed[key] = known
        return known

    def _kind(self, weights: tuple[Fraction, ...]) -> int:
        if (kind := self.weights.get(weights)) is None:
            if sum(weights) != 1 or min(weights) < 0:
                raise RulesError(
                    f"Chances must sum to 1, with none negative, not to {sum(weights)}."
                )
            kind = self.weights[weights] = len(self.weights)
        return kind


def tidy(game: Game, tally: str | None, state: Any) -> Any:
    if tally and any(getattr(state, tally)):
        state = changed(state, {tally: (0,) * game.players})
    return game.simplest(state)


def successors(game: Game, state: Any) -> list[tuple[Any, Fraction]]:
    """The states that chance may lead to, with their chances."""
    outcomes = as_chance(game.chance(state)).distinct()
    return [(game.resolve(state, outcome), chance) for outcome, chance in outcomes if chance]
