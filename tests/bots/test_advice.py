"""Hints, the odds panel and reviews have one judge, and so agree."""

import re
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

import pytest
from playwright.sync_api import expect

import tabletop_widgets as tw
from tabletop_widgets.coach import sampled_judge
from tabletop_widgets.engine.gametype import game_type
from tabletop_widgets.engine.seats import choose
from tests.bots import blunders
from tests.helpers import played
from tests.own_games import Duel, Kuhn, Nim
from tests.widgets.page import Page

WITH_CHOICES = [id for id, game in tw.GAMES.items() if game_type(game).has_choices]


@pytest.fixture
def rough_chart(monkeypatch):
    """A sampled chart is most of a review's work, and has no part in judging a move."""
    monkeypatch.setattr(sampled_judge, "GAMES", (2,))
    monkeypatch.setattr(sampled_judge, "POINTS", 3)


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.session.table.pacing.THINKING", 600)
    monkeypatch.setattr("tabletop_widgets.coach.hints.EXPLAINING", 600)


def against_bots(game, seed):
    return tw.Match(game, seed, players=["Ann", *[tw.bot()] * (game.players - 1)])


def panel(page, name):
    while (reply := page.send(name)[name]).get("more"):
        pass
    return reply


def reviewed(match):
    return panel(Page(tw.play(match)), "review")


def by_hints(game, seed):
    match = against_bots(game, seed)
    while not match.result:
        match.play(match.moves()[0] if match.turn < 0 else tw.hint(match).move)
    return match


@pytest.mark.slow
@pytest.mark.parametrize("id", tw.GAMES)
def test_every_game_is_reviewed_and_no_hint_is_blamed(id, rough_chart):
    match = by_hints(tw.game(id, **tw.game(id).presets.get("short", {})), 1)
    review = reviewed(match)
    assert review["faults"] == []
    first, last = review["course"][0], review["course"][-1]
    assert (first[0], last[0]) == (0, len(match.history))
    if review["chances"]:
        assert [chance > 0 for chance in last[1]] == [
            seat in match.result.winners or not match.result.winners and match.game.players > 1
            for seat in range(match.game.players)
        ]
    percentages = re.findall(r"([\d.]+)%", str([review["splits"], review["note"]]))
    assert all(float(figure) <= 100 for figure in percentages)


# In Basset every stake is nearly fair, so no one move costs enough to be told from luck.
@pytest.mark.slow
@pytest.mark.parametrize("id", [id for id in WITH_CHOICES if id != "basset"])
def test_a_planted_blunder_is_found_and_the_hint_is_named_as_better(id, rough_chart):
    game = tw.game(id, players=2 if id == "liar" else None)  # or another player calls the lie
    match, planted = blunders.with_a_blunder(id, game)
    page = Page(tw.play(match))
    panel(page, "review")
    (place,) = page.table._table.places.values()
    faults = place.review.postmortem.costliest
    assert planted in [fault.step for fault in faults]
    assert all(tw.hint(match.after(fault.step)).move == fault.better for fault in faults[:3])


class Connect(tw.Game):
    """Four in a row on seven columns, with no strategy of its own and too large to solve."""

    def start(self):
        return ((),) * 7, 0, None

    def turn(self, state):
        return tw.OVER if state[2] is not None or not self.moves(state) else state[1]

    def moves(self, state):
        return [x for x, column in enumerate(state[0]) if len(column) < 6]

    def apply(self, state, x):
        columns, seat, _ = state
        y, columns = len(columns[x]), (*columns[:x], (*columns[x], seat), *columns[x + 1 :])

        def run(dx, dy):
            places = ((x + n * dx, y + n * dy) for n in (1, 2, 3))
            ours = [0 <= a < 7 and b >= 0 and columns[a][b : b + 1] == (seat,) for a, b in places]
            return [*ours, False].index(False)

        ways = (1, 0), (0, 1), (1, 1), (1, -1)
        has_won = any(run(dx, dy) + run(-dx, -dy) >= 3 for dx, dy in ways)
        return columns, 1 - seat, seat if has_won else None

    def result(self, state):
        return tw.Result(() if state[2] is None else (state[2],))


@pytest.mark.slow
def test_ones_own_large_game_is_judged_by_the_hints_search(rough_chart, monkeypatch):
    monkeypatch.setattr("tabletop_widgets.bots.solved.MAX_STEPS", 100)
    # The second player leaves three in a column unblocked.
    match = tw.Match(Connect(), 1, players=[tw.bot(lambda seat: 0), "Bo"])
    for move in 3, 3, 6:
        match.play(move)
    step, _, words = reviewed(match)["faults"][0]
    assert (step, "“Play 0” gives" in words) == (5, True)


@pytest.mark.parametrize("game", [Kuhn(), Duel(), Nim()], ids=repr)
def test_no_hint_is_blamed_in_ones_own_game(game, rough_chart):
    assert not any(reviewed(by_hints(game, seed))["faults"] for seed in range(6))


