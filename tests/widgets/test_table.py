import json
import random
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.widgets.base import BURST, STATIC
from tests.own_games import Duel, Nim, Pig
from tests.widgets.page import Page


def test_a_number_of_players_is_you_and_bots():
    assert [p.is_bot for p in tw.play("goose", players=3).match.players] == [False, True, True]
    assert len(tw.play("crazy_eights").match.players) == 3


def test_it_waits_for_a_throw_and_the_browser_paces_the_bot():
    page = Page(tw.play("goose", seed=1))
    assert (page.table.match.steps, page.frame["automatic"]) == ([], False)
    page.send("step")
    assert page.table.match.steps == []
    page.send("move", move="throw")
    assert (len(page.table.match.steps), page.frame["automatic"]) == (1, True)
    assert page.send("move", move="throw")["notice"] == "It is not your turn."
    page.send("step")
    assert page.table.match.steps == tw.Match("goose", seed=1).steps[:2]


def test_a_person_cannot_choose_the_dice_unless_they_are_real():
    assert Page(tw.play("goose")).send("move", move="6 3")["failed"]
    page = Page(tw.play("goose", manual=True))
    page.send("move", move="6 3")
    assert page.table.match.state.squares == (26, 0)


def test_a_roll_in_ones_own_game_needs_one_press():
    page = Page(tw.play(Pig(), seed=1))
    page.send("move", move="roll")
    assert page.frame["automatic"]


def test_code_and_clicks_drive_one_game_and_observers_hear_both():
    page, heard = Page(tw.play(Nim(), ["Ann", "Bo"])), []
    page.table.observe(lambda change: heard.append(change.new), "state")
    page.table.match.play(1)
    assert page.frame["status"] == "Bo: your move."
    page.send("move", move="2")
    assert heard == [(9, 1), (7, 0)]


def test_a_stale_or_doubled_message_makes_no_move():
    page = Page(tw.play(Nim(), ["Ann", "Bo"]))
    message = {"type": "move", "move": "1", "revision": page.table.revision}
    page.raw(message)
    page.raw(message)
    assert page.table.match.steps == ["1"]


ANYTHING = st.none() | st.booleans() | st.floats() | st.text(max_size=3) | st.just([None])


@given(st.sampled_from(["move", "race", "load", "resume", "start", "_", ""]), ANYTHING, st.data())
def test_a_malformed_message_makes_no_move(kind, junk, data):
    page = Page(tw.play(Pig()))
    fields = dict.fromkeys(("move", "presses", "name", "id"), junk)
    good = {"type": "move", "move": "roll", "revision": page.table.revision}
    message = data.draw(
        st.sampled_from([junk, good | fields | {"type": kind}, good | {"revision": junk}])
    )
    assert page.raw(message)["failed"]
    assert page.table.match.steps == []


