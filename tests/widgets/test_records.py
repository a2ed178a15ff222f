"""A game that a person finishes is kept once, and Records and `tw.records` tell the truth of it."""

import json
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from scipy.stats import chisquare

import tabletop_widgets as tw
from tabletop_widgets import folders
from tabletop_widgets.engine.match import dumps
from tabletop_widgets.games.catalogue import kind_of
from tabletop_widgets.i18n.message import without_context
from tabletop_widgets.session.live.tables import Games, table_for
from tabletop_widgets.session.lobby import luck
from tabletop_widgets.session.lobby.session import LobbySession
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.store import Store
from tabletop_widgets.session.table import autosave, evening
from tabletop_widgets.session.table.autosave import Autosaves
from tabletop_widgets.session.table.records import INDEX, Records
from tabletop_widgets.teaching.tables import TableBlock
from tabletop_widgets.widgets import cells
from tabletop_widgets.widgets.lobby import Lobby
from tests.widgets.page import Page

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record.v1.json"


class Bids(tw.Game):
    """Each in turn names their own score."""

    player_counts = (1, 2, 3)
    low = tw.option(False, "Low wins")

    def start(self):
        return ()

    def turn(self, state):
        return len(state) if len(state) < self.players else tw.OVER

    def moves(self, state):
        return range(10)

    def apply(self, state, move):
        return (*state, move)

    def result(self, state):
        return (tw.Result.lowest if self.low else tw.Result.highest)(state)


def bid(page, *scores):
    for score in scores:
        assert not page.send("move", move=str(score)).get("failed")
    return page


def played(low=False, seed=None, **scores):
    return bid(Page(tw.play(Bids, [*scores], low=low, seed=seed)), *scores.values())


def rows():
    return [*tw.records()[["player", "won", "score"]].itertuples(index=False, name=None)]


def report(**choice):
    return Page(tw.lobby([Bids, "goose"])).send("records", **choice)["records"]


def test_a_finished_game_is_an_ordinary_save_with_a_row_for_each_seat():
    assert rows() == []
    page = Page(tw.play(Bids, ["Ann", tw.bot(lambda seat: 3, "Robo")]))
    bid(page, 5).settle()
    frame = tw.records()
    assert list(frame) == ["time", "game", "player", "bot", "won", "score", "path"]
    assert frame.iloc[:, 1:6].values.tolist() == [
        ["Bids", "Ann", False, True, 5],
        ["Bids", "Robo", True, False, 3],
    ]
    assert abs(frame.time[0].timestamp() - Path(frame.path[0]).stat().st_mtime) < 60
    assert tw.Match.load(frame.path[0], Bids).steps == ["5", "3"]


@pytest.mark.parametrize("scores", [[5], [5, 3]], ids=["unfinished", "finished"])
def test_a_refused_move_does_not_make_a_match_that_code_played_a_persons(scores):
    table = tw.play(Bids, ["Ann", "Bo"])
    for score in scores:
        table.match.play(score)
    before = dumps(table.match)
    assert Page(table).send("move", move="77")["failed"]
    assert dumps(table.match) == before


def test_a_record_of_version_1_opens():
    (folder := folders.autosaves() / "records").mkdir(parents=True)
    shutil.copy(FIXTURE, folder)
    match = tw.Match.load(FIXTURE)
    assert rows() == [
        (name, seat in match.result.winners, match.result.scores[seat])
        for seat, name in enumerate(["Ann", "Bo"])
    ]


def test_a_second_finish_takes_the_place_of_the_first():
    page = played(Ann=5, Bo=3)
    page.send("undo")
    bid(page, 7)
    page.send("sync")
    assert rows() == [("Ann", False, 5), ("Bo", True, 7)]
    assert page.frame["evening"] == [{"name": "Bo", "wins": 1}, {"name": "Ann", "wins": 0}]


@pytest.mark.parametrize("begun_by", ["person", "code"])
def test_copies_of_a_game_count_once(begun_by, tmp_path):
    page = Page(tw.play(Bids, ["Ann", "Bo"]))
    bid(page, 5) if begun_by == "person" else page.table.match.play(5)
    page.table.match.save(path := tmp_path / "half.json")
    for each in page, Page(tw.resume(game=Bids)), Page(tw.resume(path, Bids)):
        bid(each, 3)
    assert rows() == [("Ann", True, 5), ("Bo", False, 3)]


def test_games_with_one_seed_are_different_games():
    played(seed=1, Ann=5, Bo=3), played(seed=1, Ann=5, Bo=3)
    assert len(rows()) == 4


def test_a_game_that_came_finished_is_not_counted():
    save = dumps(played(Ann=5, Bo=3).table.match).encode()
    shutil.rmtree(folders.autosaves())
    page = Page(tw.play(Bids))
    page.send("load", [save], name="theirs.json")
    page.send("undo")
    assert bid(page, 7).frame["over"] and rows() == []


