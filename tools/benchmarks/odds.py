"""Exact odds, best play and simulation. Each job with a limit in seconds has a new process."""

import icepool
import pyspiel

import tabletop_widgets as tw
from tests.own_games import Pig

from .timing import in_new_process, rates

LOADED = (
    "import tabletop_widgets as tw; from tests.own_games import *; tw.odds, tw.solve, tw.simulate"
)
REFUSAL = "try: {}\nexcept tw.TabletopError: pass\nelse: raise SystemExit('solved')"
LARGEST_SEVEN = "tw.game('seven', 12, rounds=20, dice=4, unlucky=24)"
SEATS = {"ace_in_the_pot": 3, "bezette": 3, "bucks": 3, "piglet": 3, "dice_belote": 2}
JOBS = [
    ("two-player Goose, winning chances", "tw.odds('goose')", 1, None),
    ("a million games of Goose, with compiling", "tw.simulate('goose', 10**6, seed=1)", 3, None),
    *(
        (f"solo {id}, {how}", f"tw.solve(tw.game({id!r}, players=1))", most, room)
        for id in ("yams", "xi_yatzy")
        for how, most, room in (("best play", 15, 300), ("from the cache", 0.3, None))
    ),
    ("Pig to 100, best play", "tw.solve(Pig(target=100))", 20, 600),
    *(
        (
            f"{id} for {n}, winning chances",
            f"tw.odds(tw.game({id!r}, players={n}), method='numerical')",
            30,
            700,
        )
        for id, n in SEATS.items()
    ),
    ("refusing to solve draughts", REFUSAL.format("tw.solve('draughts')"), 30, 700),
    ("refusing to solve Pig to 1000", REFUSAL.format("tw.solve(Pig(target=1000))"), 30, 700),
    ("odds of a game that may never end", "tw.odds(Escaping())", 91, 700),
    ("odds of the largest Seven", f"tw.odds({LARGEST_SEVEN})", 91, 700),
]


class Race(tw.Game):
    """Two players throw two dice in turn, to 12."""

    def start(self):
        return 0, 0, 0

    def turn(self, state):
        return tw.OVER if max(state[:2]) >= 12 else tw.CHANCE

    def chance(self, state):
        return tw.Dice(2, matters=sum)

    def resolve(self, state, dice):
        a, b, seat = state
        return (a, b + sum(dice), 0) if seat else (a + sum(dice), b, 1)

    def result(self, state):
        return tw.Result(winners=(1 - state[2],))


def race_in_icepool():
    def step(a, b, seat):
        if max(a, b) >= 12:
            return a, b, seat
        return (2 @ icepool.d6).map(lambda n: (a, b + n, 0) if seat else (a + n, b, 1))

    return icepool.Die([(0, 0, 0)]).map(step, star=True, repeat=12).marginals[2].probability(1)


def ship_in_icepool():
    def aboard(dice, count):
        while count < 3 and 6 - count in dice:
            count += 1
        return count

    def throw(count):
        return (
            count
            if count == 3
            else icepool.d6.pool(5 - count)
            .expand()
            .map(lambda dice: aboard(dice, count), star=False)
        )

    return icepool.Die([0]).map(throw, repeat=3).probability(3)


def counting(count, work):
    return lambda: (work(), count)[1]


def rows():
    ship = tw.game("ship_captain_crew", players=1)
    assert 1 - tw.odds(ship).score(0)[0] == ship_in_icepool()
    ours, theirs = rates(
        counting(1, lambda: tw.odds(ship).score(0)[0]), counting(1, ship_in_icepool)
    )
    yield "exact odds of one turn", ours, "icepool", theirs, 1
    assert tw.odds(Race()).win[0] == race_in_icepool()
    ours, theirs = rates(counting(1, lambda: tw.odds(Race()).win[0]), counting(1, race_in_icepool))
    yield "exact odds of a race to 12", ours, "icepool", theirs, 20

    pig = pyspiel.load_game("pig", {"winscore": 20})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]

    def in_openspiel():
        for seed in range(20_000):
            pyspiel.evaluate_bots(pig.new_initial_state(), bots, seed)
        return 20_000

    ours, theirs = rates(lambda: tw.simulate(Pig(), 20_000).games, in_openspiel)
    yield "20,000 games of random Pig to 20, with compiling", ours, "OpenSpiel", theirs, 3

    for work, code, most, room in JOBS:
        time, memory = in_new_process(code, LOADED)
        measured, target = (
            f"{time:.2f} s, {memory:.0f} MB",
            f"{most} s" + f", {room} MB" * bool(room),
        )
        yield work, measured, target, time <= most and memory <= (room or memory)
