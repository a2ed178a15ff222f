"""Pictures of tables in real JupyterLab. They go to `screenshots/`.

A strip for each table, at the start, in mid-game and at the end:

    python -m tools.screenshots goose "yams:players=12" "goose:players=4,seed=3" --phone

Or labelled contact sheets in mid-game, of every game or of some. They are light and dark, and as
on a phone, upright and sideways:

    python -m tools.screenshots --contact
    python -m tools.screenshots ludo halma --contact phone
"""

import argparse
import io
import re
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import tabletop_widgets as tw
from tests.browser.lab import ROOT, running_lab

FOLDER = ROOT / "screenshots"
# The width and height that a table has in JupyterLab at 1280 by 800, and on small phones.
ROOMS = {"light": (820, 660), "dark": (820, 660), "phone": (352, 632), "sideways": (659, 367)}
# A sheet's columns and rows.
LOOKS = {"light": (3, 3), "phone": (6, 2), "sideways": (3, 4), "dark": (3, 3)}
GAP, LABEL = 8, 28

SETUP = """
import random
def table_at(share, game, players=None, seed=1, **options):
    whole = tw.play(game, players, seed=seed, **options).match
    rng, stops = random.Random(seed), [len(whole.steps)]
    while not whole.result:
        whole.play(rng.choice(whole.moves()))
        stops.append(len(whole.steps))
    whole.rewind(stops[round(share * (len(stops) - 1))])
    table = tw.play(whole, speed="instant", language=language)
    table.timed = False
    return table
"""


def set_room(lab, look):
    width, room = ROOMS[look]
    lab.page.set_viewport_size({"width": 1180, "height": 500 if look == "sideways" else 1200})
    lab.page.add_style_tag(
        content=f".tw-root{{max-width:{width}px!important;--tw-room:{room}px!important}}"
    )


def set_theme(lab, theme):
    lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    lab.page.wait_for_selector(f"body[data-jp-theme-name$={theme}]", state="attached")
    lab.page.wait_for_selector("#jupyterlab-splash", state="detached")


def shot(lab, table, share, presses=2):
    """A table, this share of the way through a random game, and a few presses further."""
    game, _, arguments = table.partition(":")
    shutil.rmtree(lab.home / "tabletop", ignore_errors=True)
    player = lab.run(f"table = table_at({share}, {game!r}, {arguments})\ntable").wait()
    presses = presses if 0 < share < 1 else 0
    for _ in range(presses):
        player.act()
    if presses and player.wait().over:
        return shot(lab, table, share, presses - 1)
    player.wait().page.mouse.move(0, 0)
    return Image.open(io.BytesIO(player.root.screenshot(style=".tw-earlier{display:none}")))


def tiled(pictures, columns):
    width = max(picture.width for picture in pictures) + GAP
    height = max(picture.height for picture in pictures) + GAP
    sheet = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), "grey")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def labelled(picture, words):
    card = Image.new("RGB", (picture.width, picture.height + LABEL), "black")
    ImageDraw.Draw(card).text((6, 3), words, "white", ImageFont.load_default(18))
    card.paste(picture, (0, LABEL))
    return card


def save(picture, name):
    picture.save(FOLDER / f"{name}.png")
    print(FOLDER / f"{name}.png", flush=True)


def lobby(lab):
    lab.page.add_style_tag(content=".tw-browser{max-height:none!important}")
    lab.page.set_viewport_size({"width": 1180, "height": 4200})
    picture = lab.run("table = tw.lobby()\ntable").root.screenshot()
    lab.page.set_viewport_size({"width": 1180, "height": 1200})
    return Image.open(io.BytesIO(picture))


def strips(lab, tables, shares, phone, dark):
    set_room(lab, "phone" if phone else "light")
    if dark:
        set_theme(lab, "Dark")
    for table in tables:
        shots = [lobby(lab)] if table == "lobby" else [shot(lab, table, s) for s in shares]
        name = re.sub(r"\W+", "_", table) + "_phone" * phone + "_dark" * dark
        save(tiled(shots, len(shots)), name)


def contact_sheets(lab, tables, looks):
    for look in sorted(looks, key=list(LOOKS).index):  # dark last, so the theme changes once
        set_room(lab, look)
        if look == "dark":
            set_theme(lab, "Dark")
        columns, rows = LOOKS[look]
        for number, first in enumerate(range(0, len(tables), columns * rows), 1):
            some = tables[first : first + columns * rows]
            cards = [labelled(shot(lab, table, 0.5), table) for table in some]
            save(tiled(cards, columns), f"contact_{look}_{number:02}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "tables", nargs="*", help="a game's id, then :keywords for tw.play; or lobby"
    )
    parser.add_argument("--at", type=float, nargs="+", default=[0, 0.5, 1], help="shares of a game")
    parser.add_argument("--phone", action="store_true", help="360 pixels wide")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--contact", nargs="*", choices=LOOKS, help="sheets in these looks, or all")
    parser.add_argument("--language", default="en")
    args = parser.parse_args()
    if args.contact is None and not args.tables:
        parser.error("name a table, or ask for --contact")
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        lab.python(f"{SETUP}\nlanguage = {args.language!r}")
        if args.contact is None:
            strips(lab, args.tables, args.at, args.phone, args.dark)
        else:
            contact_sheets(lab, args.tables or list(tw.GAMES), args.contact or LOOKS)


if __name__ == "__main__":
    main()