def test_a_bluff_that_best_play_makes_at_times_is_no_mistake(rough_chart):
    game, best = Kuhn(), tw.solve(Kuhn(), aim="score")
    for seed in range(12):
        match = tw.Match(game, seed, players=["Ann", "Bo"])
        while not match.result:
            mix = best.move_chances(match)
            match.play(min((move for move in mix if mix[move] > 1e-6), key=mix.get))
        assert tw.review(match).costliest == []


def test_a_hint_that_ran_out_of_time_says_so_and_is_not_blamed(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.session.table.pacing.THINKING", 0)
    monkeypatch.setattr("tabletop_widgets.bots.solved.best_move", lambda seat: 1)  # 2 wins
    page = Page(tw.play(Nim(sticks=6), ["Ann", "Bo"]))
    assert "ran out of time" in page.send("hint")["notice"]
    monkeypatch.undo()
    for move in "1", "1", "1", "3":
        page.send("move", move=move)
    assert [fault.step for fault in tw.review(page.table.match).costliest] == [0]
    assert panel(page, "review")["faults"] == []


def test_the_odds_and_the_review_agree_that_three_pieces_cannot_beat_a_king():
    match = tw.Match(tw.game("draughts", fen="W:WK33,K38,42:BK5"))
    page = Page(tw.play(match, odds=True))
    odds = panel(page, "odds")
    match.agree_draw()
    assert panel(page, "review")["course"][0][1] == odds["now"]
    assert odds["now"] == pytest.approx([0.5, 0.5], abs=0.1)


def test_a_hint_the_odds_and_the_review_count_a_sure_draw_alike():
    class Truce(Nim):
        def result(self, state):
            return tw.Result(tuple({*super().result(state).winners} - {0}))

    page = Page(tw.play(Truce(sticks=6), ["Ann", "Bo"], odds=True))
    assert "its chance to win is 50.0%" in page.send("hint")["notice"]
    odds = panel(page, "odds")
    assert (odds["now"], "share of a win" in odds["note"]) == ([0.5, 0.5], True)
    for move in "2", "1", "3":
        page.send("move", move=move)
    assert panel(page, "odds")["now"] == [0.5, 0.5]
    assert {tuple(row) for _, row in panel(page, "review")["course"]} == {(0.5, 0.5)}


def test_a_draw_that_is_left_to_luck_is_shared_too():
    class Toss(tw.Game):
        def start(self):
            return 0

        def turn(self, state):
            return tw.OVER if state else tw.CHANCE

        def chance(self, state):
            return tw.Dice(1)

        def resolve(self, state, outcome):
            return outcome[0]

        def result(self, state):
            return tw.Result((0,) if state > 3 else ())

    odds = panel(Page(tw.play(Toss(), manual=True, odds=True)), "odds")
    assert (odds["now"], "A draw, with a chance of 50%" in odds["note"]) == ([0.75, 0.25], True)
    assert tw.review(played(Toss(), 1)).course == {0: [0.75, 0.25], 1: [0.5, 0.5]}


def test_the_odds_of_a_puzzle_are_the_solvers():
    def odds(deal):
        return panel(Page(tw.play("freecell", deal=deal, odds=True)), "odds")["now"]

    assert (odds(1), odds(11982)) == ([1], [0])


def test_the_odds_of_a_lone_player_are_a_score():
    odds = panel(Page(tw.play("seven", 1, rounds=1, odds=True)), "odds")
    assert (odds["chances"], odds["now"]) == (False, [14.2705])


def test_the_odds_of_quinquenove_are_the_hints():
    page = Page(tw.play("quinquenove", 3, odds=True))
    chance = panel(page, "odds")["now"][0]
    assert f"its chance to win is {chance:.1%}" in page.send("hint")["notice"]


def test_a_sampled_review_shows_no_split_and_its_chart_is_the_odds_panels(monkeypatch):
    monkeypatch.setattr(sampled_judge, "GAMES", (50,))
    monkeypatch.setattr("tabletop_widgets.session.table.odds_panel.ROUNDS", [(50, 50)])
    (match := against_bots(tw.game("manille"), 1)).resign(0)
    page = Page(tw.play(match, odds=True))
    review = panel(page, "review")
    assert review["splits"] == []
    assert re.findall("±.*", review["note"]) == ["±14%."]  # of a point on the chart
    assert "luck" not in repr(tw.review(match))
    assert review["course"][:-1] == panel(page, "odds")["course"][:-1]


def test_a_win_that_is_thrown_away_twice_is_counted_in_wins():
    text = repr(tw.review(played(Nim(sticks=10), 1, 2, 2, 2, 1, 2)))
    assert "−3.00" in text
    assert "%" not in text


class Short(tw.ScoreSheet):
    dice, throws, rows = 1, 2, [tw.Row("Pips", sum)]


def test_the_last_round_of_a_sheet_is_played_for_the_win():
    # A 5 is worth more than another throw, but it is sure to lose. A 6 would share the win.
    match = played(Short(), 6, "pips", 5)
    assert str(tw.hint(match).move) == "keep"
    assert "chance to win is 8.3%" in tw.hint(match).reason
    page = Page(tw.play(match, odds=True))
    assert panel(page, "odds")["now"] == [0.9167, 0.0833]
    gamble = tw.review(played(Short(), 6, "pips", 5, "keep", 1, "pips"))
    assert (gamble.costliest, gamble.split(1).skill) == ([], 0)
    assert "gives 8.3 more wins in 100" in repr(tw.review(played(Short(), 6, "pips", 5, "pips")))


@pytest.mark.parametrize("players", [2, 3])
def test_the_last_round_of_a_sheet_has_the_chances_of_plain_backward_induction(players):
    class Pairs(tw.ScoreSheet):
        dice, faces, rows = 2, (1, 2, 5), [tw.Row("Pips", sum)]

    game = Pairs(players)

    @cache
    def chances(state):
        if (turn := game.turn(state)) == tw.OVER:
            winners = game.result(state).winners
            return [Fraction(seat in winners, len(winners)) for seat in range(players)]
        if turn == tw.CHANCE:
            ways = [(chances(game.resolve(state, o)), p) for o, p in game.chance(state).outcomes()]
            return [sum(row[seat] * p for row, p in ways) for seat in range(players)]
        return max(
            (chances(game.apply(state, m)) for m in game.moves(state)), key=lambda r: r[turn]
        )

    for dice in combinations_with_replacement("125", 2):
        match = played(game, " ".join(dice))
        now = panel(Page(tw.play(match, odds=True)), "odds")["now"]
        assert now[0] == pytest.approx(float(chances(match.state)[0]), abs=1e-4)


@pytest.mark.slow
def test_a_low_discard_is_not_blamed_for_how_the_policy_would_follow_it_up(rough_chart):
    match = against_bots(tw.game("belote"), 1)
    while len(match.history) < 25:
        match.play(choose("casual", match.seat(0)))
    # To a trick that a rival has trumped, it gives away no points and keeps three top cards.
    assert sorted(map(str, match.moves())) == ["7h", "Ah", "Kh", "Th"]
    match.play("7h")
    match.resign(0)
    assert 25 not in [step for step, _, _ in reviewed(match)["faults"]]


def test_a_review_names_no_move_of_a_hand_that_was_hidden(rough_chart):
    match = tw.Match("manille", 1, players=["Ann", *[tw.bot("random")] * 3])
    while not match.result:
        match.play(tw.hint(match).move)
    assert {fault.seat for fault in tw.review(match).costliest} - {0}
    assert reviewed(match)["faults"] == []
    assert "chose" not in repr(tw.review(match))


WITHOUT = """
import sys
import tabletop_widgets as tw
from tabletop_widgets.coach import doubts, sampled_judge
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.session import TableSession
from tabletop_widgets.site.libraries import Finder

class Refuser(Finder):
    def find_spec(self, module, *_):
        return super().find_spec(module) if module in sys.argv else None

(finder := Refuser()).tried.update(sys.argv)
sys.meta_path.insert(0, finder)
sampled_judge.GAMES, doubts.STEPS = (2,), 0
for game in tw.game("bucks"), tw.game("goose_reverse"), tw.game("seven", rounds=1), tw.game("yams"):
    match = tw.Match(game, 1, players=[tw.bot()] * 2)
    match = match.after(min(len(match.history), 9))
    match.result or match.resign(0)
    (session := TableSession()).table.seat(match)
    session.join(client := Client("host"))
    ask = {"type": "review", "revision": 0}
    while (review := session.handle(client, ask)[-1].content["review"]).get("more"):
        pass
    assert review["course"], review
assert not {*sys.argv} & {*sys.modules}
"""


@pytest.mark.slow
@pytest.mark.parametrize("missing", [["scipy"], ["scipy", "numpy"]], ids=" ".join)
def test_without_a_library_a_review_is_estimated(missing):
    done = subprocess.run([sys.executable, "-c", WITHOUT, *missing], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", ["review", "odds"])
def test_a_panel_that_cannot_even_load_says_so_and_stops(name, monkeypatch):
    page = Page(tw.play(played(Nim(sticks=1), 1), odds=True))
    monkeypatch.setitem(sys.modules, f"tabletop_widgets.session.table.{name}_panel", None)
    reply = page.send(name)[name]
    assert "cannot" in reply["note"]
    assert not reply.get("more")


def test_a_review_whose_reply_is_lost_asks_again(lab):
    player = lab.play("seven", 1, rounds=1, manual=True)
    lab.python("for step in '5 5', 'stop': table.match.play(step)")
    lab.python(
        "def lose_one(reply, *rest, send=table.send):\n"
        "    table.send = send if 'review' in reply else lose_one\n"
        "    'review' in reply and not lost.append(reply) or send(reply, *rest)\n"
        "lost, table.send = [], lose_one"
    )
    expect(player.press("Review").find(".tw-faults button")).to_contain_text(
        "Throw again", timeout=120_000
    )
    assert lab.python("", "len(lost)") == 1


def test_the_odds_panel_shows_a_lone_players_score(lab):
    player = lab.play("seven", 1, rounds=1).press("Odds")
    expect(player.find(".tw-odds")).to_contain_text("Final score to expect", timeout=120_000)
    expect(player.find(".tw-chance b")).to_have_text("14.3")
