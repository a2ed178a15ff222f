"""The turns that are no seat's."""

from enum import IntEnum


class Turn(IntEnum):
    """Whose turn it is when it is no seat's: `tw.CHANCE` at a throw or a draw, or `tw.OVER`.

    >>> tw.Match("goose", manual=True).turn == tw.CHANCE
    True
    """

    CHANCE = -1
    OVER = -2
    ANYONE = -3  # from `thrower`: the table waits until any person goes on

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


CHANCE: int = Turn.CHANCE
OVER: int = Turn.OVER
ANYONE: int = Turn.ANYONE
