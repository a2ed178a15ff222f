"""Result codes: a student's tally as a short text that survives a chat or a form.

`docs/files.md` gives the format.
"""

import base64
import hashlib
import re
import secrets
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabletop_widgets.engine import TabletopError
from tabletop_widgets.engine.errors import reason
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.i18n.catalogues import translations
from tabletop_widgets.teaching.experiments.trials import Counts, Trial

VERSION = 1
MAX_TRIALS = 10_000_000
MAX_PASTED = 1_000_000  # characters
MAX_CODES = 2000
MAX_GROUPS = 2000  # of five letters, in one code

# Crockford's alphabet has no I, L, O or U, so a letter that is misread can be put right.
_ALPHABET, _STANDARD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_WRITE = str.maketrans(_STANDARD, _ALPHABET)
_READ = str.maketrans(_ALPHABET + "OIL", _STANDARD + "ABB")
# Shorter than five letters, and a word of its own, so that no group inside a code can pass for it.
_START = re.compile(
    r"(?<![0-9A-Z])TW(\d\d??|[IL])(?:[-\s]{1,9}(?=[0-9A-Z]{2})|(?=[0-9A-Z]{20}))", re.I | re.A
)
_GROUP = re.compile(r"([0-9A-Z]{1,5})[-\s>]{0,12}", re.I | re.A)
_HEADLESS = re.compile(r"(?<![0-9A-Z])(?:[0-9A-Z]{5}-){3,}[0-9A-Z]*", re.I | re.A)
_ANIMALS = tuple(map(tr, (
    "Badger", "Beaver", "Bison", "Crane", "Falcon", "Ferret", "Finch", "Gecko", "Heron", "Ibis",
    "Koala", "Lemur", "Lynx", "Marten", "Moose", "Newt", "Orca", "Otter", "Owl", "Panda",
    "Puffin", "Raven", "Robin", "Seal", "Stork", "Swan", "Tiger", "Toucan", "Walrus", "Wren",
)))  # fmt: skip


class CodeError(TabletopError):
    """A result code that cannot be used."""


class Tally(NamedTuple):
    """`id` tells apart students whose results are the same. A class file has none."""

    id: str
    name: str
    counts: Counts

    @classmethod
    def fresh(cls) -> "Tally":
        return cls(secrets.token_hex(4), "", Counter())

    @property
    def trials(self) -> int:
        return self.counts.total()

    @property
    def known_as(self) -> str:
        if self.name or not self.id:
            return self.name or tr("No name")
        number, animal = divmod(int(self.id, 16), len(_ANIMALS))
        return tr("{animal} {number}", animal=_ANIMALS[animal], number=number % 900 + 100)


def comparable(name: str) -> str:
    """The form in which names are compared. An alias is the same in every language."""
    animal, _, number = name.rpartition(" ")
    if re.fullmatch("[1-9][0-9]{2}", number) and not animal.isascii():
        english = {translated(each, it): each for it in translations() for each in _ANIMALS}
        name = f"{english.get(animal, animal)} {number}"
    return name.casefold()


def encode(trial: Trial, tally: Tally) -> str:
    name = tally.name.encode()
    places = {_place(trial, outcome): n for outcome, n in tally.counts.items() if n}
    numbers, expected = [], None
    for place in sorted(places):
        if place != expected:  # no count is 0, so a 0 can say "go to this place"
            numbers += [0, 2 * abs(place) - (place < 0)]
        numbers.append(places[place])
        expected = place + 1
    body = (
        _fingerprint(trial.title, _labels(trial))
        + bytes.fromhex(tally.id)
        + bytes([len(name)])
        + name
    )
    letters = _letters(_sealed(body + b"".join(map(_varint, numbers))))
    return "-".join([f"TW{VERSION}", *re.findall(".{1,5}", letters)])


def find(trial: Trial, text: str) -> Iterator[Tally | CodeError]:
    """Each code in the text, or what is wrong with it."""
    if len(text) > MAX_PASTED:
        raise CodeError(
            tr("That is too much text: the limit is {limit:,} characters.", limit=MAX_PASTED)
        )
    text = _tidied(text)
    starts = list(_START.finditer(text))
    if len(starts) > MAX_CODES:
        raise CodeError(
            tr("That is too many codes: the limit is {limit:,} at a time.", limit=MAX_CODES)
        )
    done = 0
    for start, stop in zip(starts, [*(later.end(1) for later in starts[1:]), len(text)]):
        if start.start() < done:  # the short last group of the code before
            continue
        yield from _headless(text, done, start.start())
        body, done = _unsealed(text, start.end(), stop)
        try:
            yield _decoded(trial, start[1], body)
        except CodeError as error:
            yield _blamed(text, start.start(), reason(error))
    yield from _headless(text, done, len(text))


def has_code(text: str) -> bool:
    return bool(re.search(r"TW\d+-[0-9A-Z]{5}-", _tidied(text), re.I))


