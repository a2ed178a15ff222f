GAMES = {"imperial": "Imperial"}
