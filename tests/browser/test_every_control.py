"""No control, on any kind of page or in any role, throws or sends what Python cannot take."""

from contextlib import closing, contextmanager

import pytest

import tabletop_widgets as tw
from tabletop_widgets.scene.drawing import is_race
from tabletop_widgets.site.build import build
from tabletop_widgets.teaching.lessons.lesson import Lesson
from tests.browser.controls import PROBE, press_everything
from tests.browser.static import hosting, pyodide_with_numpy
from tests.browser.visitor import served, visit
from tests.server.guest import Guest

pytestmark = pytest.mark.slow
LESSON = """# One of each
```question
Which are even?
- [x] Two
- [ ] Three
- [x] Four
```
## Throw
```experiment
Heads
coins: 1
```
```pool
```
```experiment
Is it fair?
mystery: yes
```
```question
What is the chance of a head?
answer: 1/2
```
```question
Why?
written: yes
```
```game
Goose
speed: fast
disable: odds
```
"""
BLOCKS = """
heads = tw.experiment('Heads', tw.Dice(1, sides=2))
table = tw.pool(heads)
display(heads, tw.question('A six?', 1 / 6), table)
"""
# No game is left from before, and a room that the lobby opens is on loopback.
APART = """
import contextlib, os, tempfile
from unittest.mock import patch
apart = contextlib.ExitStack()
home = apart.enter_context(tempfile.TemporaryDirectory())
apart.enter_context(patch.dict(os.environ, TABLETOP_WIDGETS_HOME=home))
ours = 'tabletop_widgets.server.addresses.of_this_computer'
apart.enter_context(patch(ours, lambda: ['127.0.0.1']))
"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "each.md"
    path.write_text(LESSON)
    return path


@pytest.fixture
def cell(lab):
    """Runs code in the notebook, whose browser has nothing of ours stored."""

    def forget():
        keys = "Object.keys(localStorage).filter((key) => key.startsWith('tabletop-widgets'))"
        lab.page.evaluate(f"{keys}.forEach((key) => localStorage.removeItem(key))")

    @contextmanager
    def cell(code):
        forget()
        lab.page.evaluate(f"() => {{ {PROBE} }}")
        lab.python(APART)
        try:
            lab.run(code)
            yield lab.page
        finally:
            lab.page.evaluate("void (document.fullscreenElement && document.exitFullscreen())")
            lab.python("with apart: table.close()")
            forget()

    return cell


@pytest.fixture
def browse(_lab):
    """Opens an address in a browser with nothing stored, after any script of the test's own."""

    @contextmanager
    def browse(address, script=""):
        with visit(_lab, "about:blank") as visitor:
            visitor.page.add_init_script(PROBE + script)
            visitor.page.goto(address)
            yield visitor.page

    return browse


def hosted(*game, **options):
    return closing(tw.host(*game, ip="127.0.0.1", resume=False, **options))


def words_of(pressed):
    """What the controls say, without where they are."""
    return {name.rpartition(": ")[2] for name in pressed}


@pytest.mark.parametrize(
    ("game", "some"),
    [("piglet", {"Redo", "Odds", "Review"}), ("draughts", {"Hint", "Save PDN", "Draw"})],
)
def test_a_table_in_a_notebook(cell, game, some):
    @contextmanager
    def up_to_the_lobby():
        with cell(f"table = tw.play({game!r}, ['Ann', 'Bo'], seed=1)\ntable") as page:
            page.evaluate("probe.passedOver.push('.tw-lobby *')")
            yield page

    assert words_of(press_everything(up_to_the_lobby)) >= some


def test_the_lobby_in_a_notebook(cell):
    @contextmanager
    def up_to_a_room():
        with cell("table = tw.lobby()\ntable") as page:
            page.evaluate("probe.passedOver.push('.tw-room *')")
            yield page

    assert words_of(press_everything(up_to_a_room)) >= {"Kind", "Invite players", "All games"}


