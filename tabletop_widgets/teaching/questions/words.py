"""Numbers in words, in any of our languages, turned to digits."""

import re
from functools import cache

from tabletop_widgets.i18n.catalogues import translations

SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
_TENS = "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"
_VALUES = {word: n for n, word in enumerate(SMALL)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_POWERS = {"hundred": 2, "thousand": 3, "million": 6}
_SCALES = {"dozen": 12} | {word: 10**power for word, power in _POWERS.items()}
_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "ninth": 9}
_PARTS |= {"twelfth": 12} | {f"{word.removesuffix('y')}{'ieth' if word in _TENS else 'th'}": n
                             for word, n in (_VALUES | _SCALES).items() if n > 3}  # fmt: skip
_PHRASES = {
    r"impossible|never|none|nothing|no chance|nought|nil": "0",
    r"certain|always": "100%",
    r"once": "1",
    r"twice|double": "2",
    r"evens|even chance|(?:50|fifty)[-/: ]+(?:50|fifty)(?=[^\d]*$)": "1/2",
}
_UNIT = rf"(?:{'|'.join(SMALL[1:10])})"
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ]{_UNIT})?|{'|'.join(SMALL)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_AFTER_SCALE = r"(?:(?<=hundred)|(?<=thousand)|(?<=million))"
_NUMBER = (
    rf"\b(?:(?:a |(?<![.,'/^])\d+ )?{_SCALE}|{_UNDER_100})"
    rf"(?: {_SCALE}|{_AFTER_SCALE} (?:and )?{_UNDER_100})*"
)
_PART = rf"\b(?:(?:a|an|(\d+))[ -](?:([2-9]0)[ -])?)?({'|'.join(_PARTS)})(s?)\b"


def in_english(words: str) -> str:
    """With other languages' words for numbers replaced. A mark must not depend on who reads it."""
    if words.isascii():
        return words
    for pattern, english in _number_words():
        words = pattern.sub(f" {english} ", words)
    return re.sub(r"(?<=\() | (?=[).,!?](?!\d))", "", " ".join(words.split()))


@cache
def _number_words() -> list[tuple[re.Pattern[str], str]]:
    lists = (language.about.get("numbers", {}) for language in translations())
    pairs = [(own, english) for words in lists for english, own in words.items()]
    pairs.sort(key=lambda pair: " " not in pair[0])  # phrases first
    return [(re.compile(rf"(?<![^\W\d])(?<!')(?:{own})(?![\w'])"), word) for own, word in pairs]


def in_digits(words: str) -> str:
    """`two thirds` is 2/3. Words that make no number are left, for the reader to refuse."""
    for phrase, digits in _PHRASES.items():
        words = re.sub(rf"^(?:{phrase})\b(?! ?[\d(]| {_NUMBER}| an? )", digits, words)
    if re.search(r"\bpoint .*(?:dozen|thousand|million)", words):
        return words
    words = re.sub(
        rf"(?<![\d/^])(\d+[.,]\d\d?) ({'|'.join(_POWERS)})\b",
        lambda found: f"{found[1]}e{_POWERS[found[2]]}",
        words,
    )
    words = re.sub(_NUMBER, _whole, words)
    words = re.sub(
        r"\b(?:a|an|(\d+)) (\d+)(?:rd|th|nd)s?\b", lambda w: f"{w[1] or 1}/{w[2]}", words
    )
    words = re.sub(r"(?<=\d)(?:st|nd|rd|th)s?\b", "", re.sub(_PART, _fraction, words))
    words = re.sub(r"(?<=\d) and (?=\d+ ?/)", " ", words)
    return re.sub(
        r"(\d*) ?\bpoint (\d(?: ?\d)*)", lambda w: f"{w[1]}.{w[2].replace(' ', '')}", words
    )


def _whole(found: re.Match[str]) -> str:
    """`two hundred and sixteen` is 216, and `two hundred three hundred` is nothing."""
    total = group = 0
    for word in re.findall(r"\w+", found[0]):
        if not (scale := _SCALES.get(word, 0)):
            group += int(word) if word.isdecimal() else _VALUES.get(word, 0)
        elif (scale < 1000 and group >= 100) or 0 < total <= (group or 1) * scale:
            return found[0]
        elif scale >= 1000:
            total, group = total + (group or 1) * scale, 0
        else:
            group = (group or 1) * scale
    return str(total + group)


def _fraction(found: re.Match[str]) -> str:
    """`2 thirds` is 2/3, and `1 30-sixth` is 1/36. `30-sixth` alone is neither 30/6 nor 36."""
    top, tens, part, plural = found.groups()
    if re.fullmatch("[2-9]0", top or "") and not tens and not plural and _PARTS[part] < 10:
        return found[0]
    return f"{top or 1}/{int(tens or 0) + _PARTS[part]}"
