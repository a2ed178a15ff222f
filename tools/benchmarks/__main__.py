"""The benchmarks, each beside its peer in the same run: python -m tools.benchmarks [NAME...]

They need the extras `test` and `bench`, an otherwise idle machine, and about 25 minutes.
The exit status is 1 if any misses its target.
"""

import compileall
import os
import sys
import tempfile
from importlib import import_module

from tests.browser.lab import ROOT

from .timing import rate_row, report

NAMES = (
    "table",
    "slow_line",
    "clicks",
    "records",
    "reviews",
    "blunders",
    "odds",
    "cores",
    "tournament",
    "scaling",
    "textbook",
    "sampler",
    "rules",
    "steps",
    "poker",
    "notebooks",
    "rooms",
    "classes",
    "crowd",
    "site",
    "draughts",
)


def rows(names):
    for name in names:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TABLETOP_WIDGETS_HOME"] = home
            for row in import_module(f"tools.benchmarks.{name}").rows():
                yield rate_row(*row) if len(row) == 5 else row


if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    compileall.compile_dir(ROOT / "tabletop_widgets", quiet=1)  # as installing it would
    sys.exit(not report(rows(sys.argv[1:] or NAMES)))
