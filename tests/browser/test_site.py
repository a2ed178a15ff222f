"""The static site, in Pyodide, from a plain server."""

import json
import re
from functools import partial
from unittest import mock

import pytest
from playwright.sync_api import expect

import tabletop_widgets as tw
from tabletop_widgets.cli import notebooks
from tabletop_widgets.site import packs
from tabletop_widgets.site.build import build
from tabletop_widgets.teaching.lessons.lesson import COURSE, Lesson
from tabletop_widgets.teaching.questions.answers import spell
from tests.browser.axe import serious_faults
from tests.browser.lab import SEEDED
from tests.browser.static import PYODIDE, hosting, pyodide_with_numpy
from tests.browser.test_devices import without
from tests.browser.test_other_browsers import Browser, firefox
from tests.browser.visitor import PHONE, TABLET, Visitor, Widget, visit
from tests.session.test_game_files import PIG
from tests.teaching.test_course import LESSONS, problems_in
from tests.widgets.page import Page

pytestmark = [pytest.mark.slow, pytest.mark.browser]
LONG = {"timeout": 120_000}


def seeded(pack, *left_out):
    files = pack(*left_out)
    files["tabletop_widgets/__init__.py"] += (SEEDED / "sitecustomize.py").read_bytes()
    return files


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    lessons = [*LESSONS.values(), Lesson(COURSE / "uk" / "02-sums.md")]
    (root / "pig.py").write_text(PIG)
    with mock.patch.object(packs, "ours", partial(seeded, packs.ours)):
        pyodide = pyodide_with_numpy(root / "pyodide")
        build(root / "box", lessons, pyodide, notebooks.originals(), [root / "pig.py"])
    return root / "box"


@pytest.fixture(scope="module")
def site(folder):
    with hosting(folder) as (address, _):
        yield address


@pytest.fixture(scope="module")
def player(_lab, site):
    with visit(_lab, f"{site}games.html") as visitor:
        player = start(ready(visitor).table(), "goose")
        player.menu().root.get_by_label("Speed").select_option("instant")  # for later games too
        yield player.press("Close")
        assert visitor.asked_elsewhere() == []


def ready(visitor):
    visitor.page.wait_for_selector("body[data-ready]")
    return visitor


def start(player, id, level=None, **options):
    if player.find(".tw-game").count():
        player.press("All games")
    player.find(f"[data-game={id}]").click()
    for name, value in options.items():
        field = player.find(f".tw-setup [name={name}]")
        field.select_option(value) if field.evaluate("n => n.options") else field.fill(value)
    if level:
        player.find(".tw-setup select:has([value=strong])").last.select_option(level)
    player.find(".tw-start").click()
    player.find(".tw-game").wait_for()
    return player


def test_a_files_game_is_played_without_a_library(player):
    assert start(player, "Pig").act() and player.wait().text("log")
    assert player.text("notice") == ""
    assert not [request.url for request in player.lab.requests if ".whl" in request.url]


@pytest.mark.parametrize(
    ("id", "options"),
    [
        ("goose", {"squares": "20"}),
        ("wolf_and_sheep", {"size": "0"}),
        ("polignac", {"target": "1"}),
        ("zanzibar", {"rounds": "1"}),
    ],
)
def test_a_game_of_each_family_is_finished(player, id, options):
    start(player, id, **options)
    while player.act():
        pass
    assert "win" in player.text("status")
    expect(player.press("Rules").find(".tw-rules")).to_contain_text("House rules", **LONG)


def test_numpy_is_loaded_when_needed_and_play_goes_on_without_scipy(player):
    start(player, "goose", squares="20").press("Odds")
    expect(player.find(".tw-odds")).to_contain_text("Calculated", **LONG)
    assert [request.url for request in player.lab.requests if "numpy" in request.url]
    start(player.press("Odds"), "xi_yatzy", "strong")
    while "SciPy could not be loaded" not in player.wait().text("notice"):
        assert player.act()
    assert player.act() and "Bot 2" in player.wait().text("log")
    player.press("Resign").press("Yes").press("Review")
    expect(player.find(".tw-review")).to_contain_text("An estimate, in chances to win.", **LONG)


