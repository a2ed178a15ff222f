GAMES = {"memory": "Memory"}
