from collections.abc import Iterator
from itertools import pairwise

from tabletop_widgets.engine import Move
from tabletop_widgets.i18n import listed, tr
from tabletop_widgets.scene import Art, Point, Scene, box, cached, circle, group, path, star, stroke
from tabletop_widgets.scene.art.dice import die, show_throw, show_thrower
from tabletop_widgets.scene.art.pieces import badge, crown, ground, is_lit, token
from tabletop_widgets.scene.palette import CREAM, GOLD, GRASS, INK, PAPER, RED, seat_colour

from .art import HEIGHT, KEY_Y, POND, RED_GOOSE, board, goose, key_places, outline, place
from .rules import START, STUCK, WELL, Claimed, Goose, Meeting, ReverseGoose, State, WinningGoose

_HALO = circle(0, 0, 32, "none", stroke=INK, stroke_width=7)
_HALO += circle(0, 0, 32, "none", stroke=GOLD, stroke_width=4)
_FRAME = box(84, 68, "none", rx=11, stroke=INK, stroke_width=9)
_FRAME += box(84, 68, "none", rx=11, stroke=GOLD, stroke_width=5)


def draw(scene: Scene) -> None:
    game, view = scene.game, scene.view
    scene.height, scene.backdrop = HEIGHT, board(game.reds, game.goose_moves, game.squares)
    dice = getattr(scene.game.chance(view), "count", scene.game.dice)  # a variant may have its own
    show_throw(scene, dice, *POND, scale=min(0.92, 2 / dice))
    show_thrower(scene, POND[0], POND[1] - 50)
    for throw in scene.now("dice"):
        _explain(scene, throw["who"])
    if isinstance(view, Claimed):
        _claims(scene, view)
    for seat, square in enumerate(view.squares):
        scene.notes[seat] = note = _note(square, view.delays[seat])
        scene.add(
            f"goose{seat}",
            _piece(seat, is_lit(scene, seat)),
            *_standing(view, seat, game.squares),
            label=tr("{name}: {note}", name=scene.names[seat], note=note),
            via=_route(scene, seat),
        )
    if isinstance(view, Meeting):
        _pushes(scene, view)
    scene.landing = lambda after: place(after.squares[view.seat], game.squares)


def _explain(scene: Scene, seat: int) -> None:
    """Tint the squares that a goose has just walked, and frame in the key what it met."""
    walks = [leg["walk"] for leg in scene.now("walk") if leg["who"] == seat]
    squares = sorted({square for walk in walks for square in _walked(walk)})
    if squares:
        shape = "".join(outline(square, scene.game.squares) for square in squares)
        scene.add("walked", path(shape, seat_colour(seat), opacity=0.25))
    met = {RED_GOOSE if walk[-1] in scene.game.reds else walk[-1] for walk in walks}
    if scene.view.delays[seat] == STUCK:
        met.add(WELL)
    key = key_places(scene.game.reds, scene.game.squares)
    for square in sorted(met.intersection(key)):
        scene.add(f"met{square}", _FRAME, key[square], KEY_Y, effect="pop")


def _claims(scene: Scene, view: Claimed) -> None:
    """The winning geese, and the red squares that are still to be had."""
    for seat, square in enumerate(view.claims):
        if square is not None:
            label = tr("the winning goose of {name}, on {n}", name=scene.names[seat], n=square)
            effect = "pop" if any(claim["who"] == seat for claim in scene.now("square")) else ""
            art, (x, y), why = (
                _crowned(seat),
                place(square, scene.game.squares),
                tr("That goose is taken."),
            )
            scene.add(f"claim{seat}", art, x, y, size=(54, 54), label=label, why=why, effect=effect)
    if len(view.claims) < scene.game.players:
        scene.prompt = tr("press a red goose to make it yours")
        scene.refusal = tr("Press a red goose.")
        for move in scene.moves:
            _target(scene, move, move[1], tr("the red goose on {n}", n=move[1]))


def _pushes(scene: Scene, view: Meeting) -> None:
    whom = listed(scene.names[seat] for seat in view.pushed)
    scene.prompt = tr("push {whom} back to a marked square", whom=whom)
    scene.refusal = tr("Press a marked square.")
    for move in scene.moves:
        square = scene.game.pushed_to(view, move)
        _target(scene, move, square, tr("square {n}", n=square) if square else tr("the start"))
        scene.offer(move, label=tr("Back {n}", n=move[1]))


