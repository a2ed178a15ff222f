"""Questions, experiments and pools from code: their traits, and a notebook that marks itself."""

import json
from fractions import Fraction

import ipywidgets
import pytest
import traitlets
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import tabletop_widgets as tw
from tabletop_widgets.teaching.running import running_a_lesson
from tabletop_widgets.widgets.base import BURST
from tests.widgets.page import Page


@pytest.fixture(params=["notebook", "lesson"])
def anywhere(request):
    if request.param == "notebook":
        yield
    else:
        with running_a_lesson():
            yield


def die(title="A die"):
    return tw.experiment(title, tw.Dice(1))


def test_a_question_is_answered_from_code(anywhere):
    q = tw.question("A six?", 1 / 6)
    assert (q.reply, q.correct, q.tries) == (None, None, 0)
    assert q.check("1/5") is q.check("1/5") is False
    with pytest.raises(tw.TabletopError):
        q.check("banana")
    assert (q.reply, q.correct, q.tries) == ("1/5", False, 1)
    assert q.check("1/6") is True
    assert (q.reply, q.correct, q.tries) == ("1/6", True, 2)


@pytest.mark.parametrize(
    ("answer", "options", "reply", "correct"),
    [
        (1 / 6, {}, 1 / 6, True),
        (1 / 6, {}, Fraction(1, 6), True),
        (1 / 6, {}, 0.17, True),
        (1 / 6, {}, 0.2, False),
        (1 - (5 / 6) ** 4, {}, 671 / 1296, True),
        (0.3, {}, 0.1 + 0.2, True),
        (36, {"plain": True}, 36.0, True),
        (1 / 6, {"choices": [1 / 6, 0.5]}, 1 / 6, True),
        (1 / 6, {"choices": [1 / 6, 0.5]}, 0.5, False),
        ([2, 4], {"choices": [1, 2, 4]}, [4, 2], True),
        ([2, 4], {"choices": [1, 2, 4]}, [2], False),
        (None, {}, 12, None),
        (None, {"written": True}, "It evens out.", None),
    ],
)
def test_a_reply_may_be_a_value(anywhere, answer, options, reply, correct):
    q = tw.question("Well?", answer, **options)
    assert q.check(reply) is q.correct is correct


@pytest.mark.parametrize("reply", [None, {}, [], [1, 2], float("nan"), print])
def test_what_is_no_reply_is_no_try(anywhere, reply):
    q = tw.question("A six?", 1 / 6)
    with pytest.raises(tw.TabletopError):
        q.check(reply)
    assert q.tries == 0


@given(st.lists(st.tuples(st.integers(1, 300), st.integers(0, 99)), max_size=4))
def test_seeded_runs_add_up_alike_in_a_notebook_and_in_a_lesson(runs):
    widget = die()
    with running_a_lesson():
        block = die()
    for count, seed in runs:
        widget.run(count, seed=seed), block.run(count, seed=seed)
    assert widget.tally == block.tally
    assert sum(widget.tally.values()) == sum(count for count, _ in runs)


def test_a_run_is_fair_and_a_bad_one_changes_nothing(anywhere):
    (e := die()).run(6000, seed=1)
    before = dict(e.tally)
    assert list(before) == [1, 2, 3, 4, 5, 6] and chisquare([*before.values()]).pvalue > 0.01
    for count, seed in (0, 1), (1.5, 1), ("ten", 1), (10**7 + 1, 1), (1, "x"):
        with pytest.raises(tw.TabletopError, match="count|seed"):
            e.run(count, seed=seed)
    assert e.tally == before


def test_traits_fire_for_the_page_and_for_code_alike():
    q, e, heard = tw.question("A six?", 1 / 6), die(), []
    pool, tries, label = tw.pool(e), ipywidgets.IntText(), ipywidgets.Label()
    q.observe(lambda _: heard.append((q.reply, q.correct, q.tries)), "reply")
    e.observe(lambda change: heard.append(sum(change.new.values())), "tally")
    traitlets.link((q, "tries"), (tries, "value"))
    ipywidgets.dlink((pool, "tally"), (label, "value"), lambda tally: str(sum(tally.values())))
    Page(q).send("reply", text="1/5"), q.check("1/6")
    Page(e).send("run", count=10, student=None), e.run(5), Page(e).send("undo")
    Page(pool).send("paste", text=e.code)
    assert (tries.value, label.value) == (2, "10")
    Page(e).send("clear")
    assert heard[:5] == [("1/5", False, 1), ("1/6", True, 2), 10, 15, 10]
    assert set(heard[5:]) == {0, (None, None, 0)}
    with pytest.raises(traitlets.TraitError):
        q.correct = True


def test_no_trait_is_sent_to_the_page():
    q, mystery = tw.question("How many?", 86421), tw.mystery_die()
    q.check(1), mystery.run(10)
    assert not {"reply", "correct", "tries", "tally", "exact"} & {*q.keys, *mystery.keys}
    assert "86421" not in Page(q).received.replace(",", "") + json.dumps(q.get_state())
    assert Page(mystery).frame["exact"] is None


def test_a_loop_of_runs_sends_few_frames_and_the_page_catches_up(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.widgets.base.monotonic", lambda: 0)
    page, frames, tallies = Page(e := die()), [], []
    e.observe(frames.append, "_frame"), e.observe(tallies.append, "tally")
    for _ in range(200):
        e.run(1)
    assert len(frames) <= BURST and len(tallies) == 200 and page.frame["behind"]
    page.send("sync")
    assert (page.frame["series"][0]["trials"], page.frame["behind"]) == (200, False)


def test_the_browser_keeps_what_code_prepared_apart_from_other_work():
    def key(count=0, is_shown_first=False):
        e = die()
        if is_shown_first:
            ipywidgets.VBox([e])
        if count:
            e.run(count, seed=1)
        return Page(e).frame["key"]

    assert key(100) == key(100) and len({key(), key(100), key(1000)}) == 3
    assert key(100, is_shown_first=True) == key()
