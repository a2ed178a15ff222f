"""Still pictures, for where no page runs: a whole table, a gallery and a tally."""

from collections.abc import Sequence

from tabletop_widgets.engine import Game

from .drawing import picture_of
from .palette import BLUE, CREAM, GREY, INK, PAPER
from .scene import WIDTH, Scene
from .schema import PressableCell, Sheet
from .svg import NOTHING, Art, document, group, rect, tag, text

ROW = 26
MAX_TILES, MAX_BARS = 8, 24


def of_table(scene: Scene, caption: str = "") -> str:
    """The board, and under it any sheet."""
    size = {"width": WIDTH, "height": scene.height}
    board = tag("svg", scene.art(), **size)  # which clips what waits beyond the edge
    sheet, height = _sheet(scene.table) if scene.table else (NOTHING, 0)
    art = board + group(sheet, y=scene.height)
    return _captioned(art, scene.height + height, scene.game.title, caption)


def _sheet(sheet: Sheet) -> tuple[Art, float]:
    rows: list[Sequence[str | PressableCell]] = [sheet["head"], *sheet["rows"]]
    bold = [-1, *sheet["bold"]]
    width = (WIDTH - 180) / max(1, len(sheet["head"]) - 1)
    art = rect(0, 0, WIDTH, ROW * len(rows), PAPER)
    for number, row in enumerate(rows):
        y, is_bold = ROW * (number + 0.5), number - 1 in bold
        art += rect(0, ROW * number, WIDTH, ROW, CREAM) if is_bold else NOTHING
        for column, cell in enumerate(row):
            words, ink = (cell["text"], BLUE) if isinstance(cell, dict) else (cell, INK)
            x, room = (180 + width * (column - 0.5), width - 4) if column else (10, 166)
            anchor = "middle" if column else "start"
            art += text(words, x, y, 15, ink, anchor=anchor, bold=is_bold, fit=room)
    return art, ROW * len(rows)


def of_gallery(games: Sequence[Game], caption: str) -> str:
    tiles = [
        group(
            tag("svg", picture_of(game), width=152, height=114, viewBox="0 0 160 120"),
            text(game.title, 76, 128, 15, bold=True, fit=150),
            x=4 + 160 * (number % 4),
            y=4 + 146 * (number // 4),
        )
        for number, game in enumerate(games[:MAX_TILES])
    ]
    height = 146 * -(-len(tiles) // 4) + 4
    return _captioned(rect(0, 0, WIDTH, height, PAPER) + group(tiles), height, caption, caption)


def of_tally(title: str, columns: Sequence[str], counts: Sequence[int], caption: str) -> str:
    width, most, every = 600 / len(columns), max(counts) or 1, -(-len(columns) // MAX_BARS)
    art = rect(0, 0, WIDTH, 230, PAPER) + text(title, WIDTH / 2, 24, 21, bold=True, fit=600)
    for number, (name, count) in enumerate(zip(columns, counts, strict=True)):
        x, height = 20 + width * (number + 0.5), 110 * count / most
        art += rect(x - 0.4 * width, 180, 0.8 * width, 3, GREY)
        art += rect(x - 0.4 * width, 180 - height, 0.8 * width, height, BLUE)
        if number % every == 0:
            room = every * width - 2
            art += text(count, x, 168 - height, 14, fit=room)
            art += text(name, x, 204, 15, fit=room, lines=2)
    return _captioned(art, 230, title, caption)


def _captioned(art: Art, height: float, label: str, caption: str) -> str:
    if caption:
        art += rect(0, height, WIDTH, 36, INK)
        art += text(caption, WIDTH / 2, height + 18, 18, PAPER, fit=WIDTH - 16)
    return document(art, WIDTH, height + 36 * bool(caption), label)
