"""A match as one seat sees it, drawn by its game's own scene or on the plain table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from tabletop_widgets.engine import ANYONE, CHANCE, THROW, Event, Game, Race
from tabletop_widgets.engine.gametype import game_type, siblings
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.moves import ManyMoves
from tabletop_widgets.engine.visibility import pooled
from tabletop_widgets.i18n import capitalised, tr, translated

from .art.cards import describe_cards
from .art.pieces import PICTURE, ground
from .layouts import plain
from .scene import WIDTH, Scene
from .svg import Art, group

PAST = 60  # steps that a scene may look back on
PICTURE_SEED = 0x5EED_CA4D  # nobody would choose it, so a picture shows no real hand


class _Past(Sequence[Sequence[Event]]):
    """Redacts a step's events only when a scene asks, since most look at one or two."""

    def __init__(self, match: Match, seat: int | None) -> None:
        self._read: Callable[[int], Sequence[Event]] = lambda age: match.events(
            len(match.history) - 1 - age, seat
        )
        self._ages = range(min(PAST, len(match.history)))

    def __len__(self) -> int:
        return len(self._ages)

    def __iter__(self) -> Iterator[Sequence[Event]]:
        return map(self._read, self._ages)

    def __getitem__(self, index: Any) -> Any:
        ages = self._ages[index]
        return list(map(self._read, ages)) if isinstance(index, slice) else self._read(ages)


def scene_of(
    match: Match,
    seat: int | None,
    anchor: int = 0,
    moves: Sequence[Any] | None = None,
    is_open: bool = False,
) -> Scene:
    """`moves` are offered in place of those that the viewer may play now.

    If it `is_open`, the viewer sees whatever any seat does.
    """
    game, turn = match.game, match.turn
    actor = match.actor
    moves = _moves(match, seat, actor) if moves is None else moves
    scene = Scene(
        game=game,
        view=pooled(
            game.view(match.state, s) for s in (range(game.players) if is_open else [seat])
        ),
        seat=seat,
        anchor=anchor,
        names=[player.name for player in match.players],
        actor=None if actor == ANYONE else actor,
        moves=moves,
        result=match.result,
        past=_Past(match, seat),
        is_open=is_open,
    )
    draw(scene)
    if turn == CHANCE and moves:
        scene.offer(THROW, label=scene.go)
    scene.offer_the_rest(
        moves.examples if isinstance(moves, ManyMoves) and scene.pickers else moves
    )
    return scene


def _moves(match: Match, seat: int | None, actor: int | None) -> Sequence[Any]:
    if actor is None or match.is_automatic or actor not in (seat, ANYONE):
        return ()
    if match.turn != CHANCE:
        moves = match.game.moves(match.state)
        return moves if isinstance(moves, ManyMoves) else list(moves)
    return () if is_race(match) else (THROW,)


def is_race(match: Match) -> bool:
    return match.turn == CHANCE and not match.manual and isinstance(match.chance(), Race)


def hooks(game: Game, name: str) -> list[Callable[..., Any]]:
    """The functions of this name in a game's own scene module, and then in its family's."""
    modules = siblings(game_type(game).packages, "scene")
    return [vars(module)[name] for module in modules if name in vars(module)]


def draw(scene: Scene) -> None:
    """A user's game may have a `draw_table` method; one in the box has a module."""
    own = getattr(scene.game, "draw_table", None)
    (own or [*hooks(scene.game, "draw"), plain.draw][0])(scene)


def picture_of(game: Game) -> Art:
    """For the lobby. A game with no picture of its own shows its table."""
    if pictures := hooks(game, "picture"):
        return Art(pictures[0](game))
    match = Match(game, PICTURE_SEED, paced=True)
    with suppress(Exception):  # a fault in the rules is for a real match to report
        while match.turn == CHANCE and len(match.history) < 20:  # a deal, or some throws
            match.advance() if match.is_automatic else match.play(THROW)
    scene = scene_of(match, 0, moves=())
    scale = min(PICTURE[0] / WIDTH, PICTURE[1] / scene.height)
    x, y = (PICTURE[0] - scale * WIDTH) / 2, (PICTURE[1] - scale * scene.height) / 2
    return ground() + group(scene.art(), x=x, y=y, scale=scale)


def move_names(match: Match) -> Callable[[Any], str]:
    """Names each legal move as its player would, for a hint or a review."""
    scene = scene_of(match, match.turn, match.turn, match.moves())
    # A button that only spells out its move says less than the general names do.
    buttons = {
        offer["move"]: offer["label"]
        for offer in scene.offers
        if not offer["keys"] and offer["move"] not in scene.unlabelled
    }

    def name(move: Any) -> str:
        for describe in hooks(scene.game, "describe"):
            # A user's variant may have moves that its parent's scene has never met.
            with suppress(*() if game_type(scene.game).in_box else (Exception,)):
                if words := describe(scene, move):
                    return capitalised(words)
        return buttons.get(str(move)) or _general_name(scene, move)

    return name


def _general_name(scene: Scene, move: Any) -> str:
    verb, _, number = str(move).rpartition(" ")
    for picker in scene.pickers if number.lstrip("-").isdigit() else ():
        if picker["verb"] == verb and "{}" in picker["label"]:
            return translated(picker["label"]).replace("{}", number)
    if type(move) is int:
        return tr("Play {number}", number=move)
    return describe_cards(move) or capitalised(str(move))
