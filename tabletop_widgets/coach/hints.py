"""Hints: a good move, and why, from only what the player can know."""

from collections.abc import Callable
from dataclasses import replace
from inspect import getdoc
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from tabletop_widgets.bots import solved
from tabletop_widgets.bots.effort import finished
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.bots.levels import STRONG_STEPS
from tabletop_widgets.bots.search import pimc
from tabletop_widgets.engine import IllegalMove, SetupError
from tabletop_widgets.engine.errors import quoted
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.match import Match
from tabletop_widgets.engine.seats import Seat, choose
from tabletop_widgets.i18n import capitalised, counted, joined, tr
from tabletop_widgets.scene.drawing import move_names

from .judge import TIE, Judge
from .judges import judge_of

EXPLAINING = 0.4  # seconds at a table, after the move has been found
FEWEST_GAMES = 30  # from which an estimate is quoted
LOST = tr("This game can no longer be won. Undo goes back to where it still could be.")
HURRIED = tr("I ran out of time, so there may be a better move.")

Naming = Callable[[Any], str]


class Hint(NamedTuple):
    move: Any  # None where no move can help
    reason: str


def hint(match: Match) -> Hint:
    """The table's hint for the seat to move: a `move`, and the `reason` for it.

    It uses only what that seat can know. In a puzzle that is already lost, the move is None.

    >>> match = tw.Match(tw.game("seven", players=1, rounds=1), manual=True)
    >>> match.play("6 6")
    >>> tw.hint(match).move
    'throw'
    """
    if not isinstance(match, Match):
        raise SetupError(f"A hint is for a tw.Match, such as table.match, not {quoted(match)}.")
    with match.lock:
        if match.turn < 0:
            raise IllegalMove(tr("There is no choice for you to make now."))
        move, reason = advise(match.seat(match.turn), move_names(match))
    return Hint(move, str(capitalised(reason)))


def advise(seat: Seat, name: Naming = str) -> Hint:
    """A hint for this seat. `name` gives the words for a move, as the table shows it."""
    own = strategy_of(seat.game)
    if own.outlook and own.outlook(seat.game, seat.view, seat.deadline) is False:
        return Hint(None, LOST)
    if len(seat.moves) == 1:
        return Hint(seat.moves[0], tr("it is your only move."))
    judge = _judge_in_time(seat)
    move = choose(lambda seat: finished(judge.best(seat)), seat)
    is_hurried = solved.is_late(seat) and not own.outlook  # a puzzle's reason says that itself
    seat = replace(seat, deadline=seat.deadline and monotonic() + EXPLAINING)
    return Hint(move, joined([_reason(judge, seat, move, name), HURRIED if is_hurried else ""]))


def _judge_in_time(seat: Seat) -> Judge:
    """The game's judge; or one that knows no solution, until that has been worked out."""
    work = judge_of(seat.game)
    try:
        while not solved.is_late(seat):
            next(work)
    except StopIteration as done:
        judge: Judge = done.value
        return judge
    return Judge(seat.game)


def _reason(judge: Judge, seat: Seat, move: Any, name: Naming) -> str:
    own = judge.own
    if not own.strong and (mixed := solved.equilibrium(seat)):
        share = mixed.chances_in(seat.view, seat.number).get(move, 0)
        return tr("best play chooses it {share:.0%} of the time here.", share=share)
    reason = (own.reason and own.reason(seat, move)) or _from_figures(judge, seat, move, name)
    return reason or _from_rule_of_thumb(seat, move) or _from_search(seat, move, name)


def _from_rule_of_thumb(seat: Seat, move: Any) -> str | None:
    """An author's own words for their policy, if this is its move."""
    if not game_type(seat.game).has_own_policy:
        return None
    policy = getattr(seat.game, "rollout_policy")  # noqa: B009
    rule = " ".join((getdoc(policy) or "").partition("\n\n")[0].split())
    if rule and choose(policy, seat) == move:
        return tr("the rule of thumb is “{rule}”.", rule=rule.removesuffix("."))
    return None


def _from_figures(judge: Judge, seat: Seat, move: Any, name: Naming) -> str | None:
    if not (figures := judge.figures(seat)):
        return None
    unit, values = figures
    sign = -1 if unit == "score" and seat.game.low_score_wins else 1
    rival = max((other for other in values if other != move), key=lambda m: sign * values[m])
    ours, theirs, other = float(values[move]), float(values[rival]), name(rival)
    if (lead := sign * (ours - theirs)) < -1e-9:
        return None
    if lead < 1e-9 and unit == "win":
        return tr("its chance to win is {p:.1%}, the same as “{other}” has.", p=ours, other=other)
    if lead < 1e-9:
        return tr("it is as good as any, and so is “{other}”.", other=other)
    if unit != "win" and lead < 0.01:
        return tr("the next best, “{other}”, is almost as good.", other=other)
    if unit != "win":
        loss = counted(rounded(lead), "point" if unit == "score" else unit)
        return tr("the next best, “{other}”, loses {loss} on average.", other=other, loss=loss)
    may_tie = seat.game.players > 1 and not {ours, theirs} <= {0, 1}
    return joined(
        [
            tr(
                "its chance to win is {ours:.1%}; the next best, “{other}”, has {theirs:.1%}.",
                ours=ours,
                other=other,
                theirs=theirs,
            ),
            TIE if may_tie else "",
        ]
    )


def _from_search(seat: Seat, move: Any, name: Naming) -> str:
    own = strategy_of(seat.game)
    if own.outlook:
        return tr("it looks the most promising, though I have not found a whole solution yet.")
    if own.evaluate:
        return tr("it holds up best against the replies that I looked ahead to.")
    unit, values, games = pimc.figures(seat, own.rollout_policy, STRONG_STEPS)
    worse = [other for other in values if values[other] < values.get(move, -inf)]
    if games >= FEWEST_GAMES and len(values) > 1 and len(set(values.values())) == 1:
        return tr("in {games} imagined games, every move that I tried did as well.", games=games)
    if not worse:
        return tr("I found nothing clearly better, from what you can see.")
    rival = max(worse, key=values.__getitem__)
    if games < FEWEST_GAMES:
        return tr("in a few imagined games it did better than “{other}”.", other=name(rival))
    lead, fields = values[move] - values[rival], {"games": games, "other": name(rival)}
    if unit == "win":
        return tr(
            "in {games} imagined games it gave about {lead:more win} in 100 than “{other}”.",
            lead=rounded(100 * lead),
            **fields,
        )
    return tr(
        "in {games} imagined games it cost about {lead:point} less than “{other}”."
        if seat.game.low_score_wins
        else "in {games} imagined games it gave about {lead:point} more than “{other}”.",
        lead=rounded(lead),
        **fields,
    )


def rounded(figure: Any) -> float:
    """To two digits, and never to nothing."""
    number = float(f"{float(figure):.0f}" if figure >= 10 else f"{max(float(figure), 0.001):.2g}")
    return int(number) if number.is_integer() else number
