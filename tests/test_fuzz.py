"""Each parser that we wrote gives a value or a `TabletopError`, whatever it is given.

Input is noise, or a good sample with some pieces changed, since noise alone seldom gets far.
"""

import io
import json
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine import saves
from tabletop_widgets.engine.match import replay
from tabletop_widgets.games.strategy.draughts import pdn
from tabletop_widgets.teaching.pools import codes
from tabletop_widgets.teaching.pools.pooling import Pooled
from tabletop_widgets.teaching.pools.uploads import Upload, pasted
from tests.helpers import random_match
from tests.widgets.page import Page

FIXTURES = Path(__file__).parent / "fixtures"
SUMS = tw.experiment("Dice", tw.Dice(2), sum).block.trial
WORDS = tw.experiment("Words", {"a": 1, "b": 1}).block.trial
AWKWARD = ["9" * 5000, "²", "٣", "½", "\0", "\ud800", "\n", '"', "[" * 2000, "1e999", "-", ",", ";"]
PIECES = st.sampled_from(AWKWARD) | st.text(max_size=3) | st.text("0123456789./%-x: ", max_size=4)
thoroughly = settings(max_examples=200)


@st.composite
def damaged(draw, *samples):
    text = draw(st.sampled_from(samples) | PIECES)
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.integers(0, len(text)))
        text = text[:place] + draw(PIECES) + text[place + draw(st.integers(0, 4)) :]
    return text


def raw(text):
    return text.encode(errors="surrogatepass")


@pytest.mark.parametrize("id", tw.GAMES)
@settings(max_examples=12)
@given(data=st.data())
def test_moves_and_throws(id, data):
    *_, match = random_match(tw.game(id), 1, limit=data.draw(st.integers(0, 8)))
    match.manual = True
    samples = [str(move) for move in match.moves()[:20]] + match.steps[-2:] + ["throw"]
    with suppress(tw.TabletopError):
        match.play(data.draw(damaged(*samples)))


SAVES = [(FIXTURES / f"saves/{id}.v1.json").read_text("utf-8") for id in ("goose", "draughts")]


@thoroughly
@given(damaged(*SAVES))
def test_saves(text):
    with suppress(ValueError, AttributeError, RecursionError):  # seal it, to get past the checksum
        data = json.loads(text)
        data.pop("checksum", None)
        text = json.dumps(data | {"checksum": saves._checksum(data)})
    with suppress(tw.TabletopError):
        replay(saves.decode(raw(text)))


@thoroughly
@given(damaged("W:W31-50:B1-20", "B:WK28,45:B23,K5."))
def test_fen(text):
    with suppress(tw.TabletopError):
        tw.Match(tw.game("draughts", fen=text))


@thoroughly
@given(damaged('[White "Ann"]\n[GameType "20"]\n1. 32-28 {ok} 19-23 (1... 17-21) 2. 28x19 $1 1-0'))
def test_pdn(text):
    with suppress(tw.TabletopError):
        pdn.loads(raw(text), print)


@thoroughly
@given(damaged("1/6", "16,7 %", "3 1/2", "1,296.5", "one in six", "two thirds"), st.booleans())
def test_answers(text, whole):
    with suppress(tw.TabletopError):
        tw.question("Well?", 36 if whole else 1 / 6).block.problem.mark(text)


@thoroughly
@given(damaged("7 11, 3+4", "a, b"))
def test_real_dice(text):
    for trial in SUMS, WORDS:
        with suppress(tw.TabletopError):
            assert set(trial.typed(text)) <= set(trial.exact)


CODE = json.loads((FIXTURES / "classroom/code.v1.json").read_text())["code"]


@thoroughly
@given(damaged(f"Ana: {CODE}\n{CODE} ok"), st.binary(min_size=5, max_size=30))
def test_result_codes(text, body):
    for trial in SUMS, WORDS:
        sealed = codes._letters(
            codes._sealed(codes._fingerprint(trial.title, codes._labels(trial)) + body)
        )
        with suppress(tw.TabletopError):
            pool, _ = Pooled().adding(pasted(trial, f"{text} TW1-{sealed}")[0])
            assert set(pool.counts) <= set(trial.exact)


@thoroughly
@given(
    damaged(
        "7B\nname;2;3;Total\nAna;1;2,0;3\nBo;1 200;0;1200\nTotal;1201;2;1203",
        "Sum,Ann,Bo\n2,1,3\n3,4,5\n4,1,1",
        "Name,Result\nAnn,3\nAnn,4",
        'sep=,\nname,experiment,outcome,count\n"Ana",Dice,7,3',
    ).map(raw)
    | st.binary(max_size=30)
)
def test_class_files(content):
    for shape in None, "rows", "columns", "throws":
        Upload(SUMS, "7B.csv", content, shape=shape)
    with suppress(tw.TabletopError), warnings.catch_warnings(action="ignore"):
        tw.read_results(io.BytesIO(content))


with zipfile.ZipFile(FIXTURES / "classroom/class.v1.xlsx") as archive:
    PARTS = {name: archive.read(name).decode() for name in archive.namelist()}


@given(st.data(), st.sampled_from([name for name in PARTS if "theme" not in name]))
def test_workbooks(data, part):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in (PARTS | {part: data.draw(damaged(PARTS[part]))}).items():
            archive.writestr(name, raw(text))
    Upload(SUMS, "7B.xlsx", file.getvalue())


RECORDS = json.loads((FIXTURES / "classroom/records.v1.json").read_text())


@given(damaged(*RECORDS.values()))
def test_stored_work(record):
    experiment = tw.experiment("The sum of two dice", tw.Dice(2), sum)
    for widget in experiment, tw.pool(experiment), tw.question("The chance of a 7?", 1 / 6):
        notice = Page(widget).send("keep", record=record).get("notice", "Your earlier work")
        assert notice.startswith("Your earlier work")
