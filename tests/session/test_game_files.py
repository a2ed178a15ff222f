"""The games of the files that a host names, in the lobby."""

import inspect
import json

import pytest

from tabletop_widgets import cli
from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import ENGLISH
from tabletop_widgets.session.lobby.game_files import games_in
from tabletop_widgets.site.worker import SoloLobby
from tests import own_games

PIG = f"""from typing import NamedTuple
import tabletop_widgets as tw
{inspect.getsource(own_games.PigState)}
{inspect.getsource(own_games.Pig)}
tw.play(Pig(), players=["You", tw.bot()])
"""
START = {"game": "Pig", "seats": [{"name": "Ann", "bot": ""}, {"name": "Bo", "bot": ""}]}


@pytest.fixture
def write(tmp_path):
    def write(source, name="pig.py"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(source, "utf-8-sig", newline="\r\n")  # as Notepad would
        return path

    return write


class Lobby(SoloLobby):
    """One run of the lobby, on the same saves as the last."""

    def __init__(self, folder, *paths):
        super().__init__(folder / "saves", ENGLISH, games_in(paths))
        self.unfinished = self.opening()[0].content["earlier"]

    def ask(self, kind, **fields):
        revision = self.session.table.revision(self.client)
        told = self.handle({"type": kind, "revision": revision} | fields, [])
        return next((each.content for each in told if each.kind == "reply"), {})

    def past(self):
        return self.ask("records")["records"]["past"]


def test_a_files_game_comes_before_the_box_with_a_picture_and_its_rules(tmp_path, write):
    lobby = Lobby(tmp_path, write(PIG), tmp_path / "." / "pig.py")
    pig, *box = json.loads(lobby.session.gallery.catalogue(ENGLISH))
    assert (pig["id"], pig["title"], len(box)) == ("Pig", "Pig", 51)
    assert pig["summary"].startswith("Roll as often") and "points" in pig["picture"]
    assert "<strong>1</strong> loses" in lobby.ask("rules", **START)["rules"]
    assert "failed" not in lobby.ask("start", **START | {"game": "goose"})


def test_saves_and_records_outlast_the_files_removal_and_its_edits(tmp_path, write):
    lobby = Lobby(tmp_path, write(PIG))
    for last in "resign", "gallery":
        lobby.ask("start", **START)
        lobby.ask("move", move="hold")
        lobby.ask(last)
    kept = {path: path.read_bytes() for path in tmp_path.rglob("*.json")}
    other = write(PIG.replace("Pig", "Hog"), "hog.py")

    for lobby in Lobby(tmp_path), Lobby(tmp_path, other):
        (row,), (record,) = lobby.unfinished, lobby.past()
        assert not row["resume"] and "start the lobby with its file" in row["detail"][-1]
        notice = lobby.ask("revisit", id=record["id"])["notice"]
        assert "'Pig', whose rules are not here" in notice and "tw.lobby(games=" in notice

    lobby = Lobby(tmp_path, write(PIG.replace('"hold"', '"bank"')))
    for kind, each in ("resume", row), ("revisit", record):
        assert "rules may have been edited" in lobby.ask(kind, id=each["id"])["notice"]
    assert kept == {path: path.read_bytes() for path in tmp_path.rglob("*.json")}

    lobby = Lobby(tmp_path, write(PIG.replace("target = ", "target = 1 + ")))
    for kind, each in ("revisit", record), ("resume", row):
        lobby.ask(kind, id=each["id"])
        assert lobby.session.table.match.steps == ["hold"]
        assert lobby.session.table.match.game.target == own_games.Pig.target


def test_a_record_that_the_edited_rules_leave_unfinished_is_not_played_on(tmp_path, write):
    lobby = Lobby(tmp_path, write(PIG.replace(">= self.target", ">= 0 < state.seat")))
    lobby.ask("start", **START)
    lobby.ask("move", move="hold")
    lobby = Lobby(tmp_path, write(PIG))
    assert "rules have changed" in lobby.ask("revisit", id=lobby.past()[0]["id"])["notice"]


def test_games_of_one_name_are_told_apart_and_ours_keep_their_keys(tmp_path, write):
    war = PIG.replace("class Pig(", "class war(").replace("Pig()", "war()")
    paths = write(PIG, "ann/game.py"), write(PIG, "bo/game.py"), write(war, "cy.py")
    lobby = Lobby(tmp_path, *paths)
    entries = json.loads(lobby.session.gallery.catalogue(ENGLISH))
    titles = {entry["id"]: entry["title"] for entry in entries}
    assert [*titles.values()][:3] == ["Pig (ann/game)", "Pig (bo/game)", "war (cy)"]
    assert (titles["war"], len(titles)) == ("War", 54)
    lobby.ask("start", **START | {"game": entries[1]["id"]})
    lobby.ask("move", move="hold")
    lobby = Lobby(tmp_path, *paths[::-1])
    lobby.ask("resume", id=lobby.unfinished[0]["id"])
    assert lobby.session.table.match.game.title == "Pig (bo/game)"


def test_a_base_or_an_imported_game_is_not_listed_but_a_variant_is(write):
    more = """
from tests.own_games import Nim
class Base(tw.Game): ...
class Drawn(Pig):
    title = "Pig"
    def draw_table(self, scene): ...
class LongPig(Drawn):
    target = 200
Again = LongPig
"""
    assert [game.id for game in games_in([write(PIG + more)])] == ["Drawn", "LongPig"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1", "pig.py: It has no game"),
        (PIG.replace("import tabletop_widgets as", "import"), "pig.py, line 2: ModuleNotFound"),
        (PIG.replace("(NamedTuple):", "(NamedTuple)"), "pig.py, line 3: SyntaxError"),
        (PIG.replace("tw.play", "# ").replace("PigState()", "Oops"), r"line \d+: NameError"),
        (PIG + "class B(Pig):\n id = 'Pig'", "Two of its games have the id 'Pig'"),
        (PIG + "tw.host(Pig(), ip='127.0.0.1')", r"line \d+: tw.host opens no room from here"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_played_is_refused(write, source, words):
    with pytest.raises(SetupError, match=words):
        games_in([write(source)])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("pig.py", "goes with --lobby or --site"),
        ("--lesson 2 pig.py", "goes with --lobby or --site"),
        ("--site pig.py", "takes a folder first"),
        ("--lobby pig.ipynb", "Copy the cells of pig.ipynb"),
    ],
)
def test_a_file_in_the_wrong_place_is_named(arguments, words, capsys):
    with pytest.raises(SystemExit):
        cli.flags.parse(arguments.split())
    assert words in capsys.readouterr().err


def test_files_are_told_from_the_folder_and_from_jupyters_values():
    options = cli.flags.parse(["a.py", "--lobby", "home", "B.PY"])
    assert [*map(str, [options.folder, *options.game_files])] == ["home", "a.py", "B.PY"]
    assert cli.flags.parse(["--config", "lab.py"]).rest == ["--config", "lab.py"]
