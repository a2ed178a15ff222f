import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.race.ludo.art import Cross
from tabletop_widgets.games.race.ludo.rules import State
from tabletop_widgets.games.race.ludo.strategy import rollout_policy
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, legal, played, random_states, wins_against_random

LUDO, EXPRESS = tw.game("ludo", players=2), tw.game("ludo_express", players=2)
FOOT, CENTRE = 56, 63


def facing(*squares):
    """Seat 1's horses, given as seat 0 counts. They sit opposite, 28 squares apart."""
    return tuple(sorted(square and (square + 27) % 56 + 1 for square in squares))


def ludo(mine, theirs, *steps, game=LUDO):
    return after(game, State((mine, facing(*theirs)), 0), *steps)


def express(mine, theirs, *steps):
    return ludo(mine, theirs, *steps, game=EXPRESS)


def test_only_a_six_leaves_the_stable_and_it_throws_again():
    assert ludo((0, 0), (0, 0), "5") == State(((0, 0), (0, 0)), 1)
    assert ludo((0, 0), (0, 0), "6", "enter") == State(((0, 1), (0, 0)), 0)
    assert legal(LUDO, ludo((0, 5), (0, 0), "6")) == ["enter", "move 5 by 6"]


def test_a_six_that_cannot_be_used_still_throws_again():
    assert ludo((57, 63), (0, 0), "6") == State(((57, 63), (0, 0)), 0)


def test_a_legal_move_must_be_made():
    assert legal(LUDO, ludo((0, 5), (0, 0), "3")) == ["move 5 by 3"]


@pytest.mark.parametrize(
    ("mine", "theirs", "throw", "mine_after", "theirs_after"),
    [
        ((10, 63), (0, 20), 4, (14, 63), (0, 20)),
        ((10, 63), (0, 13), 5, (11, 63), (0, 13)),  # off a foe
        ((10, 13), (0, 0), 5, (11, 13), (0, 0)),  # off a friend
        ((10, 63), (12, 13), 5, (9, 63), (12, 13)),  # off the nearer of two
        ((10, 63), (0, 13), 3, (13, 63), (0, 0)),  # a hit
        ((10, 63), (8, 11), 4, (8, 63), (0, 11)),  # a hit on the way back
        ((53, 63), (0, 0), 3, (56, 63), (0, 0)),
        ((53, 63), (0, 0), 4, (55, 63), (0, 0)),  # three on, one back
        ((2, 63), (0, 3), 3, (1, 63), (0, 3)),  # back as far as the start
        ((26, 63), (0, 28), 2, (28, 63), (0, 0)),  # a foe at its foot is not safe
    ],
)
def test_where_a_ride_ends(mine, theirs, throw, mine_after, theirs_after):
    state = ludo(mine, theirs, str(throw), f"move {mine[0]} by {throw}")
    assert state == State((mine_after, facing(*theirs_after)), 1)


@pytest.mark.parametrize(
    ("mine", "theirs", "began", "throw"),
    [
        ((10, 63), (0, 12), 10, 4),  # ends where it began
        ((54, 63), (0, 0), 54, 4),
        ((10, 13), (0, 0), 10, 3),  # on a friend
        ((10, 63), (9, 11), 10, 4),  # back past a foe
        ((9, 10), (0, 11), 10, 4),  # back past a friend
        ((2, 63), (0, 3), 2, 4),  # behind the start
    ],
)
def test_illegal_rides(mine, theirs, began, throw):
    state = State((mine, facing(*theirs)), 0, (throw,))
    with pytest.raises(tw.TabletopError, match="may not end where it began"):
        LUDO.parse(state, f"move {began} by {throw}")


def test_entering_hits_a_foe_and_waits_for_a_friend():
    assert ludo((0, 0), (0, 1), "6", "enter").horses == ((0, 1), (0, 0))
    assert legal(LUDO, ludo((0, 1), (0, 0), "6")) == ["move 1 by 6"]


@pytest.mark.parametrize(("step", "needed"), list(enumerate([1, 2, 3, 4, 5, 6, 6])))
def test_each_step_needs_its_own_number(step, needed):
    for throw in range(1, 7):
        state = ludo((FOOT + step, CENTRE), (0, 0), str(throw))
        assert (LUDO.turn(state) == 0) == (throw == needed)
    move = "finish" if step == 6 else f"climb {needed}"
    assert ludo((FOOT + step, CENTRE), (0, 0), str(needed), move).horses[0][0] == FOOT + step + 1


