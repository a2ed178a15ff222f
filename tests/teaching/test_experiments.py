import base64
import json
import random
import xml.etree.ElementTree as ET
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from scipy.stats import chisquare

import tabletop_widgets as tw
from tests.widgets.page import Page

FIXTURES = Path(__file__).parents[1] / "fixtures" / "classroom"
DIE = tw.Distribution(tw.Dice(1))


def sums():
    return Page(tw.experiment("The sum of two dice", tw.Dice(2), sum))


def test_trials_follow_the_dice_and_each_student_has_their_own():
    page, other = sums(), sums()
    page.table.block._rng = random.Random(1)
    for count in 1, 10, 1000:
        page.send("run", count=count)
    ways = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert chisquare(list(page.table.tally.values()), [1011 * w / 36 for w in ways]).pvalue > 0.01
    for each in (page := sums()), other:
        each.send("run", count=1000)
    assert page.table.tally != other.table.tally


def test_a_game_is_really_played():
    page = Page(tw.experiment("Sail", tw.game("ship_captain_crew", 1), lambda miles: miles > 0))
    page.table.block._rng = random.Random(1)
    page.send("run", count=1)
    assert "The player throws" in " ".join(page.frame["last"]["story"])
    page.send("run", count=1000)
    assert sum(page.table.tally.values()) == 1001
    assert page.table.tally["yes"] / 1001 == pytest.approx(0.539975, abs=0.05)


def test_real_dice_are_typed_as_sums_or_throws_and_a_slip_adds_nothing():
    page = sums()
    page.send("real", text="7 11, 3 + 4; 07")
    for slip in "7 13", "34", "3+7", "":
        assert page.send("real", text=slip)["failed"]
    assert page.table.tally == {7: 3, 11: 1}
    page.send("again")
    page.send("undo")
    assert page.table.tally == {7: 3, 11: 1}


def test_many_scores_are_grouped_and_none_is_lost():
    page = Page(tw.experiment("Dead", tw.game("dead_die", 1), mean=True))
    page.send("real", text="0 0 4 5 400")
    page.send("reveal", shown=True)
    (mine,), exact = page.frame["series"], page.frame["exact"]
    assert (page.frame["columns"][0], mine["counts"][0], mine["counts"][-1]) == ("0", 2, 1)
    assert (sum(mine["counts"]), mine["mean"]) == (5, 81.8)
    assert (sum(exact["shares"]), exact["mean"]) == pytest.approx((1, 3752 / 247))


def test_a_mystery_stays_in_python_until_the_verdict():
    dice = [Page(tw.mystery_die("Die", seed)) for seed in range(30)]
    assert {max(page.table.exact.values()) for page in dice} == {
        Fraction(1, 6),
        Fraction(21, 100),
        Fraction(3, 10),
    }
    assert dict(tw.mystery_die("Die", 7).exact) == dict(dice[7].table.exact)
    shown = {json.dumps(page.frame | {"title": "", "key": ""}) for page in dice}
    assert len(shown) == 1
    loaded = next(page for page in dice if max(page.table.exact.values()) > 0.25)
    pool = Page(tw.pool(loaded.table))
    for page, message in (loaded, "reveal"), (pool, "reveal"), (pool, "simulate"):
        assert "verdict" in page.send(message, shown=True)["notice"]
    loaded.send("verdict", text="It is fair")
    loaded.send("verdict", text=f"It favours {loaded.table.exact.mode}")  # too late
    assert loaded.frame["mystery"]["words"].startswith("Not so. This die shows")


def test_released_records_are_taken_back():
    records = json.loads((FIXTURES / "records.v1.json").read_text(encoding="utf-8"))
    experiment, question = sums(), Page(tw.question("The chance of a 7?", 1 / 6))
    pool = Page(tw.pool(experiment.table))
    for page in experiment, pool:
        assert not page.send("keep", record=records[page.frame["key"]]).get("failed")
    assert not question.send("find", records=records).get("failed")
    assert experiment.table.tally == pool.table.tally == {7: 2, 11: 1}
    assert (question.frame["given"], question.frame["verdict"]) == ("1/6", "right")


def test_a_page_learns_a_questions_key_only_after_a_try():
    """The key is a hash of the wording and the answer, so a search would find the answer."""
    page = Page(tw.question("The chance of a 7?", 1 / 6))
    page.send("find", records={"question/0": '{"version": 1, "serial": 1}'})
    assert page.table.block.id not in json.dumps(page.frame)
    page.send("reply", text="1/11")
    assert page.frame["key"] == page.table.block.key


def test_a_pool_is_emptied_for_the_next_class():
    page = sums()
    page.send("real", text="7")
    pool = Page(tw.pool(page.table))
    for message in "mine", "simulate":
        pool.send(message)
    assert [series["trials"] for series in pool.frame["series"]] == [1, 10_000]
    pool.send("again")
    assert [series["trials"] for series in pool.frame["series"]] == [0, 0]


