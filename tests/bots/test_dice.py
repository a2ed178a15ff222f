from itertools import count

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots import solved
from tabletop_widgets.bots.hooks import strategy_of
from tabletop_widgets.engine.seats import choose
from tabletop_widgets.games.dice.marathon import strategy as marathon
from tabletop_widgets.games.dice.quinquenove import strategy as quinquenove
from tabletop_widgets.games.race.ludo import racing
from tabletop_widgets.games.race.ludo.rules import State as Ludo
from tests.helpers import after, random_states, seat_at


def choices(game, games):
    states = (state for seed in range(games) for state in random_states(game, seed))
    return [state for state in states if game.turn(state) >= 0]


@pytest.mark.parametrize(
    "game",
    [
        tw.game("ship_captain_crew", rounds=2),
        tw.game("zanzibar", dice=2, rounds=2, one_worth=9, six_worth=7),
        tw.game("zanzibar", players=1),
        tw.game("seven", players=1, rounds=2),
    ],
    ids=repr,
)
def test_a_game_of_rounds_has_the_figures_of_the_general_solver(game):
    best, states = tw.solve(game), choices(game, 6)
    assert states
    for state in states:
        aim, values = solved.by_turns(seat_at(game, state))
        assert aim == best.aim
        assert values == pytest.approx({m: float(v) for m, v in best.move_values(state).items()})


@pytest.mark.parametrize("id", ["seven", "zanzibar", "ship_captain_crew"])
def test_the_default_game_of_rounds_has_figures(id):
    game = tw.game(id)
    aim, values = solved.by_turns(seat_at(game, choices(game, 5)[0]))
    assert aim == "win" and 0 < min(values.values()) < max(values.values()) < 1


@pytest.mark.parametrize("players", [2, 4])
def test_in_seven_strong_dares_more_when_behind_than_when_ahead(players):
    game = tw.game("seven", players=players)

    def move(mine, theirs, *throws):
        state = game.start()._replace(totals=(mine, *[theirs] * (players - 1)), round=4)
        steps = [step for throw in throws for step in ("throw", throw)][1:]
        return choose("strong", seat_at(game, after(game, state, *steps)))

    assert move(0, 90, *["6 6"] * 4) == "throw"
    assert move(150, 50, *["6 6"] * 3) == "stop"


def test_a_turn_that_is_best_played_past_the_horizon_is_left_unsolved():
    game = tw.game("seven", unlucky=12)
    assert solved.by_turns(seat_at(game, after(game, game.start(), "1 1"))) is None


def test_a_solve_goes_on_from_move_to_move_and_survives_an_interrupt(monkeypatch):
    ticks, done, interrupts = count(), [], [KeyboardInterrupt]
    monkeypatch.setattr(solved, "monotonic", lambda: next(ticks))
    monkeypatch.setattr(solved, "_WORK", {})

    def solve(game):
        if interrupts:
            raise interrupts.pop()
        for part in range(10):
            yield done.append(part)
        return "answer"

    def ask():
        return solved.worked_out(tw.Match("yams").seat(0, deadline=next(ticks) + 5), solve)

    with pytest.raises(KeyboardInterrupt):
        ask()
    assert [ask() for _ in range(4)] == [None, None, "answer", "answer"]
    assert done == list(range(10))


@pytest.mark.parametrize("id", ["seven", "marathon", "quinquenove", "ludo", "blackjack"])
def test_with_no_time_left_strong_follows_the_rollout_policy(id, monkeypatch):
    monkeypatch.setattr(solved, "_WORK", {})
    quinquenove._solver.cache_clear()
    game = tw.game(id)
    state = next(state for state in choices(game, 1) if len(game.moves(state)) > 1)
    seat = seat_at(game, state, deadline=0.0)
    assert choose("strong", seat) == strategy_of(game).rollout_policy(seat)


def test_marathon_counts_the_turns_that_plain_iteration_does():
    game = tw.game("marathon", players=1, distance=130, dice=3)
    turns = [0.0]
    for to_go in range(1, 131):
        throws = game.cups[game.dice_for(to_go)].outcomes()
        ways = []
        for throw, chance in throws:
            runs = [run[1] for run in game.moves(game.start()._replace(dice=throw))[:-1]]
            ways.append(
                (min([turns[to_go - n] for n in runs if n <= to_go] + [1e9]), float(chance))
            )
        mean, last = 1e6, 0
        while abs(mean - last) > 1e-9:
            runs = [(then, chance) for then, chance in ways if then < mean]
            last, mean = mean, (1 + sum(t * p for t, p in runs)) / sum(p for _, p in runs)
        turns.append(mean)
    assert turns[1] == pytest.approx(6)
    assert list(solved.worked_out(tw.Match(game).seat(0), marathon._solve)) == pytest.approx(turns)


def test_the_last_banker_stakes_just_what_can_win():
    game = tw.game("quinquenove", laps=1)
    state = game.start()._replace(chips=(47, 38, 35), settled=2)
    _, chances = quinquenove.figures(seat_at(game, state))
    # The bank wins 5 stakes in 9, and each chip of the stake closes a gap of 12 by 3.
    assert list(chances.values()) == pytest.approx([0, 0, 0, 5 / 18, 5 / 9])


def test_in_421_strong_minds_the_hand_on_show():
    game = tw.game("four_two_one", players=2)

    def move(shown):
        return str(choose("strong", seat_at(game, after(game, start, *shown, "6 6 5"))))

    start = game.new_round((10, 11, 0))
    assert move(("3 2 1", "stand")) == "keep 6 6"  # it cannot lose, and may make 6-6-6
    assert move(("4 2 1", "stand")) == "keep"  # only another 4-2-1 will do


def test_a_lone_horse_on_its_ladder_needs_six_throws_a_step():
    game = tw.game("ludo", ring=24)
    throws = solved.worked_out(seat_at(game, Ludo(((0, 0),) * 4, 0, (6,))), racing.solve)
    assert throws[game.ring, game.centre] == pytest.approx(6 * (game.steps + 1))


def test_in_ludo_strong_rides_out_of_reach():
    game = tw.game("ludo", players=2)
    state = Ludo(((10, 45), (0, 15)), 0, (5,))  # the rival is on our 43
    assert racing.dangers(game, state.horses, 0)[45] == pytest.approx(1 / 6)
    assert str(choose("strong", seat_at(game, state))) == "move 45 by 5"
