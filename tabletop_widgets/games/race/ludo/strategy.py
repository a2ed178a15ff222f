from math import tanh
from typing import Any

from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.solved import worked_out
from tabletop_widgets.engine import Move
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from . import racing
from .rules import SPARE, STABLE, Ludo, State

LAPSE = 0.3
BORNE_OUT = 0.4  # the share of a gain in `Judge.worth` that games played on from there confirm
HITS = tr("it sends a rival's horse back to its stable.")


def rollout_policy(seat: Seat[State, Move]) -> Move:
    """The move that gains most on the rivals, counting the risk of being hit next."""
    game: Any = seat.game
    if len(seat.moves) == 1:
        return seat.moves[0]
    me, after = seat.number, {move: game.apply(seat.view, move) for move in seat.moves}
    return max(after, key=lambda move: _lead(game, after[move], me) - _risk(game, after[move], me))


def casual(seat: Seat[State, Move]) -> Move:
    """It sees what a move gains, but not the danger; and at times it moves any horse."""
    game: Any = seat.game
    if not seat.view.sending and seat.rng.random() < LAPSE:
        return seat.rng.choice(seat.moves)
    return max(seat.moves, key=lambda move: _lead(game, game.apply(seat.view, move), seat.number))


def strong(seat: Seat[State, Move]) -> Move:
    game: Any = seat.game
    if (throws := worked_out(seat, racing.solve)) is None:
        return rollout_policy(seat)
    judge = racing.Judge(game, throws, seat.number)
    return max(seat.moves, key=lambda move: judge.worth(game.apply(seat.view, move)))


def regret(seat: Seat[State, Move], best: Move, move: Move) -> float | None:
    game: Any = seat.game
    if game.players == 1 or (throws := worked_out(seat, racing.solve)) is None:
        return None
    judge = racing.Judge(game, throws, seat.number)
    ours, theirs = (judge.worth(game.apply(seat.view, each)) for each in (best, move))
    return BORNE_OUT * (tanh(ours / 2) - tanh(theirs / 2)) / 2


def reason(seat: Seat[State, Move], move: Move) -> str | None:
    game: Any = seat.game
    view, me = seat.view, seat.number
    if view.sending:
        return None if move == SPARE else HITS
    ride, after = game.ride_of(view, move), game.apply(view, move)
    if ride.end in game.rivals(view.horses, me):
        return HITS
    if ride.began == STABLE:
        return tr("it brings another horse into the race.")
    if ride.end >= game.ring:
        return tr("only an exact throw gets that horse there, so use it while you have it.")
    before, now = (racing.dangers(game, state.horses, me) for state in (view, after))
    if now.get(ride.end, 0) < before.get(ride.began, 0):
        return tr("that horse is less likely to be hit there.")
    return tr("it leaves your horses best placed, counting the risk of a hit.")


def _risk(game: Ludo, state: State, me: int) -> float:
    rivals, risk = game.rivals(state.horses, me), 0.0
    for square in state.horses[me]:
        if STABLE < square <= game.ring:
            chasers = sum([(square - other) % game.ring <= 6 for other in rivals])
            risk += chasers * _worth(game, square) / 6
    return risk


def _lead(game: Ludo, state: State, me: int) -> float:
    totals = [sum([_worth(game, square) for square in team]) for team in state.horses]
    mine: float = totals.pop(me)
    unused = sum(state.dice) if state.seat == me else 0
    return mine + unused - sum(totals) / max(len(totals), 1)


def _worth(game: Ludo, square: int) -> int:
    """In squares. Each wait for one exact number costs about as much as riding 15."""
    if square >= game.ring:
        return 15 + square + 15 * (square - game.ring + 1)
    return 0 if square == STABLE else 15 + square


STRATEGY = Strategy(
    rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason, regret=regret
)
