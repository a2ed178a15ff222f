"""All the benchmarks, each beside its peer in the same run: python -m tests.benchmarks [NAME...]

They need the extras `test` and `bench`, and an otherwise idle machine. `strength` takes about an
hour, and the rest about 10 minutes.
"""

import compileall
import os
import sys
import tempfile
from importlib import import_module

from tests.browser.lab import ROOT

from .timing import rate_row

NAMES = ("table", "clicks", "odds", "rules", "poker", "notebooks", "strength")

if __name__ == "__main__":
    os.environ["TQDM_DISABLE"] = "1"
    compileall.compile_dir(ROOT / "tabletop_widgets", quiet=1)  # as installing it would
    print("| work | measured | target | met |\n|---|---|---|---|")
    for name in sys.argv[1:] or NAMES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TABLETOP_WIDGETS_HOME"] = home
            if name == "strength":  # which has tables of its own
                print()
                import_module("tests.benchmarks.strength.__main__").main([])
                continue
            for row in import_module(f"tests.benchmarks.{name}").rows():
                work, measured, target, met = rate_row(*row) if len(row) == 5 else row
                print(
                    f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} |", flush=True
                )
