from tabletop_widgets.engine import THROW
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, circle, group, rect
from tabletop_widgets.scene.art.dice import cube, die, show_dice, show_thrower
from tabletop_widgets.scene.art.pieces import ground, name_tag
from tabletop_widgets.scene.art.scenery import pine
from tabletop_widgets.scene.palette import GOLD, GRASS, INK, SKY

from .art import PINES, buck, forest, height_for, shield, stone
from .rules import Bucks, State

CREST = (WIDTH / 2, 88)


def draw(scene: Scene) -> None:
    game: Bucks = scene.game
    view: State = scene.view
    scene.height = height_for(game.players)
    scene.backdrop = forest(game.players, game.target, game.triple, game.dice)
    _show_trump(scene, view.trump)
    for seat, points in enumerate(view.points):
        scene.notes[seat] = note = tr("{n} of {total}", n=points, total=game.target)
        x, y = _standing(game, seat, points)
        tag, half = name_tag(scene, seat)
        scene.add(f"name{seat}", tag, x + (half + 34) * (1 if x < 400 else -1), y - 26)
        stopped = any(void["who"] == seat for void in scene.now("void"))
        scene.add(
            f"buck{seat}",
            buck(seat),
            x,
            y,
            scale=0.92,
            via=_leaps(scene, seat),
            label=tr("{name}: {note}", name=scene.names[seat], note=note),
            effect="shake" if stopped else "",
        )
    if view.trump:
        _show_throw(scene, view.trump)
        left = game.target - view.points[view.seat]
        scene.prompt = tr("throw {trump}s for exactly {n:more point}", trump=view.trump, n=left)
        scene.landing = lambda after: stone(view.seat, after.points[view.seat], game.target)


def _standing(game: Bucks, seat: int, points: int) -> Point:
    x, y = stone(seat, points, game.target)
    return x, y - 12


def _leaps(scene: Scene, seat: int) -> list[Point]:
    """Up in the air and down again, for each point."""
    route = []
    for start, end in (step["leap"] for step in scene.now("leap") if step["who"] == seat):
        for points in range(start, end):
            (x0, y), (x1, _) = (_standing(scene.game, seat, n) for n in (points, points + 1))
            route += [((x0 + x1) / 2, y - 16), (x1, y)]
    return route


def _show_trump(scene: Scene, trump: int) -> None:
    x, y = CREST
    scene.add("shield", shield(), x, y)
    scene.add(
        "trump",
        _trump_die(trump) if trump else die(None),
        x,
        y - 3,
        size=(64, 64),
        label=tr("the trump is {face}" if trump else "the die that sets the trump", face=trump),
        why=tr("The trump stays the same for the whole game.") if trump else None,
        effect="tumble" if scene.now("trump") else "",
    )
    if not trump:
        scene.prompt = tr("throw one die to set the trump")
        if THROW in scene.moves:
            scene.offer(THROW, "trump", label=scene.go)


def _trump_die(face: int) -> Art:
    """A trump has a gold rim, and three points like a crown's."""
    jewels = group(circle(x, -38, 5, GOLD, stroke=INK) for x in (-16, 0, 16))
    return jewels + group(cube(Art(), GOLD), scale=1.12) + group(die(face), scale=0.88)


def _show_throw(scene: Scene, trump: int) -> None:
    last = scene.latest("dice")
    faces = last["dice"] if last else [None] * scene.game.dice

    def art(face: int) -> Art:
        return _trump_die(face) if face == trump else die(face)

    show_dice(scene, faces, WIDTH / 2, scene.height - 52, scale=1.08, art=art)
    show_thrower(scene, WIDTH / 2 - 40 * len(faces) - 20, scene.height - 52)


def picture(game: Bucks) -> Art:
    return group(
        ground(SKY),
        rect(0, 76, 160, 44, GRASS),
        (group(pine(PINES[x % 2]), x=x, y=80, scale=0.8) for x in (12, 45, 112, 147)),
        group(buck(2), x=62, y=108, scale=1.5, angle=-8),
        group(_trump_die(5), x=130, y=96, scale=0.5, angle=12),
    )
