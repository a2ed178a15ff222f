from tabletop_widgets.families.tricks.rules import State
from tabletop_widgets.families.tricks.strategy import Dodger, Worth

from .rules import Polignac


def _cost(game: Polignac, view: State) -> Worth:
    return game.cost


_player = Dodger(_cost)
STRATEGY = _player.strategy
