GAMES = {"domino": "Domino"}
