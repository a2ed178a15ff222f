from ....engine import Move
from ....engine.seats import Seat
from .rules import Quinquenove


def sensible(seat: Seat) -> Move:
    """Stake high while the dice favour the bank. At the last, guard a lead or chase one."""
    game, view = seat.game, seat.view
    assert isinstance(game, Quinquenove)
    unkind = sum(game.ways.values()) < 0  # more throws lose than win
    rivals = (held for other, held in enumerate(view.chips) if other != seat.number)
    lead = view.chips[seat.number] - max(rivals)
    if view.settled < (game.laps - 1) * game.players:
        careful = unkind
    else:  # our last stake; losing the smallest would cut the lead by one chip for each player
        careful = lead >= 0 if unkind else lead > game.players
    return seat.moves[0 if careful else -1]
