"""The judge of a game that is not solved: it plays on, many times, from what each mover knew."""

from collections.abc import Generator, Iterator
from math import sqrt
from random import Random
from statistics import fmean, pvariance
from typing import Any

from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.bots.search import pimc
from tabletop_widgets.engine import OVER, Result
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.rollout import following, rollout
from tabletop_widgets.engine.rules import determinized
from tabletop_widgets.engine.seats import Policy, Seat
from tabletop_widgets.i18n import tr

from .judges import Decision, Judge, Values

STEPS = 500_000  # of all the rollouts together
ROUNDS = 400
POINTS = 24  # on the chart
TRIED = 5  # moves, beside the one that was played
PLAYOUT_STEPS = 5000
SURE = 2.5  # standard errors by which another move must lead, since many are tried


class _Choice:
    """One decision, and what each move that is tried has gained over the one played."""

    def __init__(self, step: int, seat: Seat, played: Any, usual: Any, others: list[Any]) -> None:
        self.step, self.seat, self.played, self.usual = step, seat, played, usual
        # Where a game keeps clues, its deals agree with what the mover had been shown too.
        self.deals = (strategy_of(seat.game).deals or pimc.determinizations)(seat)
        self.gains: dict[Any, list[Values]] = {m: [] for m in (usual, *others) if m != played}


class Sampled(Judge):
    def __init__(
        self, match: Match, policy: Policy | None, viewer: int | None, with_choices: bool
    ) -> None:
        """The chances are the `viewer`'s, so they tell nothing of the cards that it never saw."""
        super().__init__(match)
        self.policy, self.viewer, self._rng, self._spent = policy, viewer, Random(0), 0
        self.with_choices, self._budget = with_choices, STEPS if with_choices else STEPS // 2
        has_score = bool(match.result and match.result.scores)
        self.aim = "score" if self.game.players == 1 and has_score else "win"
        self._choices: list[_Choice] = []
        self._seen: dict[int, list[Values]] = {}

    def work(self) -> Iterator[None]:
        last = len(self.match.history)
        self._seen = {step: [] for step in (*range(0, last, -(-last // POINTS) or 1), last)}
        if self.with_choices:
            yield from self._list_choices()
        for count in range(1, ROUNDS + 1):
            for step, seen in self._seen.items():
                view = self.game.view(self.match.state_at(step), self.viewer)
                state = determinized(self.game, view, self._rng)
                if step == last and self.game.turn(self.match.state) == OVER:
                    state = self.match.state
                seen.append((yield from self._rollout(state, self._rng.getrandbits(64))))
            for choice in self._choices:
                yield from self._try(choice)
            yield from self._sum_up(count)
            if self._spent > self._budget and count >= 4:
                return

    def doubt(self, seat: int) -> float:
        gains = (choice.gains.get(choice.usual) for choice in self._choices)
        return 2 * sqrt(sum(self._estimate(seen, seat)[1] ** 2 for seen in gains if seen))

    def _list_choices(self) -> Iterator[None]:
        """Only people's choices are tried against many moves, unless nobody is a person."""
        replay, rng = self.match.after(0), self._rng
        bots = [player.is_bot for player in replay.players]
        for step, taken in enumerate(self.match.history):
            if taken.turn >= 0 and len(replay.moves()) > 1:
                seat = replay.seat(taken.turn)
                seat.rng = rng  # the match's own dice have the deal in them
                played = seat.game.parse(self.match.state_at(step), taken.text)
                usual = self.policy(seat) if self.policy else rng.choice(seat.moves)
                count = min(TRIED, len(seat.moves)) if all(bots) or not bots[taken.turn] else 0
                others = rng.sample(seat.moves, count)
                if (choice := _Choice(step, seat, played, usual, others)).gains:
                    self._choices.append(choice)
                yield
            replay.history.append(taken)

    def _try(self, choice: _Choice) -> Iterator[None]:
        """One deal that the mover could have imagined, with the same luck for every move."""
        game, seed = self.game, self._rng.getrandbits(64)
        if choice.gains:
            state = next(choice.deals)
            base = yield from self._rollout(game.apply(state, choice.played), seed)
            for move, seen in choice.gains.items():
                values = yield from self._rollout(game.apply(state, move), seed)
                seen.append([value - played for value, played in zip(values, base)])

    def _rollout(self, state: Any, seed: int) -> Generator[None, None, Values]:
        game, choose = self.game, following(self.game, self.policy, Random(seed + 1))
        for turn, after in rollout(game, state, Random(seed), PLAYOUT_STEPS, choose):
            if turn == OVER:
                return self.payoffs(game.result(after))
            self._spent += 1
            yield
        return self.payoffs(self.aim == "score" and self.match.result or Result())

    def _sum_up(self, count: int) -> Iterator[None]:
        if not self.with_choices:
            self.basis = tr(
                "Nobody has a choice in this game. Each chance is from {count:game}.", count=count
            )
        elif self.policy:
            self.basis = tr(
                "Each choice is set against the rule of thumb, in {count:game} "
                "played on from what its player knew.",
                count=count,
            )
        else:
            self.basis = tr(
                "Each choice is set against random play, in {count:game} "
                "played on from what its player knew.",
                count=count,
            )
        self.course = {step: list(map(fmean, zip(*seen))) for step, seen in self._seen.items()}
        # Weighing every choice is slow, so it is done only now and then, and at the end.
        if count & (count - 1) and count % 16 and count < ROUNDS and self._spent <= self._budget:
            return
        for choice in self._choices:
            self._weigh_up(choice, prune=count >= 8)
            yield

    def _weigh_up(self, choice: _Choice, prune: bool) -> None:
        seat, sign = choice.seat.number, self.better_by(0, [1], [0])
        if seen := choice.gains.get(choice.usual):
            seats = range(self.game.players)
            self.effects[choice.step] = [-self._estimate(seen, s)[0] for s in seats]
        leads = {move: self._estimate(seen, seat) for move, seen in choice.gains.items()}
        proven = {
            m: sign * lead for m, (lead, error) in leads.items() if sign * lead > SURE * error
        }
        self.faults.pop(choice.step, None)
        if proven:
            best = max(proven, key=proven.__getitem__)
            self.faults[choice.step] = Decision(
                choice.step, seat, choice.played, best, proven[best]
            )
        for move, (lead, error) in leads.items():
            if prune and move != choice.usual and sign * lead < error / 2:
                del choice.gains[move]

    def _estimate(self, gains: list[Values], seat: int) -> tuple[float, float]:
        """A mean and its error, drawn toward 0 as far as the sample is too small to trust."""
        values = [float(gain[seat]) for gain in gains]
        starts = [float(seen[seat]) for seen in self._seen[0]]
        spread = pvariance(starts) if self.aim == "score" else 0.25
        usual = spread / 16 or 1.0  # the variance of what one choice is worth, as a guess
        noise = (pvariance(values) + spread / len(values)) / len(values)
        trust = usual / (usual + noise)
        return trust * fmean(values), trust * noise**0.5
