"""The site's builder, and its worker's Python, with no browser."""

import hashlib
import json
import tarfile
from random import Random

import pytest

from tabletop_widgets import cli
from tabletop_widgets.engine import SetupError
from tabletop_widgets.session.blocks import Experiment, Question, Workspace
from tabletop_widgets.session.live.plan import Plan
from tabletop_widgets.site import libraries
from tabletop_widgets.site.build import build
from tabletop_widgets.site.frozen import frozen, thawed
from tabletop_widgets.site.worker import Worker
from tabletop_widgets.teaching.lessons.lesson import COURSE, Lesson
from tabletop_widgets.teaching.pools import codes
from tests.session.test_game_files import PIG, START
from tests.teaching.test_course import LESSONS
from tests.widgets.page import unpacked

OWN = COURSE.with_name("example.md")


def pairs(lesson):
    templates, workspace, made = Plan(lesson).templates, Workspace(), []
    for template in templates:
        made.append(thawed(json.loads(json.dumps(frozen(template, templates))), workspace, made))
    return zip(templates, made, strict=True)


def lesson_of(tmp_path, code):
    (path := tmp_path / "Mine.md").write_text(
        f"```python\nimport tabletop_widgets as tw\n{code}\n```"
    )
    return Lesson(path)


@pytest.mark.parametrize("number", LESSONS)
def test_a_frozen_lesson_has_the_same_blocks(number):
    for ours, copy in pairs(LESSONS[number]):
        assert getattr(ours, "key", None) == getattr(copy, "key", None)
        if isinstance(ours, Question):
            assert ours.problem == copy.problem
        elif isinstance(ours, Experiment):
            assert (ours.trial.columns, ours.exact) == (copy.trial.columns, copy.exact)
            tally = codes.Tally("0" * 8, "", copy.trial.many(200, Random(1)))
            assert codes.decode(ours.trial, codes.encode(copy.trial, tally)) == tally
        elif hasattr(ours, "game"):
            assert (repr(ours.game), ours.players) == (repr(copy.game), copy.players)


def test_a_sampled_experiment_keeps_its_shares(tmp_path):
    code = "tw.experiment('Birthdays', tw.Dice(23, 365), lambda days: len(set(days)) < 23)"
    ((_, copy),) = pairs(lesson_of(tmp_path, code))
    assert copy.trial.many(20_000, Random(1))["yes"] / 20_000 == pytest.approx(0.5073, abs=0.015)


def test_a_teachers_lesson_comes_and_goes(tmp_path):
    build(tmp_path / "site", [Lesson(OWN)])
    (front,) = tmp_path.rglob("*.index.uk.json")
    assert [row["page"] for row in json.loads(front.read_bytes())["lessons"]] == ["own-example"]
    assert (tmp_path / "site" / "own-example.html").exists()
    assert not list(tmp_path.rglob("*.po")) and list(tmp_path.rglob("*.uk.pack"))
    build(tmp_path / "site", [])
    assert list(tmp_path.rglob("*own-*")) == []


def test_what_cannot_be_built_is_refused_and_nothing_is_written(tmp_path):
    lesson = lesson_of(tmp_path, "tw.play('seven', ['', tw.bot(lambda seat: seat.moves[0])])")
    with pytest.raises(SetupError, match="only the box's own games and bots"):
        build(tmp_path / "site", [lesson])
    with pytest.raises(SetupError, match="has other files in it"):
        build(tmp_path, [])
    with pytest.raises(SystemExit, match="is not a copy of Pyodide"):
        cli.main(["--site", str(tmp_path / "site"), "--pyodide", str(tmp_path)])
    assert [path.name for path in tmp_path.iterdir()] == ["Mine.md"]


def opened(folder, files=(), lesson=None, page=None):
    templates = lesson and Plan(lesson, "site").templates
    blocks = lesson and [frozen(each, templates) for each in templates]
    setup = {"language": "en", "lesson": blocks, "page": page, "files": dict(files)}
    worker = Worker(str(folder), json.dumps(setup))
    return worker, first_frame(json.loads(worker.receive()))


def first_frame(answer):
    return unpacked(answer["told"][0]["set"]["_frame"])


def send(worker, kind, **fields):
    revision = worker.page.session.table.revision(worker.page.client)
    return json.loads(worker.receive(json.dumps({"type": kind, "revision": revision} | fields)))


def test_an_autosave_goes_to_the_page_and_comes_back(tmp_path):
    worker, _ = opened(tmp_path / "first")
    send(worker, "start", game="goose", options={}, seats=[{"name": "Оля", "bot": ""}])
    files = send(worker, "move", move="throw")["files"]
    worker, gallery = opened(tmp_path / "second", files)
    (row,) = gallery["earlier"]
    assert row["words"] == "Unfinished Goose: Оля"
    changed = send(worker, "resume", id=row["id"])["files"]
    assert changed.pop(*files) is None and len(changed) == 1


