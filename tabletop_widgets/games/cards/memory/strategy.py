from tabletop_widgets.games.families.memory.strategy import forgetful

# It holds only the last three or four cards well, so that a child can win.
STRATEGY = forgetful(keep=0.75)