def test_a_step_holds_one_horse_and_is_safe():
    assert ludo((56, 57), (0, 0), "1").seat == 1
    state = after(LUDO, State(((27, 63), (0, 57)), 0), "2", "move 27 by 2")
    assert state.horses == ((29, 63), (0, 57))


def test_all_horses_at_the_centre_win():
    assert LUDO.turn(ludo((5, 62), (0, 0), "6", "finish")) == tw.CHANCE
    state = ludo((62, 63), (0, 0), "6", "finish")
    assert (LUDO.turn(state), LUDO.result(state).winners) == (tw.OVER, (0,))


@pytest.mark.parametrize(("players", "seat", "start"), [(2, 1, 29), (3, 1, 15), (4, 3, 43)])
def test_starts_are_14_apart_and_two_players_sit_opposite(players, seat, start):
    horses = [(start - 1,), *[(1 if other == seat else 0,) for other in range(1, players)]]
    game = tw.game("ludo", players=players, horses=1)
    assert after(game, State(tuple(horses), 0), "1", f"move {start - 1} by 1").horses[seat] == (0,)


def test_options():
    assert tw.game("ludo", players=1, horses=4).start().horses == ((0, 0, 0, 0),)
    lap = ["6", "enter", *(s for n in (1, 7, 13) for s in ("6", f"move {n} by 6")), "5"]
    climb = ["move 19 by 5", "1", "climb 1", "2", "climb 2", "6", "finish"]
    assert played("ludo", *lap, *climb, players=1, horses=1, ring=24).result.winners == (0,)
    for wrong, words in (({"horses": 5}, "1 to 4"), ({"ring": 50}, "24 to 56, in steps of 8")):
        with pytest.raises(tw.TabletopError, match=words):
            tw.game("ludo", **wrong)


@pytest.mark.parametrize(
    ("mine", "throw", "moves"),
    [
        ((5, 20), "2 3", [f"move {at} by {n}" for at in (5, 20) for n in (2, 3, 5)]),
        ((0, 5), "2 3", ["move 5 by 5"]),  # one horse must take the sum
        ((0, 5), "2 4", ["move 5 by 6"]),  # a sum of 6 opens no stable
        ((0, 5), "2 6", ["enter", "move 5 by 2", "move 5 by 8"]),
        ((0, 0), "2 6", ["enter"]),
        ((57, 63), "2 3", ["climb 2"]),
        ((5, 58), "1 2", ["move 5 by 3"]),  # nor does a sum climb
        ((53, 63), "2 4", ["move 53 by 2", "move 53 by 4"]),  # the sum would end where it began
        ((0, 1), "3 6", ["move 1 by 3", "move 1 by 9"]),  # the 3 clears the start for the 6
    ],
)
def test_express_uses_both_dice_if_it_can(mine, throw, moves):
    assert legal(EXPRESS, express(mine, (0, 0), throw)) == sorted(moves)


def test_express_gives_the_other_die_to_another_horse():
    assert legal(EXPRESS, express((5, 20), (0, 0), "2 3", "move 5 by 2")) == ["move 20 by 3"]
    assert express((0, 0), (0, 0), "2 6", "enter") == State(((0, 1), (0, 0)), 0)
    assert express((57, 63), (0, 0), "2 3", "climb 2") == State(((58, 63), (0, 0)), 1)
    with pytest.raises(tw.TabletopError, match="different horse"):
        express((5, 20), (0, 0), "2 3", "move 5 by 2", "move 7 by 3")


def test_express_throws_again_whichever_die_is_used_last():
    assert express((5, 20), (0, 0), "2 6", "move 5 by 6", "move 20 by 2").seat == 0
    assert express((5, 20), (0, 0), "2 5", "move 5 by 5", "move 20 by 2").seat == 1


