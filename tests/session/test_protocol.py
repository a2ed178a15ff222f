"""Messages are declared once, and both ends are held to the declaration."""

from dataclasses import dataclass

import pytest

from tabletop_widgets.session.lobby.schema import Start
from tabletop_widgets.session.schema import Request
from tabletop_widgets.session.validation import BadMessage, validated
from tools import protocol


@dataclass(frozen=True)
class Press(Request):
    seat: int
    time: float | None = None
    who: int | str = ""
    keys: list[str] | None = None
    buffers: list[bytes] | None = None


def test_a_message_that_fits_is_read():
    message = {"type": "press", "seat": 1, "time": 2, "who": 3, "buffers": [memoryview(b"a")]}
    assert validated(message, Press) == Press(1, 2, 3, None, [b"a"])


@pytest.mark.parametrize(
    "fields",
    [
        *({"seat": seat} for seat in (True, "1", 1.0, None, [1])),
        *({"time": time} for time in (float("nan"), float("inf"), "1", True)),
        *({"who": who} for who in (True, None, 1.5, {})),
        *({"keys": keys} for keys in ("ab", {"a": 1}, [1])),
        *({"buffers": [buffer]} for buffer in (10**12, "text", [1])),
    ],
    ids=str,
)
def test_nothing_is_coerced(fields):
    with pytest.raises(BadMessage):
        validated({"seat": 1} | fields, Press)


@pytest.mark.parametrize("message", [{}, None, "seat", ["seat"], 1])
def test_what_is_no_such_message_is_refused(message):
    with pytest.raises(BadMessage):
        validated(message, Press)


def test_a_list_is_refused_past_its_limit():
    assert len(validated({"seats": [{}] * 100}, Start).seats) == 100
    with pytest.raises(BadMessage):
        validated({"seats": [{}] * 101}, Start)


def test_a_request_has_its_type_and_its_optional_fields_in_typescript():
    lines = protocol.Script(__name__).interface(Press).splitlines()
    assert [line.strip() for line in lines[1:-1]] == [
        'type: "press";',
        "seat: number;",
        "time?: number | null;",
        "who?: number | string;",
        "keys?: Array<string> | null;",
    ]


def test_the_generated_typescript_is_fresh():
    found = {path: path.read_text(encoding="utf-8") for path in protocol.TARGET.glob("*.ts")}
    assert found == protocol.scripts(), "Run `python -m tools.protocol`."
