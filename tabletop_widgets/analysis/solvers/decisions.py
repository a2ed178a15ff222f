"""A solved game's decisions as a pandas frame."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from tabletop_widgets.analysis.graph.explorer import successors
from tabletop_widgets.analysis.limits import Budget, TooLarge
from tabletop_widgets.engine import CHANCE, OVER, Game, SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.visibility import fields_of

MAX_ROWS, MAX_CELLS = 1_100_000, 30_000_000
Decision = tuple[Any, int, Any, dict[Any, Any]]  # a state or view, its seat, best move and figures


def reachable(
    game: Game,
    start: Any,
    tidy: Callable[[Any], Any],
    is_solved: Callable[[Any], bool],
    budget: Budget,
) -> Iterator[Any]:
    """The states at which a seat decides, breadth first, as far as their moves have values."""
    seen, queue, rows = {tidy(start)}, deque([tidy(start)]), 0
    while queue:
        if (turn := game.turn(state := queue.popleft())) == CHANCE:
            following = [after for after, _ in successors(game, state)]
        else:
            following = [] if turn == OVER else [game.apply(state, m) for m in game.moves(state)]
        if turn >= 0:
            if not all(map(is_solved, following)):
                continue
            if (rows := rows + 1) > MAX_ROWS:
                raise TooLarge(f"it has more than the limit of {MAX_ROWS:,} decisions for a frame")
            if not rows % 256:
                budget.check(256)
            yield state
        for after in map(tidy, following):
            if after not in seen:
                queue.append(after)
                if turn == CHANCE or game.turn(after) != CHANCE or len(seen) < 200_000:
                    seen.add(after)  # a large game's throws are seldom met twice


def frame_of(game: Game, decisions: list[Decision]) -> Any:
    import pandas

    if not decisions:
        raise SetupError(f"Nobody makes a decision in {game.title}.")
    states, seats, best, figures = zip(*decisions)
    moves = dict.fromkeys(move for row in figures for move in row)
    if len(moves) * len(decisions) > MAX_CELLS:
        raise TooLarge(f"its frame passes the limit of {MAX_CELLS:,} cells")
    columns: dict[str, Any] = {}
    _add_fields(columns, "state", states, game.players)
    if columns.get("seat") != seats:
        _add(columns, "seat", seats)
    if "best" in columns:
        _add(columns, "state_best", columns.pop("best"))
    columns["best"] = best
    for move in moves:
        _add(columns, str(move), [float(row.get(move, "nan")) for row in figures])
    return pandas.DataFrame({name: pandas.Series(list(values)) for name, values in columns.items()})


def _add(columns: dict[str, Any], name: str, values: Any) -> None:
    while name in columns:
        name += "_"
    columns[name] = values


def _add_fields(columns: dict[str, Any], name: str, values: tuple[Any, ...], players: int) -> None:
    """Named fields are opened at any depth. One with an item for each seat also gets `name_0`."""
    is_alike = len(set(map(type, values))) == 1
    if is_alike and (names := fields_of(values[0])):
        for field in names:
            _add_fields(columns, field, tuple(getattr(each, field) for each in values), players)
        return
    _add(columns, name, values)
    lengths = set(map(len, values)) if is_alike and type(values[0]) is tuple else ()
    if len(lengths) == 1 and (name == "state" or players in lengths):
        for place, items in enumerate(zip(*values)):
            _add(columns, f"{name}_{place}", items)


def plot(frame: Any, x: str, y: str, ax: Any, fixed: dict[str, Any]) -> Any:
    from tabletop_widgets.analysis.stats.charts import plot_choices

    fields = list(frame.columns[: frame.columns.get_loc("best")])
    for name in x, y, *fixed:
        if name not in fields:
            raise SetupError(f"There is no field {quoted(name)}. Try {', '.join(fields)}.")
    for name, value in fixed.items():
        frame = frame[[each == value for each in frame[name]]]
    if frame.empty or x == y:
        raise SetupError("Give two different fields, and values that some decision has.")
    try:
        sorted(set(frame[x])), sorted(set(frame[y]))
    except TypeError:  # such as a hidden card among numbers
        frame = frame.assign(**{x: frame[x].map(str), y: frame[y].map(str)})
    return plot_choices(frame, x, y, ax)
