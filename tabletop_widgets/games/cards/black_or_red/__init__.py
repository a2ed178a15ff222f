GAMES = {"black_or_red": "BlackOrRed"}
