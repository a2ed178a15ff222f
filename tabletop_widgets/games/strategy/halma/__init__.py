GAMES = {"halma": "Halma"}
