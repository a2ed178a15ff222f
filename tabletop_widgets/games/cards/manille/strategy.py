from tabletop_widgets.families.tricks.rules import State
from tabletop_widgets.families.tricks.strategy import Taker, Worth

from .rules import Manille, worth


def _worth(game: Manille, view: State) -> Worth:
    return worth


_player = Taker(_worth)
STRATEGY = _player.strategy
