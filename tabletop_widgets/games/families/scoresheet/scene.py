"""The table of a score-sheet game: the dice, the player's rows as cards, and everyone's sheet."""

from collections.abc import Callable, Mapping
from typing import Any

from tabletop_widgets.i18n import Message, counted, joined, tr
from tabletop_widgets.scene import NOTHING, WIDTH, Art, Cell, Scene, box, cached, group, text
from tabletop_widgets.scene.art.dice import describe_keep, die, show_cup, small_dice, throws_left
from tabletop_widgets.scene.art.pieces import badge, caption, crown, has_won, nameplate
from tabletop_widgets.scene.palette import INK, PAPER

from . import art as row_cards
from .rules import FILLED

TRAY = 176  # the height below the cards, where the dice lie
HEAD_Y = 35


def tray_top(game: Any) -> float:
    return _spread(game).bottom


def _spread(game: Any) -> row_cards.Spread:
    return row_cards.spread(tuple(row.upper for row in game.rows))


def card_faces(game: Any, needs: Mapping[str, Any], art: Callable[[Any], Art] = die) -> Art:
    """For a backdrop. `needs` has, by a row's name, dice that would fit it or a few words."""
    cards = _spread(game).cards
    return group(
        row_cards.face(cards[index], row.name, needs.get(row.name, row.help), art)
        for index, row in enumerate(game.rows)
    )


def show_turn(scene: Scene, y: float, art: Callable[[Any], Art] = die) -> None:
    """The player's cards, and the dice in a row at height `y`; at the end, the winner's."""
    game, (_, seat, cup) = scene.game, scene.view
    if scene.result:
        seat = next(iter(scene.result.winners), 0)
        _show_podium(scene, y + 14)
    else:
        show_cup(scene, cup, WIDTH / 2, y, min(1.3, 6.5 / game.dice), art)
        label = tr("{count:throw} left", count=cup.throws)
        scene.add("throws", throws_left(cup.throws, game.throws), WIDTH / 2, y + 66, label=label)
    scene.add("player", nameplate(seat, scene.names[seat], active=True, width=190), 115, HEAD_Y)
    _show_news(scene, art)
    _show_cards(scene, seat)
    if not cup.loose:
        scene.prompt = tr("pick dice to keep, or fill a row") if cup.throws else tr("fill a row")
        scene.refusal = "" if cup.throws else tr("You have no throw left. Fill a row of the sheet.")


def _show_news(scene: Scene, art: Callable[[Any], Art]) -> None:
    """The row that was just filled, and the dice that filled it; or else the round."""
    if not (scored := scene.now("row")):
        sheet = scene.view.sheets[scene.view.seat]
        number = len(sheet) - sheet.count(None) + 1
        words = tr("Round {round} of {rounds}", round=number, rounds=len(sheet))
        caption(scene, "round", words, 528, HEAD_Y)
        return
    seat, throw = scored[0]["who"], scene.latest("kept")
    words = joined([scored[0]["row"], scored[0]["points"]], ": ")
    faces = tuple(sorted((*throw["kept"], *throw["dice"])))
    news = group(
        box(400, 38, INK, rx=19),
        group(badge(seat, 13), x=-180),
        group(small_dice(faces, min(27, 135 / len(faces)), art), x=-86),
        text(words, 94, 0, 18, PAPER, bold=True, fit=176),
    )
    label = joined([scene.names[seat], words], ", ")
    scene.add("news", news, 420, HEAD_Y, label=label, effect="pop")
    scene.dwell = 1.6


def _show_cards(scene: Scene, seat: int) -> None:
    game, sheet = scene.game, scene.view.sheets[seat]
    cards, bonus_y, _ = _spread(game)
    throw_first = tr("Throw first.") if scene.moves else None
    for index, (row, points) in enumerate(zip(game.rows, sheet)):
        card, key, why = cards[index], f"card{index}", None
        if points is not None:
            art, why = row_cards.filled(card, points), FILLED
            label = joined([row.name, points], ": ")
        elif scene.view.cup.loose or scene.result:
            art, label, why = NOTHING, tr("{row}, open", row=row.name), throw_first
        else:
            points = game.points(index, scene.view.cup.dice, sheet)
            art, label = row_cards.on_offer(card, points), _label(row.name, row.help, points)
        size = card.width, card.height
        scene.add(key, art, card.x, card.y, size=size, label=label, why=why, mark="faint")
        if game.names[index] in scene.moves:
            scene.offer(game.names[index], key, label=row.name)
    if game.bonus:
        bar = row_cards.bonus_bar(game.upper(sheet), game.bonus_at, game.bonus)
        scene.add("bonus", bar, WIDTH / 2, bonus_y)


def _show_podium(scene: Scene, y: float) -> None:
    totals = list(map(scene.game.total, scene.view.sheets))
    best = sorted(range(len(totals)), key=lambda s: (not has_won(scene, s), -totals[s]))[:3]
    for place, seat in enumerate(best):
        won, note = has_won(scene, seat), counted(totals[seat], "point")
        plate = nameplate(seat, scene.names[seat], note, won, 150)
        plate += group(crown(), y=-38, scale=1.3) if won else NOTHING
        x = WIDTH / 2 + 156 * (place - (len(best) - 1) / 2)
        scene.add(f"place{place}", plate, x, y, label=joined([scene.names[seat], note], ": "))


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
        rows.insert(place, [tr("Bonus {bonus}", bonus=game.bonus), *progress])
        totals.append(place)
    rows.append([tr("Total"), *sums])
    scene.sheet(["", *scene.names], rows, column=None if scene.result else seat + 1, totals=totals)
    scene.notes = {player: counted(total, "point") for player, total in enumerate(sums)}


def _preview(scene: Scene, index: int) -> Cell:
    game, (sheets, seat, cup) = scene.game, scene.view
    row, points = game.rows[index], game.points(index, cup.dice, sheets[seat])
    scene.offer(game.names[index], f"row{index}", label=row.name)
    return Cell(f"+{points}" if points else "0", f"row{index}", _label(row.name, row.help, points))


@cached
def _label(row: str, help: str, points: int) -> Message:
    """It includes the figure that is shown, for someone who speaks what they see."""
    deed = _deed(row, points) if points else tr("Strike out {row} for 0", row=row)
    return joined([deed, help], ". ")


def _deed(row: str, points: int) -> str:
    fields = {"points": points, "row": row}
    return tr("Score {points} in {row}" if points else "Strike out {row}", **fields)


def describe(scene: Scene, move: Any) -> str | None:
    """Names the filling of a row, or a choice of dice to keep."""
    game, view = scene.game, scene.view
    if move not in game.names:
        return describe_keep(view.cup, move)
    index = game.names.index(move)
    return _deed(game.rows[index].name, game.points(index, view.cup.dice, view.sheets[view.seat]))
