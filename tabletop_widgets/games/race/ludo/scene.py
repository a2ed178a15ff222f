from collections import Counter
from typing import Any

from tabletop_widgets.engine import THROW, Move
from tabletop_widgets.i18n import tr
from tabletop_widgets.scene import (
    WIDTH,
    Art,
    Point,
    Scene,
    box,
    cached,
    circle,
    group,
    stroke,
    text,
    through,
)
from tabletop_widgets.scene.art.dice import die, show_dice
from tabletop_widgets.scene.art.pieces import ground, is_lit, nameplate
from tabletop_widgets.scene.palette import CREAM, GOLD, GRASS, INK, PAPER, RED, seat_colour

from .art import MIDDLE, Cross, board, horse, piece, rosette
from .rules import SPARE, STABLE, Ludo, LudoExpress, Ride, State, Team

# The ring's squares bear no numbers, so a horse is named by its place in its team.
PLACES = tr("front horse"), tr("second horse"), tr("third horse")


def draw(scene: Scene) -> None:
    game, view = scene.game, scene.view
    cross = Cross(game.steps)
    scene.height, scene.backdrop = WIDTH, board(cross, game.arms, game.horses)
    for seat, team in enumerate(view.horses):
        scene.notes[seat] = tr("{n} of {all} home", n=team.count(game.centre), all=game.horses)
        plate = nameplate(seat, scene.names[seat], active=is_lit(scene, seat), width=176)
        scene.add(f"seat{seat}", plate, *cross.in_yard(game.arms[seat], y=-85))
    _dice(scene, cross)
    rides = game.rides(view) if scene.moves and view.dice and not view.sending else []
    for index, ride in enumerate(rides):
        if ride.began != STABLE:
            scene.add(f"trail{index}", _trail(cross, game.arms[view.seat], ride))
    ready = {(view.seat, ride.began) for ride in rides}
    if view.sending and scene.moves:
        ready = set(game.rivals(view.horses, view.seat).values())
    # The last to move is drawn last, so that it rides over the others.
    rider = next((leg["who"] for leg in scene.now("on")), None)
    for seat in sorted(range(game.players), key=lambda seat: seat == rider):
        _team(scene, cross, seat, ready)
    _offer_rides(scene, cross, rides)
    if view.sending:
        _offer_victims(scene)
    scene.dwell = 0.5
    scene.landing = lambda after: _landing(game, cross, after)


def _landing(game: Ludo, cross: Cross, after: State) -> Point | None:
    """Where a throw ends, if it leaves no choice."""
    rides = game.rides(after) if after.dice else []
    return cross.place(game.arms[after.seat], rides[0].end) if len(rides) == 1 else None


def _dice(scene: Scene, cross: Cross) -> None:
    """Dice lie in their thrower's yard, until the next player has thrown."""
    game, view, last = scene.game, scene.view, scene.latest("dice")
    throws = {last["who"]: last["dice"]} if last else {}
    if view.dice:
        throws = {view.seat: view.dice}
    elif not scene.result and view.seat not in throws:
        throws[view.seat] = [None] * game.chance(view).count
    for seat, faces in throws.items():
        x, y = cross.in_yard(game.arms[seat], y=50)
        still = len(faces) if None in faces else None
        show_dice(scene, faces, x, y, still=still, scale=cross.yard_scale, key=f"die{seat}.")
    if THROW not in scene.moves:
        scene.refusal = tr("Press one of your horses, or a marked square.")


def _key(seat: int, square: int, copy: int = 0) -> str:
    """Horses are alike, so each is keyed by its square, and walks in from its last one."""
    return f"horse{seat}.{square}.{copy}" if copy else f"horse{seat}.{square}"


