"""Which solver suits a game. `solve`, the strong bot, hints and reviews all ask here."""

from collections.abc import Generator
from typing import Any, Literal, Protocol

from tabletop_widgets.engine import Game
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rules import has_secrets

Solver = Literal["odds", "score_sheet", "rounds", "graph"]


class Valuation(Protocol):
    """What any solution tells."""

    @property
    def aim(self) -> str: ...

    def values(self, state: Any) -> list[Any]:
        """What an unfinished position is worth to each seat."""

    def move_values(self, state: Any) -> dict[Any, Any] | None:
        """What each move is worth to the seat that makes it, if that is known."""


def solvers_for(game: Game, aim: str | None = None) -> list[Solver]:
    """The solvers to try, in order. Given an `aim`, only those that are exact for it.

    A solver of turns plays each seat for its own ends, which is quick and good enough for a bot.
    """
    kind = game_type(game)
    if has_secrets(game):
        return []
    found: list[Solver] = ["graph"] if game.players <= 2 else []
    structure = kind.structure and kind.structure.name
    if aim == "win" and game.tally and not kind.has_choices:
        return ["odds"]  # where nobody chooses, the only play is the best
    if structure == "score_sheet" and not game.low_score_wins:
        return ["score_sheet", *found] if not aim or (aim, game.players) == ("score", 1) else found
    return ["rounds", *found] if structure == "rounds" and game.tally and not aim else found


def solve_turns(game: Game) -> Generator[Any, None, Valuation | None]:
    """The solution of a game that can be solved a turn at a time."""
    yield
    if "score_sheet" in (solvers := solvers_for(game)):
        from .score_sheet import SheetSolver  # SciPy loads only now

        yield
        yield from (sheet := SheetSolver(game)).work()
        return sheet
    if "rounds" in solvers:
        from . import rounds

        return (yield from rounds.solve(game))
    return None
