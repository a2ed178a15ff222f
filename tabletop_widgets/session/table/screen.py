"""One client's view of a match: whose eyes are on the screen, and what they may do."""

import copy
from collections.abc import Collection
from typing import Any, NamedTuple

from tabletop_widgets.engine import ANYONE, CHANCE, OVER, THROW, IllegalMove, Private, SetupError
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.rules import has_secrets
from tabletop_widgets.engine.steps import Step
from tabletop_widgets.i18n import tr, translated
from tabletop_widgets.scene import Scene
from tabletop_widgets.scene.drawing import is_race, move_names, scene_of
from tabletop_widgets.session.protocol import Client

from . import reflex
from .schema import HintMarks, LogEntry

LOG_STEPS, HISTORY_STEPS = 60, 2000  # in a frame, and in one while its History is open


class WordedStep(NamedTuple):
    step: Step
    is_private: bool  # do some seats hear what others do not?
    entries: dict[int | None, LogEntry | None]  # by seat; under None if all hear the same


class Screen:
    """With seats of its `own`, it shows a room's past game, whose other seats were elsewhere."""

    def __init__(
        self,
        match: Match,
        client: Client,
        is_open: bool = False,
        own: Collection[int] | None = None,
    ) -> None:
        self.match, self.role = match, client.role
        self.is_open = is_open and client.role == "host"  # are everyone's cards on show?
        self.can_act = client.role in ("host", "player")
        self.can_undo = client.role == "host" and own is None
        self.can_save = client.role == "host" and (own is None or not has_secrets(match.game))
        people = [seat for seat, player in enumerate(match.players) if not player.is_bot]
        held = client.seats if own is None else own
        held = people if held is None else held
        self.people = [seat for seat in people if seat in held and self.can_act]
        self.needs_cover = len(self.people) > 1 and has_private_cards(match.game)
        self.viewer = self.people[0] if self.people and not self.needs_cover else None
        self.anchor = min(held, default=0)
        self.covered_for: int | None = None  # a seat, or ANYONE until all are looking
        self.past: Screen | None = None  # an earlier step that is on show, in a review
        self.is_retried = False  # it is such a step, and its decision is being tried again
        self.hinted: set[tuple[int, Any, str]] = set()  # the steps, the view and the move
        self.log_steps = LOG_STEPS
        self._worded: dict[int, WordedStep] = {}
        self._checked = 0
        self.follow()

    def follow(self) -> None:
        """Turn the screen to the person who acts next, behind a cover if hands are hidden."""
        actor = self.match.actor
        self.covered_for = self.past = None
        if not self.needs_cover and self._sees_privately():
            self.needs_cover, self.viewer = True, None
        if actor in self.people and actor != self.viewer:
            if self.needs_cover:
                self.viewer, self.anchor, self.covered_for = None, actor, actor
            else:
                self.viewer = actor
        elif self.needs_cover and (actor == ANYONE or self.match.turn == OVER):
            if self.viewer is not None and is_race(self.match):
                self.covered_for = ANYONE  # the others were told to look away
            self.viewer = None

    def _sees_privately(self) -> bool:
        """Does one of several people see more than an onlooker, now or lately?"""
        game, steps = self.match.game, self.match.history
        if len(self.people) < 2 or not game.hidden:
            return False
        states = [step.state for step in steps[max(self._checked, len(steps) - LOG_STEPS) :]]
        self._checked = len(steps)
        return any(
            game.view(state, seat) != game.view(state, None)
            for state in states or [self.match.state]
            for seat in self.people
        )

    @property
    def shown(self) -> "Screen":
        return self.past or self

    def scene(self) -> Scene:
        moves = None if self.can_act else ()
        return scene_of(self.match, self.viewer, self.anchor, moves, self.is_open)

    def log(self, steps: range | None = None) -> list[LogEntry]:
        """The viewer's log of some steps, by default the last, whose words are kept."""
        history, worded, entries = self.match.history, self._worded, []
        for index in steps or range(len(history))[-self.log_steps :]:
            step = history[index]
            if index not in worded or worded[index].step is not step:
                worded[index] = WordedStep(
                    step, any(event.only is not None for event in step.events), {}
                )
                worded.pop(index - 2 * self.log_steps, None)
            _, is_private, kept = worded[index]
            if index == len(history) - 1 and any(event.fades for event in step.events):
                kept = {}  # the next step will change it
            if (reader := self.viewer if is_private else None) not in kept:
                kept[reader] = self._entry(index)
            if entry := kept[reader]:
                entries.append(entry)
        return entries

    def show_history(self, is_open: bool) -> None:
        for screen in self, self.shown:
            screen.log_steps = HISTORY_STEPS if is_open else LOG_STEPS

    def _entry(self, index: int) -> LogEntry | None:
        if not (events := self.match.events(index, self.viewer)):
            return None
        names, turn = [player.name for player in self.match.players], self.match.history[index].turn
        seats = [turn, *(event.fields.get("who") for event in events)]
        seat = next((seat for seat in seats if type(seat) is int and seat >= 0), None)
        return index, [event.text(names) for event in events], seat

    def can_skip(self, scene: Scene) -> bool:
        """Is every person out of a game that the bots are still playing?"""
        match = self.match
        people = {seat for seat, player in enumerate(match.players) if not player.is_bot}
        return self.can_act and people <= scene.out and match.turn != OVER and not match.manual

    def look_at(self, step: int | None) -> None:
        """Show a finished game as it stood after so many steps, or with None, as it ended."""
        is_past = step is not None and step < len(self.match.history)
        self.past = self.after(max(step or 0, 0)) if is_past else None

    def retry(self, step: int) -> None:
        """Turn the screen to the person who chose after so many steps, as in play."""
        history = self.match.history
        if not (0 <= step < len(history) and history[step].turn in self.people):
            raise IllegalMove(tr("There is no choice for you to make now."))
        self.past = self.after(step)
        self.past.is_retried = True
        self.past.follow()

    def after(self, steps: int) -> "Screen":
        past = copy.copy(self)
        past.match, past.covered_for, past.past = self.match.after(steps), None, None
        return past

    def frozen(self) -> "Screen":
        """A copy that later moves do not change, for slow work."""
        still = copy.copy(self)
        still.match = copy.copy(self.match)
        return still

    def uncover(self) -> None:
        if self.covered_for not in (None, ANYONE):
            self.viewer = self.covered_for
        self.covered_for = None

    def move(self, text: str) -> None:
        """One step by the person at the screen. The page asks for what follows."""
        match = self.match
        if match.turn == OVER:
            raise IllegalMove(tr("The game is over."))
        if match.is_automatic or match.actor not in (self.viewer, ANYONE):
            raise IllegalMove(tr("It is not your turn."))
        if is_race(match):
            raise IllegalMove(tr("This is a race."))
        if match.turn == CHANCE and not match.manual and text != THROW:
            raise IllegalMove(tr("Chance comes next."))
        match.push(text)

    def hint(self, deadline: float) -> tuple[HintMarks, str]:
        """What to mark for the person at the screen, and a sentence about it."""
        from tabletop_widgets.coach.hints import advise

        if self.match.turn != self.viewer:
            raise IllegalMove(tr("There is no choice for you to make now."))
        name = move_names(self.match)
        move, reason = advise(seat := self.match.seat(self.match.turn, deadline), name)
        if move is None:
            return {"keys": []}, reason
        self.hinted.add((len(self.match.history), seat.view, str(move)))
        keys = next((o["keys"] for o in self.scene().offers if o["move"] == str(move)), ())
        words = tr("{move!c}: {reason}", move=name(move), reason=reason)
        return {"keys": keys, "move": str(move)}, words

    def race(self, times: dict[int, float], elapsed: float | None) -> None:
        """Settle a race of reflexes, if the people's times so far decide it."""
        if is_race(self.match) and self.covered_for is None:
            mine = {seat: time for seat, time in times.items() if seat in self.people}
            for outcome in reflex.judge(self.match, mine, elapsed):
                self.match.push(self.match.chance().text(outcome))

    def resign(self, who: str | None) -> None:
        """Give up, unless the screen has turned from the person whom the page asked about."""
        seat = self.resigner
        if seat is None or who not in (None, translated(self.match.players[seat].name)):
            raise SetupError(tr("The turn has passed on, so nobody has resigned."))
        self.match.resign(seat)

    @property
    def resigner(self) -> int | None:
        """Who gives up if Resign is pressed."""
        if self.match.turn == OVER or self.covered_for == ANYONE:
            return None
        return self.viewer if self.viewer is not None else self.covered_for


def has_private_cards(game: Any) -> bool:
    zones = game.hidden.values()
    return game_type(game).has_own_view or any(isinstance(zone, Private) for zone in zones)
