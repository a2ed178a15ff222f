"""Plays numbered batches, here or on an executor. A batch's luck depends only on its number."""

import pickle
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.processes import processor_time

from . import cores
from .packing import packed
from .pool import pool
from .stateless import is_stateless
from .stepped import OutOfTime

MAX_TASKS = 64  # on an executor, each carries the whole game with it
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
    done, sample = yield from _until_worth_sharing(player, orders)
    workers = min(cores.worker_count(megabytes), len(orders) - done) if orders[done:] else 0
    try:
        if workers > 1 and all(map(is_stateless, player.strategies)):
            with pool(workers, partial(_play_part, player, orders)) as submit:
                again, *futures = map(submit, [slice(done - 1, done), *_tasks(done, len(orders))])
                # Rules that follow the order of a set may play otherwise in another process.
                np.testing.assert_equal(again.result(), [sample])
                for future in futures:
                    yield from (batches := future.result())
                    done += len(batches)
    except OutOfTime:
        raise
    except Exception:
        pass  # whatever fails in the pool is played here, where a real fault has its own traceback
    yield from (player.play(*order) for order in orders[done:])


def _until_worth_sharing(
    player: Any, orders: Sequence[Order]
) -> Generator[Any, None, tuple[int, Any]]:
    """Play batches until the rest would repay a pool's start. Returns how many, and the last."""
    began = 0.0
    for done, order in enumerate(orders, 1):
        yield (batch := player.play(*order))
        if done == 1:  # it may have filled caches, so it is no guide to the pace
            began = processor_time()
        spent, left = processor_time() - began, len(orders) - done
        if done > 1 and spent > TRIAL and spent / (done - 1) * left > WORTH_SHARING:
            return done, batch
    return len(orders), None


def _tasks(start: int, stop: int) -> list[slice]:
    size = -((start - stop) // MAX_TASKS)
    return [slice(first, first + size) for first in range(start, stop, size)]


def _on_executor(player: Any, orders: Sequence[Order], executor: Any) -> Iterator[Any]:
    """On an error or an interrupt, the batches that have not begun are cancelled."""
    sent = player if isinstance(executor, ThreadPoolExecutor) else packed(player)
    futures = []
    try:
        for task in _tasks(0, len(orders)):
            futures.append(executor.submit(_play, sent, orders[task]))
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


def _play(sent: Any, orders: Sequence[Order]) -> list[Any]:
    player = pickle.loads(sent) if isinstance(sent, bytes) else sent  # our own, from above
    return [player.play(*order) for order in orders]


def _play_part(player: Any, orders: Sequence[Order], part: slice) -> list[Any]:
    return _play(player, orders[part])
