from ....bots.trick_play import Dodger, Worth
from ....parts.tricks import State
from .rules import Polignac


def _cost(game: Polignac, view: State) -> Worth:
    return game.cost


_player = Dodger(_cost)
sensible, casual, strong, reason = _player.sensible, _player.casual, _player.strong, _player.reason
