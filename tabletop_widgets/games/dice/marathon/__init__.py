GAMES = {"marathon": "Marathon"}
