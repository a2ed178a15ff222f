"""XI-Yatzy: five picture dice, three throws, fifteen rows."""

from collections import Counter
from functools import partial

from tabletop_widgets.engine import option
from tabletop_widgets.games.families.scoresheet.rules import Row, ScoreSheet
from tabletop_widgets.i18n import counted, listed, tr, tr_as
from tabletop_widgets.parts.dice import Throw

# Each face, with its row. A face is a message, since the log names the dice as they are.
PICTURES: dict[str, str] = {
    tr("red"): tr("Red bird"),
    tr_as("face of a die", "white"): tr("White bird"),
    tr("black"): tr("Black bird"),
    tr("piglet"): tr("Piglet"),
    tr("farmer"): tr("Farmer pig"),
    tr_as("face of a die", "king"): tr("King pig"),
}


class Pictures(tuple[str, ...]):
    """Some dice in words: one by one, or counted, which other languages need."""

    @property
    def spoken(self) -> str:
        return listed(self)

    @property
    def counted(self) -> str:
        counts = Counter(self)
        names = {
            "red": counted(counts["red"], "red bird"),
            "white": counted(counts["white"], "white bird"),
            "black": counted(counts["black"], "black bird"),
            "piglet": counted(counts["piglet"], "piglet"),
            "farmer": counted(counts["farmer"], "farmer pig"),
            "king": counted(counts["king"], "king pig"),
        }
        return listed(names[face] for face in counts)


def showing(picture: str, dice: Throw) -> int:
    return dice.count(picture)


def groups(dice: Throw) -> list[int]:
    """How many dice show each picture, most first."""
    return sorted(map(dice.count, PICTURES), reverse=True)


def alike(count: int, points: int, dice: Throw) -> int:
    return points if groups(dice)[0] >= count else 0


def two_pairs(dice: Throw) -> int:
    return 3 if groups(dice)[1] >= 2 else 0


def all_but(picture: str, dice: Throw) -> int:
    return 5 if len(set(dice)) == 5 and picture not in dice else 0


no_king, no_black = partial(all_but, "king"), partial(all_but, "black")


def full_house(dice: Throw) -> int:
    return 6 if groups(dice)[:2] == [3, 2] else 0


class XiYatzy(ScoreSheet):
    id = "xi_yatzy"
    title = "XI-Yatzy"
    other_names = tr("Yahtzee, Yacht")
    booklet_title = "Покер с игральными костями"
    summary = "Poker with picture dice: three birds, three pigs and fifteen rows."
    minutes = 15
    player_counts = range(1, 41)

    faces = tuple(PICTURES)
    _kept = Pictures
    bonus = option(10, "The bonus for the six picture rows", range(101))
    bonus_at = option(18, "The total that earns the bonus", range(1, 31))
    rows = (
        *(Row(name, partial(showing, picture), upper=True) for picture, name in PICTURES.items()),
        Row(tr("Pair"), partial(alike, 2, 2)),
        Row(tr("Two pairs"), two_pairs),
        Row(tr("Three alike"), partial(alike, 3, 4)),
        Row(tr("Four alike"), partial(alike, 4, 5)),
        Row(tr("No king"), no_king, help=tr("Every picture but the king")),
        Row(tr("Red white green"), no_black, help=tr("Every picture but the black bird")),
        Row(tr("Full house"), full_house, help=tr("Three alike and a pair")),
        Row(tr("Repeat"), help=tr("The best that these dice earn in a filled row")),
        Row(tr("Poker"), partial(alike, 5, 10), help=tr("Five alike")),
    )
