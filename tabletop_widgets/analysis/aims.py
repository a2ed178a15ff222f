"""What best play is after, as one number that seat 0 raises and seat 1 lowers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..engine import Game, Result, SetupError
from ..engine.errors import RulesError
from .figures import is_draw, win_shares


class Aim:
    """To win, with a draw as a half; or to score, which for two players is to lead by the most."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name
        self.tally = game.tally if name == "score" else None
        # What each seat gets from play that never ends.
        half = Fraction(1, 2) if name == "win" and game.players == 2 else Fraction(0)
        self.endless = (half,) * game.players

    def payoffs(self, result: Result) -> Sequence[Any]:
        if self.name == "win":
            return self.endless if is_draw(self.game, result) else win_shares(self.game, result)
        if result.scores is None:
            raise SetupError(f'{self.game.title} has no scores. Try aim="win".')
        if result._is_lowest and not (self.game.low_score_wins or is_declared(self.game)):
            raise RulesError(
                f"{self.game.title} ends in Result.lowest only now and then. "
                "Say which is better in its class, with low_score_wins = True or False."
            )
        return result.scores

    def lead(self, payoffs: Sequence[Any]) -> Any:
        lead = payoffs[0] - payoffs[1] if len(payoffs) == 2 else payoffs[0]
        return -lead if self.name == "score" and self.game.low_score_wins else lead


def is_declared(game: Game) -> bool:
    return any("low_score_wins" in vars(cls) for cls in type(game).__mro__ if cls is not Game)
