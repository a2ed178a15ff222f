"""A lobby with a list of its own, the end of a game, and skipping to it."""

import json

import pytest

import tabletop_widgets as tw
from tests.own_games import Nim, Pig
from tests.widgets.page import Page

TWO = [{"name": "Ann", "bot": ""}, {"name": "Bo", "bot": ""}]


def entries(lobby):
    return {entry["id"]: entry for entry in json.loads(lobby._catalogue)}


def start(page, id, **options):
    return page.send("start", game=id, seats=TWO, options=options)


def test_it_lists_just_the_games_that_it_is_given():
    page = Page(tw.lobby(games=["Гусак", Pig, tw.game("goose", overshoot="bounce")]))
    found = entries(page.table)
    assert [entry["title"] for entry in found.values()] == ["Goose", "Pig", "Goose"]
    assert found[Pig().id]["picture"].startswith("<")
    usual = [found[id]["options"][0]["value"] for id in ("goose", "goose 3")]
    assert usual == [
        "restart",
        "bounce",
    ]
    assert start(page, "ludo")["failed"]
    start(page, "goose 3")
    assert page.table.match.game.overshoot == "bounce"


def test_ones_own_game_is_set_up_played_and_resumed_there():
    tw.play("goose").match.play("throw")
    page = Page(tw.lobby([Nim, "ludo"]))
    assert "Whoever takes" in page.send("rules", game=Nim().id, seats=TWO, options={})["rules"]
    start(page, Nim().id, sticks="9")
    page.send("move", move="2")
    page.table.close()
    page = Page(tw.lobby([Pig, Nim]))
    (row,) = page.frame["earlier"]
    page.send("resume", id=row["id"])
    assert (page.table.match.game.sticks, page.table.match.steps) == (9, ["2"])


@pytest.mark.parametrize(
    ("games", "words"),
    [([], "from 1 to 200"), (["gose"], "goose"), ([7], "not a game"), (iter(int, 1), "to 200")],
)
def test_a_bad_list_is_refused(games, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.lobby(games=games)


def test_one_game_needs_no_list():
    assert list(entries(tw.lobby("goose"))) == ["goose"]


def test_the_final_scores_come_best_first():
    match = tw.Match(tw.game("crazy_eights", 3, cards=1), manual=True, paced=True)
    for step in "3h | Qd | 4c", "5h", "3h":
        match.play(step)
    assert Page(tw.play(match)).frame["scores"] == [[0, "0"], [1, "1"], [2, "1"]]


def test_the_log_says_whose_each_step_was():
    page = Page(tw.play("goose", ["Ann", "Bo"], seed=1))
    for _ in range(2):
        page.send("move", move="throw")
    assert [(lines[0].split()[0], seat) for _, lines, seat in page.frame["log"]] == [
        ("Ann", 0),
        ("Bo", 1),
    ]


def busted(seed):
    """Goes all in until that loses, with the bots still playing."""
    page = Page(tw.play("texas_holdem", 4, seed=seed, hands=12, stacks=(10, 200, 200, 200)))
    while not (page.frame["over"] or page.frame["skip"]):
        steps = page.table.match.steps
        assert page.send("skip").get("failed") is None and page.table.match.steps == steps
        page.settle()
        if not (page.frame["over"] or page.frame["skip"]):
            page.send("move", move=str(page.table.match.moves()[-1]))
    return page


def test_only_a_player_who_is_out_can_skip_to_the_end():
    page = next(page for page in map(busted, range(9)) if not page.frame["over"])
    assert page.table.match.state.betting.stacks[0] == 0
    while page.frame["skip"]:
        page.send("skip")
    assert page.table.match.result.ending == "played"


def test_a_table_leads_to_the_other_games_unless_it_was_set_up_for_one():
    for table in tw.play(Pig), tw.play("goose", disable=["odds"]), tw.play("goose", manual=True):
        assert not Page(table).frame["lobby"]
    page = Page(tw.play("goose"))
    assert page.frame["lobby"]
    page.send("gallery")
    assert len(json.loads(page.table._catalogue)) == 51
    page.send("start", game="yams", seats=[{"name": "Ann", "bot": ""}], options={})
    assert page.table.match.game.id == "yams"
