"""`solve`: best play for one player or two."""

from collections.abc import Hashable
from functools import cached_property, partial
from typing import Any

import numpy as np

from tabletop_widgets.analysis.graph.arrays import Graph
from tabletop_widgets.analysis.graph.explorer import Explorer, successors, tidy
from tabletop_widgets.analysis.graph.sequence_form import SequenceForm
from tabletop_widgets.analysis.graph.stages import SIZED_AT, explore_in_stages
from tabletop_widgets.analysis.sampling.stepped import Stepped
from tabletop_widgets.analysis.solvers.aims import Aim
from tabletop_widgets.analysis.solvers.choice import solvers_for
from tabletop_widgets.analysis.solvers.minimax import Minimax, NoProof
from tabletop_widgets.analysis.solvers.score_sheet import SheetSolver
from tabletop_widgets.analysis.solvers.tables import (
    Digests,
    GraphTable,
    MinimaxTable,
    OddsTable,
    SheetTable,
    Table,
    Worth,
)
from tabletop_widgets.analysis.solvers.value_iteration import Unsettled, ValueIteration
from tabletop_widgets.analysis.stats.figures import position
from tabletop_widgets.analysis.stats.ratio import Fraction, formattable, is_rounded
from tabletop_widgets.engine import CHANCE, OVER, Game, SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import Option
from tabletop_widgets.engine.purity import pure_rules
from tabletop_widgets.engine.rules import has_secrets

from .limits import Budget, TooLarge, working
from .solvers import cache, decisions, linear
from .stats import display

AIMS = Option(None, "", (None, "win", "score"))
PROOF_POSITIONS = 400_000
MANY_STATES = 50_000  # a table with more is packed and cached


class Solution:
    """Best play: its `value` for seat 0, each move's value, and a `strategy` that follows it."""

    def __init__(self, aim: Aim, start: Any, table: Table) -> None:
        self.game, self.aim, self.method = aim.game, aim.name, table.method
        self._aim, self._tables, self._start = aim, [table], start
        self.exploitability = 0.0  # with nothing hidden, best play has no weakness
        self.value = formattable(self._lookup(start)[1][0])

    def values(self, state: Any) -> list[Any]:
        """What a state, or a match's position, is worth to each seat."""
        return list(map(formattable, self._lookup(position(self.game, state)[1])[1]))

    def move_values(self, state: Any) -> dict[Any, Any]:
        """What each legal move is worth to the seat that makes it, in a state or a match."""
        game, state = position(self.game, state)
        if (seat := game.turn(state)) < 0:
            raise SetupError("Nobody has a move to choose in that position.")
        return {
            move: formattable(self._lookup(game.apply(state, move))[1][seat])
            for move in game.moves(state)
        }

    def strategy(self, seat: Any) -> Any:
        """A best move. Pass it wherever a strategy is wanted."""
        side = -1 if seat.number else 1
        return max(seat.moves, key=lambda m: side * self._lookup(self.game.apply(seat.view, m))[0])

    @cached_property
    def frame(self) -> Any:
        """A row for each decision: its state's fields, the `best` move, and each move's value."""
        game, rows = self.game, []
        with working("Listing") as budget:
            budget.extend()
            plain = partial(tidy, game, self._aim.tally)
            for state in decisions.reachable(game, self._start, plain, self._is_solved, budget):
                seat, moves = game.turn(state), game.moves(state)
                worths = {move: self._lookup(game.apply(state, move)) for move in moves}
                best = (min if seat else max)(worths, key=lambda move: worths[move][0])  # noqa: B023
                rows.append((state, seat, best, {move: w[1][seat] for move, w in worths.items()}))
            return decisions.frame_of(game, rows)

    def _is_solved(self, state: Any) -> bool:
        """A graph with no end was solved only so far."""
        table = self._tables[0]
        if not (isinstance(table, GraphTable) and table.is_cut) or self.game.turn(state) == OVER:
            return True
        return table.get(tidy(self.game, self._aim.tally, state)) is not None

    def plot(self, x: str, y: str, ax: Any = None, **fixed: Any) -> Any:
        """The best move over two fields of `frame`, as a Matplotlib figure.

        Other keywords fix other fields. A cell is pale where the best move depends on the rest.
        """
        return decisions.plot(self.frame, x, y, ax, fixed)

    def _lookup(self, state: Any, look_ahead: bool = True) -> Worth:
        game, aim = self.game, self._aim
        if (turn := game.turn(state)) == OVER:
            values = aim.payoffs(game.result(state))
            kind = Fraction if self.method == "exact" else float
            return float(aim.lead(values)), list(map(kind, values))
        plain = tidy(game, aim.tally, state)
        found = next(filter(None, (table.get(plain) for table in self._tables)), None)
        if found is None and turn == CHANCE and look_ahead:
            ways = [(self._lookup(after, False), p) for after, p in successors(game, state)]
            seats = range(game.players)
            return sum(w[0] * p for w, p in ways), [
                sum(w[1][s] * p for w, p in ways) for s in seats
            ]
        if found is None:  # play from the start never comes here
            self._tables.append(_table(aim, plain))
            found = self._tables[-1].get(plain)
            assert found is not None
        if not aim.tally:
            return found
        tally = getattr(state, aim.tally)
        return found[0] + aim.lead(tally), [value + n for value, n in zip(found[1], tally)]

    def __repr__(self) -> str:
        what = "mean score" if self.aim == "score" else "chance to win"
        value = display.number(self.value)
        return f"{self.game.title}, best play ({self.method}): seat 0's {what} is {value}"


