"""What the fields and the moves of a user's game are, for its default table.

One view cannot say whether `()` is a pile, or `(3, 5)` two dice or two scores. So this plays a few
games at random, and reads their views. It never sees the match on the table.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from io import StringIO
from itertools import islice
from random import Random
from threading import Lock
from typing import Any, Literal, NamedTuple
from weakref import finalize

from tabletop_widgets.engine import CHANCE, HIDDEN, OVER, Dice, Game, Private, Subset
from tabletop_widgets.engine.cards import NamedCard
from tabletop_widgets.engine.chance import ordered
from tabletop_widgets.engine.moves import words_of
from tabletop_widgets.engine.rollout import rollout
from tabletop_widgets.engine.rules import has_secrets
from tabletop_widgets.engine.visibility import fields_of
from tabletop_widgets.i18n import tr
from tabletop_widgets.processes import processor_time
from tabletop_widgets.scene.art.own_cards import playing_card, rank_words, spelling, written

from .track import MAX_SQUARES

STEPS, SECONDS = 500, 1.0  # at most, for an outline
MAX_FIELDS = 24
MOVES = 20  # that are read in each position

# A "turn" only repeats whose turn it is, and a "role" holds a seat, such as the dealer's.
Kind = Literal["turn", "role", "hands", "stock", "cards", "dice", "squares", "other"]
_ROLE = re.compile(
    r"(seat|player|who|(attack|defend|deal|lead|winn|los|bank|knock|call|bidd|declar|start)er)$"
)
_CARD = re.compile(r"card|hand|top|trump|prize")
SET_ASIDE = re.compile(r"kept|held|aside|saved|locked")
_DICE = re.compile(rf"dice$|^die|{SET_ASIDE.pattern}")
_SQUARE = re.compile(r"^pos|position|square|place|cell|pawn|token")
_SCORE = re.compile(r"score|point|total|chip|coin")


class Field(NamedTuple):
    kind: Kind = "other"
    per_seat: bool = False  # it has an item for each seat
    most: int = 1  # items, in the field or in a seat's part of it
    least: int = 0
    pieces: int = 1  # the most, in all those items


class Reading(NamedTuple):
    """How moves name the cards, dice or tiles of one field."""

    field: str
    by: Literal["name", "rank", "place"]


class Sample(NamedTuple):
    turn: int
    view: Any
    moves: Sequence[Any]
    chance: Any  # that led here, if any did
    outcome: Any


class Outline:
    """A game's `fields` by name, and the `readings` of its moves by their verbs."""

    def __init__(self, game: Game) -> None:
        samples = _samples(game)
        self.faces = _faces(game, samples)  # what to draw for each card
        throws = [sample.chance for sample in samples if isinstance(sample.chance, Dice)]
        self.dice = 0 if has_secrets(game) or not throws else throws[0].count  # thrown openly
        self.sides = [face for dice in throws[:20] for face in dice.faces[:100]]
        self._players, self._card_types = game.players, set(map(type, self.faces))
        self._card_words = {
            word
            for card, face in self.faces.items()
            for word in (spelling(card), *rank_words(getattr(face, "rank", 0)))
        }
        first = _named(samples[0].view) if samples else {}
        self._records = {name for name, value in first.items() if self._holds_records(value)}
        seen = [sample._replace(view=self.parts(sample.view)) for sample in samples]
        self.fields: defaultdict[str, Field] = defaultdict(Field)
        self.last_square, self.jumps = 0, dict[int, int]()
        names = dict.fromkeys(name for sample in seen for name in sample.view)
        for name in sorted(names, key=lambda name: (name not in game.hidden, "hand" not in name)):
            self.fields[name] = self._field(game, name, [s for s in seen if name in s.view])
        self.readings = self._readings(seen)

    def parts(self, view: Any) -> dict[str, Any]:
        """A view's fields. A record within it, or one for each seat, gives its own fields."""
        parts = {}
        for name, value in _named(view).items():
            if name not in self._records or not self._holds_records(value):
                parts[name] = ordered(list(value)) if isinstance(value, frozenset) else value
            elif inner := fields_of(value):
                parts |= {f"{name} {key}": item for key, item in inner.items()}
            else:
                parts |= {k: tuple(getattr(v, k) for v in value) for k in fields_of(value[0])}
        return dict(islice(parts.items(), MAX_FIELDS))

    def _holds_records(self, value: Any) -> bool:
        items = value if type(value) is tuple and len(value) == self._players else [value]
        return all(fields_of(item) and not self.is_card(item) for item in items)

    def is_card(self, value: Any) -> bool:
        is_like = type(value) in self._card_types
        return isinstance(value, NamedCard) or (is_like and value in self.faces)

    def pieces(self, value: Any) -> list[Any]:
        """The cards, dice or other single things in a value, with None for an empty place."""
        if self.is_card(value) or not isinstance(value, tuple | list | frozenset):
            return [value]
        items = ordered(list(value)) if isinstance(value, frozenset) else value
        return [piece for item in items for piece in self.pieces(item)]

    def items(self, value: Any) -> list[Any]:
        """The places of a field, each of which may hold several pieces."""
        is_row = isinstance(value, tuple | list) and not self.is_card(value)
        return list(value) if is_row else self.pieces(value)

    def part(self, value: Any, seat: int | None) -> Any:
        """A seat's part of a field, which is nothing before the deal. None has the whole."""
        return value if seat is None else next(iter(self.items(value)[seat:]), ())

    def _field(self, game: Game, name: str, samples: list[Sample]) -> Field:
        values = [sample.view[name] for sample in samples]
        rows = [value for value in values if value not in ((), None)]
        per_seat = bool(rows) and all(type(v) is tuple and len(v) == game.players for v in rows)
        per_seat = per_seat or isinstance(game.hidden.get(name), Private)
        kind = self._kind(game, name, samples, per_seat)
        if kind == "dice":
            per_seat = per_seat and all(type(item) is tuple for r in rows for item in self.items(r))
        parts = [part for row in rows for part in self.items(row)] if per_seat else rows
        sizes = [len(self.items(part)) for part in parts] or [1]
        pieces = max(map(len, map(self.pieces, parts)), default=1)
        return Field(kind, per_seat, max(sizes), min(sizes), pieces)

    def _kind(self, game: Game, name: str, samples: list[Sample], per_seat: bool) -> Kind:
        values = [sample.view[name] for sample in samples]
        if _repeats_turn(name, samples, game.players):
            return "turn"
        if _ROLE.search(name) and all(v is None or v in range(game.players) for v in values):
            return "role"
        pieces = [[p for p in self.pieces(value) if p is not None] for value in values]
        shown = [piece for some in pieces for piece in some if piece is not HIDDEN]
        if self._are_cards(game, name, pieces, shown):
            is_held = per_seat and shown and (name in game.hidden or "hand" in name)
            if is_held and not self.of_kind("hands"):
                return "hands"
            stocks = [getattr(sample.chance, "cards", ()) for sample in samples[:50]]
            is_drawn = not shown or any(value in stocks for value in values[:50] if value)
            is_used_up = len(set(map(len, pieces))) > 1 and max(map(len, pieces)) > 1
            return "stock" if is_drawn and is_used_up and not per_seat else "cards"
        if shown and self._are_dice(name, samples, shown):
            return "dice"
        is_first = (per_seat or game.players == 1) and not self.of_kind("squares")
        return "squares" if is_first and self._find_track(game, name, samples) else "other"

    def of_kind(self, kind: Kind) -> list[str]:
        return [name for name, field in self.fields.items() if field.kind == kind]

    def _are_cards(self, game: Game, name: str, pieces: list[list[Any]], shown: list[Any]) -> bool:
        zone = game.hidden.get(name)
        if not (any(pieces) and all(map(self.is_card, shown))) or (zone and zone.among):
            return False
        # Cards that are plain numbers come and go, as a score does not.
        comes_and_goes = len(set(map(len, pieces))) > 1
        return bool(int not in map(type, shown) or zone or comes_and_goes or _CARD.search(name))

    def _are_dice(self, name: str, samples: list[Sample], shown: list[Any]) -> bool:
        if not self.sides or any(type(p) is bool or (p and p not in self.sides) for p in shown):
            return False
        after = [(s, self.pieces(s.view[name])) for s in samples if isinstance(s.chance, Dice)]
        holds = [Counter(s.outcome) <= Counter(p) for s, p in after if any(p) and HIDDEN not in p]
        is_secret = any(HIDDEN in pieces for _, pieces in after)
        return bool(_DICE.search(name) or is_secret or (len(holds) > 2 and all(holds)))

    def _find_track(self, game: Game, name: str, samples: list[Sample]) -> bool:
        """Is this where the seats stand in a race? If so, note its last square and its jumps."""
        rows = [(sample.turn == OVER, self.pieces(sample.view[name])) for sample in samples]
        are_whole = ([*map(type, row)] == [int] * game.players for _, row in rows)
        if not self.sides or _SCORE.search(name) or not all(are_whole):
            return False
        reached = max((max(row) for is_over, row in rows if not is_over), default=0)
        end = max(reached, min((max(row) for is_over, row in rows if is_over), default=0))
        ends = range(reached + 1, min(end, MAX_SQUARES) + 1)  # a last throw may overshoot
        last = next((n for n in ends if n in game.options.values() or n % 10 == 0), end)
        jumps = _jumps(game, last)
        if not (game.players < last < MAX_SQUARES and (jumps or _SQUARE.search(name))):
            return False
        self.last_square, self.jumps = last, jumps
        return True

    def _readings(self, samples: list[Sample]) -> dict[tuple[str, ...], Reading]:
        """For each verb, the first reading that finds the pieces of all its moves."""
        cards, dice = self.of_kind("hands") + self.of_kind("cards"), self.of_kind("dice")
        ways = [Reading(name, "name") for name in cards + dice]
        ways += [Reading(name, "rank") for name in self.of_kind("hands")]
        by_verb = defaultdict(list)
        for sample in samples:
            for move in sample.moves:
                by_verb[self.verb(move)].append((move, sample))
        found = {}
        for verb, made in by_verb.items():
            numbers = {move for move, _ in made if type(move) is int}
            spans = (n for n, f in self.fields.items() if f.most - 1 == max(numbers, default=0))
            places = [*self.of_kind("hands"), *spans] if 0 in numbers and len(numbers) > 1 else []
            for way in [*ways, *(Reading(name, "place") for name in places)]:
                if all(self.named(move, way, s.view, s.turn) for move, s in made[:100]):
                    found[verb] = way
                    break
        return found

    def _words(self, move: Any) -> list[str]:
        pieces = self.pieces(move)
        spelled = ([spelling(p)] if self.is_card(p) else words_of(written(p)) for p in pieces)
        return [word for words in spelled for word in words]

    def verb(self, move: Any) -> tuple[str, ...]:
        """The words of a move that are neither numbers nor cards."""
        return tuple(w for w in self._words(move) if w.isalpha() and w not in self._card_words)

    def named(self, move: Any, way: Reading, parts: dict[str, Any], seat: int) -> list[list[int]]:
        """For each piece that a move names, the places in the field that hold one like it."""
        field, value = self.fields[way.field], parts.get(way.field, ())
        pieces = self.pieces(self.part(value, seat if field.per_seat else None))
        if way.by == "place":
            return [[move]] if type(move) is int and 0 <= move < len(pieces) else []
        names = [self._names(piece, way) for piece in pieces]
        words = self._words(move)
        if field.kind == "dice":
            words = [w for w in words if w.isdigit() or any(w in each for each in names)]
        elif way.by == "name" and int not in self._card_types:
            words = [word for word in words if any(word in each for each in names)]
        else:  # a number before the last may be a seat, or a count
            words = words[1:] if isinstance(move, Subset) else words[-1:]
        places = [[n for n, each in enumerate(names) if word in each] for word in words]
        return places if all(len(p) >= places.count(p) for p in places) else []

    def _names(self, piece: Any, way: Reading) -> Sequence[str]:
        if piece is HIDDEN or piece is None:
            return ()
        if way.by == "name":
            return [spelling(piece)]
        face = self.faces.get(piece, piece)
        return rank_words(face.rank) if hasattr(face, "rank") else words_of(written(piece))[:1]


