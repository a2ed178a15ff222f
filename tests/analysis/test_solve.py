import gc
from fractions import Fraction
from functools import cache as memo
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.analysis import solve as best
from tabletop_widgets.analysis.solvers import cache
from tests.helpers import random_states
from tests.own_games import Nim, Pig, PigState, Ruin


@given(st.integers(1, 30))
def test_nim_is_lost_only_from_multiples_of_four(sticks):
    solution = tw.solve(Nim(sticks=sticks))
    assert (solution.value, solution.method) == (int(sticks % 4 != 0), "exact")
    assert solution.move_values((7, 1)) == {1: 0, 2: 0, 3: 1}  # for the mover, reachable or not


def pig_by_hand(target):
    """Neller and Presser's equations, iterated."""
    p = {(i, j, k): 0.5 for i in range(target) for j in range(target) for k in range(target - i)}
    for _ in range(120):
        for i, j, k in p:
            roll = (1 - p[j, i, 0] + sum(p.get((i, j, k + r), 1) for r in range(2, 7))) / 6
            p[i, j, k] = max(roll, 1 - p[j, i + k, 0])
    return p


def test_pig_agrees_with_an_independent_program():
    solution, p = tw.solve(Pig(target=12)), pig_by_hand(12)
    assert solution.value == pytest.approx(p[0, 0, 0], abs=1e-9)
    assert solution.move_values(PigState((2, 9), 1, 2))["hold"] == pytest.approx(
        1 - p[2, 11, 0], abs=1e-9
    )
    assert tw.odds(Pig(target=12), solution.strategy).win[0] == pytest.approx(p[0, 0, 0], abs=1e-9)


def test_pig_in_which_one_may_roll_on_for_ever():
    class Unbounded(Pig):
        def turn(self, state):
            return (
                tw.OVER
                if max(state.scores) >= self.target
                else tw.CHANCE
                if state.rolling
                else state.seat
            )

        def result(self, state):
            return tw.Result.highest(state.scores)

    assert tw.solve(Unbounded(target=8)).value == pytest.approx(pig_by_hand(8)[0, 0, 0], abs=1e-9)


class Dawdle(Nim):
    """Waiting is allowed, and listed first."""

    players = 1

    def turn(self, state):
        return 0 if state[0] else tw.OVER

    def moves(self, state):
        return [0, 1]

    def result(self, state):
        return tw.Result((0,))


def test_the_strategy_gets_on_with_winning():
    solution = tw.solve(Dawdle())
    assert (solution.aim, solution.value, tw.odds(Dawdle(), solution.strategy).win[0]) == (
        "win",
        1,
        1,
    )


def test_a_lone_player_does_not_stall_to_escape_a_bad_score():
    class Bad(Dawdle):
        def result(self, state):
            return tw.Result((0,), (-5,))

    solution = tw.solve(Bad())
    assert (solution.value, tw.odds(Bad(), solution.strategy).score(0).mean) == (-5, -5)


def test_a_slow_cycle_is_solved_outright():
    class Fair(Ruin):
        def resolve(self, chips, dice):
            return chips + (1 if dice[0] > 3 else -1)

    assert tw.solve(Fair(goal=1000), aim="win").value == pytest.approx(2 / 1000, abs=1e-9)


@pytest.mark.parametrize("goal", [3, 12, 40])
@pytest.mark.parametrize("losing_faces", [1, 3, 4])
def test_being_allowed_to_wait_changes_no_value_in_a_long_cycle(goal, losing_faces):
    class Patient(Ruin):
        def start(self):
            return (2, False)

        def turn(self, state):
            return super().turn(state[0]) if state[1] or state[0] in (0, goal) else 0

        def moves(self, state):
            return [False, True]

        def apply(self, state, throwing):
            return (state[0], throwing)

        def resolve(self, state, dice):
            return (state[0] + (1 if dice[0] > losing_faces else -1), False)

        def result(self, state):
            return super().result(state[0])

    against = Fraction(losing_faces, 6 - losing_faces)
    win = Fraction(2, goal) if against == 1 else (against**2 - 1) / (against**goal - 1)
    assert tw.solve(Patient(goal=goal), aim="win").value == pytest.approx(win, abs=1e-9)


