from tabletop_widgets.families.tricks.strategy import Dodger

STRATEGY = Dodger(lambda game, view: game.cost).strategy
