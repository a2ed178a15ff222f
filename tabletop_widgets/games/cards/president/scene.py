from collections.abc import Iterator, Mapping
from itertools import islice
from math import copysign
from typing import Any

from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import capitalised, counted, joined, tr, tr_as
from tabletop_widgets.parts.hands import Hand
from tabletop_widgets.scene import Art, Scene, group
from tabletop_widgets.scene.art.cards import card_art
from tabletop_widgets.scene.art.pieces import ground, pill
from tabletop_widgets.scene.layouts.card_table import CardTable
from tabletop_widgets.scene.layouts.scores import await_deal, show_points
from tabletop_widgets.scene.palette import CREAM, GOLD, INK

from .art import CLOTH, medal, seal
from .rules import PASS, TITLES, President, State, by_power, in_play

HEIGHT = 620
CORNER = (92, 84)  # where the last trick lies


class Cabinet(CardTable):
    """The players sit in order of title, so that play runs clockwise."""

    def spot(self, seat: int) -> tuple[float, float]:
        view, anchor = self.scene.view, self.scene.anchor
        if not view.order:
            return super().spot(seat)
        return super().spot(anchor + view.order.index(seat) - view.order.index(anchor))


def draw(scene: Scene) -> None:
    view: State = scene.view
    game: President = scene.game
    table = Cabinet(scene, HEIGHT, CLOTH)
    scene.backdrop += seal(*table.centre)
    if any(view.hands):
        _trick(table, view)
        _last_trick(table)
    else:
        _cuts(table, view)
    table.hands(view.hands, order=by_power)
    table.seats({seat: _note(scene, seat) for seat in range(game.players)})
    _titles(table, view)
    if in_play(view):
        _offer(scene, view)
    elif view.order:
        await_deal(scene)
    else:
        scene.go, scene.prompt, scene.dwell = (
            tr_as("lots", "Draw"),
            tr("draw cards for the titles"),
            2,
        )
    show_points(scene, view.scores, game.rounds, not in_play(view), "Round")


def _offer(scene: Scene, view: State) -> None:
    count = len(view.top)
    for move in scene.moves:
        if move == PASS:
            scene.offer(move, label=tr("Pass"))
            continue
        size = len(move.args)
        label = tr("Play {card}" if size == 1 else "Play these {n:card}", card=move[1], n=size)
        scene.offer(move, *map(str, move.args), label=label, any_order=count != 1)
    if not count:
        scene.prompt = tr("pick one or more cards of a rank, and play them")
    elif len(scene.moves) == 1:
        scene.prompt = tr("you cannot beat that, so pass")
    elif count == 1:
        scene.prompt = tr("play a higher card, or pass")
    else:
        scene.prompt = tr("pick {n:higher card} of one rank, or pass", n=count)
    scene.refusal = tr("Pick cards from your hand.")
    scene.dwell = 0.6 if scene.now("passed") and count else 1.2


def _this_round(scene: Scene) -> Iterator[Mapping[str, Any]]:
    """What has happened since the deal, newest first."""
    for step in scene.past:
        for event in reversed(step):
            if "round" in event.fields:
                return
            yield event.fields


def _note(scene: Scene, seat: int) -> str:
    view: State = scene.view
    if seat in view.out:
        return tr("Out first" if seat == view.out[0] else "Last" if view.hands[seat] else "Out")
    if not view.hands[seat]:
        return ""
    for event in islice(_this_round(scene), 3):
        if "passed" not in event:
            break
        if event["who"] == seat:
            return tr("Pass ({n})", n=len(view.hands[seat]))
    return counted(len(view.hands[seat]), "card")


def _titles(table: Cabinet, view: State) -> None:
    for place, seat in enumerate(view.order):
        (x, y), title = table.spot(seat), capitalised(TITLES[place])
        tag = pill(title, GOLD if place == 0 else CREAM, INK, 16)
        if seat == table.scene.anchor:
            art = group(medal(place), x=-140, y=2, scale=0.8) + group(tag, x=190)
        elif x == table.centre[0]:
            art = group(medal(place), x=104, y=-30) + group(tag, y=38)
        else:
            art = group(medal(place), y=80) + group(tag, y=38)
        label = tr("{title}: {name}", title=title, name=table.scene.names[seat])
        table.scene.add(f"title{place}", art, x, y, label=label)


def _cuts(table: Cabinet, view: State) -> None:
    for seat, cut in enumerate(view.cuts):
        if cut:
            x, y = _toward(table, seat)
            label = tr("{card}, drawn by {name}", card=cut[-1], name=table.scene.names[seat])
            table.card(cut[-1], x, y, f"cut{seat}", origin=table.centre, label=label)


def _toward(table: Cabinet, seat: int) -> tuple[float, float]:
    """A place near the centre, on this seat's side."""
    (x, y), (cx, cy) = table.spot(seat), table.centre
    return (cx, cy + copysign(58, y - cy)) if x == cx else (cx + copysign(84, x - cx), cy)


def _spread(table: Cabinet, played: Hand, x: float, y: float, gap: float, **more: Any) -> None:
    for index, card in enumerate(played):
        offset = index - (len(played) - 1) / 2
        table.card(card, x + gap * offset, y, angle=4 * offset, **more)


def _trick(table: Cabinet, view: State) -> None:
    scene, (x, y) = table.scene, table.centre
    if view.top:
        if beaten := next(islice(_plays(scene), 1, None), None):
            _spread(table, beaten, x - 22, y - 34, 26, scale=0.8)
        _spread(table, view.top, x, y, 42, scale=1.1, origin=table.spot(view.holder))
        words = tr("Played by {name}", name=scene.names[view.holder])
        table.caption("middle", words, x, y + 76, 170)
    elif swap := next(iter(scene.now("best")), None):
        mine = (swap["worst"], swap["best"])[:: 1 if swap["who"] == scene.seat else -1]
        for word, hand, side in zip((tr("Given"), tr("Received")), mine, (-1, 1)):
            gap = min(24, 50 / len(hand))
            faces = (
                group(card_art(card), x=gap * (n - (len(hand) - 1) / 2), scale=0.75)
                for n, card in enumerate(hand)
            )
            label = tr("{heading}: {cards}", heading=word, cards=joined(hand, ", "))
            scene.add(f"swap{side}", group(faces), x + 54 * side, y - 6, label=label)
            table.caption(f"swap{side}.caption", word, x + 54 * side, y + 48, 104)
    else:
        table.caption("middle", tr("{name} leads", name=scene.names[view.seat]), x, y, 190)


def _plays(scene: Scene) -> Iterator[Hand]:
    """Those of this trick, newest first."""
    for event in _this_round(scene):
        if "won" in event:
            return
        if "played" in event:
            yield event["played"]


def _last_trick(table: Cabinet) -> None:
    if last := next((event for event in _this_round(table.scene) if "won" in event), None):
        x, y = CORNER
        table.caption("last", tr("Last trick"), x, y - 50, 130)
        _spread(table, last["won"], x, y, 20, scale=0.66)
        table.caption("last.who", table.scene.names[last["who"]], x, y + 50, 130)


def picture(game: President) -> Art:
    twos = (
        group(card_art(card), x=100 + 22 * n, y=64, scale=0.64, angle=14 * n - 4)
        for n, card in enumerate(cards("2s 2h"))
    )
    wreath = group(seal(0, 0), x=80, y=60, scale=0.56)
    return group(ground(CLOTH[0]), wreath, twos, group(medal(0), x=40, y=60, scale=1.15))
