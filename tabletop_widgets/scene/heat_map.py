"""A figure for each square of a race game's board."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop_widgets.engine import Game, SetupError
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.registry import GAMES
from tabletop_widgets.i18n import current, joined, tr, translated

from .art.diagrams import Picture
from .drawing import hooks, scene_of
from .layouts.track import Track, square_of, thrower_of
from .palette import INK, PAPER
from .scene import WIDTH
from .svg import Art, circle, document, group, text

COLD, HOT = (255, 247, 214), (176, 16, 38)


def heat_map(
    game: Game, throws: dict[Any, float], seat: int, square: Callable[[Any], int] | None = None
) -> Picture:
    """Draw the expected `throws` from each state on the game's own board, or on a plain track.

    The hook `standing(game, state, seat)` lists the name, place and radius of each piece.
    """
    if (standing := hooks(game, "standing")) and not square:
        scene = scene_of(Match(game, 0, paced=True), None)
        board, height = scene.backdrop, scene.height
        pieces: Callable[[Any], Any] = partial(standing[0], game, seat=seat)
    elif not any(throws.values()) or (game.id in GAMES and not square):
        raise SetupError(f"{game.title} has no board for a heat map. Goose and Ludo have.")
    else:
        track = Track(list(throws), square or square_of(game, list(throws), seat))
        board, height, pieces = track.art(), track.height, track.standing
    thrower = thrower_of(game, [state for state, count in throws.items() if count])
    totals: dict[Any, float] = defaultdict(float)
    for state, count in throws.items():
        for piece in pieces(state) if count and thrower(state) == seat else ():
            totals[piece] += count
    if not totals or (most := max(totals.values())) == float("inf"):
        raise SetupError("A heat map needs a game that ends, in which that seat throws.")
    discs = (
        group(_disc(n, n / most, radius), x=x, y=y) for (_, (x, y), radius), n in totals.items()
    )
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)[:5]
    busiest = joined(
        (f"{square[0]} ({current().numeral(f'{totals[square]:.2f}')})" for square in ranked), ", "
    )
    about = tr(
        "Throws from each square of {game}. The most are from {squares}.",
        game=game.title,
        squares=busiest,
    )
    words = translated(about)
    return Picture(str(document(group(board, discs), WIDTH, height, words)), words, 450)


def _disc(count: float, share: float, radius: float) -> Art:
    heat = share**0.5  # or one busy square would leave all the others pale
    colour = "#" + "".join(f"{round(a + (b - a) * heat):02x}" for a, b in zip(COLD, HOT))
    figure = (
        f"{count:.2f}"[1:] if count < 0.995 else f"{count:.1f}" if count < 9.95 else round(count)
    )
    ink = PAPER if heat > 0.62 else INK
    return circle(0, 0, radius, colour, stroke=INK) + text(
        current().numeral(str(figure)), size=0.85 * radius, fill=ink, bold=True
    )
