from typing import Any

from tabletop_widgets.engine import without
from tabletop_widgets.games.families.rounds.scene import lane_y, last_thrower, show_round
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.scene import WIDTH, Art, Scene, group, rect
from tabletop_widgets.scene.art.dice import describe_keep, die, show_cup, show_dice
from tabletop_widgets.scene.art.pieces import caption, ground, name_tag, short_name
from tabletop_widgets.scene.palette import GOLD, RED, SKY, WATER

from . import art
from .rules import NAMES, NEEDED, READY, SAIL, ShipCaptainCrew, set_aside

SHIP = (350, 200)
TRAY = (444, art.PIER_Y - 2)
PEOPLE = ((art.captain, -134, -63), (art.crew, 4, -43))  # and where they stand on the ship


def draw(scene: Scene) -> None:
    game = scene.game
    scene.height = height = art.SEA_Y + 12 + max(112, 32 * game.players)
    farthest = 6 * (game.dice - READY) * game.rounds
    scene.backdrop = art.harbour(height, farthest)
    show_round(scene, 84, 26)
    _show_fleet(scene, farthest)
    if last := scene.latest("had"):
        had = last["had"]
        found, _ = set_aside(had, last["dice"])
        others = [*last["kept"], *without(last["dice"], NEEDED[had:found])]
        _show_ship(scene, found, had if scene.now("had") else found)
        _show_others(scene, others, len(last["kept"]) if scene.now("had") else len(others))
        _show_news(scene, found, sum(others))
    else:
        _show_ship(scene, 0, 0)
        _show_others(scene, [None] * game.dice, 0)
    _ask(scene)


def _show_ship(scene: Scene, found: int, had: int) -> None:
    """The ship, her people and their dice. All but the first `had` have just been found."""
    seat, (x, y) = last_thrower(scene), SHIP
    effects = ["pop" if index >= had else "" for index in range(READY)]
    if not found:
        scene.add("ship", art.ship(None), x, y, label=tr("no ship yet"))
        return
    scene.add("ship", art.ship(seat), x, y, label=tr("the ship"), effect=effects[0])
    for index, (figure, dx, dy) in enumerate(PEOPLE, 1):
        aboard, name = index < found, NAMES[index]
        look = figure() if aboard else group(figure(), opacity=0.16)
        label = tr("the {role}" if aboard else "no {role} yet", role=name)
        scene.add(
            f"people{index}", look, x + dx, y + dy, label=label, effect=effects[index] * aboard
        )
    for index in range(found):
        scene.add(
            f"aside{seat}-{index}",
            die(NEEDED[index]),
            art.SLOTS[index],
            art.PIER_Y,
            size=(64, 64),
            scale=0.94,
            label=tr("a {face}, set aside as the {role}", face=NEEDED[index], role=NAMES[index]),
            why=tr("The {role} is set aside, and cannot be thrown again.", role=NAMES[index]),
            origin=TRAY if index >= had else None,
        )


def _show_others(scene: Scene, faces: list[int | None], still: int) -> None:
    found, cup = scene.view.play
    scale = min(1.05, 5 / len(faces))
    if found == READY:
        show_cup(scene, cup, *TRAY, scale)
    else:
        show_dice(scene, faces, *TRAY, still=still, scale=scale)


def _show_news(scene: Scene, found: int, miles: int) -> None:
    play, x, y = scene.view.play, TRAY[0], art.PIER_Y + 48
    if play != scene.game.opening:
        if found == READY:
            words = tr("{miles:mile} · {n:throw} left", miles=sum(play.cup.dice), n=play.cup.throws)
        else:
            words = tr("Needs a {face} · {n:throw} left", face=NEEDED[found], n=play.cup.throws)
        caption(scene, "news", words, x, y)
        return
    name, scene.dwell = short_name(scene, last_thrower(scene)), 2.2
    if found == READY:
        caption(scene, "news", tr("{name} sails {n:mile}", name=name, n=miles), x, y, GOLD)
    else:
        caption(scene, "news", tr("{name} has no {role}", name=name, role=NAMES[found]), x, y, RED)


def _show_fleet(scene: Scene, farthest: int) -> None:
    players = scene.game.players
    for seat in reversed(range(players)):  # so that no sail hides a number
        miles = scene.view.totals[seat]
        scene.notes[seat] = note = counted(miles, "mile")
        x, y = art.sea_x(miles, farthest), lane_y(seat, players, art.SEA_Y + 10, scene.height - 8)
        label = tr("{name}: {note}", name=scene.names[seat], note=note)
        scene.add(
            f"boat{seat}", art.boat(seat), x, y, scale=1.15 if players < 3 else 0.9, label=label
        )
        tag, half = name_tag(scene, seat, f"· {miles}" if miles else "")
        scene.add(f"name{seat}", tag, x + (half + 34) * (1 if x < WIDTH / 2 else -1), y + 2)


def _ask(scene: Scene) -> None:
    found, cup = scene.view.play
    if SAIL in scene.moves:
        scene.prompt = tr("sail now, or pick dice to keep and throw the rest")
        scene.offer(SAIL, label=tr("Sail {n:mile}", n=sum(cup.dice)))
    elif found < READY:
        scene.prompt = tr("throw a {n} to find your {role}", n=NEEDED[found], role=NAMES[found])


def describe(scene: Scene, move: Any) -> str | None:
    return describe_keep(scene.view.play.cup, move)


def picture(game: ShipCaptainCrew) -> Art:
    people = (group(figure(), x=x, y=y) for figure, x, y in PEOPLE)
    return group(
        ground(SKY),
        rect(0, 72, 160, 48, WATER),
        group(art.ship(0), people, x=74, y=78, scale=0.38),
        (group(die(face), x=48 + 32 * i, y=102, scale=0.44) for i, face in enumerate(NEEDED)),
    )
