from tabletop_widgets.engine import THROW
from tabletop_widgets.games.families.rounds.scene import last_thrower, show_round, show_totals
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, group, path
from tabletop_widgets.scene.art.dice import DIE, die, show_dice
from tabletop_widgets.scene.art.pieces import caption, ground, short_name
from tabletop_widgets.scene.palette import GOLD, RED

from . import art
from .rules import DeadDie

GOOD_SCORE = 40  # for one turn; it makes a candle full height


def draw(scene: Scene) -> None:
    game = scene.game
    scene.height, scene.backdrop = art.HEIGHT, art.graveyard(game.dice, game.deadly)
    show_round(scene, 330, 26)
    show_totals(scene, 456, art.candle, GOOD_SCORE * game.rounds)
    if last := scene.latest("dice"):
        _show_throw(scene, last["dice"])
    else:
        show_dice(scene, [None] * game.dice, WIDTH / 2, art.SLAB_Y, scale=_scale(game))
    scene.prompt = tr("throw {n:die/dice}", n=scene.view.play)


def _show_throw(scene: Scene, throw: tuple[int, ...]) -> None:
    """The living stay on the slab. The dead land there too, and then float to their graves."""
    game, fresh = scene.game, bool(scene.now("dice"))
    living = [face for face in throw if face not in game.deadly]
    show_dice(scene, living, WIDTH / 2, art.SLAB_Y, scale=_scale(game))
    for index, face in enumerate(_dead(scene, game.dice - len(living)), len(living)):
        landing = [_beside(game, index, len(living))] if fresh and index < len(throw) else []
        scene.add(
            f"die{index}",
            art.ghost(face),
            art.grave_x(game.dice - 1 - index, game.dice),
            art.GRAVE_Y + 6,
            size=(DIE + 14, DIE + 30),
            scale=0.8 * art.grave_scale(game.dice),
            label=tr("a dead die"),
            why=tr("That die is dead until the next turn."),
            mark="faint",
            via=landing,
            effect="tumble" if landing else "",
        )
        if not living and THROW in scene.moves:
            scene.offer(THROW, f"die{index}", label=scene.go)
    if not living:
        seat, totals = last_thrower(scene), scene.view.totals
        words = tr("All dead! {name} has {n}", name=short_name(scene, seat), n=totals[seat])
        caption(scene, "news", words, WIDTH / 2, art.SLAB_Y, size=24)
        scene.dwell = 2
    elif len(living) < len(throw):
        caption(scene, "news", tr("No points"), 560, art.SLAB_Y - 46, RED, 20)
        scene.dwell = 1.4
    else:
        caption(scene, "news", f"+{sum(throw)}", 560, art.SLAB_Y - 46, GOLD, 26)


def _dead(scene: Scene, count: int) -> list[int | None]:
    """What the dead dice showed, the latest first; None where that is too long ago."""
    faces: list[int | None] = []
    for step in scene.past:
        if len(faces) >= count:
            break
        faces += (face for face in step[0].fields["dice"] if face in scene.game.deadly)
    return [*faces, *[None] * count][:count]


def _scale(game: DeadDie) -> float:
    return min(1.1, 6.4 / game.dice)


def _beside(game: DeadDie, index: int, living: int) -> Point:
    x = WIDTH / 2 + (index - (living - 1) / 2) * (DIE + 14) * _scale(game)
    return min(x, WIDTH - DIE), art.SLAB_Y


def picture(game: DeadDie) -> Art:
    return group(
        ground(art.NIGHT),
        group(art.moon(), x=128, y=26, scale=0.5),
        group(art.bat(), x=122, y=26, scale=0.5),
        path("M0 84Q80 62 160 84V120H0Z", art.HILL),
        group(art.tombstone(), x=44, y=78, scale=0.7),
        group(art.ghost(5), x=48, y=80, scale=0.5, angle=-8),
        group(die(6), x=102, y=94, scale=0.46, angle=-10),
        group(die(3), x=136, y=92, scale=0.46, angle=12),
    )