def test_a_game_outlives_a_reload_and_the_network_and_its_save_opens_here(lab, folder, tmp_path):
    with visit(lab, "about:blank", PHONE) as visitor:
        page = visitor.page
        with hosting(folder) as (address, _):
            page.goto(address)
            expect(page.get_by_role("link", name="2. Which sum")).to_be_visible()
            assert serious_faults(page) == []
            page.goto(f"{address}games.html#goose")
            (goose := visitor.table()).find(".tw-start").click()  # before Python is there
            goose.press("Throw")
            page.wait_for_selector("body[data-offline]")
            log = goose.text("log")
        page.goto(address)
        page.get_by_label("Language").select_option("uk")
        page.get_by_role("link", name="2. Яку суму").click()
        page.get_by_label("Мова").select_option("en")
        expect(page.get_by_role("heading", name="2. Which sum")).to_be_visible(**LONG)
        page.goto(f"{address}games.html#goose")
        assert ready(visitor).table().press("Resume").text("log") == log
        with page.expect_download() as download:
            goose.press("Save")
        assert tw.Match.load(download.value.path()).log()[-1] in log
        (ours := tw.Match("yams", seed=3, players=["Оля"])).save(tmp_path / "yams.json")
        with page.expect_file_chooser() as chooser:
            goose.menu().button("Open").click()
        chooser.value.set_files(tmp_path / "yams.json")
        expect(goose.find(".tw-log")).to_contain_text(ours.log()[-1], **LONG)
        expect(goose.press("Rules").find(".tw-rules")).to_contain_text("Yams", **LONG)
        page.goto(f"{address}lesson-1.html")
        assert visitor.experiment().press("10 times").figures("You")[-1] == "10"


def test_a_class_file_in_an_old_code_page_is_read(lab, site, tmp_path):
    (path := tmp_path / "7B.csv").write_bytes("Ім'я;2;7\r\nОля;1;5\r\nЮля;0;9".encode("cp1251"))
    with visit(lab, f"{site}lesson-2.html") as visitor:
        with ready(visitor).page.expect_file_chooser() as chooser:
            visitor.pool().button("Upload files").click()
        chooser.value.set_files(path)
        expect(visitor.page.get_by_text("read as cp1251").first).to_be_visible(**LONG)
        expect(visitor.page.get_by_text("Юля").first).to_be_visible()


def test_the_lobby_and_a_lessons_text_need_no_python(lab, folder, site):
    with visit(lab, "about:blank") as visitor:
        visitor.page.context.route("**/pyodide/**", lambda route: route.abort())
        visitor.page.goto(f"{site}games.html")
        expect(visitor.page.locator(".tw-tile")).to_have_count(52)
        expect(visitor.page.locator(".tw-offline")).to_contain_text("could not be loaded", **LONG)
        visitor.page.goto(f"{site}lesson-2.html")
        visitor.page.get_by_role("button", name="Work it out").click()
        expect(visitor.page.get_by_role("heading", name="Work it out")).to_be_visible()
    for_the_page = next(folder.rglob("*.lesson-2.json")).read_text(encoding="utf-8")
    assert "longest diagonal" not in for_the_page and "For the teacher" not in for_the_page


def test_a_browser_that_cannot_run_python_is_not_told_to_check_its_connection(lab, site):
    with visit(lab, "about:blank") as visitor:
        without("1lh", visitor.page)
        visitor.page.context.route("**/pyodide/**", lambda route: route.abort())
        visitor.page.goto(f"{site}games.html")
        expect(visitor.page.locator(".tw-offline")).to_contain_text("cannot run Python", **LONG)


def answer(question, problem):
    if problem.choices:
        choices = question.find(".tw-choice")
        for text in problem.right or problem.choices[:1]:
            choices.nth(problem.choices.index(text)).click()
    else:
        question.find("input, textarea").fill(spell(next(iter(problem.right), 1)).split(", or ")[0])
    if (go := question.find(".tw-primary")).count():
        go.click()
    verdict = "right" if problem.right else "noted"
    expect(question.find(f"[data-verdict={verdict}]")).to_be_visible(**LONG)


def widgets(visitor, kind):
    return [
        Widget(visitor, root=root) for root in visitor.page.locator(f"[data-kind={kind}]").all()
    ]


# Starting Python is most of a lesson's time, so each takes over the worker of the one before.
ONE_WORKER = """if (opener) window.Worker = function (address, options) {
    return opener.worker ??= new opener.Worker(new URL(address, location), options);
}"""