def solve(
    game: str | Game | type[Game] | Match,
    aim: str | None = None,
    *,
    state: Any = None,
    **options: Any,
) -> Any:
    """Best play, from the start, from `state`, or from a match's position.

    `aim` is "win", where a draw is worth a half, or "score", the default for a lone player who
    has one. Two players who aim to score each play for the greatest lead. Other keywords are
    `players` and house rules.

    The result has `value`, `strategy`, `frame` and `plot`. With nothing hidden it has
    `move_values`. For a small game with hidden cards it is an equilibrium, with `move_chances`
    and `exploitability`.

    >>> best = tw.solve(tw.game("seven", players=1, rounds=1))
    >>> round(best.value, 4)
    14.2705
    """
    rules, start = position(game, state, options)
    name = AIMS.accept("aim", aim)
    if rules.players > 2:
        raise SetupError(
            f"Best play is defined for one or two players, not {rules.players}. "
            "Try fewer players, or tw.odds with strategies."
        )
    with pure_rules(rules, start):
        if has_secrets(rules):
            return _equilibrium(rules, start, name)
        goal = Aim(rules, name or _usual_aim(rules, start))
        return Solution(goal, start, _table(goal, tidy(rules, goal.tally, start)))


def _equilibrium(game: Game, start: Any, name: str | None) -> Any:
    from .solvers.equilibrium import MAX_NODES, Equilibrium

    with working("Listing") as budget:
        for done in (form := SequenceForm(game, start, MAX_NODES)).explore():
            budget.check(done)
    return Equilibrium(Aim(game, name or _usual_aim(game, start)), form)


def solve_if_small(
    game: Game, steps: int, seconds: float | None, name: str | None = None
) -> Solution:
    """For a bot: `solve`, but refused as soon as the graph has more steps than this."""
    start = game.start()
    aim = Aim(game, name or _usual_aim(game, start))
    with working("", seconds) as budget:
        explorer = Explorer(game, start, None, tallied=bool(aim.tally))
        explorer.max_steps = steps
        attempt = _Attempt(aim, budget, None)
        attempt.searched = True
        return Solution(aim, start, explore_in_stages(explorer, budget, attempt))


def _usual_aim(game: Game, start: Any) -> str:
    """A lone player plays for the score, unless a game shows that there is none."""
    if game.players > 1:
        return "win"
    (result,) = Stepped(game, start, ("random",)).play(1, "aim").results
    return "win" if result.scores is None and result.ending == "played" else "score"


