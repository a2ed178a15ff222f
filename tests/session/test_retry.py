"""A review's list of moves, its marks on the board, and Try again."""

import random
import re

import pytest

import tabletop_widgets as tw
from tabletop_widgets.bots.effort import finished
from tabletop_widgets.coach import sampled_judge
from tabletop_widgets.coach.judge import Choice, Decision
from tabletop_widgets.engine.match import dumps
from tests.bots.blunders import can_win
from tests.helpers import played
from tests.own_games import Nim
from tests.session.party import Party
from tests.widgets.page import Page


@pytest.fixture(autouse=True)
def rough_chart(monkeypatch):
    monkeypatch.setattr(sampled_judge, "GAMES", (2,))


def reviewed(page):
    while (review := page.send("review")["review"])["more"]:
        pass
    return review


def listed(page):
    log, steps = [], 0
    while "log" in (review := page.send("review", listed=steps)["review"]):
        log, steps = log + review["log"], review["listed"]
    return [line for _, lines, _ in log for line in lines]


def is_good(page, move):
    return page.send("attempt", move=move)["verdict"]["good"]


def noughts():
    """To a cross in the middle, any corner draws, and any edge loses."""
    game = tw.game("five_in_a_row", size=3, line=3)
    return played(game, "b2", "a2", "a1", "c3", "c1", "b1", "a3")


def test_every_move_that_holds_the_draw_is_accepted_and_the_game_is_unchanged():
    page = Page(tw.play(match := noughts()))
    saved, (mistake,) = dumps(match), reviewed(page)["mistakes"]
    page.send("retry", step=mistake["step"])
    moves = [offer["move"] for offer in page.frame["offers"]]
    assert (len(moves), page.frame["can"]["undo"]) == (8, False)
    assert {move for move in moves if is_good(page, move)} == {"a1", "a3", "c1", "c3"}
    assert page.send("attempt", move="b2")["failed"]
    page.send("look")
    assert (page.frame["retry"], page.frame["offers"], dumps(match)) == (False, [], saved)


def test_the_marks_lie_on_the_two_moves():
    page = Page(tw.play(match := noughts()))
    (mistake,) = reviewed(page)["mistakes"]
    page.send("retry", step=1)
    places = {(round(i["x"], 1), round(i["y"], 1)): i["key"] for i in page.frame["items"]}
    moves = {offer["keys"][0]: offer["move"] for offer in page.frame["offers"]}
    rings = re.findall(r'translate\((\S+) (\S+)\)"><rect', mistake["marks"])
    marked = [moves[places[float(x), float(y)]] for x, y in rings]
    assert marked == ["a2", tw.hint(match.after(1)).move]


def test_a_puzzle_accepts_any_move_that_can_still_win():
    match = tw.Match("peg_solitaire")
    while match.state.pegs.bit_count() > 8:
        match.play(tw.hint(match).move)
    game, step = match.game, len(match.history)
    wins = {move: can_win(game, game.apply(match.state, move)) for move in match.moves()}
    match.play(min(wins, key=wins.get))
    match.result or match.resign(0)
    (page := Page(tw.play(match))).send("retry", step=step)
    assert {move: is_good(page, move) for move in wins} == wins


def test_a_sampled_judge_accepts_an_equal_move_and_refuses_an_equal_blunder():
    class Bet(tw.Game):
        """Bets 1 and 2 win on five faces of a die, and bets 3 and 4 on one."""

        def start(self):
            return ()

        def turn(self, state):
            return (0, tw.CHANCE, tw.OVER)[len(state)]

        def moves(self, state):
            return [1, 2, 3, 4]

        def apply(self, state, move):
            return (move,)

        def chance(self, state):
            return tw.Dice(1)

        def resolve(self, state, outcome):
            return state + outcome

        def result(self, state):
            bet, face = state
            return tw.Result((int((face == bet) == (bet < 3)),))

    match = played(Bet(), 3, 1)
    judge, seat = sampled_judge.Sampled(match.game, "win"), match.after(0).seat(0)
    fault = Decision(0, 0, 3, 1, 2 / 3)
    assert [finished(judge.accepts(Choice(0, seat, bet), fault)) for bet in (2, 4)] == [True, False]


def test_only_a_persons_own_decision_of_a_finished_game_can_be_tried():
    match = tw.Match(Nim(sticks=6), players=["Ann", tw.bot(lambda seat: 1)])
    page = Page(tw.play(match))
    match.play(1)
    page.send("retry", step=0)
    assert not page.frame["retry"]
    match.resign(0)
    assert page.send("attempt", move="2")["failed"]
    assert all(page.send("retry", step=step)["failed"] for step in (-2, 1, 2))
    assert Page(tw.play(match, disable=["review"])).send("retry", step=0)["failed"]


def test_each_person_has_their_own_three_decisions():
    match = played(Nim(sticks=19), 1, 1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2, 3)
    seats = [seat for _, seat, _ in reviewed(Page(tw.play(match)))["faults"]]
    assert sorted(seats) == [0, 0, 0, 1, 1, 1]


def test_in_a_room_nobody_else_is_sent_anything():
    party = Party(Nim(sticks=6), "Ann", "Bo")
    for move in 1, 2, 3:
        party.match.push(move)
    ann, bo = party.guests
    before = bo.frame, party.host.frame
    assert [each["mine"] for each in reviewed(ann)["mistakes"]] == [True, False]
    assert ann.send("retry", step=1)["failed"]
    ann.send("retry", step=0)
    assert (is_good(ann, "3"), is_good(ann, "2")) == (False, True)
    assert (bo.frame, party.host.frame, bo.replies) == (*before, [])
    assert party.match.steps == ["1", "2", "3"]


def test_each_guest_is_listed_the_whole_game_as_they_saw_it(monkeypatch):
    monkeypatch.setattr("tabletop_widgets.session.table.panels.LISTED", 7)
    party, rng = Party("crazy_eights", "Ann", "Bo", players=2), random.Random(1)
    for _ in range(90):
        party.match.push(rng.choice(party.match.moves()))
    party.match.resign(0)
    logs = [party.match.log(seat) for seat in (0, 1, None)]
    assert logs[0] != logs[1] != logs[2]
    assert list(map(listed, [*party.guests, party.host])) == logs


def test_at_one_screen_a_hand_is_covered_until_its_player_asks():
    match = tw.Match(tw.game("crazy_eights", 2), 1, players=["Ann", "Bo"])
    step, seat, hands = len(match.history), match.turn, match.state.hands
    match.play(match.moves()[0])
    match.resign(0)
    page = Page(tw.play(match))

    def shown():
        keys = {item["key"] for item in page.frame["items"]}
        return [n for n, hand in enumerate(hands) if keys & set(map(str, hand))]

    page.send("retry", step=step)
    assert (shown(), page.frame["offers"]) == ([], [])
    assert page.send("attempt", move=match.steps[step])["failed"]
    page.send("uncover")
    assert shown() == [seat]
    page.send("look", step=step)
    assert shown() == []
