"""The board games and the two puzzles."""

from functools import partial
from itertools import product
from statistics import fmean
from time import process_time

import tabletop_widgets as tw
from tabletop_widgets.analysis.stats.estimates import proportion
from tabletop_widgets.bots import levels
from tabletop_widgets.bots.effort import Effort
from tabletop_widgets.bots.search.mcts import Tree
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.games.cards.freecell import strategy as freecell
from tabletop_widgets.games.strategy.five_in_a_row import strategy as five_in_a_row
from tabletop_widgets.games.strategy.peg_solitaire import strategy as pegs
from tabletop_widgets.games.strategy.peg_solitaire.rules import BOARDS, GRID
from tabletop_widgets.games.strategy.wolf_and_sheep.rules import SHEEP, WOLF
from tabletop_widgets.parts.grid import squares_of

from .bouts import Bout, Timed, played, shown, versus

BOUTS = [
    Bout("draughts", 15, 50, least=0.75, least_random=0.95),
    Bout("five_in_a_row", 20, 50, least=0.75, least_random=0.95),
    Bout("halma", 12, 15, least=0.75, least_random=0.95),
    Bout("one_against_all", 20, 300),
    Bout("wolf_and_sheep", 30, 100),
    Bout("freecell", 40, 20),
    Bout("peg_solitaire", 30, 50),
]
LUCK = []


def plain_tree(seconds, seat):
    """It is stopped by the clock, so these games alone differ from run to run."""
    tree, stop = Tree(seat), process_time() + seconds
    while len(seat.moves) > 1 and process_time() < stop:
        tree.grow(Effort(10**9, None))
    return tree.best_move()


def against_tree(id, games):
    """Strong is timed against casual first, and then in these games as they go."""
    game, strong, shares, given = tw.game(id), Timed(), [], []
    played(game, [strong, "casual"], "timing")
    timed = len(strong.times)

    def rival(seat):
        given.append(10 * max(fmean(strong.times), fmean(strong.times[timed:] or [0])))
        return plain_tree(given[-1], seat)

    for number in range(games):
        seat = number % 2
        winners = played(game, [rival, strong] if seat else [strong, rival], number).winners
        shares.append(seat in winners if len(winners) == 1 else 0.5)
    share = proportion(fmean(shares), games)
    measured = (
        f"{share:.1%} ({share.low:.1%} to {share.high:.1%}), {games} games; "
        f"{fmean(strong.times[timed:]):.3f} s a move against {fmean(given):.2f} s"
    )
    work = f"{id}: strong against a plain tree search with ten times its time"
    yield work, measured, "over 50%", share.low > 0.5


def five_in_a_row_rows():
    game = tw.game("five_in_a_row")
    share = versus(game, "strong", five_in_a_row.rollout_policy, 15)
    work = "five_in_a_row: strong against the rollout policy, without casual's lapses"
    yield work, shown(game, share), "75%", share >= 0.75
    yield from against_tree("five_in_a_row", 12)


def endings_against_every_wolf(game):
    """Every ending of strong's sheep. They are given no dice, so they have one move a position."""
    seen, stack = set(), [game.start()]
    while stack:
        if (state := stack.pop()) in seen:
            continue
        seen.add(state)
        if (turn := game.turn(state)) == tw.OVER:
            yield state
            continue
        moves = game.moves(state)
        if turn != WOLF:
            moves = [levels.strong(Seat(game, turn, state, moves, (), None))]
        stack += [game.apply(state, move) for move in moves]


def wolf_rows():
    for size in 6, 8, 10:
        game = tw.game("wolf_and_sheep", size=size)
        lost = [game.result(end).winners != (SHEEP,) for end in endings_against_every_wolf(game)]
        work = f"wolf_and_sheep size={size}: strong's sheep against every line of the wolf"
        yield work, f"{sum(lost)} lost of {len(lost):,} endings", "none lost", not any(lost)


def freecell_rows():
    began, failed = process_time(), []
    for deal in range(1, 1001):
        game = tw.game("freecell", deal=deal)
        # A deal counts only once the line has been played out under the rules.
        end = freecell.outlook(game, game.start()) and freecell.plan(game, game.start())[-1][0]
        if not end or sum(end.homes) < 52:
            failed.append(deal)
    measured = f"{1000 - len(failed)}, in {(process_time() - began) / 1000:.2f} s each"
    measured += f"; not {', '.join(map(str, failed))}" if failed else ""
    yield "freecell: deals 1 to 1000 solved", measured, "990", len(failed) <= 10
    game, began = tw.game("freecell", deal=11982), process_time()
    is_lost = freecell.outlook(game, game.start()) is False
    measured = f"{'proved' if is_lost else 'not proved'}, in {process_time() - began:.1f} s"
    yield "freecell: deal 11982 has no solution", measured, "proved", is_lost


def peg_rows():
    for board, diagonal in product(BOARDS, (True, False)):
        holes = [GRID.names[hole] for hole in squares_of(BOARDS[board])]
        games = [tw.game("peg_solitaire", board=board, diagonal=diagonal, empty=h) for h in holes]
        hopeful = [game for game in games if pegs.outlook(game, game.start()) is not False]
        won = sum(played(game, ["strong"], 0).scores == (1,) for game in hopeful)
        work = f"peg_solitaire {board=}, {diagonal=}: starts from which strong leaves one peg"
        measured = f"{won} of {len(games)}; {len(games) - len(hopeful)} proved impossible"
        yield work, measured, "all that are possible", won == len(hopeful)


TARGETS = {
    "draughts": partial(against_tree, "draughts", 8),
    "five_in_a_row": five_in_a_row_rows,
    "halma": partial(against_tree, "halma", 6),
    "wolf_and_sheep": wolf_rows,
    "freecell": freecell_rows,
    "peg_solitaire": peg_rows,
}
