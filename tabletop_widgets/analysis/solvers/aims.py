"""What best play is after, as one number that seat 0 raises and seat 1 lowers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from tabletop_widgets.analysis.stats.figures import is_draw, win_shares
from tabletop_widgets.engine import Game, Result, SetupError
from tabletop_widgets.engine.errors import RulesError
from tabletop_widgets.engine.gametype import game_type


class Aim:
    """To win, with a draw as a half; or to score, which for two players is to lead by the most."""

    def __init__(self, game: Game, name: str) -> None:
        self.game, self.name = game, name
        self.tally = game.tally if name == "score" else None
        self.must_finish = name == "score" and game.players == 1  # or a bad score could be put off
        # What each seat gets from play that never ends.
        half = Fraction(1, 2) if name == "win" and game.players == 2 else Fraction(0)
        self.endless = (half,) * game.players

    def payoffs(self, result: Result) -> Sequence[Any]:
        if self.name == "win":
            return self.endless if is_draw(self.game, result) else win_shares(self.game, result)
        if result.scores is None:
            raise SetupError(f'{self.game.title} has no scores. Try aim="win".')
        if result.low_score_wins and not (
            self.game.low_score_wins or game_type(self.game).declares_low_score_wins
        ):
            raise RulesError(
                f"{self.game.title} ends in Result.lowest only now and then. "
                "Say which is better in its class, with low_score_wins = True or False."
            )
        return result.scores

    def lead(self, payoffs: Sequence[Any]) -> Any:
        lead = payoffs[0] - payoffs[1] if len(payoffs) == 2 else payoffs[0]
        return -lead if self.name == "score" and self.game.low_score_wins else lead
