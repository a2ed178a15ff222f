"""All that one screen shows of a match."""

from tabletop_widgets.engine import ANYONE, CHANCE, OVER, Result
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.i18n import joined, listed, numeral, tr
from tabletop_widgets.scene import WIDTH, Scene
from tabletop_widgets.scene.drawing import is_race
from tabletop_widgets.scene.palette import seat_colour

from . import reflex
from .schema import Abilities, Cover, Position, Seat
from .screen import Screen


def frame_of(screen: Screen) -> Position:
    if screen.past:
        return _looking_back(screen, screen.past)
    if screen.covered_for == ANYONE:
        return _before_a_race(screen)
    match = screen.match
    scene = screen.scene()
    count = len(match.history)
    racing = is_race(match) and bool(screen.people)
    return {
        "backdrop": scene.backdrop,
        "title": match.game.title,
        "step": count,
        "steps": count,
        "retry": screen.is_retried,
        "size": (WIDTH, scene.height),
        "items": scene.items,
        "offers": scene.offers,
        "pickers": scene.pickers,
        "picked": scene.picked,
        "slots": scene.slots,
        "sheet": scene.table,
        "refusal": scene.refusal,
        "seats": _seats(screen, scene),
        "status": _status(screen, scene, racing),
        "log": screen.log(),
        "unlogged": max(0, count - screen.log_steps),
        "automatic": match.is_automatic and screen.can_act,
        "dwell": scene.dwell,
        "cover": _cover(screen),
        "race": reflex.window(match, screen.people, scene) if racing else None,
        "typed": match.manual and match.turn == CHANCE and bool(scene.moves),
        "over": match.turn == OVER,
        "scores": _standings(match, scene.result),
        "cards": bool(match.game.pack),
        "skip": screen.can_skip(scene),
        "can": _abilities(screen),
    }


def _cover(screen: Screen) -> Cover | None:
    if screen.covered_for is None:
        return None
    name = screen.match.players[screen.covered_for].name
    return {
        "words": tr("Everyone else, look away."),
        "button": tr("Show {name}'s cards", name=name),
    }


def _still(screen: Screen, past: Screen) -> Position:
    """An earlier step, with nothing to press."""
    return {
        **frame_of(past),
        "offers": [],
        "pickers": [],
        "picked": [],
        "race": None,
        "typed": False,
        "automatic": False,
        "skip": False,
        "can": _abilities(screen),
    }


def _looking_back(screen: Screen, past: Screen) -> Position:
    steps = len(screen.match.history)
    if past.is_retried:
        can: Abilities = {**_abilities(screen), "undo": False}  # it would reopen the real game
        return {**frame_of(past), "over": True, "steps": steps, "can": can}
    frame = _still(screen, past)
    status = tr("Step {step} of {steps}", step=frame["step"], steps=steps)
    return {**frame, "over": True, "steps": steps, "status": status}


def _before_a_race(screen: Screen) -> Position:
    """What starts the race stays out of sight until everyone is looking."""
    frame = _still(screen, screen.after(len(screen.match.history) - 1))
    cover: Cover = {
        "words": tr("No cards are showing. Everyone, look!"),
        "button": tr("We are all looking"),
    }
    return {**frame, "cover": cover, "status": tr("Get ready for a race.")}


def _seats(screen: Screen, scene: Scene) -> list[Seat]:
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
        for seat, player in enumerate(screen.match.players)
    ]


def _standings(match: Match, result: Result | None) -> list[tuple[int, str]]:
    """Each seat and its final score, the best first."""
    if not result or not result.scores:
        return []
    scores, sign = result.scores, 1 if match.game.low_score_wins else -1
    order = sorted(range(len(scores)), key=lambda s: (s not in result.winners, sign * scores[s]))
    return [(seat, numeral(str(round(scores[seat], 2)))) for seat in order]


def _abilities(screen: Screen) -> Abilities:
    match, resigner, is_host = screen.match, screen.resigner, screen.role == "host"
    has_moved = bool(screen.people) and match.last_decision is not None
    return {
        "host": is_host,
        "rematch": is_host,
        "save": screen.can_save,
        "undo": screen.can_undo and (bool(match.ending) or has_moved),
        "hint": match.turn == screen.viewer,
        "redo": is_host and match.can_redo,
        "resign": None if resigner is None else match.players[resigner].name,
        "draw": is_host and match.game.can_draw and resigner is not None,
        "autoplay": not game_type(match.game).has_choices and bool(screen.people),
        "notation": match.game.notation,
    }


def _status(screen: Screen, scene: Scene, racing: bool) -> str:
    if scene.result:
        return _verdict(screen.match, scene.result)
    if screen.covered_for is not None:
        return tr("Pass the screen to {name}.", name=scene.names[screen.covered_for])
    if scene.actor is None:
        return (
            tr("{prompt!c}.", prompt=scene.prompt)
            if scene.prompt and (scene.moves or racing)
            else ""
        )
    name = scene.names[scene.actor]
    if not scene.moves:
        return tr("{name} is playing…", name=name)
    usual = tr("your throw") if screen.match.turn == CHANCE else tr("your move")
    return tr("{name}: {prompt}.", name=name, prompt=scene.prompt or usual)


def _verdict(match: Match, result: Result) -> str:
    names = [player.name for player in match.players]
    if result.ending == "unfinished":
        return tr("The game is unfinished after {limit:,step}.", limit=match.step_limit)
    if result.ending == "agreed":
        return tr("Draw agreed.")
    quitter = match.ending and match.ending.seat
    before = tr("{name} resigns.", name=names[quitter]) if isinstance(quitter, int) else ""
    if len(names) == 1:
        score = tr("Score: {score}.", score=result.scores[0]) if result.scores else ""
        return joined(
            [before, tr("Well done!") if result.winners else tr("The game is lost."), score]
        )
    if not (winners := [names[seat] for seat in result.winners]):
        return tr("It is a draw.")
    won = (
        tr("{names} win!", names=listed(winners))
        if winners[1:]
        else tr("{name} wins!", name=winners[0])
    )
    return joined([before, won])
