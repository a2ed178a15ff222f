"""Ukrainian and Russian: their catalogues, their grammar, and what a reader of each is shown."""

import json
import re
from collections import Counter
from fractions import Fraction

import nbformat
import pytest
from babel import Locale
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets import cli
from tabletop_widgets.engine import SetupError
from tabletop_widgets.engine.cards import card
from tabletop_widgets.i18n import counted, spoken, tr, translated, using
from tabletop_widgets.i18n.catalogues import languages, preferred, translations
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.rules_panel import rules_html
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.teaching.lessons import paper
from tabletop_widgets.teaching.lessons.editions import editions, map_page
from tabletop_widgets.teaching.lessons.lesson import lessons
from tabletop_widgets.teaching.pools import codes
from tabletop_widgets.teaching.questions.answers import AnswerError, read_number
from tabletop_widgets.teaching.samplers.sampler import SamplerBlock
from tabletop_widgets.teaching.tables import TableBlock
from tabletop_widgets.teaching.tasks import ExperimentBlock, PoolBlock, QuestionBlock
from tests.i18n.pseudo import plain_english
from tests.teaching.test_course import LESSONS, sources, widgets_of
from tests.widgets.page import Page
from tools import translations as catalogues
from tools.make_lessons import folder_of

UK, RU = languages()["uk"], languages()["ru"]
each_language = pytest.mark.parametrize("language", [*translations()], ids=lambda each: each.code)


@each_language
def test_no_message_is_missing_stale_or_wrong(language):
    assert list(catalogues.faults(language)) == [], "Run python -m tools.translations."


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{who} бере",
        "{who} {n} {m}",
        "{who} {n:фішка/фішки}",
        "{who@voc} {n}",
        "{who}{n}||{who}{n}",
    ],
)
def test_a_bad_translation_is_found(text):
    assert catalogues.fault_in(UK, "{who} takes {n:chip}", text)
    assert not catalogues.fault_in(UK, "{who} takes {n:chip}", "{who} бере {n:фішку/фішки/фішок}")


def test_nouns_and_cards_take_their_forms():
    chips = [translated(counted(n, "chip"), UK) for n in (1, 2, 5, 11, 21)]
    assert chips == ["1 фішка", "2 фішки", "5 фішок", "11 фішок", "21 фішка"]
    assert translated(spoken(card("Qs")), UK, "ins") == "дамою пік"
    assert translated(spoken([card("Ah"), card("7c")]), RU, "acc") == "туза червей и семёрку треф"
    assert translated(spoken("Оля"), UK, "ins") == "Оля"


@each_language
@given(number=st.integers(0, 10**6))
def test_plurals_are_cldrs(language, number):
    assert language.noun("one/few/many", number) == Locale(language.code).plural_form(number)


def test_numbers_have_the_languages_marks_and_a_users_template_stays_english():
    text = tr("Ann has {n:,chip}, {p:.1%} and {x}", n=1021, p=0.167, x=0.5)
    assert translated(text, UK) == "Ann has 1\u00a0021 chips, 16,7% and 0,5"


def test_code_gets_english_unless_it_asks():
    table = tw.play("Гусак", ["Оля", "Іван"], manual=True, language="uk")
    table.match.play("4 5")
    assert table.match.log()[0].startswith("Оля throws 4 and 5")
    assert (
        "4 і 5" in table.match.log(language="uk")[0] and plain_english(Page(table).frame) == set()
    )
    assert tw.game("Гусёк").id == "goose"
    with pytest.raises(SetupError, match="no language 'xx': give 'en', 'ru' or 'uk'"):
        tw.lobby(language="xx")


def test_language_is_the_pages_and_a_house_rule_of_that_name_goes_to_the_game():
    class Words(tw.GAMES["seven"]):
        language = tw.option("en", "Spelling", ("en", "fr"))

    table = tw.play(Words(language="fr"), language="uk")
    assert (table.match.game.language, table._speech["code"]) == ("fr", "uk")
    assert tw.play(Words, language="uk")._speech["code"] == "uk"


def test_a_page_changes_its_language():
    page = Page(lobby := tw.lobby())
    page.send("language", code="ru")
    assert "Гусёк" in lobby._catalogue and lobby._speech["words"]["Rules"] == "Правила"
    assert [preferred(tags).code for tags in (["de", "uk-UA", "ru"], ["de"])] == ["uk", "en"]


def test_two_guests_read_different_languages_with_their_own_court_letters():
    (table := TableSession()).table.seat(tw.Match("belote", 1, players=list("ΑΒΓΔ"), paced=True))
    clients = [Client("player", frozenset({0}), language) for language in (UK, languages()["en"])]
    ours, theirs = (json.dumps(table.join(c)[0].content, ensure_ascii=False) for c in clients)
    court = [(">В<", ">J<"), (">К<", ">K<"), (">Т<", ">A<")]
    assert [own in ours for own, _ in court] == [own in theirs for _, own in court] != [False] * 3
    assert "Белот" in ours and "Белот" not in theirs


def test_a_save_does_not_depend_on_the_language():
    def save(language):
        page = Page(tw.play("goose", seed=1, language=language))
        page.table.match.id = "one game"
        page.send("move", move="throw")
        return page.send("save")["file"]["text"]

    assert save("uk") == save("en")


