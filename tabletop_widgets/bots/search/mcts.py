"""Monte Carlo tree search (MCTS) with UCT, for any game with nothing hidden.

It knows only the rules. A chance node samples its children, and the exploration term is scaled by
the range of the rewards seen, so that it serves scores as well as wins.
"""

from contextlib import suppress
from math import inf, log, sqrt
from random import Random
from typing import Any

from tabletop_widgets.bots.effort import Effort, Spent, Work
from tabletop_widgets.engine import CHANCE, OVER
from tabletop_widgets.engine.chance import as_chance
from tabletop_widgets.engine.rollout import rollout
from tabletop_widgets.engine.seats import Seat

from .pimc import rewards

UCT_C = 1.0  # the exploration constant, as a share of the range of the rewards
MAX_ROLLOUT = 2000  # steps of a rollout, since random play may never end a game


def grown(seat: Seat, steps: int) -> Work["Tree"]:
    """The tree after a search of so many steps."""
    tree, effort = Tree(seat), Effort(steps, seat.deadline)
    with suppress(Spent):
        while True:
            tree.grow(effort)
            yield
    return tree


class _Node:
    __slots__ = ("children", "state", "total", "turn", "untried", "visits")

    def __init__(self, state: Any, turn: int) -> None:
        self.state, self.turn = state, turn
        self.children: dict[Any, _Node] = {}  # by move; at chance, by state
        self.untried: list[Any] | None = None  # listed on the second visit: most get only one
        self.visits, self.total = 0, 0.0  # of the rewards of the seat that chose to come here


class Tree:
    def __init__(self, seat: Seat) -> None:
        self.game, self.moves = seat.game, list(seat.moves)
        self.rng = Random(seat.rng.getrandbits(64))  # one large draw tells `odds` to sample
        self.rng.shuffle(self.moves)
        self.root = _Node(seat.view, seat.number)
        self.root.untried, self.root.visits = self.moves.copy(), 1
        self.least, self.most = inf, -inf  # of the rewards so far
        self.rewards: list[float] = []  # of each rollout, for the seat at the root

    def best_move(self) -> Any:
        tried = self.root.children
        return max(tried, key=lambda m: (tried[m].visits, tried[m].total), default=self.moves[0])

    def shortfall(self, move: Any) -> float:
        """How much less a move has earned, on average, than the best one."""
        tried = self.root.children
        means = {move: node.total / node.visits for move, node in tried.items() if node.visits}
        return means.get(self.best_move(), 0) - means[move] if move in means else 0

    def grow(self, effort: Effort) -> None:
        """Go down to a new position, play on at random, and credit the choices on the way."""
        path = [node := self.root]
        while node.visits and node.turn != OVER:
            effort.spend()
            path.append(node := self._thrown(node) if node.turn == CHANCE else self._chosen(node))
        worths = self._rollout(node.state, effort)
        self.least, self.most = min(self.least, *worths), max(self.most, *worths)
        self.rewards.append(worths[self.root.turn])
        self.root.visits += 1
        for parent, child in zip(path, path[1:]):
            child.visits += 1
            if parent.turn != CHANCE:
                child.total += worths[parent.turn]

    def _thrown(self, node: _Node) -> _Node:
        state = self._resolved(node.state)
        if state not in node.children:
            node.children[state] = _Node(state, self.game.turn(state))
        return node.children[state]

    def _chosen(self, node: _Node) -> _Node:
        if node.untried is None:
            node.untried = list(self.game.moves(node.state))
            self.rng.shuffle(node.untried)
        if node.untried:
            state = self.game.apply(node.state, move := node.untried.pop())
            node.children[move] = _Node(state, self.game.turn(state))
            return node.children[move]
        exploration = UCT_C * (self.most - self.least or 1) * sqrt(log(node.visits))
        return max(
            node.children.values(), key=lambda n: n.total / n.visits + exploration / n.visits**0.5
        )

    def _resolved(self, state: Any) -> Any:
        return self.game.resolve(state, as_chance(self.game.chance(state)).sample(self.rng))

    def _rollout(self, state: Any, effort: Effort) -> list[float]:
        game = self.game
        for turn, after in rollout(game, state, self.rng, MAX_ROLLOUT):
            if turn == OVER:
                return rewards(game, game.result(after))[1]
            effort.spend()
        if game.players == 1:  # never to finish is as bad as anything seen
            return [self.least if self.least < inf else 0.0]
        return [1 / len(game.teams)] * game.players
