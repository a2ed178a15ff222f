"""Small things that lie on many tables: counters, chips, labels, and the table itself."""

from tabletop_widgets.i18n import joined
from tabletop_widgets.scene.fit import fit, width_of
from tabletop_widgets.scene.palette import (
    BLUE,
    DARK_FELT,
    DARK_WOOD,
    FELT,
    GOLD,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    RED,
    WOOD,
    seat_colour,
)
from tabletop_widgets.scene.scene import WIDTH, Scene
from tabletop_widgets.scene.svg import (
    Art,
    Point,
    box,
    cached,
    circle,
    ellipse,
    group,
    path,
    rect,
    star,
    stroke,
    text,
)

PICTURE = (160, 120)  # the size of a game's picture in the lobby


@cached
def felt(height: float, colour: str = FELT, edge: str = DARK_FELT) -> Art:
    """A cloth table in a wooden frame."""
    return group(
        rect(0, 0, WIDTH, height, DARK_WOOD, rx=22),
        rect(3, 3, WIDTH - 6, height - 6, WOOD, rx=20, opacity=0.45),
        rect(10, 10, WIDTH - 20, height - 20, colour, rx=14, stroke=edge, stroke_width=4),
    )


def ground(colour: str = FELT) -> Art:
    """The background of a lobby picture."""
    return rect(0, 0, *PICTURE, colour)


@cached
def badge(seat: int, radius: float = 12) -> Art:
    """A seat's colour and number, as beside its name."""
    disc = circle(0, 0, radius, seat_colour(seat), stroke=PAPER, stroke_width=radius / 8)
    return disc + text(seat + 1, size=radius * (1.3 if seat < 9 else 1.05), fill=PAPER, bold=True)


def has_won(scene: Scene, seat: int) -> bool:
    return scene.result is not None and seat in scene.result.winners


def is_lit(scene: Scene, seat: int) -> bool:
    """Gold marks the seat to move, and at the end the winners."""
    return seat == scene.actor or has_won(scene, seat)


@cached
def crown() -> Art:
    """40 across."""
    outline = "M-16 10L-20-11L-9-2L0-15L9-2L20-11L16 10Z"
    return path(outline, GOLD, stroke=INK, stroke_width=1.5, stroke_linejoin="round")


@cached
def pencil() -> Art:
    """Its point is at the origin."""
    return group(
        path("M0 0L-6-14H6Z", "#f3d9b1", stroke=INK),
        path("M0 0L-2.5-6H2.5Z", INK),
        rect(-6, -52, 12, 38, GOLD, stroke=INK),
        rect(-6, -62, 12, 10, RED, rx=3, stroke=INK),
        rect(-6, -55, 12, 4, GREY),
        angle=28,
    )


@cached
def verdict(good: bool) -> Art:
    """A tick or a cross, on a disc 32 across."""
    sign = stroke("M-7 0L-2 6L8-6" if good else "M-6-6 6 6M6-6-6 6", PAPER, 4)
    return circle(0, 0, 16, GREEN if good else RED, stroke=INK, stroke_width=2) + sign


def token(seat: int, figure: Art, lit: bool = False) -> Art:
    """A figure on a disc of its seat's colour, 46 across. It stands out on a busy board."""
    return group(
        circle(1, 3, 23, INK, opacity=0.35),
        circle(0, 0, 27, GOLD, stroke=INK, stroke_width=2) if lit else (),
        circle(0, 0, 22, seat_colour(seat), stroke=INK, stroke_width=2.5),
        figure,
    )


@cached
def nameplate(
    seat: int, name: str, note: str = "", active: bool = False, width: float = 132
) -> Art:
    """Who sits here. The seat to move is gold."""
    ink, left = (INK if active else PAPER), -width / 2
    plate = box(width, 46 if note else 30, GOLD if active else INK, rx=15)
    return group(
        plate,
        group(badge(seat, 11), x=left + 16),
        text(name, 13, -10 if note else 0, 17, ink, bold=True, fit=width - 46),
        text(note, 13, 11, 16, ink, fit=width - 38) if note else (),
    )