def test_a_player_who_would_lose_stalls_for_a_draw():
    class Passing(Nim):
        def moves(self, state):
            return [0, *super().moves(state)]

    assert tw.solve(Passing(sticks=4)).value == Fraction(1, 2)


def test_the_aim_is_the_score_for_one_player_unless_it_is_to_win():
    assert (tw.solve(Ruin()).value, tw.solve(Ruin(), aim="win").value) == (
        Fraction(4, 5),
        Fraction(1, 5),
    )


class Small(tw.ScoreSheet):
    players, dice, faces, throws = 1, 2, (1, 2, 3, 3), 2
    bonus, bonus_at = 7, 5
    rows = [
        tw.Row("Ones", lambda dice: dice.count(1), upper=True),
        tw.Row("Threes", lambda dice: 3 * dice.count(3), upper=True),
        tw.Row("High", lambda dice, low: sum(dice) * (sum(dice) > low), against="Low"),
        tw.Row(
            "Low", lambda dice, high: sum(dice) * (not high or sum(dice) < high), against="High"
        ),
        tw.Row("Again"),
    ]


class Gappy(Small):
    """Few upper totals can be made, and its first two rows tell few throws apart."""

    dice, faces, bonus_at = 3, range(1, 5), 14
    rows = [tw.Row(f"{n}s", lambda dice, n=n: n * dice.count(n), upper=True) for n in (3, 4)]
    rows = [
        tw.Row("Three", lambda d: 9 * (d[0] == d[2])),
        tw.Row("Odd", lambda d: -(d[0] % 2)),
        *rows,
    ]


class Fined(Small):
    """An upper total can pass the bonus, and fall back."""

    rows = [*Small.rows[:2], tw.Row("Fine", lambda dice: -min(dice), upper=True)]


class Echoed(Small):
    """Two rows repeat, but not each other. It may pay to score less in the one that is read."""

    rows = [
        tw.Row("Again", upper=True),
        tw.Row("Over", lambda dice, again: -sum(dice) if again > -2 else -1, against="Again"),
        tw.Row("Fine", lambda dice: -min(dice)),
        tw.Row("Twice"),
    ]


@pytest.mark.parametrize("game", [Small(), Gappy(), Fined(), Echoed()], ids=repr)
def test_the_sheet_solver_agrees_with_plain_recursion_everywhere(game):
    @memo
    def value(state):
        if game.turn(state) == tw.OVER:
            return game.result(state).scores[0]
        if game.turn(state) == tw.CHANCE:
            return sum(
                float(p) * value(game.resolve(state, o)) for o, p in game.chance(state).outcomes()
            )
        return max(value(game.apply(state, move)) for move in game.moves(state))

    solution = tw.solve(game)
    assert solution.value == pytest.approx(value(game.start()), abs=1e-9)
    for state in (s for seed in range(20) for s in random_states(game, seed) if game.turn(s) == 0):
        wanted = {move: value(game.apply(state, move)) for move in game.moves(state)}
        assert solution.move_values(state) == pytest.approx(wanted, abs=1e-9)


def test_a_sheet_with_rules_of_its_own_is_not_taken_at_its_rows():
    class Plain(tw.ScoreSheet):
        players, dice, throws = 1, 1, 2
        rows = [tw.Row("Die", sum)]

    class Doubled(Plain):
        def total(self, sheet):
            return 2 * super().total(sheet)

    assert (tw.solve(Plain()).value, tw.solve(Doubled()).value) == pytest.approx((4.25, 8.5))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.solve(tw.game("goose", players=3)), "one or two players"),
        (lambda: tw.solve(tw.game("crazy_eights", players=2)), "hidden cards"),
        (lambda: tw.solve(Nim(), aim="fun"), "'win' or 'score'"),
        (lambda: tw.solve(Nim(), aim="score"), "no scores"),
        (lambda: tw.solve(Ruin()).move_values(2), "Nobody has a move"),
        (lambda: tw.solve("yams"), "far more than the limit of 16,000,000 steps. Try"),
    ],
)
def test_what_cannot_be_solved_is_refused(call, words):
    with pytest.raises(tw.TabletopError, match=words):
        call()


