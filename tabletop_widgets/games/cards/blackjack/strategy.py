"""The rollout policy is the chart for one pack. The strong bot works each hand out afresh."""

from typing import Any, cast

from tabletop_widgets.bots.effort import Work
from tabletop_widgets.bots.hooks import Figures, Strategy
from tabletop_widgets.bots.solved import worked_out
from tabletop_widgets.engine.seats import Seat
from tabletop_widgets.i18n import tr

from .rules import (
    BETTING,
    DECLINE,
    DOUBLE,
    HIT,
    INSURING,
    SPLIT,
    STAND,
    SURRENDER,
    VALUES,
    Blackjack,
    State,
    hard_total,
    total,
)

LAPSE = 0.25

# Against which upcards, with the ace as 1.
ANY = range(1, 11)
SPLITS = {
    1: ANY,
    2: range(2, 8),
    3: range(2, 9),
    4: range(4, 7),
    6: range(2, 8),
    7: range(2, 9),
    8: ANY,
    9: (2, 3, 4, 5, 6, 8, 9),
}
HARD_DOUBLES = {8: range(5, 7), 9: range(2, 7), 10: range(2, 10), 11: ANY}
SOFT_DOUBLES = dict.fromkeys(range(13, 17), range(4, 7)) | {
    17: range(2, 7),
    18: range(3, 7),
    19: range(6, 7),
}


def rollout_policy(seat: Seat[State, Any]) -> Any:
    view = seat.view
    if view.phase == BETTING:
        return min(seat.moves, key=lambda bet: abs(bet[1] - view.chips[seat.number] / 10))
    if view.phase == INSURING:
        return DECLINE
    cards, up = view.hands[view.at].cards, VALUES[view.dealer[0]]
    points, first = total(cards), VALUES[cards[0]]
    soft = points != hard_total(cards)
    if SPLIT in seat.moves and up in SPLITS.get(first, ()):
        return SPLIT
    hopeless = (points == 16 and up in (1, 10)) or (points, first, up) == (14, 7, 10)
    if SURRENDER in seat.moves and hopeless and not soft:
        return SURRENDER
    if DOUBLE in seat.moves and up in (SOFT_DOUBLES if soft else HARD_DOUBLES).get(points, ()):
        return DOUBLE
    enough = (19 if up >= 9 else 18) if soft else 12 if 4 <= up <= 6 else 13 if up in (2, 3) else 17
    return STAND if points >= enough else HIT


def casual(seat: Seat[State, Any]) -> Any:
    """It bets small, insures, never surrenders, and at times forgets the dealer's card."""
    if seat.view.phase == BETTING:
        return seat.rng.choice(seat.moves[:3])
    if seat.view.phase == INSURING:
        return seat.rng.choice(seat.moves)
    if seat.rng.random() < LAPSE:
        return STAND if total(seat.view.hands[seat.view.at].cards) >= 15 else HIT
    return HIT if (move := rollout_policy(seat)) == SURRENDER else move


def strong(seat: Seat) -> Any:
    if found := figures(seat):
        return max(found[1], key=found[1].__getitem__)
    if (gains := worked_out(seat, _bets)) is None:
        return rollout_policy(seat)
    spare = seat.view.chips[seat.number] // 2  # so that it can still double or split
    bets = [bet for bet in seat.moves if bet[1] <= spare] or seat.moves[:1]
    return max(bets, key=gains.__getitem__)


def figures(seat: Seat) -> Figures | None:
    """The chips that each move gains, on average."""
    from . import counting  # NumPy loads only now

    if seat.view.phase == BETTING:
        return None
    gains = counting.gains(cast(Blackjack, seat.game), seat.view)
    return "chip", {move: gains[move] for move in seat.moves}


def reason(seat: Seat, move: Any) -> str | None:
    if seat.view.phase != BETTING or (gains := worked_out(seat, _bets)) is None:
        return None
    edge = abs(gains[move] / move[1])
    if gains[move] > 0:
        return tr("with best play these rules favour you, by about {p:.1%} of a bet.", p=edge)
    return tr("with best play these rules favour the dealer, by about {p:.1%} of a bet.", p=edge)


def _bets(game: Blackjack) -> Work[Any]:
    from . import counting

    return counting.bets(game)


STRATEGY = Strategy(
    rollout_policy=rollout_policy, casual=casual, strong=strong, reason=reason, figures=figures
)
