"""Count the pieces once the captures have died down. Strong draughts has its own `search`."""

from typing import Any

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import Strategy
from tabletop_widgets.bots.levels import STRONG_POSITIONS
from tabletop_widgets.bots.search import alphabeta
from tabletop_widgets.engine import OVER
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.grid import bits_of

from . import search
from .board import PINK, State
from .rules import UNPLACED, Draughts, OneAgainstAll

WON = 100
MAN, KING = 6, 17
POSITIONS = 8_000
RULES = ("board", "turn", "moves", "apply", "result")  # what `search` takes for granted

GRID = Draughts.board.grid
CENTRE = bits_of(s for s, (row, column) in GRID.places.items() if 2 < row < 7 and 1 < column < 8)
# For each side: the centre, the row that guards against kings, and the way to a crown.
ZONES = [
    ((CENTRE, 0.4), (GRID.rows(home), 0.5), (GRID.rows(*half), 0.4), (GRID.rows(*near), 1.5))
    for home, half, near in ((9, range(5), (1, 2)), (0, range(5, 10), (7, 8)))
]


def rollout_policy(seat: Seat[State, Any]) -> Any:
    if len(seat.moves) == 1:
        return seat.moves[0]
    game: Any = seat.game
    sign = -1 if seat.number else 1
    # Giving away, the danger is a quiet reply that forces a capture.
    look = _after_reply if isinstance(game, OneAgainstAll) else evaluate

    def worth(move: Any) -> float:
        return sign * look(game, game.apply(seat.view, move)) + seat.rng.random() / 3

    return max(seat.moves, key=worth)


def strong(seat: Seat[State, Any]) -> Any:
    if _is_standard(seat.game):
        return search.best_move(seat, POSITIONS)
    return alphabeta.best_move(seat, evaluate, STRONG_POSITIONS)


def chances(game: Draughts, state: State, effort: float) -> Work[list[float]]:
    if _is_standard(game):
        return search.chances(game, state, effort * POSITIONS)
    return alphabeta.chances(game, state, evaluate, effort * STRONG_POSITIONS)


def _is_standard(game: Any) -> bool:
    return all(getattr(type(game), name) is getattr(Draughts, name) for name in RULES)


def reason(seat: Seat[State, Any], move: Any) -> str:
    game: Any = seat.game
    before, after = seat.view, game.apply(seat.view, move)
    if game.turn(after) == OVER:
        if seat.number in game.result(after).winners:
            return tr("it wins the game.")
        return tr("it ends the game, and I see no way to win it.")
    replies = game.board.captures(after)
    if isinstance(game, OneAgainstAll):
        return tr("your rival must then capture.") if replies else _why_wait(game, before, after)
    if after.kings >> move.end & 1 and not before.kings >> move.start & 1:
        return tr("it makes a king.")
    if (taken := move.taken.bit_count()) and not replies:
        return tr("it takes {n:piece}, and your rival cannot take back.", n=taken)
    if not replies:
        return _why_quiet(seat, move, after)
    if all(game.board.captures(game.apply(after, reply)) for reply in replies):
        return tr("your rival must then capture, and you can capture back.")
    if all(game.board.captures(game.apply(before, other)) for other in seat.moves):
        return tr("every move lets your rival capture, and this one should cost least.")
    return tr("it gives up a piece now, to be better placed a few moves on.")


def _why_quiet(seat: Seat[State, Any], move: Any, after: State) -> str:
    """For a move after which the rival has no capture."""
    game: Any = seat.game
    before, captures = seat.view, game.board.captures
    if captures(before._replace(seat=after.seat)):
        return tr("it stops a capture that your rival was threatening.")
    if captures(after._replace(seat=before.seat)):
        return tr("it threatens a capture.")
    row, is_king = GRID.places[move.end][0], after.kings >> move.end & 1
    if not is_king and (rows := 9 - row if seat.number else row) <= 3:
        return tr("it brings a man within {n:row} of becoming a king.", n=rows)
    if risky := sum(bool(captures(game.apply(before, other))) for other in seat.moves):
        return tr("it is safe, while {n} of your moves would let your rival capture.", n=risky)
    if is_king:
        return tr("it keeps your king safe, and commits no man.")
    if CENTRE >> move.end & 1:
        return tr("it puts a man safely in the centre, where it has the most ways on.")
    return tr("it brings a man forward safely, a row nearer to becoming a king.")


def _why_wait(game: Draughts, before: State, after: State) -> str:
    """For a move that gives nothing away yet."""
    if before.quiet == UNPLACED:
        return tr("your man starts far from your rival's, so any of these squares will do.")
    if not any(game.board.captures(game.apply(after, reply)) for reply in game.moves(after)):
        return tr("your rival's next move cannot make you capture.")
    return tr("your rival may make you capture next, but it leaves the best hope after that.")


def evaluate(game: Draughts, state: State, captures: int = 6) -> float:
    """For pink, after the captures that are now forced, up to so many."""
    if not state.pink or not state.blue:
        return 0 if state.quiet == UNPLACED else _ending(game, state)
    if not (moves := captures and game.board.captures(state, game.longest_capture)):
        return _giving_away(state) if isinstance(game, OneAgainstAll) else _lead(state)
    values = [evaluate(game, game.apply(state, move), captures - 1) for move in moves]
    return min(values) if state.seat else max(values)


def _after_reply(game: Draughts, state: State) -> float:
    if game.turn(state) == OVER:
        return _ending(game, state)
    values = [evaluate(game, game.apply(state, move)) for move in game.moves(state)]
    return min(values) if state.seat else max(values)


def _ending(game: Draughts, state: State) -> float:
    winners = game.result(state).winners
    return (WON if PINK in winners else -WON) if winners else 0


def _giving_away(state: State) -> float:
    """Pink must keep the lone man back, since a king can nearly always get itself taken."""
    row = (state.blue.bit_length() - 1) // GRID.stride
    return 45 - 3 * state.pink.bit_count() - 2 * row - 30 * bool(state.blue & state.kings)


def _lead(state: State) -> float:
    pink, blue, kings, _, _ = state
    lead = _worth(pink, kings, ZONES[0]) - _worth(blue, kings, ZONES[1])
    lead *= 1 + 6 / (pink | blue).bit_count()  # a lead counts for more on an emptier board
    return 90 * lead / (abs(lead) + 70)


def _worth(side: int, kings: int, zones: tuple[tuple[int, float], ...]) -> float:
    men = side & ~kings
    worth: float = MAN * men.bit_count() + KING * (side & kings).bit_count()
    for zone, bonus in zones:
        worth += bonus * (men & zone).bit_count()
    return worth


STRATEGY = Strategy(
    rollout_policy=rollout_policy, strong=strong, evaluate=evaluate, chances=chances, reason=reason
)
