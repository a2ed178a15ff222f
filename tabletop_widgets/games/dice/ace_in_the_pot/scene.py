from tabletop_widgets.games.families.pot.rules import POT
from tabletop_widgets.games.families.pot.scene import MIDDLE, payments, ring, show_seats
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import NOTHING, Art, Point, Scene, group, text
from tabletop_widgets.scene.art.dice import die, show_throw, show_thrower
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.palette import PAPER

from .art import CLOTH, HEIGHT, chip, gingham, kitchen, plate, pot_back, pot_front, ticks
from .rules import AceInThePot, State

MOUTH = (MIDDLE[0] - 62, MIDDLE[1] - 42)
DICE_X = MIDDLE[0] + 92
# Where chips come to rest in the mouth of the pot; later ones land on top.
HEAP = ((-8, 8), (20, 7), (-34, 4), (42, 1), (4, -6), (-22, -9), (26, -12), (-4, -22))


def draw(scene: Scene) -> None:
    game: AceInThePot = scene.game
    view: State = scene.view
    scene.height, scene.backdrop = HEIGHT, kitchen(game.aces, game.players)
    show_seats(scene, view.chips, _count, plate())
    scene.add("mouth", pot_back(), *MOUTH)
    _show_chips(scene, POT)
    held = view.chips[POT]
    front = pot_front() + text(held, 0, 74, 34, PAPER, bold=True)
    scene.add("pot", front, *MOUTH, label=tr("the pot, with {n:chip}", n=held))
    for seat in range(game.players):
        _show_chips(scene, seat)
    last = scene.latest("dice")
    count = len(last["dice"]) if last else game.dice
    show_throw(scene, count, DICE_X, MIDDLE[1], scale=min(1.1, 1.7 / count))
    show_thrower(scene, DICE_X, MIDDLE[1] - 52)
    scene.prompt = tr("throw, and hope to keep a chip")
    if game.in_play(view.chips) == 1:
        scene.add("heading", pill(tr("Last chip!"), size=19), DICE_X, MIDDLE[1] - 88)
        label = tr("{safe} of {n:throw} without a 6", safe=view.safe, n=game.throws)
        scene.add("ticks", ticks(view.safe, game.throws), DICE_X, MIDDLE[1] + 62, label=label)
        scene.prompt = tr("throw one die; {n:throw} with no 6 to win", n=game.throws - view.safe)


def _count(held: int) -> Art:
    """A few stars count themselves."""
    return group(pill(str(held)), x=50) if held > 4 else NOTHING


def _spot(scene: Scene, place: int, number: int, held: int) -> Point:
    """Where one of the chips of a seat, or of the pot, lies."""
    if place == POT:
        across, down = HEAP[number % len(HEAP)]
        return MOUTH[0] + across, MOUTH[1] + down - 5 * min(4, number // len(HEAP))
    x, y = ring(scene.game.players, scene.anchor)[place]
    gap, shift = (30, 0) if held <= 4 else (66 / (held - 1), -18)
    return x + shift + gap * (number - (held - 1) / 2), y - 15


def _show_chips(scene: Scene, place: int) -> None:
    """Each chip is an item, so that those just paid can fly from their old owner."""
    held = scene.view.chips[place]
    payers = [payer for payer, payee, n in payments(scene) if payee == place for _ in range(n)]
    for number in range(max(0, held - 24), held):
        x, y = _spot(scene, place, number, held)
        origin, via = None, []
        if number >= held - len(payers):
            origin = _spot(scene, payers[number - held], 0, 1)
            via = [(x, y - 70) if place == POT else ((x + origin[0]) / 2, (y + origin[1]) / 2)]
        angle = number * 25 if place == POT else 0
        scene.add(f"star{place}-{number}", chip(), x, y, angle=angle, origin=origin, via=via)


def picture(game: AceInThePot) -> Art:
    heap = (group(chip(), x=x, y=y) for x, y in HEAP[:6])
    return group(
        ground(CLOTH),
        gingham(160, 120, 20),
        group(pot_back(), heap, pot_front(), x=66, y=44, scale=0.56),
        group(chip(), x=98, y=16, angle=20, scale=0.75),
        group(die(1), x=134, y=92, scale=0.5, angle=14),
    )
