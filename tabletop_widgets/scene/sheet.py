"""The table of a score-sheet game: the dice, and a sheet that previews each open row."""

from collections.abc import Callable
from typing import Any

from ..engine import counted
from .dice import die, show_cup, show_dice
from .palette import GOLD, INK, PAPER
from .pieces import nameplate, pill
from .stage import WIDTH, Cell, Scene
from .svg import Art, circle, group


def show_turn(scene: Scene, y: float, art: Callable[[Any], Art] = die) -> None:
    """The dice in a row at height `y`, with the player above and the throws left below."""
    game, (_, seat, cup) = scene.game, scene.view
    if scene.result:
        show_dice(scene, list(game.faces)[-1:] * game.dice, WIDTH / 2, y, scale=1.4, art=art)
        return
    keys = show_cup(scene, cup, WIDTH / 2, y, min(1.4, 7.5 / game.dice), art)
    scene.add(
        "player", nameplate(seat, scene.names[seat], active=True, width=220), WIDTH / 2, y - 92
    )
    left = counted(cup.throws, "throw") + " left"
    dots = (
        circle(
            24 * n - 12 * (game.throws - 1), 30, 8, GOLD if n < cup.throws else INK, stroke=PAPER
        )
        for n in range(game.throws)
    )
    scene.add("throws", group(pill(left, size=19), dots), WIDTH / 2, y + 78, label=left)
    if keys and not cup.loose:
        scene.prompt = "pick dice to keep, or fill a row" if cup.throws else "fill a row"
        scene.refusal = "" if cup.throws else "You have no throw left. Fill a row of the sheet."


def show_sheet(scene: Scene) -> None:
    game, (sheets, seat, _) = scene.game, scene.view
    rows: list[list[Any]] = [
        [row.name, *["" if points is None else points or "–" for points in line]]
        for row, line in zip(game.rows, zip(*sheets))
    ]
    for index, name in enumerate(game.names):
        if name in scene.moves:
            rows[index][seat + 1] = _preview(scene, index)
    sums = list(map(game.total, sheets))
    totals = [-1]
    if game.bonus:
        place = max((index for index, row in enumerate(game.rows) if row.upper), default=-1) + 1
        progress = [
            f"+{game.bonus}" if game.bonus_of(s) else f"{game.upper(s)}/{game.bonus_at}"
            for s in sheets
        ]
        rows.insert(place, [f"Bonus {game.bonus}", *progress])
        totals.append(place)
    rows.append(["Total", *sums])
    scene.sheet(["", *scene.names], rows, column=None if scene.result else seat + 1, totals=totals)
    scene.notes = {player: counted(total, "point") for player, total in enumerate(sums)}


def _preview(scene: Scene, index: int) -> Cell:
    game, (sheets, seat, cup) = scene.game, scene.view
    row, points = game.rows[index], game.points(index, cup.dice, sheets[seat])
    scene.offer(game.names[index], f"row{index}")
    label = f"Score {points} in {row.name}" if points else f"Strike out {row.name}"
    return Cell(f"+{points}" if points else "0", f"row{index}", f"{label}. {row.help}".strip())
