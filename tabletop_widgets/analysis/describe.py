"""`describe`: what a bot's author needs to know of a game, found by playing it at random."""

import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from html import escape
from random import Random
from typing import Any, NamedTuple

from tabletop_widgets.engine import CHANCE, OVER, THROW, Game, Move, Private, registry
from tabletop_widgets.engine.cards import NamedCard
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.moves import ManyMoves
from tabletop_widgets.engine.options import described
from tabletop_widgets.engine.rules import settings_of
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.engine.visibility import fields_of, leaves

GAMES, STEPS = 6, 250  # of random play
EXAMPLE_AT = 10  # decisions into a game, when there is something to see
# What a name means in all of our games. A field's own comment comes first.
MEANINGS = {
    **dict.fromkeys(("seat", "turn"), "whose turn it is"),
    **dict.fromkeys(("scores", "totals", "points"), "each seat's score"),
    "hands": "each seat's hand",
    "stock": "the cards that have not been dealt",
    "aside": "the cards that were set aside",
    "chips": "each seat's chips",
    "phase": "the stage of play",
    "reshuffles": "how often the discards have become the stock",
    "cup": "this turn's dice",
    "delays": "the turns that each goose must still miss; -1 in the well",
    "origins": "where each stood before its last move, if a house rule asks",
    "squares": "each goose's square",
    "blue": "likewise, seat 1's",
}

Row = tuple[str, ...]


class Field(NamedTuple):
    example: Any
    meaning: str


class Description:
    """A game's `fields`, kinds of `moves`, `events` and `options`, and an example `seat`."""

    def __init__(self, game: Game) -> None:
        self.game, seats = game, list(_decisions(game))
        choices = [seat for seat in seats if len(seat.moves) > 1] or seats
        self.seat = choices[:EXAMPLE_AT][-1] if choices else None
        self.options = game.options
        self.fields: dict[str, Field] = {}
        self.moves: dict[str, list[Any]] = {}  # a few of each kind
        self.events: dict[Row, Any] = {}  # one of each kind, by its kind and its fields' names
        for seat in [self.seat, *seats] if self.seat else []:
            for path, field in _fields(game, "seat.view", seat.view):
                self.fields.setdefault(path, field)
            for move in seat.moves.examples if isinstance(seat.moves, ManyMoves) else seat.moves:
                alike = self.moves.setdefault(kind := _kind(move), [])
                if len(alike) < (24 if kind == "word" else 4) and move not in alike:
                    alike.append(move)
            for event in seat.events[-8:]:
                self.events.setdefault((event.kind, *sorted(event.fields)), event)
        if not seats:
            self.fields = dict(_fields(game, "view", game.view(game.start(), 0)))

    def _sections(self) -> Iterator[tuple[str, Sequence[Row]]]:
        game, seat = self.game, self.seat
        counts = described(game.player_counts or [game.players])
        yield f"{game.title}. {game.summary}".strip(), []
        if seat is None:
            yield "Nobody has a move to choose, so a bot has nothing to do.", []
        else:
            yield "A bot is a function strategy(seat) that returns a move, or its text.", _of(seat)
        rows = [(path, quoted(f.example, 90), f.meaning) for path, f in self.fields.items()]
        legend = ", with ? for what is hidden" if game.hidden else ""
        yield f"What a seat sees{legend}", rows
        if self.moves:
            yield (
                "Moves of each kind that random play met",
                list(map(_move_row, self.moves.values())),
            )
        known = [*(field.example for field in self.fields.values()), *self.moves.values()]
        if card := next((c for c in leaves(known) if isinstance(c, NamedCard)), None):
            facts = [(f"card.{name}", repr(value), "") for name, value in vars(card).items()]
            yield f"A card, such as {card}", [row for row in facts if row[0] != "card.spoken"]
        if self.events:
            yield "Events: event.kind, event.fields and the log", list(self._event_rows())
        options = [("players", repr(game.players), counts), *self._option_rows()]
        yield "Options, which are also in seat.game", options

    def _event_rows(self) -> Iterator[Row]:
        names = [f"Seat {number}" for number in range(self.game.players)]
        for event in list(self.events.values())[:20]:
            fields = {name: value for name, value in event.fields.items() if name != "kind"}
            yield repr(event.kind), quoted(fields, 70), str(event.text(names))

    def _option_rows(self) -> Iterator[Row]:
        for name, option in settings_of(self.game).items():
            is_listed = isinstance(option.allowed, Sequence)
            allowed = f": {described(option.allowed)}" if is_listed else ""  # type: ignore[arg-type]
            yield name, quoted(self.options[name]), f"{option.help}{allowed}"

    def __repr__(self) -> str:
        parts = []
        for title, rows in self._sections():
            first, second = (min(max((len(r[n]) for r in rows), default=0), 36) for n in (0, 1))
            lines = (f"  {a:{first}}  {b:{second}}  {c}".rstrip() for a, b, c in rows)
            parts.append("\n".join([title, *lines]))
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left;vertical-align:top">'
        row = f"<tr>{cell}<code>{{}}</code></td>{cell}<code>{{}}</code></td>{cell}{{}}</td></tr>"
        html = ""
        for title, rows in self._sections():
            body = "".join(row.format(*map(escape, cells)) for cells in rows)
            html += f"<p><b>{escape(title)}</b></p>"
            html += body and f'<table style="margin-left:0;table-layout:auto">{body}</table>'
        return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def describe(game: str | Game | type[Game], **options: Any) -> Description:
    """What a seat sees in a game, its moves and its options, with an example of each.

    Other keywords are `players` and house rules. The result's `seat` is one to try a bot on.

    >>> about = tw.describe("seven")
    >>> about.fields["seat.view.play.at_risk"].meaning
    "this turn's points, which a stop would bank"
    >>> about.seat.moves
    ('throw', 'stop')
    """
    return Description(registry.game(game, **options))


