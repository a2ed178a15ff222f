"""Live classes over real sockets, on loopback."""

import pytest

import tabletop_widgets as tw
from tabletop_widgets import cli
from tests.server.guest import Guest, fetch
from tests.server.test_relay import binder
from tests.session.test_live_class import COINS, EXAMPLE, NUMBER


def test_results_and_answers_are_frames_and_a_class_that_was_cut_off_reopens():
    room = tw.host(lesson=EXAMPLE, ip="127.0.0.1")
    ann = Guest(room.url, "Ann")
    room.start()
    ann.ask("real", block=COINS, text="2 2")
    ann.ask("reply", block=NUMBER, text="1/3")
    room._class.close(is_for_good=False)
    again = tw.host(lesson=str(EXAMPLE), ip="127.0.0.1")
    assert (again.url, again.teacher_url) == (room.url, room.teacher_url)
    assert Guest(again.url, token=ann.token).frame["lesson"]["name"] == "Ann"
    again.close()
    assert again.results.values.tolist()[2] == ["Ann", "Heads in two tosses", "2", 2]
    assert list(again.answers) == ["name", "question", "answer", "verdict", "tries"]
    assert again.answers.values.tolist()[0][2:] == ["1/3", "wrong", 1]
    assert tw.read_results(again._class.folder.path / "class.xlsx").equals(again.results)
    fresh = tw.host(lesson=EXAMPLE, ip="127.0.0.1")
    fresh.close()
    assert fresh.results.empty and fresh.url != room.url


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({}, "Give a game"), ({"lesson": 13}, "1 to 12"), ({"lesson": 2, "players": 3}, "only a")],
)
def test_a_wrong_call_is_refused(arguments, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.host(ip="127.0.0.1", **arguments)


@pytest.mark.parametrize(
    ("line", "started"),
    [("2", "live"), ("2 --teacher", "teacher"), ("2 --theme=dark", "lessons"), ("a.md", "live")],
)
def test_which_server_the_command_starts(line, started, tmp_path, monkeypatch):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "_serve", lambda notebook, _: calls.append(notebook.parent.name))
    monkeypatch.setattr("tabletop_widgets.serving.lesson", lambda *_: calls.append("live"))
    cli.main(["--lesson", *line.split()])
    assert calls == [started]


@pytest.mark.slow
def test_a_binder_link_opens_a_class_for_its_teacher_alone(tmp_path):
    with binder(tmp_path) as (address, token):
        link, key = f"{address}/user/ann/tabletop/lesson/", {"Authorization": f"token {token}"}
        assert "login" in fetch(link + "2").headers["Location"]
        assert b"not a lesson" in fetch(link + "13", **key).read()
        first, second = (fetch(link + "2", **key).headers["Location"] for _ in range(2))
        path, _, secret = first.partition("#teacher=")
        teacher = Guest(address + path, token=secret)
        assert first == second and "teacher" not in Guest(address + path, "Ann").frame["lesson"]
        teacher.ask("origin", origin=address, padding="a" * 100_000)
        teacher.wait(lambda: teacher.frame["lesson"]["teacher"]["students"])
        assert teacher.frame["lesson"]["teacher"]["link"]["url"] == address + path
