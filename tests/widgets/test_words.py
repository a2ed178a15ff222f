"""A toolbar press counts whenever it comes, and what the table says is true of what it shows."""

import json
import re
from contextlib import suppress

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.rules import option_of
from tabletop_widgets.session.lobby import session as gallery
from tabletop_widgets.session.table.rules_panel import rules_html
from tests.own_games import Nim
from tests.widgets.page import Page

PEOPLE = [{"name": "", "bot": ""}] * 12


def while_a_bot_moves(table, kind, **fields):
    page = Page(table)
    page.send("move", move="throw")
    pressed = {"type": kind, "revision": table.revision} | fields
    page.send("step")
    return page, page.raw(pressed)


def test_a_toolbar_press_that_crosses_a_bots_move_counts():
    assert while_a_bot_moves(tw.play("goose", seed=1), "undo")[0].table.match.steps == []
    assert "file" in while_a_bot_moves(tw.play("goose", seed=1), "save")[1]
    assert "rules" in while_a_bot_moves(tw.play("goose", seed=1), "rules")[1]
    assert while_a_bot_moves(tw.play("goose", seed=1), "resign")[0].table.result.winners == (1,)
    lobby = tw.lobby()
    Page(lobby).send(
        "start", game="goose", seats=[PEOPLE[0], {"name": "", "bot": "casual"}], options={}
    )
    assert while_a_bot_moves(lobby, "gallery")[0].frame["gallery"]


def test_a_yes_resigns_neither_another_game_nor_another_person():
    page = Page(tw.play(Nim(), ["Ann", "Bo"]))
    asked = {"type": "resign", "revision": page.table.revision, "who": "Ann"}
    page.send("move", move="1")
    assert "nobody has resigned" in page.raw(asked)["notice"]
    page.send("rematch")
    assert "Another game" in page.raw(asked)["notice"]
    assert page.table.result is None


def odds(page):
    while (report := page.send("odds")["odds"])["more"]:
        pass
    return report


class Tie(tw.Game):
    """One die: the first seat wins on a 1 or 2, the second on a 3, and the rest are draws."""

    def start(self):
        return 0

    def turn(self, state):
        return tw.OVER if state else tw.CHANCE

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, outcome):
        return outcome[0]

    def result(self, state):
        return tw.Result({1: [0], 2: [0], 3: [1]}.get(state, []))


def test_the_odds_count_draws_and_follow_a_review():
    page = Page(tw.play(Tie(), ["Ann", "Bo"], manual=True, odds=True))
    page.send("move", move="3")
    assert (odds(page)["now"], "draw" in odds(page)["note"]) == ([0, 1], False)
    page.send("look", step=0)
    assert odds(page)["now"] == pytest.approx([1 / 3 + 1 / 4, 1 / 6 + 1 / 4], abs=1e-4)
    assert "A draw, with a chance of 50%" in odds(page)["note"]


def test_a_review_names_a_resignation():
    page = Page(tw.play(Tie(), ["Ann", "Bo"], manual=True))
    page.table.match.resign(0)
    while (review := page.send("review")["review"])["more"]:
        pass
    assert review["faults"] == [[0, 0, "Ann resigned, with a chance to win of 58%."]]  # 7/12


def test_lots_leave_each_seat_its_name(monkeypatch):
    monkeypatch.setattr(gallery.Random, "randrange", lambda self, count: 1)
    page, seats = Page(tw.lobby()), [PEOPLE[0], {"name": "", "bot": "casual"}]
    reply = page.send("start", game="goose", seats=seats, options={}, lots=True)
    assert [player.name for player in page.table.match.players] == ["Bot 2", "Player 1"]
    assert reply["notice"] == "Bot 2 wins the draw for first place."


def test_the_lobbys_rules_are_those_on_its_form():
    reply = Page(tw.lobby()).send("rules", game="ludo", seats=PEOPLE[:2], options={"horses": "3"})
    assert "<b>3</b> (usually 2)" in reply["rules"]


def test_the_lobby_refuses_in_the_words_of_its_form():
    page, refusals = Page(tw.lobby()), {}
    for entry in json.loads(page.table._catalogue):
        for control in entry["options"]:
            for value in "-1", "x y", "1, 2", "", *control.get("range", ())[:2]:
                for count in entry["counts"][0], entry["counts"][-1]:
                    form = {"game": entry["id"], "seats": PEOPLE[:1] * count}
                    with suppress(KeyError):
                        reply = page.send("rules", **form, options={control["name"]: value})
                        refusals[entry["id"], control["name"], value] = reply["notice"]
    code = re.compile(r"[a-z]=|`|[a-z]_[a-z]|give [a-z]+ from|,\)|set to ([(']|True)")
    assert [words for words in refusals.values() if code.search(words)] == []
    label = option_of(tw.game("ludo"), "ring").help
    assert refusals["ludo", "ring", "-1"].startswith(f"“{label}” set to -1 is not allowed")


@pytest.mark.parametrize("id", tw.GAMES)
def test_rules_and_choices_are_in_words_and_not_in_code(id):
    options = game_type(game := tw.game(id)).options
    page = re.sub("<.*?>", " ", rules_html(game))
    assert re.findall(r"\w+_\w+|[a-z]{3}=", page) == []
    for option in options.values():
        choices = option.allowed if isinstance(option.allowed, tuple) else ()
        assert {choice for choice in choices if isinstance(choice, str)} == set(option.labels)
