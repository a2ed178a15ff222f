from tabletop_widgets.engine.cards import card
from tabletop_widgets.games.families.memory.scene import describe_place, show_memo
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.scene import Art, Scene, group
from tabletop_widgets.scene.art.cards import card_art
from tabletop_widgets.scene.art.circus import circus_back
from tabletop_widgets.scene.art.pieces import ground

from .rules import Memory

CLOTH = "#176b78"
ANOTHER = {
    "grandfather": tr("find another grandpa"),
    "grandmother": tr("find another grandma"),
    "father": tr("find another father"),
    "mother": tr("find another mother"),
    "daughter": tr("find another daughter"),
    "son": tr("find another son"),
}


def draw(scene: Scene) -> None:
    game, view = scene.game, scene.view
    scene.notes = {seat: counted(len(cards), "card") for seat, cards in enumerate(view.won)}
    if game.players == 1:
        scene.notes[0] = counted(view.turns, "turn")
    show_memo(scene, CLOTH)
    if begun := game.begun(view):
        scene.prompt = ANOTHER[view.layout[begun[0]].role]
    else:
        scene.prompt = tr("a pair! Turn another card" if scene.now("kept") else "turn a card")


describe = describe_place


def picture(game: Memory) -> Art:
    faces = {1: card("clown-grandmother"), 7: card("magician-grandmother")}
    layout = (
        group(
            card_art(faces[n]) if n in faces else circus_back(),
            x=23 + 38 * (n % 4),
            y=33 + 54 * (n // 4),
            scale=0.49,
        )
        for n in range(8)
    )
    return group(ground(CLOTH), layout)
