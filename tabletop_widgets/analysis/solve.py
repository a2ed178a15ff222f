"""`solve`: best play for one player or two."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cached_property, partial
from math import inf
from typing import Any

import numpy as np

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.graph.explorer import Explorer, successors, tidy
from tabletop_widgets.analysis.graph.sequence_form import SequenceForm
from tabletop_widgets.analysis.graph.stages import SIZED_AT, explore_in_stages
from tabletop_widgets.analysis.odds import odds
from tabletop_widgets.analysis.sampling.stepped import Stepped
from tabletop_widgets.analysis.solvers.aims import Aim
from tabletop_widgets.analysis.solvers.choice import solvers_for
from tabletop_widgets.analysis.solvers.minimax import Minimax, NoProof
from tabletop_widgets.analysis.solvers.score_sheet import SheetSolver
from tabletop_widgets.analysis.solvers.strategy_iteration import StrategyIteration
from tabletop_widgets.analysis.solvers.tables import (
    Digests,
    GraphTable,
    MinimaxTable,
    SheetTable,
    Table,
    Worth,
)
from tabletop_widgets.analysis.solvers.value_iteration import ValueIteration, values_under
from tabletop_widgets.analysis.stats.figures import position
from tabletop_widgets.analysis.stats.ratio import Fraction, handed, is_rounded
from tabletop_widgets.engine import CHANCE, OVER, Game, SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import Option
from tabletop_widgets.engine.purity import pure_rules
from tabletop_widgets.engine.rules import has_secrets

from .limits import Budget, Imprecise, TooLarge, working
from .solvers import cache, decisions, linear
from .stats import display

AIMS = Option(None, "", (None, "win", "score"))
PROOF_POSITIONS = 400_000
MANY_STATES = 50_000  # a table with more is packed and cached


class OddsTable:
    """The table of a game in which nobody chooses, so that its odds are its value."""

    method = "numerical"

    def __init__(self, aim: Aim) -> None:
        self.aim = aim

    def get(self, state: Any) -> Worth:
        chances = odds(self.aim.game, state=state, method=self.method)
        values = [win + chances.draw / 2 for win in chances.win]
        return self.aim.lead(values), values


class Solution:
    """Best play: its `value` for seat 0, each move's value, and a `strategy` that follows it."""

    def __init__(self, aim: Aim, start: Any, table: Table) -> None:
        self.game, self.aim, self.method = aim.game, aim.name, table.method
        self._aim, self._tables, self._start = aim, [table], start
        self.ignores_tally = bool(aim.tally)  # its strategy is the same at any score
        self.exploitability = 0.0  # with nothing hidden, best play has no weakness
        self.value = handed(self._lookup(start)[1][0])

    def values(self, state: Any) -> list[Any]:
        """What a state, or a match's position, is worth to each seat."""
        return self.worth(position(self.game, state)[1])

    def worth(self, state: Any) -> list[Any]:
        """`values`, of a state that the rules have made, and so needs no check."""
        return list(map(handed, self._lookup(state)[1]))

    def move_values(self, state: Any) -> dict[Any, Any]:
        """What each legal move is worth to the seat that makes it, in a state or a match."""
        game, state = position(self.game, state)
        if (seat := game.turn(state)) < 0:
            raise SetupError("Nobody has a move to choose in that position.")
        return {
            move: handed(self._lookup(game.apply(state, move))[1][seat])
            for move in game.moves(state)
        }

    def strategy(self, seat: Any) -> Any:
        """A best move. Pass it wherever a strategy is wanted."""
        following = {move: self.game.apply(seat.view, move) for move in seat.moves}
        return self._best(seat.view, following, {m: self._lookup(s) for m, s in following.items()})

    def _best(self, state: Any, following: dict[Any, Any], worths: dict[Any, Worth]) -> Any:
        """The move with the best lead, of those that go where an exact solution chose to."""
        game, plain = self.game, partial(tidy, self.game, self._aim.tally)
        for table in self._tables:
            if not (isinstance(table, GraphTable) and table.choices):
                continue
            if (place := table.choices.get(table.index.get(start := plain(state)))) is not None:
                goal = plain(game.apply(start, game.moves(start)[place]))
                worths = {m: w for m, w in worths.items() if plain(following[m]) == goal} or worths
                break
        return (min if game.turn(state) else max)(worths, key=lambda move: worths[move][0])

    @cached_property
    def frame(self) -> Any:
        """A row for each decision: its state's fields, the `best` move, and each move's value."""
        game, rows = self.game, []
        with working("Listing") as budget:
            budget.extend()
            plain = partial(tidy, game, self._aim.tally)
            for state in decisions.reachable(game, self._start, plain, self._is_solved, budget):
                following = {move: game.apply(state, move) for move in game.moves(state)}
                worths = {move: self._lookup(after) for move, after in following.items()}
                seat, best = game.turn(state), self._best(state, following, worths)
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


