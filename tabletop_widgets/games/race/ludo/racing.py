"""A position's worth, from the throws that each team still needs and the hits that may come."""

from itertools import combinations, combinations_with_replacement
from math import exp, inf, log, sqrt
from statistics import fmean

from tabletop_widgets.bots.effort import Work

from .rules import STABLE, Horses, Ludo, LudoExpress, State, Team, moved

SETTLED = 0.02  # throws
SPREAD = 14  # throws; a team that needs so many more than another has 1/e of its chance
LINGER = 1.3  # a danger often lasts for more than one throw
# With two dice, the chance that a horse can go so far: by either die, or by their sum.
THROWS = [(a, b) for a in range(1, 7) for b in range(1, 7)]
TWO_DICE = {far: sum(far in (a, b, a + b) for a, b in THROWS) / 36 for far in range(1, 13)}
ONE_DIE = dict.fromkeys(range(1, 7), 1 / 6)


def solve(game: Ludo) -> Work[dict[Team, float]]:
    """The mean throws of one die in which each pair of horses, alone and well ridden, gets home."""
    squares = range(game.centre + 1)
    pairs: list[Team] = sorted(combinations_with_replacement(squares, 2), reverse=True)
    ways = {}
    for pair in pairs[1:]:
        blockers = () if isinstance(game, LudoExpress) else pair
        rides = [[game.ride(pair, began, pips, blockers) for began in pair] for pips in ONE_DIE]
        ends = [[moved(pair, ride.began, ride.end) for ride in some if ride] for some in rides]
        ways[pair] = list(filter(None, ends))
        yield
    throws, change = dict.fromkeys(pairs, 0.0), inf
    while change > SETTLED:
        change = 0
        for pair, ends in ways.items():  # a throw that cannot be used is only thrown again
            mean = (6 + sum([min(map(throws.__getitem__, some)) for some in ends])) / len(ends)
            throws[pair], change = mean, max(change, mean - throws[pair])
        yield
    return throws


def dangers(game: Ludo, horses: Horses, me: int) -> dict[int, float]:
    """For each of my horses that is in danger, the chance of a hit in the next round of throws."""
    is_express, found = isinstance(game, LudoExpress), dict[int, float]()
    for other, team in enumerate(horses):
        if other == me:
            continue
        targets = game.rivals(horses, other)
        blockers = () if is_express else (*team, *targets)
        for began in set(team):
            for pips, chance in (TWO_DICE if is_express else ONE_DIE).items():
                ride = game.ride(team, began, pips, blockers)
                if ride and (hit := targets.get(ride.end)) and hit[0] == me:
                    found[hit[1]] = found.get(hit[1], 0) + chance
    return found


class Judge:
    def __init__(self, game: Ludo, throws: dict[Team, float], me: int) -> None:
        self.game, self.throws, self.me = game, throws, me

    def worth(self, state: State) -> float:
        """The log of my odds, once any die that is left has been used as well as it can be."""
        game, me = self.game, self.me
        if state.dice:
            return max(self.worth(game.apply(state, move)) for move in game.moves(state))
        team = state.horses[me]
        mine = calm = self.needed(team)
        for square, chance in dangers(game, state.horses, me).items():
            mine += LINGER * chance * (self.needed(moved(team, square, STABLE)) - calm)
        rivals = [self.needed(other) for seat, other in enumerate(state.horses) if seat != me]
        return -mine / SPREAD - log(sum([exp(-needed / SPREAD) for needed in rivals]) or 1)

    def needed(self, team: Team) -> float:
        """Horses wait for their numbers side by side, so a team is about as slow as its pairs."""
        pairs: list[Team] = list(combinations(team, 2)) or [(*team, self.game.centre)]
        return fmean([self.throws[pair] for pair in pairs]) * sqrt(max(len(team) / 2, 1))
