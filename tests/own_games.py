"""Games as a user would write them, on the public names alone."""

from typing import NamedTuple

import tabletop_widgets as tw


class PigState(NamedTuple):
    scores: tuple = (0, 0)
    seat: int = 0
    points: int = 0
    rolling: bool = False


class Pig(tw.Game):
    """Roll as often as you dare. A **1** loses the turn's points. <script>"""

    players = 2
    target = 20

    def start(self):
        return PigState()

    def turn(self, state):
        if state.scores[state.seat] + state.points >= self.target:
            return tw.OVER
        return tw.CHANCE if state.rolling else state.seat

    def moves(self, state):
        return ["roll", "hold"]

    def apply(self, state, move):
        (a, b), seat, points, _ = state
        if move == "roll":
            return PigState(state.scores, seat, points, True)
        return PigState((a, b + points) if seat else (a + points, b), 1 - seat)

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, dice):
        if dice == (1,):
            return PigState(state.scores, 1 - state.seat)
        return PigState(state.scores, state.seat, state.points + dice[0])

    def result(self, state):
        return tw.Result(winners=(state.seat,))


class Nim(tw.Game):
    """Take one, two or three sticks. Whoever takes the last wins."""

    sticks = 10
    can_draw = True

    def start(self):
        return (self.sticks, 0)

    def turn(self, state):
        return state[1] if state[0] else tw.OVER

    def moves(self, state):
        return [n for n in (1, 2, 3) if n <= state[0]]

    def apply(self, state, move):
        return (state[0] - move, 1 - state[1])

    def result(self, state):
        return tw.Result(winners=(1 - state[1],))


class DuelState(NamedTuple):
    hands: tuple
    stock: tuple
    shown: tuple = ()


class Duel(tw.Game):
    """Each draws two cards and shows one. The later letter wins."""

    pack = tuple("abcdefgh")
    hidden = {"hands": tw.Private(), "stock": tw.Secret()}

    def start(self):
        return DuelState((), self.pack)

    def turn(self, state):
        if len(state.hands) < 2:
            return tw.CHANCE
        return len(state.shown) if len(state.shown) < 2 else tw.OVER

    def chance(self, state):
        return tw.Draw(state.stock, 2)

    def resolve(self, state, hand):
        return DuelState((*state.hands, hand), tuple(c for c in state.stock if c not in hand))

    def moves(self, state):
        return list(state.hands[len(state.shown)])

    def apply(self, state, card):
        hands = tuple(tuple(c for c in hand if c != card) for hand in state.hands)
        return DuelState(hands, state.stock, (*state.shown, card))

    def result(self, state):
        return tw.Result(winners=(state.shown.index(max(state.shown)),))
