from ....bots.trick_play import Taker, Worth
from ....parts.tricks import State
from .rules import Manille, worth


def _worth(game: Manille, view: State) -> Worth:
    return worth


_player = Taker(_worth)
sensible, casual, strong, reason = _player.sensible, _player.casual, _player.strong, _player.reason