def _decisions(game: Game) -> Iterator[Seat]:
    rng = Random(0)
    for seed in range(GAMES if game_type(game).has_choices else 0):
        match = Match(game, seed, step_limit=STEPS, paced=True)
        while (turn := match.turn) != OVER:
            if turn == CHANCE:
                match.push(THROW)
            else:
                yield (seat := match.seat(turn))
                match.push(rng.choice(seat.moves))


def _of(seat: Seat) -> list[Row]:
    return [
        ("seat.number", repr(seat.number), "its own seat, from 0"),
        ("seat.moves", quoted(seat.moves, 90), "the legal moves; `text in seat.moves` works too"),
        ("seat.events", "", "all that it has seen happen, the oldest first"),
        ("seat.rng", "", "a random.Random, which repeats with the seed"),
    ]


def _fields(game: Game, path: str, value: Any, meaning: str = "") -> Iterator[tuple[str, Field]]:
    """A value's named parts, at any depth. A value that has none is itself the field."""
    parts = fields_of(value)
    kind: type = type(value)
    if not parts:
        yield path, Field(value, meaning)
        if type(value) is tuple and value and fields_of(value[0]):
            yield from _fields(game, f"{path}[0]", value[0])
    for name, part in parts.items():
        is_ours = game_type(game).in_box and "[" not in path
        words = [_comments(kind).get(name) or (MEANINGS.get(name) if is_ours else "")]
        if (zone := game.hidden.get(name)) and "." not in path.removeprefix("seat."):
            words.append("a seat sees only its own" if isinstance(zone, Private) else "hidden")
            words[-1] = f"{words[-1]}{', unless the rules show it' if zone.unless else ''}"
        yield from _fields(game, f"{path}.{name}", part, "; ".join(filter(None, words)))


@cache
def _comments(kind: type) -> dict[str, str]:
    """The comment beside each field of a class, if its source can be found."""
    with suppress(OSError, TypeError):
        return dict(re.findall(r"(?m)^\s+(\w+): .*?  # (.*)$", inspect.getsource(kind)))
    return {}


def _kind(move: Any) -> str:
    """A move's verb, "word", or else its text with a blank for each run of numbers and cards."""
    if isinstance(move, Move) and isinstance(move.verb, str):
        return move.verb
    if isinstance(move, Move | NamedCard):
        return type(move).__name__
    return "word" if str(move).isalpha() else re.sub(r"(\S*\d\S* ?)+", "_", str(move))


def _move_row(moves: list[Any]) -> Row:
    move = max(moves, key=lambda move: len(str(move)))
    forms = {Move: "tuple", NamedCard: "card", str: "text", object: type(move).__name__}
    form = next(name for kind, name in forms.items() if isinstance(move, kind))
    parts = f"Its parts are {tuple(move)}." if isinstance(move, Move) else ""
    return form, ", ".join(repr(str(move)) for move in moves), parts
