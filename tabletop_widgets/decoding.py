"""A file's bytes as text, for class files and PDN alike."""

from typing import NamedTuple

from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.errors import SaveError, quoted, reason
from tabletop_widgets.i18n import tr

UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
GUESSED = [f"cp{number}" for number in range(1250, 1258)]  # those of Windows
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
    """A file's text."""

    text: str
    guess: str = ""  # the code page, if it had to be guessed

    @property
    def warning(self) -> str:
        """The words that name the guessed code page to the user."""
        return tr(
            "This file is not Unicode, so it was read as {page} ({script}). If its names look "
            "wrong, give another encoding, such as cp1250 or cp1253.",
            page=self.guess,
            script=CODE_PAGES[self.guess],
        )


def decode(raw: bytes, encoding: str | None = None) -> Decoded:
    """Read bytes in this encoding, or in the likeliest of Unicode and Windows' code pages."""
    if encoding is not None:
        return Decoded(_text(raw, encoding))
    guess = _likeliest(raw)
    return Decoded(_text(raw, guess), guess if guess in CODE_PAGES else "")


def _likeliest(raw: bytes) -> str:
    import chardet

    found = chardet.detect(
        raw, max_bytes=len(raw) + 1, include_encodings=[*UNICODE, *GUESSED], compat_names=False
    )
    if found["encoding"] is None:
        raise EncodingError(
            tr("This file is not text, or its encoding cannot be guessed and must be named.")
        )
    return found["encoding"]


def _text(raw: bytes, encoding: str) -> str:
    try:
        return raw.decode(encoding).lstrip("\ufeff")
    except UnicodeError as error:
        raise EncodingError(
            tr("This file is not in {encoding}: {error}.", encoding=encoding, error=reason(error))
        ) from None
    except (LookupError, TypeError, ValueError):
        raise SetupError(f'encoding={quoted(encoding)} is unknown. Try "cp1250".') from None
