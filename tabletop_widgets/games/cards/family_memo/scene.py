from typing import Any

from tabletop_widgets.engine.cards import card
from tabletop_widgets.games.families.memory.rules import READY
from tabletop_widgets.games.families.memory.scene import describe_place, show_memo
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.parts.circus import FAMILY_NAMES
from tabletop_widgets.scene import WIDTH, Art, Scene, group
from tabletop_widgets.scene.art.cards import card_art
from tabletop_widgets.scene.art.circus import circus_back
from tabletop_widgets.scene.art.pieces import ground, pill

from .rules import FamilyMemo

CLOTH = "#6b2456"


def draw(scene: Scene) -> None:
    game, view = scene.game, scene.view
    scene.notes = {
        seat: counted(game.score(won), "family/families") for seat, won in enumerate(view.won)
    }
    show_memo(scene, CLOTH)
    fields = {"turn": view.turns + (scene.result is None), "turns": game.turns}
    words = tr("Study the cards" if view.studying else "Turn {turn} of {turns}", **fields)
    scene.add("turns", pill(words), WIDTH / 2, 20, label=words)
    if view.studying:
        scene.prompt, scene.dwell = tr("remember where each family is"), 1 if view.seat else 4
    elif begun := game.begun(view):
        family, left = FAMILY_NAMES[view.layout[begun[0]].family], game.size - len(begun)
        scene.prompt = tr("find {count} more of the {family} family", count=left, family=family)
    else:
        scene.prompt = tr("turn a card")
    if READY in scene.moves:
        scene.offer(READY, label=tr("I am ready"))


def describe(scene: Scene, move: Any) -> str:
    return tr("Say that you are ready") if move == READY else describe_place(scene, move)


def picture(game: FamilyMemo) -> Art:
    faces = [card_art(card(f"juggler-{role}")) for role in ("father", "mother", "daughter")]
    row = (
        group(art, x=26 + 36 * n, y=52 + 16 * (n % 2), angle=5 * n - 8, scale=0.62)
        for n, art in enumerate([*faces, circus_back()])
    )
    return group(ground(CLOTH), row)
