"""Looking for plain English in what is shown in the pseudo-language."""

import html
import re

NAMES = [f"Ψ{number}" for number in range(40)]
# Text that a frame holds for the page's own use, and that nobody reads.
UNSEEN = {
    "key", "keys", "move", "mark", "effect", "colour", "picked", "verb", "item", "id", "to",
    "disabled", "notation", "kind", "record", "verdict", "student", "code", "shape", "encoding",
    "game", "booklet", "value", "values", "statistic", "of",
}  # fmt: skip
# A square such as c3, a card such as Td, FreeCell's notation, Python's values and the names of
# formats are the same in any language.
NOTATION = r"[2-9TJQKA][shdc]|[a-d][a-dh](?=\))|True|False|Yatzy|XI|PDN|FEN|CSV"
ENGLISH = re.compile(rf"(?<![\w'])(?!(?:{NOTATION})\b)[A-Za-z]{{2,}}\b")
TYPED = re.compile(r"«[a-z]+ [\w -]+»|`[a-z]+`", re.A)  # how to type a move, in a refusal


def texts(value):
    if isinstance(value, dict):
        if "statistics" in value:  # a sampler's choices, each a name and its label
            value = value | {k: [*dict(value[k]).values()] for k in ("statistics", "outcomes")}
        for key, item in value.items():
            yield from () if key in UNSEEN else texts(item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts(item)
    elif isinstance(value, str):
        is_markup = value.lstrip().startswith("<")
        yield from map(html.unescape, re.findall(r">([^<>]+)<", value)) if is_markup else [value]


def plain_english(value):
    return {text for text in texts(value) if ENGLISH.search(TYPED.sub("", text))}
