GAMES = {"ace_in_the_pot": "AceInThePot"}
