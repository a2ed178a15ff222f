"""The table of a game with no drawing code: its dice, the fields of its state, and its moves."""

from collections.abc import Sequence
from typing import Any

from tabletop_widgets.engine import THROW
from tabletop_widgets.engine.visibility import fields_of
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene.art.dice import show_dice
from tabletop_widgets.scene.art.pieces import felt
from tabletop_widgets.scene.fit import width_of
from tabletop_widgets.scene.palette import GOLD, INK, PAPER
from tabletop_widgets.scene.scene import WIDTH, Scene
from tabletop_widgets.scene.svg import box, group, text

MAX_FIELDS = 16
MAX_TILES = 120


def draw(scene: Scene) -> None:
    y = 20.0
    if (throw := scene.latest("dice")) or THROW in scene.moves:
        faces = throw["dice"][:20] if throw else [None]
        show_dice(scene, faces, WIDTH / 2, y + 46, scale=min(1, 8 / max(len(faces), 1)))
        y += 96
    for name, value in list(_fields(scene.view).items())[:MAX_FIELDS]:
        y = _row(scene, name, value, y)
    scene.height = y + 20
    scene.backdrop = felt(scene.height)
    _offer_numbers(scene)


def _fields(view: Any) -> dict[str, Any]:
    if named := fields_of(view):
        return named
    if isinstance(view, tuple) and len(view) <= 6:
        return {tr("state[{index}]", index=index): value for index, value in enumerate(view)}
    return {tr("state"): view}


def _row(scene: Scene, name: str, value: Any, y: float) -> float:
    """A field as a row of tiles, or as a square where it looks like a board."""
    values = list(value)[:MAX_TILES] if isinstance(value, tuple) else [value]
    if name in ("seat", "player", "turn") and type(value) is int and 0 <= value < len(scene.names):
        values = [scene.names[value]]
    words = [_words(item) for item in values] or [""]
    width = min(440, max(44, 20 + round(max(width_of(word, 22) for word in words))))
    side = round(len(words) ** 0.5)
    across = min(side if side > 2 and side * side == len(words) else 99, 450 // (width + 6))
    title = name.replace("_", " ") if "_" in name else name  # `replace` would flatten a message
    art = text(title, size=19, fill=GOLD, anchor="end", bold=True, fit=130)
    label = tr("{name}: {note}", name=name, note=joined(words, ", "))
    scene.add(f"name {name}", art, 156, y + 25, label=label)
    for index, word in enumerate(words):
        row, column = divmod(index, across)
        tile = group(box(width, 42, PAPER, rx=8), text(word, size=22, fill=INK, fit=width - 10))
        scene.add(
            f"{name} {index}", tile, 172 + width / 2 + column * (width + 6), y + 25 + 48 * row
        )
    return y + 4 + 48 * -(-len(words) // across)


def _words(value: Any) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_words, value))[:200]
    return "" if value is None else "".join(filter(str.isprintable, str(value)[:200]))


def _offer_numbers(scene: Scene) -> None:
    """A long run of numbers gets a picker rather than a wall of buttons."""
    moves: Sequence[Any] = scene.moves
    if len(moves) > 12 and all(type(move) is int for move in moves):
        run = range(min(moves), max(moves) + 1)
        if len(run) == len(moves):
            scene.number(tr("Play {}"), "", run)
