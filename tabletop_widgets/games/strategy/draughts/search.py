"""Principal variation search (negamax) with iterative deepening, for the strong player.

It has a transposition table, the history heuristic, late move reductions, futility pruning and
ProbCut. Its quiescence search plays out captures and answers one threat. A forced capture costs no
depth.
"""

import json
from collections import defaultdict
from contextlib import suppress
from functools import cache
from importlib.resources import files
from math import tanh
from random import Random
from typing import Any

from tabletop_widgets.bots.effort import Effort, Spent, Work, finished
from tabletop_widgets.engine.seats import Seat

from .bitboards import ALL, FAR_ROWS, WIDTH, captures, packed, steps
from .board import Play, State
from .evaluation import Evaluation
from .rules import Draughts

WON = 100_000  # less the moves that it takes
DECIDED = WON // 2
DEEPEST = 40
BATCH = 32  # positions between looks at the clock
MARGIN = 45  # more than a quiet move is likely to change the score

Position = tuple[int, int, int, int, int]  # the mover's pieces, the foe's, kings, seat, quiet


def best_move(seat: Seat[State, Any], positions: int) -> Play:
    game: Any = seat.game
    moves = list(seat.moves)
    # Equal moves vary from game to game. One large draw tells `odds` at once to sample this bot.
    Random(seat.rng.getrandbits(64)).shuffle(moves)
    return Search(game, tuned(), positions, seat.deadline).best(seat.view, moves)[0]


def chances(game: Draughts, state: State, positions: float) -> Work[list[float]]:
    """Each side's share of the win. A score is its log-odds, in hundredths."""
    search = Search(game, tuned(), int(positions))
    _, score = yield from search.deepened(state, list(game.moves(state)))
    pink = (1 + tanh((-score if state.seat else score) / 200)) / 2
    return [pink, 1 - pink]


@cache
def tuned() -> Evaluation:
    return Evaluation(json.loads(files(__package__).joinpath("weights.json").read_bytes()))


def position_of(state: State) -> Position:
    own, foe = state[state.seat], state[1 - state.seat]
    return packed(own), packed(foe), packed(state.kings), state.seat, state.quiet


