"""Each seat has a column: its tower and pile below, and the cards that it has turned above."""

from tabletop_widgets.engine import THROW
from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import counted, tr
from tabletop_widgets.parts.hands import Hands
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, group, rect
from tabletop_widgets.scene.art.cards import CARD, card_art, pile
from tabletop_widgets.scene.art.pieces import ground, nameplate, pill
from tabletop_widgets.scene.art.slap import palm
from tabletop_widgets.scene.palette import GOLD, GRASS, INK, RED, SKY, WATER

from . import art
from .rules import CorsicanWar, State, War, pile_size

BATTLE, PILE = 146, art.GROUND - 48
SHOWN = 4  # the most cards of one seat that are drawn in a war


def draw(scene: Scene) -> None:
    game, view = scene.game, scene.view
    is_corsican = isinstance(game, CorsicanWar)
    scene.height, scene.backdrop = art.HEIGHT, art.coast() if is_corsican else art.field()
    for seat in range(game.players):
        _castle(scene, seat, art.SANDSTONE if is_corsican else art.STONE)
    if taken := scene.now("battle"):  # it stays on show until the next cards are turned
        winner = taken[0]["who"]
        _battle(scene, taken[0]["battle"], (_column(scene, winner), PILE))
        prize = pill(tr("Takes {n}", n=taken[0]["count"]), GOLD, INK, 19)
        scene.add("prize", prize, _column(scene, winner), BATTLE + 76, effect="pop")
    else:
        _battle(scene, view.table, None)
    _alarms(scene, view)
    if game.battles and not scene.result:
        words = tr("{n:battle} to go", n=game.battles - view.battles)
        scene.add("battles", pill(words, size=16), WIDTH - 88, 22, label=words)
    # A race must look the same with a tie and without, apart from the cards themselves.
    if view.racing:
        scene.go = tr("Slap!" if view.slapper is None else "Pay a card")
        scene.prompt = tr("slap if your card ties for highest") if view.slapper is None else ""
    else:
        scene.go = tr("Turn the cards")
        scene.prompt = tr("war! Turn one more card" if _at_war(scene) else "turn the next cards")
    scene.dwell = 1.6 if scene.now("war") or scene.now("slap") else 1


def _column(scene: Scene, seat: int) -> float:
    players: int = scene.game.players
    return WIDTH / 2 + (seat - (players - 1) / 2) * _pitch(players)


def _pitch(players: int) -> float:
    return min(230, 630 / players)


def _at_war(scene: Scene) -> bool:
    return any(len(tie["war"]) > 1 for tie in scene.now("war"))


def _castle(scene: Scene, seat: int, stone: str) -> None:
    x, size, name = _column(scene, seat), pile_size(scene.view, seat), scene.names[seat]
    scene.notes[seat] = counted(size, "card")
    scene.add(f"tower{seat}", art.tower(seat, size, stone), x, art.GROUND)
    if size:
        label = tr("{name}'s pile of {n:card}", name=name, n=size)
        scene.add(f"pile{seat}", pile(size), x, PILE, size=CARD, scale=0.86, label=label)
        scene.racers[seat] = f"pile{seat}"
        if THROW in scene.moves and seat in scene.view.fighters:
            scene.offer(THROW, f"pile{seat}", label=tr("Turn the cards"))
    has_won = scene.result is not None and seat in scene.result.winners
    plate = nameplate(seat, name, "", has_won, min(190, _pitch(scene.game.players) - 3))
    scene.add(f"seat{seat}", plate, x, art.GROUND + 34)


def _battle(scene: Scene, table: Hands, winner: Point | None) -> None:
    scale = 1.35 if scene.game.players <= 4 else 1.15
    for seat, shown in enumerate(table):
        x = _column(scene, seat)
        if not shown and seat in scene.view.fighters:
            scene.add(f"landing{seat}", art.landing(), x, BATTLE, scale=scale)
        for depth, card in reversed(list(enumerate(shown[::-1][:SHOWN]))):
            scene.add(
                str(card),
                card_art(card),
                x - 3 * depth,
                BATTLE - min(36, 70 / min(len(shown) - 1 or 1, SHOWN - 1)) * depth,
                scale=scale,
                label=tr("{card}, from {name}", card=card, name=scene.names[seat]),
                origin=(x, PILE),
                exit=winner,
            )


def _alarms(scene: Scene, view: State) -> None:
    if _at_war(scene):
        x = sum(_column(scene, seat) for seat in view.fighters) / len(view.fighters)
        y = BATTLE if scene.game.players == 2 else BATTLE + 108
        scene.add("war", art.burst(), x, y, label=tr("War!"), effect="pop")
    for slap in scene.now("slap"):
        x = _column(scene, slap["slap"])
        scene.add("slap", palm(slap["slap"]), x + 16, BATTLE + 16, angle=-14, origin=(x, PILE))
        if "false" in slap or "card" in slap:
            scene.add("false", pill(tr("No tie!"), RED), x, BATTLE + 108, label=tr("A false slap"))


def picture(game: War) -> Art:
    is_corsican = isinstance(game, CorsicanWar)
    left, right = map(card_art, cards("9s 9h" if is_corsican else "Ks Kh"))
    return group(
        ground("#ffd9a8" if is_corsican else SKY),
        rect(0, 86, 160, 34, WATER if is_corsican else GRASS),
        group(left, x=46, y=58, angle=-12, scale=0.74),
        group(right, x=114, y=58, angle=12, scale=0.74),
        group(palm(0) if is_corsican else art.burst(), x=80, y=82, scale=0.66),
    )
