from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.engine.errors import reason
from tabletop_widgets.games.strategy.draughts import pdn
from tabletop_widgets.i18n import PSEUDO, translated
from tests.helpers import played, random_match
from tests.i18n.pseudo import plain_english
from tests.widgets.page import Page

SAMPLES = Path(__file__).parents[2] / "fixtures" / "pdn"

ANNOTATED = """% A line that a program left
[Event "Club night (round 2)"]
[White "René \\"Roc\\" O’Neil"]
[Black "Zoë "Z" Smit"]
[GameType "20,W,10,10,N2,0"]
[Result "0-2"]

{Before the game: 1. 31-27 (not played)} 1.32-28 19-23!? $1 2. 28x19 14x23(!)
(2... 13x24 {or} (2... 14x23 1-0) 3. 37-32 *) 3. 37-32* {[%clk 0:10:00]} 3... 10-14
4. 41 - 37 ; the rest of the line
4. ... 05-10 0-2
"""
MOVES = ["32-28", "19-23", "28x19", "14x23", "37-32", "10-14", "41-37", "5-10"]


def read(text):
    return pdn.loads(text.encode())


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_an_annotated_game(encoding, line_end, tmp_path):
    (path := tmp_path / "GAME.PDN").write_bytes(ANNOTATED.replace("\n", line_end).encode(encoding))
    match = tw.Match.load(path)
    assert match.steps == MOVES
    assert [player.name for player in match.players] == ['René "Roc" O’Neil', 'Zoë "Z" Smit']
    assert match.result == tw.Result((1,), ending="resigned")
    assert match.game.longest_capture


def test_several_games_with_or_without_results_between_them(tmp_path):
    text = '[Event "a"]\n[Event "b"]\n1. 32-28\n[Event "c"] 1. 33-29 * 1. 31-27 1-1 {The end}\x1a'
    (path := tmp_path / "club.pdn").write_text(text)
    assert [match.steps for match in tw.read_pdn(path)] == [[], ["32-28"], ["33-29"], ["31-27"]]
    with pytest.raises(tw.TabletopError, match="4 games"):
        tw.Match.load(path)


def test_games_that_are_only_tags_stay_apart():
    matches = read('[FEN "W:W31:B1"]\n\n[FEN "W:W42:B1"]\n')
    assert [match.game.fen for match in matches] == ["W:W31:B1", "W:W42:B1"]


@pytest.mark.parametrize(
    ("result", "winners"),
    [("2-0", (0,)), ("1-0", (0,)), ("0-2", (1,)), ("0-1", (1,)), ("1-1", ()), ("1/2-1/2", ())],
)
def test_results(result, winners):
    for text in (f"1. 32-28 {result}", f'[Result "{result}"] 1. 32-28 *'):
        assert read(text)[0].result.winners == winners


def test_an_open_game_can_be_played_on():
    (match,) = read("1. 32-28 *")
    match.play("19-23")
    assert match.result is None


def test_a_move_that_starts_like_a_result():
    assert read('[FEN "W:WK1:BK5"] 1. 1-12 *')[0].steps == ["1-12"]


@pytest.mark.parametrize(
    "setup", ['[FEN "B:W23,32:B19."]', '[FEN "?:W23,32:B19"]', '/FEN "B:W23,32:B19"/']
)
@pytest.mark.parametrize("capture", ["19x37", "19x28x37"])
def test_a_set_position(setup, capture):
    (match,) = read(f"{setup} 1... {capture} 0-2")
    assert (match.steps, match.result) == (["19x37"], tw.Result((1,)))


