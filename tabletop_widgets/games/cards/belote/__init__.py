GAMES = {"belote": "Belote"}
