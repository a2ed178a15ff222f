"""Long results: in the cache folder for a game in the box, and in memory for a user's game.

Whatever goes wrong here costs only time: a file that is not exactly right is ignored.
"""

import hashlib
import os
import tempfile
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, cast

import numpy as np

from tabletop_widgets.engine import OVER, Game
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rollout import rollout
from tabletop_widgets.folders import cache as folder

MAX_BYTES = 500_000_000  # of all the files; the oldest go first
MAX_IN_MEMORY = 4
_PACKAGE = Path(__file__).parents[2]
_IN_MEMORY: dict[Hashable, dict[str, Any]] = {}


def key(game: Game, *more: Any) -> Hashable:
    """The key under which a game's result is kept.

    For a game in the box, a file's name, which changes with its options and with our source.
    """
    if game_type(game).in_box:
        about = _our_source(), game.id, game.players, game.options, more
        return hashlib.sha256(repr(about).encode()).hexdigest()[:32]
    settings = {k: v for k, v in vars(game).items() if k not in ("low_score_wins", "_survey")}
    return cast(Hashable, type(game)), repr((settings, more)), _behaviour(game), _contents(game)


def _contents(game: Game) -> bytes:
    """A digest of a class from a cell, and of the globals that it reads, however seldom."""
    import cloudpickle

    try:
        return hashlib.sha256(cloudpickle.dumps(type(game))).digest()
    except Exception:  # what cannot be pickled cannot be known to be unchanged
        return os.urandom(16)


@cache
def _our_source() -> str:
    sources = (path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


def _behaviour(game: Game) -> bytes:
    """A digest of some seeded games. A user's rules may read a global that has since changed."""
    digest, rng, steps = hashlib.sha256(), Random(0), 0
    while steps < 1000:
        for turn, state in rollout(game, game.start(), rng, 1000):
            digest.update(repr((state, turn == OVER and game.result(state))).encode())
            steps += 1
    return digest.digest()


def load(name: Hashable) -> dict[str, Any] | None:
    if not isinstance(name, str):
        return _IN_MEMORY.get(name)
    try:
        with (folder() / f"{name}.npz").open("rb") as raw, np.load(raw, allow_pickle=False) as file:
            arrays = dict(file)
        return arrays if str(arrays.pop("seal")) == _seal(name, arrays) else None
    except Exception:  # a damaged archive can raise almost anything
        return None


def store(name: Hashable, **arrays: Any) -> None:
    if not isinstance(name, str):
        _IN_MEMORY[name] = arrays
        for old in list(_IN_MEMORY)[:-MAX_IN_MEMORY]:
            del _IN_MEMORY[old]
        return
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder()) as spare:
            np.savez(Path(spare, "new.npz"), seal=_seal(name, arrays), **arrays)
            os.replace(Path(spare, "new.npz"), folder() / f"{name}.npz")
        _prune()


def _seal(name: str, arrays: dict[str, Any]) -> str:
    digest = hashlib.sha256(name.encode())
    for field, array in sorted(arrays.items()):
        digest.update(f"{field}{array.dtype}{array.shape}".encode())
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def _prune() -> None:
    total = 0
    for path in sorted(folder().glob("*.npz"), key=lambda path: -path.stat().st_mtime):
        if (total := total + path.stat().st_size) > MAX_BYTES:
            path.unlink()
