GAMES = {"liar": "Liar"}
