BOUTS = []
LUCK = []
TARGETS = {}
