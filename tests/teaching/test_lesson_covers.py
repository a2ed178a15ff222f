"""A lesson's picture and its line, for lists of lessons."""

from base64 import b64decode
from xml.etree import ElementTree

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine import SetupError
from tabletop_widgets.scene.drawing import picture_of
from tabletop_widgets.teaching.lessons.lesson import Lesson, all_editions, lessons


@pytest.fixture
def typed(tmp_path):
    def read(text):
        (path := tmp_path / "mine.md").write_text(text, encoding="utf-8")
        return Lesson(path)

    return read


def drawing(lesson):
    return b64decode(lesson.picture.removeprefix("data:image/svg+xml;base64,")).decode()


def test_each_of_our_lessons_has_its_own_picture_and_line_without_being_run():
    ours = all_editions()
    assert len({each.about["summary"] for each in ours}) == len(ours)
    assert len({each.picture for each in lessons()}) == len(lessons())
    for each in ours:
        assert ElementTree.fromstring(drawing(each)).get("viewBox") == "0 0 160 120"
        assert "run" not in vars(each)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# Coins\n\nAre **two**\n[coins](x) `fair`?\n\nMore.", "Are two coins fair?"),
        ("---\nsummary: Toss <b>\n---\nAre they fair?", "Toss <b>"),
        ("```note\nIt is 1/2.\n```\n## Guess\nSay what you think.", "Say what you think."),
        ("It is {{1 + 1}}.", ""),
        ("Is $x^2$ even?", ""),
        ("word " * 99, "word " * 27 + "word…"),
    ],
)
def test_a_teachers_line_is_the_headers_or_the_opening_words(typed, text, line):
    assert typed(text).summary == line


def test_a_teachers_picture_is_a_file_a_cover_the_first_games_or_dice(typed, tmp_path):
    (tmp_path / "me.png").write_bytes(b"abc")
    assert typed("---\npicture: me.png\n---").picture == "data:image/png;base64,YWJj"
    assert typed("---\npicture: Six\n---").picture == lessons()[0].picture
    assert picture_of(tw.game("goose")) in drawing(typed("```game\nGoose\n```"))
    tosses = typed("```experiment\nTwo\ncoins: 2\n```\n```game\nGoose\n```")
    assert tosses.picture == typed("---\npicture: coins\n---").picture
    assert typed("Hello").picture == typed("---\npicture: dice\n---").picture


@pytest.mark.parametrize(
    ("name", "words"),
    [("sux", "one of dice, coins"), ("no.png", "beside"), ("../a.png", "outside")],
)
def test_a_picture_that_is_not_there_is_refused(typed, name, words):
    with pytest.raises(SetupError, match=f"mine.md, line 1: .*{words}"):
        typed(f"---\npicture: {name}\n---")
