"""Yams: five dice, three throws, eleven rows."""

from functools import partial
from typing import Any

from tabletop_widgets.engine import option
from tabletop_widgets.engine.moves import words_of
from tabletop_widgets.games.families.scoresheet.rules import Row, ScoreSheet, State
from tabletop_widgets.i18n import tr
from tabletop_widgets.parts.dice import Throw

NUMBERS = (tr("Ones"), tr("Twos"), tr("Threes"), tr("Fours"), tr("Fives"), tr("Sixes"))
SQUARE = "square"  # the move that fills Four alike, as saves hold it


def sum_of(face: int, dice: Throw) -> int:
    return face * dice.count(face)


def straight(dice: Throw) -> int:
    return 20 if tuple(sorted(dice)) in ((1, 2, 3, 4, 5), (2, 3, 4, 5, 6)) else 0


def plus(dice: Throw, less: int) -> int:
    return sum(dice) if sum(dice) > max(20, less) else 0


def less(dice: Throw, plus: int) -> int:
    return sum(dice) if sum(dice) > 20 and (not plus or sum(dice) < plus) else 0


def four_alike(dice: Throw) -> int:
    return 40 if max(map(dice.count, dice)) >= 4 else 0


def yam(dice: Throw) -> int:
    return 50 if len(set(dice)) == 1 else 0


FOUR_ALIKE = Row(tr("Four alike"), four_alike, help=tr("Five alike count too"))


class Yams(ScoreSheet):
    id = "yams"
    title = "Yams"
    other_names = tr("Yahtzee, Yatzy, Yacht, Poker Dice")
    booklet_title = "Ямс"
    summary = "Three throws a turn to fill eleven rows. Dare you go for five alike?"
    minutes = 15

    bonus = option(30, "The bonus for the six number rows", range(101))
    bonus_at = option(61, "The total that earns the bonus", range(1, 106))
    rows = (
        *(Row(name, partial(sum_of, face), upper=True) for face, name in enumerate(NUMBERS, 1)),
        Row(tr("Straight"), straight, help=tr("1-2-3-4-5 or 2-3-4-5-6")),
        Row(tr("Plus"), plus, against="Less", help=tr("Over 20, and over Less")),
        Row(tr("Less"), less, against="Plus", help=tr("Over 20, and under Plus")),
        FOUR_ALIKE,
        Row(tr("Yam"), yam, help=tr("Five alike")),
    )

    def prepare(self) -> None:
        super().prepare()
        if FOUR_ALIKE in self.rows:  # a variant may have rows of its own
            self.names[self.rows.index(FOUR_ALIKE)] = SQUARE

    def parse(self, state: State, text: str) -> Any:
        is_label = SQUARE in self.names and words_of(text) == words_of(FOUR_ALIKE.name)
        return super().parse(state, SQUARE if is_label else text)
