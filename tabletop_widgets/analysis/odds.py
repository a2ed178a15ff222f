"""`odds`: walk the state graph, in fractions or floats; and past that, sample."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, NoReturn

from tabletop_widgets.analysis.graph.arrays import Array, Graph
from tabletop_widgets.analysis.graph.explorer import Explorer
from tabletop_widgets.analysis.graph.profile import (
    Profile,
    ReadsTally,
    Strategies,
    Unlistable,
    for_each_seat,
)
from tabletop_widgets.analysis.graph.stages import explore_in_stages
from tabletop_widgets.analysis.solvers.markov_chain import MarkovChain, covering
from tabletop_widgets.analysis.solvers.tallies import Entangled, Tallies
from tabletop_widgets.analysis.stats.distribution import Distribution, deferred
from tabletop_widgets.analysis.stats.figures import (
    Odds,
    is_draw,
    position,
    score_chances,
    win_shares,
)
from tabletop_widgets.analysis.stats.ratio import Fraction
from tabletop_widgets.engine import CHANCE, Game, SetupError
from tabletop_widgets.engine.match import Match, checked_seed
from tabletop_widgets.engine.options import Option, whole_number
from tabletop_widgets.engine.purity import pure_rules

from .limits import NEGLIGIBLE, Budget, Imprecise, TooLarge, working
from .simulate import MAX_GAMES, sample
from .solvers import linear

METHODS = Option(None, "", (None, "exact", "numerical", "sampled"))


def odds(
    game: str | Game | type[Game] | Match,
    strategies: Any = None,
    *,
    state: Any = None,
    method: str | None = None,
    games: int | None = None,
    seed: int | None = 0,
    **options: Any,
) -> Odds:
    """The chances of a game under these strategies: one a seat, or one for all; by default random.

    It starts from `state`, or from a match's position. `method` insists on "exact" fractions,
    "numerical" floats within 1e-9, or "sampled" estimates, of so many `games` from a `seed`.
    Play that never ends is a draw. Other keywords are `players` and house rules.

    >>> odds = tw.odds("goose")
    >>> round(odds.win[0], 6), odds.method
    (0.502638, 'numerical')
    """
    rules, start = position(game, state, options)
    players, method = for_each_seat(rules, strategies), METHODS.accept("method", method)
    count = None if games is None else whole_number("games", games, range(1, MAX_GAMES + 1))
    seed = checked_seed(seed)
    with pure_rules(rules, start):
        if method != "sampled":
            try:
                return listed_odds(rules, players, start, method)
            except (TooLarge, Unlistable) as error:
                if method or isinstance(error, Imprecise):
                    raise
        # What could not be listed cannot be compiled, unless it was only its tally that was vast.
        engine = None if method or rules.tally else "stepped"
        return sample(rules, start, players, count, seed, engine)


def listed_odds(
    game: Game, players: Strategies, start: Any, method: str | None = None, positions: float = inf
) -> Odds:
    """The odds, from a state graph of at most so many positions, and never from a sample."""
    with working("Listing") as budget:
        budget.positions = positions
        return _walk(Profile(game, players), start, method, budget)


def _walk(profile: Profile, start: Any, method: str | None, budget: Budget) -> Odds:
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
        is_whole = explorer.complete
        chain = (
            MarkovChain(Graph(explorer), budget, work) if is_whole else covering(explorer, budget)
        )
        if chain is None:
            return None
        return _tallied(explorer, chain, method) if explorer.tally else _plain(profile.game, chain)

    if profile.game.tally:
        try:
            return explore_in_stages(
                Explorer(profile.game, start, profile, tallied=True), budget, attempt
            )
        except (Entangled, ReadsTally):
            pass
    return explore_in_stages(Explorer(profile.game, start, profile), budget, attempt)


def _plain(game: Game, chain: MarkovChain) -> Odds:
    results = chain.results()
    method, kind = ("exact", Fraction) if chain.exact else ("numerical", _chance)
    win: list[Any] = [0] * game.players
    for result, chance in results.items():
        win = [total + chance * share for total, share in zip(win, win_shares(game, result))]
    draw = sum(chance for result, chance in results.items() if is_draw(game, result))

    def score(seat: int) -> Distribution:
        chances = score_chances(game, results, seat)
        if not chain.graph.open.any():
            return deferred(chances.copy, method)
        if not _settles(chances, chain.lost, 1):
            return deferred(chances.copy, method, has_mean=False)
        mean = sum(score * chance for score, chance in chances.items())
        return deferred(chances.copy, method, mean=mean, variance=partial(check, chances))

    def check(chances: dict[Any, float]) -> None:
        if not _settles(chances, chain.lost, 2):
            raise Imprecise("its rare scores are so large that the variance does not settle")

    return Odds(game, method, map(kind, win), kind(draw), score, *_counts(chain, method))


def _settles(chances: dict[Any, float], lost: float, power: int) -> bool:
    """Do the rarest scores that were reached add next to nothing to this moment?"""
    terms = [(p, abs(Fraction(score)) ** power * Fraction(p)) for score, p in chances.items()]
    far = sum(term for p, term in terms if p < max(lost, NEGLIGIBLE * 1e-8))
    return 10**9 * far <= sum(term for _, term in terms)


def _tallied(explorer: Explorer, chain: MarkovChain, insisted: str | None) -> Odds:
    tallies = Tallies(explorer, chain)
    win = tallies.win()
    # Where scores have no bound, the chance of beating another's is an endless sum.
    exact = chain.exact and (explorer.game.players == 1 or not chain.graph.is_cyclic)
    exact = exact and not any(isinstance(chance, float) for chance in win)
    if insisted == "exact" and not exact:
        raise TooLarge("its scores have no bound, so its chances have no exact fraction")
    method, kind = ("exact", Fraction) if exact else ("numerical", _chance)

    def score(seat: int) -> Distribution:
        mean = tallies.base[seat] + chain.mean_gain(seat)
        return deferred(
            lambda: tallies.scores(seat),
            method,
            mean=mean if exact else float(mean),
            variance=lambda: _spread(chain.variance(chain.points(seat)), method),
        )

    return Odds(explorer.game, method, map(kind, win), kind(0), score, *_counts(chain, method))


def _counts(chain: MarkovChain, method: str) -> tuple[Distribution, Callable[[], Distribution]]:
    """The distribution of the number of chance steps, and a function for that of the decisions."""
    turns = chain.graph.turns
    return _length(chain, method, turns == CHANCE), partial(_length, chain, method, turns >= 0)


def _length(chain: MarkovChain, method: str, counted: Array) -> Distribution:
    try:
        mean = chain.mean_length(counted)
    except Imprecise as error:  # the chances hold, however long play lasts
        return deferred(partial(_refuse, *error.args), method)
    return deferred(
        partial(chain.lengths, counted),
        method,
        deeper=None if chain.graph.open.any() else partial(chain.deep_lengths, counted),
        mean=mean if method == "exact" else float(mean),
        variance=lambda: _spread(chain.variance(chain.counts(counted)), method),
    )


def _refuse(why: str) -> NoReturn:
    raise Imprecise(why)


def _spread(variance: Any, method: str) -> Any:
    return variance if variance is None or method == "exact" else float(variance)


def _chance(value: Any) -> float:
    return min(1.0, float(value))
