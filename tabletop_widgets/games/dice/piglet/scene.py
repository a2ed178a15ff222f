from itertools import groupby
from math import ceil

from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, box, cached, circle, group, star, text
from tabletop_widgets.scene.art.dice import die, show_throw, show_thrower
from tabletop_widgets.scene.art.pieces import ground, nameplate, pencil, pill, verdict
from tabletop_widgets.scene.palette import CREAM, GOLD, GRASS, INK, PAPER

from .art import BACK_TO_FRONT, barn, icon, part, sketch, whole_pig
from .rules import SPOKEN, Part, Piglet, State

STRIP = 112  # the height of the row of parts, above the sheets
YARD = 116  # and of the grass below them, where the dice fall
# For up to so many players: the sheets in a row, and the height of a row.
GRIDS = {1: (1, 270), 2: (2, 270), 4: (2, 200), 6: (3, 190), 9: (3, 160), 12: (4, 160)}
NAMES = {"body": tr("body"), "head": tr("head"), "tail": tr("tail")}
NAMES |= {"ear": tr("ear"), "leg": tr("leg")}
WHOLE = tr("a whole pig!")


def draw(scene: Scene) -> None:
    game: Piglet = scene.game
    view: State = scene.view
    columns, height = next(grid for most, grid in GRIDS.items() if game.players <= most)
    width = min(400, (WIDTH - 20) / columns)
    scene.height = STRIP + height * ceil(game.players / columns) + YARD
    scene.backdrop = barn(scene.height)
    wanted = None if scene.result else game.parts[view.drawn[view.seat]]
    scene.add("parts", _strip(tuple(game.parts), wanted), WIDTH / 2, 58)
    for seat in range(game.players):
        row, column = divmod(seat, columns)
        beside = min(columns, game.players - row * columns)
        place = WIDTH / 2 + width * (column - (beside - 1) / 2), STRIP + height * (row + 0.5)
        _show_sheet(scene, seat, place, width - 10, height - 10)
    _show_throw(scene, scene.height - 48)
    if wanted:
        scene.prompt = tr("throw {need} to draw {part}", need=wanted.need, part=SPOKEN[wanted.name])


def _show_throw(scene: Scene, y: float) -> None:
    """The dice, between their thrower and a tick or a cross."""
    reach = 41 * scene.game.dice + 22
    show_throw(scene, scene.game.dice, WIDTH / 2, y, scale=1.1)
    show_thrower(scene, WIDTH / 2 - reach, y)
    if last := scene.latest("dice"):
        label = tr("earned {part}" if "part" in last else "needed {need}", **last)
        scene.add("verdict", verdict("part" in last), WIDTH / 2 + reach, y, label=label)


def _show_sheet(scene: Scene, seat: int, place: Point, width: float, height: float) -> None:
    """One player's paper, with the pig so far and what it needs next."""
    parts, drawn, (x, y) = scene.game.parts, scene.view.drawn[seat], place
    active = seat == scene.view.seat
    name, total = scene.names[seat], len(parts)
    need = tr("needs {part}", part=SPOKEN[parts[drawn].name]) if drawn < total else WHOLE
    scene.notes[seat] = tr("{n} of {total}", n=drawn, total=total)
    paper = _paper(seat, name, need, active, width, height)
    label = tr("{name}: {n} of {total:part}, {need}", name=name, n=drawn, total=total, need=need)
    scene.add(f"sheet{seat}", paper, x, y, label=label)
    scale = min((width - 12) / 204, (height - 62) / 130)
    pieces = [(p.name, parts[:index].count(p)) for index, p in enumerate(parts)]
    fresh = drawn - 1 if active and scene.now("part") else None

    def depth(index: int) -> tuple[bool, int]:
        return index <= drawn, BACK_TO_FRONT.index(parts[index].name)

    for index in sorted(range(len(parts)), key=depth):
        art = part(pieces[index]) if index < drawn else sketch(pieces[index], index == drawn)
        effect = "pop" if index == fresh else ""
        scene.add(f"pig{seat}-{index}", art, x - 5 * scale, y + 7, scale=scale, effect=effect)
    if active:
        tool = star(26, GOLD, stroke=INK, stroke_width=2) if scene.result else pencil()
        corner = x + width / 2 - 40 * min(1, scale), y + height / 2 - 38
        scene.add("pencil", tool, *corner, scale=min(1, scale))


@cached
def _paper(seat: int, name: str, need: str, active: bool, width: float, height: float) -> Art:
    return group(
        group(box(width, height, INK, rx=6, opacity=0.3), x=3, y=4),
        box(width, height, PAPER, rx=6, stroke=GOLD if active else None, stroke_width=6),
        group(nameplate(seat, name, active=active, width=min(190, width - 8)), y=19 - height / 2),
        text(need, 0, height / 2 - 14, 19 if width > 180 else 16, fit=width - 8),
    )


@cached
def _strip(parts: tuple[Part, ...], wanted: Part | None) -> Art:
    """The parts in their order, each with the throw that earns it."""
    kinds = [(kind, len(list(same))) for kind, same in groupby(parts)]
    return group(
        group(_card(kind, count, kind == wanted), x=122 * (n - (len(kinds) - 1) / 2))
        for n, (kind, count) in enumerate(kinds)
    )


def _card(kind: Part, count: int, wanted: bool) -> Art:
    if kind.name == "leg":
        throw = group(die(kind.number), scale=0.6)
    else:
        throw = circle(0, 0, 20, INK) + text(kind.number, size=24, fill=PAPER, bold=True)
    several = tr("{n:leg}" if kind.name == "leg" else "{n:ear}", n=count)
    words = several if count > 1 else NAMES[kind.name]
    return group(
        box(114, 88, GOLD if wanted else CREAM, rx=12, stroke=INK, stroke_width=4 if wanted else 1),
        group(icon(kind.name), x=-24, y=-11),
        group(throw, x=29, y=-11),
        group(pill(words), y=27) if wanted else text(words, 0, 27, 19, fit=106),
    )


def picture(game: Piglet) -> Art:
    return group(
        ground(GRASS),
        group(box(132, 92, PAPER, rx=4), group(whole_pig(), x=-4, scale=0.6), x=76, y=56, angle=-5),
        group(pencil(), x=124, y=96, scale=0.9),
        group(die(4), x=22, y=102, scale=0.4, angle=-12),
        group(die(5), x=50, y=105, scale=0.4, angle=10),
    )
