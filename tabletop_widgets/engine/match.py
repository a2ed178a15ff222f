"""`Match`: one game being played, with its dice, its history and its players."""

import copy
import os
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from . import registry, saves
from .errors import (
    IllegalMove,
    SaveError,
    SetupError,
    TabletopError,
    quoted,
)
from .history import History
from .options import whole_number
from .race import Race
from .rules import ANYONE, CHANCE, OVER, Game
from .seats import choose, seated
from .steps import Step

STEP_LIMIT = 100_000
# A save under one of these suffixes would pass for a picture or a document.
OTHER_FILES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp", ".pdf", ".html", ".htm"),
    *(".csv", ".xls", ".xlsx", ".docx", ".ipynb", ".py", ".pgn", ".zip", ".pkl", ".pickle"),
)


class Match(History):
    """A game in play. It resolves chance itself, lets bots move, and stops at each decision.

    With `manual=True` it waits at chance too, for real dice and set deals. Play that reaches
    `step_limit` ends unfinished.

    >>> match = tw.Match("goose", manual=True)
    >>> match.play("6 3")
    >>> match.state.squares
    (26, 0)
    """

    def __init__(
        self,
        game: str | Game | type[Game],
        seed: int | None = None,
        *,
        manual: bool = False,
        players: Sequence[Any] | None = None,
        step_limit: int = STEP_LIMIT,
    ) -> None:
        self._begin(game, seed, manual, players, step_limit)
        self._settle()

    def _begin(self, game: Any, seed: Any, manual: bool, players: Any, step_limit: int) -> None:
        if isinstance(players, str) or not isinstance(players, Sequence | None):
            raise SetupError('players is a list of names and bots, such as ["Ann", tw.bot()].')
        rules = registry.game(game, None if players is None else len(players))
        seats, seed = seated(players or [""] * rules.players), checked_seed(seed)
        step_limit = whole_number("step_limit", step_limit, range(1, STEP_LIMIT + 1))
        super().__init__(rules, seats, seed, bool(manual), step_limit)
        self._undone: list[tuple[list[Step], tuple[str, int | None] | None]] = []
        self._paced = False  # at a table, which waits for people to throw
        self._watchers: list[Callable[[], None]] = []
        self._lock = threading.RLock()  # some hosts run clicks on another thread than cells

    def play(self, move: Any) -> None:
        """Play a move or its text. At chance give the outcome, or "throw" to leave it to luck."""
        with self._change():
            self._add(self._read(move))
            self._settle()

    def undo(self) -> None:
        """Go back to the last decision of a person. The dice will fall as they did."""
        with self._lock:
            index = len(self._steps) if self._ending else self._last_decision()
            if index is None:
                raise IllegalMove("There is no move to undo.")
            self._undone.append((self._steps[index:], self._ending))
            self._rewind(index)
            self._notify()

    def redo(self) -> None:
        """Play again what `undo` took back."""
        with self._lock:
            if not self._undone:
                raise IllegalMove("There is no move to redo.")
            steps, self._ending = self._undone.pop()
            self._steps += steps
            self._throws += sum(step.turn == CHANCE for step in steps)
            self._notify()

    def resign(self, seat: int | None = None) -> None:
        """End the game with a loss for a seat, by default the one to move. All its rivals win."""
        with self._change():
            self._must_be_open()
            seat = self._waits_for() if seat is None else self._seat_or_none(seat)
            if seat is None or seat < 0:
                raise SetupError("Say which seat resigns, as in match.resign(0).")
            self._ending = "resigned", seat

    def agree_draw(self) -> None:
        """End the game as a draw, where the game has draws."""
        with self._change():
            self._must_be_open()
            if not self.game.can_draw:
                raise IllegalMove(f"{self.game.title} has no draws.")
            self._ending = "agreed", None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the match to a file, all at once or not at all. It holds the hidden cards too.

        A name that ends in a notation's suffix, such as `.pdn` for draughts, gets that notation.
        """
        notation = registry.notation(path := saves.checked_path(path))
        if (suffix := path.suffix.casefold()) in OTHER_FILES:
            raise SaveError(f"A saved game is not a {suffix} file. End its name in .json.")
        saves.write(path, notation.dumps(self) if notation else self._dumps())

    @classmethod
    def load(cls, path: str | os.PathLike[str], game: Game | type[Game] | None = None) -> "Match":
        """Read a saved match, checking each step. Pass `game` for one that is not in the box."""
        matches = cls._loads(saves.read(path), path, game)
        if len(matches) != 1:
            raise SaveError(f"{path} holds {len(matches)} games. tw.read_pdn reads them all.")
        return matches[0]

    def __repr__(self) -> str:
        turn = self.turn
        now = (
            "over" if turn == OVER else "chance next" if turn == CHANCE else f"seat {turn} to move"
        )
        return f"<Match of {self.game.title}: {len(self._steps)} steps, {now}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None, "_watchers": [], "_steps": list(self._steps)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock(), _heard={}, _undone=[])

    # The rest serves the table and the save format.

    @classmethod
    def _unplayed(
        cls, game: Any, seed: Any, manual: bool, players: Any, step_limit: int = STEP_LIMIT
    ) -> "Match":
        """A match that has not made even its first chance step."""
        match = cls.__new__(cls)
        match._begin(game, seed, manual, players, step_limit)
        return match

    def _until(self, count: int) -> "Match":
        """A copy, as it stood after so many steps."""
        past = copy.copy(self)
        past._rewind(count)
        return past

    def _dumps(self) -> str:
        with self._lock:
            return saves.encode(
                saves.Save(
                    *saves.identity(self.game),
                    self.game.options,
                    self.players,
                    self.seed,
                    self.manual,
                    self._paced,
                    self.step_limit,
                    self.steps,
                    self._ending,
                )
            )

    @classmethod
    def _loads(cls, raw: bytes, name: Any, game: Any = None) -> list["Match"]:
        notation = registry.notation(name)
        return notation.loads(raw) if notation else [cls._replay(saves.decode(raw), game)]

    @classmethod
    def _replay(cls, save: saves.Save, game: Game | type[Game] | None = None) -> "Match":
        with saves.blaming("Its settings cannot be used"):
            rules = saves.game_of(save, game)
            match = cls._unplayed(rules, save.seed, save.manual, save.players, save.step_limit)
        match._paced = save.paced
        for number, text in enumerate(save.steps, 1):
            with saves.blaming(f"Step {number} does not replay"):
                match._must_be_open()
                chance = match.turn == CHANCE
                match._add(match._chance().parse(text) if chance else match._read(text))
        if save.ending:
            with saves.blaming("Its ending does not replay"):
                match.agree_draw() if save.ending[1] is None else match.resign(save.ending[1])
        return match

    @contextmanager
    def _change(self) -> Iterator[None]:
        """All of a change happens or none of it does; then the watchers hear of it."""
        with self._lock:
            before = len(self._steps), self._ending
            try:
                yield
            except BaseException:
                if len(self._steps) > before[0]:
                    self._rewind(before[0])
                raise
            if before != (len(self._steps), self._ending):
                self._undone.clear()
                self._notify()

    def _notify(self) -> None:
        for watcher in list(self._watchers):
            watcher()

    def _waits_for(self, index: int | None = None) -> int | None:
        """Who acts after so many steps: a seat, ANYONE, or None where chance needs nobody."""
        index = len(self._steps) if index is None else index
        state = self._state_at(index)
        if (turn := self.game.turn(state)) != CHANCE:
            return None if turn == OVER else turn
        if not (self._paced or self.manual):
            return None
        seat = self.game.thrower(state)
        if self.manual:
            return seat if seat is not None and self._is_person(seat) else ANYONE
        if isinstance(self.game.chance(state), Race):
            return ANYONE
        # Without a `thrower` of its own, a game's "roll" move should not need a second click.
        mover = self._steps[index - 1].turn if index else CHANCE
        if type(self.game).thrower is Game.thrower and mover != CHANCE and seat in (mover, ANYONE):
            return None
        return seat

    def _is_person(self, seat: int | None) -> bool:
        if seat == ANYONE:
            return self.manual or not all(player.is_bot for player in self.players)
        return seat is not None and not self.players[seat].is_bot

    def _is_automatic(self) -> bool:
        return self.turn != OVER and not self._is_person(self._waits_for())

    def _last_decision(self) -> int | None:
        steps = reversed(range(len(self._steps)))
        return next((index for index in steps if self._is_person(self._waits_for(index))), None)

    def _settle(self) -> None:
        while self._is_automatic():
            self._advance()

    def _advance(self, deadline: float | None = None) -> None:
        """One step that no person makes."""
        if (turn := self.turn) == CHANCE:
            self._add(self._luck())
        else:
            self._add(choose(self.players[turn].strategy or "casual", self._seat(turn, deadline)))


def checked_seed(seed: Any) -> int:
    """The seed that was given, or a fresh one."""
    if seed is None:
        return secrets.randbits(53)
    try:
        return whole_number("seed", seed, range(-(2**128), 2**128))
    except (TabletopError, OverflowError):
        raise SetupError(f"A seed is a whole number, such as 7, not {quoted(seed)}.") from None
