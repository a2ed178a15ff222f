"""`tournament`: strategies against one another, in every seat, on the same deals."""

import os
import random
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, Literal

import numpy as np

from tabletop_widgets.analysis.limits import progress
from tabletop_widgets.analysis.sampling import workers
from tabletop_widgets.analysis.sampling.stateless import is_stateless
from tabletop_widgets.engine import Game, SetupError, registry
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import checked_seed
from tabletop_widgets.engine.options import whole_number
from tabletop_widgets.engine.purity import pure_rules
from tabletop_widgets.processes import IN_BROWSER

from .entrants import Copied, Entrant, Script, entered
from .guard import Guard
from .referee import Dealer, Played, Referee
from .schedule import Schedule
from .standings import Standings

MAX_GAMES = 1_000_000  # for each strategy
MAX_ENTRANTS = 500
TIME_LIMIT = 1.0  # seconds a move, for files


def tournament(
    game: str | Game | type[Game],
    strategies: str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any],
    games: int = 200,
    seed: int | None = None,
    executor: Any = None,
    *,
    time_limit: float | Literal["auto"] | None = "auto",
    **options: Any,
) -> Standings:
    """Play strategies against one another. Each plays at least `games`.

    `strategies` is a folder of .py files, each with a function `strategy(seat)`; or a list, or a
    dict by name, of levels, functions, files and folders. Other keywords are `players` and house
    rules. A strategy that raises or plays an illegal move forfeits that game, and the rest go on.

    With a `time_limit`, in seconds a move, so does one that hangs, exits or runs out of memory.
    Files have a limit of 1 unless it is None. It guards against mistakes, and is no sandbox.

    >>> tw.tournament("zanzibar", ["random", "casual"], games=20, seed=1).ranking
    ['casual', 'random']
    """
    rules, (entrants, rejected) = registry.game(game, **options), entered(strategies)
    games, seed = whole_number("games", games, range(1, MAX_GAMES + 1)), checked_seed(seed)
    limit = _checked_limit(time_limit, entrants, workers.checked_executor(executor))
    if limit:
        entrants = {name: _sendable(entrant) for name, entrant in entrants.items()}
    with pure_rules(rules, rules.start()), _guard(limit, entrants.values()) as guard:
        entrants = _vetted(Referee(rules, [*entrants.values()], limit), entrants, rejected, guard)
        _must_fill_a_field(entrants, rejected)
        field = list(entrants.values())
        dealer = Dealer(rules, field, limit, Schedule(len(field), len(rules.teams), games, seed))
        # The matrix may be asked for after a cell has changed what a function reads.
        kept = {
            who: _sendable(one)
            for who, one in enumerate(field)
            if one.is_copied or is_stateless(one.strategy)
        }
        exact = partial(_exact_shares, rules, kept, limit)
        with closing(_played(dealer, guard, executor)) as played:
            return Standings(rules, list(entrants), played, seed, rejected, exact)


def _exact_shares(
    game: Game, kept: dict[int, Entrant], limit: float | None, sound: list[int]
) -> dict[tuple[int, int], Any]:
    from .exact import exact_shares  # it imports SciPy

    tried = [who for who in sound if who in kept]
    field = [kept[who] for who in tried]
    with _guard(limit, field) as guard:
        shares = exact_shares(Referee(game, field, limit), guard)
    return {(tried[a], tried[b]): share for (a, b), share in shares.items()}


def _checked_limit(limit: Any, entrants: dict[str, Entrant], executor: Any) -> float | None:
    if isinstance(limit, str) and limit == "auto":
        has_files = any(isinstance(one, Script) for one in entrants.values())
        limit = TIME_LIMIT if has_files and not IN_BROWSER else None
    if limit is None:
        return None
    if isinstance(limit, bool) or not isinstance(limit, int | float) or not 0 < limit < 10**6:
        raise SetupError(f"time_limit is the seconds for a move, or None, not {quoted(limit)}.")
    if executor is not None:
        raise SetupError("An executor cannot keep a time limit. With one, give time_limit=None.")
    return float(limit)


def _sendable(entrant: Entrant) -> Entrant:
    is_ready = entrant.is_copied or isinstance(entrant.strategy, str)
    return entrant if is_ready else Copied(entrant.strategy)


def _must_fill_a_field(entrants: dict[str, Entrant], rejected: dict[str, str]) -> None:
    if len(entrants) > MAX_ENTRANTS:
        raise SetupError(f"{len(entrants)} strategies are over the limit of {MAX_ENTRANTS}.")
    if len(entrants) < 2:
        refusal = 'A tournament needs two strategies or more, such as ["casual", "ann.py"].'
        raise SetupError("\n".join([refusal, *rejected.values()]))


@contextmanager
def _guard(limit: float | None, entrants: Iterable[Entrant]) -> Iterator[Guard | None]:
    """A guard, if there is a limit. Copies that run here must leave our generators as they were."""
    if limit:
        with Guard(limit) as guard:
            yield guard
    elif any(entrant.is_copied for entrant in entrants):
        states = random.getstate(), np.random.get_state()
        try:
            yield None
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])
    else:
        yield None


def _vetted(
    referee: Referee, entrants: dict[str, Entrant], rejected: dict[str, str], guard: Guard | None
) -> dict[str, Entrant]:
    """The entrants that load. The rest are added to `rejected`, unless they are only helpers."""
    faults = dict(zip(entrants, list(referee.map(referee.vet, len(entrants), guard))))
    for name, entrant in entrants.items():
        if faults[name] and not (isinstance(entrant, Script) and entrant.is_helper(faults[name])):
            rejected[name] = faults[name]
    return {name: entrant for name, entrant in entrants.items() if not faults[name]}


def _played(dealer: Dealer, guard: Guard | None, executor: Any) -> Generator[Played, None, None]:
    deals, tables = dealer.schedule.deals, dealer.schedule.tables
    if guard:
        batches: Any = ([one] for one in dealer.map(dealer.one, deals * tables, guard))
    else:
        batches = workers.run(dealer, [(deal, "") for deal in range(deals)], executor)
    with progress("Playing", "games", deals * tables) as bar, closing(batches):
        for batch in batches:
            yield from batch
            bar.update(len(batch))
