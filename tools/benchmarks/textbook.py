"""Sums and pools of dice beside icepool, and Leduc poker beside OpenSpiel."""

import sys
from time import process_time

import icepool
import pyspiel

import tabletop_widgets as tw
from tests.own_games import Leduc

from .timing import rates

EXPLOITABILITY = 0.001


def fresh(work):
    """Each side starts from a new die, and icepool from an empty cache."""

    def once():
        vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
        work()
        return 1

    return once


def seconds(work):
    began = process_time()
    work()
    return process_time() - began


def cfr_plus():
    """The time of its iterations alone, without that of checking them."""
    began, game = process_time(), pyspiel.load_game("leduc_poker")
    solver = pyspiel.CFRPlusSolver(game)
    spent = process_time() - began
    while pyspiel.exploitability(game, solver.average_policy()) > EXPLOITABILITY:
        spent += seconds(lambda: [solver.evaluate_and_update_policy() for _ in range(20)])
    return spent


def rows():
    sys.setrecursionlimit(5000)  # icepool adds one die at each level

    def die():
        return icepool.Die(range(1, 7))

    ours, theirs = rates(
        fresh(lambda: (100 @ tw.d(6))[350]), fresh(lambda: (100 @ die()).probability(350))
    )
    yield "the sum of 100 dice", ours, "icepool", theirs, 3
    ours, theirs = (
        seconds(lambda: (1000 @ tw.d(6))[3500]),
        seconds(lambda: (1000 @ die()).probability(3500)),
    )
    yield "the sum of 1,000 dice", 1 / ours, "icepool", 1 / theirs, 3
    for count, kept in (10, 3), (50, 10):
        ours, theirs = rates(
            fresh(lambda n=count, k=kept: tw.d(6).keep(n, highest=k).mean),
            fresh(lambda n=count, k=kept: die().highest(n, k).mean()),
        )
        yield f"the best {kept} of {count} dice", ours, "icepool", theirs, 1
    assert tw.solve(Leduc(), "score").exploitability < EXPLOITABILITY
    ours = seconds(lambda: tw.solve(Leduc(), "score"))
    yield "Leduc poker, to 0.001", 1 / ours, "OpenSpiel's CFR+", 1 / cfr_plus(), 1
