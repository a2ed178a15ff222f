GAMES = {"draughts": "Draughts", "one_against_all": "OneAgainstAll"}
