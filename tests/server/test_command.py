"""The command's flags, and what each of them starts."""

import json
import re
import shlex
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from jupyter_server.serverapp import ServerApp

from tabletop_widgets import cli
from tabletop_widgets.cli import flags, notebooks, serving
from tests.browser.lab import ROOT
from tests.server.guest import Guest, fetch
from tests.session.test_live_class import EXAMPLE

LOCAL = "--ip=127.0.0.1 --port=0"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def jupyter(monkeypatch):
    """Run a command line, and give a Jupyter server that has read what JupyterLab was given."""

    def run(line):
        server = ServerApp()
        monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", server.parse_command_line)
        cli.main(line.split())
        return server

    return run


@pytest.fixture
def refusal(capsys):
    def run(line):
        with pytest.raises(SystemExit, match="2"):
            cli.main(line.split())
        return capsys.readouterr().err.partition("error: ")[2]

    return run


@pytest.fixture
def serve(monkeypatch, capsys):
    """Run a command line, call `visit` with the link that it opens, and press Ctrl+C."""

    def interrupt(_seconds):
        raise KeyboardInterrupt

    def run(line, visit=lambda url: None):
        monkeypatch.setattr(serving, "time", SimpleNamespace(sleep=interrupt))
        monkeypatch.setattr("webbrowser.open", visit)
        cli.main([*shlex.split(line), *LOCAL.split()])
        return capsys.readouterr().out

    return run


def edit(path):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"] = ["Mine"]
    path.write_text(json.dumps(notebook))


def test_the_reference_lists_every_flag_and_no_other():
    reference = (ROOT / "docs/command.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(--[\w-]+)", reference, re.M)
    offered = re.findall(r"^  (?:-h, )?(--[\w-]+)", flags.parser().format_help(), re.M)
    assert sorted(listed) == sorted(offered) and "--teacher" in listed


@pytest.mark.parametrize(
    ("line", "folder"),
    [
        ("--port 9 --ServerApp.base_url=/a/", "tabletop"),
        ("--port 9 --ServerApp.base_url /a/", "tabletop"),
        ("games --port 9 --ServerApp.base_url /a/", "games"),
        ("--ServerApp.base_url /a/ games --port=9", "games"),
        ("--ServerApp.base_url=/a/ --port 9 games", "games"),
        ("--port=9 --ServerApp.base_url=/a/ -y games", "games"),
        ("--port=9 --ServerApp.base_url=/a/ --autoreload games", "games"),
    ],
)
def test_the_folder_is_told_from_jupyters_flags(line, folder, jupyter, tmp_path):
    server = jupyter(line)
    assert (server.root_dir, server.base_url, server.port) == (str(tmp_path / folder), "/a/", 9)
    assert (tmp_path / folder / "start.ipynb").exists()


def test_the_flags_that_we_share_with_jupyterlab_reach_it(jupyter):
    server = jupyter("--no-browser games --ip=::1 --allow-root")
    given = server.config.ServerApp
    assert (given.open_browser, given.allow_root, given.ip) == (False, True, "::1")
    assert set(jupyter("").config.ServerApp) == {"root_dir"}


@pytest.mark.parametrize(
    ("line", "token"),
    [("--token=123", "123"), ("box --token word", "word"), ("--token", ".{16}"), ("--token=", "")],
)
def test_jupyterlab_is_given_the_token(line, token, jupyter):
    assert re.fullmatch(token, jupyter(line).config.IdentityProvider.get("token", ""))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--lesson 2 --prot=9000", "--prot=9000 is an unknown flag. Did you mean --port?"),
        ("--lobby --prot 9000", "--prot is an unknown flag. Did you mean --port?"),
        ("--lobby --theme=dark", "--theme=dark is an unknown flag.\n"),
        ("--site public --nolite", "--nolite is an unknown flag. Did you mean --no-lite?"),
        ("--lesson 2 --print --debug", "--debug is an unknown flag"),
        ("--site public notes.txt", "not notes.txt"),
        ("--site public --port=9", "--port does not go with --site"),
        ("--lobby one two", "not two too"),
        ("--lobby --port=70000", "from 0 to 65535"),
        ("--lobby --lesson 2", "not allowed with"),
        ("--lobby --no-lite", "goes with --site"),
        ("--lesson 17", "invalid choice"),
        ("--lesson two", "two"),
        ("--teacher", "goes with a lesson"),
        ("--lobby --language uk", "goes with a lesson"),
        ("--lesson 2 print", "Did you mean --print?"),
        ("--lesson 2 —print", "Did you mean --print?"),
        ("--lobby port=9000", "Did you mean --port?"),
        ("–lesson 2", "Did you mean --lesson?"),
        ("--leson 2", "Did you mean --lesson?"),
        ("--loby", "Did you mean --lobby?"),
    ],
)
def test_a_wrong_line_is_refused_before_anything_is_written(
    line, words, refusal, tmp_path, monkeypatch
):
    monkeypatch.setattr(cli, "_run", lambda options: pytest.fail("It was accepted."))
    assert words in refusal(line)
    assert not (tmp_path / "tabletop").exists()


