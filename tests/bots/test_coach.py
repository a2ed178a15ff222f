import re
from random import Random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.seats import choose
from tabletop_widgets.games.strategy.draughts import strategy as draughts
from tests.helpers import random_match
from tests.own_games import Duel, Durak, Nim
from tests.widgets.page import Page


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.session.table.pacing.THINKING", 600)
    monkeypatch.setattr("tabletop_widgets.coach.hints.EXPLAINING", 600)


def test_a_solved_score_comes_with_its_figure():
    page = Page(tw.play("seven", 1, rounds=1, manual=True))
    for step in "5 5", "throw", "5 5", "throw", "5 5", "throw", "5 5":
        page.table.match.play(step)
    # From 40, one more throw is worth 5/6 of 47.
    assert page.send("hint")["notice"] == (
        "Stop and bank 40: the next best, “Throw again”, loses 0.83 points on average."
    )


def test_a_solved_win_comes_with_its_chances():
    reply = Page(tw.play(Nim(sticks=6))).send("hint")
    assert (
        reply["notice"] == "Play 2: its chance to win is 100.0%; the next best, “Play 1”, has 0.0%."
    )


def test_a_sure_draw_is_not_called_an_even_chance():
    class Truce(Nim):
        def result(self, state):
            """What would be the first player's win is a draw."""
            return tw.Result(tuple({*super().result(state).winners} - {0}))

    assert Page(tw.play(Truce(sticks=6))).send("hint")["notice"] == (
        "Play 2: its chance to win is 50.0%; the next best, “Play 1”, has 0.0%. "
        "A tie counts as a share of a win."
    )


def test_a_hint_marks_the_move_and_makes_none():
    page = Page(tw.play("draughts", fen="W:W28,45:B23"))
    assert len(page.send("hint")["hint"]["keys"]) == 2
    assert page.table.match.steps == []


@pytest.mark.parametrize(
    "id", [id for id, game in tw.GAMES.items() if game.moves is not tw.Game.moves]
)
def test_every_game_with_choices_gives_a_hint(id, monkeypatch):
    monkeypatch.setattr("tabletop_widgets.session.table.pacing.THINKING", 0.02)
    monkeypatch.setattr("tabletop_widgets.coach.hints.EXPLAINING", 0.02)
    game = tw.game(id, players=min(tw.GAMES[id].player_counts or [tw.GAMES[id].players]))
    moments = (match for seed in range(9) for match in random_match(game, seed))
    page = Page(tw.play(next(m for m in moments if m.turn >= 0 and len(m.moves()) > 1)))
    page.send("uncover")
    reply = page.send("hint")
    assert "hint" in reply, reply


@pytest.mark.slow
@pytest.mark.parametrize(
    "id", [id for id, game in tw.GAMES.items() if game.moves is not tw.Game.moves]
)
def test_every_games_hints_say_something_about_the_position(id):
    game, choices = tw.game(id), []
    match = tw.Match(game, 1, players=["Ann", *[tw.bot()] * (game.players - 1)])
    while not match.result and len(match.history) < 200:
        choices += [len(match.history)] * (match.turn >= 0 and len(match.moves()) > 1)
        match.play(match.moves()[0] if match.turn < 0 else choose("casual", match.seat(0)))
    for step in choices[:1] + Random(1).sample(choices, min(6, len(choices))):
        reason = tw.hint(match.after(step)).reason
        assert not re.search("nothing clearly better|holds up best|most promising", reason), step


def test_a_hint_quotes_the_authors_rule_of_thumb():
    match = tw.Match(Durak(), manual=True)
    match.play("6c 7h Qh Kh Ah Jh | 7d 8d 9d Td Jd Qd | 6h")
    move, reason = tw.hint(match)
    assert str(move) == "6c" and reason.startswith("The rule of thumb is “Play the cheapest card")


def test_a_quiet_move_of_draughts_is_explained_by_what_it_does():
    def why(fen, text):
        match = tw.Match(tw.game("draughts", fen=fen))
        return draughts.reason(match.seat(0), match.game.parse(match.state, text))

    assert why("W:W17,50:B5", "17-11") == "it brings a man within 2 rows of becoming a king."
    assert (
        why("W:W33,50:B23", "33-28")
        == "it gives up a piece now, to be better placed a few moves on."
    )
    assert (
        why("W:W33,50:B23", "50-44")
        == "it is safe, while 2 of your moves would let your rival capture."
    )
    assert (
        why("W:W32,37,41:B23", "32-28") == "your rival must then capture, and you can capture back."
    )


def test_a_puzzle_says_when_it_is_lost():
    reply = Page(tw.play("freecell", deal=11982)).send("hint")
    assert (reply["notice"][:31], reply["hint"]["keys"]) == ("This game can no longer be won.", [])
    assert "every card home" in Page(tw.play("freecell", deal=1)).send("hint")["notice"]


def test_a_hint_gives_the_games_own_reason_or_its_figures():
    page = Page(tw.play("five_in_a_row", ["Ann", "Bo"], size=3, line=3))
    for move in "a1", "b2", "a2":
        page.send("move", move=move)
    assert (
        page.send("hint")["notice"]
        == "Put a piece on a3: it blocks a line that lacks only one piece."
    )
    page = Page(
        tw.play(next(m for m in random_match(tw.game("blackjack"), 1) if "stand" in m.moves()))
    )
    assert "chips on average" in page.send("hint")["notice"]


def test_ones_own_card_game_gets_an_estimate(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.bots.solved.equilibrium", lambda seat: None)  # too large
    page = Page(tw.play(Duel(), ["Ann", tw.bot()], manual=True))
    for hand in "b g", "c d":
        page.table.match.play(hand)
    lead = re.match(r"G: in 399 imagined games it gave about (\d+)", page.send("hint")["notice"])
    assert int(lead[1]) == pytest.approx(100 * (5 - 1) / 6, abs=10)  # G beats five cards, and B one


def test_a_hint_says_when_the_choice_does_not_matter(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.bots.solved.equilibrium", lambda seat: None)
    monkeypatch.setattr("tabletop_widgets.coach.hints._from_figures", lambda *given: None)
    match = tw.Match(Duel(), manual=True)
    for hand in "g h", "c d":  # the two best cards
        match.play(hand)
    assert tw.hint(match).reason.endswith("every move that I tried did as well.")


def test_no_hint_comes_through_a_cover():
    assert Page(tw.play("crazy_eights", ["Ann", "Bo"])).send("hint")["failed"]


@pytest.mark.parametrize(
    ("name", "message"),
    [("hints", "hint"), ("odds", "odds"), ("review", "review"), ("undo", "undo")],
)
def test_a_teacher_can_switch_each_help_off(name, message):
    page = Page(tw.play(Nim(), ["Ann", "Bo"], odds=True, disable=[name]))
    page.send("move", move="1")
    assert page.frame["disabled"] == [name]
    assert "switched off" in page.send(message)["notice"]
    assert page.table.match.steps == ["1"]
    with pytest.raises(tw.TabletopError, match="Did you mean 'hints'"):
        tw.lobby(disable="hint")


def test_the_hint_shows_on_the_board(lab):
    player = lab.play("crazy_eights", 2, seed=3, disable=["undo"]).press("Hint")
    assert player.text("notice")
    assert player.find("[data-hint]").count() > 0
    assert not player.button("Undo").is_visible()
    player = lab.play("seven", 1).press("Throw").press("Hint")
    assert player.find("button[data-hint]").inner_text() == "Throw again"
