GAMES = {"ludo": "Ludo", "ludo_express": "LudoExpress"}
