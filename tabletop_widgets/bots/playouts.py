"""Search over sampled deals: imagine what is hidden, try each move, and play on."""

from contextlib import suppress
from random import Random
from statistics import fmean, stdev
from typing import Any

from ..engine import ANYONE, CHANCE, OVER, Game
from ..engine.chance import as_chance
from ..engine.rules import has_secrets, shares, team_of
from ..engine.seats import Seat, Strategy
from .effort import Effort, Spent

MAX_MOVES = 12  # that are tried, beside a rule of thumb's
SURE = 2.0  # standard errors by which a move must beat the rule of thumb
MAX_DEALS = 400


def best_move(seat: Seat, habit: Strategy | None, steps: int) -> Any:
    """Everyone is expected to follow the `habit`, or with none, to play at random."""
    game, rng = seat.game, seat.rng
    usual = habit(seat) if habit else rng.choice(seat.moves)
    if has_secrets(game) and not (game.pack or all(z.among for z in game.hidden.values())):
        return usual
    if has_secrets(game) and not game.hidden:  # its own `view` hides things that we cannot imagine
        return usual
    others = [move for move in seat.moves if move != usual]
    others = rng.sample(others, MAX_MOVES) if habit and len(others) > MAX_MOVES else others
    leads: dict[Any, list[float]] = {move: [] for move in others}  # over the usual move, by deal
    effort = Effort(steps, seat.deadline)
    with suppress(Spent):
        for deal in range(1, MAX_DEALS):
            state, luck = game.imagine(seat.view, rng), rng.getrandbits(64)
            base = _play_on(seat, game.apply(state, usual), habit, luck, effort)
            for move, seen in leads.items():
                seen.append(_play_on(seat, game.apply(state, move), habit, luck, effort) - base)
            if deal >= 8 and deal & (deal - 1) == 0:  # drop the worse half as the deals double
                ranked = sorted(leads, key=lambda move: -fmean(leads[move]))
                leads = {move: leads[move] for move in ranked[: max(2, len(ranked) // 2)]}
    doubt = SURE if habit else 0.0
    proven = {move: _at_least(seen, doubt) for move, seen in leads.items()}
    return max([usual, *proven], key=lambda move: proven.get(move, 0.0))


def _at_least(leads: list[float], errors: float) -> float:
    if len(leads) < (6 if errors else 1):
        return 0.0
    return fmean(leads) - (errors and errors * stdev(leads) / len(leads) ** 0.5)


def _play_on(seat: Seat, state: Any, habit: Strategy | None, luck: int, effort: Effort) -> float:
    """Each move meets the same luck, so that little but the move differs."""
    game, dice, rng = seat.game, Random(luck), Random(luck + 1)
    effort.spend()
    while (turn := game.turn(state)) != OVER:
        effort.spend()
        if turn != CHANCE:
            moves = game.moves(state)
            if habit and len(moves) > 1:
                move = habit(Seat(game, turn, game.view(state, turn), moves, (), rng))
            else:
                move = rng.choice(list(moves))
            state = game.apply(state, move)
        elif (
            habit
            and game.hidden
            and game.thrower(state) == ANYONE
            and (lead := _lead(seat, state)) is not None
        ):
            return lead  # the deal is over, and the next would only add noise
        else:
            state = game.resolve(state, as_chance(game.chance(state)).sample(dice))
    if habit and game.hidden and (lead := _lead(seat, state)) is not None:
        return lead
    return _share(game, state, seat.number)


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


def _share(game: Game, state: Any, number: int) -> float:
    result = game.result(state)
    if game.players == 1 and result.scores:
        return float(-result.scores[0] if game.low_score_wins else result.scores[0])
    won, sides = shares(game, result)[number]
    return won / sides if result.winners or game.players == 1 else 1 / game.players
