"""What games of turns and totals share: a place or a lane for each seat, and the round."""

from collections.abc import Callable, Sequence

from tabletop_widgets.i18n import counted, joined, tr
from tabletop_widgets.scene import WIDTH, Art, Scene, box, cached, group, text
from tabletop_widgets.scene.art.pieces import badge, caption, crown, has_won, is_lit
from tabletop_widgets.scene.palette import GOLD, INK, PAPER

MARGIN = 16
ROOM_FOR_A_NAME = 96


def last_thrower(scene: Scene) -> int:
    """Whose dice lie on the table. A finished turn stays on show until the next throw."""
    last = scene.latest("dice")
    return int(last["who"] if last else scene.view.seat)


def place_width(players: int) -> float:
    return min(170, (WIDTH - 2 * MARGIN) / players)


def place_x(seat: int, players: int) -> float:
    """The middle of a seat's place, in a row across the table."""
    return WIDTH / 2 + (seat - (players - 1) / 2) * place_width(players)


def lane_y(seat: int, players: int, top: float, bottom: float) -> float:
    """The middle of a seat's lane."""
    return top + (seat + 0.5) * (bottom - top) / players


def show_totals(scene: Scene, y: float, art: Callable[[int, float], Art], full: int) -> None:
    """Each seat's `art(seat, share)` standing at height `y`, above its name and total.

    The share is its part of `full`, or of the best total once that is higher.
    """
    totals: Sequence[int] = scene.view.totals
    width, most = place_width(len(totals)), max(full, *totals)
    for seat, total in enumerate(totals):
        x, name = place_x(seat, len(totals)), scene.names[seat]
        scene.notes[seat] = note = counted(total, "point")
        scene.add(f"total{seat}", art(seat, round(total / most, 2)), x, y)
        plate = _plate(seat, name, total, width - 4, is_lit(scene, seat), has_won(scene, seat))
        scene.add(f"plate{seat}", plate, x, y + 28, label=joined([name, note], ": "))


@cached
def _plate(seat: int, name: str, total: int, width: float, lit: bool, won: bool) -> Art:
    ink, roomy = INK if lit else PAPER, width >= ROOM_FOR_A_NAME
    return group(
        box(width, 50, GOLD if lit else INK, rx=12, stroke=PAPER, stroke_opacity=0.3),
        group(badge(seat, 13), x=19 - width / 2 if roomy else 0, y=0 if roomy else -13),
        text(name, 15, -11, 17, ink, fit=width - 42) if roomy else (),
        text(total, 15 * roomy, 12, 22 if roomy else 18, ink, bold=True, fit=width - 6),
        group(crown(), x=width / 2 - 8, y=-27, angle=18, scale=0.7) if won else (),
    )


def show_round(scene: Scene, x: float, y: float) -> None:
    """'Round 2 of 5', in a game that has several."""
    if (rounds := scene.game.rounds) > 1:
        number = min(scene.view.round + 1, rounds)
        caption(scene, "round", tr("Round {round} of {rounds}", round=number, rounds=rounds), x, y)
