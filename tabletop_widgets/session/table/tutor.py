"""What a learner is told: each part of the rules, when play first comes to it."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.moves import ManyMoves
from tabletop_widgets.engine.visibility import Private, compound_cards, leaves
from tabletop_widgets.i18n import joined, tr
from tabletop_widgets.scene import Scene
from tabletop_widgets.scene.drawing import scene_of

from .autosave import MatchFiles
from .rules_panel import GOAL, excerpt_html, page_of
from .schema import Note, TableFrame, Teaching
from .screen import has_private_cards

LEARNER = 0  # the seat
OPEN_CARDS = tr("You can see everyone's cards here, but the bots and the hints cannot.")
EDGED = tr("Only the cards with a gold edge can be played.")
SHADED = tr("The shaded cards cannot be played.")


class Occasion(NamedTuple):
    """Something to explain, and the topics by which the rules' sections may know it."""

    title: str
    words: str
    topics: set[str]
    aside: str = ""


class Tutor:
    """It follows a taught match. The `real` one waits, with its autosave's `files`, if any."""

    def __init__(self, match: Match, real: Match, files: MatchFiles | None) -> None:
        self.match, self.real, self.files = match, real, files
        self.has_interrupted = real.last_decision is not None
        self._page = page_of(match.game)
        self._unread = set(range(len(self._page)))
        self._steps = 0  # that have been followed
        self._barred: list[str] = []
        self._due: list[Occasion] = []

    @property
    def is_waiting(self) -> bool:
        """Is there a note to read?"""
        return bool(self._due)

    def begin(self) -> None:
        """Give the goal, ahead of whatever the opening deal has brought."""
        self.follow()
        game = self.match.game
        aside = OPEN_CARDS if has_private_cards(game) and game.players > 1 else ""
        self._due.insert(0, Occasion(tr("The goal"), game.summary or game.title, {GOAL}, aside))

    def follow(self) -> None:
        """Find what is new. To play on is to have read the note that was on show."""
        self.proceed()
        scene = scene_of(self.match, LEARNER)
        self._barred = _barred(scene)
        self._due = [*filter(self._lines, [*self._events(), *self._position(scene)])]
        self._steps = len(self.match.history)

    def proceed(self) -> None:
        """Put away the note that is on show."""
        if self._due:
            self._unread -= self._lines(self._due.pop(0))
            self._due = [*filter(self._lines, self._due)]

    def added_to(self, frame: TableFrame) -> TableFrame:
        """The frame with its note, if one is due. Bots and races wait for that."""
        teaching = Teaching(note=None, barred=self._barred, back=self.has_interrupted)
        if self._due:
            title, words, _, aside = occasion = self._due[0]
            rules = excerpt_html(self.match.game, self._lines(occasion))
            teaching["note"] = Note(title=title, words=words, rules=rules, aside=aside)
            frame = {**frame, "automatic": False, "race": None, "skip": False}
        return {**frame, "teaching": teaching, "can": {**frame["can"], "rematch": False}}

    def _lines(self, occasion: Occasion) -> set[int]:
        topics = occasion.topics
        return {at for at in self._unread if not topics.isdisjoint(self._page[at].topics)}

    def _events(self) -> Iterator[Occasion]:
        names = [player.name for player in self.match.players]
        for step in range(self._steps, len(self.match.history)):
            for event in self.match.events(step, LEARNER):
                yield Occasion(tr("What happened"), event.text(names), {event.kind, *event.fields})

    def _position(self, scene: Scene) -> Iterator[Occasion]:
        """The end of the game, or the learner's decision."""
        if scene.result:
            rest = {topic for line in self._page for topic in line.topics} - {"request"}
            yield Occasion(tr("More rules"), tr("These did not come up in this game."), rest)
        if not scene.moves:
            return
        moves = scene.moves.examples if isinstance(scene.moves, ManyMoves) else scene.moves
        topics = {str(move).partition(" ")[0] for move in moves}
        if self.match.turn == LEARNER:
            topics |= {"move", *(type(move).__name__ for move in moves)}
        if self._barred:
            topics.add("barred")
        prompt = scene.prompt and tr("{prompt!c}.", prompt=scene.prompt)
        yield Occasion(tr("Your turn"), prompt, topics)


def _barred(scene: Scene) -> list[str]:
    """Why some of the learner's cards may not be played, when others may."""
    game, offered = scene.game, {key for offer in scene.offers for key in offer["keys"]}
    pack = set(map(str, game.pack))
    if all(pack.isdisjoint(offer["move"].split()) for offer in scene.offers):
        return []
    cards: dict[str, list[str]] = {}
    is_plain = not game_type(game).in_box  # an author's table may neither shade nor explain a card
    held = _held(scene) if is_plain else set()
    for item in scene.items:
        if (key := item["key"]) in pack - offered and ("why" in item or key in held):
            why = item.get("why") or game.why_not(scene.view, key.casefold()) or ""
            cards.setdefault(why, []).append(item.get("label", key))
    many = EDGED if is_plain else SHADED
    return [
        joined([many if names[2:] else tr("Not allowed: {cards}.", cards=names), why])
        for why, names in cards.items()
    ]


def _held(scene: Scene) -> set[str]:
    """The learner's own cards, apart from those that some move would play."""
    game = scene.game
    hands = [name for name, zone in game.hidden.items() if isinstance(zone, Private)]
    cards = leaves(
        [getattr(scene.view, name)[LEARNER] for name in hands], compound_cards(game.pack)
    )
    return set(map(str, cards)) - {word for offer in scene.offers for word in offer["move"].split()}
