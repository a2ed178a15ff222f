import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.games.strategy.draughts.strategy import evaluate, rollout_policy
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import played, random_states

RING = "W:W37:B31,21,22,32"  # a man can go round these four, either way
FORK = "W:WK47:B14,19,29,31,42"  # two ways to 36, spelled as in the PDN 3.0 standard


def position(fen, *moves, **options):
    return played("draughts", *moves, fen=fen, **options)


def fen_now(match):
    return match.game.fen_of(match.state)


def paths(game, state, depth):
    moves = game.moves(state)
    if depth == 1:
        return len(moves)
    return sum(paths(game, game.apply(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("fen", "counts"),
    [
        ("", [9, 81, 658, 4265, 27117, 167140]),  # published
        # These two were counted by py-draughts.
        ("B:W6,9,10,11,20-23,30,K31,33,37,41-44,46:BK17,K24", [14, 55, 1168, 5432]),
        ("W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26", [6, 12, 30, 73, 215]),
    ],
)
def test_move_paths_of_international_draughts(fen, counts):
    game = tw.game("draughts", longest_capture=True, fen=fen)
    assert [paths(game, game.start(), n + 1) for n in range(len(counts))] == counts


@pytest.mark.slow
def test_move_paths_at_depth_seven():
    game = tw.game("draughts", longest_capture=True)
    assert paths(game, game.start(), 7) == 1049442


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("W:W28:B1", "28-22 28-23"),
        ("B:W50:B28", "28-32 28-33"),
        ("W:W28,50:B23,33", "28x19 28x39"),  # compulsory, and backward too
        ("W:W28:B23,19", "28-22"),
        ("W:W28:B23,14", "28x10"),  # it must go on
        ("W:WK46,23:B1", "23-18 23-19 46-28 46-32 46-37 46-41"),
        ("W:WK46:B23", "46x10 46x14 46x19 46x5"),
        ("W:WK46:B28,23", "46-32 46-37 46-41"),  # not two at a jump
        ("W:WK46:B28,13", "46x2 46x8"),  # it must land on 19
        ("W:WK28:B23,37", "28x10 28x14 28x19 28x41 28x46 28x5"),  # a victim blocks the way back
        (RING, "37x37"),
        (FORK, "47x38x20x9x36 47x38x24x13x36"),
    ],
)
def test_legal_moves(fen, moves):
    assert sorted(position(fen).moves()) == moves.split()


def test_the_longest_capture_is_a_house_rule():
    fen = "W:W28,50:B23,14,K44"
    assert sorted(position(fen).moves()) == ["28x10", "50x39"]
    assert position(fen, longest_capture=True).moves() == ["28x10"]


def test_a_man_is_crowned_only_where_it_stops():
    assert fen_now(position("W:W7:B45", "7-1")) == "B:WK1:B45"
    assert fen_now(position("B:W7:B45", "45-50")) == "W:W7:BK50"
    assert fen_now(position("W:W11:B7,8,45", "11x13")) == "B:W13:B45"


def test_a_captured_king_leaves_no_crown_behind():
    assert fen_now(position("W:W28,29:BK23,1", "28x19", "1-6", "29-23")) == "B:W19,23:B6"


def test_whoever_cannot_move_loses():
    assert position("W:W28:B23", "28x19").result.winners == (0,)
    assert position("W:W36:B31,27").result.winners == (1,)


def test_25_moves_each_by_kings_alone_draw():
    shuffle = ["50-45", "5-10", "45-50", "10-5"] * 13
    match = position("W:WK50:BK5", *shuffle[:49])
    assert match.result is None
    match.play(shuffle[49])
    assert match.result == tw.Result()


def test_a_mans_move_or_a_capture_starts_the_count_again():
    assert position("W:WK50:BK5,6", "50-45", "5-10", draw_after=1).result == tw.Result()
    assert position("W:WK50:BK5,6", "50-45", "6-11", "45-50", draw_after=1).result is None
    assert position("W:WK50,K46:BK5", "46-41", "5x46", "50-45", draw_after=1).result is None


def test_a_blocking_move_wins_even_as_the_draw_falls_due():
    match = position("B:W10,14,K1:BK5", draw_after=1)
    assert match.game.result(match.state._replace(quiet=2)).winners == (0,)


def test_rows():
    assert played("draughts", rows=2).state == position("W:W41-50:B1-10").state
    assert played("draughts").state == position("W:W31-50:B1-20").state
    with pytest.raises(tw.TabletopError, match="only one"):
        tw.game("draughts", rows=2, fen=RING)


@pytest.mark.parametrize(
    "text", ["28x10", "28x19x10", " 28 X 19 × 10 ", "28:10", "28-10", "28 19 10"]
)
def test_a_capture_is_read_in_any_usual_form(text):
    assert position("W:W28:B23,14", text).steps == ["28x10"]