@pytest.fixture(scope="module")
def contents(_lab, site):
    with visit(_lab, site, TABLET | {"service_workers": "block"}) as visitor:
        visitor.page.context.add_init_script(ONE_WORKER)
        yield visitor


@pytest.mark.parametrize("number", range(1, 17))
def test_a_lesson_is_finished(contents, number):
    problems, earlier = problems_in(LESSONS[number], "site"), len(contents.requests)
    with contents.page.expect_popup() as opened:
        contents.page.evaluate(f"void open('lesson-{number}.html')")
    with opened.value as page:
        student = Visitor(page)
        for question, problem in zip(widgets(ready(student), "question"), problems, strict=True):
            answer(question, problem)
        for experiment in widgets(student, "experiment"):
            assert experiment.press("10 times").figures("You")[-1] in ("10", "20")
            if "verdict" in experiment.root.inner_text():
                experiment.open("Give your verdict").press("It is fair")
        for pool in {pool.text("title"): pool for pool in widgets(student, "pool")}.values():
            pool.press("Add mine").press("Simulate 10,000").press("Show the exact answer")
            assert (pool.figures("Class")[-1], pool.figures("Simulation")[-1]) == ("10", "10,000")
            assert pool.figures("Exact")
        for root in page.locator(".tw-root:not(.tw-lesson)").all():
            assert (table := Widget(student, root=root)).act() and table.text("notice") == ""
        assert not any(".whl" in request.url for request in contents.requests[earlier:])
        for sampler in widgets(student, "sampler"):  # only a draw needs NumPy
            sampler.button("10 samples").dispatch_event("click")
            expect(sampler.root).to_contain_text("Sample 10:", **LONG)
        assert student.asked_elsewhere() + contents.asked_elsewhere() == []
    assert any(".wasm" in request.url for request in contents.requests)


OWN_STATISTIC = """
```python
import numpy as np
import tabletop_widgets as tw
tw.sampler([7], 3, lambda sample: np.prod(sample))
```
"""


def test_a_teachers_lesson_has_its_maths_its_game_and_its_statistic(lab, tmp_path):
    text = COURSE.with_name("example.md").read_text(encoding="utf-8")
    (tmp_path / "example.md").write_text(text + OWN_STATISTIC, encoding="utf-8")
    lesson = Lesson(tmp_path / "example.md")
    build(tmp_path / "own", [lesson], pyodide_with_numpy(tmp_path / "pyodide"))
    with (
        hosting(tmp_path / "own") as (address, _),
        visit(lab, f"{address}own-example.html") as student,
    ):
        number = list(widgets(ready(student), "question"))[2]
        expect(number.find("math")).to_contain_text("one", **LONG)
        answer(number, problems_in(lesson, "site")[2])
        assert Widget(student, root=student.page.locator(".tw-root:not(.tw-lesson)")).act()
        (sampler,) = widgets(student, "sampler")
        sampler.button("1 sample").dispatch_event("click")
        expect(sampler.root).to_contain_text("the statistic is 343", **LONG)


MINE = """# {title}
```experiment
A die
dice: 1
```
```question
Explain.
written: yes
```
```game
Goose
players: 1
```"""
# As JupyterLite does behind a cell that fails. The page also sleeps through other tabs' changes.
DEAF = """{
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (sent) {
        if (window.isHeard || !sent.message) postMessage.call(this, sent);
    };
    addEventListener("storage", (event) => event.stopImmediatePropagation());
}"""


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_a_rebuild_arrives_whole(lab, tmp_path, service_workers):
    def rebuild(title):
        (path := tmp_path / "mine.md").write_text(MINE.format(title=title))
        build(tmp_path / "site", [Lesson(path)], PYODIDE)

    rebuild("Monday")
    with (
        hosting(tmp_path / "site", max_age=600) as (address, _),
        visit(lab, address, {"service_workers": service_workers}) as student,
    ):
        page = student.page
        page.get_by_role("link", name="Monday").click()
        expect(page.get_by_role("heading", name="Monday")).to_be_visible(**LONG)
        if service_workers == "allow":
            page.wait_for_selector("body[data-offline]")
        rebuild("Tuesday")
        page.goto(address)
        page.get_by_role("link", name="Tuesday").click()
        expect(page.get_by_role("heading", name="Tuesday")).to_be_visible(**LONG)
        if service_workers == "allow":
            page.wait_for_selector("body[data-offline]")
            kept = "async () => (await (await caches.open((await caches.keys())[0])).keys())"
            urls = page.evaluate(f"{kept}.map((request) => request.url)")
            assert len([url for url in urls if url.endswith("own-mine.json")]) == 1


