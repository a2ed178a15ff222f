"""What odds and simulations have in common: their arguments, and the figures that they give."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from tabletop_widgets.engine import Game, Result, SetupError, registry
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.engine.rules import shares

from . import display
from .distribution import Distribution


def position(game: Any, state: Any, options: Mapping[str, Any] = {}) -> tuple[Game, Any]:
    """The rules and the state to start from. A match brings both."""
    if options and isinstance(game, Match):
        raise SetupError(f"A match keeps its own house rules, so leave out {min(options)}=.")
    if isinstance(game, Match) and state is None:
        return game.game, game.state
    rules = registry.game(game.game if isinstance(game, Match) else game, **options)
    state = state.state if isinstance(state, Match) else state
    if state is None:
        return rules, rules.start()
    if not _may_be_a_state(rules, state):
        raise SetupError(f"That is no position of {rules.title}. Give one such as match.state.")
    return rules, state


def _may_be_a_state(game: Game, state: Any) -> bool:
    """A game may have several classes of state, which are then defined beside one another."""
    kind, home = type(game.start()), type(state).__module__
    homes = {kind.__module__, type(game).__module__} - {"builtins"}
    return isinstance(state, kind) or (home in homes and not isinstance(state, Game))


class Odds:
    """A game's `win[seat]`, `draw`, `score(seat)`, `length` and `moves`, and their `method`."""

    def __init__(
        self,
        game: Game,
        method: str,
        win: Any,
        draw: Any,
        score: Callable[[int], Distribution],
        length: Distribution,
        moves: Callable[[], Distribution],
    ) -> None:
        self.game, self.method, self.win, self.draw = game, method, tuple(win), draw
        self.length, self._score, self._count_moves = length, score, moves

    @cached_property
    def moves(self) -> Distribution:
        """The number of decisions that all the seats make. `length` counts chance steps."""
        return self._count_moves()

    def score(self, seat: int = 0) -> Distribution:
        """A seat's final score, in the games that end."""
        return self._score(whole_number("seat", seat, range(self.game.players)))

    def _summary(self) -> tuple[str, list[tuple[str, Any]]]:
        rows = [(f"seat {seat} wins", chance) for seat, chance in enumerate(self.win)]
        title = f"{self.game.title} ({display.how(self.method, self.length.trials)})"
        if self.draw:
            rows.append(("draw", self.draw))
        return title, rows

    def __repr__(self) -> str:
        return display.as_text(*self._summary())

    def _repr_html_(self) -> str:
        return display.as_html(*self._summary())


def win_shares(game: Game, result: Result) -> list[Fraction]:
    return [Fraction(*share) for share in shares(game, result)]


def is_draw(game: Game, result: Result) -> bool:
    """Is this result a draw? For a lone player, not winning is a loss."""
    return not result.winners and game.players > 1


def score_chances(game: Game, results: Mapping[Result, Any], seat: int) -> dict[Any, Any]:
    chances: dict[Any, Any] = defaultdict(int)
    for result, chance in results.items():
        if result.scores is not None:
            chances[result.scores[seat]] += chance
    if not (total := sum(chances.values())):
        raise SetupError(f"{game.title} ends with no scores here. Look at win, draw or length.")
    return {score: chance / total for score, chance in chances.items()}