def test_the_moves_can_show_other_rules():
    assert not read('[FEN "W:W28,50:B23,14,44"] 1. 50x39')[0].game.longest_capture
    (match,) = read('[FEN "W:WK50:BK5"]' + " 50-45 5-10 45-50 10-5" * 15)
    assert (len(match.steps), match.game.longest_capture) == (60, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no game"),
        (
            "1. 32-28 *\n1. 32-28 19-23 2. 33-29",
            "Game 2, from line 2: move 2 of White.*must capture",
        ),
        ('[FEN "W:WK47:B14,19,29,31,42"] 1. 47x36', "move 1 of White.*several captures"),
        ('[FEN "B:W23:B19"] 1... 19x28 2. 32-28', "move 2 of White.*over"),
        ("1. 32-28 19-77", "move 1 of Black.*1 to 50"),
        ('[FEN "W:W99:B1"] *', "Game 1.*99"),
        ('[GameType "21"] 1. 11-15', "another kind"),
        ('[GameType "20,W,8,8,N2,0"] *', "another kind"),
        ('[Variant "Antidraughts"] *', "another kind"),
        ('[TabletopRules "players=3"] *', "unknown setting"),
        ('[TabletopRules "rows=9"] *', "1 to 4"),
        ("1. c3-d4", "64 squares"),
        ("1. 32-28\nhello", "Game 1, line 2: 'hello'"),
        ("1. 32-28 19-", "not a move"),
        ('[White "An', "not a tag"),
        ("1. 32-28 {oops", "no '}'"),
        ('1. 32-28 (1. 33-29\n[Event "b"]', "opens on line 1"),
        ("1. 32-28 )", "closes no"),
        ('1. 32-28 /FEN "W:W31:B1"/', "middle of a game"),
        pytest.param("(" * 101, "100 deep", id="deep"),
        pytest.param("32-28 * " * 10_001, "10,000 games", id="many"),
        pytest.param(" " * 8_000_001, "too large", id="large"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(tw.TabletopError, match=words):
        read(text)


def test_what_is_written():
    match = played("draughts", "19-24", "32-28", fen="B:W32:B19")
    match.resign(1)
    assert pdn.dumps(match).splitlines()[4:] == [
        '[White "Player 1"]',
        '[Black "Player 2"]',
        '[Result "2-0"]',
        '[GameType "20"]',
        '[FEN "B:W32:B19"]',
        '[TabletopRules "longest_capture=false rows=4 draw_after=25"]',
        "",
        "1... 19-24 2. 32-28 2-0",
    ]


@given(
    st.integers(0, 10**6),
    st.sampled_from([{}, {"rows": 2, "draw_after": 3}, {"fen": "B:WK46,28:BK5,9"}]),
    st.booleans(),
    st.sampled_from([0, 9, 1000]),
    st.sampled_from([None, 0, 1, "draw"]),
)
def test_our_own_files_come_back_whole(seed, options, longest, length, ending):
    *_, match = random_match(tw.game("draughts", longest_capture=longest, **options), seed, length)
    match.players = tw.Match("draughts", players=['Оля "]\\', "{Bo} 1-0_"]).players
    if not match.result and ending is not None:
        match.agree_draw() if ending == "draw" else match.resign(ending)
    (again,) = read(pdn.dumps(match))
    assert (again.steps, again.result, again.players) == (match.steps, match.result, match.players)
    assert again.game.options == match.game.options


@pytest.mark.parametrize("id", ["goose", "one_against_all"])
def test_other_games_are_refused(id, tmp_path):
    with pytest.raises(tw.TabletopError, match="only Draughts"):
        tw.Match(id).save(tmp_path / "game.pdn")
    assert not list(tmp_path.iterdir())


@given(st.integers(0, len(ANNOTATED)), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(at, cut, noise):
    raw = ANNOTATED.encode()
    try:
        assert pdn.loads(raw[:at] + noise + raw[at + cut :])
    except tw.TabletopError as error:
        assert "ame" in str(error) or "encoding" in str(error)


def sample(name, **more):
    return tw.read_pdn(SAMPLES / f"{name}.pdn", **more)


def test_a_later_move_settles_a_short_capture():
    (match,) = sample("short-ambiguous-capture")
    assert match.steps[0].count("x") > 1 and match.steps[1] == "28-32"


def test_what_other_programs_write():
    assert sample("x-for-a-step")[0].steps == ["32-28", "18-22", "37-32", "12-18"]
    (match,) = sample("ten-point-result")
    assert (len(match.steps), match.result) == (4, tw.Result(ending="agreed"))
    assert [read(f"1. 32-28 {score}")[0].result.winners for score in ("10-0", "6-4")] == [(0,), ()]
    assert read('[FEN "B:W45:B3"] 1... 3-8 2. 45-40 8-12')[0].steps[0] == "3-8"
    assert read('[FEN "B:W45:B2"] 1... 2-8')[0].steps == ["2-8"]
    assert [m.players[0].name for m in sample("no-moves-then-a-game")] == ["Ilse", "Tavi"]


def test_a_guessed_code_page_is_named_and_can_be_overridden():
    name = (SAMPLES / "cyrillic-cp1251.pdn").read_text("cp1251").split('"')[1]
    with pytest.warns(UserWarning, match="cp1251"):
        assert sample("cyrillic-cp1251")[0].players[0].name == name
    assert sample("cyrillic-cp1251", encoding="cp1252")[0].players[0].name != name


def test_english_checkers_is_told_that_it_is_another_board():
    with pytest.raises(tw.TabletopError, match="64 squares"):
        sample("english-checkers-no-gametype")


@pytest.mark.parametrize(
    "text",
    [
        '[FEN "W:W27,K19,32:B12,K28"]\n\n[FEN "B:W18,24,27:B12,16,20,K22"]',
        '[FEN "B:W21-32:B1-12:H0:F40"] *',
        '[FEN "W:W5,18:B9"] *',  # on our board, that man would be a king
        '[FEN "W:W27,32:B12"] 1. 27-23 *',  # a move that our board does not allow
        '[FEN "B:W30:B1"] 1... 1-6 *',  # a move that both boards allow
        '[FEN "W:W22:B18,10"] 1. 22x6 *',
        '[FEN "W:W27:B12"] *\n\n[GameType "21"] 1. 11-15 *\n\n[Event "A game"] 1. 11-15 23-19 *',
    ],
)
def test_problems_of_checkers_are_not_read_as_ours(text):
    for skips in False, True:
        with pytest.raises(tw.TabletopError, match="64 squares"):
            pdn.loads(text.encode(), skips=skips)


@pytest.mark.parametrize(
    "text",
    [
        '[GameType "20"] [FEN "W:W27:B12"] *',
        '[FEN "W:W27:B12"] *\n\n[FEN "W:W33:B12"] *',
        '[FEN "W:W27:B12"] 1. 27-21 *',  # a move that checkers does not allow
    ],
)
def test_a_position_on_the_first_32_squares_is_ours_if_its_file_shows_it(text):
    assert read(text)[0].game.fen == "W:W27:B12"


def test_one_bad_game_does_not_cost_the_rest():
    with pytest.raises(tw.TabletopError, match='Game 2.*errors="skip"'):
        sample("one-bad-game")
    with pytest.warns(UserWarning, match="Game 2.*39-30"):
        assert [len(match.steps) for match in sample("one-bad-game", errors="skip")] == [4, 2]
    raw = (SAMPLES / "one-bad-game.pdn").read_bytes()
    notice = Page(tw.play("goose")).send("load", [raw], name="club.pdn")["notice"]
    assert "People play both sides. It holds 2 games" in notice and "Game 2" in notice


@pytest.mark.parametrize(
    "bad",
    [
        "1. 32-28 hello 19-23 *",
        "1. 32-28 {oops",
        "1. 32-28 (",
        "1. 32-28 )",
        '[Site "x\n[Round "1"] *',
    ],
)
def test_nor_does_one_that_cannot_be_parsed(bad):
    games = [
        f'[White "{name}"]\n{moves}\n\n'
        for name, moves in zip("ABC", ("*", bad, "1. 33-29 {ok} *"))
    ]
    matches = pdn.loads("".join(games).encode(), (notes := []).append, skips=True)
    assert ([match.players[0].name for match in matches], len(notes)) == (["A", "C"], 1)


def test_a_bot_comes_back_as_a_bot():
    match = tw.Match("draughts", players=["Ann", tw.bot("strong")])
    assert read(pdn.dumps(match))[0].players == match.players


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1. 32-28 {",
        "1. 32-28 (19-23",
        "1. c3-d4",
        "1. 32-28 19-23 2. 31-27",
        "1. 11-15 23-19",
        '[FEN "W:W1:B2"] *',
        '[FEN "W:W31"] *',
        '[GameType "21"] *',
    ],
)
def test_a_refusal_is_a_message_throughout(text):
    with pytest.raises(tw.TabletopError) as refusal:
        pdn.loads(text.encode())
    assert not plain_english(translated(reason(refusal.value), PSEUDO).replace("fen=", ""))