@cached
def pill(words: str, fill: str = INK, ink: str = PAPER, size: float = 17) -> Art:
    """A few words on a rounded tag."""
    width = _pill_width(words, size)
    tag = box(width, size * 1.6, fill, rx=size * 0.8, opacity=0.92)
    return tag + text(words, size=size, fill=ink, bold=True, fit=width - size * 0.5)


def _pill_width(words: str, size: float) -> float:
    return min(width_of(words, size, bold=True) + 1.3 * size, WIDTH - 24)


def name_tag(scene: Scene, seat: int, note: str = "") -> tuple[Art, float]:
    """A name to go beside a seat's racer, and half its width."""
    words = joined([short_name(scene, seat), note])
    art = pill(words, GOLD, INK) if is_lit(scene, seat) else pill(words)
    return art, _pill_width(words, 17) / 2


def short_name(scene: Scene, seat: int) -> str:
    """A name that fits in a caption."""
    (name,), _ = fit(scene.names[seat], 17, 105)  # about twelve letters
    return name


def caption(
    scene: Scene, key: str, words: str, x: float, y: float, fill: str = INK, size: float = 18
) -> None:
    """A few words on a tag, which a screen reader hears too."""
    art = pill(words, fill, INK if fill in (GOLD, PAPER) else PAPER, size)
    scene.add(key, art, x, y, label=words)


@cached
def coin(is_heads: bool | None) -> Art:
    """Heads is gold with a crown, and tails is silver with a star. None is yet to be tossed."""
    metal, rim = ("#d9dce3", GREY) if is_heads is False else (GOLD, ORANGE)
    art = circle(2, 3, 31, INK, opacity=0.28) + circle(0, 0, 31, metal, stroke=INK)
    art += circle(0, 0, 25, "none", stroke=rim, stroke_width=2.5)
    if is_heads is None:
        return art + text("?", size=30, bold=True)
    return art + (crown() if is_heads else star(17, rim, stroke=INK))


@cached
def chip(colour: str = RED) -> Art:
    """One counter seen from above, 28 across."""
    return group(
        circle(0, 0, 14, colour, stroke=INK, stroke_opacity=0.5),
        circle(0, 0, 11.5, "none", stroke=PAPER, stroke_width=4, stroke_dasharray="4.5 4.53"),
        circle(0, 0, 6.5, "none", stroke=PAPER, stroke_opacity=0.7),
    )


@cached
def _chip_on_edge(colour: str) -> Art:
    return group(
        path("M-16 0v4a16 7 0 0 0 32 0v-4Z", colour, stroke=INK, stroke_width=0.8),
        stroke("M-9 6v3M0 7v3.5M9 6v3", PAPER, 3, stroke_linecap="butt"),
        ellipse(0, 0, 16, 7, colour, stroke=INK, stroke_width=0.8),
        ellipse(0, 0, 10, 4, "none", stroke=PAPER, stroke_dasharray="4 3"),
    )


@cached
def chips(amount: int, number: bool = True) -> Art:
    """A stack in ones, fives, twenty-fives and hundreds, above its amount. About 36 by 70."""
    colours: list[str] = []
    left = amount
    for value, colour in ((100, INK), (25, GREEN), (5, BLUE), (1, RED)):
        count, left = divmod(left, value) if amount > 8 or value == 1 else (0, left)
        colours += [colour] * min(count, 8)
    stack = [group(_chip_on_edge(colour), y=-4 * level) for level, colour in enumerate(colours[:9])]
    empty = ellipse(0, 3, 16, 7, INK, opacity=0.25)
    return group(stack or empty, group(pill(str(amount), size=15), y=24) if number else ())


def send_chips(scene: Scene, key: str, amount: int, start: Point, end: Point) -> None:
    """Show chips travelling in this step. They vanish on arrival."""
    scene.add(key, chips(amount, number=False), *end, origin=start, effect="pass")