def test_a_game_that_raises_says_so_and_loses_nothing():
    class Broken(Nim):
        def apply(self, state, move):
            return super().apply(state, move // (3 - move))

    page = Page(tw.play(Broken()))
    assert "ZeroDivisionError" in page.send("move", move="3")["notice"]
    assert page.table.match.steps == []


def test_a_game_that_exits_says_so_too():
    class Leaving(Nim):
        def apply(self, state, move):
            return sys.exit("bye") if move == 3 else super().apply(state, move)

    page = Page(tw.play(Leaving()))
    assert page.send("move", move="3")["notice"] == "SystemExit: bye"
    with pytest.raises(tw.TabletopError, match="SystemExit"):
        tw.check(Leaving())


def test_a_move_into_a_position_that_cannot_be_shown_is_taken_back():
    class Broken(Nim):
        def moves(self, state):
            return [1, 2, 21 // (state[0] - 9)]

    page = Page(tw.play(Broken(), ["Ann", "Bo"]))
    assert "ZeroDivisionError" in page.send("move", move="1")["notice"]
    page.send("move", move="2")
    assert (page.table.match.steps, page.frame["step"]) == (["2"], 1)


def test_a_loop_in_a_cell_sends_few_frames_and_the_page_catches_up(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.widgets.base.monotonic", lambda: 0)
    page, frames = Page(tw.play(Nim(sticks=1000), ["Ann", "Bo"])), []
    page.table.observe(frames.append, "_frame")
    for _ in range(500):
        page.table.match.play(1)
    assert len(frames) <= BURST and page.frame["behind"]
    page.raw({"type": "sync", "revision": page.frame["revision"]})
    assert (page.frame["step"], page.frame["behind"]) == (500, False)


def shown(page, hand):
    return [
        card for card in hand if f'\\"{card}\\"' in page.received or card.spoken in page.received
    ]


def test_a_cover_comes_between_hidden_hands():
    page = Page(tw.play("crazy_eights", ["Ann", "Bo"], manual=True, cards=2))
    for step in "3h Ks | Qd 4h", "5h":
        page.table.match.play(step)
    ann, bo = page.table.match.state.hands
    assert (page.covered_for, shown(page, ann + bo)) == ("Ann", [])
    assert page.send("move", move="3h")["failed"]
    page.send("uncover")
    assert shown(page, ann + bo + page.table.match.state.stock[:-2]) == list(ann)
    page.send("move", move="3h")
    assert (page.covered_for, shown(page, ann[:1] + bo)) == ("Bo", [])


def test_no_cover_against_bots_or_in_an_open_game():
    assert Page(tw.play("crazy_eights")).frame["cover"] is None
    assert Page(tw.play("yams", ["Ann", "Bo"])).frame["cover"] is None
    assert Page(tw.play(Duel(), ["Ann", "Bo"])).covered_for == "Ann"


def test_the_seed_stays_in_python():
    page = Page(tw.play("crazy_eights", seed=987654321))
    assert "987654321" not in page.received + repr(page.table)


def test_resign_draw_and_rematch():
    page = Page(tw.play(Nim(), ["Ann", "Bo"]))
    page.send("resign")
    assert page.frame["status"] == "Ann resigns. Bo wins!"
    page.send("rematch")
    page.send("draw")
    assert (page.frame["status"], page.table.result.ending) == ("Draw agreed.", "agreed")


def test_save_and_open_through_the_browser():
    page = Page(tw.play("goose", ["Ann", "Bo"], seed=1))
    page.send("move", move="throw")
    saved = page.send("save")["file"]["text"].encode()
    other = Page(tw.play("yams"))
    assert "cut short" in other.send("load", [saved[:-9]], name="x.json")["notice"]
    assert other.table.match.game.id == "yams"
    other.send("load", [memoryview(saved)], name="x.json")
    assert other.table.match.steps == page.table.match.steps


def test_a_loaded_table_still_waits_for_the_throw(tmp_path):
    table = tw.play("goose", seed=1)
    table.match.play("throw")
    table.match.save(tmp_path / "goose.json")
    assert tw.resume(tmp_path / "goose.json").match.steps == table.match.steps


def test_the_rules_panel_has_the_house_rules_and_keeps_text_as_text():
    assert (
        "<b>bounces back</b> (usually starts again)"
        in Page(tw.play("goose", overshoot="bounce")).send("rules")["rules"]
    )
    assert (
        "<strong>1</strong> loses the turn's points. &lt;script&gt;"
        in Page(tw.play(Pig())).send("rules")["rules"]
    )


def test_the_lobby_starts_each_game_with_its_usual_rules_and_presets():
    page = Page(tw.lobby())
    for entry in json.loads(page.table._catalogue):
        usual = {control["name"]: control["value"] for control in entry["options"]}
        seats = [{"name": "", "bot": ""}] * entry["players"]
        for title, preset in (
            {"": {}} | {each["id"]: each["values"] for each in entry["presets"]}
        ).items():
            reply = page.send("start", game=entry["id"], seats=seats, options=usual | preset)
            wanted = tw.game(entry["id"], **tw.GAMES[entry["id"]].presets.get(title, {}))
            assert (reply, page.table.match.game.options) == ({}, wanted.options)


def test_the_lobby_reads_typed_house_rules():
    page, seats = Page(tw.lobby()), [{"name": "Ann", "bot": ""}, {"name": "", "bot": "random"}]
    page.send("start", game="goose", seats=seats, options={"geese": "20; 09"})
    assert page.table.match.game.geese == (9, 20)


@pytest.mark.parametrize("widget", ["table", "classroom", "door"])
def test_a_widgets_bundle_is_small(widget):
    """anywidget sends it with each widget."""
    assert 0 < sum(path.stat().st_size for path in STATIC.glob(f"{widget}.*")) <= 150_000


def test_a_match_ten_times_as_long_sends_no_larger_frames():
    def size(moves):
        match = tw.Match(Nim(sticks=9000), players=["Ann", "Bo"])
        for _ in range(moves):
            match.play(1)
        return len(Page(tw.play(match)).received)

    assert size(2000) < 1.05 * size(200)


@pytest.mark.parametrize("id", tw.GAMES)
def test_a_table_with_real_dice_and_cards_can_be_drawn_at_every_step(id):
    page, rng = Page(tw.play(id, seed=1, manual=True)), random.Random(1)
    match = page.table.match
    for _ in range(25):
        if match.result:
            break
        move = "throw" if match.turn == tw.CHANCE else str(rng.choice(match.moves()))
        reply = page.send("step") if page.frame["automatic"] else page.send("move", move=move)
        assert not reply.get("failed"), reply
