"""Dice on the table: pips, a throw that tumbles, and picking which to keep."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from tabletop_widgets.engine import THROW, Subset, without
from tabletop_widgets.i18n import listed, tr
from tabletop_widgets.scene.palette import GOLD, INK, PAPER, RED
from tabletop_widgets.scene.scene import Scene
from tabletop_widgets.scene.svg import Art, box, cached, circle, group, text

from .pieces import badge

DIE = 60  # the side of a die, before scaling

_PIPS = {1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi"}  # on a 3 by 3 grid
_ALL_AGAIN = {
    1: tr("Throw the die again"),
    2: tr("Throw both dice again"),
    3: tr("Throw all three dice again"),
    4: tr("Throw all four dice again"),
    5: tr("Throw all five dice again"),
}


def cube(face: Art, colour: str = PAPER) -> Art:
    """A die that shows any art."""
    shadow = group(box(DIE, DIE, INK, rx=12, opacity=0.28), x=2, y=4)
    return group(shadow, box(DIE, DIE, colour, rx=12, stroke=INK, stroke_width=1.5), face)


@cached
def die(face: Any) -> Art:
    """A die with pips. None is a die not yet thrown, and any other face is written out.

    >>> tw.art.die(5).count("<circle")
    5
    """
    if face not in _PIPS:
        return cube(text("?" if face is None else face, size=30, bold=True, fit=52))
    places = [divmod("abcdefghi".index(letter), 3) for letter in _PIPS[face]]
    radius, colour = (8, RED) if face == 1 else (5.5, INK)
    return cube(group(circle(16 * (c - 1), 16 * (r - 1), radius, colour) for r, c in places))


@cached
def small_dice(faces: tuple[Any, ...], side: float = 34, art: Callable[[Any], Art] = die) -> Art:
    """A row of dice round the origin, for a legend or a mat."""
    middle = (len(faces) - 1) / 2
    return group(
        group(art(face), x=(n - middle) * side * 1.1, scale=side / DIE)
        for n, face in enumerate(faces)
    )


@cached
def throws_left(left: int, throws: int) -> Art:
    """In words, and as a lamp for each throw of a turn."""
    width = 142 + 20 * throws
    lamps = (
        circle(20 * n + 20 - width / 2, 0, 7, GOLD if n < left else INK, stroke=PAPER)
        for n in range(throws)
    )
    words = text(tr("{count:throw} left", count=left), 10 * throws + 2, 0, 18, PAPER, fit=126)
    return group(box(width, 30, INK, rx=15), lamps, words)


def show_dice(
    scene: Scene,
    faces: Sequence[Any],
    x: float,
    y: float,
    *,
    still: int | None = None,
    scale: float = 1,
    art: Callable[[Any], Art] = die,
    key: str = "die",
) -> list[str]:
    """A row of dice centred on (x, y); returns their keys. Pressing one throws, at a throw.

    All but the first `still` tumble; by default they do if the last step told of `dice`.
    """
    still = (0 if scene.now("dice") else len(faces)) if still is None else still
    keys = [f"{key}{index}" for index in range(len(faces))]
    for index, face in enumerate(faces):
        scene.add(
            keys[index],
            art(face),
            x + (index - (len(faces) - 1) / 2) * (DIE + 14) * scale,
            y,
            size=(DIE + 4, DIE + 4),
            scale=scale,
            label=tr("a die to throw") if face is None else tr("a die showing {face}", face=face),
            mark="faint" if THROW in scene.moves else "box",
            effect="tumble" if index >= still and face is not None else "",
        )
        if THROW in scene.moves:
            scene.offer(THROW, keys[index], label=scene.go)
    return keys


def show_throw(scene: Scene, count: int, x: float, y: float, scale: float = 1) -> list[str]:
    """The dice of the latest event with a `dice` field, or `count` dice not yet thrown."""
    last = scene.latest("dice")
    return show_dice(scene, last["dice"] if last else [None] * count, x, y, scale=scale)


def show_thrower(scene: Scene, x: float, y: float) -> None:
    """Whose dice lie on the table, since they stay there into the next player's turn."""
    if last := scene.latest("dice"):
        label = tr("thrown by {name}", name=scene.names[last["who"]])
        scene.add("thrower", badge(last["who"], 15), x, y, label=label)


def show_last_hand(scene: Scene, x: float, y: float, scale: float = 1) -> list[Any]:
    """The dice with which the last turn at a `parts.dice.Cup` ended. Returns their faces."""
    last = scene.latest("kept")
    faces = [*last["kept"], *last["dice"]]
    still = len(last["kept"]) if scene.now("kept") else len(faces)
    show_dice(scene, faces, x, y, still=still, scale=scale)
    return faces


def show_cup(
    scene: Scene, cup: Any, x: float, y: float, scale: float = 1, art: Callable[[Any], Art] = die
) -> list[str]:
    """The dice of a `parts.dice.Cup`, kept ones first, with each legal `keep` on offer."""
    throw = scene.latest("kept")
    kept = cup.dice if cup.loose else throw["kept"] if throw else ()
    faces: list[Any] = [*kept, *without(cup.dice, kept), *[None] * cup.loose]
    still = len(kept) if scene.now("kept") else len(faces)
    keys = show_dice(scene, faces, x, y, still=still, scale=scale, art=art)
    legal = {move.args: move for move in scene.moves if isinstance(move, Subset)}
    for count in range(len(faces) if legal else 0):
        again = tr("Throw {count:die/dice} again", count=len(faces) - count)
        for places in combinations(range(len(faces)), count):
            if move := legal.get(tuple(sorted(faces[place] for place in places))):
                scene.offer(move, *(keys[place] for place in places), label=again, any_order=True)
    if legal:
        scene.picked = keys[: len(kept)]
    return keys


def _faces(faces: Sequence[Any]) -> str:
    # "Keep 3" could mean three dice.
    return tr("the {face}", face=faces[0]) if len(faces) == 1 else listed(faces, limit=len(faces))


def describe_keep(
    cup: Any, move: Any, words: Callable[[Sequence[Any]], str] = _faces
) -> str | None:
    """Names a `keep` from a `parts.dice.Cup`. `words` names the faces that are kept."""
    if not (isinstance(move, Subset) and move.verb == "keep"):
        return None
    if move.args:
        return tr("Keep {dice}, and throw the rest", dice=words(move.args))
    count = len(cup.dice)
    return _ALL_AGAIN.get(count) or tr("Throw all {count:die/dice} again", count=count)
