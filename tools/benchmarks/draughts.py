"""The strong player against py-draughts' TurboEngine, with the same processor time for a move."""

from collections import Counter
from random import Random
from time import process_time

import draughts

import tabletop_widgets as tw

GAMES = 100
TARGET = 0.55
OPENING = 6  # moves at random, by either side
RULES = tw.game("draughts", longest_capture=True)


class Clock:
    """The processor time of the moves that were not forced."""

    def __init__(self):
        self.seconds, self.moves = 0.0, 0

    def timed(self, work, choices):
        began = process_time()
        result = work()
        if choices > 1:
            self.seconds += process_time() - began
            self.moves += 1
        return result

    @property
    def mean(self):
        return self.seconds / max(self.moves, 1)


def opening(seed):
    """Random moves that leave the sides equal in men, with no capture to make."""
    rng = Random(seed)
    while True:
        state, moves = RULES.start(), []
        for _ in range(OPENING):
            moves.append(rng.choice(RULES.moves(state)))
            state = RULES.apply(state, moves[-1])
        if state.pink.bit_count() == state.blue.bit_count() and not RULES.moves(state)[0].taken:
            return moves


def facts(move):
    """The ends and the victims of one of the peer's moves, numbered from 1."""
    ends = move.square_list[0] + 1, move.square_list[-1] + 1
    return ends, {square + 1 for square in move.captured_list}


def our_facts(move):
    numbers = {square: int(name) for square, name in RULES.board.grid.names.items()}
    victims = {number for square, number in numbers.items() if move.taken >> square & 1}
    return (numbers[move.start], numbers[move.end]), victims


class Contest:
    def __init__(self):
        self.ours, self.theirs = Clock(), Clock()

    def their_move(self, engine, board, choices):
        """The peer's limit is soft, so it is steered until the two mean times agree."""
        ours, theirs = self.ours, self.theirs
        owed = (ours.mean - theirs.mean) * theirs.moves
        engine.time_limit = max(0.002, min(4 * ours.mean, ours.mean + owed / 20))
        return theirs.timed(lambda: engine.get_best_move(board), choices)

    def play(self, number):
        """Our points in one game. It is also a draw when the peer's tournament rules say so."""
        seat, players = number % 2, ["TurboEngine"] * 2
        players[seat] = tw.bot("strong")
        match = tw.Match(RULES, seed=number, players=players, paced=True)
        board, engine = draughts.StandardBoard(), draughts.TurboEngine(depth_limit=60)
        book = opening(number // 2)
        while match.turn != tw.OVER:
            if board.is_draw:
                return 0.5
            moves = RULES.moves(match.state)
            if book:
                match.push(book.pop(0))
            elif match.turn == seat:
                self.ours.timed(match.advance, len(moves))
            else:
                chosen = facts(self.their_move(engine, board, len(moves)))
                match.push(next(move for move in moves if our_facts(move) == chosen))
            played = our_facts(moves[moves.index(match.steps[-1])])
            board.push(next(move for move in board.legal_moves if facts(move) == played))
        winners = match.result.winners
        return float(seat in winners) if winners else 0.5


def rows():
    contest = Contest()
    points = Counter(contest.play(number) for number in range(GAMES))
    share = (points[1] + points[0.5] / 2) / GAMES
    measured = (
        f"{share:.1%}: {points[1]} won, {points[0.5]} drawn, {points[0]} lost, at "
        f"{contest.ours.mean * 1000:.0f} ms a move against {contest.theirs.mean * 1000:.0f} ms"
    )
    yield "draughts against py-draughts' TurboEngine", measured, f"{TARGET:.0%}", share >= TARGET
