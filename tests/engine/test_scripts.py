"""Running a user's file."""

import pickle
import sys

import cloudpickle
import pytest

from tabletop_widgets.engine.scripts import ScriptError, run_script

SOURCE = """from __future__ import annotations
from dataclasses import dataclass

@dataclass(frozen=True)
class Word:
    text: str = "козир"

def word():
    return Word().text

if __name__ == "__main__":
    raise SystemExit
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_file_runs_as_an_import_would_and_leaves_no_module(tmp_path, encoding, newline):
    (path := tmp_path / "random.py").write_text(SOURCE, encoding, newline=newline)
    word = run_script(path)["word"]
    assert word.__module__ not in sys.modules
    assert pickle.loads(cloudpickle.dumps(word))() == "козир"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b"a = 1\r\nif a\r\n", "ann.py, line 2: SyntaxError: expected ':'"),
        (b"def f():\n    return b\nf()\n", "ann.py, line 2: NameError: name 'b' is not defined"),
        (b"import sys\nsys.exit(3)\n", "ann.py, line 2: SystemExit: 3"),
        ("\na = 'козир'".encode("cp1251"), "ann.py, line 2: SyntaxError: .*(utf|UTF)-8"),
        (None, "ann.py: There is no such file"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, source, words):
    if source:
        (tmp_path / "ann.py").write_bytes(source)
    with pytest.raises(ScriptError, match=words):
        run_script(tmp_path / "ann.py")
