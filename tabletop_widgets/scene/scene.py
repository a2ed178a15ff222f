"""`Scene`: what one seat is shown, and what it may press. It comes from a view, not a state."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tabletop_widgets.engine import Event, Result
from tabletop_widgets.i18n import tr

from .schema import Item, Offer, Picker, PressableCell, Sheet
from .svg import NOTHING, Art, Point, document, group

WIDTH = 640  # of every table, so that a size means the same in every game
SCORES = tr("Scores")


class Cell(NamedTuple):
    """A cell of a sheet that can be pressed, once a move is offered on its key."""

    text: str
    key: str
    label: str


@dataclass
class Scene:
    """A game's `draw(scene)` reads the first group of fields, and fills in the rest."""

    game: Any
    view: Any
    seat: int | None  # whose eyes these are; None for an onlooker
    anchor: int  # the seat at the near edge of the table
    names: Sequence[str]
    actor: int | None  # the seat that moves or throws next, if any does
    moves: Sequence[Any]  # what the viewer may play now; (THROW,) at their throw
    result: Result | None
    past: Sequence[Sequence[Event]] = ()  # what the viewer knows of the last steps, newest first
    is_open: bool = False  # the view has every seat's cards, for a learner

    height: float = 480
    backdrop: Art = NOTHING  # sent only when it changes, so cache it
    prompt: str = ""  # what the viewer should do, after their name
    refusal: str = ""  # why a press did nothing, where the item has no `why` of its own
    go: str = tr("Throw")  # the button that lets chance happen, or that acts in a race
    dwell: float = 1  # how many beats to show this before a bot or chance goes on
    notes: dict[int, str] = field(default_factory=dict)  # a few words beside each name
    out: set[int] = field(default_factory=set)  # the seats that will never move again
    picked: list[str] = field(default_factory=list)  # the keys that start out picked
    slots: list[Point] = field(default_factory=list)  # where a route's items stand once picked
    racers: dict[int, str] = field(default_factory=dict)  # each seat's own item, to press in a race
    # Where on the board a throw would end, given the view after it; for the odds panel.
    landing: Callable[[Any], Point | None] | None = None

    items: list[Item] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    pickers: list[Picker] = field(default_factory=list)
    table: Sheet | None = None
    unlabelled: set[str] = field(default_factory=set)  # moves whose button shows only their text

    def now(self, name: str) -> list[Any]:
        """The fields of the last step's events that have a field of this name."""
        return [event.fields for event in self._last_events if name in event.fields]

    @cached_property
    def _last_events(self) -> Sequence[Event]:
        return self.past[0] if self.past else ()

    def latest(self, name: str) -> Any:
        """The fields of the newest recent event that has a field of this name, or None."""
        found = (e.fields for step in self.past for e in reversed(step) if name in e.fields)
        return next(found, None)

    def add(
        self,
        key: str,
        art: Art,
        x: float = 0,
        y: float = 0,
        *,
        size: tuple[float, float] | None = None,
        label: str = "",
        why: str | None = None,
        mark: str = "box",
        angle: float = 0,
        scale: float = 1,
        via: Iterable[Point] = (),
        origin: Point | None = None,
        exit: Point | None = None,
        effect: str = "",
    ) -> None:
        """Put art on the table, above what is there. An item that keeps its key glides.

        With a `size`, centred on it, it can be pressed: `label` is what a screen reader says,
        `why` is the answer to a press that leads to no move, and `mark` is how it shows that it
        can be played ("box", "ring", "dot", or "faint" where nearly everything can).
        It walks `via` points, enters from `origin`, leaves to `exit`, and plays an `effect`
        ("tumble", "flip", "pop", "shake", or "pass" to vanish on arrival) for this step.
        """
        markup = art if isinstance(art, Art) else NOTHING + art
        item: Item = {"key": key, "art": markup, "x": round(x, 1), "y": round(y, 1)}
        if size:
            item["size"], item["mark"] = size, mark
        if scale != 1:
            item["scale"] = round(scale, 3)
        if label:
            item["label"] = label
        if why:
            item["why"] = why
        if angle := round(angle, 1):
            item["angle"] = angle
        if via := list(via):
            item["via"] = via
        if effect:
            item["effect"] = effect
        if origin:
            item["origin"] = origin
        if exit:
            item["exit"] = exit
        self.items.append(item)

    def offer(
        self,
        move: Any,
        *keys: str,
        label: str = "",
        any_order: bool = False,
        confirm: bool = False,
        quiet: bool = False,
        question: str = "",
    ) -> None:
        """Play `move` when these items are pressed in turn, or the first is dragged to the second.

        Where several moves share their keys, or `any_order` makes the keys a set to pick, a
        button with the `label` finishes the move. With no keys, the button is all there is.
        `confirm` always waits for the button, and a `quiet` one does not stand out. A button with a
        `question` asks it first. A legal move that is never offered gets a button of its own.
        """
        text = str(move)
        if not label and (any_order or confirm or not keys):
            label = _capitalised(text)
            self.unlabelled.add(text)
        offer: Offer = {"move": text, "keys": keys, "label": label}
        if any_order:
            offer["set"] = True
        if confirm:
            offer["confirm"] = True
        if quiet:
            offer["quiet"] = True
        if question:
            offer["question"] = question
        self.offers.append(offer)

    def number(self, label: str, verb: str, values: range, start: int | None = None) -> None:
        """A picker for the moves `verb n`. Its button reads `label`, with the number for `{}`."""
        first = start if start is not None and start in values else values[0]
        low, high, step = values[0], values[-1], values.step
        picker = Picker(label=label, verb=verb, start=first, low=low, high=high, step=step)
        self.pickers.append(picker)

    def sheet(
        self,
        head: Sequence[str],
        rows: Iterable[Sequence[Any]],
        *,
        title: str = SCORES,
        column: int | None = None,
        totals: Sequence[int] = (),
    ) -> None:
        """A table of text beside the board. `column` is marked; the rows in `totals` are bold."""
        cells = [[_cell(cell) for cell in row] for row in rows]
        bold = [index % len(cells) for index in totals]
        self.table = {
            "title": title,
            "head": list(head),
            "rows": cells,
            "column": column,
            "bold": bold,
        }

    def offer_the_rest(self, moves: Iterable[Any]) -> None:
        """Give a button to each of these moves that has no way to be played yet."""
        offered = {offer["move"] for offer in self.offers}
        verbs = {picker["verb"] for picker in self.pickers}
        for text in map(str, moves):
            verb, _, number = text.rpartition(" ")
            if text not in offered and not (verb in verbs and number.lstrip("-").isdigit()):
                self.offer(text)

    def missing_keys(self) -> list[tuple[str, str]]:
        """Each move that is offered by a key which nothing on the table has, with that key."""
        cells = (cell for row in (self.table["rows"] if self.table else ()) for cell in row)
        keys = {each["key"] for each in (*self.items, *cells) if not isinstance(each, str)}
        return [(o["move"], key) for o in self.offers for key in o["keys"] if key not in keys]

    def art(self) -> Art:
        """The board, standing still."""
        items = (
            group(i["art"], x=i["x"], y=i["y"], angle=i.get("angle", 0), scale=i.get("scale", 1))
            for i in self.items
            if i.get("effect") != "pass"
        )
        return group(self.backdrop, items)

    def svg(self) -> str:
        """The board as a file."""
        return document(self.art(), WIDTH, self.height, self.game.title)


def _cell(cell: Any) -> str | PressableCell:
    if isinstance(cell, Cell):
        return {"text": cell.text, "key": cell.key, "label": cell.label}
    return cell if isinstance(cell, str) else str(cell)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