def test_routes_with_the_same_victims_are_one_move():
    for text in ("37x26x17x28x37", "37x28x17x26x37", "37x17x37"):
        assert fen_now(position(RING, text)) == "B:W37:B"
    assert len(scene_of(position(RING), 0).offers) == 2


def test_a_short_capture_keeps_its_text_beside_a_long_one():
    fen = "W:WK21:B9,17,28,43"
    assert position(fen, "21x49").state.blue.bit_count() == 3
    assert position(fen, "21x3x14x32x49").state.blue.bit_count() == 0


@pytest.mark.parametrize(
    ("fen", "text", "error", "words"),
    [
        (FORK, "47x36", tw.AmbiguousMove, "47x38x24x13x36"),
        *(
            ("", t, tw.MalformedMove, "1 to 50")
            for t in ("", "32", "e2-e4", "32-51", "0-5", "٣٢-28")
        ),
        ("", "19-23", tw.IllegalMove, "no piece on 19"),
        ("", "37-32", tw.IllegalMove, "not empty"),
        ("", "32-23", tw.IllegalMove, "one square"),
        ("", "32x28", tw.IllegalMove, "nothing to capture"),
        ("W:WK46:B1", "46-47", tw.IllegalMove, "diagonal"),
        ("W:W28:B23,14", "28-22", tw.IllegalMove, "must capture"),
        ("W:W28:B23,14", "28x19", tw.IllegalMove, "go on"),
        ("W:WK46:B28,13", "46x14", tw.IllegalMove, "land where"),
        ("W:W28,50:B23,14,44", "50x39", tw.IllegalMove, "as many"),
    ],
)
def test_refusals(fen, text, error, words):
    with pytest.raises(error, match=words):
        position(fen, text, longest_capture=True)


@pytest.mark.parametrize(
    "fen",
    [
        "B:W31-33,K46:BK1-2,9",
        "B:BK1,K2,09:WK46,33,32,31.",
        "b: w31-33, k46 : bk1-k2, 9,",
        '[FEN "B:W31,32,33,K46:BK1,K2,9:H0:F1"]',
    ],
)
def test_fen_as_others_write_it(fen):
    assert tw.game("draughts", fen=fen).fen == "B:W31,32,33,K46:BK1,K2,9"


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("W31:B1", "start with W or B"),
        ("W:W31", "one for B"),
        ("W:W31:W32:B1", "one for B"),
        ("W:W51:B1", "1 to 50"),
        ("W:W35-31:B1", "rising"),
        ("W:W31:B31", "twice"),
        ("W:W3:B1", "K3"),
        ("W:W31:B48", "K48"),
        ("W:Wa1:B1", "not a square"),
        (7, "side to move"),
    ],
)
def test_bad_fen(fen, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.game("draughts", fen=fen)


@given(st.text("WBK0123456789,:-. ", max_size=12), st.text("K012345,-é²", max_size=6))
def test_any_fen_is_read_or_refused(first, second):
    try:
        game = tw.game("draughts", fen=f"W:W{first}:B{second}")
    except tw.TabletopError:
        return
    assert game.fen_of(game.start()) == game.fen


@given(st.integers(0, 10**6))
def test_pieces_are_never_made_and_the_game_ends_just_when_it_should(seed):
    game, count = tw.game("draughts"), 40
    for state in random_states(game, seed):
        pieces = state.pink | state.blue
        assert not state.pink & state.blue
        assert not state.kings & ~pieces
        assert pieces.bit_count() <= count
        assert (game.turn(state) == tw.OVER) == (not game.moves(state) or state.quiet == 50)
        count = pieces.bit_count()


def test_the_log_tells_the_story():
    assert position("W:W13:B8", "13x2").log() == [
        "Player 1 plays 13x2, and takes 1 piece.",
        "The man on 2 becomes a king.",
        "Player 2 has no piece left.",
    ]


def test_evaluate_counts_for_pink():
    values = [evaluate(m.game, m.state) for m in map(position, ["W:W31:B1-3", "", "W:WK31:B1"])]
    assert -100 < values[0] < values[1] == 0 < values[2] < 100


@pytest.mark.parametrize("seat", [0, 1])
def test_sensible_beats_random(seat):
    players = [rollout_policy, tw.bot("random")][:: 1 - 2 * seat]
    results = [tw.Match("draughts", seed, players=players).result for seed in range(8)]
    assert sum(result.winners == (seat,) for result in results) >= 7


def test_plays_by_clicks(lab):
    table = lab.play("draughts", ["Ann", "Bo"], fen="W:W37,50:B31,21,22,32,5")
    table.click("piece 50")
    assert "must" in table.text("notice")
    table.click("piece 37", "28", "17", "26")
    assert table.steps == []
    table.click("piece 37").drag("piece 5", "10")
    assert table.steps == ["37x37", "5-10"]
    table = lab.run(
        'table = tw.play("draughts", ["Ann", tw.bot("random")], seed=1, speed="instant", rows=1,'
        " draw_after=3)\ntable"
    )
    table.to_the_end()