def test_a_files_game_is_on_the_front_page_and_in_the_worker(tmp_path, monkeypatch):
    (path := tmp_path / "pig.py").write_text(PIG)
    build(tmp_path / "site", [], game_files=[path])
    front = json.loads(next(tmp_path.rglob("*.index.en.json")).read_bytes())
    assert (front["games"][0]["id"], front["count"]) == ("Pig", 52)
    with tarfile.open(next(tmp_path.rglob("*.tabletop_widgets.pack"))) as pack:
        assert pack.extractfile("tabletop_widgets/site/own/pig.py").read() == path.read_bytes()
    monkeypatch.setattr("tabletop_widgets.site.worker.GAME_FILES", tmp_path)
    worker, _ = opened(tmp_path / "autosaves")
    assert first_frame(send(worker, "start", **START))["title"] == "Pig"


def test_a_file_that_imports_what_a_browser_lacks_is_refused(tmp_path):
    (path := tmp_path / "pig.py").write_text(f"import numpy.random\nimport pytest\n{PIG}")
    with pytest.raises(SetupError, match=r"pig.py, line 2: A site cannot import pytest"):
        build(tmp_path / "site", [], game_files=[path])
    assert not (tmp_path / "site").exists()


def test_resume_opens_the_game_as_another_tab_has_left_it(tmp_path):
    playing, _ = opened(tmp_path / "playing")
    send(playing, "start", game="goose", options={}, seats=[{"name": "Оля", "bot": ""}])
    earlier, _ = opened(tmp_path / "earlier", send(playing, "move", move="throw")["files"])
    newer = send(playing, "move", move="throw")["files"]
    (row,) = first_frame(json.loads(earlier.store(json.dumps(newer))))["earlier"]
    send(earlier, "resume", id=row["id"])
    assert earlier.page.session.table.match.steps == playing.page.session.table.match.steps


def test_records_go_to_the_page_and_come_back_and_a_deletion_too(tmp_path):
    worker, _ = opened(tmp_path / "first")
    files = {}
    for name in "Ann", "Bo":
        send(worker, "start", game="goose", seats=[{"name": name}, {"bot": "casual"}])
        files |= send(worker, "resign")["files"]
    assert len(files) == 2 and send(worker, "records")["files"] == {}
    again, _ = opened(tmp_path / "second", files)
    assert send(again, "erase", newest=9e9)["files"] == dict.fromkeys(files)


def test_a_lessons_game_outlasts_a_reload(tmp_path):
    lesson = lesson_of(tmp_path, "display(tw.play('goose', 1), tw.play('goose', 1))")
    worker, frame = opened(tmp_path / "first", lesson=lesson, page="own-mine")
    move = {"type": "move", "move": "throw", "revision": frame["revision"], "block": 0}
    files = json.loads(worker.receive(json.dumps(move)))["files"]
    again, _ = opened(tmp_path / "second", files, lesson, "own-mine")
    (played, _), (kept, other) = (
        [each.table.match.steps for each in tab.page.sessions] for tab in (worker, again)
    )
    assert kept == played and kept and not other


def test_two_lessons_keep_their_answers_apart_and_open_a_released_one(tmp_path):
    lesson = lesson_of(tmp_path, "tw.question('Explain your answer.', written=True)")

    def frame_after(page, **message):
        worker, _ = opened(tmp_path / "files", lesson=lesson, page=page)
        return first_frame(json.loads(worker.receive(json.dumps(message | {"block": 0}))))

    written = frame_after("own-a", type="reply", text="Because")
    assert "teacher" not in written["words"]
    records = {written["key"]: written["record"]}
    assert frame_after("own-a", type="find", records=records)["given"] == "Because"
    assert frame_after("own-b", type="find", records=records)["given"] == ""
    wording = hashlib.sha256(b'["Explain your answer.", [], null]').hexdigest()[:16]
    released = {f"question/{wording}": written["record"]}
    assert frame_after("own-b", type="find", records=released)["given"] == "Because"


def test_a_library_is_asked_for_once_and_then_reported(tmp_path, monkeypatch):
    monkeypatch.setitem(libraries.NAMES, "absent", "Absent")
    monkeypatch.setattr(
        "tabletop_widgets.bots.levels._best_move", lambda seat: __import__("absent")
    )
    worker, _ = opened(tmp_path)
    seats = [{"name": "", "bot": "strong"}] * 2
    send(worker, "start", game="five_in_a_row", options={}, seats=seats)
    assert send(worker, "step") == {"library": ["absent", "Absent", False]}
    notices = [told["reply"]["notice"] for _ in "ab" for told in send(worker, "step")["told"][1:]]
    assert notices == ["Absent could not be loaded, so the bots play more simply."]
    assert len(worker.page.session.table.match.history) == 2
