import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tests.own_games import Duel, Nim, Pig

ALL_GAMES = """
import hashlib, tabletop_widgets as tw
for id in tw.GAMES:
    bots = [tw.bot("random")] * tw.GAMES[id].players
    match = tw.Match(id, seed=5, players=bots, step_limit=300)
    print(id, hashlib.md5(repr((match.steps, match.log())).encode()).hexdigest())
"""


def python(code, **environment):
    run = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_one_seed_gives_one_game_in_any_process():
    assert python(ALL_GAMES, PYTHONHASHSEED="1") == python(ALL_GAMES, PYTHONHASHSEED="2") != ""
    assert tw.Match("goose", seed=1).steps != tw.Match("goose", seed=2).steps


def test_a_match_loads_neither_jupyter_nor_numpy_nor_other_games():
    code = "import sys, tabletop_widgets as tw; tw.Match('goose'); print(*sys.modules)"
    assert not {"numpy", "ipywidgets", "tabletop_widgets.games.dice.yams"} & set(
        python(code).split()
    )


def test_a_table_loads_no_numpy():
    code = "import sys, tabletop_widgets as tw; tw.play('yams'); tw.lobby(); print(*sys.modules)"
    assert not {"numpy", "scipy", "pandas", "matplotlib"} & set(python(code).split())


def test_it_resolves_chance_and_stops_at_each_decision():
    match = tw.Match(Pig(), seed=1)
    match.play("roll")
    assert (len(match.steps), match.moves(), match.result) == (2, ["roll", "hold"], None)
    assert tw.Match("goose", seed=1).result.ending == "played"


def test_a_move_or_its_text():
    match = tw.Match(Nim())
    match.play(3)
    match.play(" 2 ")
    assert match.state == (5, 0)


@pytest.mark.parametrize(
    "move",
    [4, "x", "", None, True, "9" * 5000, [1, 2], 10**5000, b"1"],
    ids=lambda move: type(move).__name__,
)
def test_a_bad_move_changes_nothing(move):
    match = tw.Match(Nim())
    with pytest.raises(tw.TabletopError):
        match.play(move)
    assert (match.state, match.steps) == ((10, 0), [])


def test_a_refusal_names_the_legal_moves():
    with pytest.raises(tw.IllegalMove, match="You can play '1', '2' or '3'"):
        tw.Match(Nim()).play("7")


def test_no_move_after_the_end():
    with pytest.raises(tw.IllegalMove, match="over"):
        tw.Match("goose").play("throw")


def test_undo_does_not_reroll_the_dice():
    match = tw.Match(Pig(target=100), seed=4)
    for _ in range(8):
        match.play("roll")
    steps = match.steps
    for _ in range(8):
        match.undo()
    assert match.steps == []
    for _ in range(8):
        match.play("roll")
    assert match.steps == steps


def test_undo_skips_the_bots_and_redo_restores_them():
    match = tw.Match(Nim(), players=["Ann", tw.bot("random")], seed=1)
    match.play(1)
    steps = match.steps
    match.undo()
    assert (len(steps), match.steps) == (2, [])
    with pytest.raises(tw.TabletopError, match="no move to undo"):
        match.undo()
    match.redo()
    assert match.steps == steps
    match.undo()
    match.play(2)
    with pytest.raises(tw.TabletopError, match="no move to redo"):
        match.redo()


def test_resigning_and_agreeing_a_draw():
    match = tw.Match(Nim())
    match.resign()
    assert (match.turn, match.result) == (tw.OVER, tw.Result((1,), None, "resigned"))
    match.undo()
    match.agree_draw()
    assert match.result == tw.Result((), None, "agreed")
    with pytest.raises(tw.TabletopError, match="no draws"):
        tw.Match(Pig()).agree_draw()


def test_play_that_stalls_is_unfinished():
    match = tw.Match(Pig(), players=[lambda seat: "hold"] * 2, step_limit=50)
    assert (len(match.steps), match.result) == (50, tw.Result(ending="unfinished"))


