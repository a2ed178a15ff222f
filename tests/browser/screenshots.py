"""Pictures of tables in real JupyterLab, at the start, in mid-game and at the end.

    python -m tests.browser.screenshots goose "yams:players=12" "goose:players=4,seed=3" --phone

Each goes to `screenshots/`, as one strip.
"""

import argparse
import io
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from .lab import ROOT, running_lab

SETUP = """
import random
def table_at(share, game, players=None, seed=1, **options):
    whole = tw.play(game, players, seed=seed, **options).match
    rng, stops = random.Random(seed), [len(whole.steps)]
    while not whole.result:
        whole.play(rng.choice(whole.moves()))
        stops.append(len(whole.steps))
    whole._rewind(stops[round(share * (len(stops) - 1))])
    table = tw.play(whole, speed="instant")
    table.timed = False
    return table
"""


def strip(lab, game, arguments, shares):
    shots = []
    for share in shares:
        player = lab.run(f"table = table_at({share}, {game!r}, {arguments})\ntable").wait()
        for _ in range(2 if 0 < share < 1 else 0):
            player.act()
        player.wait().page.mouse.move(0, 0)
        shots.append(
            Image.open(io.BytesIO(player.root.screenshot(style=".tw-earlier{display:none}")))
        )
    sheet = Image.new(
        "RGB", (sum(s.width + 8 for s in shots), max(s.height for s in shots)), "grey"
    )
    for index, shot in enumerate(shots):
        sheet.paste(shot, (sum(s.width + 8 for s in shots[:index]), 0))
    return sheet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tables", nargs="+", help="a game's id, then :keywords for tw.play; or lobby"
    )
    parser.add_argument("--at", type=float, nargs="+", default=[0, 0.5, 1], help="shares of a game")
    parser.add_argument("--phone", action="store_true", help="360 pixels wide")
    parser.add_argument("--dark", action="store_true")
    args = parser.parse_args()
    (folder := ROOT / "screenshots").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        lab.page.add_style_tag(
            content=f".tw-root{{max-width:{360 if args.phone else 820}px!important}}"
        )
        if args.dark:
            lab.command("apputils:change-theme", theme="JupyterLab Dark")
            lab.page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
            lab.page.wait_for_selector("#jupyterlab-splash", state="detached")
        lab.python(SETUP)
        for table in args.tables:
            shutil.rmtree(Path(home, "tabletop"), ignore_errors=True)
            name = re.sub(r"\W+", "_", table) + "_phone" * args.phone + "_dark" * args.dark
            game, _, arguments = table.partition(":")
            if game == "lobby":
                lab.page.add_style_tag(content=".tw-tiles{max-height:none!important}")
                lab.page.set_viewport_size({"width": 1180, "height": 4200})
                lab.run("table = tw.lobby()\ntable").root.screenshot(path=folder / f"{name}.png")
                lab.page.set_viewport_size({"width": 1180, "height": 1200})
            else:
                strip(lab, game, arguments, args.at).save(folder / f"{name}.png")
            print(folder / f"{name}.png")


if __name__ == "__main__":
    main()
