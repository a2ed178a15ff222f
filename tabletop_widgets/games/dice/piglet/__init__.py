GAMES = {"piglet": "Piglet"}