def test_bots_alone_and_code_alone_are_not_counted():
    match = tw.play(Bids, ["Ann", "Bo"]).match
    match.play(1), match.play(2)
    bots = Page(tw.play(Bids, [tw.bot("random")] * 2))
    bots.send("resign")
    bots.settle()
    assert match.result and bots.frame["over"] and rows() == []


def test_teach_me_and_a_lessons_notebook_are_not_counted(monkeypatch):
    page = Page(tw.play(Bids, ["Ann", "Bo"]))
    page.send("teach")
    page.table.match.id = "played"
    page.table.match.resign(0)
    assert page.frame["over"] and page.frame["evening"] == []
    lessons = (Path(tw.__file__).parents[1] / "notebooks" / "lessons").rglob("*.ipynb")
    every = (cell for path in lessons for cell in json.loads(path.read_bytes())["cells"])
    games = [c["id"] for c in every if c["cell_type"] == "code" and "tw.play(" in str(c["source"])]
    for id in set(games):
        monkeypatch.setattr(cells, "running_cell", lambda id=id: id)
        assert played(Ann=1, Bo=2).frame["evening"] == []
    assert games and rows() == []


def test_a_class_counts_nothing_and_keeps_its_seats(tmp_path):
    block = TableBlock(tw.Match(Bids, players=["Ann", "Bo"], paced=True), [])
    session = table_for(block, "", Games([block], Store(tmp_path)).shared(0))
    session.join(client := Client("host", None))
    for kind in "resign", "rematch":
        session.handle(client, {"type": kind, "revision": session.table.revision(client)})
    assert session.table.match.players == block.players and not [*tmp_path.rglob("records")]


def test_wins_and_best_scores_by_house_rules_and_players():
    played(Ann=5, Bo=3), played(ann=8, Bo=9), played(Ann=9, Bo=1), played(Ann=2, Bo=1)
    played(low=True, Ann=2, Bo=1), played(low=True, Ann=4, Bo=6), played(Ann=1, Bo=1, Cy=4)
    assert [(p["name"], p["won"], p["played"], p["streak"]) for p in report()["players"]] == [
        ("Ann", 4, 7, 2),
        ("Bo", 2, 7, 1),
        ("Cy", 1, 1, 1),
    ]
    assert [tuple(best.values()) for best in report(game="own Bids")["games"][0]["best"]] == [
        ("9", "Bo", "2 players"),
        ("1", "Bo", "2 players · Low wins: yes · lowest wins"),
        ("4", "Cy", "3 players"),
    ]
    assert report(player="cy")["count"] == 1 and report(player="nobody", page=99)["count"] == 7


def test_a_past_game_opens_for_review_and_can_be_deleted():
    played(Ann=5, Bo=3), played(Ann=1, Cy=2)
    page = Page(tw.lobby([Bids]))
    shown = page.send("records")["records"]
    newer, older = (game["id"] for game in shown["past"])
    assert "rules are not here" in Page(tw.lobby()).send("revisit", id=older)["notice"]
    page.send("revisit", id=older)
    assert (page.frame["step"], page.frame["steps"], page.frame["over"]) == (0, 2, True)
    assert page.send("erase", id=newer, newest=shown["newest"])["records"]["count"] == 1
    assert "Cy" not in (folders.autosaves() / "records" / INDEX).read_text()
    assert "deleted" in page.send("revisit", id=newer)["notice"]
    played(Di=1, Ed=2)  # in another tab, so this page has not asked about it
    page.send("erase", newest=shown["newest"])
    assert rows() == [("Di", False, 1), ("Ed", True, 2)]


@pytest.mark.parametrize("harm", ["", "{", '{"a": 1}', None])
def test_a_damaged_or_missing_file_loses_nothing_else(harm):
    played(Ann=5), played(Bo=3), played(Cy=1)
    for path in Path(tw.records().path[1]), folders.autosaves() / "records" / INDEX:
        path.unlink() if harm is None else path.write_text(harm)
        assert [player["name"] for player in report()["players"]] == ["Cy", "Ann"]
    if harm is not None:
        assert report()["notes"] == ["Records that cannot be read, and are left out: 1."]
        with pytest.warns(UserWarning, match="cannot be read"):
            assert len(rows()) == 2


def test_a_game_that_cannot_be_kept_says_so():
    folders.autosaves().mkdir(parents=True)
    (folders.autosaves() / "records").touch()
    assert "not in Records; press Save" in played(Ann=1).frame["warning"]


def visit(secret, **scores):
    session = LobbySession(Autosaves(Store(folders.autosaves()), shared=True), games=[Bids()])
    page = Page(Lobby(session))
    page.send("hello", visitor=secret)
    if scores:
        page.send("start", game="Bids", seats=[{"name": name} for name in scores])
        bid(page, *scores.values())
    return page.send("records")["records"]


