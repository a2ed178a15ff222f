GAMES = {"freecell": "FreeCell"}
