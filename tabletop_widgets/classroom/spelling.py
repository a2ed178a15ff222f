"""A student's reply with its words turned to digits, and its padding taken off."""

import re
import unicodedata
from functools import cache

from tabletop_widgets.i18n.catalogues import translations

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
_TENS = "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6}
_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fifth": 5, "eighth": 8, "ninth": 9}
_PARTS |= {"twelfth": 12} | {f"{word.removesuffix('y')}{'ieth' if word in _TENS else 'th'}": n
                             for word, n in (_VALUES | _SCALES).items() if n > 3}  # fmt: skip
_PHRASES = {
    r"impossible|never|none|nothing|no chance|nought|nil": "0",
    r"certain|always|once": "1",
    r"twice|double": "2",
    r"evens|even chance|(?:50|fifty)[-/: ]+(?:50|fifty)": "1/2",
}
_BEFORE = (
    r"^(?:(?:i think|i got|it ?'?s|it is|(?:the |my )?(?:answer|chance|probability)(?: is|:)|about"
    r"|around|roughly|nearly|exactly|maybe|only|at|approx(?:imately|\.)?|[~±]|\+/?-)\s*)+"
)
# After a number, any other words are its unit. These would change what it says.
_QUALIFIERS = (
    r"\b(?:or|not|no|least|most|under|over|above|below|plus|minus|against|squared|cubed|factorial"
    r"|billion|trillion|k|m|e|pi|(?<!times )(?:more|less|fewer))\b"
)
_UNIT = rf"(?:{'|'.join(_SMALL[1:10])})"
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ]{_UNIT})?|{'|'.join(_SMALL)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_AFTER_SCALE = r"(?:(?<=hundred)|(?<=thousand)|(?<=million))"
_NUMBER = (
    rf"\b(?:(?:a |\d+ )?{_SCALE}|{_UNDER_100})(?: {_SCALE}|{_AFTER_SCALE} (?:and )?{_UNDER_100})*"
)


def in_digits(text: str) -> list[str]:
    """Each number that it states, as `18/42 = 3/7` states two. `|` stands for "out of"."""
    words = in_english(_plain(text))
    parts = re.split(r"\s*(?:[=≈]|,? or |\s\((?=.*\)$))\s*", words)
    numbers = [_number(part.removesuffix(")") if "(" not in part else part) for part in parts]
    if " or " in words and not all(re.search(r"\d", part) for part in numbers):
        return [words]  # such as `35 or more`
    return numbers


def in_english(words: str) -> str:
    """With other languages' words for numbers replaced. A mark must not depend on who reads it."""
    if words.isascii():
        return words
    for pattern, english in _number_words():
        words = pattern.sub(english, words)
    return " ".join(words.split())


@cache
def _number_words() -> list[tuple[re.Pattern[str], str]]:
    lists = (language.about.get("numbers", {}) for language in translations())
    pairs = [(own, english) for words in lists for english, own in words.items()]
    pairs.sort(key=lambda pair: " " not in pair[0])  # phrases first
    return [
        (re.compile(rf"(?<![^\W\d])(?<!')(?:{own})(?![\w'])"), f" {english} ")
        for own, english in pairs
    ]


def _plain(text: str) -> str:
    kinds = {c: unicodedata.decomposition(c).partition(" ")[0] for c in text}
    # Or 3½ would become 31/2, and 6² 62.
    marked = "".join({"<fraction>": " ", "<super>": "^"}.get(kinds[c], "") + c for c in text)
    words = " ".join(unicodedata.normalize("NFKC", marked).casefold().split())
    words = "".join(str(unicodedata.decimal(c, c)) for c in words)
    return words.translate(str.maketrans("−–—⁄÷\\’ʼ٫", "---///''."))


def _number(words: str) -> str:
    words = re.sub(r"(?<=\d)(?:\.{2,}|\u0307| ?r\b| ?(?:recurring|repeating))", "…", words)
    words = re.sub(_BEFORE, "", words).rstrip(".!? ")
    for phrase, digits in _PHRASES.items():
        words = re.sub(rf"^(?:{phrase})\b", digits, words)
    words = re.sub(r"^(?:minus|negative) ", "-", words)
    words = re.sub(r" ?\b(?:per ?cent|percentage points?)\b", "%", words)
    words = re.sub(r"(?<=\d)(?:per ?cent|st|nd|rd|th)s?\b", lambda w: "%" * ("c" in w[0]), words)
    words = _fractions(re.sub(_NUMBER, _value, words))
    words = re.sub(
        r"(\d*) ?\bpoint (\d(?: ?\d)*)", lambda w: f"{w[1]}.{w[2].replace(' ', '')}", words
    )
    words = re.sub(r" (?:recurring|repeating)", "…", words)
    words = re.sub(r"\b(?<![.,^])(\d{1,3}) ?\^(\d{1,2})\b(?![.,^])", _power, words)
    words = re.sub(r" (?:over|divided by) (?=\d)", "/", words)
    words = re.sub(r"^a (?=\d)", "", words)
    words = re.sub(r"(?<=\d)(?: [^\W\d_]+)?? (?:in|out of|of)(?: the| every)? (?=\d)", "|", words)
    unit = re.search(r"(?<=[\d%…)]) ?(?:[^\W\d_]|×)(?:[^\W\d_]|[' ])*$", words)
    return words[: unit.start()] if unit and not re.search(_QUALIFIERS, unit[0]) else words.strip()


def _power(found: re.Match[str]) -> str:
    return str(int(found[1]) ** int(found[2]))


def _value(found: re.Match[str]) -> str:
    """`two hundred and sixteen` is 216."""
    total = group = 0
    for word in re.findall(r"\w+", found[0]):
        if (scale := _SCALES.get(word, 0)) >= 1000:
            total, group = total + (group or 1) * scale, 0
        elif scale:
            group = (group or 1) * scale
        else:
            group += int(word) if word.isdecimal() else _VALUES.get(word, 0)
    return str(total + group)


def _fractions(words: str) -> str:
    """`2 thirds` is 2/3, `1 30-sixth` is 1/36, and `3 and a third` is 3 1/3."""

    def written(found: re.Match[str]) -> str:
        return f"{found[1] or 1}/{int(found[2] or 0) + _PARTS[found[3]]}"

    part = rf"\b(?:(?:a|an|(\d+))[ -](?:([2-9]0)[ -])?)?({'|'.join(_PARTS)})s?\b"
    return re.sub(r"(?<=\d) and (?=\d+ ?/)", " ", re.sub(part, written, words))
