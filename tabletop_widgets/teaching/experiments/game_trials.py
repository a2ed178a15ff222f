"""A trial that is a whole game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any

from tabletop_widgets.analysis.odds import odds
from tabletop_widgets.analysis.simulate import simulate
from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.analysis.stats.figures import Odds
from tabletop_widgets.engine import CHANCE, registry
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.options import Option
from tabletop_widgets.engine.seats import bot
from tabletop_widgets.i18n import tr

from .trials import Counts, Last, Trial

MEASURES = Option(None, "", ("score", "length"))


class GameTrial(Trial):
    """A whole game, played by a strategy. What happens is seat 0's score, or the game's length."""

    _most_whole = inf  # a long tail of scores has few that come up

    def __init__(
        self,
        title: str,
        game: Any,
        note: Any,
        order: Sequence[Any],
        bins: Any,
        strategy: Any,
        measure: str,
    ) -> None:
        self.game, self.strategy = registry.game(game), strategy
        self.measure = MEASURES.accept("measure", measure)
        super().__init__(title, self._measured(odds(self.game, strategy)), note, order, bins)

    def _measured(self, figures: Odds) -> Distribution:
        return figures.score(0) if self.measure == "score" else figures.length

    def once(self, rng: Random) -> Last:
        names = [tr("The player")] if self.game.players == 1 else [""] * self.game.players
        players = [bot(self.strategy, name) for name in names]
        match = Match(self.game, rng.getrandbits(64), players=players)
        assert match.result
        scores = match.result.scores or ()
        happened = (
            scores[0]
            if self.measure == "score"
            else sum(step.turn == CHANCE for step in match.history)
        )
        names, steps = [player.name for player in match.players], range(len(match.history))
        story = [event.text(names) for step in steps for event in match.events(step)]
        return Last(self.outcome_of(happened), (), story)

    def many(self, count: int, rng: Random) -> Counts:
        shares = self._measured(simulate(self.game, count, self.strategy, rng.getrandbits(64)))
        counts: Counts = Counter()
        for happened, share in shares.items():
            counts[self.outcome_of(happened)] += round(share * shares.trials)
        return counts

    def listing(self) -> Iterator[tuple[Last, Any]]:
        # One story for each outcome is enough, and they are long.
        stories = {last.outcome: last for last, _ in self.examples(self.exact)}
        return ((stories[outcome], chance) for outcome, chance in self.exact.items())
