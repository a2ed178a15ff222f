"""Live classes over real sockets, on loopback."""

import json
import shutil
import subprocess
import sys
from urllib.parse import quote

import pytest

import tabletop_widgets as tw
from tabletop_widgets import folders
from tests.server.guest import Guest, fetch, until
from tests.server.test_relay import binder
from tests.session.test_live_class import COINS, EXAMPLE, FIXTURES, NUMBER


def go_on(room):
    """Continue the class, if the teacher's page asks about it."""
    teacher = Guest(room.url, token=room.teacher_url.partition("=")[2])
    if home := teacher.frame.get("home"):
        teacher.send("reopen", name=home["asking"]["name"])
        until(lambda: room._desk.current is room._class)
    return room._class


def test_results_and_answers_are_frames_and_a_class_that_was_cut_off_reopens():
    room = tw.host(lesson=EXAMPLE, ip="127.0.0.1")
    ann = Guest(room.url, "Ann")
    room.start()
    ann.ask("real", block=COINS, text="2 2")
    ann.ask("reply", block=NUMBER, text="1/3")
    room._class.close(is_for_good=False)
    again = tw.host(lesson=str(EXAMPLE), ip="127.0.0.1")
    assert (again.url, again.teacher_url) == (room.url, room.teacher_url)
    go_on(again)
    assert Guest(again.url, token=ann.token).frame["lesson"]["name"] == "Ann"
    again.close()
    assert again.results.values.tolist()[2] == ["Ann", "Heads in two tosses", "2", 2]
    assert list(again.answers) == ["name", "question", "answer", "verdict", "tries"]
    assert again.answers.values.tolist()[0][2:] == ["1/3", "wrong", 1]
    assert tw.read_results(again._class.workbook_path).equals(again.results)
    fresh = tw.host(lesson=EXAMPLE, ip="127.0.0.1")
    fresh.close()
    assert fresh.results.empty and fresh.url != room.url


def test_a_new_class_deletes_no_old_one():
    for number in range(250):
        shutil.copytree(FIXTURES / "live_class.v1", folders.classes() / f"{number}")
    tw.host(lesson=EXAMPLE, ip="127.0.0.1").close()
    assert len(list(folders.classes().glob("*/class.*"))) == 251


@pytest.mark.parametrize(
    ("name", "lesson"),
    [("11", {"lesson": 11}), ("2-uk", {"lesson": 2, "language": "uk"}), ("example", {})],
)
def test_a_class_that_the_release_left_goes_on(name, lesson):
    released = FIXTURES / "classes.8672602"
    shutil.copytree(released, folders.classes(), copy_function=shutil.copy)
    old = json.loads((released / name / "class.json").read_text())
    expected = json.loads((released / "expected.json").read_text(encoding="utf-8"))[name]
    for _ in "imported", "read back":
        room = tw.host(**{"lesson": EXAMPLE} | lesson, ip="127.0.0.1")
        live = go_on(room)
        assert old["address"]["invitation"] in room.url and old["token"] in room.teacher_url
        assert Guest(room.url, token="token-of-nobody").ask("join", name="Di")["failed"]
        live.close(is_for_good=False)
        assert live.workbook.results() == expected["results"]
        assert live.workbook.answers() == expected["answers"]
        assert [each.name for each in live.roster.admitted if each.is_removed] == ["Eve"]
    for path in (released / name).iterdir():
        assert (folders.classes() / name / path.name).read_bytes() == path.read_bytes()


