GAMES = {"zanzibar": "Zanzibar"}
