import random
from fractions import Fraction
from math import inf
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.analysis import limits
from tests.own_games import Duel, Nim, Pig, PigState, Ruin, Sixes

OWN_LUCK = random.Random(1)


def hold_at_ten(seat):
    return "roll" if seat.view.points < 10 else "hold"


@given(st.integers(3, 12))
def test_a_game_with_cycles_matches_the_gamblers_ruin_formula(goal):
    odds, win = tw.odds(Ruin(goal=goal)), Fraction(2**2 - 1, 2**goal - 1)
    assert (odds.method, odds.win, odds.draw) == ("exact", (win,), 0)
    assert dict(odds.score(0)) == {0: 1 - win, goal: win}
    assert odds.length.mean == 3 * (2 - goal * win)


@pytest.mark.parametrize("method", ["exact", "numerical"])
def test_the_distribution_of_length(method):
    length = tw.odds(Ruin(), method=method).length
    assert [length[n] for n in (1, 2, 4)] == pytest.approx([0, 5 / 9, 4 / 9 * 5 / 9], abs=1e-12)
    assert (length.variance, length.median) == (pytest.approx(144 / 25, abs=1e-9), 2)
    assert isinstance(length[4], Fraction) == (method == "exact")


def test_a_score_with_no_bound():
    odds = tw.odds(Sixes())
    assert odds.method == "numerical"
    assert (odds.score(0).mean, odds.score(0).variance) == pytest.approx((5, 30), abs=1e-9)


def test_a_mean_that_rare_scores_sway_is_right_or_refused():
    class Prize(Sixes):
        growth = Fraction(21, 20)

        def result(self, state):
            return tw.Result((0,), (self.growth ** state[0],))

    assert tw.odds(Prize()).score(0).mean == pytest.approx(4 / 3, abs=1e-9)
    Prize.growth = 2
    petersburg = tw.odds(Prize()).score(0)
    assert petersburg[1] == pytest.approx(1 / 6)
    for call in (lambda: petersburg.mean), (lambda: tw.solve(Prize())):
        with pytest.raises(tw.TabletopError, match="not settle|grow past"):
            call()


def test_a_length_past_the_limit_is_refused_not_cut(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.analysis.solvers.markov_chain.MAX_LENGTH", 5)
    length = tw.odds(Ruin(), method="numerical").length
    with pytest.raises(tw.TabletopError, match="limit of 5 throws"):
        length.quantile(0.5)
    monkeypatch.undo()
    assert length.median == 2


@pytest.mark.parametrize("call", [tw.odds, tw.solve, lambda g: tw.simulate(g, 5, engine="stepped")])
@pytest.mark.parametrize(
    "fault",
    [
        {"result": lambda self, state: tw.Result((1,))},
        {"result": lambda self, state: 0},
        {"turn": lambda self, state: None},
        {"chance": lambda self, state: {(1,): 3, (6,): 1}},
    ],
)
def test_faulty_rules_give_no_figures(call, fault):
    with pytest.raises(tw.TabletopError):
        call(type("Faulty", (Ruin,), fault))


def test_an_exact_chance_formats_like_a_float():
    assert f"{tw.odds(Ruin()).win[0]:.1%} {tw.odds(Ruin()).length.mean:.2f}" == "20.0% 3.60"


def test_play_that_never_ends_is_a_draw():
    odds = tw.odds(Pig(), lambda seat: "hold")
    assert (odds.win, odds.draw, odds.length.mean) == ((0, 0), 1, inf)
    once = tw.odds(Pig(target=4), lambda seat: "hold", state=PigState(rolling=True))
    assert (once.win, once.draw) == ((Fraction(1, 2), 0), Fraction(1, 2))
    assert dict(once.length) == {1: Fraction(1, 2), inf: Fraction(1, 2)}


def test_from_a_position_or_a_match():
    assert tw.odds(Ruin(), state=3).win[0] == Fraction(7, 15)
    match = tw.Match(Nim(sticks=5))
    match.play(3)
    assert tw.odds(match).win == (Fraction(1, 2), Fraction(1, 2))


def test_rivals_split_a_tie_and_partners_do_not():
    class Tie(Nim):
        def result(self, state):
            return tw.Result(winners=(0, 1))

    class Partners(Tie):
        teams = ((0, 1),)

    assert tw.odds(Tie()).win == (Fraction(1, 2), Fraction(1, 2))
    assert tw.odds(Partners()).win == (1, 1)


def test_strategies_see_only_their_seat_and_still_give_fractions():
    # The best of four cards is as likely to be in either hand.
    assert tw.odds(Duel(), lambda seat: max(seat.moves)).win == (Fraction(1, 2), Fraction(1, 2))


@pytest.mark.parametrize(
    ("strategy", "chance"),
    [
        (lambda seat: seat.rng.choice(seat.moves), Fraction(1, 2)),
        (lambda seat: seat.moves[-1] if seat.rng.random() < 0.3 else 1, Fraction(3, 10)),
        (lambda seat: min(seat.rng.randint(1, 4), seat.view[0]), Fraction(3, 4)),
    ],
)
def test_a_strategys_own_luck_is_listed_exactly(strategy, chance):
    assert tw.odds(Nim(sticks=2), strategy).win[0] == chance


@pytest.mark.parametrize(
    "strategy",
    [
        lambda seat: random.choice(seat.moves),
        lambda seat, own=OWN_LUCK: seat.moves[-(own.random() < 1e-6)],
        lambda seat: seat.moves[-(seat.rng.gauss(0, 1) > 0)],
        lambda seat: seat.moves[int(seat.rng.random() * len(seat.moves))],
        lambda seat: seat.moves[len(seat.events) % len(seat.moves)],
    ],
)
def test_a_strategy_that_cannot_be_listed_is_sampled(strategy):
    assert tw.odds(Nim(), strategy, games=50).method == "sampled"
    with pytest.raises(tw.TabletopError, match="can only be sampled"):
        tw.odds(Nim(), strategy, method="exact")


@pytest.mark.parametrize("strategies", [None, hold_at_ten, [hold_at_ten, "random"]])
def test_fractions_floats_tables_and_steps_agree(strategies):
    game = Pig(target=6)
    exact, floats = (tw.odds(game, strategies, method=m) for m in ("exact", "numerical"))
    assert (floats.win[0], floats.length.mean) == pytest.approx(
        (exact.win[0], exact.length.mean), abs=1e-9
    )
    for engine in "compiled", "stepped":
        runs = tw.simulate(game, 4000, strategies, seed=1, engine=engine)
        assert abs(runs.win[0] - exact.win[0]) < 0.025
        assert abs(runs.length.mean - exact.length.mean) < 4 * exact.length.sd / 4000**0.5


class Scores(NamedTuple):
    totals: tuple
    throws: int = 0


class ThreeThrows(tw.Game):
    """Each throws twice, in turn. A 6 is worth nothing."""

    players = 3
    tally = "totals"

    def start(self):
        return Scores((0, 0, 1))

    def turn(self, state):
        return tw.CHANCE if state.throws < 6 else tw.OVER

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, dice):
        gains = (dice[0] % 6 * self.gets(seat, state) for seat in range(3))
        return Scores(tuple(map(sum, zip(state.totals, gains))), state.throws + 1)

    def gets(self, seat, state):
        return seat == state.throws % 3

    def result(self, state):
        return tw.Result.highest(state.totals)


