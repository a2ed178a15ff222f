"""Games as a user would write them, on the public names alone."""

from pathlib import Path
from typing import NamedTuple

import tabletop_widgets as tw
from tabletop_widgets.engine.scripts import run_script

DURAK = Path(__file__).parents[1] / "notebooks/guide/durak.py"
Durak = run_script(DURAK)["Durak"]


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


class Ruin(tw.Game):
    """Win a chip on a 5 or a 6, and otherwise lose one, until you have `goal` or none."""

    players = 1
    goal = 4

    def start(self):
        return 2

    def turn(self, chips):
        return tw.CHANCE if 0 < chips < self.goal else tw.OVER

    def chance(self, chips):
        return tw.Dice(1)

    def resolve(self, chips, dice):
        return chips + (1 if dice[0] > 4 else -1)

    def result(self, chips):
        return tw.Result(winners=(0,) if chips else (), scores=(chips,))


class Sixes(tw.Game):
    """Count the throws before the first six. The score has no bound."""

    players = 1

    def start(self):
        return (0, False)

    def turn(self, state):
        return tw.OVER if state[1] else tw.CHANCE

    def chance(self, state):
        return tw.Dice(1)

    def resolve(self, state, dice):
        return (state[0], True) if dice == (6,) else (state[0] + 1, False)

    def result(self, state):
        return tw.Result((0,), (state[0],))


def alike(count, dice):
    return max((count * face for face in dice if dice.count(face) >= count), default=0)


def two_pairs(dice):
    pairs = {face for face in dice if dice.count(face) >= 2}
    return 2 * sum(pairs) if len(pairs) == 2 else 0


class Yatzy(tw.ScoreSheet):
    """Scandinavian Yatzy."""

    players = 1
    bonus, bonus_at = 50, 63
    rows = [
        *(tw.Row(f"{n}s", lambda dice, n=n: n * dice.count(n), upper=True) for n in range(1, 7)),
        tw.Row("Pair", lambda dice: alike(2, dice)),
        tw.Row("Two pairs", two_pairs),
        tw.Row("Three alike", lambda dice: alike(3, dice)),
        tw.Row("Four alike", lambda dice: alike(4, dice)),
        tw.Row("Small straight", lambda dice: 15 * (dice == (1, 2, 3, 4, 5))),
        tw.Row("Large straight", lambda dice: 20 * (dice == (2, 3, 4, 5, 6))),
        tw.Row("Full house", lambda dice: sum(dice) * ({*map(dice.count, dice)} == {2, 3})),
        tw.Row("Chance", sum),
        tw.Row("Yatzy", lambda dice: 50 * (len(set(dice)) == 1)),
    ]


class DrawnNim(Nim):
    def draw_table(self, scene):
        sticks = scene.view[0]
        for place in range(sticks):
            key, take = f"stick {place}", sticks - place
            scene.add(
                key, tw.art.rect(-8, -50, 16, 100, "tan"), 50 + 60 * place, 80, size=(44, 100)
            )
            if take in scene.moves:
                scene.offer(take, key)


class KuhnState(NamedTuple):
    hands: tuple = ()
    bets: str = ""


class Kuhn(tw.Game):
    hidden = {"hands": tw.Private()}
    pack = ("J", "Q", "K")

    def start(self):
        return KuhnState()

    def turn(self, state):
        if len(state.hands) < 2:
            return tw.CHANCE
        return len(state.bets) % 2 if state.bets in ("", "p", "b", "pb") else tw.OVER

    def chance(self, state):
        return tw.Draw([card for card in self.pack if card not in state.hands])

    def resolve(self, state, card):
        return KuhnState((*state.hands, card))

    def moves(self, state):
        return ["pass", "bet"]

    def apply(self, state, move):
        return state._replace(bets=state.bets + move[0])

    def result(self, state):
        if state.bets.endswith("bp"):
            won = 1 if state.bets == "bp" else -1
        else:
            first, second = map(self.pack.index, state.hands)
            won = (1 if first > second else -1) * (2 if "b" in state.bets else 1)
        return tw.Result.highest((won, -won))


class LeducState(NamedTuple):
    hands: tuple = ()
    board: int | None = None
    rounds: tuple = ("",)  # the letters of each round's moves
    pot: tuple = (1, 1)


class Leduc(tw.Game):
    """Six cards in three ranks, and two rounds of at most two raises, of 2 and then 4."""

    hidden = {"hands": tw.Private()}
    pack = tuple(range(6))

    def start(self):
        return LeducState()

    def turn(self, state):
        moves = state.rounds[-1]
        is_called = len(moves) > 1 and moves[-1] == "c"
        if moves.endswith("f") or (is_called and state.board is not None):
            return tw.OVER
        return tw.CHANCE if len(state.hands) < 2 or is_called else len(moves) % 2

    def chance(self, state):
        return tw.Draw([card for card in self.pack if card not in state.hands])

    def resolve(self, state, card):
        if len(state.hands) < 2:
            return state._replace(hands=(*state.hands, card))
        return state._replace(board=card, rounds=(*state.rounds, ""))

    def moves(self, state):
        raises = state.rounds[-1].count("r")
        return ["fold"] * (raises > 0) + ["call"] + ["raise"] * (raises < 2)

    def apply(self, state, move):
        pot, rounds = list(state.pot), state.rounds
        if move != "fold":
            pot[self.turn(state)] = max(pot) + 2 * len(rounds) * (move == "raise")
        return state._replace(rounds=(*rounds[:-1], rounds[-1] + move[0]), pot=tuple(pot))

    def result(self, state):
        if state.rounds[-1].endswith("f"):
            first, second = state.pot
        else:
            first, second = ((c // 2 == state.board // 2, c // 2) for c in state.hands)
        won = min(state.pot) * ((first > second) - (first < second))
        return tw.Result.highest((won, -won))


class Drifting(Ruin):
    """It has no last position, but nearly always ends soon."""

    def turn(self, chips):
        return tw.CHANCE if chips else tw.OVER

    def chance(self, chips):
        return {(6,): 0.1, (1,): 0.9}

    def result(self, chips):
        return tw.Result((0,))


class Escaping(Drifting):
    """It drifts upwards, and ends only 8 times in 27."""

    def start(self):
        return 3

    def chance(self, chips):
        return {(6,): 0.6, (1,): 0.4}
