"""Every game by what users call: python -m tools.benchmarks.games [GAME or CALL...] [--write]

Each cell is the processor time of one call, on one core, in a new process with a cold cache.
The whole takes about ten minutes. `--write` puts the cells that were measured in docs/speed.md.
"""

import multiprocessing
import os
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from time import process_time

from threadpoolctl import threadpool_limits

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import choose
from tabletop_widgets.server.classes import plan_of
from tabletop_widgets.teaching.lessons.lesson import lessons
from tests.browser.lab import ROOT

PAGE = ROOT / "docs" / "speed.md"
LIBRARIES = "scipy.sparse.linalg", "pandas", "tqdm.auto", "tabletop_widgets.widgets.table"
GAMES = 200
REVIEWED, LOADED = 300, 3000  # steps, at most
WORST = 5


def seconds(call, *arguments, **keywords):
    began = process_time()
    call(*arguments, **keywords)
    return process_time() - began


def played(game, steps):
    """A match of random play, to its end or for so many steps."""
    match = tw.Match(game, 1, players=[""] * game.players, paced=True)
    while not match.result and len(match.history) < steps:
        match.push("throw" if match.turn < 0 else choose("random", match.seat(match.turn)))
    return match


def at_a_choice(game):
    """The position with a choice that is nearest to step 30, or None if there is none."""
    match = played(game, REVIEWED)
    pasts = map(match.after, sorted(range(len(match.history) + 1), key=lambda n: abs(n - 30)))
    return next((past for past in pasts if past.turn >= 0 and len(past.moves()) > 1), None)


def simulate(game, games=GAMES):
    return seconds(tw.simulate, game, games, seed=1)


def odds(game):
    return seconds(tw.odds, game)


def hint(game):
    return (match := at_a_choice(game)) and seconds(tw.hint, match)


def strong(game):
    return (match := at_a_choice(game)) and seconds(choose, "strong", match.seat(match.turn))


def review(game):
    match = tw.Match(game, 1, players=["Ann", *[tw.bot("random")] * (game.players - 1)])
    while not match.result and len(match.history) < REVIEWED:
        match.play("throw" if match.turn < 0 else choose("random", match.seat(0)))
    if not match.result:
        match.resign(0)
    return seconds(tw.review, match)


def table(game):
    return seconds(tw.play, game, seed=1)


def load(game):
    played(game, LOADED).save(path := Path(os.environ["TABLETOP_WIDGETS_HOME"], "long.json"))
    return seconds(tw.Match.load, path)


def timed_sample(game):
    began, found = process_time(), tw.odds(game)
    return process_time() - began, getattr(found, "games", 0)


def sampled(game):
    """A sampled `odds` over `simulate` of as many games."""
    spent, games = apart(timed_sample, game)
    return spent / apart(simulate, game, games) if games else None


COLUMNS = {call.__name__: call for call in (simulate, odds, hint, strong, review, table, load)}


def apart(call, *arguments):
    """Call a function in a fork of this process, with a home of its own."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TABLETOP_WIDGETS_HOME=home, CPU_LIMIT="1", TQDM_DISABLE="1")
        with multiprocessing.get_context("fork").Pool(1) as pool:
            return pool.apply(call, arguments)


def seatings(id):
    """A game with its usual number of players, and with the most."""
    usual = tw.game(id)
    most = max(usual.player_counts or [usual.players])
    return [usual, tw.game(id, most)] if most > usual.players else [usual]


def measure(name, ids):
    """Each game's figures for a call or a ratio. They are printed as they come, then the worst."""
    figures = {id: [] for id in ids}
    for id in ids:
        for game in seatings(id):
            figures[id].append(apart(COLUMNS[name], game) if name in COLUMNS else sampled(game))
        print(name, id, cell(figures[id]), flush=True)
    each = ((n, id, game.players) for id in ids for n, game in zip(figures[id], seatings(id)) if n)
    worst = [
        f"{id} for {players}, {n:.2f}" for n, id, players in sorted(each, reverse=True)[:WORST]
    ]
    print(f"The worst of {name}:", "; ".join(worst), flush=True)
    return figures


def cell(figures):
    return " / ".join("–" if n is None else f"{n:.2f}" if n < 10 else f"{n:.0f}" for n in figures)


def write(name, figures):
    """Put one column's figures in the page's table, which has a row for each game."""
    before, rows, after = re.split(r"(?ms)(^\| game \| players .*?\n)\n", PAGE.read_text())
    old = {cells[0]: cells[2:] for cells in (row[2:-2].split(" | ") for row in rows.splitlines())}
    lines = [["game", "players", *COLUMNS], ["---"] * (2 + len(COLUMNS))]
    for id, game in tw.GAMES.items():
        cells = dict.fromkeys(COLUMNS, "") | dict(zip(COLUMNS, old.get(game.title, ())))
        cells |= {name: cell(figures[id])} if id in figures else {}
        players = " / ".join(str(each.players) for each in seatings(id))
        lines.append([game.title, players, *cells.values()])
    PAGE.write_text(before + "".join(f"| {' | '.join(row)} |\n" for row in lines) + "\n" + after)


def open_lessons(is_written):
    times = [apart(seconds, plan_of, lesson.number) for lesson in lessons()]
    line = f"Opening each lesson, in order: {', '.join(f'{n:.1f}' for n in times)} s."
    print(line)
    if is_written:
        PAGE.write_text(re.sub("Opening each lesson, in order.*", line, PAGE.read_text()))


def warm_up():
    """Import now, so that no cell pays for an import."""
    threadpool_limits(1)
    for library in LIBRARIES:
        import_module(library)
    for name in "simulate", "odds", "hint", "review", "play":
        getattr(tw, name)


def main(words):
    names = [*COLUMNS, "sampled", "lessons"]
    if unknown := set(words) - {*names, *tw.GAMES, "--write"}:
        sys.exit(f"{min(unknown)} is neither a game nor one of {', '.join(names)}.")
    warm_up()
    ids = [id for id in tw.GAMES if id in words] or list(tw.GAMES)
    for name in [word for word in words if word in names] or names:
        if name == "lessons":
            open_lessons("--write" in words)
        elif (figures := measure(name, ids)) and name in COLUMNS and "--write" in words:
            write(name, figures)


if __name__ == "__main__":
    main(sys.argv[1:])