def decode(trial: Trial, text: str) -> Tally:
    """The one code in a text."""
    found = list(find(trial, text))
    if len(found) != 1:
        raise CodeError(tr("Paste one result code. It starts with TW{version}.", version=VERSION))
    if isinstance(found[0], CodeError):
        raise found[0]
    return found[0]


def _tidied(text: str) -> str:
    """Chats turn hyphens into dashes or escape them, and slip in marks that cannot be seen."""
    kinds = {c: unicodedata.category(c) for c in set(text) if not c.isascii()}
    swaps = {"Pd": "-", "Zs": " ", "Cf": None}
    table = {ord(c): swaps[kind] for c, kind in kinds.items() if kind in swaps}
    return text.translate(table | {ord("−"): "-", ord("\\"): None})


def _headless(text: str, start: int, stop: int) -> Iterator[CodeError]:
    for found, _ in zip(_HEADLESS.finditer(text, start, stop), range(MAX_CODES)):
        if re.search(r"\d", found[0]):
            yield _blamed(
                text, found.start(), tr("This code has lost its beginning. Copy it again.")
            )


def _blamed(text: str, at: int, fault: str) -> CodeError:
    """It shows what stands before the code too, which in a chat is who sent it."""
    before = text[max(0, at - 40) : at].rpartition("\n")[2]
    words = " ".join((before + text[at : at + 21].partition("\n")[0]).split())
    return CodeError(
        tr(
            "Line {line}, “{words}…”: {fault}",
            line=text.count("\n", 0, at) + 1,
            words=words,
            fault=fault,
        )
    )


def _unsealed(text: str, at: int, stop: int) -> tuple[bytes | None, int]:
    """A code's content and its end. Words may follow it, so only the checksum shows the end."""
    letters, began = "", at
    while (group := _GROUP.match(text, at, stop)) and len(letters) < 5 * MAX_GROUPS:
        letters, at = letters + group[1].upper().translate(_READ), group.end()
        is_last = not group[0].endswith("-") or len(group[1]) < 5 or at == stop
        if is_last and (body := _opened(letters)):
            return body, at
        if is_last and len(letters) > 400 and "\n" not in group[0]:  # prose, not a wrapped line
            break
    unbroken = re.compile(r"(?:(?!TW.-)[-\w])*", re.I).match(text, began, stop)
    return None, unbroken.end() if unbroken else began


def _opened(letters: str) -> bytes | None:
    try:
        sealed = base64.b32decode(letters + "=" * (-len(letters) % 8))
    except ValueError:
        return None
    is_whole = len(sealed) >= 12 and _sealed(sealed[:-4]) == sealed
    return sealed[:-4] if is_whole and _letters(sealed).translate(_READ) == letters else None


def _decoded(trial: Trial, version: str, body: bytes | None) -> Tally:
    if body is None:
        is_newer = version.isdigit() and int(version) > VERSION
        raise CodeError(
            tr("This code is from a newer Tabletop Widgets. Upgrade to read it.")
            if is_newer
            else tr("This code is damaged or cut short. Copy it again.")
        )
    end = 8 + body[7]
    name = " ".join(filter(str.isprintable, body[8:end].decode(errors="replace").split()))
    tally = Tally(body[3:7].hex(), name, Counter())
    foreign = CodeError(tr("This is {name}'s code for another experiment.", name=tally.known_as))
    is_former = body[:3] != _fingerprint(trial.title, _labels(trial))
    labels = trial.former if is_former else _labels(trial)
    if labels is None or body[:3] != _fingerprint(trial.title, labels):
        raise foreign
    numbers, place = _numbers(body[end:]), 0
    for number in numbers:
        if not number:
            half, is_negative = divmod(next(numbers, 0), 2)
            place = -half - 1 if is_negative else half
            continue
        outcome = labels[place] if 0 <= place < len(labels) else place
        outcome = trial.renamed(outcome) if is_former else outcome
        if not trial.is_outcome(outcome):
            raise foreign
        tally.counts[outcome] += number
        place += 1
    if tally.trials > MAX_TRIALS:
        raise CodeError(
            tr("This code has more trials than the limit of {limit:,}.", limit=MAX_TRIALS)
        )
    return tally


def _labels(trial: Trial) -> list[str]:
    return [] if trial.is_numeric else sorted(trial.outcomes)


def _place(trial: Trial, outcome: int | str) -> int:
    return _labels(trial).index(outcome) if isinstance(outcome, str) else outcome


def _fingerprint(title: str, labels: Sequence[str]) -> bytes:
    words = "\n".join([title, *labels])
    return hashlib.sha256(words.encode(errors="replace")).digest()[:3]


def _sealed(body: bytes) -> bytes:
    return body + zlib.crc32(body).to_bytes(4, "big")


def _letters(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").translate(_WRITE)


def _varint(number: int) -> bytes:
    """Seven bits a byte, the lowest first; the top bit says that more follow."""
    return bytes([number]) if number < 128 else bytes([128 | number & 127]) + _varint(number >> 7)


def _numbers(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield number
            number = shift = 0
