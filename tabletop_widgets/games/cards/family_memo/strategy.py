from tabletop_widgets.games.families.memory.strategy import forgetful

# It holds about the last dozen cards, and not surely, so that a child can win.
STRATEGY = forgetful(keep=0.93, study=1 / 3)
