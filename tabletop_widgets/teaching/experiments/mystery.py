"""A die that may be loaded."""

from fractions import Fraction
from random import Random

from tabletop_widgets.analysis.stats.distribution import Distribution
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.match import checked_seed

from .devices import Device
from .trials import Trial

LOADS = (Fraction(1, 6), Fraction(21, 100), Fraction(3, 10))  # one face's chance


def mystery_trial(title: str, seed: int, caption: str | None = None) -> Trial:
    if not isinstance(title, str):
        raise SetupError(f"A title is text, not {quoted(title)}.")
    rng = Random(f"{title}/{checked_seed(seed)}")
    load, face = LOADS[int(rng.random() * len(LOADS))], 1 + int(rng.random() * 6)
    weights = {(n,): load if n == face else (1 - load) / 5 for n in range(1, 7)}
    number = f" ({seed})" if seed else ""
    trial = Trial(title + number, Distribution(weights), None, ())
    trial.relabel(f"{caption or title}{number}", {})
    trial.device = Device("dice")
    return trial