def test_a_bot_sees_only_its_own_seat():
    seats = []
    match = tw.Match(
        Duel(), players=["Ann", lambda seat: seats.append(seat) or seat.moves[0]], seed=1
    )
    hands = match.state.hands
    match.play(hands[0][0])
    (seat,) = seats
    assert seat.view.hands[1] == hands[1]
    assert repr((seat.view.hands[0], seat.view.stock)) == "((?,), (?, ?, ?, ?))"
    assert not any(hasattr(seat, name) for name in ("state", "match", "seed", "__dict__"))


@pytest.mark.parametrize(
    ("strategy", "words"),
    [(lambda seat: 1 / 0, "seat 1 raised ZeroDivisionError"), (lambda seat: 9, "seat 1 chose 9")],
)
def test_a_faulty_bot_is_reported_and_nothing_changes(strategy, words):
    match = tw.Match(Nim(), players=["Ann", strategy])
    with pytest.raises(tw.TabletopError, match=rf"{words}.*position was \(9, 1\)"):
        match.play(1)
    assert match.steps == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.game("yahtzee"), "Did you mean 'xi_yatzy' or 'yams'"),
        (lambda: tw.game("Tic Tac Toe"), "Did you mean 'five_in_a_row'"),
        (lambda: tw.game("chekers"), "Did you mean 'draughts'"),
        (lambda: tw.game("gose"), "Did you mean 'goose'"),
        (lambda: tw.game(3), "not a game"),
        (lambda: tw.game("goose", overshot="bounce"), "Did you mean 'overshoot'"),
        (lambda: tw.game("goose", overshoot="bounse"), "Did you mean 'bounce'"),
        (lambda: tw.game("goose", players=5), "from 1 to 4"),
        (lambda: tw.game("goose", players=True), "from 1 to 4"),
        (lambda: tw.game("goose", players="2"), "from 1 to 4"),
        (lambda: tw.game("yams", throws=0), "from 1 to 5"),
        (lambda: tw.game("crazy_eights", match_rank="no"), "False or True"),
        (lambda: Pig(target="high"), "like 20"),
        (lambda: tw.Match("goose", seed=1.5), "seed is a whole number"),
        (lambda: tw.Match("goose", players="Ann"), "list of names"),
        (lambda: tw.Match("goose", players=[]), "from 1 to 4"),
        (lambda: tw.Match("goose", players=["a" * 61]), "at most 60"),
        (lambda: tw.Match("goose", players=["a\0"]), "control character"),
        (lambda: tw.bot("stong"), "Did you mean 'strong'"),
    ],
)
def test_a_bad_set_up_is_refused_with_the_reason(call, words):
    with pytest.raises(tw.TabletopError, match=words):
        call()


@pytest.mark.parametrize("name", ["goose", "GOOSE", " Goose ", "Гусак", "гусак"])
def test_a_game_by_any_of_its_names(name):
    assert tw.game(name).id == "goose"


def test_a_game_may_have_a_constructor_of_its_own():
    class Sized(Nim):
        def __init__(self, size):
            self.sticks = size

    assert tw.Match(Sized(4)).state == (4, 0)
    with pytest.raises(tw.TabletopError, match="constructor of its own"):
        tw.game(Sized(4), sticks=6)


def test_such_a_constructors_settings_are_options_and_are_saved(tmp_path):
    class Rows(Nim):
        def __init__(self, rows=2):
            self.rows, self.first, self.players = rows, (3 * rows, 0), 3

        def start(self):
            return self.first

    assert tw.game(Rows, rows=5).start() == (15, 0)
    tw.Match(Rows(4), players=["a", "b", "c"]).save(tmp_path / "rows")
    assert tw.Match.load(tmp_path / "rows", game=Rows()).state == (12, 0)


def test_players_get_names_of_their_own():
    match = tw.Match("yams", players=["Ann", "Ann", "", tw.bot()])
    assert [p.name for p in match.players] == ["Ann", "Ann (2)", "Player 3", "Bot 4"]


@given(st.sampled_from(sorted(tw.GAMES)), st.booleans(), st.text(max_size=12))
def test_any_text_is_a_move_or_a_refusal(id, manual, text):
    match = tw.Match(id, seed=1, manual=manual, step_limit=40)
    steps = match.steps
    try:
        match.play(text)
    except tw.TabletopError:
        assert match.steps == steps
    else:
        assert len(match.steps) > len(steps)
