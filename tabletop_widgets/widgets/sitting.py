"""A match at a table: whose eyes are on the screen, and what they may do. It knows no Jupyter."""

import copy
from time import monotonic
from typing import Any

from ..engine import ANYONE, OVER, THROW, IllegalMove, Private
from ..engine.match import Match
from ..engine.rules import Game
from ..games.drawing import is_race, move_names, scene_of
from . import reflex

LOG_STEPS = 60  # the log on the page shows this many steps; `match.log()` has them all
THINKING = 0.9  # seconds, so that a bot has moved within one


class Sitting:
    def __init__(self, match: Match) -> None:
        self.match = match
        match._paced = True
        while match._is_automatic() and match._waits_for() is None:  # the opening deal
            match._advance()
        self.people = [seat for seat, player in enumerate(match.players) if not player.is_bot]
        self.needs_cover = len(self.people) > 1 and _has_private_cards(match.game)
        self.viewer = self.people[0] if self.people and not self.needs_cover else None
        self.anchor = self.people[0] if self.people else 0
        self.covered_for: int | None = None  # a seat, or ANYONE until all are looking
        self.past: Sitting | None = None  # an earlier step that is on show, in a review
        self._told: dict[int, tuple[Any, dict[int | None, list[str]]]] = {}
        self._checked = 0
        self.follow()

    def follow(self) -> None:
        """Turn the screen to the person who acts next, behind a cover if hands are hidden."""
        waits = None if self.match.turn == OVER else self.match._waits_for()
        self.covered_for = self.past = None
        if not self.needs_cover and self._sees_privately():
            self.needs_cover, self.viewer = True, None
        if waits in self.people and waits != self.viewer:
            if self.needs_cover:
                self.viewer, self.anchor, self.covered_for = None, waits, waits
            else:
                self.viewer = waits
        elif self.needs_cover and (waits == ANYONE or self.match.turn == OVER):
            if self.viewer is not None and is_race(self.match):
                self.covered_for = ANYONE  # the others were told to look away
            self.viewer = None

    def _sees_privately(self) -> bool:
        """Does one of several people see more than an onlooker, now or lately?"""
        game, steps = self.match.game, self.match._steps
        if len(self.people) < 2 or not game.hidden:
            return False
        states = [step.state for step in steps[max(self._checked, len(steps) - LOG_STEPS) :]]
        self._checked = len(steps)
        return any(
            game.view(state, seat) != game.view(state, None)
            for state in states or [self.match.state]
            for seat in self.people
        )

    def lines(self, index: int) -> list[str]:
        """A step's lines in the viewer's log. They are kept once later steps have faded them."""
        match, viewer = self.match, self.viewer
        if index == len(match._steps) - 1:
            return match._lines(index, viewer)
        if self._told.get(index, (None,))[0] is not match._steps[index]:
            self._told[index] = match._steps[index], {}
            self._told.pop(index - 2 * LOG_STEPS, None)
        if viewer not in (told := self._told[index][1]):
            told[viewer] = match._lines(index, viewer)
        return told[viewer]

    def look_at(self, step: int | None) -> None:
        """Show a finished game as it stood after so many steps, or with None, as it ended."""
        self.past = None
        if step is not None and step < len(self.match._steps):
            self.past = self.after(max(step, 0))

    def after(self, steps: int) -> "Sitting":
        past = copy.copy(self)
        past.match, past.covered_for = self.match._until(steps), None
        return past

    def uncover(self) -> None:
        if self.covered_for not in (None, ANYONE):
            self.viewer = self.covered_for
        self.covered_for = None

    def move(self, text: str) -> None:
        """One step by the person at the screen. The browser asks for what follows."""
        match = self.match
        with match._change():
            match._must_be_open()
            waits = match._waits_for()
            if not match._is_person(waits) or waits not in (self.viewer, ANYONE):
                raise IllegalMove("It is not your turn.")
            if is_race(match) and text == THROW:
                raise IllegalMove("This is a race.")
            match._add(match._read(text))

    def step(self) -> None:
        """One step by a bot or by chance."""
        with self.match._change():
            if self.match._is_automatic():
                self.match._advance(monotonic() + THINKING)

    def hint(self) -> tuple[dict[str, Any], str]:
        """What to mark for the person at the screen, and a sentence about it."""
        from ..bots.coach import hint

        if self.match.turn != self.viewer:
            raise IllegalMove("There is no choice for you to make now.")
        name = move_names(self.match)
        move, reason = hint(self.match._seat(self.match.turn, monotonic() + THINKING), name)
        if move is None:
            return {"keys": []}, reason
        offers = scene_of(self.match, self.viewer, self.anchor).offers
        keys = next((offer["keys"] for offer in offers if offer["move"] == str(move)), ())
        words = name(move)
        return {"keys": keys, "move": str(move)}, f"{words[:1].upper()}{words[1:]}: {reason}"

    def race(self, times: dict[int, float], elapsed: float | None) -> None:
        """Settle a race of reflexes, if the people's times so far decide it."""
        with self.match._change():
            if is_race(self.match) and self.covered_for is None:
                mine = {seat: time for seat, time in times.items() if seat in self.people}
                for outcome in reflex.judge(self.match, mine, elapsed):
                    self.match._add(outcome)

    @property
    def resigner(self) -> int | None:
        """Who gives up if Resign is pressed."""
        if self.match.turn == OVER or self.covered_for == ANYONE:
            return None
        return self.viewer if self.viewer is not None else self.covered_for

    def rematch(self) -> Match:
        old = self.match
        return Match._unplayed(old.game, None, old.manual, old.players, old.step_limit)


def _has_private_cards(game: Any) -> bool:
    zones = game.hidden.values()
    return type(game).view is not Game.view or any(isinstance(zone, Private) for zone in zones)