class Search:
    def __init__(
        self, game: Draughts, evaluation: Evaluation, positions: int, deadline: float | None = None
    ) -> None:
        self.game, self.score = game, evaluation.score
        self.longest, self.most_quiet = game.longest_capture, 2 * game.draw_after
        self.effort, self.visited = Effort(positions // BATCH, deadline), 0
        self.history: list[dict[int, int]] = [defaultdict(int), defaultdict(int)]  # low is good
        # The depth searched, the lower and upper bounds found, and the best move.
        self.transpositions: dict[Position, tuple[int, int, int, int]] = {}

    def best(self, state: State, moves: list[Play]) -> tuple[Play, int]:
        """The best of these moves, the first among equals, and its score for the mover."""
        return finished(self.deepened(state, moves))

    def deepened(self, state: State, moves: list[Play]) -> Work[tuple[Play, int]]:
        """`best`, a move at a time."""
        line = [(move, position_of(self.game.apply(state, move))) for move in moves]
        score = 0
        with suppress(Spent):
            for depth in range(DEEPEST):
                alpha = -WON
                for index, (_, after) in enumerate(list(line)):
                    yield
                    less = depth - (depth > 2 and index > 2)
                    if index and -self.value(*after, less, -alpha - 1, -alpha, 1) <= alpha:
                        continue
                    if (value := -self.value(*after, depth, -WON, -alpha, 1)) > alpha:
                        score = alpha = value  # the last best goes first, so part of a round counts
                        line.insert(0, line.pop(index))
                if abs(score) > DECIDED:
                    break
        return line[0][0], score

    def value(
        self, own: int, foe: int, kings: int, seat: int, quiet: int,
        depth: int, alpha: int, beta: int, ply: int,
    ) -> int:  # fmt: skip
        """For the mover. Outside `alpha` and `beta` it is only a bound.

        It is one long function because a call costs as much as several of its steps.
        """
        if not self.visited % BATCH:
            self.effort.spend()
        self.visited += 1
        if not own:
            return ply - WON
        empty = ALL ^ own ^ foe
        hunters = own & (
            (foe & empty >> 5) >> 5 | (foe & empty << 5) << 5
            | (foe & empty >> 6) >> 6 | (foe & empty << 6) << 6 | kings
        )  # fmt: skip
        takes = hunters and captures(hunters, foe, kings, empty, self.longest)
        if quiet >= self.most_quiet:
            return 0 if takes or steps(own, kings, empty, seat) else ply - WON

        futile, static = False, 0
        if not takes:
            behind = (  # where the foe would land, if these squares were empty
                (own & foe >> 5) >> 5 | (own & foe << 5) << 5
                | (own & foe >> 6) >> 6 | (own & foe << 6) << 6
            )  # fmt: skip
            if depth < 0 or not behind & empty and (not depth or depth < 3 and beta - alpha == 1):
                score = -self.score(foe, own, kings, 1) if seat else self.score(own, foe, kings, 0)
                static = int(score * (1 - quiet / self.most_quiet / 2) if quiet else score)
                if depth <= 0 or static - MARGIN * depth * depth >= beta > -DECIDED:
                    return static
                futile = static + MARGIN * depth <= alpha < DECIDED

        key = own, foe, kings, seat, quiet
        first = 0
        if entry := self.transpositions.get(key):
            searched, least, most, first = entry
            if searched >= depth:
                if least >= beta or least == most:
                    return least
                if most <= alpha:
                    return most
        if depth > 2 and not takes and beta - alpha == 1 and abs(beta) < DECIDED:
            bar = beta + MARGIN + 10 * depth
            if self.value(own, foe, kings, seat, quiet, depth // 2, bar - 1, bar, ply) >= bar:
                return beta

        moves, history = takes or steps(own, kings, empty, seat), self.history[seat]
        deeper, best, floor, far_row = depth, ply - WON, alpha, FAR_ROWS[seat]
        if len(moves) > 1:
            moves.sort(key=history.__getitem__)
            if first:
                moves.remove(first)
                moves.insert(0, first)
        if not takes or len(moves) > 1 and depth > 0:
            deeper -= 1
        sharp = ALL  # a move to or from these squares may offer or threaten a capture, or crown
        if not takes and (futile or depth > 1):
            sharp = behind | foe >> 5 | foe << 5 | foe >> 6 | foe << 6 | far_row
        rival, rest, ply = 1 - seat, foe, ply + 1
        for index, move in enumerate(moves):
            path, crowned, calm, less = move, kings, 0, deeper
            if takes:
                path, rest = move & ALL, foe ^ move >> WIDTH
                crowned &= own | rest
            elif not move & sharp:
                if futile:
                    best = max(best, static + MARGIN * depth)
                    continue
                if index > 1 and depth > 2:
                    less -= 1 + (index > 4 and depth > 3)
            elif index > 2 and depth > 3:
                less -= 1
            if path & crowned:
                crowned ^= path
                calm = 0 if takes else quiet + 1
            else:
                crowned |= path & far_row
            moved, top = own ^ path, alpha + 1 if index else beta
            value = -self.value(rest, moved, crowned, rival, calm, less, -top, -alpha, ply)
            if value > alpha and (less < deeper or top <= value < beta):
                value = -self.value(rest, moved, crowned, rival, calm, deeper, -beta, -alpha, ply)
            if value > best:
                best = value
                if value > alpha:
                    alpha, first = value, move
                    if value >= beta:
                        history[move] -= depth * depth + 1
                        for tried in moves[:index]:
                            history[tried] += depth
                        break
        bounds = best if best > floor else -WON, best if best < beta else WON
        self.transpositions[key] = depth, *bounds, first
        return best