def _table(aim: Aim, start: Any) -> Table:
    game = aim.game
    solver, *_ = solvers_for(game, aim.name)
    if solver == "odds":
        return OddsTable(aim)
    with working("Solving") as budget:
        if solver == "score_sheet":
            sheet = SheetSolver(game)
            budget.extend()  # its size is known, and is within its own limit
            for done in sheet.work():
                budget.check_time(done)
            return SheetTable(sheet)
        name = cache.key(game, aim.name, start)
        if stored := cache.load(name):
            index = Digests(stored["digests"], stored["lines"])
            table = GraphTable(index, stored["leads"], stored["values"], "numerical")
            if table.get(start):
                return table
        return explore_in_stages(
            Explorer(game, start, None, tallied=bool(aim.tally)),
            budget,
            _Attempt(aim, budget, name),
        )


class _Attempt:
    """Tries for a table from the graph so far."""

    def __init__(self, aim: Aim, budget: Budget, name: Hashable) -> None:
        self.aim, self.budget, self.name = aim, budget, name
        self.doubt, self.searched = 1.0, False

    def __call__(self, explorer: Explorer) -> Table | None:
        if explorer.complete:
            return self._whole(explorer)
        if explorer.size >= SIZED_AT and CHANCE not in explorer.turns:
            return self._proof(explorer)
        # Each try costs two solves, so stop trying where the edge of the graph plainly matters.
        is_hopeful = explorer.size < 500_000 or self.doubt < 0.01
        return self._cut_short(explorer) if is_hopeful and explorer.results else None

    def _whole(self, explorer: Explorer) -> Table:
        index = self._index(explorer)
        iteration = ValueIteration(Graph(explorer), self.aim, self.budget)
        leads = iteration.leads()
        figures = [n for row in (*iteration.payoffs, *explorer.gains) for n in row]
        is_exact = explorer.is_exact and not any(map(is_rounded, figures))
        is_small = len(explorer.targets) <= linear.SMALL_STEPS
        if is_exact and is_small and (values := iteration.values(leads, exact=True)):
            return GraphTable(index, leads, values, "exact")
        return self._stored(index, leads, iteration.values(leads, exact=False))

    def _cut_short(self, explorer: Explorer) -> Table | None:
        """Solve with the unexplored states as good, then as bad, as can be. Keep what agrees."""
        if any(abs(self.aim.lead(self.aim.payoffs(end))) > 1e15 for end in explorer.results):
            raise TooLarge("its scores grow past the limit of 1e15")
        iteration = ValueIteration(Graph(explorer), self.aim, self.budget)
        seen = [abs(self.aim.lead(p)) for p in (*iteration.payoffs, *iteration.graph.gains)]
        # A score has no bound, so it is trusted to stay within 100 times the largest seen.
        bound = 1.0 if self.aim.name == "win" else 100.0 * float(max(seen) + 1)
        try:
            low, high = iteration.leads(-bound), iteration.leads(bound)
        except Unsettled:
            self.doubt = 1.0
            return None
        self.doubt = high[0] - low[0]
        if self.doubt > 1e-11:
            return None
        values = iteration.values(low, exact=False)
        return self._stored(self._index(explorer), np.where(high - low < 1e-9, low, np.nan), values)

    def _proof(self, explorer: Explorer) -> Table | None:
        if self.aim.name != "win" or self.searched:
            return None
        self.searched, proof = True, Minimax(self.aim)
        try:
            proof.prove(explorer.start, self.budget, PROOF_POSITIONS)
        except NoProof:
            return None
        return MinimaxTable(proof, self.aim)

    def _index(self, explorer: Explorer) -> Any:
        if len(explorer.index) < MANY_STATES or not (digests := Digests.of(explorer.index)):
            return explorer.index
        explorer.index.clear()  # to make room for the arrays
        return digests

    def _stored(self, index: Any, leads: Any, values: Any) -> Table:
        if isinstance(index, Digests) and self.name:
            arrays = {"leads": leads, "values": np.array(values)}
            cache.store(self.name, digests=index.digests, lines=index.lines, **arrays)
        return GraphTable(index, leads, values, "numerical")
