GAMES = {"rummy": "Rummy"}