@each_language
@pytest.mark.parametrize("id", tw.GAMES)
def test_a_rules_panel_has_no_english_and_no_field_left(language, id):
    usual = tw.game(id)
    for game in usual, *(usual.with_options(**rules) for rules in usual.presets.values()):
        with using(language):
            html = re.sub("<code>.*?</code>", "", rules_html(game))  # moves, as they are typed
        assert plain_english(html) == set() and "{" not in html


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, Fraction(1, 6)) for text in ("1 з 6", "одна шоста", "один із шести", "1 из 6")),
        *((text, Fraction(1, 6)) for text in ("одна шестая", "один шанс из шести", "Одна шоста.")),
        *((text, Fraction(17, 100)) for text in ("0,17", "17 відсотків", "приблизно 17 %")),
        ("нуль цілих сімнадцять сотих", Fraction(17, 100)),
        ("п’ять тридцять шостих", Fraction(5, 36)),
        ("две трети", Fraction(2, 3)),
        ("три цілих одна третя", Fraction(10, 3)),
        ("двісті шістнадцять", 216),
        ("сто двадцать", 120),
        ("у 6 разів", 6),
        ("у шість разів частіше", 6),
        ("вдвічі", 2),
        ("35 очок", 35),
        ("1 296", 1296),
        ("півтора", Fraction(3, 2)),
        ("половина", Fraction(1, 2)),
        ("мінус одна друга", Fraction(-1, 2)),
    ],
)
def test_an_answer_is_read(text, value):
    assert read_number(text).value == value


@pytest.mark.parametrize(
    "text", ["35 або більше", "не 6", "1 до 5", "6 у квадраті", "багато", "2 тис"]
)
def test_an_answer_that_says_something_else_is_refused(text):
    with pytest.raises(AnswerError):
        read_number(text)


def test_labels_are_shown_and_typed_but_codes_and_files_keep_the_outcomes():
    words = {"labels": {"heads": "герб", "tails": "число"}, "language": "uk"}
    student = Page(tw.experiment("Монета", ["heads", "tails"], id="A coin", **words))
    student.send("real", text="Герб, герб, число")
    assert (student.frame["title"], student.frame["columns"]) == ("Монета", ["герб", "число"])
    teacher = Page(tw.pool(tw.experiment("A coin", ["heads", "tails"])))
    teacher.send("paste", text=student.table.code)
    assert teacher.table.tally == {"heads": 2, "tails": 1}
    assert (
        tw.mystery_die("Кубик Б", id="Die B").exact
        == tw.mystery_die("Die B").exact
        != (tw.mystery_die("Кубик Б").exact)
    )


def facts(lesson):
    """All that is computed: each figure in the text, each answer and each experiment."""
    for block, _, media in lesson.run.blocks:
        match block:
            case QuestionBlock(problem):
                place = problem.choices.index if problem.choices else lambda number: number
                yield media, [*map(place, problem.right)], [*map(place, problem.mistakes)]
            case ExperimentBlock(trial) | PoolBlock(ExperimentBlock(trial)):
                yield media, type(block), trial.title, codes._labels(trial), dict(trial.exact)
            case SamplerBlock():
                yield media, block.size, sorted(block.weights), block.confidence
            case TableBlock():
                yield media, repr(block.game)
    figures = (str(figure).split("---")[-1] for figure in lesson.run.figures)  # a table's body
    digits = ("".join(filter(str.isdigit, figure)) for figure in figures)
    yield Counter(filter(None, digits)), list(lesson.minutes.values())


@pytest.mark.parametrize("lesson", lessons(UK), ids=lambda lesson: lesson.name)
def test_a_ukrainian_lesson_has_the_english_ones_figures(lesson):
    assert lesson.language is UK and list(facts(lesson)) == list(facts(LESSONS[lesson.number]))
    for path, notebook in editions(lesson).items():
        assert sources(nbformat.read(folder_of(lesson) / path, 4)) == sources(notebook)
    shown = widgets_of(lesson)
    assert {value._speech["code"] for value in shown} == {"uk"}
    assert plain_english([Page(value).frame for value in shown]) == set()
    worksheet = re.sub(r"(?s)<(code|pre)\b.*?</\1>", "", paper.page(lesson))
    assert plain_english(worksheet[worksheet.index("<h1>") :]) == set()
    assert re.findall(r"(?i)\bнатис|кнопк|меню", paper.page(lesson, is_key=True)) == []


def test_the_ukrainian_course_is_whole(tmp_path, monkeypatch):
    assert [lesson.number for lesson in lessons(UK)] == list(range(1, 17))
    page = nbformat.read(folder_of(lessons(UK)[0]) / "teacher" / "course.ipynb", 4)
    assert sources(page) == sources(map_page(UK))
    monkeypatch.chdir(tmp_path)
    cli.main(["--lesson", "1", "--language", "uk", "--print"])
    cli.main(["--lesson", "1", "--print"])
    assert "Для вчителя" not in (tmp_path / "01-six-uk-worksheet.html").read_text(encoding="utf-8")
    assert "Відповідь" in (tmp_path / "01-six-uk-answers.html").read_text(encoding="utf-8")


def test_default_names_follow_the_viewers_language_after_a_save(tmp_path):
    tw.Match("goose", players=["", "Bot 9", tw.bot()], seed=1).save(path := tmp_path / "goose.json")
    names = [translated(player.name, UK) for player in tw.Match.load(path).players]
    assert names == ["Гравець 1", "Bot 9", "Бот 3"]
    moved = tw.Match("goose", players=["Player 2", "Player 1"]).players
    assert [translated(player.name, UK) for player in moved] == ["Гравець 2", "Гравець 1"]