def _team(scene: Scene, cross: Cross, seat: int, ready: set[tuple[int, int]]) -> None:
    """A seat's horses. Those that are `ready` to be pressed stand on gold."""
    game, view = scene.game, scene.view
    team, arm, name = view.horses[seat], game.arms[seat], scene.names[seat]
    routes = {leg["route"][-1]: leg for leg in scene.now("route") if leg["who"] == seat}
    for index, square in enumerate(team):
        copy = index - team.index(square)
        (x, y), scale, left = _stance(game, cross, seat, square, copy)
        is_newest = copy == team.count(square) - 1
        way = _way(scene, cross, routes[square]) if square in routes and is_newest else []
        scene.add(
            _key(seat, square, copy),
            piece(seat, left, square == STABLE, (seat, square) in ready),
            x,
            y,
            size=(46, 46),
            scale=scale,
            mark="faint",
            label=tr("a horse of {name}, {where}", name=name, where=_where(game, square)),
            why=_why(scene, seat, square),
            origin=way[0] if way else None,
            via=way[1:],
        )
        if square == game.centre:
            stall = cross.stall(arm, game.horses - 1 - copy, game.horses)
            scene.add(f"rosette{seat}.{copy}", rosette(), *stall, scale=cross.yard_scale)


def _stance(
    game: Ludo, cross: Cross, seat: int, square: int, copy: int
) -> tuple[Point, float, bool]:
    """A horse's place and size, and whether it faces left."""
    arm, size = game.arms[seat], cross.cell / 42
    if square == STABLE:
        return cross.stall(arm, copy, game.horses), cross.yard_scale, arm >= 2
    if square == game.centre:
        x, y = cross.place(arm, square - 1)
        spread = 5 * size * (copy - (game.horses - 1) / 2)
        spot = MIDDLE + (x - MIDDLE) * 0.3 + spread, MIDDLE + (y - MIDDLE) * 0.3 + spread / 2
        return spot, 0.6 * size, arm >= 2
    here, ahead = cross.place(arm, square), cross.place(arm, square + 1)
    return here, size, ahead[0] < here[0] or (ahead[0] == here[0] and here[0] > MIDDLE)


def _way(scene: Scene, cross: Cross, leg: Any) -> list[Point]:
    """Every point that a horse touched in the last step, from where it stood."""
    game, seat, route = scene.game, leg["who"], leg["route"]
    arm = game.arms[seat]
    if route[0] == STABLE:
        return [cross.stall(arm, scene.view.horses[seat].count(STABLE), game.horses)]
    x, y = cross.place(arm, route[0])
    # A horse that is hit or passed trembles on the spot until the rider has come.
    beats = 0 if "on" in leg else sum(ride["on"] + ride["back"] for ride in scene.now("on"))
    waiting = [(x + (-1) ** beat, y) for beat in range(beats)]
    squares = [] if route[-1] == STABLE else _walked(*route)[1:-1]
    return [(x, y), *waiting, *(cross.place(arm, square) for square in squares)]


def _walked(began: int, far: int, end: int) -> list[int]:
    return [*range(began, far), *range(far, end - 1, -1)]


def _where(game: Ludo, square: int) -> str:
    if game.ring < square < game.centre:
        return tr("on step {n}", n=square - game.ring)
    ends = {game.ring: tr("at the foot"), game.centre: tr("at the centre")}
    return (ends | {STABLE: tr("in the stable")}).get(square) or tr("on square {n}", n=square)


def _why(scene: Scene, seat: int, square: int) -> str | None:
    game: Ludo = scene.game
    view: State = scene.view
    if not (scene.moves and view.dice):
        return tr("Throw first.")
    if view.sending:
        return game.why_not(view, "send")
    return game.why_stuck(view, square) if seat == view.seat else tr("That is not your horse.")


def _offer_rides(scene: Scene, cross: Cross, rides: list[Ride]) -> None:
    game, view = scene.game, scene.view
    seat, choices = view.seat, Counter(ride.began for ride in rides)
    rivals, scale = game.rivals(view.horses, seat), cross.cell / 42
    for end in dict.fromkeys(ride.end for ride in rides):
        pips = tuple(sorted({ride.pips for ride in rides if ride.end == end}))
        label = tr("end {where}", where=_where(game, end))
        if end in rivals:
            label = tr("end {where}, and hit a horse", where=_where(game, end))
        art, (x, y) = _marker(pips, end in rivals), cross.place(game.arms[seat], end)
        scene.add(f"end{end}", art, x, y, size=(44, 44), scale=scale, mark="ring", label=label)
    for ride in rides:
        move, target = game.move_of(ride), f"end{ride.end}"
        words = describe(scene, move)
        scene.offer(move, target, label=words)
        then = [target] if choices[ride.began] > 1 else []
        for copy in range(view.horses[seat].count(ride.began)):
            scene.offer(move, _key(seat, ride.began, copy), *then, label=words)
    if rides:
        scene.prompt = tr("press a horse or a marked square")


