"""Sentences that another language cannot build as English does."""

import base64
import io

import openpyxl
import pytest
from matplotlib.figure import Figure

import tabletop_widgets as tw
from tabletop_widgets.i18n.catalogues import languages, translations
from tabletop_widgets.teaching.lessons import markup
from tests.widgets.page import Page


@pytest.mark.parametrize(
    ("keep", "language", "words"),
    [
        ("keep", "uk", "Маша нічого не залишає."),
        ("keep", "ru", "Маша ничего не оставляет."),
        ("keep red red red red", "ru", "Маша оставляет 4 красные птицы."),
        ("keep red red red red", "en", "Маша keeps red, red, red and red."),
    ],
)
def test_the_dice_that_are_kept(keep, language, words):
    match = tw.Match("xi_yatzy", players=["Маша"], manual=True)
    match.play("red red red red king")
    match.play(keep)
    assert match.log(language=language)[-1] == words


def test_a_chart_is_described_in_its_lessons_language():
    (figure := Figure()).add_subplot(xlabel="очки")
    assert 'alt="Діаграма: очки"' in markup.output(figure, languages()["uk"])


def work_in(language):
    """A nameless student's experiment, and their download."""
    experiment = tw.experiment("Кубик", tw.Dice(1), language=language)
    question = tw.question("Шістка?", 1 / 6, language=language)
    die = tw.mystery_die("Загадка", language=language)
    Page(die).send("run", count=10), Page(die).send("verdict", text="It is fair")
    experiment.run(30, seed=1), question.check("1/2")
    return experiment, base64.b64decode(Page(experiment).send("workbook")["file"]["base64"])


@pytest.mark.parametrize("language", [each.code for each in translations()])
def test_a_students_download_has_no_english(language):
    book = openpyxl.load_workbook(io.BytesIO(work_in(language)[1]))
    cells = [cell for sheet in book for row in sheet.values for cell in (sheet.title, *row)]
    assert "1/2" in cells
    assert [cell for cell in cells if any("a" <= c <= "z" for c in str(cell))] == []


@pytest.mark.parametrize("language", list(languages()))
def test_a_download_in_any_language_counts_once_beside_its_code(language):
    experiment, workbook = work_in(language)
    page = Page(pool := tw.pool(experiment))
    page.send("file", name="my-work.xlsx", buffers=[workbook])
    page.send("add")
    assert pool.tally == experiment.tally
    page.send("paste", text=experiment.code)
    assert pool.tally == experiment.tally
