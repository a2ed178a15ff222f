"""The four notebooks that present the games, as stored. `--nbval` checks that they still run so."""

import ast
import json
import re
from functools import cache
from math import comb, prod
from pathlib import Path

import pytest

import tabletop_widgets as tw

FOLDER = Path(__file__).parents[1] / "notebooks" / "games"
FAMILIES = ("race", "strategy", "cards", "dice")
PIG_PARTS = [4 / 36, 5 / 36, 6 / 36, 6 / 36, *[11 / 36] * 4, 5 / 36]

# Each is published, or comes from a separate program, or is worked out here without the rules.
KNOWN = {
    "ludo": [f"{7 * 6:.1f} for the last 7 steps"],
    "draughts": ["81 ways", "4,265 ways", "167,140 ways"],
    "five_in_a_row": ["255,168 different", "wins 131,184", "only 77,904", "it is a draw"],
    "peg_solitaire": ["after 6 jumps, with 26 pieces"],
    "wolf_and_sheep": ["the sheep always win"],
    "black_or_red": ["about 30 of the 52", "never fewer than 26"],
    "corsican_war": [f"{(13 * comb(4, 2) + 1) / comb(54, 2):.1%} of the time"],
    "family_memo": [f"once in {27 * 26 * 25 // 6:,} turns"],
    "imperial": [
        f"once in {comb(32, 4) / comb(12, 4):,.0f} hands",
        f"once in {prod((32 - n) / (20 - n) for n in range(12)):,.0f}.",
    ],
    "liars_poker": [f"{1 - (1_302_540 + 10_200 + 5_108 + 40) / comb(52, 5):.1%}"],
    "ace_in_the_pot": ["Of 2 players, the first wins 30.4%"],
    "bezette": ["the first wins 64.4%"],
    "bucks": [f"once in {6**3} throws"],
    "dead_die": [f"four dice score {3752 / 247:.2f}"],
    "dice_belote": [f"Triples are {6 / 216:.1%}"],
    "four_two_one": ["best hand comes once in 36 ", f"{6 + 6 * 5} are rarer", "once in 216"],
    "marathon": [f"111 m to go, that takes {6**3} ", f"1111 m to go, that takes {6**4:,} "],
    "piglet": [
        f"once in {1 / prod(PIG_PARTS):,.0f}",
        f"{sum(1 / p for p in PIG_PARTS):.1f} throws",
    ],
    "quinquenove": [f"wins {5 / 9:.1%}", f"wins {1 / 3:.1%}"],
    "seven": ["35 scores the most: 14.27"],
    "ship_captain_crew": ["By throw 3, 54.0%"],
    "xi_yatzy": [
        f"No king pays 5, and comes in {120 / 6**5:.1%}",
        f"Full house pays 6, and comes in {300 / 6**5:.1%}",
    ],
    "yams": [f"{1 / 6**4:.2%}", f"{347897 / 7558272:.2%}"],
    "zanzibar": [f"worth {174 / 6:.1f}", f"worth {(160 + 4 * 29) / 6:.1f}"],
}


@cache
def cells(family):
    return json.loads((FOLDER / f"{family}.ipynb").read_text(encoding="utf-8"))["cells"]


def source(cell):
    return "".join(cell["source"])


def printed(cell):
    return "".join("".join(output.get("text", "")) for output in cell["outputs"])


def section(name):
    """A game's three cells, from the notebook of the package that holds its rules."""
    family = cells(type(tw.game(name)).__module__.split(".")[2])
    (at,) = [i for i, cell in enumerate(family) if source(cell).startswith(f'tw.play("{name}"')]
    return family[at - 2 : at + 1]


@pytest.mark.parametrize("name", list(tw.GAMES))
def test_a_game_has_a_question_a_fact_and_a_table(name):
    prose, fact, table = section(name)
    heading, _, words = source(prose).partition("\n\n")
    assert heading.lstrip("# ") == tw.game(name).title
    assert "?" in words
    assert f'"{name}"' in source(fact) or "tw.poker." in source(fact)
    assert re.search(r"\d", printed(fact))
    assert "run this cell to play" in "".join(table["outputs"][0]["data"]["text/plain"])


@pytest.mark.parametrize("name", list(tw.GAMES))
def test_a_long_game_is_played_short(name):
    call = ast.parse(source(section(name)[2]), mode="eval").body
    options = {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}
    assert options == tw.game(name).presets.get("short", {})


@pytest.mark.parametrize("name", KNOWN)
def test_a_fact_shows_its_known_value(name):
    for words in KNOWN[name]:
        assert words in printed(section(name)[1])


def percentages(name):
    return [int(n) / 100 for n in re.findall(r"(\d+)%", printed(section(name)[1]))]


def test_the_kemps_sample_is_near_the_count():
    """By inclusion and exclusion, over the ranks that lie whole among twenty cards."""
    deals = sum((-1) ** (n + 1) * comb(13, n) * comb(52 - 4 * n, 20 - 4 * n) for n in range(1, 6))
    assert percentages("kemps") == pytest.approx([deals / comb(52, 20)], abs=0.02)


def test_the_blackjack_sample_is_near_the_published_busts():
    """The dealer does not draw against a blackjack, so busts are a little rarer than in tables."""
    draws = 1 - 4 * 16 / comb(52, 2)
    published = [(0.428905 + 0.420823) / 2, 0.116540]
    assert percentages("blackjack") == pytest.approx([draws * p for p in published], abs=0.04)


def test_the_square_before_the_finish_is_no_better_than_the_start():
    """Two dice cannot make 1, so every throw from 62 is walked from the start."""
    start, last_but_one, _ = re.findall(r"\d+\.\d", printed(section("goose")[1]))
    assert start == last_but_one


def test_each_of_the_three_poker_hands_beats_the_next():
    found = re.findall(
        r"(.+) takes (.+)% of the pot against (.+),", printed(section("texas_holdem")[1])
    )
    hands, shares, others = zip(*found)
    assert others == hands[1:] + hands[:1]
    assert all(float(share) > 50 for share in shares)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_notebook_links_back_and_uses_only_public_names(family):
    assert "(../start.ipynb)" in source(cells(family)[0])
    code = "\n".join(source(cell) for cell in cells(family) if cell["cell_type"] == "code")
    assert re.findall(r".*tabletop_widgets.*", code) == ["import tabletop_widgets as tw"]
    assert set(re.findall(r"\btw\.(\w+)", code)) <= set(tw.__all__)


@pytest.mark.parametrize("name", list(tw.GAMES))
def test_a_fact_that_plots_has_its_picture(name):
    fact = section(name)[1]
    drawn = any("image/png" in output.get("data", ()) for output in fact["outputs"])
    assert drawn == ("plt." in source(fact) or ".plot(" in source(fact))


@pytest.mark.parametrize("family", FAMILIES)
def test_no_error_or_progress_bar_is_stored(family):
    for cell in cells(family):
        for output in cell.get("outputs", ()):
            assert output["output_type"] != "error" and output.get("name") != "stderr"
            assert "/s]" not in "".join(output.get("data", {}).get("text/plain", ""))
