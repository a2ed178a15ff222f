"""Plays numbered batches, here or on an executor. A batch's luck depends only on its number."""

import pickle
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted

MAX_TASKS = 64  # each carries the whole game with it

Order = tuple[int, str]  # how many games, from what seed


def run(player: Any, orders: Sequence[Order], executor: Any) -> Generator[Any, None, None]:
    """The batches, in order. On an error or an interrupt, those not yet begun are cancelled."""
    if executor is None:
        yield from (player.play(*order) for order in orders)
        return
    packed = player if isinstance(executor, ThreadPoolExecutor) else _packed(player)
    size = -(-len(orders) // MAX_TASKS)
    futures = []
    try:
        for start in range(0, len(orders), size):
            futures.append(executor.submit(_play, packed, orders[start : start + size]))
        for future in futures:
            yield from future.result()
    finally:
        for future in futures:
            if not future.done():
                future.cancel()


def checked_executor(executor: Any) -> Any:
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise SetupError(
            f"executor={quoted(executor)} cannot be used. Give a concurrent.futures executor, "
            "such as ProcessPoolExecutor(), or a Dask client."
        )
    return executor


def _packed(player: Any) -> bytes:
    """Pickle by value, since another process cannot import a game that was written in a cell."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(player))
    except (TypeError, pickle.PicklingError) as error:
        raise SetupError(f"The game or a strategy cannot be sent to a worker: {error}.") from None


def _play(packed: Any, orders: Sequence[Order]) -> list[Any]:
    player = pickle.loads(packed) if isinstance(packed, bytes) else packed  # our own, from above
    return [player.play(*order) for order in orders]
