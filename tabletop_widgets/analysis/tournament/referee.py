"""Plays a tournament's games, here or in the worker, and decides who forfeits."""

import copy
import os
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from random import Random
from time import monotonic
from traceback import walk_tb
from typing import Any, NamedTuple

import numpy as np

from tabletop_widgets.analysis.sampling.stepped import Stepped
from tabletop_widgets.engine import Game, Result
from tabletop_widgets.engine.errors import StrategyError
from tabletop_widgets.engine.purity import global_rng_state
from tabletop_widgets.engine.scripts import ScriptError
from tabletop_widgets.engine.seats import Seat, choose
from tabletop_widgets.processes import memory

from .entrants import Entrant, Modules, definition
from .guard import MEGABYTES, TOO_MUCH_MEMORY, Guard, Stopped
from .schedule import Schedule, Seating
from .worker import MOVE, NOBODY, WHO

# Each stop costs seconds, so a bot is out once it has so many, in this share of its games.
STOPS, SHARE_STOPPED = 3, 0.1
QUICK = 0.001  # seconds, in which a move cannot fill much memory


class Played(NamedTuple):
    """One game. If it was forfeited, it has that `seat` and the `reason`, and no winners."""

    deal: int
    seating: Seating
    moves: list[str]
    movers: set[int]  # the entrants that made any
    winners: tuple[int, ...] = ()
    scores: tuple[Any, ...] | None = None
    seat: int | None = None
    reason: str = ""


class Forfeited(Exception):
    """A bot's failure to load or to move, in words."""


class Referee:
    """The entrants of one piece of work, and the verdicts on those that had to be stopped."""

    def __init__(self, game: Game, entrants: Sequence[Entrant], time_limit: float | None) -> None:
        self.game, self.entrants, self.time_limit = game, entrants, time_limit
        self.verdicts: dict[tuple[int, int], tuple[int, str]] = {}  # by item and bot: move, reason
        # No interrupt reaches the worker, so there even that is a bot's own doing.
        self.faults: type[BaseException] = BaseException if time_limit else Exception
        self.out: dict[int, str] = {}
        self.stateless: dict[int, Any] = {}  # the strategies that need be loaded only once
        self.games: dict[int, Game] = {}  # each copied bot has rules of its own to spoil

    def map(
        self, work: Callable[[int, Any], Any], count: int, guard: Guard | None
    ) -> Iterator[Any]:
        """Each `work(item, status)`. An item that was stopped is done again, with its verdict."""
        self.verdicts, done = {}, 0
        while guard and done < count:
            try:
                for result in guard.map(work, range(done, count)):
                    done += 1
                    yield result
            except Stopped as stop:
                self.judge(stop)
        yield from (work(item, [0] * 4) for item in range(done, count))

    def judge(self, stop: Stopped) -> None:
        reason = self.entrants[stop.who].place(stop.frames) + stop.why
        self.verdicts[stop.item, stop.who] = abs(stop.move), reason

    def vet(self, who: int, status: Any) -> str:
        """Why an entrant does not load, or nothing."""
        with closing(Sitting(self, who, status, "")) as sitting:
            try:
                sitting.strategy(who, 1)
            except Forfeited as fault:
                return str(fault)
        return ""


