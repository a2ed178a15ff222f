"""A question is put together like a sentence: press a family, then a role, then a player."""

from tabletop_widgets.engine import THROW, Move
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import capitalised, counted, tr
from tabletop_widgets.parts.circus import FAMILIES, FAMILY_NAMES, ROLE_NAMES, ROLES
from tabletop_widgets.scene import NOTHING, WIDTH, Art, Point, Scene, box, cached, group, text
from tabletop_widgets.scene.art.cards import card_art, fan
from tabletop_widgets.scene.art.circus import COLOURS, big_top, emblem, head
from tabletop_widgets.scene.art.circus import ROLE_NAMES as SHORT_ROLES
from tabletop_widgets.scene.art.pieces import badge, ground, nameplate, pill
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.palette import CREAM, GREEN, INK, PAPER, RED

from .rules import MEMBERS, FamilyCircus, State

CLOTH = "#2b3a78"
HEIGHT, STAGE, FAMILY_ROW, ROLE_ROW = 640, 186, 296, 388
STOCK = WIDTH / 2 - 108, STAGE
TILE, FACE_TILE = (84, 84), (98, 80)


class Ring(CardTable):
    def spot(self, seat: int) -> Point:
        """Rivals at the sides sit higher than usual, to leave the full width for asking."""
        x, y = super().spot(seat)
        return x, y if seat == self.scene.anchor else min(y, STAGE + 26)


def draw(scene: Scene) -> None:
    view: State = scene.view
    table = Ring(scene, HEIGHT)
    scene.backdrop = big_top(HEIGHT, CLOTH, awning=False)
    table.stock(len(view.stock), *STOCK, scale=0.8, why=tr("You draw only when the answer is no."))
    _families(scene, view)
    _roles(scene)
    given = [ask for ask in scene.now("asked") if ask["given"]]
    table.hands(view.hands, source=table.spot(given[0]["whom"]) if given else STOCK)
    _seats(table, view)
    _stage(table)
    asks = [move for move in scene.moves if move != THROW]
    is_duel = len({rival for _, rival, _ in asks}) == 1
    for move in asks:
        scene.offer(*_asking(move, is_duel))
    if is_duel:
        scene.prompt = tr("pick a family, then a member")
    elif asks:
        scene.prompt = tr("pick a family, then a member, then a player")
    scene.go = tr("Draw") if view.hands else tr("Deal")
    scene.dwell = 2.6 if scene.now("family") else 1.8


@cached
def _asking(move: Move, is_duel: bool) -> tuple[str, ...]:
    """A move's text and keys. Six players have over a hundred, so each is spelled only once."""
    _, rival, card = move
    return str(move), card.family, card.role, *(() if is_duel else (f"seat{rival}",))


def _families(scene: Scene, view: State) -> None:
    owners = {card.family: seat for seat, laid in enumerate(view.laid) for card in laid}
    hand = view.hands[scene.seat] if view.hands and scene.seat is not None else ()
    for index, family in enumerate(FAMILIES[: scene.game.families]):
        held, owner = sum(card.family == family for card in hand), owners.get(family)
        name = FAMILY_NAMES[family]
        if owner is None:
            label = tr("The {name} family: you hold {n}", name=name, n=held)
            why = tr("You may ask only for a family of which you hold a card.")
        else:
            label = tr("The {name} family: laid down by {who}", name=name, who=scene.names[owner])
            why = tr("That family is complete.")
        place = WIDTH / 2 + 89 * (index - (scene.game.families - 1) / 2), FAMILY_ROW
        # What is pressed first gets carried along, as a piece would be. The tile must stay put.
        scene.add(f"{family} tile", _family_tile(family, held, owner), *place)
        scene.add(family, NOTHING, *place, size=TILE, label=label, why=why)


def _roles(scene: Scene) -> None:
    why = tr("Pick a family first, and then one of its members that you lack.")
    for index, role in enumerate(ROLES):
        x, label = WIDTH / 2 + 104 * (index - 2.5), tr("The {role}", role=ROLE_NAMES[role])
        scene.add(role, _role_tile(role), x, ROLE_ROW, size=FACE_TILE, label=label, why=why)
    scene.refusal = tr("Pick a family, then a member that you lack, then a player who has cards.")


def _seats(table: Ring, view: State) -> None:
    scene = table.scene
    scores = [len(laid) // len(ROLES) for laid in view.laid]
    scene.notes = {seat: counted(score, "family/families") for seat, score in enumerate(scores)}
    table.seats()
    sizes = map(len, view.hands or [()] * len(scores))
    scene.sheet(["", tr("Cards"), tr("Families")], zip(scene.names, sizes, scores))


def _stage(table: Ring) -> None:
    """The family that was just laid down, or else the last question and its answer."""
    scene, x = table.scene, WIDTH / 2
    for laid in scene.now("family")[:1]:
        for index, card in enumerate(MEMBERS[laid["family"]]):
            spot = table.spot(laid["who"])
            place = x - 26 + 30 * index, STAGE
            table.card(card, *place, angle=3 * index - 8, scale=0.9, origin=spot, exit=spot)
        return
    if ask := scene.latest("asked"):
        lucky = scene.now("lucky")
        words = tr("{name} asked for {card}", name=scene.names[ask["who"]], card=ask["asked"])
        scene.add("asked", card_art(ask["asked"]), x - 14, STAGE, scale=0.95, label=words)
        art = _answer(ask["whom"], scene.names[ask["whom"]], ask["given"], bool(lucky))
        scene.add("answer", art, x + 94, STAGE, effect="pop" if scene.now("asked") or lucky else "")
        if ask["given"] and scene.now("asked") and ask["who"] != scene.seat:
            start, end = table.spot(ask["whom"]), table.spot(ask["who"])
            scene.add("given", card_art(ask["asked"]), *end, scale=0.6, origin=start, effect="pass")


@cached
def _answer(seat: int, name: str, is_given: bool, is_drawn: bool) -> Art:
    answer = tr("Drawn!" if is_drawn else "Yes!" if is_given else "No")
    tag = pill(answer, GREEN if is_given or is_drawn else RED, size=22)
    return group(nameplate(seat, name, width=124), y=-20) + group(tag, y=20)


@cached
def _family_tile(family: str, held: int, owner: int | None) -> Art:
    is_open = owner is None
    return group(
        box(*TILE, COLOURS[family] if is_open else CREAM, rx=9, stroke=PAPER, stroke_opacity=0.6),
        group(emblem(family, 23), x=-13 if held or not is_open else 0, y=-11),
        text(f"{held}/6", 25, -11, 16, PAPER, bold=True) if held else (),
        () if owner is None else group(badge(owner, 14), x=24, y=-11),
        text(capitalised(FAMILY_NAMES[family]), 0, 27, 16, PAPER if is_open else INK, fit=84),
        opacity=1 if held or not is_open else 0.5,
    )


@cached
def _role_tile(role: str) -> Art:
    return group(
        box(*FACE_TILE, "#cfe3f2", rx=9),
        group(head(role), y=-12, scale=1.05),
        text(SHORT_ROLES[role], y=28, size=16, bold=True, fit=FACE_TILE[0] - 4),
    )


def describe(scene: Scene, move: Move) -> str:
    _, rival, card = move
    return tr("Ask {name} for {card}", name=scene.names[rival], card=card)


def picture(game: FamilyCircus) -> Art:
    hand = cards(["tamer-son", "strongman-grandmother", "magician-father", "clown-daughter"])
    return ground(CLOTH) + group(fan(hand, 110), x=80, y=132, scale=0.68)