class SharedThrows(ThreeThrows):
    def gets(self, seat, state):
        return seat != state.throws % 3


class MiddleWins(ThreeThrows):
    def result(self, state):
        return tw.Result((sorted(range(3), key=state.totals.__getitem__)[1],), state.totals)


class UnluckySeven(ThreeThrows):
    def result(self, state):
        return tw.Result((1,), state.totals) if state.totals[0] == 7 else super().result(state)


@pytest.mark.parametrize("game", [ThreeThrows, SharedThrows, MiddleWins, UnluckySeven])
def test_declaring_a_tally_changes_no_result(game):
    quick, plain = tw.odds(game), tw.odds(type("Plain", (game,), {"tally": None}))
    assert (quick.method, quick.win, quick.length) == ("exact", plain.win, plain.length)
    assert (quick.score(2), quick.score(2).mean) == (plain.score(2), plain.score(2).mean)
    assert abs(tw.simulate(game, 20_000, seed=1).win[2] - plain.win[2]) < 0.012


def test_a_compiled_tally_does_not_overflow():
    class Huge(ThreeThrows):
        def gets(self, seat, state):
            return 10**18 * super().gets(seat, state)

    scores = tw.simulate(Huge, 300, seed=1, engine="compiled").score(0)
    assert (min(scores), max(scores)) == (0, 10**19)


def test_a_large_game_is_sampled_unless_a_method_is_insisted_on():
    odds = tw.odds(tw.game("crazy_eights", players=2), games=40)
    assert odds.method == "sampled"
    assert odds.win[0].low < odds.win[0] < odds.win[0].high
    with pytest.raises(tw.TabletopError, match="limit of 100,000 outcomes.*Try tw.simulate"):
        tw.odds("crazy_eights", method="numerical")


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("STATES", 1000, "1,000 positions"),
        ("STEPS", 900, "900 steps"),
        ("SECONDS", 1e-9, "seconds"),
        ("MEGABYTES", -1000, "MB"),
    ],
)
def test_each_limit_is_named(monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(tw.TabletopError, match=f"too large.*limit of.*{words}"):
        tw.odds(Pig(), method="numerical")


@pytest.mark.parametrize("call", [tw.odds, lambda g, s: tw.simulate(g, 9, s, engine="stepped")])
def test_a_faulty_strategy_is_reported_with_seat_and_position(call):
    with pytest.raises(tw.TabletopError, match=r"seat 1 raised ZeroDivisionError.*\(9, 1\)"):
        call(Nim(), [lambda seat: 1, lambda seat: 1 / 0])
    with pytest.raises(tw.TabletopError, match=r"seat 0 chose 7, which is illegal.*\(10, 0\)"):
        call(Nim(), lambda seat: 7)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.odds(Nim(), ["random"]), "2 seats here, but there are 1"),
        (lambda: tw.odds(Nim(), "clever"), "not a strategy"),
        (lambda: tw.odds(Nim(), method="exakt"), "Did you mean 'exact'"),
        (lambda: tw.odds("goose", state=3), "no position of Goose"),
        (lambda: tw.odds(Nim()).score(0), "no scores"),
        (lambda: tw.odds(Ruin()).score(1), "seat=1"),
    ],
)
def test_bad_arguments_are_refused(call, words):
    with pytest.raises(tw.TabletopError, match=words):
        call()