class TestCache:
    @pytest.fixture(autouse=True)
    def cache_everything(self, monkeypatch):
        monkeypatch.setattr(best, "MANY_STATES", 0)
        monkeypatch.setattr(best.linear, "SMALL_STEPS", 0)

    def test_a_second_solve_lists_no_states(self, monkeypatch):
        first = tw.solve(Pig(target=8))
        monkeypatch.setattr(best, "Explorer", None)
        again = tw.solve(Pig(target=8))
        assert (again.value, again.move_values(PigState())) == (
            first.value,
            first.move_values(PigState()),
        )

    def test_a_users_game_stays_in_memory_and_follows_its_globals(self):
        cell = {"tw": tw, "Pig": Pig, "SIDES": 6, "__name__": "__main__"}
        exec("class Mine(Pig):\n def chance(self, state): return tw.Dice(1, SIDES)", cell)
        six = tw.solve(cell["Mine"](target=8)).value
        cell["SIDES"] = 4
        assert six == tw.solve(Pig(target=8)).value != tw.solve(cell["Mine"](target=8)).value
        assert not cache.folder().exists()

    def test_so_it_does_where_a_global_is_seldom_read(self):
        cell = {"tw": tw, "Ruin": Ruin, "PRIZE": 1, "__name__": "__main__"}
        rules = "def result(self, chips): return tw.Result((0,), (chips and PRIZE,))"
        exec(f"class Mine(Ruin):\n goal = 20\n {rules}", cell)
        before = tw.solve(cell["Mine"]).value
        assert cache.key(cell["Mine"]()) == cache.key(cell["Mine"]())
        cell["PRIZE"] = 1000
        assert tw.solve(cell["Mine"]).value == pytest.approx(1000 * before)

    def test_a_game_in_the_box_is_known_by_its_id_options_and_our_source(self, monkeypatch):
        games = [tw.game("seven"), tw.game("seven", 1), tw.game("seven", dice=3), tw.game("yams")]
        keys = [cache.key(game) for game in games]
        assert (len(set(keys)), cache.key(tw.game("seven"))) == (4, keys[0])
        monkeypatch.setattr(cache, "_our_source", lambda: "another release")
        assert cache.key(games[0]) != keys[0]

    @pytest.mark.parametrize("damage", ["cut", "flipped", "edited", "other"])
    def test_a_damaged_file_costs_only_time(self, damage):
        tw.solve(tw.game("zanzibar", 1, throws=2))
        (other,) = cache.folder().iterdir()
        value = tw.solve(tw.game("zanzibar", 1)).value
        (path,) = set(cache.folder().iterdir()) - {other}
        raw = path.read_bytes()
        if damage == "edited":
            arrays = dict(np.load(path))
            np.savez(path, **arrays | {"values": arrays["values"] / 2})
        else:
            flipped = raw[:900] + bytes([raw[900] ^ 1]) + raw[901:]
            path.write_bytes(
                {"cut": raw[:499], "flipped": flipped, "other": other.read_bytes()}[damage]
            )
        assert tw.solve(tw.game("zanzibar", 1)).value == value

    def test_an_unwritable_folder_costs_only_time(self, home):
        Path(home, "cache").write_text("in the way")
        assert tw.solve(tw.game("zanzibar", 1)).value > 0

    def test_an_interrupt_leaves_nothing_behind(self):
        class Interrupted(Pig):
            def result(self, state):
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            tw.solve(Interrupted())
        assert gc.isenabled() and not cache.folder().exists()
