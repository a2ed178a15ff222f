"""Perfect-information Monte Carlo (PIMC): determinize what is hidden, try each move, and roll out.

Every move meets the same deals and dice (common random numbers). The worse half of the moves is
dropped as the deals double (successive halving), and the rollout policy's own move is overruled
only by a lead of so many standard errors.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

from tabletop_widgets.analysis.sampling.forecast import parts_of, with_draws
from tabletop_widgets.bots.effort import Effort, Spent, Work, finished
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine import ANYONE, OVER, Game, Result
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.race import Race
from tabletop_widgets.engine.rollout import rollout
from tabletop_widgets.engine.rules import can_determinize, team_of
from tabletop_widgets.engine.seats import Policy, Seat, following

MAX_MOVES = 12  # that are tried, beside the policy's
FEWEST_DEALS = 6  # on which the policy may be overruled
MAX_ROLLOUT = 10**9  # steps; the effort runs out first
SETTLED = 32  # deals that all end alike, after which a user's game is taken to have no luck left
POINTS, WIN = "points", "win"

Leads = dict[Any, list[float]]  # each move's, over the usual move, deal by deal


class Figures(NamedTuple):
    """What the tried moves are worth.

    In WIN, each tried move's chance. In POINTS, its mean lead over the best: 0 or less.
    """

    unit: str
    values: dict[Any, float]
    deals: int


class Trial(NamedTuple):
    """What one rollout was worth to the mover, and the state at which it stopped."""

    unit: str
    worth: float
    end: Any


def figures(seat: Seat, policy: Policy | None, steps: int) -> Figures:
    """What a search finds, with the game's own `Expert` if it has one. It may find no values."""
    if isinstance(own := strategy_of(seat.game).strong, Expert):
        return replace(own, steps=steps, weight=_evenly, judge=None).figures(seat)
    return Search(policy, steps).figures(seat)


def determinizations(seat: Seat) -> Iterator[Any]:
    """Deals that look like the seat's view."""
    while True:
        yield seat.game.imagine(seat.recalled or seat.view, seat.rng)


def _itself(seat: Seat, move: Hashable) -> Hashable:
    return move


def _evenly(seat: Seat) -> float:
    return 1


