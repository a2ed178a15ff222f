GAMES = {"polignac": "Polignac"}
