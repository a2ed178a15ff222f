"""A function of a sorted throw or hand may not ask which came first."""

import math
import random
import statistics
from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.cards import PACK_52, card

D = tw.Distribution
TWO, THREE, HANDS = D(tw.Dice(2)), D(tw.Dice(3)), D(tw.Draw(PACK_52, 2))
ADVICE = "ordered=True.*min, max or sorted"
USES = {
    "chance": lambda whole, f: whole.chance(f),
    "given": lambda whole, f: whole.given(f),
    "map": lambda whole, f: whole.map(f),
    "mixture": lambda whole, f: whole.map(lambda t: tw.d(6) if f(t) else 0),
    "posterior": lambda whole, f: whole.posterior(lambda t: 0.9 if f(t) else 0.1),
    "then": lambda whole, f: whole.then(lambda t: tw.Dice(1, 3 if f(t) else 2)),
    "experiment": lambda whole, f: tw.experiment("x", whole, f),
    "venn": lambda whole, f: tw.pictures.venn(whole, {"a": f, "b": bool}),
    "table": lambda whole, f: tw.pictures.table(whole, {"a": f}, {"b": bool}),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_wherever_a_function_is_given(use):
    with pytest.raises(tw.TabletopError, match=ADVICE):
        use(TWO, lambda dice: dice[1] == 6)
    use(TWO, lambda dice: max(dice) == 6)
    use(D(tw.Dice(2, ordered=True)), lambda dice: dice[1] == 6)


@pytest.mark.parametrize(
    ("whole", "function"),
    [
        (HANDS, lambda hand: hand[1].rank == 14),
        (HANDS, lambda hand: hand == (card("Ah"), card("Kh"))),
        (THREE, lambda dice: dice[1]),
        (THREE, lambda dice: dice[0] == dice[2]),
        (THREE, lambda dice: dice == (3, 1, 2)),
        (THREE, lambda dice: dice[:2]),
        (TWO, lambda dice: (dice[0], sum(dice))),
        (TWO.given(lambda dice: 6 in dice), lambda dice: dice[0]),
        (tw.d(2).then(TWO), lambda dice: dice[2]),
        (TWO.map(lambda dice: dice), lambda dice: dice[0]),
        (HANDS.map(lambda hand: tuple(each.rank for each in hand)), lambda ranks: ranks[1]),
        (D(tw.Dice(8)), lambda dice: dice[4]),
    ],
)
def test_a_function_of_the_order_is_refused(whole, function):
    with pytest.raises(tw.TabletopError, match=ADVICE):
        whole.map(function)


TENTHS = [0.1, 0.2, 0.3, -0.6]


@pytest.mark.parametrize(
    "function",
    [
        sum,
        math.prod,
        statistics.median,
        statistics.pstdev,
        frozenset,
        lambda dice: sorted(dice)[1],
        lambda dice: (min(dice), sum(dice)),
        lambda dice: tuple(sorted(Counter(dice).values())),
        lambda dice: dice[0] == dice[1] == dice[2],
    ],
)
def test_a_symmetric_function_agrees_with_brute_force(function):
    counts = Counter(map(function, product(range(1, 7), repeat=3)))
    assert all(THREE.map(function)[value] == F(n, 216) for value, n in counts.items())
    D(tw.Dice(3, TENTHS)).map(function)
    tw.experiment("x", tw.Dice(3, TENTHS), lambda dice: str(sum(dice)))


def test_text_that_spells_out_a_sorted_throw_is_refused_unless_it_labels_a_tally():
    coins = tw.Dice(3, ["H", "T"])
    with pytest.raises(tw.TabletopError, match="ordered=True.*sorted"):
        D(coins).map("".join)  # HTH would have no chance
    assert D(tw.Dice(3, ["H", "T"], ordered=True)).map("".join)["HTH"] == F(1, 8)
    assert D(coins).map(lambda toss: "".join(sorted(toss)))["HHT"] == F(3, 8)
    assert tw.experiment("Three coins", coins, "".join).exact["HHT"] == F(3, 8)


def test_a_function_may_give_the_throw_back_or_look_it_up_or_have_luck_of_its_own():
    assert TWO.map(lambda dice: dice)[2, 1] == F(1, 18)
    assert HANDS.map(lambda hand: tuple(each.rank for each in hand))[14, 13] == F(16, 1326)
    assert TWO.map({throw: sum(throw) for throw in TWO}.__getitem__).mean == 7
    rng = random.Random(1)
    assert len(TWO.map(lambda dice: rng.random())) == 21
    assert tw.d(2).then(TWO).chance(lambda dice: dice[0] == 1) == F(1, 2)


def test_a_games_rules_know_that_their_dice_are_sorted():
    class Spread(tw.Game):
        def spread(self, dice):
            return dice[-1] - dice[0]

    assert TWO.map(Spread().spread)[5] == F(1, 18)


def test_an_experiment_and_a_picture_keep_the_order():
    dice = tw.Dice(2, ordered=True)
    trial = tw.experiment("The first less the second", dice, lambda d: d[0] - d[1]).block.trial
    assert trial.exact[5] == F(1, 36) and trial.typed("6+1, 1+6") == [5, -5]
    assert str(tw.pictures.grid(D(dice))) == str(tw.pictures.grid(tw.Dice(2)))
    dominoes = tw.Draw([(0, 1), (1, 2), (2, 3)], 2)
    assert str(tw.pictures.grid(dominoes)).count("1/6") == 6


@pytest.mark.parametrize("kind", [tw.Dice, lambda n, sides, **how: tw.Draw(range(sides), n, **how)])
def test_an_experiment_that_is_only_sampled(kind):
    with pytest.raises(tw.TabletopError, match=ADVICE):
        tw.experiment("x", kind(23, 365), lambda days: days[0] < 100)
    tw.experiment("x", kind(23, 365), lambda days: min(days) < 10)
    trial = tw.experiment("x", kind(23, 365, ordered=True), lambda days: days[0] < 73).block.trial
    assert trial.many(2000, random.Random(1))["yes"] == pytest.approx(400, abs=60)
