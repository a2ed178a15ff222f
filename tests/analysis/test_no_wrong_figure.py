"""No public function gives a wrong figure in silence."""

import itertools
import math
import pickle
import random
from fractions import Fraction
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.helpers import random_states
from tests.own_games import Duel, Nim, Ruin, Sixes

D = tw.Distribution
COIN = D({"H": 9, "T": 1})
DIE = D(tw.Dice(1))


@pytest.mark.parametrize(
    "coin", [COIN, D({"H": 0.9, "T": 0.1}), D(range(10)).map(lambda n: "H" if n else "T")]
)
def test_a_distribution_keeps_its_weights_as_a_die_or_a_stock(coin):
    assert D(tw.Dice(2, coin))["H", "H"] == F(81, 100)
    assert D(tw.Draw(coin))["H"] == D(tw.Draw(coin, 1))["H"] == F(9, 10)
    assert "81/100" in str(tw.pictures.grid(tw.Dice(2, coin)))
    assert tw.experiment("Two", tw.Dice(2, coin)).exact["H H"] == F(81, 100)
    rng = random.Random(1)
    for chance in tw.Dice(1, coin), tw.Draw(coin, 1):
        assert 870 < sum(chance.sample(rng) == ("H",) for _ in range(1000)) < 930


def test_two_are_drawn_only_where_the_counts_are_known():
    assert D(tw.Draw(COIN, 2))["H", "H"] == F(9, 10) * F(8, 9)
    with pytest.raises(tw.TabletopError, match="how many"):
        tw.Draw(D({"H": 0.9, "T": 0.1}), 2)


def test_a_game_keeps_each_dies_own_weights():
    class Loaded(Ruin):
        def chance(self, chips):
            return tw.Dice(1, D({1: F(chips, 4), 6: 1 - F(chips, 4)}), matters=sum)

    assert tw.odds(Loaded(), state=1).win[0] == F(3, 8)  # a = 3b/4, and b = 1/2 by symmetry


@given(st.lists(st.integers(0, 3), min_size=1, max_size=16), st.data())
def test_a_draw_lists_and_counts_what_brute_force_does(cards, data):
    draw = tw.Draw(cards, count := data.draw(st.integers(0, len(cards))))
    hands = list(itertools.combinations(sorted(cards), count))
    assert dict(draw.outcomes()) == dict(D(hands))
    assert draw.size() == len(set(hands))


class ShutTheBox(tw.Game):
    players = 1

    def start(self):
        return tuple(range(1, 10)), 0

    def turn(self, state):
        tiles, thrown = state
        return tw.CHANCE if tiles and not thrown else 0 if self.moves(state) else tw.OVER

    def chance(self, state):
        return tw.Dice(2, matters=sum)

    def resolve(self, state, dice):
        return state[0], sum(dice)

    def moves(self, state):
        some = (c for n in range(1, 5) for c in itertools.combinations(state[0], n))
        return [tiles for tiles in some if sum(tiles) == state[1]]

    def apply(self, state, move):
        return tuple(tile for tile in state[0] if tile not in move), 0

    def result(self, state):
        return tw.Result.lowest([sum(state[0])])


def test_a_lowest_score_is_minimised():
    assert tw.solve(ShutTheBox()).value == pytest.approx(11.157508444, abs=1e-9)


def test_bots_and_tournaments_minimise_it_too():
    class Pick(Nim):
        players = 1

        def turn(self, state):
            return 0 if state == self.start() else tw.OVER

        def result(self, state):
            return tw.Result.lowest([self.sticks - state[0]])

    for level in "casual", "strong":
        assert tw.Match(Pick(), players=[tw.bot(level)]).steps == ["1"]
    assert tw.tournament(Pick(), {"3": lambda s: 3, "1": lambda s: 1}, 5).ranking == ["1", "3"]


@pytest.mark.parametrize("id", ["domino", "rams", "polignac", "bezette", "liar", "yams", "seven"])
def test_a_game_in_the_box_says_which_way_it_scores(id):
    *_, end = random_states(game := tw.game(id), 1)
    assert game.result(end).low_score_wins == game.low_score_wins


def test_a_throw_is_found_in_any_order_and_one_die_by_its_face():
    two = D(tw.Dice(2))
    assert two[4, 3] == two.chance((4, 3)) == two.chance([(4, 3)]) == F(1, 18)
    assert two.given(lambda dice: 3 in dice)[4, 3] == F(2, 11)
    assert two.then(two)[4, 3, 2, 1] == F(1, 324) and (4, 3) in two
    assert DIE[6] == DIE.chance(6) == F(1, 6) and DIE.chance(range(5, 7)) == F(1, 3)
    assert D(tw.Draw(tw.game("war").pack, 2))["As", "2d"] == F(
        1, math.comb(len(tw.game("war").pack), 2)
    )


@pytest.mark.parametrize(
    "ask",
    [
        lambda d: d[7],
        lambda d: d.chance(7),
        lambda d: d.chance(range(10, 13)),
        lambda d: d.given([7]),
    ],
)
def test_a_sum_is_not_looked_for_among_throws(ask):
    with pytest.raises(tw.TabletopError, match=r"\.map\(sum\)"):
        ask(D(tw.Dice(2)))


@pytest.mark.parametrize("key", [range(2, 5), [2, 3], lambda n: n > 3, (3, 4)])
def test_an_event_is_not_taken_for_an_outcome(key):
    with pytest.raises(tw.TabletopError):
        D(tw.Dice(2)).map(sum)[key]