class Sitting:
    """The bots in one game. Any that may keep state is loaded afresh for each of its seats."""

    def __init__(self, referee: Referee, item: int, status: Any, seed: str) -> None:
        self.referee, self.item, self.status, self.seed = referee, item, status, seed
        self.count = 0  # of the moves that were asked for
        self._loaded: dict[int, Any] = {}
        self._modules: list[Modules] = []
        self._memory = 0  # it is measured only once some move has been slow
        self._held: dict[int, int] = {}
        self._folders: dict[int, str] = {}  # of the bots that called `os.chdir`

    def close(self) -> None:
        """Free the bots' memory now, which the garbage collector might put off."""
        for modules in self._modules:
            for module in modules.values():
                vars(module).clear()

    def ask(self, who: int, seat: Seat) -> Any:
        """A bot's legal move. Raises `Forfeited`."""
        referee, status, entrant = self.referee, self.status, self.referee.entrants[who]
        self.count += 1
        if referee.verdicts:
            self._uphold(who, self.count)
        if (strategy := self._loaded.get(seat.number)) is None:
            strategy = self._loaded[seat.number] = self.strategy(who, self.count)
        game = referee.games.get(who, seat.game)
        own = Seat(game, seat.number, seat.view, seat.moves, seat.events, seat.rng)
        if not isinstance(strategy, str):  # our own levels are not timed
            status[MOVE], status[WHO] = self.count, who
        began = monotonic()
        try:
            move = self._call(who, choose, strategy, own)
        except referee.faults as fault:
            frames = _frames(fault.__cause__) + _frames(fault) + definition(strategy)
            words = str(fault) if isinstance(fault, StrategyError) else f"It raised {fault!r}."
            raise Forfeited(entrant.place(frames) + words) from None
        finally:
            status[WHO] = NOBODY
        if entrant.is_copied and (self._memory or monotonic() - began > QUICK):
            self._charge_memory(who, strategy)
        return move

    def _call(self, who: int, function: Callable[..., Any], *args: Any) -> Any:
        """Run a bot's code. If it changes the working folder, it does so only for itself."""
        if who in self.referee.stateless or not self.referee.entrants[who].is_copied:
            return function(*args)
        ours = os.getcwd()
        if who in self._folders:
            os.chdir(self._folders.pop(who))
        try:
            return function(*args)
        finally:
            if (its := os.getcwd()) != ours:
                self._folders[who] = its
                os.chdir(ours)

    def _charge_memory(self, who: int, strategy: Any) -> None:
        """The guard sees one move's memory. This sees what a bot piles up over a game."""
        before, self._memory = self._memory, memory()
        self._held[who] = self._held.get(who, 0) + self._memory - (before or self._memory)
        if self.referee.time_limit and self._held[who] > MEGABYTES * 2**20:
            place = self.referee.entrants[who].place(definition(strategy))
            raise Forfeited(place + TOO_MUCH_MEMORY)

    def strategy(self, who: int, move: int) -> Any:
        """A bot, ready for this move. Raises `Forfeited`."""
        referee, entrant = self.referee, self.referee.entrants[who]
        self._uphold(who, move)
        if not entrant.is_copied:
            return entrant.strategy
        if who in referee.stateless:
            return referee.stateless[who]
        # A bot that draws from the global generators then repeats with the seed too.
        random.seed(f"{self.seed}/bot/{move}")
        np.random.seed(random.getrandbits(32))
        modules: Modules = {}
        before = None if who in referee.games else global_rng_state()
        self._modules.append(modules)
        self.status[MOVE], self.status[WHO] = -move, who
        try:
            strategy = self._call(who, entrant.load, modules, referee.time_limit is not None)
        except referee.faults as error:
            is_placed = isinstance(error, ScriptError)
            raise Forfeited(str(error) if is_placed else f"It does not load: {error!r}") from None
        finally:
            self.status[WHO] = NOBODY
        if before:  # its first load
            referee.games[who] = copy.deepcopy(referee.game)
            if before == global_rng_state() and entrant.is_stateless(strategy, modules):
                referee.stateless[who] = strategy
                self._modules.pop()
        return strategy

    def _uphold(self, who: int, move: int) -> None:
        stopped_at, reason = self.referee.verdicts.get((self.item, who), (move + 1, ""))
        if move >= stopped_at or who in self.referee.out:
            raise Forfeited(reason or self.referee.out[who])


def _frames(error: BaseException | None) -> list[Any]:
    """The files and lines that an error passed through, the innermost first."""
    steps = walk_tb(error.__traceback__) if error else ()
    return [(frame.f_code.co_filename, line) for frame, line in steps][::-1]


def sitters(game: Game, seating: Seating) -> list[int]:
    """The entrant in each seat. Partners share one."""
    by_seat = {seat: who for who, team in zip(seating, game.teams) for seat in team}
    return [by_seat[seat] for seat in range(game.players)]


class Dealer(Referee):
    """Plays the games of a schedule."""

    def __init__(
        self, game: Game, entrants: Sequence[Entrant], time_limit: float | None, schedule: Schedule
    ) -> None:
        super().__init__(game, entrants, time_limit)
        self.schedule, self.strategies = schedule, [entrant.strategy for entrant in entrants]
        self._stops: Counter[int] = Counter()
        self._latest = 0, schedule.seatings(0)

    def play(self, deal: int, _seed: str) -> list[Played]:
        """The games of one deal, as a batch for `workers.run`."""
        tables = self.schedule.tables
        return [self.one(deal * tables + table, [0] * 4) for table in range(tables)]

    def one(self, item: int, status: Any) -> Played:
        deal, table = divmod(item, self.schedule.tables)
        if (latest := self._latest)[0] != deal:
            latest = self._latest = deal, self.schedule.seatings(deal)
        game, seating, seed = self.game, latest[1][table], f"{self.schedule.seed}/{deal}"
        sitting, played = Sitting(self, item, status, seed), Played(deal, seating, [], set())

        def ask(who: int, seat: Seat) -> Any:
            move = sitting.ask(who, seat)
            played.moves.append(str(move))
            played.movers.add(who)
            return move

        strategies = tuple(partial(ask, who) for who in sitters(game, seating))
        player = Stepped(game, game.start(), strategies)
        with closing(sitting):
            try:
                result: Result = player.result(player.with_seats(Random(seed))[0])
            except StrategyError as fault:
                return played._replace(seat=fault.seat, reason=str(fault.__cause__))
        return played._replace(winners=result.winners, scores=result.scores)

    def judge(self, stop: Stopped) -> None:
        super().judge(stop)
        self._stops[stop.who] += 1
        games = stop.item * self.schedule.sides / len(self.entrants)
        if (stops := self._stops[stop.who]) >= max(STOPS, SHARE_STOPPED * games):
            reason = self.verdicts[stop.item, stop.who][1]
            self.out[stop.who] = f"{reason} After {stops} such stops, it was not asked again."