def _target(scene: Scene, move: Move, square: int, label: str) -> None:
    key = f"square{square}"
    if all(item["key"] != key for item in scene.items):  # two pushes may both stop at the start
        scene.add(
            key, _HALO, *place(square, scene.game.squares), size=(52, 52), label=label, mark="faint"
        )
        scene.offer(move, key, label=describe(scene, move))


def _note(square: int, delay: int) -> str:
    if delay == STUCK:
        return tr("in the well")
    if delay:
        return tr("on {square}, misses {n:turn}", square=square, n=delay)
    return tr("on {square}", square=square) if square else tr("at the start")


def _standing(view: State | Meeting | Claimed, seat: int, finish: int) -> Point:
    """Geese queue in the yard behind the start, and stand side by side on any other square."""
    flock = [s for s, square in enumerate(view.squares) if square == view.squares[seat]]
    if view.squares[seat] == START:
        return 162 - 43 * flock.index(seat), 578
    x, y = place(view.squares[seat], finish)
    offset = flock.index(seat) - (len(flock) - 1) / 2
    return x + 26 * offset, y + 10 * offset


def _route(scene: Scene, seat: int) -> Iterator[Point]:
    """Every square that this goose touched in the last step."""
    for leg in scene.now("to"):
        if leg["who"] == seat:
            for square in *_walked(leg.get("walk", ())), leg["to"]:
                yield place(square, scene.game.squares)


def _walked(walk: tuple[int, ...]) -> Iterator[int]:
    """The squares after the first, on a walk that turns round at each of these."""
    for start, end in pairwise(walk):
        step = 1 if end > start else -1
        yield from range(start + step, end + step, step)


@cached
def _piece(seat: int, lit: bool) -> Art:
    bird = group(goose(PAPER, seat_colour(seat)), scale=0.8)
    return token(seat, bird, lit) + group(badge(seat, 12), x=-16, y=-16)


def _crown() -> Art:
    """On the head of a goose."""
    return group(crown(), x=10, y=-27, scale=0.5)


@cached
def _crowned(seat: int) -> Art:
    """Rings a red square in its owner's colour, and crowns the goose on it."""
    return group(
        circle(0, 0, 32, "none", stroke=seat_colour(seat), stroke_width=5),
        group(_crown(), y=-8, scale=0.7),
        group(badge(seat, 12), x=-24, y=-22),
    )


def describe(scene: Scene, move: Move) -> str:
    if not isinstance(scene.view, Meeting):
        return tr("Claim the red goose on {n}", n=move[1])
    whom = listed(scene.names[seat] for seat in scene.view.pushed)
    return tr("Push {whom} back {n:square}", whom=whom, n=move[1])


def picture(game: Goose) -> Art:
    spiral = "M-10 104Q150 126 146 56Q140 6 74 14Q16 24 24 60Q34 86 86 78"
    if isinstance(game, WinningGoose):
        glory = group(star(50, GOLD, points=10, inner=0.7), x=74, y=58)
        actors = glory + group(goose(RED), _crown(), x=72, y=64, scale=1.5)
    elif isinstance(game, ReverseGoose):
        actors = group(
            group(goose(seat_colour(1), PAPER), x=42, y=56, scale=1.3, angle=-28),
            group(goose(), x=106, y=50, scale=1.5, mirror=True),
            stroke("M84 100H34M46 90L34 100L46 110", RED, 6),
        )
    else:
        actors = group(goose(), x=70, y=56, scale=1.6)
    return group(
        ground(GRASS),
        stroke(spiral, CREAM, 20, stroke_dasharray="19 2", stroke_linecap="butt"),
        actors,
        group(die(5), x=126, y=90, scale=0.5, angle=14),
    )


def standing(game: Goose, state: State, seat: int) -> list[tuple[int, Point, float]]:
    """For a heat map."""
    square = state.squares[seat]
    return [(square, place(square, game.squares), min(22, 1400 / game.squares))]
