"""A frame: everything that the browser is told about a table. `js/src/types.ts` mirrors it."""

from typing import Any

from ..engine import ANYONE, CHANCE, OVER, Game, Result
from ..engine.errors import listed
from ..games.drawing import is_race, scene_of
from ..scene import WIDTH, Scene
from ..scene.palette import seat_colour
from . import reflex
from .sitting import LOG_STEPS, Sitting


def frame_of(sitting: Sitting) -> tuple[dict[str, Any], str]:
    """The frame, and apart from it the backdrop, which seldom changes."""
    if sitting.past:
        return _looking_back(sitting, sitting.past)
    if sitting.covered_for == ANYONE:
        return _before_a_race(sitting)
    match = sitting.match
    scene = scene_of(match, sitting.viewer, sitting.anchor)
    count = len(match._steps)
    recent = range(max(0, count - LOG_STEPS), count)
    racing = is_race(match) and bool(sitting.people)
    frame = {
        "title": match.game.title,
        "step": count,
        "steps": count,
        "size": (WIDTH, scene.height),
        "items": scene.items,
        "offers": scene.offers,
        "pickers": scene.pickers,
        "picked": scene.picked,
        "slots": scene.slots,
        "sheet": scene.table,
        "refusal": scene.refusal,
        "seats": _seats(sitting, scene),
        "status": _status(sitting, scene, racing),
        "log": [(index, lines) for index in recent if (lines := sitting.lines(index))],
        "automatic": match._is_automatic(),
        "dwell": scene.dwell,
        "cover": _cover(sitting),
        "race": reflex.window(match, sitting.people, scene) if racing else None,
        "typed": match.manual and match.turn == CHANCE and bool(scene.moves),
        "over": match.turn == OVER,
        "can": _abilities(sitting),
    }
    return frame, scene.backdrop


def _cover(sitting: Sitting) -> dict[str, str] | None:
    if sitting.covered_for is None:
        return None
    name = sitting.match.players[sitting.covered_for].name
    return {"words": "Everyone else, look away.", "button": f"Show {name}'s cards"}


def _still(sitting: Sitting, past: Sitting) -> tuple[dict[str, Any], str]:
    """An earlier step, with nothing to press."""
    frame, backdrop = frame_of(past)
    still: dict[str, Any] = {"offers": [], "pickers": [], "picked": [], "race": None}
    return frame | still | {
        "typed": False,
        "automatic": False,
        "can": _abilities(sitting),
    }, backdrop


def _looking_back(sitting: Sitting, past: Sitting) -> tuple[dict[str, Any], str]:
    frame, backdrop = _still(sitting, past)
    steps = len(sitting.match._steps)
    status = f"Step {frame['step']} of {steps}"
    return frame | {"over": True, "steps": steps, "status": status}, backdrop


def _before_a_race(sitting: Sitting) -> tuple[dict[str, Any], str]:
    """What starts the race stays out of sight until everyone is looking."""
    frame, backdrop = _still(sitting, sitting.after(len(sitting.match._steps) - 1))
    cover = {"words": "No cards are showing. Everyone, look!", "button": "We are all looking"}
    return frame | {"cover": cover, "status": "Get ready for a race."}, backdrop


def _seats(sitting: Sitting, scene: Scene) -> list[dict[str, Any]]:
    winners = scene.result.winners if scene.result else ()
    return [
        {
            "name": player.name,
            "bot": player.is_bot,
            "colour": seat_colour(seat),
            "note": scene.notes.get(seat, ""),
            "active": seat == scene.actor,
            "won": seat in winners,
        }
        for seat, player in enumerate(sitting.match.players)
    ]


def _abilities(sitting: Sitting) -> dict[str, Any]:
    match, resigner = sitting.match, sitting.resigner
    return {
        "undo": bool(match._ending)
        or (bool(sitting.people) and match._last_decision() is not None),
        "hint": match.turn == sitting.viewer,
        "redo": bool(match._undone),
        "resign": None if resigner is None else match.players[resigner].name,
        "draw": match.game.can_draw and resigner is not None,
        "autoplay": type(match.game).moves is Game.moves and bool(sitting.people),
        "notation": match.game.notation,
    }


def _status(sitting: Sitting, scene: Scene, racing: bool) -> str:
    if scene.result:
        return _verdict(sitting, scene.result)
    if sitting.covered_for is not None:
        return f"Pass the screen to {scene.names[sitting.covered_for]}."
    if scene.actor is None:
        asked = scene.prompt if scene.moves or racing else ""
        return f"{asked[:1].upper()}{asked[1:]}." if asked else ""
    name = scene.names[scene.actor]
    if not scene.moves:
        return f"{name} is playing…"
    usual = "your throw" if sitting.match.turn == CHANCE else "your move"
    return f"{name}: {scene.prompt or usual}."


def _verdict(sitting: Sitting, result: Result) -> str:
    match = sitting.match
    names = [player.name for player in match.players]
    if result.ending == "unfinished":
        return f"The game is unfinished after {match.step_limit:,} steps."
    if result.ending == "agreed":
        return "Draw agreed."
    quitter = match._ending[1] if match._ending else None
    before = "" if quitter is None else f"{names[quitter]} resigns. "
    if len(names) == 1:
        score = f" Score: {result.scores[0]}." if result.scores else ""
        return before + ("Well done!" if result.winners else "The game is lost.") + score
    if not result.winners:
        return "It is a draw."
    winners = listed(names[seat] for seat in result.winners)
    return f"{before}{winners} {'wins' if len(result.winners) == 1 else 'win'}!"