def with_bo_away(page):
    """Have a guest join the room that this page hosts, and then lose the connection."""
    Guest(page.locator(".tw-address").inner_text(), "Bo").cut()
    page.locator(".tw-chairs li", has_text="away").wait_for()
    return page


def test_the_host_of_a_room_in_a_notebook(cell):
    @contextmanager
    def hosting_bo():
        with cell("table = tw.host('goose', 2, ip='127.0.0.1', speed='instant')\ntable") as page:
            page.evaluate("probe.passedOver.push('[data-phase=closed] *')")  # it leads to the lobby
            yield with_bo_away(page)

    assert words_of(press_everything(hosting_bo)) >= {"Start", "Remove Bo", "Close the room"}


def test_blocks_in_a_notebook(cell, tmp_path):
    (sheet := tmp_path / "7B.csv").write_bytes("Ім'я;1;2\r\nОля;1;5".encode("cp1251"))

    @contextmanager
    def with_an_upload():
        with cell(BLOCKS) as page:
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Upload files").click()
            chooser.value.set_files(sheet)
            page.wait_for_selector(".tw-checklist")
            yield page

    some = {"Copy my code", "Bring my work back", "Show the answer", "Add 1 student", "Cancel"}
    assert words_of(press_everything(with_an_upload)) >= some


def test_a_sampler_in_a_notebook(cell):
    code = "table = tw.sampler({'red': 3, 'black': 1}, 4, confidence=0.95)\ntable"
    some = {"The chance of red", "Reset the chances", "Start again", "Confidence level", "Zoom in"}
    assert words_of(press_everything(lambda: cell(code))) >= some


def test_a_class_in_a_notebook(cell, lesson):
    code = f"table = tw.host(lesson={str(lesson)!r}, ip='127.0.0.1', resume=False)\ntable"
    assert words_of(press_everything(lambda: cell(code))) >= {"Start the lesson", "Copy the link"}


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    with served(tmp_path_factory.mktemp("lobby"), "--lobby") as (address, _):
        yield address


def test_the_served_lobby(browse, lobby):
    pressed = press_everything(lambda: browse(lobby))
    assert words_of(pressed) >= {"Kind", "Invite players", "Resume", "All games"}


def test_the_host_of_a_served_room(browse, lobby):
    @contextmanager
    def inviting():
        with browse(lobby) as page:
            page.locator("[data-game=goose]").click()
            page.get_by_role("button", name="Invite players").click()
            yield with_bo_away(page)

    some = {"Start", "Remove Bo", "Let a bot play", "Lock the room", "Close the room", "Yes"}
    assert words_of(press_everything(inviting)) >= some


@pytest.mark.parametrize(
    ("role", "some"), [("player", {"throw", "Undo", "Resign"}), ("onlooker", {"History", "Room"})]
)
def test_a_guest_in_a_room(browse, role, some):
    @contextmanager
    def joined():
        with hosted("piglet", 2, seed=1, speed="instant") as room, browse(room.url) as page:
            if role == "onlooker":
                bo = Guest(room.url, "Bo")
                room.start()
                bo.cut()
            page.get_by_label("Name").fill("Ann")
            page.get_by_role("button", name="Join").click()
            page.wait_for_selector(".tw-join", state="detached")
            if role == "player":
                room.start()
            page.wait_for_selector(".tw-game")
            yield page

    assert words_of(press_everything(joined)) >= some


def be_asked(room, page, bo):
    room.start()
    bo.wait(lambda: "items" in bo.frame).ask("rematch")
    page.get_by_role("button", name="Agree").wait_for()


def ask(room, page, bo):
    room.start()
    for name in "Menu", "Rematch":
        page.get_by_role("button", name=name).click()
    page.get_by_role("button", name="Withdraw").wait_for()


def race(room, page, bo):
    room.timed = False
    room.start()
    with room._room.changing():
        while not is_race(room.match):
            room.match.push("throw")
    page.wait_for_selector(".tw-go-on:enabled")


