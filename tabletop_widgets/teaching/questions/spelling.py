"""A student's reply in plain signs and digits, with its padding taken off."""

import re
import unicodedata
from os.path import commonprefix
from typing import NamedTuple

from .numerals import NUMERAL, either, not_a_number
from .words import SMALL, in_digits, in_english

_SIGNS = str.maketrans(
    "−˗➖⁄∕\\’ʼ٫×·⋅∙•∗✕✖[]{}", "---///''.********()()", "\u200b\u200e\u200f\ufeff"
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "₀₁₂₃₄₅₆₇₈₉"
_BEFORE = (
    r"^(?:(?:i think|i got|it ?'?s|it is|(?:the |my )?(?:answer|chance|probability)(?: is|:)|about"
    r"|around|roughly|nearly|exactly|maybe|only|at|approx(?:imately|\.)?|[~±=≈]|\+/?-)\s*)+"
)
# Each of these is rewritten in turn. `|` stands for "out of", `5c2` and `5p2` for choices.
_REWRITES = (
    (r"^(?:minus|negative) ", "-"),
    (r" ?(?:per ?cent|percentage points?)\b", "%"),
    (r" (?:recurring|repeating)", "…"),
    (r"\*\*", "^"),
    (r"\bsqrt ?", "√"),
    (r"(?<=[\d)!]) ?(?=[cс] ?\(\d)|(?<=!) ?(?=\d+!)", "*"),
    (r"\b(?:[cс]|ncr|comb|binom) ?\((\d+) ?[,;] ?(\d+)\)", r" \1c\2 "),
    (r"\b(?:[paа]|npr|perm) ?\((\d+) ?[,;] ?(\d+)\)", r" \1p\2 "),
    (r"\b[cс]_(\d+)\^(\d+)", r" \1c\2 "),
    (r"\b[aа]_(\d+)\^(\d+)", r" \1p\2 "),
    (r"(?:^\^)?(\d+) ?(?:[cс]|choose) ?_?(\d+)", r"\1c\2"),
    (r"(?:^\^)?(\d+) ?p ?_?(\d+)", r"\1p\2"),
    (r"(?<=[\d)%!]) ?(?:[xх]|times) ?(?=[-\d(√.])", "*"),
    (r"(?<=[\d)%!]) plus (?=[\d(])", "+"),
    (r"(?<=[\d)%!]) minus (?=[\d(])", " - "),
    (r"(?<=[\d)%!]) (?:over|divided by) (?=[\d(])", " / "),
    (r"^\((-?[\d.,/ ]+%?)\)$", r"\1"),
    (r"^a (?=\d)", ""),
    (r"(/\d+|%) of (?:the )?(?=\d)", r"\1*"),
    (r"^(\d+)(?: (?!out )(?P<unit>[^\W\d_]+))? of(?: the| every)? (?=\d)", r"\1 \g<unit> out of "),
    (r" +", " "),
)
_OUT_OF = r"(?<=\d)(?: (?!out )([^\W\d_]+))? (?:in|out of)(?: the| every)? (?=\d)"
# After a number may come these, or the question's own words. Any other might change its value.
_UNITS = re.compile(
    r"(?:point|pt|chip|throw|roll|toss|trial|turn|time|go|game|outcome|way|card|coin|head|tail"
    r"|six|student|chance|step|move|combination)(?:e?s)?|squares|dice|die|people|x|х|as|likely"
    r"|often|of|them|the|on|average|in|all|total|altogether|each|per|exactly|approx|approximately"
    r"|roughly|ish|probability|rounded|i|think|maybe"
)
# These change it even if the question has them.
_QUALIFIERS = re.compile(
    r"\b(?:or|and|but|not|no|never|wrong|least|most|under|over|above|below|plus|minus|negative"
    r"|against|squared|cubed|factorial|root|power|doubled?|twice|halved|tripled?|max|min|up|off"
    r"|(?:dozen|ten|hundred|thousand|[mb]illion|trillion)s?|bn|mil|mln|grand|lakhs?|crores?|mille"
    r"|cents?|pi|(?<!times )(?:more|less|fewer))\b"
)
_PLACES = {"ten": -1, "hundred": -2, "thousand": -3, "whole": 0, "integer": 0, "percent": 0}
_PLACES |= {"tenth": 1, "hundredth": 2, "thousandth": 3}
_PRECISION = (
    rf"(?:(?:rounded|correct) )*(?:(?:to )?(?P<n>\d\d?|{'|'.join(SMALL[:10])}) ?"
    r"(?:d\.? ?p\b\.?|decimal(?: place)?s?"
    r"|(?P<figures>s\.? ?f\b\.?|sig\w*\.? ?(?:fig|digit)\w*\.?))"
    rf"|(?:(?:to )?(?:the )?nearest|to(?= \w+ths?\b| whole)) (?P<place>{'|'.join(_PLACES)})s?\b"
    r"(?: number)?|(?<=[(td] |.\()to 0[.,](?P<zeros>0*)1\b)"
)
_ROUNDING = re.compile(rf"(?:(?P<bracket> ?\()|,? ){_PRECISION}(?(bracket)\))(?=\D*$)")


class Rounding(NamedTuple):
    digits: int
    are_significant: bool = False  # or else they are decimal places


class Statement(NamedTuple):
    words: str
    rounding: Rounding | None


def statements(text: str, about: str = "") -> list[Statement]:
    """Each number that a reply states, as `18/42 = 3/7` states two. `about` may name its unit."""
    words = re.sub(r"(?<=\d)(?:\.{2,}|\u0307| ?r\b| ?(?:recurring|repeating))", "…", english(text))
    *earlier, last = re.split(r" ?(?<![<>!/])[=≈](?![^()]*\)) ?", words)
    sides = [side for side in earlier if not _is_label(side)] + [last]
    parts = [part for side in sides for part in re.split(r",? or (?![^()]*\))", side)]
    found = [statement for part in parts for statement in _stated(part, about)]
    return (
        [each._replace(words=_in_a_chain(each.words, last)) for each in found] if earlier else found
    )


def _in_a_chain(words: str, last: str) -> str:
    """The last side shows that `6:36 = 1/6` divides, and that `1/6 × 100 = 17%` is per cent."""
    is_per_cent = "%" in last and re.search(r"\* ?100$", words)
    words = words if ":" in last else words.replace(":", "÷")
    return f"{words}%" if is_per_cent else words


def english(text: str) -> str:
    """In lower case, with one sign for each operation, and English words for numbers."""
    return in_english(_plain(text))


def _plain(text: str) -> str:
    text = "".join(str(unicodedata.decimal(c, c)) for c in " ".join(text.split()))
    if re.search(r"(?<![\d.,])0[·⋅∙]\d", text):  # a raised point, and not 0 times something
        text = re.sub("[·⋅∙]", ".", text)
    text = re.sub(
        r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3})+(?!\d)(?=(?: ?/ ?(\d+)(?! ?\d))?)", _grouped, text
    )
    # Each of these would run into the digits beside it: 6² would be 62, and 3½ 31/2.
    text = re.sub(rf"([{_RAISED}]+)[/⁄]([{_LOWERED}]+)", r" \1/\2 ", text)
    text = re.sub(rf"(?<![{_RAISED}])[{_RAISED}]++(?!/[{_LOWERED}])", r"^\g<0>", text)
    text = re.sub(rf"(?<![/{_LOWERED}])[{_LOWERED}]+", r"_\g<0>", text)
    text = re.sub(r"(?<=[/^√])[¼-¾⅐-⅞]|(?<![\d ])[¼-¾⅐-⅞](?=[\^!/])", r"(\g<0>)", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])|(?<=[¼-¾⅐-⅞])(?=[\d.,^!¼-¾⅐-⅞])", " ", text)
    text = "".join("-" if unicodedata.category(c) == "Pd" else _digit_safe(c) for c in text)
    return " ".join(unicodedata.normalize("NFKC", text).casefold().translate(_SIGNS).split())


