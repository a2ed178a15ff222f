"""A rules panel tells the rules that are in force, and where they depart from the booklet."""

import re
from collections.abc import Sequence
from contextlib import suppress

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rules import option_of
from tabletop_widgets.games.catalogue import rules_page
from tabletop_widgets.session.table.rules_panel import MARK, rules_html
from tests.own_games import Nim

every_game = pytest.mark.parametrize("id", tw.GAMES)
NEEDS = {  # where no single value that `check` tries is allowed
    ("bezette", "dice"): {"dice": 2, "bezette": (4, 6)},
    ("draughts", "fen"): {"fen": "W:W28:B23"},
    ("goose_winning", "geese"): {"geese": (9, 18)},
}
AS_USUAL = {("yellow_dwarf", "rounds", 1)}  # it only spells out the default


def prose(game, **options):
    """The panel's words, without its table of house rules."""
    html = rules_html(tw.game(game, **options)).partition("<h2>House rules at this table")[0]
    return " ".join(re.sub(r"</?(strong|em|code)>", "", html).split())


def variants(id, name):
    """The game with other values of one option."""
    option = game_type(tw.GAMES[id]).options[name]
    ends = [*option.allowed[:2], option.allowed[-1]] if isinstance(option.allowed, Sequence) else []
    near = [option.default - 1] if type(option.default) is int else []
    changes = [{name: value} for value in (*option.trials(), *ends, *near)]
    for change in [*changes, NEEDS.get((id, name), {})]:
        with suppress(tw.TabletopError):
            value = (game := tw.game(id, **change)).options[name]
            if value != option.default and (id, name, value) not in AS_USUAL:
                yield game


@every_game
def test_every_house_rule_changes_the_prose(id):
    usual = prose(id)
    for name in tw.game(id).options:
        pages = {repr(game): prose(game) for game in variants(id, name)}
        assert pages, f"no other value of {name} was tried"
        for game, page in {id: usual, **pages}.items():
            assert game == id or page != usual, f"{game} reads as the usual rules do"
            assert not re.search(r"[{}|]|\bNone\b|\bTrue\b(?! *[a-z])", page), game


@every_game
def test_a_page_asks_only_about_what_its_game_has(id):
    """Also in the lines that the usual rules leave out."""
    game = tw.game(id)
    page = MARK.sub("", rules_page(game))
    for name, value in re.findall(r"\{(?:if (?:not )?)?(\w+)(?: = ([a-z]+)\})?", page):
        assert hasattr(game, name)
        if value and name in game.options:
            assert value in option_of(game, name).allowed or (name, value) == (
                "landed_on",
                "pushed",
            )


@pytest.mark.parametrize(
    ("id", "options", "said", "unsaid"),
    [
        ("ludo", {"horses": 3}, "You have 3 horses.", "two horses"),
        ("ludo", {"horses": 1}, "You have 1 horse.", "horses. Ride"),
        ("ludo_express", {"ring": 32}, "The ring has 32 squares", "56"),
        ("dead_die", {"dice": 1, "deadly": (1, 3, 6)}, "Any 1, 3 or 6?", "four"),
        ("bezette", {"bezette": (1, 2, 3)}, "1, 2 and 3", "4, 4"),
        ("yellow_dwarf", {"stakes": (5, 5, 5, 5, 20)}, "Dwarf</td> <td>20<", "<td>4<"),
        ("texas_holdem", {"players": 2, "stacks": (50, 70)}, "50 or 70 chips", "200"),
        ("goose", {"overshoot": "bounce"}, "count the rest backward", "walk it from there"),
        ("goose_reverse", {}, "push it back", "it goes to the square where you began"),
        ("crazy_eights", {"match_rank": False}, "same suit as the top", "or the same rank as"),
        ("rummy", {"rounds": 0}, "When someone has 1000", "0 deals"),
        ("marathon", {"dice": 3}, "110 or less", "1110 or less"),
    ],
)
def test_the_prose_follows_the_house_rules(id, options, said, unsaid):
    assert said in prose(id, **options)
    assert unsaid not in prose(id, **options)


@every_game
def test_a_page_has_our_rulings_and_names_the_preset_that_differs(id):
    assert "<h2>Our rulings</h2>" in prose(id)
    game = tw.game(id)
    for name in ("printed", "traditional"):
        differs = tw.game(id, **game.presets.get(name, {})).options != game.options
        assert (f"The {name.title()} preset" in prose(id)) == differs


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("marathon", "lets you throw fewer dice. We make you"),
        ("polignac", "We count it as a penalty"),
        ("imperial", "We let the turned card"),
        ("kemps", "no penalty for a wrong Kemps"),
        ("kilograms", "what each card weighs"),
        ("president", "The booklet gives no points"),
    ],
)
def test_a_ruling_of_ours_is_owned(id, words):
    assert words in prose(id).partition("Our rulings")[2]


def test_the_braces_in_a_docstring_are_shown_as_written():
    class Sets(Nim):
        """Take {1, 2} of the {sticks}.

        {if sticks} Or not.
        """

    class Team(tw.GAMES["ludo"]):
        """Ride {horses}."""

        horses = 3

    assert "Take {1, 2} of the {sticks}.</p> <p>{if sticks} Or not." in prose(Sets)
    assert "Ride {horses}." in prose(Team)
    assert "You have 3 horses." in prose(Team)
