"""`tw.check` must find each planted fault, and name it."""

import random
from dataclasses import dataclass
from fractions import Fraction

import pytest

import tabletop_widgets as tw
from tests.own_games import Duel, Nim, Pig


class Unhashable(Nim):
    def apply(self, state, move):
        return list(super().apply(state, move))


@dataclass(unsafe_hash=True)
class Counter:
    left: int


class Mutating(Nim):
    def start(self):
        return Counter(3)

    def turn(self, state):
        return 0 if state.left else tw.OVER

    def moves(self, state):
        return [1]

    def apply(self, state, move):
        state.left -= 1
        return state


class PlainObject(Nim):
    def start(self):
        return type("Board", (), {})()


class ShortChances(Pig):
    def chance(self, state):
        return {(1,): Fraction(1, 2), (6,): Fraction(1, 3)}


class NoMove(Nim):
    def moves(self, state):
        return [2] if state[0] > 3 else []


class SameText(Nim):
    def moves(self, state):
        return [1, "1"]


class OwnDice(Nim):
    def apply(self, state, move):
        return (max(0, state[0] - random.Random().randint(1, 3)), 1 - state[1], random.random())


class Forgetful(Nim):
    def apply(self, state, move):
        pass


class NoSuchSeat(Nim):
    def turn(self, state):
        return 2


class NoSuchWinner(Nim):
    def result(self, state):
        return tw.Result(winners=(5,))


class Raises(Nim):
    def result(self, state):
        return 1 / state[0]


class BreaksWithAnOption(Nim):
    hard = tw.option(False, "Harder")

    def moves(self, state):
        return [] if self.hard else super().moves(state)


class BreaksWithThree(Nim):
    player_counts = range(2, 4)

    def result(self, state):
        return tw.Result((0,), (1, 0))


class Unreadable(Pig):
    def chance(self, state):
        class Coin(tw.Dice):
            def text(self, outcome):
                return "4"

        return Coin(1)


class OpenView(Duel):
    def view(self, state, seat):
        return super().view(state, seat)._replace(hands=state.hands)


class CopiedCard(Duel):
    def resolve(self, state, hand):
        state = super().resolve(state, hand)
        return state._replace(shown=state.stock[:1] * 2) if len(state.hands) == 2 else state


class TellingLog(Duel):
    def resolve(self, state, hand):
        self.say("Someone draws {cards}.", cards=hand)
        return super().resolve(state, hand)


class TellingMoves(Duel):
    def moves(self, state):
        return [c for c in super().moves(state) if c < state.stock[-1]] or super().moves(state)[1:]

    def start(self):
        return super().start()._replace(stock=self.pack[:6])


class WrongMatters(Pig):
    def chance(self, state):
        return tw.Dice(1, matters=len)


class FalseTally(Pig):
    tally = "scores"

    def apply(self, state, move):
        return super().apply(state, move)._replace(points=state.points + any(state.scores))


class LuckyResult(Nim):
    def result(self, state):
        return tw.Result(winners=(random.Random().randrange(2),))


class TextScores(Nim):
    def result(self, state):
        return tw.Result((0,), ("many", "few"))


class HalfATeam(Nim):
    teams = ((0,),)


class Endless(Nim):
    def apply(self, state, move):
        return state


class DrawnTwice(Duel):
    def resolve(self, state, hand):
        return super().resolve(state, hand)._replace(stock=state.stock)


class ForgottenField(Nim):
    def apply(self, state, move):
        self.say("{who} takes {n}.", who=state[1], count=move)
        return super().apply(state, move)


class OffersNothing(Nim):
    def draw_table(self, scene):
        scene.add("stick 1", tw.art.circle(0, 0, 9, "red"), 9, 9)
        scene.offer(1, "stick1")


class FailsInALibrary(Nim):
    def apply(self, state, move):
        return random.choice(None)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Unhashable, r"apply\(\) returned a state that is not hashable"),
        (Mutating, r"apply\(\) mutated the state"),
        (PlainObject, "can be mutated"),
        (ShortChances, "chances sum to 5/6"),
        (NoMove, "must decide, but has no move"),
        (SameText, "Two moves have the same text, '1'"),
        (OwnDice, "two different states.*not replay"),
        (Unreadable, "A save does not replay"),
        (Forgetful, "returned None"),
        (NoSuchSeat, r"turn\(\) returned 2"),
        (NoSuchWinner, "winners"),
        (Raises, r"result\(\) raised ZeroDivisionError"),
        (BreaksWithAnOption, r"hard=True\): Seat 0 must decide"),
        (BreaksWithThree, "2 scores for 3 players"),
        (OpenView, "The view leaks"),
        (CopiedCard, "The view leaks"),
        (TellingLog, "The log leaks"),
        (TellingMoves, "The moves leak"),
        (WrongMatters, "tell them apart"),
        (FalseTally, "never reads 'scores', but it does"),
        (LuckyResult, "different answers"),
        (TextScores, "not all numbers"),
        (HalfATeam, "every seat once"),
        (Endless, "did not end"),
        (DrawnTwice, "is in both `hands` and `stock`"),
        (ForgottenField, r"say\(\) was given no n= for '{who} takes {n}.'"),
        (OffersNothing, "offers '1' by pressing 'stick1', but adds no piece with that key"),
        (FailsInALibrary, r"apply\(\) raised TypeError"),
        (tw.Game, r"needs a method start\(self\)"),
    ],
)
def test_names_a_planted_fault(game, words):
    with pytest.raises(tw.TabletopError, match=words):
        tw.check(game(), games=20)


@pytest.mark.parametrize("game", [Nim, Pig, Duel])
def test_passes_a_sound_game(game):
    assert repr(tw.check(game())).startswith(f"{game.__name__} passes.")


@pytest.mark.parametrize("hidden", [{"hands": tw.Private}, {"hands": True}, ["hands"]])
def test_what_is_hidden_must_be_said_with_private_or_secret(hidden):
    with pytest.raises(tw.TabletopError, match=r"`hidden` is a dict.*tw.Private\(\)"):
        type("Mine", (Duel,), {"hidden": hidden})
