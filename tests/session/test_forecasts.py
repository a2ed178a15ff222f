"""A forecast shows what a move then does, and nothing that its player may not know."""

import random

import pytest

import tabletop_widgets as tw
from tabletop_widgets.engine.leaks import twin
from tabletop_widgets.session.protocol import Client
from tabletop_widgets.session.table.session import TableSession
from tests.helpers import random_match
from tests.widgets.page import unpacked


class Seated:
    """The page of whoever is to move. Its clock stands still, unless it is given one."""

    def __init__(self, match, clock=lambda: 0):
        self.session = TableSession(clock=clock)
        self.client = Client("player", frozenset([match.actor]))
        self.session.table.seat(match)
        self.session.join(self.client)

    @property
    def frame(self):
        return self.session.frame(self.client)

    def send(self, type, **fields):
        message = {"type": type, "revision": self.frame["revision"]} | fields
        return self.session.handle(self.client, message)

    def forecasts(self, *moves, **fields):
        *_, (_, _, reply) = self.send("foresee", moves=list(moves), **fields)
        return dict(unpacked(reply["forecasts"]))


def decisions(id, count=3):
    """Copies of a match at some of its choices, each with a move that is on offer."""
    rng = random.Random(1)
    for step, match in enumerate(random_match(tw.game(id), 1)):
        if not count or step > 150:
            return
        if match.turn >= 0 and match.history and rng.random() < 0.4:
            page = Seated(own := match.after(len(match.history)))
            if offers := page.frame["offers"]:
                count -= 1
                yield page, own, rng.choice(offers)


def places(items):
    return {item["key"]: (item["x"], item["y"]) for item in items}


@pytest.mark.parametrize("id", tw.GAMES)
def test_what_is_forecast_comes_true(id):
    for page, match, offer in decisions(id):
        before, steps = places(page.frame["items"]), match.steps
        forecast = page.forecasts(offer["move"])[offer["move"]]
        assert match.steps == steps
        foreseen = {key: place for key, place in before.items() if key not in forecast["gone"]}
        foreseen |= places(item for _, item in forecast["items"])
        page.send("move", move=offer["move"])
        after = places(page.frame["items"])
        for key in offer["keys"] if match.game.hidden else {*foreseen, *after}:
            assert foreseen.get(key) == after.get(key), (offer, key)


@pytest.mark.parametrize("id", [id for id, game in tw.GAMES.items() if game.hidden])
def test_states_that_a_seat_cannot_tell_apart_have_the_same_forecasts(id):
    rng = random.Random(1)
    for page, match, _ in decisions(id):
        moves = [offer["move"] for offer in page.frame["offers"]][:8]
        real = page.forecasts(*moves)
        other = twin(match.game, match.state, match.turn, rng)
        match.history[-1] = match.history[-1]._replace(state=other)
        assert page.forecasts(*moves) == real


def test_the_dice_to_be_thrown_are_named_and_their_faces_are_not():
    def keeping_two(seed):
        (match := tw.Match("yams", seed, players=["Ann"], paced=True)).push("1 2 3 4 6")
        return Seated(match).forecasts("keep 1 2")["keep 1 2"]

    assert keeping_two(1)["dice"] == ["die2", "die3", "die4"]
    assert keeping_two(1) == keeping_two(2)


def test_a_card_that_is_face_down_stays_so():
    page = Seated(tw.Match("memory", 1, paced=True))
    assert {item["art"] for _, item in page.forecasts("1")["1"]["items"]} <= {""}


def test_only_the_movers_own_choices_are_forecast():
    nothing = {"gone": [], "items": [], "dice": []}
    assert Seated(tw.Match("goose", 1, paced=True)).forecasts("throw") == {"throw": nothing}
    page = Seated(match := tw.Match("draughts", paced=True))
    assert page.forecasts("nonsense") == {"nonsense": nothing}
    assert page.forecasts("31-26", revision=0) == {}
    match.push("31-26")
    assert page.forecasts("20-25") == {"20-25": nothing}


def test_forecasting_stops_when_its_time_is_up():
    page = Seated(tw.Match("draughts", paced=True), clock=iter(range(99)).__next__)
    assert list(page.forecasts("31-26", "31-27")) == ["31-26"]


def test_a_run_of_bots_comes_in_one_answer():
    match = tw.Match("piglet", 1, players=["Ann", tw.bot(), tw.bot(), tw.bot()], paced=True)
    page = Seated(match)
    while not match.is_automatic:
        match.push("throw")
    page.send("step", run=True)
    assert match.actor == 0
