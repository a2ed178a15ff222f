GAMES = {"pouilleux": "OldMaid"}
