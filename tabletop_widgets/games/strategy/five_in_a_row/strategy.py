"""Win, or block, or else play where the most lines could still be made."""

from dataclasses import replace
from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.engine import OVER
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .lines import Side, lines_of
from .rules import FiveInARow, State

TWO, THREE, MORE = 300, 30, 4  # the worth of a line, by the number of pieces that it lacks
BLOCKING = 0.7  # the share of that which spoiling it is worth
POSITIONS = 5000
FIRST_MOVES, LATER_MOVES = 12, 6  # that the strong bot tries


def rollout_policy(seat: Seat[State, str]) -> str:
    game: Any = seat.game
    scores = _scores(game, seat.view)
    return max(scores, key=lambda move: scores[move] + 4 * seat.rng.random())


def casual(seat: Seat[State, str]) -> str:
    """It takes a win and stops one, but now and then overlooks what is two moves away."""
    game: Any = seat.game
    scores = _scores(game, seat.view)
    return max(scores, key=lambda move: scores[move] * seat.rng.uniform(0.2, 1))


def strong(seat: Seat) -> Any:
    game: Any = seat.game
    first = _promising(game, seat.view, FIRST_MOVES)
    return alphabeta.best_move(replace(seat, moves=first), evaluate, POSITIONS, _promising)


def chances(game: FiveInARow, state: State, effort: float) -> Work[list[float]]:
    return alphabeta.chances(game, state, evaluate, effort * POSITIONS, _promising)


def reason(seat: Seat, move: str) -> str:
    game: Any = seat.game
    lines, square = lines_of(game.size, game.line), game.grid.named[move]
    (own, foe), through = lines.sides(seat.view, seat.number), lines.through[square]
    if own.one & through:
        return tr("it wins the game.")
    if foe.one & through:
        return tr("it blocks a line that lacks only one piece.")
    if own.two & through:
        wins = lines.covered(own.two & through) & ~seat.view[seat.number] ^ 1 << square
        is_fork = wins.bit_count() > 1
        return tr("it threatens to win in two places." if is_fork else "it threatens to win.")
    if foe.two & through:
        return tr("it blocks a line that lacks only two pieces.")
    ours, theirs = (((side.three | side.more) & through).bit_count() for side in (own, foe))
    if ours and theirs:
        return tr("it adds to {n:line} of yours, and spoils {m} of your rival's.", n=ours, m=theirs)
    if ours:
        return tr("it adds to {n:line} that you could still complete.", n=ours)
    if theirs:
        return tr("it spoils {n:line} that your rival could still complete.", n=theirs)
    if not seat.view.pink:
        return tr("no square has more lines through it than the centre.")
    return tr("I see no line that can be forced or must be stopped, so it is a waiting move.")


def evaluate(game: FiveInARow, state: State) -> float:
    """Threats are played out. In a quiet position, each side counts its open lines."""
    lines, sign = lines_of(game.size, game.line), 1 - 2 * state.seat
    own, foe = lines.sides(state, state.seat)
    if own.one:
        return 99 * sign
    if blocks := lines.covered(foe.one) & ~state[1 - state.seat]:
        if blocks.bit_count() > 1:
            return -98 * sign
        after = game.apply(state, game.grid.names[blocks.bit_length() - 1])
        return 0 if after.seat == OVER else evaluate(game, after)
    if own.two and (attack := lines.attack(state)):
        return (98 - len(attack)) * sign
    lead = 1.5 * _worth(own) - _worth(foe)
    return 90 * sign * lead / (abs(lead) + 500)


def _worth(side: Side) -> int:
    return 60 * side.two.bit_count() + 25 * side.three.bit_count() + 4 * side.more.bit_count()


def _promising(game: FiveInARow, state: State, count: int = LATER_MOVES) -> list[str]:
    scores = _scores(game, state)
    if len(scores) > 1 and (attack := lines_of(game.size, game.line).attack(state)):
        return [game.grid.names[attack[0]]]
    return sorted(scores, key=scores.__getitem__, reverse=True)[:count]


def _scores(game: FiveInARow, state: State) -> dict[str, float]:
    """The worth of each move. If one wins, or else stops a win, no other is listed."""
    lines, names = lines_of(game.size, game.line), game.grid.names
    own, foe = lines.sides(state, state.seat)
    empty = game.grid.all ^ state.pink ^ state.blue
    if urgent := lines.covered(own.one or foe.one) & empty:
        return {names[urgent.bit_length() - 1]: 0}
    if not state.pink:
        return {names[game.size // 2 * (game.grid.stride + 1)]: 0}
    weighted = [
        (some, share * worth)
        for side, share in ((own, 1), (foe, BLOCKING))
        for some, worth in zip(side[1:], (TWO, THREE, MORE))
        if some
    ]
    return {
        names[square]: sum([worth * (some & through).bit_count() for some, worth in weighted])
        for square, through in lines.through.items()
        if empty >> square & 1
    }


STRATEGY = Strategy(
    rollout_policy=rollout_policy,
    casual=casual,
    strong=strong,
    evaluate=evaluate,
    chances=chances,
    reason=reason,
)
