GAMES = {"president": "President"}
