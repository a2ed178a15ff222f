GAMES = {"goose": "Goose"}
