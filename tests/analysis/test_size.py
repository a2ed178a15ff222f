"""A graph that is far too large is refused before much of it is listed, and no other is."""

from collections import Counter

import pytest

import tabletop_widgets as tw
from tabletop_widgets.analysis import limits
from tabletop_widgets.analysis.graph.explorer import Explorer


class Digits(tw.Game):
    """A number is dialled, a digit a throw. Each throw ends the game with the chance `stop`."""

    players = 1
    digits = tw.option(20, "Digits", range(1, 99))
    stop = tw.option(0, "Of 20 faces, those that end the game", range(20))

    def start(self):
        return ""

    def turn(self, number):
        return tw.OVER if len(number) == self.digits or number == "stop" else tw.CHANCE

    def chance(self, number):
        return tw.Dice(1, 20, matters=self.kind)

    def prepare(self):
        self.kind = lambda throw: "stop" if throw[0] <= self.stop else str(throw[0] % 4)

    def resolve(self, number, throw):
        return "stop" if (digit := self.kind(throw)) == "stop" else number + digit

    def result(self, number):
        return tw.Result(() if number == "stop" else (0,))


class Corridors(tw.Game):
    """One throw picks a long corridor, so games that meet stay together and the rest never meet."""

    players = 1
    doors = tw.option(300, "Doors", range(1, 10**5))
    steps = tw.option(300, "Steps", range(1, 10**5))

    def start(self):
        return 0, 0

    def turn(self, state):
        return tw.OVER if state[1] == self.steps else 0 if state[0] else tw.CHANCE

    def chance(self, state):
        return tw.Dice(1, self.doors)

    def resolve(self, state, throw):
        return throw[0], 0

    def moves(self, state):
        return ["on"]

    def apply(self, state, move):
        return state[0], state[1] + 1

    def result(self, state):
        return tw.Result((0,) if state[0] % 3 == 0 else ())


@pytest.fixture
def listed(monkeypatch):
    """The size that each explorer reached."""
    sizes, grow = Counter(), Explorer.grow

    def counting(explorer, count):
        grow(explorer, count)
        sizes[explorer] = explorer.size
        assert explorer.size < 300_000

    monkeypatch.setattr(Explorer, "grow", counting)
    return sizes


@pytest.mark.parametrize(
    "game",
    [Digits(), Digits(stop=12), *map(tw.game, ["one_against_all", "corsican_war"])],
    ids=["even", "most games are short", "one_against_all", "corsican_war"],
)
def test_a_vast_game_is_listed_only_a_little_and_only_once(game, listed):
    assert tw.odds(game, games=20).method == "sampled"
    assert sum(explorer.start == game.start() for explorer in listed) == 1


@pytest.mark.parametrize(("doors", "steps"), [(1000, 40), (40_000, 2)])
def test_a_game_that_fits_is_listed_though_its_games_seldom_meet(doors, steps):
    odds = tw.odds(Corridors(doors=doors, steps=steps))
    assert (odds.method, odds.win[0]) == ("numerical", pytest.approx(doors // 3 / doors))


def test_a_game_that_just_fits_is_listed(monkeypatch):
    monkeypatch.setattr(limits, "STATES", (4**9 - 1) // 3 + 1)
    odds = tw.odds(Digits(digits=8, stop=4))
    assert (odds.method, odds.win[0]) == ("numerical", pytest.approx(0.8**8))
