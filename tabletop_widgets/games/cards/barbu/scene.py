from typing import Any

from tabletop_widgets.engine.cards import cards
from tabletop_widgets.games.families.tricks.art import Cloth, fan_picture
from tabletop_widgets.games.families.tricks.scene import TrickTable
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene import Art, Scene, box, cached, group, text
from tabletop_widgets.scene.palette import CREAM, GOLD, GREY, PAPER, RED

from .art import beard, contract_art
from .rules import BARBU, CONTRACTS, HEARTS, NAMES, QUEENS, SALAD, TRICKS, Barbu

CLOTH = Cloth("#7d2335", "#5c1826", beard)
TILE = 102, 132
PLACES = (211, 190), (320, 190), (429, 190), (265, 330), (375, 330)
AVOID = {
    TRICKS: tr("Take no tricks"),
    HEARTS: tr("Take no hearts"),
    QUEENS: tr("Take no queens"),
    BARBU: tr("No king of hearts"),
    SALAD: tr("Take nothing at all"),
}


def draw(scene: Scene) -> None:
    table, game, view = TrickTable(scene, CLOTH, names_deals=True), scene.game, scene.view
    table.lay_out()
    if contract := view.terms.contract:
        table.plaque(NAMES[contract], _price(game, contract), AVOID[contract], _emblem(contract))
        for seat, points in enumerate([] if table.finished else game.penalties(view)):
            if points:
                table.tag(seat, tr("Penalty {points}", points=points), RED, PAPER)
    elif table.choosing:
        _contracts(scene)


def _contracts(scene: Scene) -> None:
    game, view = scene.game, scene.view
    for contract, place in zip(CONTRACTS, PLACES):
        is_open = contract in game.choices(view)
        words = _price(game, contract) if is_open else tr("played")
        scene.add(
            contract,
            _tile(contract, words, is_open),
            *place,
            size=TILE,
            label=joined([NAMES[contract], joined([AVOID[contract], words], ": ")], ". "),
            why=None if is_open else game.why_not(view, contract),
        )
        if contract in scene.moves:
            scene.offer(contract, contract, label=NAMES[contract])
    scene.prompt = tr("choose what everyone must avoid")


def _price(game: Barbu, contract: str) -> str:
    return {
        TRICKS: tr("{points} each", points=game.trick_penalty),
        HEARTS: tr("{points}, ace {ace}", points=game.heart_penalty, ace=game.ace_penalty),
        QUEENS: tr("{points} each", points=game.queen_penalty),
        BARBU: tr("costs {points}", points=game.barbu_penalty),
        SALAD: tr("all four"),
    }[contract]


@cached
def _tile(contract: str, words: str, is_open: bool) -> Art:
    return group(
        box(*TILE, CREAM, rx=10, stroke=GOLD, stroke_width=2),
        group(contract_art(contract), y=-24),
        text(NAMES[contract], 0, 28, 19, bold=True, fit=94),
        text(words, 0, 50, 16, fit=94),
        () if is_open else box(*TILE, GREY, rx=10, opacity=0.55),
    )


@cached
def _emblem(contract: str) -> Art:
    return box(58, 58, CREAM, rx=8) + group(contract_art(contract), scale=0.64)


def describe(scene: Scene, move: Any) -> str | None:
    return tr("Choose the {name} contract", name=NAMES[move]) if move in CONTRACTS else None


def picture(game: Barbu) -> Art:
    return fan_picture(CLOTH, cards("Qs Ah Qd Kh"))