def _digit_safe(c: str) -> str:
    """A sign such as ① or ㎡ only looks like a digit, or holds one."""
    holds_a_digit = any(map(str.isdecimal, unicodedata.normalize("NFKC", c)))
    is_known = c.isascii() or c in _RAISED + _LOWERED or re.fullmatch("[¼-¾⅐-⅞]", c)
    return "\ufffd" if holds_a_digit and not is_known else c


def _grouped(found: re.Match[str]) -> str:
    """`1 296` is one number, but `1 125/216` may be a mixed one."""
    units, _, top = found[0].partition(" ")
    if (bottom := found[1]) and top.isdecimal() and 100 <= int(top) < int(bottom):
        raise either(f"{found[0]}/{bottom}", f"{units}{top}/{bottom}", f"{units} + {top}/{bottom}")
    return found[0].replace(" ", "'")


def _is_label(side: str) -> bool:
    """Is it a name, such as `P(a 6)`, or a formula in letters, such as `1 - p`?"""
    if not side or re.fullmatch(r"p ?\([^()]*\)|(?:the )?(?:chance|probability) of [\w ]+", side):
        return True
    if re.search(r"\b(?:[cсpaа]|ncr|npr|comb|binom|perm) ?\(\d+ ?[,;]|sqrt", side):
        return False
    bare = re.sub(r"\b[^\W\d_]\w* ?\([^()]*\)", "p", side)
    if re.fullmatch(r"[^\W\d_][\w ']*", bare):
        return not (re.search(r"(?<!\w)\d", in_digits(bare)) or _QUALIFIERS.search(bare))
    has_a_letter = re.search(r"(?<![\w)] )(?<![\w)])[^\W\d_]\b", bare)
    return bool(has_a_letter) and not re.search(r"[^\W\d_]{2}|[<>≤≥≠]", bare)