def test_a_second_tab_adds_to_the_work_of_the_first(lab, tmp_path):
    (path := tmp_path / "mine.md").write_text(MINE.format(title="Mine"))
    build(tmp_path / "site", [Lesson(path)], PYODIDE)
    with (
        hosting(tmp_path / "site") as (address, _),
        visit(lab, f"{address}own-mine.html") as first,
    ):
        first.experiment().press("10 times")
        first.question("Explain").type("Your answer", "Luck", "Hand in")
        log = first.table().press("Throw").text("log")
        (second := Visitor(first.page.context.new_page())).page.add_init_script(DEAF)
        second.page.goto(first.page.url)
        expect(second.table().find(".tw-log")).to_have_text(log, use_inner_text=True, **LONG)
        second.page.evaluate("window.isHeard = true")
        second.experiment().button("10 times").click()
        expect(first.experiment().find(".tw-legend").first).to_contain_text("20 trials", **LONG)
        expect(second.question("Explain").find("textarea")).to_have_value("Luck", **LONG)
        first.experiment().press("10 times")
        second.experiment().button("10 times").click()
        expect(first.experiment().find(".tw-legend").first).to_contain_text("40 trials", **LONG)


def test_work_outlives_a_reload_and_codes_pass_both_ways(lab, site):
    ours = Page(tw.experiment("The sum of two dice", tw.Dice(2), sum))
    ours.send("run", count=1000)
    with visit(lab, f"{site}lesson-2-uk.html") as student:
        throws = student.experiment().press("10 times")
        throws.open("Use real dice").type("type a list", "3+4", "Add")
        student.pool().type("Paste the result codes", ours.table.code, "Add codes")
        assert student.pool().figures("Class")[-1] == "1,000"
        (teacher := Page(tw.pool(ours.table))).send("paste", text=(code := throws.text("code")))
        assert sum(teacher.table.tally.values()) == 11
        student.page.get_by_label("Language").select_option("uk")  # which reloads the page
        expect(student.page.locator("section:visible .tw-code:lang(uk)")).to_be_visible(**LONG)
        expect(student.experiment("10 разів").find(".tw-code")).to_have_text(code, **LONG)
        with student.page.expect_download() as download:
            student.experiment().open("Відновити").press("Зберегти роботу у файл")
        results = tw.read_results(download.value.path())
        assert (results["count"].sum(), *set(results["experiment"])) == (11, "The sum of two dice")
        assert not [request.url for request in student.requests if "ru." in request.url]


def in_jupyterlite(visitor, site, notebook):
    visitor.page.goto(f"{site}lite/lab/index.html?path={notebook}")
    visitor.page.get_by_text("Python (Pyodide) | Idle").wait_for()
    visitor.page.get_by_role("menuitem", name="Run", exact=True).click()
    visitor.page.get_by_role("menuitem", name="Run All Cells", exact=True).click()


def test_goose_and_lesson_2_in_jupyterlite(lab, site):
    with visit(lab, "about:blank") as visitor:
        in_jupyterlite(visitor, site, "start.ipynb")
        assert "throws" in start(visitor.table(), "goose").press("Throw").text("log")
    with visit(lab, "about:blank", {"viewport": {"width": 1280, "height": 6000}}) as visitor:
        in_jupyterlite(visitor, site, "lessons/02-sums.ipynb")
        # The coding extension fails without SciPy, and JupyterLite then drops all that is queued.
        expect(visitor.page.locator(".jp-InputPrompt").last).to_have_text(re.compile(r"\d"), **LONG)
        legend = visitor.experiment().press("10 times").find(".tw-legend")
        expect(legend).to_contain_text("10 trials", **LONG)
        ear = visitor.question("for an ear").type("Your answer", "1/6", "Check")
        expect(ear.find("[data-verdict=right]")).to_be_visible(**LONG)
        assert visitor.asked_elsewhere() == []


