"""A file's bytes as text, for class files and PDN alike."""

from typing import NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import SaveError, quoted

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
GUESSED = ["cp1252", "cp1251"]  # a short list of names cannot tell more code pages apart
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1251": "Cyrillic",
    "cp1250": "Central European",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "mac_roman": "Western European, from an old Mac",
}


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # the code page, if it had to be guessed

    @property
    def warning(self) -> str:
        return (
            f"This file is not Unicode, so it was read as {self.guess} ({CODE_PAGES[self.guess]})."
            " If its names look wrong, give another encoding, such as cp1250 or cp1253."
        )


def decode(raw: bytes, encoding: str | None = None) -> Decoded:
    from charset_normalizer import from_bytes

    if encoding is not None:
        return Decoded(_as_stated(raw, encoding).lstrip("\ufeff"))
    readings = from_bytes(raw, cp_isolation=UNICODE + GUESSED, threshold=1)
    # The library ranks by language, which one accented name can sway. Valid UTF-8 is no accident.
    unicode = (r for r in readings if "utf_8" in r.could_be_from_charset and b"\0" not in raw)
    if (best := next(unicode, readings.best())) is None:
        raise SaveError(
            "This file is not text, or its encoding cannot be guessed and must be named."
        )
    is_guess = not {*UNICODE} & {*best.could_be_from_charset}
    return Decoded(str(best).lstrip("\ufeff"), best.encoding * is_guess)


def _as_stated(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except UnicodeError as error:
        raise SaveError(f"This file is not in {encoding}: {error}.") from None
    except (LookupError, TypeError, ValueError):
        raise SetupError(f'encoding={quoted(encoding)} is unknown. Try "cp1250".') from None