def solve_explored(explorer: Explorer, name: str) -> Solution | None:
    """The solution, if the graph so far is enough for one. A bot explores it in slices."""
    aim = Aim(explorer.game, name)
    with working("") as budget:
        attempt = _Attempt(aim, budget, None)
        attempt.searched = True
        table = attempt(explorer)
    return None if table is None else Solution(aim, explorer.start, table)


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
        has_room = self.budget.has_room_to_solve(explorer.size, len(explorer.targets))
        return self._cut_short(explorer) if is_hopeful and has_room and explorer.results else None

    def _whole(self, explorer: Explorer) -> Table:
        index, graph, aim = self._index(explorer), Graph(explorer), self.aim
        iteration = ValueIteration(graph, aim, self.budget)
        figures = [n for row in (*iteration.payoffs, *explorer.gains) for n in row]
        is_exact = explorer.is_exact and not any(map(is_rounded, figures))
        method = "exact" if is_exact else "numerical"
        has_choices = bool((graph.turns >= 0).any())
        leads, is_sure = iteration.leads() if has_choices else (np.zeros(graph.size), False)
        if len(graph.targets) <= linear.SMALL_STEPS:
            with suppress(TooLarge):
                return self._in_fractions(index, iteration, leads, method, linear.SMALL_WORK)
        if is_sure:
            return self._stored(index, leads, iteration.values(leads))
        if not has_choices:
            values = values_under(graph, aim, np.ones(len(graph.targets), bool), self.budget)
            return self._stored(index, aim.lead(values), values)
        try:
            return self._in_fractions(index, iteration, leads, method, inf)
        except TooLarge as error:
            raise Imprecise(
                f"play can last too long for floats to find the best moves, and {error.args[0]}"
            ) from None

    def _in_fractions(
        self, index: Any, iteration: ValueIteration, guess: Array, method: str, work: float
    ) -> Table:
        taken = iteration.best_steps(guess)
        exact = StrategyIteration(iteration.graph, self.aim, taken, self.budget, work)
        leads, values = exact.solve()
        table = GraphTable(index, np.array(leads, float), values, method)
        table.choices = exact.choices
        return table

    def _cut_short(self, explorer: Explorer) -> Table | None:
        """Solve with the unexplored states as good, then as bad, as can be. Keep what agrees."""
        if any(abs(self.aim.lead(self.aim.payoffs(end))) > 1e15 for end in explorer.results):
            raise TooLarge("its scores grow past the limit of 1e15")
        iteration, self.doubt = ValueIteration(Graph(explorer), self.aim, self.budget), 1.0
        # A score has no bound, so it is trusted to stay within 100 times the largest seen.
        bound = 1.0 if self.aim.name == "win" else 100 * (iteration.largest + iteration.unit)
        low, is_sure = iteration.leads(-bound)
        high, is_sure = iteration.leads(bound) if is_sure else (low, False)
        if not is_sure:
            return None
        gaps = (high - low) / iteration.unit
        self.doubt = gaps[0]
        if self.doubt > 1e-11:
            return None
        leads = np.where(gaps < 1e-9, low, np.nan)
        return self._stored(self._index(explorer), leads, iteration.values(low))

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