def test_a_visitor_has_only_their_own_records_and_the_newest_of_those(monkeypatch):
    monkeypatch.setattr(autosave, "VISITOR_RECORDS", 3000)
    visit("a", Ann=1), visit("b", Bo=1)
    assert [player["name"] for player in visit("a")["players"]] == ["Ann"] and rows() == []
    for n in range(10):
        shown = visit("a", **{f"Ann {n}": 1})
    assert 3 < shown["count"] < 10 and shown["past"][0]["seats"][0][0] == "Ann 9"
    assert "oldest games give way" in shown["notes"][0] and visit("b")["count"] == 1


@pytest.mark.parametrize("id", [id for id in tw.GAMES if kind_of(tw.game(id)) in ("dice", "race")])
def test_throws_are_counted_for_whom_the_log_says_threw_them(id, tmp_path):
    match = tw.Match(id, seed=1, players=[tw.bot("random")] * tw.game(id).players)
    (records := Records(Store(tmp_path))).add(match)
    told = [Counter() for _ in match.players]
    for step in match.history:
        if step.turn == tw.CHANCE:
            who = next(event.fields["who"] for event in step.events if "who" in event.fields)
            told[who].update(step.text.split())
    for seat, expected in zip(records.listing().records[0].seats, told, strict=True):
        kept = (zip(json.loads(die), counts) for die, counts in seat.throws.items())
        assert {without_context(face): n for die in kept for face, n in die if n} == expected
    assert any(told)


@pytest.mark.parametrize("manual", [False, True])
def test_only_a_persons_own_throws_are_shown_and_none_that_were_typed(manual):
    page = Page(tw.play("goose", ["Ann", tw.bot()], manual=manual, seed=1))
    for _ in range(2):
        page.send("move", move="2 1" if manual else "throw")
        page.settle()
    page.send("resign")
    assert report()["count"] == 1
    assert [(each["name"], sum(each["counts"]), each["verdict"]) for each in report()["dice"]] == (
        [] if manual else [("Ann", 4, "Too early to say")]
    )


def test_the_test_of_fit_is_scipys():
    rng = Random(1)
    for _ in range(200):
        faces = [rng.randrange(10, rng.choice([12, 30, 300])) for _ in range(rng.randint(2, 20))]
        expected = chisquare(faces).pvalue
        assert luck.p_value(faces) == pytest.approx(expected, rel=1e-9)
        assert luck.verdict(faces)[0] == (
            "Unusually uneven" if expected < 0.05 else "Ordinary luck"
        )
    assert luck.verdict([59, 0, 0, 0, 0, 0])[0] == "Too early to say"


def names(page):
    return [seat["name"] for seat in page.frame["seats"]]


def score(page):
    return {line["name"]: line["wins"] for line in page.frame["evening"]}


def test_the_evenings_score_follows_people_as_the_first_move_passes_round(monkeypatch):
    page = Page(tw.lobby([Bids]))

    def start(*people):
        page.send("gallery")
        page.send("start", game="Bids", seats=[{"name": name} for name in people])
        return names(page)

    start("Ann", "Bo", "Cy")
    bid(page, 9, 1, 1).send("rematch")
    page.send("rematch")  # only a finished game passes it on
    assert names(page) == ["Bo", "Cy", "Ann"]
    assert score(bid(page, 1, 9, 9)) == {"Ann": 2, "Cy": 1, "Bo": 0}
    assert start("Ann", "Bo", "Cy") == ["Cy", "Ann", "Bo"]
    assert start("Bo", "Ann", "Cy") == ["Bo", "Ann", "Cy"]  # they have chosen other seats
    page.send("gallery")
    assert score(page) == {"Ann": 2, "Cy": 1, "Bo": 0}
    tomorrow = evening.now() + 20 * 3600
    monkeypatch.setattr(evening, "now", lambda: tomorrow)
    assert start("Ann", "Bo", "Cy") == ["Ann", "Bo", "Cy"]
    assert score(bid(page, 1, 2, 1)) == {"Bo": 1, "Ann": 0, "Cy": 0}


def test_a_full_server_forgets_a_visitors_records_only_if_it_needs_the_place(monkeypatch):
    monkeypatch.setattr(autosave, "MAX_VISITORS", 2)
    monkeypatch.setattr(autosave, "now", lambda: 9e9)
    visit("a", Ann=1)
    (folders.autosaves() / "visitors" / "idle").mkdir()
    visit("b", Bo=1, Cy=2)
    assert visit("a")["count"] == 1
    visit("c", Di=1, Ed=2)
    assert [visit(each)["count"] for each in "abc"] == [0, 1, 1]
