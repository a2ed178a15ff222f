import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabletop_widgets as tw
from tabletop_widgets.scene.drawing import scene_of
from tests.helpers import played, random_states


def total(*turns, **options):
    """A lone player's total after turns such as '1 1 2 3 4: ones'."""
    match = played("yams", *(step for t in turns for step in t.split(": ")), players=1, **options)
    return match.game.total(match.state.sheets[0])


@pytest.mark.parametrize(
    ("turn", "points"),
    [
        ("1 1 2 3 4: ones", 2),
        ("6 6 6 3 4: sixes", 18),
        ("1 2 3 4 5: straight", 20),
        ("2 3 4 5 6: straight", 20),
        ("1 2 3 4 6: straight", 0),
        ("4 4 4 4 5: plus", 21),
        ("4 4 4 4 4: plus", 0),
        ("4 4 4 4 5: less", 21),
        ("4 4 4 4 4: less", 0),
        ("2 2 2 2 5: square", 40),
        ("2 2 2 2 2: square", 40),
        ("2 2 2 5 5: square", 0),
        ("2 2 2 2 2: yam", 50),
        ("2 2 2 2 5: yam", 0),
    ],
)
def test_rows(turn, points):
    assert total(turn) == points


@pytest.mark.parametrize(
    ("first", "second", "points"),
    [
        ("5 5 5 5 5: plus", "5 5 5 5 4: less", 49),
        ("5 5 5 5 5: plus", "5 5 5 5 5: less", 25),
        ("5 5 5 5 5: less", "5 5 5 5 6: plus", 51),
        ("5 5 5 5 5: less", "5 5 5 5 5: plus", 25),
        ("1 1 1 1 2: plus", "6 6 6 6 6: less", 30),  # a struck row sets no condition
    ],
)
def test_plus_must_beat_less(first, second, points):
    assert total(first, second) == points


def test_the_bonus_needs_more_than_60():
    sixty = ("6 6 6 6 6: sixes", "5 5 5 5 5: fives", "1 1 1 1 1: ones")
    assert total(*sixty) == 60
    assert total(*sixty, bonus_at=60, bonus=7) == 67
    assert total(*sixty[:2], "3 3 1 1 1: threes") == 61 + 30


def test_three_throws_keeping_any():
    match = played("yams", "1 2 3 3 6", "keep 3 6 3", "4 5", "keep 4", "1 1 1 1")
    assert match.state.cup.dice == (1, 1, 1, 1, 4)
    with pytest.raises(tw.IllegalMove, match="no throw left"):
        match.play("keep 1")
    assert len(played("yams", "1 2 3 3 6", throws=1).moves()) == 11


def test_only_dice_that_show_can_be_kept():
    with pytest.raises(tw.IllegalMove, match="only dice that you have"):
        played("yams", "1 2 3 3 6", "keep 6 6")


def test_a_row_is_filled_once():
    with pytest.raises(tw.IllegalMove, match="already filled"):
        total("1 1 2 3 4: yam", "1 1 1 1 1: yam")


def test_the_sheet_previews_each_row():
    rows = scene_of(played("yams", "2 3 4 5 6"), 0).table["rows"]
    previews = {row[0]: row[1]["text"] for row in rows if isinstance(row[1], dict)}
    assert (previews["Straight"], previews["Sixes"], previews["Yam"]) == ("+20", "+6", "0")


@given(st.integers(0, 10**6))
def test_everyone_fills_eleven_rows_and_the_highest_wins(seed):
    game = tw.game("yams", players=3)
    *_, end = random_states(game, seed)
    assert [sum(points is not None for points in sheet) for sheet in end.sheets] == [11] * 3
    totals = [sum(sheet) + 30 * (sum(sheet[:6]) > 60) for sheet in end.sheets]
    assert game.result(end).winners == tuple(s for s in range(3) if totals[s] == max(totals))


def test_plays_by_clicks(lab):
    player = lab.play("yams", 1).press("Throw").click("die0", "die4").press("Throw 3 dice again")
    first = player.steps[0].split()
    assert player.steps[1] == f"keep {first[0]} {first[4]}"
    player.to_the_end()


def test_the_cards_preview_rows_and_tell_of_the_last_turn():
    def labels(*steps):
        return {i["key"]: i.get("label") for i in scene_of(played("yams", *steps), 0).items}

    assert labels("2 3 4 5 6")["card6"].startswith("Score 20 in Straight")
    after = labels("2 3 4 5 6", "straight")
    assert after["news"].endswith("Straight: 20")
    assert after["card6"] == "Straight, open"  # these are the next player's cards


def test_a_variant_with_rows_of_its_own_gets_cards():
    class Short(tw.GAMES["yams"]):
        dice, rows = 3, (tw.Row("Total", sum, upper=True), tw.Row("Best", max, help="One die"))

    scene = scene_of(played(Short(), "1 2 6"), 0)
    assert "One die" in scene.svg()
    assert {"move": "best", "keys": ("card1",), "label": "Best"} in scene.offers


@pytest.mark.parametrize("typed", ["square", "Four alike"])
def test_four_alike_keeps_its_released_move(typed):
    match = played("yams", "2 2 2 2 5", typed)
    assert match.steps[-1] == "square"
    assert match.log()[-1] == "Player 1 scores 40 in Four alike."
    assert "Square" not in scene_of(match, 0).svg()


def test_a_card_fills_its_row(lab):
    assert lab.play("yams", 1).press("Throw").click("card5").steps[1] == "sixes"


def test_after_a_resignation_no_row_is_on_offer_and_the_winner_stands_first():
    match = played("yams", "1 1 2 3 4", players=2)
    match.resign(0)
    labels = {item["key"]: item.get("label") for item in scene_of(match, 0).items}
    assert all(labels[f"card{row}"].endswith(", open") for row in range(11))
    assert labels["place0"] == "Player 2: 0 points"