@dataclass(frozen=True)
class Search:
    """A strategy for any game. It keeps to the policy unless another move proves better."""

    policy: Policy | None
    steps: int
    deals: Callable[[Seat], Iterator[Any]] = determinizations
    sure: float = 2.0  # standard errors by which a move must beat the policy
    for_points: bool = True  # a deal of cards is played for its points, if it has any

    max_deals: ClassVar[int] = 399
    hides: ClassVar[bool] = True  # the other hands from the policy, in a rollout

    def __call__(self, seat: Seat) -> Any:
        return finished(self.thinking(seat))

    def thinking(self, seat: Seat) -> Work[Any]:
        """Choose a move, a rollout at a time."""
        usual, _, _, leads = yield from self._tried(seat)
        fewest, doubt = (FEWEST_DEALS, self.sure) if self.policy else (1, 0.0)
        proven = {m: _bound(seen, -doubt) for m, seen in leads.items() if len(seen) >= fewest}
        return max([usual, *proven], key=lambda move: proven.get(move, 0.0))

    def figures(self, seat: Seat) -> Figures:
        dropped: Leads = {}
        usual, unit, bases, leads = finished(self._tried(seat, dropped))
        if not bases:
            return Figures(unit, {}, 0)
        means = {usual: 0.0} | {m: fmean(seen) for m, seen in (leads | dropped).items() if seen}
        if unit == WIN:  # leads from fewer deals than the base could stray beyond 0 or 1
            values = {m: min(1.0, max(0.0, fmean(bases) + lead)) for m, lead in means.items()}
        else:
            values = {move: lead - max(means.values()) for move, lead in means.items()}
        return Figures(unit, values, len(bases))

    def _tried(
        self, seat: Seat, dropped: Leads | None = None
    ) -> Work[tuple[Any, str, list[float], Leads]]:
        """The usual move, the unit, its worth in each deal, and the leads of its last rivals."""
        usual = self.policy(seat) if self.policy else seat.rng.choice(seat.moves)
        unit, bases, effort = WIN, list[float](), Effort(self._steps(seat), seat.deadline)
        leads: Leads = {move: [] for move in self._rivals(seat, usual)}
        with suppress(Spent):
            for state in islice(self.deals(seat), self.max_deals) if leads else ():
                seed = seat.rng.getrandbits(64)
                unit, base, _ = self.trial(seat, state, usual, seed, effort)
                bases.append(base)
                for move, seen in leads.items():
                    seen.append(self.trial(seat, state, move, seed, effort).worth - base)
                    yield
                kept = self._kept(leads, len(bases))
                if dropped is not None:
                    dropped |= {move: leads[move] for move in leads if move not in kept}
                if not (leads := kept) or _is_settled(seat.game, bases, leads):
                    break
        return usual, unit, bases, leads

    def _steps(self, seat: Seat) -> int:
        return self.steps

    def _rivals(self, seat: Seat, usual: Any) -> list[Any]:
        if not can_determinize(seat.game):
            return []
        others = [move for move in seat.moves if move != usual]
        is_many = self.policy and len(others) > MAX_MOVES
        return seat.rng.sample(others, MAX_MOVES) if is_many else others

    def _kept(self, leads: Leads, deals: int) -> Leads:
        """The worse half is dropped as the deals double."""
        if deals < 8 or deals & (deals - 1):
            return leads
        ranked = sorted(leads, key=lambda move: -fmean(leads[move]))
        return {move: leads[move] for move in ranked[: max(2, len(ranked) // 2)]}

    def _points(self, seat: Seat, state: Any) -> float | None:
        return _lead(seat, state)

    def trial(self, seat: Seat, state: Any, move: Any, seed: int, effort: Effort) -> Trial:
        """Make the move in an imagined state, and play on. The seed fixes the luck."""
        game, for_points = seat.game, self.for_points and self.policy and seat.game.hidden
        hides = self.hides and strategy_of(game).needs_view(self.policy)
        choose = following(game, self.policy, Random(seed + 1), hides)
        effort.spend()
        for turn, after in rollout(
            game, game.apply(state, move), Random(seed), MAX_ROLLOUT, choose
        ):
            if turn != OVER:
                effort.spend()
            # Once the deal is over, the next would only add noise.
            is_done = for_points and turn < 0 and (turn == OVER or _is_dealing(game, after))
            if is_done and (lead := self._points(seat, after)) is not None:
                return Trial(POINTS, lead, after)
        unit, worths = rewards(game, game.result(after))
        return Trial(unit, worths[seat.number], after)


@dataclass(frozen=True)
class Expert(Search):
    """A search that a game has told where to look.

    Its policy must read no hand but its own, since rollouts save the time of hiding the others.
    """

    sure: float = 0.7
    kind: Callable[[Seat, Any], Hashable] = _itself  # one move of a kind is tried; none of None
    weight: Callable[[Seat], float] = _evenly  # how much a choice matters: it scales the steps
    judge: Callable[[Seat, Any], float] | None = None  # a finished deal, where a lead misleads

    max_deals, hides = 100, False

    def _steps(self, seat: Seat) -> int:
        return int(self.steps * self.weight(seat))

    def _rivals(self, seat: Seat, usual: Any) -> list[Any]:
        if not self._steps(seat):
            return []
        kinds = {self.kind(seat, move): move for move in seat.moves}
        settled = None, self.kind(seat, usual)
        return [move for kind, move in kinds.items() if kind not in settled]

    def _kept(self, leads: Leads, deals: int) -> Leads:
        """Moves that are plainly worse, or make no difference, are dropped as well."""
        leads = super()._kept(leads, deals)
        if deals % 8:
            return leads
        return {
            move: seen
            for move, seen in leads.items()
            if _bound(seen, 1.5) > 0 or (deals < 24 and not any(seen))
        }

    def _points(self, seat: Seat, state: Any) -> float | None:
        return (self.judge or _lead)(seat, state)


def _is_settled(game: Game, bases: list[float], leads: Leads) -> bool:
    """Would more deals only repeat these, as at the end of a game whose cards are all known?"""
    if len(bases) != SETTLED or game_type(game).in_box:
        return False
    return all(len(set(worths)) == 1 for worths in (bases, *leads.values()))


def _is_dealing(game: Game, state: Any) -> bool:
    """Is a new deal next? A race also waits for anyone, but is a part of the deal in hand."""
    waits = game_type(game).has_own_thrower and game.thrower(state) == ANYONE
    return waits and not isinstance(game.chance(state), Race)


def _bound(leads: list[float], errors: float) -> float:
    """The mean, moved by so many standard errors."""
    mean, n = fmean(leads), len(leads)
    return mean + (errors and errors * (sum((x - mean) ** 2 for x in leads) / (n - 1) / n) ** 0.5)


def _lead(seat: Seat, state: Any) -> float | None:
    """The seat's score, less its rivals' mean; None if the game has no scores at this point."""
    game = seat.game
    try:
        scores = game.result(state).scores
    except (ValueError, LookupError, StopIteration):  # it need only serve a finished game
        return None
    if scores is None:
        return None
    rivals = [score for s, score in enumerate(scores) if s not in team_of(game, seat.number)]
    lead = float(scores[seat.number]) - (fmean(rivals) if rivals else 0)
    return -lead if game.low_score_wins else lead


def rewards(game: Game, result: Result) -> tuple[str, list[float]]:
    """The unit, and each seat's share of the win. A lone player plays for the score, if any."""
    if game.players == 1 and result.scores:
        return POINTS, [float(-result.scores[0] if game.low_score_wins else result.scores[0])]
    return WIN, with_draws(game, parts_of(game, result))
