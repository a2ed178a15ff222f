"""Throwing again with kept dice."""

from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from tabletop_widgets.engine import Game, Subset
from tabletop_widgets.i18n import tr

Throw = tuple[Any, ...]


class Cup(NamedTuple):
    """A turn's dice. While some are `loose` a throw is due; then the player keeps or stands."""

    dice: Throw  # those that lie on the table, sorted
    loose: int  # those about to be thrown
    throws: int  # throws left in the turn

    @classmethod
    def full(cls, dice: int, throws: int) -> "Cup":
        return cls((), dice, throws)

    def thrown(self, throw: Throw) -> "Cup":
        return Cup(tuple(sorted(self.dice + throw)), 0, self.throws - 1)

    def keeps(self) -> tuple[Subset, ...]:
        """`keep 3 3 5` for each choice that leaves a die to throw; `keep` alone throws them all."""
        return _keeps(self.dice) if self.throws else ()

    def keeping(self, kept: Throw) -> "Cup":
        return Cup(kept, len(self.dice) - len(kept), self.throws)


@lru_cache(maxsize=4096)
def _keeps(dice: Throw) -> tuple[Subset, ...]:
    choices = (kept for count in range(len(dice)) for kept in combinations(dice, count))
    return tuple(Subset("keep", *kept) for kept in dict.fromkeys(choices))


def throw_cup(game: Game, seat: int, cup: Cup, throw: Throw) -> Cup:
    game.say("{who} throws {dice}.", who=seat, dice=throw, kept=cup.dice)
    return cup.thrown(throw)


def keep_dice(game: Game, seat: int, cup: Cup, move: Subset, named: type[Throw] = tuple) -> Cup:
    """Keep some dice. `named` is a kind of tuple that has its own words for them."""
    if move.args:
        game.say("{who} keeps {held}.", who=seat, held=named(move.args))
    else:
        game.say("{who} keeps nothing.", who=seat, held=())
    return cup.keeping(move.args)


def why_not_keep(cup: Cup, text: str) -> str | None:
    if text.split()[0] != "keep":
        return None
    if not cup.throws:
        return tr("You have no throw left.")
    return tr("Keep only dice that you have, and leave at least one to throw.")