_OUTLINES: dict[int, Outline] = {}  # by `id`, since a user's game may not be hashable
_LOCK = Lock()


def outline_of(game: Game) -> Outline:
    """A game's outline. It is made once, and whatever the rules print meanwhile is dropped."""
    if id(game) not in _OUTLINES:
        with _LOCK, redirect_stdout(StringIO()):
            _OUTLINES[id(game)] = Outline(game)
        finalize(game, _OUTLINES.pop, id(game), None)
    return _OUTLINES[id(game)]


def _samples(game: Game) -> list[Sample]:
    samples: list[Sample] = []
    rng, deadline = Random(0), processor_time() + SECONDS
    for _ in range(30):
        with suppress(Exception, SystemExit):  # a match will report it, if it meets it
            for sample in _random_game(game, rng, STEPS - len(samples)):
                samples.append(sample)
                if len(samples) >= STEPS or processor_time() > deadline:
                    return samples
    return samples


def _random_game(game: Game, rng: Random, steps: int) -> Iterator[Sample]:
    cause: tuple[Any, Any] = None, None

    def resolve(state: Any, _turn: int, outcome: Any) -> Any:
        nonlocal cause
        cause = game.chance(state), outcome
        return game.resolve(state, outcome)

    for turn, state in rollout(game, game.start(), rng, steps, step=resolve):
        moves = list(islice(game.moves(state), MOVES)) if turn >= 0 else []
        yield Sample(turn, game.view(state, max(turn, 0)), moves, *cause)
        cause = None, None