def _stated(part: str, about: str) -> list[Statement]:
    """A number may be followed by its rounding, and by itself again in brackets: `1/6 (17%)`."""
    rounding = None
    if found := _ROUNDING.search(part):
        part, rounding = part[: found.start()] + part[found.end() :], _rounding(found)
    pieces = [part]
    if aside := re.fullmatch(
        r"([^()]*[^-+*/÷^√(), ])(?<!\b[xхcсpaа])(?<!sqrt),? \(([^()]+)\)\.?", part
    ):
        if aside[1] == aside[2]:  # 6 (6) is more likely a product
            raise not_a_number(part)
        pieces = [aside[1]] if _is_unit(aside[2], about) else [aside[1], aside[2]]
    return [Statement(_in_signs(piece, about), rounding) for piece in pieces]


def _rounding(found: re.Match[str]) -> Rounding:
    if n := found["n"]:
        return Rounding(int(in_digits(n)), bool(found["figures"]))
    return Rounding(_PLACES[found["place"]] if found["place"] else len(found["zeros"]) + 1)


def _in_signs(words: str, about: str) -> str:
    words = re.sub(r"(?<![\d)! ]) ?!+$", "", re.sub(_BEFORE, "", words).rstrip(".? "))
    words = in_digits(words)
    for pattern, replacement in _REWRITES:
        words = re.sub(pattern, replacement, words)
    words = re.sub(_OUT_OF, lambda w: "|" if _is_unit(w[1] or "", about) else w[0], words)
    if unit := re.search(r"(?<=[\d%…)!]) ?(?:[^\W\d_](?:[^\W\d_]|[' ])*|\*)$", words):
        words = words[: unit.start()] if _is_unit(unit[0], about) else words
    words = re.sub(rf"^(-?{NUMERAL}) ?\* ?10 ?\^ ?(\()?([-+]?\d+)(?(2)\))$", _scientific, words)
    if re.search(r"\S/|/\S", words):  # then a slash with spaces divides fractions: 1/2 / 1/3
        words = words.replace(" / ", " ÷ ")
    return re.sub(r"(?<=[/^√]) ", "", words.strip())


def _scientific(found: re.Match[str]) -> str:
    return found[0] if "e" in found[1] else f"{found[1]}e{found[3]}"


def _is_unit(words: str, about: str) -> bool:
    named = _QUALIFIERS.sub(" ", in_english(about.casefold()).replace("'", ""))
    own = re.findall(r"[^\W\d_]{2,}", named)
    return not _QUALIFIERS.search(words) and all(
        word in ("*", "more", "a") or _UNITS.fullmatch(word) or any(_are_kin(word, o) for o in own)
        for word in words.replace("'", "").split()
    )


def _are_kin(word: str, other: str) -> bool:
    """Are they one word, but for its ending?"""
    stem = len(commonprefix([word, other]))
    return word.isalpha() and (word == other or stem >= max(3, len(word) - 3, len(other) - 3))
