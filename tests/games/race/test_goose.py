import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.race.goose.rules import STUCK, State
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import after, played, random_states


def thrown(squares, *throws, delays=(0, 0), **options):
    return after(tw.game("goose", **options), State(squares, delays, 0), *throws)


@pytest.mark.parametrize(
    ("start", "throw", "end"),
    [
        (0, "3 4", 7),
        (0, "6 3", 26),
        (0, "4 5", 53),
        (1, "4 5", 10),  # the flights are only from the start
        (0, "2 4", 12),  # bridge
        (40, "1 1", 30),  # maze
        (55, "1 2", 0),  # skull
        (60, "3 4", 7),  # past 63
        (60, "2 4", 12),  # past 63, and on over the bridge
        (60, "4 5", 53),  # past 63, and the flight from the start
        *((goose - 4, "1 3", goose - 4) for goose in (9, 18, 27, 37, 45, 54)),
        (32, "1 3", 36),
    ],
)
def test_where_a_throw_ends(start, throw, end):
    assert thrown((start, 2), throw).squares == (end, 2)


def test_exactly_63_wins():
    assert tw.game("goose").result(thrown((60, 2), "1 2")).winners == (0,)
    assert tw.game("goose").turn(thrown((60, 2), "1 2")) == tw.OVER


def test_bounce_counts_back_from_63():
    assert thrown((60, 2), "3 4", overshoot="bounce").squares[0] == 59
    assert thrown((60, 2), "4 4", overshoot="bounce").squares[0] == 0  # onto the skull


def test_forward_geese_repeat_the_throw():
    assert thrown((5, 2), "1 3", goose_moves="forward").squares[0] == 13
    assert thrown((1, 2), "4 4", goose_moves="forward", geese=[9, 17]).squares[0] == 25


def test_a_forward_goose_that_would_loop_sends_the_goose_back():
    rules = {"goose_moves": "forward", "overshoot": "bounce", "geese": [60]}
    assert thrown((54, 2), "3 3", **rules).squares[0] == 54


def test_the_geese_can_be_moved_but_not_onto_another_special_square():
    assert thrown((5, 2), "1 3", geese=[10]).squares[0] == 9
    for geese in ([19], [[9]]):
        with pytest.raises(tw.TabletopError, match="other than 6, 19"):
            tw.game("goose", geese=geese)


@pytest.mark.parametrize(("square", "missed"), [(19, 2), (52, 3)])
def test_hotel_and_prison_cost_turns(square, missed):
    state = thrown((square - 3, 20), "1 2")
    for _ in range(missed + 1):
        assert state.seat == 1
        state = after(tw.game("goose"), state, "1 1")
    assert state.seat == 0


def test_a_goose_that_is_chased_back_to_the_hotel_does_not_stay_again():
    assert thrown((19, 2), "4 4") == State((19, 2), (0, 0), 1)


def test_a_lone_goose_just_waits_out_the_hotel():
    assert thrown((16,), "1 2", "1 1", delays=(0,), players=1).squares == (21,)


def test_the_well_holds_until_a_six():
    assert thrown((28, 1), "1 2").delays[0] == STUCK
    assert thrown((28, 1), "1 2", "1 1", "5 5").squares[0] == 31
    assert thrown((28, 1), "1 2", "1 1", "2 6") == State((39, 3), (0, 0), 1)


def test_a_goose_that_is_landed_on_swaps_and_is_freed():
    assert thrown((49, 52), "1 2", delays=(0, 3)) == State((52, 49), (3, 0), 1)
    assert thrown((3, 12), "1 2").squares == (12, 3)  # after the bridge
    assert thrown((60, 7), "3 4").squares == (7, 60)  # after an overshoot


def test_its_new_square_has_no_effect():
    assert thrown((19, 22), "1 2") == State((22, 19), (0, 0), 1)


def test_the_start_holds_any_number():
    assert thrown((55, 0), "1 2").squares == (0, 0)


def test_the_log_tells_the_story():
    assert played("goose", "2 4").log() == [
        "Player 1 throws 2 and 4.",
        "Player 1 walks to 6.",
        "Player 1 crosses the bridge to 12.",
    ]


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_geese_share_only_the_start(seed, players):
    for state in random_states(tw.game("goose", players=players), seed):
        out = [square for square in state.squares if square]
        assert len(set(out)) == len(out)
        assert not {6, 9, 18, 27, 37, 42, 45, 54, 58} & set(out)


def test_plays_by_clicks(lab):
    lab.play("goose", squares=40).to_the_end()


@pytest.mark.parametrize(("throw", "met"), [("2 4", ["met6"]), ("1 2", []), ("3 5", ["met-1"])])
def test_the_key_frames_what_a_goose_met(throw, met):
    scene = scene_of(played("goose", throw, geese=[8]), 0)
    assert [item["key"] for item in scene.items if item["key"].startswith("met")] == met


@pytest.mark.parametrize(("dice", "throw", "end"), [(1, "4", 4), (3, "1 4 5", 10)])
def test_a_goose_walks_the_sum_of_any_number_of_dice(dice, throw, end):
    class Own(tw.GAMES["goose"]):
        def chance(self, state):
            return tw.Dice(dice)

    for game in Own(), tw.game("goose", dice=dice):
        assert played(game, throw).state.squares == (end, 0)
        labels = [item.get("label", "") for item in scene_of(played(game), 0).items]
        assert sum("die" in label for label in labels) == dice
        assert tw.check(game, games=1).steps


@pytest.mark.parametrize(
    "rules",
    [
        {"dice": 1, "geese": range(20, 26)},
        {"geese": [51, 53, 54, 55, 56, 57, 59, 60, 61, 62, *range(43, 51), 40, 41]},
    ],
)
def test_geese_that_bar_the_way_to_63_are_refused(rules):
    with pytest.raises(tw.TabletopError, match="No goose can reach 63"):
        tw.game("goose", **rules)
    assert tw.game("goose", **rules, goose_moves="forward")


@pytest.mark.parametrize(
    ("squares", "start", "throw", "end"),
    [
        (40, 35, "2 3", 40),
        (40, 38, "2 3", 5),
        (40, 0, "4 5", 0),
        (31, 28, "1 2", 31),
        (37, 34, "1 2", 37),
        (80, 60, "2 3", 65),
    ],
)
def test_the_finish_is_a_house_rule(squares, start, throw, end):
    """A short board has no flight to 53, and its finish is neither a well nor a red goose."""
    game = tw.game("goose", 1, squares=squares)
    after = game.resolve(game.start()._replace(squares=(start,)), tuple(map(int, throw.split())))
    assert (after.squares, after.delays) == ((end,), (0,))
    assert (game.turn(after) == tw.OVER) == (end == squares)
    assert (
        f">{squares}<" in tw.Match(game).picture()
        and f">{squares + 1}<" not in tw.Match(game).picture()
    )


def test_the_key_has_only_the_pictures_that_are_on_the_board():
    key = scene_of(tw.Match(tw.game("goose", squares=31, geese=())), 0).backdrop
    words = "to 12", "miss 2", "need a 6", "to 30", "miss 3", "to start", "go back"
    assert [each for each in words if f">{each}<" in key] == ["to 12", "miss 2"]