@pytest.mark.parametrize(
    ("mine", "theirs", "mine_after", "theirs_after"),
    [
        ((10, 12), (0, 0), (12, 15), (0, 0)),  # a friend is not pushed
        ((10, 63), (0, 13), (15, 63), (0, 10)),
        ((10, 63), (13, 15), (15, 63), (0, 10)),  # one passed and one hit
        ((10, 63), (9, 12), (15, 63), (8, 9)),  # its square is taken
        ((10, 63), (11, 14), (15, 63), (8, 11)),  # the rearmost makes room for the next
        ((27, 63), (0, 31), (32, 63), (0, 29)),  # no farther than its start
        ((27, 63), (29, 31), (32, 63), (29, 31)),  # nowhere to go
        ((53, 63), (0, 55), (54, 63), (0, 52)),  # passed before a bounce
        ((53, 63), (0, 56), (54, 63), (0, 56)),  # reached, but not passed
        ((55, 63), (0, 53), (52, 63), (0, 53)),  # passed only going back
    ],
)
def test_express_pushes_passed_opponents(mine, theirs, mine_after, theirs_after):
    state = express(mine, theirs, "1 4", f"move {mine[0]} by 5")
    assert state.horses == (mine_after, facing(*theirs_after))


def test_express_push_is_an_option():
    game = tw.game("ludo_express", players=2, push=5)
    assert ludo((10, 63), (0, 13), "1 4", "move 10 by 5", game=game).horses[1] == facing(0, 8)


def test_express_double_six_may_send_a_horse_on_the_ring_to_its_stable():
    state = after(EXPRESS, State(((0, 0), (14, 57)), 0), "6 6")
    assert legal(EXPRESS, state) == ["send 2 14", "spare"]
    assert after(EXPRESS, state, "send 2 14", "enter") == State(((0, 1), (0, 57)), 0)
    assert after(EXPRESS, state, "spare", "enter").horses == ((0, 1), (14, 57))
    assert legal(EXPRESS, express((0, 0), (0, 0), "6 6")) == ["enter"]


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.integers(2, 4), st.sampled_from(["ludo", "ludo_express"]))
def test_no_horse_is_lost_and_no_two_stand_on_one_spot(seed, players, id):
    game = tw.game(id, players=players, horses=3, ring=32)
    for _, state in zip(range(600), random_states(game, seed)):
        assert [len(team) for team in state.horses] == [3] * players
        spots = [
            Cross(game.steps).place(arm, square)
            for arm, team in zip(game.arms, state.horses)
            for square in team
            if 0 < square < game.centre
        ]
        assert len(set(spots)) == len(spots)


def test_the_table_marks_the_end_of_a_bounce_and_walks_there():
    steps = ["6", "enter", "6", "move 1 by 6", "6", "enter"]
    match = played("ludo", *steps, "2", "move 1 by 2", "5", players=1)
    offers = {offer["keys"]: offer["move"] for offer in scene_of(match, 0).offers}
    assert offers["end6",] == offers["horse0.3",] == "move 3 by 5"
    match.play("move 3 by 5")
    (horse,) = (item for item in scene_of(match, 0).items if item["key"] == "horse0.6")
    assert [horse["origin"], *horse["via"]] == [Cross(6).place(0, n) for n in (3, 4, 5, 6, 7)]


@pytest.mark.parametrize("id", ["ludo", "ludo_express"])
def test_sensible_beats_random(id):
    wins = wins_against_random(tw.game(id, players=2, horses=3, ring=24), rollout_policy, 60)
    assert wins >= 40


TO_THE_END = """
import random
match, rng = table.match, random.Random(1)
while not match.result:
    match.play(rng.choice(match.moves()))
for _ in range(2):
    match.undo()
"""


@pytest.mark.parametrize("id", ["ludo", "ludo_express"])
def test_plays_by_clicks(lab, id):
    """Clicks play the opening and the winning throw, and code the long middle."""
    player = lab.play(id, ["Ann", "Bo"], seed=3, ring=24)
    for _ in range(30):
        player.act()
    assert any(step.startswith("move") for step in player.wait().steps)
    lab.python(TO_THE_END)
    player.root.and_(
        lab.page.locator(f"[data-revision='{lab.python('', 'table.revision')}']")
    ).wait_for()
    player.to_the_end()
    assert player.steps[-1] == "finish"


@pytest.mark.parametrize("game", [LUDO, EXPRESS])
def test_buttons_tell_moves_apart_with_no_number_of_a_square(game):
    match, rng = tw.Match(game, seed=1), random.Random(1)
    while not match.result:
        offers = {(o["move"], o["label"]) for o in scene_of(match, match.actor).offers}
        assert len(dict(offers)) == len({label for _, label in offers})
        assert not any(re.search(r"square \d", label) for _, label in offers)
        match.play(rng.choice(match.moves()))
