"""Plays numbered batches, here or on an executor. A batch's luck depends only on its number."""

import pickle
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.processes import processor_time

from . import cores

MAX_TASKS = 64  # each carries the whole game with it
TRIAL, WORTH_SHARING = 0.2, 3.0  # seconds: of play that shows the pace, and of play that is left
WORKER_MEGABYTES = 300

Order = tuple[int, str]  # how many games, from what seed


def run(
    player: Any, orders: Sequence[Order], executor: Any, megabytes: int = WORKER_MEGABYTES
) -> Generator[Any, None, None]:
    """The batches, in order. With no executor, long work is shared among the machine's cores.

    That needs a player whose `strategies` keep no state, and `megabytes` for each worker.
    """
    if executor is not None:
        yield from _on_executor(player, orders, executor)
        return
    done = yield from _until_worth_sharing(player, orders)
    workers = min(cores.worker_count(megabytes), len(orders) - done) if orders[done:] else 0
    # Whatever fails in the pool is played here, where a real fault has its own traceback.
    with suppress(Exception):
        if workers > 1 and all(map(cores.is_stateless, player.strategies)):
            sent = packed(player)
            with cores.pool(workers) as pool:
                for future in [pool.submit(_play, sent, task) for task in _tasks(orders[done:])]:
                    yield from (batches := future.result())
                    done += len(batches)
    yield from (player.play(*order) for order in orders[done:])


def _until_worth_sharing(player: Any, orders: Sequence[Order]) -> Generator[Any, None, int]:
    """Play batches until the rest would repay a pool's start. Returns how many were played."""
    began = 0.0
    for done, order in enumerate(orders, 1):
        yield player.play(*order)
        if done == 1:  # it may have filled caches, so it is no guide to the pace
            began = processor_time()
        spent, left = processor_time() - began, len(orders) - done
        if done > 1 and spent > TRIAL and spent / (done - 1) * left > WORTH_SHARING:
            return done
    return len(orders)


def _tasks(orders: Sequence[Order]) -> list[Sequence[Order]]:
    size = -(-len(orders) // MAX_TASKS)
    return [orders[start : start + size] for start in range(0, len(orders), size)]


def _on_executor(player: Any, orders: Sequence[Order], executor: Any) -> Iterator[Any]:
    """On an error or an interrupt, the batches that have not begun are cancelled."""
    sent = player if isinstance(executor, ThreadPoolExecutor) else packed(player)
    futures = []
    try:
        for task in _tasks(orders):
            futures.append(executor.submit(_play, sent, task))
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


def packed(player: Any) -> bytes:
    """Pickle by value, since another process cannot import a game that was written in a cell."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(player))
    except (TypeError, pickle.PicklingError) as error:
        raise SetupError(f"The game or a strategy cannot be sent to a worker: {error}.") from None


def _play(sent: Any, orders: Sequence[Order]) -> list[Any]:
    player = pickle.loads(sent) if isinstance(sent, bytes) else sent  # our own, from above
    return [player.play(*order) for order in orders]