def test_goose_and_lesson_2_in_firefox(site):
    with firefox() as driver:
        driver.set_window_size(1100, 900)
        driver.get(f"{site}games.html#goose")
        (browser := Browser(driver)).click(browser.one(".tw-start"))
        browser.click(browser.one("[data-move=throw]"))
        browser.one(".tw-log", "throws")
        driver.get(f"{site}lesson-2.html")
        browser.click(browser.one("[title=Experiment]"))
        browser.press("10 times", browser.one("[data-kind=experiment]"))
        browser.click(browser.one("[title='Work it out']"))
        ear = browser.one("[data-kind=question]", "for an ear")
        browser.one("input", "", ear).send_keys("1/6")
        browser.press("Check", ear)
        browser.one("[data-verdict=right]", "", ear)


IN_PYODIDE = """async (code) => {
    const { pyodide: path, paths } = JSON.parse(document.body.dataset.site);
    const pyodide = await (await import(new URL(`${path}pyodide.mjs`, location))).loadPyodide();
    pyodide.unpackArchive(await (await fetch(paths['tabletop_widgets.pack'])).arrayBuffer(), 'xztar');
    return pyodide.runPython(code);
}"""
PLAY = """
import json, tabletop_widgets as tw
def steps(id):
    bots = [tw.bot("casual")] * tw.game(id).players
    return tw.Match(id, 7, players=bots, step_limit=25).steps
"""
# As a page would: each game is begun, and then it gets a few moves and bots' steps.
IN_THE_WORKER = """
from tabletop_widgets.scene.drawing import is_race
from tabletop_widgets.site.worker import Worker
setup = {"language": "en", "lesson": None, "page": None, "files": {}}
(worker := Worker("/autosaves", json.dumps(setup))).receive()
table = worker.page.session.table

def send(kind, **fields):
    message = {"type": kind, "revision": table.revision(worker.page.client)} | fields
    answer = json.loads(worker.receive(json.dumps(message)))
    assert "library" not in answer, (message, answer)
    assert not any(told.get("reply", {}).get("notice") for told in answer["told"]), (message, answer)

for id in tw.GAMES:
    send("start", game=id, seats=[{"name": "Ann"}, *[{"bot": "casual"}] * (tw.game(id).players - 1)])
    match = table.match
    while len(match.history) < 6 and not match.result and not is_race(match):
        made = len(match.history)
        send("step") if match.is_automatic else send("move", move=str(match.moves()[0]))
        assert len(match.history) > made, id
    send("gallery")
json.dumps({id: steps(id) for id in tw.GAMES})
"""


def test_every_game_is_played_without_a_library_and_a_seed_gives_the_same_game_as_here(lab, site):
    exec(PLAY, here := {})
    with visit(lab, site) as visitor:
        there = json.loads(visitor.page.evaluate(IN_PYODIDE, PLAY + IN_THE_WORKER))
    assert there == {id: list(here["steps"](id)) for id in tw.GAMES}


def test_records_outlast_a_reload_and_open_and_are_deleted_on_a_phone(lab, site):
    with visit(lab, f"{site}games.html", PHONE) as visitor:
        page, player = visitor.page, ready(visitor).table()
        player.find("[data-game=zanzibar]").click()
        player.press("Play").press("Throw")
        player.menu().press("Resign").press("Yes")
        expect(player.find(".tw-evening")).to_have_text("Wins tonightBots 1Player 1 0")
        page.goto(f"{site}games.html")
        ready(visitor).table().press("Records")
        expect(page.locator(".tw-players")).to_contain_text("Won 0 of 1")
        expect(page.locator(".tw-records")).to_contain_text("Dice thrown: 3.")
        assert serious_faults(page) == [] and page.evaluate("document.body.scrollWidth") <= 360
        player.press("Review")
        expect(page.locator(".tw-review")).to_be_visible()
        player.press("Close review").press("Another game")
        player.press("Delete").press("No").press("Delete").press("Yes")
        expect(page.locator(".tw-records")).to_contain_text("Finish a game")
        expect(page.locator(".tw-records")).to_be_focused()
        assert page.evaluate("Object.keys(localStorage).filter((k) => /records/.test(k))") == []
