"""Players and their chips round a pot, for up to twelve seats.

The ring fills the table's width, and `RING` of its height. It leaves the middle free for a game's
centrepiece, 320 by 220, and a game may put a panel of its own below.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from tabletop_widgets.i18n import counted, joined
from tabletop_widgets.scene import WIDTH, Art, Point, Scene, box, cached, group, stroke
from tabletop_widgets.scene.art.pieces import (
    chips,
    crown,
    has_won,
    is_lit,
    nameplate,
    pill,
    send_chips,
)
from tabletop_widgets.scene.palette import GOLD, INK, NAVY, PAPER

RING = 470
MIDDLE = (WIDTH / 2, RING / 2)
_MAT = (146, 100)
_EDGE = (91, 68)  # from the table's edges to the middle of the outer mats

Payment = tuple[int, int, int]  # the payer's place, the payee's, and the amount


@cached
def ring(players: int, anchor: int = 0) -> tuple[Point, ...]:
    """Each seat's place: `anchor` at the near edge, and the next seat on its left."""
    side = 0 if players < 4 else 1 if players < 10 else 2
    near = (players - 2 * side) // 2 or 1
    far = players - 2 * side - near

    def row(count: int) -> list[float]:
        gap = 152 if count > 3 else 190
        return [WIDTH / 2 + gap * (n - (count - 1) / 2) for n in range(count)]

    column = [RING / 2 + 110 * (n - (side - 1) / 2) for n in range(side)]
    places = [
        *((x, RING - _EDGE[1]) for x in reversed(row(near))),
        *((_EDGE[0], y) for y in reversed(column)),
        *((x, _EDGE[1]) for x in row(far)),
        *((WIDTH - _EDGE[0], y) for y in column),
    ]
    return tuple(places[(seat - anchor + near // 2) % players] for seat in range(players))


def free_sides(players: int) -> tuple[Point, ...]:
    """The places left and right of the middle, if nobody sits there: room for scenery."""
    return () if players >= 4 else ((_EDGE[0], RING / 2), (WIDTH - _EDGE[0], RING / 2))


def stack(amount: int) -> Art:
    """What lies on a mat unless a game says otherwise: a stack, and its amount beside it."""
    return group(chips(amount, number=False), x=-26, y=14) + group(pill(str(amount), size=20), x=22)


def show_seats(
    scene: Scene, held: Sequence[int], art: Callable[[int], Art] = stack, dish: Art | None = None
) -> tuple[Point, ...]:
    """Each seat's mat or `dish`, with its name and the `art` for its chips. Returns the places."""
    places = ring(scene.game.players, scene.anchor)
    for seat, (x, y) in enumerate(places):
        scene.notes[seat] = note = counted(held[seat], "chip")
        mat = _mat(seat, scene.names[seat], is_lit(scene, seat), has_won(scene, seat), dish)
        scene.add(f"seat{seat}", mat, x, y, label=joined([scene.names[seat], note], ": "))
        scene.add(f"chips{seat}", art(held[seat]), x, y - 14)
    return places


@cached
def _mat(seat: int, name: str, active: bool, won: bool, dish: Art | None) -> Art:
    edge, width = (GOLD, 4) if active else (PAPER, 1)
    return group(
        dish or box(*_MAT, NAVY, rx=16, fill_opacity=0.82, stroke=edge, stroke_width=width),
        group(nameplate(seat, name, active=active, width=138), y=31),
        group(crown(), x=-54, y=-45, angle=-14) if won else (),
    )


def payments(scene: Scene) -> list[Payment]:
    """What the last step paid, as `rules.give` tells it."""
    return [fields["paid"] for fields in scene.now("paid")]


def show_payments(scene: Scene, paid: Iterable[Payment], pot: Point, tags: bool = True) -> None:
    """Chips travel between the seats and the pot, which is place -1, and leave `tags` behind."""
    places = (*ring(scene.game.players, scene.anchor), pot)
    changes = [0] * len(places)
    for number, (payer, payee, amount) in enumerate(paid):
        send_chips(scene, f"paid{number}", amount, places[payer], places[payee])
        changes[payer] -= amount
        changes[payee] += amount
    if tags:
        show_changes(scene, dict(enumerate(changes[:-1])))


def show_changes(scene: Scene, changes: Mapping[int, int]) -> None:
    """A tag such as +3 on the mat of each seat whose chips have just changed."""
    places = ring(scene.game.players, scene.anchor)
    for seat, change in changes.items():
        if change:
            tag, (x, y) = pill(f"{change:+}".replace("-", "−"), PAPER, INK), places[seat]
            scene.add(f"change{seat}", tag, x + 48, y - 43, effect="pop")


def arrow(colour: str = INK) -> Art:
    """It points right, and is 26 long."""
    return stroke("M-12 0H12M4-8L13 0L4 8", colour, 4)
