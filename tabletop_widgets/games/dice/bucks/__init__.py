GAMES = {"bucks": "Bucks"}