def test_older_work_never_replaces_newer():
    page = sums()
    page.send("real", text="7")
    older = page.frame["record"]
    page.send("real", text="8")
    page.send("keep", record=older)
    assert "newer" in page.send("keep", record='{"version": 2, "serial": 9}')["notice"]
    assert page.table.tally == {7: 1, 8: 1}


def test_undo_in_one_tab_does_not_drop_the_trials_of_another():
    first, second = sums(), sums()
    first.send("real", text="7")
    first.send("real", text="8")
    second.send("keep", record=first.frame["record"])
    second.send("real", text="9")
    first.send("keep", record=second.frame["record"])
    first.send("undo")
    assert first.table.tally == {7: 1, 8: 1, 9: 1}


def test_a_download_holds_tallies_and_answers(tmp_path):
    page, question = sums(), Page(tw.question("=A1?", 1 / 6))
    page.send("real", text="7")
    question.send("reply", text="1/6")
    (path := tmp_path / "work.xlsx").write_bytes(
        base64.b64decode(question.send("workbook")["file"]["base64"])
    )
    assert ("=A1?", "1/6", "right", 1) in openpyxl.load_workbook(path)["answers"].values
    frame = tw.read_results(path).query("experiment == 'The sum of two dice' and count > 0")
    assert frame[["outcome", "count"]].values.tolist() == [["7", 1]]


def test_then_keeps_the_order_and_may_depend_on_the_first():
    assert (DIE.then(DIE)[3, 4], len(DIE.then(DIE).then(DIE))) == (Fraction(1, 36), 216)
    bag = {"red": 2, "blue": 1}
    two = tw.Distribution(bag).then(lambda first: bag | {first: bag[first] - 1})
    assert dict(two) == dict.fromkeys(
        [("blue", "red"), ("red", "blue"), ("red", "red")], Fraction(1, 3)
    )


def words_in(picture):
    return [node.text for node in ET.fromstring(picture.svg).iter() if node.tag.endswith("text")]


def test_the_pictures_draw_their_figures():
    assert words_in(tw.pictures.grid(tw.Dice(2), show=sum)).count("7") == 6
    events = {"1": lambda d: 1 in d, "6": lambda d: 6 in d}
    assert {"64", "61", "30"} < set(words_in(tw.pictures.venn(tw.Dice(3), events, 216)))
    three = tw.pictures.venn(tw.Dice(3), events | {"4": lambda d: 4 in d}, 216)
    assert {"27", "37", "24", "6"} < set(words_in(three))
    assert words_in(tw.pictures.tree(DIE.then(DIE))).count("1/36") == 36


def test_a_picture_takes_dice_and_cards_in_the_order_that_they_came():
    assert str(tw.pictures.tree(tw.Draw("rrb", 2))).splitlines()[::2] == [
        "1/3 b",
        "2/3 r",
        "    1/2 r: 1/3",
    ]
    first, second = {"a": lambda d: d[0] == 6}, {"b": lambda d: d[1] == 6}
    assert str(tw.pictures.table(tw.Dice(2), first, second)).split()[-3:] == ["6", "30", "36"]
    assert "even and high: 2" in str(
        tw.pictures.venn(tw.Dice(1), {"even": {2, 4, 6}, "high": range(4, 7)})
    )


def test_outcomes_may_differ_only_in_case():
    page = Page(tw.experiment("Peas", {"AA": 1, "Aa": 2, "aa": 1}))
    page.send("real", text="AA, Aa aa")
    assert page.table.tally == {"AA": 1, "Aa": 1, "aa": 1}


def test_questions_with_one_prompt_keep_their_own_work():
    assert tw.question("And now?", 1).block.key != tw.question("And now?", 2).block.key


def test_text_stays_text_in_a_picture():
    odd = '<script>"&'
    source = tw.Distribution({odd: 1, "b": 1})
    for picture in (
        tw.pictures.tree(source),
        tw.pictures.table(source, {odd: odd}, {"b": "b"}),
        tw.pictures.venn(source, {odd: odd, "b": "b"}),
    ):
        assert odd in words_in(picture)
        assert "<script" not in picture._repr_html_()


@pytest.mark.parametrize(
    "make",
    [
        lambda: tw.pictures.grid(tw.Dice(3)),
        lambda: tw.pictures.tree(tw.Dice(5)),
        lambda: tw.pictures.tree(tw.Distribution(tw.Dice(2))),
        lambda: tw.pictures.tree(DIE, mark=7),
        lambda: tw.pictures.table(DIE, {"a": (1,), "b": (1,)}, {"c": (2,)}),
        lambda: tw.pictures.venn(DIE, {"a": (1,)}),
        lambda: tw.experiment("", tw.Dice(1)),
        lambda: tw.experiment("Many", tw.Dice(5)),
        lambda: tw.experiment("Words", {"a": 1}, mean=True),
        lambda: tw.pool("sums"),
    ],
)
def test_what_cannot_be_shown_is_refused(make):
    with pytest.raises(tw.TabletopError):
        make()
