import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.teaching.pools import codes
from tabletop_widgets.teaching.pools.codes import CodeError, Tally
from tabletop_widgets.teaching.pools.pooling import Pooled
from tabletop_widgets.teaching.pools.uploads import pasted

SUMS = tw.experiment("The sum of two dice", tw.Dice(2), sum).block.trial
WIDE = tw.experiment("Wide", dict.fromkeys(range(-300, 300), 1)).block.trial
ANA = Tally("0a0b0c0d", "Ana", Counter({2: 1, 6: 4, 7: 200, 12: 3}))
CODE = codes.encode(SUMS, ANA)
FIXTURES = Path(__file__).parents[1] / "fixtures" / "classroom"


def test_a_released_code_opens():
    stored = json.loads((FIXTURES / "code.v1.json").read_text(encoding="utf-8"))
    assert codes.decode(SUMS, stored["code"]) == ANA


@given(
    st.dictionaries(st.integers(-300, 299), st.integers(1, 10_000), max_size=200),
    st.text(st.characters(categories=["L"]), max_size=60),
)
def test_any_tally_comes_back(counts, name):
    tally = Tally("0a0b0c0d", name, Counter(counts))
    assert codes.decode(WIDE, f"mine is {codes.encode(WIDE, tally)} ok then") == tally


@pytest.mark.parametrize(
    "text",
    [
        f"[10:02] Ana: {CODE}.",
        f'12/25/2026 9:14:03,Ana,"{CODE}",',
        f"**{CODE}** hello there",
        CODE.lower(),
        CODE.replace("-", ""),
        CODE.replace("-", "\\-"),
        CODE.replace("-", "\u2013"),
        CODE.replace("-", "-\u200b"),
        CODE.replace("-", " ") + " done",
        CODE.replace("0", "O").replace("1", "l"),
        f"{CODE[:22]}\r\n> {CODE[22:]}",
        f"{CODE[:24]}\n{CODE[24:]}",
    ],
)
def test_a_code_is_found_as_it_comes_out_of_a_chat(text):
    assert codes.decode(SUMS, text) == ANA


def test_a_code_that_happens_to_hold_its_own_beginning():
    tallies = (ANA._replace(id=f"{number:08x}") for number in range(0, 10**9, 7919))
    tally = next(t for t in tallies if re.search(r"-.*TW\d+-", codes.encode(SUMS, t)))
    assert codes.decode(SUMS, codes.encode(SUMS, tally)) == tally


def test_any_one_slip_is_noticed():
    for place in range(4, len(CODE)):
        changed = CODE[:place] + ("3" if CODE[place] == "2" else "2") + CODE[place + 1 :]
        dropped = CODE[:place] + CODE[place + 1 :]
        for text in changed, dropped, CODE[:place]:
            assert all(isinstance(f, CodeError) or f == ANA for f in codes.find(SUMS, text))
        assert ANA not in codes.find(SUMS, changed)


def test_bad_codes_are_named_and_the_rest_are_kept():
    bo = Tally("00000001", "Bo", Counter({7: 5}))
    other = codes.encode(WIDE, bo._replace(name="Cy"))
    chat = [CODE, f"Di: {CODE[:-3]}", other, CODE[2:], codes.encode(SUMS, bo), CODE, "TW9-ABCDE-F"]
    tallies, faults = pasted(SUMS, "\n".join(chat))
    pool, (added, repeated) = Pooled().adding(tallies)
    assert (added, pool.students) == ("Added 2 students.", [ANA, bo])
    assert repeated == "Ana was given more than once, and counts once."
    reasons = (
        "Line 2, “Di: .*damaged",
        "Line 3.*Cy's code for another",
        "Line 4.*beginning",
        "newer",
    )
    for fault, reason in zip(faults, reasons, strict=True):
        assert re.search(reason, fault)


def test_a_code_is_short():
    rng = random.Random(1)
    assert len(codes.encode(SUMS, Tally("0a0b0c0d", "", SUMS.many(30, rng)))) < 60


def test_too_much_text_is_refused():
    with pytest.raises(tw.TabletopError, match="limit is 1,000,000"):
        pasted(SUMS, "x" * 1_000_001)
    with pytest.raises(tw.TabletopError, match="limit is 2,000"):
        pasted(SUMS, "TW1-AA " * 2001)
