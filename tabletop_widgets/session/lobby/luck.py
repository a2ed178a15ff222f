"""Whether a player's dice have fallen as fair dice do."""

from collections.abc import Sequence
from math import erfc, exp, gamma, sqrt

from tabletop_widgets.i18n import joined, tr

ENOUGH = 10  # throws to expect of each face, before the chi-squared test can be trusted
RARE = 0.05


def p_value(faces: Sequence[int]) -> float:
    """Pearson's test of equal chances. Its tail is a short sum, so a site needs no SciPy."""
    expected, freedom = sum(faces) / len(faces), len(faces) - 1
    half = sum((count - expected) ** 2 for count in faces) / expected / 2
    terms = (half ** (k / 2) / gamma(k / 2 + 1) for k in range(freedom % 2, freedom, 2))
    return exp(-half) * sum(terms) + (erfc(sqrt(half)) if freedom % 2 else 0)


def verdict(faces: Sequence[int]) -> tuple[str, str]:
    """A few words on so many throws of each face, and the reason for them."""
    if sum(faces) < (needed := ENOUGH * len(faces)):
        why = tr("The test needs at least {count} dice thrown.", count=needed)
        return tr("Too early to say"), why
    p = p_value(faces)
    share = min(99, round(100 * p))
    why = (
        tr("With fair dice, about {n} in 100 players get bars at least this uneven.", n=share)
        if p >= 0.01
        else tr("With fair dice, fewer than 1 in 100 players get bars this uneven.")
    )
    if p >= RARE:
        return tr("Ordinary luck"), why
    return tr("Unusually uneven"), joined([why, tr("The next throw is as fair as ever.")])
