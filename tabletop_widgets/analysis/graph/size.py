"""Estimates a graph's size from samples of its states, so that a vast one is refused early."""

from collections import Counter, defaultdict
from math import ceil
from random import Random
from sys import getsizeof
from typing import Any

from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.limits import TooLarge
from tabletop_widgets.engine import CHANCE, OVER
from tabletop_widgets.engine.rollout import legal_moves, rollout

from .explorer import Explorer

WIDTHS = (200, 24)  # a wide beam finds what few games reach, and a narrow one what comes late
BEAMS, BEAM_STEPS = 10, 12_000
PROBES, PROBE_STEPS = 30, 10_000  # states whose steps are counted, and enough of those steps
INDEX_BYTES = 100  # that listing a state takes at least, beside the state and its steps

Found = tuple[int, Any]  # a state's turn, and the state


def refuse_if_vast(explorer: Explorer) -> None:
    """Capture and recapture: if independent samples seldom meet, there are very many states."""
    rng, degree = Random(0), 0.0
    for width in WIDTHS:
        seen, before = Counter(_beam(explorer, width, rng)), 0.0
        for beams in range(2, BEAMS + 1):
            seen.update(_beam(explorer, width, rng))
            degree = degree or _mean_degree(explorer, [state for _, state in seen], rng)
            by_turn = _chao(seen, clump=BEAM_STEPS // width // 2)
            share, limit = _nearest_limit(explorer, by_turn, degree)
            if share > 1 + 1 / beams:  # a few samples may overshoot
                raise TooLarge(f"it has far more than the limit of {limit}")
            if share < max(0.02, 1.1 * before):  # it is far under, or has settled
                break
            before = share


def _nearest_limit(
    explorer: Explorer, by_turn: dict[int, float], degree: float
) -> tuple[float, str]:
    """The largest share of any limit that so many states would take, and that limit in words."""
    states = sum(by_turn.values())
    kept = states - by_turn.get(CHANCE, 0)  # the explorer may forget the others
    megabytes = kept * (getsizeof(explorer.start) + INDEX_BYTES + 4 * degree) / 2**20
    return max(
        (states / limits.STATES, f"{limits.STATES:,} positions"),
        (states * degree / explorer.max_steps, f"{explorer.max_steps:,} steps"),
        (megabytes / limits.MEGABYTES, f"{limits.MEGABYTES} MB of positions"),
    )


def _chao(seen: Counter[Found], clump: int) -> dict[int, float]:
    """Chao's lower bound on each turn's states, from how many samples each state was seen in.

    Games that meet may stay together, so it allows for one more `clump` of meetings.
    """
    times = Counter((turn, count) for (turn, _), count in seen.items())
    return {
        turn: size + times[turn, 1] ** 2 / (2 * (times[turn, 2] + clump * size / len(seen)))
        for turn, size in Counter(turn for turn, _ in seen).items()
    }


def _beam(explorer: Explorer, width: int, rng: Random) -> list[Found]:
    """The unlisted states of so many random games, played side by side.

    Where games end or meet, the rest split to take their places, until their chance is negligible.
    """

    def choose(state: Any, seat: int) -> Any:
        moves = legal_moves(explorer.game, state)
        chances = explorer.profile(state, seat, moves) if explorer.profile else None
        return rng.choice(list(chances) if chances else moves)

    layer, found, steps = dict[Any, float](), dict[Any, float](), 0
    while steps < BEAM_STEPS:
        layer = layer or {explorer.start: 1.0}
        following: dict[Any, float] = defaultdict(float)
        copies = ceil(width / len(layer))
        for state, chance in [*layer.items()] * copies:
            *_, (turn, after) = rollout(explorer.game, state, rng, 1, choose)
            if turn != OVER:
                following[explorer.tidy(after)] += chance / copies
        steps += copies * len(layer)
        layer = {state: p for state, p in following.items() if p > limits.NEGLIGIBLE}
        found |= layer
    return [(explorer.game.turn(state), state) for state in found if state not in explorer.index]


def _mean_degree(explorer: Explorer, states: list[Any], rng: Random) -> float:
    """The steps from a typical state. The first states are no guide, since a deal is among them."""
    degrees = [0]
    for state in rng.sample(states, min(PROBES, len(states))):
        if sum(degrees) - max(degrees) < PROBE_STEPS:
            (alone := Explorer(explorer.game, state, explorer.profile)).grow(1)
            degrees.append(len(alone.targets))
    return (sum(degrees) - max(degrees)) / PROBES  # the widest may be a rare one
