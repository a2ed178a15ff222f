GAMES = {"rams": "Rams"}
