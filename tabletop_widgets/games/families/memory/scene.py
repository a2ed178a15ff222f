"""The table of a memory game: a layout of Circus cards under the big top, and the seats below."""

from tabletop_widgets.engine import HIDDEN
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, box, cached, group, text
from tabletop_widgets.scene.art.cards import CARD, card_art, card_label, framed
from tabletop_widgets.scene.art.circus import big_top, circus_back
from tabletop_widgets.scene.art.pieces import badge, nameplate
from tabletop_widgets.scene.palette import CREAM, INK

TOP, ROOM = 46, (612, 430)  # where the layout starts, and the most that it may take
PITCH = (CARD[0] + 6, CARD[1] + 6)


def show_memo(scene: Scene, cloth: str) -> None:
    """Set `scene.notes` first. A card is keyed by its place, whichever way up it lies."""
    places, scale = _grid(len(scene.game.pack))
    bottom = places[-1][1] + scale * PITCH[1] / 2
    spots = _spots(scene.game.players, bottom + 36)
    scene.height = round(spots[-1][1] + 44)
    scene.backdrop = big_top(scene.height, cloth)
    if scene.result and not any(scene.view.layout):
        _curtain_call(scene, places, scale, spots)
    else:
        _layout(scene, places, scale)
        _kept(scene, places, scale, spots)
    for seat, name in enumerate(scene.names):
        x, y = spots[seat]
        plate = nameplate(seat, name, scene.notes[seat], seat == scene.actor, 160)
        scene.add(f"seat{seat}", plate, x - 19, y, label=joined([name, scene.notes[seat]], ": "))
        if sets := len(scene.view.won[seat]) // scene.game.size:
            scene.add(f"won{seat}", _winnings(min(sets, 5)), x + 80, y)
    scene.dwell = 2.4 if scene.now("missed") or scene.now("kept") else 1.2


def describe_place(scene: Scene, number: int) -> str:
    """A card's back bears the number of its place. One that was just missed is still face up."""
    card = scene.view.layout[number - 1]
    if card is HIDDEN:
        return tr("Turn the card in place {number}", number=number)
    return tr("Pick {card}, face up in place {number}", card=card, number=number)


def _layout(scene: Scene, places: list[Point], scale: float) -> None:
    view = scene.view
    turned = [fields["place"] for fields in scene.now("place")]
    for index, card in enumerate(view.layout):
        number, key = index + 1, f"place{index + 1}"
        if card is None:
            scene.add(key, _GAP, *places[index], scale=scale)
            continue
        is_move = number in scene.moves
        art = _back(number) if card is HIDDEN else card_art(card)
        scene.add(
            key,
            framed(card) if index in view.up else art,
            *places[index],
            size=CARD,
            scale=scale,
            mark="faint",
            label=tr("Place {number}: {card}", number=number, card=card_label(card)),
            why=scene.game.why_not(view, str(number)) if scene.moves and not is_move else None,
            origin=(WIDTH / 2, TOP),
            effect="flip" if number in turned else "",
        )
        if is_move:
            scene.offer(number, key)


def _kept(scene: Scene, places: list[Point], scale: float, spots: list[Point]) -> None:
    """A set that was just found stays in its places for a moment, to be seen."""
    for found in scene.now("kept"):
        for index, card in zip(found["places"], found["kept"]):
            scene.add(
                f"kept{index}",
                framed(card) + _owner(found["who"]),
                *places[index],
                scale=scale,
                label=tr("{card}, won by {name}", card=card, name=scene.names[found["who"]]),
                exit=spots[found["who"]],
                effect="flip" if index == found["places"][-1] else "",
            )


def _curtain_call(scene: Scene, places: list[Point], scale: float, spots: list[Point]) -> None:
    """At the end the whole troupe comes back, sorted by who won it."""
    won = enumerate(scene.view.won)
    troupe = [(seat, card) for seat, cards in won for card in sorted(cards, key=scene.game.kind)]
    for (seat, card), place in zip(troupe, places):
        label = tr("{card}, won by {name}", card=card, name=scene.names[seat])
        art = card_art(card) + _owner(seat)
        scene.add(str(card), art, *place, scale=scale, label=label, origin=spots[seat])


@cached
def _owner(seat: int) -> Art:
    return group(badge(seat, 13), x=22, y=37)


@cached
def _grid(count: int) -> tuple[list[Point], float]:
    """The places, in the full rectangle that shows the cards largest, and their scale."""

    def fit(across: int) -> float:
        return min(ROOM[0] / across / PITCH[0], ROOM[1] / (count // across) / PITCH[1], 1.5)

    across = max((n for n in range(count, 0, -1) if count % n == 0), key=fit)
    scale = fit(across)
    width, height = PITCH[0] * scale, PITCH[1] * scale
    return [
        (WIDTH / 2 + (n % across - (across - 1) / 2) * width, TOP + (n // across + 0.5) * height)
        for n in range(count)
    ], scale


def _spots(players: int, top: float) -> list[Point]:
    across = players if players <= 3 else (players + 1) // 2
    return [
        (WIDTH / 2 + (seat % across - (across - 1) / 2) * 208, top + seat // across * 54)
        for seat in range(players)
    ]


_GAP = box(*CARD, INK, rx=7, opacity=0.18)


@cached
def _back(number: int) -> Art:
    return circus_back() + text(number, y=35, size=18, fill=CREAM, bold=True)


@cached
def _winnings(sets: int) -> Art:
    return group(group(circus_back(), angle=7 * n - 3 * sets, scale=0.38) for n in range(sets))
