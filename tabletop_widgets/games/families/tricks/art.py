"""What is drawn on the table of a trick game: its cloth, its panels and the cards played."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tabletop_widgets.engine.cards import RANK_LETTERS, Card, rank_index
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene import NOTHING, WIDTH, Art, Point, cached
from tabletop_widgets.scene.art.cards import card_art, fan, framed
from tabletop_widgets.scene.art.pieces import badge, felt, ground
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, NAVY, PAPER
from tabletop_widgets.scene.svg import box, circle, group, path, rect, star, text

HEIGHT = 600
CENTRE: Point = WIDTH / 2, 256
PANEL = 188, 104  # the size of the plaque, and of the last trick


class Cloth(NamedTuple):
    colour: str
    edge: str
    motif: Callable[[], Art]  # about 100 across, in one colour, which it takes from its group


@cached
def backdrop(cloth: Cloth) -> Art:
    motif = cloth.motif()
    dots = {"stroke_width": 4, "stroke_dasharray": "0.1 11.9", "stroke_linecap": "round"}
    ring = group(
        circle(0, 0, 136, cloth.edge, opacity=0.55),
        circle(0, 0, 136, "none", stroke=GOLD, stroke_opacity=0.35, stroke_width=2),
        circle(0, 0, 126, "none", stroke=GOLD, stroke_opacity=0.35, **dots),
        group(motif, scale=1.8, fill=GOLD, opacity=0.16),
        x=CENTRE[0],
        y=CENTRE[1],
    )
    return group(
        felt(HEIGHT, cloth.colour, cloth.edge),
        rect(17, 17, WIDTH - 34, HEIGHT - 34, "none", rx=10, stroke=GOLD, stroke_opacity=0.25),
        ring,
        (group(motif, x=x, y=560, scale=0.36, fill=GOLD, opacity=0.4) for x in (46, WIDTH - 46)),
    )


@cached
def plaque_art(title: str, words: str, footer: str, emblem: Art) -> Art:
    return group(
        panel(),
        group(emblem, x=-60, y=-14),
        text(title, 30, -26, 21, GOLD, bold=True, fit=116),
        text(words, 30, -1, 17, PAPER, fit=116),
        text(footer, 0, 35, 17, CREAM, fit=176),
    )


@cached
def played(card: Card, seat: int, holds: bool) -> Art:
    """A card in a trick, with who played it. The best one has a halo and a star."""
    crown = group(star(14, GOLD, stroke=INK, stroke_width=1.5), x=33, y=-48) if holds else NOTHING
    return group(
        framed(card) if holds else card_art(card), crown, group(badge(seat, 11), x=-25, y=40)
    )


@cached
def last_trick_art(seats: tuple[int, ...], cards: tuple[Card, ...], winner: int) -> Art:
    gap, scale = min(43, 136 / (len(cards) - 1)), 0.56
    return group(
        panel(),
        text(tr("Last trick"), 0, -38, 16, CREAM, fit=176),
        (
            group(
                played(card, seat, seat == winner),
                x=gap * (index - (len(cards) - 1) / 2),
                y=7 if seat == winner else 16,
                scale=scale,
            )
            for index, (seat, card) in enumerate(zip(seats, cards))
        ),
    )


@cached
def ladder(ranks: str) -> str:
    """Ranks from high to low, as the cards show them."""
    by_letter = {letter: rank for rank, letter in RANK_LETTERS.items()}
    return joined(rank_index(by_letter[letter]) for letter in ranks[:8])


@cached
def team_sign(team: int) -> Art:
    if team == 0:
        sun = star(12, GOLD, points=10, inner=0.62) + circle(0, 0, 5.5, PAPER)
        return circle(0, 0, 14, "#b4500a", stroke=PAPER, stroke_width=1.5) + sun
    moon = path("M3-9A9 9 0 1 0 9 4A7.5 7.5 0 0 1 3-9Z", CREAM)
    return circle(0, 0, 14, NAVY, stroke=PAPER, stroke_width=1.5) + moon


def panel(width: float = PANEL[0], height: float = PANEL[1]) -> Art:
    return box(width, height, INK, rx=12, fill_opacity=0.42, stroke=GOLD, stroke_opacity=0.55)


def fan_picture(cloth: Cloth, cards: Sequence[Card], extra: Art = NOTHING) -> Art:
    """A lobby picture: the game's motif above its telling cards."""
    return group(
        ground(cloth.colour),
        group(cloth.motif(), x=80, y=24, scale=0.4, fill=GOLD),
        group(fan(cards, 120), x=80, y=150, scale=0.6),
        extra,
    )


def verdict_art(lines: Sequence[str]) -> Art:
    top = -12 * (len(lines) - 1)
    return box(580, 24 * len(lines) + 18, CREAM, rx=12, stroke=GOLD, stroke_width=3) + group(
        text(line, 0, top + 24 * n, 18, bold=True, fit=560) for n, line in enumerate(lines)
    )
