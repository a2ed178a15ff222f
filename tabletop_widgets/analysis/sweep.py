"""`sweep`: the odds of a game under every combination of some house rules."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from tabletop_widgets.engine import Game, SetupError, registry

from .limits import progress
from .odds import odds
from .sampling import workers

MEGABYTES = 700  # that the odds of one setting may take
MAX_SETTINGS = 1000


class Sweep:
    """The odds of a game under several settings.

    `frame` has a row for each setting: its house rules, then its chances and means.
    """

    def __init__(self, frame: Any, varied: list[str]) -> None:
        self.frame, self._varied = frame, varied

    def plot(self, ax: Any = None, figure: str | None = None) -> Any:
        """One column of the frame against the first rule, with a line for each of the others.

        By default it is `win_0`, or for a lone player, `score_0` or `length`.
        """
        from .stats.charts import plot_sweep

        figures = [name for name in self.frame if name not in (*self._varied, "method")]
        usual = ["win_0"] if "win_1" in figures else ["score_0", "length"]
        name = figure or next(name for name in usual if name in figures)
        if name not in figures:
            raise SetupError(f"There is no figure {name!r} to plot. Try {', '.join(figures)}.")
        return plot_sweep(self.frame, self._varied, name, ax)

    def __repr__(self) -> str:
        return str(self.frame.to_string(index=False, max_rows=60))

    def _repr_html_(self) -> str:
        return str(self.frame.to_html(index=False, max_rows=60))


@dataclass
class _Job:
    games: list[Game]
    arguments: dict[str, Any]

    @property
    def strategies(self) -> Sequence[Any]:
        given = self.arguments["strategies"]
        return given if isinstance(given, list) else [given]

    def play(self, number: int, _seed: str) -> dict[str, Any]:
        found, seats = odds(self.games[number], **self.arguments), range(self.games[number].players)
        row = {f"win_{seat}": found.win[seat] for seat in seats} | {"draw": found.draw}
        scores = []
        with suppress(SetupError):  # it may have none
            scores = [found.score(seat) for seat in seats]
        row |= {f"score_{seat}": score.mean for seat, score in enumerate(scores)}
        row |= {"length": found.length.mean, "moves": found.moves.mean}
        return {name: float(value) for name, value in row.items()} | {"method": found.method}


def sweep(
    game: str | Game | type[Game],
    strategies: Any = None,
    *,
    method: str | None = None,
    games: int | None = None,
    seed: int | None = 0,
    executor: Any = None,
    **options: Any,
) -> Sweep:
    """`tw.odds` for each combination of the house rules, or `players`, that are given as lists.

    A list or a range is varied, and any other value is fixed. The settings are shared out to an
    `executor`, as in `tw.simulate`.

    >>> tw.sweep("goose", overshoot=["restart", "bounce"]).frame["win_0"][0].round(6).item()
    0.502638
    """
    import pandas

    varied = {name: values for name, values in options.items() if _is_a_series(values)}
    if not varied or not 0 < prod(map(len, varied.values())) <= MAX_SETTINGS:
        raise SetupError(
            f"Give house rules as lists, as in players=[2, 3], for 1 to {MAX_SETTINGS:,} settings."
        )
    settings = [dict(zip(varied, values)) for values in product(*varied.values())]
    rules = [registry.game(game, **options | setting) for setting in settings]
    job = _Job(rules, {"strategies": strategies, "method": method, "games": games, "seed": seed})
    orders, rows = [(number, "") for number in range(len(rules))], []
    with (
        progress("Sweeping", "settings", len(rules)) as bar,
        closing(workers.run(job, orders, workers.checked_executor(executor), MEGABYTES)) as results,
    ):
        for setting, row in zip(settings, results):
            rows.append(setting | {f"{k}_" if k in setting else k: v for k, v in row.items()})
            bar.update(1)
    columns = dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row)
    return Sweep(pandas.DataFrame(rows, columns=list(columns)), list(varied))


def _is_a_series(values: Any) -> bool:
    return isinstance(values, list | range) or getattr(values, "ndim", 0) == 1
