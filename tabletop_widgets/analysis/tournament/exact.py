"""Head-to-head shares from the state graph, for the pairs that can be listed."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import combinations
from typing import Any

from tabletop_widgets.analysis.graph.profile import Unlistable
from tabletop_widgets.analysis.limits import TooLarge, progress
from tabletop_widgets.analysis.odds import listed_odds
from tabletop_widgets.analysis.sampling.cores import is_stateless
from tabletop_widgets.engine.errors import StrategyError

from .guard import Guard
from .referee import Forfeited, Referee, Sitting, sitters

POSITIONS = 50_000  # a count, and not a time, so that every machine lists the same pairs

Pair = tuple[int, int]


def exact_shares(referee: Referee, sound: Sequence[int], guard: Guard | None) -> dict[Pair, Any]:
    """Each listed pair's share, over both seatings. Only the `sound` entrants are tried."""

    def shares(pairs: list[Pair]) -> dict[Pair, Any]:
        found = {}
        with progress("Listing", "pairs", len(pairs)) as bar:
            work = partial(_first_share, referee, pairs)
            for pair, share in zip(pairs, referee.map(work, len(pairs), guard)):
                found[pair] = share
                bar.update()
        return {pair: share for pair, share in found.items() if share is not None}

    # Playing itself shows at a small cost whether a strategy can be listed.
    listed = [who for who, _ in shares([(who, who) for who in sound])]
    first = shares([pair for two in combinations(listed, 2) for pair in (two, two[::-1])])
    return {(a, b): (first[a, b] + 1 - first[b, a]) / 2 for a, b in first if (b, a) in first}


def _first_share(referee: Referee, pairs: list[Pair], item: int, status: Any) -> Any:
    """The first side's share of the wins, or None if it cannot be listed."""
    game, seats = referee.game, sitters(referee.game, pairs[item])
    with (
        closing(Sitting(referee, item, status, "")) as sitting,
        suppress(Forfeited, StrategyError, TooLarge, Unlistable),
    ):
        bots = {who: sitting.strategy(who, 1) for who in seats}
        given = (who for who in bots if not referee.entrants[who].is_copied)
        if bots.keys() <= {*referee.stateless, *(who for who in given if is_stateless(bots[who]))}:
            players = tuple(
                "random" if bots[who] == "random" else partial(sitting.ask, who) for who in seats
            )
            odds = listed_odds(game, players, game.start(), positions=POSITIONS)
            return odds.win[game.teams[0][0]] + odds.draw / 2
    return None