def test_a_flag_that_is_near_one_of_ours_still_brings_the_note_of_edits(refusal, tmp_path):
    notebooks.copy(tmp_path / "tabletop")
    edit(tmp_path / "tabletop" / "lobby.ipynb")
    assert "voila" in refusal("--lobby --sites")


def test_a_folder_may_be_named_like_a_flag(tmp_path):
    (tmp_path / "new").mkdir()
    for line, folder in ("--lobby new", "new"), ("--lobby ./copy", "copy"), ("lesson", "lesson"):
        assert flags.parse(line.split()).folder.name == folder
    theirs = ["--config", "site", "--log-level=INFO", "--sock", "x", "--debug", "--core-mode"]
    assert flags.parse(theirs).rest == theirs


@pytest.mark.parametrize(
    ("line", "notebook"),
    [
        ("--lobby", "lobby.ipynb"),
        ("--lesson 2", "lessons/02-sums.ipynb"),
        ("--lesson 2 --teacher --language uk", "uk/lessons/teacher/02-sums.ipynb"),
    ],
)
def test_whoever_has_edited_the_notebook_is_given_the_command_for_voila(
    line, notebook, refusal, tmp_path
):
    notebooks.copy(tmp_path / "box")
    assert "voila" not in refusal(f"box {line} --theme=dark")
    edit(tmp_path / "box" / notebook)
    words = refusal(f"box {line} --theme=dark").replace("\\", "/").replace('"', "")
    assert "has been edited" in words and words.endswith(f"voila box/{notebook}\n")


def test_the_value_of_an_unknown_flag_is_not_taken_for_the_folder(refusal, tmp_path):
    notebooks.copy(tmp_path / "tabletop")
    edit(tmp_path / "tabletop/lobby.ipynb")
    assert "has been edited" in refusal("--lobby --theme dark")


def test_the_lobby_is_ours_even_if_its_notebook_has_been_edited(serve, tmp_path):
    assert "voila" not in serve("'my games' --lobby --allow-root")
    edit(tmp_path / "my games/lobby.ipynb")
    frames = []
    words = serve("'my games' --lobby", lambda url: frames.append(Guest(url).frame))
    assert re.search("voila ['\"]my games.lobby.ipynb['\"]", words) and frames[0]["gallery"]


def test_the_lobby_listens_on_localhost_with_no_password_unless_told_otherwise(monkeypatch):
    calls = []
    monkeypatch.setattr(serving, "_serve_lobby", lambda *call: calls.append(call))
    cli.main(["--lobby"])
    ((ip, ports, options),) = calls
    assert (ip, ports[0], options.token) == ("localhost", 8866, None)


@pytest.mark.parametrize("what", ["--lobby", f"--lesson '{EXAMPLE}'"], ids=["lobby", "class"])
def test_the_link_that_is_opened_passes_the_password_and_no_other_way_does(what, serve):
    statuses = []

    def visit(url):
        home = urlsplit(url)._replace(query="", fragment="").geturl()
        statuses.extend(fetch(each).status for each in (url, home, home + "socket"))

    serve(f"{what} --token word", visit)
    assert statuses == [303, 403, 403]


def test_teacher_opens_the_teachers_page_from_our_own_server(serve):
    frames = []

    def visit(url):
        home, _, token = url.partition("#teacher=")
        frames.append(Guest(home, token=token).frame["lesson"])

    words = serve(f"--lesson '{EXAMPLE}' --teacher", visit)
    assert frames[0]["phase"] == "open" and frames[0]["teacher"]
    assert "#teacher=" in words and "Students open" not in words
