"""The table of a game with no drawing code. `outline.py` says what each field of its view is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, combinations, islice, product
from typing import Any

from tabletop_widgets.engine import HIDDEN, THROW, Subset
from tabletop_widgets.engine.cards import SUIT_NAMES
from tabletop_widgets.i18n import capitalised, counted, joined, tr
from tabletop_widgets.scene.art.cards import CARD, describe_cards, medallion, pile
from tabletop_widgets.scene.art.dice import DIE, show_dice
from tabletop_widgets.scene.art.own_cards import SUIT_WORDS, OwnCard, spelling, written
from tabletop_widgets.scene.art.pieces import badge, caption, has_won, nameplate, pill
from tabletop_widgets.scene.fit import width_of
from tabletop_widgets.scene.palette import CREAM, GOLD, INK, PAPER
from tabletop_widgets.scene.scene import Scene
from tabletop_widgets.scene.svg import Point, box, group, text

from .card_table import CardTable
from .flow import GAP, ROOM, Block, flow
from .outline import SET_ASIDE, Field, outline_of
from .seating import FAR_ROW, SECOND_ROW, far_side
from .track import Track

MAX_PIECES = 420  # of one field, enough for eight packs
MAX_WAYS = 64  # to pick the pieces of one move
LONGEST_SPREAD = 13  # a field that can hold more cards is a heap
HEAP = re.compile(r"discard|waste|pile")  # and so is a field with such a name
TITLE = 28  # the height of a block's title
OVERLAP = 26  # how much shows of a card that is covered
DRAWS = {"draw", "hit", "fish", "gofish", "drawcard"}  # moves that a press on the stock makes
Place = tuple[str, int | None]  # a field, and the seat whose part of it is meant, if any


def draw(scene: Scene) -> None:
    _PlainTable(scene).draw()


class _PlainTable(CardTable):
    """Hands lie round the edge, and every other field is a block in the middle."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.outline = scene, outline_of(scene.game)
        self.parts, self.fields = self.outline.parts(scene.view), self.outline.fields
        self.everyone = range(scene.game.players)
        self.keys: dict[Place, list[Any]] = {}  # of its pieces, in the order of the view
        self.copies: Counter[str] = Counter()
        self.stock_at: Point | None = None

    def draw(self) -> None:
        scene, players = self.scene, len(self.everyone)
        hands = [self._cards(name, seat) for name in self._names("hands") for seat in self.everyone]
        self._score(hands)
        top = 14 + (126 + SECOND_ROW * (players > FAR_ROW + 1) if hands and players > 1 else 0)
        rows = [self._plates() if not hands else [], self._dice(), *self._piles(), self._others()]
        placed, bottom = flow(rows, top)
        height = bottom + (190 if hands else 14) + self._track_height()
        super().__init__(scene, height, spots=far_side(players, height) if players > 1 else ())
        self._race(bottom)
        for block, (x, y) in placed:
            block.put(x, y)
        if hands:
            self.hands(hands, _order, self.stock_at)
            self.seats()
            for seat in filter(self._roles, self.everyone):
                self.tag(seat, self._roles(seat))
        self._offer()

    def _names(self, *kinds: str) -> list[str]:
        return [name for name in self.parts if self.fields[name].kind in kinds]

    def _owners(self, name: str) -> Sequence[int | None]:
        return self.everyone if self.fields[name].per_seat else [None]

    def _value(self, name: str, seat: int | None) -> Any:
        return self.outline.part(self.parts[name], seat)

    def _pieces(self, name: str, seat: int | None) -> list[Any]:
        return self.outline.pieces(self._value(name, seat))[:MAX_PIECES]

    def _roles(self, seat: int) -> str:
        roles = [_title(name) for name in self._names("role") if self.parts[name] == seat]
        return joined(roles, ", ") if roles else ""

    def _is_lit(self, seat: int) -> bool:
        """Where anyone may throw, the state still says whose throw it is."""
        if self.scene.result or self.scene.actor is not None:
            return seat == self.scene.actor or has_won(self.scene, seat)
        return any(self.parts[n] == seat for n in self._names("turn") if type(self.parts[n]) is int)

    def _score(self, hands: list[list[Any]]) -> None:
        """One fact goes by each name. If there are more, they all go on a sheet."""
        scene, names = self.scene, [n for n in self._names("other", "squares") if self._is_score(n)]
        rows = [[_words(self._value(name, seat)) for name in names] for seat in self.everyone]
        if hands:
            scene.notes = {seat: counted(len(hand), "card") for seat, hand in enumerate(hands)}
        elif names:
            name = "score" if names[0] == "scores" else names[0]
            title = "" if name.startswith("state") else _title(name)
            scene.notes = {seat: joined([title, row[0]]) for seat, row in enumerate(rows)}
        if len(names) > (0 if hands else 1):
            head = ["", *(capitalised(_title(name)) for name in names)]
            scene.sheet(head, ([name, *row] for name, row in zip(scene.names, rows)))

    def _is_score(self, name: str) -> bool:
        return self.fields[name].per_seat and self.fields[name].most <= 6

    def _plates(self) -> list[Block]:
        scene, width = self.scene, max(134, min(220, ROOM / len(self.everyone) - GAP))

        def put(seat: int, x: float, y: float) -> None:
            note = joined([scene.notes.get(seat, ""), self._roles(seat)], ", ")
            art = nameplate(seat, scene.names[seat], note, self._is_lit(seat), width)
            scene.add(f"seat{seat}", art, x, y, label=joined([scene.names[seat], note], ": "))

        is_wanted = scene.notes or self._names("role") or self._names("turn")
        return [Block(width, 46, partial(put, seat)) for seat in self.everyone if is_wanted]

    def _titled(self, at: Place, block: Block) -> Block:
        name, seat = at
        title = joined([None if seat is None else self.scene.names[seat], _title(name)], ": ")
        width = max(block.width, min(width_of(title, 20), 170))

        def put(x: float, y: float) -> None:
            art = text(title, size=20, fill=CREAM, fit=width + GAP - 4)
            self.scene.add(f"title {at}", art, x, y + block.height / 2, label=title)
            block.put(x, y - TITLE / 2)

        return Block(width, block.height + TITLE, put)

    # Cards

    def _cards(self, name: str, seat: int | None) -> list[Any]:
        cards = self.keys[name, seat] = list(map(self._card, self._pieces(name, seat)))
        return [card for card in cards if card is not None]

    def _card(self, piece: Any) -> Any:
        if piece is None or piece is HIDDEN:
            return piece
        face = (
            self.outline.faces.get(piece, piece) if self.outline.is_card(piece) else written(piece)
        )
        self.copies[words := written(piece)] += 1
        return OwnCard(words if self.copies[words] == 1 else f"{words} #{self.copies[words]}", face)

    def _piles(self) -> list[list[Block]]:
        """A row for each field that every seat has, and one for the rest, the narrow ones first."""
        names = self._names("stock") + self._names("cards")
        shared = [self._pile(name, None) for name in names if not self.fields[name].per_seat]
        owned = [name for name in names if self.fields[name].per_seat]
        rows = ([self._pile(name, seat) for seat in self.everyone] for name in owned)
        return [sorted(shared, key=lambda block: block.width > 170), *rows]

    def _pile(self, name: str, seat: int | None) -> Block:
        field, cards = self.fields[name], self._cards(name, seat)
        is_chosen_from = any(way.field == name for way in self.outline.readings.values())
        can_grow = field.least < field.most and not is_chosen_from
        is_long = can_grow and (field.most > LONGEST_SPREAD or HEAP.search(name))
        if is_long or (field.kind == "stock" and name in self.scene.game.hidden):
            block = Block(CARD[0] + 24, CARD[1], partial(self._heap, name, seat, cards))
        else:
            block = self._spread(name, seat, field)
        return self._titled((name, seat), block)

    def _heap(self, name: str, seat: int | None, cards: list[Any], x: float, y: float) -> None:
        """A pile and its count. Of a face-down one, any card that can be seen sticks out."""
        seen = [card for card in cards if card is not HIDDEN]
        is_down = len(seen) < len(cards) or self.fields[name].kind == "stock" or not cards
        key, label = f"{name} {seat}", counted(len(cards), "card")
        if not is_down:
            for index, card in list(enumerate(cards))[-3:]:
                self.card(card, x, y, angle=(index * 11) % 15 - 7)
            self.scene.add(key, pill(str(len(cards)), size=20), x + 30, y + 40, label=label)
            return
        if seen and (HIDDEN in cards or name in self.scene.game.hidden):
            self.card(seen[-1], x - 18, y, angle=-6)
            x += 16
        if self.stock_at or seat is not None or not (cards or self.fields[name].kind == "stock"):
            self.scene.add(key, pile(len(cards)), x, y, label=label)
        else:
            self.stock_at = x, y
            self.stock(len(cards), x, y)

    def _spread(self, name: str, seat: int | None, field: Field) -> Block:
        """Cards side by side. Those of one group, such as a meld, overlap."""
        groups = map(self.outline.pieces, self.outline.items(self._value(name, seat)))
        sizes = [len(cards) for cards in groups if cards][:MAX_PIECES]
        most = min(max(field.most, len(sizes), 1), MAX_PIECES)
        across, (pitch, drop) = most if most <= LONGEST_SPREAD else 7, (side + 8 for side in CARD)
        rows, keys = -(-most // across), self.keys[name, seat]
        width = min(ROOM, pitch * across + OVERLAP * max(0, field.pieces - most))

        def places() -> Iterator[Point]:
            for row, first in enumerate(range(0, len(sizes), across)):
                steps = ([OVERLAP] * (size - 1) + [pitch] for size in sizes[first:][:across])
                *lefts, _ = accumulate(chain(*steps), initial=0)
                squeeze = min(1, (width - CARD[0]) / max(lefts[-1], 1))
                for left in lefts:
                    yield (left - lefts[-1] / 2) * squeeze, (row - (rows - 1) / 2) * drop

        def put(x: float, y: float) -> None:
            if not keys:
                self.card(None, x, y, f"{name} {seat}")
            for index, (card, (dx, dy)) in enumerate(zip(keys, places())):
                if not isinstance(card, OwnCard):
                    keys[index] = f"{name} {seat} {index}"
                origin = self.stock_at if card is not None else None
                self.card(card, x + dx, y + dy, str(keys[index]), origin=origin)

        return Block(width, rows * drop - 8, put)

    def named(self, move: Any) -> list[Any]:
        return list(chain(*self._ways(move)))

    # Dice

    def _dice(self) -> list[Block]:
        """The dice that the view holds. While it holds none, those of the last throw."""
        rows = {
            (name, seat): [f for f in self._pieces(name, seat) if f or f in self.outline.sides]
            for name in self._names("dice")
            for seat in self._owners(name)
        }
        if len(rows) > 1:
            self._restore_throw(rows)
            return [self._titled(at, self._throw(at, rows[at], 1)) for at in rows]
        at, faces = next(iter(rows.items()), (("", None), []))
        last = self.scene.latest("dice")
        faces = faces or (self.outline.pieces(last["dice"]) if last else [None] * self.outline.dice)
        return [self._throw(at, faces, 1.4)] if faces or rows else []

    def _restore_throw(self, rows: dict[Place, list[Any]]) -> None:
        """A throw that ends a turn is cleared from the state at once, but must still be seen."""
        free = [at for at in rows if at[1] is None and not (rows[at] or SET_ASIDE.search(at[0]))]
        for event in self.scene.now("dice") if free else ():
            rows[free[0]] = self.outline.pieces(event["dice"])

    def _throw(self, at: Place, faces: list[Any], scale: float) -> Block:
        faces = [face if type(face) is int or face is None else _words(face) for face in faces[:20]]
        count = max(len(faces), self.fields[at[0]].most, 1)
        scale, key = min(scale, ROOM / count / (DIE + 14)), f"die {at[0]} {at[1]} "
        self.keys[at] = [f"{key}{index}" for index in range(len(faces))]
        put = partial(show_dice, self.scene, faces, scale=scale, key=key)
        return Block(count * (DIE + 14) * scale, (DIE + 24) * scale, put)

    # A race

    def _track(self) -> Track:
        return Track([0, self.outline.last_square], int)

    def _track_height(self) -> float:
        return self._track().height - 28 if self._names("squares") else 0

    def _race(self, top: float) -> None:
        for name in self._names("squares"):
            scene, track, top = self.scene, self._track(), top - 14
            scene.backdrop += group(track.squares(), track.jumps(self.outline.jumps), y=top)
            squares = self.outline.pieces(self.parts[name])
            for seat, square in enumerate(squares):
                x, y = track.place(max(0, min(square, self.outline.last_square)))
                sharing = [other for other, theirs in enumerate(squares) if theirs == square]
                x += (sharing.index(seat) - (len(sharing) - 1) / 2) * 36 / len(sharing)
                label = joined([scene.names[seat], square], ": ")
                scene.add(f"token{seat}", badge(seat, 19), x, y + top + 7, label=label)

    # Everything else

    def _others(self) -> list[Block]:
        """Boards, and then a tag for each other fact. A flag that is down says nothing."""
        names = [name for name in self._names("other") if not self._is_score(name)]
        boards = [name for name in names if isinstance(self.parts[name], tuple | list)]
        return [*map(self._board, boards), *(self._fact(n) for n in names if n not in boards)]

    def _fact(self, name: str) -> Block:
        value, scene = self.parts[name], self.scene
        if self.outline.faces and (suit := SUIT_WORDS.get(spelling(value))):
            put = partial(scene.add, f"{name} 0", medallion(suit), label=SUIT_NAMES[suit])
            return self._titled((name, None), Block(56, 56, put))
        if value is False or _words(value) == "":
            return Block(0, 36, lambda x, y: None)
        words = _title(name) if value is True else joined([_title(name), _words(value)], ": ")
        fill = GOLD if value is True else INK
        put = partial(caption, scene, f"{name} 0", words, fill=fill, size=22)
        return Block(min(ROOM, width_of(words, 22, bold=True) + 29), 36, put)

    def _board(self, name: str) -> Block:
        """A row of tiles, or a square of them where it looks like a board."""
        items = self.parts[name][:MAX_PIECES]
        lengths = {len(item) if type(item) is tuple else 0 for item in items}
        is_grid = len(lengths) == 1 and min(lengths) > 2
        words = [_words(each) for each in (chain(*items) if is_grid else items)][:MAX_PIECES]
        side = len(items[0]) if is_grid else round(len(words) ** 0.5)
        is_square = is_grid or (side > 2 and side * side == len(words))
        height = max(12, min(84, ROOM // side - 6)) if is_square else 48
        width = min(
            ROOM - 6,
            max([height, *(8 + round(width_of(word, min(24, height / 2))) for word in words)]),
        )
        across = max(1, min(side if is_square else len(words), ROOM // (width + 6)))
        rows = max(1, -(-len(words) // across))
        self.keys[name, None] = keys = [f"{name} {index}" for index in range(len(words))]

        def put(x: float, y: float) -> None:
            for index, word in enumerate(words):
                row, column = divmod(index, across)
                tile = box(width, height, PAPER, rx=8) + text(word, size=height / 2, fit=width - 6)
                dx, dy = column - (across - 1) / 2, row - (rows - 1) / 2
                at = x + dx * (width + 6), y + dy * (height + 6)
                label = joined([f"{_title(name)} {index}", word], ": ")
                self.scene.add(keys[index], tile, *at, size=(width, height), label=label)

        return self._titled((name, None), Block(across * (width + 6), rows * (height + 6), put))

    # Moves

    def _ways(self, move: Any) -> list[list[Any]]:
        """For each piece that a move names, those on the table that would do."""
        way, seat = self.outline.readings.get(self.outline.verb(move)), self.scene.actor
        if not way or seat is None or move == THROW:
            return []
        keys = self.keys.get((way.field, seat if self.fields[way.field].per_seat else None), [])
        places = self.outline.named(move, way, self.parts, seat)
        return [[keys[place] for place in some if place < len(keys)] for some in places]

    def _offer(self) -> None:
        scene, moves = self.scene, self.scene.moves
        if moves == (THROW,) and self.outline.faces and not self.outline.sides:
            scene.go, scene.prompt = tr("Turn a card"), tr("turn a card")
        shown = {item["key"] for item in scene.items}
        ways = [(move, self._ways(move)) for move in islice(moves, 500)]
        is_picked = any(len(pieces) > 1 or isinstance(move, Subset) for move, pieces in ways)
        for move, pieces in ways:
            label = describe_cards(move) or capitalised(written(move))
            for keys in _choices(pieces):
                if shown.issuperset(keys):
                    scene.offer(move, *keys, label=label, any_order=is_picked)
                    scene.prompt = _prompt(pieces[0][0], is_picked)
            if "stock" in shown and not pieces and spelling(move) in DRAWS:
                scene.offer(move, "stock", label=label)
                scene.offer(move)
        if len(moves) > 12 and not scene.offers and all(type(move) is int for move in moves):
            run = range(min(moves), max(moves) + 1)
            if len(run) == len(moves):  # a picker, rather than a wall of buttons
                scene.number(tr("Play {}"), "", run)


def _prompt(piece: Any, is_picked: bool) -> str:
    if isinstance(piece, OwnCard):
        return tr("pick your cards") if is_picked else tr("press a card")
    return tr("pick your dice") if piece.startswith("die ") else ""


def _choices(pieces: list[list[Any]]) -> Iterator[list[str]]:
    """Each different set of keys that has one of every list."""
    copies = Counter(tuple(map(str, like)) for like in pieces)
    sets = product(*(combinations(like, count) for like, count in copies.items())) if pieces else ()
    return (list(chain(*each)) for each in islice(sets, MAX_WAYS))


def _order(card: OwnCard) -> tuple[int, str]:
    """Our cards by suit and rank, numbers by their size, and words by the alphabet."""
    face = card.face
    return (face, "") if isinstance(face, int) else (len(face) * face.isdigit(), face)


def _title(name: str) -> str:
    return name.replace("_", " ") if "_" in name else name  # `replace` would flatten a message


def _words(value: Any) -> str:
    return (tr("yes") if value else tr("no")) if isinstance(value, bool) else written(value)