def _named(view: Any) -> dict[str, Any]:
    if named := fields_of(view):
        return named
    if isinstance(view, tuple) and len(view) <= 6:
        return {tr("state[{index}]", index=index): value for index, value in enumerate(view)}
    return {tr("state"): view}


def _faces(game: Game, samples: list[Sample]) -> dict[Any, Any]:
    """The pack, or else what is dealt and drawn, unless that is not at all like cards."""
    drawn = (card for s in samples[:50] for card in getattr(s.chance, "cards", ())[:500])
    faces = {card: playing_card(card) for card in islice(game.pack or drawn, 5000)}
    if None not in faces.values():
        return faces
    are_cards = game.pack or has_secrets(game) or all(type(card) is int for card in faces)
    return {card: written(card) for card in faces} if are_cards else {}


def _repeats_turn(name: str, samples: list[Sample], players: int) -> bool:
    """Is it the seat to move, or a flag that is up just when chance is next?"""
    pairs = [(sample.turn, sample.view[name]) for sample in samples if sample.turn != OVER]
    if all(type(value) is bool for _, value in pairs):
        return {turn for turn, value in pairs if value} == {CHANCE}
    if players == 1:
        return bool(_ROLE.search(name))
    if not all(type(value) is int and 0 <= value < players for _, value in pairs):
        return False
    decisions = {pair for pair in pairs if pair[0] >= 0}
    if not decisions:
        return len({value for _, value in pairs}) == players
    return all(turn == value for turn, value in decisions)


def _jumps(game: Game, last: int) -> dict[int, int]:
    """Snakes and ladders: the dicts from square to square that the rules have at hand."""
    rules = type(game).resolve
    names = getattr(getattr(rules, "__code__", None), "co_names", ())
    at_hand = [getattr(rules, "__globals__", {}).get(name) for name in names]
    at_hand += [value for owner in (*type(game).__mro__, game) for value in vars(owner).values()]
    return {
        start: end
        for table in at_hand
        if type(table) is dict
        and all(type(n) is int and 0 <= n <= last for n in [*table, *table.values()])
        for start, end in table.items()
    }
