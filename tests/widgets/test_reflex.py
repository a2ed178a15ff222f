"""Races of reflexes: who is the outcome, and what the page is told."""

import random
from collections import Counter

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine import Race
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.frame import frame_of
from tabletop_widgets.session.table.reflex import LEVELS, WINDOW, judge
from tabletop_widgets.session.table.screen import Screen

TIE, NO_TIE = "9s 9h", "9s 8h"
STRONG = tw.bot("strong")


def racing(cards, players=("Ann", STRONG), seed=1):
    """Corsican War at a table, with these cards just turned."""
    screen = Screen(
        tw.Match("corsican_war", seed, players=players, paced=True), Client("host", None)
    )
    screen.match.push(cards)
    return screen


@pytest.mark.parametrize(
    ("last", "times", "closed", "finalists"),
    [
        (False, {}, False, []),
        (False, {}, True, [0, 1, 2]),
        (False, {1: 300, 2: 200}, False, [2]),
        (False, {1: 200, 2: 200}, False, [1, 2]),
        (False, {1: 300, 3: 200}, False, [3]),  # the wrong one was quicker
        (False, {4: 100, 9: 100}, False, []),  # a bystander, and no seat at all
        (True, {0: 100}, False, []),
        (True, {0: 100}, True, [1, 2]),
        (True, {0: 100, 2: 200}, False, [1]),
        (True, {0: 100, 1: 300, 2: 200}, False, [1]),
        (True, {0: 100, 3: 500}, False, [3]),
    ],
)
def test_finalists(last, times, closed, finalists):
    assert Race((0, 1, 2), (3,), last, bystanders=(4,)).finalists(times, closed) == finalists


@pytest.mark.parametrize("last", [False, True])
def test_with_no_runners_nobody_need_act(last):
    race = Race((), (0, 1), last)
    assert (race.finalists({}, False), race.finalists({}, True)) == ([], [None])
    assert race.sample(random.Random(1)) is None
    assert [race.parse(text) for text in ("Nobody", "seat 1")] == [None, 1]


def test_by_luck_the_runners_are_equal():
    rng = random.Random(1)
    counts = Counter(Race((0, 2), (1,)).sample(rng) for _ in range(400))
    assert set(counts) == {0, 2}
    assert 160 < counts[0] < 240


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_reacts_within_its_range_and_the_window(level):
    quickest, slowest, _ = LEVELS[level]
    assert slowest < WINDOW
    for seed in range(10):
        match = racing(TIE, ("Ann", tw.bot(level)), seed).match
        assert judge(match, {}, quickest - 1) == []
        assert judge(match, {0: quickest - 1}, WINDOW) == [0]  # however late the message is
        assert judge(match, {0: slowest + 1}, slowest + 1) == [1]


def test_a_false_slap_counts_and_a_quiet_window_closes():
    match = racing(NO_TIE).match
    assert judge(match, {0: 100}, 100) == [0]
    assert (judge(match, {}, WINDOW - 1), judge(match, {}, WINDOW)) == ([], [None])


def test_a_bot_is_sometimes_rash_but_only_against_the_clock():
    matches = [racing(NO_TIE, ("Ann", tw.bot("random")), seed).match for seed in range(100)]
    assert 3 <= sum(judge(match, {}, WINDOW) == [1] for match in matches) <= 20
    assert all(judge(match, {}, None) == [None] for match in matches)


def test_untimed_a_right_slap_has_an_even_chance():
    matches = [racing(TIE, seed=seed).match for seed in range(100)]
    assert 35 <= sum(judge(match, {0: 0}, None) == [0] for match in matches) <= 65
    assert all(judge(match, {}, None) == [1] for match in matches)
    assert judge(racing(NO_TIE).match, {0: 0}, None) == [0]


def test_the_page_cannot_press_for_a_bot_or_throw_a_race():
    screen = racing(TIE)
    screen.race({1: 5}, 5)
    with pytest.raises(tw.IllegalMove, match="race"):
        screen.move("throw")
    assert screen.match.steps == [TIE]


def test_a_race_is_an_ordinary_step_in_a_save(tmp_path):
    screen = racing(NO_TIE)
    screen.race({0: 100}, 100)
    screen.match.save(tmp_path / "game.json")
    assert tw.Match.load(tmp_path / "game.json").steps == [NO_TIE, "seat 0"]


@pytest.mark.parametrize("players", [("Ann", "Bo", "Cy"), (STRONG, STRONG, "Cy")])
def test_only_the_cards_tell_a_tie_from_no_tie(players):
    def apart_from_the_second_card(card, name):
        frame = frame_of(racing(f"9s {card} 2c", players))
        (item,) = (item for item in frame["items"] if item["key"] == card)
        item.update(key="", art="")
        return repr(frame).replace(name, "")

    assert apart_from_the_second_card("9h", "9 of hearts") == apart_from_the_second_card(
        "8h", "8 of hearts"
    )


def reached(move, players, seed=1, hands="Qh Qs Qd Kc | Ks Kh Jd Jc | Js Jh Kd Qc"):
    """Kilograms at a table, where the first seat has no four alike, but reaches for the pile."""
    match = tw.Match("kilograms", seed, players=players, paced=True)
    match.push(hands)
    screen = Screen(match, Client("host", None))
    screen.uncover()
    screen.move(move)
    screen.follow()
    return screen


@pytest.mark.parametrize("elapsed", [WINDOW, None])
def test_a_bot_cannot_tell_a_false_touch_from_a_true_one(elapsed):
    match = reached("touch", ["Ann", STRONG, STRONG]).match
    assert judge(match, {}, elapsed) in ([1], [2])


def test_a_feint_sometimes_fools_a_strong_bot():
    matches = [reached("feint", ["Ann", STRONG, STRONG], seed).match for seed in range(100)]
    assert 1 <= sum(judge(match, {}, WINDOW) != [None] for match in matches) <= 20


def test_the_clock_waits_for_those_who_were_looking_away():
    screen = reached("feint", ["Ann", "Bo", STRONG])
    frame = frame_of(screen)
    keys = {item["key"] for item in frame["items"]}
    assert (frame["race"], frame["cover"]["button"]) == (None, "We are all looking")
    assert not keys & {"palm", "Qh"}
    screen.race({}, WINDOW)
    screen.uncover()
    assert frame_of(screen)["race"]["seats"][0]["name"] == "Bo"
