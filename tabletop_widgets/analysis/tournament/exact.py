"""Head-to-head shares from the state graph, for the pairs that can be listed."""

from contextlib import closing, suppress
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from tabletop_widgets.analysis.graph.profile import Unlistable
from tabletop_widgets.analysis.limits import TooLarge, progress
from tabletop_widgets.analysis.odds import listed_odds
from tabletop_widgets.analysis.solvers.tallies import Chances, best_of
from tabletop_widgets.engine.errors import StrategyError
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.seats import Seat

from .guard import Guard
from .referee import Forfeited, Referee, Sitting, sitters

POSITIONS = 50_000  # a count, and not a time, so that every machine lists the same pairs
ASKS = 200_000  # calls of a pair's bots: one that uses luck is called for each way it can fall

Pair = tuple[int, int]


class Listed(NamedTuple):
    share: Any  # of the first side
    scores: list[Chances]  # of each seat, if they are the same against any rival


def exact_shares(referee: Referee, guard: Guard | None) -> dict[Pair, Any]:
    """Each listed pair's share, over both seatings."""

    def listed(pairs: list[Pair]) -> dict[Pair, Listed]:
        found = {}
        with progress("Listing", "pairs", len(pairs)) as bar:
            work = partial(_listed, referee, pairs)
            for pair, one in zip(pairs, referee.map(work, len(pairs), guard)):
                found[pair] = one
                bar.update()
        return {pair: one for pair, one in found.items() if one}

    # Playing itself shows at a small cost whether a strategy can be listed.
    alone = listed([(who, who) for who in range(len(referee.entrants))])
    scores = {who: one.scores for (who, _), one in alone.items()}
    first = {
        (a, b): best_of([scores[a][0], scores[b][1]], referee.game)[0]
        for a, b in permutations(filter(scores.get, scores), 2)
    }
    rest = [pair for pair in permutations(scores, 2) if pair not in first]
    first |= {pair: one.share for pair, one in listed(rest).items()}
    return {(a, b): (first[a, b] + 1 - first[b, a]) / 2 for a, b in first if (b, a) in first}


def _listed(referee: Referee, pairs: list[Pair], item: int, status: Any) -> Listed | None:
    """The odds of one seating, or None if they cannot be listed."""
    game, seats = referee.game, sitters(referee.game, pairs[item])
    kind = game_type(game)
    # In a game of rounds, a bot that was listed without the scores plays as if it were alone.
    is_apart = kind.in_box and game.tally and kind.structure and kind.structure.name == "rounds"

    def ask(who: int, seat: Seat) -> Any:
        nonlocal is_apart
        if sitting.count >= ASKS:
            raise Unlistable("has too many choices to weigh")
        is_apart = is_apart and not isinstance(seat.view.totals, tuple)
        return sitting.ask(who, seat)

    def player(who: int) -> Any:
        bot = sitting.strategy(who, 1)
        if not isinstance(bot, str) and who not in referee.stateless:
            raise Unlistable("may keep state")
        if bot == "random":
            return bot
        vars(asks := partial(ask, who))["is_pure"] = not isinstance(bot, str)
        return asks

    with (
        closing(Sitting(referee, item, status, "")) as sitting,
        suppress(Forfeited, StrategyError, TooLarge, Unlistable),
    ):
        odds = listed_odds(game, tuple(map(player, seats)), game.start(), positions=POSITIONS)
        is_wanted = is_apart and len(set(seats)) == 1 and not odds.draw
        scores = [dict(odds.score(seat)) for seat in range(game.players) if is_wanted]
        return Listed(odds.win[game.teams[0][0]] + odds.draw / 2, scores)
    return None