@pytest.mark.parametrize(
    ("begin", "some"), [(be_asked, {"Agree", "Refuse"}), (ask, {"Withdraw"}), (race, {"Go on"})]
)
def test_a_guests_requests_and_races(browse, begin, some):
    @contextmanager
    def begun():
        with hosted("corsican_war", 2, seed=1) as room, browse(room.url) as page:
            page.get_by_label("Name").fill("Ann")
            page.get_by_role("button", name="Join").click()
            page.wait_for_selector(".tw-join", state="detached")
            with (bo := Guest(room.url, "Bo")).socket:
                begin(room, page, bo)
                page.evaluate("probe.passedOver.push(':not(.tw-request *, .tw-race *)')")
                yield page

    assert words_of(press_everything(begun)) >= some


def test_the_teacher(browse, lesson):
    @contextmanager
    def teaching():
        with hosted(lesson=lesson) as room, browse(room.teacher_url) as page:
            Guest(room.url, "Bo").cut()
            page.wait_for_selector(".tw-roster tbody")
            yield page

    some = {"Go on", "Remove Bo", "Answer key", "End the class", "10 times", "Hide the answer"}
    assert words_of(press_everything(teaching)) >= some


def test_the_teachers_home(browse, lesson):
    @contextmanager
    def at_home():
        with hosted(lesson=lesson) as room:
            Guest(room.url, "Bo").cut()
            room._class.close()
            with browse(room.teacher_url) as page:
                page.wait_for_selector(".tw-home-classes li")
                yield page

    some = {"Begin", "Reopen", "Download", "Delete", "Preview", "Label"}
    assert words_of(press_everything(at_home)) >= some


@pytest.mark.parametrize(
    ("block", "some"), [(0, {"Show everyone the answer", "Next"}), (2, {"Simulate 10,000", "Back"})]
)
def test_the_projector(browse, lesson, block, some):
    @contextmanager
    def projecting():
        with hosted(lesson=lesson) as room:
            room._class.record.projected = room._class._work.keys[block]
            with browse(f"{room.teacher_url}&projector") as page:
                page.wait_for_selector(".tw-slide[data-kind]")
                yield page

    assert words_of(press_everything(projecting)) >= some


def studying(browse, lesson, script=""):
    @contextmanager
    def opening():
        with hosted(lesson=lesson) as room, browse(room.url, script) as page:
            room.start()
            yield page

    return opening


def test_a_student(browse, lesson):
    some = {
        "Join",
        "That is not me",
        "10 times",
        "It is fair",
        "Hand in",
        "Ask a classmate to play",
    }
    assert words_of(press_everything(studying(browse, lesson))) >= some


@pytest.fixture(scope="module")
def site(tmp_path_factory, lesson):
    root = tmp_path_factory.mktemp("www")
    build(root / "box", [Lesson(lesson)], pyodide_with_numpy(root / "pyodide"))
    with hosting(root / "box") as (address, _):
        yield address


@pytest.mark.parametrize(
    ("page", "some"),
    [
        ("index", {"Language"}),
        ("games", {"Kind", "Odds", "All games"}),
        ("own-each", {"Add mine", "It is fair", "Hand in", "Menu"}),
    ],
)
def test_the_site(browse, site, page, some):
    assert words_of(press_everything(lambda: browse(f"{site}{page}.html"))) >= some


@pytest.mark.parametrize(
    ("sent", "refusal"),
    [("jion", "makes no sense"), ("end", "cannot be done from"), ("join", "ZeroDivisionError")],
)
def test_a_planted_fault_is_found(browse, lesson, monkeypatch, sent, refusal):
    script = f"""{{
        const {{ send }} = WebSocket.prototype;
        WebSocket.prototype.send = function (text) {{
            send.call(this, text.replace('"type":"join"', '"type":"{sent}"'));
        }};
    }}"""

    @contextmanager
    def faulty():
        with studying(browse, lesson, script)() as page:
            if sent == "join":
                monkeypatch.setattr("tabletop_widgets.session.protocol.validated", lambda *_: 1 / 0)
            yield page

    with pytest.raises(AssertionError, match=refusal):
        press_everything(faulty)
