"""One strategy against a table of another, in every seat, on the same deals."""

from dataclasses import dataclass, field
from random import Random
from time import process_time

import numpy as np

import tabletop_widgets as tw
from tabletop_widgets.analysis.sampling.stepped import Stepped
from tabletop_widgets.analysis.stats.estimates import mean_of, proportion
from tabletop_widgets.analysis.stats.figures import is_draw, win_shares
from tabletop_widgets.bots import levels

RANDOM_DEALS = 75  # about the fewest whose whole interval can lie above 95%


@dataclass
class Bout:
    """How one game is measured. `deals` is for strong, and `quick_deals` for casual and random."""

    id: str
    deals: int
    quick_deals: int = 200
    options: dict = field(default_factory=dict)
    least: float | None = None  # the share that strong must win against casual, if one is set
    least_random: float | None = None  # and against random

    @property
    def game(self):
        return tw.game(self.id, **self.options)

    def row(self, seed="strength"):
        game = self.game
        lower = versus(game, "casual", "random", self.quick_deals, seed)
        upper = versus(game, "strong", "casual", self.deals, seed)
        fair = 0 if game.players == 1 else 1 / len(game.teams)
        met = lower.low > fair and upper.low > (self.least or fair)
        cells = [shown(game, lower), shown(game, upper)]
        if self.least_random:
            against = versus(game, "strong", "random", RANDOM_DEALS, seed)
            met = met and against.low > self.least_random
            cells[1] += f"; against random, {shown(game, against)}"
        rules = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"{self.id} {rules}".strip(), f"{fair:.0%}" if fair else "0", *cells, met


class Timed:
    """The strong bot, with the processor time of each move at which it had a choice."""

    def __init__(self):
        self.times = []

    def __call__(self, seat):
        began = process_time()
        move = levels.strong(seat)
        if len(seat.moves) > 1:
            self.times.append(process_time() - began)
        return move


def versus(game, one, rest, deals, seed="strength"):
    """`one`'s share of the wins, or how much better it scores alone. A deal is one trial."""
    trials = [_deal(game, one, rest, f"{seed}/{deal}") for deal in range(deals)]
    if game.players == 1:
        return mean(trials)
    return proportion(float(np.mean(trials)), deals, float(np.var(trials)))


def _deal(game, one, rest, seed):
    if game.players == 1:
        return merit(game, played(game, [one], seed)) - merit(game, played(game, [rest], seed))
    shares = []
    for team in game.teams:
        result = played(game, [one if s in team else rest for s in range(game.players)], seed)
        even = is_draw(game, result)
        shares.append(1 / len(game.teams) if even else float(win_shares(game, result)[team[0]]))
    return np.mean(shares)


def played(game, strategies, seed):
    player = Stepped(game, game.start(), tuple(strategies))
    return player.result(player.with_seats(Random(seed))[0])


def merit(game, result):
    if result.scores is None:
        return len(result.winners)
    return -result.scores[0] if game.low_score_wins else result.scores[0]


def mean(values):
    kinds, counts = np.unique(np.array(values, float), return_counts=True)
    return mean_of(zip(kinds, counts / len(values)), len(values))


def shown(game, figure):
    if game.players == 1:
        return f"{figure:+.3g} ({figure.low:+.3g} to {figure.high:+.3g}), {figure.trials:,} games"
    games = figure.trials * len(game.teams)
    return f"{figure:.1%} ({figure.low:.1%} to {figure.high:.1%}), {games:,} games"
