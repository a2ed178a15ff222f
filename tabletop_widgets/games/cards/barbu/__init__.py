GAMES = {"barbu": "Barbu"}
