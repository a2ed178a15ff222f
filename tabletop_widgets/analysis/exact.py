"""`odds`: walk the state graph, in fractions or floats; and past that, sample."""

from functools import partial
from math import inf
from typing import Any

from ..engine import CHANCE, Game, SetupError
from ..engine.match import Match, checked_seed
from ..engine.options import Option, whole_number
from ..engine.purity import pure_rules
from . import linear
from .chain import NEGLIGIBLE, Chain
from .distribution import Distribution
from .explorer import Explorer
from .figures import Odds, is_draw, position, score_chances, win_shares
from .graph import Graph
from .limits import Budget, TooLarge, working
from .policy import Policy, Unlistable, for_each_seat
from .ratio import Fraction
from .simulation import MAX_GAMES, sample
from .survey import survey
from .tallies import Entangled, Tallies

METHODS = Option(None, "", (None, "exact", "numerical", "sampled"))
SAMPLE_STEPS = 600_000  # about what a sample plays, when nobody says how many games


def odds(
    game: str | Game | type[Game] | Match,
    strategies: Any = None,
    *,
    state: Any = None,
    method: str | None = None,
    games: int | None = None,
    seed: int | None = 0,
) -> Odds:
    """The chances of a game under these strategies: one a seat, or one for all; by default random.

    It starts from `state`, or from a match's position. `method` insists on "exact" fractions,
    "numerical" floats within 1e-9, or "sampled" estimates, of so many `games` from a `seed`.
    Play that never ends is a draw.

    >>> odds = tw.odds("goose")
    >>> round(odds.win[0], 6), odds.method
    (0.502638, 'numerical')
    """
    rules, start = position(game, state)
    players, method = for_each_seat(rules, strategies), METHODS.accept("method", method)
    count = None if games is None else whole_number("games", games, range(1, MAX_GAMES + 1))
    seed = checked_seed(seed)
    with pure_rules(rules, start):
        if method != "sampled":
            try:
                with working("Listing") as budget:
                    return _walk(Policy(rules, players), start, method, budget)
            except (TooLarge, Unlistable):
                if method:
                    raise
        return sample(rules, start, players, count, seed, SAMPLE_STEPS)


def _walk(policy: Policy, start: Any, method: str | None, budget: Budget) -> Odds:
    def attempt(explorer: Explorer) -> Odds | None:
        if method == "exact" and not explorer.is_exact:
            raise SetupError(
                "Its chances are rounded floats, so nothing that follows from them is exact. "
                "Give them as fractions, or leave out method=."
            )
        if method == "exact" and not explorer.complete:
            return None
        small = (
            explorer.is_exact and explorer.complete and len(explorer.targets) <= linear.SMALL_STEPS
        )
        work = inf if method == "exact" else linear.SMALL_WORK if small and not method else 0
        if not explorer.complete and not explorer.results:
            return None
        chain = Chain(Graph(explorer), budget, work)
        if chain.lost > NEGLIGIBLE:
            return None
        return _tallied(explorer, chain, method) if explorer.tally else _plain(policy.game, chain)

    if policy.game.tally:
        try:
            return survey(Explorer(policy.game, start, policy, tallied=True), budget, attempt)
        except Entangled:
            pass
    return survey(Explorer(policy.game, start, policy), budget, attempt)


def _plain(game: Game, chain: Chain) -> Odds:
    results = chain.results()
    method, kind = ("exact", Fraction) if chain.exact else ("numerical", _chance)
    win: list[Any] = [0] * game.players
    for result, chance in results.items():
        win = [total + chance * share for total, share in zip(win, win_shares(game, result))]
    draw = sum(chance for result, chance in results.items() if is_draw(game, result))

    def score(seat: int) -> Distribution:
        chances = score_chances(game, results, seat)
        scores = Distribution._found(chances.copy, method)
        far = (abs(score) * Fraction(p) for score, p in chances.items() if p < NEGLIGIBLE * 1e-8)
        if chain.graph.open.any() and sum(far) > 1e-10:
            vars(scores)["_has_mean"] = False
        return scores

    return Odds(game, method, map(kind, win), kind(draw), score, _length(chain, method))


def _tallied(explorer: Explorer, chain: Chain, insisted: str | None) -> Odds:
    tallies = Tallies(explorer, chain)
    win = tallies.win()
    # Where scores have no bound, the chance of beating another's is an endless sum.
    exact = chain.exact and (explorer.game.players == 1 or not chain.is_cyclic)
    exact = exact and not any(isinstance(chance, float) for chance in win)
    if insisted == "exact" and not exact:
        raise TooLarge("its scores have no bound, so its chances have no exact fraction")
    method, kind = ("exact", Fraction) if exact else ("numerical", _chance)

    def score(seat: int) -> Distribution:
        mean = tallies.base[seat] + chain.mean_gain(seat)
        points = [gain[seat] for gain in explorer.gains]
        return Distribution._found(
            lambda: tallies.scores(seat),
            method,
            mean=mean if exact else float(mean),
            variance=partial(chain.variance, lambda _, gain: points[gain]) if exact else None,
        )

    return Odds(explorer.game, method, map(kind, win), kind(0), score, _length(chain, method))


def _length(chain: Chain, method: str) -> Distribution:
    mean, throws = chain.mean_length(), chain.graph.turns == CHANCE
    if method != "exact":
        return Distribution._found(chain.lengths, method, mean=float(mean))
    variance = partial(chain.variance, lambda node, _: int(throws[node]))
    return Distribution._found(chain.lengths, method, mean=mean, variance=variance)


def _chance(value: Any) -> float:
    return min(1.0, float(value))
