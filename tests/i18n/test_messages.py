import pickle

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tabletop_widgets.engine.cards import cards
from tabletop_widgets.i18n import PSEUDO, Language, counted, joined, listed, tr, translated, using
from tabletop_widgets.scene import cached, text
from tabletop_widgets.scene.fit import fit, width_of
from tabletop_widgets.scene.svg import tag
from tests.i18n.pseudo import plain_english


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (
            tr("{a:chip}, {b:die/dice}, {c:,trial}", a=1, b=2, c=1000),
            "1 chip, 2 dice, 1,000 trials",
        ),
        (tr("{p:.0%} of {n:,}", p=0.5, n=1200), "50% of 1,200"),
        (tr("{hand!c}.", hand=cards("As Td")), "The ace of spades and the 10 of diamonds."),
        (tr("{moves:or}; {none}", moves=[1, 2, 3], none=()), "1, 2 or 3; nothing"),
        (listed(range(9), limit=2), "0, 1, …"),
        (joined([tr("One."), "", tr("Two.")]), "One. Two."),
    ],
)
def test_a_message_is_its_english_and_has_none_in_the_pseudo_language(message, english):
    assert message == pickle.loads(pickle.dumps(message)) == english
    assert plain_english(translated(pickle.loads(pickle.dumps(message)), PSEUDO)) == set()


def test_a_translation_may_reorder_fields_and_leaves_names_alone():
    class Reversed(Language):
        def gettext(self, template):
            return {"{who} beats {whom}.": "{whom} < {who}"}.get(template, template)

    assert (
        translated(tr("{who} beats {whom}.", who="{whom}", whom="Bo"), Reversed()) == "Bo < {whom}"
    )


def test_glued_text_shows_up():
    assert plain_english(translated(f"{tr('Your')} {tr('move')}", PSEUDO)) == {"Your move"}


def test_art_is_kept_for_each_language():
    draw = cached(lambda: text(tr("Pot")))
    with using(PSEUDO):
        assert "Þóóť" in draw()
    assert "Pot" in draw()


@given(st.text("abW Ж李", max_size=60), st.integers(60, 400), st.integers(1, 3), st.booleans())
def test_fitted_text_fits_and_is_cut_only_at_its_smallest(words, width, lines, bold):
    rows, size = fit(words, 20, width, lines, bold)
    assert len(rows) <= lines and 20 * 0.62 <= size <= 20
    assert all(width_of(row, size, bold) <= width + 0.01 for row in rows)
    assert " ".join(rows) == words or size == 20 * 0.62


pieces = st.sampled_from(["{a}", "{b}", "{c}", "{a!c}", "{a!r}", "{a.real}", "{0}", "{", "}", " x"])
values = st.sampled_from([1, True, 0.5, "{b}", tr("nothing"), (1, 2), *cards("As")])


@given(st.lists(pieces, max_size=5).map("".join), values, values)
@example("{a} {c}", 1, 2)
@example("{{a}} {a!r}", "x", 2)
def test_a_message_reads_the_same_in_a_language_that_translates_nothing(template, a, b):
    message = tr(template, a=a, b=b)
    assert message == translated(message, Language())


def test_a_count_is_not_taken_for_an_equal_one_of_another_type():
    assert [counted(n, "chip") for n in (2, 2.0, 2)] == ["2 chips", "2.0 chips", "2 chips"]


def test_an_attribute_is_drawn_in_the_language_of_the_moment():
    assert 'aria-label="Total"' in tag("g", aria_label=tr("Total"))
    with using(PSEUDO):
        assert "Total" not in tag("g", aria_label=tr("Total"))


def test_zero_is_drawn_without_a_sign():
    assert tag("g", zero=-0.0) == tag("g", zero=0.0) == '<g zero="0"/>'
