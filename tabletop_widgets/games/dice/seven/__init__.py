GAMES = {"seven": "Seven"}
