from tabletop_widgets.games.families.tricks.strategy import Dodger

STRATEGY = Dodger(lambda game, view: game.cost).strategy
