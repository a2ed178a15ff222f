"""A match as one seat sees it, drawn by its game's own scene or on the plain table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..engine import ANYONE, CHANCE, OVER, THROW, Event, Game, Race
from ..engine.match import Match
from ..parts.sheet import ScoreSheet
from ..scene import Scene, plain
from ..scene.cards import describe_cards
from ..scene.sheet import describe_sheet
from .catalogue import sibling

PAST = 60  # steps that a scene may look back on


class _Past(Sequence[Sequence[Event]]):
    """Redacts a step's events only when a scene asks, since most look at one or two."""

    def __init__(self, match: Match, seat: int | None) -> None:
        self._read = lambda age: match._events(len(match._steps) - 1 - age, seat)
        self._ages = range(min(PAST, len(match._steps)))

    def __len__(self) -> int:
        return len(self._ages)

    def __iter__(self) -> Iterator[Sequence[Event]]:
        return map(self._read, self._ages)

    def __getitem__(self, index: Any) -> Any:
        ages = self._ages[index]
        return list(map(self._read, ages)) if isinstance(index, slice) else self._read(ages)


def scene_of(
    match: Match, seat: int | None, anchor: int = 0, moves: Sequence[Any] | None = None
) -> Scene:
    """`moves` are offered in place of those that the viewer may play now."""
    game, turn = match.game, match.turn
    waits = None if turn == OVER else match._waits_for()
    moves = _moves(match, seat, waits) if moves is None else moves
    scene = Scene(
        game=game,
        view=game.view(match.state, seat),
        seat=seat,
        anchor=anchor,
        names=[player.name for player in match.players],
        actor=None if waits == ANYONE else waits,
        moves=moves,
        result=match.result,
        past=_Past(match, seat),
    )
    draw(scene)
    if turn == CHANCE and moves:
        scene.offer(THROW, label=scene.go)
    scene.offer_the_rest(moves)
    return scene


def _moves(match: Match, seat: int | None, waits: int | None) -> Sequence[Any]:
    if not match._is_person(waits) or waits not in (seat, ANYONE):
        return ()
    if match.turn != CHANCE:
        return match.moves()
    return () if is_race(match) else (THROW,)


def is_race(match: Match) -> bool:
    return match.turn == CHANCE and not match.manual and isinstance(match._chance(), Race)


def draw(scene: Scene) -> None:
    """A user's game may have a `draw_table` method; one in the box has a module."""
    own = getattr(scene.game, "draw_table", None)
    (own or (sibling(scene.game, "scene") or plain).draw)(scene)


def move_names(match: Match) -> Callable[[Any], str]:
    """Names each legal move as its player would, for a hint or a review."""
    scene = scene_of(match, match.turn, match.turn, match.moves())
    describe = getattr(sibling(match.game, "scene"), "describe", None)
    # A button that only spells out its move says less than the general names do.
    buttons = {
        offer["move"]: offer["label"]
        for offer in scene.offers
        if not offer["keys"] and offer["label"].casefold() != offer["move"].casefold()
    }

    def name(move: Any) -> str:
        return (
            (describe and describe(scene, move))
            or (isinstance(scene.game, ScoreSheet) and describe_sheet(scene, move))
            or buttons.get(str(move))
            or _general_name(scene, move)
        )

    return name


def _general_name(scene: Scene, move: Any) -> str:
    text = str(move)
    verb, _, number = text.rpartition(" ")
    for picker in scene.pickers if number.lstrip("-").isdigit() else ():
        if picker["verb"] == verb and "{}" in picker["label"]:
            return picker["label"].replace("{}", number)
    if type(move) is int:
        return f"Play {move}"
    return describe_cards(move) or text[:1].upper() + text[1:]


def picture_of(game: Game) -> str:
    module = sibling(game, "scene")
    return module.picture(game) if module else ""
