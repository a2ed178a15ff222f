GAMES = {"basset": "Basset"}
