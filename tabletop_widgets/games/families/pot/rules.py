"""Chips that go to and from a pot, told in words and with a `paid` field for the table."""

from tabletop_widgets.engine import Game
from tabletop_widgets.parts.chips import Chips, pay

POT = -1  # the pot's place, after the seats'


def give(game: Game, chips: Chips, payer: int, payee: int, amount: int) -> Chips:
    """Pay as far as the payer's chips go, and say so."""
    amount = min(amount, chips[payer])
    if not amount:
        return chips
    if game.telling:
        told = {"n": amount, "paid": (payer, payee, amount)}
        if payee == POT:
            game.say("{who} puts {n:chip} in the pot.", who=payer, **told)
        elif payer == POT:
            game.say("{who} takes {n:chip} from the pot.", who=payee, **told)
        else:
            game.say("{who} gives {n:chip} to {whom}.", who=payer, whom=payee, **told)
    return pay(chips, payer, payee, amount)
