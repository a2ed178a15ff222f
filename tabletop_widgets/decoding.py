"""A file's bytes as text, for class files and PDN alike."""

from typing import NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import SaveError, quoted, reason
from tabletop_widgets.i18n import tr

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
GUESSED = ["cp1252", "cp1251"]  # a short list of names cannot tell more code pages apart
CODE_PAGES = {
    "cp1252": tr("Western European"),
    "cp1251": tr("Cyrillic"),
    "cp1250": tr("Central European"),
    "cp1253": tr("Greek"),
    "cp1254": tr("Turkish"),
    "cp1257": tr("Baltic"),
    "cp1255": tr("Hebrew"),
    "cp1256": tr("Arabic"),
    "mac_roman": tr("Western European, from an old Mac"),
}


class EncodingError(SaveError):
    """Bytes that are not text in the encoding that was stated, or in any that can be guessed."""


class Decoded(NamedTuple):
    text: str
    guess: str = ""  # the code page, if it had to be guessed

    @property
    def warning(self) -> str:
        return tr(
            "This file is not Unicode, so it was read as {page} ({script}). If its names look "
            "wrong, give another encoding, such as cp1250 or cp1253.",
            page=self.guess,
            script=CODE_PAGES[self.guess],
        )


def decode(raw: bytes, encoding: str | None = None) -> Decoded:
    from charset_normalizer import from_bytes

    if encoding is not None:
        return Decoded(_as_stated(raw, encoding).lstrip("\ufeff"))
    readings = from_bytes(raw, cp_isolation=UNICODE + GUESSED, threshold=1)
    # The library ranks by language, which one accented name can sway. Valid UTF-8 is no accident.
    unicode = (r for r in readings if "utf_8" in r.could_be_from_charset and b"\0" not in raw)
    if (best := next(unicode, readings.best())) is None:
        raise EncodingError(
            tr("This file is not text, or its encoding cannot be guessed and must be named.")
        )
    is_guess = not {*UNICODE} & {*best.could_be_from_charset}
    return Decoded(str(best).lstrip("\ufeff"), best.encoding * is_guess)


def _as_stated(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding)
    except UnicodeError as error:
        raise EncodingError(
            tr("This file is not in {encoding}: {error}.", encoding=encoding, error=reason(error))
        ) from None
    except (LookupError, TypeError, ValueError):
        raise SetupError(f'encoding={quoted(encoding)} is unknown. Try "cp1250".') from None
