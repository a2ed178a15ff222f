"""What the wording of a question says about the number that it wants."""

import re

from .numerals import Number
from .words import in_english


def _has(pattern: str, prompt: str) -> bool:
    return bool(re.search(pattern, in_english(prompt.casefold())))


def asks_for_a_count(prompt: str) -> bool:
    return _has(r"how many(?! per ?cent| times (?:as|more))", prompt)


def asks_for_a_percentage(prompt: str) -> bool:
    return _has(r"(?<!\d )per ?cent|\bin %|\(%\)", prompt) and not asks_for_a_count(prompt)


def asks_for_a_chance(prompt: str) -> bool:
    asking = r"\b(?:what|guess|estimate)\b[^.?,]{0,25}\b(?:chances?|probability)\b"
    is_asked = _has(rf"{asking}|how likely|\bp\(", prompt) and not asks_for_a_count(prompt)
    return is_asked or asks_for_a_percentage(prompt)


def numbers_in(prompt: str) -> list[int]:
    return list(map(int, re.findall(r"\d{1,20}", re.sub(r"(?<=\d)[,\s](?=\d{3})", "", prompt))))


def gives(prompt: str, number: Number) -> bool:
    """Does it have the parts of this fraction, or of this power of ten, one after the other?"""
    parts = map(str, number.out_of) if number.out_of else [number.text.partition("e")[0], "10"]
    between = r"\D{1,10}".join(map(re.escape, parts))
    return bool(re.search(rf"(?<![0-9]){between}(?![0-9])", prompt))
