GAMES = {"kemps": "Kemps"}
