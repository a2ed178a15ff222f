"""The line `outcomes:` of an experiment, which says how many of each are in the bag."""

import re
from collections import Counter
from os.path import commonprefix

from tabletop_widgets.analysis.stats.outcomes import regrouped
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import quoted

from .forms import count

_AMOUNT = r"(?P<count>[0-9][0-9./]*%?)"
_TIMES = r"[xXхХ×*]"  # with the Cyrillic letter
_COUNTED = (
    re.compile(rf"(?P<name>.*?\S)(?:\s+{_TIMES}|\s*[×*])\s*{_AMOUNT}"),
    re.compile(rf"{_AMOUNT}\s*(?:{_TIMES}\s|[×*])\s*(?P<name>.+)"),
)
# The number may be a count, as in "3 red", or a part of the name, as in "3 points".
_NUMBERED = (
    re.compile(rf"{_AMOUNT}\s+(?P<name>[^\W\d].*)"),
    re.compile(rf"(?P<name>[^\W\d].*?)(?<!\s)(?:\s*[:=(]|\s+[-–]\s|\s)\s*{_AMOUNT}\)?"),
)
_SEPARATOR = re.compile(r"[,;](?:\s*and\s)?|\sand\s(?=[0-9]+\s)")
MAX_LENGTH = 10_000  # characters


def read_bag(text: str) -> dict[float | str, int]:
    """Read `red x 3, black x 2`, `3 red, 2 black`, or a list in which outcomes are repeated."""
    if len(text) > MAX_LENGTH:
        raise SetupError(f"A list of outcomes has at most {MAX_LENGTH:,} characters.")
    parts = [part.strip() for part in _SEPARATOR.split(text) if part.strip()]
    uncounted = [part for part in parts if not _match(_COUNTED, part)]
    patterns = (*_COUNTED, *_NUMBERED) if _are_counts(uncounted, text) else _COUNTED
    bag: Counter[float | str] = Counter()
    for part in parts:
        found = _match(patterns, part)
        name, amount = (found["name"], count(found["count"])) if found else (part, 1)
        bag[int(name) if re.fullmatch("-?[0-9]{1,15}", name) else name] += amount
    if len(parts) == 1 and len(re.findall("[0-9]+", text)) > 1:
        raise SetupError("Put a comma between the outcomes, as in red x 3, green x 2.")
    return dict(bag)


def with_decimals(bag: dict[float | str, int]) -> dict[float | str, int]:
    """The bag with numbers for its outcomes, if they all are. Otherwise decimals are words."""
    if not all(re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]{1,9})?", str(name)) for name in bag):
        return bag
    return regrouped(bag, lambda name: name if isinstance(name, int) else float(name))


def _are_counts(parts: list[str], text: str) -> bool:
    """Are the numbers beside these names counts? Beside one unit, such as points, they are not."""
    names = [found["name"].casefold() for part in parts if (found := _match(_NUMBERED, part))]
    stem = commonprefix(names)
    if not names or (len(names) > 1 and stem in names):
        return False
    if len(names) == len(parts) == len(set(names)) and (len(names) == 1 or len(stem) < 3):
        return True
    raise SetupError(
        f"The numbers in {quoted(text)} may be counts or names. Give every outcome its count "
        "after an x, as in red x 3, green x 1, or 5 points x 1."
    )


def _match(patterns: tuple[re.Pattern[str], ...], part: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(part) for pattern in patterns)), None)
