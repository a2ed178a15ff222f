"""The lobby, its Records and `tw.records`, with 10,000 finished games."""

import os
import tempfile
from itertools import cycle, islice
from random import Random

import tabletop_widgets as tw
from tabletop_widgets.widgets.table import autosaves

from .timing import in_new_process

COUNT = 10_000
GAMES = "goose", "yams", "zanzibar", "crazy_eights", "seven"
NAMES = "Ann", "Bo", "Cy", "Di", "Ed"
IMPORTS = "import pandas, tabletop_widgets as tw, tabletop_widgets.widgets.lobby"
ASKING = f"{IMPORTS}\nfrom tests.widgets.page import Page\npage = Page(tw.lobby())"
ASK = f"assert page.send('records')['records']['count'] == {COUNT}"


def finished(game, seed):
    rng = Random(seed)
    match = tw.Match(game, seed, players=rng.sample(NAMES, 3))
    while not match.result:
        match.play(rng.choice(match.moves()))
    return match


def fill(count):
    """Keep 50 real games again and again, under new ids."""
    matches = [finished(game, seed) for seed in range(10) for game in GAMES]
    for number, match in enumerate(islice(cycle(matches), count)):
        match.id = str(number)
        autosaves().records.add(match)


def rows():
    fill(COUNT)
    with tempfile.TemporaryDirectory() as empty:
        homes = os.environ["TABLETOP_WIDGETS_HOME"], empty
        setups = [
            f"import os; os.environ['TABLETOP_WIDGETS_HOME'] = {h!r}\n{IMPORTS}" for h in homes
        ]
        pairs = [[in_new_process("tw.lobby()", setup)[0] for setup in setups] for _ in range(3)]
    full, none = map(min, zip(*pairs))
    yield "the lobby", f"{full / none:.2f}× its time with none", "1.2×", full <= 1.2 * none
    for work, code, setup, target in [
        ("Records, with no index yet", ASK, ASKING, 5),
        ("Records", ASK, ASKING, 1),
        ("tw.records()", "tw.records()", IMPORTS, 1),
    ]:
        seconds = in_new_process(code, setup)[0]
        yield work, f"{seconds:.2f} s", f"{target} s", seconds <= target
