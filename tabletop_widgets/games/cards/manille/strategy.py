from tabletop_widgets.games.families.tricks.strategy import Taker

from .rules import worth

STRATEGY = Taker(lambda game, view: worth).strategy
