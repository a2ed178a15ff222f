GAMES = {"manille": "Manille"}