OWN = random.Random(1)
IMPURE = {
    "resolve": lambda self, chips, dice: chips + random.choice((1, -1)),
    "chance": lambda self, chips: tw.Dice(1, [random.randint(1, 6), 1, 6]),
    "start": lambda self: OWN.randint(1, 3) + OWN.randint(0, 0),
    "result": lambda self, chips: tw.Result((0,), (np.random.randint(9),)),
}


@pytest.mark.parametrize("method", IMPURE)
@pytest.mark.parametrize(
    "call",
    [
        tw.odds,
        tw.solve,
        lambda g: tw.simulate(g, 50),
        lambda g: tw.tournament(g, ["random"] * 2, 9),
    ],
)
def test_rules_with_luck_of_their_own_are_refused(method, call):
    random.seed(1)
    with pytest.raises(tw.TabletopError, match=rf"{method}\(\) gave two answers"):
        call(type("Impure", (Ruin,), {method: IMPURE[method]})())


def test_so_is_luck_that_is_seldom_reached():
    class Late(Sixes):
        def resolve(self, state, dice):
            count, is_over = super().resolve(state, dice)
            return count + (count == 25) * random.randint(0, 1), is_over

    random.seed(1)
    with pytest.raises(tw.TabletopError, match="two answers"):
        tw.odds(Late())


def test_a_strategy_may_still_use_shared_luck():
    assert tw.simulate(Nim(), 20, lambda seat: random.choice(seat.moves)).games == 20


class Collector(Sixes):
    def start(self):
        return 0

    def turn(self, faces):
        return tw.OVER if faces == 6 else tw.CHANCE

    def resolve(self, faces, dice):
        return faces + (dice[0] > faces)

    def result(self, faces):
        return tw.Result((0,))


def test_an_endless_distribution_is_exact_only_where_it_is():
    length = tw.odds(Collector()).length
    assert length.variance == pickle.loads(pickle.dumps(length)).variance == F(3899, 100)
    assert length[6] == length.chance(lambda n: n < 7) == F(math.factorial(6), 6**6)
    assert type(length.chance(lambda n: n > 6)) is float
    derived = length.map(lambda n: n % 2), length.given(lambda n: n > 6), D(length).then(DIE)
    assert {each.method for each in derived} == {"numerical"}
    assert length.given(lambda n: n < 9).method == "exact"


def test_an_endless_score_has_an_exact_variance():
    # A turn of Dead Die has a mean of 3752/247; here the sum over its distribution is the check.
    score = tw.odds(tw.game("dead_die", 1)).score(0)
    direct = sum((n - float(score.mean)) ** 2 * float(p) for n, p in score.items())
    assert score.variance.denominator < 10**12 and score.variance == pytest.approx(direct)


def test_what_follows_from_rounded_floats_is_not_called_exact():
    class Rounded(Ruin):
        def chance(self, chips):
            return {(6,): math.exp(-1), (1,): 1 - math.exp(-1)}

    class Tenths(Ruin):
        def result(self, chips):
            return tw.Result((0,), (chips / 10,))

    methods = [tw.odds(Rounded()).method, tw.solve(Rounded()).method, tw.solve(Tenths()).method]
    assert methods == ["numerical"] * 3
    assert D(tw.Dice(2, D({0: math.pi, 1: 1}))).method == "numerical"
    sample = tw.simulate(Ruin(), 100, seed=1).score(0)
    assert (D(sample).method, D(sample).trials) == ("sampled", 100)
    with pytest.raises(tw.TabletopError, match="rounded floats"):
        tw.odds(Rounded(), method="exact")


@pytest.mark.parametrize("name", ["game.png", "game.SVG", "game.xlsx"])
def test_a_save_does_not_pass_for_a_picture(name, tmp_path):
    with pytest.raises(tw.TabletopError, match="not a .* file"):
        tw.Match("goose").save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_check_draws_the_table_and_names_what_is_wrong():
    with pytest.raises(tw.TabletopError, match="ZeroDivisionError"):
        tw.check(type("Broken", (Nim,), {"draw_table": lambda self, scene: 1 / scene.view[0]})())
    with pytest.raises(tw.TabletopError, match=r"moves\(\) returned None"):
        tw.check(type("Broken", (Nim,), {"moves": lambda self, state: None})())
    with pytest.warns(UserWarning, match="Bob moves"):
        tw.check(type("FaceDown", (Duel,), {"hidden": {**Duel.hidden, "shown": tw.Private()}})(), 1)


@pytest.mark.filterwarnings("error")
def test_a_straight_does_not_depend_on_the_order_of_the_dice():
    (straight,) = (row for row in tw.game("yams").rows if row.name == "Straight")
    assert tw.Distribution(tw.Dice(5)).map(straight.score)[20] == Fraction(2 * 120, 6**5)


def test_a_strategy_that_reads_the_scores_is_shown_the_true_ones():
    def chases(seat):
        return "throw" if seat.view.play.at_risk <= seat.view.totals[0] < 3 else "stop"

    # The first banks 2 to 6, or loses on a 1. The second throws on only with 2 against 2.
    # In 36ths, it leads in 15, wins 5/6 of that tie, and shares 5 other ties.
    game = tw.game("seven", rounds=1, dice=1, unlucky=1)
    exact = (15 + 5 / 6 + 5 / 2) / 36
    strategies = [lambda seat: "stop", chases]
    assert tw.odds(game, strategies).win[1] == pytest.approx(exact)
    runs = tw.simulate(game, 400_000, strategies, seed=1, engine="compiled")
    assert runs.win[1].low < exact < runs.win[1].high