def test_of_two_classes_of_one_lesson_a_restart_takes_the_one_that_had_its_port():
    first, second = (tw.host(lesson=EXAMPLE, ip="127.0.0.1") for _ in range(2))
    assert first.url != second.url
    for room in first, second:
        room._class.close(is_for_good=False)
    for room in first, first, second:
        again = tw.host(lesson=EXAMPLE, ip="127.0.0.1", port=room._class.address.port)
        go_on(again)
        Guest(again.url, "Ann")
        again._class.close(is_for_good=False)
        assert again.url == room.url


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({}, "Give a game"), ({"lesson": 17}, "1 to 16"), ({"lesson": 2, "players": 3}, "only a")],
)
def test_a_wrong_call_is_refused(arguments, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.host(ip="127.0.0.1", **arguments)


@pytest.mark.slow
def test_a_binder_link_opens_a_class_for_its_teacher_alone(tmp_path):
    with binder(tmp_path) as (address, token):
        link, key = f"{address}/user/ann/tabletop/lesson/", {"Authorization": f"token {token}"}
        assert "login" in fetch(link + "2").headers["Location"]
        assert b"not a lesson" in fetch(link + "99", **key).read()
        first, second = (fetch(link + "2", **key).headers["Location"] for _ in range(2))
        path, _, secret = first.partition("#teacher=")
        teacher = Guest(address + path, token=secret)
        assert first == second and "teacher" not in Guest(address + path, "Ann").frame["lesson"]
        teacher.ask("origin", origin=address, padding="a" * 100_000)
        teacher.wait(lambda: teacher.frame["lesson"]["teacher"]["students"])
        assert teacher.frame["lesson"]["teacher"]["link"]["url"] == address + path
        status = f"{address}/user/ann/api/status"
        before = json.load(fetch(status, **key))["last_activity"]
        teacher.wait(lambda: teacher.heard[-1].startswith("[{}"))  # a heartbeat, and its ping
        assert json.load(fetch(status, **key))["last_activity"] == before
        assert not teacher.ask("present").get("failed")
        assert json.load(fetch(status, **key))["last_activity"] > before
        assert "Only this computer" in teacher.frame["lesson"]["teacher"]["link"]["reach"]
        teacher.ask("origin", origin="https://hub.test")
        assert "Anyone who has the link" in teacher.frame["lesson"]["teacher"]["link"]["reach"]
        in_ukrainian = Guest(f"{address}{path}", token=secret, query="?languages=uk")
        assert in_ukrainian.ask("browse")["lessons"][0]["name"] == "uk/1"


@pytest.mark.slow
@pytest.mark.parametrize(("last_word", "is_asked"), [(b"", False), (b".", True)])
def test_the_links_class_is_asked_about_unless_jupyter_crashed(last_word, is_asked):
    """The process is told of an orderly stop by a byte, and of a crash by its pipe closing."""
    local = "from tabletop_widgets.server import addresses, class_process\n"
    local += "addresses.of_this_computer = lambda: ['127.0.0.1']\n"
    command = [sys.executable, "-c", f"{local}class_process.serve({str(EXAMPLE)!r})"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        Guest(json.loads(process.stdout.readline()).partition("#")[0], "Ann")
        process.communicate(last_word)
    (room := tw.host(lesson=EXAMPLE, ip="127.0.0.1")).start()
    assert (json.loads(room._frame)["phase"] == "asking") == is_asked
    assert ("lesson" not in Guest(room.url).frame) == is_asked
    room.close()
    assert len(room._class.roster.members) == 1


@pytest.mark.slow
def test_the_lesson_link_is_not_upset_by_the_users_files_or_their_encoding(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1251")  # as in Windows, for a pipe
    with binder(tmp_path) as (address, token):
        link, key = f"{address}/user/ann/tabletop/lesson/", {"Authorization": f"token {token}"}
        fetch(f"{address}/user/ann/api/status", **key)
        (tmp_path / "fractions.py").write_text("print('my homework')")
        (tmp_path / "mine.py").write_text("SIDES = 4")
        (tmp_path / "own.md").write_text("# Mine\n\n```python\nimport mine\nmine.SIDES\n```")
        assert "#teacher=" in fetch(link + "own.md", **key).headers.get("Location", "")
        assert "урок 骰.md" in fetch(link + quote("урок 骰.md"), **key).read().decode()