def _offer_victims(scene: Scene) -> None:
    scene.prompt = tr("press a horse to send it to its stable")
    for move in scene.moves:
        keys = [] if move == SPARE else [_key(move[1] - 1, move[2])]
        scene.offer(move, *keys, label=describe(scene, move))


@cached
def _trail(cross: Cross, arm: int, ride: Ride) -> Art:
    """Hoofprints to the end of a ride. A bounce goes out and back side by side."""
    squares, turn = _walked(*ride[:3]), ride.far - ride.began
    points = [cross.place(arm, square) for square in squares]
    back = [(x + 7, y + 7) for x, y in points[turn:]] if ride.end < ride.far else []
    out = [(x - 7, y - 7) for x, y in points[: turn + 1]] if back else points
    prints = stroke(through(out), INK, 5, stroke_dasharray="0 10.4")
    return prints + stroke(through([out[-1], *back]), RED, 4) if back else prints


@cached
def _marker(pips: tuple[int, ...], hits: bool) -> Art:
    """The end of a ride, with the number that gets there. It crosses out a horse that is hit."""
    words = "/".join(map(str, pips))
    rim = circle(0, 0, 22, "none", stroke=INK, stroke_width=7)
    if hits:
        cross = "M-12-12L12 12M12-12L-12 12"
        return group(rim, stroke(cross, PAPER, 8), stroke(cross, RED, 4))
    return group(circle(0, 0, 20, GOLD), rim, text(words, size=22, bold=True, fit=38))


def describe(scene: Scene, move: Move) -> str:
    game, view = scene.game, scene.view
    if move == SPARE:
        return tr("Spare them all")
    if view.sending:
        name, victim = scene.names[move[1] - 1], _which(game, view.horses[move[1] - 1], move[2])
        return tr("Send {name}’s {horse} to its stable", name=name, horse=victim)
    ride = game.ride_of(view, move)
    if ride.began == STABLE:
        return tr("Bring a horse out of the stable")
    if ride.end == game.centre:
        return tr("Move a horse up to the centre")
    if ride.began >= game.ring:
        return tr("Move a horse up to step {n} of the ladder", n=ride.end - game.ring)
    which = _which(game, view.horses[view.seat], ride.began)
    return tr("Move your {horse} {n:square}", horse=which, n=ride.pips)


def _which(game: Ludo, team: Team, square: int) -> str:
    """Among the team's horses that have left the stable and not yet finished."""
    racing = [other for other in reversed(team) if other not in (STABLE, game.centre)]
    if len(racing) == 1:
        return tr("horse")
    return tr("back horse") if square == racing[-1] else PLACES[racing.index(square)]


def picture(game: Ludo) -> Art:
    track = group(
        group(box(170, 26, CREAM), x=80, y=105),
        (group(box(26, 18, seat_colour(n % 4), rx=4), x=20 + 30 * n, y=105) for n in range(5)),
    )
    if isinstance(game, LudoExpress):
        cast = group(
            group(horse(seat_colour(1)), x=36, y=73, scale=1.05),
            stroke("M30 40H66M44 50H70M48 30H74", PAPER, 3),
            group(horse(seat_colour(2)), x=112, y=52, scale=1.7, angle=-14),
            (group(die(6), x=x, y=17, scale=0.38, angle=x - 30) for x in (18, 46)),
        )
    else:
        cast = group(
            group(horse(seat_colour(0)), x=56, y=56, scale=1.9),
            group(horse(seat_colour(1)), x=130, y=72, scale=1.1),
            group(die(6), x=132, y=25, scale=0.5, angle=12),
        )
    return group(ground(GRASS), track, cast)


def standing(game: Ludo, state: State, seat: int) -> list[tuple[int, Point, float]]:
    """For a heat map: each horse that is on its way."""
    cross, riding = Cross(game.steps), [n for n in state.horses[seat] if STABLE < n < game.centre]
    return [
        (n, cross.place(game.arms[seat], n), 0.46 * WIDTH / (2 * game.steps + 4)) for n in riding
    ]
