GAMES = {"crazy_eights": "CrazyEights"}
