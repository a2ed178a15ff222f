"""`Match`: one game being played, with its dice, its history and its players."""

import copy
import os
import secrets
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Protocol, Self

from tabletop_widgets.i18n import joined, tr, using

from . import registry, saves
from .errors import (
    IllegalMove,
    MalformedMove,
    MoveError,
    SaveError,
    SetupError,
    TabletopError,
    language_of,
    quoted,
)
from .history import Ending, History
from .moves import MAX_TEXT, THROW, ManyMoves, is_throw
from .options import whole_number
from .rules import Game
from .seats import choose, seated
from .steps import Step, Stepper, turn_of
from .turns import CHANCE, OVER

STEP_LIMIT = 100_000
# A save under one of these suffixes would pass for a picture or a document.
OTHER_FILES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".bmp", ".pdf", ".html", ".htm"),
    *(".csv", ".xls", ".xlsx", ".docx", ".ipynb", ".py", ".pgn", ".zip", ".pkl", ".pickle"),
)


class Match(History):
    """A game in play. It resolves chance itself, lets bots move, and stops at each decision.

    With `manual=True` it waits at chance too, for real dice and set deals. Play that reaches
    `step_limit` ends unfinished. A `paced` match, as at a table, makes no step until it is told
    to, and waits for each person's throw.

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
        paced: bool = False,
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Sequence | None):
            raise SetupError('players is a list of names and bots, such as ["Ann", tw.bot()].')
        rules = registry.game(game, None if players is None else len(players))
        seats, seed = seated(players or [""] * rules.players), checked_seed(seed)
        step_limit = whole_number("step_limit", step_limit, range(1, STEP_LIMIT + 1))
        super().__init__(rules, seats, seed, bool(manual), bool(paced), step_limit)
        self.id = ""  # a table gives it one when a person first plays, and its saves keep that
        self.lock = threading.RLock()  # some hosts run clicks on another thread than cells
        self._stepper, self._throws = Stepper(rules), 0
        self._undone: list[tuple[list[Step], Ending | None]] = []
        self._watchers: list[Callable[[], None]] = []
        if not paced:
            self._settle()

    def play(self, move: Any) -> None:
        """Play a move or its text. At chance give the outcome, or "throw" to leave it to luck."""
        with self._change():
            if self.turn == CHANCE and not self.manual and not is_throw(move):
                raise IllegalMove(
                    tr(
                        "Chance comes next: play {throw}, not {move}.",
                        throw=repr(THROW),
                        move=quoted(move),
                    )
                )
            self._add(self._read(move))
            self._settle()

    def push(self, step: Any) -> None:
        """Make one step and no more: any seat's move, any outcome of chance, or "throw"."""
        with self._change():
            self._add(self._read(step))

    def advance(self, deadline: float | None = None) -> None:
        """Make the next step, if it is a bot's or chance's. `deadline` is on `time.monotonic`."""
        with self._change():
            if self.is_automatic:
                self._advance(deadline)

    def rewind(self, steps: int) -> None:
        """Go back to the position after so many steps. Unlike `undo`, it leaves nothing to redo."""
        with self._change():
            self._rewind(whole_number("steps", steps, range(len(self.history) + 1)))

    def after(self, steps: int) -> Self:
        """A copy, as it stood after so many steps."""
        past = copy.copy(self)
        past.rewind(steps)
        return past

    def supposing(self, state: Any) -> Self:
        """A copy in another state, whose dice tell nothing of how this match's will fall."""
        other = copy.copy(self)
        other.seed = 0
        if other.history:
            other.history[-1] = other.history[-1]._replace(state=state)
        else:
            vars(other).update(_start=state)
        return other

    def undo(self) -> None:
        """Go back to the last decision of a person. The dice will fall as they did."""
        with self.lock:
            index = len(self.history) if self.ending else self.last_decision
            if index is None:
                raise IllegalMove(tr("There is no move to undo."))
            self._undone.append((self.history[index:], self.ending))
            self._rewind(index)
            self._notify()

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> None:
        """Play again what `undo` took back."""
        with self.lock:
            if not self._undone:
                raise IllegalMove(tr("There is no move to redo."))
            steps, self.ending = self._undone.pop()
            self.history += steps
            self._throws += sum(step.turn == CHANCE for step in steps)
            self._notify()

    def resign(self, seat: int | None = None) -> None:
        """End the game with a loss for a seat, by default the one to move. All its rivals win."""
        with self._change():
            self._must_be_open()
            seat = self.actor if seat is None else self._checked(seat)
            if seat is None or seat < 0:
                raise SetupError("Say which seat resigns, as in match.resign(0).")
            self.ending = Ending("resigned", seat)

    def agree_draw(self) -> None:
        """End the game as a draw, where the game has draws."""
        with self._change():
            self._must_be_open()
            if not self.game.can_draw:
                raise IllegalMove(tr("{game} has no draws.", game=self.game.title))
            self.ending = Ending("agreed", None)

    def watch(self, watcher: Callable[[], None]) -> Callable[[], None]:
        """Call a function after each change. Returns a function that stops that."""
        self._watchers.append(watcher)
        return lambda: self._watchers.remove(watcher)

    def picture(self, seat: int | None = None, *, language: str = "en") -> str:
        """The table as a seat sees it, as SVG text; by default, as an onlooker does.

        >>> tw.Match("goose", seed=1).picture()[:4]
        '<svg'
        """
        with using(language_of(language)):
            return str(plugins.picture(self, self._checked(seat)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the match to a file, all at once or not at all. It holds the hidden cards too.

        A name that ends in the suffix of the game's own `notation` gets that notation.
        """
        suffix = saves.checked_path(path).suffix.casefold()
        if suffix in OTHER_FILES:
            raise SaveError(f"A saved game is not a {suffix} file. End its name in .json.")
        saves.write(path, dumps(self, suffix))

    @classmethod
    def load(cls, path: str | os.PathLike[str], game: Game | type[Game] | None = None) -> "Match":
        """Read a saved match, checking each step. Pass `game` for one that is not in the box."""
        raw = saves.read(path)
        if not (notation := plugins.notation(saves.checked_path(path).suffix.casefold())):
            return replay(saves.decode(raw), game, cls)
        if len(matches := notation.loads(raw, warnings.warn, False)) != 1:
            raise SaveError(f"{path} holds {len(matches)} games. {notation.SEVERAL}")
        return matches[0]

    def __repr__(self) -> str:
        turn = self.turn
        now = (
            "over" if turn == OVER else "chance next" if turn == CHANCE else f"seat {turn} to move"
        )
        return f"<Match of {self.game.title}: {len(self.history)} steps, {now}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"lock": None, "_watchers": [], "history": list(self.history)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock(), _events_by_seat={}, _undone=[])

    @contextmanager
    def _change(self) -> Iterator[None]:
        """Make a change whole or not at all, and then tell the watchers."""
        with self.lock:
            before = len(self.history), self.ending
            try:
                yield
            except BaseException:
                if len(self.history) > before[0]:
                    self._rewind(before[0])
                raise
            if before != (len(self.history), self.ending):
                self._undone.clear()
                self._notify()

    def _notify(self) -> None:
        for watcher in list(self._watchers):
            watcher()

    def _must_be_open(self) -> None:
        if self.turn == OVER:
            raise IllegalMove(tr("The game is over."))

    def _read(self, move: Any) -> Any:
        """The legal move or the outcome that was meant."""
        self._must_be_open()
        if isinstance(move, str) and len(move) > MAX_TEXT:
            raise MalformedMove(tr("A move has at most {limit} characters.", limit=MAX_TEXT))
        if self.turn == CHANCE:
            return self._sample() if is_throw(move) else self.chance().parse(_text(move))
        if isinstance(move, str):
            return self.game.parse(self.state, move)
        moves = self.game.moves(self.state)
        for legal in moves.examples if isinstance(moves, ManyMoves) else moves:
            if type(move) is type(legal) and legal == move:
                return legal
        if move is None or isinstance(move, bytes | dict | set):
            raise MalformedMove(f"{quoted(move)} is not a move. Give one of match.moves().")
        return self.game.parse(self.state, _text(move))

    def _sample(self) -> Any:
        """A random outcome. It depends only on the seed and its place, so undo cannot reroll it."""
        return self.chance().sample(Random(f"{self.seed}/chance/{self._throws}"))

    def _add(self, value: Any) -> None:
        step = self._stepper.step(self.state, self.turn, value)
        turn_of(self.game, step.state)
        self.history.append(step)
        self._throws += step.turn == CHANCE

    def _rewind(self, index: int) -> None:
        self._throws -= sum(step.turn == CHANCE for step in self.history[index:])
        del self.history[index:]
        self.ending = None
        self._events_by_seat.clear()

    def _settle(self) -> None:
        while self.is_automatic:
            self._advance()

    def _advance(self, deadline: float | None = None) -> None:
        if (turn := self.turn) == CHANCE:
            self._add(self._sample())
        else:
            self._add(choose(self.players[turn].strategy or "casual", self.seat(turn, deadline)))


class Notation(Protocol):
    """A kind of file that other programs share."""

    @property
    def SEVERAL(self) -> str:
        """The words that say how to read a file of several games."""

    def dumps(self, match: Match) -> str: ...

    def loads(self, raw: bytes, warn: Callable[[str], None], skips: bool) -> list[Match]: ...


class MatchPlugins:
    """How a match is written in a notation, and drawn. `wiring.py` sets these."""

    notation: Callable[[str], Notation | None]  # given a file's suffix
    picture: Callable[[Match, int | None], str]  # given the seat that looks
    scene: Callable[[Match, int | None], Any]


plugins = MatchPlugins()


def dumps(match: Match, suffix: str = ".json") -> str:
    """A match as the text of a file with this suffix."""
    with match.lock:
        if notation := plugins.notation(suffix):
            return notation.dumps(match)
        return saves.encode(save_of(match))


def save_of(match: Match) -> saves.Save:
    """What a save of this match holds."""
    settings = match.seed, match.manual, match.paced, match.step_limit
    about = *saves.identity(match.game), match.game.options, match.players
    return saves.Save(*about, *settings, match.steps, match.ending, match.id)


def replay(
    save: saves.Save, game: Game | type[Game] | None = None, cls: type[Match] = Match
) -> Match:
    """Rebuild a saved match by playing its steps. Raises `SaveError` if one is refused."""
    with saves.blaming(tr("Its settings cannot be used")):
        rules, limit = saves.game_of(save, game), save.step_limit
        match = cls(
            rules, save.seed, manual=save.manual, players=save.players, step_limit=limit, paced=True
        )
    match.paced, match.id = save.paced, save.id
    try:
        for text in save.steps:
            match.push(text)
    except TabletopError:
        words = tr("Step {number} does not replay", number=len(match.history) + 1)
        why = "" if save.in_box else tr("The game's rules may have been edited since.")
        with saves.blaming(joined([why, words])):
            raise
    if save.ending:
        with saves.blaming(tr("Its ending does not replay")):
            match.agree_draw() if save.ending[1] is None else match.resign(save.ending[1])
    return match


def _text(value: Any) -> str:
    try:
        return " ".join(map(_text, value)) if type(value) in (tuple, list) else str(value)
    except (ValueError, RecursionError):
        raise MoveError(f"{quoted(value)} is not a move.") from None


def checked_seed(seed: Any) -> int:
    """The seed that was given, or a fresh one."""
    if seed is None:
        return secrets.randbits(53)
    try:
        return whole_number("seed", seed, range(-(2**128), 2**128))
    except (TabletopError, OverflowError):
        raise SetupError(f"A seed is a whole number, such as 7, not {quoted(seed)}.") from None
